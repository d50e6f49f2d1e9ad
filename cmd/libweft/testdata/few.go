package main

import "github.com/weft-engine/weft/core"

// The tests lay this file over packages.go, with few_test.go beside it.
func packages() []core.Package { return few() }
