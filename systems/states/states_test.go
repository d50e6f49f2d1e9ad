package states_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

type Weather string

// diary is a game that notes what its systems see.
type diary struct {
	*core.App
	t       *testing.T
	machine *states.Machine[Screen]
	lines   []string
	more    func(r *core.Registrar)
}

func (*diary) Info() core.Info {
	return core.Info{Name: "diary", Needs: []core.Package{states.Package{}, transform.Package{}}}
}

type named struct {
	Name []core.Name `weft:"read"`
}

func (d *diary) Register(r *core.Registrar) {
	states.Register(r, Title)
	states.Register(r, Weather("dry"))
	for _, s := range []Screen{Title, Playing} {
		note := func(what string) any {
			return func(q *archetypes.Query[named], _ *core.Pace) {
				d.lines = append(d.lines, fmt.Sprint(what, " ", s.Names()[s], " ", q.Count()))
			}
		}
		states.OnEnter(r, s, note("enter"))
		states.OnEnter(r, s, func(c *archetypes.Commands) {
			owner := c.Spawn(core.Name("owner"), states.During[Screen]{State: s})
			c.Spawn(core.Name("child"), transform.Parent{Entity: owner}, states.During[Screen]{State: s})
			c.Spawn(states.During[Screen]{State: s}, archetypes.Disabled{})
			c.Spawn(states.During[Screen]{State: s}, archetypes.Presentation{})
		})
		states.OnExit(r, s, note("exit"))
		r.System(phases.ScriptExec, note("in"), states.In(s))
	}
	if d.more != nil {
		d.more(r)
	}
}

func start(t *testing.T, more func(r *core.Registrar)) *diary {
	d := &diary{t: t, more: more}
	app, err := core.New(nil, d)
	d.must(err)
	t.Cleanup(func() { d.must(app.Close()) })
	d.App, d.machine = app, archetypes.Resource[states.Machine[Screen]](app.World())
	return d
}

func (d *diary) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *diary) expect(ticks int, want string) {
	d.t.Helper()
	d.lines = nil
	d.must(d.Step(ticks))
	if got := strings.Join(d.lines, "; "); got != want {
		d.t.Errorf("got %q, want %q", got, want)
	}
}

func goAt(tick uint64, to Screen) func(r *core.Registrar) {
	return func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(t core.Time, m *states.Machine[Screen]) {
			if t.Tick == tick {
				m.Go(Title)
				m.Go(to)
			}
		})
	}
}

func TestExitThenDespawnThenEnter(t *testing.T) {
	d := start(t, goAt(2, Playing))
	rain := d.World().Spawn(states.During[Weather]{State: "dry"})
	d.expect(2, "enter title 0; in title 2; in title 2")
	d.expect(2, "exit title 2; enter playing 0; in playing 2; in playing 2")
	if d.World().Len() != 5 || !d.World().Alive(rain) || len(d.Errors()) > 0 {
		t.Errorf("%d entities are left, with the errors %v", d.World().Len(), d.Errors())
	}
}

func TestGoingToTheCurrentStateRestartsIt(t *testing.T) {
	d := start(t, goAt(1, Title))
	d.expect(2, "enter title 0; in title 2; exit title 2; enter title 0; in title 2")
}

func TestStartupCanChooseTheFirstState(t *testing.T) {
	d := start(t, func(r *core.Registrar) {
		r.System(phases.Startup, func(m *states.Machine[Screen]) { m.Go(Playing) })
	})
	d.expect(2, "enter playing 0; in playing 2; in playing 2")
}

func TestTheCommandChangesStateWhilePaused(t *testing.T) {
	d := start(t, nil)
	d.must(d.Step(1))
	archetypes.Resource[core.Pace](d.World()).Paused = true
	_, err := d.Call("diary.goToScreen", map[string]any{"state": "playing"})
	d.must(err)
	d.expect(3, "exit title 2; enter playing 0")

	var dump strings.Builder
	d.must(d.Dump(&dump))
	for _, want := range []string{`"diary.ScreenMachine": {"current": "playing"}`, `"diary.DuringScreen": {"state": "playing"}`} {
		if !strings.Contains(dump.String(), want) {
			t.Errorf("the dump lacks %s:\n%s", want, &dump)
		}
	}
}

func TestAChangeThatIsUnderWayRewinds(t *testing.T) {
	d := start(t, goAt(1, Playing))
	d.must(d.Step(1))
	var s archetypes.Snapshot
	d.must(d.World().Snapshot(&s))
	for range 2 {
		d.expect(1, "exit title 2; enter playing 0; in playing 2")
		d.must(d.World().Restore(&s))
		if d.machine.Current != Title {
			t.Fatal("the state was not restored")
		}
	}
}
