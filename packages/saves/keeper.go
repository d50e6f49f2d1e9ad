package saves

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/userdata"
)

// A keeper serves the requests. It touches the disk only inside the journal's notes, which a replay skips.
type keeper struct {
	requests *Requests
	slots    *Slots
	journal  *core.Journal
	monitor  core.Monitor
	userdata *userdata.Folder
	library  *assets.Library
	time     *core.Time

	// first is the slot of --load.
	first, game string
	upgrader    *archetypes.Upgrader
	// results wait here for the next tick, out of the reach of a rewind at the end of this one.
	results []Result
}

func (k *keeper) start(w *archetypes.World, caller *core.Caller) {
	archetypes.Outside[Requests](w)
	archetypes.Outside[Slots](w)
	for _, p := range caller.Registry().Packages {
		k.game = cmp.Or(p.Version, k.game)
	}
	// A game that never saves must run where there is no folder.
	_, _ = k.onDisk(w, func(folder string, _ *outcome) error {
		atomicfile.Sweep(folder)
		return nil
	})
}

func (k *keeper) announce(out *archetypes.Sender[Result]) {
	// One machine's disk is no part of a game that others run too.
	if k.monitor.Shared() {
		k.results = nil
	}
	for _, result := range k.results {
		out.Send(result)
	}
	k.results = nil
}

func (k *keeper) serve(w *archetypes.World) error {
	if k.upgrader == nil {
		k.upgrader = archetypes.NewUpgrader(w)
		if k.first != "" {
			warnings, err := k.do(w, request{action: Loading, slot: k.first})
			if report(w, warnings); err != nil {
				return fmt.Errorf("--load: %w", err)
			}
		}
	}
	queue := k.requests.queue
	k.requests.queue = nil
	for _, q := range queue {
		warnings, err := k.do(w, q)
		if report(w, warnings); err != nil {
			w.Report(fmt.Errorf("saves: %w", err))
		}
	}
	return nil
}

func report(w *archetypes.World, warnings []string) {
	for _, warning := range warnings {
		w.Report(errors.New("saves: " + warning))
	}
}

func (k *keeper) do(w *archetypes.World, q request) (warnings []string, err error) {
	var o outcome
	switch {
	case q.action == refreshing:
		_, err := k.onDisk(w, func(string, *outcome) error { return nil })
		return nil, err
	case k.upgrader == nil:
		err = errors.New("the game is still in Startup; ask through saves.Requests")
	case q.action == Saving:
		o, err = k.onDisk(w, func(folder string, o *outcome) error { return k.save(w, folder, q, o) })
	case q.action == Loading:
		o, err = k.load(w, q.slot)
	default:
		o, err = k.onDisk(w, func(folder string, _ *outcome) error { return remove(folder, q.slot) })
	}
	result := Result{Action: q.action, Slot: q.slot, Warnings: o.Warnings}
	if err != nil {
		err = fmt.Errorf("cannot %s the slot %.80q: %w", q.action.Names()[q.action], q.slot, err)
		result.Error = err.Error()
	}
	k.results = append(k.results, result)
	return slices.Clone(o.Warnings), err
}

// An outcome is all that the simulation learns from some work on the disk, apart from the contents of a save.
type outcome struct {
	Error, Path string
	Warnings    []string
	Slots       []Slot
}

// onDisk does some work in the folder of saves, and then lists the slots. In a replay it does neither, but has the same outcome.
func (k *keeper) onDisk(w *archetypes.World, work func(folder string, o *outcome) error) (o outcome, err error) {
	plan := codec.For(reflect.TypeFor[outcome]())
	note := k.journal.Note(func() []byte {
		var folder string
		if folder, err = k.userdata.Path("saves"); err == nil {
			err = work(folder, &o)
			var listErr error
			if o.Slots, listErr = List(folder); listErr != nil && err == nil {
				w.Report(fmt.Errorf("saves: cannot list the slots: %w", listErr))
			}
		}
		if err != nil {
			o.Error = err.Error()
		}
		var e codec.Encoder
		_ = plan.Encode(&e, reflect.ValueOf(&o).UnsafePointer(), 1) // An outcome is plain data.
		return e.Bytes
	})
	if k.journal.Replaying() {
		if plan.Decode(&codec.Decoder{Bytes: note}, reflect.ValueOf(&o).UnsafePointer(), 1) != nil {
			return outcome{}, errors.New("the recorded game did not do that here")
		}
		if o.Error != "" {
			err = errors.New(o.Error)
		}
	}
	k.slots.All = o.Slots
	return o, err
}

func (k *keeper) save(w *archetypes.World, folder string, q request, o *outcome) error {
	var s archetypes.Snapshot
	if err := w.Snapshot(&s); err != nil {
		return err
	}
	world, err := s.MarshalBinary()
	if err != nil {
		return err
	}
	f := file{
		Slot:     Slot{Name: q.slot, Details: q.details, UnixMilli: time.Now().UnixMilli(), Tick: k.time.Tick, Game: k.game},
		rate:     k.time.Rate,
		sections: []section{{name: worldSection, data: world}, {name: assetsSection, data: k.library.Manifest(w)}},
	}
	pieces, err := f.encode()
	if err != nil {
		return err
	}
	warning, err := write(folder, q.slot, pieces, k.covers)
	if warning != "" {
		o.Warnings = append(o.Warnings, warning)
	}
	return err
}

func unknown(s section) bool { return s.name != worldSection && s.name != assetsSection }

func (k *keeper) covers(f file) bool {
	return !slices.ContainsFunc(f.sections, unknown) && assets.CheckManifest(f.section(assetsSection)) == nil &&
		k.upgrader.Covers(f.section(worldSection))
}

func (k *keeper) load(w *archetypes.World, slot string) (outcome, error) {
	var found reading
	o, err := k.onDisk(w, func(folder string, o *outcome) (err error) {
		if found, err = read(folder, slot); found.warning != "" {
			o.Warnings = append(o.Warnings, found.warning)
		}
		o.Path = found.path
		return err
	})
	if err != nil {
		return outcome{}, err
	}
	warnings, err := k.restore(w, k.journal.Note(func() []byte { return found.data }))
	if err != nil {
		return outcome{}, named(o.Path, err)
	}
	for _, warning := range warnings {
		o.Warnings = append(o.Warnings, o.Path+": "+warning)
	}
	return o, nil
}

// restore checks all that can fail before it touches the world.
func (k *keeper) restore(w *archetypes.World, data []byte) ([]string, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	if err := assets.CheckManifest(f.section(assetsSection)); err != nil {
		return nil, err
	}
	s, warnings, err := k.upgrader.Read(f.section(worldSection))
	if err != nil {
		return nil, err
	}
	own := *k.time
	if err := w.Restore(s); err != nil {
		return nil, err
	}
	if k.time.Delta, k.time.Rate = own.Delta, own.Rate; f.rate != own.Rate {
		warnings = append(warnings, fmt.Sprintf("the tick rate was %d and is now %d, so what counts ticks has another pace", f.rate, own.Rate))
	}
	if i := slices.IndexFunc(f.sections, unknown); i >= 0 {
		warnings = append(warnings, fmt.Sprintf("this program has no use for the section %.60q, so it is left out", f.sections[i].name))
	}
	gone := k.library.Adopt(w, f.section(assetsSection))
	// Which assets are missing depends on the machine.
	note := k.journal.Note(func() []byte {
		if gone == nil {
			return nil
		}
		return []byte(gone.Error())
	})
	if len(note) > 0 {
		warnings = append(warnings, string(note))
	}
	return warnings, nil
}
