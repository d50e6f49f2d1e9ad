package collision_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/packages/tilemap/solids/collision"
	"github.com/weft-engine/weft/systems/transform"
)

func ExampleFromTiles() {
	app, err := core.New(nil, square("....", "1144")...)
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()

	w.Spawn(tilemap.Map{Source: assets.Named[tilemap.Source]("map")}, collision.FromTiles{More: []collision.Surface{
		{Tiles: solids.Filter{Marks: []string{"ice"}}, Friction: 0.05},
		{Tiles: solids.Filter{Marks: []string{"water"}}, Sensor: true},
	}})

	ball := w.Spawn(transform.Position{X: 40, Y: 50}, physics.Body{}, physics.Collider{Shape: physics.Circle, Radius: 6})
	if err := app.Step(60); err != nil {
		log.Panic(err)
	}
	fmt.Printf("%.0f\n", get[transform.Position](app, ball))
	// Output: {40 -10}
}
