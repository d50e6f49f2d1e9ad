package atlas_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/packages/sprite/internal/atlas"
)

func TestPlacesAreAlignedApartAndInsideTheirPages(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	a := atlas.Atlas{MaxSide: 1024}
	taken := map[int][]image.Rectangle{}
	for range 1500 {
		most := []int{20, 20, 100, 1024}[r.IntN(4)]
		size, align := image.Pt(1+r.IntN(most), 1+r.IntN(most)), 1<<r.IntN(5)
		page, at := a.Place(size, align)
		placed := image.Rectangle{Min: at, Max: at.Add(size)}
		if at.X%align != 0 || at.Y%align != 0 || !placed.In(image.Rectangle{Max: a.Pages[page].Size}) {
			t.Fatalf("%v, aligned to %d, is on a page of %v", placed, align, a.Pages[page].Size)
		}
		for _, other := range taken[page] {
			if placed.Overlaps(other) {
				t.Fatalf("%v overlaps %v", placed, other)
			}
		}
		taken[page] = append(taken[page], placed)
	}
}

func TestEqualRectanglesFillAPage(t *testing.T) {
	a := atlas.Atlas{MaxSide: 1024}
	for range 32 * 32 {
		a.Place(image.Pt(32, 32), 32)
	}
	if len(a.Pages) != 1 {
		t.Errorf("they take %d pages", len(a.Pages))
	}
}
