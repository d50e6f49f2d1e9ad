package archetypes_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestATickSystemThatHasTheWorldLearnsNothingOfPresentation(t *testing.T) {
	type body struct{}
	type glow struct{}
	w := archetypes.NewWorld()
	archetypes.Define(w, archetypes.Definition[glow]{Presentation: true})
	archetypes.Require[body, glow](w)
	e := w.Spawn(body{})
	w.Spawn(archetypes.Presentation{})
	scope := archetypes.NewScope(w, "test.alone", archetypes.Simulating)
	if _, err := scope.Bind(reflect.TypeFor[*archetypes.World]()); err != nil {
		t.Fatal(err)
	}
	seen := func() string {
		return fmt.Sprint(w.Len(), slices.Collect(w.Entities()), len(w.Components(e)), w.Spawn(archetypes.Presentation{}))
	}
	scope.Enter(nil)
	inside := seen()
	scope.Leave(true)
	if outside := seen(); inside != "1 [0v1] 1 none" || outside != "3 [0v1 p0v1 p1v1] 2 p2v1" {
		t.Errorf("inside it sees %q, and outside %q", inside, outside)
	}
}

func TestAScopeThatOnlyReadsCannotMakeABulkChange(t *testing.T) {
	scope := archetypes.NewScope(archetypes.NewWorld(), "test.look", archetypes.Simulating)
	q := archetypes.NewQuery[struct{ Entity []archetypes.Entity }](scope)
	if !scope.ReadOnly() {
		t.Fatal("the scope is not read-only")
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "test.look only reads") {
			t.Errorf("got %s", got)
		}
	}()
	_ = archetypes.DespawnAll(q)
}
