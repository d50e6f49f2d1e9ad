package bench_test

import (
	"testing"

	"github.com/weft-engine/weft/bench"
)

func BenchmarkWeft(b *testing.B) { bench.Suite(b) }
