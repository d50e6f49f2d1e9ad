package geometry_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

type vec = geom3.Vec3

func corners(g *geometry.Geometry, t int) (a, b, c vec) {
	return g.Positions[g.Vertex(3*t)], g.Positions[g.Vertex(3*t+1)], g.Positions[g.Vertex(3*t+2)]
}

// volume is negative for a solid that is inside out.
func volume(g *geometry.Geometry) (sum float64) {
	for t := range g.Triangles() {
		a, b, c := corners(g, t)
		sum += float64(a.Dot(b.Cross(c))) / 6
	}
	return sum
}

func closed(g *geometry.Geometry) bool {
	edges := map[[2]vec]int{}
	for t := range g.Triangles() {
		a, b, c := corners(g, t)
		for _, e := range [][2]vec{{a, b}, {b, c}, {c, a}} {
			edges[e]++
			edges[[2]vec{e[1], e[0]}]--
		}
	}
	for _, n := range edges {
		if n != 0 {
			return false
		}
	}
	return true
}

func checkFacing(t *testing.T, name string, g *geometry.Geometry, least float32) {
	t.Helper()
	if err := g.Validate(); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	for i := range g.Corners() {
		a, b, c := corners(g, i/3)
		if cos := b.Sub(a).Cross(c.Sub(a)).Normalize().Dot(g.Normals[g.Vertex(i)]); cos < least || cos > 1.0001 {
			t.Fatalf("%s: the normal at corner %d has a cosine of %g with its face", name, i, cos)
		}
	}
}

func TestPrimitivesAreClosedAndFaceOutwards(t *testing.T) {
	for name, c := range map[string]struct {
		g      *geometry.Geometry
		volume float64
		size   vec
	}{
		"box":      {geometry.Box(vec{X: 1, Y: 2, Z: 3}), 6, vec{X: 1, Y: 2, Z: 3}},
		"sphere":   {geometry.Sphere(2, 64), 4 * math.Pi * 8 / 3, vec{X: 4, Y: 4, Z: 4}},
		"cylinder": {geometry.Cylinder(2, 3, 64), math.Pi * 4 * 3, vec{X: 4, Y: 3, Z: 4}},
		"cone":     {geometry.Cone(2, 3, 64), math.Pi * 4, vec{X: 4, Y: 3, Z: 4}},
		"capsule":  {geometry.Capsule(1, 5, 64), math.Pi * (3 + 4.0/3), vec{X: 2, Y: 5, Z: 2}},
		"torus":    {geometry.Torus(2, 0.5, 64), 2 * math.Pi * math.Pi * 2 * 0.25, vec{X: 5, Y: 1, Z: 5}},
	} {
		checkFacing(t, name, c.g, 0.98)
		if got := volume(c.g); math.Abs(got/c.volume-1) > 0.01 || !closed(c.g) {
			t.Errorf("%s has a volume of %g, want %g; closed: %v", name, got, c.volume, closed(c.g))
		}
		if b := c.g.Bounds(); b.Size().Sub(c.size).Length() > 1e-5 || b.Center().Length() > 1e-5 {
			t.Errorf("%s has the bounds %v", name, b)
		}
		// A texture is not mirrored: with V down, a front face is clockwise in it.
		for i := range c.g.Triangles() {
			a, b, d := c.g.UVs[c.g.Vertex(3*i)], c.g.UVs[c.g.Vertex(3*i+1)], c.g.UVs[c.g.Vertex(3*i+2)]
			if b.Sub(a).Cross(d.Sub(a)) >= 0 {
				t.Fatalf("%s: the texture of triangle %d is mirrored", name, i)
			}
		}
	}
	checkFacing(t, "plane", geometry.Plane(2, 3, 4), 1)
	if few, many := geometry.Cone(1, 1, -5).Triangles(), geometry.Cone(1, 1, math.MaxInt).Triangles(); few != 6 || many != 2048 {
		t.Errorf("cones of absurd sides have %d and %d triangles", few, many)
	}
}

func TestValidateNamesTheMistake(t *testing.T) {
	type G = geometry.Geometry
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*G){
		"empty":         func(g *G) { g.Indices = []uint32{} },
		"no topology 9": func(g *G) { g.Topology = 9 },
		"5 corners, which is not a multiple of 3":   func(g *G) { g.Indices = g.Indices[:5] },
		"index 2 is 4, and there are only 4":        func(g *G) { g.Indices[2] = 4 },
		"normals: there are 3, for 4":               func(g *G) { g.Normals = g.Normals[:3] },
		"positions: that of vertex 1 is not finite": func(g *G) { g.Positions[1].Y = nan },
		"UVs: that of vertex 3":                     func(g *G) { g.UVs[3].X = nan },
		"4 vertices have joints, but 0":             func(g *G) { g.Joints = make([][4]uint16, 4) },
		"vertex 2 is negative":                      func(g *G) { g.Joints, g.Weights = make([][4]uint16, 4), [][4]float32{2: {-1}, 3: {}} },
		"positions of morph target 1: there are 1":  func(g *G) { g.Targets = []geometry.Target{{}, {Positions: []vec{{}}}} },
		"257 morph targets":                         func(g *G) { g.Targets = make([]geometry.Target, 257) },
	} {
		g := geometry.Plane(1, 1, 1)
		spoil(g)
		if err := g.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestAppendTransformsAndFillsIn(t *testing.T) {
	var g geometry.Geometry
	ball := geometry.Sphere(1, 48)
	g.Append(ball, geom3.Compose(vec{X: 9}, geom3.Euler(1, 2, 3), vec{X: -1, Y: 2, Z: 3}))
	checkFacing(t, "the mirrored ball", &g, 0.95)
	if got, want := volume(&g), 6*volume(ball); math.Abs(got-want) > 1e-2 {
		t.Errorf("the volume is %g, want %g", got, want)
	}
	red := [4]float32{1, 0, 0, 1}
	g.Append(&geometry.Geometry{
		Positions: []vec{{}, {X: 1}, {Y: 1}}, Colors: [][4]float32{red, red, red},
		Targets: []geometry.Target{{Positions: []vec{{Z: 1}, {}, {}}}},
	}, geom3.Compose(vec{Y: 5}, geom3.Quat{}, vec{X: 2, Y: 2, Z: 2}))
	n := len(ball.Positions)
	if g.Colors[0] != [4]float32{1, 1, 1, 1} || g.Colors[n] != red || g.Normals[n] != (vec{Z: 1}) || g.UVs[n] != (geom.Vec2{}) ||
		g.Targets[0].Positions[n] != (vec{Z: 2}) || g.Positions[n+1] != (vec{X: 2, Y: 5}) {
		t.Error("the triangle's vertices are wrong")
	}
	g.Append(&g, geom3.Identity())
	if checkFacing(t, "the double", &g, 0.95); g.Triangles() != 2*(ball.Triangles()+1) {
		t.Errorf("appended to itself, it has %d triangles", g.Triangles())
	}
}

func TestSimplifyKeepsTheShapeWithinItsError(t *testing.T) {
	ball := geometry.Sphere(1, 48)
	for _, ratio := range []float32{0.5, 0.1, 0.02} {
		g, stray := ball.Simplify(ratio)
		checkFacing(t, "the ball", g, 0)
		if want := int(ratio * float32(ball.Triangles())); g.Triangles() > want || g.Triangles() < want-4 || !closed(g) {
			t.Errorf("ratio %g gives %d triangles, want %d; closed: %v", ratio, g.Triangles(), want, closed(g))
		}
		// The vertices stay on the ball, so the middle of a face is about the furthest from it.
		var deepest float32
		for i := range g.Triangles() {
			a, b, c := corners(g, i)
			deepest = max(deepest, 1-a.Add(b).Add(c).Length()/3)
		}
		if even := 4.84 / float32(g.Triangles()); stray < deepest-0.005 || stray > 1.5*deepest || stray > 4*even {
			t.Errorf("ratio %g strays by %g; its deepest face is at %g, and even faces would be at %g", ratio, stray, deepest, even)
		}
		if again, _ := ball.Simplify(ratio); !reflect.DeepEqual(g, again) {
			t.Error("the result varies")
		}
	}
}

func TestSimplifyKeepsBordersTexturesAndWhatMoves(t *testing.T) {
	sheet := geometry.Plane(2, 2, 16)
	g, stray := sheet.Simplify(0.004)
	if g.Triangles() != 2 || stray > 1e-6 || g.Bounds() != sheet.Bounds() {
		t.Errorf("a flat sheet has %d triangles in %v, and strays by %g", g.Triangles(), g.Bounds(), stray)
	}
	for i, p := range g.Positions {
		if want := (geom.Vec2{X: p.X/2 + 0.5, Y: p.Z/2 + 0.5}); g.UVs[i] != want {
			t.Errorf("the UV at %v is %v", p, g.UVs[i])
		}
	}
	if _, stray = sheet.Simplify(0); math.Abs(float64(stray)-math.Sqrt2) > 1e-5 {
		t.Errorf("half of the sheet strays by %g", stray)
	}
	const middle = 8*17 + 8
	sheet.Targets = []geometry.Target{{Positions: make([]vec, len(sheet.Positions))}}
	sheet.Targets[0].Positions[middle].Y = 1
	if g, _ = sheet.Simplify(0.1); !slices.Contains(g.Targets[0].Positions, vec{Y: 1}) || g.Validate() != nil {
		t.Error("the one vertex that morphs has gone")
	}
}

func TestSimplifyTakesAnySoup(t *testing.T) {
	ball, soup, random := geometry.Sphere(1, 16), &geometry.Geometry{}, uint32(1)
	for _, v := range ball.Indices {
		soup.Positions = append(soup.Positions, ball.Positions[v])
	}
	if g, _ := soup.Simplify(0.25); g.Triangles() > soup.Triangles()/4 || !closed(g) {
		t.Errorf("separate triangles are not welded: %d are left of %d", g.Triangles(), soup.Triangles())
	}
	for _, scale := range []float32{0, 1e-30, 1, 1e30} {
		tangle := &geometry.Geometry{}
		for _, p := range ball.Positions[:40] {
			tangle.Positions = append(tangle.Positions, p.Scale(scale))
		}
		for range 600 {
			random = random*1664525 + 1013904223
			tangle.Indices = append(tangle.Indices, random>>16%40)
		}
		if g, stray := tangle.Simplify(0.1); g.Validate() != nil || !(stray >= 0 && stray <= 2*scale) {
			t.Errorf("at a scale of %g: %v, and it strays by %g", scale, g.Validate(), stray)
		}
	}
}
