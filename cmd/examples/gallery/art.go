package main

import (
	"errors"
	"image"
	"image/color"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
)

const textureSide = 256

// drawn makes a texture from a function of the UVs.
func drawn(texel func(u, v float32) color.NRGBA) (*mesh.Texture, error) {
	img := image.NewNRGBA(image.Rect(0, 0, textureSide, textureSide))
	for y := range textureSide {
		for x := range textureSide {
			img.SetNRGBA(x, y, texel((float32(x)+0.5)/textureSide, (float32(y)+0.5)/textureSide))
		}
	}
	return mesh.NewTexture(img)
}

func data(r, g, b float32) color.NRGBA {
	return color.NRGBA{R: uint8(255 * r), G: uint8(255 * g), B: uint8(255 * b), A: 255}
}

func paint(c core.Color) color.NRGBA {
	r, g, b, a := c.SRGB()
	return color.NRGBA{R: r, G: g, B: b, A: a}
}

// relief makes a normal map from heights, in units of the texture's side.
func relief(height func(u, v float32) float32) (*mesh.Texture, error) {
	const step = 1.0 / textureSide
	return drawn(func(u, v float32) color.NRGBA {
		n := geom3.Vec3{X: height(u-step, v) - height(u+step, v), Y: height(u, v+step) - height(u, v-step), Z: 2 * step}.Normalize()
		return data(n.X/2+0.5, n.Y/2+0.5, n.Z/2+0.5)
	})
}

// inset returns how far a place is from the edge of its cell, of which there are n along each side, up to a half.
func inset(u, v, n float32) float32 {
	return 0.5 - max(fmath.Abs(fmath.Mod(u*n, 1)-0.5), fmath.Abs(fmath.Mod(v*n, 1)-0.5))
}

// tiling is two by two polished tiles, with rough joints.
func tiling() (*mesh.Material, error) {
	top := func(u, v float32) float32 { return fmath.Clamp(inset(u, v, 2)*60-0.4, 0, 1) }
	veins := func(u, v float32) float32 { return fmath.Clamp(0.5+fmath.Fractal2(4, 7*u, 7*v, 4), 0, 1) }
	colors, colorErr := drawn(func(u, v float32) color.NRGBA {
		tile := core.RGB(176, 170, 162).Lerp(core.RGB(156, 150, 144), veins(u, v))
		if u < 0.5 != (v < 0.5) {
			tile = core.RGB(138, 142, 146).Lerp(core.RGB(118, 124, 132), veins(u, v))
		}
		return paint(core.RGB(70, 64, 60).Lerp(tile, top(u, v)))
	})
	normals, normalErr := relief(func(u, v float32) float32 { return top(u, v) * 0.004 })
	// Occlusion and roughness share a texture, as glTF lets them.
	finish, finishErr := drawn(func(u, v float32) color.NRGBA {
		return data(0.5+0.5*top(u, v), fmath.Lerp(1, 0.25+0.2*veins(u, v), top(u, v)), 0)
	})
	return &mesh.Material{
		Roughness: 1, ColorMap: mesh.Map{Texture: colors}, NormalMap: mesh.Map{Texture: normals},
		MetallicRoughnessMap: mesh.Map{Texture: finish}, OcclusionMap: mesh.Map{Texture: finish},
	}, errors.Join(colorErr, normalErr, finishErr)
}

// finishes returns the exhibits' materials that have textures: beaten copper, a lattice, and a dark stone with glowing cracks.
func finishes() (beaten, lattice, embers *mesh.Material, err error) {
	dents, dentErr := relief(func(u, v float32) float32 { return 0.006 * fmath.Sin(u*8*fmath.Pi) * fmath.Sin(v*8*fmath.Pi) })
	holes, holeErr := drawn(func(u, v float32) color.NRGBA {
		return paint(core.RGB(255, 255, 255).WithAlpha(1 - inset(u+v, u-v+1, 2)*4))
	})
	cracks, crackErr := drawn(func(u, v float32) color.NRGBA {
		heat := fmath.Clamp(1-16*fmath.Abs(fmath.Fractal2(2, 3*u, 3*v, 3)), 0, 1)
		return data(heat, heat, heat)
	})
	beaten = &mesh.Material{Color: core.RGB(245, 160, 120), Metallic: 1, Roughness: 0.28, NormalMap: mesh.Map{Texture: dents, Scale: geom.Vec2{X: 3, Y: 2}}}
	lattice = &mesh.Material{
		Color: core.RGB(240, 196, 90), Metallic: 0.7, Roughness: 0.4, Alpha: mesh.Mask, DoubleSided: true,
		ColorMap: mesh.Map{Texture: holes, Scale: geom.Vec2{X: 4, Y: 2}},
	}
	embers = &mesh.Material{Color: core.RGB(44, 40, 44), Roughness: 0.6, Emission: core.RGB(255, 120, 40), EmissionStrength: 7, EmissionMap: mesh.Map{Texture: cracks}}
	return beaten, lattice, embers, errors.Join(dentErr, holeErr, crackErr)
}
