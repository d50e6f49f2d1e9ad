//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"unsafe"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

func (n *native) newLayout(label string, bindings []Binding) (handle, error) {
	entries := make([]wgpu.BindGroupLayoutEntry, len(bindings))
	for i, b := range bindings {
		e := &entries[i]
		e.Binding = uint32(i)
		e.Visibility = nativeFlags(b.Stages, wgpu.ShaderStageVertex, wgpu.ShaderStageFragment, wgpu.ShaderStageCompute)
		switch b.Kind {
		case BindUniform:
			e.Buffer.Type = wgpu.BufferBindingTypeUniform
		case BindStorage:
			e.Buffer.Type = wgpu.BufferBindingTypeReadOnlyStorage
		case BindMutableStorage:
			e.Buffer.Type = wgpu.BufferBindingTypeStorage
		case BindTexture:
			e.Texture = wgpu.TextureBindingLayout{SampleType: wgpu.TextureSampleTypeFloat, ViewDimension: wgpu.TextureViewDimension2D}
			if b.Format == R32Float || b.Format == RGBA32Float || b.Format == Depth32Float {
				e.Texture.SampleType = wgpu.TextureSampleTypeUnfilterableFloat
			}
		case BindSampler:
			e.Sampler.Type = wgpu.SamplerBindingTypeFiltering
		case BindDepthTexture:
			e.Texture = wgpu.TextureBindingLayout{SampleType: wgpu.TextureSampleTypeDepth, ViewDimension: wgpu.TextureViewDimension2D}
		case BindComparisonSampler:
			e.Sampler.Type = wgpu.SamplerBindingTypeComparison
		case BindStorageTexture:
			e.StorageTexture = wgpu.StorageTextureBindingLayout{
				Access: wgpu.StorageTextureAccessWriteOnly, Format: nativeFormats[b.Format], ViewDimension: wgpu.TextureViewDimension2D,
			}
		}
	}
	return create(n, wgpu.DeviceCreateBindGroupLayout, wgpu.BindGroupLayoutRelease, &wgpu.BindGroupLayoutDescriptor{
		Label: wgpu.Label(label), EntryCount: uintptr(len(entries)), Entries: unsafe.SliceData(entries),
	})
}

func (n *native) newBindGroup(layout *Layout, resources []Resource) (handle, error) {
	entries := make([]wgpu.BindGroupEntry, len(resources))
	for i, r := range resources {
		e := &entries[i]
		e.Binding, e.Size = uint32(i), wgpu.WholeSize
		switch o := r.base(); layout.bindings[i].Kind {
		case BindUniform, BindStorage, BindMutableStorage:
			e.Buffer = o.id()
		case BindTexture, BindDepthTexture:
			e.TextureView = o.texture().allLevels
		case BindSampler, BindComparisonSampler:
			e.Sampler = o.id()
		case BindStorageTexture:
			e.TextureView = o.texture().firstLevel
		}
	}
	return create(n, wgpu.DeviceCreateBindGroup, wgpu.BindGroupRelease, &wgpu.BindGroupDescriptor{
		Label: wgpu.Label(layout.label), Layout: layout.id(), EntryCount: uintptr(len(entries)), Entries: unsafe.SliceData(entries),
	})
}
