package script_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func number(n float64) script.Value { return schema.ValueOf(n) }

func (g game) hash() any {
	g.t.Helper()
	hash, err := g.Hash()
	g.must(err)
	return hash
}

// counter counts its updates, and every fifth tick adds a property to the score.
func counter() map[string]*source {
	return map[string]*source{"s": {script.Manifest{
		Hooks: []script.Hook{script.Start, script.Update}, Steps: []string{"pay"},
		Properties: []script.Declared{{Name: "boss", Kind: schema.EntityValue}, {Name: "wage", Kind: schema.NumberValue, Default: number(1), Max: 10}},
		State:      []script.Declared{{Name: "boss", Kind: schema.EntityValue}, script.Declare("count", number(100))},
	}, func(h *hook) {
		switch wage, _ := h.Property(1); h.Hook {
		case script.Update:
			h.err = h.SetState(1, number(h.State(1).Number+1))
			return
		case script.Start:
			boss, _ := h.Property(0)
			h.err = h.SetState(0, boss)
		default:
			h.do("world.add", "fake.Score", table{"total": wage.Number * h.Data.Member("times").Number})
		}
		h.do("flow.after", 5.0/60, "pay", table{"times": 2})
	}}}
}

func TestStateAndWaitsSurviveSnapshotsAndDumps(t *testing.T) {
	g := start(t, nil, counter())
	g.must(g.w.Despawn(g.w.Spawn()))
	boss := g.w.Spawn(core.Name("boss"))
	e := g.w.Spawn(fakeScript{Source: assets.Named[source]("s"), Properties: script.Values(table{"wage": 3, "boss": "boss"})})
	score := func(g game) int { return archetypes.Resource[Score](g.w).Total }
	g.step(5)
	same(t, score(g), 0)
	g.step(3)
	state := get[fakeScript](g, e).Memory.State
	same(t, list{score(g), state.Any()}, list{6, table{"count": 108.0, "boss": boss}})

	var snapshot archetypes.Snapshot
	g.must(g.w.Snapshot(&snapshot))
	var dump bytes.Buffer
	g.must(g.Dump(&dump))
	g.step(10)
	want := g.hash()
	g.must(g.w.Restore(&snapshot))
	g.step(10)
	same(t, g.hash(), want)

	data, err := snapshot.MarshalBinary()
	g.must(err)
	other := start(t, nil, counter())
	read, err := other.w.ReadSnapshot(data)
	g.must(err)
	g.must(other.w.Restore(read))
	other.step(10)
	same(t, other.hash(), want)

	file := filepath.Join(t.TempDir(), "dump.scene.json")
	g.must(os.WriteFile(file, dump.Bytes(), 0o600))
	loaded := start(t, []string{"--scene", file}, counter())
	loaded.step(10)
	newBoss, _ := core.NewNames(loaded.w).Find("boss")
	state = get[fakeScript](loaded, loaded.w.HandleAt(1)).Memory.State
	same(t, list{score(loaded), state.Any()}, list{score(g), table{"count": 118.0, "boss": newBoss}})

	properties, err := g.Call("script.inspect", table{"entity": e})
	g.must(err)
	wage := properties.([]script.Property)[1]
	same(t, list{wage.Name, wage.Type, *wage.Max, wage.Default.Number, wage.Value.Number}, list{"wage", "number", 10.0, 1.0, 3.0})
}

func TestACopyOfAScriptHasStateOfItsOwn(t *testing.T) {
	g := start(t, nil, counter())
	first := g.spawn("s")
	g.step(2)
	second := g.w.Spawn(get[fakeScript](g, first))
	g.must(g.w.Add(first, archetypes.Disabled{}))
	g.step(2)
	same(t, list{get[fakeScript](g, first).Memory.State.Items[1].Number, get[fakeScript](g, second).Memory.State.Items[1].Number}, list{102.0, 104.0})
}

func TestWrongProperties(t *testing.T) {
	g := start(t, nil, counter())
	for _, properties := range []table{{"wge": 1}, {"wage": 11}, {"wage": "high"}} {
		g.w.Spawn(fakeScript{Source: assets.Named[source]("s"), Properties: script.Values(properties)})
	}
	g.step(2, `no property "wge"; did you mean "wage"?`, "wage: 11 is not from 0 to 10", "expected a number, not a string")
}

func TestEventsReachThoseWhomTheyConcern(t *testing.T) {
	var got []string
	note := func(h *hook) {
		got = append(got, fmt.Sprint(h.Time().Tick, " ", h.self().Index(), " ", h.Hook, h.Index, h.library.From(h.Event), " ", h.Other))
	}
	g := start(t, nil, map[string]*source{
		"own": {script.Manifest{On: []string{"fake.Poked", "hello"}}, note},
		"any": {script.Manifest{OnAny: []string{"fake.Poked"}}, note},
		"waiter": {script.Manifest{Hooks: []script.Hook{script.Start}, Steps: []string{"heard", "late", "never"}}, func(h *hook) {
			if h.Hook != script.Start {
				note(h)
				return
			}
			h.do("flow.on", "hello", "heard")
			h.do("flow.on", "nothing", "late", nil, 3.0/60)
			h.do("flow.after", 0, "never")
			h.do("flow.cancel", "never")
			same(t, list{h.do("flow.waiting", "never"), h.do("flow.waiting")}, list{false, true})
		}},
		"sender": on(script.Update, func(h *hook) {
			if h.Time().Tick == 1 {
				h.do("world.emit", "fake.Poked", table{"who": h.do("world.query", "fake.Script").(list)[1], "force": 2})
			} else if h.Time().Tick == 2 {
				h.do("world.send", "hello", list{1})
			}
		}),
	})
	for _, name := range []string{"own", "own", "any", "waiter", "sender"} {
		g.spawn(name)
	}
	g.step(6)
	const poke = "map[force:2 who:4.294967297e+09] none"
	same(t, got, []string{"2 1 5 0 " + poke, "2 2 6 0 " + poke, "3 0 5 1 [1] 4v1", "3 1 5 1 [1] 4v1", "3 3 7 0 [1] 4v1", "4 3 7 1 <nil> none"})
}

func TestCollisionsAreSeenFromEachSide(t *testing.T) {
	got := map[archetypes.Entity]list{}
	g := start(t, nil, map[string]*source{"s": {script.Manifest{Hooks: []script.Hook{script.Collide, script.Separate}}, func(h *hook) {
		contact := h.library.From(h.Event).(table)
		got[h.self()] = append(got[h.self()], h.Other, contact["a"] == script.Number(h.self()), contact["normal"])
	}}}, physics.Package{})
	ground := g.spawn("s", physics.Collider{Width: 400, Height: 20})
	box := g.spawn("s", physics.Body{Kind: physics.Dynamic}, physics.Collider{Width: 20, Height: 20}, transform.Position{Y: 25})
	g.step(30)
	g.must(g.w.Add(box, transform.Position(geom.Vec2{Y: 5000})))
	g.step(3)
	same(t, got, map[archetypes.Entity]list{
		ground: {box, true, table{"x": 0.0, "y": 1.0}, box, true, nil}, box: {ground, true, table{"x": 0.0, "y": -1.0}, ground, true, nil},
	})
}

func TestDestroySeesTheEntityOnceMore(t *testing.T) {
	g := start(t, nil, map[string]*source{
		"s": on(script.Destroy, func(h *hook) {
			ghost := h.do("world.spawn", table{position: h.do("world.get", h.self(), position)})
			h.do("world.insert", ghost, "core.Name", "ghost")
			h.do("world.add", "fake.Score", table{"total": 1})
			if next := h.do("world.find", "next"); next != nil {
				h.do("world.despawn", next)
			}
		}),
		"killer": on(script.Update, func(h *hook) {
			if victim := h.do("world.find", "first"); victim != nil {
				h.do("world.despawn", victim)
			}
		}),
	})
	g.must(g.w.Despawn(g.spawn("s", transform.Position{})))
	g.spawn("s", transform.Position{X: 4}, core.Name("first"))
	g.spawn("s", transform.Position{X: 4}, core.Name("next"))
	last := g.spawn("s", transform.Position{X: 4})
	g.spawn("killer")
	g.step(1)
	g.must(g.w.Despawn(last))
	ghost, _ := core.NewNames(g.w).Find("ghost")
	same(t, list{archetypes.Resource[Score](g.w).Total, g.w.Len(), get[transform.Position](g, ghost).X}, list{3, 4, float32(4)})
}

func TestASuspendedCoroutineRefusesSnapshots(t *testing.T) {
	var resumed any
	g := start(t, nil, map[string]*source{"nap": {script.Manifest{Hooks: []script.Hook{script.Start}}, func(h *hook) {
		if resumed = h.Thread; h.Hook == script.Start {
			h.err = h.Suspend("thread", 3.0/60, "")
		}
	}}}, rewind.Package{})
	g.spawn("nap", core.Name("cat"))
	g.step(2)
	var snapshot archetypes.Snapshot
	if err := g.w.Snapshot(&snapshot); !errors.Is(err, archetypes.ErrNotNow) || !strings.Contains(err.Error(), `entity "cat" (0v1) has a coroutine of nap suspended`) {
		t.Errorf("got %v", err)
	}
	g.step(3)
	same(t, resumed, "thread")
	g.must(g.w.Snapshot(&snapshot))
	_, err := g.Call("rewind.back", table{"ticks": 1})
	g.must(err)
	g.step(1, "rewind: some ticks were not kept")
}

// spawner starts a game with some scripted entities.
type spawner []string

func (spawner) Info() core.Info { return core.Info{Name: "spawner"} }
func (s spawner) Register(r *core.Registrar) {
	r.System(phases.Startup, func(w *archetypes.World) {
		for _, name := range s {
			w.Spawn(fakeScript{Source: assets.Named[source](name)})
		}
	})
}

func TestAReplaySkipsTheHookThatTheClockCutOff(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.replay")
	play := func(flag string) any {
		g := start(t, []string{flag, file, "--frames", "5"}, map[string]*source{"slow": on(script.Update, func(h *hook) {
			h.do("world.spawn")
			if h.Timed && h.Time().Tick == 3 && h.self().Index() == 1 {
				h.err = script.ErrTooSlow
			}
		})}, spawner{"slow", "slow"})
		g.step(5, "run too long")
		same(t, g.w.Len(), 2+5)
		hash := g.hash()
		g.must(g.Close())
		return hash
	}
	recorded := play("--record")
	same(t, play("--replay"), recorded)
}

func TestOnlyThePausedHookRunsInAPause(t *testing.T) {
	var hooks []script.Hook
	g := start(t, nil, map[string]*source{"s": {script.Manifest{Hooks: []script.Hook{script.Update, script.Paused}, On: []string{"hello"}}, func(h *hook) {
		switch hooks = append(hooks, h.Hook); len(hooks) {
		case 1:
			h.do("world.set", "core.Pace", table{"paused": true})
			h.do("world.send", "hello")
		case 4:
			h.do("world.set", "core.Pace", table{"paused": false})
		case 6:
			h.do("core.quit")
		}
	}}})
	g.spawn("s")
	g.step(9)
	same(t, hooks, []script.Hook{script.Update, script.Paused, script.Paused, script.Paused, script.Update, script.On})
}
