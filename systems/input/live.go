package input

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Live is the presentation resource through which the first player's events come in. A window, or a test, calls its
// methods between frames. PreRender reads its State, which covers the time since the last frame, not the last tick.
// Values that are not finite are ignored.
type Live struct {
	State
	// pending collects what the next tick and the next frame will see.
	pending [2]State
}

const (
	forTick = iota
	forFrame
)

// Press puts a button down. If it is down already, or is [NoButton] or no button at all, Press does nothing.
func (l *Live) Press(b Button) {
	if b == NoButton || b >= buttonCount {
		return
	}
	for i := range l.pending {
		if s := &l.pending[i]; !s.held.has(b) {
			s.held.add(b)
			s.pressed.add(b)
		}
	}
}

// Release lets a button up. If it is up already, Release does nothing.
func (l *Live) Release(b Button) {
	for i := range l.pending {
		if s := &l.pending[i]; s.held.has(b) {
			s.held.remove(b)
			s.released.add(b)
		}
	}
}

// ReleaseAll lets every button up, as when the window loses the focus.
func (l *Live) ReleaseAll() {
	for b := range buttonCount {
		l.Release(b)
	}
}

// Point puts the pointer at a place in the world.
func (l *Live) Point(at geom.Vec2) {
	for i := 0; i < len(l.pending) && finite(at); i++ {
		l.pending[i].Pointer, l.pending[i].HasPointer = at, true
	}
}

// Leave takes the pointer off the game.
func (l *Live) Leave() {
	for i := range l.pending {
		l.pending[i].HasPointer = false
	}
}

// Move adds to the mouse's motion, without changing where the pointer is.
func (l *Live) Move(by geom.Vec2) {
	for i := 0; i < len(l.pending) && finite(by); i++ {
		l.pending[i].Motion = l.pending[i].Motion.Add(by)
	}
}

// Scroll turns the wheel.
func (l *Live) Scroll(by geom.Vec2) {
	for i := 0; i < len(l.pending) && finite(by); i++ {
		l.pending[i].Wheel = l.pending[i].Wheel.Add(by)
	}
}

func finite(v geom.Vec2) bool { return fmath.Finite(v.X) && fmath.Finite(v.Y) }

func beginFrame(l *Live) { l.State = l.pending[forFrame].take() }

type sampler struct{ live *Live }

func (s sampler) Sample(player int, record *State) {
	if player == 0 {
		*record = s.live.pending[forTick].take()
	}
}
