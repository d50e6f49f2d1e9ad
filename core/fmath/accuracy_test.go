package fmath

import (
	"math"
	"math/rand/v2"
	"testing"
)

var unary = []struct {
	name string
	got  func(float32) float32
	want func(float64) float64
}{
	{"Sqrt", Sqrt, math.Sqrt},
	{"Abs", Abs, math.Abs},
	{"Floor", Floor, math.Floor},
	{"Sin", Sin, math.Sin},
	{"Cos", Cos, math.Cos},
	{"Tan", Tan, math.Tan},
	{"Asin", Asin, math.Asin},
	{"Acos", Acos, math.Acos},
	{"Atan", Atan, math.Atan},
	{"Exp", Exp, math.Exp},
	{"Log", Log, math.Log},
	{"WrapAngle", WrapAngle, func(x float64) float64 {
		if Abs(float32(x)) <= Pi {
			return x
		}
		return math.Atan2(math.Sincos(x))
	}},
}

var binary = []struct {
	name string
	got  func(x, y float32) float32
	want func(x, y float64) float64
}{
	{"Atan2", Atan2, math.Atan2},
	{"Pow", Pow, math.Pow},
	{"Hypot", Hypot, math.Hypot},
	{"Mod", Mod, math.Mod},
}

func specials() []float32 {
	values := []float32{
		0, 1e-45, 0x1p-126, 0.5, 0.99999994, 1, 1.0000001, 1.5, 2, 3, Pi / 4, Pi / 2, Pi, Tau, 3 * Pi,
		88.72283, 88.72284, 103.9, 104, 1<<20 - 0.125, 1 << 20, 1<<24 - 1, 1 << 24, 1 << 31, 1 << 63,
		16367173 * 0x1p72, // the float32 nearest to a multiple of Pi/2
		math.MaxFloat32, inf(), nan(),
	}
	for _, v := range values {
		values = append(values, -v)
	}
	return values
}

// sample draws from all bit patterns, from the sizes that games use, and from
// small whole numbers, with no arithmetic that could differ between platforms.
func sample(rng *rand.PCG) float32 {
	r := rng.Uint64()
	switch kind := r >> 61; kind {
	case 0, 1:
		return math.Float32frombits(uint32(r))
	case 2:
		return float32(int8(r) >> 3)
	default:
		return math.Float32frombits(uint32(r)&0x807fffff | uint32(121+r>>32&15)<<23)
	}
}

// agrees reports whether got is within 0.6 units in the last place of want,
// with zeros, infinities and NaN matching exactly.
func agrees(got float32, want float64) bool {
	rounded := float32(want)
	if isNaN(rounded) {
		return isNaN(got)
	}
	if want == 0 || !Finite(rounded) {
		return math.Float32bits(got) == math.Float32bits(rounded)
	}
	_, exponent := math.Frexp(want)
	return signOf(got) == signOf(rounded) && math.Abs(float64(got)-want) <= math.Ldexp(0.6, max(exponent-24, -149))
}

func TestOneArgument(t *testing.T) {
	inputs, rng := specials(), rand.NewPCG(1, 1)
	for range 200_000 {
		inputs = append(inputs, sample(rng))
	}
	for _, f := range unary {
		for _, x := range inputs {
			if got, want := f.got(x), f.want(float64(x)); !agrees(got, want) {
				t.Errorf("%s(%g) = %g, want %g", f.name, x, got, want)
				break
			}
		}
	}
	for _, x := range inputs {
		s, c := SinCos(x)
		if math.Float32bits(s) != math.Float32bits(Sin(x)) || math.Float32bits(c) != math.Float32bits(Cos(x)) {
			t.Fatalf("SinCos(%g) = %g, %g, want %g, %g", x, s, c, Sin(x), Cos(x))
		}
		if want := !math.IsNaN(float64(x)) && !math.IsInf(float64(x), 0); Finite(x) != want {
			t.Fatalf("Finite(%g) = %v", x, !want)
		}
	}
}

func TestTwoArguments(t *testing.T) {
	var inputs [][2]float32
	for _, x := range specials() {
		for _, y := range specials() {
			inputs = append(inputs, [2]float32{x, y})
		}
	}
	rng := rand.NewPCG(2, 2)
	for range 200_000 {
		inputs = append(inputs, [2]float32{sample(rng), sample(rng)})
	}
	for _, f := range binary {
		for _, in := range inputs {
			if got, want := f.got(in[0], in[1]), f.want(float64(in[0]), float64(in[1])); !agrees(got, want) {
				t.Errorf("%s(%g, %g) = %g, want %g", f.name, in[0], in[1], got, want)
				break
			}
		}
	}
}

func TestExactResults(t *testing.T) {
	sin, cos := SinCos(0)
	for name, c := range map[string][2]float32{
		"sine of 0":    {sin, 0},
		"cosine of 0":  {cos, 1},
		"Exp(0)":       {Exp(0), 1},
		"Pow(3, 4)":    {Pow(3, 4), 81},
		"Pow(-2, -3)":  {Pow(-2, -3), -0.125},
		"Pow(49, 0.5)": {Pow(49, 0.5), 7},
		"Lerp":         {Lerp(2, 6, 0.25), 3},
		"Lerp beyond":  {Lerp(2, 6, 2), 10},
		"Lerp at rest": {Lerp(0.1, 0.1, 0.3), 0.1},
		"Clamp low":    {Clamp(-inf(), 1, 2), 1},
		"Clamp inside": {Clamp(1.5, 1, 2), 1.5},
		"Clamp high":   {Clamp(3, 1, 2), 2},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %g, want %g", name, c[0], c[1])
		}
	}
	if got := Clamp(nan(), 1, 2); !isNaN(got) {
		t.Errorf("Clamp(NaN) = %g", got)
	}
}

func BenchmarkFunctions(b *testing.B) {
	var inputs [1024]float32
	for i := range inputs {
		inputs[i] = rand.Float32() * 8
	}
	run := func(name string, f func(float32) float32) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f(inputs[i%len(inputs)])
			}
		})
	}
	for _, f := range unary {
		run(f.name, f.got)
	}
	for _, f := range binary {
		run(f.name, func(x float32) float32 { return f.got(x, 1.7) })
	}
	run("SinCos", func(x float32) float32 { s, c := SinCos(x); return s + c })
	run("Noise2", func(x float32) float32 { return Noise2(1, x, -x) })
	run("Noise3", func(x float32) float32 { return Noise3(1, x, -x, x) })
}
