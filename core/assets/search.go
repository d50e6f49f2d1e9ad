package assets

import (
	"fmt"
	"io/fs"
	"path"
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

// find returns the file at the first of some tidy paths that has one, or else the file that was moved from one.
func (c *catalog) find(names ...string) (File, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var refused error
	for _, moved := range [...]bool{false, true} {
		for _, name := range names {
			if err := checkPath(name); err != nil {
				refused = err
				continue
			}
			refused = nil
			f := c.at(name)
			if moved {
				c.scan()
				f = c.byID[keyOf(name)]
			}
			if f != nil {
				c.keyFor(f)
				return *f, f.problem
			}
		}
	}
	if refused != nil {
		return File{}, fmt.Errorf("%.100q: %w", names[0], refused)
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

// withKey returns the file for a handle.
func (c *catalog) withKey(key uint64) (File, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	f, name := c.byKey[key], c.names[key]
	if f == nil && name != "" && checkPath(name) == nil && keyOf(name) == key {
		f = c.at(name)
	}
	if f == nil {
		if c.scan(); c.files[key] != nil {
			f = c.files[key]
		} else {
			f = c.byID[key]
		}
	}
	switch {
	case f != nil:
		return *f, f.problem
	case name == "":
		return File{}, missingError{"no asset has the path or name that was given to assets.Named; take the handle from Of.Handle to see which"}
	case checkPath(name) != nil:
		return File{}, fmt.Errorf("%.100q: %w", name, checkPath(name))
	}
	return File{}, c.missing(name)
}

type missingError struct{ text string }

func (e missingError) Error() string        { return e.text }
func (e missingError) Is(target error) bool { return target == fs.ErrNotExist }

func (c *catalog) missing(name string) error {
	const mostCompared = 20_000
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

// nameOf returns the path or name for a handle, or nothing if none is known.
func (c *catalog) nameOf(key uint64) string {
	c.mutex.Lock()
	name, current := c.names[key], c.byKey[key] != nil
	c.mutex.Unlock()
	if !current {
		if f, _ := c.withKey(key); f.Path != "" {
			return f.Path
		}
	}
	return name
}

// keyAt is find for one path, giving only the handle, or zero. It allocates nothing once it has answered.
func (c *catalog) keyAt(name string) uint64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if checkPath(name) != nil {
		return 0
	}
	f := c.at(name)
	if f == nil {
		c.scan()
		f = c.byID[keyOf(name)]
	}
	if f == nil {
		return 0
	}
	return c.keyFor(f)
}
