package core_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// watched is a package that is only a Register.
type watched func(r *core.Registrar)

func (watched) Info() core.Info              { return core.Info{Name: "watched"} }
func (w watched) Register(r *core.Registrar) { w(r) }

func TestAMonitorHearsOfAGameFromStartToEnd(t *testing.T) {
	var heard []string
	hear := func(format string, args ...any) { heard = append(heard, fmt.Sprintf(format, args...)) }
	app, err := core.New([]string{"--seed", "5"}, watched(func(r *core.Registrar) {
		m := r.Monitor()
		m.OnStart(func(s core.Start) error {
			hear("start %v %d %s", s.Args, s.Seed, s.Packages[1].Name)
			return nil
		})
		m.OnAnnounce(func(subject, text string) { hear("%s: %s", subject, text) })
		m.OnProblem(func(err error) { hear("%d %v", m.Ticks(), err) })
		m.OnFailure(func(f core.Failure) { hear("%s in %s at %d", f.System, f.Phase, f.Tick) })
		m.OnEnd(func() error { return errors.New("at the end") })
		r.OnClose(func() { hear("close") })
		r.System(phases.Startup, func() { m.Announce("weather", "fine") })
		r.System(phases.Physics, func(now core.Time, errs *archetypes.Errors) error {
			if errs.Report(errors.New("again")); now.Tick == 2 {
				return errors.New("broken")
			}
			return nil
		}, phases.Named("fall"))
	}))
	if err != nil {
		t.Fatal(err)
	}
	if app.Step(5) == nil || app.Run() == nil {
		t.Error("the game did not fail")
	}
	if err := app.Close(); err == nil || err.Error() != "package watched: at the end" {
		t.Errorf("Close gives %v", err)
	}
	want := []string{
		"start [--seed 5] 5 watched", "weather: fine", "1 watched.fall: again", "2 watched.fall: again", "watched.fall in Physics at 2", "close",
	}
	if !slices.Equal(heard, want) {
		t.Errorf("it heard %q, want %q", heard, want)
	}
}

// noted adds up a journal's notes, each of which is 100 bytes that all hold a number from outside.
func noted(limit int, outside *byte, sum *int, kept **core.Recording) core.Package {
	return watched(func(r *core.Registrar) {
		*kept = r.Monitor().KeepRecording(limit)
		journal := r.Journal()
		r.BetweenTicks(func(*archetypes.World) error {
			*sum += int(journal.Note(func() []byte {
				*outside++
				return bytes.Repeat([]byte{*outside}, 100)
			})[0])
			return nil
		})
	})
}

func TestAKeptRecordingReplaysAtAnyTimeAndStopsAtItsLimit(t *testing.T) {
	var outside byte
	var sum int
	var kept, unused *core.Recording
	whole := filepath.Join(t.TempDir(), "whole.replay")
	app, err := core.New([]string{"--record", whole}, noted(2000, &outside, &sum, &kept))
	if err != nil {
		t.Fatal(err)
	}
	replays := func(path string, ticks int) {
		t.Helper()
		other, replayed := byte(200), 0
		again, err := core.New([]string{"--replay", path}, noted(2000, &other, &replayed, &unused))
		if err == nil {
			err = errors.Join(again.Run(), again.Close())
		}
		// Startup has a note too.
		if want := (ticks + 1) * (ticks + 2) / 2; err != nil || again.Ticks() != ticks || replayed != want {
			t.Fatalf("the replay of %d ticks sums to %d, want %d; its error is %v", ticks, replayed, want, err)
		}
	}
	for _, more := range []int{0, 3, 4, 50} {
		var file bytes.Buffer
		path := filepath.Join(t.TempDir(), "kept.replay")
		stepErr := app.Step(more)
		n, err := kept.WriteTo(&file)
		if err := errors.Join(stepErr, err, os.WriteFile(path, file.Bytes(), 0o600)); err != nil || int(n) != file.Len() || n > 2005 {
			t.Fatalf("it wrote %d bytes: %v", n, err)
		}
		ticks, cut := kept.Cut()
		if cut != (more == 50) || cut && n < 1850 {
			t.Fatalf("after %d ticks and %d bytes, cut is %v", app.Ticks(), n, cut)
		} else if !cut {
			ticks = app.Ticks()
		}
		replays(path, ticks)
	}
	if err := app.Close(); err != nil {
		t.Fatal(err)
	}
	replays(whole, 57)
}

func TestAGameThatOnlyPrintsNeverStarts(t *testing.T) {
	var kept *core.Recording
	app, err := core.New([]string{"--describe"}, watched(func(r *core.Registrar) {
		kept = r.Monitor().KeepRecording(1000)
		r.Monitor().OnStart(func(core.Start) error { return errors.New("it started") })
	}))
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if _, err := kept.WriteTo(new(bytes.Buffer)); err == nil || !strings.Contains(err.Error(), "has not started") {
		t.Errorf("WriteTo gives %v", err)
	}
}
