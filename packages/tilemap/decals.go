package tilemap

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

type shownDecal struct {
	Entity archetypes.Entity
	Decal  *Decal         `weft:"read"`
	Tint   *sprite.Tint   `weft:"read,optional"`
	Layer  *render.Layer  `weft:"read,optional"`
	Params *render.Params `weft:"read,optional"`
}

// A drawnDecal is the rows behind one item of the decals' list. They go to those in view, in the order of the query.
type drawnDecal struct {
	item
	shown bool
}

func (p *painter) paintDecals(s *stage) {
	count := 0
	var m *drawnMap
	var l *drawnLayer
	for row := range s.decals.All() {
		d := row.Decal
		if m == nil || m.entity != d.Map {
			m, l = p.byEntity[d.Map], nil
		}
		if m == nil || d.Hidden {
			continue
		}
		if l == nil || l.Name != d.Layer {
			l = cmp.Or(m.byName[d.Layer], &m.loose)
		}
		if l.shown {
			count = p.paintDecal(s, m, l, row, count)
		}
	}
	for i := count; i < len(p.decals) && p.decals[i].shown; i++ {
		p.decals[i].shown = false
		p.canvas.decals.list.Hide(i)
	}
}

// paintDecal shows a decal as the items from count on, if it is in view, and returns the new count.
func (p *painter) paintDecal(s *stage, m *drawnMap, l *drawnLayer, row shownDecal, count int) int {
	c, d := p.canvas, row.Decal
	set, id := m.source.Find(d.Tile)
	if set == nil {
		return count
	}
	placed, size := d.place(set, id)
	pose, _ := s.poses.Of(row.Entity)
	turn := Placement{}
	turn.AxisX, turn.AxisY = axesOf(pose)

	style := l.style
	style.position, style.axisX, style.axisY = pose.Position.Add(turn.Apply(placed.Origin)), turn.Apply(placed.AxisX), turn.Apply(placed.AxisY)
	style.flags, style.tint.A = style.flags&^hardEdges, style.tint.A*opacity(d.Fade)
	if row.Tint != nil {
		own, t := row.Tint.Color, &style.tint
		t.R, t.G, t.B, t.A = t.R*own.R, t.G*own.G, t.B*own.B, t.A*own.A
	}
	if !style.visible() || !style.inView(c.frame, size) {
		return count
	}
	if row.Params != nil {
		p.resolve(&style, l.material, row.Params)
	}
	group, layer, depth := s.groups.Of(row.Entity), l.layer, render.Z(l.z+d.Z)
	if row.Layer != nil {
		layer = *row.Layer
	}
	if l.YSort {
		depth = depth.SortedByY(pose.Position.Y)
	}
	for _, f := range m.swatch(c, d.Tile.Plain(), Geometry{}).faces {
		if count == len(p.decals) && !p.addDecal() {
			break
		}
		rows := &p.decals[count]
		rows.shown = true
		c.planes.Set(rows.plane, style)
		c.blocks.Set(rows.block, block{{look: f.look}})
		c.decals.list.ShowIn(group, count, depth, row.Entity, c.state(batch{f.image, l.material}, layer))
		count++
	}
	return count
}

// place returns where the decal's tile lies in its entity's space, and the tile's size in pixels.
func (d *Decal) place(set *Tileset, id int) (Placement, geom.Vec2) {
	_, region := set.Region(id)
	size := sizeOf(region)
	box := geom.Vec2{X: cmp.Or(d.Size.X, size.X), Y: cmp.Or(d.Size.Y, size.Y)}
	return set.fit(id, d.Tile, box, box.Mul(d.Pivot).Scale(-1), false), size
}

func (p *painter) addDecal() bool {
	c := p.canvas
	blockRow, room := c.blocks.Add(block{})
	if !room {
		p.full = true
		return false
	}
	planeRow, room := c.planes.Add(plane{})
	if !room {
		c.blocks.Remove(blockRow)
		p.full = true
		return false
	}
	c.decals.items.Set(uint32(len(p.decals)), item{blockRow, planeRow})
	p.decals = append(p.decals, drawnDecal{item: item{blockRow, planeRow}})
	c.decals.list.Grow(len(p.decals))
	return true
}

// inView reports whether a rectangle at a plane's origin is near any view.
func (p *plane) inView(f *render.Frame, size geom.Vec2) bool {
	x, y := p.axisX.Scale(size.X/2), p.axisY.Scale(size.Y/2)
	middle, half := p.position.Add(x).Add(y), geom.Vec2{X: fmath.Abs(x.X) + fmath.Abs(y.X), Y: fmath.Abs(x.Y) + fmath.Abs(y.Y)}
	for i, area := range f.Band.Areas {
		var from geom.Vec2
		if i < len(f.Views) {
			from = f.Views[i].Center
		}
		if at := middle.Add(from.Sub(p.parallaxOrigin).Mul(p.follow)); area.Overlaps(geom.Rect{Min: at, Max: at}.Grow(half)) {
			return true
		}
	}
	return false
}
