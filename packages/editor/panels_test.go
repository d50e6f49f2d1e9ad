package editor_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// halves returns a PNG that is red on the left, and clear on the right.
func halves(width, height int) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		if i%width < width/2 {
			picture.Set(i%width, i/width, color.NRGBA{R: 255, A: 255})
		}
	}
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // A buffer takes everything.
	return data.String()
}

func (r *rig) lists(args, want string) {
	r.t.Helper()
	r.equal(call[struct {
		Total  int
		Assets []struct{ Path, Kind string }
	}](r, "assets", args), want)
}

func (r *rig) thumbnail(args string) image.Image {
	r.t.Helper()
	status, body := r.post("thumbnail", args)
	if status != http.StatusOK {
		r.t.Fatalf("thumbnail %s: %s", args, body)
	}
	picture, err := png.Decode(bytes.NewReader(body))
	r.must(err)
	return picture
}

func TestAssetsAreListed(t *testing.T) {
	r := start(t, map[string]string{"a.scene.json": "{}", "art/Hero.png": "", "art/foes/bat.png": "", "art/notes.txt": "", ".hidden.png": ""}, "--edit", fort{}, mesh.Package{})
	r.lists(`{"kind": "scene"}`, "{1 [{a.scene.json scene}]}")
	r.lists(`{"folder": "art"}`, "{3 [{art/foes } {art/Hero.png image} {art/notes.txt }]}")
	r.lists(`{"folder": "art", "kind": "image", "from": 1}`, "{2 [{art/foes/bat.png image}]}")
	r.lists(`{"search": "PNG hero"}`, "{1 [{art/Hero.png image}]}")
	r.lists(`{"search": "torus"}`, "{1 [{torus model}]}")
	r.lists(`{"folder": "..", "from": 5}`, "{0 []}")
	r.write("art/new.png", "")
	r.lists(`{"search": "new", "refresh": true}`, "{1 [{art/new.png image}]}")
	r.refuses("assets", `{"from": -1}`, "cannot be negative")
}

func TestImagesAreScaledDown(t *testing.T) {
	r := start(t, map[string]string{"wide.png": halves(600, 300), "small.png": halves(4, 2), "page.png": "<script>1</script>", "notes.txt": ""}, "--edit", fort{})
	wide := r.thumbnail(`{"path": "wide.png", "size": 3}`)
	r.equal([]any{wide.Bounds().Max, wide.At(0, 0), wide.At(1, 0), wide.At(2, 0)}, "[(3,1) {255 0 0 255} {255 0 0 127} {0 0 0 0}]")
	r.equal(r.thumbnail(`{"path": "small.png"}`).Bounds().Max, "(4,2)")
	r.refuses("thumbnail", `{"path": "page.png"}`, "page.png: image: unknown format")
	r.refuses("thumbnail", `{"path": "notes.txt"}`, "no thumbnails")
	r.refuses("thumbnail", `{"path": "wide.png", "size": -1}`, "from 1 to")

	outside := filepath.Join(t.TempDir(), "outside.png")
	r.must(os.WriteFile(outside, []byte(halves(2, 2)), 0o644))
	relative, err := filepath.Rel(r.dir, outside)
	r.must(err)
	paths := []string{outside, relative}
	if os.Symlink(outside, filepath.Join(r.dir, "link.png")) == nil && os.Symlink(filepath.Dir(outside), filepath.Join(r.dir, "linked")) == nil {
		paths = append(paths, "link.png", "linked/outside.png")
	}
	r.lists(`{"search": "outside", "refresh": true}`, "{0 []}")
	for _, path := range paths {
		r.refuses("thumbnail", object{"path": path}, "refused")
	}
}

func TestAPrefabIsDrawnAloneAndLeavesNoTrace(t *testing.T) {
	gputest.Need(t)
	r := start(t, map[string]string{
		"a.scene.json":      `{"entities": [{"name": "wall", "components": {"sprite.Sprite": {"width": 9000, "height": 9000}, "fort.Sway": {}}}]}`,
		"post.prefab.json":  `{"entities": [{"components": {"transform.Position": {"x": 700}, "sprite.Sprite": {"width": 10, "height": 40}, "sprite.Tint": {"color": "#00ff00"}}}]}`,
		"ghost.prefab.json": `{"entities": [{"components": {"fort.Guard": {}}}]}`,
	}, "--edit --scene a.scene.json", fort{})
	r.do("select", `{"entities": ["@wall"]}`)
	_, frame := r.post("frame", `{"width": 40, "height": 30}`)
	look := func() []any {
		return []any{r.do("state", nil), call[string](r, "hash", nil), r.text(), call[object](r, "pick", `{"x": 1, "y": 1}`), call[object](r, "camera", nil)}
	}
	before := look()

	// The post is 84% of the picture's height, and a quarter of that wide.
	post := r.thumbnail(`{"path": "post.prefab.json", "size": 64}`)
	const green, ground = "{0 255 0 255}", "{42 47 58 255}"
	r.equal([]any{post.At(32, 6), post.At(32, 3), post.At(37, 57), post.At(40, 57)}, []any{green, ground, green, ground})
	r.refuses("thumbnail", `{"path": "ghost.prefab.json"}`, "draws nothing")
	r.equal(look(), before)
	if _, again := r.post("frame", nil); !bytes.Equal(again, frame) {
		t.Error("the viewport's picture has changed")
	}
	r.do("pause", nil)
	r.refuses("thumbnail", `{"path": "post.prefab.json"}`, "playing: ")
}

// crier logs as it starts.
type crier struct{}

func (crier) Info() core.Info {
	return core.Info{Name: "crier", Needs: []core.Package{diagnostics.Package{}}}
}

func (crier) Register(r *core.Registrar) { r.System(phases.Startup, cry) }

func cry(log *diagnostics.Log) {
	log.Debug("below the level")
	log.With("gate", 2).WithGroup("foe").Warn("<b>halt</b>", "name", "Ulf")
}

func TestTheLogHasWhatSystemsWrite(t *testing.T) {
	r := start(t, nil, "--data-dir "+t.TempDir(), crier{})
	type line struct {
		Number, First, Repeats int
		Level, Source, Text    string
	}
	lines := call[[]line](r, "log", nil)
	last := lines[len(lines)-1]
	r.equal(last, line{last.Number, last.Number, 0, "warn", "crier.cry", "<b>halt</b> gate=2 foe.name=Ulf"})
	for range 3 {
		call[any](r, "call", `{"command": "diagnostics.write", "args": {"text": "again", "level": "error"}}`)
	}
	r.equal(call[[]line](r, "log", object{"after": last.Number}), []line{{last.Number + 3, last.Number + 1, 2, "error", "diagnostics.write", "again"}})
	r.equal(call[[]line](r, "log", `{"clear": true}`), "[]")
}

func TestTheScheduleAndTheTables(t *testing.T) {
	r := startKeep(t)
	type system struct {
		Name  string
		After []struct{ System, Reason string }
	}
	var startup []system
	for _, phase := range call[[]struct {
		Name    string
		Systems []system
	}](r, "schedule", nil) {
		if phase.Name == "Startup" {
			startup = phase.Systems
		}
	}
	if !slices.ContainsFunc(startup, func(s system) bool { return strings.HasPrefix(s.Name, "fort.") }) {
		t.Errorf("Startup has %v", startup)
	}

	type table struct {
		Components     []string
		Rows, RowBytes int
	}
	for range 3 {
		r.World().Spawn(Trap{})
	}
	tables := call[[]table](r, "tables", nil)
	r.equal(tables[slices.IndexFunc(tables, func(t table) bool { return fmt.Sprint(t.Components) == "[fort.Trap]" })], "{[fort.Trap] 3 16}")
}

func TestTheProfilerIsOnOnlyWhileAskedFor(t *testing.T) {
	r := startKeep(t)
	p := archetypes.Resource[profiler.Profiler](r.World())
	type scope struct {
		Name    string
		System  bool
		History []float32
	}
	r.equal([]any{p.On(), len(call[[]scope](r, "profile", nil)), p.On()}, "[false 0 true]")
	r.do("step", nil)
	scopes := call[[]scope](r, "profile", nil)
	if scopes[0].Name != "frame" || len(scopes[0].History) == 0 || !slices.ContainsFunc(scopes, func(s scope) bool { return s.System && s.Name == "fort.sway" }) {
		t.Errorf("got %v", scopes)
	}
	for deadline := time.Now().Add(time.Minute); p.On(); time.Sleep(50 * time.Millisecond) {
		if r.must(r.Advance(0)); time.Now().After(deadline) {
			t.Fatal("the profiler has stayed on")
		}
	}
}
