package format

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
)

// A Camera looks along its node's -Z.
type Camera struct {
	// FieldOfView is from bottom to top, in radians. It is zero for an orthographic camera, which shows a Height.
	FieldOfView, Height float32
	// Far is zero for no end.
	Near, Far float32
}

func (v value) positive() float32 {
	n := v.required().float(0)
	if n <= 0 {
		v.refuse("it is %g, and must be above zero", n)
	}
	return n
}

func camera(v value) (c Camera) {
	kinds := []string{"perspective", "orthographic"}
	kind := v.get("type").required().word(kinds...)
	lens := v.get(kinds[kind]).required()
	if kind == 1 {
		c.Height, c.Near = 2*float32(math.Abs(float64(lens.get("ymag").required().float(0)))), lens.get("znear").float(0)
		if c.Height == 0 {
			lens.get("ymag").refuse("it must not be zero")
		}
	} else if c.FieldOfView, c.Near = lens.get("yfov").positive(), lens.get("znear").positive(); c.FieldOfView >= math.Pi {
		lens.get("yfov").refuse("it is %g, and must be less than π radians", c.FieldOfView)
	}
	if far := lens.get("zfar"); far.given() && far.number(0) <= MaxNumber {
		if c.Far = far.float(0); c.Far <= c.Near {
			far.refuse("it is %g, and must be beyond znear, %g", c.Far, c.Near)
		}
	}
	return c
}

// A Light shines from its node, or if it is directional or has a cone, along its node's -Z.
type Light struct {
	Directional bool
	// Color is linear.
	Color geom3.Vec3
	// Intensity is in lux for a directional light, and otherwise in candela. Range is zero for no end.
	Intensity, Range float32
	// Cone is zero but for a spot light.
	Cone, InnerCone float32
}

func light(v value) Light {
	kind := v.get("type").required().word("directional", "point", "spot")
	l := Light{
		Directional: kind == 0, Color: keys.Vec3(v.get("color").floats(1, 1, 1)).Max(geom3.Vec3{}),
		Intensity: max(v.get("intensity").float(1), 0), Range: float32(min(max(v.get("range").number(0), 0), MaxNumber)),
	}
	if spot := v.get("spot"); kind == 2 {
		l.Cone = fmath.Clamp(spot.get("outerConeAngle").float(math.Pi/4), 1e-4, math.Pi)
		l.InnerCone = fmath.Clamp(spot.get("innerConeAngle").float(0), 0, l.Cone)
	}
	return l
}
