package lattice

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Floor returns the cell of a coordinate. What is huge or NaN gives a cell far outside any grid, the same on every platform.
func Floor(v float32) int {
	const far = 1 << 24
	if !(v > -far) {
		return -far
	} else if v > far {
		return far
	}
	i := int(v)
	if float32(i) > v {
		i--
	}
	return i
}

// Center returns the middle of a cell.
func Center(x, y int) geom.Vec2 { return geom.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5} }

// Open reports whether a point is in a cell that is no wall.
func (c *Cells) Open(p geom.Vec2) bool { return c.At(Floor(p.X), Floor(p.Y)) != 0 }

// Clear reports whether a square that reaches radius from its middle can slide from a to b and meet no wall.
func (c *Cells) Clear(a, b geom.Vec2, radius float32) bool {
	if !c.Open(a) || !c.Open(b) {
		return false
	}
	// Even a point must not slip between walls that meet at a corner.
	radius = max(radius, 1.0/1024)
	if a.Y > b.Y {
		a, b = b, a
	}
	along := b.Sub(a)
	for y, top := Floor(a.Y-radius), Floor(b.Y+radius); y <= top; y++ {
		left, right := a.X, b.X
		if along.Y > 0 {
			left = a.X + float32(along.X*fmath.Clamp((float32(y)-radius-a.Y)/along.Y, 0, 1))
			right = a.X + float32(along.X*fmath.Clamp((float32(y+1)+radius-a.Y)/along.Y, 0, 1))
		}
		first, last := Floor(min(left, right)-radius), Floor(max(left, right)+radius)
		if !c.Inside(first, y) || !c.Inside(last, y) {
			return false
		}
		for _, cost := range c.Costs[c.Index(first, y) : c.Index(last, y)+1] {
			if cost == 0 {
				return false
			}
		}
	}
	return true
}

// Toll returns the cost of a straight line: the sum of its length in each cell times that cell's cost.
func (c *Cells) Toll(a, b geom.Vec2) float32 {
	along := b.Sub(a)
	x, y := Floor(a.X), Floor(a.Y)
	stepX, nextX, eachX := crossings(a.X, along.X, x)
	stepY, nextY, eachY := crossings(a.Y, along.Y, y)
	sum := 0.0
	for t := 0.0; t < 1 && c.Inside(x, y); {
		until := min(nextX, nextY, 1)
		sum += float64((until - t) * float64(c.At(x, y)))
		if t = until; nextX < nextY {
			x, nextX = x+stepX, nextX+eachX
		} else {
			y, nextY = y+stepY, nextY+eachY
		}
	}
	return float32(float32(sum) * along.Length())
}

// crossings says which way a line goes on one axis, at what part of its length it first leaves a cell, and how often after that.
func crossings(from, along float32, cell int) (step int, next, each float64) {
	switch {
	case along > 0:
		return 1, (float64(cell+1) - float64(from)) / float64(along), 1 / float64(along)
	case along < 0:
		return -1, (float64(cell) - float64(from)) / float64(along), -1 / float64(along)
	}
	return 0, math.Inf(1), 0
}

// Borders calls visit with each longest straight line that has open cells on one side and walls on the other.
func (c *Cells) Borders(visit func(from, to geom.Vec2)) {
	trace := func(lines, length int, side func(line, at int) bool, point func(line, at int) geom.Vec2) {
		for line := 0; line <= lines; line++ {
			start := -1
			for at := 0; at <= length; at++ {
				if border := side(line, at) != side(line-1, at); border && start < 0 {
					start = at
				} else if !border && start >= 0 {
					visit(point(line, start), point(line, at))
					start = -1
				}
			}
		}
	}
	trace(c.Height, c.Width, func(y, x int) bool { return c.At(x, y) != 0 }, func(y, x int) geom.Vec2 { return geom.Vec2{X: float32(x), Y: float32(y)} })
	trace(c.Width, c.Height, func(x, y int) bool { return c.At(x, y) != 0 }, func(x, y int) geom.Vec2 { return geom.Vec2{X: float32(x), Y: float32(y)} })
}
