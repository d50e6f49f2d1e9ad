package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/zstd"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	options := []cmp.Option{cmpopts.IgnoreUnexported(tilemap.Layer{}, tilemap.Level{}), cmpopts.IgnoreTypes(tilemap.Place{}, tilemap.Grid[tilemap.Tile]{}, tilemap.Grid[int32]{}),
		cmpopts.EquateApprox(0, 1e-4), cmpopts.EquateEmpty()}
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

type files map[string]string

// write adds a sheet of a red and a green tile, and its tileset.
func (f files) write(t testing.TB, dir string) string {
	sheet := image.NewPaletted(image.Rect(0, 0, 16, 8), color.Palette{color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}})
	for i := range sheet.Pix {
		sheet.Pix[i] = uint8(i / 8 % 2)
	}
	var picture strings.Builder
	must(t, png.Encode(&picture, sheet))
	all := files{"sheet.png": picture.String(), "set.tsx": `<tileset name="set" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>`}
	maps.Copy(all, f)
	for name, text := range all {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func (f files) start(t testing.TB, flags ...string) *core.App {
	app, err := core.New(append(flags, "--assets", f.write(t, t.TempDir())), game{})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func load(t *testing.T, app *core.App, name string) *tilemap.Source {
	t.Helper()
	sources := assets.NewOf[tilemap.Source](app.World())
	s, err := sources.Wait(sources.Handle(name))
	must(t, err)
	return s
}

// tmx returns a map of two cells, whose body starts on line 3.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">` + "\n" + `<tileset firstgid="1" source="set.tsx"/>` + "\n" + body + "</map>"
}

func layer(data string) string {
	return tmx(`<layer name="a" width="2" height="1">` + data + "</layer>")
}

func packed(compression string, cells []byte) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "":
		return base64.StdEncoding.EncodeToString(cells)
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	default:
		w, _ = zstd.NewWriter(&out, zstd.WithEncoderLevel(zstd.SpeedFastest))
	}
	_, _ = w.Write(cells)
	_ = w.Close()
	return packed("", out.Bytes())
}

func inBase64(compression, text string) string {
	return layer(`<data encoding="base64" compression="` + compression + `">` + text + "</data>")
}

func encodings() files {
	const json = `{"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
		"layers": [{"type": "tilelayer", "width": 2, "height": 1, %s}]}`
	cells := binary.LittleEndian.AppendUint32([]byte{1, 0, 0, 0}, 0x80000002)
	f := files{
		"csv.tmx":   layer("<data encoding=\"csv\">\r\n1, 2147483650\r\n</data>"),
		"plain.tmx": "\xef\xbb\xbf<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><!DOCTYPE map SYSTEM \"map.dtd\">" + layer(`<data><tile gid="1"/><tile gid="2147483650"/></data>`),
		"array.tmj": fmt.Sprintf(json, `"data": [1.0, 2147483650]`),
	}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		f["x"+c+".tmx"] = inBase64(c, "\n  "+packed(c, cells)+"\n")
		f["x"+c+".json"] = fmt.Sprintf(json, `"encoding": "base64", "compression": "`+c+`", "data": "`+packed(c, cells)+`"`)
	}
	return f
}

func TestEveryEncoding(t *testing.T) {
	app := encodings().start(t)
	for name := range encodings() {
		equal(t, name, maps.Collect(load(t, app, name).Levels[0].Layers[0].Tiles.All()), map[tilemap.Cell]tilemap.Tile{{}: 1, {X: 1}: 2 | tilemap.FlipX})
	}
}

const everythingXML = `<map orientation="hexagonal" width="3" height="2" tilewidth="9" tileheight="8" hexsidelength="4" staggeraxis="x" staggerindex="even"
  infinite="1" renderorder="left-up" class="cave" backgroundcolor="#102030" parallaxoriginx="5" parallaxoriginy="6">
<tileset firstgid="3" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="2"/><image source="../sheet.png" trans="ff00ff"/><transformations hflip="1" rotate="1"/>
 <tile id="1" type="wall" probability="0"><animation><frame tileid="0" duration="70"/></animation>
  <objectgroup><object x="1" y="2" width="4" height="2"><ellipse/></object><object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile>
 <wangsets><wangset name="w" type="edge"><wangcolor name="c" color="#ff0000" probability="2"/><wangtile tileid="1" wangid="1,0,0,0,1,0,0,0"/></wangset></wangsets>
</tileset>
<group name="g" offsetx="1" offsety="2" opacity="0.5" tintcolor="#ff0000" parallaxx="0.5" visible="0">
 <properties><property name="ySort" type="bool" value="true"/></properties>
 <layer name="a" offsetx="10" opacity="0.5" parallaxx="0.5" tintcolor="#80ffffff" mode="add" width="3" height="2">
  <properties><property name="c" type="class"><properties><property name="tint" type="color" value="#80ff0000"/></properties></property>
   <property name="l" type="list"><item type="int" value="4"/><item type="file" value="x.png"/></property><property name="s">two
lines</property></properties>
  <data encoding="csv"><chunk x="-33" y="-1" width="2" height="1">0,4</chunk></data></layer>
</group>
<imagelayer name="a" repeatx="1"><image source="../sheet.png"/></imagelayer>
</map>`

const everythingJSON = `{"type": "map", "orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 9, "tileheight": 8, "hexsidelength": 4, "staggeraxis": "x",
"staggerindex": "even", "infinite": true, "renderorder": "left-up", "class": "cave", "backgroundcolor": "#102030", "parallaxoriginx": 5, "parallaxoriginy": 6,
"tilesets": [{"firstgid": 3, "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 2, "columns": 2, "tilerendersize": "grid", "fillmode": "preserve-aspect-fit",
 "tileoffset": {"x": 1, "y": 2}, "image": "..\\sheet.png", "transparentcolor": "#ff00ff", "transformations": {"hflip": true, "rotate": true},
 "tiles": [{"id": 1, "type": "wall", "probability": 0, "animation": [{"tileid": 0, "duration": 70}], "objectgroup": {"objects": [
  {"x": 1, "y": 2, "width": 4, "height": 2, "ellipse": true}, {"x": 0, "y": 8, "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 8, "y": -8}]}]}}],
 "wangsets": [{"name": "w", "type": "edge", "colors": [{"name": "c", "color": "#ff0000", "probability": 2}], "wangtiles": [{"tileid": 1, "wangid": [1,0,0,0,1,0,0,0]}]}]}],
"layers": [{"type": "group", "name": "g", "offsetx": 1, "offsety": 2, "opacity": 0.5, "tintcolor": "#ff0000", "parallaxx": 0.5, "visible": false,
 "properties": {"ySort": true}, "layers": [{"type": "tilelayer", "name": "a", "offsetx": 10, "opacity": 0.5, "parallaxx": 0.5, "tintcolor": "#80ffffff", "mode": "add",
  "properties": [{"name": "c", "type": "class", "value": {"tint": "#80ff0000"}}, {"name": "s", "type": "string", "value": "two\nlines"},
   {"name": "l", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "file", "value": "x.png"}]}],
  "chunks": [{"x": -33, "y": -1, "width": 2, "height": 1, "data": [0, 4]}]}]},
 {"type": "imagelayer", "name": "a", "repeatx": true, "image": "../sheet.png"}]}`

func TestBothFormsGiveOneModel(t *testing.T) {
	app := files{"maps/a.tmx": everythingXML, "maps/a.json": everythingJSON}.start(t)
	sheet, g := sprite.ImageNamed("sheet.png"), tilemap.Geometry{Orientation: tilemap.Hexagonal, Width: 8, Height: 8, Side: 4, StaggerX: true, StaggerEven: true}
	for _, name := range []string{"maps/a.tmx", "maps/a.json"} {
		s := load(t, app, name)
		equal(t, name, s.Tilesets, []*tilemap.Tileset{{
			Name: "t", First: 3, Image: sheet, Width: 8, Height: 8, Count: 2, Columns: 2, Transparent: render.RGB(255, 0, 255), Offset: geom.Vec2{X: 1, Y: -2},
			FitCell: true, KeepShape: true, MayFlipX: true, MayTurn: true,
			Tiles: map[int]*tilemap.TileInfo{1: {Class: "wall", Probability: -1, Frames: []tilemap.Frame{{Milliseconds: 70}}, Shapes: []tilemap.TileShape{
				{Position: geom.Vec2{X: 3, Y: 5}, Shape: tilemap.Shape{Kind: tilemap.Ellipse, Size: geom.Vec2{X: 4, Y: 2}}},
				{Shape: tilemap.Shape{Kind: tilemap.Polygon, Points: []geom.Vec2{{}, {X: 8}, {X: 8, Y: 8}}}},
			}}},
			WangSets: []tilemap.WangSet{{Name: "w", Edges: true, Colors: []tilemap.WangColor{{Name: "c", Color: render.RGB(255, 0, 0), Probability: 2}},
				Tiles: []tilemap.WangTile{{ID: 1, Colors: [8]uint8{0: 1, 4: 1}}}}},
		}})
		equal(t, name, s.Levels, []*tilemap.Level{{
			Class: "cave", Geometry: g, Leftwards: true, Upwards: true, Background: render.RGB(16, 32, 48), ParallaxOrigin: geom.Vec2{X: 5, Y: -6},
			Bounds: geom.Rect{Min: geom.Vec2{X: -32*6 + 11, Y: -6}, Max: geom.Vec2{X: -32*6 + 19, Y: 2}},
			Layers: []*tilemap.Layer{{
				Name: "a", Groups: []string{"g"}, Geometry: g, Offset: geom.Vec2{X: 11, Y: -2}, Follow: geom.Vec2{X: 0.75}, Fade: 0.75, Hidden: true, YSort: true,
				Tint: render.Color{R: 1, A: 128.0 / 255}, Material: render.Additive,
				Properties: schema.ValueOf(map[string]any{"c": map[string]any{"tint": "#ff000080"}, "l": []any{4, "maps/x.png"}, "s": "two\nlines"}),
			}, {Name: "a#2", Geometry: g, Z: 1001, Tint: render.RGB(255, 255, 255), Picture: &tilemap.Picture{Image: sheet, RepeatX: true}}},
		}})
		equal(t, name, s.Levels[0].Layers[0].Tiles.At(tilemap.Cell{X: -32, Y: -1}), tilemap.Tile(4))
	}
}

func object(inside string) string {
	return tmx("<objectgroup><object id=\"1\"><properties>\n" + inside + "</properties></object></objectgroup>")
}

func mistakes() map[string]string {
	two, bomb := []byte{1, 0, 0, 0, 1, 0, 0, 0}, make([]byte, 1<<22)
	return map[string]string{
		tmx(`<tileset firstgid="9" source="sat.tsx"/>`):                `:3: tileset: there is no asset "sat.tsx"`,
		tmx(`<tileset firstgid="9" source="blind.tsx"/>`):              `blind.tsx:2: image: there is no asset "gone.png"`,
		tmx(`<tileset firstgid="9" source="loop.tx"/>`):                ":3: loop.tx is a template, and no tileset",
		tmx(`<tileset firstgid="1" source="set.tsx"/>`):                ":3: firstgid: 1 is not above",
		tmx(`<imagelayer><image source="C:\art\a.png"/></imagelayer>`): "the path is absolute",
		layer("<data encoding=\"csv\">\n1,\n3</data>"):                 `:5: the layer "a": cell (1, 0) has tile 3, which no tileset has`,
		layer(`<data encoding="csv">1</data>`):                         ":3: the layer \"a\": the data ends after 1 of 2 cells",
		layer(`<data encoding="csv">1,1,1</data>`):                     "more than its 2 cells",
		layer(`<data encoding="csv">1,-1</data>`):                      `"-1" is no tile's number`,
		layer(""):                                                                             "has no data",
		inBase64("", packed("", two[:7])):                                                     "cut short, after 1 of 2",
		inBase64("", "!"):                                                                     "damaged",
		inBase64("zlib", packed("zlib", two)[:12]):                                            "cut short",
		inBase64("zlib", packed("gzip", two)):                                                 "damaged",
		inBase64("zlib", packed("zlib", bomb)):                                                "more than its 2 cells",
		inBase64("gzip", packed("gzip", bomb)):                                                "more than its 2 cells",
		inBase64("zstd", packed("zstd", bomb)):                                                "more than its 2 cells",
		inBase64("lzma", ""):                                                                  `compression: "lzma" is not supported`,
		tmx(`<layer width="99999" height="99999"><data/></layer>`):                            ":3: the map's layers have more than",
		tmx(`<group offsetx="NaN"/>`):                                                         `:3: offsetx: "NaN" is no number`,
		tmx(strings.Repeat("<group>", 300)):                                                   "more than 200 deep",
		tmx("<group>")[:125]:                                                                  ":3: the file ends too soon",
		strings.Replace(tmx(""), "orthogonal", "oblique", 1):                                  `:1: orientation: "oblique" is not supported`,
		tmx(`<objectgroup><object gid="7"/></objectgroup>`):                                   ":3: the object has tile 7",
		tmx(`<objectgroup><object template="loop.tx"/></objectgroup>`):                        "loop.tx:2: templates name each other in a cycle",
		tmx(`<objectgroup><object template="wrong.tx"/></objectgroup>`):                       `wrong.tx:2: game.Door.speed: 99 is above the maximum`,
		object(`<property name="game.Dor.speed" value="1"/>`):                                 `:4: there is no component "game.Dor"; did you mean "game.Door"`,
		object(`<property name="game.Door.sped" value="1"/>`):                                 `:4: game.Door: unknown field "sped"; did you mean "speed"`,
		object(`<property name="prefab" value="gone.prefab.json"/>`):                          `:4: prefab: there is no asset`,
		object(`<property name="prefab" value="bad.prefab.json"/>`):                           `bad.prefab.json:2: `,
		object(`<property name="n" type="int" value="many"/>`):                                `:4: n: "many" is no number`,
		"{\"type\": \"map\", \"layers\": [],\n\"tilewidth\": 0, \"width\": 1, \"height\": 1}": ":2: tilewidth: \"0\" is no whole number",
		"": "empty",

		object(`<property name="other.Thing.x" value="1"/>`):    "warning: :4: other.Thing is of a package that is not linked",
		object(`<property name="to" type="object" value="9"/>`): "warning: :4: a property refers to object 9",
		tmx(`<group mode="overlay"/>`):                          `warning: :3: the blend mode "overlay" is not supported`,
		tmx(`<meshlayer/>`):                                     `warning: :3: "meshlayer" in a map is not supported`,
		tmx(`<imagelayer><image><data/></image></imagelayer>`):  "warning: :3: embedded images are not supported",
	}
}

func neighbours() files {
	return files{
		"blind.tsx":       "<tileset tilewidth=\"8\" tileheight=\"8\">\n<image source=\"gone.png\"/></tileset>",
		"loop.tx":         "<template>\n<object template=\"loop.tx\"/></template>",
		"wrong.tx":        "<template><object><properties>\n<property name=\"game.Door.speed\" type=\"int\" value=\"99\"/></properties></object></template>",
		"bad.prefab.json": "{\"entities\": [\n7]}",
	}
}

func TestMistakes(t *testing.T) {
	f, wanted := neighbours(), map[string]string{}
	for text, want := range mistakes() {
		name := fmt.Sprintf("m%d.tmx", len(wanted))
		f[name], wanted[name] = text, want
	}
	library := archetypes.Resource[assets.Library](f.start(t).World())
	for name, want := range wanted {
		x, err := library.Examine(name)
		if err == nil && len(x.Warnings) == 1 {
			err = x.Warnings[0]
		}
		if err == nil || !strings.Contains(strings.Replace(err.Error(), name, "", 1), want) || assets.IsWarning(err) != strings.HasPrefix(want, "warning") {
			t.Errorf("%.300s\ngives %v\nwant %s", f[name], err, want)
		}
	}
}

func TestAMapIsAScene(t *testing.T) {
	dir := files{"a.tmx": strings.Replace(tmx(`<layer width="2" height="1"><data encoding="csv">0,1</data></layer>
		<objectgroup><object gid="2" x="0" y="8" width="16" height="4" rotation="90"/></objectgroup>`), "<map", `<map backgroundcolor="#0000ff"`, 1)}.write(t, t.TempDir())
	shot := rendertest.StartWith(t, []string{"--size", "64x64", "--scene", filepath.Join(dir, "a.tmx")}, tiled.Package{}).Shot()
	shot.ExpectOnly(image.Rect(32, 28, 40, 36), render.RGB(255, 0, 0))
	// It has turned clockwise about its bottom left corner.
	shot.ExpectOnly(image.Rect(24, 36, 28, 52), render.RGB(0, 255, 0))
	shot.Expect(image.Rect(0, 0, 64, 28), render.RGB(0, 0, 255), 0)
}

func FuzzMap(f *testing.F) {
	for _, text := range encodings() {
		f.Add(text)
	}
	for _, text := range []string{everythingXML, everythingJSON, village} {
		f.Add(strings.ReplaceAll(text, "../", ""))
	}
	library, file := archetypes.Resource[assets.Library](villageFiles().start(f).World()), new(fstest.MapFile)
	library.Mount(fstest.MapFS{"fuzz.tmx": file})
	f.Fuzz(func(t *testing.T, text string) {
		file.Data = []byte(text)
		if _, err := library.Examine("fuzz.tmx"); err != nil && strings.Contains(err.Error(), "panicked") {
			t.Fatal(err)
		}
	})
}
