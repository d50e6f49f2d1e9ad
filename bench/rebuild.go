package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// edited is a game of 10,000 sprites. Its system says which edit it is, and that its clock has gone on, in its first tick.
const edited = `package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type game struct{}

func (game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{sprite.Package{}}} }

func (game) Register(r *core.Registrar) {
	r.System(phases.Startup, func(c *archetypes.Commands) {
		for i := range 10_000 {
			c.Spawn(transform.Position{X: float32(i)}, sprite.Sprite{Width: 4, Height: 4})
		}
	})
	said := false
	r.System(phases.ScriptExec, func(t core.Time, q *archetypes.Query[struct{ Position []transform.Position }]) {
		for c := range q.Chunks() {
			for i := range c.Position {
				c.Position[i].Y += t.Delta
			}
		}
		if !said {
			said = true
			fmt.Println("edit EDIT", t.Tick > 1)
		}
	})
}

func main() { core.Main(window.Package{Width: 320, Height: 200}, game{}) }
`

// Rebuild times "weft run" from an edit of a system to that system's first tick, against a plain "go build" of such an edit.
// The game has a window if DISPLAY is set.
func Rebuild(b *testing.B) {
	run := func(dir string, args ...string) string {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			b.Fatalf("%s: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	checkout := filepath.Dir(run("", "go", "env", "GOMOD"))
	tool, plain, watched := filepath.Join(b.TempDir(), "weft.exe"), b.TempDir(), b.TempDir()
	run(checkout, "go", "build", "-o", tool, "./cmd/weft")
	// No edit repeats, even in another run, or Go's cache would have it.
	edit := time.Now().UnixNano()
	write := func(dir string) {
		edit++
		must(b, os.WriteFile(filepath.Join(dir, "main.go"), []byte(strings.Replace(edited, "EDIT", fmt.Sprint(edit), 1)), 0o666))
	}
	for _, dir := range []string{plain, watched} {
		run(dir, "go", "mod", "init", "game")
		run(dir, "go", "work", "init", ".", checkout)
		write(dir)
	}

	session := exec.Command(tool, "run", "--", "--headless="+fmt.Sprint(os.Getenv("DISPLAY") == ""))
	session.Dir = watched
	out, err := session.StdoutPipe()
	must(b, err)
	session.Stderr = session.Stdout
	must(b, session.Start())
	defer func() {
		if session.Process.Signal(os.Interrupt) != nil {
			_ = session.Process.Kill() // Windows has no such signal.
		}
		_ = session.Wait() // It was interrupted.
	}()
	lines := bufio.NewScanner(out)
	await := func(carried bool) {
		var said []string
		for lines.Scan() && !strings.Contains(lines.Text(), "waiting for an edit") && !strings.Contains(lines.Text(), "does not build;") {
			if said = append(said, lines.Text()); lines.Text() == fmt.Sprint("edit ", edit, " ", carried) {
				return
			} else if strings.HasPrefix(lines.Text(), "edit ") {
				break
			}
		}
		b.Fatalf("the edit is not running:\n%s", strings.Join(said, "\n"))
	}
	await(false)

	// The tool lists the game's packages again soon after a restart, which must not slow its rival.
	rest := func() { time.Sleep(1500 * time.Millisecond) }
	medians := race(b,
		trial{rest, func() { write(watched); await(true) }},
		trial{rest, func() { write(plain); run(plain, "go", "build") }})
	b.ReportMetric(medians[0]/medians[1], "x-baseline")
	b.ReportMetric(medians[0]/1e6, "ms")
	b.ReportMetric(medians[1]/1e6, "baseline-ms")
}
