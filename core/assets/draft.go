package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Draft returns what a loader would be given if a file had other contents, or were there at all. It is for an editor.
func (l *Library) Draft(path string, data []byte) *Loading {
	loading := l.store.read(nil, File{Path: tidy(path)}, fs.ErrNotExist, evidence{})
	loading.Data, loading.load.err = data, nil
	return loading
}

// Adopted has the simulation ask for all that a draft has needed so far, as it would for an asset's own needs.
func (l *Loading) Adopted() {
	for _, needed := range l.load.needs {
		if !needed.kind.lazy && l.store.known(needed, simulating) == nil {
			l.store.see(needed, false)
		}
	}
}

// Rescan forgets the listings of the folders, for a tool that has written to one that is not being watched.
func (l *Library) Rescan() {
	l.store.catalog.mutex.Lock()
	defer l.store.catalog.mutex.Unlock()
	l.store.catalog.forget()
}

// OnDisk returns the place of an asset's file, or the place that a new one at that path would have in the asset folder.
// It fails for one in a pack or in the program, and for a path that leaves the folder, by a link too.
func (l *Library) OnDisk(path string) (string, error) {
	name := tidy(path)
	if err := checkPath(name); err != nil {
		return "", fmt.Errorf("%.100q: %w", path, err)
	}
	var folder string
	if f, err := l.Find(name); err == nil && strings.EqualFold(f.Path, name) && f.source.dir != "" {
		if folder, name = f.source.dir, f.Path; f.source.only != "" {
			return filepath.Join(folder, name), nil
		}
	} else {
		l.store.catalog.mutex.Lock()
		for _, s := range l.store.catalog.sources {
			if s.dir != "" && s.only == "" {
				folder = s.dir
			}
		}
		l.store.catalog.mutex.Unlock()
	}
	if folder == "" {
		return "", fmt.Errorf("%s: the game has no asset folder on disk; give it one with --assets", name)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }() // It was only read.
	if _, err := root.Stat(name); !filepath.IsLocal(name) || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s: it is not a path inside the asset folder", name)
	}
	return filepath.Join(folder, filepath.FromSlash(name)), nil
}
