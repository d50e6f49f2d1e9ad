package core_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// wantName searches often enough to get answers both from a scan and from the index.
func wantName(t *testing.T, names *core.Names, name core.Name, want entity) {
	t.Helper()
	for i := range 40 {
		if got, ok := names.Find(name); got != want || ok != (want != 0) {
			t.Fatalf("search %d for %q gives %v, %v; want %v", i, name, got, ok, want)
		}
	}
}

func TestNamesFollowTheWorld(t *testing.T) {
	w := start(t, "").World()
	names, rename := core.NewNames(w), archetypes.NewAccessor[core.Name](w)
	wantName(t, names, "twin", 0)

	first, second := w.Spawn(core.Name("twin"), Life{}), w.Spawn(core.Name("twin"))
	wantName(t, names, "twin", first)
	var snapshot archetypes.Snapshot
	must(t, w.Snapshot(&snapshot))

	must(t, rename.Set(first, "only"))
	wantName(t, names, "twin", second)
	must(t, w.Add(first, archetypes.Disabled{}))
	wantName(t, names, "only", first)
	must(t, w.Despawn(second))
	wantName(t, names, "twin", 0)

	must(t, w.Restore(&snapshot))
	wantName(t, names, "only", 0)
	wantName(t, names, "twin", first)
}

func TestNamesInSystems(t *testing.T) {
	var hero, label entity
	ran := 0
	app := start(t, "--executor serial", game(func(r *registrar) {
		r.System(phases.Startup, func(c *commands) {
			label = c.Spawn(archetypes.Presentation{}, core.Name("label"))
			hero = c.Spawn(core.Name("a"))
		})
		r.System(phases.ScriptExec, func(names *core.Names, rename *archetypes.Accessor[core.Name]) {
			for _, name := range []core.Name{"b", "a"} {
				wantName(t, names, name, 0)
				must(t, rename.Set(hero, name))
				wantName(t, names, name, hero)
			}
			wantName(t, names, "label", 0)
			ran++
		})
		r.System(phases.PreRender, func(names *core.Names) {
			wantName(t, names, "label", label)
			ran++
		})
	}))
	must(t, app.Step(2))
	equal(t, ran, 4)
}
