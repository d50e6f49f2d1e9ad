package skeleton_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

var red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)

// area is a rectangle of the world, in a picture of 64x64.
func area(left, bottom, right, top int) image.Rectangle {
	return image.Rect(32+left, 32-top, 32+right, 32-bottom)
}

func TestDrawing(t *testing.T) {
	g := rendertest.Start(t, "64x64", skeleton.Package{}, light.Package{})
	w := g.World()
	rigs := assets.NewOf[skeleton.Rig](w)
	add := func(name string, d skeleton.Definition) skeleton.Handle {
		for _, e := range slices.Collect(w.Entities()) {
			check(w.Despawn(e))
		}
		return rigs.Add(name, must(skeleton.New(d)))
	}
	paint := func(width int) sprite.Image {
		sheet := image.NewRGBA(image.Rect(0, 0, width, 4))
		for i := range width * 4 {
			sheet.Set(i%width, i/width, []color.RGBA{{B: 255, A: 255}, {R: 255, A: 255}, {G: 255, A: 255}}[min(i%width/4, 2)])
		}
		return must(sprite.NewImages(w).Add("sheet", sheet))
	}

	// Regions, their order, mirroring and one draw call.
	sheet := paint(12)
	rig := add("regions", skeleton.Definition{
		Bones: []bone{{Name: "a", X: 10, Angle: math.Pi / 2}},
		Attachments: []skeleton.Attachment{
			{Bone: "a", X: 8, Width: 16, Height: 8, Image: sheet, Region: sprite.Region{X: 4, Width: 4}},
			{Name: "cap", Bone: "a", X: 14, Height: 8, Image: sheet, Region: sprite.Region{X: 8}, Filter: sprite.Nearest},
			{Name: "spare", Y: -10, Image: sheet, Region: sprite.Region{Width: 4}, Hidden: true},
		},
	})
	e := w.Spawn(skeleton.Skeleton{Rig: rig})
	other := w.Spawn(skeleton.Skeleton{Rig: rig}, transform.Scale{X: -1, Y: -1})
	if work := g.Work(func() { g.Shot().Expect(area(-14, -10, -6, 0), red, 0) }); work.Draws != 1 {
		t.Errorf("two skeletons took %d draw calls", work.Draws)
	}
	check(w.Despawn(other))
	shot := g.Shot()
	shot.ExpectOnly(area(6, 0, 14, 10), red)
	shot.ExpectOnly(area(6, 10, 14, 18), green)
	shot.ExpectOnly(image.Rectangle{}, blue)
	paint(14)
	g.Shot().ExpectOnly(area(6, 8, 14, 20), green)
	must(g.Call("skeleton.show", map[string]any{"entity": e, "attachment": "cap", "hidden": true}))
	must(g.Call("skeleton.show", map[string]any{"entity": e, "attachment": "spare"}))
	check(g.Step(1))
	shot = g.Shot()
	shot.ExpectOnly(area(6, 0, 14, 16), red)
	shot.ExpectOnly(area(-2, -12, 2, -8), blue)

	// The far edge is a quarter on a bone that moves 32 units a tick, and so moves 8.
	far := shares{"still": 0.75, "mover": 0.25}
	rig = add("mesh", skeleton.Definition{
		Bones: []bone{{Name: "still"}, {Name: "mover", X: 3, Angle: 1, Scale: v(2, -1)}},
		Attachments: []skeleton.Attachment{{Bone: "still", Color: red, Vertices: []skeleton.Vertex{
			{X: -20}, {Weights: far}, {Y: 6, Weights: far}, {X: -20, Y: 6},
		}}},
		Clips: map[string]skeleton.Clip{"slide": {Bones: tracks{"mover": {Position: []skeleton.PointKey{{}, {At: 3.0 / 60, X: 96}}}}}},
	})
	w.Spawn(skeleton.Skeleton{Rig: rig}, playing(layer{Clip: "slide"}))
	w.Spawn(sprite.Sprite{Width: 2, Height: 2, Z: 1}, sprite.Tint{Color: green}, transform.Position{X: -10, Y: 3})
	check(g.Step(1))
	g.Shot().Expect(area(-9, 0, 8, 6), red, 0)
	for i, elapsed := range []time.Duration{time.Second/60 + time.Second/240, time.Second / 120} {
		if got, _ := g.Frame(elapsed).Find(red); got != area(-20, 0, 10+4*i, 6) {
			t.Errorf("between ticks, the mesh covers %v", got)
		}
	}
	g.Shot().ExpectOnly(area(-11, 2, -9, 4), green)
	if allocations := testing.AllocsPerRun(4, func() { check(g.Advance(time.Second / 70)) }); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}

	// Automatic weights keep the ends of a bent strip rigid, and its joint closed. Its entity is out of view.
	rig = add("grid", skeleton.Definition{
		Bones:       []bone{{Name: "upper", X: -524, Length: 24}, {Name: "lower", Parent: "upper", X: 24, Length: 24}},
		Attachments: []skeleton.Attachment{{Bone: "upper", X: 24, Width: 48, Height: 6, Color: red, Skin: []string{"upper", "lower"}, Columns: 24}},
		Clips:       map[string]skeleton.Clip{"bent": {Bones: tracks{"lower": {Angle: []skeleton.AngleKey{{Turn: math.Pi / 2}}}}}},
	})
	e = w.Spawn(skeleton.Skeleton{Rig: rig}, playing(layer{Clip: "bent"}), transform.Position{X: 500})
	check(g.Step(1))
	shot = g.Shot()
	shot.Expect(area(-24, -3, -8, 3), red, 0)
	shot.Expect(area(-3, 8, 3, 24), red, 0)
	shot.Expect(area(-8, 0, 0, 2), red, 0)
	if got, _ := shot.Find(red); got != area(-24, -3, 3, 24) {
		t.Errorf("the bent strip covers %v", got)
	}

	w.Spawn(light.Ambient{Color: render.Color{R: 0.25, A: 1}, Intensity: 1})
	check(archetypes.NewAccessor[skeleton.Skeleton](w).Set(e, skeleton.Skeleton{Rig: rig, Material: render.LitSprite, Hide: []string{"hat"}}))
	g.Shot().Expect(area(-24, -3, -8, 3), render.Color{R: 0.25, A: 1}, 1)
	check(g.Step(1))
	reported(t, g.Errors(), `no attachment "hat"`)
}
