package solver

import (
	"fmt"
	"math"
	"testing"
)

func TestFreeFall(t *testing.T) {
	for _, metre := range []float32{1, 100} {
		r := newRig(t, inUnits(metre))
		b := r.dynamic(Vec{}, circle(0.5))
		r.throw(b, v(3, 0), 1)
		r.run(120)
		// A substep moves at the speed that it ends with.
		r.near("the fall", -r.at(b).Y, gravity*2*(2+1.0/240)/2, 1e-3)
		r.near("the speed", -r.velocity(b).Y, 2*gravity, 1e-3)
		r.near("the way across", r.at(b).X, 6, 1e-3)
		r.near("the angle", r.angle(b), 2, 1e-3)
	}
}

func TestDampingForcesAndImpulses(t *testing.T) {
	r := newRig(t, weightless)
	damped := r.add(BodyOptions{Damping: 1, SpinDamping: 2}, v(0, 10), 0, circle(1))
	pushed, kicked := r.dynamic(Vec{}, box(2, 3)), r.dynamic(v(0, -10), box(2, 3))
	r.throw(damped, v(1, 0), 1)
	r.Kick(kicked, v(12, 0), 13)
	for range 60 {
		r.Push(pushed, v(12, 0), 6.5)
		r.run(1)
	}
	r.near("the damped speed", r.velocity(damped).X, math.Exp(-1), 2e-3)
	r.near("the damped spin", r.spin(damped), math.Exp(-2), 2e-3)
	r.near("the pushed speed", r.velocity(pushed).X, 2, 1e-3)
	r.near("the pushed spin", r.spin(pushed), 1, 1e-3)
	r.near("the kicked speed", r.velocity(kicked).X, 2, 1e-5)
	r.near("the kicked spin", r.spin(kicked), 2, 1e-5)
}

func TestBounceHeight(t *testing.T) {
	for name, shape := range map[string]Piece{"circle": circle(0.5), "box": box(1, 1), "capsule": capsule(1, 0.5)} {
		for _, bounce := range []float32{0, 0.3, 0.5, 0.8, 1} {
			for _, onGround := range []bool{false, true} {
				t.Run(fmt.Sprint(name, bounce, onGround), func(t *testing.T) {
					for height := float32(2); height < 6; height += 0.37 {
						r, own := newRig(t), bounce
						if onGround {
							r.surface.Bounce, own = bounce, 0
						}
						r.ground()
						r.surface.Bounce = own
						b := r.dynamic(v(0, 0.5+height), shape)
						var top float32
						hits := 0
						r.run(180, func() {
							if hits += len(r.Events.Hits); hits == 1 {
								top = max(top, r.at(b).Y-0.5)
							}
						})
						r.near(fmt.Sprint("the bounce from ", height), top, float64(bounce*bounce*height), 0.03*float64(height))
					}
				})
			}
		}
	}
}

func TestElasticBallLosesLittle(t *testing.T) {
	r := newRig(t)
	r.surface.Bounce = 1
	r.ground()
	b := r.dynamic(v(0, 3.5), circle(0.5))
	r.run(3000)
	var top float32
	r.run(120, func() { top = max(top, r.at(b).Y-0.5) })
	// It gains nothing, and loses under 2% in each bounce.
	r.near("the height after 30 bounces", top, 2.3, 0.7)
}

// onSlope lays a shape of height 1 on a slope, and returns its acceleration downhill.
func onSlope(t *testing.T, angle float64, friction float32, shape Piece) (*rig, float32) {
	r, a := newRig(t), float32(angle)
	r.surface.Friction = friction
	r.add(BodyOptions{Kind: Static}, v(0, -1).Rotate(a), a, box(200, 2))
	b := r.add(BodyOptions{}, v(0, 0.5).Rotate(a), a, shape)
	r.run(30)
	before := r.velocity(b)
	r.run(120)
	return r, r.velocity(b).Sub(before).Dot(v(-1, 0).Rotate(a)) / 2
}

func TestSlope(t *testing.T) {
	for _, friction := range []float64{0.1, 0.3, 0.6, 1} {
		for _, past := range []float64{-0.05, -0.01, 0.01, 0.2} {
			angle := math.Atan(friction) + past
			r, got := onSlope(t, angle, float32(friction), box(3, 1))
			r.near(fmt.Sprint("the acceleration at ", friction, past), got, max(gravity*(math.Sin(angle)-friction*math.Cos(angle)), 0), 0.02)
			if past < 0 {
				r.near("the creep", r.fastest(), 0, 1e-3)
			}
		}
	}
}

func TestRolling(t *testing.T) {
	r, got := onSlope(t, 0.3, 0.6, circle(0.5))
	r.near("a disc's acceleration", got, 2.0/3*gravity*math.Sin(0.3), 0.02)

	r = newRig(t)
	r.ground()
	b := r.dynamic(v(0, 0.5), circle(0.5))
	r.throw(b, v(6, 0), 0)
	r.run(600)
	r.near("a skidding disc's last speed", r.velocity(b).X, 4, 0.02)
	r.near("its spin", r.spin(b), -8, 0.04)
	r.near("its height", r.at(b).Y, 0.5, Slop)
}

func TestBelt(t *testing.T) {
	r := newRig(t)
	r.surface.Belt = 2
	r.ground()
	r.surface.Belt = 0
	b := r.dynamic(v(0, 0.25), box(1, 0.5))
	r.run(12)
	r.near("the speed while it slips", r.velocity(b).X, 0.6*gravity*0.2, 0.05)
	r.run(60)
	r.near("the last speed", r.velocity(b).X, 2, 1e-3)
}

func TestMomentum(t *testing.T) {
	shapes := []Piece{circle(0.5), box(1, 2), capsule(1, 0.3)}
	for i := range 27 {
		r := newRig(t, weightless)
		r.surface.Bounce = float32(i/9) / 2
		a := r.add(BodyOptions{}, v(-2, 0.3), 0.4, shapes[i%3])
		r.surface.Density = 3
		b := r.add(BodyOptions{}, v(2, 0), 1, shapes[i/3%3])
		r.throw(a, v(5, 0), 1)
		r.throw(b, v(-2, 0), 0)
		r.Weigh()
		totals := func() (linear Vec, angular, energy float32) {
			for _, id := range []BodyID{a, b} {
				mass, inertia := r.Mass(id)
				p, spin := r.velocity(id).Scale(mass), r.spin(id)
				linear, angular, energy = linear.Add(p), angular+r.at(id).Cross(p)+inertia*spin, energy+p.Dot(r.velocity(id))+inertia*spin*spin
			}
			return linear, angular, energy
		}
		linear, angular, energy := totals()
		hits := 0
		r.run(90, func() { hits += len(r.Events.Hits) })
		linearNow, angularNow, energyNow := totals()
		r.near(fmt.Sprint(i, ": the change of momentum"), linearNow.Sub(linear).Length(), 0, 1e-3)
		r.near(fmt.Sprint(i, ": the angular momentum"), angularNow, float64(angular), 0.2)
		if hits == 0 || energyNow > 1.03*energy {
			t.Errorf("%d: after %d hits, twice the energy has gone from %v to %v", i, hits, energy, energyNow)
		}
	}
}

func TestHeadOnCollision(t *testing.T) {
	for _, bounce := range []float64{0, 0.5, 1} {
		r := newRig(t, weightless)
		r.surface.Bounce = float32(bounce)
		a, b := r.add(BodyOptions{Mass: 1}, v(-2, 0), 0, circle(0.5)), r.add(BodyOptions{Mass: 3}, Vec{}, 0, circle(0.5))
		r.throw(a, v(4, 0), 0)
		var hits []Hit
		r.run(60, func() { hits = append(hits, r.Events.Hits...) })
		r.near("the first's speed", r.velocity(a).X, 1-3*bounce, 0.01)
		r.near("the second's speed", r.velocity(b).X, 1+bounce, 0.01)
		if len(hits) != 1 {
			t.Fatalf("hits: %v", hits)
		}
		r.near("the hit's speed", hits[0].Speed, 4, 0.01)
		r.near("the hit's impulse", hits[0].Impulse, 3*(1+bounce), 0.05)
	}
}
