package ui_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func TestClicksStopAtTheInterface(t *testing.T) {
	p := play(t, `{"pointerOnly": true, "gap": 0, "align": "start", "children": [
		{"name": "go", "type": "button", "text": "Go", "width": 100, "height": 50},
		{"name": "off", "type": "button", "width": 100, "height": 50, "disabled": true},
		{"name": "plate", "color": "#123456", "width": 100, "height": 50},
		{"name": "words", "type": "label", "text": "Score"},
		{"name": "ghost", "type": "button", "width": 100, "height": 50, "passThrough": true}]}`)
	p.click("go")
	p.heard("activated go -1 0")
	equal(t, "whether the game has the pointer", archetypes.Resource[input.State](p.World()).HasPointer, false)
	p.click("off")
	p.click("plate")
	p.live.Scroll(geom.Vec2{Y: -1})
	p.step()
	p.heard()
	p.click("words")
	p.click("ghost")
	p.clickAt(300, 200)
	p.live.Scroll(geom.Vec2{Y: -1})
	p.step()
	p.heard("game mouseLeft", "game mouseLeft", "game mouseLeft", "game wheelDown")

	// A HUD leaves the keys alone, even after a click on it.
	p.click("go")
	p.tap(input.KeySpace, input.KeyDown, input.GamepadSouth, input.KeyEscape)
	p.heard("activated go -1 0", "game space", "game down", "game gamepadSouth", "game escape")

	for _, cancel := range []func(){func() { p.point(300, 25) }, p.live.ReleaseAll} {
		p.point(50, 25)
		p.live.Press(input.MouseLeft)
		cancel()
		p.live.Release(input.MouseLeft)
		p.step()
		p.heard()
	}

	// One finger on the game does not keep another from a button.
	p.live.Touch(1, geom.Vec2{X: 300, Y: 200}, geom.Vec2{})
	p.live.Touch(2, geom.Vec2{X: 50, Y: 25}, geom.Vec2{})
	p.live.Lift(2)
	p.live.Lift(1)
	p.step()
	p.heard("activated go -1 0", "game mouseLeft")
	equal(t, "what a lifted finger hovers over", p.Hovered(), 0)
}

func TestNotices(t *testing.T) {
	var got []string
	p := playWith(t, files{"a.gui": `{"children": [{"name": "a", "type": "button"}, {"name": "b", "type": "toggle"}]}`}, fixture{more: func(r *core.Registrar) {
		showing(r)
		r.System(phases.PreRender, func(notices *archetypes.Receiver[ui.Notice], names *archetypes.Reader[core.Name]) {
			for _, n := range notices.Read() {
				name, _ := names.Get(n.Entity)
				got = append(got, n.Kind.Names()[n.Kind]+" "+string(name))
			}
		})
	}})
	p.click("a")
	p.tap(input.KeyDown, input.KeyEnter)
	if want := []string{"hovered a", "pressed a", "activated a", "focused b", "changed b"}; !slices.Equal(got, want) {
		t.Errorf("the notices are %q, want %q", got, want)
	}
}

func TestSlider(t *testing.T) {
	// The knob's radius is 10, so its middle goes from 10 to 210.
	p := play(t, `{"width": 220, "anchor": "topLeft", "children": [
		{"name": "volume", "type": "slider", "bind": "game.State.volume"},
		{"name": "lives", "type": "slider", "bind": "game.State.lives"},
		{"name": "own", "type": "slider", "min": -1, "max": 1, "step": 0.1}]}`)
	p.point(60, 16)
	p.live.Press(input.MouseLeft)
	p.point(110, 200)
	p.point(160, 200)
	p.step()
	p.heard("changed volume -1 1.5")
	p.point(999, 200)
	p.live.Release(input.MouseLeft)
	p.step()
	equal(t, "the volume", p.state.Volume, 2)
	p.tap(input.KeyRight, input.KeyLeft, input.KeyDown, input.GamepadRight, input.KeyDown, input.KeyRight, input.KeyRight, input.KeyRight)
	p.heard("changed volume -1 2", "changed volume -1 1.9", "changed lives -1 4", "changed own -1 0.1", "changed own -1 0.2", "changed own -1 0.3")
	equal(t, "the lives", p.state.Lives, 4)

	// A frame with no tick keeps showing what the player set.
	p.live.Press(input.KeyUp)
	p.live.Press(input.KeyRight)
	must(t, p.Advance(0))
	shown, _ := p.Value(p.Find("lives"))
	equal(t, "the lives before the tick, and those shown", [2]int{p.state.Lives, int(shown)}, [2]int{4, 5})
}

func rows(n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(`{"type": "button", "height": 20, "name": "r` + string(rune('a'+i)) + `"},`)
	}
	return b.String()
}

func TestScrolling(t *testing.T) {
	// 400 units of rows in 100.
	p := play(t, `{"name": "list", "type": "list", "anchor": "topLeft", "width": 200, "height": 100, "padding": 0, "gap": 0, "children": [`+rows(20)+`]}`)
	scrolled := func(want float32) {
		t.Helper()
		equal(t, "the scroll", -p.rect("ra").Min.Y, want)
	}
	p.clickAt(50, 110)
	p.heard("game mouseLeft")

	p.point(50, 50)
	p.live.Scroll(geom.Vec2{Y: -1})
	p.rest()
	scrolled(56)
	p.clickAt(50, 10)
	p.heard("activated rd -1 0")
	p.live.Scroll(geom.Vec2{Y: -1e30})
	p.rest()
	scrolled(300)

	// A drag is no click, and one that has come to rest does not coast.
	p.point(50, 20)
	p.live.Press(input.MouseLeft)
	p.point(50, 90)
	p.rest()
	p.live.Release(input.MouseLeft)
	p.rest()
	scrolled(230)
	p.heard()

	// The thumb is 24 long, in a track of 84, so each pixel is 5 units.
	p.point(196, 60)
	p.live.Press(input.MouseLeft)
	p.point(196, 40)
	p.live.Release(input.MouseLeft)
	p.step()
	scrolled(130)

	for y := float32(90); y > 40; y -= 10 {
		p.live.Touch(1, geom.Vec2{X: 50, Y: y}, geom.Vec2{})
		p.step()
	}
	scrolled(170)
	p.live.Lift(1)
	p.rest()
	if got := -p.rect("ra").Min.Y; got < 220 {
		t.Errorf("a flung list has coasted only to %v", got)
	}

	p.Focus(p.Find("ra"))
	p.rest()
	scrolled(0)
	p.tap(slices.Repeat([]input.Button{input.KeyDown}, 6)...)
	p.rest()
	p.focused("rg")
	scrolled(40)
	p.tap(input.KeyPageDown)
	p.rest()
	scrolled(130)
	p.Reveal(p.Find("rt"))
	p.rest()
	scrolled(300)
}

func TestDropDown(t *testing.T) {
	p := play(t, `{"width": 200, "anchor": "topLeft", "children": [
		{"name": "mode", "type": "dropDown", "bind": "game.State.mode"},
		{"name": "name", "type": "dropDown", "bind": "game.State.name", "options": ["Ann", {"text": "Robert", "value": "bob"}]},
		{"name": "rate", "type": "dropDown", "bind": "game.State.rate", "options": [30, 60]},
		{"name": "word", "type": "dropDown", "bindOptions": "game.State.words"}]}`)
	p.reads("mode", "easy")
	p.reads("name", "")
	p.click("mode")
	// The options start at 51, and are 36 high; the third lies over another drop-down.
	p.clickAt(50, 51+2.5*36)
	p.heard("changed mode -1 2 hard")
	equal(t, "the mode", p.state.Mode, 2)
	p.reads("mode", "hard")

	p.click("mode")
	p.clickAt(390, 290)
	p.tap(input.KeyEnter, input.KeyUp, input.KeyEscape)
	p.heard()

	p.tap(input.KeyDown, input.GamepadSouth, input.GamepadDown, input.GamepadDown, input.GamepadSouth)
	p.tap(input.KeyDown, input.KeySpace, input.KeyEnd, input.KeyEnter, input.KeyDown, input.KeyEnter)
	p.heard("changed name -1 1 bob", "changed rate -1 1 60")
	p.reads("name", "Robert")
	equal(t, "the name", p.state.Name, "bob")
	equal(t, "the rate", p.state.Rate, 60)

	p.state.Words = strings.Fields("a b c d e f g h i j k l m n o p")
	p.step()
	p.reads("word", "a")
	p.click("word")
	p.live.Scroll(geom.Vec2{Y: -100})
	// It has opened upwards, and its last row ends 11 above the drop-down.
	p.clickAt(50, p.rect("word").Min.Y-20)
	p.heard("changed word -1 15 p")
}
