package script

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// A caster is a cast, whatever its language.
type caster interface {
	bind(s *archetypes.Scope)
	// refresh forgets the programs whose assets have changed, and notes which are halted.
	refresh()
	// preload waits for the scripts of the entities that are there, so that one that fails is reported with an entity.
	preload()
	start()
	update()
	pause()
	// each calls visit for every actor that runs.
	each(visit func(actor))
	// find returns an entity's actor, if its script opens. With change set, its memory can be written.
	find(e archetypes.Entity, change bool) (actor, bool)
	// unstarted reports whether an entity has a script whose start hook is still to come.
	unstarted(e archetypes.Entity) bool
	// memories calls visit for every memory, even a disabled entity's.
	memories(visit func(archetypes.Entity, *Memory))
}

// A cast is all the entities that have scripts in one language.
type cast[S any] struct {
	world    *World
	language Language[S]
	sources  assets.Of[S]
	query    *archetypes.Query[scripted[S]]
	all      *archetypes.Match
	column   archetypes.Column

	programs map[assets.Handle[S]]*opened[S]
	// last spares most look-ups in programs.
	last *opened[S]
	// stretches is what the start step found, if every script was running. It spares the next step a pass over them.
	stretches []stretch
	steady    steady[S]
}

type scripted[S any] struct {
	Entity []archetypes.Entity
	Script []Script[S]
}

// opened is what has become of one version of an asset.
type opened[S any] struct {
	handle assets.Handle[S]
	source *S
	// program is nil if the script could not be loaded or opened, which has been reported.
	program *program
	// checked is the last step that compared source with the library's.
	checked uint64
}

func (c *cast[S]) bind(s *archetypes.Scope) {
	c.sources.Bind(s)
	t := reflect.TypeFor[Script[S]]()
	c.query, c.column = archetypes.NewQuery[scripted[S]](s), archetypes.NewColumn(s.World(), t)
	c.steady = steady[S]{layouts: map[archetypes.Entity]uint64{}, watch: archetypes.NewQuery[watched[S]](s)}
	c.all = archetypes.NewMatch(s.World(), []reflect.Type{t, reflect.TypeFor[archetypes.Disabled]()}, nil)
}

// forgetSteps is how long a program is kept with no entity.
const forgetSteps = 4096

func (c *cast[S]) refresh() {
	if c.last = nil; c.world.time.Tick%forgetSteps != 0 {
		return
	}
	for handle, o := range c.programs {
		if c.world.steps-o.checked >= forgetSteps {
			delete(c.programs, handle)
		}
	}
}

func (c *cast[S]) preload() {
	for t := range c.query.Tables() {
		for i := range t.Script {
			if handle := t.Script[i].Source; handle != 0 && (i == 0 || handle != t.Script[i-1].Source) {
				c.load(handle, t.Entity[i])
			}
		}
	}
}

// load returns nil for a script that has failed. That is reported once: here, unless the library has done so already.
func (c *cast[S]) load(handle assets.Handle[S], e archetypes.Entity) *S {
	source, err := c.sources.Wait(handle)
	if err == nil {
		return source
	}
	if problem := c.sources.TakeProblem(err); problem != nil {
		c.world.report(e, problem)
	}
	return nil
}

// programOf returns a script, or nil if there is none to run. It waits for the file, so that a game is the same with a window.
func (c *cast[S]) programOf(handle assets.Handle[S], e archetypes.Entity) *program {
	if c.last != nil && c.last.handle == handle {
		return c.last.program
	}
	w, o := c.world, c.programs[handle]
	if handle == 0 {
		return nil
	}
	if o == nil || o.checked != w.steps {
		if source := c.load(handle, e); o == nil || o.source != source {
			o = c.open(handle, source, o, e)
			c.programs[handle] = o
		}
		if o.checked = w.steps; o.program != nil {
			o.program.halted = slices.Contains(w.kept.Halted, o.program.Digest)
		}
	}
	c.last = o
	return o.program
}

// open keeps the old program if the new one does not open.
func (c *cast[S]) open(handle assets.Handle[S], source *S, old *opened[S], e archetypes.Entity) *opened[S] {
	w, o := c.world, &opened[S]{handle: handle, source: source}
	if old != nil {
		o.program = old.program
	}
	if source == nil {
		return o
	}
	p := &program{path: c.sources.Path(handle)}
	p.allow = w.allowanceFor(p.path)
	running, work := w.actor, w.work
	w.actor, w.work = actor{program: p}, 0
	err := guard(p, func() error {
		made, err := c.language.Open(w, source)
		if err != nil {
			return err
		}
		return w.adopt(p, made)
	})
	w.actor, w.work = running, work
	// A new version can have new mistakes on the same lines.
	clear(w.reported)
	switch {
	case err == nil:
		o.program = p
	case o.program != nil:
		w.report(e, fmt.Errorf("%w (the script stays as it was)", err))
	default:
		w.report(e, err)
	}
	return o
}

func (c *cast[S]) actor(e archetypes.Entity, s *Script[S]) (actor, bool) {
	p := c.programOf(s.Source, e)
	return actor{e, &s.Memory, &s.Properties, p}, p != nil
}

func (c *cast[S]) start() {
	w, all := c.world, true
	c.stretches = c.stretches[:0]
	c.steady.check(w.world)
	for t := range c.query.Tables() {
		for i := 0; i < len(t.Script); i++ {
			s := &t.Script[i]
			a, ok := c.actor(t.Entity[i], s)
			if all = all && ok; !ok {
				continue
			}
			if found := c.steady.running(t, i, a.program.layout); found.count > 0 {
				c.stretches, i = append(c.stretches, found), i+found.count-1
				continue
			}
			m := &s.Memory
			all = false
			if w.prepare(a, uint64(s.Source)); m.Started || m.stopped != 0 || a.program.halted || !w.playing && !a.program.wakeful() {
				continue
			}
			if err := w.checkProperties(a); err != nil {
				w.stop(a, err)
			} else {
				m.Started = !a.program.has(Start) || w.run(a, Call{Hook: Start})
			}
		}
	}
	if c.steady.forget(); !all {
		c.stretches = c.stretches[:0]
	}
}

func (c *cast[S]) update() {
	w, known := c.world, c.stretches
	for t := range c.query.Tables() {
		for i := 0; i < len(t.Script); {
			a, ok := c.actor(t.Entity[i], &t.Script[i])
			if !ok || !c.ready(a, &t.Script[i]) {
				i, known = i+1, nil
				continue
			}
			var found stretch
			if len(known) > 0 && w.calm {
				found, known = known[0], known[1:]
			} else {
				found = running(t, i, a.program.layout)
			}
			end := i + found.count
			rows := Rows{world: w, entities: t.Entity[i:end], actors: actors{a, unsafe.Sizeof(t.Script[i])}}
			attentive := found.waits > 0 || len(a.program.On) > 0 || len(a.program.OnAny) > 0
			if attentive {
				for row := range found.count {
					w.enlist(rows.actor(row))
				}
			}
			if a.program.has(Update) && !w.updateAll(rows) {
				for row := 0; row < rows.Len() && !a.program.halted; row++ {
					w.run(rows.actor(row), Call{Hook: Update})
				}
			} else if !attentive {
				c.steady.note(t, i, end, a.program.layout)
			}
			i = end
		}
	}
}

// ready is false for a script that a start hook has only just given, whose own start comes in the next tick.
func (c *cast[S]) ready(a actor, s *Script[S]) bool {
	return a.runs() && s.Memory.source == uint64(s.Source) && s.Memory.owner == a.entity
}

func (c *cast[S]) pause() { c.each(c.world.runPaused) }

func (c *cast[S]) each(visit func(actor)) {
	c.steady.forget()
	for t := range c.query.Tables() {
		for i := range t.Script {
			if a, ok := c.actor(t.Entity[i], &t.Script[i]); ok && c.ready(a, &t.Script[i]) {
				visit(a)
			}
		}
	}
}

func (c *cast[S]) find(e archetypes.Entity, change bool) (actor, bool) {
	s := (*Script[S])(c.column.Address(e, change))
	if s == nil {
		return actor{}, false
	}
	a, ok := c.actor(e, s)
	return a, ok && (!change || c.ready(a, s) && c.world.disabled.Address(e, false) == nil)
}

func (c *cast[S]) unstarted(e archetypes.Entity) bool {
	s := (*Script[S])(c.column.Address(e, false))
	return s != nil && (s.Memory.owner != e || s.Memory.source != uint64(s.Source)) && c.world.disabled.Address(e, false) == nil
}

func (c *cast[S]) memories(visit func(archetypes.Entity, *Memory)) {
	c.steady.forget()
	for t := range c.query.Tables() {
		for i := range t.Script {
			visit(t.Entity[i], &t.Script[i].Memory)
		}
	}
	for entities := range c.all.Tables() {
		for _, e := range entities {
			visit(e, &(*Script[S])(c.column.Address(e, false)).Memory)
		}
	}
}

// destroy is an observer, and a step of its own. The world is as it was just before the script goes.
func (c *cast[S]) destroy(e archetypes.Entity, _ Script[S], commands *archetypes.Commands, _ *archetypes.World) {
	w, s := c.world, (*Script[S])(c.column.Address(e, false))
	if s == nil || !s.Memory.Started {
		return
	}
	w.steps++
	c.last = nil
	if a, ok := c.actor(e, s); ok && a.program.has(Destroy) {
		if w.prepare(a, uint64(s.Source)); a.runs() {
			w.begin(commands)
			w.run(a, Call{Hook: Destroy})
			w.end()
		}
	}
}
