package checks

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestPlayer(t *testing.T) {
	p := player{buildProgram(t, "weft-player", nil), buildTool(t)}
	t.Run("layers", p.layers)
	t.Run("contract scenes", p.contractScenes)
	t.Run("folder and pack", p.folderAndPack)
	t.Run("arguments", p.arguments)
	t.Run("reload", p.reload)
	t.Run("every drawing component", p.everyDrawingComponent)
	t.Run("resizing a lit window", p.resizingALitWindow)
	t.Run("no compressor", func(t *testing.T) {
		// A stripped binary still has the names of its functions.
		const compressor = "zstd.(*Encoder)."
		if strings.Contains(read(t, p.binary), compressor) || !strings.Contains(read(t, p.tool.binary), compressor) {
			t.Error("the tool must link zstd's encoder, and a game must not")
		}
	})
	t.Run("pack under Node", func(t *testing.T) {
		if os.Getenv("WEFT_FULL") == "" {
			t.Skip("WEFT_FULL is not set")
		}
		dir := sampleProject(t)
		p.tool.run(t, dir, 0, "pack")
		args := []string{filepath.Join(dir, "assets.pack"), "--headless", "--frames", "5", "--hash", "--data-dir", t.TempDir()}
		want, _ := p.run(t, dir, 0, args...)
		binary := buildProgram(t, "weft-player", append(target{"GOFLAGS=-tags=weftpack"}, wasm...)).binary
		if got := output(t, underNode(t, binary, args...)); got != want {
			t.Errorf("the hash is %q, want %q", got, want)
		}
	})
}

type player struct {
	built
	tool built
}

func contractScene(t *testing.T, name string) string {
	return filepath.Join(corpusFolder(t), "..", "contract", "scenes", name+".scene.json")
}

// colorAt takes a point of the world, under the default camera.
func colorAt(picture image.Image, x, y int) color.NRGBA {
	size := picture.Bounds().Size()
	return color.NRGBAModel.Convert(picture.At(size.X/2+x, size.Y/2-y)).(color.NRGBA)
}

func readPNG(t *testing.T, path ...string) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(read(t, path...)))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func (p player) layers(t *testing.T) {
	dir := t.TempDir()
	_, warnings := p.run(t, dir, 0, "--scene", contractScene(t, "layers"), "--headless", "--frames", "1", "--size", "320x200", "--screenshot", "shot.png")
	if strings.Contains(warnings, "weft:") {
		t.Error(warnings)
	}
	picture, badge := readPNG(t, dir, "shot.png"), color.NRGBA{R: 0x33, G: 0x66, B: 0xcc, A: 255}
	if veil := colorAt(picture, -50, 0); min(veil.R, veil.G, veil.B) < 187 || max(veil.R, veil.G, veil.B) > 189 {
		t.Errorf("the veil is %v, want 188 in each channel", veil)
	}
	for x, want := range map[int]color.NRGBA{0: {A: 255}, 39: {A: 255}, 40: badge, 50: badge, 59: badge, 60: {A: 255}} {
		if got := colorAt(picture, x, 0); got != want {
			t.Errorf("(%d, 0) is %v, want %v", x, got, want)
		}
	}
}

func (p player) contractScenes(t *testing.T) {
	linked, _ := p.run(t, t.TempDir(), 0, "--describe")
	for name, types := range map[string][]string{
		"layers": nil, "drop": {"physics.Settings", "physics.Body", "physics.Collider"}, "walkers": {"lua.Script", "js.Script"},
	} {
		dir, scene := t.TempDir(), contractScene(t, name)
		_, warnings := p.run(t, dir, 0, "--scene", scene, "--headless", "--frames", "0", "--dump", "first.json")
		for _, typ := range types {
			if warned := strings.Contains(warnings, "is not linked, so "+typ); warned == strings.Contains(linked, `"`+typ+`"`) {
				t.Errorf("%s: there must be a warning of %s only if it is not linked:\n%s", name, typ, warnings)
			}
		}
		p.run(t, dir, 0, "first.json", "--assets", filepath.Dir(scene), "--headless", "--frames", "0", "--dump", "second.json")
		if first, second := read(t, dir, "first.json"), read(t, dir, "second.json"); first != second {
			t.Errorf("%s is dumped as\n%s\nand that as\n%s", name, first, second)
		}
		if !holds(entitiesByName(t, dir, "first.json"), entitiesByName(t, scene)) {
			t.Errorf("the dump of %s has lost something:\n%s", name, read(t, dir, "first.json"))
		}
	}
}

func entitiesByName(t *testing.T, path ...string) map[string]any {
	var scene map[string]any
	if err := json.Unmarshal([]byte(read(t, path...)), &scene); err != nil {
		t.Fatal(err)
	}
	byName := map[string]any{}
	for _, entity := range scene["entities"].([]any) {
		byName[entity.(map[string]any)["name"].(string)] = entity
	}
	scene["entities"] = byName
	return scene
}

var orange = color.NRGBA{R: 255, G: 128, A: 255}

const sampleScene = `{"entities": [
	{"name": "hero", "components": {"transform.Position": {"x": %d}, "sprite.Sprite": {"image": "Art\\Hero.png"}}},
	{"name": "cloud", "prefab": "cloud.prefab.json", "components": {"transform.Position": {"y": 30}}},
]}`

// sampleProject has an orange square at the origin, and a spinning gradient that is drawn at a third of its size.
func sampleProject(t *testing.T) string {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "assets", "art"), 0o777); err != nil {
		t.Fatal(err)
	}
	gradient := image.NewNRGBA(image.Rect(0, 0, 60, 60))
	for i := range gradient.Pix {
		gradient.Pix[i] = uint8(i * 7 / 5)
	}
	var cloud strings.Builder
	if err := png.Encode(&cloud, gradient); err != nil {
		t.Fatal(err)
	}
	write(t, cloud.String(), dir, "assets", "art", "cloud.png")
	write(t, flatPNG(t, 16, orange), dir, "assets", "art", "hero.png")
	write(t, fmt.Sprintf(sampleScene, 0), dir, "assets", "main.scene.json")
	write(t, `{"entities": [{"components": {"sprite.Sprite": {"image": "art/cloud.png", "width": 20, "height": 20}, "motion.Spin": {"speed": 1}}}]}`,
		dir, "assets", "cloud.prefab.json")
	return dir
}

func (p player) folderAndPack(t *testing.T) {
	dir := sampleProject(t)
	p.tool.run(t, dir, 0, "mv", "assets/art/cloud.png", "assets/sky/cloud.png")
	p.tool.run(t, dir, 0, "pack", "assets", "game.pack")
	play := func(source string) [3]string {
		hash, problems := p.run(t, dir, 0, source, "--headless", "--frames", "10", "--size", "100x100", "--hash", "--dump", "dump.json", "--screenshot", "shot.png")
		if picture := readPNG(t, dir, "shot.png"); strings.Contains(problems, "weft:") || colorAt(picture, 0, 0) != orange || colorAt(picture, 0, 30) == colorAt(picture, 40, 0) {
			t.Errorf("%s does not show the scene\n%s", source, problems)
		}
		return [3]string{hash, read(t, dir, "dump.json"), read(t, dir, "shot.png")}
	}
	folder := play("assets")
	if err := os.RemoveAll(filepath.Join(dir, "assets")); err != nil {
		t.Fatal(err)
	}
	if packed := play("game.pack"); folder != packed {
		t.Errorf("the folder gives %.500q\nand its pack %.500q", folder, packed)
	}
}

func (p player) arguments(t *testing.T) {
	dir, empty := sampleProject(t), t.TempDir()
	p.tool.run(t, dir, 0, "pack", "-o", "game")
	write(t, `{"entities": [{"name": "stray"}]}`, dir, "main.scene.json")
	write(t, "", dir, "go.mod")
	write(t, "WEFTPACK", dir, "short.pack")
	for line, want := range map[string]string{
		"":                                 "hero",
		".":                                "hero",
		"game":                             "hero",
		"--hash game":                      "hero",
		"--seed 3 -- assets":               "hero",
		"--assets game":                    "hero",
		"main.scene.json":                  "stray",
		"--scene main.scene.json":          "stray",
		"assets/main.scene.json":           "hero",
		"game --scene cloud.prefab.json":   "cloud.png",
		"cloud.prefab.json --assets=game":  "cloud.png",
		"--size 10x10 main.scene.json":     "stray",
		"--watch=false -hash assets -hash": "hero",
	} {
		p.run(t, dir, 0, append([]string{"--headless", "--frames", "0", "--dump", "dump.json"}, strings.Fields(line)...)...)
		if dump := read(t, dir, "dump.json"); !strings.Contains(dump, want) {
			t.Errorf("weft-player %s has no %s:\n%s", line, want, dump)
		}
	}
	for _, c := range []struct {
		dir, line string
		status    int
		want      string
	}{
		{empty, "", 2, "weft-player game.pack"},
		{empty, "--help", 0, "weft-player game.pack"},
		{empty, "--help", 0, "--screenshot FILE"},
		{empty, "--describe", 0, `"window.Window"`},
		{empty, "--headless --frames 3 --hash", 0, "\n"},
		{empty, "--headles", 2, "did you mean"},
		{empty, "gone", 1, "weft: gone: "},
		{empty, "gone.scene.json", 1, "gone.scene.json"},
		{empty, ".", 1, "has no main.scene.json, nor any other scene"},
		{dir, "short.pack", 1, "short.pack: the pack is damaged"},
		{dir, "game --assets assets", 1, "both say"},
		{dir, "game assets", 2, "unexpected argument"},
		{dir, "game --check", 0, "files: 4, errors: 0"},
	} {
		if out, errs := p.run(t, c.dir, c.status, strings.Fields(c.line)...); !strings.Contains(out+errs, c.want) {
			t.Errorf("weft-player %s does not say %q:\n%s%s", c.line, c.want, out, errs)
		}
	}
}

func (p player) reload(t *testing.T) {
	gputest.Need(t)
	dir, display := sampleProject(t), windowtest.Start(t)
	game := display.Launch(p.command(t, dir, "assets", "--size", "200x100"))
	window := display.Find(filepath.Base(p.binary))
	see := func(what string, x int, want color.NRGBA) {
		t.Helper()
		windowtest.Until(t, what, func() bool { return colorAt(window.Pixels(), x, 0) == want })
	}
	see("the scene shows", 0, orange)
	green := color.NRGBA{G: 200, A: 255}
	write(t, flatPNG(t, 16, green), dir, "assets", "art", "hero.png")
	see("the image is reloaded", 0, green)

	write(t, "{\n\"entitys\": []}", dir, "assets", "main.scene.json")
	windowtest.Until(t, "the mistake is reported", func() bool { return strings.Contains(game.Stderr(), "main.scene.json:2: ") })
	see("the world stays as it was", 0, green)
	write(t, fmt.Sprintf(sampleScene, 60), dir, "assets", "main.scene.json")
	see("the scene is reloaded", 60, green)
	see("the old scene is gone", 0, color.NRGBA{A: 255})
	if window.Close(); game.Wait() != 0 {
		t.Errorf("the player failed:\n%s", game.Stderr())
	}
}
