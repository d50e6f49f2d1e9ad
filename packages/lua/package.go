// Package lua runs scripts in Lua 5.1, with gopher-lua. Give an entity a [Script], or in a scene:
//
//	"lua.Script": {"source": "walk.lua"}
//
// The hooks and the functions are those of every language, which packages/script provides.
package lua

import (
	"cmp"
	"fmt"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/lua/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
)

// Script is the component that gives an entity a Lua script.
type Script = script.Script[Source]

// Named returns the handle of the script with a path.
func Named(path string) assets.Handle[Source] { return assets.Named[Source](path) }

// Package adds Lua scripts.
type Package struct {
	// Budget is what one hook, or a script's top level, can use: one for each instruction, and more for memory and for the
	// work of library functions. It is counted alike on every machine. Zero means 10,000,000.
	Budget int
	// Timeout cuts off a hook whose work the budget does not see, such as comparing huge strings. Zero means 10 seconds.
	Timeout time.Duration
}

// Info names the package.
func (Package) Info() core.Info {
	return core.Info{Name: "lua", Needs: []core.Package{script.Package{}}}
}

// Register adds the component "lua.Script", and the loader of *.lua files.
func (p Package) Register(r *core.Registrar) {
	if p.Budget < 0 {
		r.Fail(fmt.Errorf("the option Budget is %d, and must be 0 or more", p.Budget))
	}
	if p.Timeout < 0 {
		r.Fail(fmt.Errorf("the option Timeout is %v, and must be 0 or more", p.Timeout))
	}
	const defaultBudget, maxBudget = 10_000_000, 1 << 60
	l := language{sandbox.Options{
		Budget: min(cmp.Or(p.Budget, defaultBudget), maxBudget), Timeout: cmp.Or(p.Timeout, 10*time.Second),
		ErrBudget: script.ErrBudget, ErrTooSlow: script.ErrTooSlow, Pow: script.Pow,
	}}
	script.Add(r, "Runs a Lua script for this entity.",
		assets.Loader[Source]{Name: "Lua script", Files: []string{"*.lua"}, Load: l.load, Inspect: l.inspect}, l)
}

type language struct{ options sandbox.Options }
