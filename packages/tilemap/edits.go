package tilemap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

// Edits holds the cells in which a map differs from its source. A snapshot shares them with the world, whatever their
// number, and the first edit of a chunk after that copies it.
type Edits struct{ list *patches }

// patches never changes once it is shared.
type patches struct {
	// sorted is in the order of the keys.
	sorted []*patch
	// sum is a digest of all the edits, and zero for none.
	sum    uint64
	shared bool
	// era marks the patches that no other list has.
	era   uint64
	spare *patch
}

// valuePlane is the plane of a layer's values. Those of its tiles count from zero.
const valuePlane = -1

type patchKey struct {
	// layer is a name, so that edits stay with their layer when a reload brings others.
	layer string
	chunk Chunk
	plane int
}

func (k patchKey) compare(o patchKey) int {
	if k.layer != o.layer {
		return strings.Compare(k.layer, o.layer)
	}
	return cmp.Or(k.chunk.compare(o.chunk), k.plane-o.plane)
}

// A patch is the edits of one plane of one chunk.
type patch struct {
	patchKey
	era, seed, sum uint64
	count          int
	edited         [chunkCells / 64]uint64
	cells          [chunkCells]uint32
}

func (p *patch) has(index int) bool { return p.edited[index/64]>>(index%64)&1 != 0 }

func (e Edits) all() []*patch {
	if e.list == nil {
		return nil
	}
	return e.list.sorted
}

func (e Edits) sum() uint64 {
	if e.list == nil {
		return 0
	}
	return e.list.sum
}

func (e Edits) search(key patchKey) (int, bool) {
	return slices.BinarySearchFunc(e.all(), key, func(p *patch, key patchKey) int { return p.compare(key) })
}

// in returns the patches of one chunk, lowest plane first.
func (e Edits) in(layer string, chunk Chunk) []*patch {
	first, _ := e.search(patchKey{layer, chunk, valuePlane})
	rest, n := e.all()[first:], 0
	for n < len(rest) && rest[n].chunk == chunk && rest[n].layer == layer {
		n++
	}
	return rest[:n]
}

// of returns the patches of one layer.
func (e Edits) of(layer string) []*patch {
	first, _ := e.search(patchKey{layer, Chunk{Y: -MaxCoordinate}, 0})
	end, _ := e.search(patchKey{layer, Chunk{Y: MaxCoordinate}, 0})
	return e.all()[first:end]
}

func (e Edits) at(layer string, plane int, c Cell) (value uint32, edited bool) {
	if at, found := e.search(patchKey{layer, c.Chunk(), plane}); found && c.valid() {
		p := e.list.sorted[at]
		return p.cells[c.index()], p.has(c.index())
	}
	return 0, false
}

// set records a cell's value or, unless edited is set, forgets it.
func (e *Edits) set(layer string, plane int, c Cell, value uint32, edited bool) error {
	key, index := patchKey{layer, c.Chunk(), plane}, c.index()
	at, found := e.search(key)
	if !edited {
		value = 0
	}
	switch {
	case !found && !edited || found && e.list.sorted[at].has(index) == edited && e.list.sorted[at].cells[index] == value:
		return nil
	case !found && len(e.all()) == limit.Chunks:
		return fmt.Errorf("a map can have edits in %d chunks", limit.Chunks)
	}
	p := e.own(key, at, found)
	l, before := e.list, p.sum
	if p.has(index) {
		p.sum, p.count = p.sum-mix(p.seed^cellDigest(index, p.cells[index])), p.count-1
	}
	p.edited[index/64] &^= 1 << (index % 64)
	if p.cells[index] = value; edited {
		p.sum, p.count = p.sum+mix(p.seed^cellDigest(index, value)), p.count+1
		p.edited[index/64] |= 1 << (index % 64)
	}
	if l.sum += p.sum - before; p.count == 0 {
		l.sorted, l.spare = slices.Delete(l.sorted, at, at+1), p
	}
	return nil
}

// own returns a patch that can be changed.
func (e *Edits) own(key patchKey, at int, found bool) *patch {
	if l := e.list; l == nil {
		e.list = new(patches)
	} else if l.shared {
		e.list = &patches{sorted: slices.Clone(l.sorted), sum: l.sum, era: l.era + 1}
	}
	l := e.list
	if !found {
		p := l.spare
		if l.spare = nil; p == nil {
			p = new(patch)
		}
		p.patchKey, p.era, p.seed = key, l.era, mix(xxh3.HashString(key.layer)+uint64(key.plane))^key.chunk.digest()
		l.sorted = slices.Insert(l.sorted, at, p)
	} else if l.sorted[at].era != l.era {
		l.sorted[at] = new(*l.sorted[at])
		l.sorted[at].era = l.era
	}
	return l.sorted[at]
}
