package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/systems/transform3d"
)

func buildExhibits(c *archetypes.Commands, models *mesh.Models, materials *assets.Of[mesh.Material]) error {
	spawnCamera(c, geom3.Point{Y: 1.7}, 11.2, -0.3)

	// One batch: roughness rises to the right, and metal upwards.
	const columns, rows = 7, 4
	for i := range columns * rows {
		x, y := float32(i%columns), float32(i/columns)
		metal := y / (rows - 1)
		c.Spawn(mesh.Mesh{Model: mesh.Named("sphere")}, at(1.1*(x-3), 0.9+1.1*y, -4), sized(0.95, 0.95, 0.95),
			mesh.Finish{Metallic: metal, Roughness: 0.08 + 0.15*x}, mesh.Tint{Color: core.RGB(196, 44, 40).Lerp(core.RGB(255, 214, 140), metal*metal)})
	}
	plinth := func(x, z, width, depth float32) {
		c.Spawn(mesh.Mesh{Model: mesh.Named("box")}, at(x, 0.2, z), sized(width, 0.4, depth), mesh.Tint{Color: core.RGB(200, 194, 186)})
	}
	plinth(0, -4, 8.2, 1.3)

	beaten, lattice, embers, err := finishes()
	if err != nil {
		return err
	}
	glass := &mesh.Material{Color: core.RGB(120, 225, 255).WithAlpha(0.45), Metallic: 0.8, Roughness: 0.05, Alpha: mesh.Blend}
	for i, e := range []struct {
		model, name string
		material    *mesh.Material
		turn        geom3.Quat
	}{
		{"cone", "enamel", &mesh.Material{Color: core.RGB(30, 110, 190), Roughness: 0.2}, geom3.Quat{}},
		{"box", "embers", embers, geom3.Euler(0.9, 0, 0)},
		{"torus", "beaten", beaten, geom3.Euler(0.3, fmath.Pi/2, 0)},
		{"sphere", "lattice", lattice, geom3.Quat{}},
		{"cylinder", "glass", glass, geom3.Quat{}},
	} {
		x, size := 2*float32(i-2), float32(1.3)
		if e.model == "box" {
			size = 1
		}
		plinth(x, 1.5, 1.5, 1.5)
		c.Spawn(mesh.Mesh{Model: mesh.Named(e.model), Material: materials.Add(e.name, e.material)},
			at(x, 0.405+size/2, 1.5), sized(size, size, size), transform3d.Rotation(e.turn))
	}
	c.Spawn(mesh.Mesh{Model: mesh.Named("capsule")}, at(4, 0.92, 1.5), mesh.Tint{Color: core.RGB(70, 170, 90)}, mesh.Finish{Roughness: 0.3})

	for i, color := range []core.Color{core.RGB(255, 70, 130), core.RGB(60, 170, 255), core.RGB(120, 255, 130)} {
		c.Spawn(Circling{Angle: 0.2 + float32(i)*2*fmath.Pi/3, Height: 0.7, Radius: 5.8}, render3d.PointLight{Color: color, Intensity: 1.5, Radius: 5},
			mesh.Mesh{Model: mesh.Named("sphere"), NoShadow: true}, mesh.Finish{Roughness: 1, Emission: color, EmissionStrength: 14}, sized(0.16, 0.16, 0.16))
	}
	for i := range 5 {
		n := float32(i)
		c.Spawn(Circling{Angle: 0.75 + 1.26*n, Height: 2.3 + 0.3*fmath.Sin(3*n), Radius: 5.2}, sized(1.4, 1.4, 1.4), transform3d.Rotation{},
			gltf.Model{File: models.Load("koi.glb")}, gltf.Player{Clip: "Swim", Phase: float64(n) / 5})
	}
	return nil
}

// Circling is on each of the lamps and the fish.
type Circling struct {
	Angle  float32 `doc:"How far round it is, in radians."`
	Height float32 `doc:"Metres above the floor."`
	Radius float32 `doc:"Half the length of its oval, in metres."`
}

type circler struct {
	Circling *Circling
	Position *transform3d.Position
	Rotation *transform3d.Rotation `weft:"optional"`
}

func circle(t core.Time, all *archetypes.Rows[circler]) {
	for l := range all.All() {
		l.Circling.Angle = fmath.WrapAngle(l.Circling.Angle + float32(0.35*t.Delta))
		sin, cos := fmath.SinCos(l.Circling.Angle)
		*l.Position = at(l.Circling.Radius*cos, l.Circling.Height, 1+float32(l.Circling.Radius*sin/2))
		if l.Rotation != nil {
			// A glTF model faces +Z, so its -Z looks back along the oval.
			*l.Rotation = transform3d.Rotation(geom3.Facing(geom3.Vec3{X: sin, Z: -cos / 2}))
		}
	}
}
