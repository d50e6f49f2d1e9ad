package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/camera/orbit"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A Draft is the species that is being edited, to which editor.gui is bound. The flora follows it, and so does the land.
type Draft struct {
	Species plants.Species `doc:"As it is now."`
	Leaf    Paint          `doc:"The colour of its leaves."`
	Flower  Paint          `doc:"The colour of its flowers."`
	Page    int            `weft:"min=0,max=4" doc:"Which of the editor's pages is open."`
	Age     float32        `weft:"min=0.02,max=0.99" doc:"The share of its life that the plant on show has had."`
	Seed    uint32         `doc:"Picks that plant's shape."`
	Framed  float32        `doc:"The distance that would just show all of it."`
}

// Paint is a colour as sliders have it, in sRGB.
type Paint struct {
	Red, Green, Blue uint8 `weft:"min=0,max=255" doc:"One channel."`
}

func paintOf(c core.Color) Paint {
	r, g, b, _ := c.SRGB()
	return Paint{r, g, b}
}

// apply reports whether the colour was another.
func (p Paint) apply(c *core.Color) bool {
	changed := p != paintOf(*c)
	if changed {
		*c = core.RGB(p.Red, p.Green, p.Blue)
	}
	return changed
}

func (d *Draft) take(s plants.Species) {
	d.Species, d.Leaf, d.Flower = s, paintOf(s.LeafColor), paintOf(s.FlowerColor)
}

const editorView = 0.6

func addEditor(r *core.Registrar) {
	core.Resource(r, Draft{}, core.Doc("The species that is being edited."))
	states.OnEnter(r, Editor, openEditor)
	r.System(phases.ScriptExec, applyDraft, states.In(Editor))
	r.System(phases.ScriptExec, reframe, states.In(Editor))
	r.System(phases.PreRender, drawScale, states.In(Editor))
	r.Command("edit", "Opens the editor on a species.", edit)
	r.Command("regrow", "Shows another plant of the species.", func(_ struct{}, d *Draft) { d.Seed++ })
	r.Command("revert", "Makes the species what it was at first.", revert)
}

func revert(_ struct{}, d *Draft) {
	if first := (plants.Flora{Species: species.Defaults()}).Find(d.Species.Name); first != nil {
		d.take(*first)
	}
}

type editArgs struct {
	Kind int `weft:"min=0" doc:"The species' place in the flora."`
}

func edit(args editArgs, flora plants.Flora, pouch *Pouch, screen *screens) error {
	if args.Kind >= len(flora.Species) {
		return fmt.Errorf("there are only %d species", len(flora.Species))
	}
	pouch.Kind = args.Kind
	screen.Go(Editor)
	return nil
}

func openEditor(d *Draft, pouch Pouch, flora plants.Flora, c *archetypes.Commands) {
	*d = Draft{Age: 0.5}
	d.take(flora.Species[pouch.Kind])
	c.Spawn(during{State: Editor}, plants.Specimen{Species: d.Species.Name}, transform3d.Position{}, render.Layer{Index: studioLayer})
	camera := orbit.Default()
	camera.Pitch, camera.MinPitch, camera.MaxPitch, camera.Spin = 0.14, -0.1, 1.4, 0.12
	spawnTurf(c, Editor, &d.Species, geom3.Point{})
	// The view is turned aside, which puts the plant in the middle of what the panel leaves.
	c.Spawn(transform.Parent{Entity: c.Spawn(during{State: Editor}, camera)}, transform3d.Rotation(geom3.Euler(0.16, 0, 0)),
		render3d.Camera{FieldOfView: editorView}, render.Camera{Priority: 2, Layers: 1 << studioLayer},
		post.Effects{{ToneMap: film()}, {Vignette: &post.Vignette{Intensity: 0.35}}, {Dither: &post.Dither{}}})
}

type model struct{ Specimen *plants.Specimen }

type orbiter struct {
	Camera *orbit.Camera
}

type stand struct {
	Position *transform3d.Position
	Scale    *transform3d.Scale
	_        archetypes.With[mesh.Mesh]
}

type closeUp struct {
	Camera *render3d.Camera
	_      archetypes.With[post.Effects]
}

func applyDraft(d *Draft, pouch Pouch, flora *plants.Flora, models *archetypes.Rows[model], stands *archetypes.Rows[stand]) {
	if d.Flower.apply(&d.Species.FlowerColor); d.Leaf.apply(&d.Species.LeafColor) {
		d.Species.TipColor = core.Color{}
	}
	flora.Species[pouch.Kind] = d.Species
	for m := range models.All() {
		m.Specimen.Seed, m.Specimen.Age = d.Seed, d.Age
	}
	for s := range stands.All() {
		*s.Position, *s.Scale = turf(&d.Species, geom3.Point{})
	}
}

// reframe draws the camera back as the plant grows, and keeps the player's zoom.
func reframe(d *Draft, cameras *archetypes.Rows[orbiter], views *archetypes.Rows[closeUp]) {
	middle, distance := frame(&d.Species, editorView)
	if o, ok := cameras.Single(); ok && distance != d.Framed {
		zoom := float32(1.22)
		if d.Framed > 0 {
			zoom = o.Camera.Distance / d.Framed
		}
		o.Camera.Focus, o.Camera.Distance, d.Framed = geom3.Point{}.Add(middle), zoom*distance, distance
		o.Camera.MinDistance, o.Camera.MaxDistance = distance/8, 3*distance
	}
	// The shadow maps are fitted to what lies between these.
	for v := range views.All() {
		o, _ := cameras.Single()
		v.Camera.Near, v.Camera.Far = distance/50, o.Camera.Distance+distance
	}
}

// drawScale stands a rod beside the plant, with a mark at every metre, or for a small one at every ten centimetres.
func drawScale(d Draft, pen *gizmos3d.Pen) {
	_, disc := turf(&d.Species, geom3.Point{})
	step, foot := float32(1), geom3.Point{X: float64(disc.X / 2)}
	if d.Species.Height < 3 {
		step = 0.1
	}
	style := gizmos3d.Style{Color: core.Color{R: 2, G: 2, B: 2, A: 0.6}, Width: 1.2, Layer: studioLayer}
	pen.Line(foot, foot.Add(geom3.Vec3{Y: d.Species.Height}), style)
	for i := range int(d.Species.Height/step) + 1 {
		if style.Width = 3.5; i%5 == 0 {
			style.Width = 7
		}
		pen.Point(foot.Add(geom3.Vec3{Y: step * float32(i)}), style)
	}
}
