package hud_test

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/profiler/hud"
	"github.com/weft-engine/weft/systems/input"
)

func Example() {
	core.Main(game{}, hud.Package{Key: input.KeyF2})
}
