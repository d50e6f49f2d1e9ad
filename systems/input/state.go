package input

import "github.com/weft-engine/weft/core/geom"

// State is what one player did during one tick.
type State struct {
	Pointer    geom.Vec2 `doc:"Where the pointer is in the world, or was last seen."`
	HasPointer bool      `doc:"Whether the pointer is over the game."`
	Motion     geom.Vec2 `doc:"How far the mouse moved, in points, with Y up. It goes on while the cursor is captured."`
	Wheel      geom.Vec2 `doc:"How many notches the wheel turned; away from the player is positive Y."`

	held, pressed, released buttons
}

// buttons has a bit for each value of [Button].
type buttons [4]uint64

func (s *buttons) has(b Button) bool { return s[b>>6]&(1<<(b&63)) != 0 }
func (s *buttons) add(b Button)      { s[b>>6] |= 1 << (b & 63) }
func (s *buttons) remove(b Button)   { s[b>>6] &^= 1 << (b & 63) }

// Down reports whether a button is held. One that was pressed and released since the last tick counts as held for this one.
func (s State) Down(b Button) bool { return s.held.has(b) || s.pressed.has(b) }

// Pressed reports whether a button went down since the last tick. A held key's repeats do not count.
func (s State) Pressed(b Button) bool { return s.pressed.has(b) }

// Released reports whether a button came up since the last tick.
func (s State) Released(b Button) bool { return s.released.has(b) }

// Axis returns -1, 0 or 1, for which of two buttons is down.
func (s State) Axis(negative, positive Button) float32 {
	var axis float32
	if s.Down(negative) {
		axis--
	}
	if s.Down(positive) {
		axis++
	}
	return axis
}

// take returns the state and starts the next one, in which only what lasts carries over.
func (s *State) take() State {
	taken := *s
	*s = State{Pointer: s.Pointer, HasPointer: s.HasPointer, held: s.held}
	return taken
}
