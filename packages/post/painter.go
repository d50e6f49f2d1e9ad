package post

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

// keptFrames is how long what was made for a table or a custom effect is kept unused.
const keptFrames = 600

type painter struct {
	passes
	textures *sprite.Textures
	errors   *archetypes.Errors
	frame    uint64
	// common has the effects of the views that have none of their own.
	common archetypes.Entity
	// cleaned is set once the present view's picture is known to hold no NaN or infinity.
	cleaned bool
	chain   chain
	tables  map[sprite.Image]*table
	customs map[Shader]*compiled

	warnedOfLength, warnedOfKinds bool
}

type commonRow struct {
	Entity archetypes.Entity
	_      archetypes.With[Effects]
	_      archetypes.Without[render.Camera]
}

func (p *painter) plan(f *render.Frame, common *archetypes.Rows[commonRow], all *archetypes.Reader[Effects], errs *archetypes.Errors) {
	if f.Fresh {
		p.passes, p.tables, p.customs = passes{f: f, drawn: p.drawn}, map[sprite.Image]*table{}, map[Shader]*compiled{}
	}
	if p.frame++; p.frame%keptFrames == 0 {
		sweep(p.tables, p.frame)
		sweep(p.customs, p.frame)
	}
	p.begin()
	p.common, p.errors = 0, errs
	for row := range common.All() {
		if p.common == 0 || row.Entity.Index() < p.common.Index() {
			p.common = row.Entity
		}
	}
	for i := range f.Views {
		list := p.listOf(&f.Views[i], all)
		for j := range list {
			f.Views[i].HDR = f.Views[i].HDR || list[j].runs()
		}
	}
}

func sweep[K comparable, V interface{ expire(frame uint64) bool }](all map[K]V, frame uint64) {
	for key, value := range all {
		if value.expire(frame) {
			delete(all, key)
		}
	}
}

func (p *painter) listOf(view *render.View, all *archetypes.Reader[Effects]) Effects {
	owner := view.Camera
	if !all.Has(owner) {
		owner = p.common
	}
	list, _ := all.Get(owner)
	if len(list) > MaxEffects && !p.warnedOfLength {
		p.warnedOfLength = true
		p.errors.Report(fmt.Errorf("entity %v has %d post effects, and only the first %d run", owner, len(list), MaxEffects))
	}
	list = list[:min(len(list), MaxEffects)]
	for i := range list {
		if err := list[i].check(); err != nil && !p.warnedOfKinds {
			p.warnedOfKinds = true
			p.errors.Report(fmt.Errorf("post effect %d of entity %v: %w", i, owner, err))
		}
	}
	return list
}

func (p *painter) paint(f *render.Frame, all *archetypes.Reader[Effects], poses *transform.Blended, programs *assets.Of[Program], images *sprite.Images) {
	list := p.listOf(&f.View, all)
	p.cleaned = false
	for i := range list {
		e, strength := &list[i], list[i].strength()
		if e.runs() && e.ToneMap == nil && e.Grade == nil && e.Vignette == nil && e.Dither == nil {
			p.flush()
		}
		switch {
		case !e.runs():
		case e.ToneMap != nil:
			p.toneMap(e.ToneMap, strength)
		case e.Grade != nil:
			p.grade(e.Grade, strength, images)
		case e.Vignette != nil:
			p.vignette(e.Vignette, strength)
		case e.Bloom != nil:
			p.bloom(e.Bloom, strength)
		case e.Blur != nil:
			p.blur(e.Blur, strength)
		case e.CRT != nil:
			p.crt(e.CRT, strength)
		case e.Pixelate != nil:
			p.pixelate(e.Pixelate, strength)
		case e.Shafts != nil:
			p.shafts(e.Shafts, strength, poses)
		case e.Dither != nil:
			p.dither(e.Dither, strength)
		case e.Custom != nil:
			p.custom(e.Custom, strength, programs)
		}
	}
	p.flush()
}

// clean comes before an effect that reads between pixels, where one NaN would spoil its neighbours. The rest clean as they read.
func (p *painter) clean() {
	if !p.cleaned {
		p.change(pass{entry: entry{colorFile, "clean"}})
	}
}

// change makes the result of a pass the view's picture. The source is that picture unless the pass has one.
func (p *painter) change(what pass) {
	if what.source == nil {
		what.source = p.f.Scene
	}
	p.f.Replace(p.follow(sizeOf(p.f.Scene), what))
	p.cleaned = true
}

func (p *painter) bind(layout *gpu.Layout, resources ...gpu.Resource) *gpu.BindGroup {
	return made[*gpu.BindGroup](p.f)(p.f.Device.NewBindGroup(layout, resources...))
}
