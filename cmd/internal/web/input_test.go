package web_test

import (
	"fmt"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
	"github.com/weft-engine/weft/systems/input"
)

// codes has a KeyboardEvent's code for each key, from input.KeyLeft on.
const codes = `ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
	ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight ContextMenu CapsLock NumLock ScrollLock PrintScreen Pause
	Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash IntlBackslash F1 - - F4 F5 F6 F7 F8 F9 F10 F11 F12
	Numpad0 - - - - - - - - Numpad9 NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter NumpadEqual`

func (r *rig) keys() {
	want := []string{"'a'", "'7'"}
	r.Tap("KeyA", "Digit7", "AudioVolumeMute")
	for i, code := range strings.Fields(codes) {
		if code != "-" {
			r.Tap(code)
			want = append(want, fmt.Sprintf("'%v'", input.KeyLeft+input.Button(i)))
		}
	}
	r.Until("String(Object.keys(probe().taps).sort()) == [" + strings.Join(want, ",") + "].sort()")

	r.KeyDown("KeyW")
	r.Until("probe().held == '[w]'")
	r.Eval(`document.hasFocus = () => false, dispatchEvent(new Event("blur"))`)
	r.Until("probe().held == '[]' && !probe().window.Focused")
	r.Eval("delete document.hasFocus")
}

func (r *rig) mouse() {
	for _, button := range []string{"left", "right", "middle", "back"} {
		r.Click(button, 100, 50)
	}
	r.Send("Input.dispatchMouseEvent", webtest.Params{"type": "mouseWheel", "x": 100, "y": 50, "deltaX": 100, "deltaY": -200})
	r.Until("['Left', 'Right', 'Middle', 'Back'].every((b) => probe().taps['mouse' + b] == 1) && probe().wheel.X == 1 && probe().wheel.Y == 2")
	equal(r.t, r.Eval("probe().last.Pointer"), `{"X":-60,"Y":50}`)
}

func (r *rig) fingers() {
	r.Send("Emulation.setTouchEmulationEnabled", webtest.Params{"enabled": true, "maxTouchPoints": 5})
	r.Touch("touchStart", [3]int{4, 150, 90}, [3]int{9, 170, 90})
	r.Until("probe().held == '[mouseLeft]' && probe().last.LastUsed == 2")
	r.Touch("touchMove", [3]int{4, 150, 90}, [3]int{9, 230, 90})
	r.Touch("touchEnd")
	r.Until("Math.abs(probe().pinch - Math.log(4)) < 1e-4 && probe().taps.mouseLeft == 2 && probe().held == '[]'")
	r.Send("Emulation.setTouchEmulationEnabled", webtest.Params{"enabled": false})
}

func (r *rig) text() {
	r.Send("Browser.grantPermissions", webtest.Params{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}})
	r.Tap("KeyX")
	r.order("Copy: 'ß\\n'")
	equal(r.t, r.Text("navigator.clipboard.readText()"), "ß\n")
	r.order("Typing: true")
	r.Tap("KeyH", "KeyI")
	r.Send("Input.imeSetComposition", webtest.Params{"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
	r.Send("Input.insertText", webtest.Params{"text": "日本"})
	r.Send("Input.dispatchKeyEvent", webtest.Params{"type": "rawKeyDown", "key": "v", "modifiers": 2, "commands": []string{"paste"}})
	r.Until("probe().text == 'hi日本ß\\n'")
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		r.Send("Input.dispatchKeyEvent", webtest.Params{"type": kind, "key": "Enter"}) // As a phone sends it.
	}
	r.Until("probe().taps.enter == 2")
	r.order("Typing: false")
}

// Chromium offers no way to plug a gamepad in, so this stands in for its API.
const fakeGamepad = `
	globalThis.pad = {
		id: "Pad", mapping: "standard", connected: false, axes: [0, 0, 0, 0],
		buttons: Array.from({length: 17}, () => ({pressed: false, value: 0})),
		vibrationActuator: {playEffect: async (...effect) => (globalThis.effect = effect)},
	};
	navigator.getGamepads = () => [null, pad];`

func (r *rig) gamepad() {
	r.Eval("pad.connected = true")
	for place, name := range strings.Fields("South East West North LeftBumper RightBumper LeftTrigger RightTrigger Back Start LeftStick RightStick Up Down Left Right Guide") {
		r.Eval(fmt.Sprintf("pad.buttons = pad.buttons.map((_, i) => ({pressed: i == %d, value: Number(i == %[1]d)}))", place))
		r.Until("probe().held == '[gamepad" + name + "]'")
	}
	r.Eval("pad.axes = [0, -1, 1, 0]")
	r.Until("probe().held == '[gamepadGuide leftStickUp rightStickRight]'")
	r.order("Rumble: {Strong: 1, Weak: 0.5, Seconds: 0.25}")
	equal(r.t, r.Eval("effect"), `["dual-rumble",{"duration":250,"strongMagnitude":1,"weakMagnitude":0.5}]`)
	r.Eval("pad.connected = false")
	r.Until("probe().held == '[]' && !probe().last.HasGamepad")
}

func (r *rig) capture() {
	r.order("Window: {CursorMode: 2}")
	r.Click("left", 100, 50)
	r.Until("document.pointerLockElement == weft.canvas && !probe().last.HasPointer")
	r.MoveMouse(100, 50)
	r.order("")
	r.Eval("globalThis.from = probe().motion")
	r.MoveMouse(130, 40)
	r.Until("probe().motion.X - from.X == 30 && probe().motion.Y - from.Y == 10")
	r.Eval("document.exitPointerLock()")
	r.Until("probe().taps.escape == 2")

	r.order("Window: {CursorMode: 0, Fullscreen: true}")
	r.Tap("KeyA")
	r.Until("document.fullscreenElement")
	r.order("")
	r.Eval("document.exitFullscreen()")
	r.Until("!probe().window.Fullscreen")
}
