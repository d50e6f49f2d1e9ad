package physics_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// Pad is what the player holds.
type Pad struct {
	X    float32 `doc:"From -1, to the left, to 1."`
	Jump bool    `doc:"Whether the button is held."`
	Down bool    `doc:"Whether the stick is down."`
}

type Runner struct {
	Character *physics.Character
	Footing   *physics.Footing `weft:"read"`
}

func steerRunners(t core.Time, pad Pad, runners *archetypes.Rows[Runner]) {
	const speed, grip, jump, coyoteTicks = 240, 2400, 480, 5
	for r := range runners.All() {
		v, most := &r.Character.Velocity, float32(grip*t.Delta)
		v.X += fmath.Clamp(float32(pad.X*speed)-v.X, -most, most)
		switch {
		case pad.Jump && pad.Down:
			r.Character.Drop = true
		case pad.Jump && r.Footing.AirTicks <= coyoteTicks && v.Y <= 0:
			v.Y = jump
		case !pad.Jump && v.Y > jump/2:
			v.Y = jump / 2 // Letting go cuts the jump short.
		}
	}
}

func ExampleCharacter() {
	app, err := core.New(nil, rules(func(r *core.Registrar) {
		core.Resource(r, Pad{X: 1}, core.Doc("What the player holds."))
		r.System(phases.ScriptExec, steerRunners)
	}))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	w := app.World()
	w.Spawn(transform.Position{Y: -50}, physics.Collider{Width: 2000, Height: 100})
	w.Spawn(transform.Position{X: 600, Y: 30}, physics.Collider{Width: 1000, Height: 60})
	player := w.Spawn(transform.Position{Y: 24}, physics.Character{}, physics.Collider{Shape: physics.Capsule, Width: 24, Height: 48})

	for _, pad := range []Pad{{X: 1}, {X: 1, Jump: true}, {}} {
		archetypes.SetResource(w, pad)
		if err := app.Step(40); err != nil {
			panic(err)
		}
		at, _ := archetypes.NewReader[transform.Position](w).Get(player)
		footing, _ := archetypes.NewReader[physics.Footing](w).Get(player)
		fmt.Printf("height %.0f, grounded %v, at a wall %v\n", at.Y-24, footing.Grounded, footing.Wall != 0)
	}
	// Output:
	// height 0, grounded true, at a wall true
	// height 102, grounded false, at a wall false
	// height 60, grounded true, at a wall false
}
