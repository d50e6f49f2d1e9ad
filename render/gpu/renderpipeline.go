package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Topology says how vertices are joined.
type Topology int

// The topologies.
const (
	Triangles Topology = iota
	TriangleStrip
	Lines
)

// Cull says which triangles are not drawn. The front of one is the side from which its corners run counter-clockwise.
type Cull int

// The faces to cull.
const (
	CullNone Cull = iota
	CullBack
	CullFront
)

// Blend says how a fragment s, whose alpha is premultiplied, combines with the target d.
type Blend int

// The blend modes. Additive and Multiply keep the target's alpha; Screen treats it as Alpha does.
const (
	Replace  Blend = iota // s
	Alpha                 // s + d*(1 - s.a)
	Additive              // s + d
	Multiply              // s*d + d*(1 - s.a)
	Screen                // s + d*(1 - s)
)

// DepthMode says what a pipeline does with its pass's depth texture.
type DepthMode int

// The depth modes. Depth is reversed: 0 is the farthest, and a fragment passes the test if its depth is no less than the
// stored one.
const (
	NoDepth     DepthMode = iota // For passes without a depth texture.
	DepthTest                    // Test, and leave the stored depth.
	DepthWrite                   // Test, and store the depth of fragments that pass.
	DepthIgnore                  // Pass every fragment, and leave the stored depth.
)

// VertexFormat is the type of a vertex attribute in memory.
type VertexFormat int

// The vertex formats. A shader sees the Uint ones as u32, the Unorm ones as f32 from 0 to 1, and the Snorm ones as f32 from -1 to 1.
const (
	Uint32 VertexFormat = iota
	Float32
	Float32x2
	Float32x3
	Float32x4
	Unorm8x4
	Uint32x2
	Uint32x4
	Uint8x4
	Uint16x4
	Unorm16x4
	Snorm8x4
	Snorm16x4
)

// VertexAttribute feeds one @location from an offset in each element of a vertex buffer.
type VertexAttribute struct {
	Location, Offset int
	Format           VertexFormat
}

// VertexLayout describes the vertex buffer in one slot.
type VertexLayout struct {
	// Stride is the bytes from one element to the next, a multiple of 4.
	Stride int
	// PerInstance steps once for each instance, not for each vertex.
	PerInstance bool
	Attributes  []VertexAttribute
}

// RenderPipelineOptions describes a render pipeline.
type RenderPipelineOptions struct {
	Label  string
	Shader *Shader
	// Vertex and Fragment name the entry points: by default vertex_main and fragment_main.
	Vertex, Fragment string
	// Layouts are those of @group(0), @group(1) and so on.
	Layouts []*Layout
	// Buffers are the vertex buffers, by slot.
	Buffers  []VertexLayout
	Topology Topology
	Cull     Cull
	// Format is that of the targets that the pipeline is compiled for at once. The first pass that uses it with another
	// format compiles it for that too.
	Format Format
	Blend  Blend
	Depth  DepthMode
	// DepthOnly is for passes with no Target. Format and Blend are unused, and there is a fragment stage only if Fragment
	// names one, which can discard.
	DepthOnly bool
	// Samples is that of the targets: 4, or else 0 or 1.
	Samples int
}

// RenderPipeline is a pair of shader stages with the state that they draw in.
type RenderPipeline struct {
	object
	// options has a shader and layouts of its own, which outlive the caller's.
	options RenderPipelineOptions
	others  [len(formats)]*RenderPipeline
}

// A retainer is the handle of a shader or a layout. Each retain takes one more release to undo.
type retainer interface{ retain() }

// NewRenderPipeline returns a render pipeline. It fails if the shader does not agree with the
// layouts, the vertex buffers or the format.
func (d *Device) NewRenderPipeline(o RenderPipelineOptions) (*RenderPipeline, error) {
	o.Vertex, o.Samples = cmp.Or(o.Vertex, "vertex_main"), cmp.Or(o.Samples, 1)
	if o.DepthOnly {
		o.Format = Depth32Float
	} else if o.Fragment == "" {
		o.Fragment = "fragment_main"
	}
	p := &RenderPipeline{options: o}
	err := d.create(&p.object, "render pipeline", o.Label, func() (handle, error) {
		if err := cmp.Or(d.checkProgram(o.Shader, o.Layouts), o.check()); err != nil {
			return nil, err
		}
		return d.driver.newRenderPipeline(o)
	})
	if err != nil {
		return nil, err
	}
	p.keepSources()
	return p, nil
}

func (p *RenderPipeline) keepSources() {
	o := &p.options
	o.Shader, o.Layouts, o.Buffers = new(*o.Shader), slices.Clone(o.Layouts), slices.Clone(o.Buffers)
	kept := []handle{o.Shader.handle}
	for i, layout := range o.Layouts {
		o.Layouts[i], kept = new(*layout), append(kept, layout.handle)
	}
	for i := range o.Buffers {
		o.Buffers[i].Attributes = slices.Clone(o.Buffers[i].Attributes)
	}
	for _, h := range kept {
		h.(retainer).retain()
	}
	p.released = func() {
		for _, other := range p.others {
			other.Release()
		}
		for _, h := range kept {
			h.release()
		}
	}
}

// suited returns the pipeline as compiled for a format.
func (p *RenderPipeline) suited(format Format) (_ *RenderPipeline, err error) {
	if format == p.options.Format {
		return p, nil
	}
	if p.options.DepthOnly || format == Depth32Float {
		return nil, errors.New("a pass with no Target takes DepthOnly pipelines, and no other pass does")
	}
	if p.others[format] == nil {
		o := p.options
		o.Format = format
		p.others[format], err = p.device.NewRenderPipeline(o)
	}
	return p.others[format], err
}

func (o RenderPipelineOptions) check() error {
	switch {
	case !o.Format.known() || o.Format == Depth32Float && !o.DepthOnly:
		return fmt.Errorf("%v is not a colour format", o.Format)
	case o.Topology < Triangles || o.Topology > Lines:
		return fmt.Errorf("unknown topology %d", o.Topology)
	case o.Blend < Replace || o.Blend > Screen:
		return fmt.Errorf("unknown blend mode %d", o.Blend)
	case o.Depth < NoDepth || o.Depth > DepthIgnore:
		return fmt.Errorf("unknown depth mode %d", o.Depth)
	case o.Cull < CullNone || o.Cull > CullFront:
		return fmt.Errorf("unknown cull mode %d", o.Cull)
	case o.Samples != 1 && o.Samples != 4:
		return errSamples
	case o.DepthOnly && o.Depth == NoDepth:
		return errors.New("DepthOnly needs a depth mode")
	}
	for slot, buffer := range o.Buffers {
		if !areCounts(buffer.Stride) {
			return fmt.Errorf("vertex buffer %d: stride %d is out of range", slot, buffer.Stride)
		}
		for _, a := range buffer.Attributes {
			if !areCounts(a.Location, a.Offset) || a.Format < Uint32 || a.Format > Snorm16x4 {
				return fmt.Errorf("vertex buffer %d: attribute %+v is out of range", slot, a)
			}
		}
	}
	return nil
}

func (d *Device) checkProgram(shader *Shader, layouts []*Layout) error {
	for i, layout := range layouts {
		if err := d.check("layout", layout); err != nil {
			return fmt.Errorf("group %d: %w", i, err)
		}
	}
	return d.check("shader", shader)
}

// areCounts reports whether each value is non-negative and survives being passed in 32 bits.
func areCounts(values ...int) bool {
	for _, v := range values {
		if v < 0 || v > math.MaxInt32 {
			return false
		}
	}
	return true
}

// Release frees the pipeline once the commands that use it are done. It does nothing to a nil or
// released one.
func (p *RenderPipeline) Release() { p.base().release() }

func (p *RenderPipeline) base() *object {
	if p == nil {
		return nil
	}
	return &p.object
}
