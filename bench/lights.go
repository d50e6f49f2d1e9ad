package bench

import (
	"fmt"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// night is a package in which lamps with soft shadows drift among crates, each of four edges, under bloom and tone mapping.
type night struct {
	lamps, crates int
	radius        float32
	area          geom.Vec2
}

func (night) Info() core.Info {
	return core.Info{Name: "night", Needs: []core.Package{light.Package{}, post.Package{}, motion.Package{}}}
}

func (n night) Register(r *core.Registrar) {
	r.System(phases.Startup, n.build)
	r.System(phases.PostPhysics, n.bounce)
}

func (n night) build(w *archetypes.World, random *core.Rand) {
	anywhere := func() transform.Position {
		return transform.Position(geom.Vec2{X: random.Range(-0.5, 0.5), Y: random.Range(-0.5, 0.5)}.Mul(n.area))
	}
	w.Spawn(sprite.Sprite{Width: n.area.X, Height: n.area.Y, Z: -1}, sprite.Tint{Color: render.RGB(200, 200, 200)})
	w.Spawn(light.Ambient{Color: render.RGB(30, 34, 60), Occlusion: 0.7, OcclusionRadius: 24})
	w.Spawn(post.Effects{{Bloom: &post.Bloom{}}, {ToneMap: &post.ToneMap{}}})
	for range n.crates {
		width, height := random.Range(8, 24), random.Range(8, 24)
		w.Spawn(sprite.Sprite{Width: width, Height: height}, sprite.Tint{Color: render.RGB(150, 120, 90)},
			light.Occluder{Width: width, Height: height}, anywhere(), transform.Rotation{Angle: random.Range(0, 3)})
	}
	for range n.lamps {
		color := render.Color{R: random.Range(0, 1), G: random.Range(0, 0.7), B: random.Range(0, 1), A: 1}
		w.Spawn(light.Point{Color: color, Intensity: 0.8, Radius: n.radius, Size: 6},
			anywhere(), motion.Velocity{X: random.Range(-120, 120), Y: random.Range(-120, 120)})
	}
}

type driftingLamp struct {
	Position *transform.Position `weft:"read"`
	Velocity *motion.Velocity
}

func (n night) bounce(lamps *archetypes.Rows[driftingLamp]) {
	for l := range lamps.All() {
		scene.Bounce(geom.Vec2(*l.Position), (*geom.Vec2)(l.Velocity), n.area.Scale(0.5))
	}
}

func lights(b *testing.B) {
	full := geom.Vec2{X: 1920, Y: 1080}
	b.Run("135p/4", func(b *testing.B) { lightRate(b, night{4, 8, 200, full.Scale(1.0 / 8)}) })
	b.Run("1080p/256", func(b *testing.B) { lightRate(b, night{256, 500, 200, full}) })
	b.Run("1080p/256-wide", func(b *testing.B) { lightRate(b, night{256, 500, 500, full}) })
}

func lightRate(b *testing.B, n night) {
	g := startGame(b, fmt.Sprintf("%.0fx%.0f", n.area.X, n.area.Y), n)
	if software := g.open(); software && n.lamps > 4 {
		b.Skip("this needs a real GPU")
	}
	g.warm()
	g.rate(11)
}
