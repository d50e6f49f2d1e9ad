package scene

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Tussle is a game of 500 boxes, on one thread, in which each of two players nudges one with the space bar.
type Tussle struct {
	// Stirred has a paddle tumble them in a bin. Otherwise they stand in a stack, awake, which makes for the quickest ticks.
	Stirred bool
}

func (t Tussle) build(w *archetypes.World) (boxes []archetypes.Entity) {
	const count = 500
	if !t.Stirred {
		return Pyramid(32)[:1+count].Build(w)[1:]
	}
	wall := geom.Vec2{X: 2, Y: 100}
	solids := Solids{Ground(), {At: geom.Vec2{X: -16, Y: 50}, Size: wall, Static: true}, {At: geom.Vec2{X: 16, Y: 50}, Size: wall, Static: true}}
	for i := range count {
		solids = append(solids, Solid{At: geom.Vec2{X: float32(9*(i%25-12)) / 8, Y: float32(9*(i/25))/8 + 11}, Size: geom.Vec2{X: 1, Y: 1}})
	}
	w.Spawn(transform.Position{Y: 10}, physics.Body{Kind: physics.Kinematic}, physics.Velocity{Spin: 1}, physics.Collider{Width: 16, Height: 1})
	return solids.Build(w)[3:]
}

// Info names the game.
func (Tussle) Info() core.Info {
	return core.Info{Name: "tussle", Needs: []core.Package{physics.Package{Workers: 1}, actions.Package{}}}
}

// Register adds the boxes and the nudging.
func (t Tussle) Register(r *core.Registrar) {
	type Nudged [2]archetypes.Entity
	nudged := core.Resource(r, Nudged{})
	actions.Declare(r, actions.Context{Name: "play", Actions: []actions.Action{{Name: "nudge", Buttons: []input.Button{input.KeySpace}}}})
	r.System(phases.Startup, func(w *archetypes.World) { copy(nudged[:], t.build(w)[498:]) }, phases.Named("build"))
	r.System(phases.ScriptExec, func(in *actions.Reader, boxes Nudged, forces *physics.Forces) {
		for player, box := range boxes {
			if in.Player(player).Down("nudge") {
				forces.Push(box, geom.Vec2{Y: -20})
			}
		}
	}, phases.Named("nudge"))
}
