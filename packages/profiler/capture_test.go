package profiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func TestWhatTheKeyCaptures(t *testing.T) {
	for name, c := range map[string]struct {
		options profiler.Package
		presses []int
		// want holds each capture's first and last tick.
		want [][2]int
	}{
		"on, the frames before":      {profiler.Package{On: true}, []int{15, 18}, [][2]int{{5, 14}, {8, 17}}},
		"off, the frames after":      {profiler.Package{}, []int{3, 14}, [][2]int{{4, 13}, {15, 24}}},
		"a second press ends it":     {profiler.Package{}, []int{3, 7}, [][2]int{{4, 7}}},
		"the game's end ends it":     {profiler.Package{}, []int{26}, [][2]int{{27, 30}}},
		"too late for any frame":     {profiler.Package{}, []int{30}, nil},
		"another key has no use for": {profiler.Package{Key: input.KeyP}, []int{3}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Frames = 10
			g := start(t, nil, c.options, input.Package{})
			live := archetypes.Resource[input.Live](g.World())
			for _, tick := range c.presses {
				g.step(tick - 1 - g.Ticks())
				live.Press(input.KeyF9)
				live.Release(input.KeyF9)
			}
			g.step(30 - g.Ticks())
			must(t, g.Close())
			paths := captures(t, g.folder)
			if len(paths) != len(c.want) {
				t.Fatalf("the captures are %q", paths)
			}
			for i, path := range paths {
				load(t, path).wantTicks(t, c.want[i][0], c.want[i][1])
			}
		})
	}
}

func TestOldCapturesArePrunedAndAnUnwritableFolderIsMentionedOnce(t *testing.T) {
	folder := t.TempDir()
	out, err := child("eager", "--headless", "--frames", "24", "--profiler", "--data-dir", folder).CombinedOutput()
	paths := captures(t, folder)
	if err != nil || len(paths) != 20 || !strings.HasSuffix(string(out), "weft: the capture is in "+paths[19]+"\n") {
		t.Fatalf("%v; the captures are %q, and the output:\n%s", err, paths, out)
	}
	load(t, paths[19]).wantTicks(t, 4, 23)

	out, err = child("eager", "--headless", "--frames", "5", "--profiler", "--data-dir", paths[0]).CombinedOutput()
	if err != nil || strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), paths[0]) {
		t.Errorf("%v; the output is:\n%s", err, out)
	}
}

func TestProfileHoldsTheWholeRunUpToACrash(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.json")
	g := start(t, []string{"--profile", path}, profiler.Package{Frames: 5}, system(phases.ScriptExec, func(now core.Time, scopes *profiler.Scopes) {
		if scopes.Begin("risky"); now.Tick == 40 {
			panic("on purpose")
		}
	}))
	if g.SetOn(false); g.Step(100) == nil {
		t.Fatal("it did not crash")
	}
	must(t, g.Close())
	tr := load(t, path)
	tr.wantTicks(t, 0, 40)
	tr.want(t, 1, "game/frame/Startup")
	tr.want(t, 40, inScript+"game.func/risky")
}

func TestProfileStopsAtItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.json")
	g := start(t, []string{"--profile", path}, Game{})
	g.LimitStream(20_000)
	g.step(100)
	must(t, g.Close())
	info, err := os.Stat(path)
	must(t, err)
	tr := load(t, path)
	if tr.want(t, len(tr.at("game/frame"))-1, "game/frame/PreRender"); info.Size() < 20_000 || info.Size() > 23_000 {
		t.Errorf("the file has %d bytes", info.Size())
	}
}

func TestProfileRefusesABadPathBeforeTheRun(t *testing.T) {
	folder := t.TempDir()
	recording, missing := filepath.Join(folder, "game.replay"), filepath.Join(folder, "missing", "run.json")
	must(t, start(t, []string{"--record", recording}, Game{}).Close())
	for want, args := range map[string][]string{
		"cannot write " + missing:                   {"--profile", missing},
		"--profile and --replay name the same file": {"--profile", recording, "--replay", recording},
	} {
		if _, err := core.New(args, Game{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	start(t, []string{"--replay", recording}, Game{})
}

func TestTheCommandCaptures(t *testing.T) {
	g := start(t, nil, profiler.Package{On: true})
	g.step(3)
	_, err := g.Call("profiler.capture", nil)
	must(t, err)
	must(t, g.Close())
	if paths := captures(t, g.folder); len(paths) != 1 {
		t.Errorf("the captures are %q", paths)
	}
}
