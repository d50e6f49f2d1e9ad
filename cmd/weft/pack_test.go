package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/assets/pack"
)

// listing gives each asset of a pack as path:kind.
func listing(file string) string {
	p := must(pack.Open(file))
	defer p.Close()
	var list []string
	for _, e := range p.Entries() {
		list = append(list, e.Path+":"+e.Kind)
	}
	return strings.Join(list, " ")
}

func TestPack(t *testing.T) {
	smallGame().enter(t)
	files{"assets/.git/HEAD": "", "assets/notes.txt.meta": meta("old.txt"), "assets/b.pack": "not yet one"}.write()
	weft(t, "pack assets assets/b.pack", 0)
	weft(t, "pack", 0, "assets.pack: files: 3, bytes: ")
	if got, want := listing("assets.pack"), "art/hero.png:image main.scene.json:scene notes.txt:"; got != want {
		t.Errorf("the pack holds %s, want %s", got, want)
	}
	weft(t, "pack . -o assets/c", 0)
	weft(t, "pack assets --out assets/c", 0)
	if here := filesHere(); here["assets/b.pack"] != here["assets.pack"] || here["assets/c"] != here["assets.pack"] {
		t.Error("the same files gave other bytes")
	}
	weft(t, "check assets.pack", 0, "files: 3, errors: 0")
	weft(t, "pack --raw art/*", 0)
	if got := listing("assets.pack"); !strings.HasPrefix(got, "art/hero.png: ") {
		t.Errorf("with --raw, the pack holds %s", got)
	}
	weft(t, "check assets.pack", 0, "files: 3, errors: 0")
}

func TestTablesAndStringsLoadFromAPack(t *testing.T) {
	files{
		"assets/items.columns.json": `{"columns": {"id": "string", "cost": "int"}}`, "assets/items.table.csv": "id;cost\r\nsword;3\r\n",
		"assets/items.csv": "id,cost\nbow,4\n", "assets/en.strings.json": `{"hi": "Hello"}`, "assets/fr.strings.json": `{"hi": "Salut"}`,
	}.enter(t)
	inspect(t, "assets/items.csv", `"cost"`, `"needs": ["items.columns.json"]`)
	weft(t, "pack --strict", 0)
	weft(t, "check assets.pack --strict", 0, "files: 5,")
	inspect(t, "assets.pack items.table.csv", `"cost"`)
}

func TestAFailedPackChangesNothing(t *testing.T) {
	smallGame().enter(t)
	weft(t, "pack", 0)
	files{"bad/a.scene.json": showing("gone.png"), "empty/.keep": ""}.write()
	before := filesHere()
	weft(t, "pack bad", 1, "bad/a.scene.json:2: ", "no pack was written")
	weft(t, "pack empty", 1, "empty has no files to pack")
	weft(t, "pack gone", 1, "gone: ")
	weft(t, "pack assets.pack", 1, "is not a folder")
	weft(t, "pack -o gone/a.pack", 1, "cannot write gone/a.pack")
	weft(t, "pack -o bad", 1, "cannot write bad")
	weft(t, "pack assets assets/notes.txt", 1, "would replace assets/notes.txt")
	if !maps.Equal(filesHere(), before) {
		t.Error("files have changed")
	}
}

func TestADamagedPackNamesItsFileAndCause(t *testing.T) {
	smallGame().enter(t)
	weft(t, "pack", 0)
	good := filesHere()["assets.pack"]
	files{"asset.pack": good[:40] + "?" + good[41:], "short.pack": good[:100], "start.pack": "?" + good[1:]}.write()
	for _, command := range []string{"check ", "inspect "} {
		weft(t, command+"asset.pack", 1, "art/hero.png: the pack asset.pack is damaged: this asset's checksum is wrong")
		weft(t, command+"short.pack", 1, "short.pack: the pack is damaged: it is cut short")
		weft(t, command+"start.pack", 1, "start.pack: not a pack")
	}
}

func TestAGameVouchesForWhatOnlyItKnows(t *testing.T) {
	game := " --game " + must(filepath.Abs("testdata/game"))
	if strings.Count(game, " ") > 2 {
		t.Skip("the checkout's path has a space")
	}
	data := t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	files{
		"assets/main.scene.json": showing("generated"), "assets/hero.png": picture(), "assets/terrain/hills.png": picture(),
		"assets/bad.scene.json": "{\"entities\": [\n{\"components\": {\"mygame.Hero\": {\"lifes\": 3}}}]}",
	}.enter(t)
	weft(t, "check", 1, "\nassets/main.scene.json:2: ", "--game", "errors: 1, warnings: 1")
	weft(t, "check"+game, 1, "\nassets/bad.scene.json:2: ", `did you mean "lives"`, "files: 4, errors: 1, warnings: 0")
	files{
		"assets/terrain/home.png": picture(),
		"assets/bad.scene.json":   "{\"entities\": [{\"components\": {\"mygame.Camp\": {\"land\": \"terrain/hills.png\",\n\"column\": 4}}}]}",
	}.write()
	weft(t, "check"+game, 1, "\nassets/bad.scene.json:2: mygame.Camp.column: terrain/hills.png has only 4 columns",
		`the entity "home" that Startup spawns: mygame.Camp.column: terrain/home.png has only 4`, "errors: 2, warnings: 0")
	must(0, os.Remove("assets/terrain/home.png"))
	must(0, os.Remove("assets/bad.scene.json"))
	weft(t, "pack"+game, 1, "terrain/hills.png: ", "--raw")
	weft(t, "pack --raw terrain/*.png"+game, 0)
	if got, want := listing("assets.pack"), "hero.png:image main.scene.json: terrain/hills.png:"; got != want {
		t.Errorf("the pack holds %s, want %s", got, want)
	}
	weft(t, "schema"+game, 0, `"mygame.Hero"`)
	weft(t, "gen ts"+game, 0, `"mygame.Hero": MygameHero;`, "/** How many are left. */")
	if left := must(os.ReadDir(data)); len(left) > 0 {
		t.Errorf("the user's data folder has %v", left)
	}
	files{"other/go.mod": "module other\n", "other/main.go": "package main\nfunc main() {}", "broken/main.go": "package"}.write()
	weft(t, "check --game other", 1, "must be a main package that calls core.Main")
	weft(t, "check --game broken", 1, "broken does not build")
}
