package mesh_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

type (
	vec   = geom3.Vec3
	at    = transform3d.Position
	scale = transform3d.Scale
)

var (
	black, white     = core.RGB(0, 0, 0), core.RGB(255, 255, 255)
	red, green, blue = core.RGB(255, 0, 0), core.RGB(0, 255, 0), core.RGB(0, 0, 255)
)

func grey(light float32) core.Color { return core.Color{R: light, G: light, B: light, A: 1} }

// files is a package that has meshes and some assets.
type files fstest.MapFS

func (files) Info() core.Info {
	return core.Info{Name: "files", Needs: []core.Package{mesh.Package{}, views.Package{}}}
}

func (f files) Register(r *core.Registrar) { core.Needed[assets.Library](r).Mount(fstest.MapFS(f)) }

// A stage is a game of 32 by 32 pixels, whose camera sees from -16 to 16 along X and Y with no perspective, and no light
// but what a test adds. The tests share one, since compiling shaders is most of their time.
type stage struct {
	*rendertest.Game
	t         *testing.T
	w         *archetypes.World
	camera    archetypes.Entity
	models    *mesh.Models
	materials *assets.Of[mesh.Material]
	spawned   []archetypes.Entity
	added     []assets.Handle[mesh.Model]
	// reported counts the problems that have been expected.
	reported int
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// spawn adds an entity until the end of the present test.
func (s *stage) spawn(components ...any) archetypes.Entity {
	s.spawned = append(s.spawned, s.w.Spawn(components...))
	return s.spawned[len(s.spawned)-1]
}

func (s *stage) clear() {
	for _, e := range s.spawned {
		_ = s.w.Despawn(e) // The test may have.
	}
	for _, model := range s.added {
		s.models.Remove(model)
	}
	s.spawned, s.added = nil, nil
}

func change[T any](s *stage, e archetypes.Entity, value T) {
	s.must(archetypes.NewAccessor[T](s.w).Add(e, value))
}

func (s *stage) add(model mesh.Model) mesh.Mesh {
	handle, err := s.models.Add(strings.Repeat("m", len(s.added)+1), model)
	s.must(err)
	s.added = append(s.added, handle)
	return mesh.Mesh{Model: handle}
}

func (s *stage) of(g *geometry.Geometry, m mesh.Material) mesh.Mesh { return s.add(mesh.Of(g, &m)) }

func (s *stage) counts() mesh.Counts { return *archetypes.Resource[mesh.Counts](s.w) }

// slow is for a test that needs a lit shader of its own, which a software GPU takes most of a second to compile.
func (s *stage) slow() {
	if os.Getenv("WEFT_FULL") == "" {
		s.t.Skip("set WEFT_FULL to run it")
	}
}

// sun shines along a direction with an intensity of 1.
func (s *stage) sun(along vec) {
	s.spawn(render3d.Sun{Direction: along, Intensity: 1, Shadows: render3d.Shadows{Size: 256, Cascades: 1, Distance: 40}})
}

// reports takes a picture, and expects one new problem for each text.
func (s *stage) reports(texts ...string) *image.RGBA {
	s.t.Helper()
	picture, err := s.Screenshot()
	s.must(err)
	s.must(s.Step(1))
	problems := s.Errors()[s.reported:]
	all := ""
	for _, p := range problems {
		all += p.Error() + "\n"
	}
	for _, text := range texts {
		if !strings.Contains(all, text) || len(problems) != len(texts) {
			s.t.Errorf("want %q among %d problems, and have:\n%s", text, len(texts), all)
		}
	}
	s.reported += len(problems)
	return picture
}

// area returns the pixels that show a rectangle of the world.
func area(left, bottom, right, top int) image.Rectangle {
	return image.Rect(16+left, 16-top, 16+right, 16-bottom)
}

var middle = area(-2, -2, 2, 2)

// card returns a square that faces the camera, with its texture upright.
func card(side float32) *geometry.Geometry {
	h := side / 2
	return &geometry.Geometry{
		Positions: []vec{{X: -h, Y: h}, {X: -h, Y: -h}, {X: h, Y: -h}, {X: h, Y: h}},
		Normals:   []vec{{Z: 1}, {Z: 1}, {Z: 1}, {Z: 1}},
		UVs:       []geom.Vec2{{}, {Y: 1}, {X: 1, Y: 1}, {X: 1}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

func texels(width int, colors ...color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, len(colors)/width))
	for i, c := range colors {
		img.SetNRGBA(i%width, i/width, c)
	}
	return img
}

func rgba(r, g, b, a uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: a} }

// quarters is red and green, above blue and white.
func quarters() *image.NRGBA {
	return texels(2, rgba(255, 0, 0, 255), rgba(0, 255, 0, 255), rgba(0, 0, 255, 255), rgba(255, 255, 255, 255))
}

func encoded(img image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, img) // A buffer takes anything.
	return out.Bytes()
}

func (s *stage) mapOf(img image.Image) mesh.Map {
	texture, err := mesh.DecodeTexture(encoded(img))
	s.must(err)
	return mesh.Map{Texture: texture, Nearest: true}
}

func TestDrawing(t *testing.T) {
	s := &stage{Game: rendertest.Start(t, "32x32", files{
		"art/quarters.png":        {Data: encoded(quarters())},
		"art/turned.surface.json": {Data: []byte(`{"unlit": true, "colorMap": {"image": "quarters.png", "nearest": true, "offset": {"x": 0.5}}}`)},
	})}
	s.w = s.World()
	s.models, s.materials = mesh.NewModels(s.w), assets.NewOf[mesh.Material](s.w)
	for _, c := range []struct {
		name string
		run  func(*stage)
	}{
		{"transforms", testTransforms}, {"faces", testFaces}, {"lit faces", testLitFaces}, {"normals", testNormals}, {"colours", testColors}, {"finish", testFinish},
		{"texture places", testTexturePlaces}, {"mipmaps", testMipmaps}, {"maps", testMaps}, {"normal maps", testNormalMaps},
		{"mask", testMask}, {"blend", testBlend}, {"lines and points", testLinesAndPoints}, {"shadows", testShadows},
		{"skin", testSkin}, {"morph", testMorph}, {"morphed normals", testMorphedNormals},
		{"levels", testLevels}, {"built-in models", testBuiltIns}, {"views", testViews},
		{"far from the origin", testFarOut}, {"changes", testChanges}, {"memory", testMemory}, {"steady frames", testSteadyFrames},
		{"new device", testNewDevice}, {"mistakes", testMistakes},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.t = t
			t.Cleanup(s.clear)
			s.camera = s.spawn(render3d.Camera{Orthographic: 32, Smoothing: render3d.NoSmoothing}, at{Z: 20})
			s.spawn(render3d.Atmosphere{})
			c.run(s)
		})
	}
}
