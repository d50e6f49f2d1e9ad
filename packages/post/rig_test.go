package post_test

import (
	"encoding/binary"
	"image"
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/rendertest"
)

// A pixel is linear light with premultiplied alpha, and a picture gives one for each place.
type (
	pixel   [4]float64
	picture func(x, y int) pixel
)

func flat(p pixel) picture { return func(int, int) pixel { return p } }

func grey(v float64) pixel { return pixel{v, v, v, 1} }

// spot is black but for an area.
func spot(area image.Rectangle, p pixel) picture {
	return func(x, y int) pixel {
		if image.Pt(x, y).In(area) {
			return p
		}
		return grey(0)
	}
}

func (p pixel) each(change func(channel int, v float64) float64) pixel {
	return pixel{change(0, p[0]), change(1, p[1]), change(2, p[2]), p[3]}
}

func toSRGB(v float64) float64 {
	if v <= 0.0031308 {
		return 12.92 * v
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

func fromSRGB(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func toHalf(v float64) uint16 {
	switch {
	case math.IsNaN(v):
		return 0x7e00
	case v < 0:
		return 0x8000 | toHalf(-v)
	case v > 65504:
		return 0x7c00
	case v < 0x1p-14:
		return uint16(math.Round(v * 0x1p24))
	}
	fraction, exponent := math.Frexp(v)
	return uint16((exponent+13)<<10 + int(math.Round(fraction*2048)))
}

func fromHalf(h uint16) float64 {
	switch exponent := int(h >> 10); {
	case h >= 0x8000:
		return -fromHalf(h - 0x8000)
	case exponent == 0:
		return float64(h) * 0x1p-24
	case exponent == 31:
		return math.NaN()
	default:
		return math.Ldexp(float64(h&1023|1024), exponent-25)
	}
}

type hook struct {
	name     string
	register func(*core.Registrar)
}

func (h hook) Info() core.Info {
	return core.Info{Name: h.name, Needs: []core.Package{render.Package{}}}
}
func (h hook) Register(r *core.Registrar) { h.register(r) }

// A rig puts any floating-point picture before the effects, and reads the one after them.
type rig struct {
	*rendertest.Game
	holder archetypes.Entity
	size   image.Point
	input  picture
	buffer *gpu.Texture
	shot   rendertest.Picture
}

func newRig(t *testing.T, flags ...string) *rig { return newRigOf(t, post.Package{}, flags...) }

func newRigOf(t *testing.T, effects post.Package, flags ...string) *rig {
	r := new(rig)
	r.Game = rendertest.StartWith(t, append([]string{"--size", "64x64"}, flags...),
		hook{"feed", func(reg *core.Registrar) { render.System(reg, render.Effects, r.feed) }},
		effects,
		hook{"keep", func(reg *core.Registrar) { render.System(reg, render.Effects, r.keep) }})
	r.holder = r.World().Spawn(post.Effects{})
	r.resize(64, 64)
	return r
}

func (r *rig) resize(width, height int) {
	screen := archetypes.Resource[render.Screen](r.World())
	screen.Width, screen.Height, r.size = width, height, image.Pt(width, height)
}

func (r *rig) feed(f *render.Frame) {
	if r.input == nil {
		return
	}
	var err error
	r.buffer.Release()
	if r.buffer, err = f.Device.NewTexture(gpu.TextureOptions{Width: r.size.X, Height: r.size.Y, Format: gpu.RGBA16Float, Usage: gpu.Sampled}); err != nil {
		f.Fail(err)
		return
	}
	var data []byte
	for i := range r.size.X * r.size.Y {
		for _, v := range r.input(i%r.size.X, i/r.size.X) {
			data = binary.LittleEndian.AppendUint16(data, toHalf(v))
		}
	}
	r.buffer.Write(0, image.Rectangle{Max: r.size}, data)
	f.Encoder.CopyTexture(f.Scene.Texture, r.buffer)
}

func (r *rig) keep(f *render.Frame) {
	if r.input != nil {
		f.Encoder.CopyTexture(r.buffer, f.Scene.Texture)
	}
}

func (r *rig) set(t *testing.T, effects ...post.Effect) {
	t.Helper()
	must(t, archetypes.NewAccessor[post.Effects](r.World()).Set(r.holder, effects))
}

func (r *rig) run(t *testing.T, input picture, effects ...post.Effect) picture {
	t.Helper()
	r.set(t, effects...)
	r.input = input
	r.shot, r.input = r.Shot(), nil
	data, err := r.buffer.Read()
	must(t, err)
	width := r.size.X
	return func(x, y int) (p pixel) {
		for c := range p {
			p[c] = fromHalf(binary.LittleEndian.Uint16(data[8*(y*width+x)+2*c:]))
		}
		return p
	}
}

// expect compares every pixel. The tolerance grows with values above 1.
func (r *rig) expect(t *testing.T, got, want picture, tolerance float64) {
	t.Helper()
	for i := range r.size.X * r.size.Y {
		x, y := i%r.size.X, i/r.size.X
		g, w := got(x, y), want(x, y)
		for c := range g {
			if !(math.Abs(g[c]-w[c]) <= tolerance*max(1, w[c])) {
				t.Errorf("pixel (%d, %d) is %.4f, want %.4f", x, y, g, w)
				return
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
