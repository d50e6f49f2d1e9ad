// Package shading turns what a shader file declares into a render.Shading, for the loaders of materials and effects.
package shading

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// facts is what "weft inspect" prints.
type facts struct {
	Blend    string             `json:"blend,omitempty"`
	Unlit    bool               `json:"unlit,omitempty"`
	Params   []userwgsl.Param   `json:"params,omitempty"`
	Textures []userwgsl.Texture `json:"textures,omitempty"`
	WGSL     []string           `json:"wgsl"`
}

// New returns the shading of a file that is being loaded, and makes the file need its textures' images.
// It fails, with the line, if one of those does not exist.
func New(file *assets.Loading, d *userwgsl.Declared, source string, textures *sprite.Textures) (*render.Shading, error) {
	s := &render.Shading{
		Blend: map[string]gpu.Blend{"alpha": gpu.Alpha, "additive": gpu.Additive, "multiply": gpu.Multiply, "screen": gpu.Screen}[d.Blend],
		Unlit: d.Unlit, Source: source, Defaults: d.Defaults(),
		Facts: facts{d.Blend, d.Unlit, d.Params, d.Textures, strings.Split(strings.TrimRight(source, "\n"), "\n")},
	}
	for _, p := range d.Params {
		s.Params = append(s.Params, render.ParamSlot{Name: p.Name, Offset: p.Offset, Size: p.Type.Size()})
	}
	for _, t := range d.Textures {
		handle, err := file.Need(reflect.TypeFor[sprite.Picture](), assets.Reference{Path: t.Path})
		if err != nil {
			return nil, &document.Error{File: file.Path, Line: t.Line, Err: fmt.Errorf("texture %q: %w", t.Name, err)}
		}
		get := textures.Of
		if t.Data {
			get = textures.Raw
		}
		wrap := gpu.WrapClamp
		if t.Repeat {
			wrap = gpu.WrapRepeat
		}
		s.Textures = append(s.Textures, render.MaterialTexture{
			Get:     func() *gpu.Texture { return get(sprite.Image(handle)) },
			Sampler: gpu.SamplerOptions{Nearest: t.Nearest, WrapU: wrap, WrapV: wrap},
		})
	}
	return s, nil
}
