package material

import (
	"errors"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/material/internal/graph"
	"github.com/weft-engine/weft/packages/material/internal/shading"
	"github.com/weft-engine/weft/packages/material/shaderfile"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

type loader struct{ textures *sprite.Textures }

func (l loader) load(file *assets.Loading) (*render.Shading, error) {
	switch name := strings.ToLower(file.Path); {
	case strings.HasSuffix(name, ".effect.wgsl"):
		return nil, errors.New("a .effect.wgsl file is for post.Effects, of post.Package, and is no material")
	case strings.HasSuffix(name, ".wgsl"):
		return shaderfile.Load(file, "material", "Surface", l.textures)
	case strings.HasSuffix(name, ".material"):
		return l.loadGraph(file)
	}
	return nil, errors.New("a material's file must end in .material or .wgsl")
}

func (l loader) loadGraph(file *assets.Loading) (*render.Shading, error) {
	parsed, err := file.Parse()
	if err != nil {
		return nil, err
	}
	compiled, err := graph.Compile(parsed)
	if err != nil {
		return nil, err
	}
	return shading.New(file, &compiled.Declared, compiled.WGSL, l.textures)
}
