package main

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/camera/orbit"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

const (
	courtSide = 14
	stones    = 6000
)

func at(x, y, z float32) transform3d.Position {
	return transform3d.Position{X: float64(x), Y: float64(y), Z: float64(z)}
}

func sized(x, y, z float32) transform3d.Scale { return transform3d.Scale{X: x, Y: y, Z: z} }

func spawnCamera(c *archetypes.Commands, focus geom3.Point, distance, yaw float32) {
	camera := orbit.Default()
	camera.Focus, camera.Distance, camera.Yaw, camera.Pitch, camera.Spin = focus, distance, yaw, 0.28, 0.08
	camera.MinPitch, camera.MaxPitch, camera.MaxDistance = 0.02, 1.5, 120
	c.Spawn(camera, render3d.Camera{FieldOfView: 0.75}, render.Camera{Height: 2}, post.Effects{
		{Bloom: &post.Bloom{Threshold: 2.5, Intensity: 0.6, Radius: 0.06}}, {ToneMap: &post.ToneMap{}}, {Vignette: &post.Vignette{Intensity: 0.3}}, {Dither: &post.Dither{}},
	})
}

// buildCourt lays a tiled floor in a field of stones, under an evening sun.
func buildCourt(c *archetypes.Commands, models *mesh.Models, random *core.Rand) error {
	c.Spawn(render3d.Sun{Direction: geom3.Vec3{X: -0.5, Y: -0.56, Z: -0.62}, Color: core.RGB(255, 232, 200), Intensity: 2.6, Shadows: render3d.Shadows{Distance: 70}})
	c.Spawn(render3d.Atmosphere{
		Zenith: core.RGB(56, 124, 214), Horizon: core.RGB(206, 218, 230), Ground: core.RGB(126, 124, 110), Glow: core.RGB(255, 190, 120),
		Ambient: 0.7, Backdrop: true, Fog: 0.004, FogEnd: 260,
	})

	tiles, err := tiling()
	if err != nil {
		return err
	}
	for _, m := range []*mesh.Map{&tiles.ColorMap, &tiles.NormalMap, &tiles.MetallicRoughnessMap, &tiles.OcclusionMap} {
		m.Scale = geom.Vec2{X: courtSide / 2, Y: courtSide / 2}
	}
	var slab geometry.Geometry
	slab.Append(geometry.Box(geom3.Vec3{X: courtSide + 0.6, Y: 0.3, Z: courtSide + 0.6}), geom3.Compose(geom3.Vec3{Y: -0.17}, geom3.Quat{}, geom3.Vec3{X: 1, Y: 1, Z: 1}))
	court, courtErr := models.Add("court", mesh.Model{Shapes: []mesh.Shape{{Parts: []mesh.Part{
		{Geometry: geometry.Plane(courtSide, courtSide, 1), Material: tiles},
		{Geometry: &slab, Material: &mesh.Material{Color: core.RGB(196, 184, 168), Roughness: 0.9}},
	}}}})
	c.Spawn(mesh.Mesh{Model: court})
	c.Spawn(mesh.Mesh{Model: mesh.Named("plane"), NoShadow: true}, at(0, -0.3, 0), sized(900, 1, 900), mesh.Tint{Color: core.RGB(104, 118, 84)})

	var rocks mesh.Model
	for seed := range uint64(3) {
		rocks.Shapes = append(rocks.Shapes, mesh.Shape{Parts: []mesh.Part{{Geometry: rock(seed)}}}.Simplified())
	}
	stone, stoneErr := models.Add("stones", rocks)
	for i := range uint32(stones) {
		away, turn := courtSide*0.8+170*fmath.Pow(random.Range(0, 1), 1.2), random.Range(0, 2*fmath.Pi)
		size := (0.25 + away/45) * (0.3 + fmath.Pow(random.Range(0, 1), 6)*1.6)
		c.Spawn(mesh.Mesh{Model: stone, Shape: i % 3}, at(away*fmath.Cos(turn), size*0.12-0.3, away*fmath.Sin(turn)),
			transform3d.Rotation(geom3.Euler(random.Range(0, 7), random.Range(-0.3, 0.3), 0)), sized(size*random.Range(1, 1.5), size*random.Range(0.6, 1.2), size),
			mesh.Tint{Color: core.RGB(104, 106, 112).Lerp(core.RGB(166, 156, 142), random.Range(0, 1))})
	}
	return errors.Join(courtErr, stoneErr)
}

// rock dents a ball. With no normals, it is shaded in facets.
func rock(seed uint64) *geometry.Geometry {
	g := geometry.Sphere(0.5, 24)
	for i, p := range g.Positions {
		g.Positions[i] = p.Scale(1 + 0.35*fmath.Noise3(seed, 2*p.X, 2*p.Y, 2*p.Z) + 0.08*fmath.Noise3(seed+9, 6*p.X, 6*p.Y, 6*p.Z))
	}
	g.Normals, g.UVs = nil, nil
	return g
}
