package script

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// Script is the component that gives an entity a script in the language whose asset is S.
type Script[S any] struct {
	Source     assets.Handle[S] `doc:"The script's file."`
	Memory     Memory           `weft:"hidden" doc:"What the script has kept for this entity."`
	Properties Value            `doc:"This entity's own values for the properties that the script declares."`
}

// A Language turns its assets into programs.
type Language[S any] interface {
	// Open runs a script's top level, once for each version of the asset. That has no entity, so the library's functions
	// that need one fail. The world's Type, Command and Event already check the script's grants.
	// An error says where in the file it is.
	Open(w *World, source *S) (Program, error)
}

// A Program is one script, for all the entities that have it. It can also be a [Batcher] or a [Placer].
type Program interface {
	// Manifest is called once.
	Manifest() Manifest
	// Run runs one hook. An error starts with the file and the line. It stops the script for this entity, and undoes all
	// that the hook has done. One that wraps [ErrBudget] or [ErrTooSlow] stops it for every entity.
	Run(call *Call) error
}

// A Batcher is a [Program] that can do the update hooks of many entities at once.
type Batcher interface {
	// UpdateAll does that, with the methods of rows, and reports true. If it reports false, what it has queued is dropped,
	// and Run is called for each entity instead. It must leave the entities' memories alone until it is sure.
	UpdateAll(rows *Rows, delta float64) bool
}

// A Placer is a [Program] that knows where it is, for the errors of what fails only when the queue is applied.
type Placer interface {
	// Place returns the file and the line that are running, or zero for the line if it cannot tell.
	Place() (file string, line int)
}

// The ways in which a hook runs too long.
var (
	// ErrBudget is for a count that is the same in every run.
	ErrBudget = errors.New("the script has used up its budget; is there an endless loop?")
	// ErrTooSlow is for the wall clock. A recording notes it, and a replay skips that hook.
	ErrTooSlow = errors.New("the script has run too long; is there an endless loop?")
)

// A Hook is an occasion on which a script runs.
type Hook uint8

// The hooks, with the arguments that Lua and JavaScript give them.
const (
	// Start(entity) runs once, before any other.
	Start Hook = iota
	// Update(entity, dt) runs in each tick.
	Update
	// Destroy(entity) runs just before an entity that has started loses its script, or is despawned.
	Destroy
	// Collide(entity, other, contact) and Separate(entity, other, contact) follow physics.ContactBegan and ContactEnded.
	Collide
	Separate
	// On(entity, event, from) is for the event at Call.Index in Manifest.On, and OnAny for that in Manifest.OnAny.
	// For a message the event is its data, and from is Call.Other.
	On
	OnAny
	// Step(entity, data, event) is for the wait that named the step at Call.Index in Manifest.Steps.
	Step
	// Resume is for a wait of [World.Suspend]; the coroutine gets the event.
	Resume
	// Paused(entity) runs in each tick in which the game is paused, when no other does but those for
	// [InterfaceEvent], and the Start of a script that has either.
	Paused
)

// A Manifest is what a script declares.
type Manifest struct {
	// Digest tells one version of the text from another, whatever its line endings.
	Digest uint64
	// Hooks lists those from Start to Separate, and Paused, that the script has.
	Hooks []Hook
	// On lists the events that it takes when they concern its entity, or nobody in particular, and OnAny those that it
	// takes whomever they concern. A name with a dot is a registered event's, and any other a [Message]'s.
	On, OnAny []string
	// Steps lists the functions that a wait can name.
	Steps []string
	// Properties are set from outside, and State by the script. Each list must be in the order of the names.
	Properties, State []Declared
}

// A Call is one run of a hook.
type Call struct {
	Hook   Hook
	Entity archetypes.Entity
	// Delta is the length of a tick, in seconds.
	Delta float64
	Index int
	Other archetypes.Entity
	// Event is the zero Datum if there is none, as when a wait has timed out.
	Event Datum
	Data  Value
	// Thread is what was given to [World.Suspend].
	Thread any
	// Timed is false in a replay, where the wall clock must cut nothing off.
	Timed bool
}

// Add registers a language: its loader, and its component as "<package>.Script". The package that calls it must have this
// one in its Needs. Languages run in the order in which they were added.
func Add[S any](r *core.Registrar, doc string, loader assets.Loader[S], language Language[S]) {
	w := core.Needed[World](r)
	c := &cast[S]{world: w, language: language, programs: map[assets.Handle[S]]*opened[S]{}}
	w.casts = append(w.casts, c)
	core.Asset(r, loader)
	core.Component[Script[S]](r, core.Named("Script"), core.Doc(doc))
	core.OnRemove[Script[S]](r, c.destroy)
}

// A program is an opened script.
type program struct {
	Program
	Manifest
	batcher Batcher
	path    string
	allow   allowance
	hooks   uint
	// layout is a digest of the names, kinds and bounds of the state.
	layout uint64
	// halted is set, for a step, if the script has been stopped for every entity.
	halted bool
	on     map[string]int
	// granted remembers which types the script may use, by their numbers.
	granted []bool
}

func (p *program) has(h Hook) bool { return p.hooks>>h&1 != 0 }

// adopt checks what an opened script declares.
func (w *World) adopt(p *program, opened Program) error {
	p.Program, p.Manifest, p.on = opened, opened.Manifest(), map[string]int{}
	p.batcher, _ = opened.(Batcher)
	p.Digest |= 1 // Zero stands for no script.
	for _, h := range p.Hooks {
		p.hooks |= 1 << h
	}
	for i, name := range p.On {
		p.on[name] = i
	}
	for _, names := range [][]string{p.On, p.OnAny} {
		for _, name := range names {
			if err := w.checkEvent(name); err != nil {
				return fmt.Errorf("%s: %w", p.path, err)
			}
		}
	}
	p.layout = layoutOf(p.State)
	for _, list := range [][]Declared{p.Properties, p.State} {
		if err := checkDeclared(list); err != nil {
			return fmt.Errorf("%s: %w", p.path, err)
		}
	}
	return nil
}
