package decode

import (
	"encoding/binary"
	"math"
	"math/bits"
)

var le, be = binary.LittleEndian, binary.BigEndian

// A downmix says how much of each channel goes left and right.
type downmix [][2]float64

// speakers has a letter for each bit of a WAV's channel mask: front Left, Right, Centre, the subwoofer, and other left and right ones.
const speakers = "LRC-lrLRClrClCrlCr"

// usualLayout is that of FLAC, and of a WAV with no mask.
func usualLayout(channels int) string {
	return [...]string{"", "M", "LR", "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr", ""}[min(channels, 9)]
}

func vorbisLayout(channels int) string {
	return [...]string{"", "M", "LR", "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-", ""}[min(channels, 9)]
}

func maskLayout(mask uint32, channels int) (layout string) {
	if mask &= 1<<len(speakers) - 1; channels <= 2 || mask == 0 {
		return usualLayout(channels)
	}
	for ; mask != 0; mask &= mask - 1 {
		layout += string(speakers[bits.TrailingZeros32(mask)])
	}
	return layout
}

// downmixFor puts the centre and the surrounds in at -3 dB, and leaves the subwoofer out. Channels that the layout does not
// name go left and right in turn.
func downmixFor(layout string, channels int) downmix {
	const half = math.Sqrt2 / 2
	d := make(downmix, channels)
	for i := range d {
		if i >= len(layout) {
			d[i][i%2] = math.Sqrt(2 / float64(channels))
			continue
		}
		switch layout[i] {
		case 'M':
			d[i] = [2]float64{1, 1}
		case 'C':
			d[i] = [2]float64{half, half}
		case 'L':
			d[i][0] = 1
		case 'R':
			d[i][1] = 1
		case 'l':
			d[i][0] = half
		case 'r':
			d[i][1] = half
		}
	}
	return d
}

// loudest bounds a sample, far above full scale, so that sums of them stay finite. NaN is silence.
const loudest = 1 << 16

func (d downmix) add(frame *[2]float64, channel int, sample float64) {
	if !(math.Abs(sample) <= loudest) {
		if math.IsNaN(sample) {
			return
		}
		sample = math.Copysign(loudest, sample)
	}
	frame[0] += sample * d[channel][0]
	frame[1] += sample * d[channel][1]
}

// blank returns n silent frames, in block's memory if they fit.
func blank(block [][2]float64, n int) [][2]float64 {
	if cap(block) < n {
		return make([][2]float64, n)
	}
	clear(block[:n])
	return block[:n]
}
