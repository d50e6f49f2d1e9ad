package skeleton_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

type Puppets struct{}

func (Puppets) Info() core.Info {
	return core.Info{Name: "puppets", Needs: []core.Package{skeleton.Package{}, cloth.Package{}, motion.Package{}}}
}

func (Puppets) Register(r *core.Registrar) {
	r.System(phases.Startup, spawnHero)
	r.System(phases.ScriptExec, stride)
}

func spawnHero(rigs *skeleton.Rigs, c *archetypes.Commands) {
	hero := c.Spawn(core.Name("hero"), skeleton.Skeleton{Rig: rigs.Load("puppet.skeleton.json")}, motion.Velocity{X: 240})
	lamp := c.Spawn(transform.Parent{Entity: hero}, transform.Position{X: 44, Y: 120})
	archetypes.Add(c, hero, skeleton.Goals{List: []skeleton.Goal{{IK: "hand", Entity: lamp}}})
	addCape(c, hero)
}

func addCape(c *archetypes.Commands, hero archetypes.Entity) {
	back := c.Spawn(transform.Parent{Entity: hero}, skeleton.Socket{Bone: "spine"},
		cloth.Collider{Radius: 8, From: v(-10, -8), To: v(30, -8), Private: true})
	c.Spawn(transform.Parent{Entity: hero}, skeleton.Socket{Bone: "spine", Offset: v(50, 8), Angle: -1.9}, cloth.Cloth{
		TopWidth: 16, Width: 56, Height: 100, Shade: 0.6,
		Fabric: cloth.Fabric{Drag: 4, Flutter: 1, Colliders: []archetypes.Entity{back}},
		Look:   cloth.Look{Color: render.RGB(200, 40, 50), Z: -1},
	})
}

type walker struct {
	Velocity *motion.Velocity `weft:"read"`
	Animator *skeleton.Animator
}

func stride(walkers *archetypes.Rows[walker]) {
	for w := range walkers.All() {
		legs := w.Animator.Layer(0)
		legs.Play("move", 0.2)
		legs.Value = w.Velocity.X
	}
}

func Example() {
	app := must(core.New([]string{"--assets", "testdata"}, Puppets{}))
	defer app.Close()
	check(app.Step(60))

	hero, _ := core.NewNames(app.World()).Find("hero")
	forearm, _ := skeleton.NewBones(app.World()).Of(hero, "forearm")
	fmt.Printf("%.0f\n", forearm.Tip)
	// Output: {284 120}
}
