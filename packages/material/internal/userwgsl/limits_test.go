package userwgsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// An overflow of the compiler's stack would end the test's process.
func TestTheCompilerSurvivesTheLimits(t *testing.T) {
	device := gputest.Device(t)
	for name, c := range map[string]struct{ outside, inside string }{
		"operators": {"", "x = " + strings.Repeat("x * ", 255) + "x;"},
		"nesting":   {"", strings.Repeat("if x > 0.0 {", 30) + "x = sin(x);" + strings.Repeat("}", 30)},
		"branches":  {"", "if x > 0.0 {}" + strings.Repeat("else if x > 1.0 { x = 2.0; }", 64)},
		"constants": {numbered(500, func(i int) string { return fmt.Sprintf("const c%d = c%d + 1.0;", i, i+1) }) + "const c500 = 1.0;", "x = c0;"},
		"calls":     {numbered(500, func(i int) string { return fmt.Sprintf("fn g%d() { g%d(); }", i, i+1) }) + "fn g500() {}", "g0();"},
		"array":     {"", "var a: array<f32, 4096>; x = a[7];"},
	} {
		f, err := userwgsl.Parse(name, []byte(c.outside+`
			@vertex fn vertex_main() -> @builtin(position) vec4f { return vec4f(0.0); }
			@fragment fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f { var x = at.x; `+c.inside+` return vec4f(x); }`), "fragment_main")
		if err != nil {
			t.Fatal(err)
		}
		shader, err := device.NewShader(name, f.Text)
		if err == nil {
			_, err = device.NewRenderPipeline(gpu.RenderPipelineOptions{Shader: shader})
		}
		if err != nil {
			t.Errorf("%.300v", err)
		}
	}
}
