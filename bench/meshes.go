package bench

import (
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Meshes culls and batches 100,000 meshes of 16 shapes, scattered in no order over a square kilometre, for a turning view and
// four shadow cascades. It times the package's whole share of a frame, uploads included, against a plain loop over the entities
// that only makes its lists. The picture is small, with the detail of one that is 1,080 pixels high.
func Meshes(b *testing.B) {
	for _, name := range []string{"still", "moving"} {
		b.Run(name, func(b *testing.B) {
			field := &meshField{moving: name == "moving", batches: map[plainBatch][]geom3.Affine{}}
			g := startGame(b, "240x135", field)
			g.open()
			// Chunks that keep still are rearranged, a few in each frame; with nothing in sight, those frames are quick.
			detail := archetypes.Resource[mesh.Settings](g.app.World())
			detail.Smallest = math.MaxFloat32
			for range 60 {
				g.Frame()
			}
			*detail = mesh.Settings{Error: fieldPixel, Smallest: fieldPixel}
			g.warm()
			field.engine, field.plain = field.engine[:0], field.plain[:0]
			before := g.renderer.Stats()
			for b.Loop() {
				for range 7 {
					g.Frame()
				}
			}
			after, frames := g.renderer.Stats(), float64(len(field.plain))
			engine, plain, counts := Median(field.engine), Median(field.plain), archetypes.Resource[mesh.Counts](g.app.World())
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(after.UploadedBytes-before.UploadedBytes)/frames, "uploaded-B/frame")
			b.ReportMetric(float64(after.Draws-before.Draws)/frames, "draws/frame")
			b.ReportMetric(milliseconds(engine), "lists-ms/frame")
			b.ReportMetric(milliseconds(plain), "baseline-ms/frame")
			b.ReportMetric(float64(engine)/float64(plain), "x-baseline")
			b.ReportMetric(float64(counts.Shown+counts.Casters), "listed/frame")
			b.ReportMetric(float64(field.listed), "baseline-listed/frame")
		})
	}
}

const (
	fieldMeshes, fieldShapes = 100_000, 16
	fieldPixel               = 135.0 / 1080
	fieldRadius, fieldError  = 0.866, 0.05
)

type meshField struct {
	moving        bool
	begun         time.Time
	engine, plain []time.Duration
	batches       map[plainBatch][]geom3.Affine
	listed        int
}

// A stopwatch registers before the package mesh, so its system runs just before that one's.
type stopwatch struct{ field *meshField }

func (stopwatch) Info() core.Info {
	return core.Info{Name: "stopwatch", Needs: []core.Package{render3d.Package{}}}
}

func (s stopwatch) Register(r *core.Registrar) {
	render.System(r, render.Prepare, func() { s.field.begun = time.Now() })
}

func (f *meshField) Info() core.Info {
	return core.Info{Name: "field", Needs: []core.Package{stopwatch{f}, mesh.Package{}}}
}

type turning struct {
	Rotation []transform3d.Rotation
	_        archetypes.With[render3d.Camera]
}

type drifting struct {
	Position []transform3d.Position
	_        archetypes.With[mesh.Mesh]
}

func (f *meshField) Register(r *core.Registrar) {
	r.System(phases.Startup, func(w *archetypes.World, random *core.Rand, models *mesh.Models) error {
		var model mesh.Model
		for range fieldShapes {
			model.Shapes = append(model.Shapes, mesh.Shape{
				Parts:  []mesh.Part{{Geometry: geometry.Box(geom3.Vec3{X: 1, Y: 1, Z: 1})}},
				Levels: []mesh.Level{{Parts: []mesh.Part{{Geometry: geometry.Plane(1, 1, 1)}}, Error: fieldError}},
			})
		}
		handle, err := models.Add("things", model)
		for range fieldMeshes {
			size := random.Range(0.5, 2)
			w.Spawn(mesh.Mesh{Model: handle, Shape: uint32(random.Range(0, fieldShapes-0.01))},
				transform3d.Position{X: float64(random.Range(-500, 500)), Z: float64(random.Range(-500, 500))},
				transform3d.Rotation(geom3.Euler(random.Range(0, 6), 0, 0)), transform3d.Scale{X: size, Y: size, Z: size})
		}
		w.Spawn(render3d.Camera{Smoothing: render3d.NoSmoothing}, transform3d.Position{Y: 10})
		w.Spawn(render3d.Sun{Direction: geom3.Vec3{X: 1, Y: -2, Z: 1}, Intensity: 1, Shadows: render3d.Shadows{Distance: 150, Size: 1024}})
		return err
	})
	r.System(phases.ScriptExec, func(t core.Time, cameras *archetypes.Query[turning], things *archetypes.Query[drifting]) {
		for c := range cameras.Chunks() {
			c.Rotation[0] = transform3d.Rotation(geom3.Euler(float32(t.Tick)/100, -0.1, 0))
		}
		if f.moving {
			for c := range things.Chunks() {
				for i := range c.Position {
					c.Position[i].Y += 0.001
				}
			}
		}
	})
	render.System(r, render.Prepare, func(frame *render3d.Frame, q *archetypes.Query[placedMeshes]) {
		between := time.Now()
		f.listPlainly(&frame.Views[0], q)
		f.engine, f.plain = append(f.engine, between.Sub(f.begun)), append(f.plain, time.Since(between))
	})
}

type placedMeshes struct {
	Mesh  []mesh.Mesh         `weft:"read"`
	Drawn []transform3d.Drawn `weft:"read"`
}

type plainBatch struct{ list, shape, level uint32 }

// listPlainly tests each entity's sphere against each frustum, and appends its matrix to a batch that it keeps between frames.
func (f *meshField) listPlainly(v *render3d.View, q *archetypes.Query[placedMeshes]) {
	for key, batch := range f.batches {
		f.batches[key] = batch[:0]
	}
	f.listed = 0
	for c := range q.Chunks() {
		for i := range c.Drawn {
			d := &c.Drawn[i]
			center := d.Position.Sub(v.Eye)
			scale := float32(math.Sqrt(float64(max(d.Basis[0].Dot(d.Basis[0]), d.Basis[1].Dot(d.Basis[1]), d.Basis[2].Dot(d.Basis[2])))))
			for list := range 1 + len(v.Cascades) {
				frustum := &v.Frustum
				if list > 0 {
					frustum = &v.Cascades[list-1]
				}
				if !frustum.HitsSphere(center, fieldRadius*scale) {
					continue
				}
				key, pixels := plainBatch{uint32(list), c.Mesh[i].Shape, 0}, scale*v.PixelsPerMeter(center.Length())
				if fieldError*pixels < fieldPixel {
					key.level = 1
				}
				if 2*fieldRadius*pixels >= fieldPixel {
					f.batches[key], f.listed = append(f.batches[key], d.From(v.Eye)), f.listed+1
				}
			}
		}
	}
}
