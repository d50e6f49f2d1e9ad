package cloth_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth"
)

func Example() {
	app := must(core.New(nil, cloth.Package{}))
	defer app.Close()
	w := app.World()

	line := w.Spawn(cloth.Rope{Length: 120, Fabric: cloth.Fabric{Pins: []cloth.Pin{{V: 1, Point: geom.Vec2{X: 100}}}}})
	check(app.Step(300))

	state, _ := archetypes.NewReader[cloth.State](w).Get(line)
	middle, _ := state.At(0, 0.5)
	fmt.Printf("%.0f\n", middle)
	// Output: {50 -29}
}
