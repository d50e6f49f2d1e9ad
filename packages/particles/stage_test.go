package particles_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	effect   = particles.Effect
	emitter  = particles.Emitter
	span     = particles.Range
	position = transform.Position
	vec      = geom.Vec2
)

const tick = time.Second/60 + 1

var (
	black, white     = render.RGB(0, 0, 0), render.RGB(255, 255, 255)
	red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// A stage is a game, which draws if it has a picture.
type stage struct {
	*core.App
	t       *testing.T
	picture *rendertest.Game
	studio  *studio
	world   *archetypes.World
	live    *particles.Live
	backend particles.Backend
	added   int
	// square is a white image.
	square sprite.Image
}

func stageOf(t *testing.T, app *core.App) *stage {
	s := &stage{App: app, t: t, world: app.World(), live: archetypes.Resource[particles.Live](app.World())}
	s.square = s.image("square", 1, white)
	return s
}

func newStage(t *testing.T, flags []string, more ...core.Package) *stage {
	t.Helper()
	app, err := core.New(append([]string{"--headless", "--size", "64x64"}, flags...), append(more, particles.Package{})...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return stageOf(t, app)
}

// image adds a grid of cells, each four pixels across.
func (s *stage) image(name string, columns int, cells ...render.Color) sprite.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 4*columns, 4*len(cells)/columns))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			r, g, b, a := cells[y/4*columns+x/4].SRGB()
			img.SetNRGBA(x, y, color.NRGBA{r, g, b, a})
		}
	}
	handle, err := sprite.NewImages(s.world).Add(name, img)
	must(s.t, err)
	return handle
}

func (s *stage) add(e effect) particles.Handle {
	s.t.Helper()
	s.added++
	h, err := particles.NewEffects(s.world).Add(fmt.Sprint("effect", s.added), e)
	must(s.t, err)
	return h
}

// block is one square that lasts two seconds.
func (s *stage) block(side float32, colors ...render.Color) effect {
	return effect{Bursts: []particles.TimedBurst{{Count: 1}}, Lifetime: span{Min: 2}, Size: span{Min: side}, Image: s.square, Colors: colors}
}

func (s *stage) spawn(e effect, with emitter, more ...any) archetypes.Entity {
	s.t.Helper()
	with.Effect, with.Backend = s.add(e), max(with.Backend, s.backend)
	return s.world.Spawn(append(more, with)...)
}

func (s *stage) step(ticks int) {
	s.t.Helper()
	must(s.t, s.Step(ticks))
}

func (s *stage) call(name string, args any) {
	s.t.Helper()
	_, err := s.Call(name, args)
	must(s.t, err)
}

func set[T any](s *stage, e archetypes.Entity, change func(*T)) {
	s.t.Helper()
	values := archetypes.NewAccessor[T](s.world)
	v, _ := values.Get(e)
	change(&v)
	must(s.t, values.Set(e, v))
}

// area returns the pixels of a rectangle about a point of the world.
func area(x, y, width, height int) image.Rectangle {
	return image.Rect(32+x-width/2, 32-y-height/2, 32+x+width/2, 32-y+height/2)
}
