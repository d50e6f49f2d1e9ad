package search

import (
	"slices"

	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// diagonal is √2 to 28 binary places. Sums of it are exact on any path under 2²⁴ in cost, so equal paths tie whatever the order of their steps.
const diagonal = 379625062.0 / (1 << 28)

// BeginGrid starts a search for the cheapest path. A start in a wall counts as the nearest open cell.
func (s *Search) BeginGrid(c *lattice.Cells, q Query) {
	s.begin(q)
	s.cells, s.net = c, nil
	s.Regions.Update(c)
	x, y := lattice.Floor(q.From.X), lattice.Floor(q.From.Y)
	if c.At(x, y) == 0 && !s.snap(&x, &y, lattice.None) {
		return
	}
	s.goalX, s.goalY = lattice.Floor(q.To.X), lattice.Floor(q.To.Y)
	if region := s.Regions.Of(x, y); region != s.Regions.Of(s.goalX, s.goalY) {
		if !q.Nearest || !s.snap(&s.goalX, &s.goalY, region) {
			return
		}
		s.query.To, s.Short = lattice.Center(s.goalX, s.goalY), true
	}
	cheapest, uniform := c.Cheapest()
	s.goal, s.rate, s.stage = int32(c.Index(s.goalX, s.goalY)), float64(cheapest), stepping
	if uniform && !c.FourWay {
		s.stage = jumping
	} else {
		s.open.ring(s.distance(x-s.goalX, y-s.goalY), float64((float64(c.Dearest())+s.rate)*diagonal))
	}
	s.forget(len(c.Costs))
	s.offer(x, y, -1, 0)
}

func (s *Search) snap(x, y *int, region int32) (ok bool) {
	var work int
	*x, *y, work, ok = s.Regions.Nearest(*x, *y, region)
	s.Work += int64(work)
	return ok
}

func (s *Search) offer(x, y int, parent int32, cost float64) {
	if at := int32(s.cells.Index(x, y)); s.improves(at, parent, cost) {
		s.open.push(at, cost, s.distance(x-s.goalX, y-s.goalY))
	}
}

// distance returns the cost of a move over the cheapest ground.
func (s *Search) distance(x, y int) float64 {
	x, y = max(x, -x), max(y, -y)
	if s.cells.FourWay {
		return float64(float64(x+y) * s.rate)
	}
	return float64((float64(max(x, y)) + float64(float64(min(x, y))*(diagonal-1))) * s.rate)
}

// step is one step of A*. A move costs its length times the mean of the two cells' costs.
func (s *Search) step() {
	at := s.take()
	if at < 0 || s.arrives(at) {
		return
	}
	c, i := s.cells, int(at)
	x, y := c.XY(i)
	cost, here := s.nodes[at].cost, int(c.Costs[i])
	move := func(dx, dy int, halfLength float64) bool {
		to := i + dy*c.Stride + dx
		there := int(c.Costs[to])
		if total := cost + float64(float64(here+there)*halfLength); there != 0 && s.improves(int32(to), at, total) {
			s.open.push(int32(to), total, s.distance(x+dx-s.goalX, y+dy-s.goalY))
		}
		return there != 0
	}
	east, west, north, south := move(1, 0, 0.5), move(-1, 0, 0.5), move(0, 1, 0.5), move(0, -1, 0.5)
	if c.FourWay {
		return
	}
	if east && north {
		move(1, 1, diagonal/2)
	}
	if east && south {
		move(1, -1, diagonal/2)
	}
	if west && north {
		move(-1, 1, diagonal/2)
	}
	if west && south {
		move(-1, -1, diagonal/2)
	}
}

func sign(v int) int { return min(max(v, -1), 1) }

// arrives writes the path, as the cells where it turns, if a node is the goal.
func (s *Search) arrives(at int32) bool {
	if at != s.goal {
		return false
	}
	s.Cost = s.nodes[at].cost
	s.add(s.query.To)
	var headingX, headingY, steps int
	for x, y := s.cells.XY(int(at)); ; steps++ {
		if at = s.nodes[at].parent; at < 0 {
			s.add(lattice.Center(x, y))
			break
		}
		nextX, nextY := s.cells.XY(int(at))
		if dx, dy := sign(nextX-x), sign(nextY-y); dx != headingX || dy != headingY {
			s.add(lattice.Center(x, y))
			headingX, headingY = dx, dy
		}
		x, y = nextX, nextY
	}
	s.add(s.query.From)
	slices.Reverse(s.Path)
	s.Work += int64(steps / 8)
	s.beginSmoothing()
	return true
}
