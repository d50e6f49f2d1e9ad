package physics_test

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
)

// A hero is a character that is 48 units tall, in a lab of its own.
type hero struct {
	*lab
	e     entity
	shape collider
	bumps []physics.CharacterBumped
}

var heroShapes = map[string]collider{
	"capsule": {Shape: physics.Capsule, Width: 24, Height: 48, Friction: 0.6},
	"box":     {Width: 24, Height: 48, Friction: 0.6},
	"circle":  {Shape: physics.Circle, Radius: 24, Friction: 0.6},
}

func newHero(t *testing.T, shape collider) *hero {
	h := &hero{shape: shape}
	h.lab = newLab(t, rules(func(r *core.Registrar) {
		r.System(phases.PostPhysics, func(bumps *archetypes.Receiver[physics.CharacterBumped]) {
			h.bumps = append(h.bumps[:0], bumps.Read()...)
		})
	}))
	return h
}

func eachHero(t *testing.T, test func(t *testing.T, h *hero)) {
	for name, shape := range heroShapes {
		t.Run(name, func(t *testing.T) {
			h := newHero(t, shape)
			test(t, h)
			h.noErrors()
		})
	}
}

// put spawns it with its feet at a point.
func (h *hero) put(x, y float32, more ...any) {
	h.e = h.w.Spawn(append(more, position{X: x, Y: y + 24}, h.shape, physics.Character{})...)
}

func (h *hero) feet() vec                { return h.where(h.e).Sub(xy(0, 24)) }
func (h *hero) half() float32            { return max(h.shape.Width/2, h.shape.Radius) }
func (h *hero) footing() physics.Footing { return get[physics.Footing](h.lab, h.e) }
func (h *hero) speed() vec               { return get[physics.Character](h.lab, h.e).Velocity }

func (h *hero) edit(change func(c *physics.Character)) {
	c := get[physics.Character](h.lab, h.e)
	change(&c)
	h.set(h.e, c)
}

func (h *hero) jump(speed float32) { h.edit(func(c *physics.Character) { c.Velocity.Y = speed }) }

// run holds a level speed, and returns how many of the ticks ended in the air.
func (h *hero) run(speed float32, ticks int) (airborne int) {
	for range ticks {
		h.edit(func(c *physics.Character) { c.Velocity.X = speed })
		if h.step(1); !h.footing().Grounded {
			airborne++
		}
	}
	return airborne
}

func (h *hero) block(left, bottom, right, top float32, more ...any) entity {
	return h.w.Spawn(append(more, position{X: (left + right) / 2, Y: (bottom + top) / 2}, collider{Width: right - left, Height: top - bottom, Friction: 0.6})...)
}

func (h *hero) terrain(shape physics.Shape, points ...vec) entity {
	return h.w.Spawn(collider{Shape: shape}, physics.Outline{Points: points})
}

func TestACharacterLandsStandsAndJumps(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		floor := h.floor()
		h.put(0, 100)
		h.step(5)
		equal(t, "its ticks in the air", h.footing().AirTicks, 5)
		for !h.footing().Grounded && h.Ticks() < 60 {
			h.step(1)
		}
		if len(h.bumps) != 1 || h.bumps[0].Collider != floor {
			t.Fatalf("it landed with %v", h.bumps)
		}
		about(t, "the speed of landing", h.bumps[0].Speed, float32(math.Sqrt(2*980*100)), 17)
		h.isAt(h.e, 0, 24, 0.05)
		rest := h.feet()
		h.step(60)
		equal(t, "its place", h.feet(), rest)
		equal(t, "the ground", h.footing().Ground, floor)
		equal(t, "the number awake", h.space.Counts().Awake, 0)

		h.jump(490)
		equal(t, "the ticks in the air", h.run(0, 30), 30)
		about(t, "the jump's height", h.feet().Y, 490*490/(2*980.0), 0.1)
		h.step(40)
		roof := h.block(-100, 80, 100, 90)
		h.jump(490)
		h.step(5)
		equal(t, "the ceiling", h.footing().Ceiling, roof)
		equal(t, "its velocity", h.speed(), vec{})
	})
}

func TestACharacterKeepsItsSpeedOverSeams(t *testing.T) {
	for _, speed := range []float32{7, 130, -900} {
		eachHero(t, func(t *testing.T, h *hero) {
			var points []vec
			for x := float32(-1024); x < 1024; x += 16 {
				h.block(x, -16, x+16, 0)
				h.block(x, 48, x+16, 64)
				points = append(points, xy(x, 500))
			}
			h.terrain(physics.Chain, points...)
			for _, y := range []float32{0, 500} {
				h.put(0, y)
				h.step(2)
				for range 60 {
					equal(t, "the ticks in the air", h.run(speed, 1), 0)
					about(t, "its stride", h.footing().Moved.X, speed/60, 0.01)
					about(t, "its height", h.feet().Y, y, 0.05)
				}
			}
		})
	}
}

func TestACharacterSlidesDownATiledWall(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		for y := float32(-800); y < 200; y += 16 {
			h.block(h.half(), y, 60, y+16)
		}
		h.put(0, 0)
		h.jump(245)
		equal(t, "the ticks in the air", h.run(200, 60), 60)
		h.isAt(h.e, 0, 24+245-490, 0.2)
		about(t, "the wall's normal", h.footing().WallNormal.X, -1, 0.001)
		equal(t, "its level speed", h.speed().X < 1, true)
	})
}

func TestACharacterWalksGentleSlopesAndNotSteepOnes(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Chain, physics.Polygon} {
		eachHero(t, func(t *testing.T, h *hero) {
			h.terrain(shape, xy(-500, -100), xy(-500, 0), xy(0, 0), xy(200, 200), xy(400, 0), xy(600, 0), xy(900, 520), xy(900, -100))
			h.put(-100, 0)
			h.step(2)
			equal(t, "the ticks in the air going up", h.run(300, 40), 0)
			about(t, "its stride", h.footing().Moved.Length(), 5, 0.05)
			h.run(0, 1)
			rest := h.feet()
			h.step(60)
			equal(t, "its place on the slope", h.feet(), rest)
			equal(t, "the ticks in the air over the crest", h.run(600, 90), 0)
			about(t, "its height at the steep slope", h.feet().Y, 0, 0.1)
			equal(t, "there being a wall", h.footing().Wall != 0, true)
			for range 200 {
				if h.footing().Grounded {
					about(t, "the height that it jumps from", h.feet().Y, 0, 0.1)
					h.jump(300)
				}
				if h.run(600, 1); h.feet().Y > 47 {
					t.Fatalf("it has climbed to %v", h.feet())
				}
			}
			h.set(h.e, position{X: 780, Y: 420}, physics.Character{})
			h.run(100, 62)
			about(t, "its height after sliding", h.feet().Y, 0, 0.1)
		})
	}
}

func TestACharacterCanJumpOutOfASteepPit(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		h.terrain(physics.Chain, xy(-100, 300), xy(0, 0), xy(100, 300))
		h.put(20, 250)
		h.step(90)
		equal(t, "the ticks in the air", h.run(0, 10)+h.run(100, 10), 0)
		low := h.feet().Y
		h.jump(300)
		h.run(0, 15)
		about(t, "the jump", h.feet().Y-low, 44.4, 1)
	})
}

func TestACharacterTakesStairs(t *testing.T) {
	for _, speed := range []float32{30, 200, 700} {
		eachHero(t, func(t *testing.T, h *hero) {
			h.floor()
			for i := range float32Range(8) {
				h.block(50+20*i, 0, 400, 11*(i+1))
			}
			wall := h.block(300, 88, 400, 88+14)
			h.put(0, 0)
			h.step(2)
			ticks := int(330 * 60 / speed)
			equal(t, fmt.Sprint("the ticks in the air going up at ", speed), h.run(speed, ticks), 0)
			about(t, "its height", h.feet().Y, 88, 0.1)
			equal(t, "the wall", h.footing().Wall, wall)
			equal(t, fmt.Sprint("the ticks in the air going down at ", speed), h.run(-speed, ticks), 0)
			about(t, "its height", h.feet().Y, 0, 0.1)

			h.edit(func(c *physics.Character) { c.Step = -1 })
			h.run(speed, ticks)
			about(t, "its height with no step", h.feet().Y, 0, 0.1)
		})
	}
}

func float32Range(n int) iter.Seq[float32] {
	return func(yield func(float32) bool) {
		for i := 0; i < n && yield(float32(i)); i++ {
		}
	}
}

func TestACharacterGetsOutOfOverlaps(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		for x := range float32Range(20) {
			for y := range float32Range(8) {
				h.block(16*x-160, -16*y-16, 16*x-144, -16*y)
			}
		}
		h.block(1000, -2000, 3000, 0)
		for _, at := range []vec{{Y: -3}, {X: 5, Y: -20}, {Y: -60}, {X: 2000, Y: -300}} {
			h.put(at.X, at.Y)
			h.step(60)
			about(t, fmt.Sprint("its height from ", at), h.feet().Y, 0, 0.25)
			equal(t, "its being crushed", h.footing().Crushed, false)
			must(t, h.w.Despawn(h.e))
		}
	})
}

func TestACharacterNeverTunnels(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		h.terrain(physics.Loop, xy(-300, 0), xy(300, 0), xy(300, 300), xy(-300, 300))
		h.put(0, 100)
		h.jump(-1e30)
		h.step(1)
		h.isAt(h.e, 0, 24, 0.1)
		h.run(1e5, 2)
		h.isAt(h.e, 300-h.half(), 24, 0.1)
	})
}

func TestACharacterPassesUpThroughOneWayPlatforms(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Box, physics.Segment} {
		eachHero(t, func(t *testing.T, h *hero) {
			floor := h.floor()
			ledge := h.w.Spawn(position{Y: 40}, collider{Shape: shape, Width: 100, Height: 4, OneWay: true})
			h.put(-120, 0)
			h.run(120, 60)
			h.isAt(h.e, 0, 24, 0.2)
			h.jump(250)
			h.run(0, 60)
			equal(t, "the ground after too low a jump", h.footing().Ground, floor)
			h.jump(400)
			h.step(60)
			equal(t, "the ground", h.footing().Ground, ledge)
			h.edit(func(c *physics.Character) { c.Drop = true })
			h.step(40)
			equal(t, "the ground after dropping", h.footing().Ground, floor)
		})
	}
}

func TestATopDownCharacterSlidesAlongWalls(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		h.floor()
		h.block(300, 0, 400, 500)
		h.put(0, 50)
		walk := func(ticks int) {
			for range ticks {
				h.set(h.e, physics.Character{TopDown: true, Velocity: xy(120, -120)})
				h.step(1)
			}
		}
		walk(60)
		h.isAt(h.e, 120, 24, 0.1)
		equal(t, "its velocity", h.speed(), xy(120, 0))
		equal(t, "its being grounded", h.footing().Grounded, false)
		walk(120)
		h.isAt(h.e, 300-h.half(), 24, 0.1)
		equal(t, "its velocity in the corner", h.speed(), vec{})
	})
}

func TestACharacterWorksInMetresAndUpsideDown(t *testing.T) {
	h := newHero(t, collider{})
	*h.settings() = physics.Settings{Gravity: xy(0, 9.8), UnitsPerMeter: 1}
	h.block(-50, 0, 50, 1)
	h.block(2, -0.3, 50, 0)
	h.e = h.w.Spawn(position{Y: -2}, body{Mass: 80}, collider{Shape: physics.Capsule, Width: 0.6, Height: 1.8}, physics.Character{})
	h.step(60)
	equal(t, "the ticks in the air", h.run(4, 60), 0)
	h.isAt(h.e, 4, -1.2, 0.05)
	h.noErrors()
}

func TestACharacterReportsBadInputOnce(t *testing.T) {
	nan := float32(math.NaN())
	corner := physics.Outline{Points: []vec{{}, {X: 40}, {X: 40, Y: 10}, {X: 10, Y: 10}, {X: 10, Y: 40}, {Y: 40}}}
	for i, parts := range [][]any{
		{physics.Character{}},
		{physics.Character{}, collider{Sensor: true}},
		{physics.Character{}, collider{Shape: physics.Segment}},
		{physics.Character{}, collider{Shape: physics.Polygon}, corner},
		{physics.Character{Velocity: xy(nan, 0)}, collider{}},
		{physics.Character{MaxSlope: 45}, collider{}},
		{physics.Character{Step: nan}, collider{}},
		{physics.Character{Up: xy(nan, 1)}, collider{}},
	} {
		h := newHero(t, collider{})
		h.floor()
		h.e = h.w.Spawn(append(parts, position{Y: 50})...)
		for range 10 {
			h.set(h.e, parts[0])
			h.step(1)
		}
		if errs := h.Errors(); len(errs) != 1 {
			t.Errorf("case %d gave %v", i, errs)
		}
		h.set(h.e, physics.Character{}, collider{})
		h.step(60)
		h.isAt(h.e, 0, 16, 0.1)
	}
}

// roughen fills a closed room with hills, boulders and ledges.
func (h *hero) roughen(random *core.Rand) {
	points := []vec{{X: 600, Y: 600}, {X: -600, Y: 600}}
	for x := float32(-600); x <= 600; x += random.Range(8, 70) {
		points = append(points, xy(x, random.Range(-40, 20)))
	}
	h.terrain(physics.Loop, points...)
	for range 25 {
		shape := collider{Shape: physics.Shape(random.IntN(4)), Width: random.Range(10, 90), Height: random.Range(5, 40), Angle: random.Range(-1, 1)}
		h.w.Spawn(position{X: random.Range(-600, 600), Y: random.Range(-20, 200)}, shape)
	}
}

func TestAWanderingCharacterNeverEndsInsideOrStuck(t *testing.T) {
	seeds := uint64(5)
	if os.Getenv("WEFT_FULL") == "1" {
		seeds = 100
	}
	for seed := range seeds {
		eachHero(t, func(t *testing.T, h *hero) {
			random := core.NewRand(seed)
			h.roughen(&random)
			h.put(0, 400)
			inner := h.shape
			inner.Width, inner.Height, inner.Radius = max(inner.Width-1.2, 0), max(inner.Height-1.2, 0), max(inner.Radius-0.6, 0)
			var speed float32
			hung := 0
			for range 1500 {
				if random.Chance(0.04) {
					speed = random.Range(-600, 600) * float32(random.IntN(3))
				}
				if h.footing().Grounded && random.Chance(0.04) {
					h.jump(random.Range(100, 700))
				}
				h.run(speed, 1)
				in, f := h.space.Overlapping(nil, inner, h.where(h.e), physics.Filter{Ignore: h.e}), h.footing()
				if hung++; f.Grounded || f.Moved.Length() > 0.01 {
					hung = 0
				}
				if len(in) > 0 || hung > 5 || f.Crushed || h.feet().Y < -41 || h.speed().Y < -1200 {
					t.Fatalf("seed %d, tick %d: it is at %v, in %v, going %v, at a wall facing %v", seed, h.Ticks(), h.feet(), in, h.speed(), f.WallNormal)
				}
			}
		})
	}
}

func TestCharactersRewindAndAllocateNothing(t *testing.T) {
	h := newHero(t, heroShapes["capsule"])
	random := core.NewRand(1)
	h.roughen(&random)
	for i := range float32Range(6) {
		h.crate(60*i-170, 300)
		h.put(60*i-150, 400)
	}
	h.run(150, 70)
	var snapshot archetypes.Snapshot
	must(t, h.w.Snapshot(&snapshot))
	touching := maps.Clone(h.touching)
	h.run(-200, 120)
	want := hash(t, h.App)
	must(t, h.w.Restore(&snapshot))
	h.touching = touching
	h.run(-200, 120)
	equal(t, "the hash", hash(t, h.App), want)

	app := start(t, nil, physics.Package{})
	app.World().Spawn(collider{Width: 1e5})
	app.World().Spawn(position{Y: 40}, collider{}, physics.Character{Velocity: xy(100, 0)})
	must(t, app.Step(60))
	equal(t, "the allocations", testing.AllocsPerRun(50, func() { _ = app.Step(1) }), 0)
}
