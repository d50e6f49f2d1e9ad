package navigation

import (
	"cmp"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
	"github.com/weft-engine/weft/systems/transform"
)

// Settings is the resource that says how much planning a tick can do.
type Settings struct {
	Budget int `weft:"min=0" doc:"Units of work for each tick, of which one is about a cell searched. Zero means 10,000."`
}

// Load is the resource that tells how planning keeps up.
type Load struct {
	Work    int `weft:"readonly" doc:"What the last tick spent."`
	Waiting int `weft:"readonly" doc:"The agents in the queue for a path."`
}

// queue is the simulated state of planning for paths. Agents are served in the order in which they asked.
type queue struct {
	// now counts the ticks that had agents.
	now     uint64
	waiting []archetypes.Entity
	// debt is what earlier ticks spent beyond their budgets.
	debt int64

	job     job
	graph   Graph
	onGraph bool
	entity  archetypes.Entity
	query   Query
	// stamp is that of the maps when the job began.
	stamp uint64
}

type agentRow struct {
	Entity   archetypes.Entity
	Agent    *Agent              `weft:"read"`
	Position *transform.Position `weft:"read"`
	Route    *Route
}

type agentColumns struct {
	Entity   []archetypes.Entity
	Agent    []Agent              `weft:"read"`
	Position []transform.Position `weft:"read"`
	Route    []Route
}

// planner holds the caches of the system "navigation.plan", and its parameters while it runs.
type planner struct {
	paths, flows worker
	// aims remembers the nearest cells to goals that cannot be reached, since a crowd asks for the same one.
	aims       [64]aim
	clearances clearances

	grid    Grid
	graph   Graph
	stamp   uint64
	queue   *queue
	fields  *Fields
	routes  *archetypes.Accessor[Route]
	poses   *transform.Global
	noRoute *archetypes.Sender[NoRoute]
}

type aim struct {
	key  uint64
	x, y int
}

func (p *planner) plan(settings Settings, grid Grid, graph Graph, q *queue, fields *Fields, load *Load, agents *archetypes.Query[agentColumns],
	rows *archetypes.Rows[agentRow], routes *archetypes.Accessor[Route], poses *transform.Global,
	noRoute *archetypes.Sender[NoRoute], errs *archetypes.Errors,
) {
	if *load = (Load{}); agents.Count() == 0 {
		return
	}
	p.grid, p.graph, p.queue, p.fields, p.routes, p.poses, p.noRoute = grid, graph, q, fields, routes, poses, noRoute
	p.stamp = lattice.Mix(grid.stamp()) ^ graph.stamp()
	q.now++
	for c := range agents.Chunks() {
		for i, e := range c.Entity {
			a, r, at := &c.Agent[i], &c.Route[i], geom.Vec2(c.Position[i])
			invalid := !a.valid() || !near(at)
			if invalid && !r.invalid {
				errs.Report(fmt.Errorf("navigation: agent %v at %v is %+v: its numbers must be within %g, and no size negative", e, at, *a, far))
			}
			if r.invalid = invalid; invalid || a.Halt {
				r.rest(Idle)
			} else {
				p.review(e, a, r, at)
			}
		}
	}
	// Fields have the first half, paths all that is left, and fields again what paths do not need.
	whole := int64(min(max(cmp.Or(settings.Budget, 10_000), 1), math.MaxInt32)) - q.debt
	half := (whole + int64(q.now&1)) / 2
	left := whole - half + fields.build(&p.grid, &p.flows, half, q.now)
	left = fields.build(&p.grid, &p.flows, p.serve(rows, left), q.now)
	q.debt, *load = max(-left, 0), Load{Work: int(whole - left), Waiting: len(q.waiting)}
}

func (p *planner) goal(a *Agent) (geom.Vec2, bool) {
	if a.Target == 0 {
		return a.Goal, true
	}
	pose, alive := p.poses.Of(a.Target)
	return pose.Position, alive && near(pose.Position)
}

// review asks for a new way if an agent needs one.
func (p *planner) review(e archetypes.Entity, a *Agent, r *Route, at geom.Vec2) {
	goal, ok := p.goal(a)
	if !ok {
		p.strand(e, r, r.Goal)
		r.stamp = 0
		return
	}
	moved := goal != r.Goal
	if a.Target != 0 && moved {
		moved = goal.Sub(r.Goal).Length() > a.radius()
	}
	if span := uint8(a.span(&p.grid)); r.mode != a.Mode || r.nearest != a.Nearest || r.span != span {
		r.mode, r.nearest, r.span, r.stamp = a.Mode, a.Nearest, span, 0
	}
	// A scene keeps the status, but not the way.
	if r.Status == Moving && r.field == 0 && len(r.path) == 0 {
		r.Status = Planning
	}
	// A wall has been built where it stands.
	if r.Status == Arrived && r.stamp != p.stamp && p.buried(a, at) {
		r.rest(Idle)
	}
	stale := r.stamp != p.stamp && (r.Status != Arrived || r.Short)
	if (moved || stale || r.lost || r.Status == Idle) && !r.queued && (r.awaited == 0 || stale) {
		if r.Status == Idle || moved && r.Status != Moving {
			r.Status = Planning
		}
		if a.Mode != ByFlow || r.span > 1 || !p.join(e, a, r, at, goal, moved) {
			r.queued, r.awaited, p.queue.waiting = true, 0, append(p.queue.waiting, e)
		}
	}
	if r.awaited != 0 {
		s := &p.fields.slots[(r.awaited-1)%maxFields]
		if s.used = p.queue.now; s.fits(&p.grid) {
			r.Status, r.field, r.awaited, r.path, r.next = Moving, r.awaited, 0, r.path[:0], 0
		}
	}
	if r.field != 0 {
		p.fields.slots[(r.field-1)%maxFields].used = p.queue.now
	}
}

func (p *planner) buried(a *Agent, at geom.Vec2) bool {
	if onGraph(a, &p.grid, &p.graph) {
		return p.graph.buries(at)
	}
	return !p.grid.Empty() && p.grid.Cost(p.grid.Cell(at)) == Blocked
}

// join gives an agent a field to wait for, or strands it. It reports false if the agent needs a path instead.
func (p *planner) join(e archetypes.Entity, a *Agent, r *Route, at, goal geom.Vec2, moved bool) bool {
	if p.grid.Cost(p.grid.Cell(at)) == Blocked {
		return false
	}
	regions := &p.flows.Regions
	regions.Update(p.grid.cells)
	region, end := regions.Of(p.grid.Cell(at)), goal
	x, y := p.grid.Cell(goal)
	short := regions.Of(x, y) != region
	if short && !a.Nearest {
		p.strand(e, r, goal)
		return true
	} else if short {
		key := lattice.Mix(lattice.Mix(p.grid.cells.WallStamp^uint64(region)) ^ uint64(x)<<32 ^ uint64(uint32(y)))
		known := &p.aims[key%uint64(len(p.aims))]
		if known.key != key {
			known.key = key
			known.x, known.y, _, _ = regions.Nearest(x, y, region)
		}
		x, y, end = known.x, known.y, p.grid.Center(known.x, known.y)
	}
	if p.stays(r, goal, end, short) {
		return true
	}
	slot := p.fields.claim(x, y, moved && (a.Target != 0 || r.field != 0) && !short, p.queue.now)
	if slot == 0 {
		return false
	}
	if s := &p.fields.slots[slot-1]; int(s.x) != x || int(s.y) != y {
		end = p.grid.Center(int(s.x), int(s.y))
		goal = end
	}
	if r.Status != Moving {
		r.Status = Planning
	}
	r.Goal, r.Short, r.end, r.stamp, r.awaited, r.lost = goal, short, end, p.stamp, slot, false
	return true
}

// stays reports whether an agent has already arrived as near as it can get, and notes that it has looked.
func (p *planner) stays(r *Route, goal, end geom.Vec2, short bool) bool {
	if r.Status != Arrived || !short || r.Goal != goal || r.end != end {
		return false
	}
	r.stamp = p.stamp
	return true
}

func (p *planner) strand(e archetypes.Entity, r *Route, goal geom.Vec2) {
	if r.Status != Stranded {
		p.noRoute.Send(NoRoute{e})
	}
	r.rest(Stranded)
	r.Goal, r.Short, r.stamp = goal, false, p.stamp
}
