package transform3d

import "github.com/weft-engine/weft/core/geom3"

// A Pose is a position, a rotation and a scale together. It scales first, then turns, then moves.
type Pose struct {
	Position geom3.Point `doc:"The origin."`
	Rotation geom3.Quat  `doc:"The turn."`
	Scale    geom3.Vec3  `doc:"The stretch along the pose's own axes."`
}

func identity() Pose { return Pose{Rotation: geom3.Quat{W: 1}, Scale: geom3.Vec3{X: 1, Y: 1, Z: 1}} }

// Forward returns the direction in which the pose looks: its own -Z.
func (p Pose) Forward() geom3.Vec3 { return p.Rotation.Rotate(geom3.Vec3{Z: -1}) }

// Placement returns the pose as a matrix.
func (p Pose) Placement() Placement {
	x, y, z := axesOf(p.Rotation.Normalize(), p.Scale)
	return Placement{p.Position, [3]geom3.Vec3{x, y, z}}
}

// axesOf is [geom3.Quat.Basis], scaled, for a turn of length 1. Unlike an array, its results stay in registers.
func axesOf(q geom3.Quat, scale geom3.Vec3) (right, up, back geom3.Vec3) {
	x, y, z := float32(2*q.X), float32(2*q.Y), float32(2*q.Z)
	xx, yy, zz := float32(q.X*x), float32(q.Y*y), float32(q.Z*z)
	xy, xz, yz := float32(q.X*y), float32(q.X*z), float32(q.Y*z)
	wx, wy, wz := float32(q.W*x), float32(q.W*y), float32(q.W*z)
	return geom3.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy}.Scale(scale.X),
		geom3.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx}.Scale(scale.Y),
		geom3.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy}.Scale(scale.Z)
}

// A Placement is a matrix from an entity's own space to the world. Unlike a [Pose], it can be sheared, as a turned child
// of a stretched parent is.
type Placement struct {
	Position geom3.Point `doc:"The origin."`
	// Basis has the entity's own X, Y and Z axes.
	Basis [3]geom3.Vec3 `weft:"-"`
}

// From returns the matrix from the entity's own space to the world as seen from an origin, such as a view's eye.
func (p *Placement) From(origin geom3.Point) geom3.Affine {
	return geom3.Axes(p.Basis, p.Position.Sub(origin))
}

// Apply takes a point from the entity's own space to the world.
func (p *Placement) Apply(point geom3.Point) geom3.Point {
	along := func(origin float64, x, y, z float32) float64 {
		return origin + (float64(float64(x)*point.X) + float64(float64(y)*point.Y) + float64(float64(z)*point.Z))
	}
	x, y, z := p.Basis[0], p.Basis[1], p.Basis[2]
	return geom3.Point{X: along(p.Position.X, x.X, y.X, z.X), Y: along(p.Position.Y, x.Y, y.Y, z.Y), Z: along(p.Position.Z, x.Z, y.Z, z.Z)}
}

func (p *Placement) vector(v geom3.Vec3) geom3.Vec3 {
	return p.Basis[0].Scale(v.X).Add(p.Basis[1].Scale(v.Y)).Add(p.Basis[2].Scale(v.Z))
}

func (p *Placement) child(local Placement) Placement {
	for i, v := range local.Basis {
		local.Basis[i] = p.vector(v)
	}
	local.Position = p.Apply(local.Position)
	return local
}

func (p *Placement) pose() Pose {
	_, turn, scale := p.From(p.Position).Decompose()
	return Pose{p.Position, turn, scale}
}
