package core

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/internal/recording"
)

// A replayer serves --replay.
type replayer struct {
	reader *recording.Reader
	load   func(input, player int, record []byte)
	err    error
	// due is set when the recording has hashes for the tick in progress, and good is the last tick whose hashes matched.
	due  bool
	good int
}

func readRecording(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	tooLarge := fmt.Errorf("it is larger than %d MiB, the limit for a recording", recording.MaxBytes>>20)
	if info, err := file.Stat(); err == nil && info.Size() > recording.MaxBytes {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, recording.MaxBytes+1))
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathErr.Err
	}
	if len(data) > recording.MaxBytes {
		return nil, tooLarge
	}
	return data, err
}

func (a *App) startReplay() error {
	data, err := readRecording(a.options.replay)
	if err != nil {
		return err
	}
	reader, err := recording.NewReader(data)
	if err != nil {
		return err
	}
	if err := a.checkSameGame(&reader.Header); err != nil {
		return err
	}
	if a.limit > reader.Ticks {
		return fmt.Errorf("it has only %d ticks, and --frames asks for %d", reader.Ticks, a.limit)
	}
	if a.limit < 0 {
		a.limit = reader.Ticks
	}
	if err := a.adoptFlags(&reader.Header); err != nil {
		return err
	}
	channels := make([]inputChannel, len(reader.Inputs))
	for i, name := range reader.Inputs {
		at := slices.IndexFunc(a.inputs, func(c inputChannel) bool { return c.name() == name })
		if at < 0 {
			return fmt.Errorf("it is of another game: this one has no input %q", name)
		}
		channels[i] = a.inputs[at]
	}
	r := &replayer{reader: reader, good: -1}
	r.load = func(input, player int, record []byte) {
		r.err = errors.Join(r.err, channels[input].load(player, record))
	}
	a.replayer = r
	r.due = reader.Next(r.load)
	return r.err
}

// checkSameGame lets this game have more than the recorded one, such as a package that only draws.
func (a *App) checkSameGame(h *recording.Header) error {
	own := a.manifest()
	for _, item := range h.Manifest {
		at := slices.IndexFunc(own, func(known recording.Item) bool { return known.Name == item.Name })
		switch {
		case at < 0:
			return fmt.Errorf("it is of another game: this one has no %q", item.Name)
		case own[at] == item:
		case strings.HasPrefix(item.Name, "package "):
			return fmt.Errorf("it is of another version: %s was %q, and is now %q", item.Name, item.Fingerprint, own[at].Fingerprint)
		default:
			return fmt.Errorf("it is of another version: the fields of %s have changed", item.Name)
		}
	}
	if h.TickRate != a.ticker.Rate {
		return fmt.Errorf("it is of another version: the tick rate was %d, and is now %d", h.TickRate, a.ticker.Rate)
	}
	return nil
}

// adoptFlags takes the seed and the packages' flags from a recording, except those that were given again.
func (a *App) adoptFlags(h *recording.Header) error {
	given := map[string]bool{}
	a.flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if given["seed"] && a.options.seed != h.Seed {
		return fmt.Errorf("it was made with --seed %d; leave --seed out", h.Seed)
	}
	a.options.seed = h.Seed
	for _, arg := range h.Args {
		name, value, _ := strings.Cut(arg, "=")
		if given[name] || !slices.Contains(a.options.recorded, name) {
			continue
		}
		if err := a.flags.Set(name, value); err != nil {
			return fmt.Errorf("its flag --%s: %w", name, err)
		}
	}
	return nil
}

// next loads the input of the tick that is starting. It does nothing on nil.
func (r *replayer) next(a *App) error {
	if r == nil {
		return nil
	}
	if r.due = r.reader.Next(r.load); r.err != nil {
		return fmt.Errorf("%s: tick %d: %w", a.options.replay, a.ticks, r.err)
	}
	return nil
}

// checkEnd fails if the game has quit in a tick that it once went on from. It does nothing on nil.
func (r *replayer) checkEnd(a *App) error {
	if r == nil || !a.quit.Load() || a.ticks >= r.reader.Ticks {
		return nil
	}
	return fmt.Errorf("%s: the replay diverges at tick %d: the game quit, and the recording has %d ticks", a.options.replay, a.ticks, r.reader.Ticks)
}

func (r *replayer) check(a *App) error {
	var differing []string
	for _, p := range a.hasher.parts {
		if p.hash != r.reader.Hashes[p.name] {
			differing = append(differing, p.name)
		}
	}
	for name, hash := range r.reader.Hashes {
		if _, known := a.hasher.find(name); !known && hash != 0 {
			differing = append(differing, name)
		}
	}
	if len(differing) == 0 {
		r.good = a.ticks
		return nil
	}
	slices.Sort(differing)
	when := fmt.Sprintf("at tick %d", a.ticks)
	if a.ticks == 0 {
		when = "at tick 0 (Startup)"
	} else if r.good+1 < a.ticks {
		when = fmt.Sprintf("between ticks %d and %d", r.good+1, a.ticks)
	}
	return fmt.Errorf("the replay diverges %s, in %s", when, strings.Join(differing, ", "))
}

// InspectRecording checks the contents of a file from --record, and describes them as a value for encoding/json.
func InspectRecording(data []byte) (any, error) {
	r, err := recording.NewReader(data)
	if err != nil {
		return nil, err
	}
	manifest := map[string]string{}
	for _, item := range r.Manifest {
		manifest[item.Name] = item.Fingerprint
	}
	return map[string]any{
		"ticks": r.Ticks, "tick_rate": r.TickRate, "seed": r.Seed, "manifest": manifest,
		"flags": append([]string{}, r.Args...), "inputs": append([]string{}, r.Inputs...),
	}, nil
}
