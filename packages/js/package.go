// Package js runs JavaScript on entities. Scripts have every registered component and command, through packages/script.
//
// They run in strict mode on goja, with the engine's maths, no clock, and a budget for each hook. docs/scripts.md has the
// hooks and the functions, and docs/languages.md what is JavaScript's own.
package js

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/js/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
)

// Script is the component that gives an entity a script. Scenes call it "js.Script".
type Script = script.Script[Source]

// Named returns the handle for a script's path, or for the name of one that was added.
func Named(path string) assets.Handle[Source] { return assets.Named[Source](path) }

// Package adds JavaScript.
type Package struct {
	// Budget is the most steps of one hook or top level. A step is about one operation, or eight bytes of memory.
	// Zero means 50,000,000. A recording replays only with the budget that it was made with.
	Budget int
	// Timeout is how long a hook can run, for work that steps measure badly. Zero means five seconds.
	Timeout time.Duration
}

// Info names the package.
func (Package) Info() core.Info {
	return core.Info{Name: "js", Needs: []core.Package{script.Package{}}}
}

// Register adds the component "js.Script", and the loader "javascript" for *.js and *.cjs.
func (p Package) Register(r *core.Registrar) {
	if p.Budget < 0 {
		r.Fail(fmt.Errorf("the option Budget is %d, and must be 0 or more", p.Budget))
	}
	if p.Timeout < 0 {
		r.Fail(fmt.Errorf("the option Timeout is %v, and must be 0 or more", p.Timeout))
	}
	l := &language{world: core.Needed[script.World](r), limits: sandbox.Limits{
		Steps: cmp.Or(p.Budget, 50_000_000), Time: cmp.Or(p.Timeout, 5*time.Second), Spent: script.ErrBudget, Slow: script.ErrTooSlow,
	}}
	loader := assets.Loader[Source]{Name: "javascript", Files: []string{"*.js", "*.cjs"}, Load: l.load, Inspect: l.inspect}
	script.Add(r, "A script in JavaScript.", loader, l)
}

// language runs all of an app's scripts in one machine, which it makes for the first.
type language struct {
	world   *script.World
	limits  sandbox.Limits
	machine *machine
}

// Open implements script.Language.
func (l *language) Open(w *script.World, source *Source) (script.Program, error) {
	if len(source.files) == 0 {
		return nil, errors.New(w.Path() + ": the source is empty; make it with js.Compile")
	}
	if l.machine == nil {
		m, err := newMachine(l.limits, w.Registry(), w)
		if err != nil {
			return nil, err
		}
		l.machine = m
	}
	// No recording could note a cut-off here, so only the count applies.
	return l.machine.open(source, false)
}
