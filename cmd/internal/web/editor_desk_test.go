package web_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

// A desk is the editor's page with a mouse and a keyboard. It changes things only with those, and reads through the API.
type desk struct {
	*webtest.Browser
	t *testing.T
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

// openEditor starts the player on main.scene.json, and opens its editor.
func openEditor(t *testing.T, player, home string) desk {
	t.Helper()
	cmd := playerIn(t, player, home, "--editor", "127.0.0.1:0", "--edit", "--scene", "main.scene.json")
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test kills it.
	d := desk{Browser: webtest.StartPlain(t), t: t}
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	d.Resize(1000, 640, 1)
	d.Open(strings.TrimSpace(address))
	d.Eval(`window.$ = (selector) => document.querySelector(selector);
		window.all = (selector) => [...document.querySelectorAll(selector)];
		window.showing = (selector, text) => all(selector).find((e) => e.textContent.includes(text));
		window.row = (name) => all(".tree .name").find((e) => e.textContent === name)?.parentElement;
		window.field = (type, path) => $('[data-type="' + type + '"] [data-path="' + path + '"]');
		window.plainFetch = fetch.bind(window);
		window.api = async (method, args = {}) => (await (await plainFetch("/api/" + method + location.search, {method: "POST", body: JSON.stringify(args)})).json()).result;
		window.value = async (name, type) => (await api("inspect", {entities: ["@" + name]}))?.[0].components.find((c) => c.type === type)?.value; 0`)
	d.Until(`$("#viewport canvas")?.style.width`)
	return d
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
