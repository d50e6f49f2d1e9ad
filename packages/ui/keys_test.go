package ui_test

import (
	"testing"

	"github.com/weft-engine/weft/systems/input"
)

func TestFocus(t *testing.T) {
	p := play(t, `{"width": 300, "children": [
		{"name": "top", "type": "button"},
		{"type": "grid", "columns": "3*1fr", "children": [
			{"name": "a", "type": "button"}, {"name": "b", "type": "button", "enabled": "!game.State.muted", "autofocus": true}, {"name": "c", "type": "button"},
			{"name": "d", "type": "button"}, {"name": "e", "type": "button", "disabled": true}, {"name": "f", "type": "button"}]}]}`)
	p.focused("b")
	for _, c := range []struct {
		press input.Button
		to    string
	}{
		{input.KeyRight, "c"},
		{input.GamepadDown, "f"},
		{input.LeftStickLeft, "d"},
		{input.KeyLeft, "f"},
		{input.KeyDown, "top"},
		{input.KeyRight, "top"},
		{input.KeyDown, "a"},
		{input.KeyUp, "top"},
		{input.KeyUp, "d"},
		{input.KeyTab, "f"},
		{input.KeyTab, "top"},
	} {
		p.tap(c.press)
		p.focused(c.to)
	}
	p.with(input.KeyLeftShift, input.KeyTab, input.KeyTab, input.KeyTab, input.KeyTab)
	p.focused("b")
	p.tap(input.KeySpace, input.GamepadSouth, input.KeyW, input.KeyEscape)
	p.heard("activated b -1 0", "activated b -1 0", "game w", "game escape")
	p.state.Muted = true
	p.step()
	p.focused("c")
}

func TestRepeat(t *testing.T) {
	p := play(t, `{"visible": "!game.State.muted", "children": [`+rows(12)+`]}`)
	p.live.Press(input.LeftStickDown)
	must(t, p.Step(20))
	p.focused("rb")
	// After 0.4 seconds it repeats ten times a second.
	must(t, p.Step(20))
	p.focused("re")
	p.live.Release(input.LeftStickDown)
	p.rest()
	p.focused("re")

	p.live.Press(input.KeyEnter)
	p.live.Repeat(input.KeyEnter)
	p.live.Press(input.KeyUp)
	p.live.Repeat(input.KeyUp)
	p.live.ReleaseAll()
	p.step()
	p.heard("activated re -1 0")
	p.focused("rc")

	p.state.Muted = true
	p.step()
	p.live.Press(input.KeyDown)
	p.state.Muted = false
	p.step()
	p.live.Repeat(input.KeyDown)
	p.heard("game down")
	p.focused("rc")
}

func TestDialog(t *testing.T) {
	p := play(t, `{"align": "start", "children": [
		{"name": "first", "type": "button"},
		{"name": "quit", "type": "button", "bind": "game.State.asking", "value": true, "back": true},
		{"name": "ask", "type": "dialog", "visible": "game.State.asking", "command": "game.note", "children": [
			{"name": "yes", "type": "button", "bind": "game.State.muted", "value": true}, {"name": "no", "type": "button"}]},
		{"name": "must", "type": "dialog", "required": true, "visible": "game.State.muted", "children": ["Wait"]}]}`)
	p.tap(input.KeyDown, input.KeyEscape)
	p.heard("activated quit -1 1 true")
	p.focused("yes")
	p.rest()
	equal(t, "the dialog's middle", p.rect("ask").Center().X, 200)
	p.click("first")
	p.tap(input.KeyTab, input.KeyTab, input.KeyUp)
	p.focused("no")
	p.heard()
	p.tap(input.GamepadEast)
	p.heard("dismissed ask -1 0", "note { 0 false none}")
	equal(t, "whether it is shown", p.shown("ask") || p.state.Asking, false)
	p.focused("quit")

	p.tap(input.KeyEnter, input.KeyEnter, input.KeyEscape, input.KeySpace)
	p.heard("activated quit -1 1 true", "activated yes -1 1 true")
	p.focused("")
	p.state.Muted = false
	p.step()
	p.focused("yes")
}

type clipboard struct{ text string }

func (c *clipboard) Rumble(int, input.Rumble) {}
func (c *clipboard) Copy(text string)         { c.text = text }

func TestTextField(t *testing.T) {
	p := play(t, `{"width": 300, "anchor": "topLeft", "children": [
		{"name": "name", "type": "textField", "bind": "game.State.name", "maxLength": 16, "command": "game.note", "args": {"text": "$value"}},
		{"name": "lives", "type": "textField", "bind": "game.State.lives"},
		{"name": "chat", "type": "textField", "pointerOnly": true}]}`)
	holds := func(want string) {
		t.Helper()
		p.reads("name", want)
		equal(t, "the field", p.state.Name, want)
	}
	equal(t, "whether text is wanted", p.live.Typing(), true)
	p.live.Type("one ")
	p.live.Type("two\tthree\n")
	p.tap(input.KeyW, input.KeySpace)
	p.heard("changed name -1 0 one two three")

	var board clipboard
	p.with(input.KeyLeftControl, input.KeyLeft)
	p.live.Press(input.KeyLeftShift)
	p.with(input.KeyLeftControl, input.KeyLeft)
	p.live.Release(input.KeyLeftShift)
	p.with(input.KeyLeftControl, input.KeyX)
	p.live.Serve(&board)
	equal(t, "the clipboard", board.text, "two ")
	holds("one three")
	p.tap(input.KeyEnd)
	p.typeText(" e\u0301👩‍👩‍👧 and much more")
	holds("one three e\u0301👩‍👩‍👧 and")
	p.with(input.KeyLeftControl, input.KeyBackspace)
	p.tap(input.KeyBackspace, input.KeyBackspace, input.KeyLeft, input.KeyDelete, input.KeyHome, input.KeyDelete)
	holds("ne three ")

	// Two clicks take a word, and a drag what it passes.
	p.clickAt(60, 20)
	p.clickAt(60, 20)
	p.typeText("w")
	holds("ne w ")
	p.rest()
	p.point(250, 20)
	p.live.Press(input.MouseLeft)
	p.point(-50, 20)
	p.live.Release(input.MouseLeft)
	p.typeText("Ann")
	p.state.Log = nil
	p.tap(input.KeyEnter)
	p.heard("submitted name -1 0 Ann", "note {Ann 0 false none}")
	p.state.Name = "Set by the game"
	p.step()
	p.typeText("!")
	holds("Set by the game!")

	p.tap(input.KeyTab, input.KeyBackspace)
	p.reads("lives", "")
	p.typeText("25")
	p.reads("lives", "25")
	equal(t, "the lives, within their limits", p.state.Lives, 9)
	p.tap(input.KeyEnter)
	p.reads("lives", "9")

	p.click("chat")
	p.typeText("hi")
	p.state.Log = nil
	p.tap(input.KeyEscape, input.KeyW)
	p.heard("game w")
	p.reads("chat", "hi")
	equal(t, "whether text is wanted", p.live.Typing(), false)
}
