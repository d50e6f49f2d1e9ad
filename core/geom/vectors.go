package geom

import "unsafe"

// A Vector is [Vec2], or a type defined as one, such as a position or a velocity.
type Vector interface {
	~struct {
		X float32 `doc:"Along X, to the right."`
		Y float32 `doc:"Along Y, upwards."`
	}
}

// Vectors returns the same memory as s, as plain vectors.
func Vectors[V Vector](s []V) []Vec2 {
	return unsafe.Slice((*Vec2)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}
