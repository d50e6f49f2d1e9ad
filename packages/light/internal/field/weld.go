package field

import (
	"math/bits"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

type corner struct{ x, y int64 }

// cornerOf rounds a point, so that the corners of neighbours agree although they were worked out from different middles.
func cornerOf(p geom.Vec2) corner {
	const steps = 256
	return corner{int64(fmath.Floor(float32(p.X*steps) + 0.5)), int64(fmath.Floor(float32(p.Y*steps) + 0.5))}
}

// probes cuts a search of the hash table short, since a pile of equal occluders would make it quadratic.
const probes = 32

func (w *Walls) slot(c corner, probe int) *int32 {
	h := uint64(c.x)*0x9e3779b97f4a7c15 ^ uint64(c.y)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return &w.slots[(h>>32+uint64(probe))&uint64(len(w.slots)-1)]
}

// listStarts fills the hash table with the edges, by where they start.
func (w *Walls) listStarts() {
	w.slots = zeroed(w.slots, 2<<bits.Len(uint(len(w.Edges))))
	for i := range w.Edges {
		start := cornerOf(w.Edges[i].A)
		for probe := range probes {
			if slot := w.slot(start, probe); *slot == 0 {
				*slot = int32(i + 1)
				break
			}
		}
	}
}

// next returns an edge of the same sort that starts where e ends, and that fits; or nil.
func (w *Walls) next(e *Edge, fits func(e, next *Edge) bool) *Edge {
	end := cornerOf(e.B)
	for probe := range probes {
		slot := *w.slot(end, probe)
		if slot == 0 {
			break
		}
		if n := &w.Edges[slot-1]; n != e && n.Layer == e.Layer && n.Flags == e.Flags && fits(e, n) && cornerOf(n.A) == end {
			return n
		}
	}
	return nil
}

func goesBack(e, next *Edge) bool {
	return e.B.Sub(e.A).Dot(next.B.Sub(next.A)) < 0 && cornerOf(next.B) == cornerOf(e.A)
}

func goesOn(e, next *Edge) bool {
	u, v := e.B.Sub(e.A), next.B.Sub(next.A)
	return fmath.Abs(u.Cross(v)) < float32(1e-4*u.Dot(v))
}

// weld drops each side that two outlines share, and joins edges that follow each other in a line.
// An edge on no layer is one that has been dropped.
func (w *Walls) weld() {
	w.listStarts()
	for i := range w.Edges {
		if e := &w.Edges[i]; e.Layer != 0 && e.Flags&Open == 0 {
			if twin := w.next(e, goesBack); twin != nil {
				e.Layer, twin.Layer = 0, 0
			}
		}
	}
	for i := range w.Edges {
		for e := &w.Edges[i]; e.Layer != 0; {
			next := w.next(e, goesOn)
			if next == nil {
				break
			}
			e.B, next.Layer = next.B, 0
		}
	}
	w.Edges = slices.DeleteFunc(w.Edges, func(e Edge) bool { return e.Layer == 0 })
}
