package saves_test

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/phases"
)

type (
	stamp  struct{ Tick uint64 }
	stamps struct{ Stamp []stamp }
)

const stamped = 20_000

// stamper writes the tick on every entity, so that a mix of two saves would show.
func stamper() rules {
	return rules{name: "game", register: func(r *core.Registrar) {
		core.Component[stamp](r)
		r.System(phases.Startup, func(w *archetypes.World) {
			for range archetypes.SpawnBatch[stamps](w, stamped) {
				continue
			}
		})
		r.System(phases.ScriptExec, func(q *archetypes.Query[stamps], t core.Time) {
			for c := range q.Chunks() {
				for i := range c.Stamp {
					c.Stamp[i].Tick = t.Tick
				}
			}
		})
	}}
}

// loadWhole returns the tick of a slot, whichever copy it comes from.
func (g game) loadWhole(slot string) uint64 {
	g.t.Helper()
	_, err := saves.Load(g.World(), slot)
	must(g.t, err)
	count := 0
	for c := range archetypes.NewQuery[stamps](g.World()).Chunks() {
		if count += len(c.Stamp); slices.ContainsFunc(c.Stamp, func(s stamp) bool { return s.Tick != g.tick() }) {
			g.t.Fatalf("the save of tick %d holds another tick", g.tick())
		}
	}
	equal(g.t, "entities", count, stamped)
	return g.tick()
}

func halfWritten(t *testing.T, dir string) bool {
	return slices.ContainsFunc(filesIn(t, dir), func(name string) bool { return strings.HasSuffix(name, ".tmp") })
}

func TestKillsInMidSave(t *testing.T) {
	if dir := os.Getenv(childVariable); dir != "" {
		g := start(t, dir, []string{"--load", "a"}, stamper())
		for {
			// Each line says what the last good save is, and that another is starting.
			fmt.Println("good", g.tick())
			g.step(1).save("a")
		}
	}
	kills := 24
	if os.Getenv("WEFT_FULL") == "1" {
		kills = 200
	}
	dir, random, caught := t.TempDir(), rand.New(rand.NewPCG(1, 2)), 0
	g := start(t, dir, nil, stamper())
	g.save("a")
	began := time.Now()
	g.step(1).save("a")
	oneSave := time.Since(began)
	for kill := range kills {
		if kill%5 == 4 && slices.Contains(filesIn(t, dir), "a.save") {
			// Now the previous copy is the only good one.
			put(t, dir, "a.save", flipped(contents(t, dir, "a.save"), 5000))
		}
		cmd := child(t, dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		lines, good := bufio.NewScanner(out), uint64(0)
		next := func() bool {
			for lines.Scan() {
				if n, _ := fmt.Sscanf(lines.Text(), "good %d", &good); n == 1 {
					return true
				}
			}
			return false
		}
		started := next()
		// Half of the kills come at any moment, and half once the new file has appeared.
		if kill%2 == 0 {
			time.Sleep(time.Duration(random.Float64() * 3 * float64(oneSave)))
		}
		for give := time.Now().Add(5 * time.Second); kill%2 == 1 && started && !halfWritten(t, dir) && time.Now().Before(give); {
			continue
		}
		must(t, cmd.Process.Kill())
		for next() {
			continue
		}
		if err := cmd.Wait(); !started || !strings.Contains(fmt.Sprint(err), "killed") {
			t.Fatalf("kill %d: the game ended by itself: %v", kill, err)
		}
		if halfWritten(t, dir) {
			caught++
		}
		if tick := g.loadWhole("a"); tick != good && tick != good+1 {
			t.Fatalf("kill %d: the last good save was of tick %d, and the slot has tick %d", kill, good, tick)
		}
	}
	if t.Logf("%d of %d kills left a half-written file", caught, kills); caught == 0 {
		t.Error("no kill came while a file was being written")
	}
	g.save("a")
	equal(t, "the files", filesIn(t, dir), []string{"a.save", "a.save.previous"})
}

// runOutOfRoom checks that saves fail with some error between a call of fill and one of what it returns, and lose nothing.
func runOutOfRoom(t *testing.T, dir string, want error, fill func(room int) (free func())) {
	g := start(t, dir, nil, stamper())
	g.step(1).save("a")
	g.step(1).save("a")
	size := len(contents(t, dir, "a.save"))
	for _, room := range []int{0, 100, size / 2, size - 8192} {
		free := fill(room)
		for _, slot := range []string{"a", "new"} {
			if err := saves.Save(g.step(1).World(), slot, saves.Details{}); !errors.Is(err, want) {
				t.Fatalf("with %d bytes of room, got %v", room, err)
			}
		}
		equal(t, "the files", filesIn(t, dir), []string{"a.save", "a.save.previous"})
		equal(t, "the last good save", g.loadWhole("a"), 2)
		older, err := saves.Inspect(contents(t, dir, "a.save.previous"))
		must(t, err)
		equal(t, "the previous copy", older.Tick, 1)
		free()
	}
	g.step(1).save("a")
	equal(t, "the save once there is room", g.loadWhole("a"), 3)
}

func TestALimitOnFileSize(t *testing.T) {
	dir := os.Getenv(childVariable)
	if dir == "" {
		if out, err := child(t, t.TempDir()).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	runOutOfRoom(t, dir, syscall.EFBIG, func(room int) func() {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(room), Max: usual.Max}))
		return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
	})
}

func TestAFullDisk(t *testing.T) {
	dir := os.Getenv(childVariable)
	if dir == "" {
		// In namespaces of its own, the child can mount a disk that nobody else sees, and that goes when it does.
		cmd := child(t, t.TempDir())
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		out, err := cmd.CombinedOutput()
		if cmd.Process == nil || strings.Contains(string(out), "--- SKIP") {
			t.Skipf("this system lets no test mount a disk: %v\n%s", err, out)
		} else if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=2m"); err != nil {
		t.Skip(err)
	}
	ballast := filepath.Join(dir, "ballast")
	runOutOfRoom(t, dir, syscall.ENOSPC, func(room int) func() {
		var disk syscall.Statfs_t
		must(t, syscall.Statfs(dir, &disk))
		must(t, os.WriteFile(ballast, make([]byte, int(disk.Bavail)*int(disk.Bsize)-room), 0o666))
		return func() { must(t, os.Remove(ballast)) }
	})
}
