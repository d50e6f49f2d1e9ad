package geom3

import "github.com/weft-engine/weft/core/fmath"

// Affine is a matrix that turns, stretches and moves, by rows. In WGSL its bytes are a mat3x4f m, to apply as
// vec4f(point, 1) * m.
type Affine [3][4]float32

// Identity returns the matrix that changes nothing.
func Identity() Affine { return Affine{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}} }

// Axes returns the matrix that takes the X, Y and Z axes to those of a basis, and zero to the origin.
func Axes(basis [3]Vec3, origin Vec3) Affine {
	x, y, z := basis[0], basis[1], basis[2]
	return Affine{{x.X, y.X, z.X, origin.X}, {x.Y, y.Y, z.Y, origin.Y}, {x.Z, y.Z, z.Z, origin.Z}}
}

// Compose returns the matrix that scales, then turns, then moves.
func Compose(move Vec3, turn Quat, scale Vec3) Affine {
	b := turn.Basis()
	return Axes([3]Vec3{b[0].Scale(scale.X), b[1].Scale(scale.Y), b[2].Scale(scale.Z)}, move)
}

// Column returns where m takes the X, Y or Z axis for 0 to 2, and the origin for 3.
func (m Affine) Column(i int) Vec3 { return Vec3{m[0][i], m[1][i], m[2][i]} }

// Mul returns the matrix that applies o and then m.
func (m Affine) Mul(o Affine) (out Affine) {
	for i := range m {
		a, b, c := m[i][0], m[i][1], m[i][2]
		out[i] = [4]float32{
			float32(a*o[0][0]) + float32(b*o[1][0]) + float32(c*o[2][0]),
			float32(a*o[0][1]) + float32(b*o[1][1]) + float32(c*o[2][1]),
			float32(a*o[0][2]) + float32(b*o[1][2]) + float32(c*o[2][2]),
			float32(a*o[0][3]) + float32(b*o[1][3]) + float32(c*o[2][3]) + m[i][3],
		}
	}
	return out
}

// Apply returns where m takes a point.
func (m Affine) Apply(point Vec3) Vec3 { return m.ApplyVector(point).Add(m.Column(3)) }

// ApplyVector returns a displacement turned and stretched by m, but not moved.
func (m Affine) ApplyVector(v Vec3) Vec3 {
	return Vec3{
		Vec3{m[0][0], m[0][1], m[0][2]}.Dot(v), Vec3{m[1][0], m[1][1], m[1][2]}.Dot(v), Vec3{m[2][0], m[2][1], m[2][2]}.Dot(v),
	}
}

// Determinant returns how many times larger m makes a volume. It is negative if m mirrors.
func (m Affine) Determinant() float32 { return m.Column(0).Dot(m.Column(1).Cross(m.Column(2))) }

// Inverse returns the matrix that undoes m. If m flattens space, the result is not finite.
func (m Affine) Inverse() (out Affine) {
	x, y, z, k := m.Column(0), m.Column(1), m.Column(2), 1/m.Determinant()
	for i, row := range [3]Vec3{y.Cross(z).Scale(k), z.Cross(x).Scale(k), x.Cross(y).Scale(k)} {
		out[i] = [4]float32{row.X, row.Y, row.Z, -row.Dot(m.Column(3))}
	}
	return out
}

// Decompose is the inverse of [Compose]. Shear is lost, and a mirror is put in the scale along X.
func (m Affine) Decompose() (move Vec3, turn Quat, scale Vec3) {
	axes := [3]Vec3{m.Column(0), m.Column(1), m.Column(2)}
	scale = Vec3{axes[0].Length(), axes[1].Length(), axes[2].Length()}
	for i := range axes {
		axes[i] = axes[i].Normalize()
	}
	if axes[0].Dot(axes[1].Cross(axes[2])) < 0 {
		scale.X, axes[0] = -scale.X, axes[0].Scale(-1)
	}
	// An axis that is scaled to nothing is made up from the others.
	for i := range axes {
		next, last := &axes[(i+1)%3], &axes[(i+2)%3]
		if axes[i] != (Vec3{}) && *next == (Vec3{}) && *last == (Vec3{}) {
			*next = axes[i].across()
		}
	}
	for i := range axes {
		if axes[i] == (Vec3{}) {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3]).Normalize()
		}
	}
	return m.Column(3), turnOf(axes[0], axes[1], axes[2]), scale
}

// Box is an upright box. One whose Min is above its Max along any axis is empty.
type Box struct {
	Min Vec3 `doc:"The least corner."`
	Max Vec3 `doc:"The greatest corner."`
}

// Bounds returns the smallest box that holds the points: the zero Box if there are none.
func Bounds(points []Vec3) (b Box) {
	for i, p := range points {
		if i == 0 {
			b = Box{p, p}
		}
		b = Box{b.Min.Min(p), b.Max.Max(p)}
	}
	return b
}

// Center returns the middle of the box.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the box's length along each axis.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Union returns the smallest box that holds both.
func (b Box) Union(o Box) Box { return Box{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Transformed returns the smallest box that holds b after m.
func (b Box) Transformed(m Affine) Box {
	center, half := m.Apply(b.Center()), b.Size().Scale(0.5)
	var reach [3]float32
	for i, row := range m {
		reach[i] = Vec3{fmath.Abs(row[0]), fmath.Abs(row[1]), fmath.Abs(row[2])}.Dot(half)
	}
	half = Vec3{reach[0], reach[1], reach[2]}
	return Box{center.Sub(half), center.Add(half)}
}
