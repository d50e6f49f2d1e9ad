package archetypes

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// systemOf returns the name of the system that owns a cell.
func systemOf(owner string) string {
	if i := strings.LastIndex(owner, " state "); i >= 0 {
		return owner[:i]
	}
	return owner
}

// pairStates returns the cell for each stored one that is a system's state, or nil. A state follows its type to another place among
// its system's parameters; failing that, it stays in its place under another type.
func (r *snapshotReader) pairStates() []*cell {
	partners, free := make([]*cell, len(r.contents.cells)), map[string][]*cell{}
	for _, c := range r.world.cells {
		if c.owner != "" && c.inSnapshots() {
			free[systemOf(c.owner)] = append(free[systemOf(c.owner)], c)
		}
	}
	for _, matches := range []func(storedCell, *cell) bool{
		func(stored storedCell, c *cell) bool { return stored.typ.name == c.component.name },
		func(stored storedCell, c *cell) bool { return stored.owner == c.owner },
	} {
		for i, stored := range r.contents.cells {
			system := systemOf(stored.owner)
			j := slices.IndexFunc(free[system], func(c *cell) bool { return matches(stored, c) })
			if j >= 0 && partners[i] == nil {
				partners[i] = free[system][j]
				free[system] = slices.Delete(free[system], j, j+1)
			}
		}
	}
	return partners
}

func (r *snapshotReader) cells() {
	w, listed := r.world, map[*cell]cellCopy{}
	for i, state := range r.pairStates() {
		if stored := r.contents.cells[i]; stored.owner == "" {
			r.resource(stored, listed)
		} else {
			r.state(stored, state, listed)
		}
		if r.Err != nil {
			return
		}
	}
	for _, c := range w.cells {
		saved, ok := listed[c]
		switch {
		case ok || !c.inSnapshots():
		case c.owner != "":
			r.differs("the snapshot lacks %s", c.owner)
			saved = r.startOf(c)
		case r.upgrader == nil && c.present || r.upgrader != nil && r.upgrader.starts[c].present:
			saved = cellCopy{c.component.allocate(1), true}
			c.blankInto(saved.value)
		}
		r.into.cells = append(r.into.cells, saved)
	}
}

// resourceSource returns nil for a resource that this program lacks, or does not keep in snapshots.
func (r *snapshotReader) resourceSource(stored storedCell) *source {
	if c := r.named(stored.typ.name); c != nil && !c.input && r.expect(c.typ != entityType) {
		return r.mustSource(stored.typ, c)
	}
	if !stored.blank {
		r.loses("that resource is left out", "this program has no simulated type %q", stored.typ.name)
	}
	return nil
}

func (r *snapshotReader) resource(stored storedCell, listed map[*cell]cellCopy) {
	w, src := r.world, r.resourceSource(stored)
	if src == nil {
		stored.typ.layout.Skip(&r.Decoder, 1)
		return
	}
	c := src.component
	if w.resources[c.typ] == nil {
		w.resources[c.typ] = w.newCell("", c)
	}
	if _, twice := listed[w.resources[c.typ]]; r.expect(!twice) {
		value := c.allocate(1)
		r.mustRead(src, value, 1)
		listed[w.resources[c.typ]] = cellCopy{value, true}
	}
}

// startOf returns a copy of the value that a system's state started with.
func (r *snapshotReader) startOf(c *cell) cellCopy {
	start := cellCopy{c.component.allocate(1), true}
	if r.upgrader != nil && r.upgrader.starts[c].value != nil {
		// This cannot fail: the same value was copied on its way in.
		_ = c.component.codec.Copy(start.value, r.upgrader.starts[c].value, 1, new(codec.Arena))
	}
	return start
}

// state never refuses a change of type. A system's own state is rarely registered, so it has no migration to mend one with.
func (r *snapshotReader) state(stored storedCell, c *cell, listed map[*cell]cellCopy) {
	if c == nil {
		if stored.typ.layout.Skip(&r.Decoder, 1); !stored.blank {
			r.loses("it is left out", "this program has no %s", stored.owner)
		}
		return
	}
	value := r.startOf(c)
	src, err := r.source(stored.typ, c.component)
	if err != nil {
		stored.typ.layout.Skip(&r.Decoder, 1)
	} else {
		if src.exact() {
			value.value = c.component.allocate(1)
		}
		err = src.read(&r.Decoder, value.value, 1)
	}
	if err != nil && r.Err == nil {
		r.loses("it starts afresh", "%s: %v", c.owner, err)
		value = r.startOf(c)
	}
	listed[c] = value
}

func (r *snapshotReader) events() {
	r.into.logs = make([]any, len(r.world.logs))
	for _, stored := range r.contents.events {
		b := backlog{count: stored.count, mark: int(r.below(uint64(stored.count) + 1))}
		var receivers []string
		r.each(func() {
			receivers, b.cursors = append(receivers, r.Text()), append(b.cursors, int(r.below(uint64(stored.count)+1)))
		})
		c := r.named(stored.typ.name)
		if c == nil || c.events == nil || len(c.events.receivers()) == 0 {
			r.loses("those that were pending are left out", "no system in this program receives the event %q", stored.typ.name)
			stored.typ.layout.Skip(&r.Decoder, stored.count)
			continue
		}
		src, saved := r.mustSource(stored.typ, c), &r.into.logs[slices.Index(r.world.logs, c.events)]
		// Events that were empty, and now have fields, take memory that no bytes of the data stand for.
		const mostWeightless = 1 << 20
		if !r.expect(*saved == nil && (stored.typ.layout.MinBytes() > 0 || uint64(b.count)*uint64(c.size) <= mostWeightless)) {
			return
		}
		if !slices.Equal(receivers, c.events.receivers()) {
			r.differs("other systems receive the event %s in this program", c.name)
			b.cursors = movedCursors(receivers, c.events.receivers(), b)
		}
		b.items = c.allocate(b.count)
		r.mustRead(src, b.items, b.count)
		*saved = c.events.withBacklog(b)
	}
}

// movedCursors gives each receiver the place of the stored one with its name. Those that are left pair off in order, so that
// a renamed system neither misses an event nor gets one twice; a new one has missed what was sent before its time.
func movedCursors(stored, own []string, b backlog) []int {
	cursors, taken := slices.Repeat([]int{-1}, len(own)), make([]bool, len(stored))
	for _, anyName := range []bool{false, true} {
		for i, name := range own {
			for j := 0; j < len(stored) && cursors[i] < 0; j++ {
				if !taken[j] && (anyName || stored[j] == name) {
					cursors[i], taken[j] = b.cursors[j], true
				}
			}
			if anyName && cursors[i] < 0 {
				cursors[i] = b.count
			}
		}
	}
	return cursors
}
