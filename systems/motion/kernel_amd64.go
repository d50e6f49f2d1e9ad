package motion

import (
	"github.com/weft-engine/weft/core/geom"
	"golang.org/x/sys/cpu"
)

// advance is advanceGo, on the vector unit where there is one. GODEBUG=cpu.avx2=off turns that off.
func advance(positions, velocities []geom.Vec2, seconds float32) bool {
	if !cpu.X86.HasAVX2 || len(velocities) == 0 {
		return advanceGo(positions, velocities, seconds)
	}
	positions = positions[:len(velocities)]
	return advanceAVX2(&positions[0], &velocities[0], len(velocities), seconds)
}

//go:noescape
func advanceAVX2(positions, velocities *geom.Vec2, n int, seconds float32) bool
