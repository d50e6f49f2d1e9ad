package kernel_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/packages/post/internal/kernel"
)

func TestGaussianKeepsTheVariance(t *testing.T) {
	for deviation := float32(0.1); deviation < 5000; deviation *= 1.3 {
		halvings, rest := kernel.Gaussian(deviation)
		side := math.Exp2(float64(halvings))
		variance := math.Pow(float64(rest)*side, 2)
		if halvings > 0 {
			variance += (side*side-1)/12 + side*side/6
		}
		if got := math.Sqrt(variance); math.Abs(got/float64(deviation)-1) > 0.002 || rest > 8 {
			t.Errorf("%v: %d halvings and %v more make %v", deviation, halvings, rest, got)
		}
	}
}

func TestBloomShares(t *testing.T) {
	for radius := float32(1e-6); radius < 1e9; radius *= 1.7 {
		shares, levels := kernel.Bloom(radius)
		var sum float32
		for _, share := range shares[:levels] {
			if sum += share; share < 0 {
				t.Errorf("%v: a share of %v", radius, share)
			}
		}
		if math.Abs(float64(sum)-1) > 1e-5 {
			t.Errorf("%v: the shares add up to %v", radius, sum)
		}
	}
	small, levels := kernel.Bloom(108)
	large, more := kernel.Bloom(216)
	for i := range levels {
		if more != levels+1 || math.Abs(float64(small[i]-large[i+1])) > 1e-5 {
			t.Fatalf("twice the radius has %v, after %v", large, small)
		}
	}
}
