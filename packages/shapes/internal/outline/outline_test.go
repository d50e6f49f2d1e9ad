package outline_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft-engine/weft/packages/shapes/internal/outline"
)

func parse(t testing.TB, data string) []outline.Segment {
	t.Helper()
	path, err := outline.Parse(nil, data)
	if err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return path
}

func flat(t testing.TB, data string) *outline.Polygons {
	var p outline.Polygons
	p.Flatten(parse(t, data), 1e-3, true)
	return &p
}

func TestShortFormsEqualLongOnes(t *testing.T) {
	for short, long := range map[string]string{
		" \t\r\n":                             "",
		"m1 2 3 4,5 6":                        "M 1 2 L 4 6 L 9 12",
		"M1,2 3,4":                            "M 1 2 L 3 4",
		"M1 2h3v4H0V1 2":                      "M 1 2 L 4 2 L 4 6 L 0 6 L 0 1 L 0 2",
		"M.5.5-1-2+3.-.25":                    "M 0.5 0.5 L -1 -2 L 3 -0.25",
		"M1e2 1E-1l1.5e+1.5":                  "M 100 0.1 L 115 0.6",
		"M1 1l1 0zl0 1zm1 1":                  "M 1 1 L 2 1 Z L 1 2 Z M 2 2",
		"M1 1c0 1 1 2 2 2s2 0 2 2 1 1 2 0":    "M 1 1 C 1 2 2 3 3 3 C 4 3 5 3 5 5 C 5 7 6 6 7 5",
		"M0 0q3 3 6 0t6 0T18 0":               "M 0 0 C 2 2 4 2 6 0 Q 9 -3 12 0 Q 15 3 18 0",
		"M0 0Q3 3 6 0S7 7 8 8T9 9":            "M 0 0 Q 3 3 6 0 C 6 0 7 7 8 8 Q 8 8 9 9",
		"M1 1a5 5 0 014 4 5,5,0,1,0-4-4":      "M 1 1 A 5 5 0 0 1 5 5 A 5 5 0 1 0 1 1",
		"M0 0A-1 1 0 0 1 10 0":                "M 0 0 A 5 5 0 0 1 10 0",
		"M0 0A0 5 0 0 1 10 0A5 5 0 1 1 10 0 ": "M 0 0 L 10 0 L 10 0",
		"M0 0A4 8 90 0 1 3 3":                 "M 0 0 A 8 4 0 0 1 3 3",
	} {
		if diff := cmp.Diff(parse(t, long), parse(t, short), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
			t.Errorf("%q: %s", short, diff)
		}
	}
}

func TestErrorsGiveThePosition(t *testing.T) {
	for data, want := range map[string]string{
		"L1 1":                                   `character 1: expected M or m to begin the path, found 'L'`,
		"M1":                                     `character 3: expected a number, found the end`,
		"M1 1 L2 2,":                             `character 11: expected a number, found the end`,
		"M1,,1":                                  `character 4: expected a number, found ','`,
		"M1 1 L-.":                               `character 7: expected a number, found '-'`,
		"M1 1z 3 3":                              `character 7: expected a command (M, L, H, V, C, S, Q, T, A or Z), found '3'`,
		"M1 1 é":                                 `character 6: expected a command (M, L, H, V, C, S, Q, T, A or Z), found 'é'`,
		"M1e 1":                                  `character 4: expected an exponent, found ' '`,
		"M0 1e999":                               `character 4: the number is beyond ±1e+09`,
		"M0 NaN":                                 `character 4: expected a number, found 'N'`,
		"M0 0A1 1 0 2 0 1 1":                     `character 12: expected an arc's flag, 0 or 1, found '2'`,
		"M0 0" + strings.Repeat("h1", 1_000_000): `character 131076: the path has more than 65536 segments`,
	} {
		if _, err := outline.Parse(nil, data); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", data, err, want)
		}
	}
	if path, _ := outline.Parse(nil, "M0 0 1 1 2"); len(path) != 2 {
		t.Errorf("%d segments came before the error, want 2", len(path))
	}
}

func TestFlagsChooseAmongFourArcs(t *testing.T) {
	small, large := 25*(math.Pi/2-1)/2, 25*(3*math.Pi/2+1)/2
	for flags, want := range map[string]float64{"0 1": small, "0 0": -small, "1 1": large, "1 0": -large} {
		corners, area := flat(t, "M5 0 A5 5 30 "+flags+" 0 5").Corners, 0.0
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			area += (a.X*b.Y - a.Y*b.X) / 2
		}
		if math.Abs(area-want) > 0.02 {
			t.Errorf("flags %s enclose %v, want %v", flags, area, want)
		}
	}
}

func winding(p *outline.Polygons, x, y float64) (turns int) {
	for _, run := range p.Runs {
		corners := p.Corners[run.First:run.End]
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; a.Y <= y != (b.Y <= y) && a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X) < x {
				turns += int(math.Copysign(1, b.Y-a.Y))
			}
		}
	}
	return turns
}

func TestARoundStrokeIsWhatLiesWithinItsRadius(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 200 {
		lines := outline.Polygons{Runs: []outline.Run{{End: 1 + random.IntN(7), Closed: round%2 == 0}}}
		spread := 1 + 20*random.Float64()
		for range lines.Runs[0].End {
			lines.Corners = append(lines.Corners, outline.Corner{Point: outline.Point{X: spread * random.Float64(), Y: spread * random.Float64()}})
		}
		var stroke outline.Polygons
		radius := 0.2 + 4*random.Float64()
		stroke.Stroke(&lines, outline.Pen{Radius: radius, Join: outline.RoundJoin, Cap: outline.RoundCap}, 0.01)
		for range 200 {
			x, y, nearest := (spread+10)*random.Float64()-5, (spread+10)*random.Float64()-5, math.Inf(1)
			for i, a := range lines.Corners {
				b := lines.Corners[(i+1)%len(lines.Corners)]
				if i == len(lines.Corners)-1 && !lines.Runs[0].Closed {
					b = a
				}
				dx, dy := b.X-a.X, b.Y-a.Y
				along := min(max(((x-a.X)*dx+(y-a.Y)*dy)/(dx*dx+dy*dy+1e-30), 0), 1)
				nearest = min(nearest, math.Hypot(a.X+dx*along-x, a.Y+dy*along-y))
			}
			if inside := winding(&stroke, x, y) != 0; math.Abs(nearest-radius) > 0.02 && inside != (nearest < radius) {
				t.Fatalf("round %d: (%v, %v) is %v from a line of radius %v, and inside is %v", round, x, y, nearest, radius, inside)
			}
		}
	}
}

func TestDashes(t *testing.T) {
	type dashes = [][][2]float64
	for _, c := range []struct {
		data    string
		pattern []float32
		offset  float64
		want    dashes
	}{
		{"M0 0H9", []float32{3, 1}, 0, dashes{{{0, 0}, {3, 0}}, {{4, 0}, {7, 0}}, {{8, 0}, {9, 0}}}},
		{"M0 0H9", []float32{3}, 1, dashes{{{0, 0}, {2, 0}}, {{5, 0}, {8, 0}}}},
		{"M0 0H9", []float32{3}, -1, dashes{{{1, 0}, {4, 0}}, {{7, 0}, {9, 0}}}},
		{"M0 0H9", []float32{0, 5}, 0, dashes{{{0, 0}, {0, 0}}, {{5, 0}, {5, 0}}}},
		{"M0 0H4V4H0Z", []float32{3, 11}, 0, dashes{{{0, 2}, {0, 0}, {3, 0}}}},
	} {
		var p outline.Polygons
		p.Dash(flat(t, c.data), c.pattern, c.offset, 1e-9)
		var got dashes
		for _, run := range p.Runs {
			var points [][2]float64
			for _, corner := range p.Corners[run.First:run.End] {
				points = append(points, [2]float64{corner.X, corner.Y})
			}
			if points != nil {
				got = append(got, points)
			}
		}
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
			t.Errorf("%s with %v from %v: %s", c.data, c.pattern, c.offset, diff)
		}
	}
	if new(outline.Polygons).Dash(flat(t, "M0 0H1e9"), []float32{1e-9}, 0, 1e-9) {
		t.Error("endless dashes were accepted")
	}
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{"M1 1c0 1 1 2 2 2s2 0 2 2z", "m1 1a5 5 0 014 4", "M0 0q3 3 6 0t6 0h-1v1e3zz", "M0 0A1e-300 1 0 1 1 1e9 0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		path, _ := outline.Parse(nil, data)
		var lines, dashes, stroke outline.Polygons
		lines.Flatten(path, 1, true)
		dashes.Dash(&lines, []float32{3e6, 1}, 1, 1e-6)
		stroke.Stroke(&dashes, outline.Pen{Radius: 2, MiterLimit: 4, Cap: outline.RoundCap}, 1)
		for _, c := range stroke.Corners {
			if sum := c.X + c.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("the stroke has the corner %v", c)
			}
		}
	})
}
