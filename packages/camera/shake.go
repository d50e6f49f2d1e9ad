package camera

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Shake is the event that shakes a camera. It fades out, and several add up.
type Shake struct {
	Camera    archetypes.Entity `doc:"Which one; none means every one on the screen."`
	Strength  float32           `weft:"min=0" doc:"The furthest that the view strays, in units; zero means 8."`
	Angle     float32           `weft:"min=0" doc:"The furthest that it turns, in radians."`
	Seconds   float32           `weft:"min=0" doc:"How long it lasts; zero means 0.4."`
	Frequency float32           `weft:"min=0" doc:"About how many jolts there are in a second; zero means 25."`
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
