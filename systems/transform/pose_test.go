package transform_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

const quarter = math.Pi / 2

func TestApplyAndLocal(t *testing.T) {
	for p, want := range map[transform.Pose]geom.Vec2{
		at(10, 20):                  {X: 11, Y: 22},
		pose(10, 20, 0, 2, 3):       {X: 12, Y: 26},
		pose(10, 20, quarter, 2, 3): {X: 4, Y: 22},
		pose(0, 0, quarter, -1, 1):  {X: -2, Y: -1},
	} {
		got, back := p.Apply(geom.Vec2{X: 1, Y: 2}), p.Local(want)
		near(t, at(got.X, got.Y), at(want.X, want.Y))
		near(t, at(back.X, back.Y), at(1, 2))
	}
}

func TestChild(t *testing.T) {
	child := pose(1, 2, 0.5, 2, 3)
	for above, want := range map[transform.Pose]transform.Pose{
		at(0, 0):                   child,
		pose(10, 0, quarter, 2, 2): pose(6, 2, quarter+0.5, 4, 6),
		pose(0, 0, 0, -1, 1):       pose(-1, 2, -0.5, -2, 3),
		pose(0, 0, quarter, 1, -1): pose(2, 1, quarter-0.5, 2, -3),
		pose(0, 0, 0, -1, -1):      pose(-1, -2, 0.5, -2, -3),
		pose(5, 5, 0, 0, 0):        pose(5, 5, 0.5, 0, 0),
	} {
		near(t, above.Child(child), want)
		// These parents would shear nothing, so one step must equal two.
		point := geom.Vec2{X: 3, Y: -4}
		one, two := above.Child(child).Apply(point), above.Apply(child.Apply(point))
		near(t, at(one.X, one.Y), at(two.X, two.Y))
	}
}
