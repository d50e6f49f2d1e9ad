package dsp

import (
	"math"
	"math/rand/v2"
	"testing"
)

func noise(random *rand.Rand, n int) []float32 {
	samples := make([]float32, n)
	for i := range samples {
		samples[i] = 2*random.Float32() - 1
	}
	return samples
}

func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	random, filters := rand.New(rand.NewPCG(1, 2)), new(Filters)
	for range 60 {
		n, fraction, step := 1+random.IntN(100), random.Uint32(), uint64(math.Exp2(8*random.Float64()-4)*One)
		f := filters.For(step)
		in, got, want := noise(random, max(f.Needs(n, fraction, step), n)), make([]float32, n), make([]float32, n)
		f.Resample(got, in, fraction, step)
		resampleGo(want, in, f, uint64(fraction), step)
		add(got, in, 0.3, 0.004)
		addGo(want, in, 0.3, 0.004)
		for i := range got {
			if math.Abs(float64(got[i]-want[i])) > 2e-6 {
				t.Fatalf("at a step of %v, frame %d of %d is %v, and its twin's is %v", float64(step)/One, i, n, got[i], want[i])
			}
		}
	}
}

// resampled returns, in decibels, the gain of a sine of some cycles a frame, and the level of all else that comes out.
func resampled(choose func(step uint64) *Filter, cycles, ratio float64) (gain, rest float64) {
	step := uint64(ratio * One)
	f, out := choose(step), make([]float32, 1000)
	in := make([]float32, f.Needs(len(out), 0, step))
	for i := range in {
		in[i] = float32(math.Sin(2 * math.Pi * cycles * float64(i-f.Before())))
	}
	f.Resample(out, in, 0, step)
	ideal := func(i int) float64 { return math.Sin(2 * math.Pi * cycles * float64(i) * float64(step) / One) }
	var along, norm float64
	for i, x := range out {
		along, norm = along+float64(x)*ideal(i), norm+ideal(i)*ideal(i)
	}
	if gain = along / norm; cycles*ratio > 0.5 {
		gain = 0
	}
	for i, x := range out {
		apart := float64(x) - gain*ideal(i)
		rest += apart * apart
	}
	return 20 * math.Log10(gain), 10 * math.Log10(rest/norm)
}

func TestResamplingIsFlatAndDoesNotAlias(t *testing.T) {
	filters := new(Filters)
	var ripple, worst float64 = 0, -200
	for _, ratio := range []float64{8000.0 / Rate, 22050.0 / Rate, 44100.0 / Rate, 1.013, 1.1, 1.5, 2, 3.3, 4, 15.7} {
		// Frequencies are shares of the lower rate. What lies just past its half folds back above 21 kHz, and is let be.
		for share := 0.013; share/max(ratio, 1) < 0.45; share += 0.0171 * max(ratio/2, 1) {
			if share > 0.45 && share < 0.56 {
				continue
			}
			gain, rest := resampled(filters.For, share/max(ratio, 1), ratio)
			if flat := share < 0.31 || ratio < 1 && share < 0.38; rest > -75 || flat && math.Abs(gain) > 0.05 {
				t.Errorf("at a ratio of %.3f, %.3f of the rate has a gain of %.2f dB, with aliases at %.1f dB", ratio, share, gain, rest)
			} else if worst = max(worst, rest); flat {
				ripple = max(ripple, math.Abs(gain))
			}
		}
	}
	t.Logf("the worst alias is at %.1f dB, and the ripple is %.3f dB", worst, ripple)
}

func TestRoughResamplingIsCleanInTheLowerThird(t *testing.T) {
	filters := new(Filters)
	for _, ratio := range []float64{22050.0 / Rate, 44100.0 / Rate, 1.013, 1.1, 1.5, 3.3} {
		for share := 0.013; share < 0.17; share += 0.0171 {
			if gain, rest := resampled(filters.Rough, share/max(ratio, 1), ratio); rest > -46 || math.Abs(gain) > 0.6 {
				t.Errorf("at a ratio of %.3f, %.3f of the rate has a gain of %.2f dB, with aliases at %.1f dB", ratio, share, gain, rest)
			}
		}
	}
}

func TestLimiterNeverNeedsToClip(t *testing.T) {
	random, l := rand.New(rand.NewPCG(3, 4)), new(Limiter)
	in := noise(random, 20000)
	for i := range in {
		if in[i] *= 0.3; i > 5000 && random.IntN(300) == 0 {
			in[i] *= 40
		}
	}
	left, right := append([]float32(nil), in...), make([]float32, len(in))
	for i := range right {
		right[i] = 0.01
	}
	l.Process(left, right, 0.5)
	for i := Latency; i < len(in); i++ {
		// The quiet side shows the gain, which must explain the loud one.
		gain := right[i] / 0.01
		if math.Abs(float64(left[i]-gain*in[i-Latency])) > 1e-4 || i < 5000 && left[i] != in[i-Latency] {
			t.Fatalf("frame %d is %v for %v, at a gain of %v", i, left[i], in[i-Latency], gain)
		} else if i > Latency && math.Abs(float64(gain-right[i-1]/0.01)) > 1.0/lookAhead {
			t.Fatalf("the gain jumps at frame %d", i)
		}
	}
}
