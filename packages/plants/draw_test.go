package plants_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

const side = 64

// A stage is a game with no ground drawn, so that whatever is not the blue background is a plant.
type stage struct {
	*rendertest.Game
	t                *testing.T
	camera, sun, air archetypes.Entity
	garden           *plants.Garden
}

func resource[T any](s *stage) *T { return archetypes.Resource[T](s.World()) }

func put[T any](s *stage, e archetypes.Entity, value T) {
	must(s.t, archetypes.NewAccessor[T](s.World()).Add(e, value))
}

var (
	daylight = render3d.Atmosphere{Zenith: render.RGB(255, 255, 255), Horizon: render.RGB(255, 255, 255), Ground: render.RGB(255, 255, 255)}
	backdrop = render.Camera{Layers: 1}
)

// face looks north at a square of the given metres, whose bottom edge has its middle at a place.
func (s *stage) face(at geom3.Point, metres float32) {
	put(s, s.camera, render3d.Camera{Orthographic: metres, Far: 2 * metres, Smoothing: render3d.NoSmoothing})
	put(s, s.camera, transform3d.Position(at.Add(geom3.Vec3{Y: metres / 2, Z: metres})))
}

// A blot is the pixels that are not the background, and their mean colour.
type blot struct {
	image.Rectangle
	pixels  int
	r, g, b float64
}

func (b blot) String() string {
	return fmt.Sprintf("%d pixels of (%.2f, %.2f, %.2f) in %v", b.pixels, b.r, b.g, b.b, b.Rectangle)
}

func (s *stage) blot() (b blot) {
	must(s.t, s.Step(1))
	picture := s.Shot()
	for i := range side * side {
		if c := picture.RGBAAt(i%side, i/side); c.R > 0 || c.G > 0 || c.B < 255 {
			b = blot{b.Union(image.Rect(i%side, i/side, i%side+1, i/side+1)), b.pixels + 1, b.r + float64(c.R), b.g + float64(c.G), b.b + float64(c.B)}
		}
	}
	n := float64(max(b.pixels, 1))
	return blot{b.Rectangle, b.pixels, b.r / n, b.g / n, b.b / n}
}

func near[T int | float32 | float64](got, want, tolerance T) bool {
	return got >= want-tolerance && got <= want+tolerance
}

func TestDrawing(t *testing.T) {
	oak := species.Defaults()[0]
	oak.Habit, oak.Variety = life.Habit{Lifespan: 2, Youth: 0.4}, 0
	s := &stage{t: t, Game: rendertest.Start(t, "64x64",
		terrain.Package{World: world, Settings: terrain.Settings{Distance: 64}}, worldclock.Package{Stopped: true},
		plants.Package{Species: []plants.Species{oak}, Settings: plants.Settings{Grass: -1}})}
	s.camera, s.sun, s.air = s.World().Spawn(render3d.Camera{}, backdrop), s.World().Spawn(render3d.Sun{Off: true}), s.World().Spawn(daylight)
	s.garden, resource[render.Settings](s).Background = gardenOf(s.App), render.RGB(0, 0, 255)
	for _, c := range []struct {
		name string
		run  func(*stage)
	}{
		{"specimen", specimen}, {"life", wildLife}, {"billboards", billboards}, {"shadows", shadows}, {"houses", houses},
		{"grass", grass}, {"computed", computed}, {"rebuilds", rebuilds}, {"racing clock", racingClock}, {"flight", flight},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.t = t
			*resource[plants.Settings](s) = plants.Settings{Grass: -1, Detail: 4}
			resource[plants.Flora](s).Species, resource[plants.Changes](s).List = []plants.Species{oak}, nil
			resource[worldclock.Clock](s).Days = 10
			put(s, s.sun, render3d.Sun{Off: true})
			put(s, s.air, daylight)
			c.run(s)
		})
	}
}

func specimen(s *stage) {
	t, kind := s.t, &resource[plants.Flora](s).Species[0]
	e := s.World().Spawn(plants.Specimen{Species: "oak"}, transform3d.Position(home), render.Layer{Index: 1})
	defer func() { must(t, s.World().Despawn(e)) }()
	s.face(home, 32)
	if b := s.blot(); b.pixels != 0 {
		t.Errorf("a specimen on another layer shows: %+v", b)
	}
	put(s, e, render.Layer{})
	grown := s.blot()
	if !near(grown.Dy(), 15*side/32, 2) || grown.Max.Y != side || grown.g < grown.r || grown.g < 1.3*grown.b {
		t.Errorf("an oak of 15 m is %+v", grown)
	}

	weather := daylight
	weather.Wind = geom.Vec2{X: 30}
	put(s, s.air, weather)
	kind.Sway = 1
	if b := s.blot(); b.Max.X <= grown.Max.X || b.Min.X < grown.Min.X {
		t.Errorf("a west wind bends %v to %v", grown.Rectangle, b.Rectangle)
	}
	weather.Wind, weather.Snow = geom.Vec2{}, 1
	if put(s, s.air, weather); s.blot().b < grown.b+40 {
		t.Error("no snow lies on it")
	}
	put(s, s.air, daylight)

	// As while a slider is dragged.
	objects := s.Renderer.Stats().Objects
	kind.Height = 24
	if b := s.blot(); !near(b.Dy(), 24*side/32, 4) {
		t.Errorf("an oak of 24 m is %+v", b)
	}
	put(s, s.camera, render.Camera{Layers: 2})
	put(s, e, render.Layer{Index: 1})
	for i := range 12 {
		kind.Leaves, kind.Spread = 200+i*150, float32(math.NaN())
		must(t, s.Step(1))
	}
	put(s, s.camera, backdrop)
	if now := s.Renderer.Stats().Objects; now != objects {
		t.Errorf("regrowing took the GPU from %d objects to %d", objects, now)
	}

	put(s, e, plants.Specimen{Species: "oka"})
	if s.blot(); len(s.Errors()) != 1 || !strings.Contains(s.Errors()[0].Error(), `no species "oka"`) {
		t.Errorf("an unknown species reports %v", s.Errors())
	}
}

func (s *stage) sow(at geom3.Point) life.Plant {
	must(s.t, s.garden.Sow("oak", at))
	return s.garden.Near(at, 0)[0]
}

func wildLife(s *stage) {
	t, clock := s.t, resource[worldclock.Clock](s)
	p := s.sow(home)
	s.face(home, 32)
	s.blot()
	built := *resource[plants.Counts](s)
	on := func(day float64) blot {
		clock.Days = day
		return s.blot()
	}
	height := float64(15 * p.Size * side / 32)
	// Halfway through its youth it lacks 0.94 × 0.5² of its height.
	young, grown, dying := on((p.Born+p.Mature)/2), on(p.Mature+0.1), on(p.Withers+(p.Gone-p.Withers)*0.28)
	if !near(float64(young.Dy()), height*0.765, 2.5) || !near(float64(grown.Dy()), height, 2.5) {
		t.Errorf("a tree of %.1f pixels is %d when young and %d when grown", height, young.Dy(), grown.Dy())
	}
	if grown.g < grown.r || dying.r < dying.g {
		t.Errorf("it is %+v, and withers to %+v", grown, dying)
	}
	if bare, gone := on(p.Withers+(p.Gone-p.Withers)*0.75), on(p.Gone); bare.pixels == 0 || bare.pixels > grown.pixels/3 || gone.pixels != 0 {
		t.Errorf("of %d pixels it keeps %d when bare, and %d when gone", grown.pixels, bare.pixels, gone.pixels)
	}
	if now := *resource[plants.Counts](s); now != built || now.Loaded.Trees != 1 || now.Drawn.Trees != 1 {
		t.Errorf("over one life the counts went from %+v to %+v", built, now)
	}
}

func billboards(s *stage) {
	p := s.sow(home)
	resource[worldclock.Clock](s).Days = p.Mature
	s.face(home, 24)
	for _, way := range []geom3.Vec3{{X: 1, Y: -0.5, Z: -0.4}, {X: -0.3, Y: -0.2, Z: 1}} {
		put(s, s.sun, render3d.Sun{Direction: way, Intensity: 3, Shadows: render3d.Shadows{Off: true}})
		// The tree is about 40 pixels tall: a mesh of the lowest level, then both, then a billboard.
		var mesh blot
		for i, large := range []float32{1.4, 1.15, 0.9} {
			resource[plants.Settings](s).Detail = large * 100 / (15 * p.Size * side / 24)
			b := s.blot()
			if i == 0 {
				mesh = b
			}
			if mesh.pixels < 300 || !near(b.pixels, mesh.pixels, mesh.pixels/5) || !near(b.Dy(), mesh.Dy(), 3) || !near(b.g, mesh.g, 10) || !near(b.r, mesh.r, 10) {
				s.t.Errorf("in light along %v, the mesh %+v becomes %+v", way, mesh, b)
			}
		}
	}
}

// A tree that is out of sight to the south shades one that is in sight.
func shadows(s *stage) {
	clock := resource[worldclock.Clock](s)
	p := s.sow(home)
	s.face(home, 20)
	put(s, s.sun, render3d.Sun{Direction: geom3.Vec3{Y: -0.01, Z: -1}, Intensity: 4, Shadows: render3d.Shadows{Size: 128, Cascades: 1, Distance: 40}})
	clock.Days = p.Born + 0.2
	lit := s.blot()

	clock.Days = p.Born - 0.8
	s.sow(home.Add(geom3.Vec3{Z: 31}))
	clock.Days = p.Born + 0.2
	if shaded := s.blot(); shaded.pixels != lit.pixels || shaded.g > lit.g*0.92 {
		s.t.Errorf("it is %+v in the sun, and %+v behind another", lit, shaded)
	}
}

func houses(s *stage) {
	house := s.garden.Houses(home.Add(geom3.Vec3{X: 100, Z: 100}), 256)[0]
	s.face(house.Position, 12)
	day := s.blot()
	if day.Dy() < 5*side/12 || day.Dx() < 5*side/12 || resource[plants.Counts](s).Drawn.Houses == 0 {
		s.t.Errorf("a house is %+v", day)
	}
	put(s, s.air, render3d.Atmosphere{})
	if night := s.blot(); night.r < 1 || night.r < night.b || night.r > day.r/2 {
		s.t.Errorf("with no light but its windows' it is %+v", night)
	}
}

func grass(s *stage) {
	put(s, s.camera, render3d.Camera{Smoothing: render3d.NoSmoothing})
	put(s, s.camera, transform3d.Position(home.Add(geom3.Vec3{Y: 0.8})))
	resource[plants.Settings](s).Grass = 12
	if b := s.blot(); b.pixels < side*side/10 || b.Min.Y < side/3 || b.Max.Y != side || b.g < 1.3*b.b {
		s.t.Errorf("the grass is %+v", b)
	}
	put(s, s.camera, transform3d.Position(home.Add(geom3.Vec3{Y: 14})))
	if b := s.blot(); b.pixels != 0 {
		s.t.Errorf("from beyond its reach the grass is %+v", b)
	}
}

// Both ways of drawing give one picture, of a mesh that reaches behind the eye, of billboards, and of grass.
func computed(s *stage) {
	t, settings := s.t, resource[plants.Settings](s)
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("the rasteriser takes seconds to compile; set WEFT_FULL")
	}
	resource[plants.Flora](s).Species[0].Habit = life.Habit{Meadow: 0.03, Forest: 0.2}
	e := s.World().Spawn(plants.Specimen{Species: "oak"}, transform3d.Position(home.Add(geom3.Vec3{X: 5, Y: -5, Z: -1})))
	defer func() { must(t, s.World().Despawn(e)) }()
	put(s, s.camera, render3d.Camera{Smoothing: render3d.NoSmoothing})
	put(s, s.camera, transform3d.Position(home.Add(geom3.Vec3{Y: 0.8})))
	*settings = plants.Settings{Grass: 12, Detail: 4}
	drawn, want := s.blot(), s.Shot()
	draws := s.Work(func() { s.Shot() }).Draws
	settings.Compute = true
	got, differing := s.Shot(), 0
	for i := range side * side {
		if a, b := got.RGBAAt(i%side, i/side), want.RGBAAt(i%side, i/side); !near(int(a.G), int(b.G), 12) || !near(int(a.B), int(b.B), 12) {
			differing++
		}
	}
	if now := s.Work(func() { s.Shot() }).Draws; drawn.pixels < side*side/3 || differing > drawn.pixels/10 || now >= draws {
		t.Errorf("of %v, %d differ when computed, in %d draws and not %d", drawn, differing, now, draws)
	}
	if n := testing.AllocsPerRun(2, func() { _ = s.Step(1) }); n != 0 && !racing {
		t.Errorf("a steady frame allocates %v times", n)
	}
}

func rebuilds(s *stage) {
	t, clock, counts, kind := s.t, resource[worldclock.Clock](s), resource[plants.Counts](s), &resource[plants.Flora](s).Species[0]
	kind.Habit = life.Habit{Meadow: 0.5, Forest: 0.5, Lifespan: 20}
	resource[plants.Settings](s).Shrubs = -1
	s.face(home.Add(geom3.Vec3{Y: 500}), 20)
	s.blot()
	chunks := len(resource[terrain.Stream](s).Chunks())
	var snapshot archetypes.Snapshot
	must(t, s.World().Snapshot(&snapshot))
	for _, step := range []struct {
		what string
		do   func()
		want int
	}{
		{"nothing", func() {}, 0},
		{"a day", func() { clock.Days++ }, 0},
		{"a felling", func() { must(t, s.garden.Fell(s.garden.Near(home.Add(geom3.Vec3{X: 60, Z: 60}), 30)[0])) }, 1},
		{"a rewind", func() { must(t, s.World().Restore(&snapshot)) }, 1},
		{"a new colour", func() { resource[plants.Flora](s).Species[0].LeafColor = core.RGB(200, 0, 0) }, 0},
		{"a week", func() { clock.Days += 7 }, chunks},
		{"a new habit", func() { resource[plants.Flora](s).Species[0].Habit.Meadow = 1 }, chunks},
	} {
		before := counts.Rebuilds
		step.do()
		if s.blot(); counts.Rebuilds-before != step.want {
			t.Errorf("after %s, %d of %d chunks were rebuilt, not %d", step.what, counts.Rebuilds-before, chunks, step.want)
		}
	}
}

// Each frame has time for one step, and by the next every plot is stale.
func racingClock(s *stage) {
	settings, clock, counts := resource[terrain.Settings](s), resource[worldclock.Clock](s), resource[plants.Counts](s)
	defer func(old terrain.Settings) { *settings = old }(*settings)
	resource[plants.Flora](s).Species[0].Habit = life.Habit{Tier: life.Shrub, Meadow: 0.01}
	resource[plants.Flora](s).Species = append(resource[plants.Flora](s).Species, resource[plants.Flora](s).Species[0])
	resource[plants.Flora](s).Species[1].Habit = life.Habit{Meadow: 0.1, Lifespan: 2}
	s.face(home.Add(geom3.Vec3{X: 128, Y: 500, Z: 128}), 1)
	resource[plants.Settings](s).Shrubs = -1
	s.blot()
	settings.Workers, settings.Budget, resource[plants.Settings](s).Shrubs = -1, 1e-9, 64
	for frame := 0; counts.Loaded.Shrubs == 0; frame++ {
		clock.Days += 50
		if must(s.t, s.Step(1)); frame > 400 {
			s.t.Fatalf("no shrub is ever loaded: %+v", *counts)
		}
	}
}

func flight(s *stage) {
	t := s.t
	resource[plants.Flora](s).Species[0].Habit = life.Habit{Meadow: 0.3, Forest: 0.3}
	*resource[plants.Settings](s) = plants.Settings{Grass: 8}
	put(s, s.camera, render3d.Camera{Smoothing: render3d.NoSmoothing})
	put(s, s.camera, transform3d.Position(home.Add(geom3.Vec3{Y: 1})))
	first, loaded := s.blot(), resource[plants.Counts](s).Loaded
	objects, legs := s.Renderer.Stats().Objects, 2
	if os.Getenv("WEFT_FULL") != "" {
		legs = 100
	}
	for leg := range legs {
		put(s, s.camera, transform3d.Position(home.Add(geom3.Vec3{X: 50_000 * float32(leg+1) / float32(legs), Y: 60})))
		s.blot()
	}
	put(s, s.camera, transform3d.Position(home.Add(geom3.Vec3{Y: 1})))
	if again := s.blot(); again != first || first.pixels == 0 || s.Renderer.Stats().Objects != objects {
		t.Errorf("%+v of %+v, in %d objects, has become %+v in %d", first, loaded, objects, again, s.Renderer.Stats().Objects)
	}
	if n := testing.AllocsPerRun(5, func() { _ = s.Step(1) }); n != 0 && !racing {
		t.Errorf("a steady frame allocates %v times", n)
	}
	if os.Getenv("WEFT_FULL") != "" {
		s.Renderer.Close()
		must(t, s.Renderer.Open(nil))
		// Rounding can leave a pixel one level apart.
		if again := s.blot(); again.pixels != first.pixels || !near(again.r, first.r, 0.01) || !near(again.g, first.g, 0.01) || !near(again.b, first.b, 0.01) {
			t.Errorf("on a new device, %+v is %+v", first, again)
		}
	}
}
