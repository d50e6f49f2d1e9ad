package gltf_test

import (
	"fmt"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

type Workshop struct{}

func (Workshop) Info() core.Info {
	return core.Info{Name: "workshop", Needs: []core.Package{gltf.Package{}}}
}

func (Workshop) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(fstest.MapFS{"arm.glb": {Data: fixture.Arm().GLB()}})
	r.System(phases.Startup, spawnArm)
	r.System(phases.ScriptExec, relax)
}

func spawnArm(models *mesh.Models, c *archetypes.Commands) {
	arm := c.Spawn(core.Name("arm"), gltf.Model{File: models.Load("arm.glb")}, gltf.Player{Clip: "bend", Once: true})
	c.Spawn(transform.Parent{Entity: arm}, gltf.Socket{Node: "elbow"}, mesh.Mesh{Model: mesh.Named("torus")})
}

func relax(finished *archetypes.Receiver[gltf.Finished], players *archetypes.Accessor[gltf.Player]) {
	for _, f := range finished.Read() {
		if p, ok := players.Get(f.Entity); ok {
			p.Play("grow", 0.25)
			p.Once = false
			_ = players.Set(f.Entity, p)
		}
	}
}

func Example() {
	app := must(core.New(nil, Workshop{}))
	defer app.Close()
	arm, _ := core.NewNames(app.World()).Find("arm")
	lamp, _ := gltf.NewNodes(app.World()).Find(arm, "lamp")
	for range 2 {
		check(app.Step(60))
		pose, _ := transform3d.NewGlobal(app.World()).Of(lamp)
		fmt.Printf("%.1f\n", pose.Position)
	}
	// Output:
	// {-1.0 1.0 0.0}
	// {0.0 2.0 0.0}
}
