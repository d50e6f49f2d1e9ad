package mesh_test

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/systems/transform3d"
)

// lit is what matte white shows in a sun of 1 at some cosine. 4% of the light is mirrored, and little of that to the eye.
func lit(cos float32) core.Color { return grey(0.972 * cos) }

var halfTurn = transform3d.Rotation(geom3.Euler(math.Pi, 0, 0))

func testFaces(s *stage) { s.faces(unlit(red), red) }

func testLitFaces(s *stage) {
	s.slow()
	s.sun(vec{Z: -1})
	s.faces(mesh.Material{Roughness: 1}, lit(1))
}

func (s *stage) faces(material mesh.Material, shown core.Color) {
	one := s.of(card(8), material)
	material.DoubleSided = true
	two := s.of(card(8), material)
	s.spawn(one, at{X: -10, Y: 8}, scale{X: -1, Y: 1, Z: 1})
	s.spawn(one, at{Y: 8}, halfTurn)
	s.spawn(one, at{X: 10, Y: 8}, scale{X: 1, Y: 1, Z: -1})
	s.spawn(two, at{X: -10, Y: -8}, scale{X: -1, Y: 1, Z: 1})
	s.spawn(two, at{Y: -8}, halfTurn)
	s.spawn(two, at{X: 10, Y: -8}, scale{X: 1, Y: 1, Z: -1})
	shot := s.Shot()
	for i, want := range []core.Color{shown, black, black, shown, shown, shown} {
		shot.Expect(middle.Add(image.Pt(i%3*10-10, i/3*16-8)), want, 2)
	}
}

func testNormals(s *stage) {
	s.sun(vec{Z: -1})
	// A slope of 1, squeezed along X to a slope of 2.
	ramp := new(geometry.Geometry)
	ramp.Append(card(24), geom3.Compose(vec{}, geom3.Euler(math.Pi/4, 0, 0), vec{X: 1, Y: 0.3, Z: 1}))
	flat := *ramp
	flat.Normals = nil
	s.spawn(s.of(ramp, mesh.Material{Roughness: 1}), at{Y: 8}, scale{X: 0.5, Y: 1, Z: 1})
	s.spawn(s.of(&flat, mesh.Material{Roughness: 1}), at{Y: -8}, scale{X: -0.5, Y: 1, Z: 1})
	shot := s.Shot()
	shot.Expect(area(-2, 6, 2, 10), lit(1/float32(math.Sqrt(5))), 3)
	shot.Expect(area(-2, -10, 2, -6), lit(1/float32(math.Sqrt(5))), 3)
}

func testColors(s *stage) {
	g := card(8)
	g.Colors = slices.Repeat([][4]float32{{1, 0.5, 1, 0}}, 4)
	m := s.of(g, mesh.Material{Unlit: true, Color: core.Color{R: 0.5, G: 1, B: 1, A: 1}})
	s.spawn(m, at{X: -8}, mesh.Tint{Color: white})
	s.spawn(m, mesh.Tint{Color: core.Color{R: 0.5, G: 1, B: 0.1, A: 1}})
	shot := s.Shot()
	shot.Expect(area(-12, -4, -4, 4), core.Color{R: 0.5, G: 0.5, B: 1, A: 1}, 1)
	shot.Expect(middle, core.Color{R: 0.25, G: 0.5, B: 0.1, A: 1}, 1)
	if c := s.counts(); c != (mesh.Counts{Meshes: 2, Shown: 2, Draws: 1, Triangles: 4}) {
		s.t.Errorf("the counts are %+v", c)
	}
}

// gleam is what a metal of a colour of 0.2 shows when it faces both the eye and a sun of 1: F × D × V × π, with GGX's peak.
func gleam(roughness float32) core.Color {
	return grey(0.2 / (4 * float32(math.Pow(float64(roughness), 4))))
}

func testFinish(s *stage) {
	s.sun(vec{Z: -1})
	m := s.of(card(8), mesh.Material{Color: grey(0.2), Metallic: 1, Roughness: 0.8})
	s.spawn(m, at{X: -10})
	s.spawn(m, mesh.Finish{Metallic: 1, Roughness: 0.6})
	s.spawn(m, at{X: 10}, mesh.Finish{Roughness: 1, Emission: core.Color{R: 0.1, B: 0.2}, EmissionStrength: 3})
	shot := s.Shot()
	shot.Expect(middle.Add(image.Pt(-10, 0)), gleam(0.8), 2)
	shot.Expect(middle, gleam(0.6), 2)
	shot.Expect(middle.Add(image.Pt(10, 0)), core.Color{R: 0.502, G: 0.202, B: 0.802, A: 1}, 2)
	if c := s.counts(); c.Draws != 1 {
		s.t.Errorf("three finishes take %d draws", c.Draws)
	}
}

func testTexturePlaces(s *stage) {
	g := card(16)
	g.SecondUVs = []geom.Vec2{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {}}
	m := s.add(mesh.Of(g, nil))
	e := s.spawn(m)
	expect := func(material assets.Handle[mesh.Material], want ...core.Color) {
		s.t.Helper()
		m.Material = material
		change(s, e, m)
		shot := s.Shot()
		for i, c := range want {
			shot.Expect(area(-8, 0, 0, 8).Add(image.Pt(i%2*8, i/2*8)), c, 0)
		}
	}
	with := func(c mesh.Map) assets.Handle[mesh.Material] {
		c.Texture, c.Nearest = s.mapOf(quarters()).Texture, true
		return s.materials.Add("placed", &mesh.Material{Unlit: true, ColorMap: c})
	}
	expect(with(mesh.Map{}), red, green, blue, white)
	expect(with(mesh.Map{SecondUVs: true}), green, red, white, blue)
	expect(with(mesh.Map{Scale: geom.Vec2{X: 1, Y: 0.5}}), red, green, red, green)
	expect(with(mesh.Map{Offset: geom.Vec2{X: 1, Y: 1}, WrapU: mesh.Mirror, WrapV: mesh.Clamp}), white, blue, white, blue)
	// A quarter turn takes (u, v) to (v, -u).
	expect(with(mesh.Map{Rotation: math.Pi / 2}), blue, red, white, green)
	expect(s.materials.Handle("art/turned.surface.json"), green, red, white, blue)
}

// checks is 64 by 64 texels of two colours, in squares of two.
func checks(a, b color.NRGBA) image.Image {
	all := make([]color.NRGBA, 64*64)
	for i := range all {
		if all[i] = a; (i/2+i/128)%2 == 0 {
			all[i] = b
		}
	}
	return texels(64, all...)
}

func (s *stage) ambient() {
	change(s, s.spawned[1], render3d.Atmosphere{Zenith: white, Horizon: white, Ground: white})
}

func testMipmaps(s *stage) {
	s.ambient()
	fine := s.mapOf(checks(rgba(0, 0, 0, 255), rgba(255, 255, 255, 255)))
	fine.Nearest = false
	s.spawn(s.of(card(4), mesh.Material{Unlit: true, ColorMap: fine}))
	s.spawn(s.of(card(4), mesh.Material{Roughness: 1, OcclusionMap: fine}), at{X: 8})
	leaves := s.mapOf(checks(rgba(255, 0, 0, 0), rgba(0, 255, 0, 255)))
	s.spawn(s.of(card(4), mesh.Material{Unlit: true, ColorMap: leaves, Alpha: mesh.Blend}), at{Y: 8})
	fine.Nearest, fine.NoMipmaps, fine.Offset = true, true, geom.Vec2{X: 1.0 / 64, Y: 1.0 / 64}
	s.spawn(s.of(card(4), mesh.Material{Unlit: true, ColorMap: fine}), at{X: -8})
	shot := s.Shot()
	// Colour and data must both average to half the light.
	shot.Expect(middle, grey(0.5), 1)
	shot.Expect(area(6, -2, 10, 2), grey(0.5), 1)
	shot.Expect(area(-2, 6, 2, 10), core.Color{G: 0.5, A: 1}, 2)
	shot.Expect(area(-10, -2, -6, 2), white, 0)
}

func testMaps(s *stage) {
	s.sun(vec{Z: -1})
	one := func(r, g, b, a uint8) mesh.Map { return s.mapOf(texels(1, rgba(r, g, b, a))) }
	s.spawn(s.of(card(4), mesh.Material{Color: grey(0.2), Metallic: 1, Roughness: 1, MetallicRoughnessMap: one(0, 153, 255, 255)}))
	s.spawn(s.of(card(4), mesh.Material{Color: black, Metallic: 1, Roughness: 1, Emission: grey(0.25), EmissionStrength: 4, EmissionMap: one(200, 100, 50, 255)}), at{X: 8})
	s.spawn(s.of(card(4), mesh.Material{Unlit: true, ColorMap: one(200, 100, 50, 0)}), at{X: -8})
	s.spawn(s.of(card(4), mesh.Material{Color: grey(0.1), Roughness: 1, OcclusionMap: one(0, 255, 255, 255), OcclusionStrength: 0.25}), at{Y: 8})
	shot := s.Shot()
	shot.Expect(middle, gleam(0.6), 2)
	shot.Expect(area(6, -2, 10, 2), core.RGB(200, 100, 50), 1)
	shot.Expect(area(-10, -2, -6, 2), core.RGB(200, 100, 50), 1)
	// Occlusion takes nothing from the sun's light, and here a quarter from the sky's.
	const sun, sky = 0.096 + 0.01, 0.096 + 0.04
	shot.Expect(area(-2, 6, 2, 10), grey(sun), 1)
	s.ambient()
	s.Shot().Expect(area(-2, 6, 2, 10), grey(sun+0.75*sky), 1)
}

func testNormalMaps(s *stage) {
	s.slow()
	toSun := vec{X: 0.3, Y: 0.5, Z: 1}.Normalize()
	s.spawn(render3d.Sun{Direction: toSun.Scale(-1), Intensity: 1, Shadows: render3d.Shadows{Off: true}})
	material := mesh.Material{Roughness: 1, DoubleSided: true, NormalScale: 0.5, NormalMap: s.mapOf(texels(1, rgba(204, 255, 230, 255)))}
	x, y, z := float32(0.3), float32(0.5), float32(0.8)
	given := card(4)
	given.Tangents = slices.Repeat([][4]float32{{1, 0, 0, 1}}, 4)
	for i, g := range []*geometry.Geometry{card(4), given} {
		m := s.of(g, material)
		s.spawn(m, at{Y: float64(8 * i)})
		s.spawn(m, at{X: 8, Y: float64(8 * i)}, scale{X: -1, Y: 1, Z: 1})
		s.spawn(m, at{X: -8, Y: float64(8 * i)}, halfTurn)
	}
	shot := s.Shot()
	for row := range 2 {
		// From behind, a bump is a dent.
		for column, n := range []vec{{X: x, Y: -y, Z: z}, {X: x, Y: y, Z: z}, {X: -x, Y: y, Z: z}} {
			shot.Expect(middle.Add(image.Pt(8*column-8, -8*row)), lit(n.Normalize().Dot(toSun)), 2)
		}
	}
}

// backdrop is a wall at Z = -4, in a sun that moves each shadow 2 to the right for every 1 that it falls.
func (s *stage) backdrop() (sunny core.Color) {
	s.sun(vec{X: 2, Z: -1})
	s.spawn(s.of(card(32), mesh.Material{Roughness: 1}), at{Z: -4})
	return lit(1 / float32(math.Sqrt(5)))
}

func testMask(s *stage) {
	sunny := s.backdrop()
	halves := s.mapOf(texels(1, rgba(255, 0, 0, 180), rgba(255, 0, 0, 150)))
	e := s.spawn(s.of(card(8), mesh.Material{Unlit: true, Alpha: mesh.Mask, Cutoff: 0.65, ColorMap: halves}))
	shot := s.Shot()
	shot.Expect(area(-4, 1, 4, 4), red, 0)
	shot.Expect(area(5, 1, 9, 3), black, 0)
	shot.Expect(area(-4, -4, 12, -1), sunny, 3)
	change(s, e, mesh.Tint{Color: white.WithAlpha(0.8)})
	s.Shot().Expect(area(-4, -4, 12, 4), sunny, 3)
}

func testBlend(s *stage) {
	glass := func(c core.Color) mesh.Part {
		return mesh.Part{Geometry: card(8), Material: &mesh.Material{Unlit: true, Alpha: mesh.Blend, Color: c.WithAlpha(0.5)}}
	}
	pair := s.add(mesh.Model{Shapes: []mesh.Shape{{Parts: []mesh.Part{glass(red), glass(green)}}}})
	s.spawn(pair, at{Z: 3})
	s.spawn(pair, at{Z: 1})
	s.spawn(pair, at{Z: 2}, mesh.Tint{Color: black.WithAlpha(0)})
	s.spawn(s.add(mesh.Of(card(8), glass(blue).Material)), at{Z: 4})
	s.spawn(s.of(card(2), mesh.Material{Unlit: true}), at{X: 3, Z: 3.5})
	shot := s.Shot()
	shot.Expect(middle, core.Color{R: 1.0/8 + 1.0/32, G: 1.0/4 + 1.0/16, B: 0.5, A: 1}, 1)
	shot.Expect(area(2, -1, 4, 1), core.Color{R: 0.5, G: 0.5, B: 1, A: 1}, 1)
	if c := s.counts(); c.Shown != 5 || c.Draws != 8 || c.Triangles != 16 {
		s.t.Errorf("the counts are %+v", c)
	}
}

func testLinesAndPoints(s *stage) {
	s.slow()
	ends := []vec{{X: -4.5, Y: 0.5}, {X: 4.5, Y: 0.5}}
	s.spawn(s.of(&geometry.Geometry{Topology: geometry.Lines, Positions: ends}, mesh.Material{Color: red}))
	s.spawn(s.of(&geometry.Geometry{Topology: geometry.Points, Positions: ends}, mesh.Material{Color: green}), at{Y: 5})
	shot := s.Shot()
	shot.Expect(area(-4, 0, 4, 1), red, 0)
	if around, n := shot.Find(green); n != 2 || around != area(-5, 5, 5, 6) {
		s.t.Errorf("two points are %d pixels, in %v", n, around)
	}
}
