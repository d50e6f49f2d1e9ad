//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"image"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

var nativeFormats = [...]uint32{
	RGBA8:        wgpu.TextureFormatRGBA8Unorm,
	RGBA8SRGB:    wgpu.TextureFormatRGBA8UnormSrgb,
	BGRA8:        wgpu.TextureFormatBGRA8Unorm,
	BGRA8SRGB:    wgpu.TextureFormatBGRA8UnormSrgb,
	R8:           wgpu.TextureFormatR8Unorm,
	RGBA16Float:  wgpu.TextureFormatRGBA16Float,
	R32Float:     wgpu.TextureFormatR32Float,
	RGBA32Float:  wgpu.TextureFormatRGBA32Float,
	Depth32Float: wgpu.TextureFormatDepth32Float,
}

// nativeTexture is the handle of a texture. A view is zero unless the usage calls for it.
type nativeTexture struct {
	owner                 *native
	id                    uintptr
	allLevels, firstLevel uintptr
}

func (t *nativeTexture) release() {
	t.owner.drop(wgpu.TextureViewRelease, &t.allLevels)
	t.owner.drop(wgpu.TextureViewRelease, &t.firstLevel)
	t.owner.drop(wgpu.TextureRelease, &t.id)
}

func (o *object) texture() *nativeTexture { return o.handle.(*nativeTexture) }

func (n *native) newTexture(o TextureOptions) (handle, error) {
	usage := nativeFlags(o.Usage, wgpu.TextureUsageTextureBinding, wgpu.TextureUsageRenderAttachment, wgpu.TextureUsageStorageBinding)
	// Given any other usage, GL would need multisampled textures, which it may lack.
	if o.Samples == 1 {
		usage |= wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst
	}
	label := wgpu.Label(o.Label)
	texture, err := create(n, wgpu.DeviceCreateTexture, wgpu.TextureRelease, &wgpu.TextureDescriptor{
		Label:         label,
		Usage:         usage,
		Dimension:     wgpu.TextureDimension2D,
		Size:          extent(o.Width, o.Height),
		Format:        nativeFormats[o.Format],
		MipLevelCount: uint32(o.MipLevels),
		SampleCount:   uint32(o.Samples),
	})
	if err != nil {
		return nil, err
	}
	t := &nativeTexture{owner: n, id: texture.(*nativeObject).id}
	view := func(levels int) uintptr {
		descriptor := &wgpu.TextureViewDescriptor{Label: label, MipLevelCount: uint32(levels), ArrayLayerCount: 1}
		return n.Call(wgpu.TextureCreateView, t.id, wgpu.Ref(n.Caller, descriptor))
	}
	if o.Usage&Sampled != 0 {
		t.allLevels = view(o.MipLevels)
	}
	if o.Usage&(RenderTarget|StorageTexture) != 0 {
		t.firstLevel = view(1)
	}
	if err := n.TakeError(); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

func extent(width, height int) wgpu.Extent3D {
	return wgpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1}
}

func texels(t *Texture, level int, origin image.Point) wgpu.TexelCopyTextureInfo {
	return wgpu.TexelCopyTextureInfo{
		Texture:  t.texture().id,
		MipLevel: uint32(level),
		Origin:   wgpu.Origin3D{X: uint32(origin.X), Y: uint32(origin.Y)},
		Aspect:   wgpu.TextureAspectAll,
	}
}

func (n *native) writeTexture(t *Texture, level int, area image.Rectangle, pixels []byte) {
	c, a := n.Caller, &n.args
	a.dst, a.extent = texels(t, level, area.Min), extent(area.Dx(), area.Dy())
	a.rows = wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(area.Dx() * t.format.PixelSize()), RowsPerImage: uint32(area.Dy())}
	c.Call(wgpu.QueueWriteTexture, n.queue, wgpu.Ref(c, &a.dst), wgpu.Ref(c, &pixels[0]), uintptr(len(pixels)), wgpu.Ref(c, &a.rows), wgpu.Ref(c, &a.extent))
	n.stage(len(pixels))
}

func (n *native) readTexture(t *Texture) ([]byte, error) {
	const rowAlignment = 256
	row := t.width * t.format.PixelSize()
	stride := roundUp(row, rowAlignment)
	pixels := make([]byte, row*t.height)
	return pixels, n.readBack(stride*t.height, func(encoder, staging uintptr) {
		c, a := n.Caller, &n.args
		a.src, a.extent = texels(t, 0, image.Point{}), extent(t.width, t.height)
		dst := &wgpu.TexelCopyBufferInfo{Buffer: staging, Layout: wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(stride), RowsPerImage: uint32(t.height)}}
		c.Call(wgpu.CommandEncoderCopyTextureToBuffer, encoder, wgpu.Ref(c, &a.src), wgpu.Ref(c, dst), wgpu.Ref(c, &a.extent))
	}, func(mapped []byte) {
		for y := range t.height {
			copy(pixels[y*row:][:row], mapped[y*stride:])
		}
	})
}

func (n *native) newSampler(o SamplerOptions) (handle, error) {
	wraps := [...]uint32{WrapClamp: wgpu.AddressModeClampToEdge, WrapRepeat: wgpu.AddressModeRepeat, WrapMirror: wgpu.AddressModeMirrorRepeat}
	s := &wgpu.SamplerDescriptor{
		AddressModeU:  wraps[o.WrapU],
		AddressModeV:  wraps[o.WrapV],
		AddressModeW:  wgpu.AddressModeClampToEdge,
		MagFilter:     wgpu.FilterModeLinear,
		MipmapFilter:  wgpu.MipmapFilterModeLinear,
		LodMaxClamp:   32,
		MaxAnisotropy: 1,
	}
	if o.Nearest {
		s.MagFilter, s.MipmapFilter = wgpu.FilterModeNearest, wgpu.MipmapFilterModeNearest
	}
	if o.Anisotropic {
		s.MaxAnisotropy = 8
	}
	if o.Compare {
		s.Compare = wgpu.CompareFunctionGreaterEqual
	}
	s.MinFilter = s.MagFilter
	return create(n, wgpu.DeviceCreateSampler, wgpu.SamplerRelease, s)
}
