package input

import (
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// MaxText is the most bytes of text in one event, tick or frame. The rest is dropped.
const MaxText = 64 << 10

// Live is the presentation resource through which events come in. A window, or a test, feeds it between frames.
// PreRender reads its State, which is the first player's and covers the time since the last frame, not the last tick.
// The keyboard, the mouse and the touchscreen are the first player's. Values that are not finite are ignored.
type Live struct {
	State
	DeadZone float32 `weft:"min=0,max=0.9" doc:"How far a stick can lean and still count as upright; zero means 0.2."`
	NoRumble bool    `doc:"Keeps every gamepad still."`
	Captured bool    `doc:"Whether the window has captured the cursor. PreRender can change that here, without linking the window."`

	router *router
}

// Player returns any player's state for this frame: the zero State if there is no such player.
func (l *Live) Player(n int) State { return l.seen(n, forFrame) }

// Sampled returns the state that a player's devices gave for the latest tick. It is for the source of another kind of
// input record, which is made from this one.
func (l *Live) Sampled(n int) State { return l.seen(n, forTick) }

func (l *Live) seen(player, by int) State {
	if player < 0 || player >= core.MaxPlayers {
		return State{}
	}
	return l.router.players[player].seen[by]
}

// Press puts a button down, for the first player. If it is down already, or is no button, Press does nothing.
func (l *Live) Press(b Button) { l.router.press(keyboard, b) }

// Repeat is a held key's repeat. If the key is up, it does nothing.
func (l *Live) Repeat(b Button) {
	r, s := l.router, &l.router.sources[keyboard]
	if s.down.has(b) && !r.offer(Event{Kind: ButtonRepeated, Button: b}) && s.passed.has(b) {
		r.change(0, func(s *State) { s.repeated.add(b) })
	}
}

// Release lets a button up. If it is up already, Release does nothing.
func (l *Live) Release(b Button) { l.router.release(keyboard, b) }

// ReleaseAll lets go of every button, stick and finger, as when the window loses the focus.
func (l *Live) ReleaseAll() {
	r := l.router
	r.offer(Event{Kind: FocusLost})
	for len(r.fingers) > 0 {
		l.Lift(r.fingers[0].id)
	}
	for from := range r.sources {
		r.rest(from)
	}
}

// Point puts the pointer at a place in the world, unknown to the interface. It is for tests.
func (l *Live) Point(at geom.Vec2) {
	if finite(at) {
		l.router.world = at
		l.router.point(at)
	}
}

// PointAt puts the pointer on a pixel, counted from the screen's top left, which shows a place in the world.
func (l *Live) PointAt(pixel, world geom.Vec2) {
	if !finite(pixel) || !finite(world) {
		return
	}
	r, held := l.router, &l.router.sources[keyboard].passed
	r.pixel, r.world = pixel, world
	if r.offer(Event{Kind: PointerMoved}) && !held.has(MouseLeft) && !held.has(MouseRight) && !held.has(MouseMiddle) {
		r.leave()
	} else {
		r.point(world)
	}
}

// Leave takes the pointer off the game.
func (l *Live) Leave() {
	l.router.offer(Event{Kind: PointerLeft})
	l.router.leave()
}

func (r *router) point(at geom.Vec2) {
	r.change(0, func(s *State) { s.Pointer, s.HasPointer = at, true })
}

func (r *router) leave() {
	if !r.sources[touchscreen].down.has(MouseLeft) {
		r.change(0, func(s *State) { s.HasPointer = false })
	}
}

// Move adds to the mouse's motion, without changing where the pointer is.
func (l *Live) Move(by geom.Vec2) {
	if finite(by) {
		l.router.change(0, func(s *State) { s.Motion = s.Motion.Add(by) })
	}
}

// Scroll turns the wheel, which also taps [WheelUp] or [WheelDown].
func (l *Live) Scroll(by geom.Vec2) {
	if !finite(by) || l.router.offer(Event{Kind: WheelTurned, Wheel: by}) {
		return
	}
	tap := WheelUp
	if by.Y < 0 {
		tap = WheelDown
	}
	l.router.change(0, func(s *State) {
		if s.Wheel = s.Wheel.Add(by); by.Y != 0 {
			s.pressed.add(tap)
			s.released.add(tap)
		}
	})
}

// Type enters text, typed or pasted. Line ends become \n, and control characters other than that and the tab are dropped.
func (l *Live) Type(text string) {
	text = strings.Map(func(c rune) rune {
		switch {
		case c == '\r':
			return '\n'
		case unicode.IsControl(c) && c != '\n' && c != '\t':
			return -1
		}
		return c
	}, strings.ReplaceAll(shortened(text), "\r\n", "\n"))
	if text != "" && !l.router.offer(Event{Kind: Typed, Text: text}) {
		l.router.change(0, func(s *State) { s.Text = shortened(s.Text + text) })
	}
}

func shortened(text string) string { return strings.ToValidUTF8(text[:min(len(text), MaxText)], "") }

func finite(v geom.Vec2) bool { return fmath.Finite(v.X) && fmath.Finite(v.Y) }
