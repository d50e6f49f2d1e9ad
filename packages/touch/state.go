package touch

import (
	"slices"

	"github.com/weft-engine/weft/core/geom"
)

// State is what the fingers did during one tick. Its lists are valid for that tick only.
type State struct {
	Fingers  []Finger  `doc:"Those that are down, or were lifted in this tick, oldest first."`
	Gestures []Gesture `doc:"Those that were completed in this tick."`
	Pan      geom.Vec2 `doc:"How far the middle of all the fingers moved, in points, with Y up."`
	Pinch    float32   `doc:"How much the first two fingers spread: the natural logarithm of the ratio of their distances."`
	Twist    float32   `doc:"How far they turned about each other, in radians counter-clockwise."`
}

// A Finger is one touch.
type Finger struct {
	ID    int       `doc:"The same from when it begins until it ends."`
	At    geom.Vec2 `doc:"Where it is in the world."`
	Began bool      `doc:"Whether it came down in this tick."`
	Ended bool      `doc:"Whether it was lifted in this tick."`
}

// A Gesture is something that a lone finger has done.
type Gesture struct {
	Kind      Kind      `doc:"Which gesture."`
	At        geom.Vec2 `doc:"Where in the world the finger came down."`
	Direction geom.Vec2 `doc:"The way of a swipe on the screen: 1 long, with Y up."`
}

// A Kind says what a [Gesture] is.
type Kind uint8

// The gestures.
const (
	// Tap is a finger that is lifted within half a second, without having strayed more than 10 points.
	Tap Kind = iota
	// DoubleTap comes after the Tap of a finger that came down within 0.3 seconds and 40 points of the last.
	DoubleTap
	// LongPress comes once, when a finger has been still for half a second.
	LongPress
	// Swipe is a finger that is lifted within half a second, at least 50 points from where it came down.
	Swipe
)

// Names returns each gesture's name in files and scripts.
func (Kind) Names() []string { return []string{"tap", "doubleTap", "longPress", "swipe"} }

// Made returns the first gesture of a kind in this tick, and reports whether there is one.
func (s State) Made(kind Kind) (Gesture, bool) {
	for _, g := range s.Gestures {
		if g.Kind == kind {
			return g, true
		}
	}
	return Gesture{}, false
}

func state(_ struct{}, s State) State {
	s.Fingers, s.Gestures = slices.Clone(s.Fingers), slices.Clone(s.Gestures)
	return s
}
