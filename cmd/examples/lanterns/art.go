package main

import (
	"embed"
	"errors"
	"image"
	"image/color"
	"io/fs"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/sprite"
)

//go:embed assets
var files embed.FS

func mountArt(r *core.Registrar) {
	folder, err := fs.Sub(files, "assets")
	if err != nil {
		r.Fail(err)
		return
	}
	core.Needed[assets.Library](r).Mount(folder)
}

var (
	glowImage    = sprite.ImageNamed("glow")
	moonImage    = sprite.ImageNamed("moon")
	paneImage    = sprite.ImageNamed("pane")
	latticeImage = sprite.ImageNamed("lattice")
	panelImage   = sprite.ImageNamed("panel")
	blossomImage = sprite.ImageNamed("blossom")
	plankImage   = sprite.ImageNamed("planks")
)

// addImages works out every picture. Each is a function from a place, between 0 and 1 each way, to a colour.
func addImages(images *sprite.Images) error {
	var failed error
	add := func(name string, size int, shade func(u, v float32) pixel) {
		img := image.NewNRGBA(image.Rect(0, 0, size, size))
		for y := range size {
			for x := range size {
				c := shade((float32(x)+0.5)/float32(size), (float32(y)+0.5)/float32(size))
				img.SetNRGBA(x, y, color.NRGBA{R: level(c.r), G: level(c.g), B: level(c.b), A: level(c.a)})
			}
		}
		_, err := images.Add(name, img)
		failed = errors.Join(failed, err)
	}
	add("glow", 128, glow)
	add("moon", 128, moon)
	add("pane", 32, pane)
	add("lattice", 32, lattice)
	add("panel", 32, panel)
	add("blossom", 32, blossom)
	add("sky lantern", 32, skyLantern)
	add("banner", 96, cloth)
	add("bars", 64, bars)
	for _, s := range []struct {
		name string
		size int
		relief
	}{{"cobbles", 192, cobbles}, {"masonry", 192, masonry}, {"planks", 64, planks}, {"crate", 96, crate}, {"plaster", 96, plaster}} {
		add(s.name, s.size, s.color)
		add(s.name+" normals", s.size, s.normal)
	}
	return failed
}

// A pixel is sRGB, with straight alpha.
type pixel struct{ r, g, b, a float32 }

func level(x float32) uint8 { return uint8(fmath.Clamp(x, 0, 1)*255 + 0.5) }

// ease goes smoothly from 0 at low to 1 at high.
func ease(low, high, x float32) float32 {
	t := fmath.Clamp((x-low)/(high-low), 0, 1)
	return float32(t * t * (3 - float32(2*t)))
}

func radius(u, v float32) float32 { return 2 * fmath.Hypot(u-0.5, v-0.5) }

// inset is the distance to the picture's nearest side.
func inset(u, v float32) float32 { return min(u, v, 1-u, 1-v) }

func glow(u, v float32) pixel {
	r := radius(u, v)
	return pixel{1, 1, 1, ease(1, 0, r) / (1 + 14*r*r)}
}

func moon(u, v float32) pixel {
	seas := ease(-0.1, 0.35, fmath.Fractal2(11, u*3.2, v*3.2, 4))
	return pixel{1 - 0.2*seas, 0.99 - 0.19*seas, 0.94 - 0.12*seas, ease(1, 0.96, radius(u, v))}
}

// pane is a paper window with a lamp behind it.
func pane(u, v float32) pixel {
	lamp := ease(1.5, 0, radius(u, v-0.2))
	return pixel{0.72 + 0.28*lamp, 0.34 + 0.52*lamp, 0.12 + 0.4*lamp, 1}
}

// lattice is a frame 8 pixels wide, around one crossing of bars.
func lattice(u, v float32) pixel {
	if inset(u, v) < 0.125 || fmath.Abs(u-0.5) < 0.04 || fmath.Abs(v-0.5) < 0.04 {
		return pixel{0.2, 0.11, 0.08, 1}
	}
	return pixel{}
}

// panel is a lacquered board with a gilt line.
func panel(u, v float32) pixel {
	gilt := ease(0.04, 0.015, fmath.Abs(inset(u, v)-0.11))
	return pixel{0.08 + 0.7*gilt, 0.06 + 0.5*gilt, 0.1 + 0.2*gilt, 1}
}

func blossom(u, v float32) pixel {
	r := radius(u, v)
	petals := 0.62 + 0.36*fmath.Abs(fmath.Cos(2.5*fmath.Atan2(v-0.5, u-0.5)))
	pale := ease(0.05, 0.55, r)
	return pixel{1, 0.6 + 0.4*pale, 0.65 + 0.35*pale, ease(petals, petals-0.12, r)}
}

func skyLantern(u, v float32) pixel {
	half := (0.4 - 0.16*v) * fmath.Sqrt(ease(0, 0.3, v))
	cover := ease(half, half-0.06, fmath.Abs(u-0.5)) * ease(0.98, 0.9, v)
	return pixel{0.7 + 0.3*v, 0.3 + 0.55*v*v, 0.1 + 0.4*v*v*v, cover}
}

// bars is the cookie of a doorway: its lattice, fanning out and fading.
func bars(u, v float32) pixel {
	across := (u - 0.5) / (0.44 + 0.56*v)
	return pixel{1, 1, 1, ease(0, 0.5, fmath.Abs(fmath.Sin(4*fmath.Pi*across))) * (1 - 0.7*v)}
}
