package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Stats is the presentation resource that counts the drawing's work.
type Stats struct {
	Built  uint64 `weft:"readonly" doc:"How many times a chunk of a layer has been built."`
	Chunks int    `weft:"readonly" doc:"How many are kept on the GPU."`
}

// A painter keeps the GPU up to date with the maps.
type painter struct {
	canvas *canvas
	builder
	stats *Stats

	// maps is in the order in which they were first seen.
	maps     []*drawnMap
	byEntity map[archetypes.Entity]*drawnMap
	decals   []drawnDecal
	// requeue is set when the layers' list is out of date, and listed counts its items.
	requeue bool
	listed  int

	changes []Change
	chunks  []Chunk
}

type drawnMap struct {
	entity archetypes.Entity
	level  *Level
	palette
	watcher Watcher
	layers  []drawnLayer
	byName  map[string]*drawnLayer
	// loose stands in for the layer of a decal that names none.
	loose drawnLayer
	// measured has the size that each tileset's image last had.
	measured []image.Point
	seen     bool
}

type shownMap struct {
	Entity archetypes.Entity
	Map    *Map           `weft:"read"`
	Layer  *render.Layer  `weft:"read,optional"`
	Params *render.Params `weft:"read,optional"`
}

// stage is the painter's parameter.
type stage struct {
	maps   *archetypes.Rows[shownMap]
	decals *archetypes.Rows[shownDecal]
	errors *archetypes.Errors
	reader Reader
	poses  transform.Blended
	groups render.Groups
	images sprite.Images
}

// Bind implements [archetypes.Binder].
func (s *stage) Bind(scope *archetypes.Scope) {
	s.maps, s.decals, s.errors = archetypes.NewRows[shownMap](scope), archetypes.NewRows[shownDecal](scope), archetypes.NewErrors(scope)
	s.reader.Bind(scope)
	s.poses.Bind(scope)
	s.groups.Bind(scope)
	s.images.Bind(scope)
}

func (p *painter) prepare(f *render.Frame, s *stage, textures *sprite.Textures, stats *Stats) {
	if f.Fresh {
		*p = painter{}
	}
	if p.canvas == nil {
		if s.maps.Count() == 0 {
			return
		}
		var err error
		if p.canvas, err = newCanvas(f); err != nil {
			f.Fail(err)
			return
		}
		p.byEntity = map[archetypes.Entity]*drawnMap{}
	}
	p.stats, p.canvas.textures, stats.Chunks = stats, textures, 0
	for row := range s.maps.All() {
		if v, ok := s.reader.Of(row.Entity); ok {
			pose, _ := s.poses.Of(row.Entity)
			v.Pose = row.Map.pose(pose, v.Level)
			p.paint(s, p.find(v), v, row)
		}
	}
	p.dropUnseen()
	if p.requeue || s.groups.Changed() {
		p.enqueue(&s.groups)
	}
	p.paintDecals(s)
	for _, m := range p.maps {
		m.animate(p.canvas)
	}
	if p.canvas.send(); p.full {
		p.full = false
		s.errors.Report(errors.New("more tiles are in view than this GPU has room for, and some are not drawn"))
	}
}

func (p *painter) find(v View) *drawnMap {
	m := p.byEntity[v.Entity]
	if m != nil && m.level == v.Level && m.source == v.Source {
		return m
	}
	c := p.canvas
	m = &drawnMap{
		entity: v.Entity, level: v.Level, palette: palette{source: v.Source, swatches: map[swatchKey]*swatch{}},
		layers: make([]drawnLayer, len(v.Level.Layers)), byName: map[string]*drawnLayer{}, measured: make([]image.Point, len(v.Source.Tilesets)),
	}
	m.loose.Layer = &Layer{Tint: render.RGB(255, 255, 255)}
	reaches := map[Geometry]float32{}
	for i, layer := range v.Level.Layers {
		if reaches[layer.Geometry] == 0 {
			reaches[layer.Geometry] = v.Source.reach(layer.Geometry)
		}
		l := &m.layers[i]
		*l = drawnLayer{Layer: layer, order: sweep{layer.Geometry, v.Level.Leftwards, v.Level.Upwards}, reach: reaches[layer.Geometry], meshes: map[Chunk]*mesh{}}
		m.byName[l.Name] = l
		var room bool
		if l.plane, room = c.planes.Add(plane{}); room && l.Picture != nil {
			if l.picture.look, room = c.looks.Add(look{}); room {
				l.picture.block, room = c.blocks.Add(block{{look: l.picture.look}})
			}
		}
		if !room {
			c.frame.Fail(errors.New("the maps have more layers than this GPU has room for"))
		}
	}
	// The one that it replaces goes with those that were not seen.
	p.byEntity[v.Entity], p.maps = m, append(p.maps, m)
	return m
}

func (p *painter) dropUnseen() {
	c, kept := p.canvas, p.maps[:0]
	for _, m := range p.maps {
		if m.seen {
			m.seen, kept = false, append(kept, m)
			continue
		}
		for i := range m.layers {
			l := &m.layers[i]
			for _, built := range l.meshes {
				p.give(c, built)
			}
			if c.planes.Remove(l.plane); l.Picture != nil {
				c.looks.Remove(l.picture.look)
				c.blocks.Remove(l.picture.block)
			}
		}
		if m.release(c); p.byEntity[m.entity] == m {
			delete(p.byEntity, m.entity)
		}
		p.requeue = true
	}
	clear(p.maps[len(kept):])
	p.maps = kept
}

func (p *painter) paint(s *stage, m *drawnMap, v View, row shownMap) {
	m.seen = true
	m.measure(s)
	p.changes, _ = m.watcher.Changes(p.changes[:0], v)
	for _, change := range p.changes {
		if l := m.byName[change.Layer]; l != nil {
			if built := l.meshes[change.Chunk]; built != nil {
				built.stale = true
			}
			l.stale = l.stale || l.sees(change.Chunk, 0)
		}
	}
	var on render.Layer
	if row.Layer != nil {
		on = *row.Layer
	}
	on = s.groups.Of(m.entity).Layer(on)
	p.restyle(&m.loose, v, row, on)
	for i := range m.layers {
		l := &m.layers[i]
		was := l.queued
		if p.restyle(l, v, row, on); l.shown {
			p.canvas.planes.Set(l.plane, l.style)
		}
		if l.watch(p.canvas.frame); l.stale {
			p.refresh(m, l, v.LayerAt(i))
			p.requeue = true
		}
		if l.shown && l.Picture != nil {
			l.paintPicture(p.canvas, &s.images)
		}
		p.requeue, p.stats.Chunks = p.requeue || l.queued != was, p.stats.Chunks+len(l.meshes)
	}
}

// measure reports a sheet that has shrunk since its tileset was saved. The loader cannot: to read the image would make
// every change to that reload the map, and replace its objects.
func (m *drawnMap) measure(s *stage) {
	for i, set := range m.source.Tilesets {
		if set.Image == 0 || set.Count == 0 {
			continue
		}
		size := image.Pt(s.images.Size(set.Image))
		if size == m.measured[i] || size.X == 0 {
			continue
		}
		m.measured[i] = size
		for _, id := range [...]int{min(cmp.Or(set.Columns, set.Count), set.Count) - 1, set.Count - 1} {
			if img, region := set.Region(id); img == set.Image && !region.Overlaps(image.Rectangle{Max: size}) {
				s.errors.Report(fmt.Errorf("the image of the tileset %.60q is %dx%d, so its tile %d, at %v, lies outside it; save the tileset again in its editor",
					set.Name, size.X, size.Y, id, region.Min))
				break
			}
		}
	}
}

// look returns what the map's styles make of a layer.
func (m *Map) look(l *Layer) (hidden bool, tint render.Color) {
	hidden, tint = l.Hidden, l.Tint
	tint.A *= opacity(l.Fade)
	for _, style := range m.Layers {
		if style.Name == l.Name || slices.Contains(l.Groups, style.Name) {
			hidden, tint.A = hidden && !style.Shown, tint.A*opacity(style.Fade)
		}
	}
	return hidden, tint
}

// restyle works out how a layer looks in this frame.
func (p *painter) restyle(l *drawnLayer, v View, row shownMap, on render.Layer) {
	m := row.Map
	hidden, tint := m.look(l.Layer)
	l.style = plane{position: v.Pose.Apply(l.Offset), follow: l.Follow, parallaxOrigin: v.Pose.Apply(v.Level.ParallaxOrigin), tint: tint}
	l.style.axisX, l.style.axisY = axesOf(v.Pose)
	if m.Smooth {
		l.style.flags = smooth
		if l.Geometry.Orientation != Orthogonal && l.Picture == nil {
			l.style.flags |= hardEdges
		}
	}
	l.queued = queued{z: m.Z + l.Z, material: cmp.Or(l.Material, m.Material), layer: on}
	if l.shown = !m.Hidden && !hidden && l.style.visible() && fmath.Finite(l.z); !l.shown {
		l.queued = queued{}
		return
	}
	if l.YSort {
		l.slope = geom.Vec2{X: l.style.axisX.Y, Y: l.style.axisY.Y}
		l.rise = l.style.position.Y + float32(l.SortOffset*l.slope.Y)
	}
	p.resolve(&l.style, l.material, row.Params)
}

func (p *painter) resolve(style *plane, material render.Material, own *render.Params) {
	if material == 0 {
		return
	}
	var values []render.Param
	if own != nil {
		values = own.Values
	}
	style.params = p.canvas.frame.Shading(material).Resolve(values)
}

func axesOf(pose transform.Pose) (x, y geom.Vec2) {
	x = geom.Vec2{X: 1}
	if pose.Angle != 0 {
		x.Y, x.X = fmath.SinCos(pose.Angle)
	}
	return x.Scale(pose.Scale.X), x.Perp().Scale(pose.Scale.Y)
}

func (p *plane) visible() bool {
	area := p.axisX.Cross(p.axisY)
	return p.tint.A > 0 && area != 0 && fmath.Finite(area+p.position.X+p.position.Y)
}

// enqueue lists all the layers' strips afresh. Items that tie are drawn by their indices, which so give the order.
func (p *painter) enqueue(groups *render.Groups) {
	c, count := p.canvas, 0
	for _, m := range p.maps {
		group := groups.Of(m.entity)
		for i := range m.layers {
			l := &m.layers[i]
			var state render.State
			show := func(block uint32, depth render.Depth) {
				c.layers.list.Grow(count + 1)
				c.layers.items.Set(uint32(count), item{block, l.plane})
				c.layers.list.ShowIn(group, count, depth, m.entity, state)
				count++
			}
			if l.shown && l.Picture != nil {
				state = c.state(batch{l.Picture.Image, l.material}, l.layer)
				show(l.picture.block, render.Z(l.z))
			}
			for n, s := range l.strips {
				if n == 0 || s.image != l.strips[n-1].image {
					state = c.state(batch{s.image, l.material}, l.layer)
				}
				depth := render.Z(l.z)
				if l.YSort {
					depth = depth.SortedByY(l.rise + l.Geometry.Center(s.first).Dot(l.slope))
				}
				show(s.block, depth)
			}
		}
	}
	for i := count; i < p.listed; i++ {
		c.layers.list.Hide(i)
	}
	p.listed, p.requeue = count, false
}
