package navigation

import (
	"math"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
	"github.com/weft-engine/weft/packages/navigation/internal/search"
)

// maxFields is the most flow fields at one time. Agents with further goals search for paths.
const maxFields = 32

// Fields is the resource that holds the flow fields that agents have asked for.
type Fields struct {
	slots [maxFields]slot
	// turn is the slot that is being built, or was last.
	turn uint8
	job  job
}

// A slot holds the field for one cell. While that is rebuilt for a changed grid, agents follow the old one.
type slot struct {
	x, y  int32
	taken bool
	// used is the last of the planner's ticks in which an agent needed it.
	used uint64
	// built is the stamp of the cells that the field was made from, or zero.
	built uint64
	field field
}

// A field is the cost to its goal from each cell.
type field struct {
	// stamp is a hash of the grid and the goal, which is all that the costs depend on.
	stamp uint64
	costs []float32
}

func (s *slot) fits(g *Grid) bool {
	return s.built != 0 && !g.Empty() && len(s.field.costs) == len(g.cells.Costs)
}

// Direction returns the way that the field for a goal leads from a point, with a length of 1. It is zero if there is no such field yet,
// in the goal's own cell, and where the goal cannot be reached.
func (f *Fields) Direction(g *Grid, goal, at geom.Vec2) geom.Vec2 {
	x, y := g.Cell(goal)
	for i := range f.slots {
		if s := &f.slots[i]; int(s.x) == x && int(s.y) == y && s.fits(g) {
			return g.along(search.Downhill(g.cells, s.field.costs, g.local(at))).Normalize()
		}
	}
	return geom.Vec2{}
}

// Goals appends the middle of the goal's cell for each field that is built, the most recently used first.
func (f *Fields) Goals(goals []geom.Vec2, g *Grid) []geom.Vec2 {
	var listed [maxFields]bool
	for {
		best := -1
		for i := range f.slots {
			if !listed[i] && f.slots[i].fits(g) && (best < 0 || f.slots[i].used > f.slots[best].used) {
				best = i
			}
		}
		if best < 0 {
			return goals
		}
		listed[best], goals = true, append(goals, g.Center(int(f.slots[best].x), int(f.slots[best].y)))
	}
}

// claim returns one more than the slot for a cell, or zero if all are in use. For a goal that moves, a field that is still to be built
// for a cell close by will do: so those who chase one thing come to share their fields.
func (f *Fields) claim(x, y int, moves bool, now uint64) uint8 {
	const slack = 8
	free, similar := -1, -1
	for i := range f.slots {
		s := &f.slots[i]
		dx, dy := int(s.x)-x, int(s.y)-y
		switch idle := s.used+1 < now; {
		case s.taken && dx == 0 && dy == 0:
			return uint8(i + 1)
		case s.taken && !idle && moves && s.built == 0 && max(dx, -dx, dy, -dy) <= slack:
			similar = i
		case (idle || !s.taken) && (free < 0 || s.spareBefore(&f.slots[free])):
			free = i
		}
	}
	if similar >= 0 || free < 0 {
		return uint8(similar + 1)
	}
	if int(f.turn) == free {
		f.job.active = false
	}
	s := &f.slots[free]
	s.x, s.y, s.taken, s.built, s.field = int32(x), int32(y), true, 0, field{costs: s.field.costs[:0]}
	return uint8(free + 1)
}

// spareBefore prefers a slot that has had a field to one that would need new memory, and then the one that has been idle longer.
func (s *slot) spareBefore(o *slot) bool { return s.taken && (!o.taken || s.used < o.used) }

// build spends up to a budget on the fields that are needed and out of date, in turns, and returns what is left.
func (f *Fields) build(g *Grid, w *worker, budget int64, now uint64) int64 {
	for budget > 0 && (f.job.active || f.choose(g, now)) {
		s := &f.slots[f.turn%maxFields]
		key := lattice.Mix(f.job.grid.cells.Stamp ^ uint64(s.x)<<32 ^ uint64(s.y))
		if !w.holds(&f.job, key) {
			w.BeginField(f.job.grid.cells, int(s.x), int(s.y))
		}
		if budget = w.advance(&f.job, budget); !f.job.active {
			s.built, s.field.stamp = f.job.grid.cells.Stamp, key
			s.field.costs, w.Field = w.Field, s.field.costs
		}
	}
	return budget
}

func (f *Fields) choose(g *Grid, now uint64) bool {
	for i := range uint8(maxFields) {
		turn := (f.turn + 1 + i) % maxFields
		if s := &f.slots[turn]; s.taken && s.used == now && !g.Empty() && s.built != g.cells.Stamp {
			f.turn, f.job.active, f.job.work = turn, true, 0
			f.job.grid.CopyState(g)
			return true
		}
	}
	return false
}

func (f *field) CopyState(src any) {
	if from := src.(*field); f.stamp != from.stamp {
		f.stamp, f.costs = from.stamp, append(f.costs[:0], from.costs...)
	}
}

func (f *field) AppendState(b []byte) []byte {
	b = appendWords(b, uint32(f.stamp), uint32(f.stamp>>32))
	for _, cost := range f.costs {
		b = appendWords(b, math.Float32bits(cost))
	}
	return b
}

func (f *field) ReadState(b []byte) error {
	r := reader{bytes: b}
	*f = field{stamp: uint64(r.word()) | uint64(r.word())<<32}
	for len(r.bytes) > 0 && !r.short {
		cost := r.number()
		if f.costs = append(f.costs, cost); !(cost >= 0 && cost <= search.Unreached) {
			return codec.ErrDamaged
		}
	}
	if r.short {
		return codec.ErrDamaged
	}
	return nil
}
