package ground_test

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
)

// The water's cases are here so that they share the ground's device.

// lake returns a place whose bottom is lower than a height.
func (s *stage) lake(height float32) (x, z float64) {
	return s.find(-1536, 256, func(x, z float64) bool { return s.world.Height(x, z) < height })
}

func (s *stage) waterColors() {
	x, z := s.lake(-25)
	s.eye, s.settings.Distance = geom3.Point{X: x, Y: 5, Z: z}, 64
	s.air.Ambient = 4
	// From above, deep water gives its own colour, and 2% of the sky.
	deep := geom3.Vec3{X: 0.004, Y: 0.032, Z: 0.046}.Scale(4 * 0.98).Add(geom3.Vec3{X: 0.02, Y: 0.02, Z: 0.02})
	if got := mean(s.shot()); got.Sub(deep).Length() > 0.008 {
		s.t.Errorf("deep water is %v, want %v", got, deep)
	}
	s.eye.Y, s.turn = -3, geom3.Quat{}
	if picture := s.shot(); mean(picture).X > mean(picture).Z/4 {
		s.t.Errorf("under water, the picture is %v", mean(picture))
	}

	// From the side it mirrors: by Schlick's rule, 60% at this angle. What it shows is the land, if a ray would meet that.
	x, z = s.find(-1536, 256, func(x, z float64) bool { return s.world.Height(x, z) < -6 && s.world.Height(x+250, z) > 35 })
	s.air, s.settings.Distance, s.camera.FieldOfView = render3d.Atmosphere{Zenith: grey(0.9), Horizon: grey(0.9), Ambient: 0.01}, 500, 0.01
	s.eye = geom3.Point{X: x, Y: 0.3, Z: z}
	seen := map[bool]bool{}
	for yaw := float32(0); yaw < 6.3 && len(seen) < 2; yaw += 0.1 {
		meets := func(pitch, reach float32) bool {
			_, ok := s.world.Cast(geom3.Ray{Origin: s.eye, Direction: geom3.Euler(yaw, pitch, 0).Rotate(geom3.Vec3{Z: -1})}, reach)
			return ok
		}
		land := meets(0.12, 290)
		if seen[land] || land != meets(0.08, 600) {
			continue
		}
		seen[land], s.turn = true, geom3.Euler(yaw, -0.1, 0)
		for _, s.water.SkyOnly = range []bool{false, true} {
			want := float32(0.9 * 0.6)
			if land && !s.water.SkyOnly {
				want = 0
			}
			if got := mean(s.shot()).X; got < want-0.06 || got > want+0.06 {
				s.t.Errorf("with land %v and %+v, the water is %v, want %v", land, s.water, got, want)
			}
		}
	}
	if len(seen) != 2 {
		s.t.Errorf("the directions with and without land are %v", seen)
	}
}

func (s *stage) bothWays() {
	x, z := s.find(-1536, 256, func(x, z float64) bool { return s.world.Height(x, z) < -3 && s.world.Height(x, z-60) > 2 })
	s.sun, s.air.Wind.X = render3d.Sun{Direction: geom3.Vec3{X: 1, Y: -1}, Intensity: 1, Shadows: render3d.Shadows{Off: true}}, 3
	s.air.Backdrop, s.settings.Distance = true, 120
	for _, height := range []float64{25, -1} {
		s.eye, s.turn = geom3.Point{X: x, Y: height, Z: z}, geom3.Euler(0, float32(-height/45), 0)
		s.camera.Smoothing = render3d.NoSmoothing
		filtered := s.shot()
		s.camera.Smoothing = render3d.Multisample
		forward, off := s.shot(), float32(0)
		for i := range side * side {
			off += linear(filtered.RGBAAt(i%side, i/side)).Sub(linear(forward.RGBAAt(i%side, i/side))).Length() / (side * side)
		}
		if off > 0.04*mean(forward).Length() {
			s.t.Errorf("from a height of %v, pixels of %v differ by %v on average", height, mean(forward), off)
		}
	}
}

func (s *stage) waves() {
	x, z := s.lake(-6)
	s.eye, s.turn, s.settings.Distance = geom3.Point{X: x, Y: 1.5, Z: z}, geom3.Euler(0, -0.35, 0), 64
	s.camera.FieldOfView, s.water.SkyOnly = 0.3, true
	stir := func(wind float32) int {
		s.air.Wind = geom.Vec2{X: wind}
		before := s.shot()
		if err := s.Advance(100_000_000); err != nil {
			s.t.Fatal(err)
		}
		return changed(before, s.shot(), 0)
	}
	if calm, gale := stir(0), stir(12); gale < side*side/2 || calm > gale/2 {
		s.t.Errorf("in a tenth of a second, %d pixels change in a calm and %d in a gale", calm, gale)
	}
}
