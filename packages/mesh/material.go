package mesh

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// A Material is a metallic-roughness surface, as in glTF. Give one to a [Part], or add it with assets.Of.Add and name it in
// a [Mesh]. It must not change after that. Each map multiplies the numbers that it is named for.
type Material struct {
	// Color is multiplied by the vertices' colours and any [Tint]. The zero Color stands for white.
	Color core.Color
	// Metallic goes from 0, for paint or stone, to 1; Roughness from 0, a mirror, to 1, matte.
	Metallic, Roughness float32
	// Emission is the light that it gives off, which can be above 1. Its alpha is ignored.
	Emission core.Color

	// ColorMap and EmissionMap are sRGB, and the others linear. MetallicRoughnessMap has roughness in green and metal in blue,
	// NormalMap has green up, and OcclusionMap has in red how much ambient light arrives.
	ColorMap, MetallicRoughnessMap, NormalMap, OcclusionMap, EmissionMap Map
	// NormalScale multiplies the normal map's slopes, and OcclusionStrength the occlusion map's darkening. Zero means 1.
	NormalScale, OcclusionStrength float32

	Alpha Alpha
	// Cutoff is the alpha below which [Mask] draws nothing. Zero means 0.5.
	Cutoff float32
	// DoubleSided draws back faces too, lit as they face.
	DoubleSided bool
	// Unlit shows the colour as it is, but for fog.
	Unlit bool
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
type Map struct {
	Texture *Texture
	// SecondUVs picks the geometry's second set.
	SecondUVs bool
	// The UVs are multiplied by Scale, turned by Rotation and moved by Offset, as in glTF's KHR_texture_transform.
	// The zero Scale means (1, 1).
	Scale, Offset geom.Vec2
	Rotation      float32
	WrapU, WrapV  Wrap
	// Nearest shows texels as squares, and NoMipmaps reads the full size at any distance.
	Nearest, NoMipmaps bool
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
