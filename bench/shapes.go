package bench

import (
	"runtime"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// shapeScene scatters count entities over the picture. Its change, if any, is a tick system.
type shapeScene struct {
	count  int
	spawn  func(w *archetypes.World, at transform.Position)
	change any
}

func (shapeScene) Info() core.Info {
	return core.Info{Name: "scene", Needs: []core.Package{shapes.Package{}, motion.Package{}}}
}

func (s shapeScene) Register(r *core.Registrar) {
	r.System(phases.Startup, func(w *archetypes.World, random *core.Rand) {
		for range s.count {
			s.spawn(w, transform.Position{X: random.Range(-640, 640), Y: random.Range(-360, 360)})
		}
	})
	if s.change != nil {
		r.System(phases.ScriptExec, s.change)
	}
}

func shapeFrames(b *testing.B) {
	heart := shapes.Path{Data: "M0-9C-7-3-10 0-10 4a5 5 0 0010 1 5 5 0 0010-1c0-4-3-7-10-13z"}
	dashed := heart
	dashed.Width, dashed.Dashes = 2, []float32{4, 2}
	type world = archetypes.World

	b.Run("paths/still", shapeScene{10_000, func(w *world, at transform.Position) { w.Spawn(at, heart) }, nil}.cost)
	b.Run("paths/turning", shapeScene{10_000, func(w *world, at transform.Position) { w.Spawn(at, heart, motion.Spin{Speed: 1}) }, nil}.cost)
	b.Run("paths/changing", shapeScene{100, func(w *world, at transform.Position) { w.Spawn(at, dashed) }, marchDashes}.cost)
	b.Run("trails", shapeScene{1000, spawnTrail, nil}.cost)
	b.Run("cloth", shapeScene{100, spawnCloth, waveCloth}.cost)
}

func marchDashes(q *archetypes.Query[struct{ Path []shapes.Path }]) {
	for c := range q.Chunks() {
		for i := range c.Path {
			c.Path[i].DashOffset += 0.25
		}
	}
}

// spawnTrail adds one of 30 points, which goes round in a circle.
func spawnTrail(w *archetypes.World, at transform.Position) {
	trail := shapes.Trail{Lifetime: 0.5, Width: 4, Widths: []float32{1, 0}}
	w.Spawn(trail, transform.Parent{Entity: w.Spawn(at, motion.Spin{Speed: 8})}, transform.Position{X: 20})
}

// spawnCloth adds a mesh of 1,024 vertices.
func spawnCloth(w *archetypes.World, at transform.Position) {
	const side = 32
	var cloth shapes.Mesh
	for i := range uint32(side * side) {
		cloth.Positions = append(cloth.Positions, geom.Vec2{X: float32(i % side), Y: float32(i / side)})
		if i%side < side-1 && i/side < side-1 {
			cloth.Indices = append(cloth.Indices, i, i+1, i+side, i+1, i+side+1, i+side)
		}
	}
	w.Spawn(at, cloth)
}

func waveCloth(t core.Time, q *archetypes.Query[struct{ Mesh []shapes.Mesh }]) {
	sway := float32(t.Tick%2) - 0.5
	for c := range q.Chunks() {
		for _, cloth := range c.Mesh {
			for i := range cloth.Positions {
				cloth.Positions[i].X += sway
			}
		}
	}
}

// cost keeps to one thread, so that a frame's time is all of its CPU time.
func (s shapeScene) cost(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := startGame(b, "1280x720", s)
	// Trails reach their full length before the GPU is opened, since a software one is slow.
	must(b, g.app.Step(40))
	g.open()
	g.warm()
	g.cost(7, nil)
}
