// Package shaderfile loads the WGSL that users write, for packages/material, packages/post and any other that runs such files.
//
// A file defines one function, and declares its parameters and textures in comments that start with "//!", as
// docs/materials.md describes.
package shaderfile

import (
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/material/internal/shading"
	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// Load returns the shading of a file that is being loaded, which must define the function entry, and makes the file need
// its textures' images. Its Blend is zero unless the file names one.
//
// Its Source is the file's text and then the accessors. The parameter x is param_x(v), where v is of the WGSL type holder,
// which must have the field "params: array<vec4f, 4>". The texture x is sample_x(uv).
//
// It fails, with the line, on a wrong directive, a missing image, or text past the limits that keep the shader compiler
// safe. It compiles nothing.
func Load(file *assets.Loading, entry, holder string, textures *sprite.Textures) (*render.Shading, error) {
	parsed, err := userwgsl.Parse(file.Path, file.Data, entry)
	if err != nil {
		return nil, err
	}
	s, err := shading.New(file, &parsed.Declared, parsed.Source(holder), textures)
	if err != nil {
		return nil, err
	}
	s.Explain = parsed.Explain
	return s, nil
}
