package text_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/internal/testfonts"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A game is a package of one function.
type game struct {
	needs    []core.Package
	register func(*core.Registrar)
}

func (g game) Info() core.Info            { return core.Info{Name: "game", Needs: g.needs} }
func (g game) Register(r *core.Registrar) { g.register(r) }

func TestLayout(t *testing.T) {
	app := start(t, []string{"--assets", folder(t, map[string][]byte{"mono.ttf": gomono.TTF})}, text.Package{})
	m := text.NewMeasurer(app.World())
	// At this size a unit is one of the font's, in which a letter is 1,229 wide and a line 1,935 + 432 high.
	const letter, ascent, height, box = 1229, 1935, 2367, 1280
	label := text.Text{
		Text: "ab [color=#f00]e\u0301d\n\nאב", Markup: true, Font: font(app, "mono.ttf"), Size: 2048, Wrap: 4 * letter, Pivot: geom.Vec2{X: -0.5, Y: 0.5},
	}
	var layout text.Layout
	m.Layout(label, &layout)
	row := func(i int, left, right float32) geom.Rect {
		return geom.Rect{Min: geom.Vec2{X: left, Y: -height * float32(i+1)}, Max: geom.Vec2{X: right, Y: -height * float32(i)}}
	}
	near := func(a, b geom.Rect) bool { return a.Min.Sub(b.Min).Length()+a.Max.Sub(b.Max).Length() < 0.02 }
	want := []text.Line{
		{0, 3, row(0, 0, 2*letter), -ascent, false}, {3, 7, row(1, 0, 2*letter), -ascent - height, false},
		{8, 8, row(2, 0, 0), -ascent - 2*height, false}, {9, 13, row(3, 4*letter-2*box, 4*letter), -ascent - 3*height, true},
	}
	if len(layout.Lines) != len(want) || layout.Size != (geom.Vec2{X: 2 * box, Y: 4 * height}) {
		t.Fatalf("the layout is %+v", layout)
	}
	for i, line := range layout.Lines {
		if near(line.Box, want[i].Box) {
			line.Box = want[i].Box
		}
		if line != want[i] {
			t.Errorf("line %d is %+v, want %+v", i, line, want[i])
		}
	}
	for offset, at := range map[int]struct {
		line int
		x    float32
	}{
		0: {0, 0}, 2: {0, 2 * letter}, 3: {1, 0}, 6: {1, letter}, 7: {1, 2 * letter}, 8: {2, 0},
		9: {3, 4 * letter}, 11: {3, 4*letter - box}, 13: {3, 4*letter - 2*box},
	} {
		caret := layout.Caret(offset)
		if !near(caret, row(at.line, at.x, at.x)) {
			t.Errorf("the caret at byte %d is %v, want it at %+v", offset, caret, at)
		}
		if got := layout.Offset(caret.Center().Add(geom.Vec2{X: 100})); got != offset {
			t.Errorf("a click beside the caret for byte %d gives %d", offset, got)
		}
	}
	if layout.Caret(-1) != layout.Caret(0) || layout.Caret(5) != layout.Caret(3) || layout.Caret(99) != layout.Caret(13) {
		t.Error("a caret is off the characters' edges")
	}
	if above, below := layout.Offset(geom.Vec2{X: 1e30, Y: 1e30}), layout.Offset(geom.Vec2{X: -1e30, Y: -1e30}); above != 2 || below != 13 {
		t.Errorf("clicks far outside give %d and %d", above, below)
	}
	called, err := app.Call("text.measure", map[string]any{
		"text": label.Text, "markup": true, "font": "mono.ttf", "size": 2048, "wrap": 4 * letter, "pivot": map[string]any{"x": -0.5, "y": 0.5},
	})
	if err != nil || !reflect.DeepEqual(called, layout) {
		t.Errorf("the command gives %+v, %v", called, err)
	}
	if !racing {
		if allocations := testing.AllocsPerRun(3, func() { m.Layout(label, &layout) }); allocations > 0 {
			t.Errorf("measuring the same text again makes %v allocations", allocations)
		}
	}
	m.Layout(text.Text{Text: "a", Size: nan}, &layout)
	if len(layout.Lines) > 0 || layout.Caret(0) != (geom.Rect{}) || layout.Offset(geom.Vec2{}) != 0 {
		t.Errorf("a size of NaN gives %+v", layout)
	}
	expectErrors(t, app)
}

func TestATextFitsItsOwnWidth(t *testing.T) {
	m, random := text.NewMeasurer(start(t, nil, text.Package{}).World()), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		label := text.Text{Text: strings.Repeat("wide ", random.IntN(20)) + "end", Size: float32(math.Exp(random.Float64() * 6)), LetterSpacing: random.Float32()}
		size := m.Size(label)
		if label.Wrap = size.X; m.Size(label) != size {
			t.Fatalf("%+v is %v, and without wrapping %v", label, m.Size(label), size)
		}
	}
}

func TestOnlyPresentationUsesTheLastResort(t *testing.T) {
	arabic, err := text.Parse(testfonts.Read(t, testfonts.Arabic))
	must(t, err)
	var widths [3]float32
	app := start(t, nil, game{[]core.Package{text.Package{}}, func(r *core.Registrar) {
		text.LastResort(r, func(rune) (*text.Typeface, int) { return arabic, 0 })
		for i, phase := range []phases.Phase{phases.Startup, phases.ScriptExec, phases.PreRender} {
			r.System(phase, func(m *text.Measurer) { widths[i] = m.Size(text.Text{Text: "ا", Size: 16}).X })
		}
	}})
	if must(t, app.Step(1)); widths[0] != 10 || widths[1] != 10 || widths[2] == 0 || widths[2] > 6 {
		t.Errorf("an alef is %v wide; want a box's 10, except in PreRender", widths)
	}
}

func TestInspect(t *testing.T) {
	dir := folder(t, map[string][]byte{"two.TTC": testfonts.Collection(goregular.TTF, testfonts.Read(t, testfonts.Script))})
	examined, err := archetypes.Resource[assets.Library](start(t, []string{"--assets", dir}, text.Package{}).World()).Examine("two.ttc")
	must(t, err)
	facts, err := examined.Inspect()
	must(t, err)
	got, err := json.Marshal(facts)
	must(t, err)
	for _, want := range []string{`{"family":"Go","weight":400,"italic":false,"outlines":"truetype"`, `"units_per_em":2048,"ascent":1935`, `"family":"Lobster`, `"cff"`} {
		if !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func hash(t *testing.T, app *core.App) uint64 {
	sum, err := app.Hash()
	must(t, err)
	return sum
}

func TestThePackageChangesNoHash(t *testing.T) {
	spawn := func(needs ...core.Package) uint64 {
		app := start(t, nil, game{needs, func(r *core.Registrar) {
			r.System(phases.ScriptExec, func(c *archetypes.Commands) { c.Spawn(transform.Position{X: 1}) })
		}})
		must(t, app.Step(3))
		return hash(t, app)
	}
	if spawn(render.Package{}) != spawn(text.Package{}) {
		t.Error("the hash differs")
	}
}

type texts struct{ Text []text.Text }

func TestTextSurvivesSnapshotsScenesAndReplays(t *testing.T) {
	dir := folder(t, map[string][]byte{"mono.ttf": gomono.TTF})
	grow := game{[]core.Package{text.Package{}}, func(r *core.Registrar) {
		r.System(phases.Startup, func(c *archetypes.Commands, fonts *assets.Of[text.Typeface]) {
			c.Spawn(text.Text{
				Text: "é\n", Fallback: []text.Font{fonts.Handle("mono.ttf")}, Align: text.End, Direction: text.RightToLeft, Spans: []text.Span{{1, 2, red}},
			})
		})
		r.System(phases.ScriptExec, func(q *archetypes.Query[texts], m *text.Measurer) {
			for c := range q.Chunks() {
				c.Text[0].Text += "日"
				c.Text[0].Z = m.Size(c.Text[0]).X
			}
		})
	}}
	record := filepath.Join(t.TempDir(), "run.replay")
	app := start(t, []string{"--assets", dir, "--record", record, "--frames", "4"}, grow)
	must(t, app.Run())
	must(t, app.Close())
	replay := start(t, []string{"--assets", dir, "--replay", record}, grow)
	if must(t, replay.Run()); hash(t, replay) != hash(t, app) {
		t.Error("the replay differs")
	}

	app = start(t, []string{"--assets", dir}, grow)
	must(t, app.Step(2))
	var snapshot archetypes.Snapshot
	must(t, app.World().Snapshot(&snapshot))
	must(t, app.Step(2))
	must(t, app.World().Restore(&snapshot))
	if must(t, app.Step(2)); hash(t, replay) != hash(t, app) {
		t.Error("the game differs after a restore")
	}

	var scene, again bytes.Buffer
	must(t, app.Dump(&scene))
	path := filepath.Join(folder(t, map[string][]byte{"dump.json": scene.Bytes()}), "dump.json")
	must(t, start(t, []string{"--assets", dir, "--scene", path}, text.Package{}).Dump(&again))
	if scene.String() != again.String() || !strings.Contains(scene.String(), `"rtl"`) {
		t.Errorf("the scene\n%s\nloads as\n%s", &scene, &again)
	}
}
