package sky_test

import (
	"bytes"
	"image"
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

type vec = geom3.Vec3

const side = 64

// gaugeWGSL shows how much of the light passes the clouds at the eye.
const gaugeWGSL = `
@vertex fn vertex_main(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f { return behind_all(v); }
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(vec3f(past_clouds(vec3f(0.0))), 1.0); }`

// A set is a game with a camera under the sky. The tests share one, since compiling its shaders is most of their time.
type set struct {
	*rendertest.Game
	t       *testing.T
	camera  archetypes.Entity
	clock   *worldclock.Clock
	weather *weather.Weather
	view    render3d.View
	gauged  bool
}

func (*set) Info() core.Info { return core.Info{Name: "set", Needs: []core.Package{weather.Package{}}} }

func (s *set) Register(r *core.Registrar) {
	var gauge *render3d.Program
	render.System(r, render.Prepare, func(f *render.Frame, space *render3d.Frame) {
		if s.view = space.Views[0]; f.Fresh {
			gauge = space.NewProgram(render3d.ProgramOptions{Label: "gauge", Source: gaugeWGSL})
		}
	})
	render3d.Paint(r, render3d.Marks, func(pass render3d.Pass) {
		if s.gauged && gauge.Use(pass) {
			pass.SetScissor(image.Rect(0, 0, side, 1))
			pass.Draw(3, 1, 0, 0)
		}
	})
}

func put[T any](s *set, value T) {
	if err := archetypes.NewAccessor[T](s.World()).Add(s.camera, value); err != nil {
		s.t.Fatal(err)
	}
}

func (s *set) at(hour float32) { s.clock.Clock = s.clock.At(hour) }

func (s *set) look(from geom3.Point, along vec) rendertest.Picture {
	put(s, transform3d.Position(from))
	put(s, transform3d.Rotation(geom3.Facing(along)))
	return s.Shot()
}

// seen returns the linear colour in a direction.
func (s *set) seen(along vec) vec { return light(s.look(geom3.Point{}, along), side/2, side/2) }

func light(p rendertest.Picture, x, y int) vec {
	c := p.RGBAAt(x, y)
	return linear(render.RGB(c.R, c.G, c.B))
}

func linear(c render.Color) vec { return vec{X: c.R, Y: c.G, Z: c.B} }

// differing counts the pixels in which two pictures plainly differ.
func differing(a, b rendertest.Picture) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 3 {
			n++
		}
	}
	return n
}

func TestTheSky(t *testing.T) {
	s := new(set)
	s.Game = rendertest.Start(t, "64x64", s, sky.Package{Settings: sky.Settings{Shadows: render3d.Shadows{Off: true}}})
	s.camera = s.World().Spawn(render3d.Camera{})
	s.clock, s.weather = archetypes.Resource[worldclock.Clock](s.World()), archetypes.Resource[weather.Weather](s.World())
	for _, c := range []struct {
		name string
		run  func(*set)
	}{
		{"colours", testColors}, {"sun and moon", testSunAndMoon}, {"stars", testStars}, {"clouds", testClouds},
		{"cloud shadows", testCloudShadows}, {"rain and snow", testRainAndSnow}, {"other layers", testOtherLayers},
		{"absurd values", testAbsurdValues}, {"steady frames", testSteadyFrames},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.t, s.gauged, s.clock.Days, *s.weather = t, false, 0.5, weather.Weather{}
			put(s, render3d.Camera{Smoothing: render3d.NoSmoothing})
			put(s, render.Camera{})
			c.run(s)
		})
	}
}

func testColors(s *set) {
	if up, want := s.seen(vec{Y: 1, Z: -0.1}), linear(s.view.Atmosphere.Zenith); up.Sub(want).Length() > 0.03 || up.Z < 3*up.X {
		s.t.Errorf("the noon sky is %.2f, want the blue %.2f", up, want)
	}
	if north, fog := s.seen(vec{Y: -0.1, Z: -1}), linear(s.view.Atmosphere.Horizon); north.Sub(fog).Length() > 0.02 {
		s.t.Errorf("the horizon is %.2f, and the fog %.2f", north, fog)
	}
	for hour, x := range map[float32]float32{5.8: 1, 18.2: -1} {
		s.at(hour)
		if near, far := s.seen(vec{X: x, Y: 0.03}), s.seen(vec{X: -x, Y: 0.3}); near.X < 2*near.Z || far.X > far.Z {
			s.t.Errorf("at %v the sky is %.2f towards the sun, and %.2f away from it", hour, near, far)
		}
	}
}

func testSunAndMoon(s *set) {
	if sun := s.seen(s.clock.Sun()); sun.X < 0.99 || s.view.Sun.Direction.Dot(s.clock.Sun()) > -0.9999 {
		s.t.Errorf("the sun is %.2f, and its light goes along %.2f", sun, s.view.Sun.Direction)
	}
	put(s, render3d.Camera{Smoothing: render3d.NoSmoothing, FieldOfView: 0.1})
	// Each half is lit or not: full, waning, new and waxing.
	for day, want := range map[float64][2]bool{0: {true, true}, 4: {true, false}, 8: {false, false}, 12: {false, true}} {
		s.clock.Days = day
		moon := s.look(geom3.Point{}, s.clock.Moon())
		if got := [2]bool{light(moon, 22, 32).X > 0.3, light(moon, 42, 32).X > 0.3}; got != want || s.view.Sun.Direction.Dot(s.clock.Moon()) > -0.9999 {
			s.t.Errorf("on day %v the moon's lit halves are %v, and the light goes along %.2f", day, got, s.view.Sun.Direction)
		}
	}
}

func testStars(s *set) {
	put(s, render3d.Camera{Smoothing: render3d.NoSmoothing, FieldOfView: 0.2})
	for hour, night := range map[float32]bool{0: true, 12: false} {
		s.at(hour)
		p, stars := s.look(geom3.Point{}, vec{Y: 1, Z: -1}), 0
		for i := range side * (side - 1) {
			if light(p, i/side, i%side).X-light(p, i/side+1, i%side).X > 0.02 {
				stars++
			}
		}
		if night && stars < 5 || !night && stars > 0 {
			s.t.Errorf("at %v there are %d stars", hour, stars)
		}
	}
}

// cloudy tells cloud, which is pale, from the deep blue of the sky.
func cloudy(c vec) bool { return c.X > 0.42*c.Z }

func testClouds(s *set) {
	put(s, render3d.Camera{Smoothing: render3d.NoSmoothing, FieldOfView: 1.6})
	up := vec{Y: 1, Z: -0.3}
	for cover, want := range map[float32][2]int{0: {0, 0}, 0.5: {35, 65}, 1: {99, 100}} {
		s.weather.Cloud = cover
		n := 0
		for place := range 4 {
			p := s.look(geom3.Point{X: 2048 * float64(place%2), Z: 2048 * float64(place/2)}, up)
			for i := range side * side {
				if cloudy(light(p, i/side, i%side)) {
					n++
				}
			}
		}
		if percent := 25 * n / side / side; percent < want[0] || percent > want[1] {
			s.t.Errorf("a cover of %v hides %d%% of the sky", cover, percent)
		}
	}
	s.weather.Cloud = 0.5
	before := s.look(geom3.Point{}, up)
	s.weather.Drift.X = 40_000
	if stayed, followed := differing(before, s.Shot()), differing(before, s.look(geom3.Point{X: 1.5 * 40_000}, up)); stayed < 1000 || followed > 0 {
		s.t.Errorf("the wind changes %d pixels, and %d for an eye that goes with the clouds", stayed, followed)
	}
}

func testCloudShadows(s *set) {
	s.gauged, s.weather.Cloud = true, 0.45
	put(s, render3d.Camera{Smoothing: render3d.NoSmoothing, FieldOfView: 0.6})
	const places = 30
	shaded, agreed := 0, 0
	for i := range places {
		// The middle of the picture is the sun, which is white unless a cloud hides it.
		p := s.look(geom3.Point{X: 50_000 + 430*float64(i), Z: 270 * float64(i)}, s.clock.Sun())
		inShadow := light(p, 0, 0).X < 0.6
		if inShadow {
			shaded++
		}
		if hidden := light(p, side/2, side/2).X < 0.99; hidden == inShadow {
			agreed++
		}
	}
	if shaded < 6 || shaded > 20 || agreed < 24 {
		s.t.Errorf("of %d places, %d are in shadow, and at %d that agrees with whether the sun is hidden", places, shaded, agreed)
	}
}

func testRainAndSnow(s *set) {
	// Below the horizon, the sky is plain.
	down, far := vec{Y: -0.7, Z: -1}, geom3.Point{X: 64 * 800, Z: -64 * 800}
	for name, falling := range map[string]weather.Weather{"rain": {Rain: 0.3, Cloud: 1}, "snow": {Snow: 0.1}} {
		*s.weather = falling
		here := s.look(geom3.Point{}, down)
		if moved := differing(here, s.look(geom3.Point{X: 0.5}, down)); moved < 100 {
			s.t.Errorf("a step through %s changes %d pixels", name, moved)
		}
		if moved := differing(here, s.look(far, down)); moved > 2 {
			s.t.Errorf("%s repeats 70 km away but for %d pixels", name, moved)
		}
		s.weather.Drift.Z = 3
		if blown, followed := differing(here, s.Shot()), differing(here, s.look(far.Add(vec{Z: 1.5}), down)); blown < 100 || followed > 2 {
			s.t.Errorf("the wind changes %d pixels of %s, and %d for an eye that goes with it", blown, name, followed)
		}
	}
	*s.weather = weather.Weather{Wet: 0.25, SnowCover: 0.5}
	if moved := differing(s.look(geom3.Point{}, down), s.look(geom3.Point{X: 0.5}, down)); moved > 0 || s.view.Atmosphere.Wet != 0.25 || s.view.Atmosphere.Snow != 0.5 {
		s.t.Errorf("afterwards a step changes %d pixels, in %+v", moved, s.view.Atmosphere)
	}
}

func testOtherLayers(s *set) {
	s.weather.Snow = 1
	put(s, render.Camera{Layers: 1 << 3})
	if _, black := s.Shot().Find(render.RGB(0, 0, 0)); black != side*side || s.view.Sun.Intensity != 0 {
		s.t.Errorf("%d pixels are black, in the light of %+v", black, s.view.Sun)
	}
}

func testAbsurdValues(s *set) {
	nan := float32(math.NaN())
	settings := archetypes.Resource[sky.Settings](s.World())
	defer func(kept sky.Settings) { *settings = kept }(*settings)
	want := bytes.Clone(s.look(geom3.Point{}, vec{Z: -1}).Pix)
	*s.weather = weather.Weather{Cloud: nan, Rain: nan, Snow: -1, Mist: nan, Wet: nan, Drift: geom3.Point{X: math.NaN()}}
	settings.Visibility, settings.CloudRows = nan, math.MaxInt32
	if !bytes.Equal(s.Shot().Pix, want) {
		s.t.Error("NaN is not taken for none")
	}
	*s.weather, settings.CloudRows = weather.Weather{Cloud: 0.5}, 1
	for _, far := range []float64{-1e300, 1e300} {
		if c := light(s.look(geom3.Point{X: far, Y: far}, vec{Y: 1}), 5, 5); c.Z < 0.1 {
			s.t.Errorf("%v m away the sky is %v", far, c)
		}
	}
}

func testSteadyFrames(s *set) {
	s.weather.Forced, s.weather.Sudden = weather.Storm, true
	s.look(geom3.Point{}, vec{Z: -1})
	frame := func() {
		if err := s.Advance(time.Second / 60); err != nil {
			s.t.Fatal(err)
		}
	}
	for range 5 {
		frame()
	}
	if work := s.Work(frame); work.Draws < 2 || work.UploadedBytes > 2048 {
		s.t.Errorf("a frame's work is %+v", work)
	}
	if n := testing.AllocsPerRun(5, frame); n != 0 && !racing {
		s.t.Errorf("a frame makes %v allocations", n)
	}
}

func TestTheLightChangesGraduallyAndNeverFails(t *testing.T) {
	for _, day := range []int{0, 8, 36} {
		app, err := core.New(nil, sky.Package{}, worldclock.Package{Day: day, DayLength: 24})
		if err != nil {
			t.Fatal(err)
		}
		lamps := archetypes.NewRows[struct {
			Sun *render3d.Sun
			Air *render3d.Atmosphere
		}](app.World())
		var was [3]vec
		for minute := range 24 * 60 {
			if err := app.Step(1); err != nil {
				t.Fatal(err)
			}
			lamp, _ := lamps.Single()
			sun, air := lamp.Sun, lamp.Air
			ambient := linear(air.Zenith).Scale(air.Ambient)
			now := [3]vec{sun.Direction.Scale(sun.Intensity), ambient, sun.Direction.Scale(air.Glow.R)}
			for i := range now {
				if minute > 0 && now[i].Sub(was[i]).Length() > 0.15 {
					t.Fatalf("on day %d, %d minutes after 9, %.2f jumps to %.2f", day, minute, was, now)
				}
			}
			if was = now; ambient.Y < 0.07 || sun.Direction.Y > -0.05 {
				t.Fatalf("on day %d, %d minutes after 9, there is %+v in %+v", day, minute, *sun, *air)
			}
		}
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	}
}
