package cloth_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

func TestDrawing(t *testing.T) {
	g := rendertest.Start(t, "64x64", cloth.Package{})
	w, red, green, blue := g.World(), render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)
	*archetypes.Resource[cloth.Weather](w) = cloth.Weather{}
	halves := image.NewRGBA(image.Rect(0, 0, 2, 1))
	halves.Set(0, 0, color.RGBA{R: 255, A: 255})
	halves.Set(1, 0, color.RGBA{G: 255, A: 255})
	sheet := w.Spawn(cloth.Cloth{
		Width: 16, Height: 10, Held: cloth.Nothing, Shade: 1, Fabric: cloth.Fabric{Drag: 1e-9},
		Look: cloth.Look{Image: must(sprite.NewImages(w).Add("halves", halves)), Filter: sprite.Nearest},
	}, transform.Position{X: -20})
	rope := w.Spawn(cloth.Rope{Length: 10, Look: cloth.Look{Color: blue}}, transform.Position{X: 10, Y: 30}, transform.Scale{X: 2, Y: 2})
	check(g.Step(1))
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(4, 32, 12, 42), red)
	shot.ExpectOnly(image.Rect(12, 32, 20, 42), green)
	shot.Expect(image.Rect(40, 2, 44, 22), blue, 0)

	var snapshot archetypes.Snapshot
	check(w.Snapshot(&snapshot))
	must(g.Call("cloth.push", map[string]any{"entity": sheet, "by": v(8*60, 0)}))
	g.Frame(time.Second/60+time.Second/240).ExpectOnly(image.Rect(6, 32, 14, 42), red)
	g.Frame(time.Second/120).ExpectOnly(image.Rect(10, 32, 18, 42), red)

	check(w.Despawn(rope))
	g.Shot().ExpectOnly(image.Rectangle{}, blue)
	check(w.Restore(&snapshot))
	shot = g.Frame(0)
	shot.ExpectOnly(image.Rect(4, 32, 12, 42), red)
	shot.Expect(image.Rect(40, 2, 44, 22), blue, 0)

	check(archetypes.NewAccessor[archetypes.Disabled](w).Add(sheet, archetypes.Disabled{}))
	g.Shot().ExpectOnly(image.Rectangle{}, red)
	check(archetypes.NewAccessor[archetypes.Disabled](w).Remove(sheet))
	g.Shot().ExpectOnly(image.Rect(4, 32, 12, 42), red)

	w.Spawn(cloth.Collider{Radius: 3}, transform.Position{X: 11, Y: 15})
	*archetypes.Resource[cloth.Weather](w) = cloth.Weather{Gravity: v(0, -500), Wind: v(9, 0), Gusts: 1}
	frame := func() { check(g.Advance(time.Second / 50)) }
	for range 3 {
		frame()
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}
	if errs := g.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
}
