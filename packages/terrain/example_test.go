package terrain_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/water"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

type Valley struct{}

func (Valley) Info() core.Info {
	return core.Info{Name: "valley", Needs: []core.Package{terrain.Package{World: terrain.World{Seed: 2}}, water.Package{}}}
}

func (Valley) Register(r *core.Registrar) {
	r.System(phases.Startup, func(w terrain.World, commands *archetypes.Commands) {
		eye := w.Home().Add(geom3.Vec3{Y: 1.7})
		commands.Spawn(render3d.Camera{}, transform3d.Position(eye))
		commands.Spawn(render3d.Sun{Direction: geom3.Vec3{X: 1, Y: -1}, Intensity: 3})
	})
}

func Example() {
	app, err := core.New(nil, Valley{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(archetypes.Resource[terrain.World](app.World()).Seed)
	// Output: 2
}

func ExampleWorld() {
	w := terrain.World{Seed: 2}
	home := w.Home()
	fmt.Printf("%v at %.0f m\n", w.At(home.X, home.Z).Biome, home.Y)

	look := geom3.Ray{Origin: home.Add(geom3.Vec3{Y: 1.7}), Direction: geom3.Vec3{X: 1, Y: -0.1}}
	if hit, ok := w.Cast(look, 500); ok {
		fmt.Printf("%v, %.0f m away\n", hit.Ground.Biome, hit.Distance)
	}
	// Output:
	// meadow at 16 m
	// meadow, 33 m away
}
