package assets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

func watched(t *testing.T, contents files, flags ...string) *rig {
	t.Helper()
	notInABrowser(t)
	return newRig(t, contents).window(append(flags, "--watch")...)
}

// save writes as a careful editor does.
func (g *rig) save(name, text string) {
	g.write(name+"~", text)
	g.rename(name+"~", name)
}

func (g *rig) untilReported(want string) {
	g.t.Helper()
	eventually(g.t, want, func() string {
		g.inFrame(nil)
		return g.problems()
	})
}

func TestReloading(t *testing.T) {
	for name, edit := range map[string]func(g *rig){
		"a plain write":    func(g *rig) { g.write("Art/ui/A.txt", "two") },
		"a rename over it": func(g *rig) { g.save("Art/ui/A.txt", "two") },
		"a backup, then a new file": func(g *rig) {
			g.rename("Art/ui/A.txt", "Art/ui/A.bak")
			g.write("Art/ui/A.txt", "two")
		},
		"deleted, then restored": func(g *rig) {
			g.remove("Art/ui/A.txt")
			g.untilReported("(the text stays as it was)")
			equal(g.t, g.seen("art/ui/a.txt"), "one")
			g.write("Art/ui/A.txt", "two")
		},
		"broken, then mended": func(g *rig) {
			g.save("Art/ui/A.txt", "panic")
			g.untilReported("Art/ui/A.txt: its loader panicked")
			equal(g.t, g.seen("art/ui/a.txt")+g.seen("art/ui/a.txt")+g.shown("art/ui/a.txt"), "oneoneone")
			g.write("Art/ui/A.txt", "two")
		},
		"its folder deleted, then restored": func(g *rig) {
			g.remove("Art")
			g.untilReported("(the text stays as it was)")
			g.write("Art/ui/A.txt", "two")
		},
		"its folder swapped": func(g *rig) {
			g.write("new/ui/A.txt", "two")
			g.rename("Art", "old")
			g.rename("new", "Art")
		},
		"among a flood of changes": func(g *rig) {
			for i := range 300 {
				g.write(fmt.Sprint(i), "")
			}
			g.write("Art/ui/A.txt", "two")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := watched(t, files{"Art/ui/A.txt": "one"})
			g.untilSeen("art/ui/a.txt", "one")
			edit(g)
			g.untilSeen("art/ui/a.txt", "two")
			// It is still watched.
			g.write("Art/ui/A.txt", "three")
			g.untilSeen("art/ui/a.txt", "three")
		})
	}
}

func TestAReloadIsSeenBetweenTicksAndOnce(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"a.txt": "one", "same.txt": "same", "other.txt": "other"})
	g.get("a.txt")
	g.get("other.txt")
	same := g.outside().Get(g.outside().Handle("same.txt"))
	g.step(1)
	g.save("same.txt", "same")
	g.save("a.txt", "two")
	g.untilShown("a.txt", "two")
	var log []string
	g.tick = func(of *texts) {
		log = append(log, fmt.Sprint(body(of, of.Handle("a.txt")), " ", of.Reloaded(of.Handle("a.txt"))))
		equal(t, of.Get(of.Handle("same.txt")) == same, true)
	}
	g.step(3)
	equal(t, log, []string{"one false", "two true", "two false"})
	equal(t, g.loadsOf("other.txt"), 1)
}

func TestAChangeDuringALoadIsNotLost(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"a.txt": "one", "witness.txt": "one"})
	g.untilShown("witness.txt", "one")
	a := g.shut("a.txt")
	g.seen("a.txt")
	a.await()
	g.save("a.txt", "two")
	g.save("witness.txt", "two")
	g.untilShown("witness.txt", "two")
	a.open()
	g.untilSeen("a.txt", "two")
}

func TestWhatWasMissingAppears(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"user.txt": "user\nneed deep/er/b.txt"})
	g.untilSeen("a.txt", "there is no asset")
	g.untilSeen("user.txt", "there is no asset")
	g.path("deep/er/b.txt")
	g.write("A.TXT", "a")
	g.untilSeen("a.txt", "a")
	g.write("deep/er/b.txt", "b")
	g.untilSeen("user.txt", "user")
	equal(t, g.seen("deep/er/b.txt") != "-", true)
}

func TestAFileThatWasReadReloadsItsReader(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"sub/a.txt": "read part\ntry extra/more", "sub/part": "1"})
	g.untilSeen("sub/a.txt", "1")
	g.write("sub/part", "2")
	g.untilSeen("sub/a.txt", "2")
	g.write("extra/more", "+")
	g.untilSeen("sub/a.txt", "2+")
	g.write("part", "nearer")
	g.untilSeen("sub/a.txt", "nearer+")
}

func TestALinkedFileReloads(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"real/a.txt": "one"})
	g.link("alias.txt", "real/a.txt")
	g.untilSeen("alias.txt", "one")
	g.write("real/a.txt", "two")
	g.untilSeen("alias.txt", "two")
}

func TestAFolderMovesWhileTheGameRuns(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"art/ui/a.txt": "one", "art/ui/a.txt.meta": meta("art/ui/a.txt"), "user.txt": "need gfx/ui/a.txt"})
	g.untilSeen("art/ui/a.txt", "one")
	g.rename("art", "gfx")
	g.untilSeen("user.txt", "")
	g.write("gfx/ui/a.txt", "two")
	g.untilSeen("art/ui/a.txt", "two")
	g.write("gfx/ui/a.txt", "three")
	g.untilSeen("art/ui/a.txt", "three")

	g.write("art/ui/a.txt", "new")
	g.untilSeen("art/ui/a.txt", "new")
	eventually(t, "three", func() (text string) {
		g.inTick(func(of *texts) {
			if user := of.Get(of.Handle("user.txt")); user != nil {
				text = body(of, user.Needs[0])
			}
		})
		return text
	})
}

func TestAReloadWaitsForItsNewNeeds(t *testing.T) {
	t.Parallel()
	g := watched(t, files{"a.txt": "one", "b.txt": "b", "slow.txt": "slow"})
	b, slow := g.shut("b.txt"), g.shut("slow.txt")
	g.seen("slow.txt")
	g.untilSeen("a.txt", "one")
	g.save("a.txt", "two\nneed b.txt")
	b.await()
	slow.open()
	g.untilSeen("slow.txt", "slow")
	equal(t, g.seen("a.txt")+g.shown("a.txt"), "onetwo")
	equal(t, g.progress(), [3]int{2, 0, 3})
	b.open()
	g.untilSeen("a.txt", "two")
	equal(t, g.progress(), [3]int{3, 0, 3})
}

func TestASceneRestartsWhenItOrItsPrefabChanges(t *testing.T) {
	t.Parallel()
	scene := func(name string) string {
		return `{"entities": [{"name": "` + name + `"}, {"prefab": "things/p.prefab.json"}]}`
	}
	prefab := func(name string) string { return `{"entities": [{"name": "` + name + `"}]}` }
	g := watched(t, files{"s.scene.json": scene("s1"), "things/p.prefab.json": prefab("p1")}, "--scene", "s.scene.json")
	names := func() string {
		g.step(1)
		var list []string
		for e := range g.app.World().Entities() {
			name, _ := archetypes.NewReader[core.Name](g.app.World()).Get(e)
			list = append(list, string(name))
		}
		return strings.Join(list, " ")
	}
	equal(t, names(), "s1 p1")
	g.step(3 * period)
	g.save("s.scene.json", scene("s2"))
	eventually(t, "s2 p1", names)
	g.save("things/p.prefab.json", "{\n\"entities\": 7}")
	g.untilReported("things/p.prefab.json:2")
	equal(t, names(), "s2 p1")
	g.save("things/p.prefab.json", prefab("p2"))
	eventually(t, "s2 p2", names)
	equal(t, assets.NewProgress(g.app.World()).Done(), true)
}
