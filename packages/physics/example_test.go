package physics_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func Example() {
	app, err := core.New(nil, physics.Package{})
	check(err)
	defer app.Close()
	w := app.World()

	w.Spawn(physics.Collider{Width: 800, Height: 40, Friction: 0.6}, transform.Position{Y: -20})
	ball := w.Spawn(physics.Body{}, physics.Collider{Shape: physics.Circle, Radius: 12, Friction: 0.6}, transform.Position{Y: 300})
	check(app.Step(120))
	at, _ := archetypes.NewReader[transform.Position](w).Get(ball)
	fmt.Printf("%.0f\n", at.Y)
	// Output: 12
}

func ExampleJoint() {
	app, err := core.New(nil, physics.Package{})
	check(err)
	defer app.Close()
	w := app.World()

	hook := w.Spawn(physics.Body{Kind: physics.Static}, transform.Position{Y: 200})
	lamp := w.Spawn(physics.Body{Mass: 2}, physics.Collider{}, transform.Position{Y: 150})
	rope := w.Spawn(physics.Joint{Kind: physics.Distance, A: hook, B: lamp, Limited: true, Upper: 120})
	check(app.Step(120))
	info, _ := physics.NewSpace(w).Joint(rope)
	fmt.Printf("%.0f long, bearing %.0f\n", info.Value, info.Force.Y)
	// Output: 120 long, bearing 1960
}

// Trampoline is a game that throws back whatever lands.
type Trampoline struct{}

func (Trampoline) Info() core.Info {
	return core.Info{Name: "trampoline", Needs: []core.Package{physics.Package{}}}
}

func (Trampoline) Register(r *core.Registrar) { r.System(phases.PostPhysics, throwBack) }

func throwBack(began *archetypes.Receiver[physics.ContactBegan], names *core.Names, space *physics.Space, forces *physics.Forces) {
	mat, _ := names.Find("mat")
	for _, contact := range began.Read() {
		if jumper, ok := contact.Other(mat); ok {
			info, _ := space.Body(jumper)
			forces.Kick(jumper, geom.Vec2{Y: 600 * info.Mass})
			fmt.Println("boing")
		}
	}
}

func ExampleContactBegan() {
	app, err := core.New(nil, Trampoline{})
	check(err)
	defer app.Close()
	app.World().Spawn(core.Name("mat"), physics.Collider{Width: 200})
	app.World().Spawn(physics.Body{}, physics.Collider{Shape: physics.Circle}, transform.Position{Y: 100})
	check(app.Step(120))
	// Output:
	// boing
	// boing
}

func ExampleSpace_Ray() {
	app, err := core.New(nil, physics.Package{})
	check(err)
	defer app.Close()
	w := app.World()
	guard := w.Spawn(physics.Body{Kind: physics.Kinematic}, physics.Collider{})
	w.Spawn(physics.Collider{Width: 20, Height: 200}, transform.Position{X: 110})
	check(app.Step(1))

	space := physics.NewSpace(w)
	if hit, ok := space.Ray(geom.Vec2{}, geom.Vec2{X: 400}, physics.Filter{Ignore: guard}); ok {
		fmt.Printf("a wall at %.0f\n", hit.Point.X)
	}
	// Output: a wall at 100
}
