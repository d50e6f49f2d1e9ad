package autotile_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
)

func ExampleBrush() {
	app, err := core.New(nil, packages(tilemap.Geometry{Width: 16, Height: 16}, new(tilemap.Tileset), 10)...)
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()
	brush := autotile.NewBrush(w)

	level := w.Spawn(tilemap.Map{Source: assets.Named[tilemap.Source]("map")},
		autotile.Terrains{List: []autotile.Terrain{{Name: "road", Kind: autotile.Edges, Layout: autotile.Clockwise}}})
	err = brush.Paint(autotile.Stroke{Map: level, Terrain: "road", Cell: tilemap.Cell{X: 1, Y: 2}, Width: 3})

	layer, _ := tilemap.NewTiles(w).Layer(level, "")
	for x := range 5 {
		fmt.Print(layer.Tile(tilemap.Cell{X: x, Y: 2}), " ")
	}
	fmt.Println(err)
	// Output: 0 3 11 9 0 <nil>
}
