//go:build !js

package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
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
			w.ended.Go(w.listen)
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

func (w *watcher) listen() {
	var changed []string
	var due <-chan time.Time
	var deadline time.Time
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			} else if event.Op == fsnotify.Chmod {
				continue
			}
			changed = w.appendPaths(changed, event.Name)
		case _, open := <-w.notify.Errors:
			if !open {
				return
			}
			changed = append(changed, ".") // Events were lost.
		case <-due:
			w.store.changed(changed)
			changed, due = nil, nil
			continue
		}
		if due == nil {
			deadline = time.Now().Add(longest)
		}
		if due = time.After(min(quiet, time.Until(deadline))); len(changed) > maxChanged {
			changed = []string{"."}
		}
	}
}

func (w *watcher) appendPaths(paths []string, name string) []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, root := range w.roots {
		inside, err := filepath.Rel(root, name)
		if inside = fold(filepath.ToSlash(inside)); err == nil && !slices.Contains(paths, inside) {
			paths = append(paths, inside)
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
