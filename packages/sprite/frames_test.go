package sprite_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

const tick = time.Second/60 + 1

// during is a package that runs a function in each tick.
type during func(t core.Time, c *archetypes.Commands)

func (during) Info() core.Info              { return core.Info{Name: "during"} }
func (d during) Register(r *core.Registrar) { r.System(phases.PostPhysics, d) }

func TestFramesBlendTheLastTwoTicksButNotTeleportsOrNewEntities(t *testing.T) {
	var runner archetypes.Entity
	s := newStage(t, during(func(t core.Time, c *archetypes.Commands) {
		if t.Tick == 2 {
			transform.Teleport(c, runner, transform.Position{X: -20})
			c.Spawn(transform.Position{X: 20, Y: -20}, sprite.Sprite{Width: 4, Height: 4}, sprite.Tint{Color: blue})
		}
	}))
	runner = s.square(0, 0, 4, 0, red, motion.Velocity{X: 16 * 60})
	s.square(0, 10, 4, 0, green, transform.Parent{Entity: runner})
	expectAt := func(elapsed time.Duration, x int) {
		t.Helper()
		p := s.Frame(elapsed)
		p.ExpectOnly(at(x-2, -2, x+2, 2), red)
		p.ExpectOnly(at(x-2, 8, x+2, 12), green)
	}
	expectAt(tick+tick/4, 4)
	expectAt(tick/2, 12)
	s.Shot().ExpectOnly(at(14, -2, 18, 2), red)
	expectAt(tick/2, -20)
	s.Frame(0).ExpectOnly(at(18, -22, 22, -18), blue)
	expectAt(tick, -16)
}

func TestRotationBlendsTheShortWayRound(t *testing.T) {
	s := newStage(t)
	s.world.Spawn(sprite.Sprite{Width: 20, Height: 2, Pivot: geom.Vec2{X: -0.5}}, transform.Rotation{Angle: 3.14159 - 0.5}, motion.Spin{Speed: 60})
	s.Frame(tick+tick/2).ExpectOnly(at(-20, -1, 0, 1), white)
}

func crowd(count int) scene.Sprites {
	return scene.Sprites{Count: count, Side: 2, Images: 8, Area: geom.Vec2{X: 64, Y: 64}, YSort: true}
}

func TestSpritesThatStandStillAreNeitherUploadedNorSorted(t *testing.T) {
	still := crowd(5000)
	still.Still = true
	s := newStage(t, still)
	root := s.world.Spawn(transform.Position{}, render.SortGroup{})
	for range 100 {
		s.square(1, 1, 2, 0, red, transform.Parent{Entity: root})
	}
	camera := s.world.Spawn(render.Camera{})
	for range 2 {
		s.Frame(tick)
	}
	// The view's own 64 bytes hold the blend, and the camera's place.
	const view = 64
	for _, move := range []float32{0, 3, 6} {
		s.must(s.world.Add(camera, transform.Position{X: move}))
		if w := s.Work(func() { s.Frame(tick) }); w.UploadedBytes > view || w.Sorted != 0 || w.Draws != 1 || w.Shown != 5100 {
			t.Errorf("with the camera at %v: %+v", move, w)
		}
	}

	one := slices.Collect(s.world.Entities())[2000]
	s.must(s.world.Add(one, transform.Position{X: 1, Y: 1}))
	w := s.Work(func() { s.Shot() })
	if chunk := uint64(archetypes.ChunkRows * 8); w.Sorted != 1 || w.UploadedBytes < chunk || w.UploadedBytes > view+chunk+4*5100 {
		t.Errorf("after moving one sprite: %+v", w)
	}
}

func TestMovingSpritesUploadOnlyTheirPositions(t *testing.T) {
	moving := crowd(3000)
	moving.YSort = false
	s := newStage(t, moving)
	s.must(s.Step(2))
	if w := s.Work(func() { s.must(s.Step(1)) }); w.UploadedBytes != 3000*8 || w.Uploads != 1 || w.Sorted != 0 || w.Draws != 1 {
		t.Errorf("%+v", w)
	}
}

func TestWhatIsFarOutsideTheViewIsNotDrawn(t *testing.T) {
	s := newStage(t)
	for i := range 5000 {
		s.square(float32(i)*16, 0, 4, 0, render.RGB(255, uint8(i), uint8(i>>8)))
	}
	// Its centre is far away, and it still reaches the view.
	s.square(5000, 5010, 1, -1, blue, transform.Scale{X: 200_000, Y: 10_000})
	camera := s.world.Spawn(render.Camera{})
	for _, i := range []int{0, 1, 2, 3, 1024, 4999, 7} {
		s.must(s.world.Add(camera, transform.Position{X: float32(i) * 16}))
		w := s.Work(func() {
			p := s.Shot()
			p.ExpectOnly(at(-2, -2, 2, 2), render.RGB(255, uint8(i), uint8(i>>8)))
			p.ExpectOnly(at(-32, 10, 32, 32), blue)
		})
		if w.Shown > 10 || w.UploadedBytes > 2*archetypes.ChunkRows*64 {
			t.Errorf("at sprite %d: %+v", i, w)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	s := newStage(t, crowd(3000))
	group := s.square(0, 0, 4, 0, red, motion.Spin{Speed: 1}, motion.Velocity{Y: 1}, render.SortGroup{YSort: true}, render.Camera{})
	s.square(5, 0, 4, 1, green, transform.Parent{Entity: group})
	frame := func() { s.must(s.Advance(tick * 3 / 2)) }
	for range 5 {
		frame()
	}
	// One run, since AllocsPerRun rounds its average down.
	if n := testing.AllocsPerRun(3, func() {
		for range 20 {
			frame()
		}
	}); n != 0 {
		t.Errorf("20 frames allocate %v times", n)
	}
}

// TestTheCachesNeverShow changes a world at random, and compares what its caches draw with what a new device draws.
func TestTheCachesNeverShow(t *testing.T) {
	seeds := 4
	if os.Getenv("WEFT_FULL") != "" {
		seeds *= 20
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := newStage(t)
			f := fiddler{stage: s, Rand: rand.New(rand.NewPCG(uint64(seed), 1)), camera: s.world.Spawn(render.Camera{})}
			for range 6 {
				f.library.Budget = []time.Duration{0, time.Hour}[f.IntN(2)]
				for range 12 {
					f.fiddle()
					s.must(s.Advance(time.Duration(f.IntN(int(2 * tick)))))
				}
				// The screenshot waits for the images that are missing to fail.
				f.library.Budget = time.Hour
				s.Shot()
				cached := s.Frame(0)
				s.must(s.Renderer.Open(nil))
				if !bytes.Equal(cached.Pix, s.Frame(0).Pix) {
					t.Fatal("the picture differs from a new device's")
				}
			}
		})
	}
}

type fiddler struct {
	stage
	*rand.Rand
	camera   archetypes.Entity
	snapshot *archetypes.Snapshot
}

func (f *fiddler) number(most float32) float32 { return (f.Float32()*2 - 1) * most }

func (f *fiddler) image() string { return fmt.Sprint("image ", f.IntN(4)) }

func (f *fiddler) look() sprite.Sprite {
	return sprite.Sprite{Image: sprite.ImageNamed(f.image()), Width: 8 + f.number(6), Z: float32(f.IntN(2)), YSort: f.IntN(2) == 0, Hidden: f.IntN(9) == 0}
}

func (f *fiddler) ink() render.Color {
	return render.RGB(uint8(f.Uint32()), uint8(f.Uint32()), uint8(f.Uint32())).WithAlpha(0.8)
}

func (f *fiddler) component(other archetypes.Entity) any {
	return []any{
		transform.Position{X: f.number(40), Y: f.number(40)}, transform.Rotation{Angle: f.number(3)},
		transform.Scale{X: f.number(9), Y: 1}, transform.Parent{Entity: other}, f.look(), sprite.Tint{Color: f.ink()},
		motion.Velocity{X: f.number(200), Y: f.number(200)}, motion.Spin{Speed: 5},
		render.SortGroup{Z: float32(f.IntN(2)), YSort: f.IntN(2) == 0}, archetypes.Disabled{},
	}[f.IntN(10)]
}

func (f *fiddler) fiddle() {
	w := f.world
	switch f.IntN(9) {
	case 0, 1:
		look, shared, spread, centre := f.look(), f.component(0), []float32{30, 300}[f.IntN(2)], f.number(100)
		for range []int{3, 40, 1300}[f.IntN(3)] {
			e := w.Spawn(look, transform.Position{X: centre + f.number(spread), Y: f.number(spread)}, sprite.Tint{Color: f.ink()})
			f.must(w.Add(e, shared))
		}
	case 2:
		f.must(w.Add(f.camera, transform.Position{X: f.number(90)}))
		f.must(w.Add(f.camera, render.Camera{Zoom: 1 + f.number(0.7)}))
	case 3:
		// Replacing the largest leaves its page sparse, and so moves the others.
		f.solid(f.image(), []int{8, 8, 300, 1100}[f.IntN(4)], f.ink())
		if f.IntN(3) == 0 {
			f.images.Remove(sprite.ImageNamed(f.image()))
		}
	case 4:
		if f.snapshot == nil || f.IntN(2) == 0 {
			f.snapshot = new(archetypes.Snapshot)
			f.must(w.Snapshot(f.snapshot))
		} else {
			f.must(w.Restore(f.snapshot))
		}
	default:
		all := slices.Collect(w.Entities())[1:]
		for range min(len(all), []int{1, 30, 600}[f.IntN(3)]) {
			// Some of these are refused, such as a parent that has died, which is as good a change as any.
			switch e, c := all[f.IntN(len(all))], f.component(all[f.IntN(len(all))]); f.IntN(4) {
			case 0:
				_ = w.Despawn(e)
			case 1:
				_ = w.Remove(e, reflect.TypeOf(c))
			default:
				_ = w.Add(e, c)
			}
		}
	}
}

type badge struct{ owner *archetypes.Entity }

func (badge) Info() core.Info {
	return core.Info{Name: "badge", Needs: []core.Package{sprite.Package{}}}
}

func (b badge) Register(r *core.Registrar) {
	r.System(phases.PreRender, func(c *archetypes.Commands) {
		c.Spawn(transform.Parent{Entity: *b.owner}, sprite.Sprite{Width: 2})
	})
}

func TestAChildSpawnedInPreRenderShowsInThatFrame(t *testing.T) {
	var owner archetypes.Entity
	s := newStage(t, badge{&owner})
	owner = s.world.Spawn(transform.Position{X: 9})
	s.Shot().ExpectOnly(at(8, -1, 10, 1), white)
}
