package sky

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
)

// rgb is linear light.
type rgb = geom3.Vec3

func light(r, g, b float32) rgb { return rgb{X: r, Y: g, Z: b} }

func luminance(c rgb) float32 { return c.Dot(light(0.2126, 0.7152, 0.0722)) }

func color(c rgb) render.Color { return render.Color{R: c.X, G: c.Y, B: c.Z, A: 1} }

// A palette holds the colours of a clear sky.
type palette struct {
	zenith, horizon, glow rgb
	// land, clouds and cirrus are the direct light on each. The higher a thing is, the later it loses the sun.
	land, clouds, cirrus rgb
	// ambient lifts the shade when the sky is dim, as eyes do.
	ambient float32
}

// nightfall is the height of the sun at which its last glow is gone, and the moon takes over as the light.
const nightfall = -0.24

// palettes are by the sun's height: the sine of its angle above the horizon.
var palettes = [...]struct {
	height float32
	palette
}{
	{nightfall, palette{zenith: light(0.008, 0.016, 0.052), horizon: light(0.03, 0.05, 0.105), ambient: 7}},
	{-0.15, palette{
		light(0.012, 0.026, 0.095), light(0.06, 0.07, 0.16), light(0.2, 0.06, 0.05),
		rgb{}, rgb{}, light(0.07, 0.02, 0.04), 5.5,
	}},
	{-0.07, palette{
		light(0.022, 0.052, 0.18), light(0.17, 0.14, 0.25), light(1, 0.3, 0.01),
		rgb{}, light(0.6, 0.13, 0.1), light(0.8, 0.24, 0.18), 3.4,
	}},
	{-0.01, palette{
		light(0.04, 0.095, 0.28), light(0.34, 0.25, 0.29), light(1.35, 0.52, 0),
		rgb{}, light(1.7, 0.48, 0.13), light(1.5, 0.55, 0.3), 2.2,
	}},
	{0.05, palette{
		light(0.055, 0.135, 0.37), light(0.46, 0.36, 0.33), light(1.3, 0.62, 0),
		light(2, 0.8, 0.28), light(2, 0.88, 0.26), light(1.5, 0.85, 0.5), 1.75,
	}},
	{0.17, palette{
		light(0.07, 0.185, 0.5), light(0.56, 0.54, 0.54), light(0.9, 0.5, 0.12),
		light(2.8, 1.85, 1), light(2, 1.42, 0.8), light(1.3, 1.1, 0.85), 1.35,
	}},
	{0.36, palette{
		light(0.08, 0.23, 0.64), light(0.52, 0.68, 0.86), light(0.36, 0.3, 0.18),
		light(2.95, 2.55, 2), light(1.9, 1.75, 1.5), light(1.15, 1.12, 1.1), 1.15,
	}},
	{0.7, palette{
		light(0.08, 0.24, 0.7), light(0.5, 0.69, 0.92), light(0.22, 0.21, 0.17),
		light(3, 2.82, 2.5), light(1.85, 1.8, 1.7), light(1.15, 1.15, 1.15), 1.1,
	}},
}

// paletteAt returns the colours for a direction of the sun.
func paletteAt(sun geom3.Vec3) palette {
	i := 1
	for i < len(palettes)-1 && sun.Y > palettes[i].height {
		i++
	}
	a, b := &palettes[i-1], &palettes[i]
	t := part((sun.Y - a.height) / (b.height - a.height))
	p := palette{
		a.zenith.Lerp(b.zenith, t), a.horizon.Lerp(b.horizon, t), a.glow.Lerp(b.glow, t),
		a.land.Lerp(b.land, t), a.clouds.Lerp(b.clouds, t), a.cirrus.Lerp(b.cirrus, t), fmath.Lerp(a.ambient, b.ambient, t),
	}
	// Dawn is paler and pinker than dusk.
	pale := dawn(sun)
	p.glow = p.glow.Mul(light(1-0.2*pale, 1, 1)).Add(light(0, 0, 0.05*pale*p.glow.X))
	p.horizon = p.horizon.Mul(light(1, 1+0.12*pale, 1+0.25*pale))
	p.clouds = p.clouds.Add(light(0, 0.01, 0.08).Scale(pale * p.clouds.X))
	return p
}

// dawn is 1 around sunrise, and 0 for most of the day.
func dawn(sun geom3.Vec3) float32 {
	return ease(0, 0.5, sun.X) * ease(nightfall, -0.05, sun.Y) * ease(0.35, 0.08, sun.Y)
}

// addMoon lights the night, by a share of the full moon's light.
func (p *palette) addMoon(share float32) {
	moon := light(0.55, 0.72, 1).Scale(share)
	p.land, p.clouds, p.cirrus = p.land.Add(moon.Scale(0.8)), p.clouds.Add(moon.Scale(0.3)), p.cirrus.Add(moon.Scale(0.12))
	p.glow = p.glow.Add(moon.Scale(0.05))
}

// cloudOver turns the sky grey as it becomes overcast, and dark with gloom.
func (p *palette) cloudOver(overcast, gloom float32) {
	bright := luminance(p.horizon.Lerp(p.zenith, 0.3)) * (1 - 0.55*gloom)
	grey := light(0.88, 0.98, 1.14).Scale(bright)
	p.zenith = p.zenith.Lerp(grey.Scale(0.85).Lerp(p.zenith, 0.12), overcast)
	p.horizon = p.horizon.Lerp(grey.Lerp(p.horizon, 0.15), overcast)
	p.glow = p.glow.Scale((1 - 0.75*overcast) * (1 - 0.7*gloom))
	p.land = p.land.Scale((1 - 0.3*overcast) * (1 - 0.7*gloom))
	p.clouds = p.clouds.Scale((1 - 0.55*overcast) * (1 - 0.7*gloom))
	p.ambient = max(p.ambient, 1+0.7*overcast)
}
