// Package gputest gives tests a GPU. Without one a test is skipped, unless the environment
// variable CI is set: then it fails, so that a broken runner cannot pass by skipping.
package gputest

import (
	"os"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

// Device opens a device, and closes it when the test ends. WEFT_BACKEND chooses its back end.
func Device(t testing.TB) *gpu.Device {
	t.Helper()
	d, err := gpu.Open(gpu.Options{})
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI is set, so a GPU is required: %v", err)
		}
		t.Skipf("no GPU: %v", err)
	}
	t.Cleanup(d.Close)
	return d
}

// Need ends the test unless a device can be opened. It is for tests that open their own.
func Need(t testing.TB) {
	t.Helper()
	Device(t).Close()
}
