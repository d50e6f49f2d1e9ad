package scene_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func levels() files {
	return files{
		mainScene: `{"resources": {"game.Rules": {"gravity": 2, "boss": "orc"}, "lua.Globals": {"a": "a.lua"}}, "assets": {"a.lua": "` + someID + `"},
			"entities": [{"name": "orc"}, {"name": "asleep", "components": {"core.Disabled": {}}}]}`,
		"menu.scene.json": `{"resources": {"game.Rules": {"gravity": 3}, "LUA.globals": {"a": 2}}, "entities": [{"name": "menu"}]}`,
		"cave.scene.json": entities(`{"name": "bat"}`),
		"hero.scene.json": entities(`{"name": "horse"}`, `{"name": "hero", "parent": "horse", "components": {"core.Persistent": {}}}`, `{"name": "hat", "parent": "hero"}`),
	}
}

func listener(heard *[]scene.Changed) pack {
	return extra(func(r *core.Registrar) {
		r.System(phases.PreUpdate, func(changes *archetypes.Receiver[scene.Changed]) { *heard = append(*heard, changes.Read()...) })
	})
}

// present is names in an order that does not depend on which slots were free.
func (g run) present() string { return strings.Join(slices.Sorted(strings.FieldsSeq(g.names())), " ") }

func TestTheStack(t *testing.T) {
	var heard []scene.Changed
	g := start(t, levels(), listener(&heard))
	var want []scene.Changed
	want = append(want, scene.Changed{Depth: 1})
	for _, step := range []struct {
		command, path, present string
		depth                  int
		gravity                float32
	}{
		{"pushScene", "menu", "(asleep) (orc) menu", 2, 3},
		{"pushScene", "cave", "(asleep) (menu) (orc) bat", 3, 3},
		{"popScene", "", "(asleep) (orc) menu", 2, 3},
		{"addScene", "cave", "(asleep) (orc) bat menu", 2, 3},
		{"restartScene", "", "(asleep) (orc) bat menu", 2, 3},
		{"replaceScene", "cave", "(asleep) (orc) bat", 2, 2},
		{"popScene", "", "(asleep) orc", 1, 2},
		{"overlayScene", "menu", "(asleep) menu orc", 2, 3},
		{"popScene", "", "(asleep) orc", 1, 2},
		{"addScene", "menu", "(asleep) menu orc", 1, 3},
		{"popScene", "", "", 0, 10},
		{"popScene", "", "", 0, 10},
		{"restartScene", "", "", 0, 10},
		{"addScene", "cave", "bat", 1, 10},
	} {
		if step.path != "" {
			step.path += ".scene.json"
		}
		g.call(step.command, step.path)
		equal(t, g.present(), step.present)
		equal(t, g.rules().Gravity, step.gravity)
		equal(t, archetypes.Resource[scene.State](g.World()).Depth(), step.depth)
		want = append(want, scene.Changed{Depth: step.depth})
	}
	must(t, g.Step(1))
	equal(t, heard, want)
}

func TestPopPutsEverythingBack(t *testing.T) {
	g := start(t, levels())
	// No file could hold these.
	rules := Rules{Gravity: -1, Sky: core.Color{R: 2, G: 0.123, A: 1}, Boss: g.one("orc"), Guards: []entity{g.one("asleep")}, Steps: 4}
	*g.rules() = rules
	before := g.dump()
	g.call("pushScene", "menu.scene.json")
	equal(t, *g.rules(), Rules{Gravity: 3, Steps: 4})
	contains(t, g.dump(), `{"a": 2}`)
	g.rules().Steps, rules.Steps = 5, 5
	g.call("popScene", "")
	equal(t, *g.rules(), rules)
	equal(t, g.dump(), before)
}

func TestWhatIsSpawnedBelongsToTheTopScene(t *testing.T) {
	g := start(t, levels(), extra(func(r *core.Registrar) {
		r.System(phases.Startup, func(c *archetypes.Commands, stack *scene.Stack) {
			c.Spawn(core.Name("early"))
			c.Spawn(core.Name("spark"), archetypes.Presentation{})
			stack.Push(stack.Handle("cave.scene.json"))
		})
		core.OnRemove[Stats](r, func(_ entity, _ Stats, c *archetypes.Commands) { c.Spawn(core.Name("bones")) })
	}))
	equal(t, g.present(), "(asleep) early orc spark")
	g.call("pushScene", "menu.scene.json")
	g.World().Spawn(core.Name("late"), Stats{})
	g.call("popScene", "")
	equal(t, g.present(), "(asleep) early orc spark")
	g.call("replaceScene", "cave.scene.json")
	equal(t, g.present(), "bat spark")
}

func TestAMenuOverAGameThatHasNoScene(t *testing.T) {
	f := levels()
	delete(f, mainScene)
	g := start(t, f)
	g.World().Spawn(core.Name("player"))
	g.call("pushScene", "menu.scene.json")
	equal(t, g.present(), "(player) menu")
	g.call("popScene", "")
	equal(t, g.present(), "player")
}

func TestPersistent(t *testing.T) {
	g := start(t, levels())
	g.call("replaceScene", "hero.scene.json")
	g.call("restartScene", "")
	equal(t, g.present(), "hat hero horse")
	hero := g.one("hero")
	g.call("pushScene", "menu.scene.json")
	equal(t, g.present(), "(horse) hat hero menu")
	g.call("popScene", "")
	equal(t, g.parent(hero), g.one("horse"))
	g.call("replaceScene", "cave.scene.json")
	equal(t, g.present(), "bat hat hero")
	g.call("restartScene", "")
	g.call("popScene", "")
	equal(t, g.present(), "hat hero")
	equal(t, []entity{g.one("hero"), g.parent(g.one("hat"))}, []entity{hero, hero})
	equal(t, has[transform.Parent](g, hero), false)
}

func TestADumpOfSuspendedScenesLoadsAsOne(t *testing.T) {
	g := start(t, levels())
	g.call("pushScene", "menu.scene.json")
	again := g.reload(nil, usual()...)
	again.call("restartScene", "")
	equal(t, again.present(), "(asleep) (orc) menu")
}

func TestRequestsKeepTheirOrderWhilePaused(t *testing.T) {
	var tops []string
	g := start(t, levels(), extra(func(r *core.Registrar) {
		r.System(phases.PreUpdate, func(stack *scene.Stack, pace *core.Pace) {
			if tops = append(tops, stack.Path(stack.Top())); len(tops) == 2 {
				stack.Push(stack.Handle("menu.scene.json"))
				stack.Replace(stack.Handle("gone.scene.json"))
				stack.Add(0)
				stack.Push(stack.Handle("cave.scene.json"))
				stack.Pop()
				equal(t, []any{stack.Busy(), stack.Depth()}, []any{true, 1})
			}
			pace.Paused = true
		})
	}))
	must(t, g.Step(3))
	equal(t, tops, []string{mainScene, mainScene, "menu.scene.json"})
	equal(t, g.present(), "(asleep) (orc) menu")
	equal(t, archetypes.Resource[scene.State](g.World()).Busy(), false)
}

func TestPreRenderCanOnlyReadTheStack(t *testing.T) {
	taking := func(system any) pack { return extra(func(r *core.Registrar) { r.System(phases.PreRender, system) }) }
	contains(t, refusal(t, levels(), taking(func(*scene.Stack) {})), "core.Scenes")
	depth := 0
	must(t, start(t, levels(), taking(func(s scene.State) { depth = s.Depth() })).Step(1))
	equal(t, depth, 1)
}

// director changes the scene in each of some ticks.
func director() pack {
	return extra(func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(time core.Time, stack *scene.Stack) {
			switch time.Tick {
			case 2, 4:
				stack.Push(stack.Handle("cave.scene.json"))
			case 5, 6:
				stack.Push(stack.Handle(mainScene))
			case 7:
				stack.Replace(stack.Handle("hero.scene.json"))
			case 8:
				stack.Restart()
			case 9, 10, 11, 12:
				stack.Pop()
			}
		})
	})
}

const directed = 14

func (g run) hashes(ticks int) (list []uint64) {
	g.t.Helper()
	for range ticks {
		must(g.t, g.Step(1))
		list = append(list, g.hash())
	}
	return list
}

func TestRewindAcrossChangesOfScene(t *testing.T) {
	g := start(t, levels(), director(), rewind.Package{})
	want := g.hashes(directed)
	equal(t, g.present(), "(asleep) hat hero orc")
	for back := 1; back < directed; back++ {
		_, err := g.Call("rewind.back", map[string]any{"ticks": back})
		must(t, err)
		equal(t, g.hashes(back+1), want[directed-back-1:])
	}
}

func TestPortableSnapshotsHoldTheStack(t *testing.T) {
	args := levels().flags(t)
	whole := startWith(t, args, usual(director())...)
	want := whole.hashes(directed)
	g := startWith(t, args, usual(director())...)
	for tick := 1; tick < directed; tick++ {
		must(t, g.Step(1))
		var taken archetypes.Snapshot
		must(t, g.World().Snapshot(&taken))
		data, err := taken.MarshalBinary()
		must(t, err)

		// The other game has seen the same assets.
		other := startWith(t, args, usual(director())...)
		must(t, other.Step(directed))
		read, err := other.World().ReadSnapshot(data)
		must(t, err)
		must(t, other.World().Restore(read))
		equal(t, other.hashes(directed-tick), want[tick:])
		equal(t, other.dump(), whole.dump())
	}
}

func TestReplayOfScenesThatArriveInTheirOwnTime(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "game.rec")
	g := startWith(t, append(levels().flags(t), "--record", recording), usual(director())...)
	for g.Ticks() < directed || archetypes.Resource[scene.State](g.World()).Busy() {
		must(t, g.Advance(time.Second/60))
		time.Sleep(100 * time.Microsecond)
	}
	equal(t, g.present(), "(asleep) hat hero orc")
	must(t, g.Close())

	replay := startWith(t, []string{"--replay", recording}, usual(director())...)
	must(t, replay.Run())
	equal(t, replay.hash(), g.hash())
}

func TestAHashDoesNotDependOnTheNameOfTheScene(t *testing.T) {
	f := files{mainScene: entities(`{"name": "a"}`), "copy.json": entities(`{"name": "a"}`)}
	equal(t, startWith(t, append(f.flags(t), "--scene", "copy.json"), usual()...).hash(), start(t, f).hash())
}

func TestAChangedPrefabRestartsItsScene(t *testing.T) {
	dir := files{
		mainScene:       entities(`{"prefab": "a.prefab.json"}`, `{"name": "hero", "components": {"core.Persistent": {}}}`),
		"a.prefab.json": entities(`{"name": "old"}`),
	}.write(t, t.TempDir())
	g := startWith(t, []string{"--watch", "--assets", dir, "--scene", mainScene}, usual()...)
	after := func(text string, done func() bool) {
		t.Helper()
		files{"a.prefab.json": text}.write(t, dir)
		for patience := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
			if must(t, g.Step(1)); time.Now().After(patience) {
				t.Fatal("the change was not noticed")
			}
		}
	}
	after(entities(`{"nme": "new"}`), func() bool {
		return strings.Contains(g.problems(), `a.prefab.json:2: an entity has the unknown key "nme"`)
	})
	equal(t, g.present(), "hero old")
	after(entities(`{"name": "new"}`), func() bool { return len(g.all("new")) > 0 })
	equal(t, g.present(), "hero new")
}

type Player struct{}

func TestPersistenceAndAParentThatAreRequired(t *testing.T) {
	f := levels()
	f[mainScene] = entities(`{"name": "horse"}`, `{"name": "hero", "parent": "horse", "components": {"extra.Player": {}}}`)
	g := start(t, f, extra(func(r *core.Registrar) {
		core.Component[Player](r)
		core.Require[Player, scene.Persistent](r)
		core.Require[Player, transform.Parent](r)
	}))
	g.call("restartScene", "")
	equal(t, g.present(), "hero horse")
	g.call("replaceScene", "cave.scene.json")
	equal(t, g.present(), "bat hero")
	equal(t, get[transform.Parent](g, g.one("hero")), transform.Parent{})
}

type Route []entity

func TestAResourceThatIsNoStruct(t *testing.T) {
	f := files{"a.json": `{"resources": {"extra.Route": [1]}, "entities": [{"id": 1, "name": "stop"}]}`}
	g := start(t, f, extra(func(r *core.Registrar) { core.Resource(r, Route(nil)) }))
	route := archetypes.Resource[Route](g.World())
	g.call("pushScene", "a.json")
	equal(t, *route, Route{g.one("stop")})
	g.call("popScene", "")
	equal(t, *route, nil)
}
