package scene

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// A level is one scene on the stack.
type level struct {
	// scenes holds the one that made the level, then those that were added. Zero is that of --scene.
	scenes []assets.Handle[Scene]
	// persistent holds the entities that their files made so.
	persistent []archetypes.Entity
	// former holds the resources that they overwrote, and unlinked those that were kept, as they were before.
	former   []formerValue
	unlinked UnlinkedResources
}

// Throughout this file, an entity can have gone with its parent or at an observer's wish, which is no failure.

func (h *host) carryOut(a action, handles []assets.Handle[Scene], scenes []*Scene) {
	s := h.state
	switch {
	case a == push || a == overlay:
		h.suspend(len(s.levels), a == push)
	case a == add || len(s.levels) == 0:
	case a == restart:
		h.unload(s.top().persistent)
	default:
		h.unload(nil)
	}
	if a == pop {
		h.resume(len(s.levels))
	} else if len(scenes) > 0 && (a != add || len(s.levels) == 0) {
		s.levels = append(s.levels, level{unlinked: h.unlinked.with(nil)})
	}
	for i, scene := range scenes {
		s.top().scenes = append(s.top().scenes, handles[i])
		if err := h.load(scene, s.top()); err != nil {
			h.world.Report(fmt.Errorf("%s: %w", h.scenes.Path(h.actual(handles[i])), err))
		}
	}
}

func (h *host) load(s *Scene, into *level) error {
	var errs []error
	// Observers of the new entities see the scene's resources.
	err := h.world.Instantiate(s.blueprint, func(handles []archetypes.Entity) {
		if s.handles != nil {
			*s.handles = append([]archetypes.Entity(nil), handles...)
		}
		for _, r := range s.resources {
			if !slices.ContainsFunc(into.former, func(former formerValue) bool { return former.name == r.of.Name }) {
				former, err := r.of.remember()
				into.former, errs = append(into.former, former), append(errs, err)
			}
			r.of.store(archetypes.Resolve(r.value, handles))
		}
		persistent := archetypes.NewReader[Persistent](h.world)
		for _, e := range handles {
			if persistent.Has(e) {
				into.persistent = append(into.persistent, e)
			}
		}
		*h.unlinked = h.unlinked.with(s.unlinked)
	})
	return errors.Join(append(errs, err)...)
}

// members returns the entities of the top scene, and those that are persistent or under one that is.
// Those in replaced do not count as persistent.
func (h *host) members(replaced []archetypes.Entity) (members, spared []archetypes.Entity) {
	w := h.world
	persistent, suspended := archetypes.NewReader[Persistent](w), archetypes.NewReader[Suspended](w)
	isSpared := map[archetypes.Entity]bool{}
	var spare func(e archetypes.Entity)
	spare = func(e archetypes.Entity) {
		if !isSpared[e] {
			isSpared[e] = true
			for owned := range w.Owned(e) {
				spare(owned)
			}
		}
	}
	all, replaced := h.simulated(), slices.SortedFunc(slices.Values(replaced), cmp.Compare)
	for _, e := range all {
		if _, goes := slices.BinarySearch(replaced, e); persistent.Has(e) && !goes {
			spare(e)
		}
	}
	for _, e := range all {
		if isSpared[e] {
			spared = append(spared, e)
		} else if !suspended.Has(e) {
			members = append(members, e)
		}
	}
	return members, spared
}

// simulated returns those entities, in index order.
func (h *host) simulated() (list []archetypes.Entity) {
	presented := archetypes.NewReader[archetypes.Presentation](h.world)
	for e := range h.world.Entities() {
		if presented.Has(e) {
			break
		}
		list = append(list, e)
	}
	return list
}

// among searches entities that are in index order.
func among(list []archetypes.Entity, e archetypes.Entity) bool {
	at, found := slices.BinarySearchFunc(list, e, func(a, b archetypes.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return found && list[at] == e
}

func (h *host) unload(replaced []archetypes.Entity) {
	// What observers spawn as the scene goes, such as debris, goes too, unless they never stop.
	const mostRounds = 8
	for range mostRounds {
		members, spared := h.members(replaced)
		if len(members) == 0 {
			break
		}
		for _, e := range spared {
			h.cutLoose(e, members)
		}
		// Backwards, so that the slots are reused in their present order.
		for _, e := range slices.Backward(members) {
			_ = h.world.Despawn(e)
		}
	}
	top := h.state.top()
	for _, former := range top.former {
		if t := h.types.byName[former.name]; t != nil && t.facts.Resource.IsValid() {
			if err := t.putBack(former); err != nil {
				h.world.Report(fmt.Errorf("putting back the resource %w", err))
			}
		}
	}
	*h.unlinked = top.unlinked
	h.state.levels = slices.Delete(h.state.levels, len(h.state.levels)-1, len(h.state.levels))
}

// cutLoose keeps an entity from being despawned with an owner that is among some others.
func (h *host) cutLoose(e archetypes.Entity, going []archetypes.Entity) {
	for _, component := range h.world.Components(e) {
		v := reflect.ValueOf(component)
		if t := h.types.byGo[v.Type()]; t != nil && t.facts.Owned && among(going, t.owner(v)) && h.world.Remove(e, v.Type()) != nil {
			// Another component requires it.
			_ = h.world.Add(e, t.facts.Default.Interface())
		}
	}
}

func (h *host) suspend(depth int, hide bool) {
	disabled, suspended := archetypes.NewAccessor[archetypes.Disabled](h.world), archetypes.NewAccessor[Suspended](h.world)
	members, _ := h.members(nil)
	for _, e := range members {
		if _ = suspended.Add(e, Suspended{depth, hide && !disabled.Has(e)}); hide {
			_ = disabled.Add(e, archetypes.Disabled{})
		}
	}
}

func (h *host) resume(depth int) {
	disabled, suspended := archetypes.NewAccessor[archetypes.Disabled](h.world), archetypes.NewAccessor[Suspended](h.world)
	for _, e := range h.simulated() {
		if s, ok := suspended.Get(e); ok && s.Depth >= depth {
			if _ = suspended.Remove(e); s.Hidden {
				_ = disabled.Remove(e)
			}
		}
	}
}
