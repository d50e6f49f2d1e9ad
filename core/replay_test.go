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
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/internal/recording"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
)

// tapping runs a game to its end, and taps the space bar every so many ticks.
func tapping(t *testing.T, every int, flags string, packages ...core.Package) uint64 {
	t.Helper()
	app := start(t, flags, packages...)
	for live := resource[input.Live](app); !app.Done(); {
		if app.Ticks()%every == 0 {
			live.Press(input.KeySpace)
			live.Release(input.KeySpace)
		}
		must(t, app.Step(1))
	}
	must(t, app.Close())
	return hash(t, app)
}

func record(t *testing.T, flags string) (path string, final uint64) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "game.play")
	return path, tapping(t, 7, flags+" --record "+path, hive{})
}

// at changes the game from one tick on.
func at(tick uint64, system any) hive {
	return hive{more: func(r *registrar) {
		r.System(phases.Animation, system, phases.Named("change"), phases.If(func(t core.Time) bool { return t.Tick >= tick }))
	}}
}

func feed(rows *archetypes.Rows[living]) {
	for row := range rows.All() {
		row.Life.Ticks++
	}
}

func TestReplayGivesTheSameWorld(t *testing.T) {
	const flags = "--frames 60 --seed 11 --bees 5"
	path, want := record(t, flags)
	if tapping(t, 3, flags, hive{}) == want {
		t.Fatal("the game ignores input")
	}
	equal(t, tapping(t, 3, "--replay "+path, hive{}), want)
	equal(t, tapping(t, 3, flags+" --replay "+path, hive{}), want)

	app, err := play("--executor parallel --replay "+path, glitter{}, hive{}, &screen{pace: time.Second / 25})
	must(t, err)
	equal(t, hash(t, app), want)
	equal(t, tapping(t, 3, "--frames 20 --replay "+path, hive{}), tapping(t, 7, flags+" --frames 20", hive{}))
}

func TestDivergenceIsNamed(t *testing.T) {
	for _, c := range []struct {
		recorded, replayed string
		game               hive
		want               string
	}{
		{"", "", at(1, feed), "at tick 1, in hive.Life"},
		{"", "", at(17, feed), "at tick 17, in hive.Life"},
		{"", "", at(25, func(h *Honey) { h.Jars++ }), "at tick 25, in hive.Honey"},
		{"", "", at(9, (*core.Quit).Now), "at tick 9: the game quit, and the recording has 25 ticks"},
		{"", "--bees 3", hive{}, "at tick 0 (Startup), in entities, hive.Life, motion.Velocity, transform.Position"},
		{"--record-hashes 10", "", at(20, feed), "between ticks 11 and 20, in hive.Life"},
		{"--record-hashes 10", "", at(25, feed), "between ticks 21 and 25, in hive.Life"},
	} {
		path, _ := record(t, "--frames 25 "+c.recorded)
		_, err := play(c.replayed+" --replay "+path, c.game)
		equal(t, fmt.Sprint(err), path+": the replay diverges "+c.want)
	}
}

func TestClosingTheWindowRecordsTheLastHashes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.play")
	_, err := play("--record-hashes 100 --record "+path, hive{}, &screen{pace: tick, closeAfter: 12})
	must(t, err)
	_, err = play("--replay "+path, at(12, feed))
	wantError(t, err, "between ticks 1 and 12")
}

func TestDamagedRecordings(t *testing.T) {
	path, _ := record(t, "--frames 3 --bees 2")
	whole := read(t, path)
	try := func(data []byte, want ...string) {
		t.Helper()
		// Overwriting would make some file systems wait for the disk.
		must(t, errors.Join(os.Remove(path), os.WriteFile(path, data, 0o600)))
		_, err := play("--replay "+path, hive{})
		wantError(t, err, append(want, path+": ")...)
	}
	try(nil, "the file is empty")
	try([]byte(`{"version": 1}`), "not a recording")
	try(append(slices.Clone(whole), 0), "damaged")
	try(slices.Concat(whole[:8], []byte{2}, whole[9:]), "format version 2, and this program reads version 1")
	step := 7
	if os.Getenv("WEFT_FULL") != "" {
		step = 1
	}
	for n := 0; n < len(whole); n += step {
		if n > 0 {
			try(whole[:n], "cut short")
		}
		flipped := slices.Clone(whole)
		flipped[n] ^= 1 << (n % 8)
		try(flipped, "recording")
	}
}

func TestWellFormedRecordingsOfNonsense(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.play")
	for want, c := range map[string]struct {
		header recording.Header
		player int
		record []byte
	}{
		`this one has no input "pad"`: {header: recording.Header{Inputs: []string{"pad"}}},
		"its flag --bees":             {header: recording.Header{Args: []string{"bees=many"}}},
		"there is no player 8":        {player: core.MaxPlayers},
		"ends too soon":               {record: []byte{1}},
		"a record is too long":        {record: make([]byte, 999)},
	} {
		c.header.TickRate, c.header.Inputs = 60, append(c.header.Inputs, "input.State")
		var out bytes.Buffer
		w := recording.NewWriter(&out, c.header)
		w.Tick()
		w.Input(0, c.player, c.record)
		must(t, w.Close())
		must(t, os.WriteFile(path, out.Bytes(), 0o600))
		_, err := play("--replay "+path, hive{})
		wantError(t, err, path+": ", want)
	}
}

func TestARecordingCannotSetTheEnginesFlags(t *testing.T) {
	dir := t.TempDir()
	var out bytes.Buffer
	must(t, recording.NewWriter(&out, recording.Header{TickRate: 60, Args: []string{"dump=" + filepath.Join(dir, "dump")}}).Close())
	must(t, os.WriteFile(filepath.Join(dir, "play"), out.Bytes(), 0o600))
	_, err := play("--replay "+filepath.Join(dir, "play"), hive{})
	must(t, err)
	equal(t, filesIn(t, dir), []string{"play"})
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestRecordingsThatDoNotFit(t *testing.T) {
	path, _ := record(t, "--frames 3 --seed 4")
	wider := pack{name: "hive", needs: []core.Package{motion.Package{}, input.Package{}}, register: func(r *registrar) {
		core.Component[Boxed[int64]](r, core.Named("Life"))
		r.System(phases.Physics, func() {})
	}}
	for _, c := range []struct {
		flags, path string
		game        core.Package
		want        string
	}{
		{"", path + "2", hive{}, "no such file"},
		{"", filepath.Dir(path), hive{}, "directory"},
		{"", path, speaker{}, `of another game: this one has no "package motion"`},
		{"", path, hive{version: "2"}, `of another version: package hive was "", and is now "2"`},
		{"", path, wider, "of another version: the fields of component hive.Life have changed"},
		{"", path, hive{more: func(r *registrar) { r.TickRate(30) }}, "the tick rate was 60, and is now 30"},
		{"--seed 5", path, hive{}, "it was made with --seed 4"},
		{"--frames 4", path, hive{}, "it has only 3 ticks"},
	} {
		_, err := play(c.flags+" --replay "+c.path, c.game)
		wantError(t, err, c.path+": ", c.want)
		equal(t, strings.Count(err.Error(), c.path), 1)
	}
}

func TestRecordingOverTheReplayedFile(t *testing.T) {
	path, _ := record(t, "--frames 30 --seed 3 --bees 4")
	whole, both := read(t, path), "--replay "+path+" --record "+path
	for name, run := range map[string]func(){
		"whole": func() { tapping(t, 2, both, hive{}) },
		"diverging": func() {
			_, err := play(both, at(5, feed))
			wantError(t, err, "diverges")
		},
		"stopped": func() {
			_, err := play(both, hive{}, &screen{pace: tick, closeAfter: 5})
			must(t, err)
		},
		"refused": func() {
			_, err := play(both+" --dump "+filepath.Join(path, "dump"), hive{})
			wantError(t, err, "cannot write")
		},
	} {
		if run(); !bytes.Equal(read(t, path), whole) {
			t.Fatalf("%s: the recording has changed", name)
		}
		equal(t, filesIn(t, filepath.Dir(path)), []string{"game.play"})
	}
	trimmed := tapping(t, 2, both+" --frames 10", hive{})
	equal(t, tapping(t, 2, "--replay "+path, hive{}), trimmed)
}

func TestAFailedGameLeavesARecordingOfItsFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.play")
	for want, broken := range map[string]hive{
		"system hive.change: stung":        at(6, func() error { return errors.New("stung") }),
		"system hive.change: panic: stung": at(6, func() { panic("stung") }),
		"package hive: panic: stung": {more: func(r *registrar) {
			r.BetweenTicks(func(w *archetypes.World) error {
				if archetypes.Resource[core.Time](w).Tick == 6 {
					panic("stung")
				}
				return nil
			})
		}},
	} {
		for _, flags := range []string{"--frames 50 --record ", "--replay "} {
			app, err := play(flags+path, broken)
			wantError(t, err, want)
			equal(t, app.Ticks(), 6)
		}
		mended, err := play("--replay "+path, hive{})
		must(t, err)
		equal(t, mended.Ticks(), 6)
	}
}

func TestAFailedStartKeepsAnOlderRecording(t *testing.T) {
	path, _ := record(t, "--frames 3")
	older := read(t, path)
	_, err := play("--record "+path, game(func(r *registrar) { r.System(phases.Startup, func() { panic("early") }) }))
	wantError(t, err, "early")
	equal(t, read(t, path), older)
	equal(t, filesIn(t, filepath.Dir(path)), []string{"game.play"})
}
