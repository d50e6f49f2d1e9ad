package render3d

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// Frame is the resource through which packages draw in 3D. A render.System takes it as *Frame from the Prepare stage on,
// to cull for each view and fill buffers, and then draws with [Paint].
type Frame struct {
	// Views are this frame's 3D views, in the order in which they are drawn.
	Views []View `weft:"-"`

	painters [phaseCount][]func(Pass)
	filters  [phaseCount][]func(*FilterPass)
	flat     *render.Frame
	lamps    []lamp
	// filtering is set if there are any filters.
	filtering  bool
	filterPass FilterPass
	objects
}

// A Phase is a point in the drawing of a 3D view.
type Phase uint8

// The phases, in order.
const (
	// Shadow runs once for each of the view's cascades, and draws only depth.
	Shadow Phase = iota
	// Bare runs only in a view that is Filtered, and draws only depth. A [Filter] colours whatever of it stays in sight.
	// Nothing tells one painter's pixels from another's, so it is for one surface, such as the ground.
	Bare
	// Opaque is for whatever hides what is behind it.
	Opaque
	// Backdrop is for the sky, at a depth of zero.
	Backdrop
	// Water is for one see-through surface that lies behind all the others.
	Water
	// Transparent is for what is blended. Each painter sorts its own.
	Transparent
	// Marks is for what is no part of the world, such as debug lines.
	Marks

	phaseCount
)

// A Pass is what a painter draws with. Group 0 is bound, and must stay so.
type Pass struct {
	*gpu.RenderPass
	View  *View
	Phase Phase
	// Cascade is, in the Shadow phase, the index in View.Cascades.
	Cascade int
}

// Paint adds a function to a phase of every 3D view, after those added before it. The package that calls Paint must have
// this one in its Needs.
func Paint(r *core.Registrar, phase Phase, paint func(Pass)) {
	if phase >= phaseCount {
		r.Fail(fmt.Errorf("there is no 3D phase %d", phase))
		return
	}
	f := core.Needed[Frame](r)
	f.painters[phase] = append(f.painters[phase], paint)
}

func claimViews(flat *render.Frame, f *Frame, cameras *archetypes.Reader[Camera]) {
	if f.flat = flat; flat.Fresh {
		f.objects = objects{}
	}
	for i := range flat.Views {
		if v := &flat.Views[i]; cameras.Has(v.Camera) {
			v.HDR, v.Painted = true, true
		}
	}
}

type layered[T any] struct {
	Entity archetypes.Entity
	Value  *T            `weft:"read"`
	Layer  *render.Layer `weft:"read,optional"`
}

// firstOn returns the component, among those on the layers, of the entity with the lowest index.
func firstOn[T any](layers render.Layers, rows *archetypes.Rows[layered[T]], otherwise T) T {
	var chosen archetypes.Entity
	for row := range rows.All() {
		var layer render.Layer
		if row.Layer != nil {
			layer = *row.Layer
		}
		if layers.Has(layer) && (chosen == 0 || row.Entity.Index() < chosen.Index()) {
			chosen, otherwise = row.Entity, *row.Value
		}
	}
	return otherwise
}

func aimViews(pace core.Frame, flat *render.Frame, f *Frame, views *Views, suns *archetypes.Rows[layered[Sun]], airs *archetypes.Rows[layered[Atmosphere]]) {
	f.Views = f.Views[:0]
	f.targets.age()
	f.groups.age()
	for _, flatView := range flat.Views {
		v, ok := views.of(flatView)
		if !ok {
			continue
		}
		v.Index, v.Sun, v.Atmosphere = len(f.Views), firstOn(v.Layers, suns, Sun{Off: true}).settled(), firstOn(v.Layers, airs, plainAir)
		v.Sun.Shadows.Size = min(v.Sun.Shadows.Size, int32(flat.Device.Limits().MaxTextureSize/2))
		if v.Index == len(f.slots) {
			f.slots = append(f.slots, new(slot))
		}
		f.slots[v.Index].history.plan(&v, flat.Device.Limits().Compute, pace.Delta == 0)
		v.Filtered = v.samples == 1 && flat.Device.Limits().Compute && (v.lens.Smoothing == Temporal || f.filtering)
		maps := &f.slots[v.Index].cascades
		maps.fit(&v)
		v.Cascades, v.ShadowTexels = maps.culls[:maps.count], maps.texels[:maps.count]
		f.Views = append(f.Views, v)
	}
	f.drawn = 0
	for _, idle := range f.slots[len(f.Views):] {
		idle.history = history{}
	}
}
