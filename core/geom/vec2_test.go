package geom

import (
	"math"
	"testing"
)

func TestVec2(t *testing.T) {
	v, o := Vec2{3, 4}, Vec2{-2, 5}
	for name, c := range map[string][2]Vec2{
		"Add":            {v.Add(o), {1, 9}},
		"Sub":            {v.Sub(o), {5, -1}},
		"Scale":          {v.Scale(-2), {-6, -8}},
		"Mul":            {v.Mul(o), {-6, 20}},
		"Normalize":      {v.Normalize(), {0.6, 0.8}},
		"Normalize zero": {Vec2{}.Normalize(), {}},
		"Normalize tiny": {Vec2{0, -1e-45}.Normalize(), {0, -1}},
		"Normalize huge": {v.Scale(0x1p125).Normalize(), {0.6, 0.8}},
		"Limit long":     {v.Limit(2.5), {1.5, 2}},
		"Limit short":    {v.Limit(6), v},
		"Limit zero":     {Vec2{}.Limit(0), {}},
		"Perp":           {v.Perp(), {-4, 3}},
		"Rotate by zero": {v.Rotate(0), v},
		"Lerp":           {v.Lerp(o, 0.5), {0.5, 4.5}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
	for name, c := range map[string][2]float32{
		"Dot":           {v.Dot(o), 14},
		"Cross":         {v.Cross(o), 23},
		"Length":        {v.Length(), 5},
		"Length huge":   {v.Scale(0x1p100).Length(), 5 * 0x1p100},
		"LengthSquared": {v.LengthSquared(), 25},
		"Angle":         {Vec2{0, 2}.Angle(), math.Pi / 2},
		"Angle zero":    {Vec2{}.Angle(), 0},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
	if got := v.Rotate(math.Pi / 2); got.Sub(v.Perp()).Length() > 1e-6 {
		t.Errorf("a quarter turn gives %v, want %v", got, v.Perp())
	}
}
