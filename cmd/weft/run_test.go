//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
)

// A tally is one line of the counter game.
type tally struct {
	pid, tick, score, glows int
	walkers                 string
}

func (r *running) tally(label string) (t tally) {
	r.t.Helper()
	groups := r.await(label + `: pid (\d+) tick (\d+) score (\d+) glows (\d+) walkers (.*)\n`)
	for i, n := range []*int{&t.pid, &t.tick, &t.score, &t.glows} {
		*n = must(strconv.Atoi(groups[i]))
	}
	t.walkers = groups[4]
	return t
}

// carried waits for a restart, and returns the tick that it went on from.
func (r *running) carried() int {
	r.t.Helper()
	return must(strconv.Atoi(r.await(`carried the world over, at tick (\d+)\n`)[0]))
}

func gone(pid int) bool { return syscall.Kill(pid, 0) != nil }

func TestRunCarriesTheWorld(t *testing.T) {
	t.Parallel()
	s := sourceOf(t, "counter")
	r := s.start("run")
	r.tally("first")

	// A compile error has its place in the user's file, and stops nothing.
	s.edit("// WALK", "walked++")
	line := strings.Count(strings.Split(s.read("main.go"), "walked++")[0], "\n") + 1
	r.await(fmt.Sprintf(`(?s)\n\./main\.go:%d:2: undefined: walked.*the last build goes on running`, line))
	first := r.tally("first")
	if gone(first.pid) {
		t.Fatal("the game has ended")
	}

	// A field, a component, a resource and a system, which crashes.
	s.edit("walked++", "", "// FIELDS", "Turns int", "core.Component[Walker](r)", "core.Component[Walker](r)\ncore.Component[Spin](r)",
		"/* COMPONENTS */", ", Spin{Rate: 2}",
		"// DECLARATIONS", "type Spin struct{ Rate int }\ntype Rules struct{ Bonus map[string]int }\n// DECLARATIONS",
		"// REGISTER", `core.Resource(r, Rules{})
		r.System(phases.Startup, func(rules *Rules) { rules.Bonus = map[string]int{"turn": 1} })
		r.System(phases.ScriptExec, func(rules Rules, q *archetypes.Query[struct{ Walker []Walker; Spin []Spin }]) {
			for c := range q.Chunks() {
				if label == "first" { panic("not yet") }
				c.Walker[0].Turns += c.Spin[0].Rate + rules.Bonus["turn"]
			}
		})`)
	from := r.carried()
	r.await(`(?s)not yet.*exit status 1; waiting for an edit`)
	if from < first.tick || !gone(first.pid) {
		t.Errorf("after %+v, the game goes on from tick %d", first, from)
	}

	// An embedded file is code too, and the world has outlasted the crash.
	s.write("label.txt", "second")
	if again := r.carried(); again != from {
		t.Errorf("after the crash the world is that of tick %d, want %d", again, from)
	}
	got := r.tally("second")
	if want := (tally{got.pid, from + 1, from + 1, 1, fmt.Sprintf("[{%d 3}]", from+1)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	r.interrupt()
	if r.end(0, 130); !gone(got.pid) {
		t.Error("the game outlives the tool")
	}
	if names := must(filepath.Glob(filepath.Join(s.dir, "*"))); len(names) != 4 {
		t.Errorf("the game's folder holds %q", names)
	}
}

func TestRunMistakes(t *testing.T) {
	files{"notes/a.txt": ""}.enter(t)
	weft(t, "run --headless", 2, "go after --")
	weft(t, "run a b", 2, "one folder")
	weft(t, "run missing", 1, "no such folder")
	weft(t, "run notes", 1, "there is no game")
	weft(t, "run --help", 0, "--fresh", "weft run -- --headless")
}

func TestRunToAnEnd(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	s := sourceOf(t, "counter")
	s.weft("run -- --frames 21", 0, "tick 21 score 21")
	s.weft("run -- --frame 21", 2, "did you mean")
	s.weft("run -- --frames 1 --scene gone.scene.json", 1, "no such file or asset")

	// The carrier is no part of the simulation.
	s.weft("run --watch -- --frames 5 --record a.replay", 0, "each run starts fresh")
	s.weft("run -- --replay a.replay", 0)

	s.edit("// WALK", "walked++")
	s.weft("run", 1, "does not build", `main\.go:\d+:2: undefined: walked`)
}

func TestRunWhenTheWorldCannotBeCarried(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	s := sourceOf(t, "counter")
	s.edit("// FIELDS", "Mood string")
	r := s.start("run")
	r.tally("first")
	fresh := func(why string) {
		t.Helper()
		r.await(`starting fresh, since the world cannot be carried over: .*` + why)
		if got := r.tally("first"); got.tick != 1 || got.score != 1 {
			t.Errorf("a fresh game starts with %+v", got)
		}
	}
	s.edit("Mood string", "Mood int")
	fresh(`counter\.Walker.*(?i:mood)`)

	s.edit("Mood int", "Mood int8", "core.Component[Walker](r)",
		"core.Component[Walker](r, core.Migrate(1, func(old struct{ Steps, Mood int }) Walker { return Walker{old.Steps, 7} }))",
		"// REGISTER", "r.System(phases.Startup, func(w *archetypes.World) { w.Spawn(); w.Veto(func() error { return os.ErrPermission }) })")
	r.await("Startup now spawns other entities")
	if r.carried(); !strings.HasSuffix(r.tally("first").walkers, " 7}]") {
		t.Error("the migration has not run")
	}

	s.edit("; w.Veto(func() error { return os.ErrPermission })", "", "// WALK", "for score.Points > 400 { fmt.Sprint() }")
	fresh("permission denied")

	// A game that hangs is killed, and the next starts from a little before.
	r.await("tick 391 ")
	s.edit("for score.Points > 400 { fmt.Sprint() }", "")
	if tick := r.carried(); tick < 100 || tick > 400 {
		t.Errorf("the world is that of tick %d", tick)
	}

	// A game outlives not even a tool that is killed.
	must(0, r.cmd.Process.Kill())
	r.end(-1)
}

func TestRunWatchesOtherPackages(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	s := sourceOf(t, "counter")
	s.write("go.mod", s.read("go.mod")+"require example.com/words v0.0.0\nreplace example.com/words => ../words\n")
	for _, dir := range []string{"words", "other words"} {
		s.write("../"+dir+"/go.mod", "module example.com/words\n")
		s.write("../"+dir+"/words.go", fmt.Sprintf("package words\nconst Label = %q\n", dir))
	}
	r := s.start("run")
	r.tally("first")

	s.edit("// IMPORTS", `"example.com/game/engine"`, "core.Main(", "label = engine.Label; engine.Play(")
	r.await("the last build goes on running")
	s.write("engine/engine.go", `package engine
		import (weft "github.com/weft-engine/weft/core"; "example.com/words")
		const Label = words.Label
		func Play(p weft.Package) { weft.Main(p) }`)
	r.carried()
	r.tally("words")
	s.write("../words/words.go", "package words\nconst Label = `edited`\n")
	r.carried()
	r.tally("edited")
	s.write("go.mod", strings.Replace(s.read("go.mod"), "../words", `"../other words"`, 1))
	r.carried()
	r.tally("other words")

	// An interrupt in the middle of a build leaves nothing either.
	s.write("label.txt", "last")
	windowtest.Until(t, "the build to start", func() bool {
		return len(must(filepath.Glob(filepath.Join(s.temp, "*", "go-build*")))) > 0
	})
	must(0, r.cmd.Process.Signal(syscall.SIGTERM))
	r.end(130)
}

func TestRunInAWindow(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	display := windowtest.Start(t)
	s := sourceOf(t, "counter")
	s.env = display.Env()
	s.edit("// IMPORTS", `"github.com/weft-engine/weft/packages/window"`, "/* PACKAGES */", ", window.Package{Title: label, Width: 96, Height: 64}")
	s.weft("run -- --describe", 0) // So that the display need not wait for a cold build.
	r := launch(t, s.command("run"), "")
	r.tally("first")
	w := display.Find("first")
	w.Resize(150, 110)
	windowtest.Until(t, "the resize", func() bool { return w.Bounds().Dx() == 150 })
	r.seen = len(r.text())
	r.tally("first")
	r.tally("first")

	s.write("label.txt", "second")
	r.carried()
	if w = display.Find("second"); w.Bounds().Dx() != 150 || w.Bounds().Dy() != 110 {
		t.Errorf("the new window is %v", w.Bounds())
	}
	w.Close()
	r.end(0)
	if slices.ContainsFunc(must(os.ReadDir(s.temp)), func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), "weft") }) {
		t.Error("the tool leaves files behind")
	}
}
