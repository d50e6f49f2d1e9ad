//go:build !weftpaths

package edit

import "github.com/weft-engine/weft/core"

func overlays() []core.Package { return nil }
