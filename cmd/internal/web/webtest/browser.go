//go:build !js

// Package webtest tests js/wasm games in headless Chromium, with its software WebGPU.
//
// Without Chromium a test is skipped, unless the environment variable CI is set: then it fails.
package webtest

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// patience is far longer than anything takes, so that only a hang meets it.
const patience = 90 * time.Second

// A Browser has one page, and lasts until its test ends. Whatever goes wrong fails that test.
type Browser struct {
	t   testing.TB
	ctx context.Context

	mutex   sync.Mutex
	console strings.Builder
}

// Start starts a browser with a new profile.
func Start(t testing.TB) *Browser {
	t.Helper()
	return start(t,
		// With only the first of these, drawing to a canvas loses the device.
		chromedp.Flag("enable-unsafe-webgpu", true), chromedp.Flag("enable-features", "Vulkan"), chromedp.Flag("use-vulkan", "swiftshader"),
		chromedp.Flag("use-webgpu-adapter", "swiftshader"), chromedp.Flag("use-angle", "swiftshader"),
	)
}

// StartPlain starts one with no GPU, which draws an ordinary page much sooner.
func StartPlain(t testing.TB) *Browser {
	t.Helper()
	return start(t, chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-software-rasterizer", true))
}

func start(t testing.TB, graphics ...chromedp.ExecAllocatorOption) *Browser {
	t.Helper()
	options := append(append(chromedp.DefaultExecAllocatorOptions[:], graphics...), chromedp.ExecPath(program(t)), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-gpu-watchdog", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("autoplay-policy", "document-user-activation-required"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocated, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop := chromedp.NewContext(allocated)
	t.Cleanup(stop)
	b := &Browser{t: t, ctx: ctx}
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			b.mutex.Lock()
			fmt.Fprintf(&b.console, "%s: %s\n", m.Type, m.Text)
			b.mutex.Unlock()
		}
	}()
	b.Resize(320, 200, 1)
	return b
}

func program(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("WEFT_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI is set, so Chromium is required; put it on PATH, or in WEFT_CHROMIUM")
	}
	t.Skip("no Chromium to test with")
	return ""
}

// Params holds the parameters of a command.
type Params = map[string]any

// Send runs a command of the DevTools protocol, and returns its result.
func (b *Browser) Send(method string, params Params) Params {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, cdp.Command[Params, Params]{Method: method}, params)
	if err != nil {
		b.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// Console returns all that the page has logged, a line for each, after its level.
func (b *Browser) Console() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.console.String()
}

// Resize sets the page's size in points, and the pixels to a point.
func (b *Browser) Resize(width, height int, scale float64) {
	b.t.Helper()
	b.Send("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": scale, "mobile": false})
}

// Open goes to an address, and waits for the document.
func (b *Browser) Open(address string) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, chromedp.Navigate(address)); err != nil {
		b.t.Fatal(err)
	}
}

// Eval returns the value of an expression, or of its promise, as JSON. It is no gesture of the player's.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	answer := b.Send("Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if failure := answer["exceptionDetails"]; failure != nil {
		b.t.Fatalf("%s: %v", expression, failure)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(answer["result"].(Params)["value"]); err != nil {
		b.t.Fatal(err)
	}
	return strings.TrimSpace(text.String())
}

// Text is [Browser.Eval] for a string.
func (b *Browser) Text(expression string) (text string) {
	b.t.Helper()
	if err := json.Unmarshal([]byte(b.Eval(expression)), &text); err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

// Until waits for an expression to be true. It gives up if the game ends first.
func (b *Browser) Until(expression string) {
	b.t.Helper()
	b.within(patience, expression)
}

func (b *Browser) within(limit time.Duration, expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(limit); ; time.Sleep(15 * time.Millisecond) {
		ended := b.Eval("globalThis.weft?.status !== undefined") == "true"
		if b.Eval("Boolean("+expression+")") == "true" {
			return
		}
		if ended || time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting until %s; the page says %q, and the console:\n%s", expression, b.Text("document.body.innerText"), b.Console())
		}
	}
}

// AwaitPicture waits until the game has drawn.
func (b *Browser) AwaitPicture() {
	b.t.Helper()
	b.Until("document.getElementById('cover').hidden")
}

// AwaitEnd waits until the game has ended well, and returns its standard output.
func (b *Browser) AwaitEnd() string {
	b.t.Helper()
	b.within(10*patience, "globalThis.weft?.status === 0")
	return b.Text("weft.output[0]")
}

// File returns one of the game's files.
func (b *Browser) File(path string) []byte {
	b.t.Helper()
	return b.decode(b.Text(fmt.Sprintf("weft.files.find(%q).contents().toBase64()", path)))
}

func (b *Browser) decode(text string) []byte {
	b.t.Helper()
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		b.t.Fatal(err)
	}
	return data
}

// Pixels returns what the page shows.
func (b *Browser) Pixels() image.Image {
	b.t.Helper()
	picture, err := png.Decode(bytes.NewReader(b.decode(b.Send("Page.captureScreenshot", Params{"optimizeForSpeed": true})["data"].(string))))
	if err != nil {
		b.t.Fatal(err)
	}
	return picture
}
