package geom

import "math"

// Bounds returns the smallest rectangle that contains the points. NaN
// coordinates are ignored one by one, and an edge at zero is always +0. An axis
// with no coordinates has Min +Inf and Max -Inf, which [Rect.Union] ignores.
func Bounds(points []Vec2) Rect { return bounds(points) }

func boundsPortable(points []Vec2) Rect {
	inf := math.Float32frombits(0x7f800000)
	lo, hi := Vec2{inf, inf}, Vec2{-inf, -inf}
	for _, p := range points {
		if p.X < lo.X {
			lo.X = p.X
		}
		if p.X > hi.X {
			hi.X = p.X
		}
		if p.Y < lo.Y {
			lo.Y = p.Y
		}
		if p.Y > hi.Y {
			hi.Y = p.Y
		}
	}
	// Adding +0 turns -0 into +0, so the order of the points cannot show.
	return Rect{lo.Add(Vec2{}), hi.Add(Vec2{})}
}
