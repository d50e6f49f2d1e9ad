package render3d

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A View is one 3D look at the world, in one frame. Whatever goes to the GPU for it is relative to Eye.
type View struct {
	// Index is its place in [Frame.Views]. Every write lands before the frame's first pass, so keep a buffer for each.
	Index  int
	Camera archetypes.Entity
	Layers render.Layers

	Eye      geom3.Point
	Rotation geom3.Quat
	// Size is in its own pixels.
	Size      geom.Vec2
	Near, Far float32
	// Focal is how many pixels a metre covers, a metre away; or at any distance, if Orthographic is set.
	Focal        float32
	Orthographic bool
	// Frustum holds what it can see, and each of Cascades what can cast a shadow into one part of that, nearest first.
	// Both are relative to Eye. There are no Cascades if there are no shadows.
	Frustum  geom3.Frustum
	Cascades []geom3.Frustum
	// ShadowTexels has the width of a texel of each cascade's map, in metres. Anything much smaller casts no shadow there.
	ShadowTexels []float32

	// Sun has its defaults filled in, and a unit direction. If there is none, or it is Off, its intensity is zero.
	Sun Sun
	// Atmosphere can be changed in the Prepare stage, as the terrain does to hide its edge in fog.
	Atmosphere Atmosphere
	// Clouds can be set in the Prepare stage, by a sky, to a picture of what lies over the atmosphere's colours in this
	// view, with premultiplied alpha. Whatever nears the atmosphere's FogEnd fades into it.
	Clouds *gpu.Texture
	// Hills can be set in the Prepare stage, by a terrain.
	Hills HillShadows

	// Filtered is set if the view takes one sample for each pixel and runs filters: see [Filter].
	Filtered bool

	flat    render.View
	lens    Camera
	samples int
	// jitter is how far this frame's picture is moved, in pixels to the right and down.
	jitter geom.Vec2
}

// HillShadows are those of land that is too far off for the cascades. They fall on everything in a view.
type HillShadows struct {
	// Map is seen from above, with +Z downwards. Its red is the height at which the sun is half hidden, and its green how
	// much more of the sun shows for each metre above that. With nil there are none.
	Map *gpu.Texture
	// Corner is its first corner's X and Z relative to Eye, and Size the metres along its side.
	Corner geom.Vec2
	Size   float32
}

func newView(flat render.View, c Camera, pose transform3d.Pose) View {
	c = c.settled()
	if !pose.Position.Finite() {
		pose.Position = geom3.Point{}
	}
	v := View{
		Camera: flat.Camera, Layers: flat.Layers, Eye: pose.Position, Rotation: pose.Rotation.Normalize(), Size: flat.Size,
		Near: c.Near, Far: c.Far, Focal: flat.Size.Y / 2 / fmath.Tan(c.FieldOfView/2), flat: flat, lens: c, samples: 4,
	}
	if c.Orthographic > 0 {
		v.Focal, v.Orthographic = flat.Size.Y/c.Orthographic, true
	}
	v.Frustum = v.clip().frustum()
	// In float32, the difference of two rows of the matrix is too coarse to place the far plane.
	forward := v.Forward()
	v.Frustum[4], v.Frustum[5] = geom3.Plane{Normal: forward, Offset: -v.Near}, geom3.Plane{Normal: forward.Scale(-1), Offset: v.Far}
	return v
}

// Forward returns the direction in which the view looks.
func (v *View) Forward() geom3.Vec3 { return v.Rotation.Rotate(geom3.Vec3{Z: -1}) }

// PixelsPerMeter returns how large things look at a distance.
func (v *View) PixelsPerMeter(distance float32) float32 {
	if v.Orthographic {
		return v.Focal
	}
	return v.Focal / max(distance, v.Near)
}

// Ray returns the ray, with a unit direction, that is seen at a place in the picture, in pixels from its top left corner.
func (v *View) Ray(pixel geom.Vec2) geom3.Ray {
	own := v.flat.ToPixel(v.flat.ToWorld(pixel))
	at := geom.Vec2{X: 2*own.X - v.Size.X, Y: v.Size.Y - 2*own.Y}.Scale(1 / v.Size.Y)
	return v.lens.Ray(transform3d.Pose{Position: v.Eye, Rotation: v.Rotation}, at)
}

// ToScreen returns where a point of the world is in the picture, which may be outside it. It reports false for one that
// is behind the near plane.
func (v *View) ToScreen(point geom3.Point) (geom.Vec2, bool) {
	seen := v.Rotation.Inverse().Rotate(point.Sub(v.Eye))
	scale := v.PixelsPerMeter(-seen.Z)
	offset := geom.Vec2{X: seen.X, Y: seen.Y}.Scale(scale / v.flat.PixelsPerUnit).Rotate(v.flat.Angle)
	return v.flat.ToScreen(v.flat.Center.Add(offset)), -seen.Z >= v.Near
}

// A projection takes a point, relative to the eye, to clip space. It is by rows.
type projection [4][4]float32

func row(axis geom3.Vec3, scale, offset float32) [4]float32 {
	return [4]float32{axis.X * scale, axis.Y * scale, axis.Z * scale, offset}
}

// clip gives a depth of 1 at the near plane, and 0 at the far one.
func (v *View) clip() projection {
	b, depth := v.Rotation.Basis(), v.Far-v.Near
	x, y := row(b[0], 2*v.Focal/v.Size.X, 0), row(b[1], 2*v.Focal/v.Size.Y, 0)
	if v.Orthographic {
		return projection{x, y, row(b[2], 1/depth, v.Far/depth), {3: 1}}
	}
	return projection{x, y, row(b[2], v.Near/depth, v.Near*(v.Far/depth)), row(b[2], -1, 0)}
}

// frustum fills in the four sides.
func (p projection) frustum() (f geom3.Frustum) {
	for i := range 4 {
		side, sign := p[i/2], float32(1-i%2*2)
		normal := geom3.Vec3{X: p[3][0] + sign*side[0], Y: p[3][1] + sign*side[1], Z: p[3][2] + sign*side[2]}
		f[i] = geom3.Plane{Normal: normal.Normalize(), Offset: (p[3][3] + sign*side[3]) / normal.Length()}
	}
	return f
}

// halfSize returns half the view's width and height, in metres, at a depth.
func (v *View) halfSize(depth float32) geom.Vec2 { return v.Size.Scale(0.5 / v.PixelsPerMeter(depth)) }

// Views is the PreRender parameter that finds 3D views, for picking and for placing labels. Their sizes are those of the
// last frame, and they have no light.
type Views struct {
	flat    *render.Views
	cameras *archetypes.Reader[Camera]
	poses   transform3d.Blended
}

// Bind implements [archetypes.Binder].
func (v *Views) Bind(s *archetypes.Scope) {
	v.flat, v.cameras = archetypes.ReadResource[render.Views](s), archetypes.NewReader[Camera](s)
	v.poses.Bind(s)
}

// At returns the view that is in front at a place in the picture, in pixels from its top left corner, if that is a 3D one.
func (v *Views) At(pixel geom.Vec2) (View, bool) {
	flat, _ := v.flat.At(pixel)
	return v.of(flat)
}

// Of returns a 3D camera's view, if it has one.
func (v *Views) Of(camera archetypes.Entity) (View, bool) {
	for _, flat := range v.flat.List {
		if flat.Camera == camera {
			return v.of(flat)
		}
	}
	return View{}, false
}

func (v *Views) of(flat render.View) (View, bool) {
	camera, ok := v.cameras.Get(flat.Camera)
	if !ok || !(flat.Size.X >= 1 && flat.Size.Y >= 1) {
		return View{}, false
	}
	pose, _ := v.poses.Of(flat.Camera)
	return newView(flat, camera, pose), true
}
