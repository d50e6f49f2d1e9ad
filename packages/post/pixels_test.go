package post_test

import (
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/transform"
)

func TestPixels(t *testing.T) {
	dir := t.TempDir()
	table := image.NewRGBA(image.Rect(0, 0, 16, 4))
	for i := range 64 {
		r, g, b := uint8(i%4*85), uint8(i/16*85), uint8(i/4%4*85)
		table.SetRGBA(i%16, i/16, color.RGBA{R: g, G: 255 - b, B: r, A: 255})
	}
	writePNG(t, dir, "table.png", table)
	writePNG(t, dir, "square.png", table.SubImage(image.Rect(0, 0, 4, 4)))
	r := newRig(t, "--assets", dir)
	for _, c := range []struct {
		name string
		test func(*testing.T, *rig)
	}{
		{"tone map", toneMap}, {"grade", grade}, {"vignette", vignette}, {"blur", blur}, {"bloom", bloom}, {"steady bloom", steadyBloom},
		{"crt", crt}, {"pixelate", pixelate}, {"shafts", shafts}, {"dither", dither}, {"order", order}, {"bad pixels", badPixels},
		{"wide bloom", wideBloom}, {"one pass", onePass}, {"bad numbers", badNumbers}, {"alpha", alpha},
	} {
		r.resize(64, 64)
		t.Run(c.name, func(t *testing.T) { c.test(t, r) })
	}
	if errs := r.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "square.png is 4x4") {
		t.Errorf("the errors are %v", errs)
	}
}

// Where there are no compute shaders, the same functions run as fragment shaders.
func TestPixelsThatAreDrawn(t *testing.T) {
	r := newRigOf(t, post.Drawn())
	for i, test := range []func(*testing.T, *rig){toneMap, pixelate, onePass, blur, bloom, crt, shafts, badPixels, alpha} {
		if r.resize(64, 64); i < 2 || os.Getenv("WEFT_FULL") != "" {
			test(t, r)
		}
	}
}

func writePNG(t *testing.T, dir, name string, img image.Image) {
	t.Helper()
	file, err := os.Create(filepath.Join(dir, name))
	must(t, err)
	must(t, png.Encode(file, img))
	must(t, file.Close())
}

func colors(x, y int) pixel {
	return pixel{float64(x) / 64, float64(y) / 64, float64((x*5+y*3)%16) / 16, 1}
}

func bright(x, y int) pixel {
	return colors(x, y).each(func(_ int, v float64) float64 { return 8 * v * v })
}

func mapped(input picture, change func(channel int, v float64) float64) picture {
	return func(x, y int) pixel { return input(x, y).each(change) }
}

func toneMap(t *testing.T, r *rig) {
	reinhard := post.Effect{ToneMap: &post.ToneMap{Curve: post.Reinhard, Exposure: 1}}
	r.expect(t, r.run(t, bright, reinhard), mapped(bright, func(_ int, v float64) float64 { return 2 * v / (1 + 2*v) }), 0.002)
	reinhard.Fade = 0.25
	r.expect(t, r.run(t, bright, reinhard), mapped(bright, func(_ int, v float64) float64 { return 0.25*v + 1.5*v/(1+2*v) }), 0.002)
	r.expect(t, r.run(t, bright, post.Effect{ToneMap: &post.ToneMap{Curve: post.ACES}}), mapped(bright, func(_ int, v float64) float64 {
		v *= 0.6
		return min(v*(2.51*v+0.03)/(v*(2.43*v+0.59)+0.14), 1)
	}), 0.002)
	r.expect(t, r.run(t, bright, post.Effect{ToneMap: &post.ToneMap{}}), func(x, y int) pixel {
		p := bright(x, y)
		peak := max(p[0], p[1], p[2])
		if peak <= 0.8 {
			return p
		}
		fitted := 1 - 0.04/(peak-0.6)
		white := (peak - fitted) / (peak - fitted + 6)
		return p.each(func(_ int, v float64) float64 { return fitted * (v/peak*(1-white) + white) })
	}, 0.002)
}

func grade(t *testing.T, r *rig) {
	run := func(g post.Grade) picture { return r.run(t, colors, post.Effect{Grade: &g}) }
	r.expect(t, run(post.Grade{}), colors, 0.001)
	r.expect(t, run(post.Grade{Exposure: -1, Contrast: 1}), mapped(colors, func(_ int, v float64) float64 { return v * v / 4 / 0.18 }), 0.002)
	r.expect(t, run(post.Grade{Saturation: -1}), func(x, y int) pixel {
		p := colors(x, y)
		return grey(0.2126*p[0] + 0.7152*p[1] + 0.0722*p[2])
	}, 0.002)
	balance := [3]float64{math.Exp2(0.5), math.Exp2(0.25), math.Exp2(-0.5)}
	r.expect(t, run(post.Grade{Temperature: 1, Tint: -0.5}), mapped(colors, func(c int, v float64) float64 {
		return v * balance[c] / (0.2126*balance[0] + 0.7152*balance[1] + 0.0722*balance[2])
	}), 0.002)
	r.expect(t, run(post.Grade{Lift: post.Shift{R: 0.25}, Gamma: post.Shift{G: 1}, Gain: post.Shift{B: -0.5}}), mapped(colors, func(c int, v float64) float64 {
		v = toSRGB(v)
		return fromSRGB([]float64{0.25 + 0.75*v, math.Sqrt(v), v / 2}[c])
	}), 0.002)
	r.expect(t, run(post.Grade{LUT: assets.Named[sprite.Picture]("table.png")}), func(x, y int) pixel {
		p := colors(x, y)
		return pixel{p[1], fromSRGB(1 - toSRGB(p[2])), p[0], 1}
	}, 0.01)
	for range 2 {
		r.expect(t, run(post.Grade{LUT: assets.NewOf[sprite.Picture](r.World()).Handle("square.png")}), colors, 0.001)
	}
}

func vignette(t *testing.T, r *rig) {
	r.resize(64, 40)
	r.expect(t, r.run(t, colors, post.Effect{Vignette: &post.Vignette{Softness: 0.5, Color: core.RGB(255, 0, 0)}}), func(x, y int) pixel {
		u := max(math.Hypot((float64(x)+0.5)/32-1, (float64(y)+0.5)/20-1)/math.Sqrt2-0.5, 0) / 0.5
		shade := 0.7 * u * u * (3 - 2*u)
		return colors(x, y).each(func(c int, v float64) float64 { return v*(1-shade) + []float64{shade, 0, 0}[c] })
	}, 0.002)
}

func blur(t *testing.T, r *rig) {
	r.resize(101, 75)
	area := image.Rect(37, 30, 58, 43)
	for _, radius := range []float64{0.3, 1, 4, 8, 9, 17} {
		// The blur of a rectangle is the product of the blurs of its sides.
		side := func(at, from, to int) float64 {
			var sum, total float64
			for d := -100; d <= 100; d++ {
				weight := math.Exp(-float64(d*d) / (2 * radius * radius))
				if total += weight; at+d >= from && at+d < to {
					sum += weight
				}
			}
			return sum / total
		}
		var across, down [101]float64
		for i := range across {
			across[i], down[i] = side(i, area.Min.X, area.Max.X), side(i, area.Min.Y, area.Max.Y)
		}
		got := r.run(t, spot(area, grey(1)), post.Effect{Blur: &post.Blur{Radius: float32(2 * radius)}, Fade: 0.5})
		r.expect(t, got, func(x, y int) pixel { return grey(across[x] * down[y]) }, 0.005)
	}
	r.expect(t, r.run(t, flat(grey(0.5)), post.Effect{Blur: &post.Blur{Radius: 4096}}), flat(grey(0.5)), 0.005)
}

func bloom(t *testing.T, r *rig) {
	// The glow of an even picture is even, so only the threshold's curve is left.
	for v, added := range map[float64]float64{0.25: 0, 1: 0.125, 1.25: 0.28125, 3: 2} {
		got := r.run(t, flat(pixel{v, v / 2, v / 2, 1}), post.Effect{Bloom: &post.Bloom{Threshold: 1, Intensity: 2, Color: core.RGB(255, 255, 0)}})
		r.expect(t, got, flat(pixel{v + 2*added, v/2 + added, v / 2, 1}), 0.005)
	}
	// A disc of the same part of the view glows the same at each size, and as the sum of Gaussians that the manual describes.
	for _, size := range []int{96, 192} {
		r.resize(size, size)
		area := image.Rect(size*7/16, 0, size*9/16, size)
		got := r.run(t, spot(area, grey(1)), post.Effect{Bloom: &post.Bloom{Threshold: -1, Radius: 0.2}})
		for _, away := range []int{size / 8, size / 6, size / 4} {
			var want float64
			for i := range 100 {
				deviation := math.Sqrt2 * 0.2 * float64(size) * math.Exp2(-5*(float64(i)+0.5)/100)
				x := float64(size/2+away) + 0.5
				want += (math.Erf((x-float64(area.Min.X))/deviation) - math.Erf((x-float64(area.Max.X))/deviation)) / 2 / 100
			}
			if glow := got(size/2+away, size/2)[0]; math.Abs(glow/want-1) > 0.12 {
				t.Errorf("at size %d, the glow %d away is %.4f, want %.4f", size, away, glow, want)
			}
		}
	}
}

func steadyBloom(t *testing.T, r *rig) {
	r.resize(97, 65)
	for at := 44; at < 52; at++ {
		got := r.run(t, spot(image.Rect(at, 32, at+1, 33), grey(101)), post.Effect{Bloom: &post.Bloom{Threshold: 1}})
		var sum, moment float64
		for i := range 97 * 65 {
			sum, moment = sum+got(i%97, i/97)[0], moment+got(i%97, i/97)[0]*float64(i%97)
		}
		if math.Abs(sum-201) > 1.5 || math.Abs(moment/sum-float64(at)) > 0.02 {
			t.Errorf("a light of 101 at %d and its glow come to %.2f around %.3f", at, sum, moment/sum)
		}
	}
}

// A wide glow takes cheaper filters, and must still be the manual's sum of Gaussians, wherever the light lies on the grid.
func wideBloom(t *testing.T, r *rig) {
	r.resize(384, 256)
	for at := 191; at < 195; at += 2 {
		got := r.run(t, spot(image.Rect(at, 0, at+1, 256), grey(100)), post.Effect{Bloom: &post.Bloom{Threshold: -1, Radius: 0.9}})
		for _, away := range []int{-30, -4, 4, 12, 30} {
			var want float64
			for i := range 100 {
				deviation := 0.9 * 256 * math.Exp2(-5*(float64(i)+0.5)/100)
				want += math.Exp(-float64(away*away)/(2*deviation*deviation)) / (deviation * math.Sqrt(2*math.Pi))
			}
			if glow := got(at+away, 128)[0]; math.Abs(glow/want-1) > 0.12 {
				t.Errorf("the glow %d from a light at %d is %.3f, want %.3f", away, at, glow, want)
			}
		}
	}
}

func onePass(t *testing.T, r *rig) {
	effects := []post.Effect{
		{Bloom: &post.Bloom{}}, {ToneMap: &post.ToneMap{Curve: post.ACES}}, {Grade: &post.Grade{Contrast: 0.2, Lift: post.Shift{B: 0.1}}},
		{Vignette: &post.Vignette{}}, {Dither: &post.Dither{}},
	}
	want := picture(colors)
	for _, e := range effects {
		want = r.run(t, want, e)
	}
	alone := r.Work(func() { r.run(t, colors, effects[0]) })
	if all := r.Work(func() { r.expect(t, r.run(t, colors, effects...), want, 0.01) }); all.Passes != alone.Passes {
		t.Errorf("the five take %d passes, and bloom alone %d", all.Passes, alone.Passes)
	}
}

func crt(t *testing.T, r *rig) {
	r.expect(t, r.run(t, colors, post.Effect{CRT: &post.CRT{Curvature: -1, Fringe: -1, Lines: 16}}), func(x, y int) pixel {
		return colors(x, y).each(func(c int, v float64) float64 {
			return v * []float64{1.4, 1, 0.6, 1}[y%4] * []float64{1.4, 0.8, 0.8}[(x+3-c)%3]
		})
	}, 0.003)
	slope := func(x, y int) pixel { return pixel{float64(x) / 64, float64(y) / 64, float64(x) / 64, 1} }
	r.expect(t, r.run(t, slope, post.Effect{CRT: &post.CRT{Curvature: 0.25, Fringe: 2, Scanlines: -1, Mask: -1}}), func(x, y int) pixel {
		u, v := (float64(x)+0.5)/32-1, (float64(y)+0.5)/32-1
		u, v = u*(1+v*v/4), v*(1+u*u/4)
		inside := func(u float64) float64 { return min(max((1-math.Abs(u))*32+0.5, 0), 1) }
		read := func(u, miss float64) float64 { return min(max(32*u+31.5+miss, 0), 63) / 64 }
		return pixel{read(u, 2*u), read(v, 0), read(u, -2*u), 1}.each(func(_ int, c float64) float64 { return c * inside(u) * inside(v) })
	}, 0.003)
}

func blocks(input picture, side int) picture {
	return func(x, y int) (mean pixel) {
		block := image.Rect(0, 0, side, side).Add(image.Pt(x-x%side, y-y%side)).Intersect(image.Rect(0, 0, 64, 64))
		for i := range block.Dx() * block.Dy() {
			for c, v := range input(block.Min.X+i%block.Dx(), block.Min.Y+i/block.Dx()) {
				mean[c] += v / float64(block.Dx()*block.Dy())
			}
		}
		return mean
	}
}

func pixelate(t *testing.T, r *rig) {
	r.expect(t, r.run(t, colors, post.Effect{Pixelate: &post.Pixelate{}}), blocks(colors, 8), 0.002)
	r.expect(t, r.run(t, colors, post.Effect{Pixelate: &post.Pixelate{Size: 9}, Fade: 0.5}), blocks(colors, 5), 0.002)
}

func shafts(t *testing.T, r *rig) {
	// The light is at pixel (0, 32), and a band from x = 8 to 16 shines. So each pixel's gathering depends only on its x.
	input := spot(image.Rect(8, 0, 16, 64), grey(2.5))
	sun := r.World().Spawn(transform.Position{X: -40})
	rays := post.Shafts{Entity: sun, At: geom.Vec2{X: 8}, Length: 0.9, Intensity: 0.5}
	for _, e := range []post.Shafts{rays, {At: geom.Vec2{X: -32}, Length: 0.9, Intensity: 0.5, Radius: 100}} {
		got := r.run(t, input, post.Effect{Shafts: &e})
		for x, want := range map[int]float64{2: 0, 32: 8 / (0.9 * 32.5), 60: 8 / (0.9 * 60.5)} {
			if v := got(x, 20)[0]; math.Abs(v-want) > 0.01 {
				t.Errorf("x = %d gathers %.4f, want %.4f", x, v, want)
			}
		}
	}
	rays.Radius = 4
	r.expect(t, r.run(t, input, post.Effect{Shafts: &rays}), input, 0.001)
	rays.Radius = 0
	must(t, r.World().Despawn(sun))
	r.expect(t, r.run(t, input, post.Effect{Shafts: &rays}), input, 0.001)
}

func dither(t *testing.T, r *rig) {
	for _, level := range []float64{0, 3.3, 10, 10.5, 40.75} {
		r.run(t, flat(grey(fromSRGB(level/255))), post.Effect{Dither: &post.Dither{}})
		var mean float64
		for i := range 256 {
			v := float64(r.shot.RGBAAt(i%16, i/16).G)
			if mean += v / 256; math.Abs(v-level) > min(level, 1) {
				t.Fatalf("level %v has a pixel of %v", level, v)
			}
		}
		if math.Abs(mean-level) > 0.08 {
			t.Errorf("level %v averages %v", level, mean)
		}
	}
}

func order(t *testing.T, r *rig) {
	fit, squares := post.Effect{ToneMap: &post.ToneMap{Curve: post.Reinhard}}, post.Effect{Pixelate: &post.Pixelate{Size: 4}}
	reinhard := func(_ int, v float64) float64 { return v / (1 + v) }
	r.expect(t, r.run(t, bright, fit, squares), blocks(mapped(bright, reinhard), 4), 0.002)
	r.expect(t, r.run(t, bright, squares, fit), mapped(blocks(bright, 4), reinhard), 0.002)
	again := post.Effect{ToneMap: &post.ToneMap{Curve: post.Reinhard, Exposure: 2}}
	r.expect(t, r.run(t, bright, fit, again), mapped(bright, func(_ int, v float64) float64 { return 4 * v / (1 + 5*v) }), 0.003)
}

func everyEffect(v float32) post.Effects {
	c, n := core.Color{R: v, G: v, B: v}, int32(min(max(v, -1e9), 1e9))
	return post.Effects{
		{Bloom: &post.Bloom{Threshold: v, Knee: v, Intensity: v, Radius: v, Color: c}},
		{Shafts: &post.Shafts{At: geom.Vec2{X: v}, Radius: v, Threshold: v, Length: v, Intensity: v, Color: c}},
		{Blur: &post.Blur{Radius: v}},
		{Pixelate: &post.Pixelate{Size: n}},
		{ToneMap: &post.ToneMap{Curve: post.Curve(n), Exposure: v}},
		{Grade: &post.Grade{Exposure: v, Temperature: v, Tint: v, Contrast: v, Saturation: v, Lift: post.Shift{R: v}, Gamma: post.Shift{G: v}, Gain: post.Shift{B: v}}},
		{Vignette: &post.Vignette{Intensity: v, Softness: v, Color: c}},
		{CRT: &post.CRT{Curvature: v, Scanlines: v, Lines: n, Mask: v, Fringe: v}},
		{Dither: &post.Dither{Amount: v}},
	}
}

func badPixels(t *testing.T, r *rig) {
	area := image.Rect(30, 30, 31, 31)
	for _, e := range everyEffect(0) {
		got := r.run(t, spot(area, pixel{math.NaN(), math.Inf(1), math.Inf(-1), 1}), e)
		r.expect(t, got, r.run(t, spot(area, pixel{0, 1, 0, 1}), e), 0)
	}
}

func badNumbers(t *testing.T, r *rig) {
	for _, size := range []int{1, 9} {
		r.resize(size, size)
		for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e-40} {
			for _, e := range everyEffect(float32(v)) {
				got := r.run(t, bright, e)
				// Only NaN and the infinities differ from themselves.
				r.expect(t, got, got, 0)
			}
		}
	}
}

func alpha(t *testing.T, r *rig) {
	for i, e := range everyEffect(0) {
		for _, a := range []float64{0, 0.5} {
			opaque := r.run(t, flat(pixel{0.25, 0.125, 0, 1}), e)
			r.expect(t, r.run(t, flat(pixel{0.25 * a, 0.125 * a, 0, a}), e), func(x, y int) pixel {
				p := opaque(x, y)
				return pixel{p[0] * a, p[1] * a, p[2] * a, a}
			}, 0.006)
		}
		if t.Failed() {
			t.Fatalf("in effect %d", i)
		}
	}
}
