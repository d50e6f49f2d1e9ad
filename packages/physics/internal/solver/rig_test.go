package solver

import (
	"math"
	"os"
	"testing"

	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

const (
	tick    = float32(1.0 / 60)
	gravity = 10
)

// A rig is a world that is built and read in metres, whatever its own unit.
type rig struct {
	*World
	t    *testing.T
	tags uint64
	// surface is what the next collider is given.
	surface Surface
}

func newRig(t *testing.T, changes ...func(*Settings)) *rig {
	settings := Settings{Gravity: v(0, -gravity), Metre: 1, Substeps: 4}
	for _, change := range changes {
		change(&settings)
	}
	settings.Gravity = settings.Gravity.Scale(settings.Metre)
	r := &rig{World: New(new(State)), t: t, surface: Surface{Layers: 1, Mask: 1, Density: 1, Friction: 0.6}}
	r.Configure(settings)
	return r
}

func weightless(s *Settings) { s.Gravity = Vec{} }
func sleepy(s *Settings)     { s.Sleep = true }

func inUnits(metre float32) func(*Settings) { return func(s *Settings) { s.Metre = metre } }

func v(x, y float32) Vec { return Vec{X: x, Y: y} }

func box(width, height float32) Piece { return Piece{Hull: convex.Box(width, height)} }
func circle(radius float32) Piece     { return Piece{Hull: convex.New(radius, Vec{})} }

// capsule lies level, and is a segment if it has no radius.
func capsule(length, radius float32) Piece {
	return Piece{Hull: convex.New(radius, v(-length/2, 0), v(length/2, 0))}
}

func chain(points ...Vec) (pieces []Piece) {
	for i := range len(points) - 1 {
		p := Piece{Hull: convex.New(0, points[i], points[i+1])}
		if i > 0 {
			p.Neighbours[0] = points[i-1].Sub(points[i]).Normalize()
		}
		if i+2 < len(points) {
			p.Neighbours[1] = points[i+2].Sub(points[i+1]).Normalize()
		}
		pieces = append(pieces, p)
	}
	return pieces
}

func (r *rig) add(options BodyOptions, at Vec, angle float32, pieces ...Piece) BodyID {
	r.tags++
	options.Tag, options.GravityScale = r.tags, 1
	id := r.AddBody(options, at.Scale(r.settings.Metre), angle)
	if len(pieces) > 0 {
		r.attach(id, pieces...)
	}
	return id
}

func (r *rig) attach(id BodyID, pieces ...Piece) ColliderID {
	scaled := make([]Piece, len(pieces))
	for i, p := range pieces {
		for j := range p.Hull.Points {
			p.Hull.Points[j] = p.Hull.Points[j].Scale(r.settings.Metre)
		}
		p.Hull.Radius *= r.settings.Metre
		scaled[i] = p
	}
	r.tags++
	r.surface.Tag = r.tags
	return r.AddCollider(id, r.surface, scaled)
}

func (r *rig) dynamic(at Vec, pieces ...Piece) BodyID { return r.add(BodyOptions{}, at, 0, pieces...) }

func (r *rig) static(at Vec, pieces ...Piece) BodyID {
	return r.add(BodyOptions{Kind: Static}, at, 0, pieces...)
}

func (r *rig) ground() BodyID { return r.static(v(0, -1), box(400, 2)) }

func (r *rig) pyramid(rows int) (top BodyID) {
	for i := range rows {
		for j := range rows - i {
			top = r.dynamic(v(float32(2*j-(rows-1-i))/2, 0.5+float32(i)), box(1, 1))
		}
	}
	return top
}

func (r *rig) throw(id BodyID, velocity Vec, spin float32) {
	r.SetVelocity(id, velocity.Scale(r.settings.Metre), spin)
}

func (r *rig) at(id BodyID) Vec { return r.Pose(id).At.Scale(1 / r.settings.Metre) }

func (r *rig) angle(id BodyID) float32 { return r.bodies[id].angle }
func (r *rig) spin(id BodyID) float32  { return r.motions[id].Spin }

func (r *rig) velocity(id BodyID) Vec {
	velocity, _ := r.Velocity(id)
	return velocity.Scale(1 / r.settings.Metre)
}

// run calls each function after every step.
func (r *rig) run(steps int, each ...func()) {
	r.t.Helper()
	for range steps {
		if r.Step(tick); len(r.Events.Lost) > 0 {
			r.t.Fatalf("step %d lost the bodies %v", r.steps, r.Events.Lost)
		}
		for _, f := range each {
			f()
		}
	}
}

func (r *rig) near(what string, got float32, want, tolerance float64) {
	r.t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		r.t.Errorf("%s is %v, want %.5g within %.3g", what, got, want, tolerance)
	}
}

func (r *rig) fastest() (speed float32) {
	for _, id := range r.awake {
		speed = max(speed, r.velocity(BodyID(id)).Length())
	}
	return speed
}

// period returns the mean seconds between the rises of a value through zero.
func (r *rig) period(steps int, value func() float32) float32 {
	var rises []float32
	last := value()
	r.run(steps, func() {
		now := value()
		if last < 0 && now >= 0 {
			rises = append(rises, float32(r.steps)-now/(now-last))
		}
		last = now
	})
	if len(rises) < 2 {
		r.t.Fatalf("it swung %d times", len(rises))
	}
	return (rises[len(rises)-1] - rises[0]) / float32(len(rises)-1) * tick
}

// sample returns how many of some seeded cases to run.
func sample(quick int) int {
	if os.Getenv("WEFT_FULL") != "" {
		return 20 * quick
	}
	return quick
}
