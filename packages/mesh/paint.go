package mesh

import (
	"cmp"
	"image"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/mesh/internal/texels"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/zeebo/xxh3"
)

// A paint is a material on the GPU.
type paint struct {
	group    *gpu.BindGroup
	pictures [mapCount]*picture
	// variant has what the material decides of that.
	variant variant
	marked
}

func (p *paint) release() { p.group.Release() }

// paintUniform is Paint in material.wgsl.
type paintUniform struct {
	color                                       core.Color
	emission                                    [3]float32
	cutoff                                      float32
	metallic, roughness, normalScale, occlusion float32
	maps, secondUVs                             uint32
	outdoors, _                                 float32
	places                                      [mapCount][2][4]float32
}

// A picture is a texture on the GPU.
type picture struct {
	texture *gpu.Texture
	marked
}

func (p *picture) release() { p.texture.Release() }

type pictureKey struct {
	digest    xxh3.Uint128
	use       texels.Use
	noMipmaps bool
}

func (s *store) picture(r role) (*picture, error) {
	img := r.Texture.image
	key := pictureKey{img.Digest, r.use, r.NoMipmaps}
	if known := s.pictures[key]; known != nil {
		return known, nil
	}
	levels, format := img.Levels(r.use), gpu.RGBA8SRGB
	if r.use == texels.Data {
		format = gpu.RGBA8
	}
	if r.NoMipmaps {
		levels = levels[:1]
	}
	texture, err := s.device.NewTexture(gpu.TextureOptions{
		Label: "mesh texture", Width: img.Width, Height: img.Height, MipLevels: len(levels), Format: format, Usage: gpu.Sampled,
	})
	if err != nil {
		return nil, err
	}
	for level, pixels := range levels {
		texture.Write(level, image.Rect(0, 0, max(img.Width>>level, 1), max(img.Height>>level, 1)), pixels)
	}
	s.pictures[key] = &picture{texture: texture}
	return s.pictures[key], nil
}

func (s *store) newPaint(m *Material) (_ *paint, err error) {
	glow := cmp.Or(m.EmissionStrength, 1)
	u := paintUniform{
		color: cmp.Or(m.Color, s.matte.Color), emission: [3]float32{m.Emission.R * glow, m.Emission.G * glow, m.Emission.B * glow},
		cutoff: cmp.Or(m.Cutoff, 0.5), metallic: m.Metallic, roughness: m.Roughness, outdoors: oneIf(m.Outdoors),
		normalScale: cmp.Or(m.NormalScale, 1), occlusion: cmp.Or(m.OcclusionStrength, 1),
	}
	p, bound := new(paint), []gpu.Resource{nil}
	for i, r := range m.roles() {
		texture := s.blank
		if !r.empty() {
			if p.pictures[i], err = s.picture(r); err != nil {
				return nil, err
			}
			texture, u.places[i] = p.pictures[i].texture, r.matrix()
			u.maps, u.secondUVs = u.maps|1<<i, u.secondUVs|uint32(oneIf(r.SecondUVs))<<i
		}
		bound = append(bound, texture, s.flat.Sampler(gpu.SamplerOptions{
			Nearest: r.Nearest, WrapU: r.WrapU.sampled(), WrapV: r.WrapV.sampled(), Anisotropic: !r.NoMipmaps,
		}))
	}
	p.variant = unlit.when(m.Unlit) | textured.when(u.maps != 0) | masked.when(m.Alpha == Mask) | blended.when(m.Alpha == Blend) | twoSided.when(m.DoubleSided)
	uniform, err := filled(s.device, "mesh material", gpu.UniformBuffer, []paintUniform{u})
	if err != nil {
		return nil, err
	}
	defer uniform.Release()
	bound[0] = uniform
	p.group, err = s.device.NewBindGroup(s.paintLayout, bound...)
	return p, err
}

// matrix returns the rows that take (u, v, 1) into the texture.
func (m *Map) matrix() [2][4]float32 {
	scale := cmp.Or(m.Scale, geom.Vec2{X: 1, Y: 1})
	sin, cos := fmath.SinCos(m.Rotation)
	return [2][4]float32{{cos * scale.X, sin * scale.Y, m.Offset.X}, {-sin * scale.X, cos * scale.Y, m.Offset.Y}}
}

func oneIf(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

func (w Wrap) sampled() gpu.Wrap {
	switch w {
	case Clamp:
		return gpu.WrapClamp
	case Mirror:
		return gpu.WrapMirror
	default:
		return gpu.WrapRepeat
	}
}
