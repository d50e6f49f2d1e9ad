package timeline

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// pose stores the player, and sets the fields that change between two times. A track leaves its field alone before its first key
// and after its last. The result is that of [stage.reread].
func (s *stage) pose(from, to float64) bool {
	s.store()
	if from == to {
		return true
	}
	// A key counts as reached a little early, as a cue does.
	from, to = from+slack, to+slack
	if to < from {
		for _, t := range slices.Backward(s.timeline.tracks) {
			if first := t.keys[0].time; to < first && first <= from {
				s.write(t, 1, first)
			}
		}
		from = -1
	}
	for _, t := range s.timeline.tracks {
		if to < t.keys[0].time || t.end() <= from {
			continue
		}
		if t.mask != 0 {
			s.write(t, t.reached(to), to-slack)
			continue
		}
		// Each key can give a different part of the field, so none is passed over.
		for n, last := t.reached(from)+1, t.reached(to); n <= last; n++ {
			s.write(t, n, to)
		}
	}
	s.finder.Flush()
	return s.reread()
}

// write sets a track's field for a time at which so many keys have been reached.
func (s *stage) write(t *track, reached int, time float64) {
	var e archetypes.Entity
	if t.entity != "" {
		var ok bool
		if e, ok = s.find(t.entity); !ok {
			if s.isNews(t.at) {
				s.world.Report(t.at.Errorf("%w", noEntity(t.entity)))
			}
			return
		}
	}
	place, err := t.field.Of(e, true)
	switch k := &t.keys[reached-1]; {
	case err != nil:
	case t.mask != 0 && reached == len(t.keys):
		place.Mix(t.mask, &k.numbers, &k.numbers, 1, false)
	case t.mask != 0:
		next := &t.keys[reached]
		place.Mix(t.mask, &k.numbers, &next.numbers, k.ease.At(float32((time-k.time)/(next.time-k.time))), t.shortest)
	case t.field.Type.Kind == schema.String && !t.field.Type.Serialized():
		place.Value().SetString(k.text)
	default:
		err = t.field.Read(place.Value(), k.value, &s.links)
	}
	if err != nil && s.isNews(t.at) {
		s.world.Report(t.at.Errorf("%s: %w", t.path, err))
	}
}

func (s *stage) find(name string) (archetypes.Entity, bool) {
	for _, role := range s.player.Roles {
		if role.Name == name {
			return role.Entity, s.world.Alive(role.Entity)
		}
	}
	if name == self {
		return s.entity, true
	}
	return s.names.Find(core.Name(name))
}

func noEntity(name string) error {
	return fmt.Errorf("no living entity has the role or the name %.60q", name)
}

func (s *stage) linkedEntity(v document.Value) (archetypes.Entity, error) {
	if e, ok := s.find(v.Text()); ok {
		return e, nil
	}
	return 0, noEntity(v.Text())
}

func (s *stage) linkedAsset(of reflect.Type, path string) (uint64, error) {
	return s.timeline.handles[assetKey{of, path}], nil
}
