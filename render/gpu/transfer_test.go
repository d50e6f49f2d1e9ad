package gpu_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

func TestBufferWriteCopyAndRead(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		src, dst := bufferOf[byte](d, 0, 1, 2, 3, 4, 5, 6, 7, 8), must(d.NewBuffer("odd", 13, 0))
		dst.Write(0, []byte{9, 9, 9, 9})
		dst.Write(4, nil)
		e := d.Begin()
		e.CopyBuffer(dst, 8, src, 4, 4)
		submit(t, e)
		wantContents[byte](t, dst, 9, 9, 9, 9, 0, 0, 0, 0, 5, 6, 7, 8, 0)

		got := make([]byte, 3)
		if err := dst.Read(10, got); err != nil || !bytes.Equal(got, []byte{7, 8, 0}) || dst.Size() != 13 {
			t.Errorf("the last 3 of %d bytes are %v, %v", dst.Size(), got, err)
		}
	})
}

// A new goroutine's stack is small, so at one depth or another it moves in the middle of Write.
func TestWriteFromAMovingStack(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		want := make([]uint32, 200)
		b := must(d.NewBuffer("depths", 4*len(want), 0))
		for depth := range want {
			want[depth] = uint32(depth + 1)
			done := make(chan struct{})
			go func() {
				defer close(done)
				writeAtDepth(b, depth, depth)
			}()
			<-done
		}
		wantContents(t, b, want...)
	})
}

func writeAtDepth(b *gpu.Buffer, index, depth int) {
	if depth > 0 {
		writeAtDepth(b, index, depth-1)
		return
	}
	value := [1]uint32{uint32(index + 1)}
	b.Write(4*index, gpu.Bytes(value[:]))
}

func TestEveryColourFormatRoundTrips(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		for format := gpu.RGBA8; format <= gpu.RGBA32Float; format++ {
			options := gpu.TextureOptions{Width: 5, Height: 3, Format: format, Usage: gpu.Sampled}
			texture, twin := must(d.NewTexture(options)), must(d.NewTexture(options))
			// Bytes from 16 to 111 make ordinary numbers in the float formats.
			want := make([]byte, 5*3*format.PixelSize())
			for i := range want {
				want[i] = byte(16 + i*7%96)
			}
			texture.Write(0, image.Rect(0, 0, 5, 3), want)
			e := d.Begin()
			e.CopyTexture(twin, texture)
			submit(t, e)
			for _, texture := range []*gpu.Texture{texture, twin} {
				if got := must(texture.Read()); !bytes.Equal(got, want) {
					t.Errorf("%v holds %v, want %v", texture.Format(), got, want)
				}
			}
		}
	})
}

func TestPartialWriteAndCopyOfTheCommonArea(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		wide, tall := newTarget(d, 3, 2, gpu.RGBA8), newTarget(d, 2, 3, gpu.RGBA8)
		wide.Write(0, image.Rect(1, 1, 3, 2), gpu.Bytes([]pixel{red, green}))
		tall.Write(0, image.Rect(0, 1, 1, 3), gpu.Bytes([]pixel{blue, blue}))
		e := d.Begin()
		e.CopyTexture(tall, wide)
		submit(t, e)
		wantPixels(t, wide, blank, blank, blank, blank, red, green)
		wantPixels(t, tall, blank, blank, blank, red, blue, blank)
	})
}

func TestClearOfEachChannelOrder(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		for format, want := range map[gpu.Format]pixel{
			gpu.RGBA8: {255, unorm(0.2), 0, 255}, gpu.RGBA8SRGB: {255, srgb(0.2), 0, 255},
			gpu.BGRA8: {0, unorm(0.2), 255, 255}, gpu.BGRA8SRGB: {0, srgb(0.2), 255, 255},
		} {
			target := must(d.NewTexture(gpu.TextureOptions{Width: 2, Height: 1, MipLevels: 2, Format: format, Usage: gpu.RenderTarget | gpu.Sampled}))
			e := d.Begin()
			e.Render(gpu.RenderPassOptions{Target: target, Clear: true, ClearColor: [4]float32{1, 0.2, 0, 1}}).End()
			submit(t, e)
			wantPixels(t, target, want, want)
		}
	})
}

func TestSampling(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		texture := must(d.NewTexture(gpu.TextureOptions{Width: 2, Height: 1, MipLevels: 2, Format: gpu.RGBA8SRGB, Usage: gpu.Sampled}))
		texture.Write(0, image.Rect(0, 0, 2, 1), gpu.Bytes([]pixel{red, green}))
		texture.Write(1, image.Rect(0, 0, 1, 1), []byte{0, 0, srgb(0.4), 255})
		layout := must(d.NewLayout("picture",
			gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage},
			gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.FragmentStage},
			gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.FragmentStage}))
		pipeline := fill(d, `
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var how: sampler;
@group(0) @binding(2) var<uniform> at: vec4f;
@fragment fn fragment_main() -> @location(0) vec4f { return textureSampleLevel(picture, how, vec2f(at.x, 0.5), at.y); }`, layout)
		target := newTarget(d, 1, 1, gpu.RGBA8)
		for _, c := range []struct {
			sampler  gpu.SamplerOptions
			u, level float32
			want     pixel
		}{
			{gpu.SamplerOptions{}, 0.375, 0, pixel{unorm(0.75), unorm(0.25), 0, 255}},
			{gpu.SamplerOptions{}, 1.25, 0, green},
			{gpu.SamplerOptions{}, 0.25, 1, pixel{0, 0, unorm(0.4), 255}},
			{gpu.SamplerOptions{}, 0.25, 0.5, pixel{unorm(0.5), 0, unorm(0.2), 255}},
			{gpu.SamplerOptions{Nearest: true}, 0.375, 0.25, red},
			{gpu.SamplerOptions{WrapU: gpu.WrapRepeat, WrapV: gpu.WrapRepeat}, 1.25, 0, red},
		} {
			t.Run(fmt.Sprint(c.sampler, c.u, c.level), func(t *testing.T) {
				group := must(d.NewBindGroup(layout, texture, must(d.NewSampler(c.sampler)), bufferOf(d, gpu.UniformBuffer, c.u, c.level, 0, 0)))
				draw(t, d, target, func(p *gpu.RenderPass) {
					p.SetPipeline(pipeline)
					p.SetBindGroup(0, group)
					p.Draw(3, 1, 0, 0)
				})
				wantPixels(t, target, c.want)
			})
		}
	})
}

func TestLoadFromAFloatTexture(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		texture := must(d.NewTexture(gpu.TextureOptions{Width: 1, Height: 1, Format: gpu.RGBA32Float, Usage: gpu.Sampled}))
		texture.Write(0, image.Rect(0, 0, 1, 1), gpu.Bytes([]float32{10, 4, 0, 10}))
		layout := must(d.NewLayout("data", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage, Format: gpu.RGBA32Float}))
		target := newTarget(d, 1, 1, gpu.RGBA8)
		draw(t, d, target, func(p *gpu.RenderPass) {
			p.SetPipeline(fill(d, `
@group(0) @binding(0) var data: texture_2d<f32>;
@fragment fn fragment_main() -> @location(0) vec4f { return textureLoad(data, vec2i(), 0) / 10; }`, layout))
			p.SetBindGroup(0, must(d.NewBindGroup(layout, texture)))
			p.Draw(3, 1, 0, 0)
		})
		wantPixels(t, target, pixel{255, unorm(0.4), 0, 255})
	})
}
