package web_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/web"
	"github.com/weft-engine/weft/cmd/internal/web/webtest"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/core/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A rig is the probe on a server, and a browser.
type rig struct {
	*webtest.Browser
	webtest.Site
	t   *testing.T
	dir string
	// sums has the sum of the bytes of each file in the pack.
	sums map[string]int
	// meddle, if it is set, answers in place of the server when it returns true.
	meddle *atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

const blobSize, blobCount = 1 << 20, 6

func (r *rig) writePack(dir string) {
	folder, noise := r.t.TempDir(), rand.NewChaCha8([32]byte{})
	for n := range blobCount {
		name, data := fmt.Sprint(n, ".blob"), make([]byte, blobSize)
		_, _ = noise.Read(data)
		for _, b := range data {
			r.sums[name] += int(b)
		}
		must(r.t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	app, err := core.New([]string{"--assets", folder, "--watch=false"})
	must(r.t, err)
	defer app.Close()
	library := archetypes.Resource[assets.Library](app.World())
	files, err := library.Files()
	must(r.t, err)
	must(r.t, atomicfile.Write(filepath.Join(dir, web.Pack), func(out io.Writer) error { return pack.Write(out, files, library.Examine) }))
}

// One browser serves every case, since starting it and compiling the game are the cost.
func TestInABrowser(t *testing.T) {
	r := &rig{t: t, Browser: webtest.Start(t), sums: map[string]int{}, meddle: new(atomic.Pointer[func(http.ResponseWriter, *http.Request) bool])}
	r.dir = webtest.Build(t, "./testdata/probe", r.writePack, "-tags=weftpack")
	r.Site = webtest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if meddle := r.meddle.Load(); meddle == nil || !(*meddle)(w, request) {
			http.FileServer(http.Dir(r.dir)).ServeHTTP(w, request)
		}
	}))
	r.before(countCalls + fakeGamepad)
	r.start("")
	for _, step := range []func(){r.picture, r.keys, r.mouse, r.fingers, r.text, r.gamepad, r.capture, r.calls, r.streaming} {
		step()
	}
	equal(t, r.Console(), "warning: weft: the gamepad \"Pad\" was unplugged\n")
	for _, step := range []func(){r.storage, r.flags, r.failures} {
		step()
	}
}

// before runs a script in each page from now on, ahead of its own, and returns the way to stop that.
func (r *rig) before(script string) func() {
	id := r.Send("Page.addScriptToEvaluateOnNewDocument", webtest.Params{"source": script})["identifier"]
	return func() { r.Send("Page.removeScriptToEvaluateOnNewDocument", webtest.Params{"identifier": id}) }
}

func (r *rig) start(flags string) {
	r.t.Helper()
	r.Open(r.With(flags))
	r.AwaitPicture()
}

// order has the probe do something, and waits until the page has heard of it.
func (r *rig) order(fields string) {
	r.t.Helper()
	r.Until("probe().frames > " + r.Eval("probe({"+fields+"}).frames + 1"))
}

// isProbe compares every pixel, since an opaque colour reaches the screen exactly.
func isProbe(picture image.Image, width, height, scale int) bool {
	square := image.Rect(0, -50*scale, 40*scale, -10*scale).Add(image.Pt(width/2, height/2))
	for y := range height {
		for x := range width {
			want := color.RGBA{R: 16, G: 32, B: 96, A: 255}
			if image.Pt(x, y).In(square) {
				want = color.RGBA{R: 255, G: 128, A: 255}
			}
			if color.RGBAModel.Convert(picture.At(x, y)) != want {
				return false
			}
		}
	}
	return picture.Bounds() == image.Rect(0, 0, width, height)
}

func (r *rig) picture() {
	for _, size := range [][3]int{{320, 200, 1}, {200, 150, 2}, {320, 200, 1}} {
		width, height, scale := size[0], size[1], size[2]
		r.Resize(width, height, float64(scale))
		r.Until(fmt.Sprintf("probe().screen.Width == %d && probe().screen.Scale == %d && probe().window.Height == %d", width*scale, scale, height))
		r.order("")
		if !isProbe(r.Pixels(), width*scale, height*scale, scale) {
			r.t.Errorf("the picture at %v is wrong", size)
		}
		r.MoveMouse(width/2+20, height/2-30)
		r.Until("probe().last.HasPointer && probe().last.Pointer.X == 20 && probe().last.Pointer.Y == 30")
	}
	r.order(`Window: {Title: "<i>Ö</i>", Cursor: 3}`)
	r.order("Icon: 4")
	equal(r.t, r.Eval("[document.title, weft.canvas.style.cursor, document.querySelector('link').href.slice(0, 14)]"), `["<i>Ö</i>","pointer","data:image/png"]`)
}

// calls counts those from Go into JavaScript, in a mean frame.
func (r *rig) calls() {
	measure := func() string {
		return r.Eval(`new Promise((done) => {
			const first = probe().frames, before = calls;
			let waits = 0;
			const frame = () => {
				if (waits++ < 20) return requestAnimationFrame(frame);
				const made = calls - before;
				done(Math.round(made / (probe().frames - first)));
			};
			frame();
		})`)
	}
	r.order("Spawn: 10")
	few := measure()
	r.order("Spawn: 5000")
	many := measure()
	r.t.Logf("a frame makes %s calls with 10 sprites, and %s with 5,000", few, many)
	equal(r.t, r.Eval(fmt.Sprintf("%s <= %s + 2 && %[1]s < 12", many, few)), "true")
}

const countCalls = `
	globalThis.calls = 0;
	const instantiate = WebAssembly.instantiateStreaming;
	WebAssembly.instantiateStreaming = (response, imports) => {
		for (const [name, call] of Object.entries(imports.gojs)) {
			if (/^syscall.js.(valueCall|valueInvoke|valueNew|copyBytes)/.test(name)) imports.gojs[name] = (sp) => (calls++, call(sp));
		}
		return instantiate(response, imports);
	};`

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.sent.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

func (r *rig) load(name string) {
	r.t.Helper()
	r.order("Load: '" + name + "'")
	r.Until(fmt.Sprintf("probe().loaded == '&{%d} <nil>'", r.sums[name]))
}

func (r *rig) streaming() {
	var sent atomic.Int64
	gate := make(chan struct{})
	r.meddle.Store(new(func(w http.ResponseWriter, request *http.Request) bool {
		<-gate
		http.FileServer(http.Dir(r.dir)).ServeHTTP(countingWriter{w, &sent}, request)
		return true
	}))
	// The game goes on while an asset is on its way, and only that one is fetched.
	r.order("Load: '3.blob'")
	r.order("")
	equal(r.t, r.Eval("[probe().loaded, document.getElementById('streaming').hidden]"), `["<nil> <nil>",false]`)
	close(gate)
	r.load("3.blob")
	if n := sent.Load(); n < blobSize || n > blobSize*3/2 {
		r.t.Errorf("%d bytes were fetched for an asset of %d", n, blobSize)
	}

	// A server that gives no ranges gives it all.
	r.meddle.Store(new(func(_ http.ResponseWriter, request *http.Request) bool {
		request.Header.Del("Range")
		return false
	}))
	r.load("1.blob")
	r.meddle.Store(nil)
	r.Until("document.getElementById('streaming').hidden")
}

func (r *rig) storage() {
	r.Until("probe().count == 0")
	for i, key := range []string{"KeyC", "KeyV", "KeyC"} {
		r.Tap(key)
		r.Until(fmt.Sprint("probe().count + probe().volume == ", i+1))
	}
	r.Tap("F2")
	r.Until("probe().saves == '[quick:]' && [...weft.files.entries.keys()].some((path) => path == '/data/probe/settings.json') && !weft.files.storage.changed.size")
	r.start("")
	equal(r.t, r.Eval("[probe().count, probe().volume]"), "[0,1]")
	r.Tap("F3")
	r.Until("probe().count == 2")

	// A flush answers for what an earlier one was still storing.
	equal(r.t, r.Text(`(async () => {
		const { files } = weft, { commit } = IDBTransaction.prototype;
		files.write(files.open("/data/note", 65), new Uint8Array(1), null);
		IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
		files.storage.flush().catch(() => {});
		IDBTransaction.prototype.commit = commit;
		await files.storage.flush();
		const found = files.storage.database.transaction("files").objectStore("files").count("/data/note");
		return new Promise((done) => (found.onsuccess = () => done(found.result + " stored")));
	})()`), "1 stored")

	// A full disk fails the save, and loses nothing.
	r.Eval(`IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError") }`)
	r.Tap("F2")
	r.Until("/No space left/.test(probe().saves)")

	// And an asset that cannot be fetched fails alone.
	r.meddle.Store(new(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusBadGateway)
		return true
	}))
	r.order("Load: '2.blob'")
	r.Until("/2.blob.*I.O error/.test(probe().loaded)")
	contains(r.t, r.Console(), "weft: assets.pack: the server answers 502 Bad Gateway")
	r.meddle.Store(nil)
	r.load("4.blob")
}

func (r *rig) flags() {
	r.start("--size 120x110 --record a.replay --screenshot a.png --benchmark a.json --frames 100000 --hash")
	equal(r.t, r.Eval("[weft.canvas.width, weft.canvas.offsetLeft]"), "[120,100]")
	r.Tap("F3")
	r.Until("probe().count == 2 && probe().frames > 70")
	r.Eval(`globalThis.timers = [], globalThis.later = setTimeout, setTimeout = (f, delay) => (timers.push(f), later(f, delay))`)
	r.Eval("probe({Quits: true})")
	hash := r.AwaitEnd()
	// A timer that outlives the game must not keep the page busy for ever.
	r.Eval(`console.warn = (text) => { throw new Error(text) }, timers.forEach((f) => f())`)
	r.Until("document.querySelectorAll('a[download]').length == 3")
	picture, err := png.Decode(bytes.NewReader(r.File("a.png")))
	must(r.t, err)
	equal(r.t, isProbe(picture, 120, 110, 1), true)
	contains(r.t, string(r.File("a.json")), "swiftshader on WebGPU")

	must(r.t, os.WriteFile(filepath.Join(r.dir, "a.replay"), r.File("a.replay"), 0o600))
	r.Open(r.With("--replay a.replay --headless --hash"))
	equal(r.t, r.AwaitEnd(), hash)
}

func (r *rig) failures() {
	says := func(text string) {
		r.t.Helper()
		r.Eval(fmt.Sprintf(`new Promise((done, fail) => {
			setInterval(() => document.body.innerText.includes(%q) && done(), 10);
			setTimeout(() => fail(new Error(document.body.innerText)), 60000);
		})`, text))
	}
	r.start("")
	r.Eval("probe({Panic: true})")
	says("<b>on purpose</b>")
	r.start("")
	r.Eval("probe({Recurse: true})")
	says("Maximum call stack size exceeded")
	for flags, want := range map[string]string{
		"--dump /data/probe/settings.json": `"/data/probe/settings.json" in the address is refused`,
		"--dump=../data/x":                 "is refused",
		"--relay wss://example.com":        "a relay must be on the page's own host",
		"-relay=127.0.0.1@example.com":     "a relay must be on the page's own host",
		"--relay ws://127.0.0.1:7700":      "unknown flag --relay",
		"--replay none.replay":             "none.replay: the server answers 404 Not Found",
		"--frmes 3":                        `unknown flag --frmes; did you mean "--frames"?`,
	} {
		r.Open(r.With(flags))
		says(want)
	}
	for script, want := range map[string]string{
		"delete Navigator.prototype.gpu":                  "needs WebGPU, which this browser does not have",
		"GPU.prototype.requestAdapter = async () => null": "has found no graphics card",
	} {
		stop := r.before(script)
		r.Open(r.With(""))
		says(want)
		stop()
	}
	r.meddle.Store(new(func(_ http.ResponseWriter, request *http.Request) bool {
		request.URL.Path = strings.Replace(request.URL.Path, "/scripts-", "/gone-", 1)
		return false
	}))
	r.Open(r.With(""))
	says("scripts could not be loaded")
	r.Open("file://" + filepath.Join(r.dir, "index.html"))
	says("weft serve")
}
