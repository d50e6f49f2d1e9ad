package input

import (
	"slices"

	"github.com/weft-engine/weft/core/geom"
)

// MaxFingers is the most fingers that are down at once. Further ones are ignored.
const MaxFingers = 10

type finger struct {
	id           int
	pixel, world geom.Vec2
	// points is set for the finger that stands in for the mouse.
	points bool
}

// Touch puts a finger down on a pixel, which shows a place in the world, or moves it there if it is down.
// Any number will do for the finger, as long as no other one that is down has it.
func (l *Live) Touch(id int, pixel, world geom.Vec2) {
	r, i := l.router, l.router.finger(id)
	if !finite(pixel) || !finite(world) || i < 0 && len(r.fingers) == MaxFingers {
		return
	}
	e := Event{Kind: TouchMoved, Finger: id, Pixel: pixel, World: world}
	if i < 0 {
		i, e.Kind, r.fingers = len(r.fingers), TouchBegan, append(r.fingers, finger{id: id})
		r.change(0, func(s *State) { s.LastUsed = Touchscreen })
	}
	f := &r.fingers[i]
	f.pixel, f.world = pixel, world
	if !r.offer(e) && e.Kind == TouchBegan && !r.sources[touchscreen].down.has(MouseLeft) {
		f.points = true
		r.press(touchscreen, MouseLeft)
	}
	if f.points {
		r.point(world)
	}
}

// Lift takes a finger off the screen. If it is not down, Lift does nothing.
func (l *Live) Lift(id int) {
	r, i := l.router, l.router.finger(id)
	if i < 0 {
		return
	}
	f := r.fingers[i]
	r.fingers = slices.Delete(r.fingers, i, i+1)
	r.offer(Event{Kind: TouchEnded, Finger: id, Pixel: f.pixel, World: f.world})
	if f.points {
		r.release(touchscreen, MouseLeft)
	}
}

func (r *router) finger(id int) int {
	return slices.IndexFunc(r.fingers, func(f finger) bool { return f.id == id })
}
