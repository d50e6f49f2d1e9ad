package assets

import (
	"fmt"
	"os"
	"path"
	"reflect"
	"sync"
	"time"

	"github.com/weft-engine/weft/archetypes"
)

// A Host is the frame loop's side of a [Library]. Package core has the one of each app; games have no use for it.
type Host struct {
	store   *store
	watcher *watcher
	roots   []*os.Root
	// idle is the journal that the store does not have at the moment.
	idle Journal
}

// A Journal keeps what the simulation learns of assets at the end of each tick, for replays.
type Journal interface {
	Replaying() bool
	// Note records data and returns it. In a replay it returns what was recorded.
	Note(data []byte) []byte
	// Peek returns, in a replay, what Note is going to in this tick.
	Peek() []byte
	// NoteAdopted is Note for what [Library.Adopt] gives the simulation, at any moment.
	NoteAdopted(data []byte) []byte
}

type noJournal struct{}

func (noJournal) Replaying() bool                { return false }
func (noJournal) Note(data []byte) []byte        { return data }
func (noJournal) Peek() []byte                   { return nil }
func (noJournal) NoteAdopted(data []byte) []byte { return data }

// NewHost returns a host, and its library, which must become a resource of w. The journal can be nil.
func NewHost(w *archetypes.World, journal Journal) (*Host, Library) {
	if journal == nil {
		journal = noJournal{}
	}
	s := &store{
		byType: map[reflect.Type]*kind{}, entries: map[ref]*entry{}, shown: map[ref]*load{},
		journal: journal, handles: archetypes.NewReferences(w, isHandle), starting: true,
	}
	s.finished, s.catalog.names = sync.NewCond(&s.mutex), map[uint64]string{}
	s.catalog.forget()
	s.patient.Store(true)
	return &Host{store: s, idle: noJournal{}}, Library{Budget: 2 * time.Millisecond, store: s}
}

// Install adds a loader, and returns the functions that turn its handles into the text of files and back.
func Install[T any](h *Host, loader Loader[T]) (func(Handle[T]) string, func(string) (Handle[T], error), error) {
	s, k := h.store, loader.untyped()
	switch {
	case loader.Name == "" || loader.Load == nil:
		return nil, nil, fmt.Errorf("the loader of %s needs a Name and a Load", k.typ)
	case s.byType[k.typ] != nil:
		return nil, nil, fmt.Errorf("%s has a loader already", k.typ)
	case s.kindNamed(k.name) != nil:
		return nil, nil, fmt.Errorf("two loaders are called %q", k.name)
	}
	for _, pattern := range k.patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, nil, fmt.Errorf("the loader %q has the malformed pattern %q", k.name, pattern)
		}
	}
	s.kinds, s.byType[k.typ] = append(s.kinds, k), k
	write := func(handle Handle[T]) string { return s.textFor(ref{k, uint64(handle)}, simulating) }
	read := func(name string) (Handle[T], error) {
		if err := checkPath(tidy(name)); err != nil && name != "" {
			return 0, fmt.Errorf("%.100q: %w", name, err)
		}
		return Handle[T](s.keyFor(k, name, simulating)), nil
	}
	return write, read, nil
}

// Watch makes the folders that are mounted from now on reload their files when they change.
func (h *Host) Watch() {
	h.store.watching, h.watcher = true, &watcher{store: h.store}
	h.store.catalog.listed = h.watcher.add
}

// MountFolder mounts a folder on disk, or only one file of it. No link can lead out of a whole folder.
func (h *Host) MountFolder(dir, only string) error {
	s := &source{FS: os.DirFS(dir), dir: dir, only: only}
	if only == "" {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return fmt.Errorf("%s: %w", dir, cause(err))
		}
		s.FS, h.roots = root.FS(), append(h.roots, root)
	}
	h.store.catalog.mount(s)
	return nil
}

// BeginFrame gives a frame its budget. A patient frame waits for whatever its ticks and its picture ask for.
func (h *Host) BeginFrame(budget time.Duration, patient bool) {
	h.store.account.open(budget)
	h.store.patient.Store(patient)
}

// Lockstep, while it is on, has the simulation wait for whatever it asks for, and keeps reloads and counts from it.
// So a tick that runs again sees the same, and a replay needs no journal.
func (h *Host) Lockstep(on bool) {
	s := h.store
	if s.lockstep != on {
		s.lockstep, s.journal, h.idle = on, h.idle, s.journal
	}
}

// EndTick lets the simulation see what has arrived. Whenever epoch changes, assets that went unused in the last are freed.
func (h *Host) EndTick(epoch uint64) { h.store.boundary(epoch) }

// Request starts to load a file for the simulation, with the loader whose patterns match it.
func (h *Host) Request(name string) error {
	k := h.store.kindFor(tidy(name))
	if err := checkPath(tidy(name)); err != nil {
		return fmt.Errorf("%.100q: %w", name, err)
	} else if k == nil {
		return fmt.Errorf("no package loads files like %.100q", name)
	}
	if r := (ref{k, h.store.keyFor(k, name, simulating)}); h.store.known(r, simulating) == nil {
		h.store.see(r, false)
	}
	return nil
}

// TakeProblems returns the failures and warnings since it was last called.
func (h *Host) TakeProblems() []error {
	s := h.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	problems := s.problems
	s.problems = nil
	return problems
}

// Close stops watching, and waits for the loads that have begun.
func (h *Host) Close() {
	h.watcher.close()
	s := h.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.closed = true; s.workers > 0; {
		s.finished.Wait()
	}
	for _, root := range h.roots {
		_ = root.Close() // It was only read.
	}
}
