package weft_test

import (
	"testing"

	"github.com/weft-engine/weft/bench"
)

// BenchmarkWeft makes "go test -bench ./bench" work from here. Go reads that argument as a pattern, not a folder:
// any benchmark, then its sub-benchmark "bench".
func BenchmarkWeft(b *testing.B) { b.Run("bench", bench.Suite) }
