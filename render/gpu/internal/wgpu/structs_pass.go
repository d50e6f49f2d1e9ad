package wgpu

import "structs"

// Color is WGPUColor.
type Color struct {
	_          structs.HostLayout
	R, G, B, A float64
}

// RenderPassColorAttachment is WGPURenderPassColorAttachment.
type RenderPassColorAttachment struct {
	_               structs.HostLayout
	NextInChain     *ChainedStruct
	View            uintptr
	DepthSlice      uint32
	ResolveTarget   uintptr
	LoadOp, StoreOp uint32
	ClearValue      Color
}

// RenderPassDepthStencilAttachment is WGPURenderPassDepthStencilAttachment.
type RenderPassDepthStencilAttachment struct {
	_                                  structs.HostLayout
	View                               uintptr
	DepthLoadOp, DepthStoreOp          uint32
	DepthClearValue                    float32
	DepthReadOnly                      uint32
	StencilLoadOp, StencilStoreOp      uint32
	StencilClearValue, StencilReadOnly uint32
}

// RenderPassTimestampWrites is WGPURenderPassTimestampWrites.
type RenderPassTimestampWrites struct {
	_                                              structs.HostLayout
	QuerySet                                       uintptr
	BeginningOfPassWriteIndex, EndOfPassWriteIndex uint32
}

// RenderPassDescriptor is WGPURenderPassDescriptor.
type RenderPassDescriptor struct {
	_                      structs.HostLayout
	NextInChain            *ChainedStruct
	Label                  StringView
	ColorAttachmentCount   uintptr
	ColorAttachments       *RenderPassColorAttachment
	DepthStencilAttachment *RenderPassDepthStencilAttachment
	OcclusionQuerySet      uintptr
	TimestampWrites        *RenderPassTimestampWrites
}

// ComputePassTimestampWrites is WGPUComputePassTimestampWrites.
type ComputePassTimestampWrites struct {
	_                                              structs.HostLayout
	QuerySet                                       uintptr
	BeginningOfPassWriteIndex, EndOfPassWriteIndex uint32
}

// ComputePassDescriptor is WGPUComputePassDescriptor.
type ComputePassDescriptor struct {
	_               structs.HostLayout
	NextInChain     *ChainedStruct
	Label           StringView
	TimestampWrites *ComputePassTimestampWrites
}
