package lua

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/lua/internal/sandbox"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// A program is an opened script. It has an interpreter of its own, so scripts share nothing.
type program struct {
	*sandbox.Machine
	source *Source
	// world is nil in a rehearsal.
	world   *script.World
	library *script.Library[glua.LValue]
	// rows and columns are the metatables of those.
	rows, columns *glua.LTable
	args          []glua.LValue
	// modules holds what each that has run has returned.
	modules map[string]glua.LValue
	loaded  bool

	manifest         script.Manifest
	hooks            [script.Paused + 1]glua.LValue
	on, onAny, steps []glua.LValue
	state            proxy
	properties       proxy
	readOnly         sandbox.Frost
	flows

	// delta is kept as a Lua value, which would be an allocation for each hook.
	delta glua.LValue
}

// Open implements [script.Language].
func (l language) Open(w *script.World, source *Source) (script.Program, error) {
	p, err := l.open(w, source)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (l language) open(w *script.World, source *Source) (*program, error) {
	if len(source.files) == 0 {
		return nil, errors.New("the Source is empty; make one with lua.Compile")
	}
	p := &program{Machine: sandbox.New(l.options), source: source, world: w, modules: map[string]glua.LValue{}}
	p.library = script.NewLibrary[glua.LValue](w, dialect{p})
	p.openEngine()
	p.openMaths()
	p.openFlows()
	p.openDeclarations()
	p.Define("", "require", func(l *glua.LState) int {
		l.Push(p.require(l, l.CheckString(1)))
		return 1
	})
	p.Begin(true)
	err := p.Call(p.Func(func(l *glua.LState) int {
		p.require(l, p.path())
		// A module that only a hook requires must not run in a hook.
		for _, module := range source.files {
			p.require(l, module.path)
		}
		return 0
	}))
	if err == nil {
		err = p.declare()
	}
	if err != nil {
		return nil, p.placed(err)
	}
	frost := &sandbox.Frost{Why: "globals, modules and the tables in them freeze once a script has loaded; keep what changes in state, or in a local"}
	p.Freeze(p.Globals, frost)
	for _, exports := range p.modules {
		p.Freeze(exports, frost)
	}
	p.loaded = true
	return p, nil
}

func (p *program) path() string { return p.source.files[len(p.source.files)-1].path }

// placed makes sure that an error names a file.
func (p *program) placed(err error) error {
	if _, named := errors.AsType[*document.Error](err); named || err == nil {
		return err
	}
	return &document.Error{File: p.path(), Err: err}
}

// require takes a path that the compiler has put in place of the module's name.
func (p *program) require(l *glua.LState, path string) glua.LValue {
	if exports, ok := p.modules[path]; ok {
		return exports
	}
	for _, f := range p.source.files {
		if f.path == path {
			l.Push(p.Load(f.proto))
			l.Push(glua.LString(path))
			l.Call(1, 1)
			if p.modules[path] = l.Get(-1); l.Get(-1) == glua.LNil {
				p.modules[path] = glua.LTrue
			}
			l.Pop(1)
			return p.modules[path]
		}
	}
	p.Raisef("require(%.100q): the module was not found when the script loaded", path)
	return glua.LNil
}

// Manifest implements [script.Program].
func (p *program) Manifest() script.Manifest { return p.manifest }

// Run implements [script.Program].
func (p *program) Run(c *script.Call) error {
	p.Begin(c.Timed)
	err := p.call(c)
	if len(p.state.live) > 0 || len(p.properties.live) > 0 || len(p.suspended) > 0 {
		err = p.settle(err)
	}
	if err != nil {
		return p.placed(err)
	}
	return nil
}

func (p *program) call(c *script.Call) error {
	l := p.library
	entity := l.FromEntity(c.Entity)
	switch c.Hook {
	case script.Update:
		if delta, ok := p.delta.(glua.LNumber); !ok || float64(delta) != c.Delta {
			p.delta = glua.LNumber(c.Delta)
		}
		return p.Call(p.hooks[c.Hook], entity, p.delta)
	case script.Start, script.Destroy, script.Paused:
		return p.Call(p.hooks[c.Hook], entity)
	case script.Collide, script.Separate:
		return p.Call(p.hooks[c.Hook], entity, l.FromEntity(c.Other), l.From(c.Event))
	case script.On:
		return p.Call(p.on[c.Index], entity, l.From(c.Event), l.FromEntity(c.Other))
	case script.OnAny:
		return p.Call(p.onAny[c.Index], entity, l.From(c.Event), l.FromEntity(c.Other))
	case script.Step:
		return p.Call(p.steps[c.Index], entity, l.FromValue(c.Data), p.awaited(c))
	case script.Resume:
		return p.resume(c)
	}
	return fmt.Errorf("there is no hook %d", c.Hook)
}

// awaited returns the event that has ended a wait. A message with no data is true, since nil means a timeout.
func (p *program) awaited(c *script.Call) glua.LValue {
	event := p.library.From(c.Event)
	if event == glua.LNil && c.Event.Type != nil {
		return glua.LTrue
	}
	return event
}

// Place implements script.Placer.
func (p *program) Place() (file string, line int) {
	at := p.Where()
	return at.File, at.Line
}
