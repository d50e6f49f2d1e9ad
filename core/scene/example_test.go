package scene_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type Cannon struct {
	Ball assets.Handle[scene.Prefab] `doc:"What it fires."`
}

type cannon struct {
	Cannon   *Cannon             `weft:"read"`
	Position *transform.Position `weft:"read"`
}

func fire(in input.State, cannons *archetypes.Rows[cannon], prefabs *scene.Prefabs, c *archetypes.Commands) {
	for row := range cannons.All() {
		if in.Pressed(input.KeySpace) {
			ball := prefabs.Spawn(row.Cannon.Ball)
			archetypes.Add(c, ball, *row.Position)
		}
	}
}

func toggleMenu(in input.State, stack *scene.Stack) {
	switch {
	case !in.Pressed(input.KeyEscape) || stack.Busy():
	case stack.Depth() > 1:
		stack.Pop()
	default:
		stack.Push(stack.Handle("menu.scene.json"))
	}
}

type Fort struct{}

func (Fort) Info() core.Info {
	return core.Info{Name: "fort", Needs: []core.Package{transform.Package{}, input.Package{}}}
}

func (Fort) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(fstest.MapFS{
		"fort.scene.json": {Data: []byte(`{"entities": [
			{"name": "cannon", "components": {"transform.Position": {"x": 40}, "fort.Cannon": {"ball": "ball.prefab.json"}}}
		]}`)},
		"ball.prefab.json": {Data: []byte(`{"entities": [{"name": "ball"}, {"name": "smoke"}]}`)},
		"menu.scene.json":  {Data: []byte(`{"entities": [{"name": "menu"}]}`)},
		"typo.scene.json":  {Data: []byte(`{"entities": [{"name": "tower", "components": {"fort.Cannon": {"bal": ""}}}]}`)},
	})
	core.Component[Cannon](r, core.Doc("Fires when space is pressed."))
	r.System(phases.ScriptExec, fire)
	r.System(phases.ScriptExec, toggleMenu)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func tap(app *core.App, key input.Button) {
	live := archetypes.Resource[input.Live](app.World())
	live.Press(key)
	live.Release(key)
	check(app.Step(1))
}

func Example() {
	_, err := core.New([]string{"--scene", "typo.scene.json"}, Fort{})
	fmt.Println(err)
	// Output: typo.scene.json:1: entity "tower": fort.Cannon: unknown field "bal"; did you mean "ball"?
}

func ExamplePrefabs() {
	app, err := core.New([]string{"--scene", "fort.scene.json"}, Fort{})
	check(err)
	defer app.Close()

	tap(app, input.KeySpace)
	check(app.Dump(os.Stdout))
	// Output:
	// {
	//   "version": 1,
	//   "resources": {},
	//   "entities": [
	//     {
	//       "name": "cannon",
	//       "components": {
	//         "fort.Cannon": {"ball": "ball.prefab.json"},
	//         "transform.Position": {"x": 40, "y": 0}
	//       }
	//     },
	//     {
	//       "name": "ball",
	//       "components": {
	//         "transform.Position": {"x": 40, "y": 0}
	//       }
	//     },
	//     {
	//       "name": "smoke",
	//       "parent": "ball",
	//       "components": {
	//         "transform.Position": {"x": 0, "y": 0}
	//       }
	//     }
	//   ]
	// }
}

func ExampleStack() {
	app, err := core.New([]string{"--scene", "fort.scene.json"}, Fort{})
	check(err)
	defer app.Close()

	w := app.World()
	for range 2 {
		tap(app, input.KeyEscape)
		cannon, _ := core.NewNames(w).Find("cannon")
		_, menu := core.NewNames(w).Find("menu")
		fmt.Println("menu:", menu, "cannon disabled:", archetypes.NewReader[archetypes.Disabled](w).Has(cannon))
	}
	// Output:
	// menu: true cannon disabled: true
	// menu: false cannon disabled: false
}

type healthV1 struct{ Percent int }

type Health struct{ Fraction float32 }

func Example_migration() {
	app, err := core.New([]string{"--scene", "old.scene.json"}, pack{"fort", func(r *core.Registrar) {
		core.Needed[assets.Library](r).Mount(fstest.MapFS{
			"old.scene.json": {Data: []byte(`{"entities": [{"components": {"fort.Health": {"percent": 50}}}]}`)},
		})
		core.Component[Health](r, core.Migrate(1, func(old healthV1) Health {
			return Health{Fraction: float32(old.Percent) / 100}
		}))
	}})
	check(err)
	defer app.Close()

	check(app.Dump(os.Stdout))
	// Output:
	// {
	//   "version": 1,
	//   "versions": {
	//     "fort.Health": 2
	//   },
	//   "resources": {},
	//   "entities": [
	//     {
	//       "components": {
	//         "fort.Health": {"fraction": 0.5}
	//       }
	//     }
	//   ]
	// }
}
