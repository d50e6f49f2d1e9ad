//go:build !weftserver

package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/window"
)

// front returns the packages that only a player needs.
func front() []core.Package { return []core.Package{window.Package{Title: "Commons"}, looks{}} }
