package mesh

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/mesh/internal/drawlist"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

type columns struct {
	Mesh   []Mesh              `weft:"read"`
	Drawn  []transform3d.Drawn `weft:"read"`
	Tint   []Tint              `weft:"read,optional"`
	Finish []Finish            `weft:"read,optional"`
	Layer  []render.Layer      `weft:"read,optional"`
	Skin   []Skin              `weft:"read,optional"`
	Morph  []Morph             `weft:"read,optional"`

	Span       archetypes.Span
	Reshaped   archetypes.Changes[Mesh]
	Moved      archetypes.Changes[transform3d.Drawn]
	Tinted     archetypes.Changes[Tint]
	Refinished archetypes.Changes[Finish]
	Relayered  archetypes.Changes[render.Layer]
}

// A chunk is what is kept of one chunk of entities. Each row has a slot among the instances.
type chunk struct {
	block *drawlist.Block
	// rows has the look of each, or nil if it is hidden; and looks has each of those once.
	rows, looks []*look
	// seen is the last frame in which it had entities.
	seen uint64
	// due is set if it must be written in this frame, and posed if that is so in every frame, since it can be skinned or morphed.
	due, posed bool
}

// resolve finds the looks of some meshes.
func (ch *chunk) resolve(ls *looks, meshes []Mesh) {
	for _, l := range ch.looks {
		l.users--
	}
	clear(ch.rows)
	clear(ch.looks)
	ch.rows, ch.looks = ch.rows[:0], ch.looks[:0]
	ls.listings++
	for i := range meshes {
		l := ls.find(&meshes[i])
		if l.listed != ls.listings {
			l.listed, l.users, ch.looks = ls.listings, l.users+1, append(ch.looks, l)
		}
		if meshes[i].Hidden {
			l = nil
		}
		ch.rows = append(ch.rows, l)
	}
}

// An instance is Instance in mesh.wgsl. Its place is a cell of the world and a matrix from that cell's corner, so the shader
// can subtract the eye exactly, and what keeps still is not sent again when the eye moves.
type instance struct {
	matrix geom3.Affine
	cell   [3]int32
	// pose is an index in [painter.poses], and the bit hasFinish.
	pose   uint32
	tint   [4]uint16
	finish [2]uint32
}

const (
	cellSize  = 16
	hasFinish = 1 << 31
)

// cellOf lets the numbers wrap, since only their differences are used.
func cellOf(p geom3.Point) (cell [3]int32, corner geom3.Point) {
	x, y, z := int64(p.X/cellSize), int64(p.Y/cellSize), int64(p.Z/cellSize)
	return [3]int32{int32(x), int32(y), int32(z)}, geom3.Point{X: float64(x * cellSize), Y: float64(y * cellSize), Z: float64(z * cellSize)}
}

// write fills a chunk's instances and its block. Chunks that are not posed can be written at once.
func (p *painter) write(ch *chunk, c *columns) {
	const farthest = 1e12
	var origin geom3.Point
	for i := range c.Drawn {
		if at := c.Drawn[i].Position; math.Abs(at.X)+math.Abs(at.Y)+math.Abs(at.Z) < farthest {
			origin = at
			break
		}
	}
	ch.block.Begin(origin)
	instances := p.instances[ch.block.First:][:len(ch.rows)]
	for row, l := range ch.rows {
		layer := optional(c.Layer, row)
		if l == nil || l.model == nil || layer.Interface {
			continue
		}
		to := &instances[row]
		item := drawlist.Item{Kind: l.kind, Row: uint16(row), Layer: min(layer.Index, 31), Casts: !c.Mesh[row].NoShadow}
		if ch.posed && (l.outline.skinned || l.outline.morphed) {
			p.pose(to, &item, l, c, row, origin)
		} else {
			place(to, &item, &l.outline.ball, &c.Drawn[row].Placement, origin)
		}
		if to.tint = [4]uint16{0xffff, 0xffff, 0xffff, 0xffff}; c.Tint != nil {
			t := &c.Tint[row].Color
			to.tint = [4]uint16{uint16(unit(t.R, 0xffff)), uint16(unit(t.G, 0xffff)), uint16(unit(t.B, 0xffff)), uint16(unit(t.A, 0xffff))}
		}
		if c.Finish != nil {
			to.pose, to.finish = to.pose|hasFinish, c.Finish[row].packed()
		}
		ch.block.Add(&item)
	}
	ch.block.End()
}

// place is spelt out, since it runs for every mesh that moves.
func place(to *instance, item *drawlist.Item, b *ball, at *transform3d.Placement, origin geom3.Point) {
	x, y, z := at.Basis[0], at.Basis[1], at.Basis[2]
	cell, corner := cellOf(at.Position)
	within, m := at.Position.Sub(corner), &to.matrix
	m[0][0], m[0][1], m[0][2], m[0][3] = x.X, y.X, z.X, within.X
	m[1][0], m[1][1], m[1][2], m[1][3] = x.Y, y.Y, z.Y, within.Y
	m[2][0], m[2][1], m[2][2], m[2][3] = x.Z, y.Z, z.Z, within.Z
	to.cell, to.pose = cell, 0
	item.Center = at.Position.Sub(origin).Add(x.Scale(b.center.X)).Add(y.Scale(b.center.Y)).Add(z.Scale(b.center.Z))
	item.Mirrored = x.Dot(y.Cross(z)) < 0

	// By Gershgorin's theorem, no direction is stretched more than this, and without shear one is stretched just so.
	xy, xz, yz := fmath.Abs(x.Dot(y)), fmath.Abs(x.Dot(z)), fmath.Abs(y.Dot(z))
	most := max(math.Float32bits(x.Dot(x)+xy+xz), math.Float32bits(y.Dot(y)+xy+yz), math.Float32bits(z.Dot(z)+xz+yz))
	item.Radius = b.radius * float32(math.Sqrt(float64(math.Float32frombits(most))))
}

// pose is place for a mesh that is skinned or morphed. It adds what mesh.wgsl reads in poses.
func (p *painter) pose(to *instance, item *drawlist.Item, l *look, c *columns, row int, origin geom3.Point) {
	skin, own := optional(c.Skin, row), &c.Drawn[row].Placement
	anchor, weights := own.Position, l.model.Shapes[l.shape].Weights
	if c.Morph != nil {
		weights = c.Morph[row].Weights
	}
	if skin.Joints = skin.Joints[:min(len(skin.Joints), 1<<16)]; len(skin.Joints) > 0 {
		if joint, ok := p.joints.Get(skin.Joints[0]); ok {
			anchor = joint.Position
		}
	}
	cell, corner := cellOf(anchor)
	head := len(p.poses)
	to.matrix, to.cell, to.pose = own.From(corner), cell, uint32(head)
	p.poses = append(p.poses, geom3.Affine{{float32(len(skin.Joints))}})
	for j, e := range skin.Joints {
		matrix := to.matrix
		if joint, ok := p.joints.Get(e); ok {
			matrix = l.model.bound(skin.Index, j, joint.From(corner))
		}
		p.poses = append(p.poses, matrix)
	}
	posed := pose{to.matrix, p.poses[head+1:], weights}
	box := posed.bounds(l.outline)
	item.Center, item.Radius, item.Mirrored = corner.Sub(origin).Add(box.Center()), box.Size().Length()/2, posed.mirrored(l.outline)

	active := 0
	for t, w := range weights[:min(len(weights), geometry.MaxTargets)] {
		if w == 0 {
			continue
		} else if active%3 == 0 {
			p.poses = append(p.poses, geom3.Affine{})
		}
		p.poses[len(p.poses)-1][active%3] = [4]float32{float32(t), w}
		active++
	}
	p.poses[head][0][1] = float32(active)
}

// packed keeps the upper half of each float of the emission.
func (f *Finish) packed() [2]uint32 {
	half := func(x float32) uint32 {
		if x *= cmp.Or(f.EmissionStrength, 1); !(x > 0) {
			return 0
		}
		return (math.Float32bits(min(x, 1e6)) + 0x8000) >> 16
	}
	return [2]uint32{half(f.Emission.R)<<16 | half(f.Emission.G), half(f.Emission.B)<<16 | unit(f.Metallic, 0xff)<<8 | unit(f.Roughness, 0xff)}
}
