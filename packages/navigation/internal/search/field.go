package search

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// Unreached is the value of a field in a wall, or where the goal cannot be reached.
const Unreached = math.MaxFloat32

// BeginField starts to work out the cost from every cell to one. It uses fast marching, whose slopes point in any direction,
// where those of Dijkstra's algorithm would gather a crowd into eight lanes.
func (s *Search) BeginField(c *lattice.Cells, x, y int) {
	s.begin(Query{})
	s.cells, s.net = c, nil
	s.Field = lattice.Zeroed(s.Field, len(c.Costs))
	for i := range s.Field {
		s.Field[i] = Unreached
	}
	s.Work += int64(len(c.Costs) / 256)
	if c.At(x, y) != 0 {
		s.forget(len(c.Costs))
		s.stage = marching
		s.open.ring(0, float64(c.Dearest()))
		s.improves(int32(c.Index(x, y)), -1, 0)
		s.open.push(int32(c.Index(x, y)), 0, 0)
	}
}

func (s *Search) march() {
	at := s.take()
	if at < 0 {
		return
	}
	field, stride := s.Field, s.cells.Stride
	field[at] = float32(s.nodes[at].cost)
	for _, step := range [4]int{1, -1, stride, -stride} {
		i := int(at) + step
		cost := float32(s.cells.Costs[i])
		if cost == 0 || field[i] != Unreached {
			continue
		}
		a, b := min(field[i-1], field[i+1]), min(field[i-stride], field[i+stride])
		low := min(a, b)
		rise := cost
		if gap := max(a, b) - low; gap < cost && !s.cells.FourWay {
			rise = float32((gap + fmath.Sqrt(float32(2*float32(cost*cost))-float32(gap*gap))) / 2)
		}
		// However large the sum, every cell must have a lower neighbour.
		value := max(low+rise, math.Float32frombits(math.Float32bits(low)+1))
		if s.improves(int32(i), at, float64(value)) {
			s.open.push(int32(i), float64(value), 0)
		}
	}
}

// Downhill returns the way that a field leads from a point, in cell space and of any length. It is zero in the goal's cell, and where the field does not reach.
// The field can be older than the cells, but must have their size.
func Downhill(c *lattice.Cells, field []float32, p geom.Vec2) geom.Vec2 {
	x, y := lattice.Floor(p.X), lattice.Floor(p.Y)
	if !c.Inside(x, y) {
		return geom.Vec2{}
	}
	i := c.Index(x, y)
	here := field[i]
	if here == Unreached {
		return geom.Vec2{}
	}
	slope := func(step int) (fall float32, side int) {
		if side = 1; field[i-step] < field[i+step] {
			side = -1
		}
		return max(here-field[i+side*step], 0), side
	}
	fallX, dx := slope(1)
	fallY, dy := slope(c.Stride)
	// A slanting way must not lead into the corner of a wall.
	if fallX > 0 && fallY > 0 && (c.FourWay || field[i+dx+dy*c.Stride] > here) {
		if fallX >= fallY {
			fallY = 0
		} else {
			fallX = 0
		}
	}
	return geom.Vec2{X: float32(fallX * float32(dx)), Y: float32(fallY * float32(dy))}
}
