package water

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

const waveCount = 8

// A wave is one train of crests. Its phase at a position, relative to the eye, is number·position + phase.
type wave struct {
	number geom.Vec2
	phase  float32
	height float32
}

// uniform is Sea in water.wgsl.
type uniform struct {
	waves   [waveCount]wave
	breeze  float32
	mirrors uint32
	sway    float32
	_       uint32
}

// swell returns the waves round an eye at a time. Their lengths and directions never change, since the least turn would
// sweep the crests along far from the origin. The wind only chooses how high each is.
func swell(eye geom3.Point, seconds float64, wind geom.Vec2) (u uniform) {
	const (
		gravity     = 9.81
		goldenAngle = 2.399963229728653
		fullGale    = 14 // metres a second
	)
	speed := wind.Length()
	if !(speed < math.MaxFloat32) {
		wind, speed = geom.Vec2{}, 0
	}
	u.breeze = min(speed/fullGale, 1)
	length := 13.0
	for i := range u.waves {
		z, x := math.Sincos(goldenAngle * float64(i))
		number := 2 * math.Pi / length
		// Long waves need more wind than short ones, and all grow most when it is behind them.
		behind := 0.5 + 0.5*(float32(x)*wind.X+float32(z)*wind.Y)/(speed+0.5)
		raised := min(speed*speed/float32(4*length), 1)
		u.waves[i] = wave{
			number: geom.Vec2{X: float32(x * number), Y: float32(z * number)},
			phase:  float32(math.Mod(number*(x*eye.X+z*eye.Z)-math.Sqrt(gravity*number)*seconds, 2*math.Pi)),
			height: (0.004 + (0.02+0.1*u.breeze)*raised*behind*behind) / float32(number),
		}
		length *= 0.69
	}
	return u
}
