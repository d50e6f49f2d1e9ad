package mesh

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/mesh/internal/texels"
)

// A Material is a metallic-roughness surface, as in glTF, and the asset that a *.surface.json file holds. Give one to a [Part],
// or add it with assets.Of.Add and name it in a [Mesh]. It must not change after that. Each map multiplies what it is named for.
type Material struct {
	Color            core.Color `doc:"Multiplied by the vertices' colours and any tint. Zero means white."`
	Metallic         float32    `weft:"min=0,max=1" doc:"0 for paint or stone, and 1 for bare metal."`
	Roughness        float32    `weft:"min=0,max=1" doc:"0 for a mirror, and 1 for a matte surface."`
	Emission         core.Color `doc:"The light that it gives off. Its alpha is ignored."`
	EmissionStrength float32    `weft:"min=0" doc:"Multiplies the emission; zero means 1."`

	ColorMap             Map     `doc:"sRGB, with alpha."`
	MetallicRoughnessMap Map     `doc:"Linear, with roughness in green and metal in blue."`
	NormalMap            Map     `doc:"Linear, with green up."`
	OcclusionMap         Map     `doc:"Linear, with in red how much of the sky's light arrives."`
	EmissionMap          Map     `doc:"sRGB."`
	NormalScale          float32 `doc:"Multiplies the normal map's slopes; zero means 1."`
	OcclusionStrength    float32 `weft:"min=0,max=1" doc:"Multiplies the occlusion map's darkening; zero means 1."`

	Alpha       Alpha   `doc:"What alpha means."`
	Cutoff      float32 `weft:"min=0" doc:"The alpha below which a mask draws nothing; zero means 0.5."`
	DoubleSided bool    `doc:"Draws back faces too, lit as they face."`
	Unlit       bool    `doc:"Shows the colour as it is, but for fog."`
	Outdoors    bool    `doc:"Gets wet in the rain, and white in the snow."`
}

// A role is a map, with how its texels are averaged.
type role struct {
	*Map
	use texels.Use
}

const mapCount = 5

// roles is in the order of the bindings in material.wgsl.
func (m *Material) roles() [mapCount]role {
	color := texels.Color
	if m.Alpha != Opaque {
		color = texels.Cover
	}
	return [...]role{{&m.ColorMap, color}, {&m.MetallicRoughnessMap, texels.Data}, {&m.NormalMap, texels.Data}, {&m.OcclusionMap, texels.Data}, {&m.EmissionMap, texels.Color}}
}

func (r role) empty() bool { return r.Texture == nil || r.Texture.image == nil }

func (m *Material) makeMipmaps() {
	if m == nil {
		return
	}
	for _, r := range m.roles() {
		if !r.empty() {
			r.Texture.image.Levels(r.use)
		}
	}
}

// Alpha says what a material's alpha means.
type Alpha uint8

const (
	// Opaque ignores alpha.
	Opaque Alpha = iota
	// Mask draws each pixel fully or not at all, in shadows too.
	Mask
	// Blend lets what is behind show through. Such parts are drawn last, from back to front, and cast no shadow.
	Blend
)

// Names returns the words that files use.
func (Alpha) Names() []string { return []string{"opaque", "mask", "blend"} }

// A Map lays a texture on a surface. With a nil Texture it changes nothing.
// The UVs are scaled, then turned, then moved, as in glTF's KHR_texture_transform.
type Map struct {
	Texture   *Texture  `weft:"-"`
	SecondUVs bool      `doc:"Uses the geometry's second set of UVs."`
	Scale     geom.Vec2 `doc:"Multiplies the UVs; zero means 1 along both."`
	Rotation  float32   `doc:"Turns the UVs counter-clockwise about the texture's top left corner, in radians."`
	Offset    geom.Vec2 `doc:"Is added to the UVs."`
	WrapU     Wrap      `doc:"What lies beyond the left and right edges."`
	WrapV     Wrap      `doc:"What lies beyond the top and bottom edges."`
	Nearest   bool      `doc:"Shows texels as squares."`
	NoMipmaps bool      `doc:"Reads the full size at any distance."`
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The texture again, its edge, or its mirror image.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Names returns the words that files use.
func (Wrap) Names() []string { return []string{"repeat", "clamp", "mirror"} }
