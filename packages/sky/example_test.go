package sky_test

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
)

func Example() {
	core.Main(
		worldclock.Package{Hour: 17, DayLength: 600},
		sky.Package{Settings: sky.Settings{Shadows: render3d.Shadows{Distance: 300}}},
	)
}
