package convex

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

// The brute force works in complex numbers, which are points in float64.

func wide(v Vec) complex128         { return complex(float64(v.X), float64(v.Y)) }
func dot(a, b complex128) float64   { return real(a * cmplx.Conj(b)) }
func cross(a, b complex128) float64 { return imag(b * cmplx.Conj(a)) }

// clearance is the widest gap between two hulls along a direction.
func clearance(a, b *Hull, along complex128) float64 {
	end, start := math.Inf(-1), math.Inf(1)
	for _, p := range a.Points[:a.Count] {
		end = max(end, dot(wide(p), along))
	}
	for _, p := range b.Points[:b.Count] {
		start = min(start, dot(wide(p), along))
	}
	return start - end - float64(a.Radius+b.Radius)
}

// distance tries every direction that could be the best: across each edge, and from each corner to each other.
func distance(a, b *Hull) float64 {
	best := clearance(a, b, 1)
	try := func(d complex128) {
		if d != 0 {
			d /= complex(cmplx.Abs(d), 0)
			best = max(best, clearance(a, b, d), clearance(a, b, -d))
		}
	}
	for _, h := range []*Hull{a, b} {
		for i, p := range h.Points[:h.Count] {
			try((wide(h.Points[h.next(i)]) - wide(p)) * 1i)
		}
	}
	for _, p := range a.Points[:a.Count] {
		for _, q := range b.Points[:b.Count] {
			try(wide(q) - wide(p))
		}
	}
	return best
}

func toPoint(h *Hull, p Vec) float64 { return distance(h, &Hull{Count: 1, Points: [MaxPoints]Vec{p}}) }

func placed(h *Hull, p Pose) *Hull {
	var moved Hull
	moved.Place(h, p)
	return &moved
}

type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(1, 2))} }

func (d dice) within(most float32) float32 { return most * (2*d.Float32() - 1) }
func (d dice) vec(most float32) Vec        { return Vec{X: d.within(most), Y: d.within(most)} }

// hull returns any hull. Those on a grid often share corners and lines, or are the same.
func (d dice) hull(grid bool) *Hull {
	radius := float32(d.IntN(2)) / 4
	if grid {
		at, x, y := Vec{X: float32(d.IntN(4)) / 2, Y: float32(d.IntN(3)) / 2}, Vec{X: 1}, Vec{Y: 1}
		corners := [][]Vec{{{}}, {{}, x}, {y, {}}, {{}, x.Add(y)}, {{}, x, y}, {{}, y, x.Add(y), x}}[d.IntN(6)]
		h := New(radius, corners...)
		return placed(&h, Pose{At: at, Cos: 1})
	}
	points, size := make([]Vec, 1+d.IntN(MaxPoints)), Vec{X: 0.2 + d.Float32(), Y: 0.02 + d.Float32()}
	for i := range points {
		points[i] = Vec{X: 1}.Rotate((float32(i) + d.within(0.4)) * 2 * math.Pi / float32(len(points))).Mul(size)
	}
	h := New(radius, points...)
	return placed(&h, PoseOf(d.vec(1.2), d.within(3)))
}

const tiny = 1e-4

func differ(a, b float64) bool { return !(math.Abs(a-b) <= tiny) }

func TestBetween(t *testing.T) {
	d := newDice()
	for i := range 20000 {
		a, b := d.hull(i%2 == 0), d.hull(i%2 == 0)
		g, want := Between(a, b), distance(a, b)
		if differ(float64(g.Distance), want) || differ(cmplx.Abs(wide(g.Normal)), 1) || differ(clearance(a, b, wide(g.Normal)), want) {
			t.Fatalf("%d: %+v, want %v\n%v\n%v", i, g, want, a, b)
		}
		if want > 0 && (differ(toPoint(a, g.OnA), 0) || differ(toPoint(b, g.OnB), 0) || differ(cmplx.Abs(wide(g.OnB.Sub(g.OnA))), want)) {
			t.Fatalf("%d: the points of %+v are not the nearest\n%v\n%v", i, g, a, b)
		}
	}
}

func TestCollide(t *testing.T) {
	d, m := newDice(), Margins{Near: 0.02, Slop: 0.005}
	for i := range 20000 {
		a, b := d.hull(i%4 == 0), d.hull(i%4 == 0)
		if g := Between(a, b); i%2 == 1 {
			b = placed(b, Pose{At: g.Normal.Scale(d.within(0.03) - g.Distance), Cos: 1})
		}
		var c Contact
		c.Collide(a, b, m)
		want := distance(a, b)
		if c.Count == 0 {
			if want < -tiny || float64(c.Distance) > want+tiny {
				t.Fatalf("%d: no contact, and %v apart, at %v\n%v\n%v", i, c.Distance, want, a, b)
			}
			continue
		}
		if math.Abs(clearance(a, b, wide(c.Normal))-want) > 0.05 || want < 0 && want > -0.05 && math.Abs(float64(c.Distance)-want) > 0.006 {
			t.Fatalf("%d: %+v, at %v\n%v\n%v", i, c, want, a, b)
		}
		for j := range c.Count {
			way := c.OnB[j].Sub(c.OnA[j])
			if differ(float64(way.Cross(c.Normal)), 0) || way.Dot(c.Normal) > m.Near+tiny || want > -0.05 && (toPoint(a, c.OnA[j]) > tiny || toPoint(b, c.OnB[j]) > tiny) {
				t.Fatalf("%d: point %d of %+v is astray\n%v\n%v", i, j, c, a, b)
			}
		}
	}
}

func TestFlatSidesTouchAtTwoPoints(t *testing.T) {
	shapes := []Hull{Box(2, 1), New(0.5, Vec{X: -1}, Vec{X: 1}), New(0.25, Vec{X: -1, Y: -0.25}, Vec{X: 1, Y: -0.25}, Vec{X: 1, Y: 0.25}, Vec{X: -1, Y: 0.25})}
	for i := range 9 {
		var c Contact
		c.Collide(&shapes[i/3], placed(&shapes[i%3], Pose{At: Vec{X: 0.5, Y: 1}, Cos: 1}), Margins{0.02, 0.005})
		if c.Count != 2 || c.Normal != (Vec{Y: 1}) || c.OnA != [2]Vec{{X: 1, Y: 0.5}, {X: -0.5, Y: 0.5}} {
			t.Errorf("%d: %+v", i, c)
		}
	}
}

// least returns the least distance at 100 points of the way, up to some part of it.
func least(upTo float32, at func(fraction float32) float64) float64 {
	lowest := math.Inf(1)
	for i := range 101 {
		lowest = min(lowest, at(upTo*float32(i)/100))
	}
	return lowest
}

func TestRayAndContains(t *testing.T) {
	d, hits := newDice(), 0
	for i := range 4000 {
		h, from, to := d.hull(i%2 == 0), d.vec(3), d.vec(3)
		if i%4 == 0 {
			from.Y = float32(d.IntN(4)) / 2
			to.Y = from.Y
		}
		at := func(fraction float32) float64 { return toPoint(h, from.Lerp(to, fraction)) }
		start := at(0)
		if !differ(start, 0) {
			continue
		}
		hit, ok := h.Ray(from, to.Sub(from))
		path := New(0, from, to)
		if h.Contains(from) != (start < 0) || ok && start < 0 || !ok && start > 0 && distance(h, &path) < -tiny {
			t.Fatalf("%d: from %v, which is %v away, to %v: %v\n%v", i, from, start, to, ok, h)
		}
		if !ok {
			continue
		}
		if hits++; differ(at(hit.Fraction), 0) || least(hit.Fraction, at) < -tiny || differ(toPoint(h, hit.Point.Add(hit.Normal)), 1) {
			t.Fatalf("%d: from %v to %v: %+v\n%v", i, from, to, hit, h)
		}
	}
	if hits < 400 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestCastAndSweep(t *testing.T) {
	const skin, tolerance = 0.01, 0.002
	d, struck, unsure := newDice(), 0, 0
	for i := range 600 {
		a, b, from := d.hull(i%3 == 0), d.hull(i%3 == 0), Vec{X: 6}.Rotate(d.within(4))
		path := Path{Pivot: b.Middle(), From: from, Delta: d.vec(2).Sub(from).Scale(1.3)}
		at := func(fraction float32) float64 { return distance(a, placed(b, path.At(fraction))) }
		hit, ok := Cast(a, placed(b, path.At(0)), path.Delta, skin, tolerance)
		if !ok {
			hit.Fraction = 1
		}
		if least(hit.Fraction, at) < skin-tiny || ok && (at(hit.Fraction) > skin+tolerance+tiny || differ(toPoint(a, hit.Point), 0)) {
			t.Fatalf("%d: the cast gives %+v, %v", i, hit, ok)
		}
		path.Turn = d.within(3)
		hit, outcome := Sweep(a, b, &path, 1, tolerance)
		switch outcome {
		case Missed:
			hit.Fraction = 1
		case Struck:
			struck++
		case Unsure:
			unsure++
		}
		if least(hit.Fraction, at) < -tiny || outcome == Struck && at(hit.Fraction) > tolerance+tiny {
			t.Fatalf("%d: the sweep gives %+v, %v", i, hit, outcome)
		}
	}
	if struck < 200 || unsure > 10 {
		t.Errorf("%d sweeps struck, and %d were unsure", struck, unsure)
	}
}

// TestMass integrates around the outline, traced in many directions.
func TestMass(t *testing.T) {
	d := newDice()
	for i := range 300 {
		h := d.hull(i%3 == 0)
		const directions = 5000
		var outline []complex128
		for j := range directions + 1 {
			out := cmplx.Rect(1, 2*math.Pi*float64(j%directions)/directions)
			best := wide(h.Points[0])
			for _, p := range h.Points[:h.Count] {
				if dot(wide(p)-best, out) > 0 {
					best = wide(p)
				}
			}
			outline = append(outline, best+out*complex(float64(h.Radius), 0))
		}
		var area, inertia float64
		got, moment := h.Mass(), 0i
		for j := range directions {
			p, q := outline[j]-wide(got.Centre), outline[j+1]-wide(got.Centre)
			part := cross(p, q) / 2
			area, moment, inertia = area+part, moment+(p+q)*complex(part/3, 0), inertia+part*(dot(p, p)+dot(p, q)+dot(q, q))/6
		}
		if differ(got.Area, area) || differ(cmplx.Abs(moment), 0) || differ(got.Inertia, inertia) {
			t.Fatalf("%d: %+v, want an area of %v, no moment (%v) and an inertia of %v\n%v", i, got, area, moment, inertia, h)
		}
	}
}

func TestInsetStaysInside(t *testing.T) {
	d := newDice()
	for i := range 2000 {
		h := d.hull(false)
		if h.Count > 2 && differ(-toPoint(h, h.Middle()), float64(h.Thickness())) {
			t.Fatalf("%d: the thickness is %v\n%v", i, h.Thickness(), h)
		}
		inner := h.Inset(h.Thickness() / 4)
		for _, p := range inner.Points[:inner.Count] {
			if toPoint(h, p)+float64(inner.Radius) > tiny {
				t.Fatalf("%d: %v sticks out of %v", i, inner, h)
			}
		}
	}
}
