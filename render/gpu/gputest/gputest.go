// Package gputest gives tests a GPU. Without one a test is skipped, unless the environment
// variable CI is set: then it fails, so that a broken runner cannot pass by skipping.
//
// Mesa's software GPU has a race between its threads that now and then crashes a loaded machine's tests. So unless
// benchmarks are run, the package sets LP_NUM_THREADS to 0, for child processes too. A value that is already set stays.
package gputest

import (
	"flag"
	"os"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

// Device opens a device, and closes it when the test ends. WEFT_BACKEND chooses its back end.
func Device(t testing.TB) *gpu.Device {
	t.Helper()
	avoidRasterThreads(t)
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

func avoidRasterThreads(t testing.TB) {
	t.Helper()
	const variable = "LP_NUM_THREADS"
	if bench := flag.Lookup("test.bench"); os.Getenv(variable) != "" || bench != nil && bench.Value.String() != "" {
		return
	}
	// A parallel test cannot use t.Setenv.
	if err := os.Setenv(variable, "0"); err != nil {
		t.Fatalf("setting %s: %v", variable, err)
	}
}
