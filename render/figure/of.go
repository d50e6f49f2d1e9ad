package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A Builder makes figures from components of type C. It keeps a state of type S for each, which is zero at first.
type Builder[C, S any] interface {
	// Build is called for a new figure, and whenever the component's chunk may have changed, so it should compare the
	// component with what it has kept in the state. It must not change the component.
	Build(f *Figure, component *C, state *S)
	// Drop is called when the component or its entity has gone or been disabled. It is not called when a device goes.
	Drop(state *S)
}

// Of is the render system's parameter that follows the entities with a C, which must require a transform.Position.
type Of[C, S any] struct {
	query  *archetypes.Query[columns[C]]
	poses  transform.Blended
	groups render.Groups
	errors *archetypes.Errors

	set      *Set
	byEntity map[archetypes.Entity]*entry[S]
	tables   []table[S]
	// displaced lists the entries that have lost their rows in this update, and spare those that can be used again.
	displaced, spare []*entry[S]
	update           uint64
	rebuild          bool
	blend            float32
	// zooms holds each view's magnification and layers.
	zooms []zoom
}

type zoom struct {
	pixelsPerUnit float32
	layers        render.Layers
}

type entry[S any] struct {
	Figure
	state S
	// seen is the last update that found it in a row.
	seen uint64
}

type table[S any] struct {
	rows   []*entry[S]
	chunks []chunk
	seen   uint64
}

type chunk struct {
	// moving is set if any pose differs between the last two ticks, and again if any figure has asked for another build.
	moving, again bool
}

type columns[C any] struct {
	Own      []C `weft:"read"`
	Restyled archetypes.Changes[C]

	Entity           []archetypes.Entity
	Position         []transform.Position         `weft:"read"`
	Rotation         []transform.Rotation         `weft:"read,optional"`
	Scale            []transform.Scale            `weft:"read,optional"`
	PreviousPosition []transform.PreviousPosition `weft:"read"`
	PreviousRotation []transform.PreviousRotation `weft:"read,optional"`
	PreviousScale    []transform.PreviousScale    `weft:"read,optional"`
	Drawn            []transform.Drawn            `weft:"read,optional"`
	SortGroup        []render.SortGroup           `weft:"read,optional"`
	Layer            []render.Layer               `weft:"read,optional"`
	Params           []render.Params              `weft:"read,optional"`

	Span      archetypes.Span
	Moved     archetypes.Changes[transform.Position]
	Turned    archetypes.Changes[transform.Rotation]
	Scaled    archetypes.Changes[transform.Scale]
	WasMoved  archetypes.Changes[transform.PreviousPosition]
	WasTurned archetypes.Changes[transform.PreviousRotation]
	WasScaled archetypes.Changes[transform.PreviousScale]
	Placed    archetypes.Changes[transform.Drawn]
	Relayered archetypes.Changes[render.Layer]
	Adjusted  archetypes.Changes[render.Params]
}

// Bind implements [archetypes.Binder].
func (o *Of[C, S]) Bind(s *archetypes.Scope) {
	o.query, o.errors = archetypes.NewQuery[columns[C]](s), archetypes.NewErrors(s)
	o.poses.Bind(s)
	o.groups.Bind(s)
}

// Rebuild has the next update build every figure, as after a font has reloaded.
func (o *Of[C, S]) Rebuild() { o.rebuild = true }

// Update brings a set up to date with the entities. Call it once in each frame's Prepare stage. Several types of
// component can share a set.
func (o *Of[C, S]) Update(set *Set, b Builder[C, S]) {
	if o.set != set {
		o.set, o.byEntity, o.tables, o.spare = set, map[archetypes.Entity]*entry[S]{}, nil, nil
		set.kinds = append(set.kinds, o)
	}
	f := set.frame
	o.update++
	all, reblended := o.followViews(f) || f.Band.Moved || f.Reshaded, f.Blend != o.blend
	for t := range o.query.Tables() {
		known := o.tableFor(&t)
		regrouped := o.groups.Changed() && (t.Drawn != nil || t.SortGroup != nil)
		for i := range known.chunks {
			c, lo, hi := &known.chunks[i], i*archetypes.ChunkRows, min((i+1)*archetypes.ChunkRows, len(t.Entity))
			restyled := o.rebuild || t.Restyled.In(i) || known.rows[hi-1] == nil
			moved := restyled || t.moved(i)
			if moved {
				c.moving = t.moving(lo, hi)
			}
			moved = moved || c.moving && reblended
			if moved || all || regrouped || c.again || t.Relayered.In(i) || t.Adjusted.In(i) {
				c.again = false
				for row := lo; row < hi; row++ {
					e := o.entryAt(known, row, t.Entity[row])
					if e != nil {
						o.refresh(e, &t, row, b, change{restyled, moved, regrouped})
						c.again = c.again || e.again
					}
				}
			}
		}
	}
	o.blend, o.rebuild = f.Blend, false
	o.dropMissing(b)
	set.send()
}

// followViews reports whether the layers that are shown have changed, or for a set that zooms, their magnification.
func (o *Of[C, S]) followViews(f *render.Frame) (changed bool) {
	changed = len(o.zooms) != len(f.Views)+1
	o.zooms = slices.Grow(o.zooms[:0], len(f.Views)+1)[:len(f.Views)+1]
	for i, was := range o.zooms {
		o.zooms[i] = zoom{pixelsPerUnit: f.Magnification(render.Layer{Interface: true})}
		if i < len(f.Views) {
			o.zooms[i] = zoom{f.Views[i].PixelsPerUnit, f.Views[i].Layers}
		}
		changed = changed || o.zooms[i].layers != was.layers || o.set.options.Zooms && o.zooms[i] != was
	}
	return changed
}

func (o *Of[C, S]) tableFor(t *columns[C]) *table[S] {
	for len(o.tables) <= t.Span.Table {
		o.tables = append(o.tables, table[S]{})
	}
	known := &o.tables[t.Span.Table]
	known.seen = o.update
	o.resize(known, len(t.Entity))
	return known
}

func (o *Of[C, S]) resize(t *table[S], rows int) {
	if rows < len(t.rows) {
		o.displaced = append(o.displaced, t.rows[rows:]...)
		clear(t.rows[rows:])
		t.rows = t.rows[:rows]
	}
	t.rows = slices.Grow(t.rows, rows-len(t.rows))[:rows]
	chunks := (rows + archetypes.ChunkRows - 1) / archetypes.ChunkRows
	t.chunks = slices.Grow(t.chunks, max(0, chunks-len(t.chunks)))[:chunks]
}

// entryAt returns the entry of the entity in a row, or nil if there is no room for one.
func (o *Of[C, S]) entryAt(t *table[S], row int, entity archetypes.Entity) *entry[S] {
	e := t.rows[row]
	if e == nil || e.entity != entity {
		if e != nil {
			o.displaced = append(o.displaced, e)
		}
		if e = o.byEntity[entity]; e == nil {
			e = o.add(entity)
		}
		t.rows[row] = e
	}
	if e != nil {
		e.seen = o.update
	}
	return e
}

func (o *Of[C, S]) add(entity archetypes.Entity) (e *entry[S]) {
	if o.set.slots.taken() == o.set.mostSlots {
		o.errors.Report(fmt.Errorf("%s: this GPU holds %d, and the rest are not drawn", o.set.options.Label, o.set.mostSlots))
		return nil
	}
	if last := len(o.spare) - 1; last >= 0 {
		e, o.spare = o.spare[last], o.spare[:last]
	} else {
		e = new(entry[S])
	}
	e.Figure = Figure{
		Color: render.Color{R: 1, G: 1, B: 1, A: 1},
		set:   o.set, entity: entity, slot: int(o.set.slots.take()), blocks: e.blocks, again: true,
	}
	o.byEntity[entity] = e
	return e
}

func (o *Of[C, S]) dropMissing(b Builder[C, S]) {
	for i := range o.tables {
		if o.tables[i].seen != o.update {
			o.resize(&o.tables[i], 0)
		}
	}
	for _, e := range o.displaced {
		if e != nil && e.seen != o.update {
			b.Drop(&e.state)
			o.set.truncate(&e.Figure, 0)
			o.set.slots.give(int32(e.slot))
			delete(o.byEntity, e.entity)
			*e = entry[S]{Figure: Figure{blocks: e.blocks}, seen: o.update}
			o.spare = append(o.spare, e)
		}
	}
	clear(o.displaced)
	o.displaced = o.displaced[:0]
}

type change struct{ restyled, moved, regrouped bool }

func (o *Of[C, S]) refresh(e *entry[S], t *columns[C], row int, b Builder[C, S], c change) {
	f, set, y := &e.Figure, o.set, t.Position[row].Y
	if t.Drawn != nil {
		f.pose = t.Drawn[row].Pose
		y = f.pose.Position.Y
	} else if c.moved {
		f.pose, _ = o.poses.Of(f.entity)
	}
	if f.layer, f.group = (render.Layer{}), (render.Group{}); t.Layer != nil {
		f.layer = t.Layer[row]
	}
	if t.Drawn != nil || t.SortGroup != nil {
		f.group = o.groups.Of(f.entity)
	}
	zoom := set.frame.Magnification(f.group.Layer(f.layer))
	f.measure(zoom)
	shown := zoom > 0 && f.inView()
	if c.restyled || f.again || shown && set.options.Zooms && f.detail != f.built {
		f.again, f.built = false, f.detail
		if b.Build(f, &t.Own[row], &e.state); set.draft.opened {
			if err := set.fill(f); err != nil {
				o.errors.Report(err)
			}
		}
		shown = zoom > 0 && f.inView()
	}
	to := queued{shown: shown}
	if shown {
		if to = (queued{true, render.Z(f.Z), f.layer, f.group, f.Material}); f.YSort {
			to.depth = to.depth.SortedByY(y)
		}
		var values []render.Param
		if t.Params != nil {
			values = t.Params[row].Values
		}
		set.place(f, values)
	}
	set.enqueue(f, to, c.regrouped)
}

// stretch returns the most that the figure's pose lengthens anything by.
func (f *Figure) stretch() float32 {
	if f.Fixed {
		return 1
	}
	return max(fmath.Abs(f.pose.Scale.X), fmath.Abs(f.pose.Scale.Y))
}

func (f *Figure) measure(zoom float32) {
	if pixels := zoom * f.stretch(); pixels > 0 && fmath.Finite(pixels) {
		fraction, exponent := math.Frexp(float64(pixels))
		if fraction == 0.5 {
			exponent--
		}
		f.detail = min(max(exponent, -MaxDetail), MaxDetail)
	}
}

func (f *Figure) inView() bool {
	bounds := f.Bounds
	if !f.Fixed {
		half := bounds.Size().Mul(f.pose.Scale).Scale(0.5)
		if half = (geom.Vec2{X: fmath.Abs(half.X), Y: fmath.Abs(half.Y)}); f.pose.Angle != 0 {
			half = geom.Vec2{X: half.Length(), Y: half.Length()}
		}
		center := f.pose.Apply(bounds.Center())
		bounds = geom.Rect{Min: center, Max: center}.Grow(half)
	}
	size := bounds.Size()
	return !f.Hidden && fmath.Finite(size.X+size.Y) && f.set.frame.Band.Overlaps(bounds)
}

func (t *columns[C]) moved(chunk int) bool {
	if t.Drawn != nil {
		return t.Placed.In(chunk)
	}
	return t.Moved.In(chunk) || t.Turned.In(chunk) || t.Scaled.In(chunk) || t.WasMoved.In(chunk) || t.WasTurned.In(chunk) || t.WasScaled.In(chunk)
}

// moving reports whether any of some rows has a pose that depends on the blend. A previous value of NaN is none.
func (t *columns[C]) moving(lo, hi int) bool {
	differ := func(now, before float32) bool { return now < before || now > before }
	for row := lo; row < hi && t.Drawn == nil; row++ {
		if differ(t.Position[row].X, t.PreviousPosition[row].X) || differ(t.Position[row].Y, t.PreviousPosition[row].Y) ||
			t.Rotation != nil && differ(t.Rotation[row].Angle, t.PreviousRotation[row].Angle) ||
			t.Scale != nil && (differ(t.Scale[row].X, t.PreviousScale[row].X) || differ(t.Scale[row].Y, t.PreviousScale[row].Y)) {
			return true
		}
	}
	return false
}
