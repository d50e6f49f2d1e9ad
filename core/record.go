package core

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/internal/atomicfile"
	"github.com/weft-engine/weft/core/internal/recording"
)

// A recorder serves --record. Its methods do nothing on nil.
type recorder struct {
	file   *atomicfile.File
	writer *recording.Writer
	// writes holds, for each kind of input, the function that records it.
	writes []func(player int, record []byte)
	// usable is set once Startup has been recorded. Before that, closing leaves an older file alone.
	usable bool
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
	if o.record == "" {
		return nil
	}
	file, err := atomicfile.Create(o.record)
	if err != nil {
		return err
	}
	r := &recorder{file: file}
	header := recording.Header{Seed: o.seed, TickRate: a.ticker.Rate, Args: o.given, Manifest: a.manifest()}
	for i, c := range a.inputs {
		header.Inputs = append(header.Inputs, c.name())
		r.writes = append(r.writes, func(player int, record []byte) { r.writer.Input(i, player, record) })
	}
	r.writer = recording.NewWriter(file, header)
	a.recorder = r
	return nil
}

func (r *recorder) input(a *App) error {
	if r == nil {
		return nil
	}
	r.writer.Tick()
	for i, c := range a.inputs {
		if err := c.changes(r.writes[i]); err != nil {
			return err
		}
	}
	return nil
}

// checkpoint hashes the world at the end of a tick, if the recording or the replay wants that.
func (a *App) checkpoint() error {
	records := a.recorder != nil && (a.ticks%a.options.hashEvery == 0 || a.Done())
	checks := a.replayer != nil && a.replayer.due
	if !records && !checks {
		return nil
	}
	if err := a.hasher.update(a.world); err != nil {
		return err
	}
	if records {
		a.recorder.hashes(&a.hasher)
	}
	if checks {
		if err := a.replayer.check(a); err != nil {
			return fmt.Errorf("%s: %w", a.options.replay, err)
		}
	}
	return nil
}

func (r *recorder) hashes(h *hasher) {
	for i := range h.parts {
		if p := &h.parts[i]; p.hash != p.recorded {
			p.recorded = p.hash
			r.writer.Hash(p.name, p.hash)
		}
	}
	r.writer.Check()
	r.usable = true
}

func (r *recorder) close() error {
	if r == nil {
		return nil
	}
	if !r.usable {
		r.file.Abandon()
		return nil
	}
	_ = r.writer.Close() // The file keeps a failed write for Commit to report.
	return r.file.Commit()
}
