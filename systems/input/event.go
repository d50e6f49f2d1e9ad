package input

import (
	"slices"

	"github.com/weft-engine/weft/core/geom"
)

// An Event is one thing that a player did, on its way to the game: see [Live.Intercept].
type Event struct {
	Kind   EventKind
	Button Button
	Player int
	// Pixel is where the pointer or the finger is, from the screen's top left, and World is the same place in the world.
	Pixel, World geom.Vec2
	Wheel        geom.Vec2
	// Text is valid UTF-8. If it was pasted it can have line ends and tabs, but no other control character.
	Text string
	// Finger tells the fingers that are down apart.
	Finger int
	// Shift, Control and Alt say which of those keys are held. The Command or Windows key counts as Control.
	Shift, Control, Alt bool
}

// An EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event. Those that end something (ButtonReleased, PointerLeft, TouchEnded and FocusLost) reach every
// interceptor and the game, whatever is returned, so that nothing sticks.
const (
	ButtonPressed EventKind = iota
	// ButtonRepeated comes from a held key. Gamepads do not repeat.
	ButtonRepeated
	// ButtonReleased also comes when a gamepad is unplugged, and after FocusLost.
	ButtonReleased
	// PointerMoved comes in every frame from a window, since what lies under a still pointer changes: compare Pixel.
	// Taking it makes HasPointer false for the game, unless the game is in the middle of a drag.
	PointerMoved
	PointerLeft
	WheelTurned
	Typed
	// TouchBegan is a new finger. The first that nobody takes also works the game's pointer and [MouseLeft].
	TouchBegan
	TouchMoved
	TouchEnded
	// FocusLost says that whatever was under way is cancelled: the releases that follow are no clicks.
	FocusLost
)

// A Layer is an interceptor's place in the queue for events: the lowest is first.
type Layer int

// The layers of the engine's packages. Any number between them will do too.
const (
	// RebindLayer is where the button for a new binding is awaited.
	RebindLayer Layer = 100 * (iota + 1)
	InterfaceLayer
	// OnScreenLayer has the sticks and buttons that are drawn for a touchscreen.
	OnScreenLayer
	GestureLayer
)

type interceptor struct {
	layer Layer
	fn    func(Event) bool
}

// Intercept has fn hear of each event before the game does, and take it from the later layers and the game by returning
// true. Call it while registering. Fn runs as the event comes, on the game's goroutine, while no system is running.
// It can feed in events of its own.
func (l *Live) Intercept(layer Layer, fn func(Event) bool) {
	r := l.router
	at := slices.IndexFunc(r.interceptors, func(other interceptor) bool { return other.layer > layer })
	if at < 0 {
		at = len(r.interceptors)
	}
	r.interceptors = slices.Insert(r.interceptors, at, interceptor{layer, fn})
}

// offer completes an event, and reports whether an interceptor took it.
func (r *router) offer(e Event) bool {
	down := &r.sources[keyboard].down
	e.Shift, e.Alt = down.has(KeyLeftShift) || down.has(KeyRightShift), down.has(KeyLeftAlt) || down.has(KeyRightAlt)
	e.Control = down.has(KeyLeftControl) || down.has(KeyRightControl) || down.has(KeyLeftSuper) || down.has(KeyRightSuper)
	if e.Kind < TouchBegan {
		e.Pixel, e.World = r.pixel, r.world
	}
	ends := e.Kind == ButtonReleased || e.Kind == PointerLeft || e.Kind >= TouchEnded
	for _, i := range r.interceptors {
		if i.fn(e) && !ends {
			return true
		}
	}
	return false
}
