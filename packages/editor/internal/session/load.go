package session

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// settlingTicks are previewed after a load, so that what systems build from the scene is there even if nothing moves.
const settlingTicks = 2

// loaded ties a file's entries to the world's entities.
type loaded struct {
	// draft is nil until the editor has loaded the scene itself.
	draft *scene.Draft
	// indices has each entry's, by its key.
	indices map[int]int
	// places has one more than each entity's place, by its index, for the copy whose handles start at placed.
	places []int32
	placed *archetypes.Entity
	// stillborn counts the entities that were gone before any preview, and checked is the count of ticks at the last look.
	stillborn, checked int
}

func (l *loaded) placeOf(e archetypes.Entity) (int, bool) {
	if l.draft == nil || len(l.draft.Handles()) == 0 {
		return 0, false
	}
	handles := l.draft.Handles()
	if l.placed != &handles[0] {
		l.placed, l.places = &handles[0], nil
		for place, h := range handles {
			if missing := int(h.Index()) + 1 - len(l.places); missing > 0 {
				l.places = append(l.places, make([]int32, missing)...)
			}
			l.places[h.Index()] = int32(place + 1)
		}
	}
	if int64(e.Index()) >= int64(len(l.places)) {
		return 0, false
	}
	place := int(l.places[e.Index()]) - 1
	return place, place >= 0 && handles[place] == e
}

func (f *file) refAt(place int) (ref, bool) {
	entry, path, ok := f.draft.Origin(place)
	return ref{f.scene.Entries[entry].Key, path}, ok
}

func (f *file) entityAt(r ref) archetypes.Entity {
	entry, ok := f.indices[r.key]
	if !ok || len(f.draft.Handles()) == 0 {
		return 0
	}
	for place, end := f.draft.Places(entry); place < end; place++ {
		if at, ok := f.refAt(place); ok && at == r {
			return f.draft.Handles()[place]
		}
	}
	return 0
}

// load starts the game afresh from a scene. If the scene has a mistake, it changes nothing.
func (s *Session) load(next source.Scene, m mode) error { return s.loadWith(next, m, settlingTicks) }

func (s *Session) loadWith(next source.Scene, m mode, settling int) error {
	f := s.file
	if s.unstartable != nil {
		return s.unstartable
	}
	draft, err := s.launched.Draft(s.library.Draft(cmp.Or(f.path, untitled), next.Bytes()))
	if err == nil {
		err = s.w.Restore(&s.start)
	}
	if err != nil {
		return err
	}
	// The same entities, made in the same order, get the same handles.
	before, alike := f.draft, s.mode == editing && sameKeys(f.scene, next)
	f.scene, f.loaded = next, loaded{draft: draft, indices: make(map[int]int, len(next.Entries))}
	for i, e := range next.Entries {
		f.indices[e.Key] = i
	}
	if f.alone && m == editing {
		*archetypes.Resource[scene.State](s.w) = scene.State{}
	}
	// A game that has no scene must not get an empty one on its stack, nor one whose scene could not be opened lose it.
	if f.path != "" || len(next.Entries)+len(draft.Resources()) > 0 || s.first != "" && f.unreadable == nil {
		draft.Start()
	}
	s.mode, s.failure, s.held = m, "", held{}
	err = s.director.Settle()
	if !alike || before == nil || !slices.Equal(before.Handles(), draft.Handles()) || f.alone && m != editing {
		s.era++
	}
	if err == nil && m == editing && !f.alone && s.buried() {
		f.alone = true
		s.era++
		return s.loadWith(next, m, settling)
	}
	for _, st := range s.authored.done {
		s.report(s.applyLive(st.live, false))
	}
	if f.stillborn, f.checked = s.gone(), s.monitor.Ticks(); m == editing && err == nil && settling > 0 {
		err = s.director.Step(core.Previewing, settling)
	}
	if err != nil {
		s.rescue(err)
		return nil
	}
	return s.keepWhole()
}

func sameKeys(a, b source.Scene) bool {
	return slices.EqualFunc(a.Entries, b.Entries, func(a, b *source.Entry) bool { return a.Key == b.Key })
}

// buried reports whether a later scene has replaced the open one, or has been pushed over it.
func (s *Session) buried() bool {
	handles := s.file.draft.Handles()
	suspended, disabled := archetypes.NewReader[scene.Suspended](s.w), archetypes.NewReader[archetypes.Disabled](s.w)
	return len(handles) > 0 && !slices.ContainsFunc(handles, func(e archetypes.Entity) bool {
		return s.w.Alive(e) && (!suspended.Has(e) || !disabled.Has(e))
	})
}

// gone counts the scene's entities that are not in the world.
func (s *Session) gone() (n int) {
	for _, e := range s.file.draft.Handles() {
		if !s.w.Alive(e) {
			n++
		}
	}
	return n
}

// keepWhole undoes previews that have despawned a part of the scene, which could then not be selected, and to which an edit
// would write references as none.
func (s *Session) keepWhole() error {
	f := s.file
	if s.mode != editing || f.checked == s.monitor.Ticks() {
		return nil
	}
	if f.checked = s.monitor.Ticks(); s.gone() <= f.stillborn {
		return nil
	}
	if s.preview {
		s.log.add("warn", "editor", "previews are off, since one has despawned an entity of the scene; a previewed system can ask Monitor.Editing")
	}
	s.preview = false
	s.revision++
	return s.loadWith(f.scene, editing, 0)
}

// wholeLoads is the most entries in a scene that is loaded again after every step. That is exact, even for what reads a
// component only as it is added; a larger scene has its values changed in place, as any has during a drag.
const wholeLoads = 2000

// show brings the world into line with a changed scene, unless it has a mistake. With shown set, the world already is.
func (s *Session) show(next source.Scene, dragging, shown bool) error {
	f := s.file
	old := f.scene
	alike := next.Outer == old.Outer && sameKeys(old, next)
	if !alike || !dragging && len(next.Entries) <= wholeLoads || len(f.draft.Handles()) == 0 {
		return s.load(next, editing)
	}
	var changes []liveChange
	for i, e := range next.Entries {
		if e == old.Entries[i] || e.Text == old.Entries[i].Text {
			continue
		}
		more, ok := s.revise(i, e.Text)
		if changes = append(changes, more...); !ok {
			err := s.load(next, editing)
			if err != nil {
				s.report(s.load(old, editing))
			}
			return err
		}
	}
	f.scene, s.held = next, held{}
	if !shown {
		s.report(s.applyLive(changes, false))
	}
	return nil
}

// revise returns how an entry's new text changes the values of components. It reports false if that changes more.
func (s *Session) revise(entry int, text string) (changes []liveChange, ok bool) {
	d := s.file.draft
	first, end := d.Places(entry)
	var before [][]value
	for place := first; place < end; place++ {
		before = append(before, s.authoredValues(place))
	}
	if d.Revise(entry, []byte(text)) != nil {
		return nil, false
	}
	for place := first; place < end; place++ {
		was, now := before[place-first], s.authoredValues(place)
		for _, v := range was {
			if findValue(now, v.of) == nil {
				return nil, false
			}
		}
		for _, v := range now {
			c := liveChange{entity: d.Handles()[place], of: v.of, after: v.value}
			if old := findValue(was, v.of); old != nil {
				c.before = old.value
			}
			if !c.before.IsValid() || !reflect.DeepEqual(c.before.Interface(), c.after.Interface()) {
				changes = append(changes, c)
			}
		}
	}
	return changes, true
}

// held has the transforms that the scene gives the selection, which a preview must not move from under the handles.
type held struct {
	revision, ticks int
	values          []liveChange
}

// maxHeld bounds the work of each frame.
const maxHeld = 256

func (s *Session) holdSelection() error {
	h := &s.held
	if h.revision == s.revision+1 && h.ticks == s.monitor.Ticks() {
		return nil
	}
	if h.ticks = s.monitor.Ticks(); h.revision != s.revision+1 {
		h.revision, h.values = s.revision+1, nil
		for _, id := range s.selection[:min(len(s.selection), maxHeld)] {
			t, err := s.find(id)
			if err != nil || t.key == 0 {
				continue
			}
			for _, v := range s.authoredValues(t.place) {
				if strings.HasPrefix(v.of.Name, "transform") && v.of.SceneKey == "" {
					h.values = append(h.values, liveChange{entity: t.entity, of: v.of, after: v.value})
				}
			}
		}
	}
	return s.applyLive(h.values, false)
}
