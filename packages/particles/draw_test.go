package particles_test

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

// TestDrawing shares one device between its cases, since compiling shaders is most of its cost.
func TestDrawing(t *testing.T) {
	lights := new(studio)
	game := rendertest.Start(t, "64x64", lights)
	s := stageOf(t, game.App)
	s.picture, s.studio = game, lights
	run := func(name string, backend particles.Backend, test func(*stage)) {
		t.Run(name, func(t *testing.T) {
			s.t, s.backend, *lights = t, backend, studio{}
			test(s)
			s.empty()
			equal(t, "errors", fmt.Sprint(s.Errors()), "[]")
		})
	}
	// These come before the first search for unused assets, which allocates.
	run("cpu/garbage", particles.CPU, garbage)
	run("gpu/garbage", particles.GPU, garbage)
	cases := map[string]func(*stage){
		"ballistics": ballistics, "curves": curves, "dot": dot, "sheets": sheets, "turning": turning, "spaces": spaces, "blends": blends,
		"order": order, "time": timing, "weather": weather, "views": views, "materials": materials,
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		run("cpu/"+name, particles.CPU, cases[name])
		run("gpu/"+name, particles.GPU, cases[name])
	}
	run("agreement", particles.Auto, agreement)
	run("large", particles.Auto, large)
	run("draw calls", particles.Auto, drawCalls)
	run("plays", particles.Auto, plays)
}

func (s *stage) empty() {
	for _, e := range slices.Collect(s.world.Entities()) {
		_ = s.world.Despawn(e) // A child has gone with its parent.
	}
	s.step(1)
}

func (s *stage) shot() rendertest.Picture { return s.picture.Shot() }

func ballistics(s *stage) {
	e := s.block(4, red)
	e.Speed, e.Gravity, e.Wind = span{Min: 40}, vec{Y: -80}, vec{Y: 8}
	s.spawn(e, emitter{}, position{X: -10, Y: 20})
	s.step(31)
	s.shot().ExpectOnly(area(-10+20, 20-10+4, 4, 4), red)
}

func curves(s *stage) {
	e := s.block(8)
	e.Lifetime, e.Intensity, e.Speed = span{Min: 1}, 0.5, span{Min: 32}
	e.SizeOverLife = []particles.Key{{Value: 1}, {At: 0.25, Value: 3}, {At: 0.75, Value: 1}}
	e.AlphaOverLife = []particles.Key{{At: 0.25, Value: 0.5}}
	e.ColorOverLife = []particles.ColorKey{{Color: red, Intensity: 6}, {At: 1, Color: blue}}
	e.SpeedOverLife = []particles.Key{{Value: 1}, {At: 1}}
	s.spawn(e, emitter{Tint: render.Color{R: 1, G: 1, B: 0.8, A: 1}})
	s.step(31)
	p := s.shot()
	p.Expect(area(12, 0, 16, 16), render.Color{R: 3 * 0.5 * 0.5, B: 0.5 * 0.5 * 0.8 * 0.5, A: 1}, 1)
	_, dark := p.Find(black)
	equal(s.t, "pixels outside", dark, 64*64-16*16)
	s.step(31)
	s.shot().ExpectOnly(area(0, 0, 64, 64), black)
}

func dot(s *stage) {
	e := s.block(40)
	e.Image = 0
	s.spawn(e, emitter{})
	s.step(1)
	p := s.shot()
	for x := 0; x < 24; x += 3 {
		cover := max(1-((float32(x)+0.5)*(float32(x)+0.5)+0.25)/400, 0)
		cover *= cover
		p.Expect(image.Rect(32+x, 32, 33+x, 33), render.Color{R: cover, G: cover, B: cover, A: 1}, 2)
	}
}

func sheets(s *stage) {
	e := s.block(8)
	e.Image, e.Lifetime, e.Sheet = s.image("cells", 2, red, green, blue, white), span{Min: 0.5}, particles.Sheet{Columns: 2, Rows: 2, Frames: 3}
	s.spawn(e, emitter{})
	e.Sheet.Rate = 12
	s.spawn(e, emitter{}, position{X: 16})
	e.Sheet, e.Filter = particles.Sheet{}, sprite.Nearest
	s.spawn(e, emitter{}, position{X: -16})
	s.step(3)
	for _, want := range [][2]render.Color{{red, red}, {green, blue}, {blue, green}} {
		p := s.shot()
		p.Expect(area(0, 0, 8, 8), want[0], 0)
		p.Expect(area(16, 0, 8, 8), want[1], 0)
		p.Expect(area(-14, 2, 4, 4), green, 0)
		s.step(10)
	}
	s.empty()
	e.Sheet, e.Shape, e.Extent = particles.Sheet{Columns: 2, Rows: 2, Frames: 3, Random: true}, particles.Box, vec{X: 56, Y: 56}
	e.Bursts[0].Count = 40
	s.spawn(e, emitter{Seed: 1})
	s.step(1)
	p := s.shot()
	for _, c := range []render.Color{red, green, blue, white} {
		_, n := p.Find(c)
		equal(s.t, fmt.Sprint("random frames show ", c), n > 0, c != white)
	}
	s.step(12)
	equal(s.t, "random frames stay", bytes.Equal(s.shot().Pix, p.Pix), true)
}

func turning(s *stage) {
	e := s.block(16)
	e.Image, e.Filter = s.image("arrow", 2, red, green), sprite.Nearest
	e.Angle, e.Spin = span{Min: math.Pi / 4}, span{Min: math.Pi / 2}
	s.spawn(e, emitter{}, position{X: -16})
	e = s.block(4, blue)
	e.Speed, e.Direction, e.Stretch = span{Min: 20}, span{Min: math.Pi / 2}, 0.5
	s.spawn(e, emitter{}, position{X: 16})
	s.step(31)
	p := s.shot()
	p.ExpectOnly(area(-16, 4, 8, 8), green)
	p.ExpectOnly(area(-16, -4, 8, 8), red)
	p.ExpectOnly(area(16, 10, 4, 14), blue)
}

func spaces(s *stage) {
	parent := s.world.Spawn(position{}, transform.Rotation{Angle: math.Pi / 2}, transform.Scale{X: 2, Y: 2})
	e := s.block(2, red)
	e.Speed = span{Min: 30}
	s.spawn(e, emitter{}, transform.Parent{Entity: parent})
	e.Space, e.Colors = particles.Local, []render.Color{green}
	s.spawn(e, emitter{}, transform.Parent{Entity: parent})
	e = s.block(2, blue)
	e.Inherit, e.Bursts[0].At = 0.5, 6.0/60
	s.spawn(e, emitter{}, transform.Parent{Entity: parent})
	s.step(1)
	for range 10 {
		set(s, parent, func(p *position) { p.X++ })
		s.step(1)
	}
	p := s.shot()
	p.ExpectOnly(area(0, 10, 4, 4), red)
	p.ExpectOnly(area(10, 10, 4, 4), green)
	p.ExpectOnly(area(6+2, 0, 4, 4), blue)
}

func blends(s *stage) {
	s.world.Spawn(sprite.Sprite{Width: 64, Height: 64, Z: -1}, sprite.Tint{Color: render.Color{R: 0.5, G: 0.5, B: 0.5, A: 1}})
	wants := []float32{0.5*0.5 + 0.2*0.5, 0.5 + 0.1, 0.5*0.5 + 0.5*0.1}
	for i, material := range []render.Material{0, render.Additive, render.Multiply} {
		e := s.block(8, render.Color{R: 0.2, G: 0.2, B: 0.2, A: 0.5})
		e.Material = material
		s.spawn(e, emitter{}, position{X: float32(10 * i)})
	}
	s.step(1)
	p := s.shot()
	for i, want := range wants {
		p.Expect(area(10*i, 0, 8, 8), render.Color{R: want, G: want, B: want, A: 1}, 1)
	}
}

func order(s *stage) {
	s.spawn(s.block(8, blue), emitter{Z: 1, YSort: true}, position{Y: -1})
	s.world.Spawn(sprite.Sprite{Width: 20, Height: 20, Z: 1, YSort: true}, sprite.Tint{Color: green})
	s.spawn(s.block(30, red), emitter{Z: 1, YSort: true}, position{Y: 1})
	group := s.world.Spawn(render.SortGroup{Z: -1})
	s.spawn(s.block(40, white), emitter{Z: 9}, transform.Parent{Entity: group})
	s.spawn(s.block(64, white), emitter{Z: 9, Hidden: true})
	s.step(1)
	p := s.shot()
	p.ExpectOnly(area(0, -1, 8, 8), blue)
	for c, want := range map[render.Color]int{green: 20*20 - 8*8, red: 30*30 - 20*20, white: 40*40 - 30*30} {
		_, n := p.Find(c)
		equal(s.t, fmt.Sprint("pixels of ", c), n, want)
	}
	s.empty()

	// The newest is in front however the ring has wrapped, and however it has grown.
	e := s.block(4)
	e.Rate, e.Bursts, e.Lifetime = 60*7, nil, span{Min: 0.25}
	e.ColorOverLife = []particles.ColorKey{{At: 0.005, Color: green}, {At: 0.005, Color: red}}
	stack := s.spawn(e, emitter{})
	s.step(1)
	for i := range 30 {
		set(s, stack, func(e *emitter) { e.Rate = float32(1 + i/25) })
		s.step(1)
		s.shot().ExpectOnly(area(0, 0, 4, 4), green)
	}
}

func timing(s *stage) {
	e := s.block(4, red)
	e.Speed = span{Min: 4 * 60}
	s.spawn(e, emitter{})
	s.step(2)
	var snapshot archetypes.Snapshot
	must(s.t, s.world.Snapshot(&snapshot))
	s.picture.Frame(tick+tick/4).ExpectOnly(area(5, 0, 4, 4), red)
	s.picture.Frame(tick/2).ExpectOnly(area(7, 0, 4, 4), red)
	pace := archetypes.Resource[core.Pace](s.world)
	pace.Paused = true
	s.picture.Frame(tick/2).ExpectOnly(area(8, 0, 4, 4), red)
	s.picture.Frame(tick/4).ExpectOnly(area(8, 0, 4, 4), red)
	pace.Paused = false
	s.picture.Frame(tick).ExpectOnly(area(10, 0, 4, 4), red)
	// This ends on a whole tick, as the next case expects.
	s.picture.Frame(tick/2+10).ExpectOnly(area(12, 0, 4, 4), red)
	must(s.t, s.world.Restore(&snapshot))
	s.shot().ExpectOnly(area(4, 0, 4, 4), red)
	s.step(1)
	s.shot().ExpectOnly(area(8, 0, 4, 4), red)
}

func weather(s *stage) {
	camera := s.world.Spawn(render.Camera{}, position{X: 5000})
	e := s.block(2, red)
	e.Shape, e.Bursts[0].Count, e.Wind = particles.View, 120, vec{Y: -120}
	s.spawn(e, emitter{Seed: 3}, position{X: -999})
	s.step(1)
	before := s.shot()
	set(s, camera, func(p *position) { p.X += 8 })
	s.step(2)
	after, lit, moved := s.shot(), 0, 0
	for y := range 60 {
		for x := range 56 {
			if before.RGBAAt(x+8, y).R > 0 {
				lit++
			}
			if before.RGBAAt(x+8, y).R > 0 != (after.RGBAAt(x, y+4).R > 0) {
				moved++
			}
		}
	}
	if lit < 200 || moved > 4 {
		s.t.Errorf("%d pixels are lit, and %d did not stay in the world", lit, moved)
	}
	set(s, camera, func(p *position) { p.Y = -77777 })
	s.step(1)
	if _, n := s.shot().Find(red); n < 300 {
		s.t.Errorf("only %d pixels are lit after the camera has jumped", n)
	}
}

func garbage(s *stage) {
	if racing {
		s.t.Skip("the race detector allocates")
	}
	e, _ := particles.Preset("snow")
	e.Rate, e.Lifetime = 100, span{Min: 0.1, Max: 0.2}
	s.spawn(e, emitter{})
	e.Shape, e.Image = particles.Circle, s.square
	source, bursts := s.spawn(e, emitter{YSort: true}), archetypes.NewSender[particles.Burst](s.world)
	frames := func() {
		for range 10 {
			bursts.Send(particles.Burst{Entity: source, Count: 1})
			if err := s.Advance(tick); err != nil {
				s.t.Fatal(err)
			}
		}
	}
	frames()
	frames()
	equal(s.t, "allocations", testing.AllocsPerRun(3, frames), 0)
}

func drawCalls(s *stage) {
	draws := func() uint64 {
		s.step(1)
		return s.picture.Work(func() { s.step(1) }).Draws
	}
	none := draws()
	for i := range 20 {
		e := s.block(float32(1+i), red)
		e.Bursts[0].Count = 10 * i
		s.spawn(e, emitter{Z: float32(i)})
	}
	equal(s.t, "many effects with one image", draws()-none, 1)
	far := s.block(1)
	far.Material = render.Additive
	s.spawn(far, emitter{Z: 5}, position{X: 500})
	equal(s.t, "one that is out of sight", draws()-none, 1)
	remote := s.spawn(s.block(30, green), emitter{Z: 30, Backend: particles.GPU})
	equal(s.t, "one on the GPU", draws()-none, 2)
	objects := s.picture.Renderer.Stats().Objects

	s.live.ForgetCompute(true)
	defer s.live.ForgetCompute(false)
	equal(s.t, "without compute shaders", draws()-none, 1)
	s.shot().ExpectOnly(area(0, 0, 30, 30), green)
	_, onGPU, _ := s.live.Read(remote)
	equal(s.t, "on the GPU", onGPU, false)
	equal(s.t, "its buffers are released", s.picture.Renderer.Stats().Objects < objects, true)
}

// agree fails unless two emitters hold the same particles.
func agree(t *testing.T, s *stage, cpu, gpu archetypes.Entity) {
	t.Helper()
	want, wrongly, _ := s.live.Read(cpu)
	got, rightly, err := s.live.Read(gpu)
	if must(t, err); wrongly || !rightly || len(got) != len(want) || len(got) < 100 {
		t.Fatalf("%d particles on the GPU (%v), and %d on the CPU (%v)", len(got), rightly, len(want), !wrongly)
	}
	for i, g := range got {
		w := want[i]
		apart := g.Position.Sub(w.Position).Length() + g.Previous.Sub(w.Previous).Length() + g.Velocity.Sub(w.Velocity).Length()/10
		if g.Key != w.Key || g.Age < g.Life && !(apart < 0.02 && math.Abs(float64(g.Age-w.Age))+math.Abs(float64(g.Life-w.Life)+float64(g.Angle-w.Angle)) < 1e-4) {
			t.Fatalf("particle %d is %+v on the GPU, and %+v on the CPU", i, g, w)
		}
	}
}

func storm(shape particles.Shape) effect {
	return effect{
		Rate: 333, Duration: 0.3, Loop: true, Bursts: []particles.TimedBurst{{At: 0.1, Count: 20}}, Prewarm: 0.2, Capacity: 200,
		Shape: shape, Extent: vec{X: 30, Y: 10}, Radius: 12, InnerRadius: 3, Inherit: 0.5, Outward: shape%2 == 0,
		Lifetime: span{Min: 0.2, Max: 0.7}, Speed: span{Min: 10, Max: 60}, Direction: span{Min: -1, Max: 8}, Size: span{Min: 2, Max: 5},
		Gravity: vec{Y: -30}, Wind: vec{X: 4}, Drag: float32(4 * shape), Attraction: 50, Vortex: -70, Center: vec{X: 5}, Reach: 90,
		Turbulence:    particles.Turbulence{Strength: 60, Size: 25, Change: 1},
		SpeedOverLife: []particles.Key{{At: 0.1, Value: 2}, {At: 0.5, Value: 0.5}, {At: 0.9, Value: 1}},
	}
}

func agreement(s *stage) {
	parent := s.world.Spawn(position{}, transform.Rotation{}, transform.Scale{X: 1.5, Y: -1})
	var pairs [][2]archetypes.Entity
	for shape := range particles.View + 1 {
		pairs = append(pairs, [2]archetypes.Entity{
			s.spawn(storm(shape), emitter{Seed: 5, Backend: particles.CPU}, transform.Parent{Entity: parent}),
			s.spawn(storm(shape), emitter{Seed: 5, Backend: particles.GPU}, transform.Parent{Entity: parent}),
		})
	}
	for i := range 25 {
		set(s, parent, func(p *position) { p.X++ })
		set(s, parent, func(r *transform.Rotation) { r.Angle += 0.2 })
		must(s.t, s.Advance(tick*time.Duration(1+i%3)))
	}
	for _, pair := range pairs {
		agree(s.t, s, pair[0], pair[1])
	}
}

// large has enough particles for many workgroups and blocks. Both back ends must give one picture.
func large(s *stage) {
	e := storm(particles.Circle)
	e.Rate, e.Capacity, e.Prewarm, e.Size = 20_000, 0, 1, span{Min: 1}
	cpu, gpu := s.spawn(e, emitter{Seed: 1, Backend: particles.CPU, Hidden: true}), s.spawn(e, emitter{Seed: 1, Backend: particles.GPU})
	s.step(1)
	want := s.shot()
	set(s, cpu, func(e *emitter) { e.Hidden = false })
	set(s, gpu, func(e *emitter) { e.Hidden = true })
	archetypes.Resource[core.Pace](s.world).Paused = true
	s.step(1)
	archetypes.Resource[core.Pace](s.world).Paused = false
	got := s.shot()
	agree(s.t, s, cpu, gpu)
	for i := range got.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); d*d > 9 {
			s.t.Fatalf("pixel %d is %d from the CPU, and %d from the GPU", i/4, got.Pix[i], want.Pix[i])
		}
	}
	if _, dark := got.Find(black); dark > 64*64-500 {
		s.t.Errorf("%d pixels are empty", dark)
	}
}

// A screenshot is the only frame that is drawn, and the next is on another device.
func TestANewDeviceCatchesUp(t *testing.T) {
	gputest.Need(t)
	s := newStage(t, nil)
	cpu, gpu := s.spawn(storm(particles.Cone), emitter{Seed: 5, Backend: particles.CPU}), s.spawn(storm(particles.Cone), emitter{Seed: 5, Backend: particles.GPU})
	for _, ticks := range []int{2000, 9} {
		s.step(ticks)
		_, err := s.Screenshot()
		must(t, err)
		agree(t, s, cpu, gpu)
		archetypes.Resource[render.Renderer](s.world).Close()
	}
}
