package web_test

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

func (s shop) panel(title string) {
	s.t.Helper()
	s.tap("#dock [role=tab]", title)
}

// fill replaces the text of a box.
func (s shop) fill(selector, text string) {
	s.t.Helper()
	s.click(s.at(fmt.Sprintf("$(%q)", selector)))
	s.Eval(`document.activeElement.select()`)
	s.Send("Input.insertText", webtest.Params{"text": text})
}

func browseAssets(s shop) {
	const paths = `all(".asset").map((e) => e.dataset.path).sort()`
	s.write("props/a&amp;b.png", s.read("crate.png"))
	s.write("props/lid.prefab.json", sceneOf(`{"name": "lid", "components": {"sprite.Sprite": {"width": 8, "height": 2}}}`))
	s.click(s.at(`$('[title="Read the folder again"]')`))
	s.tap(".asset", "props")

	// Enter works while the folder is being read, as it is when the window gets the focus.
	s.Eval(meddle + `; hold("assets"); dispatchEvent(new Event("focus"))`)
	s.press("Enter")
	s.Eval(`letGo("assets")`)
	s.await(`[texts(".assets-crumbs button"), texts(".asset-name")]`, `[["Assets","props"],["a&amp;b.png","lid"]]`)
	s.await(`all(".asset img").map((e) => e.naturalWidth > 0)`, "[true,true]")
	s.press("Backspace")
	s.fill("#dock .dock-filter", "prefab")
	s.await(paths, `["cart.prefab.json","props/lid.prefab.json"]`)
	s.tap(".asset", "lid")
	s.press("Enter")
	s.await(`[document.title, `+names+`]`, `["lid.prefab.json – Weft",["1lid"]]`)
}

// cells has the map's tiles, by rows from the top.
const cells = `(await Promise.all([0, 1, 2, 3].map(async (y) => (await Promise.all([0, 1, 2, 3].map(async (x) =>
	(await api("call", {command: "tilemap.get", args: {map: "@home field", layer: "ground", x, y}})).tile))).join("")))).join(" ")`

func (s shop) cell(x, y float64) spot { return s.origin.plus(48*x-72, 48*y-72) }

func (s shop) takeBrush() {
	s.t.Helper()
	s.panel("Tiles")
	s.Until(`$(".palette canvas")?.clientHeight > 20`)
	s.click(s.at(`$(".palette canvas")`))
	s.at(`showing("#stage button", "Tile brush")`)
}

func paintTiles(s shop) {
	s.takeBrush()
	s.drag(s.cell(0, 0), s.cell(3, 0))
	s.press("r")
	s.pull(s.cell(1, 2), s.cell(3, 3))
	s.mouse("mouseReleased", s.cell(3, 3), 0)
	s.press("e")
	s.click(s.cell(2, 0))
	s.await(cells, `"1101 0000 0111 0111"`)
	s.shows(s.cell(1, 2), crateColour)

	// Escape takes back the stroke, and only then puts the brush down.
	s.pull(s.cell(1, 3), s.cell(3, 3))
	s.await(cells, `"1101 0000 0111 0000"`)
	s.press("Escape")
	s.mouse("mouseReleased", s.cell(3, 3), 0)
	s.await(`[`+cells+`, `+steps+`, showing("#stage button", "Tile brush").hidden]`, `["1101 0000 0111 0111",[true,false],false]`)
	s.press("Escape")
	s.with(control).press("z", "z")
	s.await(`[`+cells+`, showing("#stage button", "Tile brush")]`, `["1111 0000 0000 0000",null]`)
}

const lawn = `{"name": "home field", "components": {"tilemap.Map": {"source": "lawn.tmx", "centered": true}}}`

// lawnMap is all soil. A tile is one more than the sum of its corners of moss: 1 at the top right, and 2, 4 and 8 clockwise.
func lawnMap() string {
	var tiles strings.Builder
	for id := range 16 {
		fmt.Fprintf(&tiles, `<wangtile tileid="%d" wangid="0,%d,0,%d,0,%d,0,%d"/>`, id, 1+id&1, 1+id>>1&1, 1+id>>2&1, 1+id>>3)
	}
	return `<map orientation="orthogonal" width="4" height="4" tilewidth="48" tileheight="48">
		<tileset firstgid="1" name="lawn" tilewidth="12" tileheight="12" tilecount="16" columns="4"><image source="crate.png" width="48" height="48"/>
			<wangsets><wangset name="yard" type="corner"><wangcolor name="soil" color="#804000"/><wangcolor name="moss" color="#00ff00"/>` + tiles.String() + `</wangset></wangsets>
		</tileset>
		<layer name="ground" width="4" height="4"><data encoding="csv">` + strings.Repeat("1,", 15) + `1</data></layer>
	</map>`
}

func paintTerrain(s shop) {
	const terrains, bare = `[aria-label="Terrains and values"] button`, `"0000 0000 0000 0000"`
	corners := strings.Replace(cells, `.tile))).join("")`, `.tile))).map((tile) => (tile - 1).toString(16)).join("")`, 1)
	s.panel("Tiles")
	s.await(fmt.Sprintf("texts(%q)", terrains), `["yard/soil","yard/moss"]`)
	s.tap(terrains, "moss")

	// The cells round a stroke get the tiles that fit it.
	s.drag(s.cell(1, 1), s.cell(2, 1))
	s.await(`[`+corners+`, (await api("state")).undo]`, `["2664 3ffc 1998 0000","Paint terrain"]`)
	s.tap(terrains, "soil")
	s.click(s.cell(3, 1))
	s.await(corners, `"2640 3fc0 1980 0000"`)
	s.with(control).press("z", "z")
	s.await(`[`+corners+`, `+steps+`]`, `[`+bare+`,[false,true]]`)

	s.tap(terrains, "moss")
	s.with(shift).drag(s.cell(0, 2), s.cell(1, 3))
	const block = `"0000 6640 ffc0 ffc0"`
	s.await(corners, block)
	s.with(control).press("s")
	s.await(`(await api("state")).dirty`, "false")
	s.post("open", fmt.Sprintf(`{"path": %q}`, s.scene))
	s.await(corners, block)
	equal(s.t, s.read("lawn.tmx"), lawnMap())
}

func readLog(s shop) {
	const lines = `texts(".log-line > .grow")`
	s.post("log", `{"clear": true}`)
	s.panel("Log")
	for _, line := range [][2]string{{"info", hostileName}, {"warn", "low tide"}, {"warn", "low tide"}, {"error", "aground"}} {
		s.post("call", fmt.Sprintf(`{"command": "diagnostics.write", "args": {"level": %q, "text": %q}}`, line[0], line[1]))
	}
	s.await(`[`+lines+`, texts(".log-line .dock-chip"), texts(".log-level b")]`, `[[`+strconv.Quote(hostileName)+`,"low tide","aground"],["× 2"],["1","1","1","0"]]`)
	s.await(`[$("img[src=x], .log-line b"), window.ran]`, "[null,null]")
	s.tap(".log-level", "Info")
	s.await(lines, `["low tide","aground"]`)
	s.fill(`[aria-label="Filter the log"]`, "TIDE")
	s.await(lines, `["low tide"]`)
	s.click(s.at(`$('[title="Clear the log"]')`))
	s.await(`[`+lines+`, await api("log")]`, "[[],[]]")
}

func useConsole(s shop) {
	const prompt, last = `$(".console-prompt input")`, `all(".console-line").at(-1)`
	s.choose("home field")
	s.panel("Console")
	s.click(s.at(prompt))
	s.enter(`tilemap.set "home field" ground 1 0 1`)
	s.enter(`tilemap.fill map=$ layer=ground y=3 tile=1 width=2 height=1`)
	s.await(cells, `"0100 0000 0000 1100"`)
	s.enter(`tilemap.get {"map": "@home field", "layer": "ground", "x": 1}`)
	s.await(`JSON.parse(`+last+`.textContent).tile`, "1")
	s.enter(`tilemap.get '` + hostileName + `'`)
	s.await(`[`+last+`.matches(".console-error"), `+last+`.textContent.includes("<img"), $("img[src=x]"), window.ran]`, "[true,true,null,null]")

	s.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp")
	s.await(prompt+".value", `"tilemap.set \"home field\" ground 1 0 1"`)
	s.fill(".console-prompt input", "form.telep")
	s.press("Tab")
	s.await(`[`+prompt+`.value, texts(".console-menu code")]`, `["transform.teleport ",["entity=","to="]]`)
	s.fill(".console-prompt input", "help tilemap.set")
	s.press("Enter")
	s.await(`/^tilemap.set: .*\n  map /.test(`+last+`.textContent)`, "true")

	s.click(s.origin.plus(150, 0))
	s.with(control).press("z")
	s.await(cells, `"0100 0000 0000 0000"`)
}

func parseLines(s shop) {
	s.Eval(`(async () => {
		const {parse} = await import(new URL("panels/syntax.js", $("script").src)), {commands} = await api("registry");
		window.parsed = (line) => {
			try { return JSON.stringify(parse(commands, line, "s7").args); } catch (error) { return error.message; }
		};
	})()`)
	for line, want := range map[string]string{
		`transform.teleport crate (1, -2.5)`:              `{"entity":"@crate","to":{"x":1,"y":-2.5}}`,
		`Transform.Teleport($, [1e3, 2])`:                 `{"entity":"s7","to":{"x":1000,"y":2}}`,
		`transform.teleport TO={y: 3} entity='old crate'`: `{"to":{"y":3},"entity":"@old crate"}`,
		`setParent s12/left e4294967301.3`:                `{"entity":"s12/left","parent":"e4294967301.3"}`,
		`setParent {"entity": "s1", parent: null}`:        `{"entity":"s1","parent":null}`,
		`setParent s1x 7`:                                 `{"entity":"@s1x","parent":"@7"}`,
		`diagnostics.write 12 warn`:                       `{"text":"12","level":"warn"}`,
		`diagnostics.write "a \"b\", c=d"`:                `{"text":"a \"b\", c=d"}`,
		`diagnostics.write __proto__=1`:                   `{"__proto__":1}`,
		`diagnostics.write "open`:                         `a quotation mark has no partner`,
		`diagnostics.write a warn c`:                      `c is one value too many; write key=value, and quote text that has spaces`,
		`transform.teleport crate (1, 2`:                  `a ) is missing`,
		`transform.teleport entity=`:                      `expected a value, not the end`,
		`transform.teleport {} 3`:                         `3 follows the end of the arguments`,
	} {
		if got := s.Text(fmt.Sprintf("parsed(%q)", line)); got != want {
			s.t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func readFigures(s shop) {
	column := func(n int) string { return fmt.Sprintf(`texts("#dock td:nth-child(%d)")`, n) }
	s.panel("Tables")
	s.fill(`[aria-label="Filter components"]`, "lookat")
	s.await(column(2), `["1"]`)
	s.choose("post")
	s.with(control).press("d")
	s.await(column(2), `["2"]`)

	s.press("F5")
	s.panel("Schedule")
	s.fill(`[aria-label="Filter systems"]`, "burn")
	s.await(`[texts("#dock .system"), texts("#dock .group").length, /^\d+\.\d+$/.test(texts("#dock .member .number")[0])]`, `[["workshop.burn"],1,true]`)

	s.panel("Profiler")
	s.await(`texts(".graph:not(.idle) b").slice(0, 2)`, `["Frame","Tick"]`)
	s.fill(`[aria-label="Filter scopes"]`, "burn")
	s.await(column(1), `["workshop.burn"]`)
	s.click(s.at(`$('[title="Hold the figures"]')`))
	s.click(s.at(`$("#dock .page:not([hidden]) thead")`).plus(0, 24))
	s.await(`texts(".graph b")`, `["Frame","Tick","GPU","workshop.burn"]`)
}
