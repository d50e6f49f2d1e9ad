package ground_test

import (
	"image/color"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/water"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

const side = 64

var (
	background = render.RGB(255, 0, 255)
	straight   = geom3.Euler(0, -1.5707964, 0) // down, with north at the top
	// evenAir sheds a light of 1 on everything.
	evenAir = render3d.Atmosphere{Zenith: grey(1), Horizon: grey(1), Ground: grey(1)}
)

func grey(v float32) render.Color { return render.Color{R: v, G: v, B: v, A: 1} }

// A stage is one game for all the cases, since each shader takes a while to compile. Change its fields, then call shot.
type stage struct {
	*rendertest.Game
	entity archetypes.Entity
	setup
}

type setup struct {
	t        *testing.T
	world    terrain.World
	settings terrain.Settings
	water    water.Settings
	camera   render3d.Camera
	layers   render.Layers
	eye      geom3.Point
	turn     geom3.Quat
	sun      render3d.Sun
	air      render3d.Atmosphere
}

func TestOnTheGPU(t *testing.T) {
	s := &stage{Game: rendertest.Start(t, "64x64", water.Package{})}
	s.entity = s.World().Spawn(render3d.Camera{}, render.Camera{}, transform3d.Position{}, transform3d.Rotation{}, render3d.Sun{Off: true}, render3d.Atmosphere{})
	archetypes.Resource[render.Settings](s.World()).Background = background
	for _, c := range []struct {
		name string
		run  func(*stage)
	}{
		{"vertices match the rules and their neighbours", (*stage).vertices},
		{"the outline is where rays meet the ground", (*stage).outline},
		{"levels of detail leave no crack", (*stage).cracks},
		{"colours are those of the biomes", full((*stage).colors)},
		{"near ribs cast shadows", full((*stage).nearShadows)},
		{"far mountains cast shadows", full((*stage).hills)},
		{"the picture holds still far out", (*stage).farOut},
		{"other layers see none of it", (*stage).otherLayers},
		{"water deepens and mirrors", (*stage).waterColors},
		{"waves follow the wind", (*stage).waves},
		{"a filtered view shows what a multisampled one does", full((*stage).bothWays)},
		{"frames allocate nothing, and a new device shows the same", (*stage).steady},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.setup = setup{
				t: t, world: terrain.World{Seed: 2}, settings: terrain.Settings{Distance: 200}, turn: straight,
				camera: render3d.Camera{Smoothing: render3d.NoSmoothing}, air: evenAir, sun: render3d.Sun{Off: true},
			}
			c.run(s)
		})
	}
	if errs := s.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
}

// full keeps a case that searches far, or compiles shaders of its own, for a full run.
func full(run func(*stage)) func(*stage) {
	return func(s *stage) {
		if os.Getenv("WEFT_FULL") == "" {
			s.t.Skip("set WEFT_FULL")
		}
		run(s)
	}
}

func set[T any](s *stage, value T) {
	if err := archetypes.NewAccessor[T](s.World()).Set(s.entity, value); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) shot() rendertest.Picture {
	w := s.World()
	*archetypes.Resource[terrain.World](w), *archetypes.Resource[terrain.Settings](w), *archetypes.Resource[water.Settings](w) = s.world, s.settings, s.water
	set(s, s.camera)
	set(s, render.Camera{Layers: s.layers})
	set(s, transform3d.Position(s.eye))
	set(s, transform3d.Rotation(s.turn))
	set(s, s.sun)
	set(s, s.air)
	return s.Shot()
}

// stand puts the eye some way above the ground.
func (s *stage) stand(x, z float64, up float32) {
	s.eye = geom3.Point{X: x, Y: float64(s.world.Height(x, z) + up), Z: z}
}

// ray returns the one through the middle of a pixel.
func (s *stage) ray(x, y int) geom3.Ray {
	at := geom.Vec2{X: (float32(x)+0.5)/(side/2) - 1, Y: 1 - (float32(y)+0.5)/(side/2)}
	return s.camera.Ray(transform3d.Pose{Position: s.eye, Rotation: s.turn}, at)
}

func linear(c color.RGBA) geom3.Vec3 { return channels(core.RGB(c.R, c.G, c.B)) }

func channels(c core.Color) geom3.Vec3 { return geom3.Vec3{X: c.R, Y: c.G, Z: c.B} }

func isBackground(c color.RGBA) bool { return c.R == 255 && c.G == 0 && c.B == 255 }

func mean(p rendertest.Picture) (sum geom3.Vec3) {
	for i := range side * side {
		sum = sum.Add(linear(p.RGBAAt(i%side, i/side)))
	}
	return sum.Scale(1.0 / (side * side))
}

// changed counts the pixels of a that differ by more than a little from those of b that are some way to the left.
func changed(a, b rendertest.Picture, shift int) (n int) {
	for y := range side {
		for x := shift; x < side; x++ {
			p, q := a.RGBAAt(x, y), b.RGBAAt(x-shift, y)
			if max(p.R, q.R)-min(p.R, q.R) > 2 || max(p.G, q.G)-min(p.G, q.G) > 2 || max(p.B, q.B)-min(p.B, q.B) > 2 {
				n++
			}
		}
	}
	return n
}

// find returns a place, on a grid of 16 m and as near to another as may be, whose surroundings all pass a test.
func (s *stage) find(x, z float64, fits func(x, z float64) bool) (float64, float64) {
	for ring := range 200 {
		for k := range max(8*ring, 1) {
			i, j := k/4-ring, ring
			for range k % 4 {
				i, j = j, -i
			}
			px, pz := x+16*float64(i), z+16*float64(j)
			if fits(px, pz) && fits(px-6, pz-6) && fits(px+6, pz-6) && fits(px-6, pz+6) && fits(px+6, pz+6) {
				return px, pz
			}
		}
	}
	s.t.Fatal("there is no such place")
	return 0, 0
}
