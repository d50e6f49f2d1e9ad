package checks

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

const drawingScene = `{"entities": [
{"name": "camera", "components": {"render.Camera": {"layers": [0, 2]}, "views.Letterbox": {"width": 320, "height": 180, "bars": "#102030"},
	"post.Effects": [{"shafts": {"at": {"x": 40}}}, {"bloom": {}}, {"blur": {"radius": 1}, "fade": 0.5}, {"toneMap": {"curve": "aces"}},
		{"grade": {"saturation": 0.2}}, {"vignette": {}}, {"crt": {}}, {"pixelate": {"size": 2}, "fade": 1}, {"dither": {}},
		{"custom": {"shader": "dim.effect.wgsl", "values": [{"name": "by", "x": 0.9}]}}]}},
{"name": "map", "components": {"views.Viewport": {"x": 0.75, "height": 0.25}, "views.PixelPerfect": {"width": 40, "height": 22}}},
{"name": "spy", "components": {"views.Texture": {"image": "monitor.png", "width": 32, "height": 32}}},
{"name": "floor", "components": {"shapes.Tiled": {"image": "tile.png", "width": 320, "height": 180, "z": -1}}},
{"name": "monitor", "components": {"transform.Position": {"x": -130, "y": 60}, "sprite.Sprite": {"image": "monitor.png"}}},
{"name": "crate", "components": {"transform.Position": {"x": 40}, "sprite.Sprite": {"material": "lit_sprite"}, "sprite.Tint": {"color": "#c08040"},
	"sprite.Surface": {"normals": "tile.png", "specular": 1, "steps": 4}, "light.Occluder": {"shape": "circle"}, "light.Static": {}}},
{"name": "window", "components": {"transform.Position": {"x": -60}, "mask.Mask": {"show": true}, "render.SortGroup": {"z": 1}, "render.Backing": {},
	"shapes.Path": {"data": "M-30-20h60v40h-60z", "fill": {"gradient": [{"at": 0, "color": "#204080"}, {"at": 1, "color": "#80c0ff"}]}}}},
{"name": "sign", "parent": "window", "components": {"render.Params": {"values": [{"name": "dye", "color": "#ffff00"}]},
	"text.Text": {"text": "A [color=#ff8800]long[/color] sign", "markup": true, "outline": 1, "material": "dye.material"}}},
{"name": "score", "components": {"transform.Position": {"y": -70}, "render.Layer": {"interface": true},
	"shapes.NineSlice": {"image": "tile.png", "width": 60, "height": 16, "color": "#ff8000"}}},
{"name": "wire", "components": {"shapes.Line": {"points": [{"x": -100, "y": 50}, {"x": 0, "y": 70}, {"x": 60, "y": 50}], "width": 3, "cap": "round"}}},
{"name": "sail", "components": {"shapes.Mesh": {"positions": [{"x": 90}, {"x": 130}, {"x": 110, "y": 30}], "material": "screen"}}},
{"name": "comet", "components": {"motion.Velocity": {"x": 200, "y": -100}, "shapes.Trail": {"width": 4, "widths": [1, 0], "material": "additive"},
	"particles.Emitter": {"effect": "sparks", "backend": "gpu", "seed": 1}}},
{"name": "weather", "components": {"particles.Emitter": {"effect": "snow", "z": 5, "seed": 2}, "light.Ambient": {"intensity": 0.2, "occlusion": 0.5},
	"light.Sun": {"intensity": 0.1}, "light.Lightmap": {}}},
{"name": "lamp", "components": {"light.Point": {"radius": 100, "size": 4}, "light.Static": {}}},
{"name": "torch", "components": {"transform.Position": {"y": -40}, "light.Cone": {"cookie": "tile.png"}, "light.Polygon": {"intensity": 0.1}}}
]}`

func (p player) everyDrawingComponent(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "assets"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, contents := range map[string]string{
		"main.scene.json": drawingScene,
		"tile.png":        flatPNG(t, 16, color.NRGBA{R: 255, G: 255, B: 255, A: 255}),
		"monitor.png":     flatPNG(t, 4, orange),
		"dye.material":    `{"params": {"dye": "#ffffff"}, "nodes": {"dyed": {"type": "multiply", "a": "color", "b": "dye"}}, "output": {"color": "dyed"}}`,
		"dim.effect.wgsl": "//! param by: number\nfn effect(p: Pixel) -> vec4f { return vec4f(p.color.rgb * param_by(p), p.color.a); }",
	} {
		write(t, contents, dir, "assets", name)
	}
	described, _ := p.run(t, dir, 0, "--describe")
	var registry struct {
		Components []struct {
			Name         string
			Presentation bool
		}
	}
	if err := json.Unmarshal([]byte(described), &registry); err != nil || len(registry.Components) == 0 {
		t.Fatalf("the registry has no components: %v", err)
	}
	drawing := strings.Fields("render sprite text shapes mask material light post views particles")
	for _, c := range registry.Components {
		if owner, _, _ := strings.Cut(c.Name, "."); slices.Contains(drawing, owner) && !c.Presentation && !strings.Contains(drawingScene, `"`+c.Name+`"`) {
			t.Errorf("the scene has no %s", c.Name)
		}
	}

	if out, errs := p.tool.run(t, dir, 0, "check"); !strings.Contains(out+errs, "errors: 0") || strings.Contains(out+errs, "warning:") {
		t.Errorf("weft check says:\n%s%s", out, errs)
	}
	play := func(scene string, args ...string) string {
		hash, problems := p.run(t, dir, 0, append([]string{"--scene", scene, "--assets", "assets", "--headless", "--size", "320x180", "--hash"}, args...)...)
		if strings.Contains(problems, "weft:") {
			t.Errorf("with %s:\n%s", scene, problems)
		}
		return hash
	}
	play("main.scene.json", "--frames", "0", "--dump", "first.json")
	play("first.json", "--frames", "0", "--dump", "second.json")
	if first, second := read(t, dir, "first.json"), read(t, dir, "second.json"); first != second {
		t.Errorf("it is dumped as\n%s\nand that as\n%s", first, second)
	}
	if !holds(entitiesByName(t, dir, "first.json"), entitiesByName(t, dir, "assets", "main.scene.json")) {
		t.Errorf("the dump has lost something:\n%s", read(t, dir, "first.json"))
	}
	hash := play("main.scene.json", "--frames", "20")
	if again := play("main.scene.json", "--frames", "20", "--hud"); again != hash {
		t.Errorf("the scene hashes to %s, and with the overlay to %s", hash, again)
	}
	if os.Getenv("WEFT_FULL") == "" {
		return
	}
	play("main.scene.json", "--frames", "20", "--screenshot", "first.png")
	play("first.json", "--frames", "20", "--screenshot", "second.png")
	if score := colorAt(readPNG(t, dir, "first.png"), 0, -70); score != orange || read(t, dir, "first.png") != read(t, dir, "second.png") {
		t.Errorf("the dump's picture differs, or the interface is %v and not %v", score, orange)
	}
}

// resizingALitWindow has white under orange light of twice the strength, which an effect halves.
func (p player) resizingALitWindow(t *testing.T) {
	gputest.Need(t)
	dir, display := t.TempDir(), windowtest.Start(t)
	write(t, `{"entities": [
{"components": {"render.Camera": {"height": 100}, "post.Effects": [{"grade": {"exposure": -1}}], "light.Ambient": {"color": "#ff8000", "intensity": 2}}},
{"name": "shape", "components": {"mask.Mask": {}, "sprite.Sprite": {"width": 50, "height": 50}}},
{"parent": "shape", "components": {"sprite.Sprite": {"width": 500, "height": 500}}}]}`, dir, "main.scene.json")
	game := display.Launch(p.command(t, dir, "main.scene.json", "--size", "200x100", "--screenshot", "last.png"))
	window := display.Find(filepath.Base(p.binary))
	shows := func(picture image.Image, size image.Point) bool {
		lit := func(x int) bool {
			c := colorAt(picture, x, 0)
			return c.R >= 254 && c.G >= 127 && c.G <= 129 && c.B == 0
		}
		return picture.Bounds().Size() == size && lit(size.Y/4-2) && lit(2-size.Y/4) && colorAt(picture, size.Y/4+2, 0) == color.NRGBA{A: 255}
	}
	sizes := []image.Point{{200, 100}, {333, 241}, {90, 60}, {160, 120}}
	for _, size := range sizes {
		window.Resize(size.X, size.Y)
		windowtest.Until(t, fmt.Sprint("the square shows at ", size), func() bool { return shows(window.Pixels(), size) })
	}
	if window.Close(); game.Wait() != 0 || strings.Contains(strings.Replace(game.Stderr(), "weft: there is no sound", "", 1), "weft:") {
		t.Fatalf("the player failed:\n%s", game.Stderr())
	}
	if !shows(readPNG(t, dir, "last.png"), sizes[len(sizes)-1]) {
		t.Error("the screenshot, which is drawn on a new device, lacks the square")
	}
}
