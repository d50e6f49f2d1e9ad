package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/userdata"
)

const (
	// looksPerSecond is how often the settings are checked for a change, in simulated time.
	looksPerSecond = 2
	// mostLooks is how long a setting that keeps changing, as under a slider, waits to be written.
	mostLooks = 10
	// maxProblems bounds what the player is told.
	maxProblems = 50
)

type keeper struct {
	file     *File
	journal  *core.Journal
	userdata *userdata.Folder
	time     *core.Time
	settings []*setting

	// world is nil until the settings have been read, and in a replay, which writes nothing.
	world *archetypes.World
	// noFolder says why the file has no path.
	noFolder error

	hasher hasher
	// seen is the hash at the last look, and waiting counts the looks since one that found a change that is not yet written.
	seen           uint64
	ticks, waiting int
}

func (k *keeper) tell(w *archetypes.World, problem error) {
	if text := problem.Error(); len(k.file.Problems) < maxProblems && !slices.Contains(k.file.Problems, text) {
		k.file.Problems = append(k.file.Problems, text)
		w.Report(fmt.Errorf("settings: %w", problem))
	}
}

func (k *keeper) read(w *archetypes.World, caller *core.Caller) error {
	registry := caller.Registry()
	var packages, names []string
	for _, p := range registry.Packages {
		packages = append(packages, p.Name)
	}
	var from sheet
	if k.file.Path, k.noFolder = k.userdata.Path(fileName); k.noFolder == nil {
		from = k.open(w)
	}
	for _, s := range k.settings {
		s.detach(w)
		s.info = registry.Types[slices.IndexFunc(registry.Types, func(t *core.TypeInfo) bool { return t.Type.Go == s.value.Type() })]
		names = append(names, s.info.Name)
		if err := k.apply(w, s, &from); err != nil {
			return fmt.Errorf("setting %s: %w", s.info.Name, err)
		}
	}
	for _, problem := range from.strays(packages, names) {
		k.tell(w, problem)
	}
	if k.seen = k.hash(); !k.journal.Replaying() {
		k.world = w
	}
	return nil
}

// open returns the best contents that the file, or its previous copy, has to offer.
func (k *keeper) open(w *archetypes.World) sheet {
	path := k.file.Path
	s, _, problem := readSheet(path)
	if problem == nil {
		return s
	}
	s, good := previousOf(path)
	outcome := "the previous settings are used"
	if good == nil {
		outcome = "the defaults are used"
	}
	// A newer program's file stays in place for as long as this one has nothing to write.
	if isCorrupt(problem) && !errors.Is(problem, errNewer) && !k.journal.Replaying() {
		aside, err := setAside(path, good)
		if aside != "" {
			outcome = "it is set aside as " + filepath.Base(aside) + ", and " + outcome
		}
		if err != nil {
			defer k.tell(w, err)
		}
	}
	k.tell(w, fmt.Errorf("%w; %s", problem, outcome))
	return s
}

// apply fails only on a type that is wrong, never on a file.
func (k *keeper) apply(w *archetypes.World, s *setting, from *sheet) (err error) {
	value, problems := s.decode(from)
	for _, problem := range problems {
		k.tell(w, problem)
	}
	if s.info.Presentation {
		s.value.Set(value)
	} else if err := k.record(s, value); err != nil {
		return err
	}
	s.stored, err = s.encode()
	return err
}

// record gives a simulated setting its value by way of the journal. The trip also parts it from the memory of the default.
func (k *keeper) record(s *setting, value reflect.Value) error {
	plan, own := codec.For(value.Type()), reflect.New(value.Type())
	own.Elem().Set(value)
	var e codec.Encoder
	if err := plan.Encode(&e, own.UnsafePointer(), 1); err != nil {
		return err
	}
	note := k.journal.Note(func() []byte { return e.Bytes })
	s.value.SetZero()
	return plan.Decode(&codec.Decoder{Bytes: note}, s.value.Addr().UnsafePointer(), 1)
}

func (k *keeper) hash() (sum uint64) {
	for _, s := range k.settings {
		sum = mix(sum, k.hasher.of(s.value))
	}
	return sum
}

// watch writes the file once the settings have changed and then come to rest.
func (k *keeper) watch(w *archetypes.World) error {
	if k.ticks++; k.world == nil || k.ticks < k.time.Rate/looksPerSecond {
		return nil
	}
	now := k.hash()
	changing := now != k.seen
	if k.ticks, k.seen = 0, now; changing || k.waiting > 0 {
		k.waiting++
	}
	if k.waiting > 0 && !changing || k.waiting >= mostLooks {
		k.waiting = 0
		if err := k.write(); err != nil {
			k.tell(w, err)
		}
	}
	return nil
}

// close prints what goes wrong, since nobody empties the error sink any more.
func (k *keeper) close() {
	if k.world == nil {
		return
	}
	told := len(k.file.Problems)
	if err := k.write(); err != nil {
		k.tell(k.world, err)
	}
	for _, problem := range k.file.Problems[told:] {
		fmt.Fprintln(os.Stderr, "weft: settings:", problem)
	}
}

// write lays the settings that have changed over the file as it is now, so that it keeps what a person or another program
// has put there. If that would lose something that could not be read, the old file is set aside first.
func (k *keeper) write() error {
	texts, changed := make([]string, len(k.settings)), false
	for i, s := range k.settings {
		var err error
		if texts[i], err = s.encode(); err != nil {
			return err
		}
		changed = changed || texts[i] != s.stored
	}
	if !changed {
		return nil
	}
	if k.noFolder != nil {
		return k.noFolder
	}
	path := k.file.Path
	to, old, err := readSheet(path)
	corrupt, flawed := isCorrupt(err), false
	if corrupt {
		to, _ = previousOf(path)
	} else if err != nil {
		return err
	}
	for i, s := range k.settings {
		if texts[i] != s.stored || corrupt || len(to.settings.named(s.info.Name)) == 0 {
			_, problems := s.decode(&to)
			flawed = flawed || len(problems) > 0
			to.put(s.info.Name, s.info.History.Version(), texts[i])
		}
	}
	data, err := to.encode()
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	aside, err := replace(path, old, data, corrupt, flawed)
	if aside != "" {
		k.tell(k.world, fmt.Errorf("%s held something that could not be read, so it is set aside as %s", path, filepath.Base(aside)))
	}
	if err != nil {
		return err
	}
	for i, s := range k.settings {
		s.stored = texts[i]
	}
	return nil
}
