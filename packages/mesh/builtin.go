package mesh

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// addBuiltIns adds shapes that are a metre along their longest side.
func addBuiltIns(models *Models) error {
	for _, b := range []struct {
		name  string
		model Model
	}{
		{"box", Of(geometry.Box(geom3.Vec3{X: 1, Y: 1, Z: 1}), nil)},
		{"plane", Of(geometry.Plane(1, 1, 1), nil)},
		{"sphere", round(1, func(sides int) *geometry.Geometry { return geometry.Sphere(0.5, sides) })},
		{"cylinder", round(0.5, func(sides int) *geometry.Geometry { return geometry.Cylinder(0.5, 1, sides) })},
		{"cone", round(0.5, func(sides int) *geometry.Geometry { return geometry.Cone(0.5, 1, sides) })},
		{"capsule", round(0.5, func(sides int) *geometry.Geometry { return geometry.Capsule(0.25, 1, sides) })},
		{"torus", round(1, func(sides int) *geometry.Geometry { return geometry.Torus(0.375, 0.125, sides) })},
	} {
		if _, err := models.Add(b.name, b.model); err != nil {
			return err
		}
	}
	return nil
}

// round gives a primitive levels with fewer sides. Each strays as a polygon does from a circle of the given radius.
func round(radius float32, with func(sides int) *geometry.Geometry) Model {
	model := Of(with(64), nil)
	for _, sides := range []int{40, 24, 16, 12, 8} {
		stray := radius * (1 - fmath.Cos(fmath.Pi/float32(sides)))
		model.Shapes[0].Levels = append(model.Shapes[0].Levels, Level{[]Part{{Geometry: with(sides)}}, stray})
	}
	return model
}
