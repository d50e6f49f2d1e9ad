package ground_test

import (
	"image"
	"math"
	"os"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/ground"
	"github.com/weft-engine/weft/packages/terrain/internal/climate"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform3d"
)

// mountain returns a place on steep, dry ground.
func (s *stage) mountain() (x, z float64) {
	return s.find(-1536, 256, func(x, z float64) bool { return s.world.Height(x, z) > 200 })
}

func (s *stage) vertices() {
	// The buffer is made for a short distance, so it must keep its meshes as it grows for the longer one.
	s.settings.Distance = 64
	s.stand(50_176, -256, 50)
	s.shot()
	store, stream := archetypes.Resource[land.Store](s.World()), archetypes.Resource[terrain.Stream](s.World())
	small := store.Vertices().Size()
	s.settings.Distance = 260
	s.shot()
	if store.Vertices().Size() <= small || stream.Progress != 1 || len(stream.Chunks()) != 12 {
		s.t.Fatalf("%d chunks in %d bytes, and a progress of %v", len(stream.Chunks()), store.Vertices().Size(), stream.Progress)
	}
	meshes := map[rules.Key][]land.Vertex{}
	for _, c := range stream.Chunks() {
		mesh := make([]land.Vertex, land.Side*land.Side)
		if err := store.Vertices().Read(c.Slot*len(gpu.Bytes(mesh)), gpu.Bytes(mesh)); err != nil {
			s.t.Fatal(err)
		}
		meshes[c.Key] = mesh
		for k, got := range mesh {
			i, j := k%land.Side, k/land.Side
			want := c.Vertex(i, j)
			if k%97 == 0 {
				want.Height = s.world.Height(c.Key.Origin().X+float64(2*i), c.Key.Origin().Z+float64(2*j))
			}
			off := geom3.Vec3{X: float32(got.Shape&4095)/2047 - 1 - want.Normal.X, Z: float32(got.Shape>>12&4095)/2047 - 1 - want.Normal.Z}
			if got.Height != want.Height || off.Length() > 0.0004 || math.Abs(float64(float32(got.Cover[3])/255-want.Temperature)) > 1e-6 ||
				math.Abs(float64(float32(got.Shape>>24)/100-climate.Shore(want.Moisture))) > 0.006 {
				s.t.Fatalf("vertex %d, %d of chunk %v is %+v, want %+v", i, j, c.Key, got, want)
			}
		}
	}
	for key, own := range meshes {
		east, south := meshes[rules.Key{X: key.X + 1, Z: key.Z}], meshes[rules.Key{X: key.X, Z: key.Z + 1}]
		for k := range land.Side {
			if (east != nil && own[k*land.Side+rules.Cells] != east[k*land.Side]) || (south != nil && own[rules.Cells*land.Side+k] != south[k]) {
				s.t.Fatalf("chunk %v and a neighbour differ at vertex %d of their edge", key, k)
			}
		}
	}
}

func (s *stage) outline() {
	x, z := s.mountain()
	s.stand(x, z, 3)
	s.camera.Far, s.camera.FieldOfView = 60, 0.9
	for _, yaw := range []float32{0.3, 1.9, 3.5, 5} {
		s.turn = geom3.Euler(yaw, -0.3, 0)
		picture, wrong, hits := s.shot(), 0, 0
		for i := 0; i < side*side; i += 3 {
			ray := s.ray(i%side, i/side)
			_, hit := s.world.Cast(ray, s.camera.Far/ray.Direction.Dot(s.turn.Rotate(geom3.Vec3{Z: -1})))
			if hit {
				hits++
			}
			if hit == isBackground(picture.RGBAAt(i%side, i/side)) {
				wrong++
			}
		}
		if wrong > 1 || hits == 0 {
			s.t.Errorf("at a yaw of %v, %d pixels disagree with their rays, of which %d hit", yaw, wrong, hits)
		}
	}
}

func (s *stage) colors() {
	s.camera.Orthographic, s.settings.Distance = 10, 64
	look := func(biome rules.Biome, level float32) (got, want geom3.Vec3) {
		x, z := s.find(-1536, 256, func(x, z float64) bool {
			at := s.world.At(x, z)
			return at.Biome == biome && (at.Normal.Y > level) == (biome != rules.Rock) && (biome != rules.Snow || at.Temperature < 0.06)
		})
		s.stand(x, z, 60)
		return mean(s.shot()), channels(ground.Color(s.world.At(x, z)))
	}
	for biome, level := range map[rules.Biome]float32{rules.Forest: 0.97, rules.Snow: 0.8, rules.Rock: 0.6} {
		// The detail makes any one place lighter or darker.
		if got, want := look(biome, level); got.Sub(want).Length() > 0.35*want.Length() || got.Normalize().Dot(want.Normalize()) < 0.985 {
			s.t.Errorf("%v is %v, want about %v", biome, got, want)
		}
	}
	dry, _ := look(rules.Meadow, 0.99)
	s.air, s.sun = render3d.Atmosphere{}, render3d.Sun{Intensity: 2, Shadows: render3d.Shadows{Size: 64, Cascades: 1}}
	if lit := mean(s.shot()); lit.Sub(dry.Scale(2)).Length() > 0.1*dry.Length() {
		s.t.Errorf("under a sun of 2, a meadow of %v is %v", dry, lit)
	}
	s.air, s.sun = evenAir, render3d.Sun{Off: true}
	s.air.Wet = 1
	if wet := mean(s.shot()); wet.Y > dry.Y*0.85 || wet.Y < dry.Y*0.7 {
		s.t.Errorf("rain turns %v into %v", dry, wet)
	}
	s.air.Snow = 1
	if got, want := mean(s.shot()), channels(ground.Color(rules.Sample{Height: 9, Normal: geom3.Vec3{Y: 1}})); got.Sub(want).Length() > 0.02 {
		s.t.Errorf("under snow it is %v, want %v", got, want)
	}
}

func (s *stage) hills() {
	x, z := s.find(-1536, 256, func(x, z float64) bool {
		at := s.world.At(x, z)
		return at.Height > 3 && at.Normal.Y > 0.97 && s.world.Height(x+300, z) > at.Height+160
	})
	s.stand(x, z, 20)
	s.camera.Orthographic, s.settings.Distance, s.air = 8, 450, render3d.Atmosphere{}
	// The cascades do not reach the ground.
	s.sun = render3d.Sun{Direction: geom3.Vec3{X: -1, Y: -0.4}, Intensity: 4, Shadows: render3d.Shadows{Size: 64, Cascades: 1, Distance: 1}}
	shaded := mean(s.shot())
	s.sun.Direction.Y = -2
	if lit := mean(s.shot()); shaded.Y > 0.002 || lit.Y < 0.1 {
		s.t.Errorf("with the sun behind a mountain the ground is %v, and with it above, %v", shaded, lit)
	}
}

// Only steep patches are drawn into the cascades, and these shadows are too short for the map of the hills.
func (s *stage) nearShadows() {
	toSun := geom3.Vec3{X: 1, Y: 0.5}
	blocked := func(x, z float64, rise float32) bool {
		hit, ok := s.world.Cast(geom3.Ray{Origin: geom3.Point{X: x, Y: float64(s.world.Height(x, z) + rise), Z: z}, Direction: toSun}, 300)
		return ok && hit.Distance > 3
	}
	mx, mz := s.mountain()
	for k := range 40_000 {
		x, z := mx+float64(k%200-100)*3, mz+float64(k/200-100)*3
		at := s.world.At(x, z)
		if at.Normal.Dot(toSun.Normalize()) < 0.4 || s.world.Height(x+14, z) < at.Height+9.5 || !blocked(x, z, 1.5) || blocked(x, z, 5) {
			continue
		}
		s.stand(x, z, 20)
		s.camera.Orthographic, s.settings.Distance, s.air = 0.5, 64, render3d.Atmosphere{}
		s.sun = render3d.Sun{Direction: toSun.Scale(-1), Intensity: 2, Shadows: render3d.Shadows{Size: 128, Cascades: 1, Distance: 30}}
		shaded := mean(s.shot())
		s.sun.Shadows.Distance = 1
		if lit := mean(s.shot()); shaded.Y > 0.002 || lit.Y < 0.01 {
			s.t.Errorf("behind a rib the ground is %v, and without the cascade %v", shaded, lit)
		}
		return
	}
	s.t.Fatal("there is no such place")
}

// The eye moves by whole pixels over a line at which its place, as shaders know it, starts again and its chunk changes.
func (s *stage) farOut() {
	const line = 1221 * 4096
	s.world.Sea, s.camera.Orthographic, s.settings.Distance = -1, 4, 64
	s.stand(line-0.25, -line, 30)
	before := s.shot()
	s.eye.X += 0.5
	after := s.shot()
	if moved, still := changed(before, after, 8), changed(before, after, 0); moved > 8 || still < side*side/2 {
		s.t.Errorf("%d pixels have changed, and %d without allowing for the move", moved, still)
	}
}

func (s *stage) otherLayers() {
	stream := archetypes.Resource[terrain.Stream](s.World())
	s.stand(-1536, 256, 50)
	s.shot()
	kept := len(stream.Chunks())
	s.layers, s.eye.X = 1<<3, s.eye.X+60
	s.shot().Expect(image.Rect(0, 0, side, side), background, 0)
	s.layers, s.eye.X = 0, 1e30
	s.shot().Expect(image.Rect(0, 0, side, side), background, 0)
	if len(stream.Chunks()) != kept {
		s.t.Errorf("%d chunks became %d", kept, len(stream.Chunks()))
	}
}

func (s *stage) steady() {
	x, z := s.lake(-3)
	s.eye, s.turn, s.settings.Distance = geom3.Point{X: x, Y: 9, Z: z}, geom3.Euler(1, -0.5, 0), 64
	s.sun = render3d.Sun{Direction: geom3.Vec3{X: 1, Y: -0.02}, Intensity: 1, Shadows: render3d.Shadows{Size: 64, Cascades: 2}}
	s.shot()
	frame := func() {
		if err := s.Advance(time.Second/60 + 1); err != nil {
			s.t.Fatal(err)
		}
	}
	// The ground, two cascades, and the copy to the screen.
	if work := s.Work(frame); work.Draws != 4 {
		s.t.Errorf("a frame has %d draws", work.Draws)
	}
	if n := testing.AllocsPerRun(5, frame); n > 0 && !raceDetector {
		s.t.Errorf("a frame allocates %v times", n)
	}
	// Each of these frames needs new chunks, and has the time to build them.
	s.settings.Workers, s.settings.Budget, s.water.SkyOnly = -1, 1, true
	s.shot()
	place := archetypes.NewAccessor[transform3d.Position](s.World())
	fly := func() {
		for _, east := range []float64{512, 0} {
			if place.Set(s.entity, transform3d.Position{X: x + east, Y: 9, Z: z}) != nil || s.Step(1) != nil {
				s.t.Fatal("the flight failed")
			}
		}
	}
	fly()
	if work := s.Work(fly); work.UploadedBytes < 2*land.Side*land.Side*8 {
		s.t.Errorf("the flight uploads only %d bytes", work.UploadedBytes)
	}
	if n := testing.AllocsPerRun(1, fly); n > 0 && !raceDetector {
		s.t.Errorf("streaming allocates %v times", n)
	}
	if os.Getenv("WEFT_FULL") == "" {
		return // a new device compiles every shader again
	}
	before := s.shot()
	if err := s.Renderer.Open(nil); err != nil {
		s.t.Fatal(err)
	}
	if n := changed(before, s.shot(), 0); n > 0 {
		s.t.Errorf("%d pixels differ on a new device", n)
	}
}

func TestAMapShowsWaterAndLandWithNorthUp(t *testing.T) {
	m := ground.Map{World: rules.World{Seed: 2}, X: -1536, Z: 256, Scale: 50}
	picture := image.NewRGBA(image.Rect(10, 10, 50, 50))
	m.Paint(picture, image.Rect(0, 0, 100, 49))
	wet := 0
	for y := 10; y < 49; y++ {
		for x := 10; x < 50; x++ {
			c, at := picture.RGBAAt(x, y), m.World.At(m.X+(float64(x)-29.5)*50, m.Z+(float64(y)-29.5)*50)
			if at.Biome == rules.Sea {
				wet++
			}
			if blue := int(c.B) > int(c.R)+40; blue != (at.Biome == rules.Sea) || (at.Biome == rules.Forest && at.Height > 2 && c.G <= c.B) || c.A != 255 {
				t.Fatalf("pixel %d, %d is %v, for %+v", x, y, c, at)
			}
		}
	}
	if wet < 50 || picture.RGBAAt(20, 49).A != 0 {
		t.Errorf("%d pixels are water, and one outside the area is %v", wet, picture.RGBAAt(20, 49))
	}
}
