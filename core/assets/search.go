package assets

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

// keyFor returns the number in a file's handle. That is its ID's, unless another file has a better claim to it,
// by standing at the path that the ID was made from or by having the same ID.
func (c *catalog) keyFor(f *File) uint64 {
	if f.key != 0 {
		return f.key
	}
	if f.key = keyOf(f.Path); f.ID.key() != f.key {
		if c.scan(); c.byID[f.ID.key()] == f && c.files[f.ID.key()] == nil {
			f.key = f.ID.key()
		}
	}
	c.byKey[f.key], c.names[f.key] = f, f.Path
	return f.key
}

// first returns the file at the first of some tidy paths that has one, or else the file that was moved from one, or nil.
func (c *catalog) first(names ...string) *File {
	for _, moved := range [...]bool{false, true} {
		for _, name := range names {
			if checkPath(name) != nil {
				continue
			}
			f := c.at(name)
			if moved {
				c.scan()
				f = c.byID[keyOf(name)]
			}
			if f != nil {
				c.keyFor(f)
				return f
			}
		}
	}
	return nil
}

// find is first with the mutex, and with an error.
func (c *catalog) find(names ...string) (File, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if f := c.first(names...); f != nil {
		return *f, f.problem
	}
	return File{}, c.missing(names[0])
}

// withID returns the file that has a stored ID.
func (c *catalog) withID(id ID, lastSeen string) (File, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var f *File
	if checkPath(lastSeen) == nil {
		f = c.at(lastSeen)
	}
	if f == nil || !f.Pinned || f.ID != id {
		c.scan()
		f = c.byID[id.key()]
	}
	if f == nil {
		return File{}, false
	}
	c.keyFor(f)
	return *f, true
}

// lookUp returns the file for a handle, or nil.
func (c *catalog) lookUp(key uint64) *File {
	f, name := c.byKey[key], c.names[key]
	if f == nil && name != "" && keyOf(name) == key && checkPath(tidy(name)) == nil {
		f = c.at(tidy(name))
	}
	if f == nil {
		c.scan()
		f = cmp.Or(c.files[key], c.byID[key])
	}
	return f
}

// withKey is lookUp with the mutex, and with an error.
func (c *catalog) withKey(key uint64) (File, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if f := c.lookUp(key); f != nil {
		return *f, f.problem
	} else if c.names[key] == "" {
		return File{}, errUnnamed
	}
	return File{}, c.missing(c.names[key])
}

// fileOf is withKey without the cost of an error. Its Path is empty if there is no file. The name is then the last one known, if any.
func (c *catalog) fileOf(key uint64) (f File, name string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if found := c.lookUp(key); found != nil {
		return *found, found.Path
	}
	return f, c.names[key]
}

type missingError struct{ text string }

func (e missingError) Error() string        { return e.text }
func (e missingError) Is(target error) bool { return target == fs.ErrNotExist }

// missing says why a tidy path has no file.
func (c *catalog) missing(name string) error {
	const mostCompared = 20_000
	if err := checkPath(name); err != nil {
		return fmt.Errorf("%.100q: %w", name, err)
	}
	for _, folder := range slices.Sorted(maps.Keys(c.unreadable)) {
		if under(fold(name), fold(folder)) {
			return fmt.Errorf("%s: %w", name, c.unreadable[folder])
		}
	}
	text := fmt.Sprintf("there is no asset %q", name)
	if len(c.sources) == 0 {
		return missingError{text + ", and no asset folder; name one with --assets"}
	}
	var paths []string
	for _, f := range c.all[:min(len(c.all), mostCompared)] {
		if strings.EqualFold(path.Base(f.Path), path.Base(name)) {
			return missingError{fmt.Sprintf("%s; did you mean %q?", text, f.Path)}
		} else if apart := len(f.Path) - len(name); apart >= -4 && apart <= 4 {
			paths = append(paths, f.Path)
		}
	}
	return missingError{text + schema.Suggest(name, paths)}
}

func (c *catalog) remember(key uint64, name string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.names[key] = name
}

// keyAt returns the handle for a path, whether or not it has a file. It allocates nothing once it has answered.
func (c *catalog) keyAt(written string) uint64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if key, known := c.answers[written]; known {
		return key
	}
	name, key := tidy(written), keyOf(written)
	if f := c.first(name); f != nil {
		key = f.key
	} else {
		c.names[key] = name
	}
	if len(c.answers) == maxAnswers {
		clear(c.answers)
	}
	c.answers[strings.Clone(written)] = key
	return key
}
