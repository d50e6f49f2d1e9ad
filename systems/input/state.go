package input

import "github.com/weft-engine/weft/core/geom"

// State is what one player did during one tick, less what the interface took.
type State struct {
	Pointer    geom.Vec2 `doc:"Where the pointer is in the world, or was last seen."`
	HasPointer bool      `doc:"Whether the pointer is over the game, and not over its interface."`
	Motion     geom.Vec2 `doc:"How far the mouse moved, in points, with Y up. It goes on while the cursor is captured."`
	Wheel      geom.Vec2 `doc:"How many notches the wheel turned; away from the player is positive Y."`
	Analog
	HasGamepad bool   `doc:"Whether the player has a gamepad plugged in."`
	LastUsed   Device `doc:"What the player last pressed, for choosing prompts."`
	Text       string `doc:"What was typed or pasted, while typing is on."`

	held, pressed, released, repeated buttons
}

// Analog holds a gamepad's sticks and triggers.
type Analog struct {
	LeftStick    geom.Vec2 `doc:"At most 1 long, with Y up."`
	RightStick   geom.Vec2 `doc:"At most 1 long, with Y up."`
	LeftTrigger  float32   `doc:"From 0 to 1."`
	RightTrigger float32   `doc:"From 0 to 1."`
}

// lane returns the number that an analog button reads, and the sign of its direction. For any other button it is nil.
func (a *Analog) lane(b Button) (value *float32, sign float32) {
	switch {
	case b == GamepadLeftTrigger:
		return &a.LeftTrigger, 1
	case b == GamepadRightTrigger:
		return &a.RightTrigger, 1
	case b < LeftStickLeft || b > RightStickUp:
		return nil, 0
	}
	n := b - LeftStickLeft
	return [...]*float32{&a.LeftStick.X, &a.LeftStick.Y, &a.RightStick.X, &a.RightStick.Y}[n/2], [...]float32{-1, 1}[n%2]
}

// buttons has a bit for each value of [Button].
type buttons [4]uint64

func (s *buttons) has(b Button) bool { return s[b>>6]&(1<<(b&63)) != 0 }
func (s *buttons) add(b Button)      { s[b>>6] |= 1 << (b & 63) }
func (s *buttons) remove(b Button)   { s[b>>6] &^= 1 << (b & 63) }

// Down reports whether a button is held. One that was pressed and released since the last tick counts as held for this one.
// A trigger, or a direction of a stick, is down from half way.
func (s State) Down(b Button) bool { return s.held.has(b) || s.pressed.has(b) }

// Pressed reports whether a button went down since the last tick. A held key's repeats do not count.
func (s State) Pressed(b Button) bool { return s.pressed.has(b) }

// Repeated is [State.Pressed], but a held key's repeats count, as they should for Backspace.
func (s State) Repeated(b Button) bool { return s.pressed.has(b) || s.repeated.has(b) }

// Released reports whether a button came up since the last tick.
func (s State) Released(b Button) bool { return s.released.has(b) }

// Held reports whether a button is still held at the end of the time that the state covers.
func (s State) Held(b Button) bool { return s.held.has(b) }

// Value returns how far a trigger or a stick is pushed in a button's direction, from 0 to 1. Other buttons give 1 while they are down.
func (s State) Value(b Button) float32 {
	if value, sign := s.lane(b); value != nil && *value*sign > 0 {
		return *value * sign
	}
	if s.Down(b) {
		return 1
	}
	return 0
}

// Axis returns the value of the positive button less that of the negative one: for two keys, -1, 0 or 1.
func (s State) Axis(negative, positive Button) float32 {
	return float32(s.Value(positive)) - float32(s.Value(negative))
}

// take returns the state and starts the next one, in which only what lasts carries over.
func (s *State) take() State {
	taken := *s
	*s = State{Pointer: s.Pointer, HasPointer: s.HasPointer, Analog: s.Analog, HasGamepad: s.HasGamepad, LastUsed: s.LastUsed, held: s.held}
	return taken
}
