package texels

import (
	"sync"

	"github.com/weft-engine/weft/core"
)

// A Use says how an image's texels are averaged.
type Use uint8

const (
	// Data is linear.
	Data Use = iota
	// Color is sRGB, and its alpha means nothing.
	Color
	// Cover is sRGB that counts by its alpha, so that the colour of clear texels does not bleed into an edge.
	Cover
	uses
)

// Levels returns the image at its full size, and then with each side halved, rounding down, until both are 1.
func (m *Image) Levels(use Use) [][]byte {
	m.made[use].Do(func() {
		levels := [][]byte{m.pixels}
		for w, h := m.Width, m.Height; w > 1 || h > 1; w, h = max(w/2, 1), max(h/2, 1) {
			levels = append(levels, halve(levels[len(levels)-1], w, h, use))
		}
		m.levels[use] = levels
	})
	return m.levels[use]
}

// A curve converts between sRGB bytes and 16-bit linear light.
type curve struct {
	linear  [256]uint32
	encoded [1 << 16]uint8
}

var srgb = sync.OnceValue(func() *curve {
	c := new(curve)
	for v := range c.linear {
		c.linear[v] = uint32(float32(core.RGB(uint8(v), 0, 0).R*0xffff) + 0.5)
	}
	v := 0
	for light := range c.encoded {
		if v < 0xff && 2*uint32(light) > c.linear[v]+c.linear[v+1] {
			v++
		}
		c.encoded[light] = uint8(v)
	}
	return c
})

// halve averages blocks of two by two, or by three where an odd side needs it.
func halve(from []byte, width, height int, use Use) []byte {
	w, h, c := max(width/2, 1), max(height/2, 1), srgb()
	to := make([]byte, 0, 4*w*h)
	for y := range h {
		for x := range w {
			var r, g, b, a, count, weights uint32
			for row := y * height / h; row < (y+1)*height/h; row++ {
				for p := from[4*(row*width+x*width/w) : 4*(row*width+(x+1)*width/w)]; len(p) >= 4; p = p[4:] {
					if a, count = a+uint32(p[3]), count+1; use == Data {
						r, g, b = r+uint32(p[0]), g+uint32(p[1]), b+uint32(p[2])
						continue
					}
					weight := uint32(1)
					if use == Cover {
						weight += 4 * uint32(p[3])
					}
					r, g, b, weights = r+weight*c.linear[p[0]], g+weight*c.linear[p[1]], b+weight*c.linear[p[2]], weights+weight
				}
			}
			if alpha := byte((a + count/2) / count); use == Data {
				to = append(to, byte((r+count/2)/count), byte((g+count/2)/count), byte((b+count/2)/count), alpha)
			} else {
				to = append(to, c.encoded[r/weights], c.encoded[g/weights], c.encoded[b/weights], alpha)
			}
		}
	}
	return to
}
