package script

import (
	"math"
	"testing"
)

func TestANaNIsFoundInAnyRow(t *testing.T) {
	// Opposite infinities sum to a NaN, but are numbers.
	numbers := []float64{1, 2, 3, 4, math.Inf(1), math.Inf(-1), 7, 8, 9, 10, 11, 12, 13, 14}
	if row := firstNaN(numbers); row != -1 {
		t.Errorf("found a NaN in row %d of %v", row, numbers)
	}
	for want := range numbers {
		spoiled := append([]float64(nil), numbers...)
		spoiled[want] = math.NaN()
		if row := firstNaN(spoiled); row != want {
			t.Errorf("got row %d of %v", row, spoiled)
		}
	}
}
