package userwgsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

const (
	// MaxNumbers is how many numbers the parameters of one file have between them.
	MaxNumbers = 16
	// MaxTextures is how many textures one file can declare.
	MaxTextures = 4
)

// Declared is what a file says of itself.
type Declared struct {
	// Blend is "alpha", "additive", "multiply" or "screen", or empty if the file does not say.
	Blend    string
	Unlit    bool
	Params   []Param
	Textures []Texture
	// used marks the numbers that Params take.
	used [MaxNumbers]bool
}

// A Type is that of a parameter.
type Type string

// The types. A Color is a vec4 of linear light with straight alpha.
const (
	Number Type = "number"
	Vec2   Type = "vec2"
	Vec3   Type = "vec3"
	Vec4   Type = "vec4"
	Color  Type = "color"
)

// Size returns how many numbers a value has.
func (t Type) Size() int { return min(slices.Index([]Type{Number, Vec2, Vec3, Vec4, Color}, t)+1, 4) }

// WGSL returns the type's name in a shader.
func (t Type) WGSL() string { return []string{"", "f32", "vec2f", "vec3f", "vec4f"}[t.Size()] }

// A Param is a named value that each user of the file can set.
type Param struct {
	Name    string    `json:"name"`
	Type    Type      `json:"type"`
	Default []float32 `json:"default"`
	// Offset is the place of its first number among the [MaxNumbers].
	Offset int `json:"-"`
}

// Place returns the WGSL for the parameter's part of an array<vec4f, 4> called params.
func (p Param) Place() string {
	return fmt.Sprintf("params[%d].%s", p.Offset/4, "xyzw"[p.Offset%4:][:p.Type.Size()])
}

// A Texture is an image that the file reads.
type Texture struct {
	Name    string `json:"name"`
	Path    string `json:"image"`
	Repeat  bool   `json:"repeat"`
	Nearest bool   `json:"nearest"`
	// Data is set if the image holds numbers, such as normals, and not sRGB colours.
	Data bool `json:"data"`
	// Line is where it is declared.
	Line int `json:"-"`
}

// SetBlend sets Blend from a name in any letter case.
func (d *Declared) SetBlend(name string) error {
	blends := []string{"alpha", "additive", "multiply", "screen"}
	if d.Blend != "" {
		return fmt.Errorf("the blend is already %s", d.Blend)
	}
	if !slices.Contains(blends, strings.ToLower(name)) {
		return fmt.Errorf("the blend is alpha, additive, multiply or screen, not %.40q%s", name, schema.Suggest(name, blends))
	}
	d.Blend = strings.ToLower(name)
	return nil
}

// AddParam gives a parameter its Offset, and adds it. It fails if the name is taken, in any letter case, or there is no room.
func (d *Declared) AddParam(p Param) error {
	if slices.ContainsFunc(d.Params, func(other Param) bool { return strings.EqualFold(other.Name, p.Name) }) {
		return fmt.Errorf("the parameter %.40q is declared twice", p.Name)
	}
	size := p.Type.Size()
	for p.Offset = 0; p.Offset < MaxNumbers; p.Offset++ {
		if p.Offset%4+size <= 4 && !slices.Contains(d.used[p.Offset:][:size], true) {
			copy(d.used[p.Offset:][:size], []bool{true, true, true, true})
			d.Params = append(d.Params, p)
			return nil
		}
	}
	return fmt.Errorf("there is no room for the parameter %.40q: parameters share four rows of four numbers, and pack best with the widest first", p.Name)
}

// AddTexture adds a texture. It fails if the name is taken, in any letter case, or there are too many.
func (d *Declared) AddTexture(t Texture) error {
	switch {
	case slices.ContainsFunc(d.Textures, func(other Texture) bool { return strings.EqualFold(other.Name, t.Name) }):
		return fmt.Errorf("the texture %.40q is declared twice", t.Name)
	case len(d.Textures) == MaxTextures:
		return fmt.Errorf("there can be at most %d textures", MaxTextures)
	case strings.TrimSpace(t.Path) == "":
		return fmt.Errorf("the texture %.40q names no image", t.Name)
	}
	d.Textures = append(d.Textures, t)
	return nil
}

// Defaults returns the parameters' defaults, each at its Offset.
func (d *Declared) Defaults() (numbers [MaxNumbers]float32) {
	for _, p := range d.Params {
		copy(numbers[p.Offset:], p.Default)
	}
	return numbers
}

// TextureWGSL declares texture i as binding 2i of group 2 and its sampler as the next, and defines a function from a uv to
// its colour with straight alpha. The texture must have premultiplied alpha.
func (d *Declared) TextureWGSL(i int, function string) string {
	// Without the attribute, browsers would refuse a call inside an if, which other back ends take.
	return fmt.Sprintf(`@group(2) @binding(%[2]d) var declared_texture_%[1]d: texture_2d<f32>;
@group(2) @binding(%[3]d) var declared_sampler_%[1]d: sampler;
@diagnostic(off, derivative_uniformity)
fn %[4]s(uv: vec2f) -> vec4f {
    let texel = textureSample(declared_texture_%[1]d, declared_sampler_%[1]d, uv);
    return vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
}
`, i, 2*i, 2*i+1, function)
}
