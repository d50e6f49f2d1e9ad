package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestEditor(t *testing.T) {
	gputest.Need(t)
	player, d := buildGame(t, "../../weft-player"), newDesk(t)
	d.run("builds a level", func(d desk) { buildLevel(d, player) })
	d.run("fetches only the rows on screen", func(d desk) { browseCrowd(d, player) })
	d.run("shows a window", func(d desk) { showWindow(d, player) })
	d.run("workshop", inWorkshop)
}

func buildGame(t *testing.T, pkg string) string {
	program := filepath.Join(t.TempDir(), "game.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, pkg)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func position(name string) string { return `await value("` + name + `", "transform.Position")` }

// names has the hierarchy's rows, each after its depth.
const names = `all(".tree .entity").map((e) => e.ariaLevel + e.querySelector(".name")?.textContent)`

const hostileName = `<img src=x onerror="window.ran=1"><b>&amp;`

var crateColour = color.RGBA{200, 120, 40, 255}

// editorProject returns a folder whose assets are an image, a prefab, and a scene of the given entities.
func editorProject(t *testing.T, entities string) (home string) {
	home = t.TempDir()
	crate, encoded := image.NewRGBA(image.Rect(0, 0, 48, 48)), new(bytes.Buffer)
	draw.Draw(crate, crate.Rect, image.NewUniform(crateColour), image.Point{}, draw.Src)
	must(t, png.Encode(encoded, crate))
	must(t, os.Mkdir(filepath.Join(home, "assets"), 0o700))
	for name, text := range map[string]string{
		"crate.png":        encoded.String(),
		"cart.prefab.json": `{"entities": [{"name": "cart", "components": {"sprite.Sprite": {"width": 40, "height": 20}}}]}`,
		"main.scene.json":  "{\n  \"entities\": [" + entities + "]\n}\n",
	} {
		must(t, os.WriteFile(filepath.Join(home, "assets", name), []byte(text), 0o600))
	}
	return home
}

func buildLevel(d desk, player string) {
	t, home := d.t, editorProject(d.t, "")
	d.visit(serve(t, playerIn(t, player, home, editing("main.scene.json")...)))
	const text = `await api("text")`
	empty, origin := d.Eval(`api("text")`), d.at(`$("#viewport")`)

	// With snapping on, an image and a prefab are dragged in. At first a unit is a pixel, and Y goes up.
	d.click(d.at(`$("[data-command=snap]")`))
	d.drag(d.at(`showing("#dock [draggable=true]", "crate")`), origin.plus(-99, -30))
	d.await(position("crate"), `{"x":-96,"y":32}`)
	d.drag(d.at(`showing("#dock [draggable=true]", "cart")`), origin.plus(66, 61))
	d.await(position("cart"), `{"x":64,"y":-64}`)
	d.await(names, `["1crate","1cart"]`)
	d.shows(origin.plus(-96, -32), crateColour)

	// The crate is picked and pulled by its X arrow, which ignores the rest of the pull. Escape takes back a second pull.
	arrowAt := func(x, y float64) spot { return d.grip(origin.plus(x+50, -y)) }
	d.click(origin.plus(-110, -20))
	arrow := arrowAt(-96, 32)
	d.drag(arrow, arrow.plus(45, 37))
	d.await(position("crate"), `{"x":-48,"y":32}`)
	arrow = arrowAt(-48, 32)
	d.pull(arrow, arrow.plus(80, 0))
	d.await(position("crate"), `{"x":32,"y":32}`)
	d.press("Escape")
	d.mouse("mouseReleased", arrow.plus(80, 0), 0)
	d.await(position("crate"), `{"x":-48,"y":32}`)

	// A bad value says why, and goes; a good one stays.
	const width = `field("sprite.Sprite", "width")`
	d.click(d.at(width + `?.querySelector("input")`))
	d.enter("-5")
	d.await(`[/width/.test($(".refusal:not([hidden])").textContent), `+width+`.querySelector("input").value]`, `[true,"0"]`)
	d.click(d.at(width + `?.querySelector("input")`))
	d.enter("32")
	d.await(`[(await value("crate", "sprite.Sprite")).width, $(".refusal:not([hidden])"), `+width+`.matches(".written")]`, `[32,null,true]`)

	// A copy goes under the cart, where it stays in the world, and takes a name that looks like markup.
	d.with(control).press("d")
	d.await(`all(".tree .entity").length`, "3")
	d.drag(d.at(`all(".tree .entity").find((e) => e !== row("crate") && e !== row("cart"))`), d.at(`row("cart")`))
	d.await(`all(".tree .entity").map((e) => e.ariaLevel)`, `["1","1","2"]`)
	d.press("F2")
	d.enter(hostileName)
	d.await(names, fmt.Sprintf(`["1crate","1cart",%q]`, "2"+hostileName))
	d.await(`(await api("inspect"))[0].components[0].value`, `{"x":-112,"y":96}`)
	d.await(fmt.Sprintf(`[$("#inspector .subject input").value === %q, $("img[src=x], .tree b"), window.ran]`, hostileName), `[true,null,null]`)

	// The cart is given a speed.
	d.click(d.at(`row("cart")`))
	d.await(`$("#inspector .subject input").value`, `"cart"`)
	d.click(d.at(`$("#add-component")`))
	d.enter("motion.Velocity")
	d.click(d.at(`field("motion.Velocity", "")?.querySelector("input")`))
	d.enter("60")
	d.await(`await value("cart", "motion.Velocity")`, `{"x":60,"y":0}`)

	// That was nine steps, with each drag as one.
	built := d.Eval(`api("text")`)
	d.with(control).press(slices.Repeat([]string{"z"}, 9)...)
	d.await(text, empty)
	d.await(`[all(".tree .entity").length, $("[data-command=undo]").disabled]`, "[0,true]")
	d.with(control).press(slices.Repeat([]string{"y"}, 9)...)
	d.await(text, built)

	// It plays, and the timeline takes the cart back to where it was at that tick.
	const timeline = `(await api("state")).timeline`
	d.click(d.at(`$("[data-command=play]")`))
	d.await(`[document.body.dataset.mode, `+timeline+`.tick > 30]`, `["playing",true]`)
	d.press("F7")
	d.await(`document.body.dataset.mode`, `"paused"`)
	slider := d.at(`$("#timeline input")`)
	d.drag(slider.plus(20, 0), slider)
	d.await(`((t, at) => t.tick > 0 && t.tick < t.last && t.tick === $("#timeline input").valueAsNumber && Math.abs(at.x - 64 - 60 * t.tick / t.rate) < 0.1)(`+timeline+`, `+position("cart")+`)`, "true")
	last := d.Eval(`$("#timeline input").valueAsNumber`)
	d.click(d.at(`showing("#timeline button", "Resume")`))
	d.await(`[document.body.dataset.mode, `+timeline+`.tick > `+last+`]`, `["playing",true]`)
	d.press("F8")
	d.await(position("cart"), `{"x":64,"y":-64}`)

	// Unsaved work is asked about, and then saved.
	d.click(d.at(`showing("#top button", "File")`))
	d.click(d.at(`showing(".menu button", "New scene")`))
	d.click(d.at(`showing("dialog button", "Cancel")`))
	d.await(`[$("dialog"), document.title]`, `[null,"• main.scene.json – Weft"]`)
	d.with(control).press("s")
	d.await(`document.title`, `"main.scene.json – Weft"`)
	saved, err := os.ReadFile(filepath.Join(home, "assets", "main.scene.json"))
	must(t, err)
	equal(t, strconv.Quote(string(saved)), built)
	runLevel(t, player, home)
}

// runLevel plays the saved file for a second, in which the cart carries its load 60 units.
func runLevel(t *testing.T, player, home string) {
	cmd := playerIn(t, player, home, "--scene", "main.scene.json", "--frames", "60", "--size", "320x200", "--screenshot", "end.png", "--dump", "end.json")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var end struct {
		Entities []struct {
			Name       string
			Components struct {
				At struct{ X float64 } `json:"transform.Position"`
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(home, "end.json"))
	must(t, err)
	must(t, json.Unmarshal(data, &end))
	places := map[string]float64{}
	for _, e := range end.Entities {
		places[e.Name] = math.Round(e.Components.At.X)
	}
	equal(t, fmt.Sprint(places), fmt.Sprint(map[string]float64{"crate": -48, "cart": 124, hostileName: -112}))

	data, err = os.ReadFile(filepath.Join(home, "end.png"))
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	for x, crate := range map[int]bool{-48: true, -18: false, 12: true} {
		if got := color.RGBAModel.Convert(picture.At(160+x, 100-32)); (got == crateColour) != crate {
			t.Errorf("at x = %d the picture has %v", x, got)
		}
	}
}

func browseCrowd(d desk, player string) {
	t := d.t
	if !full() {
		t.Skip("100,000 entities are browsed only with WEFT_FULL")
	}
	entities := make([]string, 100_000)
	for i := range entities {
		entities[i] = fmt.Sprintf(`{"name": "n%d"}`, i)
	}
	d.visit(serve(t, playerIn(t, player, editorProject(t, strings.Join(entities, ",\n")), editing("main.scene.json")...)))
	d.Eval(`window.most = 0; window.fetch = async (url, options) => {
		const response = await plainFetch(url, options);
		if (url === "/api/hierarchy") most = Math.max(most, (await response.clone().json()).result.rows.length);
		return response;
	}; 0`)
	first := d.at(`row("n0")`)
	d.click(first)
	d.Send("Input.dispatchMouseEvent", webtest.Params{"type": "mouseWheel", "x": first.X, "y": first.Y, "deltaX": 0, "deltaY": 24 * 50_000})
	d.at(`row("n50000")`)
	d.press("End")
	d.await(`[row("n99999").ariaSelected, $("#inspector .subject input").value]`, `["true","n99999"]`)
	d.with(shift).click(d.at(`row("n99995")`))
	d.await(`(await api("state")).selection.length`, "5")
	d.with(control).press("f")
	d.enter("n31415")
	d.await(`all(".tree .entity").map((e) => [e.textContent, e.ariaSelected])`, `[["n31415","true"]]`)
	if most, err := strconv.Atoi(d.Eval("most")); err != nil || most < 10 || most > 40 {
		t.Errorf("the page fetched %d rows at once, where about 15 are on screen (%v)", most, err)
	}
}
