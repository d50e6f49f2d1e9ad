// Package phases runs systems: plain functions whose parameters say what they touch.
//
//	once        Startup
//	each tick   PreUpdate → ScriptExec → Physics → PostPhysics → Animation
//	each frame  PreRender
//
// Within a phase, systems run in the order of registration unless an [Option] says otherwise. Those that do not
// conflict run in parallel, with exactly the result of that order. Queued commands are applied at the end of the phase.
//
// # For games
//
// Games add systems through a core.Registrar, and need only each [Phase], each [Option] and [Local] from here.
//
// # For authors of packages
//
// A [Routine] is a function that a package runs at moments of its own, a [Profiler] hears of each piece of a frame, and
// [Failure] and [Panic] are the errors of systems.
//
// # For a program without package core
//
// [Schedule], [Mode] and [FuncName] are what the frame loop is made from.
package phases

import (
	"strconv"

	"github.com/weft-engine/weft/archetypes"
)

// A Phase is one step of the schedule.
type Phase uint8

const (
	// Startup runs once, before the first tick. It can use both simulated and presentation data.
	Startup Phase = iota
	// PreUpdate is for input, interface and changes of state. It alone runs in full while the game is paused.
	PreUpdate
	// ScriptExec is for gameplay, in Go or in scripts.
	ScriptExec
	// Physics moves things.
	Physics
	// PostPhysics reacts to where they went.
	PostPhysics
	// Animation ends the tick.
	Animation
	// PreRender runs once a frame, after the frame's ticks. It reads everything, and writes only presentation data.
	PreRender

	phaseCount
)

// String returns the phase's name in Go.
func (p Phase) String() string {
	if p >= phaseCount {
		return "Phase(" + strconv.Itoa(int(p)) + ")"
	}
	return [...]string{"Startup", "PreUpdate", "ScriptExec", "Physics", "PostPhysics", "Animation", "PreRender"}[p]
}

func (p Phase) role() archetypes.Role {
	switch p {
	case Startup:
		return archetypes.Setup
	case PreRender:
		return archetypes.Presenting
	}
	return archetypes.Simulating
}

func (p Phase) gameplay() bool { return p >= ScriptExec && p <= Animation }

// Local is a system parameter for state that the system keeps from run to run, starting at zero.
// In a tick phase it is simulated, so it rewinds with the world, which a variable in a closure does not.
type Local[T any] struct{ Value T }

// Bind implements [archetypes.Binder].
func (l *Local[T]) Bind(s *archetypes.Scope) { archetypes.Keep(s, &l.Value) }
