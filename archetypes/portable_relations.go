package archetypes

import (
	"slices"
	"unsafe"
)

// A relinker rebuilds the index of one relation from the targets in a snapshot that is being read.
type relinker struct {
	reader *snapshotReader
	of     *relation
	// rebuilt is used for its index alone.
	rebuilt relation
	// columns is indexed by table, and is nil where there is no column of the relation.
	columns []*columnCopy
}

func (r *snapshotReader) relations() {
	w, s := r.world, r.into
	linkers := make([]relinker, len(w.relations))
	for i, rel := range w.relations {
		linkers[i] = relinker{reader: r, of: rel, columns: make([]*columnCopy, len(s.tables))}
		for id, saved := range s.tables {
			if col := rel.component.in(uint32(id)); col != nil && len(saved.entities) > 0 && !rel.component.presentation {
				linkers[i].columns[id] = &saved.columns[slices.Index(w.tables[id].columns, col)]
			}
		}
	}
	for _, stored := range r.contents.relations {
		c := r.named(stored.name)
		var l *relinker
		if c != nil && c.relation != nil {
			l = &linkers[slices.Index(w.relations, c.relation)]
		} else {
			r.differs("%s is not a relation in this program", stored.name)
		}
		for next := r.below(uint64(s.realm.next) + 1); next != 0; next = r.below(uint64(s.realm.next) + 1) {
			if l != nil && !l.link(s.realm.handle(next-1)) {
				r.differs("the links of %s are damaged", c.name)
			}
		}
	}
	for i := 0; i < len(linkers) && r.Err == nil; i++ {
		linkers[i].finish()
		s.relations = append(s.relations, linkers[i].rebuilt.index[simulated])
	}
}

// target returns where the target of an entity's relation is kept, or nil if it has none.
func (l *relinker) target(source Entity) *Entity {
	rec := l.reader.into.realm.records[source.slot()]
	col := l.columns[rec.table]
	if col == nil {
		return nil
	}
	return (*Entity)(unsafe.Add(col.base, uintptr(rec.row)*l.of.component.size+l.of.offset))
}

// link reports whether it added a link.
func (l *relinker) link(source Entity) bool {
	target := l.target(source)
	if target == nil || *target == 0 || l.rebuilt.targetOf(source) != 0 {
		return false
	}
	rec := at(l.reader.into.realm.records, int(target.slot()))
	if target.realm() != simulated || rec.table == 0 || rec.generation != target.Generation() {
		l.cut(source, "is not alive")
		return false
	}
	l.rebuilt.link(source, *target)
	return true
}

func (l *relinker) cut(source Entity, why string) {
	s := l.reader.into
	l.reader.loses("it now has none", "the target of some entity's %s %s", l.of.component.name, why)
	l.rebuilt.unlink(source)
	rec := s.realm.records[source.slot()]
	*l.target(source), l.columns[rec.table].written[rec.row>>chunkShift] = 0, s.clock
}

// finish links what the stored order lacks, as when the component has only since become a relation.
func (l *relinker) finish() {
	for _, t := range l.reader.world.simulatedTables() {
		if id := int(t.table.id); at(l.columns, id) != nil {
			for _, source := range l.reader.into.tables[id].entities {
				if l.link(source) {
					l.reader.differs("the snapshot lacks links of the relation %s", l.of.component.name)
				}
			}
		}
	}
	if l.of.kind == Owned {
		l.makeTrees()
	}
}

// makeTrees cuts the links that form a cycle, or make a chain longer than MaxDepth.
func (l *relinker) makeTrees() {
	const onPath = -1
	handles, links := &l.reader.into.realm, l.rebuilt.index[simulated].links
	// levels holds each entity's depth plus one, once that is known.
	levels := make([]int16, len(links))
	var path []uint32
	for start := range links {
		level := int16(0)
		for slot := uint32(start); ; slot = links[slot].target.slot() {
			if at(links, int(slot)).target == 0 {
				level = 1
			} else if level = levels[slot]; level == onPath {
				l.cut(handles.handle(path[len(path)-1]), "makes a cycle")
				level = 0
			} else if level == 0 {
				levels[slot], path = onPath, append(path, slot)
				continue
			}
			break
		}
		for _, slot := range slices.Backward(path) {
			if level++; level > MaxDepth+1 {
				l.cut(handles.handle(slot), "makes the hierarchy too deep")
				level = 1
			}
			levels[slot] = level
		}
		path = path[:0]
	}
}
