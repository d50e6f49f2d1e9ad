package graph

import (
	"slices"
	"strings"
)

// The sizes that are not a count of numbers.
const (
	// Any is the size that all such inputs of a node agree on.
	Any = -iota
	// TextureName is an input that names one of the material's textures.
	TextureName
	// Stops is an input that lists places and colours.
	Stops
)

// A Kind is a type of node. One with no inputs can be named wherever a node can.
type Kind struct {
	Name   string
	Inputs []Input
	// Size is how many numbers it gives, or [Any].
	Size int
	Doc  string
	// code has $1 for the first input and so on, and $T for the type of those of any size.
	code string
}

// An Input is what a node takes.
type Input struct {
	Name string
	Size int
	// Default is JSON, or the name of a kind with no inputs. It is empty for an input that must be given.
	Default string
}

// kind reads inputs that are written as name[:size][=default], with spaces between them.
func kind(name, inputs string, size int, code, doc string) Kind {
	k := Kind{Name: name, Size: size, Doc: doc, code: code}
	for _, field := range strings.Fields(inputs) {
		var in Input
		field, in.Default, _ = strings.Cut(field, "=")
		in.Name, field, _ = strings.Cut(field, ":")
		in.Size = slices.Index([]string{"stops", "texture", "", "1", "2", "3", "4"}, field) + Stops
		k.Inputs = append(k.Inputs, in)
	}
	return k
}

// Catalogue returns every kind of node.
func Catalogue() []Kind { return slices.Concat(sources(), maths(), vectors(), patterns(), colors()) }

func sources() []Kind {
	return []Kind{
		kind("color", "", 4, "s.color", "The item's colour: its image times its tint."),
		kind("tint", "", 4, "s.tint", "The tint alone."),
		kind("uv", "", 2, "s.uv", "The place in the item, from 0 at the top left to 1."),
		kind("world", "", 2, "s.world", "The place in the world."),
		kind("pixel", "", 2, "s.pixel", "The place in the view, in pixels from the top left."),
		kind("screen", "", 2, "(s.pixel / view.size)", "The same, from 0 to 1."),
		kind("resolution", "", 2, "view.size", "The view's size in pixels."),
		kind("normal", "", 3, "s.normal", "The item's own normal."),
		kind("time", "", 1, "view.time", "Simulated seconds."),
		kind("image", "at:2=uv", 4, "image_at($1)", "The item's image, without its tint."),
		kind("texture", "texture:texture at:2=uv", 4, "$1($2)", "One of `textures`."),
		kind("value", "x", Any, "$1", "`x`, under a name."),
	}
}

func maths() []Kind {
	return []Kind{
		kind("add", "a b", Any, "$1 + $2", "a + b"),
		kind("subtract", "a b", Any, "$1 - $2", "a − b"),
		kind("multiply", "a b", Any, "$1 * $2", "a × b"),
		kind("divide", "a b", Any, "graph_divide_$T($1, $2)", "a / b, or 0 if b is 0."),
		kind("modulo", "a b", Any, "graph_modulo_$T($1, $2)", "The remainder, with the sign of b; 0 if b is 0."),
		kind("min", "a b", Any, "min($1, $2)", "The lesser."),
		kind("max", "a b", Any, "max($1, $2)", "The greater."),
		kind("less", "a b", Any, "select($T(0.0), $T(1.0), $1 < $2)", "1 if a < b, or else 0."),
		kind("greater", "a b", Any, "select($T(0.0), $T(1.0), $1 > $2)", "1 if a > b, or else 0."),
		kind("multiplyAdd", "a b c", Any, "$1 * $2 + $3", "a × b + c"),
		kind("power", "x exponent", Any, "graph_power_$T($1, $2)", "x to a power. Only an odd one keeps its sign."),
		kind("negate", "x", Any, "-$1", "−x"),
		kind("oneMinus", "x", Any, "1.0 - $1", "1 − x"),
		kind("abs", "x", Any, "abs($1)", "x without its sign."),
		kind("sign", "x", Any, "sign($1)", "−1, 0 or 1."),
		kind("floor", "x", Any, "floor($1)", "Rounds down."),
		kind("ceil", "x", Any, "ceil($1)", "Rounds up."),
		kind("round", "x", Any, "round($1)", "Rounds to the nearest, and a half to even."),
		kind("fract", "x", Any, "fract($1)", "x − floor(x)"),
		kind("sqrt", "x", Any, "sqrt(max($1, $T(0.0)))", "The square root, or 0 below 0."),
		kind("exp", "x", Any, "exp($1)", "e to the x."),
		kind("log", "x", Any, "graph_log_$T($1)", "The natural logarithm, or 0 from 0 down."),
		kind("sin", "x", Any, "sin($1)", "Of radians."),
		kind("cos", "x", Any, "cos($1)", "Of radians."),
		kind("tan", "x", Any, "tan($1)", "Of radians."),
		kind("asin", "x", Any, "asin(clamp($1, $T(-1.0), $T(1.0)))", "In radians."),
		kind("acos", "x", Any, "acos(clamp($1, $T(-1.0), $T(1.0)))", "In radians."),
		kind("atan", "y:1 x:1=1", 1, "graph_angle($1, $2)", "The angle of (x, y), in radians."),
		kind("clamp", "x low=0 high=1", Any, "min(max($1, $2), $3)", "x, kept between the two."),
		kind("mix", "a b t", Any, "mix($1, $2, $3)", "a where t is 0, and b where it is 1."),
		kind("select", "if:1 then else", Any, "select($3, $2, $1 > 0.0)", "`then` where `if` is above 0."),
		kind("step", "edge x", Any, "step($1, $2)", "0 below the edge, and 1 from it on."),
		kind("smoothstep", "low=0 high=1 x", Any, "graph_smoothstep_$T($1, $2, $3)", "Eases from 0 at `low` to 1 at `high`, which can be the lesser."),
		kind("remap", "x low=0 high=1 start=0 end=1", Any, "graph_remap_$T($1, $2, $3, $4, $5)", "Takes `low` to `start` and `high` to `end`, unclamped."),
		kind("posterize", "x steps=4", Any, "graph_posterize_$T($1, $2)", "Rounds down to a multiple of 1 / steps."),
		kind("wave", "x=time frequency=1", Any, "0.5 - 0.5 * cos(6.2831853 * fract($1 * $2))", "From 0 to 1 and back, smoothly."),
		kind("width", "x", Any, "fwidth($1)", "How much x changes over a pixel, for smooth edges."),
	}
}

func vectors() []Kind {
	return []Kind{
		kind("vec2", "x:1=0 y:1=0", 2, "vec2f($1, $2)", "Joins numbers."),
		kind("vec3", "x:1=0 y:1=0 z:1=0", 3, "vec3f($1, $2, $3)", "Joins numbers."),
		kind("vec4", "x:1=0 y:1=0 z:1=0 w:1=1", 4, "vec4f($1, $2, $3, $4)", "Joins numbers."),
		kind("length", "x", 1, "length($1)", "Its length."),
		kind("distance", "a b", 1, "distance($1, $2)", "The length of a − b."),
		kind("dot", "a b", 1, "graph_dot_$T($1, $2)", "The dot product."),
		kind("cross", "a:3 b:3", 3, "cross($1, $2)", "The cross product."),
		kind("normalize", "x", Any, "graph_normalize_$T($1)", "x at length 1, or 0."),
		kind("reflect", "x normal", Any, "$1 - 2.0 * graph_dot_$T($1, $2) * $2", "x, mirrored by a surface."),
		kind("tile", "at:2=uv scale:2=1 offset:2=0", 2, "$1 * $2 + $3", "at × scale + offset"),
		kind("scroll", "at:2=uv speed:2", 2, "$1 + $2 * view.time", "at + speed × time"),
		kind("rotate", "at:2=uv angle:1 center:2=0.5", 2, "graph_rotate($1, $2, $3)", "Turns x towards y, so a picture read there turns counter-clockwise."),
		kind("twirl", "at:2=uv angle:1 center:2=0.5", 2, "graph_twirl($1, $3, $2)", "Turns by the angle for each unit from the centre."),
		kind("polar", "at:2=uv center:2=0.5", 2, "graph_polar($1, $2)", "The distance, and the turns counter-clockwise from the right."),
	}
}

func patterns() []Kind {
	return []Kind{
		kind("noise", "at:2=uv scale:2=8", 1, "graph_noise($1 * $2)", "Gradient noise, from 0 to 1."),
		kind("valueNoise", "at:2=uv scale:2=8", 1, "graph_value_noise($1 * $2)", "Value noise, which is cheaper and blockier."),
		kind("fractal", "at:2=uv scale:2=8 octaves:1=4 roughness:1=0.5", 1, "graph_fractal($1 * $2, $3, $4)", "1 to 8 layers of `noise`, each twice as fine."),
		kind("cells", "at:2=uv scale:2=8 jitter:1=1", 3, "graph_cells($1 * $2, $3)", "The distances to the nearest two scattered points, and a random number for the nearest."),
		kind("random", "at:2=uv scale:2=8", 3, "graph_random($1 * $2)", "Three random numbers for each square."),
		kind("checker", "at:2=uv scale:2=8", 1, "graph_checker($1 * $2)", "Squares of 0 and 1."),
		kind("linearGradient", "at:2=uv start:2=0 end:2=[1,0]", 1, "graph_linear_gradient($1, $2, $3)", "0 at `start`, to 1 at `end`."),
		kind("radialGradient", "at:2=uv center:2=0.5 radius:1=0.5", 1, "graph_rise_f32(0.0, $3, distance($1, $2))", "0 at the centre, to 1 at the radius."),
		kind("circle", "at:2=uv center:2=0.5 radius:1=0.5", 1, "distance($1, $2) - $3", "The distance to its edge, negative inside."),
		kind("box", "at:2=uv center:2=0.5 size:2=1 corner:1=0", 1, "graph_box($1, $2, $3, $4)", "The same, for a box with round corners."),
	}
}

func colors() []Kind {
	return []Kind{
		kind("ramp", "x:1 stops:stops", 4, "$2", "The colour at x, among 2 to 16 stops such as `[0.5, \"#f80\"]`."),
		kind("rgba", "rgb:3 alpha:1=1", 4, "vec4f($1, $2)", "Joins a colour and an alpha."),
		kind("hsv", "hue:1 saturation:1=1 value:1=1", 4, "graph_hsv($1, $2, $3)", "A colour as a paint program picks it. The hue is in turns."),
		kind("luminance", "color:3=color", 1, "dot($1, vec3f(0.2126, 0.7152, 0.0722))", "How bright it looks."),
		kind("saturation", "color:4=color amount:1", 4, "graph_saturation($1, $2)", "Grey at 0, and unchanged at 1."),
		kind("hueShift", "color:4=color turns:1", 4, "graph_hue($1, $2)", "A third of a turn takes red to green."),
		kind("over", "top:4 bottom:4=color", 4, "graph_over($1, $2)", "One colour laid over another."),
		kind("normalMap", "texel:3 strength:1=1", 3, "graph_normal_map($1, $2)", "The normal in a texel of a `data` texture, with green up."),
		kind("bump", "height:1 strength:1=1", 3, "graph_bump($1, $2, s.world)", "The normal of a height, in units."),
	}
}
