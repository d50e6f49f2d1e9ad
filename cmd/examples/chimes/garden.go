package main

import (
	"image"
	"image/color"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Veil marks what shows only at night.
type Veil struct{}

// nightfall is the seconds that the picture and the music take to change.
const nightfall = 3

func unit(x float64) float32 { return float32(min(max(x, 0), 1)) }

// sky takes a point from -1 to 1, with Y up.
func sky(high, middle, low render.Color) func(x, y float64) render.Color {
	return func(_, y float64) render.Color {
		t := unit((y + 0.7) / 1.7)
		return low.Lerp(middle, min(1, 2.4*t)).Lerp(high, t*t*(3-2*t))
	}
}

func ridge(seed uint64) func(x, y float64) render.Color {
	return func(x, y float64) render.Color {
		top := 0.5 + 0.4*fmath.Noise2(seed, float32(x)*3, 0.3) + 0.08*fmath.Noise2(seed, float32(x)*11, 7.7)
		return render.RGB(255, 255, 255).WithAlpha(unit((float64(top) - y) * 50))
	}
}

func brass(x, y float64) render.Color {
	metal := render.RGB(70, 36, 40).Lerp(render.RGB(214, 140, 70), unit(1-math.Abs(x-0.2)))
	return metal.Lerp(render.RGB(255, 238, 190), unit(1-math.Abs(x-0.35)*4)*unit(0.7-0.3*y)).WithAlpha(unit((0.97-math.Abs(x))*12) * unit((1-math.Abs(y))*90))
}

func paintArt(images *sprite.Images) error {
	white := render.RGB(255, 255, 255)
	for _, art := range []struct {
		name          string
		width, height int
		at            func(x, y float64) render.Color
	}{
		{"dusk", 1, 512, sky(render.RGB(38, 34, 92), render.RGB(196, 92, 122), render.RGB(255, 190, 112))},
		{"night", 1, 512, sky(render.RGB(5, 7, 26), render.RGB(18, 30, 72), render.RGB(56, 76, 126))},
		{"far", 1280, 128, ridge(3)}, {"near", 1280, 128, ridge(8)},
		{"tube", 32, 256, brass},
		{"glow", 128, 128, func(x, y float64) render.Color { return white.WithAlpha(fmath.Pow(unit(1-math.Hypot(x, y)), 3)) }},
		{"disc", 128, 128, func(x, y float64) render.Color { return white.WithAlpha(unit((0.98 - math.Hypot(x, y)) * 50)) }},
	} {
		img := image.NewNRGBA(image.Rect(0, 0, art.width, art.height))
		for i := range art.width * art.height {
			x, y := i%art.width, i/art.width
			r, g, b, a := art.at((float64(x)+0.5)/float64(art.width)*2-1, 1-(float64(y)+0.5)/float64(art.height)*2).SRGB()
			img.SetNRGBA(x, y, color.NRGBA{r, g, b, a})
		}
		if _, err := images.Add(art.name, img); err != nil {
			return err
		}
	}
	return nil
}

func boughAt(x float32) float32 { return 268 - x/22 + float32(14*fmath.Sin(x/170)) }

func paintGarden(random *core.Rand, c *archetypes.Commands) {
	put := func(name string, x, y, width, height, z float32, tint render.Color) archetypes.Entity {
		return c.Spawn(transform.Position{X: x, Y: y}, sprite.Sprite{Image: sprite.ImageNamed(name), Width: width, Height: height, Z: z}, sprite.Tint{Color: tint})
	}
	white, bark := render.RGB(255, 255, 255), render.RGB(24, 16, 34)
	c.Spawn(render.Camera{Height: 720})
	put("dusk", 0, 0, 4000, 720, -9, white)
	put("glow", 330, -190, 900, 700, -8, render.RGB(255, 220, 150))
	put("disc", 330, -190, 130, 130, -8, render.RGB(255, 240, 205))
	archetypes.Add(c, put("night", 0, 0, 4000, 720, -7, white), Veil{})
	archetypes.Add(c, put("disc", 470, 110, 70, 70, -6, render.RGB(235, 238, 255)), Veil{})
	for range 160 {
		size := random.Range(1.5, 3.5)
		archetypes.Add(c, put("disc", random.Range(-900, 900), random.Range(-180, 360), size, size, -6, white), Veil{})
	}
	put("far", 0, -290, 2000, 220, -5, render.RGB(104, 58, 104))
	archetypes.Add(c, put("far", 0, -290, 2000, 220, -4, render.RGB(22, 28, 62)), Veil{})
	put("near", 0, -330, 2000, 190, -3, render.RGB(30, 20, 48))

	for x := float32(-1000); x < 520; x += 2 {
		thickness := 24 - x/30
		put("disc", x, boughAt(x), thickness, thickness, 8, bark)
	}
	for range 150 {
		x, angle, length := random.Range(-1000, 530), random.Range(-0.3, 2.6), random.Range(30, 64)
		leaf := put("disc", x+float32(fmath.Cos(angle)*length/2), boughAt(x)+6+float32(fmath.Sin(angle)*length/2), length, length/3.5, 8, bark)
		archetypes.Add(c, leaf, transform.Rotation{Angle: angle})
	}
	c.Spawn(transform.Position{Y: -335}, text.Text{
		Text: "Brush the chimes   ·   Space: gust   ·   N: night   ·   M: muffle   ·   P: pause", Size: 17, Color: render.RGB(226, 196, 206), Z: 9,
	})
}

type veiled struct {
	Tint *sprite.Tint
	_    archetypes.With[Veil]
}

func darken(t core.Time, weather *Weather, veils *archetypes.Rows[veiled]) {
	step := -t.Delta / nightfall
	if weather.Night {
		step = -step
	}
	weather.Dark = fmath.Clamp(weather.Dark+step, 0, 1)
	for veil := range veils.All() {
		veil.Tint.Color.A = weather.Dark
	}
}
