package session

import (
	"errors"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// The oldest steps are forgotten past either of these.
const (
	historySteps = 10_000
	historyBytes = 512 << 20
)

// A history holds the steps that can be undone, and those that have been.
type history struct {
	done, undone []*step
	// fork is set while the last step is a gesture's.
	fork *fork
	// versions counts the texts that the scene has had.
	versions int
}

// A step is one change as the user sees it: to the scene's text, to the world, or to both.
type step struct {
	label string
	// merge names the drag that it belongs to, if more of that may follow.
	merge string
	// poses has that drag's entities, by their ids.
	poses map[string]dragged
	// sides has what was before it, and what after.
	sides [2]side
	// at is the index of the first entry that differs.
	at    int
	live  []liveChange
	bytes int
}

type side struct {
	// part has only the entries that differ.
	part      source.Scene
	version   int
	selection []string
	// world is the whole of it, for a change during play that has no simple inverse.
	world *archetypes.Snapshot
	tick  int
}

func (s *Session) history() *history {
	if s.mode == editing {
		return &s.authored
	}
	return &s.played
}

func lastLabel(steps []*step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// compare notes how two scenes differ, and reports whether they do.
func (st *step) compare(before, after source.Scene) bool {
	same := func(a, b *source.Entry) bool { return a == b || *a == *b }
	a, b := before.Entries, after.Entries
	for st.at = 0; len(a) > 0 && len(b) > 0 && same(a[0], b[0]); st.at++ {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && same(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	before.Entries, after.Entries = slices.Clone(a), slices.Clone(b)
	st.sides[0].part, st.sides[1].part, st.bytes = before, after, len(before.Outer)
	for _, e := range slices.Concat(a, b) {
		st.bytes += len(e.Text)
	}
	return len(a)+len(b) > 0 || before.Outer != after.Outer || before.Ending != after.Ending
}

// to returns a scene that is on one side of the step as it is on the other.
func (st *step) to(side int, from source.Scene) source.Scene {
	next := st.sides[side].part
	next.Entries = slices.Concat(from.Entries[:st.at], next.Entries, from.Entries[st.at+len(st.sides[1-side].part.Entries):])
	return next
}

// merging returns the step that a drag has made so far, or nil.
func (h *history) merging(merge string) *step {
	if n := len(h.done); merge != "" && n > 0 && len(h.undone) == 0 && h.done[n-1].merge == merge {
		return h.done[n-1]
	}
	return nil
}

// push adds a step, in place of the last if it goes on with that one's gesture.
func (h *history) push(st *step) {
	switch {
	case h.merging(st.merge) != nil:
		h.done = h.done[:len(h.done)-1]
	case st.merge != "":
		h.fork = &fork{slices.Clone(h.done), h.undone}
	default:
		h.fork = nil
	}
	h.done, h.undone = append(h.done, st), nil
	bytes := 0
	for i, kept := range slices.Backward(h.done) {
		if bytes += kept.bytes; i < len(h.done)-1 && (bytes > historyBytes || len(h.done)-i > historySteps) {
			h.done = slices.Delete(h.done, 0, i+1)
			break
		}
	}
}

// travel undoes a step, or redoes one.
func (s *Session) travel(back bool) (err error) {
	h, side := s.history(), 1
	from, to := &h.undone, &h.done
	if back {
		from, to, side = to, from, 0
	}
	if len(*from) == 0 {
		return errors.New("there is nothing to " + map[bool]string{true: "undo", false: "redo"}[back])
	}
	st := (*from)[len(*from)-1]
	there := &st.sides[side]
	*from, *to, st.merge = (*from)[:len(*from)-1], append(*to, st), ""
	switch {
	case there.world != nil:
		if err = s.w.Restore(there.world); err == nil {
			s.mode, s.timeline.tick = paused, there.tick
		}
	case there.version != st.sides[1-side].version:
		// A step can name a prefab that has since gone.
		if err = s.show(st.to(side, s.file.scene), false, false); err == nil {
			s.setVersion(there.version)
		}
	}
	if err != nil {
		*from, *to = append(*from, st), (*to)[:len(*to)-1]
		return err
	}
	s.report(s.applyLive(st.live, back))
	if s.selection, h.fork = there.selection, nil; s.mode != editing {
		s.timeline.branch(s.w)
	}
	return nil
}

// changeWorld makes a step, during play, of whatever do does. Undoing it returns the whole game to that moment.
func (s *Session) changeWorld(label, merge string, do func() error) error {
	if err := s.overtaken(merge); err != nil {
		return err
	}
	st := &step{label: label, merge: merge}
	for _, table := range s.w.Tables() {
		st.bytes += 2 * table.Rows * table.RowBytes
	}
	note := func(at *side) error {
		*at = side{world: new(archetypes.Snapshot), tick: s.timeline.tick, selection: s.selection}
		return s.w.Snapshot(at.world)
	}
	undoable := note(&st.sides[0]) == nil
	if err := guarded(do); err != nil {
		if s.selection = st.sides[0].selection; undoable {
			s.report(s.w.Restore(st.sides[0].world))
		}
		return err
	}
	s.timeline.branch(s.w)
	if !undoable || note(&st.sides[1]) != nil {
		s.played = history{}
	} else if begun := s.played.merging(merge); begun != nil {
		begun.sides[1] = st.sides[1]
	} else {
		s.played.push(st)
	}
	return nil
}
