package atlas_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/packages/sprite/internal/atlas"
)

type place struct {
	page int
	image.Rectangle
}

func put(a *atlas.Atlas, size image.Point, align int) place {
	page, at := a.Place(size, align)
	return place{page, image.Rectangle{Min: at, Max: at.Add(size)}}
}

func (p place) free(a *atlas.Atlas) bool { return a.Free(p.page, p.Min, p.Size()) }

func TestPlacesAreAlignedApartAndInsideTheirPages(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	a := &atlas.Atlas{MaxSide: 2048}
	var taken []place
	for round := range 6000 {
		// The atlas fills and drains by turns.
		for len(taken) > 0 && r.IntN(10) < 2+round/1000%2*4 {
			i := r.IntN(len(taken))
			gone := taken[i]
			taken = slices.Delete(taken, i, i+1)
			if emptied := gone.free(a); emptied == slices.ContainsFunc(taken, func(p place) bool { return p.page == gone.page }) {
				t.Fatalf("freeing %v reports %v", gone, emptied)
			}
		}
		most := []int{20, 20, 100, 2048}[r.IntN(4)]
		a.Frugal = round/700%2 == 1
		align := 1 << r.IntN(5)
		p := put(a, image.Pt(1+r.IntN(most), 1+r.IntN(most)), align)
		if p.Min.X%align != 0 || p.Min.Y%align != 0 || !p.In(image.Rectangle{Max: a.Pages[p.page].Size}) {
			t.Fatalf("%v, aligned to %d, is on a page of %v", p, align, a.Pages[p.page].Size)
		}
		for _, other := range taken {
			if p.page == other.page && p.Overlaps(other.Rectangle) {
				t.Fatalf("%v overlaps %v", p, other)
			}
		}
		taken = append(taken, p)
	}
}

func TestFreedRoomIsReusedByOtherShapes(t *testing.T) {
	a := &atlas.Atlas{MaxSide: 256}
	var taken []place
	for range 16 * 16 {
		taken = append(taken, put(a, image.Pt(16, 16), 16))
	}
	hole := image.Rect(0, 64, 256, 192)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(taken), func(i, j int) { taken[i], taken[j] = taken[j], taken[i] })
	for _, p := range taken {
		if p.In(hole) || p.In(image.Rect(32, 0, 96, 16)) {
			p.free(a)
		}
	}
	if tall, wide := put(a, hole.Size(), 64), put(a, image.Pt(64, 10), 2); tall != (place{0, hole}) || wide != (place{0, image.Rect(32, 0, 96, 10)}) {
		t.Errorf("they are at %v and %v", tall, wide)
	}
}

func TestOnlyAPageThatHasLostMostIsRetired(t *testing.T) {
	a := &atlas.Atlas{MaxSide: 8192}
	put(a, image.Pt(2, 8192), 1)
	if _, ok := a.Retire(); ok {
		t.Error("a page is retired that could be no smaller")
	}
	put(a, image.Pt(1000, 1000), 1).free(a)
	if page, ok := a.Retire(); !ok || put(a, image.Pt(1, 1), 1).page == page {
		t.Errorf("the page is not retired (%v), or still takes rectangles", ok)
	}
}

func TestAFrugalAtlasAddsPagesRatherThanGrow(t *testing.T) {
	a := &atlas.Atlas{MaxSide: 8192, Frugal: true}
	for range 17 {
		put(a, image.Pt(256, 256), 128)
	}
	put(a, image.Pt(3000, 10), 1)
	var sizes []image.Point
	for _, p := range a.Pages {
		sizes = append(sizes, p.Size)
	}
	if want := []image.Point{{1024, 1024}, {1024, 1024}, {4096, 1024}}; !slices.Equal(sizes, want) {
		t.Errorf("the pages are %v, want %v", sizes, want)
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
