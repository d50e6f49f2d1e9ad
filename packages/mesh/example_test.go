package mesh_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/systems/transform3d"
)

func Example() {
	app, err := core.New(nil, mesh.Package{})
	if err != nil {
		log.Panic(err)
	}
	w := app.World()

	w.Spawn(render3d.Camera{}, transform3d.Position{Z: 4})
	w.Spawn(render3d.Sun{Direction: geom3.Vec3{X: -1, Y: -2, Z: -1}, Intensity: 1})
	ball := w.Spawn(mesh.Mesh{Model: mesh.Named("sphere")}, mesh.Tint{Color: core.RGB(220, 60, 40)})

	hit, ok := mesh.NewPicker(w).Pick(geom3.Ray{Origin: geom3.Point{Z: 4}, Direction: geom3.Vec3{Z: -1}}, 0)
	fmt.Printf("%v %.2f\n", ok && hit.Entity == ball, hit.Distance)
	// Output: true 3.50
}

func ExampleModels_Add() {
	app, err := core.New(nil, mesh.Package{})
	if err != nil {
		log.Panic(err)
	}
	w, models := app.World(), mesh.NewModels(app.World())

	g := geometry.Cylinder(0.1, 2, 32)
	g.Append(geometry.Sphere(0.3, 32), geom3.Compose(geom3.Vec3{Y: 1}, geom3.Quat{}, geom3.Vec3{X: 1, Y: 1, Z: 1}))
	brass := &mesh.Material{Color: core.RGB(240, 200, 110), Metallic: 1, Roughness: 0.3}
	shape := mesh.Shape{Parts: []mesh.Part{{Geometry: g, Material: brass}}}.Simplified()
	post, err := models.Add("post", mesh.Model{Shapes: []mesh.Shape{shape}})
	if err != nil {
		log.Panic(err)
	}
	w.Spawn(mesh.Mesh{Model: post})

	fmt.Println(g.Triangles(), shape.Levels[0].Parts[0].Geometry.Triangles())
	// Output: 1088 362
}
