package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

// The picture is side pixels square, and holds a grid of cells. An item covers the middle of one.
const side, pitch = 128, 12

var (
	full       = os.Getenv("WEFT_FULL") != ""
	background = render.Color{R: 0.2, G: 0.3, B: 0.4, A: 1}
	white      = render.Color{R: 1, G: 1, B: 1, A: 1}
	red        = render.Color{R: 1, A: 1}
	green      = render.Color{G: 1, A: 1}
	blue       = render.Color{B: 1, A: 1}
)

// A look is what all kinds of item have in common.
type look struct {
	color           render.Color
	material, image string
	z               float32
	ySort           bool
}

type kind struct {
	name string
	// list names the kinds that can share a draw call.
	list     string
	textured bool
	make     func(l look, m render.Material, img sprite.Image) []any
}

var kinds = []kind{
	{"sprite", "sprites", true, func(l look, m render.Material, img sprite.Image) []any {
		return []any{sprite.Sprite{Width: 8, Height: 8, Image: img, Material: m, Z: l.z, YSort: l.ySort}, sprite.Tint{Color: l.color}}
	}},
	{"text", "text", false, func(l look, m render.Material, _ sprite.Image) []any {
		return []any{text.Text{Text: "█", Size: 9, Color: l.color, Material: m, Z: l.z, YSort: l.ySort}}
	}},
	{"line", "shapes", true, func(l look, m render.Material, img sprite.Image) []any {
		return []any{shapes.Line{Points: []geom.Vec2{{X: -4}, {X: 4}}, Width: 8, Image: img, Color: l.color, Material: m, Z: l.z, YSort: l.ySort}}
	}},
	{"trail", "shapes", true, func(l look, m render.Material, img sprite.Image) []any {
		return []any{shapes.Trail{Lifetime: 100, Width: 8, Image: img, Color: l.color, Material: m, Z: l.z, YSort: l.ySort}}
	}},
	{"mesh", "shapes", true, func(l look, m render.Material, img sprite.Image) []any {
		return []any{shapes.Mesh{
			Positions: []geom.Vec2{{X: -4, Y: -4}, {X: 4, Y: -4}, {X: 4, Y: 4}, {X: -4, Y: 4}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
			Image: img, Color: l.color, Material: m, Z: l.z, YSort: l.ySort,
		}}
	}},
	{"nine-slice", "shapes", true, func(l look, m render.Material, img sprite.Image) []any {
		return []any{shapes.NineSlice{Width: 8, Height: 8, Image: img, Color: l.color, Material: m, Z: l.z, YSort: l.ySort}}
	}},
	{"tiled", "shapes", true, func(l look, m render.Material, img sprite.Image) []any {
		return []any{shapes.Tiled{Width: 8, Height: 8, Image: img, Color: l.color, Material: m, Z: l.z, YSort: l.ySort}}
	}},
	{"path", "shapes", false, func(l look, m render.Material, _ sprite.Image) []any {
		return []any{shapes.Path{Data: "M-4-4h8v8h-8z", Color: l.color, Material: m, Z: l.z, YSort: l.ySort}}
	}},
	{"CPU particle", "particles", true, emitter(particles.CPU)},
	{"GPU particle", "", true, emitter(particles.GPU)},
}

func emitter(backend particles.Backend) func(look, render.Material, sprite.Image) []any {
	return func(l look, _ render.Material, _ sprite.Image) []any {
		return []any{particles.Emitter{Effect: particles.Named(effectFile(l)), Backend: backend, Tint: l.color, Z: l.z, YSort: l.ySort}}
	}
}

func effectFile(l look) string {
	return fmt.Sprintf("%s-%s.particles", cmp.Or(l.material, "default_sprite"), cmp.Or(l.image, "white.png"))
}

// The materials multiply the colour by a parameter or by a camera's image. The graph also uses each of the compiler's
// own functions, and the WGSL likely names, since both share a shader with every kind of item.
var files = map[string]string{
	"dye.wgsl": `//! param dye: color = #000000
const PI = 3.14159;
struct Wave { height: f32 }
fn hash(x: f32) -> f32 { return x; }
fn random(x: f32) -> f32 { return x; }
fn noise(x: f32) -> f32 { return x; }
fn rotate(x: f32) -> f32 { return x; }
fn luminance(x: f32) -> f32 { return x; }
fn material(s: Surface) -> Surface { var out = s; out.color *= param_dye(s); return out; }`,
	"dye.material": `{"params": {"dye": "#000000", "none": 0}, "nodes": {
"a": {"type": "fractal"}, "b": {"type": "valueNoise"}, "c": {"type": "cells"}, "d": {"type": "random"}, "e": {"type": "box"},
"f": {"type": "hsv", "hue": "a", "saturation": "b", "value": "e"}, "g": {"type": "multiplyAdd", "a": "c", "b": "d", "c": "f"},
"nothing": {"type": "multiply", "a": "g", "b": "none"}, "dyed": {"type": "multiply", "a": "color", "b": "dye"}},
"output": {"color": "dyed", "emission": "nothing"}}`,
	"live.wgsl": `//! param dye: color = #ff0000
fn material(s: Surface) -> Surface { var out = s; out.color = param_dye(s); return out; }`,
	"probe.wgsl": `//! param field: number
fn material(s: Surface) -> Surface {
	var fields = array(s.tint.rgb, image_at(s.uv).rgb, vec3f(step(vec2f(0), s.world), 0), vec3f(step(vec2f(0.5), s.uv), 0), vec3f(1));
	var out = s;
	out.color = vec4f(fields[i32(param_field(s))], 1);
	out.normal = select(s.normal, vec3f(1, 0, 0.01), param_field(s) == 4);
	return out;
}`,
	"watch.wgsl": `//! texture seen = "monitor.png"
fn material(s: Surface) -> Surface { var out = s; out.color *= sample_seen(vec2f(0.5)); return out; }`,
}

// A stage is a game with every package, whose entities can be replaced.
type stage struct {
	*rendertest.Game
	t      *testing.T
	folder string
	// trails have yet to cross their cells.
	trails []archetypes.Entity
}

func newStage(t *testing.T) *stage {
	s := &stage{t: t, folder: t.TempDir()}
	write := func(name, contents string) {
		s.must(os.WriteFile(filepath.Join(s.folder, name), []byte(contents), 0o666))
	}
	for name, contents := range files {
		write(name, contents)
	}
	for _, img := range []string{"white.png", "monitor.png"} {
		var file bytes.Buffer
		s.must(png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{color.White})))
		write(img, file.String())
		for _, m := range append(materials, material{name: "live.wgsl"}, material{name: "probe.wgsl"}) {
			write(effectFile(look{material: m.name, image: img}),
				fmt.Sprintf(`{"bursts": [{"count": 1}], "lifetime": 100, "size": 8, "space": "local", "image": %q, "material": %q}`, img, m.name))
		}
	}
	s.start()
	return s
}

func (s *stage) start(flags ...string) {
	flags = append(flags, "--size", fmt.Sprintf("%dx%[1]d", side), "--assets", s.folder, "--watch", "--data-dir", s.t.TempDir())
	s.Game = rendertest.StartWith(s.t, flags, all.Packages()...)
	archetypes.Resource[render.Settings](s.World()).Background = background
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

type placed struct {
	Entity archetypes.Entity
	_      archetypes.With[transform.Position]
}

func (s *stage) clear() {
	var entities []archetypes.Entity
	for p := range archetypes.NewRows[placed](s.World()).All() {
		entities = append(entities, p.Entity)
	}
	for _, e := range entities {
		_ = s.World().Despawn(e) // A child has gone with its parent.
	}
}

func cell(column, row int) geom.Vec2 {
	return geom.Vec2{X: pitch * (float32(column) - 4.5), Y: pitch * (4.5 - float32(row))}
}

func (s *stage) add(k kind, at geom.Vec2, l look, more ...any) archetypes.Entity {
	var m render.Material
	var img sprite.Image
	if l.material != "" {
		m = assets.Named[render.Shading](l.material)
	}
	if l.image != "" {
		img = sprite.ImageNamed(l.image)
	}
	if k.name == "trail" {
		at.X -= 4
	}
	e := s.World().Spawn(append(append(k.make(l, m, img), transform.Position(at)), more...)...)
	if k.name == "trail" {
		s.trails = append(s.trails, e)
	}
	return e
}

// addRow puts each kind in a cell of one row.
func (s *stage) addRow(row int, l look, more ...any) (entities []archetypes.Entity) {
	for i, k := range kinds {
		entities = append(entities, s.add(k, cell(i, row), l, more...))
	}
	return entities
}

// shot runs the two ticks that a trail needs, and returns the picture.
func (s *stage) shot() rendertest.Picture {
	s.t.Helper()
	s.must(s.Step(1))
	positions := archetypes.NewAccessor[transform.Position](s.World())
	for _, e := range s.trails {
		at, _ := positions.Get(e)
		s.must(positions.Set(e, transform.Position{X: at.X + 8, Y: at.Y}))
	}
	s.trails = nil
	s.must(s.Step(1))
	picture := s.Shot()
	if errs := s.Errors(); len(errs) > 0 {
		s.t.Fatalf("reported: %q", errs)
	}
	return picture
}

func near(a, b color.RGBA) bool {
	within := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B)
}

// expect checks the two pixels on either side of a point of the default view, and just above it.
func (s *stage) expect(p rendertest.Picture, at geom.Vec2, want render.Color, what string, args ...any) {
	s.t.Helper()
	r, g, b, _ := want.SRGB()
	for x := range 2 {
		if got := p.RGBAAt(side/2+int(at.X)-x, side/2-int(at.Y)-1); !near(got, color.RGBA{R: r, G: g, B: b}) {
			s.t.Errorf("%s is %v, want %v", fmt.Sprintf(what, args...), render.RGB(got.R, got.G, got.B), want)
			return
		}
	}
}

func (s *stage) expectRow(p rendertest.Picture, row int, want render.Color, what string) {
	s.t.Helper()
	for i, k := range kinds {
		s.expect(p, cell(i, row), want, "%s: the %s", what, k.name)
	}
}

// run shares the stage between subtests, since a device and its shaders are most of the cost.
func (s *stage) run(name string, test func(s *stage)) {
	s.t.Run(name, func(t *testing.T) {
		own := *s
		own.t = t
		own.clear()
		test(&own)
	})
}

func TestPicture(t *testing.T) {
	s := newStage(t)
	s.run("order", testOrder)
	s.run("draw calls", testDrawCalls)
	s.run("materials in each setting", testMaterialsInEachSetting)
	s.run("each kind as a mask", testEachKindAsAMask)
	s.run("multiply over nothing", testMultiplyOverNothing)
	s.run("a camera's image", testCamerasImage)
	s.run("what a material is given", testSurface)
	s.run("changes", testChanges)
	s.run("unused features", testUnusedFeatures)
	s.run("motion", testMotion)
	s.run("steady frame", testSteadyFrame)
	s.run("history", testHistory)
	s.run("lingering particles", testLingeringParticles)
	// This one leaves an error behind.
	s.run("reload", testReload)
}
