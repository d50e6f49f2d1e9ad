package assets

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/zeebo/xxh3"
)

// A Loader makes assets of type T from files. Register it with core.Asset. Its functions run on workers, several at a time,
// and must depend on nothing but the files. An error or a panic in one fails only that asset.
type Loader[T any] struct {
	// Name is the kind of asset, such as "image", for messages and editors.
	Name string
	// Files holds patterns for the files that tools give to this loader, in any letter case: "*.png" for a name in any folder,
	// or "tables/*.csv" for a whole path. Of several loaders, the one with the longest pattern wins. A game can load any file.
	Files []string
	// Load makes the asset, which nothing changes afterwards.
	Load func(*Loading) (*T, error)
	// Cook, if there is one, does Load's slow work ahead of time, for a pack. It is given what Load made, and Load will find
	// its result in [Contents.Cooked].
	Cook func(*Loading, *T) ([]cooked.Section, error)
	// Inspect, if there is one, says what was found, as a value for encoding/json.
	Inspect func(*Loading, *T) (any, error)
	// Lazy keeps such an asset from being loaded along with those that refer to it, as the next level should be.
	Lazy bool
}

// A kind is a loader without its type.
type kind struct {
	name     string
	typ      reflect.Type
	patterns []string
	lazy     bool
	load     func(*Loading) (any, error)
	cook     func(*Loading, any) ([]cooked.Section, error)
	inspect  func(*Loading, any) (any, error)

	// The library's mutex guards the feeds.
	feeds []*feed
}

func (l Loader[T]) untyped() *kind {
	k := &kind{name: l.Name, typ: reflect.TypeFor[T](), patterns: l.Files, lazy: l.Lazy}
	k.load = func(from *Loading) (any, error) {
		value, err := l.Load(from)
		if value == nil && err == nil {
			err = errors.New("its loader returned nothing")
		}
		return value, err
	}
	if l.Cook != nil {
		k.cook = func(from *Loading, value any) ([]cooked.Section, error) { return l.Cook(from, value.(*T)) }
	}
	if l.Inspect != nil {
		k.inspect = func(from *Loading, value any) (any, error) { return l.Inspect(from, value.(*T)) }
	}
	return k
}

// kindFor returns the loader that tools use for a file, or nil.
func (s *store) kindFor(name string) (found *kind) {
	name, longest := fold(name), 0
	for _, k := range s.kinds {
		for _, pattern := range k.patterns {
			subject := name
			if !strings.Contains(pattern, "/") {
				subject = path.Base(name)
			}
			if match, _ := path.Match(fold(pattern), subject); match && len(pattern) > longest {
				found, longest = k, len(pattern)
			}
		}
	}
	return found
}

// Contents is what a file holds.
type Contents struct {
	// Path is the file's, from the asset folder.
	Path string
	// Data is the file's bytes. For a cooked file it is the section [cooked.Data], if there is one.
	Data []byte
	// Cooked is nil unless the file is cooked.
	Cooked *cooked.File
}

// Parse reads the contents as JSON.
func (c Contents) Parse() (document.Value, error) { return document.Parse(c.Path, c.Data) }

// Loading is what a [Loader] is given: a file, and the way to others. It is for one goroutine.
//
// A path is looked for from the asset folder, and then from the folder of the file that names it; one that starts with
// "./" or "../" is looked for there first. No path can leave the asset folder.
type Loading struct {
	Contents

	store *store
	load  *load
	// replayed holds the contents that a recording has for some paths.
	replayed map[string][]byte
	needed   map[ref]bool
}

// A load is the outcome of loading one asset once. It never changes after that.
type load struct {
	value any
	err   error
	path  string
	// sum is a hash of all the files that were read.
	sum      uint64
	files    []string
	needs    []ref
	warnings []error
	// texts holds the small text files that were read, if they can change while the game runs.
	texts map[string][]byte
}

// A ref names one asset.
type ref struct {
	kind *kind
	key  uint64
}

const maxKeptText = 1 << 20

func (l *Loading) open(f File) (c Contents, err error) {
	c.Path, l.load.files = f.Path, append(l.load.files, f.Path)
	data, replayed := l.replayed[f.Path]
	if !replayed {
		data, err = readFile(f.source.FS, f.Path, MaxFileBytes)
	}
	if c.Data = data; err == nil && cooked.Is(data) {
		if c.Cooked, err = cooked.Read(data); err == nil {
			c.Data, _ = c.Cooked.Section(cooked.Data)
		}
	}
	if err != nil {
		return c, &document.Error{File: f.Path, Err: err}
	}
	l.load.sum = xxh3.HashSeed(data, l.load.sum)
	if (replayed || l.store.watching && f.source.dir != "") && len(data) <= maxKeptText && utf8.Valid(data) {
		if l.load.texts == nil {
			l.load.texts = map[string][]byte{}
		}
		l.load.texts[f.Path] = data
	}
	return c, nil
}

// A Reference is a path as a file gives it.
type Reference struct {
	Path string
	// From is the path of the file that gives it, if that is not the one being loaded.
	From string
	// ID, unless it is zero or no asset has it, wins over the path.
	ID ID
}

func (l *Loading) find(r Reference) (File, error) {
	name, from := tidy(r.Path), r.From
	if from == "" {
		from = l.Path
	}
	if r.ID != (ID{}) {
		if f, ok := l.store.catalog.withID(r.ID, name); ok {
			return f, f.problem
		}
	}
	beside := path.Join(path.Dir(from), name)
	switch {
	case path.IsAbs(name) || len(name) > 1 && name[1] == ':' || beside == name:
		return l.store.catalog.find(name)
	case strings.HasPrefix(name, "../"):
		return l.store.catalog.find(beside)
	case strings.HasPrefix(r.Path, "./") || strings.HasPrefix(r.Path, `.\`):
		return l.store.catalog.find(beside, name)
	}
	return l.store.catalog.find(name, beside)
}

// Read returns another file that this asset is made from. A change to it reloads this asset.
func (l *Loading) Read(r Reference) (Contents, error) {
	f, err := l.find(r)
	if err != nil {
		return Contents{}, err
	}
	return l.open(f)
}

// Need returns the handle of an asset of type t that this one refers to, or an error if there is none. Unless its loader is
// lazy, it is loaded too; this asset is ready only when that one is, and keeps it from being freed.
func (l *Loading) Need(t reflect.Type, r Reference) (handle uint64, err error) {
	k := l.store.byType[t]
	if k == nil {
		return 0, fmt.Errorf("no package loads assets of type %s", t)
	}
	handle, known := l.store.unfiled(k, r.Path)
	if !known {
		f, err := l.find(r)
		if err != nil {
			return 0, err
		}
		handle = f.key
	}
	if needed := (ref{k, handle}); !l.needed[needed] {
		l.needed[needed], l.load.needs = true, append(l.load.needs, needed)
	}
	return handle, nil
}

// Links returns what makes [schema.Type.Read] call [Loading.Need] for each handle that it reads.
func (l *Loading) Links() *schema.Links {
	return &schema.Links{Asset: func(t reflect.Type, name string) (uint64, error) { return l.Need(t, Reference{Path: name}) }}
}

// Warn reports a problem that does not stop the asset from loading.
func (l *Loading) Warn(err error) {
	const most = 100
	if len(l.load.warnings) < most {
		l.load.warnings = append(l.load.warnings, Warning{l.placed(err)})
	}
}

// A Warning is a problem that stopped nothing.
type Warning struct{ Err error }

func (w Warning) Error() string { return "warning: " + w.Err.Error() }

// Unwrap returns the problem.
func (w Warning) Unwrap() error { return w.Err }

// placed makes sure that an error names a file.
func (l *Loading) placed(err error) error {
	if _, named := errors.AsType[*document.Error](err); named || err == nil {
		return err
	}
	return &document.Error{File: l.Path, Err: err}
}

// guarded runs a function of the loader's.
func (l *Loading) guarded(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its loader panicked: %v", cause)
		}
		err = l.placed(err)
	}()
	return f()
}

// read loads a file, or fails with the problem of finding it. It touches no entry.
func (s *store) read(k *kind, f File, problem error, replayed map[string][]byte) *Loading {
	l := &Loading{store: s, load: &load{path: f.Path, err: problem}, replayed: replayed, needed: map[ref]bool{}}
	if problem == nil {
		l.Contents, l.load.err = l.open(f)
	}
	if l.load.err == nil && k != nil {
		l.load.err = l.guarded(func() (err error) {
			l.load.value, err = k.load(l)
			return err
		})
	}
	if l.load.err != nil {
		l.load.value, l.load.needs = nil, nil
	}
	l.load.files = slices.Compact(l.load.files)
	return l
}
