package physics_test

import (
	"fmt"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
)

// lift has its top at a height of zero.
func (h *hero) lift(oneWay bool) entity {
	return h.w.Spawn(position{Y: -5}, body{Kind: physics.Kinematic}, collider{Width: 300, Height: 10, OneWay: oneWay})
}

func TestACharacterRidesPlatforms(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		eachHero(t, func(t *testing.T, h *hero) {
			lift := h.lift(oneWay)
			h.put(-h.half(), 0)
			other := h.e
			h.put(h.half(), 0)
			h.step(3)
			for _, v := range []velocity{{X: 200}, {Y: 900}, {X: -300, Y: -2500}, {}} {
				h.set(lift, v)
				equal(t, fmt.Sprint("the ticks in the air at ", v), h.run(0, 20), 0)
				at := h.where(lift)
				h.isAt(h.e, at.X+h.half(), at.Y+29, 0.2)
				h.isAt(other, at.X-h.half(), at.Y+29, 0.2)
				about(t, "the ground's speed", h.footing().GroundVelocity.Y, v.Y, 0.1)
			}
			must(t, h.w.Despawn(other))

			h.set(lift, velocity{X: 200, Y: 100})
			h.step(2)
			h.jump(300)
			about(t, "the ticks of a jump", float32(h.run(0, 60)), 36, 2)
			about(t, "its place after it", h.feet().X-h.where(lift).X, h.half(), 4)

			h.set(lift, velocity{Spin: 0.5})
			equal(t, "the ticks in the air while turning", h.run(0, 60), 0)
			about(t, "its place along it", h.where(h.e).Sub(h.where(lift)).Rotate(-0.5).X, h.half()+6, 12)
			if h.set(lift, velocity{Y: -400}); oneWay {
				h.step(2)
				h.edit(func(c *physics.Character) { c.Drop = true })
				equal(t, "the ticks in the air after dropping", h.run(0, 60), 60)
			}
		})
	}
}

func TestARisingPlatformCatchesAFallingCharacter(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		lift := h.lift(true)
		h.set(lift, velocity{Y: 4000})
		h.put(0, 300)
		h.jump(-2000)
		h.step(20)
		equal(t, "the ground", h.footing().Ground, lift)
	})
}

func TestABeltAndAParentCarryACharacter(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		belt := h.w.Spawn(position{Y: -5}, body{Kind: physics.Kinematic}, collider{Width: 900, Height: 10, Belt: 60})
		h.put(0, 5, parent{Entity: belt})
		h.step(1)
		h.step(60)
		h.isAt(h.e, 60, 24, 0.2)
		h.set(belt, velocity{X: 100, Y: 50})
		equal(t, "the ticks in the air", h.run(0, 60), 0)
		h.isAt(h.e, 220, 74, 0.3)
		h.set(h.e, position{X: 2000, Y: 500})
		h.step(1)
		hit, _ := h.space.Ray(h.where(h.e).Add(xy(0, 100)), h.where(h.e), physics.Filter{})
		equal(t, "what a ray finds after a teleport", hit.Body, h.e)
		about(t, "the height that it finds", hit.Point.Y, h.where(h.e).Y+24, 0.01)
	})
}

func TestAMovingWallShovesAndCrushesACharacter(t *testing.T) {
	for _, speed := range []float32{100, 3000} {
		eachHero(t, func(t *testing.T, h *hero) {
			h.floor()
			h.block(400, 0, 402, 300)
			wall := h.block(-52, 0, -50, 300, body{Kind: physics.Kinematic}, velocity{X: speed})
			h.put(0, 0)
			h.run(-50, int(300*60/speed))
			h.isAt(h.e, 250+h.half(), 24, 0.3)
			equal(t, "the wall", h.footing().Wall, wall)
			crushed := false
			for range int(150 * 60 / speed) {
				h.step(1)
				crushed = crushed || h.footing().Crushed
			}
			equal(t, "its being crushed", crushed || speed > 1000, true)
			equal(t, "its being inside the room", h.feet().X < 400, true)
		})
	}
}

func TestACharacterPushesWithLimitedForce(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		h.floor()
		h.block(300, 0, 400, 300)
		light := h.w.Spawn(position{X: 70, Y: 25}, body{Mass: 40}, collider{Width: 50, Height: 50, Friction: 0.6})
		heavy := h.w.Spawn(position{X: -70, Y: 25}, body{Mass: 800}, collider{Width: 50, Height: 50, Friction: 0.6})
		h.put(0, 0, body{Mass: 80})
		h.run(-100, 90)
		h.isAt(heavy, -70, 25, 1)
		equal(t, "the wall", h.footing().Wall, heavy)
		h.run(100, 90)
		for range 30 {
			h.run(100, 1)
			about(t, "its stride while pushing", h.footing().Moved.X*60, 95, 10)
		}
		h.run(100, 200)
		h.isAt(light, 275, 25, 1)
		h.isAt(h.e, 250-h.half(), 24, 1)
	})
}

func TestACharacterWeighsOnWhatItStandsOn(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		h.floor()
		plank := h.w.Spawn(position{Y: 40}, body{Mass: 40}, collider{Width: 400, Height: 10}, joint{Kind: physics.Revolute})
		h.put(-150, 46, body{Mass: 80})
		h.step(120)
		about(t, "the tilt", get[rotation](h.lab, plank).Angle, 0.176, 0.01)
		equal(t, "the ticks in the air", h.run(150, 110)+h.run(0, 90), 0)
		about(t, "the tilt at the other end", get[rotation](h.lab, plank).Angle, -0.176, 0.01)

		crate := h.crate(600, 16)
		h.set(h.e, position{X: 600, Y: 80})
		h.step(200)
		equal(t, "the ground", h.footing().Ground, crate)
		h.isAt(h.e, 600, 56, 1)
	})
}

func TestBodiesRideOnACharacterAndSensorsFindIt(t *testing.T) {
	h := newHero(t, heroShapes["box"])
	h.floor()
	sensor := h.w.Spawn(position{X: 60, Y: 10}, collider{Sensor: true, Height: 10})
	h.put(0, 0)
	hat := h.w.Spawn(position{Y: 60}, body{}, collider{Width: 20, Height: 8, Friction: 0.6})
	h.step(90)
	h.run(30, 120)
	h.isAt(hat, 60, 52, 2)
	equal(t, "its being sensed", h.touching[touch{min(sensor, h.e), max(sensor, h.e), true}], true)
	h.jump(300)
	h.run(0, 15)
	about(t, "its jump", h.feet().Y, 44.4, 1)
	h.step(60)
	about(t, "the hat's height", h.where(hat).Y, 52, 1)
}

func TestCharactersBlockEachOtherByLayers(t *testing.T) {
	eachHero(t, func(t *testing.T, h *hero) {
		h.floor()
		h.put(100, 0)
		other := h.e
		h.put(0, 0)
		h.run(200, 60)
		h.isAt(h.e, 100-2*h.half(), 24, 0.2)
		h.isAt(other, 100, 24, 0.1)
		equal(t, "the wall", h.footing().Wall, other)
		ghost := h.shape
		ghost.Layers, ghost.Mask = 2, 1
		h.set(other, ghost)
		h.set(h.e, ghost)
		h.run(200, 60)
		h.isAt(h.e, 300-2*h.half(), 24, 0.2)
	})
}

func TestABallBouncesOffAWalkingCharacter(t *testing.T) {
	h := newHero(t, heroShapes["capsule"])
	h.floor()
	h.put(0, 0)
	ball := h.w.Spawn(position{X: 300, Y: 24}, body{}, velocity{X: -600}, physics.GravityScale{}, collider{Shape: physics.Circle, Radius: 8, Bounce: 1})
	h.run(60, 60)
	about(t, "the ball's speed", get[velocity](h.lab, ball).X, 660, 70)
	h.isAt(h.e, 60, 24, 3)
}

func TestACharacterIsNotBlockedByWhatItHolds(t *testing.T) {
	h := newHero(t, heroShapes["capsule"])
	h.floor()
	h.put(0, 0)
	shield := h.w.Spawn(position{X: 10}, parent{Entity: h.e}, body{Kind: physics.Kinematic}, collider{Width: 10})
	h.step(2)
	h.run(120, 60)
	h.run(0, 2)
	h.isAt(h.e, 120, 24, 0.1)
	about(t, "the place of what it holds", h.info(shield).Center.X, 130, 0.1)
}

func BenchmarkCharacters(b *testing.B) {
	app, err := core.New(nil, physics.Package{})
	if err != nil {
		b.Fatal(err)
	}
	defer app.Close()
	w := app.World()
	for i := range float32Range(1000) {
		w.Spawn(position{Y: 500 * i}, body{Kind: physics.Static}, collider{Width: 2000, Belt: -100})
		w.Spawn(position{Y: 500*i + 40}, heroShapes["capsule"], physics.Character{Velocity: xy(100.5, 0)})
	}
	for b.Loop() {
		if err := app.Step(1); err != nil {
			b.Fatal(err)
		}
	}
}

func TestACharacterIgnoresAFootingThatItIsSpawnedWith(t *testing.T) {
	h := newHero(t, heroShapes["box"])
	ground := h.block(-100, -20, 300, 0)
	h.step(1)
	h.next = func(c *archetypes.Commands) {
		h.e = c.Spawn(position{Y: 24}, h.shape, physics.Character{}, physics.Footing{Grounded: true, Ground: ground})
	}
	h.step(3)
	h.isAt(h.e, 0, 24, 0.1)
}

func TestACharacterNeverStumblesOnGentleHills(t *testing.T) {
	for _, far := range []float32{0, 50_000} {
		for _, shape := range []collider{{Shape: physics.Chain}, {Shape: physics.Chain, OneWay: true}, {Shape: physics.Polygon}} {
			eachHero(t, func(t *testing.T, h *hero) {
				random := core.NewRand(3)
				points := []vec{{X: -100, Y: -2000}, {X: -100}, {X: 50}}
				for at := xy(50, 0); at.X < 2500; points = append(points, at) {
					at = at.Add(xy(random.Range(5, 60), 0).Rotate(random.Range(-0.8, 0.8)))
				}
				h.w.Spawn(position{X: far}, shape, physics.Outline{Points: append(points, xy(2600, -2000))})
				h.put(far, 0)
				h.step(2)
				for _, speed := range []float32{40, 300, 900, -900, -300} {
					for range 90 {
						if air, went := h.run(speed, 1), h.footing().Moved.X*60/speed; air > 0 || went < 0.6 || went > 1.01 {
							t.Fatalf("%v at %v, going %v: in the air %d, at %v of its speed", shape, h.feet(), speed, air, went)
						}
					}
				}
			})
		}
	}
}

func TestACharacterAmongMovingThingsStaysOutOfWalls(t *testing.T) {
	for seed := range uint64(4) {
		eachHero(t, func(t *testing.T, h *hero) {
			random := core.NewRand(seed)
			h.roughen(&random)
			for i := range float32Range(6) {
				h.crate(150*i-400, 350)
				h.w.Spawn(position{X: 200*i - 500, Y: 40}, body{Kind: physics.Kinematic}, velocity{Spin: random.Range(-3, 3)},
					collider{Width: 150, Height: 10, Layers: 2, OneWay: random.Chance(0.3)})
			}
			h.put(0, 400)
			for range 60 {
				if h.footing().Grounded {
					h.jump(random.Range(-500, 600))
				}
				speed := random.Range(-500, 500)
				for range 20 {
					h.run(speed, 1)
					for _, e := range h.space.Overlapping(nil, collider{Shape: physics.Circle, Radius: 11}, h.where(h.e), physics.Filter{Mask: 1, Ignore: h.e}) {
						if h.info(e).Mass == 0 {
							t.Fatalf("seed %d, tick %d: it is at %v, in %v", seed, h.Ticks(), h.feet(), e)
						}
					}
					if f := h.footing(); f.Moved.Length() > 50 {
						t.Fatalf("seed %d, tick %d: it leapt by %v to %v, going %v", seed, h.Ticks(), f.Moved, h.feet(), h.speed())
					}
				}
			}
		})
	}
}
