package ui_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func TestLayoutOfAFile(t *testing.T) {
	p := play(t, `{"name": "top", "padding": 10, "gap": 0, "children": [
		{"name": "bar", "type": "row", "height": 40, "gap": 10, "children": [
			{"name": "a", "width": 50}, {"type": "spacer"}, {"name": "b", "width": "25%", "margin": [5, 0]}]},
		{"name": "grid", "type": "grid", "columns": "100 2*1fr", "gap": 20, "grow": 1, "rows": "1fr 30", "children": [
			{"name": "c", "rowSpan": 2}, {"name": "d", "columnSpan": 2}, {"name": "e", "column": 3}]},
		{"name": "corner", "anchor": "bottomRight", "width": 30, "height": 20, "margin": 4, "offset": {"x": -1, "y": 2}},
		{"name": "gone", "height": 100, "hidden": true}
	]}`)
	p.at("top", 0, 0, 400, 300)
	p.at("a", 10, 10, 50, 40)
	p.at("b", 295, 15, 95, 30)
	p.at("c", 10, 50, 100, 240)
	p.at("d", 130, 50, 260, 190)
	p.at("e", 270, 260, 120, 30)
	p.at("corner", 355, 268, 30, 20)
	equal(t, "whether a hidden node is shown", p.shown("gone"), false)
}

func TestScaling(t *testing.T) {
	const gui = `{"name": "box", "anchor": "bottomRight", "width": 20, "height": 10, "margin": 5}`
	p := play(t, gui)
	screen, settings := archetypes.Resource[render.Screen](p.World()), archetypes.Resource[ui.Settings](p.World())
	p.at("box", 375, 285, 20, 10)
	screen.Scale = 2
	p.step()
	p.at("box", 350, 270, 40, 20)
	// 300 pixels are 100 units, so the width has room to spare.
	settings.Reference = geom.Vec2{X: 100, Y: 100}
	p.step()
	p.at("box", 325, 255, 60, 30)
	settings.Zoom = 2
	p.step()
	p.at("box", 250, 210, 120, 60)
	equal(t, "the scale", p.Scale(), 6)
	screen.Width, screen.Height = 0, 0
	p.step()
	p.at("box", 250, 210, 120, 60)

	playWith(t, files{"a.gui": gui}, fixture{ui.Package{Width: 800, Height: 450}, showing}).at("box", 388, 293, 10, 5)
}

func TestLabelsWrap(t *testing.T) {
	p := play(t, `{"width": 120, "align": "start", "children": [
		{"name": "one", "type": "label", "text": "word"},
		{"name": "three", "type": "label", "text": "wordiness wordiness wordiness"},
		{"name": "whole", "type": "label", "text": "wordiness wordiness wordiness", "noWrap": true}]}`)
	line := p.rect("one").Size().Y
	if got := p.rect("three").Size(); got.X != 120 || math.Abs(float64(got.Y-3*line)) > 2 {
		t.Errorf("the wrapped label is %v, and a line is %v high", got, line)
	}
	if got := p.rect("whole").Size(); got.X < 200 || got.Y > line+1 {
		t.Errorf("the unwrapped label is %v", got)
	}
}

func TestEntities(t *testing.T) {
	p := playWith(t, nil, fixture{})
	w := p.World()
	panel := w.Spawn(ui.Node{Width: 200, Padding: ui.All(10), Gap: ui.None}, core.Name("panel"))
	first := w.Spawn(ui.Button{}, ui.Node{Height: 40}, core.Name("first"), transform.Parent{Entity: panel})
	toggle := w.Spawn(ui.Toggle{}, ui.Node{Height: 60}, core.Name("toggle"), transform.Parent{Entity: panel})
	own := w.Spawn(ui.Toggle{}, ui.Node{Height: 20}, archetypes.Presentation{}, transform.Parent{Entity: panel})
	p.step()
	p.at("panel", 100, 80, 200, 140)
	p.at("toggle", 110, 130, 180, 60)

	toggles := archetypes.NewReader[ui.Toggle](w)
	p.point(200, 160)
	p.live.Press(input.MouseLeft)
	p.live.Release(input.MouseLeft)
	if got, _ := toggles.Get(toggle); got.On {
		t.Error("a simulated component changed outside a tick")
	}
	p.step()
	p.clickAt(200, 200)
	p.heard("changed toggle -1 1")
	for _, e := range []archetypes.Entity{toggle, own} {
		got, _ := toggles.Get(e)
		equal(t, "the toggle", got.On, true)
	}

	p.Node(own).Offset.X = 7
	equal(t, "a simulated widget's node", p.Node(toggle), nil)
	must(t, w.Despawn(first))
	p.step()
	p.at("toggle", 110, 110, 180, 60)
	r, _ := p.Rect(own)
	equal(t, "the moved widget's corner", r.Min, geom.Vec2{X: 117, Y: 170})

	must(t, w.Remove(toggle, reflect.TypeFor[transform.Parent]()))
	must(t, w.Add(panel, archetypes.Disabled{}))
	p.step()
	equal(t, "the middle of a root", p.rect("toggle").Center(), geom.Vec2{X: 200, Y: 150})
	_, shown := p.Rect(own)
	equal(t, "whether a disabled entity's child is shown", shown, false)
}

func TestWildNumbers(t *testing.T) {
	p := playWith(t, nil, fixture{})
	for _, x := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 3e38, -3e38, 1e-40} {
		l, c := ui.Length(x), render.Color{R: x, G: x, B: x, A: x}
		node := ui.Node{
			Width: l, MinHeight: l, MaxWidth: l, Margin: ui.All(x), Padding: ui.All(x), Gap: x, Grow: x, Shrink: x, FontSize: x, Fade: x, Z: x,
			Offset: geom.Vec2{X: x}, Color: c, Anchor: 200, Align: 99, Column: -5, RowSpan: math.MaxInt, Columns: "1fr auto",
		}
		parent := p.World().Spawn(node, ui.List{})
		node.Anchor, node.Columns = ui.InFlow, ""
		for _, kind := range []any{ui.Slider{Value: x, Min: x, Max: -x, Step: x}, ui.Progress{Value: x, Max: x}, ui.TextField{MaxLength: -1}, ui.DropDown{Selected: -3}} {
			p.World().Spawn(node, kind, ui.Label{Text: "a {b}", Values: []ui.Arg{{Name: "b", Number: float64(x), Format: "time"}}}, transform.Parent{Entity: parent})
		}
		*archetypes.Resource[ui.Settings](p.World()) = ui.Settings{Reference: geom.Vec2{X: x, Y: x}, Zoom: x}
		p.step()
		p.tap(input.KeyRight, input.KeyDown, input.KeyEnter, input.KeyTab, input.KeyEnter, input.KeyPageDown)
		p.clickAt(200, 150)
		before := p.Stats().Layouts
		p.step()
		if r, _ := p.Rect(parent); math.IsNaN(float64(r.Size().X+r.Size().Y)) || p.Stats().Layouts != before {
			t.Errorf("with %v the list is at %v, and is laid out %d times again", x, r, p.Stats().Layouts-before)
		}
		must(t, p.World().Despawn(parent))
	}
}
