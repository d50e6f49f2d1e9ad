//go:build !purego

package geom

import "golang.org/x/sys/cpu"

func bounds(points []Vec2) Rect {
	if len(points) < 4 || !cpu.X86.HasAVX2 {
		return boundsPortable(points)
	}
	var r Rect
	boundsAVX2(&r, points)
	return r
}

// boundsAVX2 needs at least four points.
//
//go:noescape
func boundsAVX2(r *Rect, points []Vec2)
