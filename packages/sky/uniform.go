package sky

import (
	_ "embed"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
)

//go:embed uniform.wgsl
var uniformWGSL string

// uniform is Sky in uniform.wgsl, which says what the fields mean.
type uniform struct {
	right      geom3.Vec3
	cover      float32
	up         geom3.Vec3
	base       float32
	forward    geom3.Vec3
	veil       float32
	toLight    geom3.Vec3
	churn      float32
	direct     rgb
	overcast   float32
	cirrus     rgb
	wisps      float32
	above      rgb
	starlight  float32
	below      rgb
	twinkle    float32
	sun        geom3.Vec3
	pixel      float32
	sunlight   rgb
	moonlight  float32
	moon       geom3.Vec3
	_          float32
	place      geom.Vec2
	moonLitBy  geom.Vec2
	toFixedSky [3][4]float32
}

func (l *look) uniform(v *render3d.View) uniform {
	const headroom, churnPeriod = 300, 600
	focal := v.Focal
	if v.Orthographic {
		focal = v.Size.Y
	}
	axes, height := v.Rotation.Basis(), fmath.Clamp(float32(v.Eye.Y), 0, 1e9)
	veil := l.fog * l.fogHeight * fmath.Exp(-height/l.fogHeight)
	clear := (1 - ease(0.6, 1, l.cloud)) * fmath.Exp(-1.5*veil)
	high := l.horizon.Lerp(l.zenith, 0.5)
	shade := high.Lerp(light(1, 1, 1.06).Scale(luminance(high)), 0.15)
	u := uniform{
		right: axes[0].Scale(v.Size.X / 2 / focal), up: axes[1].Scale(v.Size.Y / 2 / focal), forward: axes[2].Scale(-1), pixel: 1 / focal,
		place: geom.Vec2{X: wrapped(v.Eye.X-l.drift.X, cloudPeriod), Y: wrapped(v.Eye.Z-l.drift.Z, cloudPeriod)},
		cover: l.cloud, overcast: l.overcast, base: max(cloudBase-height, headroom), veil: veil,
		churn: wrapped(l.seconds/churnPeriod, 1), twinkle: wrapped(l.seconds, fmath.Tau),
		toLight: l.toLight, direct: l.clouds, cirrus: l.cirrus, wisps: ease(0, 0.25, l.cloud) * (1 - l.overcast),
		above: shade.Scale(1.25 + 0.35*l.overcast), below: shade.Scale(0.72 - 0.2*l.gloom),
		sun: l.sun, sunlight: light(1, 0.45, 0.1).Lerp(light(1, 0.9, 0.7), ease(0, 0.35, l.sun.Y)).Scale(clear * ease(-0.06, 0, l.sun.Y)),
		moon: l.moon, moonlight: clear * (0.25 + 0.75*ease(0.1, -0.15, l.sun.Y)), starlight: clear * ease(-0.1, nightfall-0.08, l.sun.Y),
	}
	u.moonLitBy.X, u.moonLitBy.Y = fmath.SinCos(l.clock.MoonPhase() * fmath.Tau)
	for i, axis := range l.clock.Stars().Basis() {
		u.toFixedSky[i] = [4]float32{axis.X, axis.Y, axis.Z}
	}
	return u
}
