package navigation

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/crowd"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// lookAhead is the most cells that an agent looks along a line, which bounds what it does outside the budget.
const lookAhead = 24

// girth returns how many cells an agent keeps from walls. It is under a half, so that the agent fits wherever a search can go.
func (g *Grid) girth(radius float32) float32 {
	return fmath.Clamp(float32(radius*g.perUnit)-g.inset, 0, 0.48)
}

// glimpse returns the first part of a line, in cell space.
func (g *Grid) glimpse(from, to geom.Vec2) (a, b geom.Vec2) {
	a = g.local(from)
	return a, a.Add(g.local(to).Sub(a).Limit(lookAhead))
}

// sees reports whether no wall lies on the first part of a line.
func (w *walker) sees(a *Agent, from, to geom.Vec2, radius float32) bool {
	if onGraph(a, &w.grid, &w.graph) {
		return w.graph.net.Clear(from, to, radius)
	} else if w.grid.Empty() {
		return true
	}
	p, q := w.grid.glimpse(from, to)
	return w.grid.cells.Clear(p, q, min(w.grid.girth(radius), 0.2))
}

// direct reports whether an agent can go straight to a point, and lose nothing by it.
func (w *walker) direct(a *Agent, from, to geom.Vec2) bool {
	if onGraph(a, &w.grid, &w.graph) {
		return w.graph.net.Clear(from, to, float32(a.radius()*0.9))
	} else if w.grid.Empty() {
		return true
	}
	c, p, q := w.grid.cells, w.grid.local(from), w.grid.local(to)
	length := q.Sub(p).Length()
	if length > lookAhead || !c.Clear(p, q, float32(w.grid.girth(a.radius())*0.7)) {
		return false
	}
	cheapest, uniform := c.Cheapest()
	return uniform || c.Toll(p, q) <= float32(float32(length*1.001)*float32(cheapest))
}

// fence adds a plane for each wall that an agent could touch in this tick. It reports whether the agent is in an open cell of
// the grid; from a blocked one, it must be free to walk out.
//
// It also turns the heading along the cells that the agent touches. That is done in cell space, where the way was found:
// on an isometric grid, sliding as the world measures it can lead back round a corner.
func (w *walker) fence(a *Agent, at geom.Vec2, stride float32, planes *crowd.Planes, heading *geom.Vec2) bool {
	radius, dt := a.radius(), w.time.Delta
	if onGraph(a, &w.grid, &w.graph) && !w.graph.buries(at) {
		w.graph.net.Near(at, radius+stride, func(out geom.Vec2, distance float32) {
			planes.Wall(crowd.Plane{Normal: out, Least: min(radius-distance, 0) / dt})
		})
	}
	g := &w.grid
	p := g.local(at)
	if g.Empty() || !g.cells.Open(p) {
		return false
	}
	girth := g.girth(radius)
	reach := min(girth+float32(stride*g.perUnit), 2)
	ownX, ownY := lattice.Floor(p.X), lattice.Floor(p.Y)
	for y, top := lattice.Floor(p.Y-reach), lattice.Floor(p.Y+reach); y <= top; y++ {
		for x, last := lattice.Floor(p.X-reach), lattice.Floor(p.X+reach); x <= last; x++ {
			if g.cells.At(x, y) != Blocked {
				continue
			}
			// A face or a corner counts only if it is bare on the agent's side, or the seams of a flat wall would catch.
			dx, dy := min(max(ownX-x, -1), 1), min(max(ownY-y, -1), 1)
			if dx != 0 && g.cells.At(x+dx, y) == Blocked || dy != 0 && g.cells.At(x, y+dy) == Blocked {
				continue
			}
			out := p.Sub(geom.Vec2{X: fmath.Clamp(p.X, float32(x), float32(x+1)), Y: fmath.Clamp(p.Y, float32(y), float32(y+1))})
			distance := out.Length()
			if distance < 1e-6 {
				out = geom.Vec2{X: float32(dx), Y: float32(dy)}
			}
			out = out.Normalize()
			if way := (geom.Vec2{X: g.toX.Dot(*heading), Y: g.toY.Dot(*heading)}); distance < girth+0.02 && way.Dot(out) < 0 {
				*heading = g.along(way.Sub(out.Scale(way.Dot(out)))).Scale(2).Limit(1)
			}
			normal := g.toX.Scale(out.X).Add(g.toY.Scale(out.Y))
			cellsPerUnit := normal.Length()
			planes.Wall(crowd.Plane{Normal: normal.Scale(1 / cellsPerUnit), Least: min(girth-distance, 0) / float32(cellsPerUnit*dt)})
		}
	}
	return true
}
