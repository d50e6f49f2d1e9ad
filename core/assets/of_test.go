package assets_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

func TestHeadlessRunsWait(t *testing.T) {
	g := newRig(t, files{"first.txt": "1", "later.txt": "2", "a.txt": "a\nneed b.txt", "b.txt": "b\nneed a.txt", "drawn.txt": "drawn"})
	g.startup = func(of *texts) {
		equal(t, body(of, of.Handle("first.txt")), "1")
		of.Load("later.txt")
	}
	g.start()
	equal(t, g.seen("later.txt"), "2")
	equal(t, g.seen("a.txt"), "-")
	equal(t, g.seen("b.txt")+g.seen("a.txt"), "ba")
	equal(t, g.shown("drawn.txt"), "drawn")
	equal(t, g.seen("drawn.txt"), "-")
}

func TestTheSimulationSeesArrivalsOnlyBetweenTicks(t *testing.T) {
	notInABrowser(t)
	g := newRig(t, files{"a.txt": "a\nneed b.txt\nneed bad.txt", "b.txt": "b", "bad.txt": "fail"}).window()
	a, b := g.shut("a.txt"), g.shut("b.txt")
	equal(t, g.seen("a.txt"), "-")
	equal(t, g.progress(), [3]int{0, 0, 1})
	a.open()
	g.untilShown("a.txt", "a")
	g.untilShown("bad.txt", "it says to fail")
	equal(t, g.progress(), [3]int{0, 0, 1})
	equal(t, g.seen("a.txt")+g.seen("a.txt"), "--")
	equal(t, g.progress(), [3]int{2, 1, 3})
	equal(t, assets.NewProgress(g.app.World()).Fraction(), 2.0/3)
	g.inTick(func(of *texts) {
		b.open()
		_, err := of.Wait(of.Handle("b.txt"))
		must(t, err)
		equal(t, body(of, of.Handle("b.txt"))+body(of, of.Handle("a.txt")), "--")
		equal(t, g.progress(), [3]int{2, 1, 3})
	})
	equal(t, g.progress(), [3]int{3, 1, 3})
	equal(t, g.seen("a.txt"), "a")
	equal(t, g.progress(), [3]int{3, 1, 3})
}

func TestWaitingInPreRenderCoversTheNeeds(t *testing.T) {
	g := newRig(t, files{"a.txt": "a\nneed b.txt", "b.txt": "b"}).window()
	b := g.shut("b.txt")
	g.untilShown("a.txt", "a")
	b.await()
	g.inFrame(func(of *texts) {
		go b.open()
		a, err := of.Wait(of.Handle("a.txt"))
		must(t, err)
		equal(t, body(of, a.Needs[0]), "b")
		_, err = of.Wait(0)
		has(t, err, "no text is given")
		equal(t, body(of, 0), "-")
	})
}

func TestWaitingInAWindowTakesOnNoOtherLoad(t *testing.T) {
	contents := files{}
	for i := range 8 {
		contents[fmt.Sprint(i, ".txt")] = "x"
	}
	g := newRig(t, contents).window()
	var gates []*gate
	for i := range 7 {
		gates = append(gates, g.shut(fmt.Sprint(i, ".txt")))
	}
	g.inTick(func(of *texts) {
		for i := range 8 {
			of.Load(fmt.Sprint(i, ".txt"))
		}
		gates[0].await()
		go gates[0].open()
		// The first is with a worker, and the last is behind some that never end.
		for _, path := range []string{"0.txt", "7.txt"} {
			_, err := of.Wait(of.Handle(path))
			must(t, err)
		}
	})
}

func TestFailuresAreReportedOnceAndStopNothingElse(t *testing.T) {
	g := newRig(t, files{"p.txt": "panic", "f.txt": "fail", "n.txt": "nothing", "w.txt": "warn odd\nw", "m.txt": "need gone.txt"}).start()
	for range 3 {
		g.inTick(func(of *texts) {
			for _, name := range "pfnwm" {
				of.Load(string(name) + ".txt")
			}
		})
	}
	equal(t, g.progress(), [3]int{5, 4, 5})
	equal(t, g.seen("w.txt"), "w")
	equal(t, len(g.app.Errors()), 5)
	has(t, g.problems(), "p.txt: its loader panicked: it says to panic", "f.txt: it says to fail", "n.txt: its loader returned nothing",
		"warning: w.txt: odd", `m.txt: there is no asset "gone.txt"`)
	equal(t, g.loadsOf("f.txt"), 1)
}

func TestStartupCanAddANameAfterItIsAskedFor(t *testing.T) {
	g := newRig(t, files{"user.txt": "user\nneed made", "lost.txt": "need never"})
	g.startup = func(of *texts) {
		of.Load("made")
		of.Load("user.txt")
		of.Load("lost.txt")
		eventually(t, "1 1", func() string { return fmt.Sprint(min(g.loadsOf("user.txt"), 1), min(g.loadsOf("lost.txt"), 1)) })
		of.Add("made", &Text{Body: "made"})
	}
	g.start()
	equal(t, g.seen("user.txt")+g.seen("made"), "usermade")
	equal(t, g.problems(), `[lost.txt: there is no asset "never"]`)
}

func TestAddedAssets(t *testing.T) {
	g := newRig(t, files{"a.txt": "file", "b.txt": "file", "user.txt": "need late"})
	g.startup = func(of *texts) { of.Add("A.txt", &Text{Body: "startup"}) }
	g.start()
	g.inFrame(func(of *texts) {
		of.Add("b.txt", &Text{Body: "drawn"})
		of.Add("late", &Text{Body: "late"})
	})
	g.step(3 * period)
	equal(t, g.seen("a.txt")+g.shown("a.txt"), "startupstartup")
	equal(t, g.seen("b.txt")+g.seen("b.txt")+g.shown("b.txt")+g.shown("late"), "-filedrawnlate")
	g.untilSeen("late", `there is no asset "late"`)
	g.untilSeen("user.txt", `there is no asset "late"`)
	has(t, g.problems(), `the text "late" was added in PreRender, so the simulation cannot see it`)

	g.inFrame(func(of *texts) {
		of.Remove(of.Handle("a.txt"))
		of.Remove(of.Handle("b.txt"))
		of.Remove(of.Handle("b.txt"))
	})
	equal(t, g.shown("b.txt"), "file")
	has(t, g.shown("a.txt"), `the text "A.txt" has been removed`)
	g.step(3 * period)
	equal(t, g.seen("a.txt"), "startup")
	g.outside().Remove(assets.Named[Text]("a.txt"))
	equal(t, g.get("a.txt")+g.shown("a.txt"), "filefile")
}

func TestWhatATickCannotDo(t *testing.T) {
	for _, misuse := range []func(*texts){
		func(of *texts) { of.Add("a", &Text{}) },
		func(of *texts) { of.Remove(1) },
		func(of *texts) { of.Spend(func() {}) },
		func(of *texts) { of.Changes()(nil) },
	} {
		g := newRig(t, nil).start()
		g.tick = misuse
		has(t, g.app.Step(1), "a tick system cannot")
	}
}

func TestWrongLoaders(t *testing.T) {
	load := func(*assets.Loading) (*Label, error) { return nil, nil }
	for want, register := range map[string]func(*core.Registrar){
		"needs a Name and a Load":       func(r *core.Registrar) { core.Asset(r, assets.Loader[Label]{Name: "label"}) },
		`two loaders are called "text"`: func(r *core.Registrar) { core.Asset(r, assets.Loader[Label]{Name: "text", Load: load}) },
		`malformed pattern "*.[x"`: func(r *core.Registrar) {
			core.Asset(r, assets.Loader[Label]{Name: "label", Files: []string{"*.[x"}, Load: load})
		},
		"Text has a loader already": func(r *core.Registrar) {
			core.Asset(r, assets.Loader[Text]{Name: "other", Load: new(rig).load})
		},
		"no package loads assets of type assets_test.Label": func(r *core.Registrar) { r.Routine(func(*assets.Of[Label]) {}) },
	} {
		_, err := core.New(nil, &rig{register: register})
		has(t, err, want)
	}
}

func TestCommands(t *testing.T) {
	g := newRig(t, files{"a.txt": "need b.txt", "b.txt": "b"}).start()
	load := func(path string) error {
		_, err := g.app.Call("core.loadAsset", map[string]any{"path": path})
		return err
	}
	must(t, load("A.TXT"))
	has(t, load("a.xyz"), `no package loads files like "a.xyz"`)
	has(t, load("../a.txt"), "leads out of the asset folder")
	g.step(1)
	must(t, load("b.txt"))
	g.step(1)
	state, err := g.app.Call("core.loading", nil)
	must(t, err)
	equal(t, fmt.Sprintf("%+v", state), "{Done:2 Failed:0 Total:2}")
}

// changes returns what one frame's loop hears of.
func (g *rig) changes() (heard []string) {
	g.t.Helper()
	g.inFrame(func(of *texts) {
		for h, text := range of.Changes() {
			heard = append(heard, fmt.Sprint(of.Path(h), " ", text != nil))
		}
	})
	return heard
}

func TestChangesKeepToTheBudget(t *testing.T) {
	g := newRig(t, files{"a.txt": "a", "b.txt": "b", "c.txt": "c", "bad.txt": "fail"}).window()
	equal(t, g.changes(), nil)
	for _, path := range []string{"a.txt", "bad.txt", "b.txt", "c.txt"} {
		g.get(path)
	}
	g.library.Budget = 1
	equal(t, g.changes(), []string{"a.txt true"})
	equal(t, g.library.Intake().Pieces, 1)
	g.inFrame(func(of *texts) {
		equal(t, of.Spend(func() {}), true)
		equal(t, of.Spend(func() { t.Error("the budget is spent") }), false)
		for range of.Changes() {
			t.Error("the budget is spent")
		}
	})
	g.library.Budget = time.Hour
	g.inFrame(func(of *texts) {
		for h, text := range of.Changes() {
			equal(t, fmt.Sprint(of.Path(h), text), "bad.txt<nil>")
			break
		}
	})
	equal(t, g.changes(), []string{"b.txt true", "c.txt true"})
	equal(t, g.changes(), nil)

	g.inFrame(func(of *texts) {
		of.Add("made", &Text{})
		of.Restart()
	})
	equal(t, len(g.changes()), 5)
	g.step(3 * period)
	freed := g.changes()
	equal(t, len(freed), 4)
	has(t, freed, "a.txt false")
}

func TestHeadlessChangesWaitAndHaveNoBudget(t *testing.T) {
	g := newRig(t, files{"a.txt": "a", "b.txt": "b"}).start()
	g.library.Budget = 0
	b, heard := g.shut("b.txt"), 0
	g.inFrame(func(of *texts) {
		of.Load("a.txt")
		of.Load("b.txt")
		b.await()
		go b.open()
		for range of.Changes() {
			heard++
		}
	})
	equal(t, heard, 2)
}
