package camera

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Shake is the event that shakes a camera. It fades out, and several add up. A tick that a rollback runs again
// does not start the same shake twice.
type Shake struct {
	Camera    archetypes.Entity `doc:"Which one; none means every one on the screen."`
	Strength  float32           `weft:"min=0" doc:"The furthest that the view strays, in units; zero means 8."`
	Angle     float32           `weft:"min=0" doc:"The furthest that it turns, in radians."`
	Seconds   float32           `weft:"min=0" doc:"How long it lasts; zero means 0.4."`
	Frequency float32           `weft:"min=0" doc:"About how many jolts there are in a second; zero means 25."`
}

// A rollback can move a shake by echoTicks, and it is still the same one. None goes back further than memoryTicks.
const echoTicks, memoryTicks = 6, 128

// tremors gathers shakes after each tick, since by PreRender those of ticks that a rollback has run again look new.
type tremors struct {
	monitor core.Monitor
	events  *archetypes.Receiver[Shake]
	due     []Shake
	recent  []tremor
}

type tremor struct {
	camera archetypes.Entity
	tick   int
}

func (t *tremors) gather() {
	for _, s := range t.events.Read() {
		now := tremor{s.Camera, t.monitor.Ticks()}
		t.recent = slices.DeleteFunc(t.recent, func(r tremor) bool { return r.tick < now.tick-memoryTicks })
		echo := t.monitor.Repeating() && slices.ContainsFunc(t.recent, func(r tremor) bool {
			return r.camera == now.camera && max(r.tick-now.tick, now.tick-r.tick) <= echoTicks
		})
		if !echo {
			t.due = append(t.due, s)
		}
		if !slices.Contains(t.recent, now) {
			t.recent = append(t.recent, now)
		}
	}
}

// take returns the shakes that start in this frame.
func (t *tremors) take() []Shake {
	t.gather()
	due := t.due
	t.due = due[:0]
	return due
}

// A shaker holds one camera's shakes. A ninth takes the place of the weakest.
type shaker struct {
	shakes [8]shaking
	count  uint64
}

type shaking struct {
	Shake
	age  float32
	seed uint64
}

// left returns the part of the shake's strength that remains.
func (s *shaking) left() float32 {
	if !(s.age < s.Seconds) {
		return 0
	}
	part := 1 - s.age/s.Seconds
	return part * part
}

func (k *shaker) add(s Shake) {
	s.Strength, s.Seconds, s.Frequency = cmp.Or(s.Strength, 8), cmp.Or(s.Seconds, 0.4), cmp.Or(s.Frequency, 25)
	if !fmath.Finite(s.Strength + s.Angle + s.Seconds + s.Frequency) {
		return
	}
	weakest := &k.shakes[0]
	for i := range k.shakes {
		if other := &k.shakes[i]; other.left()*other.Strength < weakest.left()*weakest.Strength {
			weakest = other
		}
	}
	k.count++
	*weakest = shaking{Shake: s, seed: k.count}
}

func (k *shaker) advance(seconds float32) (offset geom.Vec2, angle float32) {
	for i := range k.shakes {
		s := &k.shakes[i]
		if s.left() == 0 {
			continue
		}
		s.age += seconds
		// Noise is smooth, so it looks the same at any frame rate. It seldom goes past a half, hence the gain.
		wave := func(row float32) float32 {
			return fmath.Clamp(2*fmath.Noise2(s.seed, s.age*s.Frequency, row), -1, 1) * s.left()
		}
		offset, angle = offset.Add(geom.Vec2{X: wave(0.5), Y: wave(10.5)}.Scale(s.Strength)), angle+wave(20.5)*s.Angle
	}
	return offset, angle
}
