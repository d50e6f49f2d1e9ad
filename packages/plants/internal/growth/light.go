package growth

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
)

const cells = 10

// A thicket is a grid over a plant, of how much leaf is in each cell and of the sky that reaches it.
type thicket struct {
	least, cell geom3.Vec3
	leaf        [cells][cells][cells]float32
	sky         [cells][cells][cells]geom3.Vec3
	open        [cells][cells][cells]float32
}

// light darkens what is deep in the crown, and turns the foliage's normals to where the crown is open, so that it is
// lit as a few soft masses and not as a heap of cards.
func (g *grower) light() {
	t := &thicket{least: g.Bounds.Min, cell: g.Bounds.Size().Max(geom3.Vec3{X: 0.01, Y: 0.01, Z: 0.01}).Scale(1.0 / cells)}
	var crown geom3.Vec3
	for i := range g.Foliage.Quads {
		q := &g.Foliage.Quads[i]
		c := &q.Corners
		area := c[1].Position.Sub(c[0].Position).Cross(c[2].Position.Sub(c[0].Position)).Length()
		t.around(q.Middle(), func(x, y, z int, weight float32) { t.leaf[x][y][z] += weight * area })
		crown = crown.Add(q.Middle().Scale(1 / float32(len(g.Foliage.Quads))))
	}
	t.trace()
	size := t.cell.Scale(cells)
	g.corners(func(q *Quad, c *Corner) {
		var sky geom3.Vec3
		t.around(c.Position, func(x, y, z int, weight float32) {
			sky = sky.Add(t.sky[x][y][z].Scale(weight))
			c.Open += t.open[x][y][z] * weight
		})
		c.Open = min(c.Open*(0.85+0.4*max(c.Position.Y/g.Height, 0)), 1)
		if q.Organ != Stem {
			out := c.Position.Sub(crown)
			out = unit(geom3.Vec3{X: out.X / size.X / size.X, Y: out.Y / size.Y / size.Y, Z: out.Z / size.Z / size.Z})
			out = unit(out.Scale(0.6).Add(sky.Scale(2.5)).Add(up(0.3)))
			// A little of the card's own facing tells it from its neighbours.
			face := q.Face()
			if face.Dot(q.Middle().Sub(crown).Add(up(size.Y*0.1))) < 0 {
				face = face.Scale(-1)
			}
			c.Normal = unit(out.Add(face.Scale(0.5)))
		}
	})
	if g.TipColor.A == 0 {
		return
	}
	for i := range g.Foliage.Quads {
		if q := &g.Foliage.Quads[i]; q.Organ == Spray || q.Organ == Strip {
			open := (q.Corners[0].Open + q.Corners[3].Open) / 2
			q.Color = q.Color.Lerp(g.TipColor, fmath.Clamp(open*1.6-0.75, 0, 0.7))
		}
	}
}

// around visits the eight cells nearest to a point, with weights that add up to 1.
func (t *thicket) around(p geom3.Vec3, visit func(x, y, z int, weight float32)) {
	p = p.Sub(t.least)
	var first [3]int
	var weights [3][2]float32
	for axis, v := range [3]float32{p.X / t.cell.X, p.Y / t.cell.Y, p.Z / t.cell.Z} {
		v = within(v-0.5, 0, cells-1.001)
		first[axis] = int(v)
		weights[axis] = [2]float32{1 - (v - float32(int(v))), v - float32(int(v))}
	}
	for i := range 8 {
		x, y, z := i&1, i>>1&1, i>>2
		visit(first[0]+x, first[1]+y, first[2]+z, weights[0][x]*weights[1][y]*weights[2][z])
	}
}

// trace looks from each cell to 14 of its neighbours and beyond. The sky counts for more than the ground.
func (t *thicket) trace() {
	ways := [...][3]int{
		{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1},
		{1, 1, 1}, {1, 1, -1}, {-1, 1, 1}, {-1, 1, -1}, {1, -1, 1}, {1, -1, -1}, {-1, -1, 1}, {-1, -1, -1},
	}
	// A card is half holes, and is seen aslant.
	blocking := 0.2 / (t.cell.X * t.cell.Y * t.cell.Z)
	for _, way := range ways {
		step := geom3.Vec3{X: float32(way[0]), Y: float32(way[1]), Z: float32(way[2])}
		length, direction := step.Mul(t.cell).Length(), step.Normalize()
		for i := range cells * cells * cells {
			x, y, z := i/cells/cells, i/cells%cells, i%cells
			leaf := t.leaf[x][y][z] / 4
			for a, b, c := x+way[0], y+way[1], z+way[2]; uint(a) < cells && uint(b) < cells && uint(c) < cells; a, b, c = a+way[0], b+way[1], c+way[2] {
				leaf += t.leaf[a][b][c]
			}
			depth := leaf * length * blocking
			passed := 1 / (1 + depth + depth*depth/2) / float32(len(ways))
			t.open[x][y][z] += passed * (1 + 0.7*float32(way[1]))
			t.sky[x][y][z] = t.sky[x][y][z].Add(direction.Scale(passed))
		}
	}
}
