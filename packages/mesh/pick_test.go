package mesh_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/render"
)

func TestPicking(t *testing.T) {
	app, err := core.New(nil, mesh.Package{})
	s := &stage{t: t}
	s.must(err)
	defer app.Close()
	s.w, s.models = app.World(), mesh.NewModels(app.World())
	picker := mesh.NewPicker(s.w)
	const far = 50_000
	expect := func(x, y float64, layers render.Layers, want archetypes.Entity, distance float32) mesh.Hit {
		t.Helper()
		hit, ok := picker.Pick(geom3.Ray{Origin: geom3.Point{X: far + x, Y: y, Z: 10}, Direction: vec{Z: -3}}, layers)
		if ok != (want != 0) || hit.Entity != want || math.Abs(float64(hit.Distance-distance)) > 0.01 {
			t.Errorf("at (%g, %g) the ray hits %+v, want %v at %g", x, y, hit, want, distance)
		}
		return hit
	}
	wall := s.spawn(s.of(card(40), mesh.Material{}), at{X: far, Z: -5}, scale{X: -1, Y: 1, Z: 1})
	ball := s.spawn(mesh.Mesh{Model: mesh.Named("sphere")}, at{X: far}, scale{X: 10, Y: 10, Z: 4}, render.Layer{Index: 2})
	s.spawn(mesh.Mesh{Model: mesh.Named("box"), Hidden: true}, at{X: far, Z: 5})
	s.spawn(mesh.Mesh{Model: mesh.Named("box")}, at{X: far, Z: 15})
	s.spawn(s.of(card(40), mesh.Material{}), at{X: far, Z: 7}, halfTurn)
	back := s.spawn(s.of(card(2), mesh.Material{DoubleSided: true}), at{X: far - 9}, halfTurn)

	// The first ray meets a vertex, and the third passes through the corner of the ball's box.
	expect(0, 0, 0, ball, 8)
	if hit := expect(3, 0, 0, ball, 8.4); hit.Normal.Sub(vec{X: 3.0 / 25, Z: 1.6 / 4}.Normalize()).Length() > 0.06 || math.Abs(hit.Point.X-far-3) > 1e-6 {
		t.Errorf("the hit is %+v", hit)
	}
	expect(4, 4, 0, wall, 15)
	expect(0, 0, 1, wall, 15)
	expect(21, 0, 0, 0, 0)
	if hit := expect(-9.5, 0.7, 0, back, 10); hit.Normal.Z < 0.999 || hit.Triangle != 1 {
		t.Errorf("the hit from behind is %+v", hit)
	}

	joint := s.spawn(at{X: far + 12, Z: 1})
	skinned := s.spawn(s.add(limb()), mesh.Skin{Joints: []archetypes.Entity{joint, joint, joint}})
	morphed := s.spawn(s.add(morphing(mesh.Material{})), at{X: far - 112}, mesh.Morph{Weights: []float32{1, 1}})
	expect(13, 1, 0, skinned, 9)
	expect(-12, 9, 0, morphed, 10)
	if n := testing.AllocsPerRun(2, func() { picker.Pick(geom3.Ray{Origin: geom3.Point{X: far, Z: 9}, Direction: vec{Z: -1}}, 0) }); n != 0 {
		t.Errorf("a pick allocates %g times", n)
	}
	for _, direction := range []vec{{}, {X: float32(math.NaN())}} {
		if hit, ok := picker.Pick(geom3.Ray{Direction: direction}, 0); ok {
			t.Errorf("the direction %v hits %+v", direction, hit)
		}
	}
	got, err := app.Call("mesh.pick", map[string]any{"origin": map[string]any{"x": far, "y": 9}, "direction": map[string]any{"y": -1}})
	if hit, _ := got.(mesh.Hit); err != nil || hit.Entity != ball || hit.Distance != 4 {
		t.Errorf("the command gives %+v, %v", got, err)
	}
}
