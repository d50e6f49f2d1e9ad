package saves_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/phases"
)

func TestALoadedGameGoesOnAsTheSavedOneDid(t *testing.T) {
	if dir := os.Getenv(childVariable); dir != "" {
		fmt.Printf("hash %x\n", start(t, dir, []string{"--load", "QUICK", "--seed", "99"}, swarm()).step(60).hash())
		return
	}
	dir := t.TempDir()
	g := start(t, dir, nil, swarm(), at(40, func(q *saves.Requests) { q.Save("quick", saves.Details{}) })).step(100)
	want := g.hash()
	equal(t, "the hash of a game that never saved", start(t, t.TempDir(), nil, swarm()).step(100).hash(), want)
	out, err := child(t, dir).CombinedOutput()
	if err != nil || !strings.Contains(string(out), fmt.Sprintf("hash %x\n", want)) {
		t.Errorf("want the hash %x; another process gave %v and\n%s", want, err, out)
	}
	equal(t, "the tick", g.load("quick"), 40)
	equal(t, "the hash after a load in the same process", g.step(60).hash(), want)
}

func TestRequestsAreServedInOrderAndAnswered(t *testing.T) {
	dir, values := t.TempDir(), map[string]string{"level": "attic\n\xff"}
	before := time.Now().Truncate(time.Millisecond)
	g := start(t, dir, nil, swarm(), at(30, func(q *saves.Requests) {
		q.Save("A", saves.Details{Title: "Night 1 🦋", Values: values})
		values["level"] = "changed"
		q.Save("b", saves.Details{})
		q.Delete("B")
		q.Load("b")
		q.Delete("never")
	})).step(30)
	equal(t, "results before the next tick", len(g.results.Read()), 0)
	results := g.step(1).results.Read()
	equal(t, "results", len(results), 5)
	wantError(t, errors.New(results[3].Error), `cannot load the slot "b"`, "no such slot")
	wantError(t, errors.Join(g.Errors()...), results[3].Error)
	equal(t, "results", results, []saves.Result{
		{Action: saves.Saving, Slot: "A"}, {Action: saves.Saving, Slot: "b"}, {Action: saves.Deleting, Slot: "B"},
		{Action: saves.Loading, Slot: "b", Error: results[3].Error}, {Action: saves.Deleting, Slot: "never"},
	})

	var atStartup saves.Slots
	start(t, dir, nil, rules{name: "menu", register: func(r *core.Registrar) {
		r.System(phases.Startup, func(slots saves.Slots) { atStartup = slots })
	}})
	slot, _ := atStartup.Find("a")
	equal(t, "the slots", atStartup.All, []saves.Slot{{
		Name: "A", Details: saves.Details{Title: "Night 1 🦋", Values: map[string]string{"level": "attic\n\xff"}},
		UnixMilli: slot.UnixMilli, Tick: 30, Seconds: 0.5, Game: "1.2", Bytes: int64(len(contents(t, dir, "a.save"))),
	}})
	if slot.Time().Before(before) || slot.Time().After(time.Now()) {
		t.Errorf("it was saved at %v", slot.Time())
	}
}

func TestCommands(t *testing.T) {
	g := start(t, t.TempDir(), nil, swarm())
	call := func(name string, args map[string]any) any {
		result, err := g.Call("saves."+name, args)
		must(t, err)
		g.step(1)
		return result
	}
	call("save", map[string]any{"slot": "one", "title": "First", "values": map[string]any{"a": "b"}})
	time.Sleep(2 * time.Millisecond)
	call("save", map[string]any{"slot": "two"})
	slots := call("list", nil).([]saves.Slot)
	equal(t, "the list", []any{slots[0].Name, slots[1].Title, slots[1].Values["a"]}, []any{"two", "First", "b"})
	call("load", map[string]any{"slot": "one"})
	equal(t, "the tick", g.tick(), 1)
	call("delete", map[string]any{"slot": "one"})
	equal(t, "the slots after a load and a delete", g.slots(), []string{"two"})
}

func TestRefresh(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil, at(2, (*saves.Requests).Refresh))
	start(t, dir, nil).save("other")
	equal(t, "before", g.step(1).slots(), nil)
	equal(t, "after", g.step(1).slots(), []string{"other"})
	equal(t, "results", len(g.step(1).results.Read()), 0)
}

func TestAFailedLoadFlagStopsTheGame(t *testing.T) {
	dir := t.TempDir()
	start(t, dir, nil).save("chapter")
	_, err := core.New([]string{"--data-dir", dir, "--load", "chaptre"}, saves.Package{})
	wantError(t, err, "--load", `did you mean "chapter"`)
}

func TestAReplayNeedsNoSavesAndTouchesNone(t *testing.T) {
	// The game acts on all that it hears, so that the hashes cover it.
	listen := rules{name: "listen", register: func(r *core.Registrar) {
		r.System(phases.PreUpdate, func(in *archetypes.Receiver[saves.Result], slots saves.Slots, heard *phases.Local[string]) {
			heard.Value += fmt.Sprint(in.Read(), slots)
		})
	}}
	packages := func() []core.Package {
		return []core.Package{
			swarm(), listen,
			at(5, func(q *saves.Requests) { q.Save("new", saves.Details{}); q.Load("missing"); q.Load("damaged") }),
			at(9, func(q *saves.Requests) { q.Load("new"); q.Delete("old"); q.Save("", saves.Details{}) }),
		}
	}
	dir, recording := t.TempDir(), filepath.Join(t.TempDir(), "game.replay")
	earlier := start(t, dir, nil, swarm(), listen)
	earlier.step(20).save("old")
	put(t, dir, "damaged.save.previous", contents(t, dir, "old.save"))
	put(t, dir, "damaged.save", []byte("WEFT"))
	recorded := start(t, dir, []string{"--record", recording, "--load", "old"}, packages()...).step(15)
	must(t, recorded.Close())
	equal(t, "the tick", recorded.tick(), 31)

	bare, other := filepath.Join(t.TempDir(), "none"), t.TempDir()
	put(t, other, "old.save", []byte("someone else's"))
	for _, elsewhere := range []string{bare, other} {
		replayed := start(t, elsewhere, []string{"--replay", recording}, packages()...).step(15)
		equal(t, "the hash", replayed.hash(), recorded.hash())
	}
	equal(t, "the files", filesIn(t, other), []string{"old.save"})
	if _, err := os.Stat(bare); err == nil {
		t.Error("the replay made a folder")
	}
}

func TestRequestsAndARewindInOneTick(t *testing.T) {
	for _, order := range [][]core.Package{{saves.Package{}, rewind.Package{}}, {rewind.Package{}, saves.Package{}}} {
		dir := t.TempDir()
		g := start(t, dir, nil, append(order, swarm())...).step(20)
		back := func(ticks int) { archetypes.Resource[rewind.Request](g.World()).Ticks = ticks }
		requests := archetypes.Resource[saves.Requests](g.World())

		requests.Save("a", saves.Details{})
		back(5)
		equal(t, "the tick after the rewind", g.step(1).tick(), 15)
		equal(t, "the results", g.step(1).results.Read(), []saves.Result{{Action: saves.Saving, Slot: "a"}})
		saved := map[bool]uint64{true: 21, false: 15}[order[0] == saves.Package{}]
		loaded := start(t, dir, []string{"--load", "a"}, append(order, swarm())...).step(10)
		equal(t, "the loaded game", loaded.hash(), start(t, dir, nil, swarm()).step(int(saved)+10).hash())

		requests.Save("b", saves.Details{})
		g.step(3)
		must(t, saves.Delete(g.World(), "b"))
		back(2)
		equal(t, "the slots after going back to the tick of a save", g.step(3).slots(), []string{"a"})

		g.step(30)
		requests.Load("a")
		back(3)
		equal(t, "the tick after a load and a rewind", g.step(1).tick(), saved)
		g.step(4)
		if back(100); g.step(1).tick() < saved {
			t.Errorf("the game went back to tick %d, before the load", g.tick())
		}
	}
}

func TestAPausedGameSavesAndLoads(t *testing.T) {
	g := start(t, t.TempDir(), nil, swarm(), at(12, func(q *saves.Requests) { q.Save("menu", saves.Details{}) })).step(10)
	pace := archetypes.Resource[core.Pace](g.World())
	pace.Paused = true
	equal(t, "results", len(g.step(3).results.Read()), 1)
	pace.Paused = false
	want := g.step(5).hash()
	equal(t, "the tick", g.load("menu"), 10)
	equal(t, "paused", pace.Paused, true)
	g.step(3)
	pace.Paused = false
	equal(t, "the hash", g.step(5).hash(), want)
}

func TestALaterVersionOfTheGame(t *testing.T) {
	type oldScore struct{ Total int }
	type newScore struct{ Digits string }
	type newMoth struct {
		Colour string
		WINGS  float64
	}
	var drawn []uint64
	later := rules{"game", "2.0", func(r *core.Registrar) {
		r.TickRate(30)
		core.Component[newMoth](r, core.Named("moth"), core.Default(newMoth{Colour: "grey"}))
		core.Component[owner](r, core.Relation(archetypes.Owned))
		core.Resource(r, newScore{}, core.Named("score"), core.Migrate(1, func(old oldScore) newScore { return newScore{fmt.Sprint(old.Total)} }))
		r.System(phases.ScriptExec, func(random *core.Rand) { drawn = append(drawn, random.Uint64()) }, phases.Named("added"))
	}}
	dir := t.TempDir()
	old := start(t, dir, nil, swarm()).step(20)
	old.save("a")

	g := start(t, dir, nil, later).step(3)
	g.load("a", "a.save: game.moth has no field Trail", "no field age", "no game.count state 1", "no game.flutter state 1",
		"receives the event", "the tick rate was 60 and is now 30")
	w := g.World()
	equal(t, "the clock", *archetypes.Resource[core.Time](w), core.Time{Tick: 20, Delta: 1.0 / 30, Rate: 30})
	equal(t, "the score", archetypes.Resource[newScore](w).Digits, fmt.Sprint(archetypes.Resource[score](old.World()).Total))
	for e := range old.World().Entities() {
		was, _ := archetypes.NewReader[moth](old.World()).Get(e)
		now, _ := archetypes.NewReader[newMoth](w).Get(e)
		equal(t, "a moth", now, newMoth{"grey", float64(was.Wings)})
	}
	g.step(1)
	equal(t, "the new system's first number", drawn[3], drawn[0])

	g.save("a")
	equal(t, "the files", filesIn(t, dir), []string{"a.save", "a.save.previous"})
	old.refuse("a", "a.save", "game.score", "a newer program")
}

func TestASaveThatThisProgramCannotUseIsKept(t *testing.T) {
	type lantern struct{ Oil int }
	extra := rules{name: "extra", register: func(r *core.Registrar) {
		core.Component[lantern](r)
		r.System(phases.Startup, func(c *archetypes.Commands) { c.Spawn(lantern{3}) })
	}}
	for _, damaged := range []bool{false, true} {
		dir := t.TempDir()
		start(t, dir, nil, swarm(), extra).step(5).save("a")
		original, warned := contents(t, dir, "a.save"), []string{`no simulated type "extra.lantern"`}
		if damaged {
			put(t, dir, "a.save.previous", original)
			put(t, dir, "a.save", nil)
			warned = append([]string{"the file is empty"}, warned...)
		}
		g := start(t, dir, nil, swarm())
		g.load("a", warned...)
		for range 4 {
			g.save("a")
		}
		files := filesIn(t, dir)
		equal(t, "files", len(files), 3)
		equal(t, "the kept file", contents(t, dir, files[1]), original)
		wantError(t, errors.New(fmt.Sprint(g.step(1).results.Read()[1])), "is kept as", files[1])
		must(t, saves.Delete(g.World(), "a"))
		equal(t, "the files after a delete", filesIn(t, dir), files[1:2])
	}
}

func TestWhatCannotBeSavedLeavesTheSlotAlone(t *testing.T) {
	type hook struct{ Call func() }
	dir := t.TempDir()
	g := start(t, dir, nil)
	g.save("a")
	wantError(t, saves.Save(g.World(), "a", saves.Details{Title: strings.Repeat("x", 2<<20)}), "more than 1 MiB")
	g.World().Spawn(hook{})
	wantError(t, saves.Save(g.World(), "a", saves.Details{}), "hook", "field Call")
	equal(t, "the files", filesIn(t, dir), []string{"a.save"})
}

func TestAssetsAreFoundAgain(t *testing.T) {
	type verse struct{ Text string }
	type reciter struct{ Verse assets.Handle[verse] }
	poet := rules{name: "poet", register: func(r *core.Registrar) {
		core.Asset(r, assets.Loader[verse]{Name: "verse", Files: []string{"*.txt"}, Load: func(l *assets.Loading) (*verse, error) {
			return &verse{string(l.Data)}, nil
		}})
		core.Resource(r, reciter{})
	}}
	dir, files := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(files, "ode.txt"), []byte("O moth"), 0o666))
	args := []string{"--assets", files}
	saved := start(t, dir, args, poet)
	archetypes.Resource[reciter](saved.World()).Verse = assets.NewOf[verse](saved.World()).Load("ode.txt")
	saved.step(2).save("a")

	g := start(t, dir, args, poet)
	g.load("a")
	verses, handle := assets.NewOf[verse](g.World()), archetypes.Resource[reciter](g.World()).Verse
	equal(t, "the asset", []string{verses.Path(handle), verses.Get(handle).Text}, []string{"ode.txt", "O moth"})
	start(t, dir, []string{"--assets", t.TempDir()}, poet).load("a", "ode.txt")
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := start(t, t.TempDir(), nil)
	g.save("a")
	g.load("a")
	g.step(5)
	if n := testing.AllocsPerRun(3, func() { _ = g.Step(50) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestSlotNames(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil)
	names := []string{
		"../escape", "..", ".", "/etc/passwd", `C:\x`, "a/b", "a%2fb", "CON", "nul.txt", "Com1", "a.save", "a.save.previous", "a", "a ", " a",
		"a.", "a:b", "x\x00\n", "Émile", "E\u0301mile", "セーブ 1", ".weft-1-x.tmp", strings.Repeat("é", saves.MaxName/2),
	}
	for _, name := range names {
		g.step(1).save(name)
	}
	for i, name := range names {
		equal(t, name, g.load(strings.ToUpper(name)), uint64(i+1))
	}
	equal(t, "the slots", g.slots(), slices.Sorted(slices.Values(names)))
	equal(t, "files", len(filesIn(t, dir)), len(names))
	for _, file := range filesIn(t, dir) {
		stem := strings.TrimSuffix(file, ".save")
		if strings.Trim(stem, "abcdefghijklmnopqrstuvwxyz0123456789%-_ ") != "" || stem != strings.TrimSpace(stem) || stem == "con" || stem == "com1" {
			t.Errorf("a file is called %q", file)
		}
	}
	g.save("éMILE")
	equal(t, "slots after a save in another letter case", len(g.slots()), len(names))
	for name, want := range map[string]string{"": "needs a name", strings.Repeat("a", saves.MaxName+1): "at most 64 bytes", "\xff": "UTF-8"} {
		wantError(t, saves.Save(g.World(), name, saves.Details{}), want)
		wantError(t, saves.Delete(g.World(), name), want)
		g.refuse(name, want)
	}
}

func TestFilesThatAPlayerHasCopied(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil).step(7)
	g.save("quick")
	for _, name := range []string{"Quick - Copy.SAVE", "100% v1.2.save", "._quick.save", "notes.txt"} {
		put(t, dir, name, contents(t, dir, "quick.save"))
	}
	equal(t, "the tick", g.step(1).load("100% V1.2"), 7)
	g.step(1).save("quick - copy")
	equal(t, "the slots", g.slots(), []string{"100% v1.2", "quick", "quick - copy"})
	equal(t, "the tick", g.load("Quick - Copy"), 8)
	must(t, saves.Delete(g.World(), "QUICK - COPY"))
	equal(t, "the files", filesIn(t, dir), []string{"._quick.save", "100% v1.2.save", "notes.txt", "quick.save"})
}
