package web_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

// A desk is the editor's page with a mouse and a keyboard. It changes things only with those, and reads through the API.
type desk struct {
	*webtest.Browser
	t       *testing.T
	running *relay
	// held has the modifiers that are down.
	held int
}

const (
	control = 2
	shift   = 8
)

// A spot is a place in the page.
type spot struct{ X, Y float64 }

func (s spot) plus(x, y float64) spot { return spot{s.X + x, s.Y + y} }

// playerIn keeps the player's own files in the folder above the assets.
func playerIn(t *testing.T, player, home string, args ...string) *exec.Cmd {
	cache, _ := os.UserCacheDir() // The GPU's library is there.
	cmd := exec.CommandContext(t.Context(), player, append([]string{"--headless", "--assets", "assets"}, args...)...)
	cmd.Dir, cmd.Env = home, append(os.Environ(), "HOME="+home, "XDG_DATA_HOME="+home, "APPDATA="+home, "XDG_CACHE_HOME="+cache)
	return cmd
}

// vocabulary is what the tests' expressions are written in. A pixel is read from a canvas by its place in the page.
// The browser's own question about leaving is kept away, since it would stop the test.
const vocabulary = `window.$ = (selector) => document.querySelector(selector);
	window.all = (selector) => [...document.querySelectorAll(selector)];
	window.texts = (selector) => all(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent);
	window.showing = (selector, text) => all(selector).find((e) => e.textContent.includes(text));
	window.row = (name) => all(".tree .name").find((e) => e.textContent === name)?.parentElement;
	window.field = (type, path) => $('[data-type="' + type + '"] [data-path="' + path + '"]');
	window.pixel = (selector, x, y) => {
		const canvas = $(selector), box = canvas.getBoundingClientRect(), k = canvas.width / box.width;
		return [...canvas.getContext("2d").getImageData((x - box.x) * k, (y - box.y) * k, 1, 1).data];
	};
	addEventListener("beforeunload", (event) => event.isTrusted && event.stopImmediatePropagation(), true);
	window.plainFetch = fetch.bind(window);
	window.api = async (method, args = {}) => (await (await plainFetch("/api/" + method + location.search, {method: "POST", body: JSON.stringify(args)})).json()).result;
	window.value = async (name, type) => (await api("inspect", {entities: ["@" + name]}))?.[0].components.find((c) => c.type === type)?.value;`

// A relay lets a browser outlast subtests, and fail the one that is running.
type relay struct{ testing.TB }

func newDesk(t *testing.T) desk {
	running := &relay{t}
	d := desk{Browser: webtest.StartPlain(running), t: t, running: running}
	d.Send("Page.addScriptToEvaluateOnNewDocument", webtest.Params{"source": vocabulary})
	return d
}

// run is a subtest, in which the page must not throw, or break its security policy.
func (d desk) run(name string, test func(desk)) {
	outer := d.t
	outer.Run(name, func(t *testing.T) {
		d.t, d.running.TB = t, t
		defer func() { d.running.TB = outer }()
		before := len(d.Console())
		test(d)
		if said := d.Console()[before:]; strings.Contains(said, "Uncaught") || strings.Contains(said, "Content Security Policy") {
			t.Errorf("the page has complained:\n%s", said)
		}
	})
}

func editing(scene string) []string {
	return []string{"--editor", "127.0.0.1:0", "--edit", "--scene", scene}
}

// serve starts a game, which the end of the test kills, and returns its editor's address.
func serve(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(address)
}

// visit opens an editor as if for the first time. The viewport's middle is then between pixels, as the world's origin is.
func (d desk) visit(address string) {
	d.t.Helper()
	d.Send("Network.clearBrowserCookies", nil)
	d.Resize(1000, 641, 1)
	d.load(address)
}

func (d desk) load(address string) {
	d.t.Helper()
	d.Open(address)
	d.Until(`$("#viewport canvas")?.style.width`)
}

// await waits until an expression, which can await, has a value, given as JSON.
func (d desk) await(expression, want string) {
	d.t.Helper()
	d.Eval(fmt.Sprintf(`window.goal = {met: false}; (async (goal) => {
		for (; goal === window.goal && !goal.met; await new Promise((resolve) => setTimeout(resolve, 20))) {
			const got = JSON.stringify(await (async () => %s)().catch(String));
			if (got !== goal.got) console.debug(%[1]q, "is", goal.got = got);
			goal.met = got === %q;
		}
	})(goal); 0`, expression, want))
	d.Until("goal.met")
}

// shows waits until the game's picture has a colour at a place.
func (d desk) shows(at spot, c color.RGBA) {
	d.t.Helper()
	d.await(fmt.Sprintf(`pixel("#viewport canvas", %v, %v)`, at.X, at.Y), fmt.Sprintf("[%d,%d,%d,255]", c.R, c.G, c.B))
}

// grip waits until a handle is drawn at a place, and returns that.
func (d desk) grip(at spot) spot {
	d.t.Helper()
	d.await(fmt.Sprintf(`["242,119,127", "139,212,124", "110,168,254", "255,224,138"].some((c) => [-1, 0, 1].some((by) => String(pixel(".overlay", %v + by, %v + by)) === c + ",255"))`, at.X, at.Y), "true")
	return at
}

// at waits for an element, and returns its middle.
func (d desk) at(element string) (s spot) {
	d.t.Helper()
	d.Until(element + "?.checkVisibility()")
	must(d.t, json.Unmarshal([]byte(d.Eval(`((e) => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
	})(`+element+`)`)), &s))
	return s
}

func (d desk) with(modifiers int) desk {
	d.held = modifiers
	return d
}

func (d desk) mouse(kind string, at spot, buttons int) {
	d.t.Helper()
	event := webtest.Params{"type": kind, "x": at.X, "y": at.Y, "button": "left", "buttons": buttons, "clickCount": 1, "modifiers": d.held}
	d.Send("Input.dispatchMouseEvent", event)
}

func (d desk) click(at spot) {
	d.t.Helper()
	d.mouse("mousePressed", at, 1)
	d.mouse("mouseReleased", at, 0)
}

// tap clicks the element that a selector finds, which has a text.
func (d desk) tap(selector, text string) {
	d.t.Helper()
	d.click(d.at(fmt.Sprintf("showing(%q, %q)", selector, text)))
}

// choose selects an entity in the hierarchy, and waits for the inspector.
func (d desk) choose(name string) {
	d.t.Helper()
	d.click(d.at(fmt.Sprintf("row(%q)", name)))
	d.await(`$("#inspector .subject input").value`, strconv.Quote(name))
}

// pull is a drag that has not let go.
func (d desk) pull(from, to spot) {
	d.t.Helper()
	d.mouse("mousePressed", from, 1)
	for _, part := range []float64{0.3, 0.6, 1, 1} {
		d.mouse("mouseMoved", from.plus((to.X-from.X)*part, (to.Y-from.Y)*part), 1)
	}
}

func (d desk) drag(from, to spot) {
	d.t.Helper()
	d.pull(from, to)
	d.mouse("mouseReleased", to, 0)
}

// press taps keys by a KeyboardEvent's names for them.
func (d desk) press(keys ...string) {
	d.t.Helper()
	for _, key := range keys {
		event := webtest.Params{"key": key, "code": key, "modifiers": d.held}
		if len(key) == 1 {
			event["code"] = "Key" + strings.ToUpper(key)
		} else if key == "Escape" {
			event["windowsVirtualKeyCode"] = 27 // A dialog goes by this.
		}
		for _, event["type"] = range []string{"keyDown", "keyUp"} {
			d.Send("Input.dispatchKeyEvent", event)
		}
	}
}

// enter types into the field that has the focus, or is about to, and presses Enter.
func (d desk) enter(text string) {
	d.t.Helper()
	d.Until(`document.activeElement.matches("input")`)
	d.Send("Input.insertText", webtest.Params{"text": text})
	d.press("Enter")
}
