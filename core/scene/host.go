package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
)

// A Host is the frame loop's side of scenes. Package core has the one of each app; games have no use for it.
type Host struct {
	world    *archetypes.World
	types    types
	scenes   assets.Of[Scene]
	state    *State
	unlinked *UnlinkedResources
	changes  *archetypes.Sender[Changed]
	launched assets.Handle[Scene]
}

// NewHost returns a host, and the resource through which [Stack] finds it.
func NewHost(w *archetypes.World) (*Host, Launched) {
	h := &Host{world: w}
	return h, Launched{h}
}

// Start gives the host the registry, once that is complete, and a scope of the simulation's.
func (h *Host) Start(scope *archetypes.Scope, packages []string, list []*Type) {
	h.types.fill(packages, list)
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
func (h *Host) Loaders() (assets.Loader[Scene], assets.Loader[Prefab]) {
	scenes := assets.Loader[Scene]{
		Name: "scene", Files: []string{"*.scene.json"}, Lazy: true, Cook: cook[Scene],
		Load:    func(l *assets.Loading) (*Scene, error) { return compile(&h.types, l, false) },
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
func (h *Host) Launch(path string) error {
	h.launched = h.scenes.Handle(path)
	_, err := h.scenes.Wait(h.launched)
	h.state.requests = append(h.state.requests[:0], request{action: replace})
	return err
}

func (h *Host) actual(scene assets.Handle[Scene]) assets.Handle[Scene] {
	if scene == 0 {
		return h.launched
	}
	return scene
}

// Request asks for the scenes that are waited for, and keeps that of --scene loaded. It comes before the assets' end of a tick.
func (h *Host) Request() {
	for _, r := range h.state.requests {
		if r.action != pop && r.action != restart {
			h.scenes.Get(h.actual(r.scene))
		}
	}
	if len(h.state.levels) > 0 && h.state.levels[0].scenes[0] == 0 {
		h.scenes.Get(h.launched)
	}
}

// Apply carries out the requests that are ready. It comes after the assets' end of a tick.
func (h *Host) Apply() {
	s := h.state
	reloaded := func(scene assets.Handle[Scene]) bool { return h.scenes.Reloaded(h.actual(scene)) }
	if len(s.levels) > 0 && slices.ContainsFunc(s.top().scenes, reloaded) {
		s.requests = slices.Insert(s.requests, 0, request{action: restart})
	}
	for len(s.requests) > 0 {
		r := s.requests[0]
		var handles []assets.Handle[Scene]
		if r.action == restart && len(s.levels) > 0 {
			handles = slices.Clone(s.top().scenes)
		} else if r.action != restart && r.action != pop {
			handles = append(handles, r.scene)
		}
		scenes, failed := make([]*Scene, len(handles)), false
		for i, handle := range handles {
			if scenes[i] = h.scenes.Get(h.actual(handle)); scenes[i] != nil {
				continue
			} else if failed = true; h.actual(handle) != 0 && h.scenes.Err(h.actual(handle)) == nil {
				return
			}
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

func (h *Host) carryOut(a action, handles []assets.Handle[Scene], scenes []*Scene) {
	s := h.state
	switch {
	case len(s.levels) == 0 || a == add:
	case a == push:
		h.suspend(len(s.levels))
	default:
		h.unload()
	}
	if a == pop {
		h.resume(len(s.levels))
	} else if len(scenes) > 0 && (a != add || len(s.levels) == 0) {
		s.levels = append(s.levels, level{unlinked: *h.unlinked})
	}
	for i, scene := range scenes {
		s.top().scenes = append(s.top().scenes, handles[i])
		if err := h.load(scene, s.top()); err != nil {
			h.world.Report(fmt.Errorf("%s: %w", h.scenes.Path(h.actual(handles[i])), err))
		}
	}
}

// members returns the entities of the top scene.
func (h *Host) members() (list []archetypes.Entity) {
	w := h.world
	persistent, suspended := archetypes.NewReader[Persistent](w), archetypes.NewReader[Suspended](w)
	presented, spared := archetypes.NewReader[archetypes.Presentation](w), map[archetypes.Entity]bool{}
	var spare func(e archetypes.Entity)
	spare = func(e archetypes.Entity) {
		if !spared[e] {
			spared[e] = true
			for owned := range w.Owned(e) {
				spare(owned)
			}
		}
	}
	for e := range w.Entities() {
		if presented.Has(e) {
			break
		} else if persistent.Has(e) {
			spare(e)
		} else if !suspended.Has(e) {
			list = append(list, e)
		}
	}
	return slices.DeleteFunc(list, func(e archetypes.Entity) bool { return spared[e] })
}

// In the next three, an entity can have gone with its parent or at an observer's wish, which is no failure.

func (h *Host) unload() {
	// Backwards, so that the slots are reused in their present order.
	for _, e := range slices.Backward(h.members()) {
		_ = h.world.Despawn(e)
	}
	top := h.state.top()
	for _, kept := range top.undo {
		if t := h.types.byName[kept.name]; t != nil && t.Resource.IsValid() {
			if err := t.restore(kept); err != nil {
				h.world.Report(fmt.Errorf("putting back the resource %w", err))
			}
		}
	}
	*h.unlinked = top.unlinked
	h.state.levels = slices.Delete(h.state.levels, len(h.state.levels)-1, len(h.state.levels))
}

func (h *Host) suspend(depth int) {
	disabled, suspended := archetypes.NewAccessor[archetypes.Disabled](h.world), archetypes.NewAccessor[Suspended](h.world)
	for _, e := range h.members() {
		_ = suspended.Add(e, Suspended{depth, disabled.Has(e)})
		_ = disabled.Add(e, archetypes.Disabled{})
	}
}

func (h *Host) resume(depth int) {
	disabled, suspended := archetypes.NewAccessor[archetypes.Disabled](h.world), archetypes.NewAccessor[Suspended](h.world)
	for _, e := range slices.Collect(h.world.Entities()) {
		if s, ok := suspended.Get(e); ok && s.Depth >= depth {
			if _ = suspended.Remove(e); !s.WasDisabled {
				_ = disabled.Remove(e)
			}
		}
	}
}

func (h *Host) load(s *Scene, into *level) error {
	var errs []error
	for _, r := range s.resources {
		if !slices.ContainsFunc(into.undo, func(kept keptValue) bool { return kept.name == r.of.Name }) {
			kept, err := r.of.keep()
			into.undo, errs = append(into.undo, kept), append(errs, err)
		}
		// Observers of the new entities see the scene's settings.
		r.of.store(ownCopy(r.value))
	}
	*h.unlinked = h.unlinked.with(s.unlinked)
	handles, err := h.world.Instantiate(s.blueprint)
	search := codec.Search{Visit: func(handle uint64) uint64 {
		if handle <= uint64(len(handles)) {
			return uint64(handles[handle-1])
		}
		return handle
	}}
	for _, r := range s.resources {
		finder := codec.FinderFor(r.of.Schema.Go, func(t reflect.Type) bool { return t == reflect.TypeFor[archetypes.Entity]() })
		search.In(finder, r.of.Resource.Addr().UnsafePointer(), 1)
	}
	return errors.Join(append(errs, err)...)
}

// ownCopy returns a copy of an addressable value that shares no memory with it, as far as its type allows.
func ownCopy(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type())
	if codec.For(v.Type()).Copy(own.UnsafePointer(), v.Addr().UnsafePointer(), 1, new(codec.Arena)) != nil {
		return v
	}
	return own.Elem()
}

// with returns these values, and another scene's over them.
func (u UnlinkedResources) with(other UnlinkedResources) UnlinkedResources {
	if len(other.values)+len(other.pins) == 0 {
		return u
	}
	u.values = slices.DeleteFunc(slices.Clone(u.values), func(old keptValue) bool {
		return slices.ContainsFunc(other.values, func(v keptValue) bool { return v.name == old.name })
	})
	return UnlinkedResources{append(u.values, other.values...), slices.Concat(u.pins, other.pins)}
}
