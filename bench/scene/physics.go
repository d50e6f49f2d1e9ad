package scene

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

// What every scene of [Solids] shares, in metres. Densities are 1.
const (
	Gravity  = -10
	Friction = 0.6
)

// A Solid is a body with one collider: a circle if it has a Radius, and otherwise a box.
type Solid struct {
	At, Size, Velocity    geom.Vec2
	Radius, Angle, Bounce float32
	Static                bool
}

// Solids is a scene of rigid bodies, described so that any engine can build it.
type Solids []Solid

// Ground is a static box whose top is at zero.
func Ground() Solid { return Solid{At: geom.Vec2{Y: -1}, Size: geom.Vec2{X: 200, Y: 2}, Static: true} }

// Pyramid is some rows of unit boxes on the ground. The top one comes last.
func Pyramid(rows int) Solids {
	solids := Solids{Ground()}
	for i := range rows {
		for j := range rows - i {
			solids = append(solids, Solid{At: geom.Vec2{X: float32(2*j-(rows-1-i)) / 2, Y: 0.5 + float32(i)}, Size: geom.Vec2{X: 1, Y: 1}})
		}
	}
	return solids
}

// Circles is 10,000 of them, which fall into a heap between two walls.
func Circles() Solids {
	wall := geom.Vec2{X: 2, Y: 100}
	solids := Solids{Ground(), {At: geom.Vec2{X: -32, Y: 50}, Size: wall, Static: true}, {At: geom.Vec2{X: 32, Y: 50}, Size: wall, Static: true}}
	for i := range 100 {
		for j := range 100 {
			// In tenths of a metre, the places are whole numbers.
			x, y := 6*j-297+2*(i%2)-1, 5+6*i
			solids = append(solids, Solid{At: geom.Vec2{X: float32(x) / 10, Y: float32(y) / 10}, Radius: 0.25})
		}
	}
	return solids
}

// Resting is 10,000 small boxes in low stacks on the ground, which soon fall asleep.
func Resting() Solids {
	solids := Solids{Ground()}
	for i := range 10_000 {
		solids = append(solids, Solid{At: geom.Vec2{X: float32(i/5-1000) / 11, Y: float32(2*(i%5)+1) / 32}, Size: geom.Vec2{X: 1.0 / 16, Y: 1.0 / 16}})
	}
	return solids
}

// Start builds the scene in a new game, with sleeping off, and returns an entity for each solid. With one worker,
// the whole game keeps to one thread.
func (s Solids) Start(workers int) (*core.App, []archetypes.Entity, error) {
	args := []string{"--headless"}
	if workers == 1 {
		args = append(args, "--executor", "serial")
	}
	app, err := core.New(args, physics.Package{Workers: workers})
	if err != nil {
		return nil, nil, err
	}
	return app, s.Build(app.World()), nil
}

// Build is [Solids.Start] in a game that has started.
func (s Solids) Build(w *archetypes.World) []archetypes.Entity {
	entities := make([]archetypes.Entity, len(s))
	settings := archetypes.Resource[physics.Settings](w)
	settings.Gravity, settings.UnitsPerMeter, settings.Sleep = geom.Vec2{Y: Gravity}, 1, false
	for i, solid := range s {
		collider := physics.Collider{Width: solid.Size.X, Height: solid.Size.Y, Radius: solid.Radius, Density: 1, Friction: Friction, Bounce: solid.Bounce}
		if solid.Radius > 0 {
			collider.Shape = physics.Circle
		}
		parts := []any{transform.Position(solid.At), transform.Rotation{Angle: solid.Angle}, collider}
		if !solid.Static {
			parts = append(parts, physics.Body{}, physics.Velocity{X: solid.Velocity.X, Y: solid.Velocity.Y})
		}
		entities[i] = w.Spawn(parts...)
	}
	return entities
}
