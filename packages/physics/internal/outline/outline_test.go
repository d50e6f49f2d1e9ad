package outline

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
)

const tolerance = 0.001

func points(xy ...float32) (all []geom.Vec2) {
	for i := 0; i+1 < len(xy); i += 2 {
		all = append(all, geom.Vec2{X: xy[i], Y: xy[i+1]})
	}
	return all
}

func measure(polygon []geom.Vec2) (area, perimeter float64) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		area, perimeter = area+(float64(a.X)*float64(b.Y)-float64(a.Y)*float64(b.X))/2, perimeter+float64(b.Sub(a).Length())
	}
	return area, perimeter
}

func holds(polygon []geom.Vec2, p geom.Vec2) (inside bool) {
	for i, a := range polygon {
		if b := polygon[(i+1)%len(polygon)]; a.Y > p.Y != (b.Y > p.Y) && turn(a, b, p) > 0 == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

// outside reports whether all of b lies beyond an edge of a.
func outside(a, b []geom.Vec2) bool {
	for i, from := range a {
		to := a[(i+1)%len(a)]
		if !slices.ContainsFunc(b, func(p geom.Vec2) bool { return turn(from, to, p) > float64(tolerance*to.Sub(from).Length()) }) {
			return true
		}
	}
	return false
}

func check(t *testing.T, polygon []geom.Vec2, pieces [][]geom.Vec2) {
	t.Helper()
	var sum float64
	for i, piece := range pieces {
		area, _ := measure(piece)
		if sum += area; len(piece) < 3 || len(piece) > 8 {
			t.Fatalf("a piece has %d corners", len(piece))
		}
		for j, p := range piece {
			if turn(p, piece[(j+1)%len(piece)], piece[(j+2)%len(piece)]) <= 0 {
				t.Fatalf("%v is not convex", piece)
			}
		}
		for _, other := range pieces[:i] {
			if !outside(piece, other) && !outside(other, piece) {
				t.Fatalf("%v overlaps %v", piece, other)
			}
		}
	}
	if area, perimeter := measure(polygon); math.Abs(sum-math.Abs(area)) > tolerance*perimeter {
		t.Fatalf("the pieces' area is %v, want %v", sum, math.Abs(area))
	}
}

func star(random *rand.Rand, n int) (polygon []geom.Vec2) {
	for i := range n {
		polygon = append(polygon, geom.Vec2{X: 1 + 9*random.Float32()}.Rotate(2*math.Pi*float32(i)/float32(n)))
	}
	return polygon
}

func comb(random *rand.Rand, n int) []geom.Vec2 {
	polygon := points(float32(n)-0.5, -1, 0, -1)
	for i := range n {
		x, y := float32(i), float32(1+random.IntN(3))
		polygon = append(polygon, points(x, 0, x, y, x+0.5, y, x+0.5, 0)...)
	}
	return polygon
}

func spiral(_ *rand.Rand, n int) (polygon []geom.Vec2) {
	for i := range n {
		angle := float32(i) / 2
		polygon = append(slices.Insert(polygon, 0, geom.Vec2{X: 1 + angle/2}.Rotate(angle)), geom.Vec2{X: 2 + angle/2}.Rotate(angle))
	}
	return polygon
}

func TestPiecesTileThePolygon(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 900 {
		plain, angle := []func(*rand.Rand, int) []geom.Vec2{star, comb, spiral}[i%3](random, 3+random.IntN(40)), float32(i/3%2)*random.Float32()
		var polygon []geom.Vec2
		for j, p := range plain {
			// Some points come twice, and some edges have one in the middle.
			polygon = append(polygon, p.Rotate(angle))
			if extra := random.IntN(6); extra < 2 {
				polygon = append(polygon, p.Lerp(plain[(j+1)%len(plain)], float32(extra)/2).Rotate(angle))
			}
		}
		if random.IntN(2) == 0 {
			slices.Reverse(polygon)
		}
		given := slices.Clone(polygon)
		pieces, err := Convex(polygon, 8, tolerance)
		if err != nil || !slices.Equal(given, polygon) {
			t.Fatalf("%d: %v, for %v", i, err, given)
		}
		check(t, polygon, pieces)
		for _, piece := range pieces {
			if middle := piece[0].Add(piece[1]).Add(piece[2]).Scale(1.0 / 3); !holds(polygon, middle) {
				t.Fatalf("%d: %v is outside", i, piece)
			}
		}
	}
}

func TestFineCurveKeepsItsArea(t *testing.T) {
	for _, radius := range []float32{0.1, 0.5, 5} {
		var polygon []geom.Vec2
		for i := range MaxPolygon {
			polygon = append(polygon, geom.Vec2{X: radius}.Rotate(2*math.Pi*float32(i)/MaxPolygon))
		}
		pieces, err := Convex(polygon, 8, tolerance)
		if err != nil {
			t.Fatal(err)
		}
		check(t, polygon, pieces)
	}
}

func TestConvexPolygonStaysWhole(t *testing.T) {
	pieces, err := Convex(points(0, 0, 1, 0, 2, 0, 3, 1, 3, 2, 1, 3, 0, 2, 0, 0), 8, tolerance)
	if err != nil || len(pieces) != 1 || len(pieces[0]) != 6 {
		t.Errorf("%v, %v", pieces, err)
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		polygon []geom.Vec2
		want    string
	}{
		{nil, "no area"},
		{points(1, 1, 1, 1, 1, 1), "no area"},
		{points(0, 0, 1, 1, 3, 3, 2, 2), "no area"},
		{points(0, 0, 9, 0, 4, 0.0001), "no area"},
		{points(0, 0, 1, 1, 1, 0, 0, 1), "crosses itself"},
		{points(0, 0, 4, 0, 4, 4, 2, 0, 0, 4), "crosses itself"},
		{points(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1), "crosses itself"},
		{make([]geom.Vec2, MaxPolygon+1), "at most 2048"},
	} {
		if pieces, err := Convex(c.polygon, 8, tolerance); err == nil || !strings.Contains(err.Error(), c.want) || pieces != nil {
			t.Errorf("%d points give %v, want %q", len(c.polygon), err, c.want)
		}
	}
}

func FuzzConvex(f *testing.F) {
	f.Add([]byte{0, 0, 9, 0, 9, 9, 5, 2, 0, 9})
	f.Add([]byte{0, 0, 4, 0, 4, 4, 3, 4, 3, 1, 2, 1, 2, 4, 1, 1, 0, 4, 0, 2, 0, 0})
	f.Add([]byte{0, 0, 1, 1, 1, 0, 0, 1})
	f.Fuzz(func(t *testing.T, data []byte) {
		var xy []float32
		for _, b := range data {
			xy = append(xy, float32(b%32))
		}
		if pieces, err := Convex(points(xy...), 8, tolerance); err == nil {
			check(t, points(xy...), pieces)
		}
	})
}
