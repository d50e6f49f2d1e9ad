package fmath

import (
	"math"
	"math/rand/v2"
	"testing"
)

var fields = map[string]func(seed uint64, x, y, z float32) float32{
	"Noise2":   func(seed uint64, x, y, _ float32) float32 { return Noise2(seed, x, y) },
	"Noise3":   Noise3,
	"Fractal2": func(seed uint64, x, y, _ float32) float32 { return Fractal2(seed, x, y, 4) },
}

func TestNoiseIsBalancedAndSeeded(t *testing.T) {
	const n = 50_000
	for name, field := range fields {
		rng := rand.New(rand.NewPCG(4, 4))
		var sum, squares, products, peak float64
		for range n {
			x, y, z := rng.Float32()*400-200, rng.Float32()*400-200, rng.Float32()*400-200
			v := float64(field(0, x, y, z))
			sum, squares, peak = sum+v, squares+v*v, max(peak, math.Abs(v))
			products += v * float64(field(1, x, y, z))
		}
		if mean, likeness := sum/n, products/squares; math.Abs(mean) > 0.01 || math.Abs(likeness) > 0.03 || peak < 0.6 || peak > 1 {
			t.Errorf("%s: mean %g, peak %g, correlation between seeds %g", name, mean, peak, likeness)
		}
	}
}

func TestNoiseIsContinuous(t *testing.T) {
	const step = 1.0 / 1024
	for name, field := range fields {
		for axis := range 3 {
			p := [3]float32{0.3, 0.6, 0.2}
			for p[axis] = -4; p[axis] < 4; {
				before := field(7, p[0], p[1], p[2])
				p[axis] += step
				if jump := Abs(field(7, p[0], p[1], p[2]) - before); jump > 8*step {
					t.Fatalf("%s jumps by %g at %v", name, jump, p)
				}
			}
		}
	}
}

func TestNoiseTakesAnyCoordinate(t *testing.T) {
	for name, field := range fields {
		for _, x := range specials() {
			for _, y := range specials() {
				if v := field(5, x, y, x); isNaN(v) || Abs(v) > 1 || !Finite(x) && v != 0 {
					t.Fatalf("%s(%g, %g) = %g", name, x, y, v)
				}
			}
		}
		if a, b := field(5, 0, 0.5, 0.5), field(5, withSign(0, signBit), 0.5, 0.5); a != b {
			t.Errorf("%s is %g at +0 and %g at -0", name, a, b)
		}
	}
}

func TestFractalOctaves(t *testing.T) {
	for octaves, want := range map[int]float32{-1: 0, 0: 0, 1: Noise2(9, 0.3, 0.4), math.MaxInt: Fractal2(9, 0.3, 0.4, 24)} {
		if got := Fractal2(9, 0.3, 0.4, octaves); got != want {
			t.Errorf("%d octaves give %g, want %g", octaves, got, want)
		}
	}
}
