package script

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
)

// A MathFunction is a function of numbers that gives the same bits on every platform.
type MathFunction struct {
	Name, Doc string
	// Params names its arguments, of which there are up to three. Do ignores the rest.
	Params []string
	Do     func(a, b, c float64) float64
}

// Pow is the power of every language. Whole exponents up to 64 are multiplied out in full precision; the rest have that of a float32.
func Pow(x, y float64) float64 {
	if y != math.Trunc(y) || math.Abs(y) > 64 {
		return float64(fmath.Pow(float32(x), float32(y)))
	}
	result := 1.0
	for n := int(math.Abs(y)); n > 0; n, x = n>>1, x*x {
		if n&1 != 0 {
			result *= x
		}
	}
	if y < 0 {
		return 1 / result
	}
	return result
}

// MathFunctions returns the functions of the namespace math, all but random. A language's own functions that could differ
// between platforms must be replaced with these, or removed.
func MathFunctions() []MathFunction {
	x, xy := []string{"x"}, []string{"x", "y"}
	one := func(name, doc string, f func(float32) float32) MathFunction {
		return MathFunction{name, doc, x, func(a, _, _ float64) float64 { return float64(f(float32(a))) }}
	}
	// Taking whole turns off first keeps a large angle, such as one made from the time, from losing its fraction.
	turning := func(name, doc string, f func(float32) float32) MathFunction {
		return MathFunction{name, doc, []string{"angle"}, func(a, _, _ float64) float64 {
			if math.Abs(a) > 2*math.Pi {
				a = math.Mod(a, 2*math.Pi)
			}
			return float64(f(float32(a)))
		}}
	}
	exact := func(name, doc string, f func(float64) float64) MathFunction {
		return MathFunction{name, doc, x, func(a, _, _ float64) float64 { return f(a) }}
	}
	return []MathFunction{
		turning("sin", "Returns the sine of an angle in radians.", fmath.Sin),
		turning("cos", "Returns the cosine of an angle in radians.", fmath.Cos),
		turning("tan", "Returns the tangent of an angle in radians.", fmath.Tan),
		turning("wrapAngle", "Returns the same direction, from -π to π.", fmath.WrapAngle),
		one("asin", "Returns the angle with a sine.", fmath.Asin),
		one("acos", "Returns the angle with a cosine.", fmath.Acos),
		one("atan", "Returns the angle with a tangent.", fmath.Atan),
		{"atan2", "Returns the direction of a vector.", []string{"y", "x"}, func(y, x, _ float64) float64 { return float64(fmath.Atan2(float32(y), float32(x))) }},
		one("exp", "Returns e to a power.", fmath.Exp),
		one("log", "Returns the natural logarithm.", fmath.Log),
		{"pow", "Returns x to the power y.", xy, func(x, y, _ float64) float64 { return Pow(x, y) }},
		exact("sqrt", "Returns the square root.", math.Sqrt),
		exact("abs", "Returns the size, with no sign.", math.Abs),
		exact("floor", "Rounds down.", math.Floor),
		exact("ceil", "Rounds up.", math.Ceil),
		exact("round", "Rounds to the nearest whole number, and a half up.", func(x float64) float64 { return math.Floor(x + 0.5) }),
		exact("sign", "Returns -1, 0 or 1.", func(x float64) float64 { return truth(x > 0) - truth(x < 0) }),
		{"hypot", "Returns the length of a vector.", xy, func(x, y, _ float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }},
		{"lerp", "Goes from a at 0 to b at 1.", []string{"a", "b", "t"}, func(a, b, t float64) float64 { return a + float64((b-a)*t) }},
		{"clamp", "Keeps x from lo to hi.", []string{"x", "lo", "hi"}, func(x, lo, hi float64) float64 { return min(max(x, lo), hi) }},
		{"noise", "Returns smooth noise, from -1 to 1, that is always the same at one point.", xy, func(x, y, _ float64) float64 {
			return float64(fmath.Noise2(0, float32(x), float32(y)))
		}},
	}
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (l *Library[V]) addMath() {
	for _, m := range MathFunctions() {
		params := ""
		for _, name := range m.Params {
			params += ", " + name + ": number"
		}
		l.add(Signature{"math", m.Name, params[2:], "number", m.Doc}, func(a *arguments[V]) V {
			var given [3]float64
			for i := range m.Params {
				given[i] = a.number()
			}
			return l.out.number(m.Do(given[0], given[1], given[2]))
		}).pure = true
	}
	l.add(Signature{"math", "random", "", "number", "Returns this entity's next seeded random number, from 0 up to 1."},
		func(*arguments[V]) V { return l.out.number(l.world.Random()) })
}
