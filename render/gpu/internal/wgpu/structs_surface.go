package wgpu

import "structs"

// SurfaceDescriptor is WGPUSurfaceDescriptor.
type SurfaceDescriptor struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Label       StringView
}

// SurfaceSourceXlibWindow is WGPUSurfaceSourceXlibWindow.
type SurfaceSourceXlibWindow struct {
	_       structs.HostLayout
	Chain   ChainedStruct
	Display uintptr
	Window  uint64
}

// SurfaceSourceWaylandSurface is WGPUSurfaceSourceWaylandSurface.
type SurfaceSourceWaylandSurface struct {
	_                structs.HostLayout
	Chain            ChainedStruct
	Display, Surface uintptr
}

// SurfaceSourceWindowsHWND is WGPUSurfaceSourceWindowsHWND.
type SurfaceSourceWindowsHWND struct {
	_               structs.HostLayout
	Chain           ChainedStruct
	Hinstance, Hwnd uintptr
}

// SurfaceSourceMetalLayer is WGPUSurfaceSourceMetalLayer.
type SurfaceSourceMetalLayer struct {
	_     structs.HostLayout
	Chain ChainedStruct
	Layer uintptr
}

// SurfaceCapabilities is WGPUSurfaceCapabilities.
type SurfaceCapabilities struct {
	_                structs.HostLayout
	NextInChain      *ChainedStruct
	Usages           uint64
	FormatCount      uintptr
	Formats          *uint32
	PresentModeCount uintptr
	PresentModes     *uint32
	AlphaModeCount   uintptr
	AlphaModes       *uint32
}

// SurfaceConfiguration is WGPUSurfaceConfiguration.
type SurfaceConfiguration struct {
	_                      structs.HostLayout
	NextInChain            *ChainedStruct
	Device                 uintptr
	Format                 uint32
	Usage                  uint64
	Width, Height          uint32
	ViewFormatCount        uintptr
	ViewFormats            *uint32
	AlphaMode, PresentMode uint32
}

// SurfaceTexture is WGPUSurfaceTexture.
type SurfaceTexture struct {
	_           structs.HostLayout
	NextInChain *ChainedStruct
	Texture     uintptr
	Status      uint32
}
