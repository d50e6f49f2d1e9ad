//go:build (amd64 || arm64) && !android

package gpu_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// inChild reports whether this is the child process. If not, it reruns the test in one with more
// environment, which drivers read only once. The child must pass, and leave standard error empty.
func inChild(t *testing.T, environment func() []string) bool {
	t.Helper()
	if os.Getenv("WEFT_TEST_CHILD") != "" {
		return true
	}
	gputest.Need(t)
	child := exec.CommandContext(t.Context(), must(os.Executable()), "-test.v", "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	child.Env = append(os.Environ(), "WEFT_TEST_CHILD=1", "WEFT_BACKEND=", "XDG_RUNTIME_DIR=", "GORACE=atexit_sleep_ms=0")
	child.Env = slices.DeleteFunc(append(child.Env, environment()...), func(v string) bool { return strings.HasPrefix(v, "WAYLAND_") })
	var noise bytes.Buffer
	child.Stderr = &noise
	output, err := child.Output()
	if err != nil || noise.Len() > 0 || !bytes.Contains(output, []byte("=== RUN   "+t.Name())) {
		t.Fatalf("child: %v\n%s\nstandard error:\n%s", err, output, &noise)
	}
	if bytes.Contains(output, []byte("--- SKIP")) {
		t.Skipf("child:\n%s", output)
	}
	return false
}

func withoutVulkan(t *testing.T) []string {
	nothing := filepath.Join(t.TempDir(), "none.json")
	return []string{"VK_ICD_FILENAMES=" + nothing, "VK_DRIVER_FILES=" + nothing}
}

func TestNoVulkanFallsBackToGL(t *testing.T) {
	if !inChild(t, func() []string { return append(withoutVulkan(t), "DISPLAY="+startXvfb(t)) }) {
		return
	}
	window := newXWindow(t, 8, 8)
	for _, w := range []*gpu.Window{nil, &window.Window} {
		wantError(t, errorOf(gpu.Open(gpu.Options{Backend: gpu.Vulkan, Window: w})), "Vulkan: no adapter")
		d := must(gpu.Open(gpu.Options{Window: w}))
		if got := d.Info().Backend; got != "GL" {
			t.Errorf("opened %s", got)
		}
		d.Close()
	}
}

func TestNoDriverAtAll(t *testing.T) {
	if !inChild(t, func() []string {
		return append(withoutVulkan(t), "__EGL_VENDOR_LIBRARY_FILENAMES="+filepath.Join(t.TempDir(), "none.json"), "DISPLAY="+startXvfb(t))
	}) {
		return
	}
	for _, w := range []*gpu.Window{nil, &newXWindow(t, 8, 8).Window} {
		wantError(t, errorOf(gpu.Open(gpu.Options{Window: w})), "no usable GPU", "Vulkan: no adapter", "GL: no adapter", "weft doctor")
	}
}

func TestAnotherSystemsBackendOrWindow(t *testing.T) {
	gputest.Need(t)
	wantError(t, errorOf(gpu.Open(gpu.Options{Backend: gpu.Metal})), "Metal: no adapter")
	wantError(t, errorOf(gpu.Open(gpu.Options{Backend: gpu.D3D12})), "D3D12: no adapter")
	wantError(t, errorOf(gpu.Open(gpu.Options{Window: &gpu.Window{System: gpu.MetalLayer, Handle: 1}})), "does not exist on linux")
}

func TestWindowWithAnotherAllocator(t *testing.T) {
	if !inChild(t, func() []string {
		library := filepath.Join(t.TempDir(), "allocator.so")
		if log, err := exec.CommandContext(t.Context(), "cc", "-shared", "-fPIC", "-o", library, "testdata/allocator.c").CombinedOutput(); err != nil {
			missing(t, fmt.Errorf("cc: %w\n%s", err, log))
		}
		return []string{"LD_PRELOAD=" + library, "DISPLAY=" + startXvfb(t)}
	}) {
		return
	}
	d := must(gpu.Open(gpu.Options{Window: &newXWindow(t, 8, 8).Window}))
	defer d.Close()
	if err := d.Surface().Configure(8, 8, false); err != nil {
		t.Error(err)
	}
}
