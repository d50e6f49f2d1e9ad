package ldtk_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/ldtk"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New([]string{"--assets", "testdata"}, ldtk.Package{}, motion.Package{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()

	w.Spawn(tilemap.Map{Source: assets.Named[tilemap.Source]("keep.ldtk"), Level: "Upper/Yard"})

	if err := app.Step(1); err != nil {
		log.Panic(err)
	}
	fmt.Println(get[transform.Position](app, "Gate"))
	// Output: {4 -12}
}
