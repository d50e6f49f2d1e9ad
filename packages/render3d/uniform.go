package render3d

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
)

const (
	// worldPeriod is the metres after which the eye's place, as shaders know it, starts again.
	worldPeriod = 4096
	// timePeriod is the seconds after which their time does.
	timePeriod = 3600
)

// sceneUniform is Scene in scene.wgsl, which says what the fields mean.
type sceneUniform struct {
	clip         projection
	shadowClips  [maxCascades]projection
	shadowEnds   [maxCascades]float32
	shadowTexels [maxCascades]float32
	eye          geom3.Vec3
	time         float32
	right        geom3.Vec3
	focal        float32
	up           geom3.Vec3
	orthographic float32
	forward      geom3.Vec3
	samples      uint32
	toSun        geom3.Vec3
	cascades     uint32
	sunColor     [3]float32
	lights       uint32
	zenith       [3]float32
	ambient      float32
	horizon      [3]float32
	fog          float32
	ground       [3]float32
	fogThinning  float32
	glow         [3]float32
	fogEnd       float32
	size         geom.Vec2
	wind         geom.Vec2
	cloudOffset  geom.Vec2
	cloudShadow  float32
	wet          float32
	depthBands   [2]float32
	shadowCells  [2]float32
	snow         float32
	near, far    float32
	shadowSize   float32
	hills        [4]float32
	background   [4]float32
	lastClip     projection
	moved        geom3.Vec3
	freshness    float32
	jitter       geom.Vec2
	backdrop     float32
	_            float32
}

func wrapped(x, period float64) float32 { return float32(x - period*math.Floor(x/period)) }

func part(x float32) float32 { return min(positiveOr(x, 0), 1) }

func finite(v geom.Vec2) geom.Vec2 {
	if fmath.Finite(v.X + v.Y) {
		return v
	}
	return geom.Vec2{}
}

func scaled(c render.Color, k float32) [3]float32 {
	return [3]float32{positiveOr(c.R*k, 0), positiveOr(c.G*k, 0), positiveOr(c.B*k, 0)}
}

func (u *sceneUniform) fill(v *View, s *slot, flat *render.Frame) {
	b, air, maps := v.Rotation.Basis(), &v.Atmosphere, &s.cascades
	brightness := positiveOr(air.Brightness, 1)
	*u = sceneUniform{
		clip: v.clip(), shadowClips: maps.clips, shadowEnds: maps.ends, shadowTexels: maps.texels, cascades: uint32(maps.count),
		eye:   geom3.Vec3{X: wrapped(v.Eye.X, worldPeriod), Y: float32(v.Eye.Y), Z: wrapped(v.Eye.Z, worldPeriod)},
		right: b[0], up: b[1], forward: b[2].Scale(-1), focal: v.Focal, size: v.Size, near: v.Near, far: v.Far,
		time: wrapped(flat.Time, timePeriod), samples: uint32(v.samples), lights: uint32(s.lightCount),
		toSun: v.Sun.Direction.Scale(-1), sunColor: scaled(v.Sun.Color, v.Sun.Intensity), shadowSize: float32(v.Sun.Shadows.Size),
		zenith: scaled(air.Zenith, brightness), horizon: scaled(air.Horizon, brightness),
		ground: scaled(air.Ground, brightness), glow: scaled(air.Glow, brightness), ambient: positiveOr(air.Ambient, 1),
		fog: positiveOr(air.Fog, 0), fogThinning: positiveOr(1/air.FogHeight, 0), fogEnd: positiveOr(air.FogEnd, 0),
		wind: finite(air.Wind), wet: part(air.Wet), snow: part(air.Snow), cloudShadow: part(air.CloudShadow), cloudOffset: finite(air.CloudOffset),
	}
	c := flat.View.Background
	if u.background = [4]float32{c.R * c.A, c.G * c.A, c.B * c.A, c.A}; air.Backdrop {
		u.backdrop = 1
	}
	if v.Orthographic {
		u.orthographic = 1
	}
	if h := v.Hills; h.Map != nil && h.Size > 0 {
		u.hills = [4]float32{h.Corner.X, h.Corner.Y, 1 / h.Size}
	}
	u.depthBands[0], u.depthBands[1] = v.depthBands()
	across, down := maps.atlasCells()
	u.shadowCells = [2]float32{float32(across), float32(down)}
}
