package assets_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/phases"
)

// A Diary is all that the simulation has learnt of assets, so that a hash covers it.
type Diary struct{ Lines []string }

func (d *Diary) note(values ...any) { d.Lines = append(d.Lines, fmt.Sprintln(values...)) }

func (g *rig) diary() string {
	return strings.Join(archetypes.Resource[Diary](g.app.World()).Lines, "")
}

// keepingADiary makes each tick note what it has of the assets that asks returns.
func keepingADiary(asks func(tick uint64) []string) func(*core.Registrar) {
	return func(r *core.Registrar) {
		core.Resource(r, Diary{})
		r.System(phases.Physics, func(now core.Time, of *texts, p *assets.Progress, d *Diary) {
			for _, path := range asks(now.Tick) {
				h := of.Handle(path)
				d.note(path, body(of, h), of.Reloaded(h), errors.Is(of.Err(h), fs.ErrNotExist))
			}
			d.note(p.Count())
		})
	}
}

func (g *rig) finish() uint64 {
	g.t.Helper()
	for !g.app.Done() {
		g.step(1)
	}
	must(g.t, g.app.Close())
	return g.hash()
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// replays checks a recording with and without a window, and as a recording of a replay.
func (g *rig) replays(recording string) {
	g.t.Helper()
	must(g.t, g.app.Close())
	copied := recording + "2"
	for _, again := range []*rig{
		g.again().start("--replay", recording, "--record", copied),
		g.again().window("--replay", recording, "--executor", "parallel"),
	} {
		equal(g.t, again.finish(), g.hash())
	}
	equal(g.t, g.again().start("--replay", copied).finish(), g.hash())
}

func TestAWindowedRunReplays(t *testing.T) {
	t.Parallel()
	notInABrowser(t)
	recording := filepath.Join(t.TempDir(), "game.replay")
	g := newRig(t, files{
		"slow.txt": "slow\nneed part.txt", "part.txt": "part", "hot.txt": "one\nread inner\ntry extra", "inner": "+", "bad.txt": "fail",
		"idle.txt": "idle", "empty.txt": "",
	})
	g.register = keepingADiary(func(tick uint64) []string {
		paths := []string{"slow.txt", "hot.txt", "bad.txt", "gone.txt", "empty.txt"}
		if tick%(3*period) < 5 {
			paths = append(paths, "idle.txt")
		}
		return paths
	})
	g.window("--watch", "--record", recording)
	part := g.shut("part.txt")
	g.untilShown("hot.txt", "one+")
	g.untilShown("idle.txt", "idle")
	g.step(7)
	part.open()
	g.untilShown("part.txt", "part")
	g.step(3)
	g.save("hot.txt", "two\nread inner\ntry extra")
	g.untilShown("hot.txt", "two+")
	g.step(3 * period)
	g.save("gone.txt", "found")
	g.untilShown("gone.txt", "found")
	g.step(3)
	has(t, g.diary(), "slow.txt - false", "slow.txt slow", "one+ false", "two+ true", "it says to fail false false", `"gone.txt" false true`, "found true")
	equal(t, strings.Count(g.diary(), "idle.txt - ") >= 2, true)
	g.replays(recording)

	for _, change := range []func(){
		func() {
			for _, name := range []string{"hot.txt", "inner", "extra", "bad.txt", "empty.txt", "idle.txt"} {
				g.write(name, "changed")
			}
		},
		func() { g.write("hot.txt", "panic") },
		func() {
			g.remove(".")
			g.path("x")
		},
	} {
		change()
		g.replays(recording)
	}
}

func TestAReloadDoesNotComeBetweenTwoWaits(t *testing.T) {
	t.Parallel()
	notInABrowser(t)
	recording := filepath.Join(t.TempDir(), "game.replay")
	g := newRig(t, files{"a.txt": "one"})
	meanwhile := func() {
		// Only a reload that has ended can be followed by another.
		for _, text := range []string{"two", "three"} {
			a := g.shut("a.txt")
			g.save("a.txt", text)
			a.await()
			a.open()
		}
	}
	g.register = func(r *core.Registrar) {
		core.Resource(r, Diary{})
		r.System(phases.Physics, func(of *texts, d *Diary) {
			first, _ := of.Wait(of.Handle("a.txt"))
			meanwhile()
			meanwhile = func() {}
			second, _ := of.Wait(of.Handle("a.txt"))
			d.note(first.Body, second.Body)
		})
	}
	g.window("--watch", "--record", recording).step(2)
	has(t, g.diary(), "one one\nt")
	g.replays(recording)
}

func TestARecordingOfUnwatchedFiles(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "game.replay")
	g := newRig(t, files{"a.txt": "a secret"})
	g.register = keepingADiary(func(uint64) []string { return []string{"a.txt"} })
	want := g.start("--record", recording, "--frames", "3").finish()
	equal(t, bytes.Contains(read(t, recording), []byte("secret")), false)

	packed := g.again().start().packed().start("--replay", recording)
	equal(t, packed.finish(), want)
	equal(t, packed.problems(), "[]")

	g.write("a.txt", "changed")
	changed := g.again().start("--replay", recording)
	has(t, changed.app.Step(3), "the replay diverges at tick 2")
	has(t, changed.problems(), "warning: a.txt is not the same file as when the recording was made")
}

// web returns files that need each other at random. Some fail.
func web(seed uint64, n int) (contents files, paths []string) {
	random, contents := rand.New(rand.NewPCG(seed, 1)), files{}
	for i := range n {
		text := fmt.Sprint("text", i)
		for range random.IntN(4) / 2 * 2 {
			text += fmt.Sprintf("\nneed %d.txt", random.IntN(n))
		}
		if random.IntN(8) == 0 {
			text = "fail"
		}
		paths = append(paths, fmt.Sprint(i, ".txt"))
		contents[paths[i]] = text
	}
	return contents, append(paths, "missing.txt", "made")
}

// busy has systems that can run side by side, each holding and using assets at random, and then none for a while.
func busy(paths []string) func(*core.Registrar) {
	return func(r *core.Registrar) {
		type state struct {
			held handle
			Diary
		}
		for range 4 {
			r.System(phases.Physics, func(now core.Time, random *core.Rand, of *texts, p *assets.Progress, l *phases.Local[state]) {
				if now.Tick/period%3 != 0 {
					return
				}
				h := of.Handle(paths[random.IntN(len(paths))])
				switch own := &l.Value; random.IntN(12) {
				case 0:
					own.note(of.Wait(h))
				case 1:
					own.note(body(of, h), p.Fraction())
				case 2:
					of.Request(h)
				case 3, 4:
					own.held = h
				}
			})
		}
	}
}

// meddle does all that presentation can.
func meddle(seed uint64, paths []string) func(*texts) {
	random := rand.New(rand.NewPCG(seed, 2))
	return func(of *texts) {
		path := paths[random.IntN(len(paths))]
		switch random.IntN(12) {
		case 0:
			of.Add(path, &Text{Body: "drawn"})
		case 1, 2:
			of.Remove(of.Handle(path))
		case 3:
			_, _ = of.Wait(of.Handle(path))
		default:
			of.Get(of.Handle(path))
		}
		for range of.Changes() {
			continue
		}
	}
}

func TestThreadsAndPresentationChangeNothing(t *testing.T) {
	t.Parallel()
	for seed := range uint64(scaled(5)) {
		contents, paths := web(seed, 24)
		g, dir := newRig(t, contents), t.TempDir()
		g.register = busy(paths)
		var want []byte
		for i, executor := range []string{"serial", "parallel", "parallel"} {
			other, recording := g.again(), filepath.Join(dir, fmt.Sprint(i))
			other.startup = func(of *texts) { of.Add("made", &Text{Body: "made"}) }
			if i == 2 {
				other.drawing = meddle(seed, paths)
			}
			other.start("--executor", executor, "--seed", fmt.Sprint(seed), "--frames", fmt.Sprint(10*period), "--record", recording, "--record-hashes", "50").finish()
			if i == 0 {
				want = read(t, recording)
			} else if !bytes.Equal(read(t, recording), want) {
				t.Errorf("seed %d: run %d has another recording", seed, i)
			}
		}
	}
}

func TestDrawingAnAssetKeepsNothingForTheSimulation(t *testing.T) {
	for _, drawn := range []bool{false, true} {
		g := newRig(t, files{"held.txt": "need part.txt", "part.txt": "part"}).start()
		g.app.World().Spawn(Label{assets.Named[Text]("held.txt")})
		if g.get("part.txt"); drawn {
			g.shown("held.txt")
		}
		g.step(3 * period)
		equal(t, g.seen("part.txt"), "-")
	}
}

func TestAStormOfChangesReplays(t *testing.T) {
	t.Parallel()
	notInABrowser(t)
	for seed := range uint64(scaled(2)) {
		contents, paths := web(seed, 24)
		g, recording := newRig(t, contents), filepath.Join(t.TempDir(), "game.replay")
		g.register, g.drawing = busy(paths), meddle(seed, paths)
		g.window("--watch", "--executor", "parallel", "--record", recording, "--record-hashes", "50")
		for round := range uint64(6) {
			next, _ := web(100*seed+round+1, 24)
			for name, text := range next {
				g.write(name, text)
			}
			g.remove(paths[round])
			g.write("round.txt", fmt.Sprint(round))
			// Ticks go on while the reloads do.
			eventually(t, fmt.Sprint(round), func() string {
				g.step(3)
				return g.shown("round.txt")
			})
		}
		g.replays(recording)
	}
}

func TestStartupSystemsKeepTheirOrder(t *testing.T) {
	for range scaled(30) {
		g := newRig(t, nil)
		g.startup = func(of *texts) {
			runtime.Gosched()
			of.Add("made", &Text{Body: "made"})
		}
		g.register = func(r *core.Registrar) {
			r.System(phases.Startup, func(of *texts) { equal(t, body(of, of.Handle("made")), "made") })
		}
		g.start("--executor", "parallel")
	}
}

func TestAReplayReadsFromDiskOnlyWhatIsNotText(t *testing.T) {
	notInABrowser(t)
	g, recording := newRig(t, files{
		"s.scene.json": `{"assets": {"old.txt": "` + someID + `"}, "resources": {"game.Shelf": {"texts": ["old.txt"]}}}`,
		"a.txt":        "one\nread binary", "a.txt.meta": `{"id": "` + someID + `"}`, "binary": "\xff",
	}), filepath.Join(t.TempDir(), "game.replay")
	g.register = keepingADiary(func(uint64) []string { return []string{"a.txt"} })
	g.window("--watch", "--scene", "s.scene.json", "--record", recording).step(2)
	has(t, g.diary(), "one\xff")
	must(t, g.app.Close())
	g.write("s.scene.json", "{")
	g.write("a.txt", "two")
	g.replays(recording)

	g.write("binary", "\xfe")
	changed := g.again().start("--replay", recording)
	has(t, changed.app.Step(2), "the replay diverges")
	has(t, changed.problems(), "a.txt is not the same file")
}
