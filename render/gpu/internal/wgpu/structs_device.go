package wgpu

import "structs"

// StringView is WGPUStringView.
type StringView struct {
	_      structs.HostLayout
	Data   *byte
	Length uintptr
}

// ChainedStruct is WGPUChainedStruct.
type ChainedStruct struct {
	_     structs.HostLayout
	Next  *ChainedStruct
	SType uint32
}

// InstanceCapabilities is WGPUInstanceCapabilities.
type InstanceCapabilities struct {
	_                    structs.HostLayout
	NextInChain          *ChainedStruct
	TimedWaitAnyEnable   uint32
	TimedWaitAnyMaxCount uintptr
}

// InstanceDescriptor is WGPUInstanceDescriptor.
type InstanceDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Features    InstanceCapabilities
}

// InstanceExtras is WGPUInstanceExtras.
type InstanceExtras struct {
	_                                                       structs.HostLayout
	Chain                                                   ChainedStruct
	Backends, Flags                                         uint64
	Dx12ShaderCompiler, Gles3MinorVersion, GlFenceBehaviour uint32
	DxcPath                                                 StringView
	DxcMaxShaderModel, Dx12PresentationSystem               uint32
	BudgetForDeviceCreation, BudgetForDeviceLoss            *uint8
}

// RequestAdapterOptions is WGPURequestAdapterOptions.
type RequestAdapterOptions struct {
	_                                                                structs.HostLayout
	NextInChain                                                      *ChainedStruct
	FeatureLevel, PowerPreference, ForceFallbackAdapter, BackendType uint32
	CompatibleSurface                                                uintptr
}

// AdapterInfo is WGPUAdapterInfo.
type AdapterInfo struct {
	_                                            structs.HostLayout
	NextInChain                                  *ChainedStruct
	Vendor, Architecture, Device, Description    StringView
	BackendType, AdapterType, VendorID, DeviceID uint32
}

// Limits is WGPULimits.
type Limits struct {
	_                                         structs.HostLayout
	NextInChain                               *ChainedStruct
	MaxTextureDimension1D                     uint32
	MaxTextureDimension2D                     uint32
	MaxTextureDimension3D                     uint32
	MaxTextureArrayLayers                     uint32
	MaxBindGroups                             uint32
	MaxBindGroupsPlusVertexBuffers            uint32
	MaxBindingsPerBindGroup                   uint32
	MaxDynamicUniformBuffersPerPipelineLayout uint32
	MaxDynamicStorageBuffersPerPipelineLayout uint32
	MaxSampledTexturesPerShaderStage          uint32
	MaxSamplersPerShaderStage                 uint32
	MaxStorageBuffersPerShaderStage           uint32
	MaxStorageTexturesPerShaderStage          uint32
	MaxUniformBuffersPerShaderStage           uint32
	MaxUniformBufferBindingSize               uint64
	MaxStorageBufferBindingSize               uint64
	MinUniformBufferOffsetAlignment           uint32
	MinStorageBufferOffsetAlignment           uint32
	MaxVertexBuffers                          uint32
	MaxBufferSize                             uint64
	MaxVertexAttributes                       uint32
	MaxVertexBufferArrayStride                uint32
	MaxInterStageShaderVariables              uint32
	MaxColorAttachments                       uint32
	MaxColorAttachmentBytesPerSample          uint32
	MaxComputeWorkgroupStorageSize            uint32
	MaxComputeInvocationsPerWorkgroup         uint32
	MaxComputeWorkgroupSizeX                  uint32
	MaxComputeWorkgroupSizeY                  uint32
	MaxComputeWorkgroupSizeZ                  uint32
	MaxComputeWorkgroupsPerDimension          uint32
}

// QueueDescriptor is WGPUQueueDescriptor.
type QueueDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Label       StringView
}

// RequestAdapterCallbackInfo is WGPURequestAdapterCallbackInfo.
type RequestAdapterCallbackInfo struct {
	_                              structs.HostLayout
	NextInChain                    *ChainedStruct
	Mode                           uint32
	Callback, Userdata1, Userdata2 uintptr
}

// RequestDeviceCallbackInfo is WGPURequestDeviceCallbackInfo.
type RequestDeviceCallbackInfo struct {
	_                              structs.HostLayout
	NextInChain                    *ChainedStruct
	Mode                           uint32
	Callback, Userdata1, Userdata2 uintptr
}

// BufferMapCallbackInfo is WGPUBufferMapCallbackInfo.
type BufferMapCallbackInfo struct {
	_                              structs.HostLayout
	NextInChain                    *ChainedStruct
	Mode                           uint32
	Callback, Userdata1, Userdata2 uintptr
}

// DeviceLostCallbackInfo is WGPUDeviceLostCallbackInfo.
type DeviceLostCallbackInfo struct {
	_                              structs.HostLayout
	NextInChain                    *ChainedStruct
	Mode                           uint32
	Callback, Userdata1, Userdata2 uintptr
}

// UncapturedErrorCallbackInfo is WGPUUncapturedErrorCallbackInfo.
type UncapturedErrorCallbackInfo struct {
	_                              structs.HostLayout
	NextInChain                    *ChainedStruct
	Callback, Userdata1, Userdata2 uintptr
}

// DeviceDescriptor is WGPUDeviceDescriptor.
type DeviceDescriptor struct {
	_                           structs.HostLayout
	NextInChain                 *ChainedStruct
	Label                       StringView
	RequiredFeatureCount        uintptr
	RequiredFeatures            *uint32
	RequiredLimits              *Limits
	DefaultQueue                QueueDescriptor
	DeviceLostCallbackInfo      DeviceLostCallbackInfo
	UncapturedErrorCallbackInfo UncapturedErrorCallbackInfo
}
