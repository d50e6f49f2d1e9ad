package land

import (
	"image"
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/render/gpu"
)

// The detail of the ground and the water comes from two small pictures that tile, read at several scales. A shader could
// work such noise out itself, but not the mip levels that keep it from shimmering.
const (
	patternLevels = 9
	patternSide   = 1 << (patternLevels - 1)
)

// A field is a number for each pixel of a pattern.
type field [patternSide * patternSide]float32

func (f *field) at(x, y int) *float32 { return &f[y&(patternSide-1)*patternSide+x&(patternSide-1)] }

// level gives the field a mean of 0.5, and a standard deviation.
func (f *field) level(deviation float32) *field {
	var sum, squares float64
	for _, v := range f {
		sum, squares = sum+float64(v), squares+float64(v*v)
	}
	mean := sum / float64(len(f))
	scale := deviation / float32(math.Sqrt(squares/float64(len(f))-mean*mean))
	for i := range f {
		f[i] = (f[i]-float32(mean))*scale + 0.5
	}
	return f
}

func (f *field) slope(dx, dy int) *field {
	out := new(field)
	for y := range patternSide {
		for x := range patternSide {
			*out.at(x, y) = *f.at(x+dx, y+dy) - *f.at(x-dx, y-dy)
		}
	}
	return out.level(0.16)
}

// fractal sums octaves of gradient noise, each finer than the last and weaker by a factor.
func fractal(random *core.Rand, factor float32) *field {
	f, strength := new(field), float32(1)
	for _, cells := range []int{5, 11, 23, 47, 97} {
		gradients := make([][2]float32, cells*cells)
		for i := range gradients {
			gradients[i] = [2]float32{random.Range(-1, 1), random.Range(-1, 1)}
		}
		for p := range f {
			x, y := (float32(p%patternSide)+0.5)*float32(cells)/patternSide, (float32(p/patternSide)+0.5)*float32(cells)/patternSide
			i, j := int(x), int(y)
			u, v := x-float32(i), y-float32(j)
			west, east, north, south := i, (i+1)%cells, j*cells, (j+1)%cells*cells
			dot := func(at int, u, v float32) float32 { return gradients[at][0]*u + gradients[at][1]*v }
			s, t := u*u*(3-2*u), v*v*(3-2*v)
			f[p] += strength * fmath.Lerp(fmath.Lerp(dot(north+west, u, v), dot(north+east, u-1, v), s),
				fmath.Lerp(dot(south+west, u, v-1), dot(south+east, u-1, v-1), s), t)
		}
		strength *= factor
	}
	return f
}

// grain has the slopes of rolling noise, then rougher noise, then blades of grass.
func grain() [4]*field {
	random := core.NewRand(1)
	rolling, blades := fractal(&random, 0.42), new(field)
	const count = 11000
	for n := range count {
		x, y := random.Range(patternSide, 2*patternSide), random.Range(patternSide, 2*patternSide)
		dx, dy := fmath.SinCos(random.Range(0, 2*math.Pi))
		curl, length := random.Range(-0.07, 0.07), 5+random.IntN(9)
		// Later blades lie over earlier ones, in more light, and a tip has more than its root.
		light := random.Range(0.5, 1) * (0.35 + 0.65*float32(n)/count)
		for step := range length {
			*blades.at(int(x), int(y)) = light * (0.55 + 0.45*float32(step)/float32(length))
			x, y, dx, dy = x+dx, y+dy, dx-curl*dy, dy+curl*dx
		}
	}
	return [4]*field{rolling.slope(1, 0), rolling.slope(0, 1), fractal(&random, 0.72).level(0.16), blades.level(0.2)}
}

// cells is a mosaic: the tilt of each piece along two axes, its shade, and how far a pixel is from the nearest crack.
func cells() (out [4]*field) {
	const across = 12
	type piece struct{ x, y, tiltX, tiltY, shade float32 }
	var pieces [across][across]piece
	random := core.NewRand(2)
	for n := range across * across {
		pieces[n/across][n%across] = piece{random.Float32(), random.Float32(), random.Float32(), random.Float32(), random.Float32()}
	}
	bendX, bendY := fractal(&random, 0.55).level(0.2), fractal(&random, 0.55).level(0.2)
	for i := range out {
		out[i] = new(field)
	}
	for p := range bendX {
		x, y := float32(p%patternSide)*across/patternSide+bendX[p]+across, float32(p/patternSide)*across/patternSide+bendY[p]+across
		var nearest *piece
		first, second := float32(99), float32(99)
		for n := range 9 {
			i, j := int(x)+n%3-1, int(y)+n/3-1
			c := &pieces[j%across][i%across]
			dx, dy := float32(i)+c.x-x, float32(j)+c.y-y
			if d := dx*dx + dy*dy; d < first {
				nearest, first, second = c, d, first
			} else if d < second {
				second = d
			}
		}
		out[0][p], out[1][p], out[2][p], out[3][p] = nearest.tiltX, nearest.tiltY, nearest.shade, fmath.Sqrt(second)-fmath.Sqrt(first)
	}
	for _, f := range out[:3] {
		f.level(0.2)
	}
	return out
}

// upload makes a texture of four fields, with all its mip levels. It spoils them.
func upload(d *gpu.Device, label string, channels [4]*field) (*gpu.Texture, error) {
	t, err := d.NewTexture(gpu.TextureOptions{
		Label: label, Width: patternSide, Height: patternSide, MipLevels: patternLevels, Format: gpu.RGBA8, Usage: gpu.Sampled,
	})
	if err != nil {
		return nil, err
	}
	pixels := make([]byte, 4*patternSide*patternSide)
	for level := range patternLevels {
		side := patternSide >> level
		for c, f := range channels {
			for p := range side * side {
				x, y := p%side, p/side
				if level > 0 {
					*f.at(x, y) = (*f.at(2*x, 2*y) + *f.at(2*x+1, 2*y) + *f.at(2*x, 2*y+1) + *f.at(2*x+1, 2*y+1)) / 4
				}
				pixels[4*p+c] = uint8(fmath.Clamp(*f.at(x, y), 0, 1)*255 + 0.5)
			}
		}
		t.Write(level, image.Rect(0, 0, side, side), pixels[:4*side*side])
	}
	return t, nil
}
