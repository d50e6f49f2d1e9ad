package main

import (
	"math"
	"math/rand/v2"
)

// An instrument makes the sound of a note that is held for so long.
type instrument func(hertz, held float64) sound

func sine(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

// swell rises, holds, and falls away after the note.
func swell(t, attack, held, release float64) float64 {
	return (1 - math.Exp(-3*t/attack)) * math.Exp(-5*max(0, t-held)/release)
}

// hiss returns a source of noise, whose argument is how bright it is, from 0 to 1.
func hiss(seed uint64) func(bright float64) float64 {
	random, level := rand.New(rand.NewPCG(seed, 1)), 0.0
	return func(bright float64) float64 {
		level += bright * (2*random.Float64() - 1 - level)
		return level
	}
}

// struck makes an instrument of partials, each with a ratio, a level and the seconds in which it fades.
func struck(seconds float64, partials ...[3]float64) instrument {
	return func(hertz, _ float64) sound {
		return sound{seconds, func(t float64) (sum float64) {
			for _, p := range partials {
				if hertz*p[0] < rate/3 {
					sum += p[1] * sine(hertz*p[0]*t) * math.Exp(-t/p[2])
				}
			}
			return sum
		}}
	}
}

var (
	harp     = struck(2.5, [3]float64{1, 1, 0.55}, [3]float64{2, 0.45, 0.3}, [3]float64{3, 0.22, 0.17}, [3]float64{4, 0.1, 0.1}, [3]float64{5, 0.06, 0.06})
	musicBox = struck(3.5, [3]float64{1, 1, 0.8}, [3]float64{2.002, 0.2, 0.5}, [3]float64{4, 0.1, 0.16}, [3]float64{6.27, 0.06, 0.04})
	marimba  = struck(1.4, [3]float64{1, 1, 0.26}, [3]float64{4, 0.25, 0.05}, [3]float64{9.2, 0.06, 0.015})
)

func flute(hertz, held float64) sound {
	breath := hiss(uint64(hertz))
	return sound{held + 0.3, func(t float64) float64 {
		turns := hertz * (t + 0.00014*min(1, t*t*5)*sine(5.2*t))
		tone := sine(turns) + 0.28*sine(2*turns) + 0.13*sine(3*turns) + 0.03*sine(4*turns) + breath(0.25)*(0.04+0.3*math.Exp(-t/0.04))
		return tone * swell(t, 0.05, 0.92*held, 0.2) * (0.8 + 0.2*math.Exp(-3*t))
	}}
}

// choir is three soft voices, a little out of tune with each other.
func choir(hertz, held float64) sound {
	return sound{held + 1.2, func(t float64) (sum float64) {
		for i, off := range [...]float64{0.9965, 1, 1.004} {
			turns := hertz*off*t + float64(i)*0.37
			sum += sine(turns) + 0.35*sine(2*turns) + 0.16*sine(3*turns) + 0.06*sine(4*turns)
		}
		return sum / 3 * swell(t, 0.7, held-0.1, 1)
	}}
}

func bass(hertz, held float64) sound {
	return sound{held + 0.2, func(t float64) float64 {
		tone := sine(hertz*t) + 0.45*sine(2*hertz*t)*math.Exp(-2*t) + 0.2*sine(3*hertz*t)*math.Exp(-6*t)
		return tone * math.Exp(-1.1*t) * swell(t, 0.012, 0.9*held, 0.15)
	}}
}

// glide is a tone that slides from one pitch towards another as it fades.
func glide(from, to, seconds float64) sound {
	turns := 0.0
	return sound{seconds, func(t float64) float64 {
		turns += from * math.Pow(to/from, math.Sqrt(t/seconds)) / rate
		left := 1 - t/seconds
		return (sine(turns) + 0.12*sine(3*turns)) * (left * left)
	}}
}

// puff is noise that goes from one brightness to another as it fades.
func puff(from, to, attack, seconds float64) sound {
	air := hiss(7)
	return sound{seconds, func(t float64) float64 {
		left := 1 - t/seconds
		return air(from+(to-from)*t/seconds) * min(1, t/attack) * (left * left * left)
	}}
}

func drum(letter rune) sound {
	switch letter {
	case 'K':
		return glide(130, 42, 0.22)
	case 'w':
		return glide(900, 720, 0.04)
	}
	air, low := hiss(uint64(letter)), hiss(uint64(letter))
	return sound{0.09, func(t float64) float64 { return 0.35 * (air(0.8) - low(0.4)) * min(1, t/0.008) * math.Exp(-t/0.02) }}
}
