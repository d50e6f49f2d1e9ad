package gltf_test

import (
	"image"
	"math"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

const side = 64

// A studio draws one model at a time on black, with no perspective.
type studio struct {
	*stage
	game *rendertest.Game
}

func newStudio(t *testing.T, folder string) studio {
	s := &stage{t: t, corpus: os.Getenv("WEFT_CORPUS")}
	g := rendertest.StartWith(t, []string{"--size", "64x64", "--assets", folder}, s)
	s.App = g.App
	archetypes.Resource[render.Settings](s.World()).Background = core.RGB(0, 0, 0)
	s.World().Spawn(render3d.Camera{Orthographic: 2, Smoothing: render3d.NoSmoothing}, transform3d.Position{Z: 500}, core.Name("camera"))
	return studio{s, g}
}

func (s studio) shoot(path string, components ...any) rendertest.Picture {
	model := s.World().Spawn(append(components, s.model(path))...)
	s.step(1)
	picture := s.game.Shot()
	check(s.World().Despawn(model))
	return picture
}

// covers checks the pixels that are not black against some triangles, in pixels from the centre with Y up, but for their edges.
func covers(t *testing.T, what string, picture rendertest.Picture, triangles [][3]geom.Vec2) {
	t.Helper()
	inside := func(p geom.Vec2) bool {
		for _, c := range triangles {
			a, b, d := c[1].Sub(c[0]).Cross(p.Sub(c[0])), c[2].Sub(c[1]).Cross(p.Sub(c[1])), c[0].Sub(c[2]).Cross(p.Sub(c[2]))
			if a+b+d != 0 && (min(a, b, d) >= 0 || max(a, b, d) <= 0) {
				return true
			}
		}
		return false
	}
	wrong, lit := 0, 0
	for i := range side * side {
		c, p := picture.RGBAAt(i%side, i/side), geom.Vec2{X: float32(i%side) + 0.5 - side/2, Y: side/2 - 0.5 - float32(i/side)}
		drawn, agrees := c.R|c.G|c.B != 0, false
		for _, nudge := range []geom.Vec2{{}, {X: 0.1}, {X: -0.1}, {Y: 0.1}, {Y: -0.1}} {
			agrees = agrees || inside(p.Add(nudge)) == drawn
		}
		if !agrees {
			wrong++
		} else if drawn {
			lit++
		}
	}
	if wrong > 0 || lit < 20 {
		t.Errorf("%s: %d pixels are wrong, and %d are drawn", what, wrong, lit)
	}
}

func TestDrawing(t *testing.T) {
	const laid = "materials.0.pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform"
	webp := fixture.Textured().Set("images.0", `{"uri": %q}`, fixture.DataURI(plainWebP(200, 100, 50)))
	s := newStudio(t, files{
		"arm.glb": fixture.Arm().Set("nodes.0.weights", "[0.5]").GLB(), "plain.glb": fixture.Textured().GLB(), "webp.glb": webp.GLB(),
		"mirrored.glb": fixture.Textured().Set("nodes.0.scale", "[-1, 1, 1]").GLB(),
		"turned.glb":   fixture.Textured().Set(laid, `{"rotation": %g, "offset": [0, 1]}`, math.Pi/2).GLB(),
		"clamped.glb":  fixture.Textured().Set(laid, `{"offset": [0.5, 0.5]}`).Set("samplers.0.wrapS", "33071").GLB(),
		"clear.glb":    fixture.Quad().Set("materials.0.alphaMode", `"BLEND"`).Set("materials.0.pbrMetallicRoughness.baseColorFactor", "[0, 0, 0, 0]").GLB(),
		"uncut.glb": fixture.Quad().Set("materials.0.alphaMode", `"MASK"`).Set("materials.0.alphaCutoff", "0").
			Set("materials.0.pbrMetallicRoughness.baseColorFactor", "[1, 0, 0, 0]").GLB(),
	}.write(t.TempDir()))
	r, g, b, w, k, brown := core.RGB(255, 0, 0), core.RGB(0, 255, 0), core.RGB(0, 0, 255), core.RGB(255, 255, 255), core.RGB(0, 0, 0), core.RGB(200, 100, 50)
	for path, quarters := range map[string][4]core.Color{
		"plain.glb": {r, g, b, w}, "mirrored.glb": {g, r, w, b}, "webp.glb": {brown, brown, brown, brown},
		// Turning the UVs counter-clockwise turns the picture clockwise.
		"turned.glb": {b, r, w, g}, "clamped.glb": {w, w, g, g}, "clear.glb": {k, k, k, k}, "uncut.glb": {r, r, r, r},
	} {
		picture := s.shoot(path)
		for i, want := range quarters {
			if got := picture.RGBAAt(16+i%2*32, 16+i/2*32); core.RGB(got.R, got.G, got.B) != want {
				t.Errorf("%s: quarter %d is %v, want %v", path, i, got, want)
			}
		}
		picture.Expect(image.Rect(1, 1, 31, 31), quarters[0], 1)
	}

	// The file's own camera shows 8 m, and the arm is scaled to fill more of that.
	check(s.World().Add(s.named("camera"), render.Camera{Priority: -1}))
	arm := s.model("arm.glb")
	arm.Camera = "eye"
	e := s.World().Spawn(arm, transform3d.Scale{X: 1.5, Y: 1.5, Z: 1})
	s.step(1)
	change(s.stage, s.named("eye"), func(c *render3d.Camera) { c.Smoothing = render3d.NoSmoothing })
	for _, phase := range []float64{0, 0.4, 1} {
		check(s.World().Add(e, gltf.Player{Clip: "bend", Phase: phase, Paused: true}))
		s.step(1)
		skinned := func(x, y, elbow float32) geom.Vec2 {
			turned := geom.Vec2{X: x, Y: y - 1}.Rotate(float32(phase) * math.Pi / 2).Add(geom.Vec2{Y: 1})
			return geom.Vec2{X: x, Y: y}.Lerp(turned, elbow).Scale(1.5 * side / 8)
		}
		v := []geom.Vec2{skinned(-0.25, 2.5, 1), skinned(0.25, 2.5, 1), skinned(-0.25, 1, 0.5), skinned(0.25, 1, 0.5), skinned(-0.25, 0, 0), skinned(0.25, 0, 0)}
		covers(t, "the arm", s.game.Shot(), [][3]geom.Vec2{[3]geom.Vec2(v), [3]geom.Vec2(v[1:]), [3]geom.Vec2(v[2:]), [3]geom.Vec2(v[3:])})
	}
	check(s.World().Despawn(e))
	reported(t, s.Errors())

	t.Run("corpus", func(t *testing.T) {
		if s.corpus == "" {
			t.Skip("WEFT_CORPUS is not set")
		}
		s.World().Spawn(render3d.Atmosphere{Zenith: w, Horizon: w, Ground: w})
		for path, clip := range map[string]string{
			"Fox/Fox.glb": "Walk", "SimpleSkin/simple_skin.gltf": "animation0", "AnimatedMorphCube/AnimatedMorphCube.gltf": "Square",
			"SimpleSparseAccessor/SimpleSparseAccessor.gltf": "", "BoxInterleaved/BoxInterleaved.glb": "", "BoxTextured/BoxTextured.glb": "",
			"Box/glTF/Box.gltf": "", "Box/glTF_Binary/Box.glb": "",
		} {
			s.compare(t, path, clip)
		}
		reported(t, s.Errors())
	})
}

// compare draws a file, part of the way through a clip, and checks its outline against vertices that are posed here.
func (s studio) compare(t *testing.T, path, clip string) {
	models, global := mesh.NewModels(s.World()), transform3d.NewGlobal(s.World())
	model := must(models.Wait(models.Load(path)))
	box := gltf.Describe(model).Bounds
	scale := 1 / max(box.Min.Length(), box.Max.Length())
	e := s.World().Spawn(s.model(path), gltf.Player{Clip: clip, Phase: 0.3},
		transform3d.Scale{X: scale, Y: scale, Z: scale}, transform3d.Rotation{Y: 0.5, W: 1})
	s.step(1)
	var triangles [][3]geom.Vec2
	for node := range archetypes.NewSources[gltf.Node](s.World()).Of(e) {
		if !has[mesh.Mesh](s.stage, node) {
			continue
		}
		skin, g := get[mesh.Skin](s.stage, node), model.Shapes[get[mesh.Mesh](s.stage, node).Shape].Parts[0].Geometry
		triangles = make([][3]geom.Vec2, g.Triangles())
		for corner := range g.Corners() {
			v := g.Vertex(corner)
			local := g.Positions[v]
			for i, weight := range get[mesh.Morph](s.stage, node).Weights {
				local = local.Add(g.Targets[i].Positions[v].Scale(weight))
			}
			move := func(by archetypes.Entity, weight float32, bind geom3.Affine) {
				place, _ := global.Placement(by)
				p, sum := place.From(geom3.Point{}).Mul(bind).Apply(local), &triangles[corner/3][corner%3]
				*sum = sum.Add(geom.Vec2{X: p.X, Y: p.Y}.Scale(weight * side / 2))
			}
			if skin.Joints == nil {
				move(node, 1, geom3.Identity())
				continue
			}
			for i, joint := range g.Joints[v] {
				move(skin.Joints[joint], g.Weights[v][i], model.Skins[skin.Index][joint])
			}
		}
	}
	covers(t, path, s.game.Shot(), triangles)
	check(s.World().Despawn(e))
}
