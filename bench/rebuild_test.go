package bench_test

import (
	"testing"

	"github.com/weft-engine/weft/bench"
)

func BenchmarkRebuild(b *testing.B) { bench.Rebuild(b) }
