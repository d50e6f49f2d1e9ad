package scene

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/internal/backstage"
	"github.com/weft-engine/weft/core/schema"
)

// door is package core's way to a host.
type door = backstage.Door[host] //nolint:unused // It is embedded.

// A host is the frame loop's side of scenes.
type host struct {
	world    *archetypes.World
	types    types
	scenes   assets.Of[Scene]
	state    *State
	unlinked *UnlinkedResources
	changes  *archetypes.Sender[Changed]
	launched assets.Handle[Scene]
	checks   checks
	wraps    []func(assets.Contents) []byte
	// draft, unless it is nil, stands in for the scene of --scene, and for drafted.
	draft   *Scene
	drafted assets.Handle[Scene]
}

// Attach comes first. It returns the resource through which [Stack] finds the host.
func (h *host) Attach(w *archetypes.World) Compiler {
	h.world = w
	return Compiler{host: h}
}

// AddType tells the host of a registered component or resource. Past describes the type that each migration takes.
func (h *host) AddType(t *Type, past []*schema.Type, facts backstage.TypeFacts) {
	t.past, t.facts = past, facts
	h.types.list = append(h.types.list, t)
}

// Start comes once every type has been added, with a scope of the simulation's.
func (h *host) Start(scope *archetypes.Scope, packages []string) {
	h.types.fill(packages, h.types.list)
	h.types.checks = h.checks
	h.scenes.Bind(scope)
	h.state, h.unlinked = archetypes.Resource[State](h.world), archetypes.Resource[UnlinkedResources](h.world)
	h.changes = archetypes.NewSender[Changed](h.world)
}

// facts is what "weft inspect" prints of a scene.
type facts struct {
	Entities   int            `json:"entities"`
	Prefabs    int            `json:"prefabs"`
	Components map[string]int `json:"components"`
	Resources  []string       `json:"resources"`
	Unlinked   []string       `json:"unlinked"`
}

func cook[T any](l *assets.Loading, _ *T) ([]cooked.Section, error) {
	root, err := l.Parse()
	if err != nil {
		return nil, err
	}
	return []cooked.Section{{Tag: cooked.Data, Data: root.Binary()}}, nil
}

// Loaders returns those of scenes and of prefabs.
func (h *host) Loaders() (assets.Loader[Scene], assets.Loader[Prefab]) {
	scenes := assets.Loader[Scene]{
		Name: "scene", Files: []string{"*.scene.json"}, Lazy: true, Cook: cook[Scene],
		Load:    func(l *assets.Loading) (*Scene, error) { return compile(&h.types, h.wrapped(l), false) },
		Inspect: func(_ *assets.Loading, s *Scene) (any, error) { return s.facts, nil },
	}
	return scenes, assets.Loader[Prefab]{
		Name: "prefab", Files: []string{"*.prefab.json"}, Cook: cook[Prefab],
		Inspect: func(_ *assets.Loading, p *Prefab) (any, error) { return p.facts, nil },
		Load: func(l *assets.Loading) (*Prefab, error) {
			s, err := compile(&h.types, l, true)
			if err != nil {
				return nil, err
			}
			return &Prefab{*s}, nil
		},
	}
}

// Launch loads the scene of --scene, and asks for it in place of whatever Startup has asked for.
func (h *host) Launch(path string) error {
	h.launched = h.scenes.Handle(path)
	_, err := h.scenes.Wait(h.launched)
	h.state.requests = append(h.state.requests[:0], request{action: replace})
	return err
}

func (h *host) actual(scene assets.Handle[Scene]) assets.Handle[Scene] {
	if scene == 0 {
		return h.launched
	}
	return scene
}

func (h *host) isDraft(scene assets.Handle[Scene]) bool {
	return h.draft != nil && (scene == 0 || scene == h.drafted)
}

func (h *host) get(scene assets.Handle[Scene]) *Scene {
	if h.isDraft(scene) {
		return h.draft
	}
	return h.scenes.Get(h.actual(scene))
}

// Request asks for the scenes that are waited for, and keeps that of --scene loaded. It comes before the assets' end of a tick.
func (h *host) Request() {
	for _, r := range h.state.requests {
		if r.action != pop && r.action != restart {
			h.get(r.scene)
		}
	}
	if len(h.state.levels) > 0 && h.state.levels[0].scenes[0] == 0 {
		h.get(0)
	}
}

// Apply carries out the requests that are ready. It comes after the assets' end of a tick.
func (h *host) Apply() {
	s := h.state
	reloaded := func(scene assets.Handle[Scene]) bool { return !h.isDraft(scene) && h.scenes.Reloaded(h.actual(scene)) }
	if len(s.levels) > 0 && slices.ContainsFunc(s.top().scenes, reloaded) {
		s.requests = slices.Insert(s.requests, 0, request{action: restart})
	}
	for len(s.requests) > 0 {
		r := s.requests[0]
		handles := s.needs(r)
		scenes, failed := make([]*Scene, len(handles)), false
		for i, handle := range handles {
			scenes[i] = h.get(handle)
			if handle = h.actual(handle); scenes[i] == nil && handle != 0 && h.scenes.Err(handle) == nil {
				return
			}
			failed = failed || scenes[i] == nil
		}
		if s.requests = slices.Delete(s.requests, 0, 1); len(s.requests) == 0 {
			s.requests = nil
		}
		if !failed {
			h.carryOut(r.action, handles, scenes)
		}
		h.changes.Send(Changed{len(s.levels), failed})
	}
}

// needs returns the scenes that a request is going to load.
func (s State) needs(r request) []assets.Handle[Scene] {
	switch {
	case r.action == restart && len(s.levels) > 0:
		return slices.Clone(s.top().scenes)
	case r.action == restart || r.action == pop:
		return nil
	}
	return []assets.Handle[Scene]{r.scene}
}
