//go:build !js

package webtest

import "strings"

// KeyDown presses the key with a KeyboardEvent's code, such as "KeyA" or "ArrowLeft". A letter's key types it.
// Like all events here, it goes in where the system's would, and the page cannot tell it from a player's.
func (b *Browser) KeyDown(code string) {
	b.t.Helper()
	b.key("keyDown", code)
}

// KeyUp lets a key go.
func (b *Browser) KeyUp(code string) {
	b.t.Helper()
	b.key("keyUp", code)
}

// Tap presses and releases some keys, one after the other.
func (b *Browser) Tap(codes ...string) {
	b.t.Helper()
	for _, code := range codes {
		b.KeyDown(code)
		b.KeyUp(code)
	}
}

func (b *Browser) key(kind, code string) {
	b.t.Helper()
	event := Params{"type": kind, "code": code, "key": code}
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		event["key"], event["text"], event["windowsVirtualKeyCode"] = strings.ToLower(letter), strings.ToLower(letter), int(letter[0])
	}
	b.Send("Input.dispatchKeyEvent", event)
}

// MoveMouse goes to a place, in points from the page's top left.
func (b *Browser) MoveMouse(x, y int) {
	b.t.Helper()
	b.Send("Input.dispatchMouseEvent", Params{"type": "mouseMoved", "x": x, "y": y})
}

// Click clicks "left", "middle", "right", "back" or "forward" at a place.
func (b *Browser) Click(button string, x, y int) {
	b.t.Helper()
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.Send("Input.dispatchMouseEvent", Params{"type": kind, "x": x, "y": y, "button": button, "clickCount": 1})
	}
}

// Touch sends "touchStart", "touchMove" or "touchEnd", with each finger's number and place.
func (b *Browser) Touch(kind string, fingers ...[3]int) {
	b.t.Helper()
	points := []Params{}
	for _, f := range fingers {
		points = append(points, Params{"id": f[0], "x": f[1], "y": f[2]})
	}
	b.Send("Input.dispatchTouchEvent", Params{"type": kind, "touchPoints": points})
}
