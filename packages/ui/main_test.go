package ui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Mode uint8

func (Mode) Names() []string { return []string{"easy", "normal", "hard"} }

type Thing struct {
	Name  string
	Count int
	Worn  bool
}

// State is the simulated resource that the tests bind to.
type State struct {
	Volume  float32 `weft:"min=0,max=2"`
	Lives   int     `weft:"min=1,max=9"`
	Rate    int
	Name    string
	Muted   bool
	Asking  bool
	Mode    Mode
	Seconds float64
	Fixed   int `weft:"readonly"`
	Icon    sprite.Image
	Words   []string
	Things  []Thing
	Chosen  int
	// Log has what the simulation has heard.
	Log []string
}

// Shown is presentation, and Secret privileged.
type (
	Shown  struct{ Gamma float32 }
	Secret struct{ On bool }
	Health struct{ Points, Most int }
	Dial   struct {
		Turns  int
		Needle archetypes.Entity
	}
)

type noteArgs struct {
	Text   string
	Number float64
	On     bool
	Who    archetypes.Entity
}

// fixture is the package "game".
type fixture struct {
	options ui.Package
	more    func(*core.Registrar)
}

func (f fixture) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{f.options}} }

func (f fixture) Register(r *core.Registrar) {
	core.Resource(r, State{Volume: 1, Lives: 3, Chosen: -1})
	core.Resource(r, Shown{}, core.Presentation())
	core.Resource(r, Secret{}, core.Privileged())
	core.Component[Health](r)
	core.Component[Dial](r, core.Presentation(), core.Default(Dial{Turns: 7}))
	r.Command("note", "Logs its arguments.", func(a noteArgs, s *State) { s.Log = append(s.Log, fmt.Sprintf("note %v", a)) })
	r.Command("erase", "Is privileged.", func(_ struct{}, s *State) { s.Log = append(s.Log, "erased") }, core.Privileged())
	r.System(phases.PreUpdate, func(events *archetypes.Receiver[ui.Event], in input.State, s *State) {
		for _, e := range events.Read() {
			s.Log = append(s.Log, strings.TrimSpace(fmt.Sprint(e.Kind.Names()[e.Kind], " ", e.Name, " ", e.Item, " ", e.Number, " ", e.Text)))
		}
		for _, b := range [...]input.Button{input.MouseLeft, input.KeySpace, input.KeyDown, input.KeyEscape, input.KeyW, input.GamepadSouth, input.WheelDown} {
			if in.Pressed(b) {
				s.Log = append(s.Log, "game "+b.String())
			}
		}
	})
	if f.more != nil {
		f.more(r)
	}
}

// showing spawns the document a.gui, under the name "screen".
func showing(r *core.Registrar) {
	r.System(phases.Startup, func(c *archetypes.Commands) { c.Spawn(ui.Show("a.gui"), core.Name("screen")) })
}

type files map[string]string

func (f files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		// A watcher must never see half of it.
		must(t, os.WriteFile(filepath.Join(dir, ".next"), []byte(text), 0o644))
		must(t, os.Rename(filepath.Join(dir, ".next"), path))
	}
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A player plays a game with no GPU, at 400 by 300 pixels unless a flag says otherwise.
type player struct {
	*core.App
	*ui.Widgets
	t     testing.TB
	dir   string
	live  *input.Live
	state *State
	// excused counts the errors that the test has looked at.
	excused int
}

func play(t testing.TB, gui string, flags ...string) *player {
	t.Helper()
	return playWith(t, files{"a.gui": gui}, fixture{more: showing}, flags...)
}

func playWith(t testing.TB, f files, game core.Package, flags ...string) *player {
	t.Helper()
	dir := f.write(t, t.TempDir())
	app, err := core.New(append([]string{"--headless", "--size", "400x300", "--watch=false", "--assets", dir}, flags...), game)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	p := playerOf(t, app)
	p.dir = dir
	p.step()
	return p
}

func playerOf(t testing.TB, app *core.App) *player {
	w := app.World()
	p := &player{App: app, Widgets: ui.NewWidgets(w), t: t, live: archetypes.Resource[input.Live](w), state: archetypes.Resource[State](w)}
	t.Cleanup(func() {
		if errs := app.Errors()[p.excused:]; len(errs) > 0 {
			t.Errorf("the game reported %q", errs)
		}
	})
	return p
}

func (p *player) step() {
	p.t.Helper()
	must(p.t, p.Step(1))
}

// rest lets transitions and scrolling end.
func (p *player) rest() {
	p.t.Helper()
	must(p.t, p.Step(40))
}

// reported fails unless the errors since the last call have each of some texts, in order.
func (p *player) reported(texts ...string) {
	p.t.Helper()
	p.step()
	errs := p.Errors()[p.excused:]
	p.excused += len(errs)
	if !slices.EqualFunc(errs, texts, func(err error, text string) bool { return strings.Contains(err.Error(), text) }) {
		p.t.Errorf("reported %q, want %q", errs, texts)
	}
}

func (p *player) rect(name string) geom.Rect {
	p.t.Helper()
	r, shown := p.Rect(p.Find(name))
	if !shown {
		p.t.Fatalf("%s is not shown", name)
	}
	return r
}

func (p *player) shown(name string) bool {
	_, shown := p.Rect(p.Find(name))
	return shown
}

func (p *player) at(name string, x, y, width, height float32) {
	p.t.Helper()
	if got, want := p.rect(name), (geom.Rect{Min: geom.Vec2{X: x, Y: y}, Max: geom.Vec2{X: x + width, Y: y + height}}); got != want {
		p.t.Errorf("%s is at %v, want %v", name, got, want)
	}
}

func (p *player) point(x, y float32) { p.live.PointAt(geom.Vec2{X: x, Y: y}, geom.Vec2{}) }

func (p *player) clickAt(x, y float32) {
	p.t.Helper()
	p.point(x, y)
	p.tap(input.MouseLeft)
}

func (p *player) click(name string) {
	p.t.Helper()
	c := p.rect(name).Center()
	p.clickAt(c.X, c.Y)
}

// tap presses and releases each button, with a tick after each.
func (p *player) tap(buttons ...input.Button) {
	p.t.Helper()
	for _, b := range buttons {
		p.live.Press(b)
		p.live.Release(b)
		p.step()
	}
}

func (p *player) with(modifier input.Button, buttons ...input.Button) {
	p.t.Helper()
	p.live.Press(modifier)
	p.tap(buttons...)
	p.live.Release(modifier)
}

func (p *player) typeText(text string) {
	p.t.Helper()
	p.live.Type(text)
	p.step()
}

func (p *player) heard(lines ...string) {
	p.t.Helper()
	if !slices.Equal(p.state.Log, lines) {
		p.t.Errorf("the simulation heard %q, want %q", p.state.Log, lines)
	}
	p.state.Log = nil
}

func (p *player) reads(name, want string) {
	p.t.Helper()
	if _, got := p.Value(p.Find(name)); got != want {
		p.t.Errorf("%s reads %q, want %q", name, got, want)
	}
}

func (p *player) focused(want string) {
	p.t.Helper()
	if got, _ := archetypes.NewReader[core.Name](p.World()).Get(p.Focused()); string(got) != want {
		p.t.Errorf("the focus is on %q, want %q", got, want)
	}
}

// until steps while a watcher notices a file.
func (p *player) until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if p.step(); time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
