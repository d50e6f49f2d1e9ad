package navigation

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
	"github.com/weft-engine/weft/packages/navigation/internal/search"
)

// serve spends up to a budget on the agents that wait for paths, and returns what is left.
func (p *planner) serve(rows *archetypes.Rows[agentRow], budget int64) int64 {
	q, served := p.queue, 0
	for budget > 0 && (q.job.active || served < len(q.waiting)) {
		if !q.job.active {
			q.entity = q.waiting[served]
			served++
		}
		row, ok := rows.Get(q.entity)
		if !ok || !row.Route.queued || row.Route.Status == Idle {
			p.dismiss(q.entity)
			q.job.active = false
			continue
		}
		if !q.job.active && !p.start(row) {
			row.Route.queued = false
			continue
		}
		if !p.paths.holds(&q.job, q.key()) {
			if q.onGraph {
				p.paths.BeginGraph(q.graph.net, search.Query{From: q.query.From, To: q.query.To, Nearest: q.query.Nearest})
			} else {
				p.paths.BeginGrid(q.job.grid.cells, q.job.grid.query(q.query))
			}
		}
		if budget = p.paths.advance(&q.job, budget); !q.job.active {
			if !q.onGraph {
				q.job.grid.toWorld(&p.paths.Search, q.query)
			}
			p.deliver(row, p.paths.Path, p.paths.Short)
		}
	}
	q.waiting = q.waiting[:copy(q.waiting, q.waiting[served:])]
	return budget
}

// dismiss lets an agent that has left the queue unserved join it again. It may be disabled, and so in no query.
func (p *planner) dismiss(e archetypes.Entity) {
	if r, ok := p.routes.Get(e); ok && r.queued {
		r.queued = false
		_ = p.routes.Set(e, r) // It has just been read.
	}
}

// start makes an agent's present place and goal the job. It reports false if there is nothing to search for.
func (p *planner) start(row agentRow) bool {
	q, a := p.queue, row.Agent
	goal, ok := p.goal(a)
	if !ok {
		return false
	}
	q.stamp, q.onGraph = p.stamp, onGraph(a, &p.grid, &p.graph)
	q.query = Query{From: geom.Vec2(*row.Position), To: goal, Nearest: a.Nearest, Smooth: !p.grid.layout.FourWay}
	switch {
	case q.onGraph:
		q.graph = p.graph
	case p.grid.Empty():
		p.deliver(row, []geom.Vec2{goal}, false)
		return false
	default:
		grid := p.clearances.of(&p.grid, a.span(&p.grid))
		q.job.grid.CopyState(grid)
		q.query.Radius = grid.girth(a.radius()) / grid.perUnit
	}
	q.job.active, q.job.work = true, 0
	return true
}

func onGraph(a *Agent, grid *Grid, graph *Graph) bool {
	return !graph.Empty() && (a.Mode == ByGraph || grid.Empty())
}

func (q *queue) key() uint64 {
	key := lattice.Mix(q.stamp ^ uint64(flags(q.onGraph, q.query.Nearest)))
	key ^= q.job.grid.stamp()
	for _, v := range [...]float32{q.query.From.X, q.query.From.Y, q.query.To.X, q.query.To.Y, q.query.Radius} {
		key = lattice.Mix(key ^ uint64(math.Float32bits(v)))
	}
	return key
}

func (p *planner) deliver(row agentRow, path []geom.Vec2, short bool) {
	q, r := p.queue, row.Route
	r.queued = false
	switch {
	case len(path) == 0:
		p.strand(row.Entity, r, q.query.To)
	case r.Status == Arrived && !r.Short && r.Goal == q.query.To, p.stays(r, q.query.To, path[len(path)-1], short):
	default:
		stalled, stuck := r.stalled, r.stuck
		r.rest(Moving)
		r.path = append(r.path, path...)
		r.next, r.stalled, r.stuck = int32(min(1, len(path)-1)), stalled, stuck
		r.beyond = 0
		for i, point := range r.Ahead()[1:] {
			r.beyond += point.Sub(r.Ahead()[i]).Length()
		}
		r.Goal, r.Short, r.end = q.query.To, short, path[len(path)-1]
	}
	r.stamp = q.stamp
}
