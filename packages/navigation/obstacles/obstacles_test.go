package obstacles_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/navigation/obstacles"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

func TestBake(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	app, err := core.New(nil, obstacles.Package{})
	must(err)
	defer app.Close()
	w := app.World()
	grid := archetypes.Resource[navigation.Grid](w)
	must(grid.Reset(navigation.Layout{Width: 20, Height: 20, StepX: geom.Vec2{X: 10}}, 1))
	box := w.Spawn(transform.Position{X: 100, Y: 100}, physics.Collider{Width: 40, Height: 100})
	w.Spawn(transform.Position{X: 15, Y: 15}, physics.Collider{Shape: physics.Circle, Radius: 2})
	w.Spawn(transform.Position{X: 15, Y: 185}, physics.Collider{Sensor: true})
	w.Spawn(transform.Position{X: 185, Y: 15}, physics.Collider{}, physics.Body{})
	agent := w.Spawn(transform.Position{X: 40, Y: 100}, navigation.Agent{Goal: geom.Vec2{X: 160, Y: 100}, Mode: navigation.ByGraph})
	*archetypes.Resource[obstacles.Bake](w) = obstacles.Bake{Grid: true, Graph: true}
	must(app.Step(1))
	for i := range 400 {
		x, y := i%20, i/20
		if want := x >= 8 && x < 12 && y >= 5 && y < 15 || x == 1 && y == 1; want != (grid.Cost(x, y) == navigation.Blocked) {
			t.Errorf("cell (%d, %d) costs %d", x, y, grid.Cost(x, y))
		}
	}
	var p transform.Position
	for range 150 {
		must(app.Step(1))
		p, _ = archetypes.NewReader[transform.Position](w).Get(agent)
		if gap := (geom.Vec2{X: max(80-p.X, p.X-120, 0), Y: max(50-p.Y, p.Y-150, 0)}).Length(); gap < 7.99 {
			t.Fatalf("at %v the agent is %v from the box", p, gap)
		}
	}
	if p.X < 159.5 {
		t.Errorf("the agent is at %v", p)
	}

	must(w.Despawn(box))
	must(app.Step(1))
	_, err = app.Call("obstacles.bake", obstacles.Bake{Grid: true, Reopen: true, Margin: 4})
	must(err)
	must(app.Step(2))
	if grid.Cost(10, 10) != 1 || grid.Cost(2, 1) != navigation.Blocked || grid.Cost(2, 2) != 1 || len(app.Errors()) > 0 {
		t.Errorf("again, it gives %d, %d, %d; errors: %v", grid.Cost(10, 10), grid.Cost(2, 1), grid.Cost(2, 2), app.Errors())
	}
}

// Tile maps give outlines like this one.
func TestAnOutlineAlongTheCellsBordersBlocksThoseWithin(t *testing.T) {
	app, err := core.New(nil, obstacles.Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	w := app.World()
	grid := archetypes.Resource[navigation.Grid](w)
	_ = grid.Reset(navigation.Layout{Width: 8, Height: 8, StepX: geom.Vec2{X: 10}}, 1)
	w.Spawn(physics.Collider{Shape: physics.Loop}, physics.Outline{Points: []geom.Vec2{{X: 10, Y: 10}, {X: 60, Y: 10}, {X: 60, Y: 30}, {X: 30, Y: 30}, {X: 30, Y: 60}, {X: 10, Y: 60}}})
	*archetypes.Resource[obstacles.Bake](w) = obstacles.Bake{Grid: true}
	if err := app.Step(1); err != nil {
		t.Fatal(err)
	}
	for i := range 64 {
		x, y := i%8, i/8
		// An outline is hollow, and cell (2, 2) meets this one only at a corner.
		if want := min(x, y) >= 1 && max(x, y) < 6 && min(x, y) < 3 && (x != 2 || y != 2); want != (grid.Cost(x, y) == navigation.Blocked) {
			t.Errorf("cell (%d, %d) costs %d", x, y, grid.Cost(x, y))
		}
	}
}
