package wgpu

// Proc names one of the library's functions.
type Proc int

// The functions that are looked up when the library is loaded.
const (
	CreateInstance Proc = iota
	InstanceCreateSurface
	InstanceRequestAdapter
	InstanceAddRef
	InstanceRelease

	AdapterGetInfo
	AdapterInfoFreeMembers
	AdapterGetLimits
	AdapterHasFeature
	AdapterRequestDevice
	AdapterRelease

	DeviceCreateBindGroup
	DeviceCreateBindGroupLayout
	DeviceCreateBuffer
	DeviceCreateCommandEncoder
	DeviceCreateComputePipeline
	DeviceCreatePipelineLayout
	DeviceCreateQuerySet
	DeviceCreateRenderPipeline
	DeviceCreateSampler
	DeviceCreateShaderModule
	DeviceCreateTexture
	DeviceDestroy
	DeviceGetQueue
	DevicePoll
	DeviceRelease

	QueueGetTimestampPeriod
	QueueSubmitForIndex
	QueueWriteBuffer
	QueueWriteTexture
	QueueRelease

	BufferGetConstMappedRange
	BufferMapAsync
	BufferUnmap
	BufferRelease
	TextureCreateView
	TextureRelease
	TextureViewRelease
	SamplerRelease
	QuerySetRelease
	BindGroupLayoutRelease
	BindGroupRelease
	ShaderModuleRelease
	PipelineLayoutRelease
	RenderPipelineRelease
	ComputePipelineRelease

	CommandEncoderBeginComputePass
	CommandEncoderBeginRenderPass
	CommandEncoderClearBuffer
	CommandEncoderCopyBufferToBuffer
	CommandEncoderCopyTextureToBuffer
	CommandEncoderCopyTextureToTexture
	CommandEncoderResolveQuerySet
	CommandEncoderFinish
	CommandEncoderRelease
	CommandBufferRelease

	RenderPassEncoderDraw
	RenderPassEncoderDrawIndexed
	RenderPassEncoderDrawIndirect
	RenderPassEncoderDrawIndexedIndirect
	RenderPassEncoderSetBindGroup
	RenderPassEncoderSetIndexBuffer
	RenderPassEncoderSetPipeline
	RenderPassEncoderSetScissorRect
	RenderPassEncoderSetViewport
	RenderPassEncoderSetVertexBuffer
	RenderPassEncoderEnd
	RenderPassEncoderRelease

	ComputePassEncoderDispatchWorkgroups
	ComputePassEncoderSetBindGroup
	ComputePassEncoderSetPipeline
	ComputePassEncoderEnd
	ComputePassEncoderRelease

	SurfaceGetCapabilities
	SurfaceCapabilitiesFreeMembers
	SurfaceConfigure
	SurfaceGetCurrentTexture
	SurfacePresent
	SurfaceRelease

	procCount
)

var symbols = [procCount]string{
	CreateInstance:         "wgpuCreateInstance",
	InstanceCreateSurface:  "wgpuInstanceCreateSurface",
	InstanceRequestAdapter: "wgpuInstanceRequestAdapter",
	InstanceAddRef:         "wgpuInstanceAddRef",
	InstanceRelease:        "wgpuInstanceRelease",

	AdapterGetInfo:         "wgpuAdapterGetInfo",
	AdapterInfoFreeMembers: "wgpuAdapterInfoFreeMembers",
	AdapterGetLimits:       "wgpuAdapterGetLimits",
	AdapterHasFeature:      "wgpuAdapterHasFeature",
	AdapterRequestDevice:   "wgpuAdapterRequestDevice",
	AdapterRelease:         "wgpuAdapterRelease",

	DeviceCreateBindGroup:       "wgpuDeviceCreateBindGroup",
	DeviceCreateBindGroupLayout: "wgpuDeviceCreateBindGroupLayout",
	DeviceCreateBuffer:          "wgpuDeviceCreateBuffer",
	DeviceCreateCommandEncoder:  "wgpuDeviceCreateCommandEncoder",
	DeviceCreateComputePipeline: "wgpuDeviceCreateComputePipeline",
	DeviceCreatePipelineLayout:  "wgpuDeviceCreatePipelineLayout",
	DeviceCreateQuerySet:        "wgpuDeviceCreateQuerySet",
	DeviceCreateRenderPipeline:  "wgpuDeviceCreateRenderPipeline",
	DeviceCreateSampler:         "wgpuDeviceCreateSampler",
	DeviceCreateShaderModule:    "wgpuDeviceCreateShaderModule",
	DeviceCreateTexture:         "wgpuDeviceCreateTexture",
	DeviceDestroy:               "wgpuDeviceDestroy",
	DeviceGetQueue:              "wgpuDeviceGetQueue",
	DevicePoll:                  "wgpuDevicePoll",
	DeviceRelease:               "wgpuDeviceRelease",

	QueueGetTimestampPeriod: "wgpuQueueGetTimestampPeriod",
	QueueSubmitForIndex:     "wgpuQueueSubmitForIndex",
	QueueWriteBuffer:        "wgpuQueueWriteBuffer",
	QueueWriteTexture:       "wgpuQueueWriteTexture",
	QueueRelease:            "wgpuQueueRelease",

	BufferGetConstMappedRange: "wgpuBufferGetConstMappedRange",
	BufferMapAsync:            "wgpuBufferMapAsync",
	BufferUnmap:               "wgpuBufferUnmap",
	BufferRelease:             "wgpuBufferRelease",
	TextureCreateView:         "wgpuTextureCreateView",
	TextureRelease:            "wgpuTextureRelease",
	TextureViewRelease:        "wgpuTextureViewRelease",
	SamplerRelease:            "wgpuSamplerRelease",
	QuerySetRelease:           "wgpuQuerySetRelease",
	BindGroupLayoutRelease:    "wgpuBindGroupLayoutRelease",
	BindGroupRelease:          "wgpuBindGroupRelease",
	ShaderModuleRelease:       "wgpuShaderModuleRelease",
	PipelineLayoutRelease:     "wgpuPipelineLayoutRelease",
	RenderPipelineRelease:     "wgpuRenderPipelineRelease",
	ComputePipelineRelease:    "wgpuComputePipelineRelease",

	CommandEncoderBeginComputePass:     "wgpuCommandEncoderBeginComputePass",
	CommandEncoderBeginRenderPass:      "wgpuCommandEncoderBeginRenderPass",
	CommandEncoderClearBuffer:          "wgpuCommandEncoderClearBuffer",
	CommandEncoderCopyBufferToBuffer:   "wgpuCommandEncoderCopyBufferToBuffer",
	CommandEncoderCopyTextureToBuffer:  "wgpuCommandEncoderCopyTextureToBuffer",
	CommandEncoderCopyTextureToTexture: "wgpuCommandEncoderCopyTextureToTexture",
	CommandEncoderResolveQuerySet:      "wgpuCommandEncoderResolveQuerySet",
	CommandEncoderFinish:               "wgpuCommandEncoderFinish",
	CommandEncoderRelease:              "wgpuCommandEncoderRelease",
	CommandBufferRelease:               "wgpuCommandBufferRelease",

	RenderPassEncoderDraw:                "wgpuRenderPassEncoderDraw",
	RenderPassEncoderDrawIndexed:         "wgpuRenderPassEncoderDrawIndexed",
	RenderPassEncoderDrawIndirect:        "wgpuRenderPassEncoderDrawIndirect",
	RenderPassEncoderDrawIndexedIndirect: "wgpuRenderPassEncoderDrawIndexedIndirect",
	RenderPassEncoderSetBindGroup:        "wgpuRenderPassEncoderSetBindGroup",
	RenderPassEncoderSetIndexBuffer:      "wgpuRenderPassEncoderSetIndexBuffer",
	RenderPassEncoderSetPipeline:         "wgpuRenderPassEncoderSetPipeline",
	RenderPassEncoderSetScissorRect:      "wgpuRenderPassEncoderSetScissorRect",
	RenderPassEncoderSetViewport:         "wgpuRenderPassEncoderSetViewport",
	RenderPassEncoderSetVertexBuffer:     "wgpuRenderPassEncoderSetVertexBuffer",
	RenderPassEncoderEnd:                 "wgpuRenderPassEncoderEnd",
	RenderPassEncoderRelease:             "wgpuRenderPassEncoderRelease",

	ComputePassEncoderDispatchWorkgroups: "wgpuComputePassEncoderDispatchWorkgroups",
	ComputePassEncoderSetBindGroup:       "wgpuComputePassEncoderSetBindGroup",
	ComputePassEncoderSetPipeline:        "wgpuComputePassEncoderSetPipeline",
	ComputePassEncoderEnd:                "wgpuComputePassEncoderEnd",
	ComputePassEncoderRelease:            "wgpuComputePassEncoderRelease",

	SurfaceGetCapabilities:         "wgpuSurfaceGetCapabilities",
	SurfaceCapabilitiesFreeMembers: "wgpuSurfaceCapabilitiesFreeMembers",
	SurfaceConfigure:               "wgpuSurfaceConfigure",
	SurfaceGetCurrentTexture:       "wgpuSurfaceGetCurrentTexture",
	SurfacePresent:                 "wgpuSurfacePresent",
	SurfaceRelease:                 "wgpuSurfaceRelease",
}
