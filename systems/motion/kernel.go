package motion

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
)

// advanceGo adds velocity times seconds to each position, and reports whether any velocity is other than zero.
// It is the twin of the vector kernel: the two give the same bits.
func advanceGo(positions, velocities []geom.Vec2, seconds float32) bool {
	positions = positions[:len(velocities)]
	var bits uint32
	for i, v := range velocities {
		p := &positions[i]
		p.X += float32(v.X * seconds)
		p.Y += float32(v.Y * seconds)
		bits |= math.Float32bits(v.X) | math.Float32bits(v.Y)
	}
	return bits<<1 != 0
}
