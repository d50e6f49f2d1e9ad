package web_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// A shop is a desk at the game testdata/workshop, which is editing a scene that no other case uses.
type shop struct {
	desk
	game, home, address, scene string
	// origin is where the world's is. A unit is a pixel, and Y goes up.
	origin spot
}

const (
	yard = `{"name": "crate", "components": {"transform.Position": {"x": -96, "y": 32}, "sprite.Sprite": {"image": "crate.png"}}},
		{"name": "cart", "components": {"transform.Position": {"x": 64, "y": -64}, "sprite.Sprite": {"width": 40, "height": 20}}},
		{"name": "post", "components": {"transform.Position": {"x": 96, "y": 64}, "motion.LookAt": {}}}`
	pasture = `{"name": "home field", "components": {"tilemap.Map": {"source": "field.tmx", "centered": true}}}`
	field   = `<map orientation="orthogonal" width="4" height="4" tilewidth="48" tileheight="48">
		<tileset firstgid="1" name="crates" tilewidth="48" tileheight="48" tilecount="1" columns="1"><image source="crate.png" width="48" height="48"/></tileset>
		<layer name="ground" width="4" height="4"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
	</map>`
	steps = `((s) => [s.undo !== "", s.redo !== ""])(await api("state"))`
)

// shortCases is how many of the workshop's cases run without WEFT_FULL.
const shortCases = 3

type shopCase struct {
	name, entities string
	test           func(shop)
}

func inWorkshop(d desk) {
	cases := []shopCase{
		{"turns", yard, turn}, {"scales", yard, scale}, {"cancels", yard, cancelDrags}, {"marquee", yard, marquee},
		{"dense pixels", yard, densePixels}, {"3D", gallery, viewSolids},
		{"unsaved work", yard, askOfUnsavedWork}, {"changed file", yard, askOfChangedFile}, {"recovery", yard, recoverWork},
		{"failure", fused, showFailure}, {"splitters", yard, split}, {"drops", yard, dropOnFields}, {"reparents", yard, reparent},
		{"second tab", yard, secondTab},
		{"assets", yard, browseAssets}, {"brush", pasture, paintTiles}, {"log", yard, readLog}, {"console", pasture, useConsole},
		{"syntax", yard, parseLines}, {"figures", yard, readFigures},
		{"slow strokes", pasture, paintSlowly}, {"slow edits", yard, editSlowly}, {"broken calls", pasture, breakCalls},
	}
	if !full() {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
		cases = cases[:shortCases]
	} else {
		cases = append(cases, shopCase{"terrain", lawn, paintTerrain}, shopCase{"flight", gallery, fly})
	}
	s := shop{desk: d, game: buildGame(d.t, "./testdata/workshop"), home: editorProject(d.t, "")}
	s.write("field.tmx", field)
	s.write("lawn.tmx", lawnMap())
	s.address = serve(d.t, playerIn(d.t, s.game, s.home, editing("main.scene.json")...))
	for _, c := range cases {
		d.run(c.name, func(d desk) {
			s.desk, s.scene = d, strings.ReplaceAll(c.name, " ", "-")+".scene.json"
			s.write(s.scene, sceneOf(c.entities))
			d.Open("about:blank")
			s.post("stop", "{}")
			s.post("open", fmt.Sprintf(`{"path": %q, "force": true}`, s.scene))
			s.post("camera", `{"own": true, "reset": true}`)
			d.visit(s.address)
			s.origin = d.at(`$("#viewport")`)
			c.test(s)
		})
	}
}

func sceneOf(entities string) string { return `{"entities": [` + entities + "]}\n" }

func (s shop) post(method, args string) {
	s.t.Helper()
	url := strings.Replace(s.address, "/?", "/api/"+method+"?", 1)
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, url, strings.NewReader(args))
	must(s.t, err)
	answer, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer answer.Body.Close()
	if said, _ := io.ReadAll(answer.Body); answer.StatusCode != http.StatusOK {
		s.t.Fatalf("%s: %s", method, said)
	}
}

func (s shop) write(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.home, "assets", name)
	must(s.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(s.t, os.WriteFile(path, []byte(text), 0o600))
}

func (s shop) read(name string) string {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.home, "assets", name))
	must(s.t, err)
	return string(data)
}

// world returns where a place of the world is in the page.
func (s shop) world(x, y float64) spot { return s.origin.plus(x, -y) }

// nudge moves the crate a unit to the right, to there.
func (s shop) nudge(to int) {
	s.t.Helper()
	s.click(s.world(-110, 20))
	s.await(`row("crate").ariaSelected`, `"true"`)
	s.press("ArrowRight")
	s.await(`[(`+position("crate")+`).x, document.title[0]]`, fmt.Sprintf(`[%d,"•"]`, to))
}
