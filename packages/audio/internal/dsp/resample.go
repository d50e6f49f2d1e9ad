package dsp

import "math"

const (
	// One is a step, or a position, of one frame: they have 32 bits of fraction.
	One = 1 << 32
	// MaxStep is the most frames that are read for one that is written.
	MaxStep = 16
	// MaxTaps is the most that [Filter.Taps] can be.
	MaxTaps = baseTaps * MaxStep

	baseTaps  = 32
	roughTaps = 6
	// roughBits is the bits of a rough filter's phase.
	roughBits = 9
	// lanes is how many taps are worked on at once.
	lanes            = 8
	filtersPerOctave = 4
)

// A Filter is a Kaiser-windowed sinc for resampling, sampled at a power of two of phases. Between those it is interpolated.
type Filter struct {
	Taps int
	// table has a row for each phase: eight taps, then how much each differs in the next phase, and so on.
	table []float32
	// shift leaves the phase of a position's fraction.
	shift uint
	// rough stands in for the table in a rough filter, which takes the nearest phase.
	rough *[1 << roughBits][8]float32
}

// Filters holds the filters that have been needed. The faster a sound is read, the lower and longer its filter must be.
type Filters struct{ fine, rough [bands]Filter }

const bands = 4*filtersPerOctave + 1

func band(step uint64) (i int) {
	// The stop band starts above the Nyquist frequency anyway, so 2% more makes no odds, and spares a small rise in pitch.
	for limit := 1.02 * One; float64(step) > limit && i < bands-1; limit *= 1.189207115002721 {
		i++
	}
	return i
}

// For returns the filter for a step.
func (fs *Filters) For(step uint64) *Filter {
	i := band(step)
	if fs.fine[i].table == nil {
		fs.fine[i] = newFilter(math.Exp2(float64(i)/filtersPerOctave), 6-uint(i/filtersPerOctave))
	}
	return &fs.fine[i]
}

// Rough returns a filter of six taps, for a voice in a crowd. It is in step with the one that [Filters.For] gives,
// so a voice can go from one to the other as it plays.
func (fs *Filters) Rough(step uint64) *Filter {
	const cutoff, beta = 0.5, 5
	i := band(step)
	f := &fs.rough[i]
	if f.rough == nil {
		*f = Filter{Taps: roughTaps, rough: new([1 << roughBits][8]float32)}
		for phase := range f.rough {
			for at, tap := range sinc(roughTaps, (float64(phase)+0.5)/(1<<roughBits), cutoff/math.Exp2(float64(i)/filtersPerOctave), roughTaps/2, beta) {
				f.rough[phase][at] = float32(tap)
			}
		}
	}
	return f
}

// sinc returns n taps that sum to 1, about a point that is a fraction past the last of their first half.
func sinc(n int, fraction, cutoff, half, beta float64) []float64 {
	taps, sum := make([]float64, n), 0.0
	for i := range taps {
		if x := float64(i-n/2+1) - fraction; x == 0 {
			taps[i] = bessel(beta)
		} else if angle := 2 * math.Pi * cutoff * x; math.Abs(x) < half {
			taps[i] = math.Sin(angle) / angle * bessel(beta*math.Sqrt(1-x*x/(half*half)))
		}
		sum += taps[i]
	}
	for i := range taps {
		taps[i] /= sum
	}
	return taps
}

func newFilter(stretch float64, phaseBits uint) Filter {
	const cutoff, beta = 0.455, 8.2
	half, phases := baseTaps/2*stretch, 1<<phaseBits
	f := Filter{Taps: int(math.Ceil(2*half/lanes-1e-9)) * lanes, shift: 32 - phaseBits}
	row := func(phase int) []float64 {
		return sinc(f.Taps, float64(phase)/float64(phases), cutoff/stretch, half, beta)
	}
	f.table = make([]float32, 2*f.Taps*phases)
	next := row(0)
	for phase := range phases {
		this := next
		next = row(phase + 1)
		for i, tap := range this {
			at := 2*(phase*f.Taps+i) - i%lanes
			f.table[at], f.table[at+lanes] = float32(tap), float32(next[i]-tap)
		}
	}
	return f
}

// bessel is the modified Bessel function of the first kind and order zero.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-12*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// Before is how many frames before a position's own the filter reads.
func (f *Filter) Before() int { return f.Taps/2 - 1 }

// Needs is how many frames it takes to make n.
func (f *Filter) Needs(n int, fraction uint32, step uint64) int {
	return int((uint64(fraction)+uint64(n-1)*step)>>32) + f.Taps
}

// Resample fills out, starting a fraction after the frame in[f.Before()].
func (f *Filter) Resample(out, in []float32, fraction uint32, step uint64) {
	if f.rough != nil {
		resampleRough(out, in, f.rough, uint64(fraction), step)
	} else if len(out) > 0 {
		resample(out, in[:f.Needs(len(out), fraction, step)], f, uint64(fraction), step)
	}
}

func resampleGo(out, in []float32, f *Filter, at, step uint64) {
	for i := range out {
		samples, row := in[at>>32:][:f.Taps], f.table[2*f.Taps*int(uint32(at)>>f.shift):]
		var sum, change float32
		for ; len(samples) >= lanes; samples, row = samples[lanes:], row[2*lanes:] {
			x, t := (*[lanes]float32)(samples), (*[2 * lanes]float32)(row)
			sum += (x[0]*t[0] + x[1]*t[1] + (x[2]*t[2] + x[3]*t[3])) + (x[4]*t[4] + x[5]*t[5] + (x[6]*t[6] + x[7]*t[7]))
			change += (x[0]*t[8] + x[1]*t[9] + (x[2]*t[10] + x[3]*t[11])) + (x[4]*t[12] + x[5]*t[13] + (x[6]*t[14] + x[7]*t[15]))
		}
		out[i] = sum + change*float32(uint32(at)<<(32-f.shift)>>9)*0x1p-23
		at += step
	}
}

func resampleRough(out, in []float32, rows *[1 << roughBits][8]float32, at, step uint64) {
	for i := range out {
		from := int(at >> 32)
		x, t := (*[roughTaps]float32)(in[from:from+roughTaps:from+roughTaps]), &rows[uint32(at)>>(32-roughBits)]
		out[i] = (x[0]*t[0] + x[1]*t[1] + x[2]*t[2]) + (x[3]*t[3] + x[4]*t[4] + x[5]*t[5])
		at += step
	}
}
