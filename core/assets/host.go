package assets

import (
	"fmt"
	"os"
	"path"
	"reflect"
	"sync"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/internal/backstage"
)

// A Host owns a [Library] outside any app, for a tool that lists, checks or packs files and needs no loaders.
type Host struct {
	door //nolint:unused // Package core opens it.
	host host
}

// NewHost returns a host, and its library, which has no files until some are mounted. Close the host after use.
func NewHost() (*Host, Library) {
	h := new(Host)
	return h, h.host.Start(archetypes.NewWorld(), nil)
}

// MountFolder mounts a folder on disk, or only one file of it. No link can lead out of a whole folder.
func (h *Host) MountFolder(dir, only string) error { return h.host.MountFolder(dir, only) }

// Close waits for the loads that have begun, and closes the folders.
func (h *Host) Close() { h.host.Close() }

// door is package core's way to a host.
type door = backstage.Door[host] //nolint:unused // It is embedded.

// A host is the frame loop's side of a [Library].
type host struct {
	store   *store
	watcher *watcher
	roots   []*os.Root
	// idle is the journal that the store does not have at the moment.
	idle backstage.Journal
}

type noJournal struct{}

func (noJournal) Replaying() bool                { return false }
func (noJournal) Note(data []byte) []byte        { return data }
func (noJournal) Peek() []byte                   { return nil }
func (noJournal) NoteAdopted(data []byte) []byte { return data }

// Start comes first. It returns the library, which must become a resource of w. The journal can be nil.
func (h *host) Start(w *archetypes.World, journal backstage.Journal) Library {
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
	h.store, h.idle = s, noJournal{}
	return Library{Budget: 2 * time.Millisecond, store: s}
}

// Install adds a *Loader[T]. It returns a func(Handle[T]) string and a func(string) (Handle[T], error), which turn its
// handles into the text of files and back.
func (h *host) Install(loader any) (write, read any, err error) {
	return loader.(installer).install(h.store)
}

type installer interface {
	install(s *store) (write, read any, err error)
}

func (loader *Loader[T]) install(s *store) (_, _ any, _ error) {
	k := loader.untyped()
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
func (h *host) Watch() {
	h.store.watching, h.watcher = true, &watcher{store: h.store}
	h.store.catalog.listed = h.watcher.add
}

// MountFolder is [Host.MountFolder].
func (h *host) MountFolder(dir, only string) error {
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
func (h *host) BeginFrame(budget time.Duration, patient bool) {
	h.store.account.open(budget)
	h.store.patient.Store(patient)
}

// Lockstep, while it is on, has the simulation wait for whatever it asks for, and keeps reloads and counts from it.
// So a tick that runs again sees the same, and a replay needs no journal.
func (h *host) Lockstep(on bool) {
	s := h.store
	if s.lockstep != on {
		s.lockstep, s.journal, h.idle = on, h.idle, s.journal
	}
}

// EndTick lets the simulation see what has arrived. Whenever epoch changes, assets that went unused in the last are freed.
func (h *host) EndTick(epoch uint64) { h.store.boundary(epoch) }

// Request starts to load a file for the simulation, with the loader whose patterns match it.
func (h *host) Request(name string) error {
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

// Probe returns a new probe.
func (h *host) Probe() *Probe { return newProbe(h.store) }

// TakeProblems returns the failures and warnings since it was last called.
func (h *host) TakeProblems() []error {
	s := h.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	problems := s.problems
	s.problems = nil
	return problems
}

// Close stops watching, and waits for the loads that have begun.
func (h *host) Close() {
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
