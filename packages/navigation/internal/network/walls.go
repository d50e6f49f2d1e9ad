package network

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// A Wall is everything within a radius of a line.
type Wall struct {
	From   geom.Vec2 `doc:"One end."`
	To     geom.Vec2 `doc:"The other end."`
	Radius float32   `weft:"min=0" doc:"Half its thickness."`
}

// Closest returns the point of the wall's line that is nearest to p.
func (w *Wall) Closest(p geom.Vec2) geom.Vec2 {
	along := w.To.Sub(w.From)
	if length := along.LengthSquared(); length > 0 {
		return w.From.Add(along.Scale(fmath.Clamp(p.Sub(w.From).Dot(along)/length, 0, 1)))
	}
	return w.From
}

func (w *Wall) within(p geom.Vec2, reach float32) bool {
	return w.Closest(p).Sub(p).LengthSquared() <= float32(reach*reach)
}

func (w *Wall) straddles(o *Wall) bool {
	along := w.To.Sub(w.From)
	p, q := along.Cross(o.From.Sub(w.From)), along.Cross(o.To.Sub(w.From))
	return p < 0 && q > 0 || p > 0 && q < 0
}

// Touches reports whether two walls share a point.
func (w *Wall) Touches(o *Wall) bool {
	reach := w.Radius + o.Radius
	return w.straddles(o) && o.straddles(w) || w.within(o.From, reach) || w.within(o.To, reach) || o.within(w.From, reach) || o.within(w.To, reach)
}

// Walls sorts walls into square buckets.
type Walls struct {
	List    []Wall
	origin  geom.Vec2
	scale   float32
	side    int
	buckets [][]int32
}

// NewWalls keeps the list.
func NewWalls(list []Wall) Walls {
	w := Walls{List: list}
	if len(list) == 0 {
		return w
	}
	area := geom.Bounds(nil)
	for _, wall := range list {
		area = area.Union(geom.Bounds([]geom.Vec2{wall.From, wall.To}).Grow(geom.Vec2{X: wall.Radius, Y: wall.Radius}))
	}
	w.origin, w.side = area.Min, min(int(fmath.Sqrt(float32(len(list))))+1, 256)
	w.scale = float32(w.side) / max(area.Size().X, area.Size().Y, 1e-3)
	w.buckets = make([][]int32, w.side*w.side)
	for i := range list {
		w.sweep(&list[i], func(bucket int) bool {
			w.buckets[bucket] = append(w.buckets[bucket], int32(i))
			return true
		})
	}
	return w
}

// sweep visits the buckets that a shape may touch, until visit returns false.
func (w *Walls) sweep(shape *Wall, visit func(bucket int) bool) bool {
	a, b, radius := shape.From.Sub(w.origin).Scale(w.scale), shape.To.Sub(w.origin).Scale(w.scale), float32(shape.Radius*w.scale)+0.01
	if a.Y > b.Y {
		a, b = b, a
	}
	along := b.Sub(a)
	for y, top := max(lattice.Floor(a.Y-radius), 0), min(lattice.Floor(b.Y+radius), w.side-1); y <= top; y++ {
		left, right := a.X, b.X
		if along.Y > 0 {
			left = a.X + float32(along.X*fmath.Clamp((float32(y)-radius-a.Y)/along.Y, 0, 1))
			right = a.X + float32(along.X*fmath.Clamp((float32(y+1)+radius-a.Y)/along.Y, 0, 1))
		}
		for x, last := max(lattice.Floor(min(left, right)-radius), 0), min(lattice.Floor(max(left, right)+radius), w.side-1); x <= last; x++ {
			if !visit(y*w.side + x) {
				return false
			}
		}
	}
	return true
}

// Clear reports whether a circle can go straight from a to b and touch no wall.
func (w *Walls) Clear(a, b geom.Vec2, radius float32) bool {
	way := Wall{a, b, radius}
	return w.sweep(&way, func(bucket int) bool {
		for _, i := range w.buckets[bucket] {
			if w.List[i].Touches(&way) {
				return false
			}
		}
		return true
	})
}
