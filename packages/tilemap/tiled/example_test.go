package tiled_test

import (
	"fmt"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/phases"
)

type Town struct{}

func (Town) Info() core.Info {
	return core.Info{Name: "town", Needs: []core.Package{tiled.Package{}}}
}

func (Town) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(fstest.MapFS{"town.tmx": {Data: []byte(`<map width="9" height="9" tilewidth="16" tileheight="16">
		<objectgroup><object type="Shop"><properties><property name="sells" value="bread"/></properties></object></objectgroup></map>`)}})
	r.System(phases.Startup, openTown)
	core.OnAdd[tilemap.Object](r, func(_ archetypes.Entity, o tilemap.Object) {
		fmt.Println(o.Class, o.Properties.Member("sells").Text)
	})
}

func openTown(sources *assets.Of[tilemap.Source], c *archetypes.Commands) {
	c.Spawn(tilemap.Map{Source: sources.Load("town.tmx"), Centered: true})
}

func Example() {
	app, err := core.New(nil, Town{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	// Output: Shop bread
}
