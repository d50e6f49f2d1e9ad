package wgpu

// Kinds of chained struct.
const (
	STypeShaderSourceWGSL            = 2
	STypeSurfaceSourceMetalLayer     = 4
	STypeSurfaceSourceWindowsHWND    = 5
	STypeSurfaceSourceXlibWindow     = 6
	STypeSurfaceSourceWaylandSurface = 7
	STypeInstanceExtras              = 0x00030006
)

// Instances, adapters and devices.
const (
	InstanceBackendVulkan = 1
	InstanceBackendGL     = 2
	InstanceBackendMetal  = 4
	InstanceBackendDX12   = 8

	PowerPreferenceHighPerformance = 2

	AdapterTypeCPU = 3

	FeatureNameTimestampQuery = 3

	CallbackModeAllowSpontaneous = 3

	StatusSuccess = 1

	ErrorTypeOutOfMemory = 3
)

// Buffers and queries.
const (
	BufferUsageMapRead      = 0x001
	BufferUsageCopySrc      = 0x004
	BufferUsageCopyDst      = 0x008
	BufferUsageIndex        = 0x010
	BufferUsageVertex       = 0x020
	BufferUsageUniform      = 0x040
	BufferUsageStorage      = 0x080
	BufferUsageIndirect     = 0x100
	BufferUsageQueryResolve = 0x200

	MapModeRead = 1

	MapAsyncStatusSuccess = 1

	QueryTypeTimestamp = 2
)

// Textures and samplers.
const (
	TextureUsageCopySrc          = 0x01
	TextureUsageCopyDst          = 0x02
	TextureUsageTextureBinding   = 0x04
	TextureUsageStorageBinding   = 0x08
	TextureUsageRenderAttachment = 0x10

	TextureFormatR8Unorm        = 0x01
	TextureFormatR32Float       = 0x0C
	TextureFormatRGBA8Unorm     = 0x12
	TextureFormatRGBA8UnormSrgb = 0x13
	TextureFormatBGRA8Unorm     = 0x17
	TextureFormatBGRA8UnormSrgb = 0x18
	TextureFormatRGBA16Float    = 0x22
	TextureFormatRGBA32Float    = 0x23
	TextureFormatDepth32Float   = 0x2A

	TextureDimension2D = 2

	TextureViewDimension2D = 2

	TextureAspectAll = 1

	AddressModeClampToEdge  = 1
	AddressModeRepeat       = 2
	AddressModeMirrorRepeat = 3

	FilterModeNearest = 1
	FilterModeLinear  = 2

	MipmapFilterModeNearest = 1
	MipmapFilterModeLinear  = 2
)

// Bindings.
const (
	ShaderStageVertex   = 1
	ShaderStageFragment = 2
	ShaderStageCompute  = 4

	BufferBindingTypeUniform         = 2
	BufferBindingTypeStorage         = 3
	BufferBindingTypeReadOnlyStorage = 4

	SamplerBindingTypeFiltering  = 2
	SamplerBindingTypeComparison = 4

	TextureSampleTypeFloat             = 2
	TextureSampleTypeUnfilterableFloat = 3
	TextureSampleTypeDepth             = 4

	StorageTextureAccessWriteOnly = 2
)

// Pipelines.
const (
	VertexFormatUint8x4   = 0x03
	VertexFormatUnorm8x4  = 0x09
	VertexFormatSnorm8x4  = 0x0C
	VertexFormatUint16x4  = 0x0F
	VertexFormatUnorm16x4 = 0x15
	VertexFormatSnorm16x4 = 0x18
	VertexFormatFloat32   = 0x1C
	VertexFormatFloat32x2 = 0x1D
	VertexFormatFloat32x3 = 0x1E
	VertexFormatFloat32x4 = 0x1F
	VertexFormatUint32    = 0x20
	VertexFormatUint32x2  = 0x21
	VertexFormatUint32x4  = 0x23

	VertexStepModeVertex   = 2
	VertexStepModeInstance = 3

	PrimitiveTopologyLineList      = 2
	PrimitiveTopologyTriangleList  = 4
	PrimitiveTopologyTriangleStrip = 5

	FrontFaceCCW = 1

	CullModeNone  = 1
	CullModeFront = 2
	CullModeBack  = 3

	BlendOperationAdd = 1

	BlendFactorZero             = 1
	BlendFactorOne              = 2
	BlendFactorOneMinusSrc      = 4
	BlendFactorOneMinusSrcAlpha = 6
	BlendFactorDst              = 7

	ColorWriteMaskAll = 0xF

	CompareFunctionGreaterEqual = 7
	CompareFunctionAlways       = 8

	StencilOperationKeep = 1

	OptionalBoolFalse = 0
	OptionalBoolTrue  = 1
)

// Passes.
const (
	LoadOpLoad  = 1
	LoadOpClear = 2

	StoreOpStore   = 1
	StoreOpDiscard = 2

	IndexFormatUint16 = 1
	IndexFormatUint32 = 2
)

// Surfaces.
const (
	PresentModeFifo      = 1
	PresentModeImmediate = 3
	PresentModeMailbox   = 4

	SurfaceGetCurrentTextureStatusSuccessOptimal    = 1
	SurfaceGetCurrentTextureStatusSuccessSuboptimal = 2
	SurfaceGetCurrentTextureStatusTimeout           = 3
	SurfaceGetCurrentTextureStatusOutdated          = 4
)

// Values that stand for "all" or "none".
const (
	WholeSize              = 1<<64 - 1
	DepthSliceUndefined    = 1<<32 - 1
	QuerySetIndexUndefined = 1<<32 - 1
)
