package plants

import (
	"slices"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render/gpu"
)

const (
	// pageSize is the stands in a page, which is the cell that the CPU culls, and a workgroup of cull.wgsl.
	pageSize  = 128
	standSize = 32
	// firstPages is enough for the default distances, and maxPages for the furthest with every site taken.
	firstPages, maxPages = 6144, 24576
)

// A page is some stands that are near each other.
type page struct {
	index, count int
	feet         geom3.Box
	tally        Tally
}

// A pool holds the pages. It keeps a copy, since the device can change and the stream runs before this package hears of that.
type pool struct {
	stands []stand
	free   []int
	unsent []int

	buffer *gpu.Buffer
	layout *gpu.Layout
	group  *gpu.BindGroup
}

func (p *pool) add(stands []stand) (g page, ok bool) {
	if p.stands == nil {
		p.stands, p.free, p.unsent = make([]stand, 0, firstPages*pageSize), make([]int, 0, firstPages), make([]int, 0, firstPages)
	}
	if last := len(p.free) - 1; last >= 0 {
		g.index, p.free = p.free[last], p.free[:last]
	} else if g.index = len(p.stands) / pageSize; g.index < maxPages {
		p.stands = append(p.stands, make([]stand, pageSize)...)
	} else {
		return g, false
	}
	g.count, g.feet = copy(p.stands[g.index*pageSize:], stands), geom3.Box{Min: stands[0].position, Max: stands[0].position}
	for i := range stands {
		g.feet.Min, g.feet.Max = g.feet.Min.Min(stands[i].position), g.feet.Max.Max(stands[i].position)
	}
	p.unsent = append(p.unsent, g.index)
	return g, true
}

// send uploads the new pages, with one write for each run of them.
func (p *pool) send(m *maker) {
	if size := max(min(cap(p.stands), maxPages*pageSize), 1) * standSize; p.buffer == nil || p.buffer.Size() < size {
		p.buffer.Release()
		p.group.Release()
		p.buffer = m.buffer("plant stands", size, gpu.StorageBuffer)
		if p.group = m.group(p.layout, p.buffer); m.err != nil {
			return
		}
		p.buffer.Write(0, gpu.Bytes(p.stands))
		p.unsent = p.unsent[:0]
	}
	slices.Sort(p.unsent)
	for rest := slices.Compact(p.unsent); len(rest) > 0; {
		first, count := rest[0], 1
		for count < len(rest) && rest[count] == first+count {
			count++
		}
		p.buffer.Write(first*pageSize*standSize, gpu.Bytes(p.stands[first*pageSize:][:count*pageSize]))
		rest = rest[count:]
	}
	p.unsent = p.unsent[:0]
}
