//go:build !amd64 || purego

package geom

func bounds(points []Vec2) Rect { return boundsPortable(points) }
