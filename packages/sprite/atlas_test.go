package sprite_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func TestTheAtlasGrowsAndSpillsWithoutLosingAnImage(t *testing.T) {
	s := newStage(t)
	ink := func(i int) render.Color { return render.RGB(uint8(i+1), 200, 7) }
	show := func(i, width, height int) {
		r, g, b, _ := ink(i).SRGB()
		img, err := s.images.Add(fmt.Sprint(i), &image.NRGBA{
			Pix: bytes.Repeat([]byte{r, g, b, 255}, width*height), Stride: 4 * width, Rect: image.Rect(0, 0, width, height),
		})
		s.must(err)
		s.world.Spawn(sprite.Sprite{Image: img, Width: 4, Height: 4}, transform.Position{X: float32(i%16*4 - 30), Y: float32(i / 16 * 4)})
	}
	check := func(count int, draws uint64) {
		t.Helper()
		w := s.Work(func() {
			p := s.Shot()
			for i := range count {
				p.ExpectOnly(at(i%16*4-32, i/16*4-2, i%16*4-28, i/16*4+2), ink(i))
			}
		})
		if w.Draws != draws {
			t.Errorf("%d images take %d draw calls, want %d", count, w.Draws, draws)
		}
	}
	for i := range 60 {
		if show(i, 10+3*i, 150-2*i); i%20 == 19 {
			check(i+1, 1)
		}
	}
	// Nothing this tall fits on a page that has anything else.
	show(60, 2, 8192)
	show(61, 8, 8)
	check(62, 3)
}

// bytesOf is what is sent for a square image with its mipmaps, at most, and slack allows for a few sprites' columns.
func bytesOf(side int) uint64 { return uint64(4 * side * side * 4 / 3) }

const slack = 1024

func TestGrowingSendsNoImageAgainAndKeepsEveryLevel(t *testing.T) {
	onEachBackend(t, func(s stage) {
		img := s.add("ramp", 32, 32, func(x, y int) render.Color { return render.RGB(uint8(8*x+y/4), uint8(8*y), uint8(x*y)) })
		for i, width := range []float32{32, 16, 8, 4} {
			s.world.Spawn(sprite.Sprite{Image: img, Width: width}, transform.Position{X: []float32{-16, 8, 20, 26}[i]})
		}
		before := s.Shot()
		for _, side := range []int{250, 500} {
			s.solid(fmt.Sprint(side), side, red)
			w := s.Work(func() {
				if !bytes.Equal(s.Shot().Pix, before.Pix) {
					s.Error("the picture has changed")
				}
			})
			if w.UploadedBytes < bytesOf(side)*9/10 || w.UploadedBytes > bytesOf(side)+slack {
				s.Errorf("an image of %d bytes causes %+v", bytesOf(side), w)
			}
		}
	})
}

func TestRemovingOrResizingAnImageLeavesTheOthersAlone(t *testing.T) {
	s := newStage(t)
	for i, ink := range []render.Color{red, green, blue} {
		s.world.Spawn(sprite.Sprite{Image: s.solid(fmt.Sprint(i), 100, ink), Width: 8}, transform.Position{X: float32(8 * i)})
	}
	s.Shot()
	objects := s.Renderer.Stats().Objects
	for side := 90; side < 130; side++ {
		if s.solid("1", side, yellow); side%3 == 0 {
			s.images.Remove(s.solid("spare", 100, white))
		}
		w := s.Work(func() {
			p := s.Shot()
			p.ExpectOnly(at(-4, -4, 4, 4), red)
			p.ExpectOnly(at(4, -4, 12, 4), yellow)
			p.ExpectOnly(at(12, -4, 20, 4), blue)
		})
		if w.UploadedBytes > bytesOf(side)+slack || w.Objects != objects || w.Draws != 1 {
			t.Fatalf("at a side of %d: %+v", side, w)
		}
	}
}

func TestASparsePageIsEmptiedUnderTheBudget(t *testing.T) {
	s := newStage(t)
	ink := func(i int) render.Color { return render.RGB(uint8(i+1), 200, 7) }
	const kept = 6
	for i := range kept {
		s.world.Spawn(sprite.Sprite{Image: s.solid(fmt.Sprint(i), 256, ink(i)), Width: 4}, transform.Position{X: float32(4*i + 2)})
	}
	s.square(-10, 0, 4, 0, red)
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("missing"), Width: 4}, transform.Position{X: -20})
	large := s.solid("large", 1200, blue)
	s.Shot()
	objects := s.Renderer.Stats().Objects

	s.images.Remove(large)
	s.library.Budget = 0
	var sent uint64
	var last render.Stats
	for range kept + 4 {
		last = s.Work(func() {
			p := s.Frame(0)
			for i := range kept {
				p.ExpectOnly(at(4*i, -2, 4*i+4, 2), ink(i))
			}
			p.ExpectOnly(at(-12, -2, -8, 2), red)
			p.ExpectOnly(at(-22, -2, -18, 2), magenta)
		})
		if sent += last.UploadedBytes; last.UploadedBytes > bytesOf(256)+slack {
			t.Errorf("one frame does %+v", last)
		}
	}
	if sent < kept*bytesOf(255) || last.UploadedBytes != 0 || last.Objects != objects || last.Draws != 1 {
		t.Errorf("%d bytes were moved, and the last frame does %+v, with %d objects before", sent, last, objects)
	}
}
