package physics_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics"
)

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

// spoiled returns copies of a struct, each with one of its float fields set to a number.
func spoiled(good any, number float32) (all []any) {
	var visit func(t reflect.Type, path []int)
	visit = func(t reflect.Type, path []int) {
		if t.Kind() == reflect.Float32 {
			v := reflect.New(reflect.TypeOf(good)).Elem()
			v.Set(reflect.ValueOf(good))
			v.FieldByIndex(path).SetFloat(float64(number))
			all = append(all, v.Interface())
		}
		for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
			visit(t.Field(i).Type, append(path, i))
		}
	}
	visit(reflect.TypeOf(good), nil)
	return all
}

// A trial has a victim, and far from it a bystander in the same chunk, whose tumbling must not change.
type trial struct {
	*lab
	victim, bystander entity
	problems          []string
}

func newTrial(t *testing.T) *trial {
	c := &trial{}
	c.lab = newLab(t, rules(func(r *core.Registrar) {
		r.Monitor().OnProblem(func(err error) { c.problems = append(c.problems, err.Error()) })
	}))
	c.floor()
	c.w.Spawn(position{X: 9000, Y: -16}, collider{Width: 500, Friction: 1})
	c.victim = c.crate(9000, 16, core.Name("victim"))
	c.bystander = c.crate(0, 40, core.Name("bystander"), velocity{X: 200, Spin: 9})
	return c
}

// run returns what has become of the bystander. Each tick looks at every component anew, and calls each.
func (c *trial) run(each func()) [3]any {
	all := archetypes.NewQuery[struct {
		Position []position `weft:"optional"`
		Joint    []joint    `weft:"optional"`
	}](c.w)
	tick := func() {
		for chunk := range all.Chunks() {
			_ = chunk
		}
		each()
		c.step(1)
	}
	for range 24 {
		tick()
	}
	if raceDetector {
		for range 11 {
			tick()
		}
	} else if n := testing.AllocsPerRun(10, tick); n > 0 {
		c.t.Errorf("a tick allocates %v times", n)
	}
	return [3]any{get[position](c.lab, c.bystander), get[rotation](c.lab, c.bystander), get[velocity](c.lab, c.bystander)}
}

func (c *trial) reportedOnce(name string) {
	c.t.Helper()
	if len(c.problems) != 1 || !strings.Contains(c.problems[0], name) {
		c.t.Errorf("want one problem that names %s, and got %q", name, c.problems)
	}
}

func everyComponent() []any {
	return []any{position{X: 9000}, rotation{}, scale{X: 1, Y: 1}, body{}, velocity{}, physics.GravityScale{}, collider{}, joint{}}
}

func TestBadComponentsAreReportedOnce(t *testing.T) {
	want := newTrial(t).run(func() {})
	cases := [][]any{
		{body{Kind: 9}}, {collider{Shape: 9}}, {joint{Kind: 9}}, {body{Mass: -1}}, {body{Damping: -1}}, {scale{}}, {scale{X: 1}},
		{collider{Width: -1}}, {collider{Height: 1e-9}}, {collider{Shape: physics.Circle, Radius: 1e-20}}, {collider{Radius: 1e30}},
		{collider{Bounce: 2}}, {collider{Density: -1}}, {scale{X: 1e30, Y: 1e30}}, {position{X: 1e30}}, {collider{Shape: physics.Loop}},
		{joint{Limited: true, Lower: 1}}, {joint{Limited: true, Upper: 90}}, {joint{Kind: physics.Distance, Rest: -1}},
	}
	for _, points := range [][]vec{
		{xy(0, 0)}, {xy(0, 0), xy(9, 9), xy(18, 18)}, {xy(0, 0), xy(9, 9), xy(9, 0), xy(0, 9)}, {xy(0, 0), xy(9, nan), xy(9, 0)}, {xy(0, 0), xy(9, inf), xy(9, 0)},
	} {
		cases = append(cases, []any{collider{Shape: physics.Polygon}, physics.Outline{Points: points}})
	}
	for _, good := range everyComponent() {
		for _, number := range []float32{nan, inf, -inf} {
			for _, bad := range spoiled(good, number) {
				cases = append(cases, []any{bad})
			}
		}
	}
	for i, bad := range cases {
		t.Run(fmt.Sprintf("%T%v", bad[0], bad), func(t *testing.T) {
			c := newTrial(t)
			// Half are bad from the start, and half go bad.
			late := i%2 == 0
			if !late {
				c.set(c.victim, bad...)
			}
			equal(t, "the bystander", c.run(func() {
				if late && c.Ticks() == 3 {
					c.set(c.victim, bad...)
				}
			}), want)
			c.reportedOnce(`"victim"`)

			c.set(c.victim, everyComponent()...)
			c.step(1)
			counts := c.space.Counts()
			equal(t, "the bodies, shapes and joints once it is mended", [3]int{counts.Bodies, counts.Shapes, counts.Joints}, [3]int{4, 4, 1})
		})
	}
}

func TestExtremeNumbersHarmNoOtherBody(t *testing.T) {
	want := newTrial(t).run(func() {})
	goods := everyComponent()[1:]
	goods = append(goods, joint{Kind: physics.Wheel, Hertz: 2, MotorForce: 1}, joint{Kind: physics.Mouse}, joint{Kind: physics.Distance})
	for _, good := range goods {
		for _, number := range []float32{1e-40, 1e-12, 1e6, -math.MaxFloat32} {
			for _, odd := range spoiled(good, number) {
				t.Run(fmt.Sprintf("%T%v", odd, odd), func(t *testing.T) {
					c := newTrial(t)
					// On a layer of its own, it can be of any size.
					c.set(c.victim, odd)
					shape := get[collider](c.lab, c.victim)
					shape.Layers, shape.Mask = 2, 2
					c.set(c.victim, shape)
					c.w.Spawn(position{X: 9000, Y: -16}, collider{Width: 500, Friction: 1, Layers: 2, Mask: 2})
					equal(t, "the bystander", c.run(func() {}), want)
					if p, v := c.where(c.victim), get[velocity](c.lab, c.victim); len(c.problems) > 1 || !fmath.Finite(p.X+p.Y) || !fmath.Finite(v.X+v.Y+v.Spin) {
						t.Errorf("it is at %v, going %v, after %q", p, v, c.problems)
					}
				})
			}
		}
	}
}

func TestAMistakeInEveryTickIsReportedOnce(t *testing.T) {
	want := newTrial(t).run(func() {})
	for _, name := range []string{"force", "impulse", "point", "velocity", "position", "collider", "body", "parent", "joint", "settings"} {
		t.Run(name, func(t *testing.T) {
			c, named := newTrial(t), `"victim"`
			positions, velocities := archetypes.NewAccessor[position](c.w), archetypes.NewAccessor[velocity](c.w)
			each := func() { must(t, velocities.Set(c.victim, velocity{X: float32(c.Ticks())})) }
			switch name {
			case "force":
				each = func() { c.forces.Push(c.victim, xy(nan, 0)) }
			case "impulse":
				each = func() { c.forces.Kick(c.victim, xy(0, 1e30)) }
			case "point":
				each = func() { c.forces.KickAt(c.victim, xy(0, 1), xy(inf, 0)) }
			case "velocity":
				each = func() { must(t, velocities.Set(c.victim, velocity{X: nan})) }
			case "position":
				each = func() { must(t, positions.Set(c.victim, position{X: nan, Y: float32(c.Ticks())})) }
			case "collider":
				c.set(c.victim, collider{Width: nan})
			case "body":
				c.set(c.victim, body{Mass: nan})
			case "parent":
				c.set(c.victim, parent{Entity: c.w.Spawn(position{X: nan})})
			case "joint":
				c.set(c.victim, joint{A: c.w.Spawn()})
			case "settings":
				settings := c.settings()
				each, named = func() {
					if c.Ticks() > 0 {
						settings.Gravity.X = nan
					}
				}, "physics.Settings"
			}
			equal(t, "the bystander", c.run(each), want)
			c.reportedOnce(named)
		})
	}
}

func TestHugePushesAreHeldToTheTopSpeed(t *testing.T) {
	l := newLab(t)
	l.settings().Gravity = vec{}
	kicked, pushed, set := l.crate(0, 0), l.crate(0, 1000), l.crate(0, 2000, velocity{X: math.MaxFloat32})
	l.forces.Kick(kicked, xy(1e23, 0))
	l.forces.Push(pushed, xy(1e9, 0))
	l.step(2)
	for _, e := range []entity{kicked, pushed, set} {
		about(t, "the speed", get[velocity](l, e).X, 200_000, 1)
	}
}
