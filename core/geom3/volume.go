package geom3

import "math"

// Ray is half a line in the world.
type Ray struct {
	Origin    Point `doc:"Where it starts."`
	Direction Vec3  `doc:"Which way it goes."`
}

// At returns the point that is t times the direction from the origin.
func (r Ray) At(t float32) Point { return r.Origin.Add(r.Direction.Scale(t)) }

// Crossing returns the least and greatest t, not below zero, at which origin + t × direction is in the box, if there are any.
func (b Box) Crossing(origin, direction Vec3) (enter, leave float32, ok bool) {
	leave = math.MaxFloat32
	for _, a := range [3][4]float32{
		{origin.X, direction.X, b.Min.X, b.Max.X}, {origin.Y, direction.Y, b.Min.Y, b.Max.Y}, {origin.Z, direction.Z, b.Min.Z, b.Max.Z},
	} {
		from, step, low, high := a[0], a[1], a[2], a[3]
		if !(low <= high) || step == 0 && !(from >= low && from <= high) {
			return 0, 0, false
		}
		if step != 0 {
			low, high = (low-from)/step, (high-from)/step
			enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
		}
	}
	return enter, leave, enter <= leave
}

// Plane bounds the half of space where Normal · point + Offset is not negative. With a unit Normal, that sum is the distance.
type Plane struct {
	Normal Vec3
	Offset float32
}

// Frustum is what a view can see: the space inside six planes with unit normals. The zero Frustum holds everything.
type Frustum [6]Plane

// HitsSphere reports whether a sphere may reach into the frustum. Near an edge, it can say so of one that does not.
func (f *Frustum) HitsSphere(center Vec3, radius float32) bool {
	for i := range f {
		if !(f[i].Normal.Dot(center)+f[i].Offset >= -radius) {
			return false
		}
	}
	return true
}

// HitsBox is [Frustum.HitsSphere] for a box.
func (f *Frustum) HitsBox(b Box) bool {
	center, half := b.Center(), b.Size().Scale(0.5)
	for i := range f {
		if !(f[i].Normal.Dot(center)+f[i].Offset >= -f[i].Normal.abs().Dot(half)) {
			return false
		}
	}
	return true
}
