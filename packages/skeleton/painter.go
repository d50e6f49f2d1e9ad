package skeleton

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed skin.wgsl
var skinWGSL string

// A run is the SkinRun of skin.wgsl, and a figure's block: some corners of a model, and where their bones are.
type run struct{ first, count, palette, _ uint32 }

const runBytes, runCorners = 16, 48

// A painter keeps each rig's triangles on the GPU once, and sends only the bones of each skeleton.
type painter struct {
	frame    *render.Frame
	set      *figure.Set
	sampler  *gpu.Sampler
	rigs     *Rigs
	textures *sprite.Textures
	postures *archetypes.Rows[shown]
	errors   *archetypes.Errors
	names    *core.Names

	models map[*Rig]*model
	// corners holds the models, and has room for most. Those of models that have gone stay until it is laid out afresh.
	corners      []corner
	most, wasted int
	sent         int
	buffer       *gpu.Buffer
	palette      palette
	// layouts counts the times that the corners were laid out afresh.
	layouts int
}

// kept is what the painter remembers of a skeleton.
type kept struct {
	rig        *Rig
	model      *model
	layout     int
	palette    int
	show, hide []string
}

func (p *painter) prepare(
	f *render.Frame, rigs *Rigs, textures *sprite.Textures, postures *archetypes.Rows[shown], errs *archetypes.Errors, names *core.Names,
	of *figure.Of[Skeleton, kept],
) {
	if f.Fresh {
		*p = painter{frame: f, rigs: rigs, textures: textures, postures: postures, errors: errs, names: names, models: map[*Rig]*model{}}
		f.Fail(p.start())
	}
	if p.set == nil {
		return
	}
	p.tidy()
	// Bones move, and rigs reload, with no change to the component.
	of.Rebuild()
	of.Update(p.set, p)
	f.Fail(p.send())
	f.Fail(p.palette.send(f.Device))
}

func (p *painter) start() (err error) {
	limits := p.frame.Device.Limits()
	limit := min(limits.MaxStorageBinding, limits.MaxBufferSize, 1<<30)
	p.most, p.palette.most = limit/cornerBytes, limit/matrixBytes
	if p.sampler, err = p.frame.Device.NewSampler(gpu.SamplerOptions{}); err != nil {
		return err
	}
	p.set, err = figure.NewSet(p.frame, figure.Options{
		Label: "skeletons", Source: skinWGSL, BlockBytes: runBytes, BlockVertices: runCorners, Resources: p.resources,
		Bindings: []gpu.Binding{
			{Kind: gpu.BindStorage, Stages: gpu.VertexStage}, {Kind: gpu.BindStorage, Stages: gpu.VertexStage},
			{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, {Kind: gpu.BindSampler, Stages: gpu.FragmentStage},
		},
	})
	return err
}

func (p *painter) resources(key uint64, into []gpu.Resource) []gpu.Resource {
	texture := p.textures.Of(sprite.Image(key))
	if texture == nil || p.buffer == nil || p.palette.buffer == nil {
		return nil
	}
	return append(into, p.buffer, p.palette.buffer, texture, p.sampler)
}

// tidy forgets the models that are outdated or unused, and starts the buffer afresh once most of it is waste.
func (p *painter) tidy() {
	for rig, m := range p.models {
		if m.users == 0 || m.outdated(p.textures) {
			delete(p.models, rig)
			p.wasted += len(m.corners)
		}
	}
	if p.wasted > len(p.corners)/2 {
		p.corners, p.wasted, p.sent, p.layouts = p.corners[:0], 0, 0, p.layouts+1
		for _, m := range p.models {
			p.place(m)
		}
	}
}

func (p *painter) place(m *model) {
	if m.first = len(p.corners); m.first+len(m.corners) <= p.most {
		p.corners = append(p.corners, m.corners...)
	} else {
		m.first = -1
	}
}

func (p *painter) send() (err error) {
	if p.sent == len(p.corners) {
		return nil
	}
	if p.buffer == nil || p.buffer.Size() < len(p.corners)*cornerBytes {
		p.buffer.Release()
		if p.buffer, err = p.frame.Device.NewBuffer("skeleton corners", min(2*len(p.corners), p.most)*cornerBytes, gpu.StorageBuffer); err != nil {
			return err
		}
		p.sent = 0
	}
	p.buffer.Write(p.sent*cornerBytes, gpu.Bytes(p.corners[p.sent:]))
	p.sent = len(p.corners)
	return nil
}

// Build implements [figure.Builder].
func (p *painter) Build(f *figure.Figure, s *Skeleton, k *kept) {
	f.Z, f.YSort, f.Material, f.Color, f.Hidden = s.Z, s.YSort, s.Material, orWhite(s.Color), true
	rig := p.rigs.Get(s.Rig)
	if rig == nil || s.Hidden {
		return
	}
	m := p.models[rig]
	if m == nil {
		if m = newModel(rig, p.textures); m == nil {
			return
		}
		p.models[rig] = m
		p.place(m)
	}
	changed := m != k.model || k.layout != p.layouts || !slices.Equal(k.show, s.Show) || !slices.Equal(k.hide, s.Hide)
	if m != k.model {
		p.Drop(k)
		k.rig, k.model, k.palette = rig, m, p.palette.take(len(m.radii))
		m.users++
	}
	if changed {
		k.layout, k.show, k.hide = p.layouts, append(k.show[:0], s.Show...), append(k.hide[:0], s.Hide...)
		if err := k.addRuns(f); err != nil {
			p.errors.Report(fmt.Errorf("%s: %s: %w", p.names.Describe(f.Entity()), p.rigs.Path(s.Rig), err))
		}
	}
	if row, has := p.postures.Get(f.Entity()); has && k.palette >= 0 {
		f.Hidden, f.Bounds = false, row.bounds(k)
		if p.frame.Band.Overlaps(around(f)) {
			row.fill(p.palette.change(k.palette, len(m.radii)), rig, p.frame.Blend)
		} else {
			f.Hidden = true
		}
	}
}

// around returns a rectangle of the world that holds a figure.
func around(f *figure.Figure) geom.Rect {
	pose := f.Pose()
	center, radius := pose.Apply(f.Bounds.Center()), f.Bounds.Size().Mul(pose.Scale).Scale(0.5).Length()
	return geom.Rect{Min: center, Max: center}.Grow(geom.Vec2{X: radius, Y: radius})
}

// Drop implements [figure.Builder].
func (p *painter) Drop(k *kept) {
	if k.model != nil {
		k.model.users--
		p.palette.give(k.palette, len(k.model.radii))
		k.model = nil
	}
}

func (p *part) visible(show, hide []string) bool {
	return (!p.Hidden || slices.Contains(show, p.Name)) && !slices.Contains(hide, p.Name)
}

// addRuns gives a figure its blocks. Parts that follow each other with one image share them.
func (k *kept) addRuns(f *figure.Figure) error {
	f.Clear()
	if k.palette < 0 || k.model.first < 0 {
		return errFull
	}
	parts, starts := k.rig.parts, k.model.starts
	visible := func(p *part) bool { return p.visible(k.show, k.hide) }
	for i, end := 0, 0; i < len(parts); i = end {
		if end = i + 1; !visible(&parts[i]) {
			continue
		}
		for end < len(parts) && parts[end].Image == parts[i].Image && visible(&parts[end]) {
			end++
		}
		for first := starts[i]; first < starts[end]; first += runCorners {
			block := [1]run{{first: uint32(k.model.first + first), count: uint32(min(starts[end]-first, runCorners)), palette: uint32(k.palette)}}
			f.Add(uint64(parts[i].Image), gpu.Bytes(block[:]))
		}
	}
	for _, list := range [...][]string{k.show, k.hide} {
		for _, name := range list {
			if !slices.ContainsFunc(parts, func(p part) bool { return p.Name == name }) {
				return unknown("attachment", name, k.rig.partNames())
			}
		}
	}
	return nil
}
