package motion

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// Path is a route for any number of followers. Its points are in its entity's own space, but for a [Follower] on that same
// entity they are positions.
type Path struct {
	Points []geom.Vec2 `doc:"What it passes through."`
	Closed bool        `doc:"Joins the last point to the first."`
	Smooth bool        `doc:"Curves through the points, with no corner, loop or cusp within a segment."`
}

// Segments returns the number of pieces between the points.
func (p *Path) Segments() int {
	if p.Closed && len(p.Points) > 1 {
		return len(p.Points)
	}
	return max(len(p.Points)-1, 0)
}

// At returns the place that lies a part, from 0 to 1, along a segment, and the direction there, at no particular length.
func (p *Path) At(segment int, part float32) (at, direction geom.Vec2) {
	if len(p.Points) == 0 {
		return at, direction
	}
	c := p.curve(min(max(segment, 0), max(p.Segments()-1, 0)))
	return c.at(part), c.direction(part)
}

// A curve is a cubic, with its coefficients from the constant one up.
type curve [4]geom.Vec2

func (c *curve) at(t float32) geom.Vec2 {
	return c[3].Scale(t).Add(c[2]).Scale(t).Add(c[1]).Scale(t).Add(c[0])
}

func (c *curve) direction(t float32) geom.Vec2 {
	return c[3].Scale(float32(3 * t)).Add(c[2].Scale(2)).Scale(t).Add(c[1])
}

// curve returns a segment of a centripetal Catmull-Rom spline, or of the straight line.
func (p *Path) curve(segment int) curve {
	point := func(i int) geom.Vec2 {
		if n := len(p.Points); p.Closed {
			return p.Points[(i+n)%n]
		}
		return p.Points[min(max(i, 0), len(p.Points)-1)]
	}
	from, to := point(segment), point(segment+1)
	chord := to.Sub(from)
	span := fmath.Sqrt(chord.Length())
	if !p.Smooth || span == 0 {
		return curve{from, chord}
	}
	// The tangent where the chord meets a neighbouring one weighs the two by the roots of their lengths.
	tangent := func(other geom.Vec2) geom.Vec2 {
		beside := fmath.Sqrt(other.Length())
		if beside == 0 {
			return chord
		}
		return chord.Scale(beside / (beside + span)).Add(other.Scale(float32(span*span) / float32(beside*(beside+span))))
	}
	start, end := tangent(from.Sub(point(segment-1))), tangent(point(segment+2).Sub(to))
	return curve{from, start, chord.Scale(3).Sub(start.Scale(2)).Sub(end), start.Add(end).Sub(chord.Scale(2))}
}

// Follower puts its entity on a [Path], and moves it along at an even speed in the world.
type Follower struct {
	Path    archetypes.Entity `doc:"The entity with the path."`
	Speed   float32           `weft:"min=0" doc:"In units a second; zero means 100."`
	Repeat  Repeat            `doc:"What follows the path's end."`
	Orient  bool              `doc:"Turns the entity's right side the way it is going."`
	Stopped bool              `doc:"Stands still. It is set at the end of a path that is followed once."`

	Segment int     `weft:"min=0" doc:"The segment that it is on."`
	Part    float32 `weft:"min=0,max=1" doc:"How far along that."`
	Back    bool    `doc:"Whether it goes towards the start."`
}

type follower struct {
	Entity   archetypes.Entity
	Follower *Follower
	Position *transform.Position
	Rotation *transform.Rotation
}

func (t *travellers) follow(row follower, seconds float32, commands *archetypes.Commands) {
	f, owner := row.Follower, cmp.Or(row.Follower.Path, row.Entity)
	path, _ := t.paths.Get(owner)
	if len(path.Points) == 0 {
		return
	}
	pose, _ := t.places.global.Of(owner)
	// A path that moved with its own follower would run away from it.
	if owner == row.Entity {
		var ok bool
		if pose, ok = t.places.around(owner); !ok {
			pose = transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}}
		}
	}
	segments, jumped := path.Segments(), false
	if f.Segment = min(max(f.Segment, 0), max(segments-1, 0)); !(f.Part >= 0) {
		f.Part = 0
	}
	f.Part = min(f.Part, 1)
	left := float32(speedOr(f.Speed) * seconds)
	for idle, legs := 0, 0; !f.Stopped && idle < segments && legs < mostLegs; legs++ {
		c, before := path.curve(f.Segment), left
		if left = f.advance(&c, pose.Scale, left); left < 0 {
			break
		}
		if idle++; left != before {
			idle = 0
		}
		if ended, point := f.cross(&path); ended {
			t.arrivals.Send(Arrived{row.Entity, point, f.Stopped})
			jumped = jumped || f.Repeat == Loop && !path.Closed
		}
	}
	at, direction := path.At(f.Segment, f.Part)
	if *row.Position = t.places.position(row.Entity, pose.Apply(at)); jumped {
		transform.Teleport(commands, row.Entity, *row.Position)
	}
	if f.Back {
		direction = direction.Scale(-1)
	}
	if f.Orient && direction != (geom.Vec2{}) {
		row.Rotation.Angle = t.places.angle(row.Entity, direction.Mul(pose.Scale).Rotate(pose.Angle).Angle())
	}
}

// advance goes a distance along a segment. It returns how much of that is left at the segment's end, or -1 if it stops short.
func (f *Follower) advance(c *curve, scale geom.Vec2, distance float32) (left float32) {
	// A curve is measured in chords, and a line in one.
	step, end := float32(1.0/32), float32(1)
	if c[2] == (geom.Vec2{}) && c[3] == (geom.Vec2{}) {
		step = 1
	}
	if f.Back {
		step, end = -step, 0
	}
	for f.Part != end {
		from, next := c.at(f.Part), fmath.Clamp(f.Part+step, 0, 1)
		length := c.at(next).Sub(from).Mul(scale).Length()
		if length > distance {
			// The speed varies along a chord, so the first guess is measured again.
			reach := float32((next - f.Part) * (distance / length))
			if reached := c.at(f.Part + reach).Sub(from).Mul(scale).Length(); reached > distance/2 && fmath.Abs(step) < 1 {
				reach = float32(reach * (distance / reached))
			}
			f.Part = fmath.Clamp(f.Part+reach, 0, 1)
		}
		if !(length <= distance) {
			return -1
		}
		f.Part, distance = next, distance-length
	}
	return distance
}

// cross leaves a segment at its end, and reports whether that is an end of the path, and at which point.
func (f *Follower) cross(path *Path) (ended bool, point int) {
	last := path.Segments() - 1
	switch {
	case f.Back && f.Segment > 0:
		f.Segment, f.Part = f.Segment-1, 1
		return false, 0
	case !f.Back && f.Segment < last:
		f.Segment, f.Part = f.Segment+1, 0
		return false, 0
	case !f.Back:
		point = (last + 1) % len(path.Points)
	}
	switch {
	case f.Repeat == Once:
		f.Stopped = true
	case f.Repeat == PingPong:
		f.Back = !f.Back
	case f.Back:
		f.Segment, f.Part = last, 1
	default:
		f.Segment, f.Part = 0, 0
	}
	return true, point
}
