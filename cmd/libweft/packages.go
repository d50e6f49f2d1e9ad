package main

import (
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/core"
)

func packages() []core.Package { return all.Packages() }
