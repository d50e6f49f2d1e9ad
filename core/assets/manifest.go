package assets

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
)

const manifestVersion = 1

// The states of an asset in a manifest, as bits.
const (
	stateSeen = 1 << iota
	stateUsed
	stateWanted
)

// Manifest returns what a saved game must keep beside its snapshot: the path and ID behind each handle in the simulation,
// and which assets it has seen. Call it between ticks.
// It takes the app's world only to show that the caller has all of it, as [Library.Adopt] does.
func (l *Library) Manifest(*archetypes.World) []byte {
	s := l.store
	s.mutex.Lock()
	keys, last := map[uint64]bool{}, uint64(0)
	s.handles.Visit(false, func(handle uint64) uint64 {
		if handle != last {
			keys[handle], last = true, handle
		}
		return handle
	})
	for r := range s.shown {
		delete(keys, r.key)
	}
	var states, enc codec.Encoder
	for _, e := range s.sorted() {
		if e.added {
			delete(keys, e.key)
		} else if e.seen != nil || e.wanted {
			keys[e.key] = true
			states.Text(e.kind.name)
			states.Uint(e.key)
			states.Uint(bit(e.seen != nil, stateSeen) | bit(e.used[simulating].Load(), stateUsed) | bit(e.wanted, stateWanted))
		}
	}
	enc.Uint(manifestVersion)
	enc.Uint(s.epoch)
	s.counts.write(&enc)
	enc.Uint(uint64(len(keys)))
	s.mutex.Unlock()
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		f, name := s.catalog.fileOf(key)
		enc.Uint(key)
		enc.Text(name)
		if enc.Bool(f.Pinned); f.Pinned {
			enc.Bytes = append(enc.Bytes, f.ID[:]...)
		}
	}
	return append(enc.Bytes, states.Bytes...)
}

func bit(set bool, value uint64) uint64 {
	if set {
		return value
	}
	return 0
}

type manifest struct {
	epoch  uint64
	counts counts
	files  map[uint64]File
	states []manifestState
}

type manifestState struct {
	kind       string
	key, state uint64
}

func readManifest(data []byte) (m manifest, err error) {
	d := codec.Decoder{Bytes: data}
	if v := d.Uint(); d.Err == nil && v != manifestVersion {
		return m, fmt.Errorf("the list of assets has format version %d, and this program reads version %d", v, manifestVersion)
	}
	m = manifest{epoch: d.Uint(), counts: readCounts(&d), files: map[uint64]File{}}
	for range d.Count(3) {
		key, f := d.Uint(), File{Path: tidy(d.Text()), Pinned: d.Bool()}
		if f.Pinned {
			copy(f.ID[:], d.Take(len(f.ID)))
		}
		m.files[key] = f
	}
	for len(d.Bytes) > 0 {
		m.states = append(m.states, manifestState{d.Text(), d.Uint(), d.Uint()})
	}
	if d.Err != nil {
		return m, fmt.Errorf("the list of assets: %w", d.Err)
	}
	return m, nil
}

// CheckManifest says why [Library.Adopt] would refuse a manifest.
func CheckManifest(data []byte) error {
	_, err := readManifest(data)
	return err
}

// Adopt follows the restoring of a snapshot that was saved with a manifest. It points handles at wherever their assets have
// moved, and waits for those that the simulation had seen. An error lists the assets that are gone; the rest is still done.
func (l *Library) Adopt(_ *archetypes.World, data []byte) error {
	m, err := readManifest(data)
	if err != nil {
		return err
	}
	s, moved := l.store, map[uint64]uint64{}
	var gone []error
	for _, key := range slices.Sorted(maps.Keys(m.files)) {
		was := m.files[key]
		if was.Path == "." {
			continue
		}
		s.catalog.remember(key, was.Path)
		now, err := s.catalog.withKey(key)
		if was.Pinned && (!now.Pinned || now.ID != was.ID) {
			if f, found := s.catalog.withID(was.ID, was.Path); found {
				moved[key], err = f.key, nil
			}
		}
		if err != nil {
			if f, missing := s.catalog.find(was.Path); missing == nil {
				moved[key] = f.key
			} else if !s.isAdded(key) {
				gone = append(gone, missing)
			}
		}
	}
	current := func(key uint64) uint64 {
		if to, ok := moved[key]; ok {
			return to
		}
		return key
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(moved) > 0 {
		s.handles.Visit(false, current)
	}
	for _, e := range s.entries {
		if e.wanted, e.reloaded, e.waited = false, false, nil; !e.added {
			e.seen = nil
		}
		e.used[simulating].Store(false)
	}
	s.wanted, s.outdated, s.batch, s.epoch, s.counts = nil, nil, nil, m.epoch, m.counts
	var seen []*entry
	for _, saved := range m.states {
		if k := s.kindNamed(saved.kind); k != nil {
			e := s.request(ref{k, current(saved.key)})
			if e.used[simulating].Store(saved.state&stateUsed != 0); saved.state&stateSeen != 0 {
				seen = append(seen, e)
			} else {
				s.want(e)
			}
		}
	}
	s.seeAgain(seen)
	if len(s.wanted) == 0 {
		s.counts.done = s.counts.total
	}
	return errors.Join(gone...)
}

// seeAgain gives the simulation some assets at once. The files are not those of the saved game, so a recording keeps them.
func (s *store) seeAgain(roots []*entry) {
	s.note.Reset()
	if s.journal.Replaying() {
		if data := s.journal.NoteAdopted(nil); len(data) > 0 {
			s.replayAll(s.readNote(data).arrivals, func(e *entry, l *load) { e.seen = l })
			return
		}
	}
	s.awaitWhole(roots...)
	for _, e := range s.whole(nil, roots...) {
		if !e.added {
			e.seen = e.latest
			s.noteArrival(e)
		}
	}
	if !s.journal.Replaying() {
		s.journal.NoteAdopted(s.note.Bytes)
	}
}
