package main

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// click starts the gallery, and returns what a click in the middle of the picture marks.
func click(t *testing.T, flags ...string) (*archetypes.World, mesh.Hit) {
	app, err := core.New(flags, gallery{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	err = app.Step(2)
	live := archetypes.Resource[input.Live](app.World())
	live.Point(geom.Vec2{})
	live.Press(input.MouseLeft)
	if err != nil || app.Step(1) != nil || len(app.Errors()) > 0 {
		t.Fatal(err, app.Errors())
	}
	return app.World(), archetypes.Resource[Marked](app.World()).Hit
}

func TestAClickMarksWhatIsSeen(t *testing.T) {
	w, hit := click(t)
	if m, _ := archetypes.NewReader[mesh.Mesh](w).Get(hit.Entity); m.Model == 0 || hit.Distance < 10 || hit.Distance > 18 {
		t.Errorf("the click marked %+v", hit)
	}
	w, hit = click(t, "--model", "assets/koi.glb")
	if !archetypes.NewReader[transform.Parent](w).Has(hit.Entity) || hit.Distance > 7.5 {
		t.Errorf("the click missed the fish, and marked %+v", hit)
	}
	if _, err := core.New([]string{"--model", "none.glb"}, gallery{}); err == nil || !strings.Contains(err.Error(), "none.glb") {
		t.Errorf("a missing model gives %v", err)
	}
}
