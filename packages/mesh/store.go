package mesh

import (
	_ "embed"
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed mesh.wgsl
	meshWGSL string
	//go:embed material.wgsl
	materialWGSL string
)

// A store holds what one device has of geometries, materials and textures, and the programs that draw them.
type store struct {
	device *gpu.Device
	flat   *render.Frame
	frame  *render3d.Frame

	viewLayout, paintLayout, deformLayout *gpu.Layout
	// blank is bound in place of a map that is not there.
	blank          *gpu.Texture
	matte, magenta *Material

	solids   map[*geometry.Geometry]*solid
	paints   map[*Material]*paint
	pictures map[pictureKey]*picture
	programs [variants]*render3d.Program
	// made numbers the solids and paints, to sort draws by.
	made uint32
}

// marked is part of each thing that is released once no look uses it.
type marked struct {
	number uint32
	used   bool
}

func (m *marked) takeUsed() (used bool) {
	used, m.used = m.used, false
	return used
}

func (s *store) open(flat *render.Frame, frame *render3d.Frame) error {
	d := flat.Device
	if !d.Limits().VertexStorage {
		return fmt.Errorf("meshes need storage buffers in vertex shaders, which %s lacks", d.Info().Name)
	}
	*s = store{
		device: d, flat: flat, frame: frame, matte: matte(), magenta: &Material{Color: core.RGB(255, 0, 255), Unlit: true},
		solids: map[*geometry.Geometry]*solid{}, paints: map[*Material]*paint{}, pictures: map[pictureKey]*picture{},
	}
	storage := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}
	paint := []gpu.Binding{{Kind: gpu.BindUniform, Stages: gpu.VertexStage | gpu.FragmentStage}}
	for range mapCount {
		paint = append(paint, gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.FragmentStage})
	}
	var errs [4]error
	s.viewLayout, errs[0] = d.NewLayout("mesh view", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage}, storage, storage)
	s.paintLayout, errs[1] = d.NewLayout("mesh material", paint...)
	s.deformLayout, errs[2] = d.NewLayout("mesh joints and morphs", storage)
	s.blank, errs[3] = d.NewTexture(gpu.TextureOptions{Label: "no map", Width: 1, Height: 1, Usage: gpu.Sampled})
	return errors.Join(errs[:]...)
}

// A piece is a part on the GPU.
type piece struct {
	solid   *solid
	paint   *paint
	variant variant
}

func (s *store) piece(g *geometry.Geometry, m *Material) (p piece, err error) {
	if p.solid = s.solids[g]; p.solid == nil {
		if p.solid, err = s.newSolid(g); err != nil {
			return p, err
		}
		s.solids[g], p.solid.number, s.made = p.solid, s.made, s.made+1
	}
	if p.paint = s.paints[m]; p.paint == nil {
		if p.paint, err = s.newPaint(m); err != nil {
			return p, err
		}
		s.paints[m], p.paint.number, s.made = p.paint, s.made, s.made+1
	}
	p.variant = p.paint.variant | deformed.when(p.solid.deforms != nil) | lines.when(g.Topology != geometry.Triangles)
	return p, nil
}

func (p *piece) mark() {
	p.solid.used, p.paint.used = true, true
	for _, picture := range p.paint.pictures {
		if picture != nil {
			picture.used = true
		}
	}
}

// sweep releases all that has not been marked since the last time.
func (s *store) sweep() {
	sweep(s.solids)
	sweep(s.paints)
	sweep(s.pictures)
}

func sweep[K comparable, V interface {
	takeUsed() bool
	release()
}](things map[K]V) {
	for key, thing := range things {
		if !thing.takeUsed() {
			thing.release()
			delete(things, key)
		}
	}
}

// A variant picks a program. Draws are in their order, so that those which discard come after those which hide them.
type variant uint8

const (
	twoSided variant = 1 << iota
	unlit
	textured
	deformed
	lines
	masked
	blended
	// variants is their number.
	variants
)

func (v variant) when(b bool) variant {
	if b {
		return v
	}
	return 0
}

// shadow returns the variant that casts this one's shadow, if it has one. All that are solid share two.
func (v variant) shadow() (variant, bool) {
	if v&masked == 0 {
		return v & deformed, v&(lines|blended) == 0
	}
	return v, v&lines == 0
}

func (s *store) program(v variant) *render3d.Program {
	if s.programs[v] != nil {
		return s.programs[v]
	}
	o := render3d.ProgramOptions{
		Label: "mesh.wgsl", Layouts: []*gpu.Layout{s.viewLayout, s.paintLayout}, Buffers: vertexLayouts(), ShadowVertex: "shadow_main",
		Source: meshWGSL + materialWGSL + fmt.Sprintf("const is_unlit = %t; const is_textured = %t; const is_lines = %t; const is_blended = %t;",
			v&unlit != 0, v&textured != 0, v&lines != 0, v&blended != 0),
	}
	if v&deformed != 0 {
		o.Vertex, o.ShadowVertex, o.Layouts = "vertex_deformed", "shadow_deformed", append(o.Layouts, s.deformLayout)
	}
	if v&lines != 0 {
		o.Topology = gpu.Lines
	} else if v&twoSided == 0 {
		o.Cull = gpu.CullBack
	}
	if v&masked != 0 {
		o.Fragment, o.ShadowVertex, o.ShadowFragment = "fragment_masked", o.Vertex, "shadow_masked"
	} else if v&blended != 0 {
		o.Blend, o.Depth = gpu.Alpha, gpu.DepthTest
	}
	s.programs[v] = s.frame.NewProgram(o)
	return s.programs[v]
}
