package sprite_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	black   = render.RGB(0, 0, 0)
	white   = render.RGB(255, 255, 255)
	red     = render.RGB(255, 0, 0)
	green   = render.RGB(0, 255, 0)
	blue    = render.RGB(0, 0, 255)
	yellow  = render.RGB(255, 255, 0)
	magenta = render.RGB(255, 0, 255)
)

// A stage is a game with a picture of 64x64, whose centre is the origin.
type stage struct {
	*rendertest.Game
	*testing.T
	world   *archetypes.World
	images  *sprite.Images
	library *assets.Library
}

func newStage(t *testing.T, more ...core.Package) stage {
	return stageWith(t, nil, more...)
}

func stageWith(t *testing.T, flags []string, more ...core.Package) stage {
	g := rendertest.StartWith(t, append(flags, "--size", "64x64"), append(more, sprite.Package{}, motion.Package{})...)
	return stage{g, t, g.World(), sprite.NewImages(g.World()), archetypes.Resource[assets.Library](g.World())}
}

// onEachBackend runs a test on the system's own back end and on GL.
func onEachBackend(t *testing.T, test func(s stage)) {
	for name, backend := range map[string]string{"default": "", "gl": "gl"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("WEFT_BACKEND", backend)
			s := newStage(t)
			if got := s.Renderer.Device().Info().Backend; backend == "gl" && got != "GL" {
				t.Fatalf("the back end is %s", got)
			}
			test(s)
		})
	}
}

func (s stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s stage) square(x, y, side, z float32, c render.Color, more ...any) archetypes.Entity {
	return s.world.Spawn(append(more, transform.Position{X: x, Y: y}, sprite.Sprite{Width: side, Height: side, Z: z}, sprite.Tint{Color: c})...)
}

func (s stage) add(name string, width, height int, at func(x, y int) render.Color) sprite.Image {
	s.Helper()
	handle, err := s.images.Add(name, fill(width, height, at))
	s.must(err)
	return handle
}

// solid adds a square of one colour, and is quick about a large one.
func (s stage) solid(name string, side int, c render.Color) sprite.Image {
	s.Helper()
	r, g, b, a := c.SRGB()
	handle, err := s.images.Add(name, &image.NRGBA{Pix: bytes.Repeat([]byte{r, g, b, a}, side*side), Stride: 4 * side, Rect: image.Rect(0, 0, side, side)})
	s.must(err)
	return handle
}

func fill(width, height int, at func(x, y int) render.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			r, g, b, a := at(x, y).SRGB()
			img.SetNRGBA(x, y, color.NRGBA{R: r, G: g, B: b, A: a})
		}
	}
	return img
}

func plain(c render.Color) func(x, y int) render.Color {
	return func(int, int) render.Color { return c }
}

// quarters has red, green, blue and yellow squares, in reading order.
func quarters(side int) func(x, y int) render.Color {
	return func(x, y int) render.Color { return []render.Color{red, green, blue, yellow}[x/side+2*(y/side)] }
}

// at returns the pixels of a rectangle of the world, given its left, bottom, right and top.
func at(left, bottom, right, top int) image.Rectangle {
	return image.Rect(32+left, 32-top, 32+right, 32-bottom)
}

func TestEveryOpaqueColourReachesTheScreenExactly(t *testing.T) {
	onEachBackend(t, func(s stage) {
		shade := func(i int) render.Color { return render.RGB(uint8(i), uint8(255-i), uint8(i*7)) }
		ramp := s.add("ramp", 16, 16, func(x, y int) render.Color { return shade(16*y + x) })
		s.world.Spawn(sprite.Sprite{Image: ramp}, transform.Position{X: 8, Y: -8})
		for i := range 256 {
			s.square(float32(i%16)-31.5, 31.5-float32(i/16), 1, 0, shade(i))
		}
		p := s.Shot()
		for i := range 256 {
			pixel := image.Rect(0, 0, 1, 1).Add(image.Pt(i%16, i/16))
			p.Expect(pixel, shade(i), 0)
			p.Expect(pixel.Add(image.Pt(32, 32)), shade(i), 0)
		}
	})
}

func TestAlphaBlendsInLinearLight(t *testing.T) {
	onEachBackend(t, func(s stage) {
		s.square(-16, 0, 8, 0, white.WithAlpha(128.0/255))
		s.world.Spawn(sprite.Sprite{Image: s.add("veil", 8, 8, plain(white.WithAlpha(128.0/255)))}, transform.Position{X: 16})
		p := s.Shot()
		p.Expect(at(-20, -4, -12, 4), render.RGB(188, 188, 188), 1)
		p.Expect(at(12, -4, 20, 4), render.RGB(188, 188, 188), 1)
	})
}

func TestGeometry(t *testing.T) {
	type corners [4]image.Rectangle // of red, green, blue and yellow
	topLeft, topRight, bottomLeft, bottomRight := at(-8, 0, 0, 8), at(0, 0, 8, 8), at(-8, -8, 0, 0), at(0, -8, 8, 0)
	cases := map[string]struct {
		sprite sprite.Sprite
		more   []any
		want   corners
	}{
		"natural":    {want: corners{topLeft, topRight, bottomLeft, bottomRight}},
		"flip x":     {sprite: sprite.Sprite{FlipX: true}, want: corners{topRight, topLeft, bottomRight, bottomLeft}},
		"flip y":     {sprite: sprite.Sprite{FlipY: true}, want: corners{bottomLeft, bottomRight, topLeft, topRight}},
		"turned":     {more: []any{transform.Rotation{Angle: math.Pi / 2}}, want: corners{bottomLeft, topLeft, bottomRight, topRight}},
		"scaled":     {more: []any{transform.Scale{X: -2, Y: 0.5}}, want: corners{at(0, 0, 16, 4), at(-16, 0, 0, 4), at(0, -4, 16, 0), at(-16, -4, 0, 0)}},
		"width only": {sprite: sprite.Sprite{Width: 8}, want: corners{at(-4, 0, 0, 4), at(0, 0, 4, 4), at(-4, -4, 0, 0), at(0, -4, 4, 0)}},
		"feet":       {sprite: sprite.Sprite{Pivot: geom.Vec2{Y: -0.5}}, want: corners{at(-8, 8, 0, 16), at(0, 8, 8, 16), topLeft, topRight}},
		"flipped about its edge": {
			sprite: sprite.Sprite{Pivot: geom.Vec2{X: -0.5}, FlipX: true},
			want:   corners{topLeft, at(-16, 0, -8, 8), bottomLeft, at(-16, -8, -8, 0)},
		},
		"region":          {sprite: sprite.Sprite{Region: sprite.Region{X: 8, Width: 8, Height: 8}}, want: corners{1: at(-4, -4, 4, 4)}},
		"region too wide": {sprite: sprite.Sprite{Region: sprite.Region{X: 8, Y: 8, Width: 999}}, want: corners{3: at(-4, -4, 4, 4)}},
		"hidden":          {sprite: sprite.Sprite{Hidden: true}},
		"disabled":        {more: []any{archetypes.Disabled{}}},
		"presentation":    {more: []any{archetypes.Presentation{}}, want: corners{topLeft, topRight, bottomLeft, bottomRight}},
	}
	onEachBackend(t, func(s stage) {
		img := s.add("quarters", 16, 16, quarters(8))
		for name, c := range cases {
			c.sprite.Image, c.sprite.Filter = img, sprite.Nearest
			e := s.world.Spawn(append(c.more, c.sprite)...)
			p := s.Shot()
			for i, ink := range []render.Color{red, green, blue, yellow} {
				if around, count := p.Find(ink); around != c.want[i] || count != around.Dx()*around.Dy() {
					s.Errorf("%s: %d pixels within %v are %v, want %v", name, count, around, ink, c.want[i])
				}
			}
			s.must(s.world.Despawn(e))
		}
	})
}

func TestChildrenFollowTheirParentButKeepTheirOwnTintAndZ(t *testing.T) {
	s := newStage(t)
	parent := s.square(4, 0, 4, 5, red, transform.Rotation{Angle: math.Pi / 2}, transform.Scale{X: 2, Y: 2})
	child := s.square(6, 0, 2, 1, green, transform.Parent{Entity: parent})
	s.square(0, 5, 2, 9, blue, transform.Parent{Entity: child})
	s.square(6, 12, 4, 2, yellow)
	p := s.Shot()
	p.ExpectOnly(at(0, -4, 8, 4), red)
	p.ExpectOnly(at(2, 10, 4, 14), green)
	p.ExpectOnly(at(-8, 10, -4, 14), blue)

	s.must(archetypes.NewAccessor[transform.Position](s.world).Set(parent, transform.Position{X: 4, Y: -20}))
	s.Shot().ExpectOnly(at(-8, -10, -4, -6), blue)
	s.must(s.world.Despawn(parent))
	s.Shot().ExpectOnly(image.Rectangle{}, blue)
}

func TestSmoothFilteringMixesInLinearLightAndUsesMipmaps(t *testing.T) {
	onEachBackend(t, func(s stage) {
		grey := render.Color{R: 0.5, G: 0.5, B: 0.5}
		// Stripes two pixels wide look black or white to plain bilinear sampling at a ninth of the size.
		stripes := s.add("stripes", 144, 144, func(x, _ int) render.Color { return []render.Color{black, white}[x/2%2] })
		s.world.Spawn(sprite.Sprite{Image: stripes, Width: 16}, transform.Position{Y: 20})
		pair := s.add("pair", 2, 1, func(x, _ int) render.Color { return []render.Color{black, white}[x] })
		s.world.Spawn(sprite.Sprite{Image: pair, Width: 41, Height: 4}, transform.Position{X: 0.5})
		// The red of a transparent pixel must not show.
		fading := s.add("fading", 2, 1, func(x, _ int) render.Color { return []render.Color{red.WithAlpha(0), green}[x] })
		s.world.Spawn(sprite.Sprite{Image: fading, Width: 41, Height: 4}, transform.Position{X: 0.5, Y: -20})
		p := s.Shot()
		p.Expect(at(-8, 12, 8, 28), grey, 2)
		p.Expect(at(0, -2, 1, 2), grey, 2)
		p.Expect(at(11, -2, 21, 2), white, 0)
		p.Expect(at(0, -22, 1, -18), render.Color{G: 0.5}, 2)
	})
}

func TestNothingBleedsFromTheAtlasOrFromNeighbouringCells(t *testing.T) {
	onEachBackend(t, func(s stage) {
		var greens []sprite.Sprite
		for i, side := range []int{5, 16, 33, 100, 7, 250} {
			name := strings.Repeat("x", i+1)
			// Each is used, and so placed, between red ones.
			s.world.Spawn(sprite.Sprite{Image: s.add("red"+name, side, side, plain(red))}, transform.Position{X: 9999})
			greens = append(greens, sprite.Sprite{Image: s.add(name, side, side, plain(green))})
			s.world.Spawn(greens[i], transform.Position{X: 9999})
		}
		sheet := s.add("sheet", 128, 128, func(x, y int) render.Color {
			if image.Pt(x, y).In(image.Rect(21, 35, 72, 79)) {
				return green
			}
			return red
		})
		greens = append(greens, sprite.Sprite{Image: sheet, Region: sprite.Region{X: 21, Y: 35, Width: 51, Height: 44}})
		s.Shot()
		for _, size := range []float32{1.5, 3.3, 7.7, 17, 44.5} {
			for _, filter := range []sprite.Filter{sprite.Smooth, sprite.Nearest} {
				for _, green := range greens {
					green.Width, green.Filter = size, filter
					e := s.world.Spawn(green, transform.Position{X: 0.37, Y: 0.21}, transform.Rotation{Angle: size})
					p := s.Shot()
					_, lit := p.Find(render.RGB(0, 255, 0))
					if _, dark := p.Find(black); lit == 0 || lit+dark != 64*64 {
						s.Errorf("%+v has %d green pixels and %d of other colours", green, lit, 64*64-lit-dark)
					}
					s.must(s.world.Despawn(e))
				}
			}
		}
	})
}

func TestNumbersThatAreNotFiniteLeaveTheRestOfThePictureAlone(t *testing.T) {
	onEachBackend(t, func(s stage) {
		s.square(0, 0, 8, 0, green)
		for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
			s.square(bad, 0, 8, 1, red)
			s.square(0, bad, 8, 1, red)
			s.square(0, 0, bad, 1, red)
			s.square(0, 0, 8, 1, red, transform.Rotation{Angle: bad})
			s.square(0, 0, 8, 1, red, transform.Scale{X: bad, Y: 1})
			s.square(0, 0, 8, 1, red, transform.Parent{Entity: s.world.Spawn(transform.Position{X: bad})})
			s.square(0, 0, 4, bad, green)
			s.world.Spawn(sprite.Sprite{YSort: true}, transform.Position{Y: bad})
			s.world.Spawn(render.Camera{Zoom: bad, Height: bad}, transform.Position{X: bad}, transform.Rotation{Angle: bad})
		}
		p := s.Shot()
		p.ExpectOnly(at(-4, -4, 4, 4), green)
		if _, count := p.Find(black); count != 64*64-8*8 {
			s.Errorf("%d pixels are background", count)
		}
	})
}
