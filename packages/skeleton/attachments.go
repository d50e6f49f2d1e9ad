package skeleton

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/skeleton/internal/bones"
)

// A part is a checked attachment, with its bones by number; -1 is the skeleton's own space.
type part struct {
	Attachment
	bone int
	skin []int
	// shares has the given weights of each vertex.
	shares [][]share
}

// mostShares is how many bones can move one vertex.
const mostShares = 4

type share struct {
	bone   int
	weight float32
}

func (b builder) addParts(d *Definition) error {
	triangles, vertices := 0, 0
	for i, a := range d.Attachments {
		at := path{"attachments", i}
		p, err := b.part(a, at)
		if err != nil {
			return err
		}
		triangles, vertices = triangles+len(p.Triangles)/3, vertices+len(p.Vertices)
		if max(triangles, vertices) > maxTriangles {
			return at.errorf("this brings the skeleton to %d triangles and %d vertices, and the most of each is %d", triangles, vertices, maxTriangles)
		}
		b.parts = append(b.parts, p)
	}
	return nil
}

func (b builder) part(a Attachment, at path) (p part, err error) {
	p = part{Attachment: a, bone: -1}
	p.Angle, p.Skin, p.Vertices, p.Triangles = b.angle(a.Angle), nil, slices.Clone(a.Vertices), slices.Clone(a.Triangles)
	if a.Bone != "" {
		if p.bone, err = b.bone(a.Bone, at.to("bone")); err != nil {
			return p, err
		}
	}
	for i, name := range a.Skin {
		bone, err := b.bone(name, at.to("skin", i))
		if err != nil {
			return p, err
		} else if !slices.Contains(p.skin, bone) {
			p.skin = append(p.skin, bone)
		}
	}
	for i, v := range a.Vertices {
		shares, err := b.shares(v.Weights, at.to("vertices", i, "weights"))
		if err != nil {
			return p, err
		}
		p.shares, p.Vertices[i].Weights = append(p.shares, shares), nil
	}
	for i, corner := range a.Triangles {
		if corner < 0 || corner >= len(a.Vertices) {
			return p, at.to("triangles", i).errorf("there is no vertex %d among the %d, which count from 0", corner, len(a.Vertices))
		}
	}
	switch {
	case len(a.Triangles)%3 != 0:
		return p, at.to("triangles").errorf("there are %d numbers, which is not three for each triangle", len(a.Triangles))
	case min(a.Columns, a.Rows) < 0 || max(a.Columns, a.Rows) > 128:
		return p, at.errorf("the grid is %d by %d, and each side must be from 0 to 128", a.Columns, a.Rows)
	case len(a.Vertices) == 0:
		p.makeGrid()
	case len(a.Vertices) < 3:
		return p, at.to("vertices").errorf("a mesh needs at least three")
	case a.Width != 0 || a.Height != 0 || a.Columns != 0 || a.Rows != 0:
		return p, at.errorf("a mesh has its shape from its vertices, so it takes no width, height, columns or rows")
	default:
		p.Width, p.Height = 1, 1
		for i := 2; len(a.Triangles) == 0 && i < len(a.Vertices); i++ {
			p.Triangles = append(p.Triangles, 0, i-1, i)
		}
	}
	return p, nil
}

func (b builder) shares(weights map[string]float32, at path) (shares []share, err error) {
	var sum float32
	for _, name := range sorted(weights) {
		s := share{weight: weights[name]}
		if s.bone, err = b.bone(name, at.to(name)); err != nil {
			return nil, err
		} else if s.weight < 0 {
			return nil, at.to(name).errorf("the weight is negative")
		} else if s.weight > 0 {
			shares, sum = append(shares, s), sum+s.weight
		}
	}
	if len(shares) > mostShares {
		return nil, at.errorf("%d bones move the vertex, and the most is %d", len(shares), mostShares)
	}
	// Thirds are written as 0.33.
	if len(weights) > 0 && fmath.Abs(sum-1) > 0.021 {
		return nil, at.errorf("the weights add up to %g, not 1", sum)
	}
	return normalized(shares), nil
}

func normalized(shares []share) []share {
	var sum float32
	for _, s := range shares {
		sum += s.weight
	}
	for i := range shares {
		shares[i].weight /= sum
	}
	return shares
}

// makeGrid covers a square of side 1, since the size may depend on an image that has yet to load.
func (p *part) makeGrid() {
	cells := 1
	if len(p.skin) > 0 {
		cells = 8
	}
	columns, rows := cmp.Or(p.Columns, cells), cmp.Or(p.Rows, cells)
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float32(column)/float32(columns), float32(row)/float32(rows)
			if i := len(p.Vertices); row < rows && column < columns {
				p.Triangles = append(p.Triangles, i, i+1, i+columns+1, i+1, i+columns+2, i+columns+1)
			}
			p.Vertices = append(p.Vertices, Vertex{X: u - 0.5, Y: 0.5 - v, U: u, V: v})
		}
	}
	p.shares = make([][]share, len(p.Vertices))
}

func (r *Rig) restFrame(bone int) bones.Frame {
	if bone < 0 {
		return bones.Identity()
	}
	return r.rest[bone]
}

// weigh shares a point of the rest pose among the nearest bones of a skin. A steep fall with distance keeps the
// middle of a limb rigid, and blends over about the limb's own width at a joint.
func (r *Rig) weigh(point geom.Vec2, skin []int) []share {
	shares := make([]share, len(skin))
	for i, bone := range skin {
		from := r.rest[bone].Position
		span, along := r.tree.Tip(r.rest, bone).Sub(from), float32(0)
		if span.LengthSquared() > 0 {
			along = fmath.Clamp(point.Sub(from).Dot(span)/span.LengthSquared(), 0, 1)
		}
		// The second term stops the weights from jumping at a joint, for points on the bones themselves.
		shares[i] = share{bone, max(point.Sub(from.Add(span.Scale(along))).LengthSquared()+float32(span.LengthSquared()/256), 1e-12)}
	}
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(a.weight, b.weight) })
	shares = shares[:min(len(shares), mostShares)]
	nearest := shares[0].weight
	for i, s := range shares {
		shares[i].weight = fmath.Pow(nearest/s.weight, 3)
	}
	return normalized(slices.DeleteFunc(shares, func(s share) bool { return s.weight < 0.002 }))
}
