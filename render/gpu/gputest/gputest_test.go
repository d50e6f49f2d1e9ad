package gputest_test

import (
	"errors"
	"runtime"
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
