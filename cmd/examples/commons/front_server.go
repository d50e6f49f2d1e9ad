//go:build weftserver

package main

import "github.com/weft-engine/weft/core"

// front is empty for a server, which so links nothing that draws.
func front() []core.Package { return nil }
