package web_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func full() bool { return os.Getenv("WEFT_FULL") != "" }

// twins are an example in a browser and on this machine, which share a folder.
type twins struct {
	*webtest.Browser
	webtest.Site
	t           *testing.T
	dir, native string
}

func newTwins(t *testing.T, b *webtest.Browser, example string) twins {
	gputest.Need(t)
	pkg := "../../examples/" + example
	w := twins{Browser: b, t: t, dir: webtest.Build(t, pkg, nil), native: filepath.Join(t.TempDir(), example)}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", w.native, pkg).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	w.Site = webtest.Serve(t, http.FileServer(http.Dir(w.dir)))
	return w
}

// write puts a file where both can read it.
func (w twins) write(name string, data []byte) {
	w.t.Helper()
	must(w.t, os.WriteFile(filepath.Join(w.dir, name), data, 0o600))
}

func (w twins) natively(flags string) string {
	w.t.Helper()
	var said strings.Builder
	args := append(strings.Fields(flags), "--headless")
	if help, _ := exec.CommandContext(w.t.Context(), w.native, "--help").Output(); bytes.Contains(help, []byte("--data-dir")) {
		args = append(args, "--data-dir", w.t.TempDir())
	}
	cmd := exec.CommandContext(w.t.Context(), w.native, args...)
	cmd.Dir, cmd.Stderr = w.dir, &said
	out, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("%s: %v: %s", flags, err, said.String())
	}
	return string(out)
}

// agree runs both headless, and compares their hashes and their last pictures.
func (w twins) agree(flags string) {
	w.t.Helper()
	flags += " --headless --hash --size 480x270 --screenshot last.png"
	w.Open(w.With(flags))
	want := w.natively(flags)
	equal(w.t, w.AwaitEnd(), want)
	equal(w.t, w.Text("weft.output[1]"), "")
	native, err := os.ReadFile(filepath.Join(w.dir, "last.png"))
	must(w.t, err)
	var pictures [2]*image.RGBA
	for i, data := range [][]byte{native, w.File("last.png")} {
		picture, err := png.Decode(bytes.NewReader(data))
		must(w.t, err)
		pictures[i] = picture.(*image.RGBA)
	}
	apart, shades := 0, map[byte]bool{}
	for i, value := range pictures[0].Pix {
		if difference := int(value) - int(pictures[1].Pix[i]); max(difference, -difference) > 8 {
			apart++
		}
		shades[value] = true
	}
	share := 100 * float64(apart) / float64(len(pictures[0].Pix)*3/4)
	if w.t.Logf("%.2f%% of the values differ by more than 8 in 255", share); share > 1 || len(shades) < 8 {
		w.t.Errorf("the pictures differ too much, or with %d shades are blank", len(shades))
	}
}

// listen keeps the loudest sample that the page has played.
const listen = `
	globalThis.loudest = 0;
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to) {
		const analyser = this.context.createAnalyser(), samples = new Float32Array(analyser.fftSize);
		globalThis.sound = this.context;
		connect.call(this, analyser);
		setInterval(() => {
			analyser.getFloatTimeDomainData(samples);
			loudest = Math.max(loudest, ...samples);
		}, 20);
		return connect.call(this, to);
	};`

func TestThePlatformerIsPlayedInABrowser(t *testing.T) {
	if !full() {
		t.Skip("WEFT_FULL is not set; TestInABrowser has keys, pixels and a replay with a smaller game")
	}
	w := newTwins(t, webtest.Start(t), "platformer")
	// The script presses nothing, and only ends the game.
	w.write("watch.input", []byte("until hero transform.Position.x > 150 within 600s\nquit"))
	w.Send("Page.addScriptToEvaluateOnNewDocument", webtest.Params{"source": listen})
	w.Open(w.With("--input watch.input --record keys.replay --record-hashes 30 --hash"))
	w.AwaitPicture()
	w.Until("globalThis.sound")
	equal(t, w.Eval("[sound.state, loudest]"), `["suspended",0]`)
	w.Tap("KeyQ")
	w.Until("loudest > 0.01")
	w.Tap("Enter")
	// A software GPU takes a second over a frame, so most of them have nothing to draw on.
	w.Eval("weft.canvas.hidden = true")
	w.Until("[...weft.files.entries.keys()].some((path) => path.endsWith('.save'))")
	w.Eval("weft.canvas.hidden = false")
	w.KeyDown("ArrowRight")
	w.Eval("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")
	w.Pixels()
	w.Eval("weft.canvas.hidden = true")
	hash := w.AwaitEnd()
	equal(t, w.Text("weft.output[1]"), "")
	w.write("keys.replay", w.File("keys.replay"))
	equal(t, w.natively("--replay keys.replay --hash"), hash)

	script, err := filepath.Abs("../../examples/platformer/playthrough.input")
	must(t, err)
	w.natively("--record won.replay --record-hashes 60 --input " + script)
	w.agree("--replay won.replay")
}

// The browser's compiler of WGSL is stricter than wgpu-native's, so this is what shows that one source serves both.
func TestTheExamplesLookTheSameInABrowser(t *testing.T) {
	if !full() {
		t.Skip("WEFT_FULL is not set")
	}
	for _, example := range []string{"lanterns", "town", "puppet", "widgets", "ripples", "sandbox", "swarm"} {
		t.Run(example, func(t *testing.T) { newTwins(t, webtest.Start(t), example).agree("--frames 40") })
	}
}

func TestTheGPULayersOwnTestsPassInABrowser(t *testing.T) {
	if !full() {
		t.Skip("WEFT_FULL is not set")
	}
	b := webtest.Start(t)
	site := webtest.Serve(t, http.FileServer(http.Dir(webtest.Build(t, "../../../render/gpu", nil, "-c"))))
	// These need a pipe, count allocations, or expect wgpu-native's errors, at once.
	b.Open(site.With("-test.v -test.skip=^Example|Allocates|TimingsSpan|ShaderErrors|BadCreation|BadCommands"))
	contains(t, b.AwaitEnd(), "--- PASS: TestDepth")
}
