package sprite_test

import (
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
)

// until runs frames until one is as wanted. The limit is only there to end a test that is failing.
func (s stage) until(what string, wanted func(rendertest.Picture) bool) {
	s.Helper()
	for end := time.Now().Add(time.Minute); !wanted(s.Frame(0)); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			s.Fatalf("no frame had %s; errors: %v", what, s.Errors())
		}
	}
}

func (s stage) untilOnly(area image.Rectangle, ink render.Color) {
	s.Helper()
	s.until(ink.String(), func(p rendertest.Picture) bool { around, _ := p.Find(ink); return around == area })
}

func newGallery(t *testing.T, g scene.Gallery) stage {
	dir := t.TempDir()
	if err := g.Write(dir); err != nil {
		t.Fatal(err)
	}
	return stageWith(t, []string{"--assets", dir})
}

// shown counts the tiles that have their image. The others must be empty.
func (s stage) shown(g scene.Gallery, p rendertest.Picture) (count int) {
	s.Helper()
	for i := range g.Count {
		ink, c := black, g.Color(i)
		if corner := g.Tile(i).Min; p.RGBAAt(corner.X, corner.Y).G != 0 {
			ink, count = render.RGB(c.R, c.G, c.B), count+1
		}
		p.Expect(g.Tile(i), ink, 0)
	}
	return count
}

func TestTheLeastBudgetTakesInExactlyOneImageAFrame(t *testing.T) {
	g := scene.Gallery{Count: 500, Side: 16, LargeEvery: 25}
	s := newGallery(t, g)
	g.Spawn(s.world, s.images)
	for i := range g.Count {
		s.must(s.images.Err(s.images.Load(g.Path(i))))
	}
	s.library.Budget = 1
	for frame := range g.Count {
		var count int
		w := s.Work(func() { count = s.shown(g, s.Frame(0)) })
		if pieces := s.library.Intake().Pieces; count != frame+1 || pieces != 1 || t.Failed() {
			t.Fatalf("frame %d takes in %d images, and shows %d", frame, pieces, count)
		}
		if looks := uint64(32 * g.Count); frame > 0 && (w.UploadedBytes > bytesOf(64)+looks+slack || w.Sorted != 0 || w.Draws != 1) {
			t.Fatalf("frame %d does %+v", frame, w)
		}
	}
}

func TestStreamingOverrunsTheBudgetByLessThanOneImage(t *testing.T) {
	// The crowd has more chunks than a frame revisits for free.
	g := scene.Gallery{Count: 500, Side: 16, LargeEvery: 25, Copies: 12}
	s := newGallery(t, g)
	g.Spawn(s.world, s.images)
	s.library.Budget = 300 * time.Microsecond
	s.until("every image", func(p rendertest.Picture) bool {
		if in := s.library.Intake(); in.Spent-in.Slowest >= s.library.Budget {
			t.Fatalf("a frame takes in %+v", in)
		}
		return s.shown(g, p) == g.Count || t.Failed()
	})
}

func TestAScreenshotShowsEverythingAtOnce(t *testing.T) {
	g := scene.Gallery{Count: 200, Side: 16, Copies: 30}
	s := newGallery(t, g)
	g.Spawn(s.world, s.images)
	s.library.Budget = 0
	s.Frame(0)
	if count := s.shown(g, s.Shot()); count != g.Count {
		t.Errorf("it shows %d images", count)
	}
}

// gated files cannot be read until the gate is opened.
type gated struct {
	fs.FS
	gate chan struct{}
}

func (g gated) Open(name string) (fs.File, error) {
	if name != "." {
		<-g.gate
	}
	return g.FS.Open(name)
}

// slowStage has a red 8x8 image, "slow.png", that arrives once open has been called.
func slowStage(t *testing.T) (s stage, open func()) {
	files := gated{fstest.MapFS{"slow.png": {Data: pngOf(t, fill(8, 8, plain(red)))}}, make(chan struct{})}
	s, open = newStage(t, mounted{files}), sync.OnceFunc(func() { close(files.gate) })
	t.Cleanup(open)
	return s, open
}

func TestAnArrivalConcernsOnlyTheChunksThatWaitForIt(t *testing.T) {
	s, open := slowStage(t)
	other := s.solid("other", 2, green)
	for i := range 5 * archetypes.ChunkRows {
		if s.world.Spawn(sprite.Sprite{Image: other}); i == 2000 {
			s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("slow.png"), Width: 20, Height: 20, Z: 1})
		}
	}
	if _, dark := s.Frame(0).Find(black); dark != 64*64-2*2 {
		t.Error("a sprite is drawn before its image is there")
	}
	if n := testing.AllocsPerRun(5, func() { s.must(s.Advance(0)) }); n != 0 && !racing {
		t.Errorf("a frame that waits allocates %v times", n)
	}
	open()
	w := s.Work(func() { s.untilOnly(at(-10, -10, 10, 10), red) })
	if w.UploadedBytes > 32*archetypes.ChunkRows+bytesOf(8)+slack || w.Sorted != 0 {
		t.Errorf("the arrival causes %+v", w)
	}
}

func TestACrowdIsRevisitedInTurns(t *testing.T) {
	s, open := slowStage(t)
	const chunks = 10
	for i := range chunks * archetypes.ChunkRows {
		// Each chunk shows in a pixel of its own.
		pivot := geom.Vec2{X: -0.5 - float32(i/archetypes.ChunkRows), Y: -0.5}
		s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("slow.png"), Width: 1, Pivot: pivot})
	}
	s.library.Budget = 0
	s.Frame(0)
	open()
	s.must(s.images.Err(sprite.ImageNamed("slow.png")))
	// Four chunks are free, and the budget is enough for the image in the first frame, and for a fifth chunk after that.
	for _, want := range []int{4, 9, chunks} {
		s.Frame(0).ExpectOnly(at(0, 0, want, 1), red)
	}
}

// preloader is a package whose tick system loads an image, and shows it to nobody.
type preloader struct{ width *int }

func (preloader) Info() core.Info { return core.Info{Name: "preloader"} }

func (p preloader) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, func(images *sprite.Images) { *p.width, _ = images.Size(images.Load("a.png")) })
}

func TestAPreloadedImageIsOnTheGPUBeforeASpriteShowsIt(t *testing.T) {
	var width int
	s := newStage(t, mounted{fstest.MapFS{"a.png": {Data: pngOf(t, fill(40, 40, plain(red)))}}}, preloader{&width})
	if s.must(s.Step(2)); width != 40 {
		t.Errorf("the tick system sees a width of %d", width)
	}
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("a.png")})
	if w := s.Work(func() { s.Frame(0).ExpectOnly(at(-20, -20, 20, 20), red) }); w.UploadedBytes > slack {
		t.Errorf("showing it causes %+v", w)
	}
}

func TestAnImageThatNoSpriteShowsLeavesTheGPU(t *testing.T) {
	// Nothing this tall fits on a page that has anything else.
	files := fstest.MapFS{"kept.png": {Data: pngOf(t, fill(4, 4, plain(red)))}, "tall.png": {Data: pngOf(t, fill(1, 8192, plain(green)))}}
	s := newStage(t, mounted{files})
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("kept.png"), Z: 1})
	s.Shot()
	objects, resident := s.Renderer.Stats().Objects, s.library.Resident()
	for range 2 {
		e := s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("tall.png"), Width: 8, Height: 2, Z: 2})
		if s.Shot().ExpectOnly(at(-4, -1, 4, 1), green); s.Renderer.Stats().Objects == objects {
			t.Fatal("the image has no page of its own")
		}
		s.must(s.world.Despawn(e))
		w := s.Work(func() { s.must(s.Step(16 * 60)) })
		if s.Frame(0).ExpectOnly(at(-2, -2, 2, 2), red); w.Objects != objects || w.UploadedBytes > slack || s.library.Resident() != resident {
			t.Errorf("%d images are left, after %+v; there were %d objects", s.library.Resident(), w, objects)
		}
	}
}

func TestASpriteFollowsItsFile(t *testing.T) {
	dir := t.TempDir()
	s := stageWith(t, []string{"--assets", dir, "--watch"})
	save := func(data []byte) {
		s.must(os.MkdirAll(filepath.Join(dir, "art"), 0o777))
		s.must(os.WriteFile(filepath.Join(dir, "art", "hero.png"), data, 0o666))
	}
	s.world.Spawn(sprite.Sprite{Image: s.images.Handle("art/hero.png")})
	s.untilOnly(at(-16, -16, 16, 16), magenta)
	s.Frame(0).ExpectOnly(at(-16, -16, 16, 16), magenta)
	if errs := s.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), `"art/hero.png"`) {
		t.Errorf("reported %v", errs)
	}
	save(pngOf(t, fill(8, 8, plain(red))))
	s.untilOnly(at(-4, -4, 4, 4), red)
	save(pngOf(t, fill(8, 8, plain(green))))
	s.untilOnly(at(-4, -4, 4, 4), green)
	save(pngOf(t, fill(20, 2, plain(blue))))
	s.untilOnly(at(-10, -1, 10, 1), blue)

	save([]byte("GIF89a"))
	s.until("the damage reported", func(p rendertest.Picture) bool {
		p.ExpectOnly(at(-10, -1, 10, 1), blue)
		errs := s.Errors()
		return strings.Contains(errs[len(errs)-1].Error(), "a GIF")
	})
	save(pngOf(t, fill(300, 300, plain(yellow))))
	s.untilOnly(at(-32, -32, 32, 32), yellow)
}
