package gpu_test

import (
	"image"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

func TestAnEnlargedTextureKeepsEveryLevelAndTakesLaterWrites(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		small := must(d.NewTexture(gpu.TextureOptions{Label: "small", Width: 2, Height: 1, MipLevels: 2, Usage: gpu.Sampled}))
		e := d.Begin()
		small.Write(0, image.Rect(0, 0, 2, 1), gpu.Bytes([]pixel{red, green}))
		small.Write(1, image.Rect(0, 0, 1, 1), white[:])
		large := must(small.Enlarged(4, 1))
		large.Write(0, image.Rect(1, 0, 3, 1), gpu.Bytes([]pixel{blue, blue}))
		submit(t, e)
		wantPixels(t, large, red, blue, blue, blank)

		layout := must(d.NewLayout("levels", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}))
		second := fill(d, `
@group(0) @binding(0) var levels: texture_2d<f32>;
@fragment fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f { return textureLoad(levels, vec2i(at.xy), 1); }`, layout)
		target, group := newTarget(d, 2, 1, gpu.RGBA8), must(d.NewBindGroup(layout, large))
		draw(t, d, target, func(p *gpu.RenderPass) {
			p.SetPipeline(second)
			p.SetBindGroup(0, group)
			p.Draw(3, 1, 0, 0)
		})
		wantPixels(t, target, white, blank)

		_, err := small.Enlarged(1, 8)
		wantError(t, err, `"small" is 2x1`, "does not fit")
		small.Release()
		_, err = small.Enlarged(8, 8)
		wantError(t, err, "was released")
	})
}
