package render

import (
	"errors"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/render/gpu"
)

// A Material says how an item is coloured and blended. It is a handle to a [Shading]; files hold the name of a built-in
// one, or a path. The zero Material is [DefaultSprite].
type Material = assets.Handle[Shading]

// The built-in materials. Each equals assets.Named of its name.
const (
	// DefaultSprite, "default_sprite", covers what is behind it, and takes any light as it falls.
	DefaultSprite Material = 0x8b645e57d6ec64c5
	// LitSprite, "lit_sprite", also takes the light's direction into account: normal maps, highlights and toon steps.
	LitSprite Material = 0xb40e2a66c0126027
	// Unlit, "unlit", ignores light, as do the three blends.
	Unlit Material = 0xbc3602e824f4cf1b
	// Additive, "additive", adds its colour to what is behind it.
	Additive Material = 0xeee6725c6e29b7e9
	// Multiply, "multiply", darkens what is behind it.
	Multiply Material = 0xce9fe286e8fe31a9
	// ScreenBlend, "screen", lightens what is behind it, but never past white.
	ScreenBlend Material = 0x702ef37ff76f1b61
)

// A Shading is what a [Material] stands for. packages/material makes them from files, and assets.Of.Add takes one made in code.
type Shading struct {
	// Blend is how it combines with what is behind it. The zero Blend, which replaces that, is taken as gpu.Alpha.
	Blend gpu.Blend
	// Unlit makes it ignore light.
	Unlit bool
	// Source, unless it is empty, is WGSL that defines "fn material(s: Surface) -> Surface". It comes first in each
	// shader, so errors have its own line numbers.
	Source string
	// Params says where each parameter is among the 16 numbers of Surface.params, and Defaults holds those numbers.
	Params   []ParamSlot
	Defaults [16]float32
	// Textures are for Source to declare in group 2: each texture at twice its index, and its sampler after it.
	Textures []MaterialTexture
	// Explain, if there is one, rewords the GPU's complaint about Source.
	Explain func(error) error
	// Facts is what "weft inspect" prints, as a value for encoding/json.
	Facts any
}

// A ParamSlot is the place of a parameter of from 1 to 4 numbers.
type ParamSlot struct {
	Name         string
	Offset, Size int
}

// A MaterialTexture is a texture that a material reads.
type MaterialTexture struct {
	// Get is called once in each frame that draws the material. While it returns nil, nothing is drawn.
	Get     func() *gpu.Texture
	Sampler gpu.SamplerOptions
}

// Detailed reports whether the shading reads more of a Surface than its colour and pixel.
func (s *Shading) Detailed() bool { return s.Source != "" }

// builtIn describes one of the built-in materials.
type builtIn struct {
	handle Material
	name   string
	Shading
}

// asGiven is the source of a material that changes nothing.
const asGiven = "fn material(s: Surface) -> Surface { return s; }"

func builtIns() [6]builtIn {
	return [...]builtIn{
		{DefaultSprite, "default_sprite", Shading{}},
		{LitSprite, "lit_sprite", Shading{Source: asGiven}},
		{Unlit, "unlit", Shading{Unlit: true}},
		{Additive, "additive", Shading{Blend: gpu.Additive, Unlit: true}},
		{Multiply, "multiply", Shading{Blend: gpu.Multiply, Unlit: true}},
		{ScreenBlend, "screen", Shading{Blend: gpu.Screen, Unlit: true}},
	}
}

func addMaterials(materials *assets.Of[Shading]) {
	for _, b := range builtIns() {
		materials.Add(b.name, &b.Shading)
	}
}

// LoadMaterials makes load the loader of files that end in .material or .wgsl. The package that calls it must have this
// one in its Needs.
func LoadMaterials(r *core.Registrar, load func(*assets.Loading) (*Shading, error)) {
	core.Needed[Renderer](r).loadMaterial = load
}

func (r *Renderer) load(file *assets.Loading) (*Shading, error) {
	if r.loadMaterial == nil {
		return nil, errors.New("no package loads materials from files; add material.Package to the game")
	}
	return r.loadMaterial(file)
}

func inspectMaterial(_ *assets.Loading, s *Shading) (any, error) { return s.Facts, nil }
