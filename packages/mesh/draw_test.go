package mesh_test

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

func unlit(c core.Color) mesh.Material { return mesh.Material{Color: c, Unlit: true} }

var quarterTurn = transform3d.Rotation(geom3.AxisAngle(vec{Z: 1}, math.Pi/2))

func testTransforms(s *stage) {
	parent := s.spawn(at{X: 4}, quarterTurn)
	s.spawn(s.of(card(2), unlit(red)), transform.Parent{Entity: parent}, at{X: 6}, scale{X: 3, Y: 1, Z: 1})
	// Its origin is far out of sight, and only its corner in.
	aside := new(geometry.Geometry)
	aside.Append(card(4), geom3.Compose(vec{X: 100}, geom3.Quat{}, vec{X: 1, Y: 1, Z: 1}))
	m := s.of(aside, unlit(green))
	s.spawn(m, at{X: -219, Y: -19}, scale{X: 2, Y: 2, Z: 2})
	s.spawn(m)
	shot := s.Shot()
	shot.ExpectOnly(area(3, 3, 5, 9), red)
	shot.ExpectOnly(area(-16, -16, -15, -15), green)
	if c := s.counts(); c.Meshes != 3 || c.Shown != 2 {
		s.t.Errorf("the counts are %+v", c)
	}
}

func testShadows(s *stage) {
	sunny, m := s.backdrop(), s.of(card(6), unlit(red))
	s.spawn(m, at{X: -21, Y: 8})
	s.spawn(s.of(card(6), mesh.Material{Unlit: true, Color: blue, Alpha: mesh.Blend}), at{Y: 8})
	m.NoShadow = true
	s.spawn(m, at{Y: -8})
	shot := s.Shot()
	shot.Expect(area(-15, 6, -13, 10), black, 0)
	shot.Expect(area(4, -12, 12, 12), sunny, 3)
	if c := s.counts(); c.Shown != 3 || c.Casters != 2 || c.ShadowDraws != 2 || c.ShadowTriangles != 4 {
		s.t.Errorf("the counts are %+v", c)
	}
}

// limb is a card whose top follows joint 0, and whose bottom follows joints 1 and 2 equally. Joint 1 is bound 1 to the right.
func limb() mesh.Model {
	g, material := card(4), unlit(red)
	g.Joints, g.Weights = [][4]uint16{{0}, {1, 2}, {2, 1}, {0}}, [][4]float32{{1}, {2, 2}, {0.5, 0.5}, {1}}
	model := mesh.Of(g, &material)
	model.Skins = [][]geom3.Affine{nil, {geom3.Identity(), geom3.Compose(vec{X: -1}, geom3.Quat{}, vec{X: 1, Y: 1, Z: 1})}}
	return model
}

func testSkin(s *stage) {
	sunny, m := s.backdrop(), s.add(limb())
	top, knee := s.spawn(at{Y: 6}), s.spawn(at{X: 1, Y: -4})
	e := s.spawn(m, at{X: 5000}, mesh.Skin{Index: 1, Joints: []archetypes.Entity{top, knee, s.spawn(at{})}})
	shot := s.Shot()
	shot.ExpectOnly(area(-2, -4, 2, 8), red)
	shot.Expect(area(6, -3, 7, 7), black, 0)
	shot.Expect(area(7, 9, 9, 12), sunny, 3)

	change(s, knee, at{X: 1, Y: -12})
	s.Shot().ExpectOnly(area(-2, -8, 2, 8), red)

	// Joints that are dead or not listed leave the vertices with the mesh's own entity.
	change(s, e, at{Y: 1})
	change(s, e, mesh.Skin{Joints: []archetypes.Entity{top, knee}})
	s.must(s.w.Despawn(knee))
	s.Shot().ExpectOnly(area(-2, -1, 2, 8), red)

	mirror := s.spawn(at{X: -8}, scale{X: -1, Y: 1, Z: 1})
	change(s, e, mesh.Skin{Joints: []archetypes.Entity{mirror, mirror, mirror}})
	s.Shot().ExpectOnly(area(-10, -2, -6, 2), red)

	s.spawn(m, at{X: 100}, mesh.Skin{Joints: []archetypes.Entity{top, top, top}})
	change(s, mirror, scale{X: 1, Y: 1, Z: 1})
	if s.Shot().Expect(area(-2, 4, 2, 8), red, 0); s.counts().Draws != 2 {
		s.t.Errorf("a wall and two skins take %d draws", s.counts().Draws)
	}
}

// morphing has targets that move a card along X, stretch it upwards, do nothing twice, and turn its normals to the right.
func morphing(material mesh.Material) mesh.Model {
	g := card(4)
	g.Targets = []geometry.Target{
		{Positions: slices.Repeat([]vec{{X: 100}}, 4)}, {Positions: []vec{{Y: 8}, {}, {}, {Y: 8}}}, {}, {},
		{Normals: slices.Repeat([]vec{{X: 1, Z: -1}}, 4)},
	}
	model := mesh.Of(g, &material)
	model.Shapes[0].Weights = []float32{0, 0.25}
	return model
}

func testMorph(s *stage) {
	e := s.spawn(s.add(morphing(unlit(red))))
	s.Shot().ExpectOnly(area(-2, -2, 2, 4), red)
	change(s, e, at{X: 58})
	change(s, e, mesh.Morph{Weights: []float32{-0.5, 1, 1, 1, 1, 7}})
	s.Shot().ExpectOnly(area(6, -2, 10, 10), red)
}

func testMorphedNormals(s *stage) {
	s.slow()
	s.sun(vec{Z: -1})
	s.spawn(s.add(morphing(mesh.Material{Roughness: 1})), mesh.Morph{Weights: []float32{0, 0, 0, 0, 0.5}})
	s.Shot().Expect(middle, lit(math.Sqrt2/2), 2)
}

func testLevels(s *stage) {
	level := func(c core.Color) []mesh.Part { return []mesh.Part{{Geometry: card(40), Material: new(unlit(c))}} }
	e := s.spawn(s.add(mesh.Model{Shapes: []mesh.Shape{{Parts: level(red), Levels: []mesh.Level{{Parts: level(green), Error: 2}, {Error: 7}}}}}))
	// A metre is a pixel at 16 m. Distances are to the sphere around the card, of 28 m, and detail is lost at 1.25 times a limit.
	change(s, s.camera, render3d.Camera{FieldOfView: math.Pi / 2, Smoothing: render3d.NoSmoothing})
	detail := archetypes.Resource[mesh.Settings](s.w)
	defer func(before mesh.Settings) { *detail = before }(*detail)
	for _, step := range []struct {
		gap    float64
		detail mesh.Settings
		want   core.Color
	}{
		{30, *detail, red}, {38, *detail, red}, {42, *detail, green}, {34, *detail, green}, {30, *detail, red}, {145, *detail, black},
		{145, mesh.Settings{}, red}, {145, mesh.Settings{Smallest: 7}, black},
	} {
		change(s, e, at{Z: 20 - 28.3 - step.gap})
		*detail = step.detail
		if s.Shot().Expect(area(-1, -1, 1, 1), step.want, 0); s.counts().Shown == 0 != (step.want == black) {
			s.t.Errorf("at %g m, %d are shown", step.gap, s.counts().Shown)
		}
	}
}

func testBuiltIns(s *stage) {
	*archetypes.Resource[mesh.Settings](s.w) = mesh.Settings{Error: 0.05}
	defer func() { *archetypes.Resource[mesh.Settings](s.w) = mesh.Settings{Error: 1, Smallest: 1} }()
	e, material := s.spawn(scale{X: 30, Y: 30, Z: 30}), s.materials.Add("red", new(unlit(red)))
	for name, part := range map[string]float64{
		"box": 1, "plane": 0, "sphere": math.Pi / 4, "cylinder": 1, "cone": 0.5, "capsule": 0.25 + math.Pi/16, "torus": 0.1875 + math.Pi/64,
	} {
		change(s, e, mesh.Mesh{Model: mesh.Named(name), Material: material})
		if _, n := s.Shot().Find(red); math.Abs(float64(n)-900*part) > 18 {
			s.t.Errorf("%s covers %d pixels, want %.0f", name, n, 900*part)
		}
	}
}

func testViews(s *stage) {
	change(s, s.camera, render.Camera{Layers: 1})
	change(s, s.camera, views.Viewport{Width: 0.5, Height: 1})
	s.spawn(render3d.Camera{Orthographic: 32, Smoothing: render3d.NoSmoothing}, at{X: 100, Z: 20}, render.Camera{Layers: 1 << 5}, views.Viewport{X: 0.5, Width: 0.5, Height: 1})
	m := s.of(card(4), unlit(white))
	for i, c := range []core.Color{red, blue, blue, green} {
		s.spawn(m, at{X: float64(i / 2 * 100), Z: float64(c.B)}, mesh.Tint{Color: c}, render.Layer{Index: uint8(i % 2 * 5)})
	}
	s.spawn(m, at{Z: 1}, render.Layer{Interface: true})
	shot := s.Shot()
	shot.ExpectOnly(middle.Add(image.Pt(-8, 0)), red)
	shot.ExpectOnly(middle.Add(image.Pt(8, 0)), green)
}

func testFarOut(s *stage) {
	const millimetre = 1e-3
	e := s.spawn(s.of(card(4*millimetre), unlit(red)))
	change(s, s.camera, render3d.Camera{Orthographic: 32 * millimetre, Smoothing: render3d.NoSmoothing})
	for _, far := range []float64{0, -50_000, 48_000 - 2*millimetre, 1e11} {
		change(s, s.camera, at{X: far, Y: -far, Z: far + 1})
		change(s, e, at{X: far + 5*millimetre, Y: -far, Z: far})
		s.Shot().ExpectOnly(area(3, -2, 7, 2), red)
	}
}

func testChanges(s *stage) {
	m := s.of(card(2), unlit(white))
	for range archetypes.ChunkRows + 5 {
		s.spawn(m, at{X: 500}, mesh.Tint{Color: blue})
	}
	e := s.spawn(m, mesh.Tint{Color: red})
	expect := func(where image.Rectangle, c core.Color) {
		s.t.Helper()
		shot := s.Shot()
		_, dark := shot.Find(black)
		if !where.Empty() {
			shot.Expect(where, c, 1)
		}
		if dark != 32*32-where.Dx()*where.Dy() {
			s.t.Errorf("%d pixels are drawn, want only %v", 32*32-dark, where)
		}
	}
	expect(area(-1, -1, 1, 1), red)
	change(s, e, mesh.Tint{Color: green})
	expect(area(-1, -1, 1, 1), green)
	var before archetypes.Snapshot
	s.must(s.w.Snapshot(&before))
	for _, other := range s.spawned[2:20] {
		s.must(s.w.Despawn(other))
	}
	change(s, e, at{X: 4})
	expect(area(3, -1, 5, 1), green)
	s.must(s.w.Restore(&before))
	expect(area(-1, -1, 1, 1), green)
	_, err := s.models.Add("m", mesh.Of(card(6), new(unlit(grey(0.5)))))
	s.must(err)
	expect(area(-3, -3, 3, 3), core.Color{G: 0.5, A: 1})
	change(s, e, mesh.Mesh{Model: m.Model, Hidden: true})
	expect(image.Rectangle{}, black)
	change(s, e, m)
	change(s, e, archetypes.Disabled{})
	expect(image.Rectangle{}, black)
}

func testMemory(s *stage) {
	objects := func() int { return s.Work(func() { s.Shot() }).Objects }
	textured := func() mesh.Model {
		return mesh.Of(card(4), &mesh.Material{Unlit: true, ColorMap: s.mapOf(checks(rgba(1, 2, 3, 255), rgba(4, 5, 6, 255)))})
	}
	empty, m := objects(), s.add(textured())
	e := s.spawn(m)
	// Vertices, indices, a material and a texture; the next model has an equal texture.
	if n := objects() - empty; n != 4 {
		s.t.Errorf("a model takes %d objects", n)
	}
	other := s.spawn(s.add(textured()))
	_, err := s.models.Add("m", textured())
	if s.must(err); objects()-empty != 7 {
		s.t.Errorf("two, of which one was replaced, take %d objects", objects()-empty)
	}
	s.must(s.w.Despawn(e))
	if s.models.Remove(m.Model); objects()-empty != 4 {
		s.t.Errorf("after a removal there are %d objects", objects()-empty)
	}
	s.must(s.w.Despawn(other))
	for range 302 {
		s.must(s.Advance(time.Millisecond))
	}
	if n := objects() - empty; n > 0 {
		s.t.Errorf("%d objects outlast their last entity", n)
	}
}

func testSteadyFrames(s *stage) {
	s.sun(vec{X: 2, Z: -1})
	m, glass := s.of(card(2), unlit(red)), s.of(card(2), mesh.Material{Unlit: true, Color: blue, Alpha: mesh.Blend})
	group := s.spawn(at{})
	for i := range 6 * archetypes.ChunkRows {
		s.spawn([]mesh.Mesh{m, glass}[i%2], at{X: float64(i % 80 * 9), Y: float64(i / 80 * 9)}, transform.Parent{Entity: group})
	}
	frame := func() { s.must(s.Advance(time.Second / 60)) }
	s.Shot()
	for range 10 {
		frame()
	}
	if w := s.Work(frame); w.UploadedBytes > 2000 {
		s.t.Errorf("a still frame sends %d bytes", w.UploadedBytes)
	}
	s.spawn(s.add(limb()), mesh.Skin{Joints: []archetypes.Entity{group}}, mesh.Morph{Weights: []float32{1}})
	positions, x := archetypes.NewAccessor[at](s.w), 0.0
	move := func() {
		x -= 0.01
		s.must(positions.Set(group, at{X: x}))
		frame()
	}
	move()
	move()
	if n := testing.AllocsPerRun(5, move); n != 0 && !racing {
		s.t.Errorf("a frame in which all move allocates %g times", n)
	}
	change(s, group, at{X: -700, Y: -681})
	s.Shot().Expect(area(1, -7, 3, -5), red, 0)
}

func testNewDevice(s *stage) {
	s.spawn(s.of(card(9), mesh.Material{Unlit: true, ColorMap: s.mapOf(quarters())}), at{X: 3}, scale{X: -1, Y: 1, Z: 1})
	before := s.Shot()
	before.Expect(area(0, 1, 2, 3), green, 0)
	if s.Renderer.Close(); !bytes.Equal(s.Shot().Pix, before.Pix) {
		s.t.Error("a new device shows another picture")
	}
}

func testMistakes(s *stage) {
	m, nan := s.of(card(4), unlit(red)), math.NaN()
	s.spawn(m, at{X: nan})
	s.spawn(m, at{X: 1e300})
	s.spawn(m, at{X: 8})
	s.spawn(m, scale{X: float32(math.Inf(1)), Y: float32(nan)})
	s.spawn(m, scale{})
	s.spawn(s.add(morphing(unlit(red))), mesh.Morph{Weights: []float32{float32(nan)}})
	s.spawn(mesh.Mesh{})
	s.spawn(s.add(mesh.Model{Shapes: []mesh.Shape{{}}}))
	s.Shot().ExpectOnly(area(6, -2, 10, 2), red)

	s.spawn(mesh.Mesh{Model: m.Model, Shape: 3})
	s.spawn(mesh.Mesh{Model: s.models.Handle("spere")})
	s.spawn(mesh.Mesh{Model: s.models.Of.Add("raw", new(mesh.Of(&geometry.Geometry{Positions: []vec{{}}}, nil)))})
	s.spawn(mesh.Mesh{Model: m.Model, Material: s.materials.Handle("gone.surface.json")})
	picture := s.reports("the model m has no shape 3; it has 1", `"spere"`, "model raw: shape 0: part 0: there are 1 corners", "gone.surface.json")
	if c := picture.RGBAAt(16, 16); c.R != 255 || c.G != 0 || c.B != 255 {
		s.t.Errorf("a missing material shows %v, want magenta", c)
	}
}
