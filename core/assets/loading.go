package assets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/zeebo/xxh3"
)

// Contents is what a file holds.
type Contents struct {
	// Path is the file's, from the asset folder.
	Path string
	// Data is the file's bytes. For a cooked file it is the section [cooked.Data], if there is one. A file without
	// that section is given only to the loader that cooked it.
	Data []byte
	// Cooked is nil unless the file is cooked.
	Cooked *cooked.File
}

// Parse reads the contents as JSON.
func (c Contents) Parse() (document.Value, error) { return document.Parse(c.Path, c.Data) }

// Loading is what a [Loader] is given: a file, and the way to others. It is for one goroutine.
//
// A path is looked for from the asset folder, and then from the folder of the file that names it. One that starts with
// "./" is looked for there first, and with "../" only there. No path can leave the asset folder.
type Loading struct {
	Contents
	// Probe is nil unless the file is being checked. Then the loader can [Peek] at what the file refers to, and fail for a
	// mistake that a running game would meet only later. What it makes is thrown away.
	Probe *Probe

	store *store
	kind  *kind
	load  *load
	// replayed is what a recording has of the files.
	replayed evidence
	needed   map[ref]bool
}

// A load is the outcome of loading one asset once. It never changes after that.
type load struct {
	value any
	err   error
	path  string
	// sum is a hash of all the files that were read, and of the needs. Cooking changes it.
	sum    uint64
	cooked bool
	// missed is set if a name that it asked for was no asset's.
	missed bool
	// files holds the paths that were read, and targets where any links among them lead.
	files, targets []string
	needs          []ref
	warnings       []error
	evidence
}

// evidence is what a load found among files that can change while the game runs: enough to tell that it is
// out of date, and for a replay to do it again.
type evidence struct {
	// texts holds the small text files.
	texts map[string][]byte
	// places holds where each reference led: nowhere, if the path is empty.
	places map[Reference]place
}

type place struct {
	path string
	key  uint64
}

// A ref names one asset.
type ref struct {
	kind *kind
	key  uint64
}

const maxKeptText = 1 << 20

func (l *Loading) open(f File) (c Contents, err error) {
	c.Path, l.load.files = f.Path, append(l.load.files, f.Path)
	kept, replayed := l.replayed.texts[f.Path]
	data := bytes.Clone(kept)
	if !replayed {
		if data, err = l.fetch(f); err != nil {
			return c, err
		}
	}
	l.load.sum = xxh3.HashSeed(data, l.load.sum)
	if c.Data = data; cooked.Is(data) {
		if c.Cooked, err = cooked.Read(data); err != nil {
			return c, &document.Error{File: f.Path, Err: err}
		}
		var plain bool
		c.Data, plain = c.Cooked.Section(cooked.Data)
		l.load.cooked = true
		if !plain && l.kind != nil && l.kind.name != c.Cooked.Kind {
			err = fmt.Errorf("it was cooked by the loader %.50q, so the loader %q cannot read it; if it is the right file, pack it with --raw", c.Cooked.Kind, l.kind.name)
			return c, &document.Error{File: f.Path, Err: err}
		}
	}
	return c, nil
}

func (l *Loading) fetch(f File) (data []byte, err error) {
	if f.source == nil { // A recording gave only its place.
		if f, err = l.store.catalog.find(tidy(f.Path)); err != nil {
			return nil, err
		}
	}
	watched := l.store.watching && f.source.dir != ""
	if watched {
		l.watchTarget(f)
	}
	if data, err = readFile(f.source.FS, f.Path, MaxFileBytes); err != nil {
		return nil, &document.Error{File: f.Path, Err: err}
	}
	if watched && len(data) <= maxKeptText && utf8.Valid(data) {
		// A loader is free to work in the bytes that it is given.
		l.load.texts[f.Path] = bytes.Clone(data)
	}
	return data, nil
}

// watchTarget is for a file that is reached through a link, whose changes are told under another path.
func (l *Loading) watchTarget(f File) {
	target, err := filepath.EvalSymlinks(filepath.Join(f.source.dir, f.Path))
	if err == nil {
		target, err = filepath.Rel(f.source.dir, target)
	}
	if target = filepath.ToSlash(target); err == nil && target != f.Path {
		l.load.targets = append(l.load.targets, target)
		_, _ = l.store.catalog.find(tidy(target)) // Looking there is what starts the watch.
	}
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
	r.From = cmp.Or(r.From, l.Path)
	if p, replayed := l.replayed.places[r]; replayed && p.path == "" {
		return File{}, missingError{fmt.Sprintf("there is no asset %q", tidy(r.Path))}
	} else if replayed {
		return File{Path: p.path, key: p.key}, nil
	}
	f, err := l.store.catalog.follow(r)
	if l.store.watching {
		l.load.places[r] = placeOf(f, err)
	}
	return f, err
}

func placeOf(f File, problem error) place {
	if problem != nil {
		return place{}
	}
	return place{f.Path, f.key}
}

// follow takes a reference that says where it is from.
func (c *catalog) follow(r Reference) (File, error) {
	name := tidy(r.Path)
	if r.ID != (ID{}) {
		if f, ok := c.withID(r.ID, name); ok {
			return f, f.problem
		}
	}
	beside, written := tidy(path.Dir(r.From)+"/"+name), strings.TrimLeft(r.Path, " ")
	switch {
	case isAbsolute(name) || name == "." || beside == name:
		return c.find(name)
	case strings.HasPrefix(name, "../"):
		return c.find(beside)
	case len(written) > 1 && written[0] == '.' && strings.IndexByte(separators, written[1]) >= 0:
		return c.find(beside, name)
	}
	return c.find(name, beside)
}

// Read returns another file that this asset is made from. A change to it reloads this asset.
// One that another loader has cooked is an error, which still comes with [Contents.Cooked].
func (l *Loading) Read(r Reference) (Contents, error) {
	f, err := l.find(r)
	if err != nil {
		return Contents{}, err
	}
	return l.open(f)
}

// Need returns the handle of an asset of type t that this one refers to, or an error if there is none. Unless its loader is
// lazy, it is loaded too: this asset is ready only when that one has loaded or failed, and keeps it from being freed.
// The path can also be the name of an asset that Startup has added.
func (l *Loading) Need(t reflect.Type, r Reference) (handle uint64, err error) {
	k := l.store.byType[t]
	if k == nil {
		return 0, fmt.Errorf("no package loads assets of type %s", t)
	}
	handle, known := l.store.unfiled(k, r.Path, simulating)
	if !known {
		f, err := l.find(r)
		if err != nil {
			l.load.missed = true
			return 0, err
		}
		handle = f.key
	}
	if needed := (ref{k, handle}); !l.needed[needed] {
		l.needed[needed], l.load.needs = true, append(l.load.needs, needed)
		l.load.sum = xxh3.HashStringSeed(k.name, l.load.sum^handle)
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
func (s *store) read(k *kind, f File, problem error, replayed evidence) *Loading {
	return s.readWith(nil, k, f, problem, replayed)
}

func (s *store) readWith(probe *Probe, k *kind, f File, problem error, replayed evidence) *Loading {
	l := &Loading{Probe: probe, store: s, kind: k, load: &load{path: f.Path, err: problem}, replayed: replayed, needed: map[ref]bool{}}
	if l.Path, l.load.missed = f.Path, errors.Is(problem, fs.ErrNotExist); s.watching {
		l.load.evidence = evidence{map[string][]byte{}, map[Reference]place{}}
	}
	if problem == nil {
		l.load.err = l.guarded(func() (err error) {
			if l.Contents, err = l.open(f); err == nil && k != nil {
				l.load.value, err = k.load(l)
			}
			return err
		})
	}
	if l.load.err != nil {
		l.load.value, l.load.needs = nil, nil
	}
	l.load.files = slices.Compact(l.load.files)
	return l
}
