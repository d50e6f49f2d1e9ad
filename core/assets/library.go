// Package assets loads a game's files on workers, and hands them to systems.
//
// A component holds a [Handle], and a system takes *[Of] to reach the asset behind it. Files come from --assets, which is
// a folder or a pack, and from any file system given to [Library.Mount]. A package adds a kind of asset with a [Loader].
//
// # For games
//
// [Handle], [Of] and [Named]; [Progress] for a loading screen; [Library.Mount] for embedded files.
//
// # For authors of loaders
//
// [Loader], [Loading], [Contents], [Reference] and [Warning]; [Probe] and [Peek] for checks.
//
// # For tools, editors and saved games
//
// The other methods of [Library], with [File], [Examined] and [Added]; [Host] for a library outside any app; [ID],
// [Meta] and [ReadMeta] for assets' identities; [CheckManifest].
package assets

import (
	"errors"
	"io/fs"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets/cooked"
)

// Library is the presentation resource that stands for all of an app's assets. Every app has it: a package gets it
// with core.Needed, and a tool from the world. Its methods that read files can be called from any goroutine.
type Library struct {
	Budget time.Duration `weft:"min=0" doc:"The nanoseconds that a frame spends taking in assets, once they are loaded. It takes in at least one."`

	store *store
}

func storeIn(w *archetypes.World) *store {
	l := archetypes.Resource[Library](w)
	if l == nil {
		panic(errors.New("it takes assets, which need a core.App"))
	}
	return l.store
}

// Mount adds files, such as an embed.FS, while a package registers. They hide those at the same paths that were mounted
// before, and are hidden by those of --assets.
func (l *Library) Mount(files fs.FS) { l.store.catalog.mount(&source{FS: files}) }

// Files lists every asset's file, by path. It leaves out .meta files, and names that start with a dot.
// An error says why the list is not whole.
func (l *Library) Files() ([]File, error) {
	c := &l.store.catalog
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.scan()
	files := make([]File, len(c.all))
	for i, f := range c.all {
		files[i] = *f
	}
	return files, c.scanErr
}

// Find returns the file at a path, in any letter case, or the one that was moved from there.
func (l *Library) Find(path string) (File, error) { return l.store.catalog.find(tidy(path)) }

// File returns the file that a handle refers to, and whether there is one.
func (l *Library) File(handle uint64) (File, bool) {
	if handle == 0 || l.store.isAdded(handle) {
		return File{}, false
	}
	f, _ := l.store.catalog.fileOf(handle)
	return f, f.Path != ""
}

// Resident returns the number of assets that are in memory or on their way.
func (l *Library) Resident() int {
	l.store.mutex.RLock()
	defer l.store.mutex.RUnlock()
	n := len(l.store.entries)
	for _, shown := range l.store.shown {
		if shown != nil && shown.err == nil {
			n++
		}
	}
	return n
}

// An Examined is a file that a tool has had loaded, apart from the game's own assets.
type Examined struct {
	File
	// Kind is the name of its loader, or empty if no loader's patterns match it.
	Kind string
	// Needs holds the paths of the other assets that it refers to or is made from.
	Needs    []string
	Warnings []error

	kind    *kind
	loading *Loading
}

// Examine reads a file, and loads it with the loader whose patterns match it, if any. What it needs must exist, but is not loaded.
func (l *Library) Examine(path string) (*Examined, error) { return l.examine(path, nil) }

// Verify is [Library.Examine] with a [Loading.Probe], so it also fails if the file does not fit the assets that it refers to.
func (l *Library) Verify(path string) (*Examined, error) { return l.examine(path, newProbe(l.store)) }

func (l *Library) examine(path string, probe *Probe) (*Examined, error) {
	s := l.store
	f, err := s.catalog.find(tidy(path))
	x := &Examined{File: f, kind: s.kindOf(f)}
	x.loading = s.readWith(probe, x.kind, f, err, evidence{})
	result := x.loading.load
	if result.err != nil {
		return nil, result.err
	}
	if x.Warnings = result.warnings; x.kind != nil {
		x.Kind = x.kind.name
	}
	listed := map[string]bool{f.Path: true}
	names := result.files
	for _, needed := range result.needs {
		names = append(names, s.textFor(needed, simulating))
	}
	for _, name := range names {
		if !listed[name] {
			listed[name], x.Needs = true, append(x.Needs, name)
		}
	}
	return x, nil
}

// Inspect returns what the loader says it found, for encoding/json, or nil if it has nothing to say.
func (x *Examined) Inspect() (facts any, err error) {
	if x.kind == nil || x.kind.inspect == nil {
		return nil, nil
	}
	err = x.loading.guarded(func() (err error) {
		facts, err = x.kind.inspect(x.loading, x.loading.load.value)
		return err
	})
	return facts, err
}

// Cook returns the file's cooked form. Where the loader does no cooking, that holds the file's bytes as they are.
func (x *Examined) Cook() (*cooked.File, error) {
	l := x.loading
	f := &cooked.File{ID: x.ID, Path: x.Path, Kind: x.Kind, Needs: x.Needs, Sections: []cooked.Section{{Tag: cooked.Data, Data: l.Data}}}
	if l.Cooked != nil {
		f.Sections = l.Cooked.Sections
	} else if x.kind != nil && x.kind.cook != nil {
		err := l.guarded(func() (err error) {
			f.Sections, err = x.kind.cook(l, l.load.value)
			return err
		})
		return f, err
	}
	return f, nil
}
