package script

import "github.com/weft-engine/weft/archetypes"

// A stretch counts some neighbouring scripts of one source that have started and need no fitting, and their waits.
// It lies within one chunk, so that a batch's columns stay in a cache.
type stretch struct{ count, waits int }

// running returns the stretch from a row on. It is all that most entities cost in a tick, apart from their hooks.
func running[S any](t scripted[S], row int, layout uint64) stretch {
	scripts, waits := t.Script[row:t.chunkEnd(row)], 0
	source, entities := uint64(scripts[0].Source), t.Entity[row:][:len(scripts)]
	for i := range scripts {
		s := &scripts[i]
		m := &s.Memory
		if (uint64(s.Source)^source)|(m.source^source)|(m.layout^layout)|uint64(m.owner^entities[i])|m.stopped != 0 || !m.Started {
			return stretch{i, waits}
		}
		waits += len(m.Waits)
	}
	return stretch{len(scripts), waits}
}

func (t scripted[S]) chunkEnd(row int) int {
	return min(len(t.Script), (row/archetypes.ChunkRows+1)*archetypes.ChunkRows)
}

// steady remembers, from one tick to the next, the chunks that were one stretch and ran as one batch, which changes
// nothing that [running] reads. Unless something else has written to such a chunk since, it need not be read again.
type steady[S any] struct {
	// layouts is by a chunk's first entity.
	layouts  map[archetypes.Entity]uint64
	restores uint64
	watch    *archetypes.Query[watched[S]]
}

type watched[S any] struct {
	Entity  []archetypes.Entity
	Script  []Script[S] `weft:"read"`
	Changed archetypes.Changes[Script[S]]
}

// minSteady is the fewest scripts that take longer to read than to remember.
const minSteady = 64

// note is for the rows of a batch that has just run, none of which waits or listens.
func (s *steady[S]) note(t scripted[S], from, to int, layout uint64) {
	if to-from >= minSteady && from%archetypes.ChunkRows == 0 && to == t.chunkEnd(from) {
		s.layouts[t.Entity[from]] = layout
	}
}

// check must come before the tick's first loop that can write to scripts, which covers up the times of others' changes.
// Any such loop after the updates must call forget.
func (s *steady[S]) check(w *archetypes.World) {
	if s.restores != w.Restores() {
		s.restores = w.Restores()
		s.forget()
	}
	if len(s.layouts) == 0 {
		return
	}
	for t := range s.watch.Tables() {
		for row := 0; row < len(t.Entity); row += archetypes.ChunkRows {
			if t.Changed.In(row / archetypes.ChunkRows) {
				delete(s.layouts, t.Entity[row])
			}
		}
	}
}

func (s *steady[S]) forget() { clear(s.layouts) }

// running is [running], without a look at a chunk that is steady.
func (s *steady[S]) running(t scripted[S], row int, layout uint64) stretch {
	if len(s.layouts) > 0 && row%archetypes.ChunkRows == 0 {
		if known, ok := s.layouts[t.Entity[row]]; ok && known == layout {
			return stretch{count: t.chunkEnd(row) - row}
		}
	}
	return running(t, row, layout)
}
