package archetypes_test

import (
	"errors"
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
	scope.Control().Enter(nil)
	inside := seen()
	scope.Control().Leave(true)
	if outside := seen(); inside != "1 [0v1] 1 none" || outside != "3 [0v1 p0v1 p1v1] 2 p2v1" {
		t.Errorf("inside it sees %q, and outside %q", inside, outside)
	}
}

func TestAScopeThatOnlyReadsCannotMakeABulkChange(t *testing.T) {
	scope := archetypes.NewScope(archetypes.NewWorld(), "test.look", archetypes.Simulating)
	q := archetypes.NewQuery[struct{ Entity []archetypes.Entity }](scope)
	if !scope.Control().ReadOnly() {
		t.Fatal("the scope is not read-only")
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "test.look only reads") {
			t.Errorf("got %s", got)
		}
	}()
	_ = archetypes.DespawnAll(q)
}

func TestPresentationHearsOnlyOfWhatARestoreChanges(t *testing.T) {
	type flag struct{}
	type gains struct {
		Entity archetypes.Entity
		_      archetypes.Added[flag]
	}
	type losses struct {
		Entity archetypes.Entity
		_      archetypes.Removed[flag]
	}
	w := archetypes.NewWorld()
	scope := archetypes.NewScope(w, "test.decorate", archetypes.Presenting)
	added, removed := archetypes.NewRows[gains](scope), archetypes.NewRows[losses](scope)
	expect := func(want string, errs ...error) {
		t.Helper()
		var got []string
		scope.Control().Enter(nil)
		for row := range added.All() {
			got = append(got, "+"+row.Entity.String())
		}
		for row := range removed.All() {
			got = append(got, "-"+row.Entity.String())
		}
		scope.Control().Leave(true)
		if slices.Sort(got); strings.Join(got, " ") != want || errors.Join(errs...) != nil {
			t.Errorf("got %v, want %q; errors: %v", got, want, errs)
		}
	}
	flags := archetypes.NewAccessor[flag](w)
	w.Spawn(flag{})
	dies, loses, gets, lostLongAgo := w.Spawn(flag{}), w.Spawn(flag{}), w.Spawn(), w.Spawn(flag{})
	expect("+0v1 +1v1 +2v1 +4v1")
	expect("-4v1", flags.Remove(lostLongAgo))
	var s archetypes.Snapshot
	expect("", w.Snapshot(&s), w.Restore(&s))
	expect("+3v1 -2v1", w.Despawn(dies), flags.Remove(loses), flags.Add(gets, flag{}))
	expect("+1v1 +2v1 -3v1", w.Restore(&s))
	expect("", w.Restore(&s))
}
