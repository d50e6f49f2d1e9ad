package bench

type (
	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	// extra is the component that is added and removed.
	extra struct{ X, Y float32 }
)

// A plain store is what one would write by hand for two fixed tables: preallocated slices, an 8-byte handle,
// and a 12-byte record with a generation check.
type plain struct {
	records []plainRecord
	free    []uint32
	tables  [2]plainTable
}

type handle struct{ index, generation uint32 }

type plainRecord struct{ generation, table, row uint32 }

type plainTable struct {
	handles    []handle
	positions  []position
	velocities []velocity
	extras     []extra
}

func newPlain(n int) *plain {
	p := &plain{records: make([]plainRecord, 0, n), free: make([]uint32, 0, n)}
	for i := range p.tables {
		p.tables[i] = plainTable{make([]handle, 0, n), make([]position, 0, n), make([]velocity, 0, n), make([]extra, 0, n*i)}
	}
	return p
}

// fill empties the store and spawns n entities.
func (p *plain) fill(n int) {
	p.records, p.free = p.records[:0], p.free[:0]
	for i := range p.tables {
		t := &p.tables[i]
		t.handles, t.positions, t.velocities, t.extras = t.handles[:0], t.positions[:0], t.velocities[:0], t.extras[:0]
	}
	p.spawnMany(n)
}

func (p *plain) spawnMany(n int) {
	t := &p.tables[0]
	for i := range n {
		h := handle{uint32(len(p.records)), 1}
		p.records = append(p.records, plainRecord{1, 0, uint32(len(t.handles))})
		t.handles = append(t.handles, h)
		t.positions = append(t.positions, position{float32(i), 2})
		t.velocities = append(t.velocities, velocity{3, 4})
	}
}

func (p *plain) get(h handle) (position, bool) {
	r := &p.records[h.index]
	if r.generation != h.generation {
		return position{}, false
	}
	return p.tables[r.table].positions[r.row], true
}

// swapRemove leaves the extras to the caller.
func (p *plain) swapRemove(t *plainTable, row uint32) {
	last := len(t.handles) - 1
	moved := t.handles[last]
	t.handles[row], t.positions[row], t.velocities[row] = moved, t.positions[last], t.velocities[last]
	t.handles, t.positions, t.velocities = t.handles[:last], t.positions[:last], t.velocities[:last]
	p.records[moved.index].row = row
}

func (p *plain) move(h handle, r *plainRecord, table uint32) {
	from, to := &p.tables[r.table], &p.tables[table]
	to.handles = append(to.handles, h)
	to.positions = append(to.positions, from.positions[r.row])
	to.velocities = append(to.velocities, from.velocities[r.row])
	p.swapRemove(from, r.row)
	r.table, r.row = table, uint32(len(to.handles)-1)
}

func (p *plain) add(h handle, value extra) {
	if r := &p.records[h.index]; r.generation == h.generation && r.table == 0 {
		p.move(h, r, 1)
		p.tables[1].extras = append(p.tables[1].extras, value)
	}
}

func (p *plain) remove(h handle) {
	if r := &p.records[h.index]; r.generation == h.generation && r.table == 1 {
		t := &p.tables[1]
		last := len(t.extras) - 1
		t.extras[r.row] = t.extras[last]
		t.extras = t.extras[:last]
		p.move(h, r, 0)
	}
}

func (p *plain) despawn(h handle) {
	if r := &p.records[h.index]; r.generation == h.generation {
		p.swapRemove(&p.tables[r.table], r.row)
		r.generation++
		p.free = append(p.free, h.index)
	}
}

//go:noinline
func plainLoop(positions []position, velocities []velocity) {
	positions = positions[:len(velocities)]
	for i, v := range velocities {
		p := &positions[i]
		p.X += v.X
		p.Y += v.Y
	}
}
