package scene_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/systems/transform"
)

// plainForms has a resource, a parent by name, fields that are left out, an enum, colours and a path.
const plainForms = `{
  "version": 1,
  "resources": {
    "game.Rules": {"sky": "#3366cc"}
  },
  "entities": [
    {
      "name": "post",
      "components": {
        "transform.Position": {"x": -50, "y": 0},
        "game.Stats": {"mood": "cross", "speed": 0.6}
      }
    },
    {"name": "board", "parent": "post", "components": {"game.Sign": {"note": "hello.txt", "ink": "#ffffff80"}}}
  ]
}
`

func TestPlainForms(t *testing.T) {
	g := start(t, files{mainScene: plainForms, "hello.txt": "Hello"})
	post, board := g.one("post"), g.one("board")
	equal(t, *g.rules(), Rules{Gravity: 10, Sky: core.RGB(0x33, 0x66, 0xcc)})
	equal(t, get[transform.Position](g, post), transform.Position{X: -50})
	equal(t, get[Stats](g, post), Stats{HP: 10, Speed: 0.6, Mood: 1})
	equal(t, g.parent(board), post)
	equal(t, get[transform.Position](g, board), transform.Position{})
	sign := get[Sign](g, board)
	equal(t, sign.Ink.String(), "#ffffff80")
	equal(t, assets.NewOf[Note](g.World()).Get(sign.Note), &Note{"Hello"})
	equal(t, g.problems(), "[]")
}

func TestEmptyScenes(t *testing.T) {
	for _, text := range []string{
		`{}`, `{"entities": null, "resources": null, "versions": null, "assets": null}`,
		`{"$schema": "scene.schema.json", "$comment": "Nothing yet.", "version": 1.0, "entities": []}`,
	} {
		equal(t, start(t, files{mainScene: text}).World().Len(), 0)
	}
	blank := entities(`{}`, `{"name": null, "id": null, "components": null, "prefab": null, "overrides": {}, "$comment": "x"}`)
	equal(t, start(t, files{mainScene: blank}).World().Len(), 2)
}

const linked = `{
  "resources": {"game.Rules": {"boss": "last", "guards": [7, "first"]}},
  "entities": [
    {"name": "first", "follows": "last", "components": {
      "game.Aim": {"at": "last", "all": [7, null, "first", "a/b"], "byName": {"twin": 8, "digits": "7"}, "maybe": 7},
      "game.Hooked": {"targets": ["last"]}
    }},
    {"name": "twin", "id": 7}, {"name": "twin", "id": 8}, {"name": "7"}, {"name": "a/b"}, {"name": "last"}
  ]
}`

func TestEachCopyOfASceneHasItsOwnReferences(t *testing.T) {
	g := start(t, files{mainScene: linked})
	g.call("addScene", mainScene)
	for i, first := range g.all("first") {
		last, twins := g.all("last")[i], g.all("twin")[2*i:]
		equal(t, get[Aim](g, first), Aim{
			At: last, All: []entity{twins[0], 0, first, g.all("a/b")[i]},
			ByName: map[string]entity{"twin": twins[1], "digits": g.all("7")[i]}, Maybe: &twins[0],
		})
		equal(t, get[Follows](g, first).Leader, last)
		equal(t, get[Hooked](g, first).Targets, []entity{last})
	}
	equal(t, g.World().Len(), 12)
	equal(t, *g.rules(), Rules{Gravity: 10, Boss: g.all("last")[1], Guards: []entity{g.all("twin")[2], g.all("first")[1]}})
}

func TestObserversSeeTheWholeScene(t *testing.T) {
	var seen []entity
	g := start(t, files{mainScene: linked}, extra(func(r *core.Registrar) {
		core.OnAdd[Aim](r, func(_ entity, aim Aim, rules Rules, followers *archetypes.Sources[Follows]) {
			seen = append(seen, aim.At, rules.Boss)
			for e := range followers.Of(aim.At) {
				seen = append(seen, e)
			}
		})
	}))
	equal(t, seen, []entity{g.one("last"), g.one("last"), g.one("first")})
}

func TestEntitiesShareNoMemoryWithDefaults(t *testing.T) {
	g := start(t, files{mainScene: entities(`{"name": "a", "components": {"game.Bag": {}}}`, `{"name": "b", "components": {"game.Bag": {}}}`)})
	get[Bag](g, g.one("a")).Items[0] = "torch"
	equal(t, get[Bag](g, g.one("b")).Items, []string{"map"})
	g.call("restartScene", "")
	equal(t, get[Bag](g, g.one("a")).Items, []string{"map"})
}

func TestIndicesFollowTheFileAfterDespawns(t *testing.T) {
	g := start(t, files{"a.scene.json": entities(`{"name": "a"}`, `{"name": "b", "rank": 1}`, `{"name": "c"}`, `{"name": "d", "parent": "a"}`)})
	w := g.World()
	old := []entity{w.Spawn(), w.Spawn(), w.Spawn()}
	for _, i := range []int{1, 0, 2} {
		must(t, w.Despawn(old[i]))
	}
	g.call("addScene", "a.scene.json")
	equal(t, g.names(), "a b c d")
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// waysToSave returns a text as different editors and people would leave it, with everything on the same line as before.
func waysToSave(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	return map[string]string{
		"BOM": "\ufeff" + text, "CRLF": crlf, "CR": replace("\n", "\r"),
		"UTF-16LE": inUTF16(crlf, binary.LittleEndian), "UTF-16LE with BOM": inUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE": inUTF16(text, binary.BigEndian), "UTF-16BE with BOM": inUTF16("\ufeff"+text, binary.BigEndian),
		"Windows-1252":       replace("é", "\xe9", "€", "\x80"),
		"comments":           "/* A \"level\". */" + replace("\n", " // Don't.\n", ": {", ": /* , */ {"),
		"trailing commas":    replace("}", ",}", "]", " , ]"),
		"key case":           replace(`"entities"`, `"Entities"`, `"name"`, `"NAME"`, `"parent"`, `"Parent"`, `"components"`, `"Components"`, `"prefab"`, `"Prefab"`, "game.Sign", "GAME.sign", `"note"`, `"Note"`, `"cross"`, `"Cross"`),
		"path case":          replace("texts/", "TEXTS/", "units/", "Units/"),
		"double backslashes": replace("/", `\\`),
		"single backslashes": replace("/", `\`),
		"no-break spaces":    replace("  ", "\u00a0\u00a0"),
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	// With single backslashes, the first path is valid JSON that holds a tab, and the others are not valid.
	const clean = `{"entities": [
  {"name": "café €", "components": {"game.Sign": {"note": "texts/two.txt"}, "game.Stats": {"mood": "cross"}}},
  {"name": "b", "parent": "café €", "components": {"game.Sign": {"note": "texts/units/one.txt"}}},
  {"prefab": "units/orc.prefab.json"}
]}
`
	with := func(text string) files {
		return files{mainScene: text, "texts/two.txt": "2", "texts/units/one.txt": "1", "units/orc.prefab.json": entities(`{"name": "orc"}`)}
	}
	want := start(t, with(clean)).dump()
	contains(t, want, `"parent": "café €"`, `"texts/two.txt"`, `"texts/units/one.txt"`, `"orc"`)
	broken := waysToSave(strings.Replace(clean, "one.txt\"", "one.txt\", \"inc\": 1", 1))
	for way, text := range waysToSave(clean) {
		t.Run(way, func(t *testing.T) {
			equal(t, start(t, with(text)).dump(), want)
			contains(t, refusal(t, with(broken[way])), `main.scene.json:3: entity "b": game.Sign: unknown field "inc"; did you mean "ink"?`)
		})
	}
}

func cookedForm(t tester, g run, path string) string {
	t.Helper()
	examined, err := archetypes.Resource[assets.Library](g.World()).Examine(path)
	must(t, err)
	file, err := examined.Cook()
	must(t, err)
	data, err := file.MarshalBinary()
	must(t, err)
	return string(data)
}

func TestCookedFilesLoadAlike(t *testing.T) {
	source, cooked := fleet(), files{}
	g := start(t, source)
	for path := range source {
		cooked[path] = cookedForm(t, g, path)
		lacks(t, cooked[path], `"entities"`)
	}
	equal(t, start(t, cooked).dump(), g.dump())
	delete(cooked, "parts/gun.prefab.json")
	contains(t, refusal(t, cooked), `parts/ship.prefab.json:3: prefab: there is no asset "gun.prefab.json"`)
}

func TestInspect(t *testing.T) {
	f := fleet()
	f["other.scene.json"] = `{"resources": {"game.Rules": {}}, "entities": [{"prefab": "parts/gun.prefab.json", "components": {"lua.Script": {}}}]}`
	examined, err := archetypes.Resource[assets.Library](start(t, f).World()).Examine("other.scene.json")
	must(t, err)
	facts, err := examined.Inspect()
	must(t, err)
	text, err := json.Marshal(facts)
	must(t, err)
	equal(t, string(text), `{"entities":2,"prefabs":1,"components":{"core.Name":2,"game.Aim":1,"game.Stats":2,"transform.Parent":1},`+
		`"resources":["game.Rules"],"unlinked":["lua.Script"]}`)
	equal(t, examined.Needs, []string{"parts/gun.prefab.json"})
}

func BenchmarkCompile(b *testing.B) {
	const n = 20_000
	written, instances := make([]string, n), make([]string, n/4)
	for i := range written {
		written[i] = fmt.Sprintf(`{"name": "thing %d", "follows": "thing %d", "components": {"transform.Position": {"x": %d.25, "y": -3}, `+
			`"game.Stats": {"hp": 16, "speed": 1.5, "mood": "cross"}, "game.Sign": {"ink": "#%06x"}}}`, i, i-i%4, i, i)
		instances[i/4] = fmt.Sprintf(`{"prefab": "parts/ship.prefab.json", "id": %d, "overrides": {"left/barrel": {"game.Stats": {"hp": 3}}}}`, i+1)
	}
	f := fleet()
	f["written.scene.json"], f["instances.scene.json"] = entities(written...), entities(instances...)
	library := archetypes.Resource[assets.Library](startWith(b, nil, usual(f.embedded())...).World())
	for _, name := range []string{"written", "instances"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := library.Examine(name + ".scene.json")
				must(b, err)
			}
		})
	}
}
