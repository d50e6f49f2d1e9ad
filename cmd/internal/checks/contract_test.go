package checks

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// program is a contract program, copied into a module of its own outside the checkout.
type program struct{ dir, source string }

func contractProgram(t *testing.T, name string) program {
	t.Helper()
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	checkout, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	p := program{t.TempDir(), read(t, corpus, "..", "contract", name, "main.go")}
	write(t, p.source, p.dir, "main.go")

	// The engine's own requirements and sums let the module build from the module cache alone.
	output(t, command(t, root, nil, "go", "mod", "download"))
	write(t, read(t, root, "go.mod"), p.dir, "go.mod")
	write(t, read(t, root, "go.sum"), p.dir, "go.sum")
	p.goCommand(t, nil, "mod", "edit", "-module", name, "-require", module+"@v0.0.0", "-replace", module+"="+checkout)
	return p
}

func (p program) goCommand(t *testing.T, env target, args ...string) string {
	t.Helper()
	env = slices.Concat(env, target{"GOPROXY=off", "GOWORK=off"})
	return output(t, command(t, p.dir, env, append([]string{"go"}, args...)...))
}

// build returns the path of a stripped binary.
func (p program) build(t *testing.T, env target) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "program.exe")
	p.goCommand(t, env, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, ".")
	return binary
}

func TestStorageContract(t *testing.T) {
	p := contractProgram(t, "storage")
	header, _, _ := strings.Cut(p.source, "\npackage ")
	want := ""
	for line := range strings.Lines(header + "\n") {
		if printed, ok := strings.CutPrefix(line, "//\t"); ok {
			want += printed
		}
	}
	if got := output(t, command(t, p.dir, nil, p.build(t, nil))); got != want || want == "" {
		t.Errorf("storage prints:\n%s\nits comment says:\n%s", got, want)
	}
}

func TestDriftContract(t *testing.T) {
	p := contractProgram(t, "drift")
	native := p.build(t, nil)
	noDisplay := []string{"DISPLAY=", "WAYLAND_DISPLAY="}
	play := func(t *testing.T, binary string, flags ...string) (string, error) {
		args := append([]string{binary, "--headless", "--frames", "60", "--size", "320x200", "--hash"}, flags...)
		return tryOutput(command(t, p.dir, noDisplay, args...))
	}
	out, err := play(t, native, "--dump", "world.json")
	hash := lastLine(out)
	if err != nil || hash == "" {
		t.Fatalf("drift printed no hash: %v", err)
	}
	wantHash := func(t *testing.T, out string, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if got := lastLine(out); got != hash {
			t.Errorf("the hash is %q, but the first run gave %q", got, hash)
		}
	}

	t.Run("dump", func(t *testing.T) { checkLeaf(t, read(t, p.dir, "world.json")) })
	t.Run("again", func(t *testing.T) {
		out, err := play(t, native)
		wantHash(t, out, err)
	})
	t.Run("screenshot", func(t *testing.T) {
		out, err := play(t, native, "--screenshot", "shot.png", "--dump", "drawn.json")
		if err != nil && noGPU.MatchString(err.Error()) {
			unavailable(t, "%v", err)
		}
		wantHash(t, out, err)
		checkSquare(t, read(t, p.dir, "shot.png"))
		checkLeaf(t, read(t, p.dir, "drawn.json"))
	})
	t.Run("describe", func(t *testing.T) {
		out := output(t, command(t, p.dir, noDisplay, native, "--describe"))
		if !json.Valid([]byte(out)) || !strings.Contains(out, `"drift.Wind"`) || !strings.Contains(out, `"drift.calm"`) {
			t.Errorf("want JSON that names drift.Wind and drift.calm, got:\n%s", out)
		}
	})
	t.Run("size", func(t *testing.T) { checkSize(t, "stripped", len(read(t, native)), 8_000_000) })
	t.Run("links", func(t *testing.T) {
		for _, env := range []target{nil, noCgo, wasm} {
			for _, name := range strings.Fields(p.goCommand(t, env, "list", "-buildvcs=false", "-deps", ".")) {
				if !driftMayLink(name) {
					t.Errorf("drift links %s %v", name, env)
				}
			}
		}
	})
	t.Run("no cgo", func(t *testing.T) {
		out, err := play(t, p.build(t, noCgo))
		wantHash(t, out, err)
	})
	t.Run("wasm", func(t *testing.T) {
		binary := p.build(t, wasm)
		checkSize(t, "as gzipped wasm", gzippedSize(t, read(t, binary)), 2_500_000)
		out, err := tryOutput(underNode(t, binary, "--headless", "--frames", "60", "--hash"))
		wantHash(t, out, err)
	})
}

// noGPU matches the engine's messages for a missing library or adapter.
var noGPU = regexp.MustCompile(`(?i)WEFT_WGPU|no (GPU|adapter)`)

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func driftMayLink(name string) bool {
	under := func(folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
	}
	if under(module + "/packages") {
		return under(module+"/packages/sprite", module+"/packages/window")
	}
	return !under(module+"/systems/motion", module+"/bench", module+"/cmd", "testing", "net/http")
}

func checkSize(t *testing.T, form string, size, limit int) {
	t.Helper()
	t.Logf("drift is %d bytes %s", size, form)
	if size > limit {
		t.Errorf("that is over the limit of %d", limit)
	}
}

func gzippedSize(t *testing.T, data string) int {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, data); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Len()
}

// checkSquare wants #ff8000 on the 40 by 40 pixels around (180, 70), and one
// other colour everywhere else.
func checkSquare(t *testing.T, file string) {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); size.X != 320 || size.Y != 200 {
		t.Fatalf("the screenshot is %v, want 320 by 200", size)
	}
	var orange color.Color = color.NRGBA{R: 255, G: 128, A: 255}
	background := color.NRGBAModel.Convert(picture.At(0, 0))
	if background == orange {
		t.Fatal("the corner has the leaf's colour")
	}
	for y := range 200 {
		for x := range 320 {
			want := background
			if 160 <= x && x < 200 && 50 <= y && y < 90 {
				want = orange
			}
			if got := color.NRGBAModel.Convert(picture.At(x, y)); got != want {
				t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got, want)
			}
		}
	}
}

func checkLeaf(t *testing.T, dump string) {
	t.Helper()
	var scene struct {
		Version  int
		Entities []struct {
			Name       string
			Components map[string]json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(dump), &scene); err != nil || scene.Version != 1 {
		t.Fatalf("the dump is not a version 1 scene (%v):\n%s", err, dump)
	}
	for _, entity := range scene.Entities {
		if entity.Name != "leaf" {
			continue
		}
		var at map[string]float64
		if err := json.Unmarshal(entity.Components["transform.Position"], &at); err != nil || math.Abs(at["x"]-20) > 0.01 || at["y"] != 30 {
			t.Errorf("the leaf is at %v (%v), want x 20 and y 30", at, err)
		}
		return
	}
	t.Errorf("the dump has no entity named leaf:\n%s", dump)
}
