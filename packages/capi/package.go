// Package capi is the C boundary: the functions of weft.h, over any game's registry. A main package that imports it and calls
// [Serve] builds as a shared library, with go build -buildmode=c-shared. Without cgo it exports nothing.
package capi

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/capi/internal/boundary"
)

// library is global because C functions have nowhere else to look.
var library boundary.Library

// Serve says what the apps of weft_create are made of. Call it from the main package's init, since a library's main never
// runs. The function is called for each app, on any thread, so that no two share a package's value.
func Serve(packages func() []core.Package) { library.Serve(packages) }
