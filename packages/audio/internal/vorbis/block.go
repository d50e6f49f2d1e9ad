package vorbis

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// A block has the tables for one size of transform.
type block struct {
	size int
	// slope is the window's rising half.
	slope []float32
	// before and after turn the points on each side of the Fourier transform, and roots are its own.
	before, after, roots []complex128
}

func newBlock(size int) block {
	b, half := block{size: size}, float64(size/2)
	for i := range size / 2 {
		sine := math.Sin((float64(i) + 0.5) / half * math.Pi / 2)
		b.slope = append(b.slope, float32(math.Sin(math.Pi/2*sine*sine)))
	}
	for i := range size / 4 {
		b.before = append(b.before, cmplx.Rect(1, -math.Pi*(float64(i)+0.25)/half))
		b.after = append(b.after, cmplx.Rect(1, -math.Pi*float64(i)/half))
		b.roots = append(b.roots, cmplx.Rect(1, -4*math.Pi*float64(i)/half))
	}
	return b
}

// inverse is the inverse MDCT: a DCT-IV in place, by a Fourier transform of half its length, and then unfolded.
func (b *block) inverse(out, spectrum []float32, points []complex128) {
	n := len(spectrum)
	points = points[:n/2]
	shift := bits.LeadingZeros32(uint32(len(points) - 1))
	for i, turn := range b.before {
		points[bits.Reverse32(uint32(i))>>shift] = complex(float64(spectrum[2*i]), float64(spectrum[n-1-2*i])) * turn
	}
	for span, stride := 1, len(points)/2; stride > 0; span, stride = 2*span, stride/2 {
		for at := 0; at < len(points); at += 2 * span {
			low, high := points[at:][:span], points[at+span:][:span]
			for i, x := range low {
				y := high[i] * b.roots[i*stride]
				low[i], high[i] = x+y, x-y
			}
		}
	}
	for i, turn := range b.after {
		x := points[i] * turn
		spectrum[2*i], spectrum[n-1-2*i] = float32(real(x)), float32(-imag(x))
	}
	for i := range n / 2 {
		low, high := spectrum[i], spectrum[n/2+i]
		out[i], out[n-1-i], out[3*n/2-1-i], out[3*n/2+i] = high, -high, -low, -low
	}
}

// window fades a block in and out, over slopes that are centred on its first and third quarters.
func window(samples, in, out []float32) {
	last := len(samples) - 1
	rise, fall := len(samples)/4-len(in)/2, len(samples)/4-len(out)/2
	clear(samples[:rise])
	for i, gain := range in {
		samples[rise+i] *= gain
	}
	clear(samples[len(samples)-fall:])
	for i, gain := range out {
		samples[last-fall-i] *= gain
	}
}
