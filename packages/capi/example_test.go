package capi_test

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/capi"
	"github.com/weft-engine/weft/packages/physics"
)

// A game makes this call in the init of its main package.
func ExampleServe() {
	capi.Serve(func() []core.Package { return []core.Package{physics.Package{}} })
}
