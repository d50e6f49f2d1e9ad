package assets_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/phases"
)

type nested struct {
	byName map[string]*[2]handle
	next   *nested
}

func TestWhatIsHeldStays(t *testing.T) {
	h := assets.Named[Text]("a.txt")
	var kept, drawn *handle
	for name, c := range map[string]struct {
		simulated bool
		hold      func(w *archetypes.World)
	}{
		"component":      {true, func(w *archetypes.World) { w.Spawn(Label{h}) }},
		"disabled":       {true, func(w *archetypes.World) { w.Spawn(Label{h}, archetypes.Disabled{}) }},
		"resource":       {true, func(w *archetypes.World) { archetypes.Resource[Shelf](w).Texts = []handle{0, h} }},
		"system's state": {true, func(*archetypes.World) { *kept = h }},
		"deep inside": {true, func(w *archetypes.World) {
			ring := &nested{byName: map[string]*[2]handle{"x": {1: h}}}
			ring.next = ring
			w.Spawn(nested{next: ring})
		}},
		"presentation entity":   {false, func(w *archetypes.World) { w.Spawn(Label{h}, archetypes.Presentation{}) }},
		"presentation resource": {false, func(w *archetypes.World) { archetypes.Resource[Overlay](w).Text = h }},
		"PreRender's state":     {false, func(*archetypes.World) { *drawn = h }},
	} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t, files{"a.txt": "a\nneed b.txt", "b.txt": "b", "loose.txt": "loose"})
			g.register = func(r *core.Registrar) {
				r.System(phases.PreUpdate, func(l *phases.Local[handle]) { kept = &l.Value })
				r.System(phases.PreRender, func(l *phases.Local[handle]) { drawn = &l.Value })
			}
			g.start().get("a.txt")
			g.get("loose.txt")
			g.step(1)
			c.hold(g.app.World())
			g.step(4 * period)
			equal(t, g.library.Resident(), 2)
			equal(t, g.seen("b.txt") == "b", c.simulated)
			equal(t, g.seen("a.txt") == "a", c.simulated)
			equal(t, g.loadsOf("a.txt")+g.loadsOf("b.txt"), 2)
		})
	}
}

func TestASimulatedHandleKeepsWhatIsOnlyDrawn(t *testing.T) {
	g := newRig(t, files{"a.txt": "a\nneed b.txt", "b.txt": "b"}).start()
	e := g.app.World().Spawn(Label{assets.Named[Text]("a.txt")})
	g.inFrame(func(of *texts) { of.Get(of.Handle("a.txt")) })
	g.step(4 * period)
	equal(t, g.library.Resident(), 2)
	must(t, g.app.World().Despawn(e))
	g.step(2 * period)
	equal(t, g.library.Resident(), 0)
}

func TestWhatIsUnusedIsFreedAndComesBack(t *testing.T) {
	g := newRig(t, files{"a.txt": "a\nneed b.txt", "b.txt": "b\nneed a.txt", "used.txt": "used"}).start()
	value := weak.Make(g.outside().Get(g.outside().Handle("a.txt")))
	g.tick = func(of *texts) { of.Load("used.txt") }
	g.step(2*period - 1)
	equal(t, g.library.Resident(), 3)
	g.step(1)
	equal(t, g.library.Resident(), 1)
	// A worker that has been put aside on its way out can hold it for a moment, and a leak holds it for good.
	for began := time.Now(); value.Value() != nil; runtime.GC() {
		if time.Since(began) > 10*time.Second {
			t.Fatal("something still refers to the freed asset")
		}
		time.Sleep(time.Millisecond)
	}
	equal(t, g.seen("a.txt")+g.seen("a.txt"), "-a")
	equal(t, fmt.Sprint(g.loadsOf("a.txt"), g.loadsOf("used.txt")), "2 1")
}

func TestALongLoadKeepsItsOwnAssetsAndNoOthers(t *testing.T) {
	g := newRig(t, files{"old.txt": "old", "quick.txt": "quick", "slow.txt": "slow"}).window()
	g.untilSeen("old.txt", "old")
	slow := g.shut("slow.txt")
	g.inTick(func(of *texts) {
		of.Load("quick.txt")
		of.Load("slow.txt")
	})
	g.untilShown("quick.txt", "quick")
	g.step(4 * period)
	equal(t, g.progress(), [3]int{1, 0, 2})
	equal(t, g.library.Resident(), 2)
	slow.open()
	g.untilSeen("slow.txt", "slow")
	equal(t, g.seen("quick.txt"), "quick")
	equal(t, g.loadsOf("quick.txt"), 1)
}

func TestALazyNeedIsLoadedOnlyWhenAskedFor(t *testing.T) {
	type Door struct{ To assets.Handle[Label] }
	g := newRig(t, files{"next.level": "", "s.scene.json": `{"entities": [{"components": {"game.Door": {"to": "next.level"}}}]}`})
	g.register = func(r *core.Registrar) {
		core.Asset(r, assets.Loader[Label]{Name: "level", Lazy: true, Load: func(*assets.Loading) (*Label, error) { return new(Label), nil }})
		core.Component[Door](r)
	}
	g.start("--scene", "s.scene.json").step(1)
	equal(t, g.library.Resident(), 1)
	levels := assets.NewOf[Label](g.app.World())
	levels.Load("next.level")
	g.step(3 * period)
	equal(t, g.library.Resident(), 2)
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	for _, windowed := range []bool{false, true} {
		g := newRig(t, files{"Art/Été.txt": "a\nneed held.txt", "held.txt": "held", "bad.txt": "fail", "idle.txt": "", "shown.txt": ""})
		g.move("held.txt", "moved.txt")
		g.register = func(r *core.Registrar) {
			r.System(phases.PreUpdate, func(p *assets.Progress) { p.Fraction() })
		}
		use := func(of *texts) {
			for _, path := range [...]string{"Art/Été.txt", `.\art\ÉTÉ.txt`, "held.txt", "bad.txt", "Not/There.txt"} {
				of.Get(of.Load(path))
				_, _ = of.Wait(assets.Named[Text](path))
				of.Reloaded(assets.Named[Text](path))
			}
		}
		g.tick, g.windowed = use, windowed
		g.drawing = func(of *texts) {
			use(of)
			for range of.Changes() {
				continue
			}
		}
		g.start("--watch", "--executor", "serial")
		archetypes.Resource[Shelf](g.app.World()).Texts = []handle{g.outside().Load("idle.txt")}
		g.inFrame(func(of *texts) { archetypes.Resource[Overlay](g.app.World()).Text = of.Load("shown.txt") })
		g.untilShown("shown.txt", "")
		g.step(3 * period)
		equal(t, testing.AllocsPerRun(3, func() { g.step(period) }), 0)
		equal(t, g.library.Resident(), 6)
	}
}

func BenchmarkGet(b *testing.B) {
	app, err := core.New(nil, new(rig))
	must(b, err)
	defer app.Close()
	of := assets.NewOf[Text](app.World())
	h := of.Add("a", &Text{})
	for b.Loop() {
		of.Get(h)
	}
}
