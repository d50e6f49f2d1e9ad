package tiled_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// FuzzPart loads a tileset or a template on its own, and through maps that use it.
func FuzzPart(f *testing.F) {
	village := villageFiles()
	f.Add(village["parts/chest.tx"])
	f.Add(village["parts/own.tsj"])
	f.Add(`{"type": "template", "tileset": {"firstgid": 1, "source": "own.tsj"}, "object": {"gid": 2, "rotation": 9, "polygon": [{"x": 0, "y": 1}], "text": {"text": "a"}}}`)
	f.Add(`<tileset tilewidth="4" tileheight="4" tilecount="4" columns="2" margin="0" spacing="0"><tileoffset x="1" y="2"/><image source="../sheet.png" trans="ff00ff"/>
		<tile id="1" probability="2"><animation><frame tileid="0" duration="9"/></animation><objectgroup><object x="1" width="2" height="2"><ellipse/></object></objectgroup></tile>
		<wangsets><wangset name="a" type="corner"><wangcolor name="b" probability="1"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>`)
	f.Add(`{"type": "tileset", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 1, "image": "../sheet.png", "x": 1, "width": 2, "height": 2, "animation": [{"tileid": 1, "duration": 5}]}],
		"wangsets": [{"name": "a", "type": "edge", "colors": [{"name": "b"}], "wangtiles": [{"tileid": 1, "wangid": [1, 0, 1, 0, 1, 0, 1, 0]}]}]}`)
	library, file := archetypes.Resource[assets.Library](village.start(f).World()), new(fstest.MapFile)
	library.Mount(fstest.MapFS{
		"parts/fuzz.tsx":    file,
		"fuzz-tileset.tmx":  {Data: []byte(tmx(`<tileset firstgid="9" source="parts/fuzz.tsx"/><layer><data encoding="csv">9,10</data></layer>`))},
		"fuzz-template.tmx": {Data: []byte(tmx(`<objectgroup><object id="1" template="parts/fuzz.tsx"/></objectgroup>`))},
	})
	f.Fuzz(func(t *testing.T, text string) {
		file.Data = []byte(text)
		for _, name := range []string{"parts/fuzz.tsx", "fuzz-tileset.tmx", "fuzz-template.tmx"} {
			if _, err := library.Examine(name); err != nil && (!strings.Contains(err.Error(), "fuzz") || strings.Contains(err.Error(), "loader panicked")) {
				t.Fatalf("%s: %v", name, err)
			}
		}
	})
}
