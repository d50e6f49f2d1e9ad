package growth

import (
	"math/rand/v2"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/plants/species"
)

// A canvas is one tile being drawn. Places go from 0 to 1, and angles turn from straight up the tile.
type canvas struct {
	texels [tileSize * tileSize]texel
	random *rand.Rand
	// shadow is how much a shape darkens what lies beside and under it.
	shadow float32
}

// rim is how far that reaches, in texels.
const rim = 5

// An outline gives a shape's width along its length, both from 0 to 1.
type outline func(t float32) float32

func pointed(t float32) float32 { return 2.6 * fmath.Sqrt(t) * (1 - t) }
func rounded(t float32) float32 { return 2 * fmath.Sqrt(t*(1-t)) }
func petal(t float32) float32   { return 2.6 * t * fmath.Sqrt(1-t) }
func tapered(t float32) float32 { return 1 - 0.7*t*t }
func toothed(t float32) float32 { return pointed(t) * (0.65 + 0.35*fmath.Abs(fmath.Sin(t*25))) }
func lobed(t float32) float32 {
	return (petal(t) + rounded(t)) / 2 * (0.6 + 0.4*fmath.Abs(fmath.Sin(t*11)))
}

func (c *canvas) between(least, most float32) float32 { return least + (most-least)*c.random.Float32() }

func toward(angle, length float32) geom.Vec2 {
	sin, cos := fmath.SinCos(angle)
	return geom.Vec2{X: sin * length, Y: cos * length}
}

// shape paints over what is there. One half is darker, as that of a folded leaf is, and so is the base.
func (c *canvas) shape(from geom.Vec2, angle, length, width float32, form outline, tone, second float32) {
	way := toward(angle, 1)
	to := from.Add(way.Scale(length))
	var widths [33]float32
	for i := range widths {
		widths[i] = form(float32(i)/32) * width / 2
	}
	span := func(a, b float32) (int, int) {
		return max(int((min(a, b)-width/2)*tileSize)-rim, 1), min(int((max(a, b)+width/2)*tileSize)+rim, tileSize-1)
	}
	left, right := span(from.X, to.X)
	top, bottom := span(from.Y, to.Y)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			p := geom.Vec2{X: (float32(x) + 0.5) / tileSize, Y: (float32(y) + 0.5) / tileSize}.Sub(from)
			t, side := p.Dot(way)/length, p.Cross(way)
			if t <= 0 || t >= 0.9999 {
				continue
			}
			i := int(t * 32)
			cover := min((fmath.Lerp(widths[i], widths[i+1], t*32-float32(i))-fmath.Abs(side))*tileSize+0.5, 1)
			e := &c.texels[y*tileSize+x]
			if cover <= 0 {
				e.tone *= 1 - c.shadow*max(1+cover/rim, 0)
				continue
			}
			lit := tone * (0.84 + 0.26*t + fmath.Clamp(side*tileSize, -1, 1)*0.09)
			*e = texel{fmath.Lerp(e.tone, lit, cover), fmath.Lerp(e.second, second, cover), fmath.Lerp(e.alpha, 1, cover)}
		}
	}
}

func (c *canvas) disc(centre geom.Vec2, radius, tone, second float32) {
	c.shape(centre.Sub(geom.Vec2{Y: radius}), 0, 2*radius, 2*radius, rounded, tone, second)
}

// sprig draws a forked twig that fills the tile, and calls bud at places along it, from the back to the front.
func (c *canvas) sprig(forks, buds int, bud func(at geom.Vec2, angle, tone float32)) {
	foot := geom.Vec2{X: 0.5}
	c.shape(foot, 0, 0.8, 0.012, tapered, 0.8, 1)
	for i := range forks + 1 {
		t := float32(i/2*2) / float32(forks)
		from, angle := foot.Add(geom.Vec2{Y: 0.1 + 0.42*t}), float32(i%2*2-1)*(1.1-0.55*t+c.between(-0.1, 0.1))
		length := 0.31 + 0.09*fmath.Sin(t*3)
		if i == forks {
			from, angle, length = geom.Vec2{X: 0.5, Y: 0.3}, 0, 0.52
		}
		c.shape(from, angle, length, 0.008, tapered, 0.8, 1)
		for j := range buds {
			turn := float32(j%2*2-1) * c.between(0.5, 1)
			if j == buds-1 {
				turn *= 0.2
			}
			bud(from.Add(toward(angle, length*(float32(j)+1)/float32(buds))), angle+turn, c.between(0.6, 1.4)+0.15*t)
		}
	}
}

// feather draws a rib up the tile with leaflets on both sides.
func (c *canvas) feather(pairs int, angle, width float32, form, whole outline) {
	for i := range pairs * 2 {
		t := (float32(i) + 0.5) / float32(pairs*2)
		turn := angle * (1 - 0.45*t*t*t)
		c.shape(geom.Vec2{X: 0.5, Y: 0.1 + 0.85*t}, float32(i%2*2-1)*turn, 0.48*whole(0.08+0.88*t)*c.between(0.9, 1.03), width, form, c.between(0.8, 1.2), 0)
	}
	c.shape(geom.Vec2{X: 0.5}, 0, 0.97, 0.035, tapered, 1.2, 0.15)
}

func (c *canvas) flower(at geom.Vec2, petals int, radius, width, tone float32) {
	turn := c.between(0, 1)
	for i := range petals {
		c.shape(at, turn+float32(i)*fmath.Tau/float32(petals), radius*c.between(0.92, 1), width, petal, tone*c.between(0.92, 1.05), 0)
	}
	c.disc(at, radius*0.25, 1, 1)
}

func (c *canvas) leaves(forks, buds int, length, width float32, form outline) {
	c.shadow = 0.4
	c.sprig(forks, buds, func(at geom.Vec2, angle, tone float32) {
		size := c.between(0.8, 1.1)
		c.shape(at, angle, length*size, width*size, form, tone, 0)
	})
}

func (c *canvas) draw(t tile) {
	middle := geom.Vec2{X: 0.5, Y: 0.5}
	c.shadow = 0
	switch t {
	case leafTile(species.Oval):
		c.leaves(8, 10, 0.105, 0.062, pointed)
	case leafTile(species.Lobed):
		c.leaves(8, 9, 0.12, 0.08, lobed)
	case leafTile(species.Narrow):
		c.sprig(8, 11, func(at geom.Vec2, angle, tone float32) { c.shape(at, angle*0.45, 0.18, 0.036, pointed, tone, 0) })
	case leafTile(species.Needles):
		c.sprig(6, 4, func(at geom.Vec2, angle, tone float32) {
			for i := range 13 {
				c.shape(at, angle*0.6+float32(i-6)*0.24, c.between(0.11, 0.17), 0.009, tapered, tone*c.between(0.85, 1.15), 0)
			}
		})
	case leafTile(species.Bough):
		c.shape(geom.Vec2{X: 0.5}, 0, 0.9, 0.02, tapered, 0.7, 0.5)
		for i := range 15 {
			v := float32(i) / 14
			from, angle, length := geom.Vec2{X: 0.5, Y: 0.02 + 0.7*v}, float32(i%2*2-1)*0.72*min(float32(14-i), 1), (0.62-0.4*v)*c.between(0.8, 1.05)
			tone := c.between(0.75, 1.1)
			for j := range int(length * 120) {
				c.shape(from.Add(toward(angle, float32(j)/130)), angle+float32(j%2*2-1)*0.7, 0.06-0.03*float32(j)/(length*120), 0.013, tapered, tone*c.between(0.8, 1.2)*(0.7+float32(j)/(length*190)), 0)
			}
		}
	case leafTile(species.Frond):
		c.feather(24, 1.3, 0.03, pointed, rounded)
	case leafTile(species.Fern):
		c.feather(14, 1.42, 0.062, toothed, pointed)
	case leafTile(species.Blade):
		c.shape(geom.Vec2{X: 0.5}, 0, 1, 0.9, func(t float32) float32 { return min(0.6+2*t, 1) * (1 - t*t*t) }, 1, 0)
	case flowerTile(species.Blossom):
		c.sprig(8, 7, func(at geom.Vec2, angle, tone float32) {
			c.flower(at.Add(toward(angle, 0.05)), 5, c.between(0.042, 0.06), 0.046, 0.5+tone*0.45)
		})
	case flowerTile(species.Daisy):
		c.flower(middle, 15, 0.48, 0.15, 1)
	case flowerTile(species.Cup):
		for i, angle := range [...]float32{-0.2, 0.22, -0.55, 0.55, 0} {
			c.shape(geom.Vec2{X: 0.5, Y: 0.1}, angle, 0.8-0.05*float32(i), 0.46, petal, 0.7+0.1*float32(i), 0)
		}
		c.disc(geom.Vec2{X: 0.5, Y: 0.16}, 0.07, 1, 1)
	case flowerTile(species.Spike):
		for i := range 90 {
			v := float32(i) / 90
			c.shape(geom.Vec2{X: 0.5, Y: 0.08 + 0.86*v}, c.between(1.25, 1.7)*float32(i%2*2-1), c.between(0.15, 0.47)*(1.05-v*v), 0.06, petal, c.between(0.6, 1.1)+0.5*v, 0)
		}
	case flowerTile(species.Cattail):
		c.shape(geom.Vec2{X: 0.5}, 0, 1, 0.07, tapered, 1.5, 0)
		c.shape(geom.Vec2{X: 0.5, Y: 0.15}, 0, 0.65, 0.42, func(t float32) float32 { return fmath.Sqrt(fmath.Sqrt(rounded(t))) }, 1, 0)
	case berryTile:
		for i := range 7 {
			at := middle.Add(toward(float32(i)*goldenAngle, 0.29*fmath.Sqrt(float32(6-i)/6)))
			c.disc(at, 0.18, c.between(0.7, 1.1), 0)
			c.disc(at.Add(geom.Vec2{X: -0.04, Y: 0.07}), 0.05, 1.7, 0)
		}
	}
}
