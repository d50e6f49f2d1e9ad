package tween_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tween"
)

func TestAMistakeOnAnEntityWithNoNameGivesItsHandle(t *testing.T) {
	app, err := core.New(nil, tween.Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	e := app.World().Spawn(tween.Tweens{List: []tween.Tween{{Field: "no.Such", To: tween.Number(1)}}})
	if err := app.Step(1); err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(app.Errors()), fmt.Sprintf("on entity %v: ", e); !strings.Contains(got, want) {
		t.Errorf("the report is %s, want %q in it", got, want)
	}
}
