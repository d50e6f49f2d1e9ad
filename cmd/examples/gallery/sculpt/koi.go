package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// The fish faces +Z, as glTF's models do. Its bones are evenly spaced, from behind the nose into the tail.
const (
	nose, length    = 0.5, 0.8
	bones           = 7
	neck, boneSpace = 0.3, 0.125
)

func v3(x, y, z float32) geom3.Vec3 { return geom3.Vec3{X: x, Y: y, Z: z} }

// sheet returns a surface over the unit square.
func sheet(columns, rows int, at func(u, v float32) geom3.Vec3) *geometry.Geometry {
	g := new(geometry.Geometry)
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float32(column)/float32(columns), float32(row)/float32(rows)
			if i, n := uint32(len(g.Positions)), uint32(columns+1); row < rows && column < columns {
				g.Indices = append(g.Indices, i, i+n, i+1, i+1, i+n, i+n+1)
			}
			g.Positions, g.UVs = append(g.Positions, at(u, v)), append(g.UVs, geom.Vec2{X: u, Y: v})
		}
	}
	g.Smooth()
	return g
}

// flank returns the body's surface, around from the belly and along from the nose.
func flank(around, along float32) geom3.Vec3 {
	girth := float32(0.125*fmath.Sqrt(max(fmath.Sin(fmath.Pi*fmath.Pow(along, 0.75)), 0))*(1-float32(0.75*float32(along*along)))) + float32(0.012*along)
	sin, cos := fmath.SinCos(2 * fmath.Pi * around)
	return v3(0.72*girth*sin, -girth*cos, nose-float32(length*along))
}

func fins() *geometry.Geometry {
	all := new(geometry.Geometry)
	// Each is a fan of rays, from a root to a tip.
	fan := func(root, ray func(u float32) geom3.Vec3) {
		fin := sheet(12, 4, func(u, v float32) geom3.Vec3 { return root(u).Add(ray(u).Scale(v)) })
		for i, uv := range fin.UVs {
			shade := 1 - float32(0.2*float32(i%13%2))
			fin.Colors = append(fin.Colors, [4]float32{shade, shade * fmath.Lerp(0.12, 0.9, uv.Y), shade * fmath.Lerp(0.02, 0.8, uv.Y*uv.Y), 1})
		}
		all.Append(fin, geom3.Identity())
	}
	arch := func(u float32) float32 { return fmath.Sin(fmath.Pi * u) }
	fan(func(u float32) geom3.Vec3 { return v3(0, (u-0.5)*0.04, -0.27) },
		func(u float32) geom3.Vec3 { return v3(0, (u-0.5)*0.3, float32(0.12*arch(u)*arch(u))-0.26) })
	fan(func(u float32) geom3.Vec3 { return flank(0.5, fmath.Lerp(0.36, 0.78, u)).Sub(v3(0, 0.005, 0)) },
		func(u float32) geom3.Vec3 { return v3(0, 0.085*fmath.Sqrt(max(arch(u*u/4+u*0.75), 0))*(1-u/2), -0.05) })
	for _, side := range []float32{-1, 1} {
		for _, fin := range [][2]float32{{0.24, 0.17}, {0.56, 0.09}} {
			fan(func(u float32) geom3.Vec3 { return flank(side*0.13, fin[0]+u/20) },
				func(u float32) geom3.Vec3 {
					return v3(side*(1-float32(0.7*u)), -0.4, -0.3-u/2).Scale(fin[1] * (0.8 + arch(u)/4))
				})
		}
	}
	return all
}

func eyes() *geometry.Geometry {
	both := new(geometry.Geometry)
	for _, around := range []float32{0.3, 0.7} {
		both.Append(geometry.Sphere(0.013, 8), geom3.Compose(flank(around, 0.075), geom3.Quat{}, v3(0.7, 1, 1)))
	}
	return both
}

// rig binds each vertex to the two nearest bones, and gives it a morph target that swells the belly.
func rig(g *geometry.Geometry) *geometry.Geometry {
	g.Targets = make([]geometry.Target, 1)
	for _, p := range g.Positions {
		place := fmath.Clamp((neck-p.Z)/boneSpace-0.5, 0, bones-1)
		first := min(uint16(place), bones-2)
		part := place - float32(first)
		g.Joints, g.Weights = append(g.Joints, [4]uint16{first, first + 1}), append(g.Weights, [4]float32{1 - part, part})
		swell := fmath.Exp(-float32(30 * float32((p.Z-0.15)*(p.Z-0.15))))
		g.Targets[0].Positions = append(g.Targets[0].Positions, v3(p.X*0.7, p.Y*0.4, 0).Scale(swell))
	}
	return g
}

// scales returns a PNG of white with red and black patches on the back.
func scales() []byte {
	const side = 128
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	edge := func(x float32) float32 { return fmath.Clamp(x*20, 0, 1) }
	for y := range side {
		for x := range side {
			u, v := float32(x)/side, float32(y)/side
			back := fmath.Sin(fmath.Pi*u) - 0.75
			c := v3(250, 244, 232).Lerp(v3(232, 70, 20), edge(fmath.Noise2(3, u*3, v*5)+back))
			c = c.Lerp(v3(30, 28, 36), edge(fmath.Noise2(8, u*6, v*9)+back-0.6))
			if v > 0.2 && ((x+y)%6 == 0 || (x-y+6*side)%6 == 0) {
				c = c.Scale(0.92)
			}
			img.SetNRGBA(x, y, color.NRGBA{uint8(c.X), uint8(c.Y), uint8(c.Z), 255})
		}
	}
	var out bytes.Buffer
	must(0, png.Encode(&out, img))
	return out.Bytes()
}

// swim adds a clip in which a wave runs down the spine, and the belly swells.
func (g *glb) swim(name string, seconds, sway, swell float32) {
	const keys = 24
	var times, weights []float32
	for key := range keys + 1 {
		times, weights = append(times, seconds*float32(key)/keys), append(weights, swell*fmath.Sin(fmath.Pi*float32(key)/keys))
	}
	input := g.times(times)
	var channels, samplers []object
	move := func(node int, path string, output int) {
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": node, "path": path}})
		samplers = append(samplers, object{"input": input, "output": output})
	}
	for bone := range bones {
		var turns []geom3.Quat
		for key := range keys + 1 {
			wave := fmath.Sin(float32(2*fmath.Pi*float32(key)/keys) - float32(0.85*float32(bone)))
			turns = append(turns, geom3.AxisAngle(v3(0, 1, 0), sway*wave*(1+float32(bone)/3)))
		}
		move(1+bone, "rotation", accessor(g, "VEC4", floats, turns))
	}
	if swell > 0 {
		move(0, "weights", accessor(g, "SCALAR", floats, weights))
	}
	g.add("animations", object{"name": name, "channels": channels, "samplers": samplers})
}

func koi() *glb {
	g := &glb{lists: map[string][]object{}}
	texture := g.add("textures", object{"source": g.add("images", object{"bufferView": g.view(scales()), "mimeType": "image/png"})})
	surface := func(roughness float32, key string, value any) object {
		return object{"doubleSided": true, "pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": roughness, key: value}}
	}
	body := sheet(16, 24, func(u, v float32) geom3.Vec3 { return flank(u, v*fmath.Sqrt(v)) })
	for i := range body.UVs {
		body.UVs[i].Y = (nose - body.Positions[i].Z) / length
	}
	g.add("nodes", object{"name": "Koi", "skin": 0, "mesh": g.add("meshes", object{
		"primitives": []object{
			g.primitive(rig(body), surface(0.3, "baseColorTexture", object{"index": texture})),
			g.primitive(rig(fins()), surface(0.6, "baseColorFactor", []float32{1, 1, 1, 1})),
			g.primitive(rig(eyes()), surface(0.1, "baseColorFactor", []float32{0.01, 0.01, 0.01, 1})),
		},
		"extras": object{"targetNames": []string{"Belly"}},
	})})
	var joints []int
	var inverses [][16]float32
	for bone := range bones {
		node := object{"name": fmt.Sprint("Spine", bone), "translation": []float32{0, 0, -boneSpace}}
		if bone == 0 {
			node["translation"] = []float32{0, 0, neck}
		}
		if bone < bones-1 {
			node["children"] = []int{bone + 2}
		}
		joints = append(joints, g.add("nodes", node))
		inverses = append(inverses, [16]float32{0: 1, 5: 1, 10: 1, 14: float32(boneSpace*float32(bone)) - neck, 15: 1})
	}
	g.add("skins", object{"joints": joints, "inverseBindMatrices": accessor(g, "MAT4", floats, inverses)})
	g.add("scenes", object{"nodes": []int{0, 1}})
	g.swim("Swim", 1.6, 0.13, 0)
	g.swim("Dart", 0.5, 0.2, 0)
	g.swim("Gulp", 2, 0.05, 1)
	return g
}
