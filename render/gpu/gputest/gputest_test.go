package gputest_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	ending string
}

func (r *recorder) Fatalf(string, ...any) { r.ending = "fail"; runtime.Goexit() }
func (r *recorder) Skipf(string, ...any)  { r.ending = "skip"; runtime.Goexit() }

func TestNoGPUSkipsExceptInCI(t *testing.T) {
	t.Setenv("WEFT_BACKEND", "none")
	for ci, want := range map[string]string{"": "skip", "true": "fail"} {
		t.Setenv("CI", ci)
		r, done := &recorder{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			gputest.Need(r)
		}()
		if <-done; r.ending != want {
			t.Errorf("with CI=%q the test ended with %q, want %q", ci, r.ending, want)
		}
	}
}

func TestDeviceIsClosedWithItsTest(t *testing.T) {
	gputest.Need(t)
	var d *gpu.Device
	t.Run("open", func(t *testing.T) { d = gputest.Device(t) })
	if err := d.Begin().Submit(); !errors.Is(err, gpu.ErrClosed) {
		t.Errorf("error is %v, want ErrClosed", err)
	}
}

func TestMesaHasRasterThreadsOnlyIfAsked(t *testing.T) {
	for _, c := range []struct {
		asked string
		want  int
	}{{"", 0}, {"3", 3}} {
		t.Run("LP_NUM_THREADS="+c.asked, func(t *testing.T) {
			t.Setenv("LP_NUM_THREADS", c.asked)
			d := gputest.Device(t)
			if runtime.GOOS != "linux" || !strings.HasPrefix(d.Info().Name, "llvmpipe") {
				t.Skip("the GPU is not Mesa's software one")
			}
			draw(t, d) // A thread names itself only once it runs.
			paths, _ := filepath.Glob("/proc/self/task/*/comm")
			threads := 0
			for _, path := range paths {
				if name, _ := os.ReadFile(path); strings.HasPrefix(string(name), "llvmpipe-") {
					threads++
				}
			}
			if c.want == 0 && threads > 0 || threads < c.want {
				t.Errorf("there are %d threads, want %d", threads, c.want)
			}
		})
	}
}

func draw(t *testing.T, d *gpu.Device) {
	t.Helper()
	picture, err := d.NewTexture(gpu.TextureOptions{Width: 1, Height: 1, Format: gpu.RGBA8, Usage: gpu.RenderTarget})
	if err != nil {
		t.Fatal(err)
	}
	commands := d.Begin()
	commands.Render(gpu.RenderPassOptions{Target: picture, Clear: true}).End()
	if err := commands.Submit(); err != nil {
		t.Fatal(err)
	}
	d.Wait()
}
