package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/render/gpu"
)

// materials holds what a device has made of the materials that were asked for.
type materials struct {
	of      *assets.Of[Shading]
	errors  *archetypes.Errors
	entries map[Material]*material
	// loaded is set once any that is not built in has been asked for.
	loaded  bool
	magenta material
	// empty stands in for group 2 of a material with no textures.
	empty      *gpu.Layout
	emptyGroup *gpu.BindGroup
}

type material struct {
	handle Material
	// latest is the last shading that the library gave, and good the last that compiled. That is nil while it is on its way.
	latest, good *Shading
	variants     []variant

	layout *gpu.Layout
	group  *gpu.BindGroup
	// bound holds the resources of group, and checked is the last frame that looked for others.
	bound   []gpu.Resource
	checked uint64
}

func takeMaterials(f *Frame, of *assets.Of[Shading], errs *archetypes.Errors) {
	m := &f.materials
	if f.Reshaded = false; f.Fresh {
		*m = materials{of: of, errors: errs, entries: map[Material]*material{}}
		m.magenta.good = &Shading{Unlit: true, Source: "fn material(s: Surface) -> Surface { var r = s; r.color = vec4f(1, 0, 1, 1); return r; }"}
		for _, b := range builtIns() {
			m.entries[b.handle] = &material{handle: b.handle, good: &b.Shading}
		}
		m.entries[0] = m.entries[DefaultSprite]
	}
	if !m.loaded {
		return
	}
	for handle, shading := range of.Changes() {
		switch e := m.entries[handle]; {
		case e == nil || e.latest == nil && e.good != nil && e.good != m.magenta.good:
			// Nothing has asked for it, or it is built in.
		case shading == nil:
			// It has failed or been freed, and only asking again tells which.
			e.forget()
			delete(m.entries, handle)
			f.Reshaded = true
		case shading != e.latest:
			f.accept(e, shading)
			f.Reshaded = true
		}
	}
}

// Shading returns what a material is drawn with: nil while it is on its way, and after a reload that does not compile,
// what it was before. One that has never loaded or compiled is magenta, and the cause is reported once.
// It starts to load the material. Call it from the Prepare stage on, and again whenever Frame.Reshaded is set.
func (f *Frame) Shading(handle Material) *Shading { return f.material(handle).good }

func (f *Frame) material(handle Material) *material {
	m := &f.materials
	e := m.entries[handle]
	if e != nil {
		return e
	}
	e = &material{handle: handle}
	if m.entries[handle] = e; !m.loaded {
		m.loaded = true
		m.of.Restart()
		f.KeepTime()
	}
	if shading := m.of.Get(handle); shading != nil {
		f.accept(e, shading)
	} else if m.of.Err(handle) != nil {
		e.good = m.magenta.good
	}
	return e
}

// accept makes a shading the material's own if it compiles.
func (f *Frame) accept(e *material, shading *Shading) {
	const probe = `fn item_image(uv: vec2f) -> vec4f { return vec4f(uv, uv); }
@fragment fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f { return shade(surface(at, at.xy, at.xy)); }`
	e.latest = shading
	shader, err := f.Device.NewShader(f.materials.of.Path(e.handle), compose(shading, probe, noLight))
	shader.Release()
	if err == nil {
		e.forget()
		e.good = shading
		return
	}
	if f.materials.report(e.handle, shading, err); e.good == nil {
		e.good = f.materials.magenta.good
	}
}

func (m *materials) report(handle Material, shading *Shading, err error) {
	if shading.Explain != nil {
		err = shading.Explain(err)
	}
	if _, placed := errors.AsType[*document.Error](err); !placed {
		err = fmt.Errorf("material %s: %w", m.of.Path(handle), err)
	}
	m.errors.Report(err)
}

// forget releases all that was made for the material's shading.
func (e *material) forget() {
	for _, v := range e.variants {
		v.pipeline.Release()
	}
	e.layout.Release()
	e.group.Release()
	e.variants, e.layout, e.group, e.bound, e.checked = nil, nil, nil, nil, 0
}

// textureLayout returns the layout of a material's group 2.
func (f *Frame) textureLayout(e *material) (_ *gpu.Layout, err error) {
	if m := &f.materials; len(e.good.Textures) == 0 {
		if m.empty == nil {
			if m.empty, err = f.Device.NewLayout("no textures"); err == nil {
				m.emptyGroup, err = f.Device.NewBindGroup(m.empty)
			}
		}
		return m.empty, err
	}
	if e.layout == nil {
		pair := []gpu.Binding{{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, {Kind: gpu.BindSampler, Stages: gpu.FragmentStage}}
		e.layout, err = f.Device.NewLayout("material", slices.Repeat(pair, len(e.good.Textures))...)
		e.bound = make([]gpu.Resource, 2*len(e.good.Textures))
	}
	return e.layout, err
}

// textureGroup returns a material's group 2, or nil while a texture is on its way.
func (f *Frame) textureGroup(e *material) *gpu.BindGroup {
	if len(e.good.Textures) == 0 {
		return f.materials.emptyGroup
	}
	if e.checked == f.number {
		return e.group
	}
	e.checked = f.number
	ready := true
	for i, t := range e.good.Textures {
		texture := t.Get()
		if ready = ready && texture != nil; e.bound[2*i] != gpu.Resource(texture) {
			e.group.Release()
			e.group, e.bound[2*i], e.bound[2*i+1] = nil, texture, f.Sampler(t.Sampler)
		}
	}
	if ready && e.group == nil {
		var err error
		e.group, err = f.Device.NewBindGroup(e.layout, e.bound...)
		f.Fail(err)
	}
	return e.group
}
