package mesh_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
	"github.com/weft-engine/weft/packages/sprite"
)

func start(t *testing.T, flags []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(flags, packages...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return app
}

func material(app *core.App, path string) (*mesh.Material, error) {
	materials := assets.NewOf[mesh.Material](app.World())
	return materials.Wait(materials.Handle(path))
}

func TestAMaterialFileReadsTheSameFromAPack(t *testing.T) {
	img := texels(2, rgba(255, 0, 0, 128), rgba(9, 99, 199, 255))
	app := start(t, nil, sprite.Package{}, files{
		"art/a.png": {Data: encoded(img)},
		"art/a.surface.json": {Data: []byte("\ufeff{\r\n// Gold.\r\n" + `"version": 1, "Color": "#ffcc00", "metallic": 1, "alpha": "mask", "colorMap": "a.png",
			"emissionMap": null, "normalMap": {"image": "art\\A.png", "scale": {"x": 2, "y": 3}, "wrapV": "mirror", "secondUVs": true},}`)},
	})
	library, packed := archetypes.Resource[assets.Library](app.World()), new(bytes.Buffer)
	list, err := library.Files()
	if err == nil {
		err = pack.Write(packed, list, library.Examine)
	}
	path := filepath.Join(t.TempDir(), "assets.pack")
	if err != nil || os.WriteFile(path, packed.Bytes(), 0o600) != nil {
		t.Fatal(err)
	}
	for _, app := range []*core.App{app, start(t, []string{"--assets", path}, mesh.Package{})} {
		got, err := material(app, "art/a.surface.json")
		if err != nil {
			t.Fatal(err)
		}
		// Adding a model makes the same mipmaps.
		texture, _ := mesh.NewTexture(img)
		other, _ := mesh.NewTexture(img)
		want := &mesh.Material{
			Color: core.RGB(255, 204, 0), Metallic: 1, Roughness: 1, Alpha: mesh.Mask, ColorMap: mesh.Map{Texture: texture},
			NormalMap: mesh.Map{Texture: other, Scale: geom.Vec2{X: 2, Y: 3}, WrapV: mesh.Mirror, SecondUVs: true},
		}
		if _, err := mesh.NewModels(app.World()).Add("m", mesh.Of(card(1), want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the material is %+v, want %+v: %v", got, want, err)
		}
	}
}

func TestABadMaterialFileSaysWhereAndWhy(t *testing.T) {
	whole := encoded(checks(rgba(0, 0, 0, 0), rgba(1, 1, 1, 1)))
	all := files{"cut.png": {Data: whole[:len(whole)/2]}, "words.png": {Data: []byte("words")}}
	cases := [][2]string{
		{`"roughnes": 1`, `"roughness"`},
		{`"metallic": 2`, "metallic: 2 is above the maximum"},
		{`"alpha": "glass"`, "blend"},
		{`"version": 2`, "the version is 2"},
		{`"colorMap": 3`, "colorMap: expected the path of an image"},
		{`"colorMap": {"nearest": true}`, "colorMap: expected the path of an image"},
		{`"colorMap": {"image": "cut.png", "wrapU": "tile"}`, "colorMap.wrapU"},
		{`"colorMap": "none.png"`, "none.png"},
		{`"colorMap": "cut.png"`, "cut.png: the PNG"},
		{`"normalMap": "words.png"`, "words.png: the image is neither"},
	}
	name := func(i int) string { return string(rune('a'+i)) + ".surface.json" }
	for i, c := range cases {
		file := *all["words.png"]
		file.Data = []byte("{\n" + c[0] + "}")
		all[name(i)] = &file
	}
	app := start(t, nil, all)
	for i, c := range cases {
		if _, err := material(app, name(i)); err == nil || !strings.Contains(err.Error(), name(i)+":2") || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: the error is %v, want line 2 and %q", c[0], err, c[1])
		}
	}
	models := mesh.NewModels(app.World())
	if _, err := models.Wait(models.Handle("words.png")); err == nil || !strings.Contains(err.Error(), "add gltf.Package") {
		t.Errorf("a model with no loader gives %v", err)
	}
}

func TestASceneNamesModelsAndIsChecked(t *testing.T) {
	scene := func(shape string) []byte {
		return []byte(`{"version": 1, "entities": [{"components": {"mesh.Mesh": {"model": "torus", "material": "a.surface.json", "shape": ` + shape + `}}}]}`)
	}
	all := files{"a.surface.json": {Data: []byte("{}")}, "good.scene.json": {Data: scene("0")}, "bad.scene.json": {Data: scene("1")}}
	app := start(t, []string{"--scene", "good.scene.json"}, all)
	var dump bytes.Buffer
	if err := app.Dump(&dump); err != nil || !strings.Contains(dump.String(), `"torus"`) || !strings.Contains(dump.String(), `"a.surface.json"`) {
		t.Errorf("the dump is %s: %v", &dump, err)
	}
	problems := archetypes.Resource[assets.Library](app.World()).Check(nil)
	if len(problems) != 1 || !strings.Contains(problems[0].Error(), "bad.scene.json") || !strings.Contains(problems[0].Error(), "torus has no shape 1") {
		t.Errorf("the check finds %v", problems)
	}
}

func TestShapesAreValidatedAndSimplified(t *testing.T) {
	parts := []mesh.Part{{Geometry: geometry.Torus(1, 0.3, 32)}, {Geometry: card(1), Material: &mesh.Material{}}}
	shape := mesh.Shape{Parts: parts}.Simplified()
	last := mesh.Level{Parts: parts}
	for i, level := range shape.Levels {
		if 2*level.Parts[0].Geometry.Triangles() > last.Parts[0].Geometry.Triangles() || level.Error <= last.Error || level.Parts[1] != parts[1] {
			t.Errorf("level %d has %d triangles and an error of %g", i, level.Parts[0].Geometry.Triangles(), level.Error)
		}
		last = level
	}
	if len(shape.Levels) < 3 || shape.Levels[0].Error > 0.06 {
		t.Errorf("the levels are %+v", shape.Levels)
	}
	for want, spoilt := range map[string]mesh.Shape{
		"shape 1: part 0 has no geometry": {Parts: []mesh.Part{{}}},
		"level 1: its error is 1":         {Levels: []mesh.Level{{Error: 2}, {Error: 1}}},
		"8 levels":                        {Levels: make([]mesh.Level, 8)},
	} {
		if err := (&mesh.Model{Shapes: []mesh.Shape{shape, spoilt}}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
