package scene

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// Stack is the system parameter that changes the scene, in Startup or a tick. It is also the way to scenes' handles.
//
// Requests take effect in order, each at the end of the first tick by which its scene, and all that it needs, is loaded.
// One whose scene fails is dropped, and the world stays as it was. An entity belongs to the top scene, wherever it came from,
// unless it is [Persistent] or [Suspended].
type Stack struct {
	assets.Of[Scene]
	state *State
	host  *host
}

// Bind implements [archetypes.Binder].
func (s *Stack) Bind(scope *archetypes.Scope) {
	s.Of.Bind(scope)
	s.state, s.host = archetypes.Resource[State](scope), archetypes.Resource[Compiler](scope.World()).host
}

// State is the resource behind [Stack], which PreRender can read.
type State struct {
	levels   []level
	requests []request
}

// Compiler is the presentation resource that turns text into entities, for the loaders of other kinds of file and for
// editors. A package gets it with core.Needed; games have no use for it.
//
// It also knows the scene of --scene. Keeping that out of the simulation means that a world's hash does not depend on
// what its file is called.
type Compiler struct {
	door //nolint:unused // Package core opens it.
	host *host
}

type request struct {
	action action
	scene  assets.Handle[Scene]
}

type action uint8

const (
	replace action = iota
	push
	pop
	add
	restart
	overlay
)

// maxRequests bounds the requests that wait. Further ones are dropped.
const maxRequests = 1024

func (s *Stack) ask(a action, h assets.Handle[Scene]) {
	if (h != 0 || a == pop || a == restart) && len(s.state.requests) < maxRequests {
		s.state.requests = append(s.state.requests, request{a, h})
	}
}

// Replace despawns the top scene and loads another in its place. With no scene on the stack, it despawns nothing,
// and the entities that are there join the new one.
func (s *Stack) Replace(h assets.Handle[Scene]) { s.ask(replace, h) }

// Push suspends the top scene, which disables its entities, and loads another over it. With no scene on the stack,
// it suspends the entities that are there.
func (s *Stack) Push(h assets.Handle[Scene]) { s.ask(push, h) }

// Overlay is [Stack.Push], but leaves the entities under it enabled, and so in view: for a menu over a game that is paused.
// Whatever is spawned meanwhile belongs to the new scene.
func (s *Stack) Overlay(h assets.Handle[Scene]) { s.ask(overlay, h) }

// Pop despawns the top scene, puts back the resources that it set, and resumes the one under it.
func (s *Stack) Pop() { s.ask(pop, 0) }

// Add loads a scene into the top one, and they go together.
func (s *Stack) Add(h assets.Handle[Scene]) { s.ask(add, h) }

// Restart despawns the top scene and loads it again, with those that were added to it and the [Persistent] entities in their
// files. A change to those files does the same.
func (s *Stack) Restart() { s.ask(restart, 0) }

// Top returns the top scene, or none.
func (s *Stack) Top() assets.Handle[Scene] {
	if len(s.state.levels) == 0 {
		return 0
	}
	return s.host.actual(s.state.top().scenes[0])
}

// Depth is [State.Depth].
func (s *Stack) Depth() int { return s.state.Depth() }

// Busy is [State.Busy].
func (s *Stack) Busy() bool { return s.state.Busy() }

// Depth returns the number of scenes on the stack.
func (s State) Depth() int { return len(s.levels) }

// Busy reports whether a request is waiting: the time for a loading screen.
func (s State) Busy() bool { return len(s.requests) > 0 }

func (s State) top() *level { return &s.levels[len(s.levels)-1] }

// Changed is the event that follows each request of a [Stack], and the loading of --scene.
type Changed struct {
	Depth  int  `doc:"The number of scenes that are now on the stack."`
	Failed bool `doc:"Whether the request was dropped, since its scene could not be loaded."`
}
