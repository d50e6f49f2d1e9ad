package wgpu

import "structs"

// BufferDescriptor is WGPUBufferDescriptor.
type BufferDescriptor struct {
	_                structs.HostLayout
	NextInChain      *ChainedStruct
	Label            StringView
	Usage, Size      uint64
	MappedAtCreation uint32
}

// Extent3D is WGPUExtent3D.
type Extent3D struct {
	_                                 structs.HostLayout
	Width, Height, DepthOrArrayLayers uint32
}

// Origin3D is WGPUOrigin3D.
type Origin3D struct {
	_       structs.HostLayout
	X, Y, Z uint32
}

// TextureDescriptor is WGPUTextureDescriptor.
type TextureDescriptor struct {
	_                                  structs.HostLayout
	NextInChain                        *ChainedStruct
	Label                              StringView
	Usage                              uint64
	Dimension                          uint32
	Size                               Extent3D
	Format, MipLevelCount, SampleCount uint32
	ViewFormatCount                    uintptr
	ViewFormats                        *uint32
}

// TextureViewDescriptor is WGPUTextureViewDescriptor.
type TextureViewDescriptor struct {
	_                               structs.HostLayout
	NextInChain                     *ChainedStruct
	Label                           StringView
	Format, Dimension               uint32
	BaseMipLevel, MipLevelCount     uint32
	BaseArrayLayer, ArrayLayerCount uint32
	Aspect                          uint32
	Usage                           uint64
}

// TexelCopyBufferLayout is WGPUTexelCopyBufferLayout.
type TexelCopyBufferLayout struct {
	_                         structs.HostLayout
	Offset                    uint64
	BytesPerRow, RowsPerImage uint32
}

// TexelCopyBufferInfo is WGPUTexelCopyBufferInfo.
type TexelCopyBufferInfo struct {
	_      structs.HostLayout
	Layout TexelCopyBufferLayout
	Buffer uintptr
}

// TexelCopyTextureInfo is WGPUTexelCopyTextureInfo.
type TexelCopyTextureInfo struct {
	_        structs.HostLayout
	Texture  uintptr
	MipLevel uint32
	Origin   Origin3D
	Aspect   uint32
}

// SamplerDescriptor is WGPUSamplerDescriptor.
type SamplerDescriptor struct {
	_                                        structs.HostLayout
	NextInChain                              *ChainedStruct
	Label                                    StringView
	AddressModeU, AddressModeV, AddressModeW uint32
	MagFilter, MinFilter, MipmapFilter       uint32
	LodMinClamp, LodMaxClamp                 float32
	Compare                                  uint32
	MaxAnisotropy                            uint16
}

// QuerySetDescriptor is WGPUQuerySetDescriptor.
type QuerySetDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Label       StringView
	Type, Count uint32
}

// BufferBindingLayout is WGPUBufferBindingLayout.
type BufferBindingLayout struct {
	_                      structs.HostLayout
	NextInChain            *ChainedStruct
	Type, HasDynamicOffset uint32
	MinBindingSize         uint64
}

// SamplerBindingLayout is WGPUSamplerBindingLayout.
type SamplerBindingLayout struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Type        uint32
}

// TextureBindingLayout is WGPUTextureBindingLayout.
type TextureBindingLayout struct {
	_                                       structs.HostLayout
	NextInChain                             *ChainedStruct
	SampleType, ViewDimension, Multisampled uint32
}

// StorageTextureBindingLayout is WGPUStorageTextureBindingLayout.
type StorageTextureBindingLayout struct {
	_                             structs.HostLayout
	NextInChain                   *ChainedStruct
	Access, Format, ViewDimension uint32
}

// BindGroupLayoutEntry is WGPUBindGroupLayoutEntry.
type BindGroupLayoutEntry struct {
	_              structs.HostLayout
	NextInChain    *ChainedStruct
	Binding        uint32
	Visibility     uint64
	Buffer         BufferBindingLayout
	Sampler        SamplerBindingLayout
	Texture        TextureBindingLayout
	StorageTexture StorageTextureBindingLayout
}

// BindGroupLayoutDescriptor is WGPUBindGroupLayoutDescriptor.
type BindGroupLayoutDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Label       StringView
	EntryCount  uintptr
	Entries     *BindGroupLayoutEntry
}

// BindGroupEntry is WGPUBindGroupEntry.
type BindGroupEntry struct {
	_                    structs.HostLayout
	NextInChain          *ChainedStruct
	Binding              uint32
	Buffer               uintptr
	Offset, Size         uint64
	Sampler, TextureView uintptr
}

// BindGroupDescriptor is WGPUBindGroupDescriptor.
type BindGroupDescriptor struct {
	_                  structs.HostLayout
	NextInChain        *ChainedStruct
	Label              StringView
	Layout, EntryCount uintptr
	Entries            *BindGroupEntry
}
