//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"errors"
	"math"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

func (n *native) newShader(label, wgsl string) (handle, error) {
	source := &wgpu.ShaderSourceWGSL{Chain: wgpu.ChainedStruct{SType: wgpu.STypeShaderSourceWGSL}, Code: wgpu.Text(wgsl)}
	shader, err := create(n, wgpu.DeviceCreateShaderModule, wgpu.ShaderModuleRelease, &wgpu.ShaderModuleDescriptor{NextInChain: &source.Chain, Label: wgpu.Label(label)})
	if err != nil && label != "" {
		// A parse error calls every source "wgsl".
		err = errors.New(strings.Replace(err.Error(), "┌─ wgsl:", "┌─ "+label+":", 1))
	}
	return shader, err
}

func (n *native) newPipelineLayout(label string, layouts []*Layout) (handle, error) {
	ids := make([]uintptr, len(layouts))
	for i, layout := range layouts {
		ids[i] = layout.id()
	}
	return create(n, wgpu.DeviceCreatePipelineLayout, wgpu.PipelineLayoutRelease, &wgpu.PipelineLayoutDescriptor{
		Label: wgpu.Label(label), BindGroupLayoutCount: uintptr(len(ids)), BindGroupLayouts: unsafe.SliceData(ids),
	})
}

func (n *native) newComputePipeline(o ComputePipelineOptions) (handle, error) {
	layout, err := n.newPipelineLayout(o.Label, o.Layouts)
	if err != nil {
		return nil, err
	}
	defer layout.release()
	return create(n, wgpu.DeviceCreateComputePipeline, wgpu.ComputePipelineRelease, &wgpu.ComputePipelineDescriptor{
		Label:   wgpu.Label(o.Label),
		Layout:  layout.(*nativeObject).id,
		Compute: wgpu.ProgrammableStageDescriptor{Module: o.Shader.id(), EntryPoint: wgpu.Label(o.Entry)},
	})
}

func (n *native) newRenderPipeline(o RenderPipelineOptions) (handle, error) {
	layout, err := n.newPipelineLayout(o.Label, o.Layouts)
	if err != nil {
		return nil, err
	}
	defer layout.release()
	topology := [...]uint32{
		Triangles: wgpu.PrimitiveTopologyTriangleList, TriangleStrip: wgpu.PrimitiveTopologyTriangleStrip, Lines: wgpu.PrimitiveTopologyLineList,
	}[o.Topology]
	cull := [...]uint32{CullNone: wgpu.CullModeNone, CullBack: wgpu.CullModeBack, CullFront: wgpu.CullModeFront}[o.Cull]
	return create(n, wgpu.DeviceCreateRenderPipeline, wgpu.RenderPipelineRelease, &wgpu.RenderPipelineDescriptor{
		Label:  wgpu.Label(o.Label),
		Layout: layout.(*nativeObject).id,
		Vertex: wgpu.VertexState{
			Module:      o.Shader.id(),
			EntryPoint:  wgpu.Label(o.Vertex),
			BufferCount: uintptr(len(o.Buffers)),
			Buffers:     unsafe.SliceData(vertexLayouts(o.Buffers)),
		},
		Primitive:    wgpu.PrimitiveState{Topology: topology, FrontFace: wgpu.FrontFaceCCW, CullMode: cull},
		DepthStencil: depthState(o.Depth),
		Multisample:  wgpu.MultisampleState{Count: uint32(o.Samples), Mask: math.MaxUint32},
		Fragment:     fragmentState(o),
	})
}

func fragmentState(o RenderPipelineOptions) *wgpu.FragmentState {
	if o.Fragment == "" {
		return nil
	}
	state := &wgpu.FragmentState{Module: o.Shader.id(), EntryPoint: wgpu.Label(o.Fragment)}
	if !o.DepthOnly {
		state.TargetCount = 1
		state.Targets = &wgpu.ColorTargetState{Format: nativeFormats[o.Format], Blend: blendState(o.Blend), WriteMask: wgpu.ColorWriteMaskAll}
	}
	return state
}

func vertexLayouts(buffers []VertexLayout) []wgpu.VertexBufferLayout {
	vertexFormats := [...]uint32{
		Uint32:    wgpu.VertexFormatUint32,
		Float32:   wgpu.VertexFormatFloat32,
		Float32x2: wgpu.VertexFormatFloat32x2,
		Float32x3: wgpu.VertexFormatFloat32x3,
		Float32x4: wgpu.VertexFormatFloat32x4,
		Unorm8x4:  wgpu.VertexFormatUnorm8x4,
		Uint32x2:  wgpu.VertexFormatUint32x2,
		Uint32x4:  wgpu.VertexFormatUint32x4,
		Uint8x4:   wgpu.VertexFormatUint8x4,
		Uint16x4:  wgpu.VertexFormatUint16x4,
		Unorm16x4: wgpu.VertexFormatUnorm16x4,
		Snorm8x4:  wgpu.VertexFormatSnorm8x4,
		Snorm16x4: wgpu.VertexFormatSnorm16x4,
	}
	layouts := make([]wgpu.VertexBufferLayout, len(buffers))
	for slot, b := range buffers {
		attributes := make([]wgpu.VertexAttribute, len(b.Attributes))
		for i, a := range b.Attributes {
			attributes[i] = wgpu.VertexAttribute{Format: vertexFormats[a.Format], Offset: uint64(a.Offset), ShaderLocation: uint32(a.Location)}
		}
		layouts[slot] = wgpu.VertexBufferLayout{
			StepMode:       wgpu.VertexStepModeVertex,
			ArrayStride:    uint64(b.Stride),
			AttributeCount: uintptr(len(attributes)),
			Attributes:     unsafe.SliceData(attributes),
		}
		if b.PerInstance {
			layouts[slot].StepMode = wgpu.VertexStepModeInstance
		}
	}
	return layouts
}

func blendState(blend Blend) *wgpu.BlendState {
	sum := func(src, dst uint32) wgpu.BlendComponent {
		return wgpu.BlendComponent{Operation: wgpu.BlendOperationAdd, SrcFactor: src, DstFactor: dst}
	}
	over := sum(wgpu.BlendFactorOne, wgpu.BlendFactorOneMinusSrcAlpha)
	return [...]*wgpu.BlendState{
		Replace:  nil,
		Alpha:    {Color: over, Alpha: over},
		Additive: {Color: sum(wgpu.BlendFactorOne, wgpu.BlendFactorOne), Alpha: sum(wgpu.BlendFactorZero, wgpu.BlendFactorOne)},
		Multiply: {Color: sum(wgpu.BlendFactorDst, wgpu.BlendFactorOneMinusSrcAlpha), Alpha: sum(wgpu.BlendFactorZero, wgpu.BlendFactorOne)},
		Screen:   {Color: sum(wgpu.BlendFactorOne, wgpu.BlendFactorOneMinusSrc), Alpha: over},
	}[blend]
}

func depthState(mode DepthMode) *wgpu.DepthStencilState {
	if mode == NoDepth {
		return nil
	}
	const keep = wgpu.StencilOperationKeep
	noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways, FailOp: keep, DepthFailOp: keep, PassOp: keep}
	state := &wgpu.DepthStencilState{
		Format:            wgpu.TextureFormatDepth32Float,
		DepthWriteEnabled: wgpu.OptionalBoolFalse,
		DepthCompare:      wgpu.CompareFunctionGreaterEqual,
		StencilFront:      noStencil,
		StencilBack:       noStencil,
	}
	if mode == DepthWrite {
		state.DepthWriteEnabled = wgpu.OptionalBoolTrue
	}
	if mode == DepthIgnore {
		state.DepthCompare = wgpu.CompareFunctionAlways
	}
	return state
}
