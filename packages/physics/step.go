package physics

import (
	"cmp"
	"errors"
	"runtime"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/packages/physics/internal/team"
	"github.com/weft-engine/weft/systems/transform"
)

// A stepper holds what a step needs and a snapshot does not.
type stepper struct {
	workers int
	world   *solver.World
}

type nestedBody struct {
	entity archetypes.Entity
	depth  int
	// carried is set if a body above it can move.
	carried bool
}

func newStepper(workers int) *stepper {
	const most = 8
	return &stepper{workers: cmp.Or(max(workers, 0), min(runtime.GOMAXPROCS(0), runtime.NumCPU(), most))}
}

func (s *stepper) step(t core.Time, m *mirror, workers *archetypes.Workers,
	began *archetypes.Sender[ContactBegan], ended *archetypes.Sender[ContactEnded], hits *archetypes.Sender[ContactHit],
) {
	if s.world == nil {
		s.world = solver.New(&m.world)
		s.world.Workers, s.world.Run = s.workers, func(size int, job *team.Team) { workers.Run(size, job) }
	}
	m.update()
	m.applyNudges()
	s.world.Step(t.Delta)

	events := &s.world.Events
	m.writeBack(t.Delta, m.world.Awake(), events.Slept)
	for i := range events.Began {
		began.Send(ContactBegan{contactOf(&events.Began[i])})
	}
	for i := range events.Ended {
		ended.Send(ContactEnded{contactOf(&events.Ended[i]).Pair})
	}
	for i := range events.Hits {
		hit := &events.Hits[i]
		hits.Send(ContactHit{contactOf(&hit.Touch), hit.Speed, hit.Impulse})
	}
	for _, b := range events.Broken {
		r := m.find(archetypes.Entity(b.Tag))
		j := m.joints[r.joint]
		m.joints[r.joint], r.joint = Joint{}, 0
		m.breakJoint(r, JointBroke{r.entity, j.A, cmp.Or(j.B, r.entity), b.Force, b.Torque})
	}
	for _, id := range events.Lost {
		if r := m.find(m.entityOf(solver.BodyID(id))); r.first(strayed) {
			m.report(r.entity, "physics.Body", errors.New("it has gone a million metres from the origin, or been thrown without bound, so it is stopped"))
		}
	}
}

// writeBack gives the components what the step has done to some lists of bodies.
func (m *mirror) writeBack(seconds float32, lists ...[]int32) {
	m.writeInBulk()
	for _, list := range lists {
		for _, id := range list {
			if int(id) < len(m.written) && m.written[id] {
				m.written[id] = false
				continue
			}
			r := m.find(m.entityOf(solver.BodyID(id)))
			velocity, spin := m.world.Velocity(r.body)
			if m.writeVelocity(r, Velocity{velocity.X, velocity.Y, spin}); r.above {
				m.listCarried(r.entity)
			}
			switch {
			case r.seen.body.Kind != Dynamic && r.seen.velocity == Velocity{}:
			case r.seen.parent == 0:
				m.writePose(r)
			default:
				m.nested = append(m.nested, m.nest(r))
			}
		}
	}
	m.placeListed(seconds)
}

// placeListed deals with the nested bodies and the riders, and empties those lists.
func (m *mirror) placeListed(seconds float32) {
	// A place under a parent can be worked out only once the parent has moved.
	slices.SortStableFunc(m.nested, func(a, b nestedBody) int { return a.depth - b.depth })
	for _, n := range m.nested {
		if r := m.find(n.entity); r.seen.body.Kind == Dynamic || !n.carried {
			m.writePose(r)
		} else {
			pose, _ := m.global.Of(r.entity)
			v := r.seen.velocity
			m.writePlace(r, pose.Position.Add(geom.Vec2{X: v.X, Y: v.Y}.Scale(seconds)), fmath.WrapAngle(pose.Angle+float32(v.Spin*seconds)))
		}
	}
	for _, e := range m.riders {
		pose, _ := m.global.Of(e)
		r := m.find(e)
		// Steering one that is there already would keep it awake.
		at, angle := m.world.Place(r.body)
		if _, outside := m.misplaced(pose); !outside && (at != pose.Position || angle != fmath.WrapAngle(pose.Angle)) {
			m.move(r, pose)
		}
	}
	m.nested, m.riders = m.nested[:0], m.riders[:0]
}

func (m *mirror) nest(r *record) nestedBody {
	n := nestedBody{entity: r.entity}
	for above := m.find(r.seen.parent); above != nil; above = m.find(above.seen.parent) {
		n.depth++
		n.carried = n.carried || above.seen.hasBody && above.seen.body.Kind != Static
	}
	return n
}

// listCarried lists what follows from the moving of an entity. The bodies under it that are not dynamic go along, in the next step.
// Those that are dynamic and asleep stay where they are in the world.
func (m *mirror) listCarried(e archetypes.Entity) {
	for child := range m.children.Of(e) {
		r := m.find(child)
		switch {
		case r == nil:
			continue
		case r.body == 0:
		case r.seen.hasBody && r.seen.body.Kind == Dynamic:
			if m.world.Asleep(r.body) {
				m.nested = append(m.nested, m.nest(r))
			}
			continue
		default:
			m.riders = append(m.riders, child)
		}
		if r.above {
			m.listCarried(child)
		}
	}
}

func (m *mirror) writeVelocity(r *record, v Velocity) {
	if r.seen.velocity != v {
		r.seen.velocity = v
		_ = m.velocities.Set(r.entity, v) // Every body has one.
	}
}

func (m *mirror) writePose(r *record) {
	at, angle := m.world.Place(r.body)
	m.writePlace(r, at, angle)
}

// writePlace takes a place in the world.
func (m *mirror) writePlace(r *record, at geom.Vec2, angle float32) {
	if r.seen.parent != 0 {
		above, _ := m.global.Of(r.seen.parent)
		if at, angle = above.Local(at), angle-above.Angle; above.Scale.X < 0 != (above.Scale.Y < 0) {
			angle = -angle
		}
		if _, outside := m.misplaced(transform.Pose{Position: at, Angle: angle}); outside {
			return
		}
	}
	// A collider that has no body may have no rotation either, which is no loss.
	if seen := &r.seen.pose; seen.Position != at {
		seen.Position = at
		_ = m.positions.Set(r.entity, transform.Position(at))
	}
	if seen := &r.seen.pose; seen.Angle != angle && m.rotations.Set(r.entity, transform.Rotation{Angle: angle}) == nil {
		seen.Angle = angle
	}
}
