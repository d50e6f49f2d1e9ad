package saves_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/phases"
)

// A rules is a package that is written in place.
type rules struct {
	name, version string
	register      func(r *core.Registrar)
}

func (p rules) Info() core.Info            { return core.Info{Name: p.name, Version: p.version} }
func (p rules) Register(r *core.Registrar) { p.register(r) }

type (
	moth struct {
		Wings float32
		Trail []int
		age   int
	}
	owner struct{ Of archetypes.Entity }
	born  struct{ Wings float32 }
	score struct{ Total int }
	moths struct {
		Entity []archetypes.Entity
		Moth   []moth
	}
)

// swarm is a game whose course depends on everything that a save must hold.
func swarm() rules {
	return rules{"game", "1.2", func(r *core.Registrar) {
		core.Component[moth](r)
		core.Component[owner](r, core.Relation(archetypes.Owned))
		core.Resource(r, score{})
		r.System(phases.ScriptExec, func(births *archetypes.Receiver[born], s *score, seen *phases.Local[int]) {
			for _, b := range births.Read() {
				seen.Value++
				s.Total += int(b.Wings) * seen.Value
			}
		}, phases.Named("count"))
		r.System(phases.ScriptExec, func(q *archetypes.Query[moths], c *archetypes.Commands, random *core.Rand, out *archetypes.Sender[born]) {
			var last archetypes.Entity
			for chunk := range q.Chunks() {
				for i := range chunk.Moth {
					m := &chunk.Moth[i]
					if m.age++; random.Chance(0.02) {
						c.Despawn(chunk.Entity[i])
					} else if random.Chance(0.3) {
						m.Trail, last = append(m.Trail, m.age), chunk.Entity[i]
					}
				}
			}
			wings := random.Range(1, 9)
			c.Spawn(moth{Wings: wings}, owner{last}, core.Name(fmt.Sprint("moth ", wings)))
			out.Send(born{wings})
		}, phases.Named("flutter"))
	}}
}

// at is a package that makes requests in some tick, counting those that are paused or rewound.
func at(tick int, ask func(q *saves.Requests)) rules {
	return rules{name: fmt.Sprint("at", tick), register: func(r *core.Registrar) {
		ticks := 0
		r.System(phases.PreUpdate, func(q *saves.Requests) {
			if ticks++; ticks == tick {
				ask(q)
			}
		})
	}}
}

type game struct {
	*core.App
	t       testing.TB
	results *archetypes.Receiver[saves.Result]
}

func start(t testing.TB, dir string, args []string, packages ...core.Package) game {
	t.Helper()
	if !slices.Contains(packages, core.Package(saves.Package{})) {
		packages = append([]core.Package{saves.Package{}}, packages...)
	}
	app, err := core.New(append([]string{"--data-dir", dir}, args...), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return game{app, t, archetypes.NewReceiver[saves.Result](app.World())}
}

func (g game) step(n int) game {
	g.t.Helper()
	must(g.t, g.Step(n))
	return g
}

func (g game) hash() uint64 {
	g.t.Helper()
	hash, err := g.Hash()
	must(g.t, err)
	return hash
}

func (g game) tick() uint64 { return archetypes.Resource[core.Time](g.World()).Tick }

func (g game) save(slot string) {
	g.t.Helper()
	must(g.t, saves.Save(g.World(), slot, saves.Details{}))
}

// load checks that there is a warning for each of some texts, and returns the tick.
func (g game) load(slot string, warned ...string) uint64 {
	g.t.Helper()
	warnings, err := saves.Load(g.World(), slot)
	must(g.t, err)
	if !slices.EqualFunc(warnings, warned, strings.Contains) {
		g.t.Fatalf("the warnings are %q, want %q", warnings, warned)
	}
	return g.tick()
}

func (g game) refuse(slot string, parts ...string) {
	g.t.Helper()
	before := g.hash()
	_, err := saves.Load(g.World(), slot)
	wantError(g.t, err, parts...)
	equal(g.t, "the hash after a failed load", g.hash(), before)
}

func (g game) slots() (names []string) {
	for _, slot := range archetypes.Resource[saves.Slots](g.World()).All {
		names = append(names, slot.Name)
	}
	slices.Sort(names)
	return names
}

func filesIn(t testing.TB, dir string) (names []string) {
	t.Helper()
	entries, _ := os.ReadDir(filepath.Join(dir, "saves"))
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func contents(t testing.TB, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "saves", name))
	must(t, err)
	return data
}

func put(t testing.TB, dir, name string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Join(dir, "saves"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "saves", name), data, 0o666))
}

// childVariable holds the data folder of a test that has been started again, in a process of its own.
const childVariable = "WEFT_SAVES_CHILD"

func child(t *testing.T, dir string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	cmd.Env = append(os.Environ(), childVariable+"="+dir)
	return cmd
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}
