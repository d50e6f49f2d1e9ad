package geometry

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

// Box returns a box around the origin. Each face shows the whole texture, upright on the sides.
func Box(size geom3.Vec3) *Geometry {
	g, half := &Geometry{}, size.Scale(0.5)
	for _, f := range [6][2]geom3.Vec3{
		{{Z: 1}, {Y: 1}}, {{X: 1}, {Y: 1}}, {{Z: -1}, {Y: 1}}, {{X: -1}, {Y: 1}}, {{Y: 1}, {Z: -1}}, {{Y: -1}, {Z: 1}},
	} {
		normal, up := f[0], f[1]
		g.sheet(1, 1, func(_ int, uv geom.Vec2) (geom3.Vec3, geom3.Vec3, geom.Vec2) {
			return normal.Add(up.Cross(normal).Scale(uv.X + uv.X - 1)).Add(up.Scale(1 - uv.Y - uv.Y)).Mul(half), normal, uv
		})
	}
	return g
}

// Plane returns a level rectangle around the origin that faces up, with the top of the texture to the north. It is cut into
// from 1 to 1,024 cells along each side.
func Plane(width, depth float32, cells int) *Geometry {
	g, cells := &Geometry{}, min(max(cells, 1), mostSides)
	g.sheet(cells, cells, func(_ int, uv geom.Vec2) (geom3.Vec3, geom3.Vec3, geom.Vec2) {
		return geom3.Vec3{X: (uv.X - 0.5) * width, Z: (uv.Y - 0.5) * depth}, geom3.Vec3{Y: 1}, uv
	})
	return g
}

// Sphere returns a ball around the origin, with its poles along Y. Like each round primitive, it has from 3 to 1,024 sides,
// and its texture wraps once around it from the north.
func Sphere(radius float32, sides int) *Geometry {
	return lathe(sides, arc(geom.Vec2{}, radius, 0, 1, max(around(sides)/2, 2), 0, 1))
}

// Cylinder returns an upright cylinder around the origin, with both ends closed.
func Cylinder(radius, height float32, sides int) *Geometry {
	top, out := height/2, geom.Vec2{X: 1}
	return lathe(sides, []ring{{geom.Vec2{X: radius, Y: top}, out, 0}, {geom.Vec2{X: radius, Y: -top}, out, 1}}, lid(radius, top, 1), lid(radius, -top, -1))
}

// Cone returns a closed cone that points up, with the origin at half its height.
func Cone(radius, height float32, sides int) *Geometry {
	top, slant := height/2, geom3.Vec3{X: height, Y: radius}.Normalize()
	out := geom.Vec2{X: slant.X, Y: slant.Y}
	return lathe(sides, []ring{{geom.Vec2{Y: top}, out, 0}, {geom.Vec2{X: radius, Y: -top}, out, 1}}, lid(radius, -top, -1))
}

// Capsule returns an upright capsule around the origin. Its height includes the round ends, and is at least twice the radius.
func Capsule(radius, height float32, sides int) *Geometry {
	straight, steps := float32(height/2)-radius, max(around(sides)/4, 1)
	if !(straight > 0) {
		return Sphere(radius, sides)
	}
	end := radius / height
	return lathe(sides, append(arc(geom.Vec2{Y: straight}, radius, 0, 0.5, steps, 0, end), arc(geom.Vec2{Y: -straight}, radius, 0.5, 1, steps, 1-end, 1)...))
}

// Torus returns a level ring around the origin. The radius reaches to the middle of the tube, whose own radius is tube.
func Torus(radius, tube float32, sides int) *Geometry {
	return lathe(sides, arc(geom.Vec2{X: radius}, tube, 0, 2, max(around(sides)/2, 3), 0, 1))
}

const mostSides = 1024

func around(sides int) int { return min(max(sides, 3), mostSides) }

// A ring is a point of an outline that is spun around Y, with X away from the axis.
type ring struct {
	at, normal geom.Vec2
	v          float32
}

// halfTurns is exact at whole numbers, so that seams and poles close.
func halfTurns(x float32) (sin, cos float32) {
	if whole := int(x); float32(whole) == x {
		return 0, float32(1 - whole%2*2)
	}
	return fmath.SinCos(x * math.Pi)
}

// arc goes down a circle from its top, by angles in half turns.
func arc(center geom.Vec2, radius, from, to float32, steps int, firstV, lastV float32) []ring {
	rings := make([]ring, steps+1)
	for i := range rings {
		t := float32(i) / float32(steps)
		sin, cos := halfTurns(fmath.Lerp(from, to, t))
		normal := geom.Vec2{X: sin, Y: cos}
		rings[i] = ring{center.Add(normal.Scale(radius)), normal, fmath.Lerp(firstV, lastV, t)}
	}
	return rings
}

// lid is a disc that faces up for 1 and down for -1.
func lid(radius, y, facing float32) []ring {
	middle, rim := ring{at: geom.Vec2{Y: y}, normal: geom.Vec2{Y: facing}}, ring{geom.Vec2{X: radius, Y: y}, geom.Vec2{Y: facing}, 0.5}
	if facing > 0 {
		return []ring{middle, rim}
	}
	return []ring{rim, middle}
}

// lathe spins an outline and its lids, which show a disc of the texture.
func lathe(sides int, outline []ring, lids ...[]ring) *Geometry {
	g := &Geometry{}
	for i, rings := range append([][]ring{outline}, lids...) {
		g.sheet(around(sides), len(rings)-1, func(row int, uv geom.Vec2) (geom3.Vec3, geom3.Vec3, geom.Vec2) {
			r := rings[row]
			sin, cos := halfTurns(uv.X + uv.X)
			if uv.Y = r.v; i > 0 {
				uv = geom.Vec2{X: 0.5 - float32(sin*r.v), Y: 0.5 - float32(cos*r.v*r.normal.Y)}
			}
			spin := func(v geom.Vec2) geom3.Vec3 { return geom3.Vec3{X: -sin * v.X, Y: v.Y, Z: -cos * v.X} }
			return spin(r.at), spin(r.normal), uv
		})
	}
	return g
}

// sheet adds a grid whose columns go right and whose rows go down, as seen from the front. Triangles with no area are left out.
func (g *Geometry) sheet(columns, rows int, vertex func(row int, uv geom.Vec2) (position, normal geom3.Vec3, at geom.Vec2)) {
	first := len(g.Positions)
	for row := range rows + 1 {
		for column := range columns + 1 {
			p, n, uv := vertex(row, geom.Vec2{X: float32(column) / float32(columns), Y: float32(row) / float32(rows)})
			g.Positions, g.Normals, g.UVs = append(g.Positions, p), append(g.Normals, n), append(g.UVs, uv)
		}
	}
	if g.Indices == nil {
		g.Indices = []uint32{}
	}
	for cell := range rows * columns {
		top := uint32(first + cell + cell/columns)
		low := top + uint32(columns) + 1
		for _, t := range [2][3]uint32{{top, low, low + 1}, {top, low + 1, top + 1}} {
			if a, b, c := g.Positions[t[0]], g.Positions[t[1]], g.Positions[t[2]]; a != b && b != c && c != a {
				g.Indices = append(g.Indices, t[:]...)
			}
		}
	}
}
