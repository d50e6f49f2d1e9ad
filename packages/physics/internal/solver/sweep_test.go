package solver

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft-engine/weft/core"
)

func TestBulletsNeverPassAThinWall(t *testing.T) {
	var points []Vec
	for i := -100; i <= 100; i++ {
		points = append(points, v(float32(2*i), 0))
	}
	walls := map[string][]Piece{"box": {box(400, 0.02)}, "segment": {capsule(400, 0)}, "chain": chain(points...)}
	for wallName, wall := range walls {
		for kind := range kindCount {
			for _, shapeName := range []string{"circle", "box", "rod", "pair"} {
				t.Run(fmt.Sprint(wallName, "/", kind, "/", shapeName), func(t *testing.T) {
					random, passed := core.NewRand(1), 0
					for i := range sample(30) {
						r := newRig(t, weightless, inUnits([]float32{1, 100}[i%2]))
						facing := random.Range(-math.Pi, math.Pi)
						target := r.add(BodyOptions{Kind: kind, Mass: 1e4}, Vec{}, facing, wall...)
						if kind != Static {
							r.throw(target, v(0, random.Range(-20, 20)).Rotate(facing), 0)
						}
						size, spin := []float32{0.01, 0.05, 0.25, 1}[i/2%4], random.Range(-50, 50)
						shape := []Piece{circle(size / 2)}
						switch shapeName {
						case "box":
							shape[0] = box(size, size)
						case "rod":
							shape[0], spin = box(2*size, size/10), 3*spin
						case "pair":
							shape = append(shape, capsule(2*size, size/10))
						}
						r.surface.Bounce = float32(i / 8 % 3 / 2)
						start := v(random.Range(-1, 1), random.Range(1.1, 12)).Rotate(facing)
						b := r.add(BodyOptions{Bullet: kind == Dynamic}, start, random.Range(-3, 3), shape...)
						r.throw(b, v(0, -500).Rotate(facing+random.Range(-1.3, 1.3)), spin)
						for step := range 12 {
							r.run(1)
							if at := r.Pose(target).Local(r.Centre(b)).Scale(1 / r.settings.Metre); at.Y < 0 {
								if passed++; passed < 3 {
									t.Errorf("case %d, of size %v, is at %v from the wall in step %d", i, size, at, step)
								}
								break
							}
						}
					}
					if passed > 2 {
						t.Errorf("%d passed", passed)
					}
				})
			}
		}
	}
}

func TestBulletsStayInARoom(t *testing.T) {
	for _, metre := range []float32{1, 100} {
		r, random := newRig(t, inUnits(metre)), core.NewRand(2)
		r.surface.Bounce = 0.9
		r.static(Vec{}, chain(v(0, -3), v(3, -3), v(3, 3), v(-3, 3), v(-3, -3), v(0, -3))...)
		for i := range 30 {
			b := r.dynamic(v(float32(i%6)*0.8-2, float32(i/6)-2), []Piece{circle(0.05), box(0.2, 0.2), box(0.6, 0.04)}[i%3])
			r.throw(b, v(500, 0).Rotate(random.Range(-3, 3)), random.Range(-100, 100))
		}
		r.run(sample(300))
		for _, id := range r.awake {
			if at := r.at(BodyID(id)); max(at.X, -at.X, at.Y, -at.Y) > 3 {
				t.Errorf("body %d is at %v", id, at)
			}
		}
	}
}

func TestOneWayPlatform(t *testing.T) {
	shapes := map[string]Piece{"box": box(0.5, 0.5), "circle": circle(0.25), "capsule": capsule(0.3, 0.25)}
	platforms := map[string][]Piece{"box": {box(4, 0.2)}, "chain": chain(v(-2, 0.1), v(-0.1, 0.1), v(0.1, 0.1), v(2, 0.1))}
	for name, shape := range shapes {
		for platformName, platform := range platforms {
			t.Run(name+" on "+platformName, func(t *testing.T) {
				launch := func(from, velocity Vec, changes ...func(*Settings)) (*rig, BodyID) {
					r := newRig(t, changes...)
					r.surface.Up = v(0, 1)
					r.static(v(0, -0.1), platform...)
					r.surface.Up = Vec{}
					b := r.dynamic(from, shape)
					r.throw(b, velocity, 0)
					return r, b
				}
				for _, speed := range []float32{0, -5, -14, -50, 8, 15} {
					for phase := float32(2); phase < 2.3; phase += 0.04 {
						r, b := launch(v(0, phase), v(0, speed))
						if speed > 0 {
							r.Teleport(b, v(0, -phase), 0)
						}
						r.run(240)
						r.near(fmt.Sprint("the height after ", speed), r.at(b).Y, 0.25, 2*Slop)
					}
				}
				for _, speed := range []float32{1, 20, 500} {
					r, b := launch(v(0, 1), v(0, -speed))
					r.run(5, func() {
						if r.at(b).Y < 0.1 {
							t.Errorf("from above at %v, it is at %v", speed, r.at(b))
						}
					})
					r, b = launch(v(0, -1), v(0, speed), weightless)
					r.run(120)
					r.near("the speed from below", r.velocity(b).Y, float64(speed), 1e-3)
					r, b = launch(v(-3, -0.15), v(speed, 0), weightless)
					r.run(360)
					r.near(fmt.Sprint("the change of speed from the side at ", speed), r.velocity(b).Sub(v(speed, 0)).Length(), 0, 1e-3)
				}
				// A jump that gets only part of the way through falls back.
				for _, top := range []float64{-0.1, 0.05, 0.15} {
					r, b := launch(v(0, -1), v(0, float32(math.Sqrt(2*gravity*(1+top)))))
					if r.run(90); r.at(b).Y > -1 {
						t.Errorf("a jump to %v ends at %v", top, r.at(b))
					}
				}
			})
		}
	}
}

func TestOneWayPlatformStopsBullets(t *testing.T) {
	random := core.NewRand(1)
	for i := range sample(100) {
		r := newRig(t)
		r.surface.Up = v(0, 1)
		r.static(Vec{}, capsule(400, 0))
		r.surface.Up = Vec{}
		size := random.Range(0.02, 0.5)
		b := r.add(BodyOptions{}, v(0, random.Range(1, 9)), random.Range(-3, 3), []Piece{circle(size / 2), box(size, size)}[i%2])
		r.throw(b, v(0, -500).Rotate(random.Range(-1, 1)), 0)
		if r.run(12); r.at(b).Y < 0 {
			t.Errorf("case %d, of size %v, is at %v", i, size, r.at(b))
		}
	}
}

func TestSensorSeesEachPassOnce(t *testing.T) {
	for _, speed := range []float32{2, 20, 100, 500} {
		for phase := float32(0); phase < 1; phase += 0.03 {
			r := newRig(t, weightless)
			r.surface.Sensor = true
			r.static(Vec{}, box(0.1, 4), box(0.3, 1))
			sensor := r.tags
			r.surface.Sensor = false
			b := r.dynamic(v(-1-phase*speed/60, 0), circle(0.1))
			r.throw(b, v(speed, 0), 0)
			var began, ended []Touch
			r.run(90, func() { began, ended = append(began, r.Events.Began...), append(ended, r.Events.Ended...) })
			if len(began) != 1 || len(ended) != 1 || !began[0].Sensor || began[0].A != sensor || r.velocity(b) != v(speed, 0) {
				t.Errorf("at %v m/s and phase %v: began %v, ended %v", speed, phase, began, ended)
			}
		}
	}
}
