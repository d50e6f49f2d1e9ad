package core_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	packs "github.com/weft-engine/weft/core/assets/pack"
)

// layOut makes files in a fresh working folder. A text that starts with "->" is a link, and one with "pack " a pack of a folder.
func layOut(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	for _, packing := range []bool{false, true} {
		for name, text := range files {
			must(t, os.MkdirAll(filepath.Dir(name), 0o777))
			folder, isPack := strings.CutPrefix(text, "pack ")
			switch target, isLink := strings.CutPrefix(text, "->"); {
			case isPack != packing:
			case isPack:
				writePack(t, folder, name)
			case !isLink:
				must(t, os.WriteFile(name, []byte(text), 0o666))
			case os.Symlink(target, name) != nil:
				t.Skip("links cannot be made here")
			}
		}
	}
	return dir
}

func writePack(t *testing.T, folder, name string) {
	t.Helper()
	library := archetypes.Resource[assets.Library](start(t, "--frames 0 --assets "+folder).World())
	list, err := library.Files()
	must(t, err)
	out, err := os.Create(name)
	must(t, err)
	must(t, errors.Join(packs.Write(out, list, library.Examine), out.Close()))
}

func sceneNaming(name string) string { return `{"entities": [{"name": "` + name + `"}]}` }

// usingPrefab is a scene that shows which folder is the root.
const usingPrefab = `{"entities": [{"prefab": "p.prefab.json"}]}`

func TestChoosingTheAssetRoot(t *testing.T) {
	const scene, prefab = "s.scene.json", "p.prefab.json"
	right, wrong := sceneNaming("right"), sceneNaming("wrong")
	for name, c := range map[string]struct {
		flags string
		files map[string]string
	}{
		"the flag":             {"--assets art --scene " + scene, map[string]string{"art/" + scene: right, "assets/" + scene: wrong}},
		"a pack by the flag":   {"--assets x.bin --scene Sub/S.scene.json", map[string]string{"art/sub/" + scene: usingPrefab, "art/" + prefab: right, "x.bin": "pack art"}},
		"a link by the flag":   {"--assets link --scene link/" + scene, map[string]string{"art/" + scene: usingPrefab, "art/" + prefab: right, "link": "->art"}},
		"the folder here":      {`--scene sub\` + scene, map[string]string{"assets/sub/" + scene: right, "art/sub/" + scene: wrong, "assets.pack": "pack art"}},
		"in another case":      {"--scene " + scene, map[string]string{"Assets/" + scene: right}},
		"the pack here":        {"--scene " + scene, map[string]string{"art/" + scene: right, "assets.pack": "pack art", "assets": "a file"}},
		"around the scene":     {"--scene game/Assets/a/b/" + scene, map[string]string{"game/Assets/a/b/" + scene: usingPrefab, "game/Assets/" + prefab: right, "assets/" + prefab: wrong}},
		"the scene's folder":   {"--scene levels/" + scene, map[string]string{"levels/" + scene: usingPrefab, "levels/" + prefab: right, "assets/" + prefab: wrong}},
		"a scene outside":      {"--assets art --scene " + scene, map[string]string{scene: usingPrefab, prefab: wrong, "art/" + prefab: right, "art/" + scene: wrong}},
		"outside a pack":       {"--assets x.pack --scene " + scene, map[string]string{scene: usingPrefab, "art/" + prefab: right, "x.pack": "pack art"}},
		"a pack before a file": {"--assets x.pack --scene " + scene, map[string]string{scene: wrong, "art/" + scene: right, "x.pack": "pack art"}},
		"a file by its dot":    {"--assets x.pack --scene ./" + scene, map[string]string{scene: right, "art/" + scene: wrong, "x.pack": "pack art"}},
		"a link to the inside": {"--assets art --scene now.json", map[string]string{"art/sub/" + scene: usingPrefab, "art/sub/" + prefab: right, "now.json": "->art/sub/" + scene}},
		"a link to outside":    {"--scene assets/" + scene, map[string]string{"real.json": usingPrefab, "assets/" + prefab: right, "assets/" + scene: "->../real.json"}},
	} {
		t.Run(name, func(t *testing.T) {
			layOut(t, c.files)
			wantText(t, dump(t, start(t, c.flags)), `"right"`)
		})
	}
}

func TestAssetsBesideTheProgram(t *testing.T) {
	dir := layOut(t, map[string]string{"game/assets/s.scene.json": sceneNaming("beside")})
	cmd := command(t, dir, "hive", "--scene", "s.scene.json", "--frames", "0", "--dump", "out.json")
	copied := filepath.Join(dir, "game", filepath.Base(cmd.Path))
	must(t, os.WriteFile(copied, read(t, cmd.Path), 0o777))
	cmd.Path = copied
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantText(t, string(read(t, "out.json")), `"beside"`)
}

func TestWrongAssetsAndScenes(t *testing.T) {
	layOut(t, map[string]string{"art/level.scene.json": sceneNaming("a"), "art/bad.json": "{\n\"entities\": 7}", "notes.txt": "some words that are no pack", "secret.json": "{}"})
	for flags, want := range map[string]string{
		"--assets nowhere":                     "--assets: nowhere: ",
		"--assets notes.txt":                   "--assets: notes.txt: ",
		"--scene art":                          "--scene: art is a folder",
		"--scene none.json":                    "--scene: none.json: there is no such file or asset",
		"--assets art --scene ../secret.json":  "--scene: ../secret.json: there is no such file or asset",
		"--assets art --scene levl.scene.json": `did you mean "level.scene.json"?`,
		"--scene art/bad.json":                 "bad.json:2",
		"--check --scene art/bad.json":         "errors: 1",
		"--watch=maybe":                        `"maybe" for --watch: expected true or false`,
	} {
		_, err := play("--frames 0 " + flags)
		wantError(t, err, want)
	}
}

func TestAWrongSceneGetsAHint(t *testing.T) {
	layOut(t, map[string]string{"assets/rooms/hall.scene.json": sceneNaming("a"), "x.pack": "pack assets", "elsewhere/empty": ""})
	_, err := play("--frames 0 --scene hall.scene.json")
	wantError(t, err, `no such file or asset; did you mean "rooms/hall.scene.json"?`)
	_, err = play("--frames 0 --scene x.pack")
	wantError(t, err, "x.pack is a pack; give it to --assets")
	_, err = play("--frames 1 --scene rooms/hall.scene.json --record game.replay")
	must(t, err)
	t.Chdir("elsewhere")
	_, err = play("--replay ../game.replay")
	wantError(t, err, "as they were recorded")
	_, err = play("--replay ../game.replay --assets ../x.pack")
	must(t, err)
}

func TestCheckingAssets(t *testing.T) {
	dir := layOut(t, map[string]string{"assets/a.scene.json": sceneNaming("a"), "bad/a.scene.json": usingPrefab})
	stdout, _ := launch(t, dir, "hive", 0, "--check")
	wantText(t, stdout, "files: 1, errors: 0, warnings: 0\n")
	_, stderr := launch(t, dir, "hive", 1, "--check", "--assets", "bad")
	wantText(t, stderr, "a.scene.json:1", `no asset "p.prefab.json"`, "errors: 1")

	// What Startup has met is said once too.
	_, stderr = launch(t, dir, "loading", 1, "--check", "--assets", "bad")
	equal(t, strings.Count(stderr, `no asset "p.prefab.json"`), 1)
	equal(t, strings.Count(stderr, `no asset "gone.scene.json"`), 1)
}

func TestARecordingKeepsTheSceneAndTheAssets(t *testing.T) {
	layOut(t, map[string]string{"art/s.scene.json": usingPrefab, "art/p.prefab.json": sceneNaming("first"), "x.pack": "pack art"})
	recorded := start(t, "--assets art --scene s.scene.json --record a.replay")
	must(t, errors.Join(recorded.Step(3), recorded.Close()))
	// It was watched, so the recording has the texts.
	must(t, os.WriteFile("art/p.prefab.json", []byte(sceneNaming("second")), 0o666))
	for _, flags := range []string{"--replay a.replay --record b.replay", "--replay b.replay", "--replay a.replay --assets x.pack"} {
		app, err := play(flags)
		must(t, err)
		equal(t, hash(t, app), hash(t, recorded))
		equal(t, len(app.Errors()), 0)
	}
}
