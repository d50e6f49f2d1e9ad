package geom

import "testing"

func TestRectPredicates(t *testing.T) {
	r := Rect{Vec2{0, 0}, Vec2{4, 2}}
	for p, want := range map[Vec2]bool{
		{1, 1}: true, {0, 0}: true, {4, 2}: true,
		{-1, 1}: false, {5, 1}: false, {1, -1}: false, {1, 3}: false, {nan, 1}: false, {1, nan}: false,
	} {
		if r.Contains(p) != want {
			t.Errorf("Contains(%v) = %v", p, !want)
		}
	}
	for _, c := range []struct {
		o                Rect
		covers, overlaps bool
	}{
		{r, true, true},
		{Rect{Vec2{1, 1}, Vec2{2, 2}}, true, true},
		{Rect{Vec2{-1, -1}, Vec2{9, 9}}, false, true},
		{Rect{Vec2{4, 2}, Vec2{5, 3}}, false, true},
		{Rect{Vec2{5, 0}, Vec2{6, 2}}, false, false},
		{Rect{Vec2{0, -2}, Vec2{4, -1}}, false, false},
		{Bounds(nil), true, false},
	} {
		if covers, overlaps := r.Covers(c.o), r.Overlaps(c.o); covers != c.covers || overlaps != c.overlaps {
			t.Errorf("%v: covers %v, overlaps %v", c.o, covers, overlaps)
		}
	}
	for i := range 4 {
		bad := r
		*[]*float32{&bad.Min.X, &bad.Min.Y, &bad.Max.X, &bad.Max.Y}[i] = nan
		if bad.Contains(r.Center()) || bad.Covers(r) || r.Covers(bad) || bad.Overlaps(r) || r.Overlaps(bad) {
			t.Errorf("a predicate holds for %v", bad)
		}
	}
}

func TestRectArithmetic(t *testing.T) {
	r := Rect{Vec2{1, 2}, Vec2{5, 4}}
	for name, c := range map[string][2]Rect{
		"Grow":         {r.Grow(Vec2{1, 3}), {Vec2{0, -1}, Vec2{6, 7}}},
		"Union":        {r.Union(Rect{Vec2{-1, 3}, Vec2{2, 8}}), {Vec2{-1, 2}, Vec2{5, 8}}},
		"Union empty":  {Bounds(nil).Union(r), r},
		"Center, Size": {{r.Center(), r.Size()}, {Vec2{3, 3}, Vec2{4, 2}}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}
