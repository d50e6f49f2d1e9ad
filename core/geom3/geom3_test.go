package geom3_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/core/geom3"
)

type (
	vec  = geom3.Vec3
	quat = geom3.Quat
)

func near(t *testing.T, what string, got, want vec) {
	t.Helper()
	if !(got.Sub(want).Length() <= 2e-4*max(1, want.Length())) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func sameTurn(t *testing.T, what string, got, want quat) {
	t.Helper()
	for i, axis := range got.Basis() {
		near(t, what, axis, want.Basis()[i])
	}
}

type source struct{ *rand.Rand }

func seeded() source               { return source{rand.New(rand.NewPCG(3, 5))} }
func (r source) number() float32   { return float32(r.NormFloat64()) }
func (r source) vector() vec       { return vec{r.number(), r.number(), r.number()} }
func (r source) turn() quat        { return quat{r.number(), r.number(), r.number(), r.number()} }
func (r source) stretch() vec      { return vec{0.2 + r.Float32(), 0.2 + r.Float32(), 0.2 + 3*r.Float32()} }
func (r source) any() geom3.Affine { return geom3.Compose(r.vector(), r.turn(), r.stretch()) }

func TestTurnsAreRightHanded(t *testing.T) {
	forward := vec{Z: -1}
	near(t, "X cross Y", vec{X: 1}.Cross(vec{Y: 1}), vec{Z: 1})
	near(t, "about Z", geom3.AxisAngle(vec{Z: 7}, math.Pi/2).Rotate(vec{X: 1}), vec{Y: 1})
	near(t, "yaw", geom3.Euler(math.Pi/2, 0, 0).Rotate(forward), vec{X: -1})
	near(t, "pitch", geom3.Euler(0, math.Pi/2, 0).Rotate(forward), vec{Y: 1})
	near(t, "roll", geom3.Euler(0, 0, math.Pi/2).Rotate(vec{Y: 1}), vec{X: -1})
	nan := float32(math.NaN())
	for _, none := range []quat{{}, {X: nan}, geom3.Facing(vec{}), geom3.Between(vec{}, forward), geom3.AxisAngle(vec{}, 2)} {
		near(t, "no turn", none.Rotate(vec{1, 2, 3}), vec{1, 2, 3})
	}
}

func TestTurnsAgreeWithEachOther(t *testing.T) {
	r := seeded()
	for range 2000 {
		a, b, v, w := r.turn(), r.turn(), r.vector(), r.vector()
		near(t, "Mul", a.Mul(b).Rotate(v), a.Rotate(b.Rotate(v)))
		near(t, "Inverse", a.Inverse().Rotate(a.Rotate(v)), v)
		near(t, "Basis", geom3.Axes(a.Basis(), vec{}).Apply(v), a.Rotate(v))
		sameTurn(t, "Euler", geom3.Euler(a.Euler()), a)
		near(t, "Between", geom3.Between(v, w).Rotate(v.Normalize()), w.Normalize())
		near(t, "Between opposites", geom3.Between(v, v.Scale(-1)).Rotate(v), v.Scale(-1))
		near(t, "Facing", geom3.Facing(v).Rotate(vec{Z: -1}), v.Normalize())
		near(t, "Facing's right", geom3.Facing(v).Basis()[0].Mul(vec{Y: 1}), vec{})
		angle, part := 3*r.Float32(), r.Float32()
		// Three quarters of a turn on is the long way round to the same end.
		sameTurn(t, "Slerp", a.Slerp(a.Mul(geom3.AxisAngle(v, angle-2*math.Pi)), part), a.Mul(geom3.AxisAngle(v, angle*part)))
	}
	up := geom3.Euler(0.7, math.Pi/2, 0)
	sameTurn(t, "Euler straight up", geom3.Euler(up.Euler()), up)
}

func TestMatrices(t *testing.T) {
	r := seeded()
	for i := range 2000 {
		a, b, v := r.any(), r.any(), r.vector()
		near(t, "Mul", a.Mul(b).Apply(v), a.Apply(b.Apply(v)))
		near(t, "Inverse", a.Inverse().Apply(a.Apply(v)), v)
		near(t, "Identity", geom3.Identity().Mul(a).Apply(v), a.Apply(v))

		move, turn, scale := r.vector(), r.turn(), r.stretch().Mul([]vec{{1, 1, 1}, {1, -1, 1}, {1, 0, 1}, {0, 0, 1}, {}}[i%5])
		m := geom3.Compose(move, turn, scale)
		near(t, "Compose", m.Apply(v), move.Add(turn.Rotate(v.Mul(scale))))
		near(t, "Decompose", geom3.Compose(m.Decompose()).Apply(v), m.Apply(v))
		near(t, "Determinant", vec{X: m.Determinant()}, vec{X: scale.X * scale.Y * scale.Z})

		box := geom3.Bounds([]vec{r.vector(), r.vector()})
		var corners []vec
		for k := range 8 {
			corners = append(corners, a.Apply(box.Min.Add(box.Size().Mul(vec{float32(k & 1), float32(k >> 1 & 1), float32(k >> 2)}))))
		}
		near(t, "Transformed's Min", box.Transformed(a).Min, geom3.Bounds(corners).Min)
		near(t, "Transformed's Max", box.Transformed(a).Max, geom3.Bounds(corners[:3]).Union(geom3.Bounds(corners[3:])).Max)
	}
}

func TestPointsKeepSmallStepsFarOut(t *testing.T) {
	far, step := geom3.Point{X: 5e6, Z: -5e6}, vec{0.001, 0.002, 0.003}
	near(t, "Sub", far.Add(step).Sub(far).Scale(1000), vec{1, 2, 3})
	near(t, "Lerp", far.Lerp(geom3.Ray{Origin: far, Direction: step}.At(4), 0.25).Sub(far).Scale(1000), vec{1, 2, 3})
	if !far.Finite() || (geom3.Point{Y: math.NaN()}).Finite() || (vec{Z: float32(math.Inf(-1))}).Finite() {
		t.Error("Finite is wrong")
	}
}

func TestVolumes(t *testing.T) {
	box := geom3.Box{Min: vec{1, -1, -1}, Max: vec{3, 1, 1}}
	for _, c := range []struct {
		from, along  vec
		enter, leave float32
		ok           bool
	}{
		{vec{}, vec{X: 2}, 0.5, 1.5, true},
		{vec{X: 2}, vec{Y: -1}, 0, 1, true},
		{vec{Y: 1}, vec{X: 1}, 1, 3, true},
		{from: vec{}, along: vec{X: -1}},
		{from: vec{Y: 2}, along: vec{X: 1}},
		{from: vec{}, along: vec{1, 2, 0}},
		{from: vec{X: float32(math.NaN())}, along: vec{X: 1}},
	} {
		if enter, leave, ok := box.Crossing(c.from, c.along); ok != c.ok || ok && (enter != c.enter || leave != c.leave) {
			t.Errorf("%+v: got %v to %v, %v", c, enter, leave, ok)
		}
	}
	for offset, want := range map[float32][2]bool{0: {true, true}, -2: {true, true}, -3.5: {false, false}} {
		f := geom3.Frustum{2: {Normal: vec{X: 1}, Offset: offset}}
		if got := [2]bool{f.HitsSphere(box.Center(), 1), f.HitsBox(box)}; got != want {
			t.Errorf("past X = %v: got %v, want %v", -offset, got, want)
		}
	}
}
