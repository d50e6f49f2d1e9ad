package solver

import (
	"fmt"
	"testing"

	"github.com/weft-engine/weft/core/fmath"
)

func TestStacksStand(t *testing.T) {
	for _, substeps := range []int{1, 2, 4, 8} {
		for _, metre := range []float32{1, 100} {
			t.Run(fmt.Sprint(substeps, "/", metre), func(t *testing.T) {
				r := newRig(t, inUnits(metre), func(s *Settings) { s.Substeps = substeps })
				r.ground()
				height := min(4*substeps, 20)
				var column BodyID
				for i := range height {
					column = r.dynamic(v(20+float32(i%2)/50, 0.5+float32(i)), box(1, 1))
				}
				top := r.pyramid(10)
				r.run(900)
				sink := 0.3 / float64(substeps*substeps)
				r.near("the pyramid's height", r.at(top).Y, 9.5, sink)
				r.near("its drift", r.at(top).X, 0, 0.03)
				r.near("the column's height", r.at(column).Y, float64(height)-0.5, 2*sink+0.02)
				r.near("its lean", r.at(column).X, 20, 0.15)
				r.near("the highest speed", r.fastest(), 0, restSpeed)
			})
		}
	}
}

func TestPyramidHardlySinksAndAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.ground()
	top := r.pyramid(20)
	link := BodyID(0)
	for i := range 5 {
		next := r.dynamic(v(30+float32(i), 20), capsule(0.8, 0.1))
		r.hinge(link, next, v(29.5+float32(i), 20), JointOptions{})
		link = next
	}
	r.surface.Bounce = 1
	r.dynamic(v(-30, 5), circle(0.2))
	r.run(300)
	if n := testing.AllocsPerRun(3, func() { r.run(150) }); n != 0 {
		t.Errorf("150 steps allocate %v times", n)
	}
	r.near("the height", r.at(top).Y, 19.5, 0.02)
	r.near("the drift", r.at(top).X, 0, 0.01)
}

// Contacts are springs in proportion to the lighter mass, so a great load sinks in. It can squeeze a box out.
func TestHeavyOnLight(t *testing.T) {
	for _, c := range []struct {
		shape       Piece
		ratio, sink float64
		substeps    int
	}{
		{box(1, 1), 100, 0.04, 4}, {circle(0.5), 1000, 0.3, 4}, {box(4, 1), 1000, 0.15, 8}, {box(1, 1), 1000, 0.04, 16}, {box(1, 1), 1000, 1.01, 4},
	} {
		for _, drop := range []float32{0, 2} {
			t.Run(fmt.Sprint(c.ratio, "/", c.substeps, "/", drop), func(t *testing.T) {
				r := newRig(t, func(s *Settings) { s.Substeps = c.substeps })
				r.ground()
				light := r.add(BodyOptions{Mass: 1}, v(0, 0.5), 0, c.shape)
				heavy := r.add(BodyOptions{Mass: float32(c.ratio)}, v(0, 1.5+drop), 0, c.shape)
				r.run(600)
				r.near("the light one's height", r.at(light).Y, 0.5, min(c.sink, 0.15))
				r.near("the heavy one's height", r.at(heavy).Y, 1.5, c.sink)
				r.near("the highest speed", r.fastest(), 0, restSpeed)
			})
		}
	}
}

func TestOverlapsPartGently(t *testing.T) {
	shapes := []Piece{circle(0.5), box(1, 1), capsule(1, 0.25), capsule(1, 0)}
	for i := range 15 * 2 {
		r := newRig(t, weightless)
		a, b := r.dynamic(Vec{}, shapes[i/2%4]), r.dynamic(v(0.1, 0.05).Scale(float32(i%2)), shapes[i/8])
		var fastest float32
		r.run(120, func() { fastest = max(fastest, r.fastest()) })
		first := r.Shape(ShapeID(r.bodies[a].shapes))
		if gap := first.Gap(&r.hulls.of[r.bodies[b].shapes], r.Pose(b)).Distance; gap < -Slop || fastest > 1 {
			t.Errorf("%d: the gap is %v, and they reached %v m/s", i, gap, fastest)
		}
	}
}

func TestHeapFromOnePoint(t *testing.T) {
	r := newRig(t)
	r.ground()
	for i := range 60 {
		r.dynamic(v(0, 0.2), []Piece{circle(0.5), box(1, 1)}[i%2])
	}
	var fastest float32
	r.run(600, func() { fastest = max(fastest, r.fastest()) })
	r.near("the highest speed", fastest, 0, 25)
	for _, id := range r.awake {
		if at := r.at(BodyID(id)); at.Y < 0.45 {
			t.Errorf("body %d is at %v", id, at)
		}
	}
	for _, a := range r.active {
		if first, second := r.at(BodyID(a.bodies[0])), r.at(BodyID(a.bodies[1])); a.fixed == 0 && first.Sub(second).Length() < 0.9 {
			t.Errorf("bodies are at %v and %v", first, second)
		}
	}
}

func TestMoreContactsThanColours(t *testing.T) {
	r := newRig(t)
	r.ground()
	tray := r.dynamic(v(0, 0.5), box(80, 1))
	var load []BodyID
	for i := range 60 {
		load = append(load, r.dynamic(v(float32(i-30)*1.25, 1.5), box(1, 1)))
	}
	r.run(120)
	if ends := r.layout.ends; ends[overflow]-ends[overflow-1] < 60-colourCount {
		t.Fatalf("the colours end at %v", ends)
	}
	r.check()
	r.near("the tray's height", r.at(tray).Y, 0.5, Slop)
	for _, id := range load {
		r.near("a box's height", r.at(id).Y, 1.5, Slop)
	}
	r.near("the highest speed", r.fastest(), 0, 1e-2)
}

func TestNoBumpsAtJoins(t *testing.T) {
	shapes := map[string]Piece{"box": box(0.6, 0.5), "circle": circle(0.25), "capsule": capsule(0.6, 0.25)}
	// A curve's radius is positive for a bowl and negative for a hill.
	for _, radius := range []float32{0, 300, -300} {
		for name, shape := range shapes {
			for _, speed := range []float32{0.5, 3, -10, 30} {
				for _, mass := range []float32{1, 20} {
					t.Run(fmt.Sprint(radius, name, speed, "/", mass), func(t *testing.T) {
						var points []Vec
						for i := -150; i <= 150; i++ {
							p := v(float32(i)/2+0.1, 0)
							if radius != 0 {
								p.Y = p.X * p.X / (2 * radius)
							}
							points = append(points, p)
						}
						r := newRig(t, func(s *Settings) { s.Gravity.Y *= mass })
						r.surface.Friction = 0
						r.static(Vec{}, chain(points...)...)
						b := r.dynamic(v(0, 0.25), shape)
						r.run(10)
						r.throw(b, v(speed, 0), 0)
						energy := func() float32 { return r.velocity(b).LengthSquared() + 2*gravity*mass*r.at(b).Y }
						start := energy()
						var jolt, spin float32
						events := 0
						r.run(90, func() {
							slope := float32(0)
							if radius != 0 {
								slope = r.at(b).X / radius
							}
							jolt, spin = max(jolt, fmath.Abs(r.velocity(b).Dot(v(-slope, 1)))), max(spin, fmath.Abs(r.spin(b)))
							events += len(r.Events.Began) + len(r.Events.Ended)
						})
						r.near("the speed off the surface", jolt, 0, 0.05+0.01*float64(fmath.Abs(speed)))
						r.near("the spin", spin, 0, 0.1+0.02*float64(fmath.Abs(speed)))
						// The joins drag less than a friction of 0.005 would.
						r.near("twice the energy", energy(), float64(start), float64(2*0.005*gravity*mass*fmath.Abs(r.at(b).X)))
						r.near("the number of events", float32(events), 0, 0)
					})
				}
			}
		}
	}
}

func TestChainCornersHold(t *testing.T) {
	for name, shape := range map[string]Piece{"box": box(0.5, 0.5), "circle": circle(0.25), "capsule": capsule(0.5, 0.25)} {
		for _, rise := range []float32{-3, -1, -0.2, 0.2, 1, 3} {
			r := newRig(t)
			r.static(Vec{}, chain(v(-2, 2*rise), Vec{}, v(2, 2*rise))...)
			b := r.add(BodyOptions{LockRotation: true}, v(0, 3), 0, shape)
			r.run(180)
			if at := r.at(b); at.Y < 0.24 || at.Y > 2 || r.fastest() > restSpeed {
				t.Errorf("a %s dropped on a corner that rises by %v is at %v, moving at %v", name, rise, at, r.fastest())
			}
		}
	}
}

func TestAStackThatLandsFlatStaysUp(t *testing.T) {
	for _, height := range []float32{0.3, 1, 1.6, 3, 5} {
		r := newRig(t)
		r.ground()
		var top BodyID
		for i := range 3 {
			top = r.dynamic(v(0, height+0.32*float32(i)), box(0.32, 0.32))
		}
		r.run(200)
		r.near("the top one's x", r.at(top).X, 0, 0.01)
		r.near("its height", r.at(top).Y, 0.8, 0.01)
	}
}
