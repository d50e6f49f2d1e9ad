package sheets_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sheets"
)

func (g *rig) library() *assets.Library { return archetypes.Resource[assets.Library](g.World()) }

func TestTheCorpusGivesItsFacts(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	data, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	must(t, err)
	var expected map[string]map[string]any
	must(t, json.Unmarshal(data, &expected))
	g, checked := start(t, files(), "--assets", corpus), 0
	for name, want := range expected {
		if !strings.HasSuffix(name, ".json") || !strings.HasPrefix(name, "aseprite/") && !strings.HasPrefix(name, "texturepacker/") {
			continue
		}
		x, err := g.library().Examine(name)
		must(t, err)
		facts, err := x.Inspect()
		must(t, err)
		data, err = json.Marshal(facts)
		must(t, err)
		var got map[string]any
		must(t, json.Unmarshal(data, &got))
		for key, value := range want {
			if !reflect.DeepEqual(got[key], value) || len(x.Warnings) > 0 {
				t.Errorf("%s: %s is %v, want %v; %v", name, key, got[key], value, x.Warnings)
			}
		}
		checked++
	}
	if checked < 6 {
		t.Errorf("only %d files were checked", checked)
	}
}

func cell(name string, x int, more string) string {
	return fmt.Sprintf(`{"filename": %q, "frame": {"x": %d, "y": 0, "w": 4, "h": 4}%s}`, name, x, more)
}

func TestOtherLayouts(t *testing.T) {
	fs := files()
	for name, text := range map[string]string{
		"art/a.json": `{"frames": [` + cell("run_10.png", 12, "") + "," + cell("run_2.png", 8, "") + "," + cell("rock1.png", 0, "") +
			`], "meta": {"image": "hero.png", "related_multi_packs": ["b.json"]}}`,
		"art/b.json":      `{"frames": [` + cell("run_1.png", 4, "") + `], "meta": {"image": "hero.png", "related_multi_packs": ["a.json"]}}`,
		"art/phaser.json": `{"textures": [{"image": "hero.png", "frames": [` + cell("fly/01", 8, "") + `]}, {"image": "hero.png", "frames": [` + cell("fly/02", 4, "") + `]}]}`,
		"grid.sheet.json": `{"version": 1, "image": "art/hero.png", "grid": {"width": 3, "height": 3, "spacing": 1, "columns": 4, "rows": 2},
			"clips": [{"name": "hop", "frames": [7, 1], "seconds": [0.2, 0.1]}]}`,
		"more.sheet.json": `{"import": "art/hero.json", "clips": [{"name": "walk", "fps": 5, "repeat": 1}, {"name": "new", "from": 2, "to": 3}]}`,
	} {
		fs[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g := start(t, fs)
	all := assets.NewOf[sheets.Sheet](g.World())
	for _, c := range []struct{ file, clip, frame, want string }{
		{"art/a.json", "run", "", "1231"}, {"art/b.json", "", "run_10", "3"}, {"art/phaser.json", "fly", "", "212"},
		{"grid.sheet.json", "hop", "", "3313"}, {"more.sheet.json", "walk", "", "11223333"}, {"more.sheet.json", "new", "", "232"},
	} {
		h := all.Handle(c.file)
		_, err := all.Wait(h)
		must(t, err)
		must(t, g.Step(1))
		g.expect(g.World().Spawn(sheets.Animator{Sheet: h, Clip: c.clip, Frame: c.frame}), c.want)
	}
	if got := fmt.Sprint(g.call("sheets.clips", map[string]any{"sheet": "art/a.json"})); got != "[run]" {
		t.Errorf("the clips are %s", got)
	}
}

func TestMistakesHaveTheirLines(t *testing.T) {
	export := func(frame, meta string) string {
		return "{\"frames\": [\n" + frame + "],\n\"meta\": {\"image\": \"art/hero.png\", " + meta + "}}"
	}
	own := "{\"image\": \"art/hero.png\",\n\"grid\": {\"width\": 4, \"height\": 4, \"columns\": %d},\n\"clips\": [%s]}"
	graph := "{\"parameters\": {\"speed\": 0}, \"states\": [{\"name\": \"idle\"}],\n\"transitions\": [%s]}"
	good, fs := cell("a", 0, ""), files()
	g := start(t, fs)
	for i, c := range [][3]string{
		{"json", export(cell("a", 14, ""), ""), `:2: frame 0 "a" reaches to 18, 4, but its image is 16 by 8`},
		{"json", export(cell("a", -1, ""), ""), `:2: x must be a number from 0`},
		{"json", export(cell("a", 0, `, "sourceSize": {"w": 0, "h": 3}`), ""), `:2: frame 0 "a": its whole size`},
		{"json", export(cell("a", 0, `, "vertices": [[0, 0]]`), ""), `:2: polygon packing is not supported`},
		{"json", export("", ""), `:1: it has no frames`},
		{"json", strings.Replace(export(good, ""), "hero", "villain", 1), `:3: `},
		{"json", export(good, `"size": {"w": 9, "h": 9}`), `:3: art/hero.png is 16 by 8, but was 9 by 9`},
		{"json", export(good, `"frameTags": [{"name": "t", "from": 0, "to": 1}]`), `:3: the tag "t" goes from frame 0 to 1`},
		{"json", export(good, `"frameTags": [{"from": 0, "to": 0, "direction": "pingpog"}]`), `did you mean "pingpong"`},
		{"json", export(good, `"related_multi_packs": ["gone.json"]`), `:3: `},
		{"sheet.json", fmt.Sprintf(own, 5, ""), `:2: frame 4 "" reaches to 20`},
		{"sheet.json", fmt.Sprintf(own, 0, ""), `:2: the grid: it needs`},
		{"sheet.json", fmt.Sprintf(own, 4, `{"name": "c", "to": 4}`), `:3: clip "c": there is no frame 4`},
		{"sheet.json", fmt.Sprintf(own, 4, `{"name": "c", "events": [{"at": 1}]}`), `:3: clip "c": the event`},
		{"machine.json", fmt.Sprintf(graph, `{"to": "idel"}`), `:2: transitions.0: no state "idel"; did you mean "idle"?`},
		{"machine.json", fmt.Sprintf(graph, `{"to": "idle", "when": "sped > 1"}`), `did you mean "speed"?`},
		{"machine.json", fmt.Sprintf(graph, `{"to": "idle", "when": "speed or speed"}`), `is not a condition`},
	} {
		name := fmt.Sprint("bad", i, ".", c[0])
		g.library().Mount(fstest.MapFS{name: {Data: []byte(c[1])}})
		x, err := g.library().Examine(name)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(x.Warnings)
		}
		if !strings.Contains(got, c[2]) || !strings.Contains(got, name) {
			t.Errorf("%s gives %s, want %s", name, got, c[2])
		}
	}
}

func FuzzLoad(f *testing.F) {
	fs := files()
	f.Add(fs["art/hero.json"].Data)
	f.Add(fs["hero.machine.json"].Data)
	f.Add([]byte(`{"import": "art/hero.json", "frames": [{"region": {"width": 1, "height": 1}, "image": "art/hero.png"}], "clips": [{"name": "walk", "names": ["4"]}]}`))
	fuzzed := &fstest.MapFile{}
	fs["a.sheet.json"], fs["a.machine.json"] = fuzzed, fuzzed
	g := start(f, fs)
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzed.Data = data
		for _, name := range []string{"a.sheet.json", "a.machine.json"} {
			if _, err := g.library().Examine(name); err != nil && (strings.Contains(err.Error(), "runtime error") || !strings.Contains(err.Error(), ".json")) {
				t.Error(err)
			}
		}
	})
}

// FuzzPacked starts from TexturePacker's forms, as a file that is its own second page too.
func FuzzPacked(f *testing.F) {
	const packed = `"frame": {"x": 1, "y": 2, "w": 5, "h": 3}, "rotated": true, "trimmed": true, "spriteSourceSize": {"x": 2, "y": 1, "w": 5, "h": 3}, "sourceSize": {"w": 12, "h": 8}`
	f.Add(`{"frames": {"run_1.png": {` + packed + `, "anchor": {"x": 0.25, "y": 1}, "borders": {"left": 1, "top": 1, "right": 1, "bottom": 1}}},
		"animations": {"run": ["run_1.png"]}, "meta": {"image": "hero.png", "size": {"w": 16, "h": 8}, "scale": "0.5", "related_multi_packs": ["hero.json", "a.json"]}}`)
	f.Add(`{"textures": [{"image": "hero.png", "normalMap": "hero.png", "scale": 1, "frames": [{"filename": "fly/01", ` + packed + `,
		"scale9Borders": {"x": 1, "y": 1, "w": 2, "h": 2}}, {"filename": "fly/02", ` + packed + `, "vertices": [[0, 0]]}]}], "meta": {"app": "a"}}`)
	fs, fuzzed := files(), new(fstest.MapFile)
	fs["art/a.json"], fs["art/a.sheet.json"] = fuzzed, fuzzed
	g := start(f, fs)
	f.Fuzz(func(t *testing.T, text string) {
		fuzzed.Data = []byte(text)
		examined, err := g.library().Examine("art/a.sheet.json")
		if err == nil {
			_, err = examined.Inspect()
		}
		if err != nil && (strings.Contains(err.Error(), "loader panicked") || !strings.Contains(err.Error(), ".json")) {
			t.Fatal(err)
		}
	})
}
