package navigation

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/crowd"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
	"github.com/weft-engine/weft/packages/navigation/internal/search"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	// patience is how many seconds an agent tries to get further when it is all but there, and resignation how many
	// when it is held up by those that have arrived, further out than their number explains.
	patience, resignation = 0.25, 1.5
	// spread is the radius of a crowd, in its members' radii, for each square root of their number.
	spread = 1.1
	// easing is about how many seconds it takes to turn or to get up to speed.
	easing = 0.08
	// glance is how many ticks apart an agent looks along its path.
	glance  = 8
	parties = 1024
)

type walkers struct {
	Entity   []archetypes.Entity
	Agent    []Agent `weft:"read"`
	Position []transform.Position
	Route    []Route
}

// walking holds the memory of the system "navigation.walk", and its parameters while it runs.
type walking struct {
	crowd  crowd.Index
	graph  Graph
	fields Fields
	time   core.Time
	// arrived counts the agents that have, by a hash of their goal.
	arrived [parties]int32
	// walkers holds one for each span of agent.
	walkers    [widest + 1]walker
	clearances clearances
}

// A walker moves the agents of one span, on the grid as it is for them.
type walker struct {
	*walking
	grid Grid
}

// walk moves each agent by what all were doing at the start of the tick, so that the order does not matter.
func (w *walking) walk(t core.Time, grid Grid, graph Graph, fields Fields, agents *archetypes.Query[walkers], arrivals *archetypes.Sender[Arrival]) {
	w.crowd.Bodies, w.arrived = w.crowd.Bodies[:0], [parties]int32{}
	for c := range agents.Chunks() {
		for i, e := range c.Entity {
			if r := &c.Route[i]; !r.invalid {
				if !near(r.Velocity) {
					r.Velocity = geom.Vec2{}
				}
				if span := c.Agent[i].span(&grid); span > 1 {
					w.walkers[span] = walker{w, *w.clearances.of(&grid, span)}
				}
				if r.Status == Arrived {
					w.arrived[c.Agent[i].party()%parties]++
				}
				w.crowd.Bodies = append(w.crowd.Bodies, body(e, &c.Agent[i], r, c.Position[i]))
			}
		}
	}
	w.crowd.Build()
	w.walkers[1], w.graph, w.fields, w.time = walker{w, grid}, graph, fields, t
	archetypes.Parallel(agents, w, func(c walkers, w *walking) {
		for i, e := range c.Entity {
			span := 1
			if !c.Route[i].invalid {
				span = c.Agent[i].span(&w.walkers[1].grid)
			}
			w.walkers[span].step(e, &c.Agent[i], &c.Route[i], &c.Position[i])
		}
	})
	for c := range agents.Chunks() {
		for i := range c.Route {
			if r := &c.Route[i]; r.reached {
				r.reached = false
				arrivals.Send(Arrival{c.Entity[i], r.Short})
			}
		}
	}
}

func body(e archetypes.Entity, a *Agent, r *Route, at transform.Position) crowd.Body {
	return crowd.Body{
		Position: geom.Vec2(at), Velocity: r.Velocity, Heading: r.heading, Radius: a.radius(), ID: e.Index(), Party: a.party(),
		Resting: r.Status != Moving, Arrived: r.Status == Arrived, Fixed: a.Firm, Impatient: r.stalled > patience/2, Stuck: r.stuck, Left: r.left,
	}
}

func (w *walker) step(e archetypes.Entity, a *Agent, r *Route, position *transform.Position) {
	if r.invalid {
		r.Velocity = geom.Vec2{}
		return
	}
	me, speed, dt := body(e, a, r, *position), a.speed(), w.time.Delta
	at, stride := me.Position, float32(speed*dt)
	var heading, want geom.Vec2
	var left float32
	if r.Status == Moving {
		heading, left = w.steer(a, r, at, stride, (w.time.Tick+uint64(me.ID))%glance == 0)
	}
	var planes crowd.Planes
	walled := w.fence(a, at, stride, &planes, &heading)
	if r.Status == Moving {
		want = r.Velocity.Lerp(heading.Scale(speed), min(dt/easing, 1)).Limit(speed)
		if left < max(float32(speed*(2*easing)), stride) {
			// So close to a point, easing would circle it.
			want = heading.Scale(min(speed, left/dt))
		}
	}
	velocity, joined := w.crowd.Avoid(&me, want, speed, dt, &planes)
	if me.Resting && velocity.LengthSquared() < float32(float32(speed*speed)*1e-4) {
		velocity = geom.Vec2{}
	}
	to := at.Add(velocity.Scale(dt))
	if walled && to != at {
		// The planes are of the walls close by, and rounding can cross them.
		if from, next := w.grid.local(at), w.grid.local(to); !w.grid.cells.Open(next) || stride*w.grid.perUnit > 0.5 && !w.grid.cells.Clear(from, next, 0) {
			velocity, to = geom.Vec2{}, at
		}
	}
	if r.Velocity, r.heading = velocity, heading; !a.Manual {
		*position = transform.Position(to)
	}
	if r.Status != Moving {
		return
	}
	if velocity.Dot(heading) < float32(speed*0.4) {
		r.stalled = min(r.stalled+dt, 2*resignation)
	} else {
		r.stalled = max(r.stalled-dt-dt, 0)
	}
	if velocity.LengthSquared() < float32(float32(speed*speed)*0.01) && heading != (geom.Vec2{}) {
		r.stuck = min(r.stuck+dt, resignation)
	} else {
		r.stuck = max(r.stuck-dt, 0)
	}
	within := a.Within
	if a.Target != 0 && !r.Short {
		within = cmp.Or(within, float32(3*me.Radius))
	}
	distance := r.end.Sub(to).Length()
	there := distance <= max(within, float32(me.Radius*0.02)) || r.stalled > patience && distance <= within+float32(2.5*me.Radius)
	if joined {
		crowded := float32(me.Radius * (2 + float32(spread*fmath.Sqrt(float32(w.arrived[me.Party%parties])))))
		joined = distance <= within+crowded || r.stalled > resignation
	}
	if r.awaited == 0 && (joined || there && w.sees(a, to, r.end, 0)) {
		r.rest(Arrived)
		r.Velocity, r.reached = geom.Vec2{}, true
	}
}

// steer returns the direction to go in, and how far that holds if it ends in a stop or a sharp turn.
func (w *walker) steer(a *Agent, r *Route, at geom.Vec2, stride float32, looks bool) (heading geom.Vec2, left float32) {
	to := r.end
	if r.field != 0 {
		s := &w.fields.slots[(r.field-1)%maxFields]
		if !s.fits(&w.grid) {
			return geom.Vec2{}, 0
		}
		// Close to the goal, the cells are too coarse to go by.
		p := w.grid.local(at)
		if p.Sub(lattice.Center(int(s.x), int(s.y))).LengthSquared() > 9 || !w.direct(a, at, to) {
			x, y := lattice.Floor(p.X), lattice.Floor(p.Y)
			if way := search.Downhill(w.grid.cells, s.field.costs, p); way != (geom.Vec2{}) {
				r.left = (s.field.costs[w.grid.cells.Index(x, y)] - p.Sub(lattice.Center(x, y)).Dot(way)) / w.grid.perUnit
				return w.grid.along(way).Normalize(), far
			} else if x != int(s.x) || y != int(s.y) {
				// It has been put where the field does not reach.
				r.lost = r.lost || looks && s.built == w.grid.cells.Stamp
				return geom.Vec2{}, 0
			}
		}
		r.left = to.Sub(at).Length()
	} else if len(r.Ahead()) > 0 {
		to = w.follow(a, r, at, stride, looks)
	}
	way := to.Sub(at)
	if left = way.Length(); left == 0 {
		return geom.Vec2{}, 0
	}
	return way.Scale(1 / left), left
}

// follow returns the point of its path that an agent makes for.
func (w *walker) follow(a *Agent, r *Route, at geom.Vec2, stride float32, looks bool) geom.Vec2 {
	radius, free := a.radius(), !onGraph(a, &w.grid, &w.graph) && !w.grid.layout.FourWay || !w.graph.Empty() && w.graph.net.Sight > 0
	for ahead := r.Ahead(); len(ahead) > 1; ahead = ahead[1:] {
		offset, onward := at.Sub(ahead[0]), ahead[1].Sub(ahead[0])
		distance := offset.Length()
		// A crowd cannot all pass through one point, so it is enough to be past it, or to see the next.
		passed := distance <= max(float32(radius*0.5), float32(stride*0.5))
		if !passed && (looks || r.next == 1 || distance < float32(2*radius)) {
			beyond := offset.Dot(onward) > 0 && (free || r.next == 1 || distance < float32(4*radius))
			passed = (beyond || r.stalled > 0 && distance < float32(4*radius)) && w.sees(a, at, ahead[1], float32(radius*0.3)) ||
				free && looks && w.direct(a, at, ahead[1])
		}
		if !passed {
			break
		}
		r.next, r.beyond = r.next+1, r.beyond-onward.Length()
	}
	to := r.Ahead()[0]
	r.left = r.beyond + to.Sub(at).Length()
	if looks && !w.sees(a, at, to, 0) && w.sees(a, at, at, 0) {
		r.lost = true
	}
	return to
}
