package bench

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/packages/terrain/water"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

// landFlight flies over bare ground and water at 120 m/s.
type landFlight struct{}

func (landFlight) Info() core.Info {
	return core.Info{Name: "flight", Needs: []core.Package{water.Package{}}}
}

func (landFlight) Register(r *core.Registrar) {
	r.System(phases.Startup, func(commands *archetypes.Commands) {
		commands.Spawn(render3d.Camera{Smoothing: render3d.Temporal}, transform3d.Position{Y: 500},
			render3d.Sun{Direction: geom3.Vec3{X: 1, Y: -0.6}, Intensity: 3})
	})
	r.System(phases.ScriptExec, func(w rules.World, cameras *archetypes.Rows[struct{ At *transform3d.Position }]) {
		for c := range cameras.All() {
			c.At.Z -= 2
			c.At.Y = float64(max(w.Height(c.At.X, c.At.Z), 0) + 40)
		}
	})
}

func landscape(b *testing.B) {
	b.Run("flight", func(b *testing.B) {
		g := startGame(b, "1920x1080", landFlight{})
		if g.open() {
			g = startGame(b, "160x90", landFlight{})
			g.open()
		}
		// A screenshot waits for the land.
		_, err := g.app.Screenshot()
		must(b, err)
		g.warm()
		defer g.timeGPU()()
		g.cost(60, nil)
	})
	w := rules.World{Seed: 2}
	// A round of 64 places over 8 km has lakes, meadows and mountains in their usual shares.
	key := func(i int) rules.Key { return rules.Key{X: int32(i%8*4 - 16), Z: int32(i/8%8*4 - 16)} }
	b.Run("chunk", func(b *testing.B) {
		b.ReportAllocs()
		c := new(rules.Chunk)
		for i := 0; b.Loop(); i++ {
			w.Fill(c, key(i*11))
		}
	})
	b.Run("height", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			at := key(i).Origin()
			w.Height(at.X+0.7, at.Z+1.2)
		}
	})
	b.Run("height/loaded", func(b *testing.B) {
		c := new(rules.Chunk)
		w.Fill(c, rules.Key{})
		for i := 0; b.Loop(); i++ {
			c.At(float32(i%365)*0.7, float32(i%211)*1.2)
		}
	})
	// A line of sight at the height of the eye, where a ray can take the fewest strides.
	b.Run("ray/200m", func(b *testing.B) {
		b.ReportAllocs()
		var rays [64]geom3.Ray
		for i := range rays {
			at := key(i).Origin()
			z, x := math.Sincos(float64(i))
			at.Y = float64(w.Height(at.X, at.Z)) + 1.7
			rays[i] = geom3.Ray{Origin: at, Direction: geom3.Vec3{X: float32(x), Z: float32(z)}}
		}
		for i := 0; b.Loop(); i++ {
			w.Cast(rays[i%len(rays)], 200)
		}
	})
}
