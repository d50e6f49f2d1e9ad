package assets_test

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

type saved struct{ world, manifest []byte }

func (g *rig) saveGame() saved {
	g.t.Helper()
	var s archetypes.Snapshot
	must(g.t, g.app.World().Snapshot(&s))
	data, err := s.MarshalBinary()
	must(g.t, err)
	return saved{data, g.library.Manifest(g.app.World())}
}

func (s saved) load(w *archetypes.World) error {
	snapshot, err := w.ReadSnapshot(s.world)
	if err != nil {
		return err
	}
	return errors.Join(w.Restore(snapshot), archetypes.Resource[assets.Library](w).Adopt(w, s.manifest))
}

func (g *rig) shelf() (bodies []string) {
	g.inTick(func(of *texts) {
		for _, h := range archetypes.Resource[Shelf](g.app.World()).Texts {
			bodies = append(bodies, of.Path(h)+" "+body(of, h))
		}
	})
	return bodies
}

func TestASaveFindsMovedFiles(t *testing.T) {
	g := newRig(t, files{
		"plain.txt": "plain", "pinned.txt": "pinned", "pinned.txt.meta": meta("pinned.txt"), "gone.txt": "",
		"own.txt": "own", "own.txt.meta": `{"id": "` + someID + `"}`, "bare.txt": "bare", "bare.txt.meta": meta("elsewhere"),
	})
	g.startup = func(of *texts) { of.Add("made", &Text{Body: "made"}) }
	shelf := archetypes.Resource[Shelf](g.start().app.World())
	for _, path := range []string{"plain.txt", "pinned.txt", "own.txt", "bare.txt", "made", "gone.txt"} {
		shelf.Texts = append(shelf.Texts, g.outside().Load(path))
	}
	g.step(1)
	s := g.saveGame()

	g.move("plain.txt", "far/plain.txt")
	for _, name := range []string{"pinned.txt", "pinned.txt.meta", "own.txt", "own.txt.meta"} {
		g.rename(name, "far/"+name)
	}
	g.write("pinned.txt", "usurper")
	g.write("own.txt", "usurper")
	g.remove("bare.txt.meta")
	g.remove("gone.txt")
	later := g.again()
	later.startup = g.startup
	later.window().get("far/plain.txt")
	err := s.load(later.app.World())
	equal(t, errors.Is(err, fs.ErrNotExist), true)
	equal(t, err.Error(), `there is no asset "gone.txt"`)
	equal(t, later.shelf(), []string{
		"far/plain.txt plain", "far/pinned.txt pinned", "far/own.txt own", "bare.txt bare", "made made", `gone.txt there is no asset "gone.txt"`,
	})
}

func TestALoadedGameGoesOnAsTheSavedOneDid(t *testing.T) {
	for seed := range uint64(scaled(3)) {
		contents, paths := web(seed, 24)
		g := newRig(t, contents)
		g.register = busy(paths[:24])
		g.start().step(20 + 37*int(seed%5))
		s := g.saveGame()
		fresh, used := g.again().start(), g.again().start("--seed", "9")
		used.step(3*period + 20)
		g.step(7 * period)
		for _, other := range []*rig{fresh, used} {
			must(t, s.load(other.app.World()))
			equal(t, bytes.Equal(other.saveGame().manifest, s.manifest), true)
			other.step(7 * period)
			equal(t, other.hash(), g.hash())
		}
	}
}

func TestASaveMadeWhileLoading(t *testing.T) {
	g := newRig(t, files{"slow.txt": "slow"}).window()
	g.shut("slow.txt")
	g.seen("slow.txt")
	later := g.again().start()
	must(t, g.saveGame().load(later.app.World()))
	equal(t, later.progress(), [3]int{0, 0, 1})
	later.step(1)
	equal(t, later.progress(), [3]int{1, 0, 1})
	equal(t, later.seen("slow.txt"), "slow")
}

func TestLoadingASaveReplaysAfterItsFilesHaveChanged(t *testing.T) {
	notInABrowser(t)
	var s *saved
	g, recording := newRig(t, files{"a.txt": "one"}), filepath.Join(t.TempDir(), "game.replay")
	g.register = func(r *core.Registrar) {
		keepingADiary(func(tick uint64) []string { return []string{"a.txt"}[:min(tick/4, 1)] })(r)
		r.BetweenTicks(func(w *archetypes.World) error {
			if s == nil || archetypes.Resource[core.Time](w).Tick != 2 {
				return nil
			}
			return s.load(w)
		})
	}
	g.start().step(6)
	s = new(g.saveGame())
	g.write("a.txt", "two")
	g = g.again().window("--watch", "--record", recording)
	g.step(5)
	has(t, g.diary(), "a.txt two")
	must(t, g.app.Close())
	g.write("a.txt", "three")
	g.replays(recording)
}

func TestADamagedManifestChangesNothing(t *testing.T) {
	g := newRig(t, files{"a.txt": "a"}).start()
	g.untilSeen("a.txt", "a")
	good := g.saveGame().manifest
	for want, data := range map[string][]byte{
		"the list of assets: ": good[:len(good)-1], "format version 2": {2}, "damaged": {1, 0, 5, 0, 4, 0},
	} {
		has(t, assets.CheckManifest(data), want)
		has(t, g.library.Adopt(g.app.World(), data), want)
		equal(t, g.seen("a.txt"), "a")
	}
}

func FuzzManifest(f *testing.F) {
	start := func(t testing.TB) (*core.App, *assets.Library) {
		contents := mapFS(files{"a.txt": "need b.txt", "c.txt": "c", "c.txt.meta": meta("b.txt")})
		app, err := core.New([]string{"--watch=false"}, &rig{register: mounting(contents), loads: map[string]int{}})
		must(t, err)
		t.Cleanup(func() { must(t, app.Close()) })
		return app, archetypes.Resource[assets.Library](app.World())
	}
	app, library := start(f)
	for range 2 {
		assets.NewOf[Text](app.World()).Load("a.txt")
		f.Add(library.Manifest(app.World()))
		must(f, app.Step(1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		app, library := start(t)
		if err := library.Adopt(app.World(), data); err == nil {
			must(t, assets.CheckManifest(data))
		}
		must(t, app.Step(2))
		equal(t, assets.NewProgress(app.World()).Done(), true)
		must(t, assets.CheckManifest(library.Manifest(app.World())))
	})
}
