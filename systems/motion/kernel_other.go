//go:build !amd64

package motion

import "github.com/weft-engine/weft/core/geom"

func advance(positions, velocities []geom.Vec2, seconds float32) bool {
	return advanceGo(positions, velocities, seconds)
}
