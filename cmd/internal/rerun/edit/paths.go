//go:build weftpaths

package edit

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/navigation/navdraw"
)

func overlays() []core.Package { return []core.Package{navdraw.Package{}} }
