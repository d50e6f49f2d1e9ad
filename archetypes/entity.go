package archetypes

import (
	"math"
	"strconv"
)

// An Entity is a handle: a 32-bit index and a 32-bit generation. The zero Entity is "none".
// A handle is never valid again once its entity is despawned.
type Entity uint64

// Presentation marks an entity that exists only to be seen, such as a particle. It must be given at spawn.
// Such entities have handles and tables of their own, so they never disturb the simulation,
// and hashes and snapshots leave them out.
type Presentation struct{}

// Disabled hides an entity from every view that does not mention Disabled. Accessors still reach it.
type Disabled struct{}

const (
	simulated = 0
	presented = 1

	// presentedBit, in an index, puts a presentation entity out of the range of every simulated one.
	presentedBit = 1 << 31
)

// Index tells apart the entities that are alive at one time. Indices are small and reused;
// those of [Presentation] entities have the top bit set.
func (e Entity) Index() uint32 { return uint32(e) }

// Generation tells apart the entities that have had the same index.
func (e Entity) Generation() uint32 { return uint32(e >> 32) }

// String gives the index and the generation, as in "12v1", with a leading "p" for a presentation entity.
func (e Entity) String() string {
	if e == 0 {
		return "none"
	}
	s := strconv.FormatUint(uint64(e.slot()), 10) + "v" + strconv.FormatUint(uint64(e.Generation()), 10)
	if e.realm() == presented {
		return "p" + s
	}
	return s
}

func (e Entity) realm() uint32 { return uint32(e) >> 31 }
func (e Entity) slot() uint32  { return uint32(e) &^ presentedBit }

// A record says where an entity's row is. Table 0 holds nothing, and stands for a slot that is not alive.
type record struct{ generation, table, row uint32 }

// A realm hands out the handles of either simulated or presentation entities.
type realm struct {
	records []record
	free    []uint32
	// next is the first slot that was never handed out. It runs ahead of records while deferred spawns wait.
	next uint32
	// fresh is the first generation of a new slot.
	fresh uint32
	bit   uint32
}

// reserve takes a handle without writing to records, which systems on other goroutines may be reading.
func (r *realm) reserve() Entity {
	if n := len(r.free) - 1; n >= 0 {
		slot := r.free[n]
		r.free = r.free[:n]
		return r.handle(slot)
	}
	r.next++
	return Entity(r.fresh)<<32 | Entity(r.bit|(r.next-1))
}

func (r *realm) handle(slot uint32) Entity {
	return Entity(r.records[slot].generation)<<32 | Entity(r.bit|slot)
}

// place brings a reserved handle to life.
func (r *realm) place(e Entity, table, row uint32) {
	slot := int(e.slot())
	for len(r.records) <= slot {
		r.records = append(r.records, record{generation: r.fresh})
	}
	r.records[slot] = record{e.Generation(), table, row}
}

// release ends the life of a slot's entity. A slot whose generations have run out is retired.
func (r *realm) release(slot uint32) {
	rec := &r.records[slot]
	if rec.generation != math.MaxUint32 {
		r.free = append(r.free, slot)
	}
	*rec = record{generation: rec.generation + 1}
}
