package plants_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/phases"
)

func addMaple(flora *plants.Flora, commands *archetypes.Commands) {
	maple := *flora.Find("oak")
	maple.Name, maple.Height = "maple", 12
	maple.LeafColor, maple.TipColor = core.RGB(150, 44, 24), core.RGB(200, 110, 30)
	maple.Habit = life.Habit{Forest: 0.1, Grove: 1, Lifespan: 150}
	flora.Species = append(flora.Species, maple)

	commands.Spawn(plants.Specimen{Species: "maple"})
}

func replant(garden *plants.Garden, at geom3.Point) error {
	for _, plant := range garden.Near(at, 10) {
		if err := garden.Fell(plant); err != nil {
			return err
		}
	}
	return garden.Sow("maple", at)
}

type Orchard struct{}

func (Orchard) Info() core.Info {
	return core.Info{Name: "orchard", Needs: []core.Package{terrain.Package{World: terrain.World{Seed: 2}}, plants.Package{}}}
}

func (Orchard) Register(r *core.Registrar) {
	r.System(phases.Startup, addMaple)
	r.System(phases.Startup, func(garden *plants.Garden, flora plants.Flora) error {
		err := replant(garden, home)
		for _, plant := range garden.Near(home, 10) {
			fmt.Println(flora.Species[plant.Kind].Name)
		}
		return err
	})
}

func Example() {
	app, err := core.New(nil, Orchard{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	// Output: maple
}
