package render3d

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
)

const (
	// cascadeOverlap is the last part of each cascade's depth, in which it fades into the next. shadow.wgsl agrees.
	cascadeOverlap = 0.1
	// mapMargin is the texels at each edge of a map that are kept for the filter, the bias and the snapping.
	mapMargin = 5
	// casterReach is how many metres towards the sun, beyond the shadows' own distance, something can be and still cast one.
	casterReach = 500
)

// cascades holds the shadow maps' places for one view.
type cascades struct {
	count  int
	clips  [maxCascades]projection
	culls  [maxCascades]geom3.Frustum
	ends   [maxCascades]float32
	texels [maxCascades]float32
	// anchors are the maps' centres, which move only by whole texels, so that shadows hold still while the view moves.
	// Snapping to a grid through the origin would not do: far from there, the least turn of the sun sweeps it along.
	anchors [maxCascades]geom3.Point
}

// fit places the maps. Each covers the sphere round its slice of the view, whose size no turn of the view changes.
func (c *cascades) fit(v *View) {
	s := v.Sun.Shadows
	distance := min(s.Distance, v.Far)
	if c.count = int(s.Cascades); s.Off || distance <= v.Near {
		c.count = 0
	}
	start := v.Near
	for i := range c.count {
		c.ends[i] = splitAt(v, distance, float32(i+1)/float32(c.count))
		c.fitSlice(i, v, start, c.ends[i], distance+casterReach)
		start = max(v.Near, c.ends[i]*(1-cascadeOverlap))
	}
}

// splitAt mixes even steps of depth, which waste the far maps, with even ratios, which waste the near ones.
func splitAt(v *View, distance, part float32) float32 {
	even := fmath.Lerp(v.Near, distance, part)
	if v.Orthographic || part >= 1 {
		return even
	}
	from := max(v.Near, distance/100)
	return fmath.Lerp(even, from*fmath.Pow(distance/from, part), 0.85)
}

func (c *cascades) fitSlice(i int, v *View, start, end, reach float32) {
	near, far := v.halfSize(start), v.halfSize(end)
	middle := min(end, (start+end)/2+(far.LengthSquared()-near.LengthSquared())/(2*max(end-start, 1e-9)))
	radius := max(fmath.Hypot(end-middle, far.Length()), fmath.Hypot(middle-start, near.Length()))
	size := float32(v.Sun.Shadows.Size)
	texel := 2 * radius / (size - 2*mapMargin)
	half := texel * size / 2

	light := geom3.Facing(v.Sun.Direction).Basis()
	wanted := v.Eye.Add(v.Forward().Scale(middle))
	step := wanted.Sub(c.anchors[i])
	if texel != c.texels[i] || !(step.Length() < radius) {
		c.anchors[i], step = wanted, geom3.Vec3{}
	}
	whole := func(axis geom3.Vec3) geom3.Vec3 {
		return axis.Scale(texel * float32(math.Round(float64(step.Dot(axis)/texel))))
	}
	c.anchors[i] = c.anchors[i].Add(whole(light[0])).Add(whole(light[1])).Add(light[2].Scale(step.Dot(light[2])))
	c.texels[i] = texel

	center, depth := c.anchors[i].Sub(v.Eye), 2*half+reach
	c.clips[i] = projection{
		row(light[0], 1/half, -center.Dot(light[0])/half),
		row(light[1], 1/half, -center.Dot(light[1])/half),
		row(light[2], 1/depth, (half-center.Dot(light[2]))/depth),
		{3: 1},
	}

	// Casters are culled by the slice itself, which the sun sees as much smaller than its sphere.
	var corners [8]geom3.Vec3
	for k := range corners {
		extent, z := near, start
		if k&4 != 0 {
			extent, z = far, end
		}
		corner := v.Rotation.Rotate(geom3.Vec3{X: extent.X * float32(k&1*2-1), Y: extent.Y * float32(k&2-1), Z: -z})
		corners[k] = geom3.Vec3{X: corner.Dot(light[0]), Y: corner.Dot(light[1]), Z: corner.Dot(light[2])}
	}
	box, margin := geom3.Bounds(corners[:]), mapMargin*texel
	c.culls[i] = geom3.Frustum{
		{Normal: light[0], Offset: margin - box.Min.X}, {Normal: light[0].Scale(-1), Offset: margin + box.Max.X},
		{Normal: light[1], Offset: margin - box.Min.Y}, {Normal: light[1].Scale(-1), Offset: margin + box.Max.Y},
		{Normal: light[2], Offset: margin - box.Min.Z}, {Normal: light[2].Scale(-1), Offset: center.Dot(light[2]) + half + reach},
	}
}

// atlasCells returns how many maps lie across and down the texture that holds them.
func (c *cascades) atlasCells() (across, down int) { return min(c.count, 2), (c.count + 1) / 2 }
