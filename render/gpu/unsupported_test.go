//go:build !((darwin || linux || windows) && (amd64 || arm64) && !android && !ios) && !js

package gpu_test

import (
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

func TestOpenSaysThereIsNoBackend(t *testing.T) {
	wantError(t, errorOf(gpu.Open(gpu.Options{})), "has no GPU back end")
}
