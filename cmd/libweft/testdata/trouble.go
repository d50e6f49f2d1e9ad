package main

import (
	"os"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/capi"
	"github.com/weft-engine/weft/phases"
)

// The tests lay this file over cmd/libweft, so that one build is both the real library and one that can panic.
func init() {
	if os.Getenv("WEFT_TROUBLE") != "" {
		capi.Serve(func() []core.Package { return append(packages(), trouble{}) })
	}
}

type trouble struct{}

type Fuse struct{ Lit bool }

func (trouble) Info() core.Info { return core.Info{Name: "trouble"} }

func (trouble) Register(r *core.Registrar) {
	core.Resource(r, Fuse{})
	r.System(phases.ScriptExec, func(f Fuse) {
		if f.Lit {
			var nowhere *Fuse
			*nowhere = f
		}
	}, phases.Named("burn"))
}
