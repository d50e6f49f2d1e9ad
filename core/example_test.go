package core_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

type Fuel struct {
	Litres float32 `weft:"min=0,max=100" doc:"What is left in the tank."`
}

type Rockets struct{}

func (Rockets) Info() core.Info {
	return core.Info{Name: "rockets", Needs: []core.Package{motion.Package{}, input.Package{}}}
}

func (Rockets) Register(r *core.Registrar) {
	core.Component[Fuel](r, core.Doc("Burns while space is held."), core.Default(Fuel{Litres: 100}))
	r.System(phases.Startup, build)
	r.System(phases.ScriptExec, thrust)
	r.Command("refuel", "Sets what is in a tank.", refuel)
}

func build(c *archetypes.Commands) {
	c.Spawn(core.Name("rocket"), motion.Velocity{}, Fuel{Litres: 3})
}

type engine struct {
	Velocity *motion.Velocity
	Fuel     *Fuel
}

func thrust(t core.Time, in input.State, engines *archetypes.Rows[engine]) {
	for e := range engines.All() {
		if in.Down(input.KeySpace) && e.Fuel.Litres >= 1 {
			e.Fuel.Litres--
			e.Velocity.Y += 600 * t.Delta
		}
	}
}

type refuelArgs struct {
	Entity archetypes.Entity
	Litres float32 `weft:"min=0,max=100"`
}

func refuel(args refuelArgs, tanks *archetypes.Accessor[Fuel]) error {
	return tanks.Set(args.Entity, Fuel{Litres: args.Litres})
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleMain() {
	core.Main(Rockets{})
}

func ExampleNew() {
	app, err := core.New([]string{"--seed", "7"}, Rockets{})
	check(err)
	defer app.Close()

	archetypes.Resource[input.Live](app.World()).Press(input.KeySpace)
	check(app.Step(60))

	rocket, _ := core.NewNames(app.World()).Find("rocket")
	position, _ := archetypes.NewReader[transform.Position](app.World()).Get(rocket)
	fmt.Printf("%.1f\n", position.Y)
	// Output: 29.5
}

func ExampleApp_Call() {
	app, err := core.New(nil, Rockets{})
	check(err)
	defer app.Close()
	rocket, _ := core.NewNames(app.World()).Find("rocket")

	_, err = app.Call("rockets.refuel", map[string]any{"entity": rocket, "litres": 500})
	fmt.Println(err)
	// Output: command rockets.refuel: litres: 500 is above the maximum, 100
}

func ExampleApp_Dump() {
	app, err := core.New(nil, Rockets{})
	check(err)
	defer app.Close()
	check(app.Dump(os.Stdout))
	// Output:
	// {
	//   "version": 1,
	//   "resources": {},
	//   "entities": [
	//     {
	//       "name": "rocket",
	//       "components": {
	//         "motion.Velocity": {"x": 0, "y": 0},
	//         "rockets.Fuel": {"litres": 3},
	//         "transform.Position": {"x": 0, "y": 0}
	//       }
	//     }
	//   ]
	// }
}

func ExampleSerializer() {
	type Race struct{ Limit time.Duration }
	app, err := core.New(nil, game(func(r *core.Registrar) {
		core.Serializer(r, "duration", time.Duration.String, time.ParseDuration)
		core.Resource(r, Race{Limit: 90 * time.Second})
	}))
	check(err)
	defer app.Close()
	check(app.Dump(os.Stdout))
	// Output:
	// {
	//   "version": 1,
	//   "resources": {
	//     "game.Race": {"limit": "1m30s"}
	//   },
	//   "entities": []
	// }
}

func ExampleRegistrar_Flags() {
	app, err := core.New([]string{"--lives", "5"}, game(func(r *core.Registrar) {
		lives := r.Flags().Int("lives", 3, "start with `N` lives")
		r.System(phases.Startup, func() { fmt.Println(*lives) })
	}))
	check(err)
	check(app.Close())
	// Output: 5
}

func leak(random *core.Rand, engines *archetypes.Rows[engine]) {
	for e := range engines.All() {
		e.Fuel.Litres -= random.Range(0, 0.1)
	}
}

func everySecond(t core.Time) bool { return t.Tick%60 == 0 }

func togglePause(in input.State, pace *core.Pace) {
	if in.Pressed(input.KeyP) {
		pace.Paused = !pace.Paused
	}
}

func ExampleRegistrar_System() {
	app, err := core.New([]string{"--schedule", "text"}, game(func(r *core.Registrar) {
		r.System(phases.PreUpdate, togglePause)
		r.System(phases.ScriptExec, leak, phases.After("rockets.thrust"), phases.If(everySecond))
	}, Rockets{}))
	check(err)
	defer app.Close()
	check(app.Run())
	// Output:
	// Startup
	//   rockets.build (spawns in turn)
	// PreUpdate
	//   game.togglePause
	// ScriptExec
	//   rockets.thrust
	//   game.leak (conditional)
	//       after rockets.thrust: asked for with After
	// Physics
	//   motion.accelerate
	//   motion.travel (spawns in turn)
	//   motion.move
	//       after motion.accelerate: motion.Velocity is written, then read
	//       after motion.travel: both write transform.Position
	//   motion.turn
	//       after motion.accelerate: motion.Spin is written, then read
	//       after motion.travel: both write transform.Rotation
	//   motion.pursue
	//       after motion.move: both write transform.Position
	//       after motion.turn: both write transform.Rotation
	// PostPhysics
	//   motion.expire (spawns in turn)
	// PreRender
	//   input.beginFrame
}

type tanks struct{ Fuel []Fuel }

func evaporate(t core.Time, q *archetypes.Query[tanks]) {
	archetypes.Parallel(q, t.Delta, func(c tanks, seconds float32) {
		for i := range c.Fuel {
			c.Fuel[i].Litres -= seconds
		}
	})
}

func leaveWhenEmpty(engines *archetypes.Rows[engine], quit *core.Quit) {
	if e, ok := engines.Single(); ok && e.Fuel.Litres < 0.51 {
		quit.Now()
	}
}

func ExampleQuit() {
	app, err := core.New(nil, game(func(r *core.Registrar) {
		r.System(phases.Physics, evaporate)
		r.System(phases.PostPhysics, leaveWhenEmpty)
	}, Rockets{}))
	check(err)
	defer app.Close()
	check(app.Step(1000))
	fmt.Println(app.Ticks(), app.Done())
	// Output: 150 true
}
