package cloth

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth/internal/weave"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A picture leads to the presentation child whose shape draws its entity.
type picture struct {
	child archetypes.Entity
	// before has the points of one tick ago. They are blended in the entity's own space, so that a held edge stays on
	// the entity however that is blended, teleported or flipped.
	before []geom.Vec2
}

type standIn struct{}

type drawn struct {
	Entity  archetypes.Entity
	Rope    *Rope          `weft:"read,optional"`
	Cloth   *Cloth         `weft:"read,optional"`
	Layer   *render.Layer  `weft:"read,optional"`
	Params  *render.Params `weft:"read,optional"`
	State   *State         `weft:"read"`
	Picture *picture
}

type child struct {
	Entity archetypes.Entity
	Parent *transform.Parent `weft:"read"`
	Line   *shapes.Line      `weft:"optional"`
	Mesh   *shapes.Mesh      `weft:"optional"`
	Layer  *render.Layer
	Params *render.Params
	_      archetypes.With[standIn]
	_      archetypes.With[archetypes.Presentation]
}

// local appends the points in the space that their entity had in their tick.
func (s *State) local(into []geom.Vec2) []geom.Vec2 {
	sin, cos := fmath.SinCos(s.Pose.Angle)
	right := geom.Vec2{X: cos, Y: sin}
	for _, p := range s.Points {
		p = p.Sub(s.Pose.Position)
		into = append(into, geom.Vec2{X: right.Dot(p) / s.Pose.Scale.X, Y: right.Cross(p) / s.Pose.Scale.Y})
	}
	return into
}

func remember(rows *archetypes.Rows[drawn]) {
	for d := range rows.All() {
		d.Picture.before = d.State.local(d.Picture.before[:0])
	}
}

type painter struct{ points, spare []geom.Vec2 }

func (p *painter) paint(frame core.Frame, owners *archetypes.Rows[drawn], children *archetypes.Rows[child], c *archetypes.Commands) {
	if !frame.Drawn {
		return
	}
	for ch := range children.All() {
		if d, has := owners.Get(ch.Parent.Entity); !has || d.Picture.child != ch.Entity || (d.Rope != nil) != (ch.Line != nil) || d.Rope == nil && d.Cloth == nil {
			c.Despawn(ch.Entity)
		}
	}
	for d := range owners.All() {
		if d.Rope == nil && d.Cloth == nil {
			continue
		}
		if ch, has := children.Get(d.Picture.child); has && ch.Parent.Entity == d.Entity && (d.Rope != nil) == (ch.Line != nil) {
			p.draw(d, ch, frame.Blend)
			continue
		}
		ch := child{Line: new(shapes.Line), Mesh: new(shapes.Mesh), Layer: new(render.Layer), Params: new(render.Params)}
		p.draw(d, ch, frame.Blend)
		var shape any = *ch.Mesh
		if d.Rope != nil {
			shape = *ch.Line
		}
		d.Picture.child = c.Spawn(standIn{}, transform.Parent{Entity: d.Entity}, shape, *ch.Layer, *ch.Params)
	}
}

func (p *painter) draw(d drawn, ch child, blend float32) {
	if *ch.Layer, ch.Params.Values = (render.Layer{}), ch.Params.Values[:0]; d.Layer != nil {
		*ch.Layer = *d.Layer
	}
	if d.Params != nil {
		ch.Params.Values = append(ch.Params.Values, d.Params.Values...)
	}
	if r := d.Rope; r != nil {
		hidden := r.Hidden || !p.blend(d, r.cut(), blend)
		*ch.Line = shapes.Line{
			Points: ch.Line.Points[:0], Width: cmp.Or(r.Width, 2), Repeat: r.Repeat, Join: shapes.RoundJoin, Cap: shapes.RoundCap,
			Color: r.Color, Image: r.Image, Region: r.Region, Filter: r.Filter, Material: r.Material, Z: r.Z, YSort: r.YSort, Hidden: hidden,
		}
		if !hidden {
			p.spare = refine(p.spare, p.points, 1)
			ch.Line.Points = refine(ch.Line.Points, p.spare, 1)
		}
		return
	}
	c, m := d.Cloth, ch.Mesh
	m.Color, m.Image, m.Region, m.Filter, m.Material, m.Z, m.YSort = c.Color, c.Image, c.Region, c.Filter, c.Material, c.Z, c.YSort
	if m.Hidden = c.Hidden || !p.blend(d, c.cut(), blend); !m.Hidden {
		p.mesh(m, c.cut(), unit(c.Shade))
	}
}

// blend sets the points for this frame, and reports whether they can be drawn.
func (p *painter) blend(d drawn, c cut, blend float32) bool {
	if d.State.faulty || d.State.Columns != c.columns || min(c.columns, c.rows-1) < 1 || len(d.State.Points) != c.columns*c.rows {
		return false
	}
	p.points = d.State.local(p.points[:0])
	before := d.Picture.before
	for i, point := range p.points {
		if !sane(point.X, point.Y) {
			return false
		} else if len(before) == len(p.points) && sane(before[i].X, before[i].Y) {
			p.points[i] = point.Lerp(before[i], 1-blend)
		}
	}
	return true
}

// refine puts a row between each two of a grid, on the cubic through the four nearest.
func refine(into, grid []geom.Vec2, columns int) []geom.Vec2 {
	into = append(into[:0], grid[:columns]...)
	for row := columns; row < len(grid); row += columns {
		for i := row; i < row+columns; i++ {
			a, b := grid[i-columns], grid[i]
			var bulge geom.Vec2
			if i >= 2*columns {
				bulge = a.Sub(grid[i-2*columns]).Sub(b.Sub(a))
			}
			if i+columns < len(grid) {
				bulge = bulge.Add(b.Sub(grid[i+columns]).Sub(a.Sub(b)))
			}
			into = append(into, a.Lerp(b, 0.5).Add(bulge.Scale(1.0/16)))
		}
		into = append(into, grid[row:row+columns]...)
	}
	return into
}

// mesh has twice as many cells each way as are simulated.
func (p *painter) mesh(m *shapes.Mesh, c cut, shade float32) {
	p.spare = refine(p.spare, p.points, c.columns)
	columns, rows := 2*c.columns-1, 2*c.rows-1
	m.Positions = weave.Resized(m.Positions, columns*rows)
	for row := range rows {
		refine(m.Positions[row*columns:], p.spare[row*c.columns:][:c.columns], 1)
	}
	if len(m.UVs) != len(m.Positions) || m.Indices[2] != uint32(columns) {
		m.UVs, m.Indices = m.UVs[:0], m.Indices[:0]
		for i := range m.Positions {
			m.UVs = append(m.UVs, geom.Vec2{X: float32(i%columns) / float32(columns-1), Y: float32(i/columns) / float32(rows-1)})
			if at, below := uint32(i), uint32(i+columns); i%columns < columns-1 && i/columns < rows-1 {
				m.Indices = append(m.Indices, at, at+1, below, at+1, below+1, below)
			}
		}
	}
	m.Colors = m.Colors[:0]
	for i := 0; shade > 0 && i < len(m.Positions); i++ {
		column, row := i%columns, i/columns
		left, right, up, down := min(column, 1), min(columns-1-column, 1), min(row, 1), min(rows-1-row, 1)
		area := m.Positions[i+right].Sub(m.Positions[i-left]).Cross(m.Positions[i-up*columns].Sub(m.Positions[i+down*columns]))
		flat := fmath.Lerp(c.top, c.bottom, m.UVs[i].Y) * c.height * float32((left+right)*(up+down)) / float32((columns-1)*(rows-1))
		light := 1 - float32(shade*(1-unit(fmath.Abs(area)/flat)))
		m.Colors = append(m.Colors, render.Color{R: light, G: light, B: light, A: 1})
	}
}
