package core

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/internal/recording"
)

// A recorder serves --record and [Registrar.KeepRecording]. Its methods do nothing on nil.
type recorder struct {
	// file and writer are nil without --record. Only they get hashes.
	file   *atomicfile.File
	writer *recording.Writer
	// all holds writer and those of the kept recordings.
	all []*recording.Writer
	// writes holds, for each kind of input, the function that records it.
	writes []func(player int, record []byte)
	// hashed is the last tick whose hashes were recorded. Until Startup's are, closing leaves an older file alone.
	hashed int
	// overwrites is set when the file is the one that is being replayed.
	overwrites bool
}

// manifest lists what a replay needs to be the same: the simulated types, and the packages that simulate or have a version.
func (a *App) manifest() []recording.Item {
	var items []recording.Item
	for _, p := range a.registry.Packages {
		if p.Version != "" || a.simulates[p.Name] {
			items = append(items, recording.Item{Name: "package " + p.Name, Fingerprint: p.Version})
		}
	}
	for _, t := range a.registry.Types {
		if !t.Presentation {
			fingerprint := codec.For(reflect.TypeOf(t.Default)).Fingerprint()
			items = append(items, recording.Item{Name: string(t.Kind) + " " + t.Name, Fingerprint: strconv.FormatUint(fingerprint, 16)})
		}
	}
	return items
}

func (a *App) startRecording() error {
	o := &a.options
	if o.record == "" && len(a.watchers.recordings) == 0 {
		return nil
	}
	r := &recorder{hashed: -1, overwrites: atomicfile.Replaces(o.record, o.replay)}
	header := recording.Header{Seed: o.seed, TickRate: a.ticker.Rate, Args: o.given, Manifest: a.manifest()}
	for i, c := range a.inputs {
		header.Inputs = append(header.Inputs, c.name())
		r.writes = append(r.writes, func(player int, record []byte) {
			for _, w := range r.all {
				w.Input(i, player, record)
			}
		})
	}
	if o.record != "" {
		file, err := atomicfile.Create(o.record)
		if err != nil {
			return err
		}
		r.file, r.writer = file, recording.NewWriter(file, header)
		r.all = append(r.all, r.writer)
	}
	for _, start := range a.watchers.recordings {
		r.all = append(r.all, start(header))
	}
	a.recorder = r
	return nil
}

func (r *recorder) input(a *App) error {
	if r == nil {
		return nil
	}
	r.tick()
	for i, c := range a.inputs {
		if err := c.changes(r.writes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *recorder) tick() {
	for _, w := range r.all {
		w.Tick()
	}
}

func (r *recorder) note(journal string, call int, data []byte) {
	if r != nil && len(data) > 0 {
		for _, w := range r.all {
			w.Note(journal, call, data)
		}
	}
}

func (r *recorder) hasFile() bool { return r != nil && r.file != nil }

// checkpoint hashes the world at the end of a tick, if the recording or the replay wants that.
func (a *App) checkpoint() error {
	records := a.recorder.hasFile() && !a.pilot.taken && (a.ticks%a.options.hashEvery == 0 || a.Done())
	checks := a.replayer != nil && a.replayer.due
	if !records && !checks {
		return nil
	}
	if err := a.hasher.update(a.world); err != nil {
		return err
	}
	if records {
		a.recorder.hashes(&a.hasher, a.ticks)
	}
	if checks {
		if err := a.replayer.check(a); err != nil {
			return fmt.Errorf("%s: %w", a.options.replay, err)
		}
	}
	return nil
}

// lastHashes covers a game that was ended between two checkpoints, as by closing its window.
func (r *recorder) lastHashes(a *App) error {
	if !r.hasFile() || r.hashed == a.ticks {
		return nil
	}
	err := a.hasher.update(a.world)
	if err == nil {
		r.hashes(&a.hasher, a.ticks)
	}
	return err
}

func (r *recorder) hashes(h *hasher, tick int) {
	for i := range h.parts {
		if p := &h.parts[i]; p.hash != p.recorded {
			p.recorded = p.hash
			r.writer.Hash(p.name, p.hash)
		}
	}
	r.writer.Check()
	r.hashed = tick
}

func (r *recorder) close(a *App) error {
	if !r.hasFile() {
		return nil
	}
	// A replay that failed or was stopped must not cost the rest of its own file.
	if r.hashed < 0 || r.overwrites && (a.failure != nil || a.ticks != a.limit) {
		r.file.Abandon()
		return nil
	}
	_ = r.writer.Close() // The file keeps a failed write for Commit to report.
	return r.file.Commit()
}
