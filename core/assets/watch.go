//go:build !js

package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A watcher tells the store of changes in the folders that the catalog has listed.
type watcher struct {
	store *store

	mutex  sync.Mutex
	notify *fsnotify.Watcher
	roots  []string
	// failed is set once watching has failed or been closed.
	failed bool
	ended  sync.WaitGroup
}

const (
	// An editor saves in several steps, so a reload waits for a quiet spell, though not for ever.
	quiet   = 40 * time.Millisecond
	longest = time.Second
	// maxChanged is the most paths that are told apart in one spell. Past it, everything counts as changed.
	maxChanged = 256
)

// add is called with the catalog's mutex held.
func (w *watcher) add(s *source, folder string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if s.dir == "" || w.failed {
		return
	}
	var err error
	if w.notify == nil {
		if w.notify, err = fsnotify.NewWatcher(); err == nil {
			spells := make(chan spell)
			w.ended.Go(func() { listen(w.notify, spells) })
			w.ended.Go(func() {
				for s := range spells {
					w.store.changed(w.paths(s), s.renamed)
				}
			})
		}
	}
	if !slices.Contains(w.roots, s.dir) {
		w.roots = append(w.roots, s.dir)
	}
	if err == nil {
		// A folder that has just gone, or cannot be read, is no loss.
		if err = w.notify.Add(filepath.Join(s.dir, filepath.FromSlash(folder))); err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return
		}
	}
	w.failed = true
	// The store's mutex may be waiting for the catalog's.
	w.ended.Go(func() {
		w.store.mutex.Lock()
		defer w.store.mutex.Unlock()
		w.store.problems = append(w.store.problems, Warning{fmt.Errorf("some files in %s will not reload when they change: %w", s.dir, err)})
	})
}

// A spell is the changes of a moment.
type spell struct {
	// names are the operating system's. If all is set, they are not complete.
	names []string
	all   bool
	// renamed is set unless files were only written to, and none of them says what another is called.
	renamed bool
}

// listen waits for nothing but its channels: on some systems, adding a watch waits for the events to be taken.
func listen(notify *fsnotify.Watcher, spells chan<- spell) {
	defer close(spells)
	var s spell
	var deadline time.Time
	var due <-chan time.Time
	var ready chan<- spell
	for {
		select {
		case event, open := <-notify.Events:
			if !open {
				return
			} else if event.Op == fsnotify.Chmod {
				continue
			}
			s.renamed = s.renamed || event.Op&^fsnotify.Chmod != fsnotify.Write || strings.HasSuffix(fold(event.Name), MetaSuffix)
			if s.all = s.all || len(s.names) == maxChanged; !s.all && !slices.Contains(s.names, event.Name) {
				s.names = append(s.names, event.Name)
			}
		case _, open := <-notify.Errors:
			if !open {
				return
			}
			s.all, s.renamed = true, true // Events were lost.
		case <-due:
			due, ready = nil, spells
			continue
		case ready <- s:
			s, due, ready = spell{}, nil, nil
			continue
		}
		if due == nil {
			deadline = time.Now().Add(longest)
		}
		due = time.After(min(quiet, time.Until(deadline)))
	}
}

// paths returns a spell's names as the store takes them. It stops watching the folders among them, since a watch stays
// with a folder that is moved and goes on giving its old name. Reloading watches again those that matter.
func (w *watcher) paths(s spell) (paths []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if s.all {
		s.names = w.roots
	}
	for _, name := range s.names {
		for _, root := range w.roots {
			if inside, err := filepath.Rel(root, name); err == nil {
				paths = append(paths, fold(tidy(inside)))
			}
		}
	}
	if s.renamed && !w.failed {
		for _, folder := range w.notify.WatchList() {
			if slices.ContainsFunc(s.names, func(name string) bool { return under(filepath.ToSlash(folder), filepath.ToSlash(name)) }) {
				_ = w.notify.Remove(folder) // It fails if the watch has gone already.
			}
		}
	}
	return paths
}

// close does nothing on nil.
func (w *watcher) close() {
	if w == nil {
		return
	}
	w.mutex.Lock()
	w.failed = true
	notify := w.notify
	w.mutex.Unlock()
	if notify != nil {
		_ = notify.Close() // Nothing is lost if it fails.
	}
	w.ended.Wait()
}
