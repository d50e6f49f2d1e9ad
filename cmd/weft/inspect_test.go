package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/packages/saves"
)

func inspect(t *testing.T, line string, wanted ...string) {
	t.Helper()
	var object map[string]any
	if out := weft(t, "inspect "+line, 0, wanted...); json.Unmarshal([]byte(out), &object) != nil {
		t.Errorf("weft inspect %s prints no JSON object:\n%s", line, out)
	}
}

const plurals = `<supplementalData><plurals type="cardinal"><pluralRules locales="ja">
<pluralRule count="other"> @integer 0~15</pluralRule></pluralRules></plurals></supplementalData>`

func TestInspectGoesByNameAndThenByContent(t *testing.T) {
	var photo bytes.Buffer
	must(0, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 3, 5)), nil))
	files{
		"a.PNG": picture(), "no-name": picture(), "misnamed.scene.json": picture(), ".dot.jpg": photo.String(),
		"a.prefab.json": showing("a.png"), "x.json": "\ufeff// Saved by hand.\r\n" + showing("a.png"),
		"warns":       `{"entities": [{"components": {"mygame.Hero": {}}}]}`,
		"plurals.xml": plurals, "rules.xml": plurals, "fr.strings.json": `{"hello": "Bonjour"}`,
	}.enter(t)
	for _, name := range []string{"a.PNG", "no-name", "misnamed.scene.json", must(filepath.Abs("a.PNG"))} {
		inspect(t, name, `"size": [4,2]`, `"color_type": 0`, `"centre_rgba": [0,0,0,255]`)
	}
	inspect(t, ".dot.jpg", `"size": [3,5]`)
	inspect(t, "a.prefab.json", `"entities": 1`, `"needs": ["a.PNG"]`)
	inspect(t, "x.json", `"entities": 1`, `"needs": ["a.PNG"]`)
	inspect(t, "warns", "\nwarns:1: warning: ", `"unlinked": ["mygame.Hero"]`)
	inspect(t, "plurals.xml", `"locales": 1`)
	inspect(t, "rules.xml", `"locales": 1`)
	inspect(t, "fr.strings.json", `"fr"`)
}

func TestInspectFindsTheAssetFolder(t *testing.T) {
	smallGame().enter(t)
	files{"assets/levels/a.scene.json": showing("art/hero.png"), "elsewhere/a.scene.json": showing("art/hero.png")}.write()
	inspect(t, "assets/levels/a.scene.json", `"needs": ["art/hero.png"]`)
	weft(t, "inspect elsewhere/a.scene.json", 1, `elsewhere/a.scene.json:2: `, `no asset "art/hero.png"`)
	inspect(t, "elsewhere/a.scene.json --assets assets", `"needs": ["art/hero.png"]`)
	t.Chdir("assets/levels")
	inspect(t, "a.scene.json", `"needs": ["art/hero.png"]`)
}

func TestInspectTheEnginesOwnFiles(t *testing.T) {
	smallGame().enter(t)
	weft(t, "pin assets/art", 0)
	weft(t, "pack -o game", 0)
	id := assets.IDFor("art/hero.png").String()
	inspect(t, "assets/art/hero.png.meta", `"id": "`+id+`"`)
	inspect(t, "game", `"kind": "pack"`, `"assets": 3`, `"id":"`+id+`","pinned":true`, `"needs":["art/hero.png"]`)
	inspect(t, `game ART\hero.png`, `"size": [4,2]`, `"mip_levels": `, `"tag":"MIPS"`)
	weft(t, "inspect game art/herp.png", 1, `did you mean "art/hero.png"`)

	p := must(pack.Open("game"))
	defer p.Close()
	for name, want := range map[string]string{"art/hero.png": `"size": [4,2]`, "main.scene.json": `"entities": 1`, "notes.txt": `"bytes":5`} {
		data := string(must(p.ReadFile(name)))
		files{"assets/loose": data, "short": data[:len(data)-1]}.write()
		inspect(t, "assets/loose", want, `"path":"`+name+`"`)
		weft(t, "inspect short", 1, "short: the cooked file is cut short")
	}

	app := must(core.New([]string{"--data-dir", "data", "--seed", "7", "--record", "run"}, saves.Package{}))
	must(0, app.Step(3))
	must(0, saves.Save(app.World(), "first", saves.Details{}))
	must(0, app.Close())
	inspect(t, "run", `"kind": "recording"`, `"seed": 7`, `"ticks": 3`)
	save := must(filepath.Glob("data/*/first*"))[0]
	inspect(t, save, `"kind": "save"`, `"tick": 3`)
	for _, name := range []string{"run", save} {
		must(0, os.Truncate(name, 30))
		weft(t, "inspect "+name, 1, "\n"+filepath.ToSlash(name)+": ")
	}
}

func TestInspectSaysWhatItCannotRead(t *testing.T) {
	files{
		"a.ogg": "OggS", "a.mid": "MThd", "empty": "", "other.json": `{"frames": {}}`, "broken.json": "{\n\"entities\": [}", "a.png": "text", "dir/a": "",
		"x.json": "{\"entities\": [\n{\"nane\": 1}]}", "a.meta": "{}",
	}.enter(t)
	for name, want := range map[string]string{
		"a.ogg": ": it is cut short", "a.mid": ": weft has no loader", "other.json": ": weft has no loader", "empty": ": the file is empty", "broken.json": ":2:",
		"a.png": ": ", "dir": ": it is a folder", "gone": ": ", "x.json": `:2: an entity has the unknown key "nane"`, "a.meta": ":1: ",
	} {
		if out := weft(t, "inspect "+name, 1, "\n"+name+want); out != "" {
			t.Errorf("%s prints %q", name, out)
		}
	}
}
