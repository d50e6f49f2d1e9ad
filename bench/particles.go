package bench

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	fx "github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/render"
)

func particles(b *testing.B) {
	b.Run("gpu/1000000", func(b *testing.B) { particleRate(b, fx.GPU, 1_000_000) })
	b.Run("cpu/100000", func(b *testing.B) { particleRate(b, fx.CPU, 100_000) })
}

// storm keeps a little over count particles alive within a 1920x1080 view, with every force and every curve.
func storm(count int) fx.Effect {
	return fx.Effect{
		Rate: 1.01 * float32(count) / 3, Lifetime: fx.Range{Min: 2.5, Max: 3.5}, Prewarm: 4,
		Shape: fx.Box, Extent: geom.Vec2{X: 1700, Y: 860},
		Speed: fx.Range{Min: 5, Max: 30}, Direction: fx.Range{Max: 6.28}, Size: fx.Range{Min: 3, Max: 5},
		Gravity: geom.Vec2{Y: -5}, Wind: geom.Vec2{X: 3}, Drag: 1, Attraction: 12, Vortex: 15,
		Turbulence:    fx.Turbulence{Strength: 25, Size: 150, Change: 0.3},
		ColorOverLife: []fx.ColorKey{{Color: render.RGB(255, 170, 60)}, {At: 1, Color: render.RGB(60, 110, 255)}},
		AlphaOverLife: []fx.Key{{}, {At: 0.1, Value: 0.3}, {At: 0.9, Value: 0.3}, {At: 1}},
		SizeOverLife:  []fx.Key{{Value: 1.2}, {At: 1, Value: 0.8}},
		SpeedOverLife: []fx.Key{{Value: 1}, {At: 1, Value: 0.6}},
		Material:      render.Additive,
	}
}

// particleRate gives a software GPU a hundredth of the particles.
func particleRate(b *testing.B, backend fx.Backend, count int) {
	g := startGame(b, "1920x1080", fx.Package{})
	if software := g.open(); software {
		count /= 100
	}
	world := g.app.World()
	effect, err := fx.NewEffects(world).Add("storm", storm(count))
	must(b, err)
	world.Spawn(fx.Emitter{Effect: effect, Backend: backend})
	g.warm()
	g.rate(15)
	b.ReportMetric(float64(archetypes.Resource[fx.Live](world).Count()), "live")
	if problems := g.app.Errors(); len(problems) > 0 {
		b.Fatal(problems)
	}
}
