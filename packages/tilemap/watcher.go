package tilemap

import "github.com/zeebo/xxh3"

// A Watcher tells which chunks of one map differ from when it last looked. It compares contents, so it needs no word of
// a restore: outside the world it reports what the restore changed, and in a component or a phases.Local, being plain
// data, it goes back with whatever was derived from the tiles. The zero Watcher has seen nothing.
type Watcher struct {
	level, sum uint64
	seen       []stamp
}

type stamp struct {
	patchKey
	sum uint64
}

// A Change names a chunk whose tiles or values have changed.
type Change struct {
	// Layer is the layer's name. After a reload, edits can belong to one that is no longer there.
	Layer string
	Chunk Chunk
}

// Changes appends the chunks that have changed, each once, by layer name and then row by row. If instead it reports
// all, anything may have: this is the first look, or the level is another or has been reloaded with other contents.
// It ignores the map's pose. With no change it costs a comparison, and otherwise a look at each chunk that has edits.
func (w *Watcher) Changes(into []Change, v View) (changed []Change, all bool) {
	level, now := v.digest(), v.edits.all()
	if all = level != w.level; !all && w.sum == v.edits.sum() {
		return into, false
	}
	for start, before, after := len(into), w.seen, now; !all && len(before)+len(after) > 0; {
		var key patchKey
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].compare(after[0].patchKey) < 0:
			key, before = before[0].patchKey, before[1:]
		case len(before) == 0 || before[0].patchKey != after[0].patchKey:
			key, after = after[0].patchKey, after[1:]
		default:
			same := before[0].sum == after[0].sum
			if key, before, after = before[0].patchKey, before[1:], after[1:]; same {
				continue
			}
		}
		if c := (Change{key.layer, key.chunk}); len(into) == start || into[len(into)-1] != c {
			into = append(into, c)
		}
	}
	w.level, w.sum, w.seen = level, v.edits.sum(), w.seen[:0]
	for _, p := range now {
		w.seen = append(w.seen, stamp{p.patchKey, p.sum})
	}
	return into, all
}

// Saw reports whether the watcher's last look was at a map with the same contents as a view has.
func (w *Watcher) Saw(v View) bool { return w.level == v.digest() && w.sum == v.edits.sum() }

func (v View) digest() uint64 { return v.Source.digest + xxh3.HashString(v.Level.Name)<<1 }

// Changed appends the cells of a chunk whose tiles or value differ from those in an earlier view of the same layer and source,
// row by row. [Tiles.Keep] gives such a view.
func (l LayerView) Changed(into []Cell, before LayerView, chunk Chunk) []Cell {
	var differs [chunkCells]bool
	var was, is [chunkCells]Tile
	for plane := valuePlane; plane < max(l.height(chunk), before.height(chunk)); plane++ {
		before.read(&was, chunk, plane)
		l.read(&is, chunk, plane)
		for i := range differs {
			differs[i] = differs[i] || was[i] != is[i]
		}
	}
	for i, d := range differs {
		if d {
			into = append(into, chunk.cell(i))
		}
	}
	return into
}
