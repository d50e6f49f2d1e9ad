package gpu_test

import (
	"bytes"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// eachBackend runs a test on every back end that the system should have.
func eachBackend(t *testing.T, test func(t *testing.T, d *gpu.Device)) {
	t.Helper()
	backends := []gpu.Backend{gpu.Auto}
	if runtime.GOOS == "linux" {
		backends = []gpu.Backend{gpu.Vulkan, gpu.GL}
	}
	for _, backend := range backends {
		t.Run(backend.String(), func(t *testing.T) {
			t.Setenv("WEFT_BACKEND", backend.String())
			test(t, gputest.Device(t))
		})
	}
}

// must is for set-up that cannot fail unless the package is broken.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func submit(t *testing.T, e *gpu.Encoder) {
	t.Helper()
	if err := e.Submit(); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error is %v, want it to contain %q", err, part)
		}
	}
}

func bufferOf[T any](d *gpu.Device, usage gpu.BufferUsage, values ...T) *gpu.Buffer {
	b := must(d.NewBuffer("values", len(gpu.Bytes(values)), usage))
	b.Write(0, gpu.Bytes(values))
	return b
}

func newTarget(d *gpu.Device, width, height int, format gpu.Format) *gpu.Texture {
	return must(d.NewTexture(gpu.TextureOptions{Label: "target", Width: width, Height: height, Format: format, Usage: gpu.RenderTarget}))
}

type pixel = [4]byte

var (
	blank = pixel{}
	red   = pixel{255, 0, 0, 255}
	green = pixel{0, 255, 0, 255}
	blue  = pixel{0, 0, 255, 255}
	white = pixel{255, 255, 255, 255}
)

// wantPixels allows each channel the error of one step that GPUs are permitted.
func wantPixels(t *testing.T, texture *gpu.Texture, want ...pixel) {
	t.Helper()
	got := must(texture.Read())
	same := len(got) == 4*len(want)
	for i := 0; same && i < len(got); i++ {
		same = math.Abs(float64(got[i])-float64(want[i/4][i%4])) <= 1
	}
	if !same {
		t.Errorf("pixels are %v, want %v", got, want)
	}
}

func wantContents[T any](t *testing.T, b *gpu.Buffer, want ...T) {
	t.Helper()
	got := make([]T, len(want))
	if err := b.Read(0, gpu.Bytes(got)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(gpu.Bytes(got), gpu.Bytes(want)) {
		t.Errorf("buffer holds %v, want %v", got, want)
	}
}

func unorm(v float64) byte { return byte(math.Round(255 * min(v, 1))) }

// srgb encodes a linear value above the curve's straight part.
func srgb(linear float64) byte { return unorm(1.055*math.Pow(linear, 1/2.4) - 0.055) }

// quad is a rectangle in clip space, as two opposite corners, with a colour and a depth.
type quad struct {
	area  [4]float32
	color pixel
	depth float32
}

var everywhere = [4]float32{-1, -1, 1, 1}

// column is the area of one column of pixels in a target of the given width.
func column(x, width float32) [4]float32 { return [4]float32{2*x/width - 1, -1, 2*(x+1)/width - 1, 1} }

const quadShader = `
struct Varying { @builtin(position) position: vec4f, @location(0) color: vec4f }

@vertex fn vertex_main(@builtin(vertex_index) v: u32, @location(0) area: vec4f, @location(1) color: vec4f, @location(2) depth: f32) -> Varying {
	return Varying(vec4f(mix(area.xy, area.zw, vec2f(f32(v & 1), f32(v >> 1))), depth, 1), color);
}

@fragment fn fragment_main(in: Varying) -> @location(0) vec4f { return in.color; }
`

// quadOptions completes the options of a pipeline that draws one quad for each instance of four vertices.
func quadOptions(d *gpu.Device, o gpu.RenderPipelineOptions) gpu.RenderPipelineOptions {
	o.Label, o.Shader, o.Topology = "quads", must(d.NewShader("quads", quadShader)), gpu.TriangleStrip
	o.Buffers = []gpu.VertexLayout{{Stride: 24, PerInstance: true, Attributes: []gpu.VertexAttribute{
		{Location: 0, Offset: 0, Format: gpu.Float32x4},
		{Location: 1, Offset: 16, Format: gpu.Unorm8x4},
		{Location: 2, Offset: 20, Format: gpu.Float32},
	}}}
	return o
}

func quadPipeline(d *gpu.Device, o gpu.RenderPipelineOptions) *gpu.RenderPipeline {
	return must(d.NewRenderPipeline(quadOptions(d, o)))
}

// fill returns a pipeline whose three vertices cover an RGBA8 target, given WGSL with a fragment_main.
func fill(d *gpu.Device, wgsl string, layouts ...*gpu.Layout) *gpu.RenderPipeline {
	const vertex = `
@vertex fn vertex_main(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f {
	return vec4f(f32(v & 1) * 4 - 1, f32(v >> 1) * 4 - 1, 0, 1);
}`
	return must(d.NewRenderPipeline(gpu.RenderPipelineOptions{Shader: must(d.NewShader("fill", wgsl+vertex)), Layouts: layouts}))
}

// draw submits one pass that clears the target to zero.
func draw(t *testing.T, d *gpu.Device, target *gpu.Texture, record func(p *gpu.RenderPass)) {
	t.Helper()
	e := d.Begin()
	p := e.Render(gpu.RenderPassOptions{Target: target, Clear: true})
	record(p)
	p.End()
	submit(t, e)
}

// doubler returns a pipeline and bind group that double one number of b for each workgroup.
func doubler(d *gpu.Device, b *gpu.Buffer) (*gpu.ComputePipeline, *gpu.BindGroup) {
	shader := must(d.NewShader("double", `
@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
@compute @workgroup_size(1) fn compute_main(@builtin(global_invocation_id) id: vec3u) { numbers[id.x] *= 2; }`))
	layout := must(d.NewLayout("numbers", gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}))
	return must(d.NewComputePipeline(gpu.ComputePipelineOptions{Shader: shader, Layouts: []*gpu.Layout{layout}})), must(d.NewBindGroup(layout, b))
}
