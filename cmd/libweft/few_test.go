package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/timers"
)

// few is what the tests' library has unless WEFT_FULL is set, since a library shares no compiled package with other builds.
func few() []core.Package {
	return []core.Package{physics.Package{}, motion.Package{}, timers.Package{}, userdata.Package{}}
}
