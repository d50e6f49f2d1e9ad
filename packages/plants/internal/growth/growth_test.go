package growth_test

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/internal/growth"
	"github.com/weft-engine/weft/packages/plants/species"
)

// check fails unless a plant is bounded, finite and as tall as its species.
func check(t *testing.T, s species.Species, p growth.Plant) {
	t.Helper()
	for _, part := range []growth.Part{p.Wood, p.Foliage} {
		if len(part.Quads) > growth.MaxQuads || len(part.At(0)) != part.Least || len(part.At(1)) != len(part.Quads) {
			t.Fatalf("%+v has %d quads, of which %d stay", s, len(part.Quads), part.Least)
		}
		for _, q := range part.Quads {
			for _, c := range q.Corners {
				if c.Position.Max(p.Bounds.Min).Min(p.Bounds.Max) != c.Position || !(math.Abs(float64(c.Normal.Length())-1) < 1e-3) || !(c.Open >= 0 && c.Open <= 1) {
					t.Fatalf("%+v has the corner %+v", s, c)
				}
			}
		}
	}
	height := growth.Clamped(s).Height
	if !(p.Bounds.Max.Y <= height*1.001 && p.Bounds.Size().Length() < height*12) {
		t.Fatalf("%+v fills %v", s, p.Bounds)
	}
}

func TestTheDefaultsGrow(t *testing.T) {
	names := map[string]bool{}
	for _, s := range species.Defaults() {
		p := growth.Grow(s, 1)
		check(t, s, p)
		if names[s.Name] || p.Bounds.Max.Y < s.Height*0.999 {
			t.Errorf("%s is listed twice, or is %v m tall", s.Name, p.Bounds.Max.Y)
		}
		names[s.Name] = true
		if !reflect.DeepEqual(p, growth.Grow(s, 1)) || reflect.DeepEqual(p, growth.Grow(s, 2)) {
			t.Errorf("%s does not follow its seed", s.Name)
		}
		if least, most := p.Wood.Least+p.Foliage.Least, len(p.Wood.Quads)+len(p.Foliage.Quads); least > 350 || most > 1300 {
			t.Errorf("%s has from %d to %d quads", s.Name, least, most)
		}
	}
}

// numbers calls visit with each number in a struct.
func numbers(v reflect.Value, visit func(reflect.StructField, reflect.Value)) {
	for i := range v.NumField() {
		if f := v.Field(i); f.Kind() == reflect.Struct {
			numbers(f, visit)
		} else if f.Kind() != reflect.String {
			visit(v.Type().Field(i), f)
		}
	}
}

func set(v reflect.Value, to float64) {
	switch {
	case v.CanFloat():
		v.SetFloat(to)
	case v.CanInt():
		v.SetInt(int64(max(min(to, 1e18), -1e18)))
	default:
		v.SetUint(uint64(to))
	}
}

func TestClampedKeepsToTheTags(t *testing.T) {
	for side, absurd := range []float64{-1e9, 1e9} {
		var s species.Species
		numbers(reflect.ValueOf(&s).Elem(), func(_ reflect.StructField, v reflect.Value) { set(v, absurd) })
		numbers(reflect.ValueOf(growth.Clamped(s)), func(f reflect.StructField, v reflect.Value) {
			if bounds := strings.Split(f.Tag.Get("weft"), ","); len(bounds) == 2 && (side == 1 || !strings.Contains(f.Tag.Get("doc"), "Zero means")) {
				bound := bounds[side][len("min="):]
				if _, least, ok := strings.Cut(f.Tag.Get("doc"), ", from 0."); ok && side == 0 {
					bound = "0." + strings.TrimSuffix(least, ".")
				} else if f.Name == "Stems" && side == 0 {
					bound = "1"
				}
				want, _ := strconv.ParseFloat(bound, 32)
				if got := v.Convert(reflect.TypeFor[float64]()).Float(); got != want {
					t.Errorf("%s is clamped to %v, and its tag says %v", f.Name, got, want)
				}
			}
		})
	}
}

func TestAbsurdParametersAreBounded(t *testing.T) {
	values := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, -1e30, 1e-30, 0, 0.5, 1, 3, 7}
	random, rounds := rand.New(rand.NewPCG(1, 2)), 60
	if os.Getenv("WEFT_FULL") != "" {
		rounds = 3000
	}
	for round := range rounds {
		var s species.Species
		numbers(reflect.ValueOf(&s).Elem(), func(_ reflect.StructField, v reflect.Value) {
			if round < len(values) {
				set(v, values[round])
			} else {
				set(v, values[random.IntN(len(values))])
			}
		})
		check(t, s, growth.Grow(s, random.Uint64()))
	}
}

func TestACrownIsDarkInsideAndFacesOutwards(t *testing.T) {
	p := growth.Grow(species.Defaults()[0], 0)
	centre := p.Bounds.Center().Add(geom3.Vec3{Y: 1})
	var open, count [2]float32
	var outward float32
	for _, q := range p.Foliage.Quads {
		c := q.Corners[0]
		out, shell := c.Position.Sub(centre), 0
		if out.Length() > 4.5 {
			shell = 1
		}
		open[shell], count[shell] = open[shell]+c.Open, count[shell]+1
		outward += c.Normal.Dot(out.Normalize()) / float32(len(p.Foliage.Quads))
	}
	if inner, outer := open[0]/count[0], open[1]/count[1]; !(inner < outer*0.85) || outward < 0.7 {
		t.Errorf("the sky reaches %v inside and %v outside, and normals point outwards by %v", inner, outer, outward)
	}
}

func TestMoreLeavesMoveNoBranch(t *testing.T) {
	s := species.Defaults()[0]
	before := growth.Grow(s, 0)
	s.Leaves += 20
	after := growth.Grow(s, 0)
	for i, q := range before.Wood.At(0) {
		if q.Middle().Normalize().Dot(after.Wood.Quads[i].Middle().Normalize()) < 0.9999 {
			t.Fatalf("quad %d has moved", i)
		}
	}
}

func TestTheSheetKeepsItsCoverage(t *testing.T) {
	var first [16]float64
	for level, picture := range growth.Sheet()[:5] {
		side := picture.Rect.Dx() / 4
		for tile := range 14 {
			var solid float64
			for i := range side * side {
				if picture.NRGBAAt(tile%4*side+i%side, tile/4*side+i/side).A > 127 {
					solid += 1 / float64(side*side)
				}
			}
			if level == 0 {
				first[tile] = solid
			}
			if solid < 0.1 || solid > 0.8 || math.Abs(solid-first[tile]) > 0.05 {
				t.Errorf("tile %d covers %.2f at level %d, and %.2f at the first", tile, solid, level, first[tile])
			}
		}
	}
}

func BenchmarkGrowOak(b *testing.B) {
	oak := species.Defaults()[0]
	for b.Loop() {
		growth.Grow(oak, 1)
	}
}

func BenchmarkSheet(b *testing.B) {
	for b.Loop() {
		growth.Sheet()
	}
}
