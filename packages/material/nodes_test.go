package material_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/material/internal/graph"
	"github.com/weft-engine/weft/packages/sprite"
)

// A sample is a node, and what it gives in row 16 and column x of the picture, where uv is (u, v), half a second in.
type sample struct {
	kind, inputs string
	want         func(u float64) []float64
}

const v = 16.5 / 64

func is(numbers ...float64) func(float64) []float64 {
	return func(float64) []float64 { return numbers }
}

func one(f func(u float64) float64) func(float64) []float64 {
	return func(u float64) []float64 { return []float64{f(u)} }
}

func two(f func(u float64) (x, y float64)) func(float64) []float64 {
	return func(u float64) []float64 { x, y := f(u); return []float64{x, y} }
}

func random(x, y float64) []float64 {
	var numbers []float64
	for _, salt := range []uint32{0x68e31da4, 0xb5297a4d, 0x1b56c4e9} {
		bits := uint32(int32(math.Floor(x)))*0x9e3779b1 + uint32(int32(math.Floor(y)))*0x7feb352d + salt
		bits = (bits ^ bits>>16) * 0x85ebca6b
		bits = (bits ^ bits>>13) * 0xc2b2ae35
		numbers = append(numbers, float64((bits^bits>>16)>>8)/(1<<24))
	}
	return numbers
}

// noise at a corner's x and half way to the next corner's y is the mean of two slopes.
func noise(x, y float64) float64 {
	return 0.5 + (math.Sin(2*math.Pi*random(x, y)[0])-math.Sin(2*math.Pi*random(x, y+1)[0]))/4/math.Sqrt2
}

func samples() []sample {
	return []sample{
		{"color", ``, is(0.5, 0.25, 0, 1)},
		{"tint", ``, is(0.5, 0.25, 1, 1)},
		{"uv", ``, two(func(u float64) (x, y float64) { return u, v })},
		{"screen", ``, two(func(u float64) (x, y float64) { return u, v })},
		{"pixel", ``, two(func(u float64) (x, y float64) { return 64 * u, 16.5 })},
		{"world", ``, two(func(u float64) (x, y float64) { return 64*u - 32, 15.5 })},
		{"resolution", ``, is(64, 64)},
		{"normal", ``, is(0, 0, 1)},
		{"time", ``, is(0.5)},
		{"image", `"at": 0.2`, is(1, 1, 0, 1)},
		{"texture", `"texture": "pair", "at": [1.2, 0]`, is(1, 0, 0, 1)},
		{"value", `"x": "glow.gr"`, is(1, 0)},

		{"add", `"a": "uv", "b": -1`, two(func(u float64) (x, y float64) { return u - 1, v - 1 })},
		{"subtract", `"a": -1, "b": -3`, is(2)},
		{"multiply", `"a": [1, 2, 3], "b": "tint"`, is(0.5, 0.5, 3)},
		{"divide", `"a": 3, "b": [2, 0]`, is(1.5, 0)},
		{"modulo", `"a": [7, -1, 5], "b": [4, 4, 0]`, is(3, 3, 0)},
		{"min", `"a": [1, 5], "b": 2`, is(1, 2)},
		{"max", `"a": [1, 5], "b": 2`, is(2, 5)},
		{"less", `"a": [1, 2, 3], "b": 2`, is(1, 0, 0)},
		{"greater", `"a": [1, 2, 3], "b": 2`, is(0, 0, 1)},
		{"multiplyAdd", `"a": 2, "b": 3, "c": "amount"`, is(6.75)},
		{"power", `"x": [2, -2, -2, 0], "exponent": [3, 3, 2, 0]`, is(8, -8, 4, 1)},
		{"negate", `"x": -2`, is(2)},
		{"oneMinus", `"x": "amount"`, is(0.25)},
		{"abs", `"x": [-2, 3]`, is(2, 3)},
		{"sign", `"x": [-2, 0, 3]`, is(-1, 0, 1)},
		{"floor", `"x": [-1.5, 1.5]`, is(-2, 1)},
		{"ceil", `"x": [-1.5, 1.5]`, is(-1, 2)},
		{"round", `"x": [2.5, 1.6]`, is(2, 2)},
		{"fract", `"x": -1.25`, is(0.75)},
		{"sqrt", `"x": [9, -1]`, is(3, 0)},
		{"exp", `"x": "uv.x"`, one(math.Exp)},
		{"log", `"x": [2, 0, -1]`, is(math.Ln2, 0, 0)},
		{"sin", `"x": "uv.x"`, one(math.Sin)},
		{"cos", `"x": "uv.x"`, one(math.Cos)},
		{"tan", `"x": "uv.x"`, one(math.Tan)},
		{"asin", `"x": [0.5, 2]`, is(math.Pi/6, math.Pi/2)},
		{"acos", `"x": [0.5, -2]`, is(math.Pi/3, math.Pi)},
		{"atan", `"y": 1, "x": -1`, is(0.75 * math.Pi)},
		{"clamp", `"x": [-1, 0.5, 2]`, is(0, 0.5, 1)},
		{"mix", `"a": 2, "b": [4, 6], "t": 0.25`, is(2.5, 3)},
		{"select", `"if": "amount", "then": [1, 2], "else": 5`, is(1, 2)},
		{"step", `"edge": 2, "x": [1, 2]`, is(0, 1)},
		{"smoothstep", `"low": [0, 1, 0], "high": [1, 0, 0], "x": 0.25`, is(0.15625, 0.84375, 1)},
		{"remap", `"x": 3, "low": 1, "high": 5, "start": 10, "end": 0`, is(5)},
		{"posterize", `"x": 0.7`, is(0.5)},
		{"wave", `"frequency": [1, 0.5]`, is(1, 0.5)},
		{"width", `"x": "world"`, is(1, 1)},

		{"vec2", `"y": "time"`, is(0, 0.5)},
		{"vec3", `"x": 1, "z": 3`, is(1, 0, 3)},
		{"vec4", `"y": 2`, is(0, 2, 0, 1)},
		{"length", `"x": [3, 4]`, is(5)},
		{"distance", `"a": [4, 5], "b": 1`, is(5)},
		{"dot", `"a": [1, 2, 3], "b": [4, 5, 6]`, is(32)},
		{"cross", `"a": [1, 0, 0], "b": [0, 2, 0]`, is(0, 0, 2)},
		{"normalize", `"x": [3, 4]`, is(0.6, 0.8)},
		{"reflect", `"x": [1, -2], "normal": [0, 1]`, is(1, 2)},
		{"tile", `"scale": [2, 3], "offset": 1`, two(func(u float64) (x, y float64) { return 2*u + 1, 3*v + 1 })},
		{"scroll", `"speed": [2, 0]`, two(func(u float64) (x, y float64) { return u + 1, v })},
		{"rotate", `"angle": 1.5707963`, two(func(u float64) (x, y float64) { return 1 - v, u })},
		{"twirl", `"at": [2, 0], "center": 0, "angle": 0.5`, is(2*math.Cos(1), 2*math.Sin(1))},
		{"polar", `"at": [0.5, 0]`, is(0.5, 0.25)},

		{"noise", `"at": [3, -2.5], "scale": 1`, is(noise(3, -3))},
		{"valueNoise", `"at": [3.25, 1], "scale": 1`, is(0.84375*random(3, 1)[0] + 0.15625*random(4, 1)[0])},
		{"fractal", `"at": [3, 1.5], "scale": 1, "roughness": 0`, is(noise(3, 1))},
		{"cells", `"at": [2.75, 1.5], "scale": 1, "jitter": 0`, is(0.25, 0.75, random(2, 1)[2])},
		{"random", ``, func(u float64) []float64 { return random(8*u, 8*v) }},
		{"checker", `"scale": 64`, one(func(u float64) float64 { return float64(int(64*u) % 2) })},
		{"linearGradient", `"end": [0, 2]`, is(v / 2)},
		{"radialGradient", `"radius": 2`, one(func(u float64) float64 { return math.Hypot(u-0.5, v-0.5) / 2 })},
		{"circle", ``, one(func(u float64) float64 { return math.Hypot(u-0.5, v-0.5) - 0.5 })},
		{"box", `"at": [4, 5], "center": 0, "size": 4, "corner": 1`, is(4)},

		{"ramp", `"x": 0.75, "stops": [[0, 9], [0.5, "#ff0000"], [1, "glow"]]`, is(0.5, 0.5, 0, 1)},
		{"rgba", `"rgb": "glow", "alpha": 0.5`, is(0, 1, 0, 0.5)},
		{"hsv", `"hue": 0.5`, is(0, 1, 1, 1)},
		{"luminance", ``, is(0.2126*0.5 + 0.7152*0.25)},
		{"saturation", `"color": "glow", "amount": 0`, is(0.7152, 0.7152, 0.7152, 1)},
		{"hueShift", `"turns": 0.3333333`, is(0, 0.5, 0.25, 1)},
		{"over", `"top": [1, 0, 0, 0.5], "bottom": [0, 1, 0, 0.5]`, is(2.0/3, 1.0/3, 0, 0.75)},
		{"normalMap", `"texel": [0.65, 0.5, 0.9], "strength": 2`, is(0.6, 0, 0.8)},
		{"bump", `"height": "world.y", "strength": 0.75`, is(0, -0.6, 0.8)},
	}
}

// Each column is white if one node gives what it should.
func TestEveryNode(t *testing.T) {
	const columns = 42
	all, tested, files := samples(), map[string]bool{}, map[string]string{}
	for first := 0; first < len(all); first += columns {
		nodes, last := "", `"#ffffff"`
		for x, s := range all[first:min(first+columns, len(all))] {
			tested[s.kind] = true
			want := s.want((float64(x) + 0.5) / 64)
			literal := strings.ReplaceAll(fmt.Sprint(want), " ", ", ")
			if len(want) == 1 {
				literal = fmt.Sprint(want[0])
			}
			nodes += fmt.Sprintf(`"n%[1]d": {"type": %[2]q, %[3]s}, "d%[1]d": {"type": "distance", "a": "n%[1]d", "b": %[4]s},
				"ok%[1]d": {"type": "less", "a": "d%[1]d", "b": 0.003}, "here%[1]d": {"type": "greater", "a": "pixel.x", "b": %[1]d},
				"s%[1]d": {"type": "select", "if": "here%[1]d", "then": "ok%[1]d", "else": %[5]s},`, x, s.kind, s.inputs, literal, last)
			last = fmt.Sprintf(`"s%d"`, x)
		}
		files[fmt.Sprint(first, ".material")] = `{"params": {"amount": 0.75, "glow": "#00ff00"},
			"textures": {"pair": {"image": "pair.png", "repeat": true, "nearest": true}},
			"nodes": {` + nodes + `}, "output": {"color": ` + last + `}}`
	}
	files["sizes.material"] = everySize()
	s := newStage(t, "false", files)
	yellow, err := sprite.NewImages(s.World()).Add("yellow", &image.RGBA{Pix: []byte{255, 255, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	must(t, err)
	must(t, s.Step(30))
	for first := 0; first < len(all); first += columns {
		e := s.World().Spawn(sprite.Sprite{Image: yellow, Width: 64, Height: 64, Material: material.Named(fmt.Sprint(first, ".material"))},
			sprite.Tint{Color: core.Color{R: 0.5, G: 0.25, B: 1, A: 1}})
		shot := s.Shot()
		for x, sample := range all[first:min(first+columns, len(all))] {
			if shot.RGBAAt(x, 16).G != 255 {
				t.Errorf("%s of {%s} is not %v", sample.kind, sample.inputs, sample.want((float64(x)+0.5)/64))
			}
		}
		must(t, s.World().Despawn(e))
	}
	s.fill("sizes.material")
	s.Shot().Expect(whole(), linear(0, 1, 0), 0)
	if errs := s.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
	for _, k := range graph.Catalogue() {
		if !tested[k.Name] {
			t.Errorf("no sample has the node %s", k.Name)
		}
	}
}

// everySize returns a green material that has each node that takes any size, at each size, with a literal that overflows.
// It also sets every output.
func everySize() string {
	nodes, last := "", `"uv.x"`
	for _, k := range graph.Catalogue() {
		for size, literal := range []string{"3e38", "[0, -3e38]", "[0, 0, 1e-45]", `"#000"`} {
			inputs := ""
			for _, in := range k.Inputs {
				if in.Size == graph.Any {
					inputs += fmt.Sprintf("%q: %s,", in.Name, literal)
				}
			}
			if name := fmt.Sprint(k.Name, size); inputs != "" {
				inputs += map[string]string{"select": `"if": 1`}[k.Name]
				nodes += fmt.Sprintf(`%q: {"type": %q, %s}, "s%[1]s": {"type": "max", "a": "%[1]s.x", "b": %[4]s},`, name, k.Name, inputs, last)
				last = `"s` + name + `"`
			}
		}
	}
	return `{"nodes": {` + nodes + `}, "output": {"color": "#00ff00", "alpha": 1, "emission": 0, "normal": [0, 1, 1], "specular": 1, "shininess": 9, "steps": ` + last + `}}`
}
