package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/mover"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// A walker joins the mover to the solver's world. Nothing in it outlasts one character's move, but for its memory.
type walker struct {
	*mirror
	all   *archetypes.Rows[characterRow]
	time  core.Time
	mover mover.Mover

	// origin is where the character starts, and ridden is the body that it stood on.
	origin geom.Vec2
	own    solver.Shape
	ridden solver.BodyID
	// force is its strength, and budget the impulse that it has left to push with.
	force, budget float32
	// pushed is the body that it last pushed, and yields the speed at which that gives way.
	pushed solver.BodyID
	yields float32
}

func (w *walker) moveCharacters(t core.Time, m *mirror, all *archetypes.Rows[characterRow], bumped *archetypes.Sender[CharacterBumped]) {
	w.mirror, w.all, w.time, w.mover.Pusher = m, all, t, w
	for c := range all.All() {
		r := m.find(c.Entity)
		if err := w.check(c, r); err != nil {
			if !c.Footing.faulty {
				m.report(c.Entity, "physics.Character", fmt.Errorf("%w, so it does not move", err))
			}
			*c.Footing = Footing{faulty: true}
			continue
		}
		w.moveOne(c, r)
		for i, b := range w.mover.Bumps {
			e := w.colliderOf(b.Contact)
			if !slices.ContainsFunc(w.mover.Bumps[:i], func(earlier mover.Bump) bool { return w.colliderOf(earlier.Contact) == e }) {
				bumped.Send(CharacterBumped{c.Entity, e, m.entityOf(w.shapeOf(b.Contact).Body), b.Point.Add(w.origin), b.Normal, b.Speed})
			}
		}
	}
}

var (
	errNoCollider = errors.New("it needs a valid physics.Collider on the same entity")
	errUnfitShape = errors.New("its collider must be solid and convex, such as a capsule, a box or a circle")
)

func (w *walker) check(c characterRow, r *record) error {
	if r == nil || r.body == 0 || r.collider == 0 {
		return errNoCollider
	}
	if w.own = w.world.Shape(solver.ShapeID(r.collider)); w.own.Pieces != 1 || w.own.Sensor || w.own.Hull.Thickness() == 0 {
		return errUnfitShape
	}
	if v := &c.Character.Velocity; !fmath.Finite(v.X) || !fmath.Finite(v.Y) {
		if r.first(badVelocity) {
			w.report(c.Entity, "physics.Character", fmt.Errorf("its velocity is %v, so it is stopped", *v))
		}
		*v = geom.Vec2{}
	}
	pose, _ := w.global.Of(c.Entity)
	if field, outside := w.misplaced(pose); outside {
		return field.err()
	}
	return c.Character.check(w.metre())
}

func (w *walker) moveOne(c characterRow, r *record) {
	world, mv, f := &w.world, &w.mover, c.Footing
	pose, _ := w.global.Of(c.Entity)
	var hull convex.Hull
	hull.Place(w.own.Hull, convex.PoseOf(geom.Vec2{}, pose.Angle))
	metre := w.metre()
	mass := cmp.Or(c.Body.Mass, float32(float32(hull.Mass().Area)*w.own.Density)/float32(metre*metre))
	w.origin, w.force = pose.Position, max(cmp.Or(c.Character.Push, float32(float32(2*9.8*metre)*mass)), 0)
	w.budget, w.pushed = float32(w.force*w.time.Delta), 0

	var ride mover.Ride
	ride, w.ridden = w.rideOf(c.Entity, f)
	state := mover.State{Velocity: c.Character.Velocity.Limit(float32(solver.MaxSpeed * metre)), Drift: f.drift, Grounded: f.Grounded, Crushed: f.Crushed}
	w.gather(mv.Begin(&hull, c.Character.options(&hull, world.Settings(), r.seen.gravity, w.time.Delta), state, ride))
	mv.Move(ride, c.Character.Drop)

	placed, _ := world.Place(r.body)
	from := f.at
	if f.tick == 0 {
		from = w.origin
	}
	pose.Position = w.origin.Add(mv.At)
	if _, outside := w.misplaced(pose); outside {
		pose.Position, mv.Velocity = w.origin, geom.Vec2{}
	}
	if pose.Position != placed {
		world.Teleport(r.body, pose.Position, pose.Angle)
	}
	if pose.Position != w.origin {
		// Its angle is the game's, which a trip through the parent's frame would round.
		at := pose.Position
		if r.seen.parent != 0 {
			above, _ := w.global.Of(r.seen.parent)
			at = above.Local(at)
		}
		w.placeCharacter(r, at)
	}
	c.Character.Velocity, c.Character.Drop = mv.Velocity, false
	*f = Footing{
		Grounded: mv.Grounded, AirTicks: f.AirTicks + 1, Wall: w.colliderOf(mv.Wall), WallNormal: mv.Wall.Normal, Ceiling: w.colliderOf(mv.Ceiling),
		Crushed: mv.Crushed, Moved: pose.Position.Sub(from), at: pose.Position, tick: w.time.Tick, drift: mv.Drift,
	}
	if own := mv.At.Sub(ride.Carry); mv.Nears(own) {
		f.short = own.Scale(0.5)
	}
	if mv.Grounded {
		w.stand(f, mass)
	}
}

// placeCharacter takes a place under the entity's parent.
func (w *walker) placeCharacter(r *record, at geom.Vec2) {
	if fmath.Finite(at.X) && fmath.Finite(at.Y) {
		r.seen.pose.Position = at
		_ = w.positions.Set(r.entity, transform.Position(at)) // Every body has one.
	}
	w.bring(r)
}

// bring sends the bodies under a moved entity after it, except that the dynamic ones stay where they are in the world.
func (w *walker) bring(above *record) {
	if !above.above {
		return
	}
	for child := range w.children.Of(above.entity) {
		r := w.find(child)
		switch {
		case r == nil:
			continue
		case r.body == 0:
		case r.seen.hasBody && r.seen.body.Kind == Dynamic:
			w.writePose(r)
			continue
		default:
			pose, _ := w.global.Of(child)
			if _, outside := w.misplaced(pose); !outside {
				w.move(r, pose)
			}
		}
		w.bring(r)
	}
}

// stand notes the ground, and puts the character's weight on it.
func (w *walker) stand(f *Footing, mass float32) {
	contact := w.mover.Ground
	ground := w.shapeOf(contact)
	f.Ground, f.Normal, f.AirTicks, f.foot = archetypes.Entity(ground.Tag), contact.Normal, 0, contact.Point.Add(w.origin)
	// Where two faces meet, any point of them may be the contact. The one under its middle is carried and pressed without a wobble.
	if under := w.own.Pose.Turn(w.own.Hull.Middle()).Add(f.at); w.own.Hull.Count > 2 {
		under = under.Sub(w.mover.Up.Scale(under.Sub(f.foot).Dot(f.Normal) / f.Normal.Dot(w.mover.Up)))
		dot := convex.Hull{Count: 1}
		f.foot = ground.Gap(&dot, convex.Pose{At: under, Cos: 1}).OnA
	}
	f.anchor = ground.Pose.Local(f.foot)
	f.GroundVelocity = w.world.Carried(ground.Body, f.foot).Scale(1 / w.time.Delta).Sub(f.Normal.Perp().Scale(ground.Belt))
	if ground.Kind == solver.Dynamic {
		// The weight comes with no inertia, so much more than the body's own would fling it.
		const heaviest = 8
		bears, _ := w.world.Mass(ground.Body)
		weight := w.mover.Gravity.Scale(min(mass, float32(heaviest*bears)))
		w.world.Push(ground.Body, weight, f.foot.Sub(w.world.Centre(ground.Body)).Cross(weight))
	}
}

// rideOf returns what a character's ground has done since it was stood on, and its body.
func (w *walker) rideOf(e archetypes.Entity, f *Footing) (ride mover.Ride, body solver.BodyID) {
	r := w.find(f.Ground)
	if r == nil || r.collider == 0 {
		return ride, 0
	}
	ground := w.world.Shape(solver.ShapeID(r.collider))
	if ride.Belt = ground.Belt; ground.Pose.Local(f.foot) == f.anchor {
		return ride, ground.Body
	}
	// Ground that has been teleported leaves it behind.
	if ride.Carry = ground.Pose.Apply(f.anchor).Sub(f.foot); ride.Carry.Length() > 2*w.metre() {
		return mover.Ride{}, 0
	}
	ride.Velocity = ride.Carry.Scale(1 / w.time.Delta)
	for above := w.find(e); above != nil; above = w.find(above.seen.parent) {
		if above.body == ground.Body {
			// As its child, it has gone along already, and will in the air too.
			return mover.Ride{Belt: ride.Belt}, ground.Body
		}
	}
	return ride, ground.Body
}

// gather lists the obstacles in a rectangle about the character, and in as much more as it may be shoved into.
func (w *walker) gather(box geom.Rect) {
	box = geom.Rect{Min: box.Min.Add(w.origin), Max: box.Max.Add(w.origin)}
	add := func(id solver.ShapeID) bool {
		w.addObstacle(id)
		return true
	}
	w.world.SearchKind(solver.Kinematic, box.Grow(geom.Vec2{X: w.metre(), Y: w.metre()}), add)
	var shove float32
	for i := range w.mover.Obstacles {
		shove = max(shove, w.mover.Obstacles[i].Moved.Length())
	}
	box = box.Grow(geom.Vec2{X: shove, Y: shove})
	w.world.SearchKind(solver.Static, box, add)
	w.world.SearchKind(solver.Dynamic, box, add)
}

func (w *walker) addObstacle(id solver.ShapeID) {
	s := w.world.Shape(id)
	if s.Body == w.own.Body || s.Sensor || s.Layers&w.own.Mask == 0 || s.Mask&w.own.Layers == 0 {
		return
	}
	o := mover.Obstacle{ID: int32(id), Up: s.Pose.Turn(s.Up), Ridden: s.Body == w.ridden}
	s.Pose.At = s.Pose.At.Sub(w.origin)
	switch s.Kind {
	case solver.Dynamic:
		mass, _ := w.world.Mass(s.Body)
		if o.Kind = mover.Loose; float32(mass*w.mover.Gravity.Length()) < w.force {
			o.Kind = mover.Light
		}
	case solver.Kinematic:
		e := w.entityOf(s.Body)
		for above := w.find(e); above != nil; above = w.find(above.seen.parent) {
			if above.body == w.own.Body {
				return // What it holds goes along with it.
			}
		}
		if peer, ok := w.all.Get(e); !ok {
			o.Kind, o.Moved = mover.Driven, w.world.Carried(s.Body, w.origin)
		} else if o.Kind = mover.Peer; peer.Footing.tick != w.time.Tick {
			// Two on one platform must not find each other a tick behind.
			ride, _ := w.rideOf(e, peer.Footing)
			s.Pose.At = s.Pose.At.Add(ride.Carry)
		}
	case solver.Static:
	}
	o.Hull.Place(s.Hull, s.Pose)
	w.mover.Obstacles = append(w.mover.Obstacles, o)
}

func (w *walker) shapeOf(c mover.Contact) solver.Shape {
	return w.world.Shape(solver.ShapeID(c.Obstacle.ID))
}

func (w *walker) colliderOf(c mover.Contact) archetypes.Entity {
	if c.Obstacle == nil {
		return 0
	}
	return archetypes.Entity(w.shapeOf(c).Tag)
}

// Push implements [mover.Pusher]. It brings the point that is touched up to the character's speed, if it has the strength.
func (w *walker) Push(c mover.Contact, speed float32) float32 {
	id, into := w.shapeOf(c).Body, c.Normal.Scale(-1)
	if id == w.pushed {
		return w.yields
	}
	mass, inertia := w.world.Mass(id)
	velocity, spin := w.world.Velocity(id)
	lever := w.pressed(c).Sub(w.world.Centre(id)).Cross(into)
	ease := 1 / mass
	if inertia > 0 {
		ease += float32(lever*lever) / inertia
	}
	yields := velocity.Dot(into) + float32(spin*lever)
	impulse := fmath.Clamp((speed-yields)/ease, 0, w.budget)
	w.budget -= impulse
	// An impulse would make what is too heavy creep, before friction took it back.
	w.world.Push(id, into.Scale(impulse/w.time.Delta), float32(impulse*lever)/w.time.Delta)
	w.pushed, w.yields = id, yields+float32(impulse*ease)
	return w.yields
}

// pressed returns the point of a contact that is most in line with the body's centre, so that a flat push does not tip a crate.
func (w *walker) pressed(c mover.Contact) geom.Vec2 {
	var own convex.Hull
	own.Place(w.own.Hull, convex.Pose{At: w.mover.At, Cos: w.own.Pose.Cos, Sin: w.own.Pose.Sin})
	var touch convex.Contact
	touch.Collide(&c.Obstacle.Hull, &own, convex.Margins{Near: 4 * w.mover.Skin, Slop: w.mover.Skin})
	if touch.Count < 2 {
		return c.Point.Add(w.origin)
	}
	a, face := touch.OnA[0].Add(w.origin), touch.OnA[1].Sub(touch.OnA[0])
	along := w.world.Centre(w.shapeOf(c).Body).Sub(a).Dot(face) / face.LengthSquared()
	return a.Add(face.Scale(fmath.Clamp(along, 0, 1)))
}
