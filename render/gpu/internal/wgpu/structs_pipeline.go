package wgpu

import "structs"

// ShaderSourceWGSL is WGPUShaderSourceWGSL.
type ShaderSourceWGSL struct {
	_     structs.HostLayout
	Chain ChainedStruct
	Code  StringView
}

// ShaderModuleDescriptor is WGPUShaderModuleDescriptor.
type ShaderModuleDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Label       StringView
}

// PipelineLayoutDescriptor is WGPUPipelineLayoutDescriptor.
type PipelineLayoutDescriptor struct {
	_                    structs.HostLayout
	NextInChain          *ChainedStruct
	Label                StringView
	BindGroupLayoutCount uintptr
	BindGroupLayouts     *uintptr
}

// VertexAttribute is WGPUVertexAttribute.
type VertexAttribute struct {
	_              structs.HostLayout
	Format         uint32
	Offset         uint64
	ShaderLocation uint32
}

// VertexBufferLayout is WGPUVertexBufferLayout.
type VertexBufferLayout struct {
	_              structs.HostLayout
	StepMode       uint32
	ArrayStride    uint64
	AttributeCount uintptr
	Attributes     *VertexAttribute
}

// VertexState is WGPUVertexState.
type VertexState struct {
	_                        structs.HostLayout
	NextInChain              *ChainedStruct
	Module                   uintptr
	EntryPoint               StringView
	ConstantCount, Constants uintptr
	BufferCount              uintptr
	Buffers                  *VertexBufferLayout
}

// PrimitiveState is WGPUPrimitiveState.
type PrimitiveState struct {
	_                                                               structs.HostLayout
	NextInChain                                                     *ChainedStruct
	Topology, StripIndexFormat, FrontFace, CullMode, UnclippedDepth uint32
}

// StencilFaceState is WGPUStencilFaceState.
type StencilFaceState struct {
	_                                    structs.HostLayout
	Compare, FailOp, DepthFailOp, PassOp uint32
}

// DepthStencilState is WGPUDepthStencilState.
type DepthStencilState struct {
	_                                       structs.HostLayout
	NextInChain                             *ChainedStruct
	Format, DepthWriteEnabled, DepthCompare uint32
	StencilFront, StencilBack               StencilFaceState
	StencilReadMask, StencilWriteMask       uint32
	DepthBias                               int32
	DepthBiasSlopeScale, DepthBiasClamp     float32
}

// MultisampleState is WGPUMultisampleState.
type MultisampleState struct {
	_                                   structs.HostLayout
	NextInChain                         *ChainedStruct
	Count, Mask, AlphaToCoverageEnabled uint32
}

// BlendComponent is WGPUBlendComponent.
type BlendComponent struct {
	_                               structs.HostLayout
	Operation, SrcFactor, DstFactor uint32
}

// BlendState is WGPUBlendState.
type BlendState struct {
	_            structs.HostLayout
	Color, Alpha BlendComponent
}

// ColorTargetState is WGPUColorTargetState.
type ColorTargetState struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Format      uint32
	Blend       *BlendState
	WriteMask   uint64
}

// FragmentState is WGPUFragmentState.
type FragmentState struct {
	_                        structs.HostLayout
	NextInChain              *ChainedStruct
	Module                   uintptr
	EntryPoint               StringView
	ConstantCount, Constants uintptr
	TargetCount              uintptr
	Targets                  *ColorTargetState
}

// RenderPipelineDescriptor is WGPURenderPipelineDescriptor.
type RenderPipelineDescriptor struct {
	_            structs.HostLayout
	NextInChain  *ChainedStruct
	Label        StringView
	Layout       uintptr
	Vertex       VertexState
	Primitive    PrimitiveState
	DepthStencil *DepthStencilState
	Multisample  MultisampleState
	Fragment     *FragmentState
}

// ProgrammableStageDescriptor is WGPUProgrammableStageDescriptor.
type ProgrammableStageDescriptor struct {
	_                        structs.HostLayout
	NextInChain              *ChainedStruct
	Module                   uintptr
	EntryPoint               StringView
	ConstantCount, Constants uintptr
}

// ComputePipelineDescriptor is WGPUComputePipelineDescriptor.
type ComputePipelineDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Label       StringView
	Layout      uintptr
	Compute     ProgrammableStageDescriptor
}
