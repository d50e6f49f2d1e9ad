package scaffold

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

func TestChargeFillsAndIsSpent(t *testing.T) {
	// core.New opens no window and no GPU.
	app, err := core.New(nil, Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	battery := app.World().Spawn(Charge{Rate: 1})
	want := func(ticks int, level float32) {
		t.Helper()
		if err := app.Step(ticks); err != nil {
			t.Fatal(err)
		}
		got, _ := archetypes.NewReader[Charge](app.World()).Get(battery)
		if got.Level < level-0.02 || got.Level > level+0.02 {
			t.Errorf("the level is %g, want about %g", got.Level, level)
		}
	}

	want(30, 0.5)
	want(60, 1)
	if _, err := app.Call("scaffold.spend", map[string]any{"entity": battery, "amount": 0.75}); err != nil {
		t.Fatal(err)
	}
	want(1, 0.25)
	if problems := app.Errors(); len(problems) > 0 {
		t.Error(problems)
	}
}
