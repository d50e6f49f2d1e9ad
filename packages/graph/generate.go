package graph

import "github.com/weft-engine/weft/core"

func answer(string, *core.Registry) error { return nil }
