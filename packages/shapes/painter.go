package shapes

import (
	_ "embed"
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/shapes/internal/heap"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed shapes.wgsl
	shapesWGSL string
	//go:embed paint.wgsl
	paintWGSL string
	//go:embed ribbon.wgsl
	ribbonWGSL string
	//go:embed fill.wgsl
	fillWGSL string
	//go:embed panel.wgsl
	panelWGSL string
)

// The words of all shapes have at most the size that every WebGPU device can bind.
const wordBytes, mostBytes = 16, 128 << 20

// A painter keeps every shape on the GPU: its elements in a figure set, and the words that they refer to in a heap.
type painter struct {
	set      *figure.Set
	heap     heap.Heap
	buffer   *gpu.Buffer
	textures *sprite.Textures
	trails   *archetypes.Reader[Trail]
	errors   *archetypes.Errors
	sizes    imageSizes
	sketch   sketch
	digest   digest
}

// A look is all of a shape that can change with no new sketch.
type look struct {
	color         render.Color
	material      render.Material
	z             float32
	ySort, hidden bool
}

// kept is what the painter remembers of a shape.
type kept struct {
	// sum is the digest of the shape, and triangles that of a mesh without its vertices.
	sum, triangles uint64
	part           heap.Part
	// measured is the image whose size it depends on.
	measured sprite.Image
	// faulty is set from a report until the shape is right again, so that one which changes in each frame is reported once.
	faulty bool
}

// A drawable is a component that is a shape.
type drawable[C any] interface {
	*C
	build(p *painter, f *figure.Figure, k *kept)
}

type builder[C any, P drawable[C]] struct{ *painter }

func (b builder[C, P]) Build(f *figure.Figure, component *C, k *kept) {
	b.digest.sum, b.sketch.pixel = 0, float32(math.Ldexp(1, -f.Detail()))
	P(component).build(b.painter, f, k)
}

func (b builder[C, P]) Drop(k *kept) {
	b.heap.Free(&k.part)
	b.sizes.release(k.measured)
}

func (p *painter) prepare(
	f *render.Frame, textures *sprite.Textures, styles *archetypes.Reader[Trail], errs *archetypes.Errors,
	lines *figure.Of[Line, kept], trails *figure.Of[history, kept], meshes *figure.Of[Mesh, kept],
	slices *figure.Of[NineSlice, kept], tiles *figure.Of[Tiled, kept], paths *figure.Of[Path, kept],
) {
	if f.Fresh {
		*p = painter{textures: textures, trails: styles, errors: errs, sizes: imageSizes{}}
		p.heap.Most = min(mostBytes, f.Device.Limits().MaxStorageBinding) / wordBytes
		f.Fail(p.start(f))
	}
	if p.set == nil {
		return
	}
	if p.sizes.refresh(textures) {
		slices.Rebuild()
		tiles.Rebuild()
	}
	tiles.Update(p.set, builder[Tiled, *Tiled]{p})
	slices.Update(p.set, builder[NineSlice, *NineSlice]{p})
	meshes.Update(p.set, builder[Mesh, *Mesh]{p})
	paths.Update(p.set, builder[Path, *Path]{p})
	lines.Update(p.set, builder[Line, *Line]{p})
	trails.Update(p.set, builder[history, *history]{p})
	f.Fail(p.send(f.Device))
}

func (p *painter) start(f *render.Frame) (err error) {
	p.set, err = figure.NewSet(f, figure.Options{
		Label: "shapes", Source: shapesWGSL + paintWGSL + ribbonWGSL + fillWGSL + panelWGSL,
		BlockBytes: blockElements * elementBytes, BlockVertices: blockElements * 6, Zooms: true,
		Bindings: []gpu.Binding{
			{Kind: gpu.BindStorage, Stages: gpu.VertexStage | gpu.FragmentStage},
			{Kind: gpu.BindTexture, Stages: gpu.FragmentStage},
		},
		Resources: p.resources,
	})
	return err
}

func (p *painter) resources(key uint64, into []gpu.Resource) []gpu.Resource {
	texture := p.textures.Of(sprite.Image(key))
	if texture == nil || p.buffer == nil {
		return nil
	}
	return append(into, p.buffer, texture)
}

func (p *painter) send(device *gpu.Device) (err error) {
	size := len(p.heap.Words) * wordBytes
	grown := size > 0 && (p.buffer == nil || p.buffer.Size() < size)
	if grown {
		p.buffer.Release()
		if p.buffer, err = device.NewBuffer("shape words", min(2*size, p.heap.Most*wordBytes), gpu.StorageBuffer); err != nil {
			return err
		}
		p.buffer.Write(0, gpu.Bytes(p.heap.Words))
	}
	for first, words := range p.heap.Changes() {
		if !grown {
			p.buffer.Write(first*wordBytes, gpu.Bytes(words))
		}
	}
	return nil
}

// show gives a figure its look, and reports whether there is anything to draw.
func (p *painter) show(f *figure.Figure, k *kept, name string, l look) bool {
	f.Z, f.YSort, f.Hidden, f.Material, f.Color = l.z, l.ySort, l.hidden, l.material, orWhite(l.color)
	if !saneColor(l.color) {
		f.Hidden, k.sum = true, 0
		p.report(f, k, name, errColor)
	}
	return !f.Hidden
}

var errColor = errors.New("color " + notSane)

// stale reports whether the digest differs from that of the last sketch, and if so begins another.
func (p *painter) stale(k *kept) bool {
	if k.sum == p.digest.sum {
		return false
	}
	k.sum = p.digest.sum
	p.sketch.reset()
	return true
}

// commit makes the sketch what a figure draws.
func (p *painter) commit(f *figure.Figure, k *kept, name string, image sprite.Image) {
	s := &p.sketch
	if f.Clear(); len(s.elements) == 0 {
		s.words = s.words[:0]
	}
	if !p.heap.Put(&k.part, s.words) {
		s.fail("it is not drawn, since the %d MiB for shapes are full", p.heap.Most*wordBytes>>20)
		s.elements = s.elements[:0]
	}
	for i := range s.elements {
		s.elements[i].shape += uint32(k.part.First)
	}
	f.Add(uint64(image), gpu.Bytes(s.elements))
	f.Bounds = s.bounds
	p.report(f, k, name, s.fault)
}

func (p *painter) report(f *figure.Figure, k *kept, name string, fault error) {
	if fault != nil && !k.faulty {
		p.errors.Report(fmt.Errorf("shapes.%s of entity %v: %w", name, f.Entity(), fault))
	}
	k.faulty = fault != nil
}
