package tree

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// stackSize is more than the height of any tree that fits in memory, so that a search allocates nothing.
const stackSize = 96

// Search calls visit with each item whose rectangle meets box, until that returns false. It reports whether it got to the end.
func (t *Tree) Search(box geom.Rect, visit func(item int32) bool) bool {
	if t.count == 0 || !meet(&t.nodes[0].boxes[0], &box) {
		return true
	}
	var room [stackSize]int32
	nodes, stack := t.nodes, room[:0]
	for at := nodes[0].children[0]; ; {
		if at > 0 {
			n := &nodes[at]
			first, second := meet(&n.boxes[0], &box), meet(&n.boxes[1], &box)
			if first {
				if at = n.children[0]; second {
					stack = append(stack, n.children[1])
				}
				continue
			} else if second {
				at = n.children[1]
				continue
			}
		} else if !visit(-at) {
			return false
		}
		if len(stack) == 0 {
			return true
		}
		at, stack = stack[len(stack)-1], stack[:len(stack)-1]
	}
}

// Sweep calls visit with each item that box may meet as it moves by delta, the nearer ones first as a rule.
// The way is cut short at the fraction limit, and then at whatever visit returns; less than zero ends it. Sweep returns the last.
func (t *Tree) Sweep(box geom.Rect, delta geom.Vec2, limit float32, visit func(item int32) float32) float32 {
	if t.count == 0 {
		return limit
	}
	centre, half := box.Min.Add(box.Max).Scale(0.5), box.Max.Sub(box.Min).Scale(0.5)
	across := delta.Perp()
	spread := geom.Vec2{X: fmath.Abs(across.X), Y: fmath.Abs(across.Y)}
	reach := func() geom.Rect {
		way := delta.Scale(limit)
		return box.Union(geom.Rect{Min: box.Min.Add(way), Max: box.Max.Add(way)})
	}
	var room [stackSize]int32
	for stack, swept := append(room[:0], 0), reach(); len(stack) > 0 && limit >= 0; {
		child, r := t.at(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		off, size := r.Min.Add(r.Max).Scale(0.5).Sub(centre), r.Max.Sub(r.Min).Scale(0.5).Add(half)
		switch {
		case !meet(&r, &swept) || fmath.Abs(off.Dot(across)) > size.Dot(spread):
		case child < 0:
			limit = min(limit, visit(-child))
			swept = reach()
		default:
			near, b := 2*child, &t.nodes[child].boxes
			if b[1].Min.Add(b[1].Max).Dot(delta) < b[0].Min.Add(b[0].Max).Dot(delta) {
				near++
			}
			stack = append(stack, near^1, near)
		}
	}
	return limit
}

// meet is Rect.Overlaps without the copies.
func meet(a, b *geom.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}
