package render3d_test

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform3d"
)

// matte is what white matte reflects of a light that is behind the eye: 96% diffusely, and a quarter of the other 4%.
const matte = 0.97

var unshadowed = render3d.Shadows{Off: true}

func testSun(s *set) {
	s.dark()
	s.spawn(square)
	sun := s.spawn(render3d.Sun{Direction: vec{Z: -1}, Intensity: 0.8, Shadows: unshadowed})
	color := vec{X: 1, Y: 0.5, Z: 0.25}
	s.cards = []card{wall(4, 9, color)}
	s.shot().expect(32, 32, color.Scale(0.96).Add(grey(0.01)).Scale(0.8))
	change(s, sun, render3d.Sun{Direction: vec{X: float32(math.Sqrt(3)), Z: -1}, Intensity: 0.8, Shadows: unshadowed})
	s.shot().expect(32, 32, color.Scale(0.96).Add(grey(0.04/3)).Scale(0.8*0.5))
	change(s, sun, render3d.Sun{Direction: vec{Z: 1}, Intensity: 0.8, Shadows: unshadowed})
	s.shot().expect(32, 32, vec{})
	// A zero intensity means 1, which the colour's alpha dims.
	change(s, sun, render3d.Sun{Direction: vec{Z: -1}, Color: render.Color{R: 1, G: 1, B: 1, A: 0.5}, Shadows: unshadowed})
	s.shot().expect(32, 32, color.Scale(0.96).Add(grey(0.01)).Scale(0.5))
	change(s, sun, render3d.Sun{Direction: vec{Z: -1}, Intensity: 1, Off: true})
	s.shot().expect(32, 32, vec{})
}

func testMetal(s *set) {
	s.dark()
	s.spawn(render3d.Camera{Orthographic: 2})
	s.spawn(render3d.Sun{Direction: vec{Z: -1}, Intensity: 0.1, Shadows: unshadowed})
	gold := vec{X: 1, Y: 0.7, Z: 0.3}
	for _, roughness := range []float32{0.5, 0.8} {
		s.cards = []card{wall(4, 9, gold)}
		s.cards[0].metallic, s.cards[0].roughness = 1, roughness
		// Head on, GGX's peak is 1/α² with α the roughness squared, and masking leaves a quarter.
		s.shot().expect(32, 32, gold.Scale(0.1/4/(roughness*roughness*roughness*roughness)))
	}
}

func testSky(s *set) {
	camera := s.spawn(looking(point{}, vec{Y: 1})...)
	change(s, camera, render3d.Camera{FieldOfView: 0.01})
	air := render3d.Atmosphere{Zenith: render.RGB(0, 0, 255), Horizon: render.RGB(255, 0, 0), Ground: render.RGB(0, 255, 0), Brightness: 0.5}
	sky := s.spawn(air)
	s.shot().expect(32, 32, vec{})
	air.Backdrop = true
	change(s, sky, air)
	s.shot().expect(32, 32, blue.Scale(0.5))
	change(s, camera, transform3d.Rotation{})
	s.shot().expect(32, 32, red.Scale(0.5))

	change(s, camera, transform3d.Rotation(geom3.Facing(vec{Y: -1})))
	s.cards = []card{level(point{Y: -1}, 9)}
	s.cards[0].metallic, s.cards[0].roughness = 1, 0
	s.shot().expect(32, 32, blue.Scale(0.5))

	// Under an even sky, white stays white whatever it is made of: no light is lost or made.
	white := render.RGB(255, 255, 255)
	change(s, sky, render3d.Atmosphere{Zenith: white, Horizon: white, Ground: white, Ambient: 0.5})
	for _, finish := range [][2]float32{{0, 1}, {0, 0.2}, {1, 0.6}} {
		s.cards[0].metallic, s.cards[0].roughness = finish[0], finish[1]
		s.shot().expect(32, 32, grey(0.5))
	}
}

func testFog(s *set) {
	camera := s.spawn(render3d.Camera{FieldOfView: 0.01})
	air := render3d.Atmosphere{Zenith: render.RGB(0, 0, 255), Horizon: render.RGB(0, 0, 255), Ambient: 1e-9, Fog: 0.01}
	sky := s.spawn(air)
	s.cards = []card{glowing(100, 500, red)}
	through := func(thickness float64) vec { return blue.Lerp(red, float32(math.Exp(-thickness))) }
	s.shot().expect(32, 32, through(1))

	air.FogHeight = 50
	change(s, sky, air)
	change(s, camera, transform3d.Position{Y: 50})
	s.shot().expect(32, 32, through(1/math.E))
	change(s, camera, transform3d.Rotation(geom3.Facing(vec{Y: -50, Z: -100})))
	s.shot().expect(32, 32, through(0.01*math.Hypot(50, 100)*(1-1/math.E)))

	air.Fog, air.FogEnd = 0, 100
	change(s, sky, air)
	s.shot().expect(32, 32, blue)
}

func testWeather(s *set) {
	s.spawn(append(looking(point{Y: 3}, vec{Y: -1}), square)...)
	s.spawn(render3d.Sun{Direction: vec{X: 1, Y: -1}, Intensity: 1, Shadows: unshadowed})
	sky := s.spawn(render3d.Atmosphere{})
	s.cards = []card{level(point{}, 9)}
	s.cards[0].color = vec{X: 0.5}
	under := func(air render3d.Atmosphere) vec {
		change(s, sky, air)
		return s.shot().light(32, 32)
	}
	dry, wet := under(render3d.Atmosphere{}), under(render3d.Atmosphere{Wet: 1})
	snowed, shaded := under(render3d.Atmosphere{Snow: 1}), under(render3d.Atmosphere{CloudShadow: 1})
	if wet.X > 0.8*dry.X || snowed.Z < 0.5 || shaded.X > 0.6*dry.X {
		s.t.Errorf("red ground is %.2f dry, %.2f wet, %.2f in snow and %.2f under cloud", dry, wet, snowed, shaded)
	}
}

// lampOnWall is what a white matte wall in the plane z = 0 shows of a light, to an eye that looks straight at it.
func lampOnWall(at vec, light point, intensity, reach float32) float32 {
	offset := light.Sub(point{}).Sub(at)
	squared, lit := offset.Dot(offset), offset.Normalize().Z
	window := max(0, 1-squared*squared/(reach*reach*reach*reach))
	return intensity * window * window / squared * lit * (0.96 + 0.04*0.5/(1+lit))
}

func testPointLights(s *set) {
	s.dark()
	s.spawn(render3d.Camera{Orthographic: 8}, transform3d.Position{Z: 10})
	s.cards = []card{wall(0, 9, grey(1))}
	at := point{Z: 2}
	lamp := s.spawn(render3d.PointLight{Intensity: 3, Radius: 4}, transform3d.Position(at))
	place := func(x int) vec { return vec{X: (float32(x) - 31.5) / 8, Y: -0.5 / 8} }
	shot := s.shot()
	for x := 32; x < side; x += 3 {
		shot.expect(x, 32, grey(lampOnWall(place(x), at, 3, 4)))
	}
	change(s, lamp, render3d.PointLight{Radius: 4})
	s.shot().expect(32, 32, grey(lampOnWall(place(32), at, 1, 4)))
	change(s, lamp, render3d.PointLight{Intensity: 3, Radius: 4, Off: true})
	s.shot().expect(32, 32, vec{})
	change(s, lamp, render3d.PointLight{Intensity: 3, Radius: 4, Cone: math.Pi / 4, InnerCone: 0.6})
	shot = s.shot()
	shot.expect(40, 32, grey(lampOnWall(place(40), at, 3, 4)))
	shot.expect(49, 32, vec{})
}

// Each pixel must get all the lights that reach it, whichever bands they are in.
func testManyLights(s *set) {
	s.dark()
	camera := s.spawn(append(looking(point{X: 2, Y: -3, Z: 9}, vec{X: -0.2, Y: 0.4, Z: -1}), render3d.Camera{Smoothing: render3d.NoSmoothing})...)
	s.cards = []card{wall(0, 90, grey(1))}
	r := rand.New(rand.NewPCG(4, 4))
	var lights []point
	for range 250 {
		lights = append(lights, point{X: r.Float64()*16 - 8, Y: r.Float64()*16 - 6, Z: 0.5 + r.Float64()/2})
		s.spawn(render3d.PointLight{Intensity: 0.1, Radius: 1.6}, transform3d.Position(lights[len(lights)-1]))
		// As many again are out of sight, and take no place.
		s.spawn(render3d.PointLight{Intensity: 0.1, Radius: 1.6}, transform3d.Position{X: 2, Y: -3, Z: 11})
	}
	shot := s.shot()
	v, _ := s.views.Of(camera)
	for y := range side {
		for x := range side {
			ray := v.Ray(pixel(float32(x)+0.5, float32(y)+0.5))
			at, want := ray.At(float32(-ray.Origin.Z)/ray.Direction.Z).Sub(point{}), float32(0)
			for _, light := range lights {
				want += lampOnWall(at, light, 0.1, 1.6)
			}
			if got := shot.light(x, y).X; math.Abs(float64(got-min(want, 1))) > float64(0.004+0.05*want) {
				s.t.Fatalf("pixel (%d, %d) is %.3f, want %.3f", x, y, got, want)
			}
		}
	}
}

func testShadows(s *set) {
	s.dark()
	camera := s.spawn(square)
	for cascades := int32(1); cascades <= 4; cascades++ {
		sun := s.spawn(render3d.Sun{Direction: vec{X: 1, Y: -1}, Intensity: 1, Shadows: render3d.Shadows{Size: 512, Distance: 80, Cascades: cascades}})
		for _, distance := range []float64{3, 8, 20, 60, 120} {
			half := float32(distance / 4)
			change(s, camera, transform3d.Position{Y: distance / 2})
			change(s, camera, transform3d.Rotation(geom3.Facing(vec{Y: -1, Z: -2})))
			// The caster is high up and far out of sight, and the sun sees its back.
			caster := level(point{X: -300, Y: 300, Z: -distance}, half)
			caster.across.X = -half
			s.cards = []card{level(point{}, 1000), caster}
			if cascades == 1 && distance < 8 {
				continue
			}
			shot := s.shot()
			shaded := shot.at(camera, point{Z: -distance}).X
			if want := map[bool]float32{true: 0.69}[distance > 80]; math.Abs(float64(shaded-want)) > 0.03 {
				s.t.Errorf("%d cascades: the shadow %v m away is %.2f, want %v", cascades, distance, shaded, want)
			}
			for y := 24; y < side; y++ {
				if lit := shot.light(4, y).X; lit < 0.66 {
					s.t.Fatalf("%d cascades, from %v m: the ground shadows itself in row %d, to %.2f", cascades, distance, y, lit)
				}
			}
		}
		change(s, sun, render.Layer{Interface: true})
	}
}

func testHills(s *set) {
	s.dark()
	s.spawn(append(looking(point{X: 900, Y: 5}, vec{Y: -1}), render3d.Camera{Orthographic: 8})...)
	s.spawn(render3d.Sun{Intensity: 0.8, Shadows: unshadowed})
	// In the south-east quarter the shadow's edge is at a height of 1, and elsewhere at 0. It is a metre deep.
	edges, err := s.Renderer.Device().NewTexture(gpu.TextureOptions{Width: 2, Height: 2, Usage: gpu.Sampled})
	s.must(err)
	edges.Write(0, image.Rect(0, 0, 2, 2), []byte{0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255, 255, 0, 0})
	s.hills = render3d.HillShadows{Map: edges, Corner: geom.Vec2{X: -4, Y: -4}, Size: 8}
	defer func() { s.hills = render3d.HillShadows{} }()
	s.cards = []card{level(point{X: 900, Y: 0.75}, 9)}
	shot := s.shot()
	shot.expect(8, 56, grey(0.8*matte))
	shot.expect(56, 8, grey(0.8*matte))
	shot.expect(56, 56, grey(0.8*matte/4))
}

// A shadow's coarse edge must stay where it is on the ground while the camera slides along.
func testStillShadows(s *set) {
	s.dark()
	const far = 50_000
	camera := s.spawn(append(looking(point{X: far, Y: 5}, vec{Y: -1}), render3d.Camera{Orthographic: 8, Smoothing: render3d.NoSmoothing})...)
	s.spawn(render3d.Sun{Direction: vec{X: 0.3, Y: -1, Z: 0.2}, Intensity: 0.9, Shadows: render3d.Shadows{Size: 48, Distance: 9, Cascades: 1}})
	s.cards = []card{level(point{X: far}, 50), level(point{X: far - 3, Y: 10, Z: -2}, 1.3)}
	first := s.shot()
	if first.light(32, 32).X > 0.01 {
		s.t.Fatal("there is no shadow")
	}
	for step := 1; step < 5; step++ {
		change(s, camera, transform3d.Position{X: far + float64(step)/8, Y: 5})
		shot := s.shot()
		for y := range side {
			for x := range side - step {
				if shot.expect(x, y, first.light(x+step, y)); s.t.Failed() {
					return
				}
			}
		}
	}
}
