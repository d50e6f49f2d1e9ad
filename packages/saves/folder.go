package saves

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/schema"
)

// A slot's file ends in extension, and its previous copy in that and then previous.
const extension, previous = ".save", ".previous"

// An entry is a slot that has a file, a previous copy, or both.
type entry struct{ name, path string }

// entriesIn finds the slots itself, so that letter case means the same on every file system.
// Of two files that differ only in case, the one that this package would write comes first.
func entriesIn(folder string) (entries []entry, err error) {
	files, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var others []entry
	seen := map[string]bool{}
	for _, f := range files {
		name := strings.TrimSuffix(f.Name(), previous)
		stem := strings.TrimSuffix(name, filepath.Ext(name))
		e := entry{nameOf(stem), filepath.Join(folder, name)}
		switch {
		// macOS leaves files called "._name" on some disks.
		case !strings.EqualFold(filepath.Ext(name), extension) || seen[name] || checkName(e.name) != nil || stem[0] == '.':
		case name == stemOf(e.name)+extension:
			entries = append(entries, e)
		default:
			others = append(others, e)
		}
		seen[name] = true
	}
	return append(entries, others...), err
}

// locate returns the path of a slot's file, which need not exist, and the names of all the slots.
func locate(folder, name string) (path string, names []string, err error) {
	if err := checkName(name); err != nil {
		return "", nil, err
	}
	entries, err := entriesIn(folder)
	for _, e := range entries {
		if names = append(names, e.name); path == "" && sameName(e.name, name) {
			path = e.path
		}
	}
	return cmp.Or(path, filepath.Join(folder, stemOf(name)+extension)), names, err
}

// open refuses what is not a plain file, since opening a pipe would wait for ever.
func open(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, errors.New("it is not a file")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	// The size is that of what was opened, since another game can replace the file at any time.
	if info, err = f.Stat(); err == nil && info.Size() > MaxBytes {
		err = errTooLarge
	}
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}

// named puts a file's path before the cause of an error, once.
func named(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// readFile reads a file and checks it. If only the check fails, it still returns the data.
func readFile(path string) (data []byte, f file, err error) {
	from, size, err := open(path)
	if err != nil {
		return nil, f, named(path, err)
	}
	defer from.Close()
	data = make([]byte, size)
	if _, err := io.ReadFull(from, data); err != nil {
		return nil, f, named(path, err)
	}
	if f, err = parse(data); err != nil {
		err = named(path, err)
	}
	return data, f, err
}

func readSlot(path string) (Slot, error) {
	from, size, err := open(path)
	if err != nil {
		return Slot{}, err
	}
	defer from.Close()
	f, _, err := readStart(from, size)
	return f.Slot, err
}

// lost reports whether a file is of no use to any program, so that its previous copy stands in for it.
func lost(err error) bool { return isDamage(err) || errors.Is(err, fs.ErrNotExist) }

// List describes the saved games in a folder, newest first. It reads only the start of each file, and needs no app.
// A folder that does not exist has none.
func List(folder string) ([]Slot, error) {
	entries, err := entriesIn(folder)
	var slots []Slot
	for i, e := range entries {
		if slices.ContainsFunc(entries[:i], func(earlier entry) bool { return sameName(earlier.name, e.name) }) {
			continue
		}
		slot, problem := readSlot(e.path)
		if problem != nil {
			slot = Slot{Problem: named(filepath.Base(e.path), problem).Error()}
			if older, err := readSlot(e.path + previous); err == nil && lost(problem) {
				older.Problem = slot.Problem + "; this is its previous copy"
				slot = older
			}
		}
		// The name in the file has the player's letter case, unless the file has been renamed.
		if !sameName(slot.Name, e.name) {
			slot.Name = e.name
		}
		slots = append(slots, slot)
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Or(cmp.Compare(b.UnixMilli, a.UnixMilli), cmp.Compare(a.Name, b.Name)) })
	return slots, err
}

// A reading is the best copy of a slot.
type reading struct {
	path    string
	data    []byte
	warning string
}

func read(folder, name string) (reading, error) {
	path, names, err := locate(folder, name)
	if err != nil {
		return reading{}, err
	}
	data, _, err := readFile(path)
	if !lost(err) {
		return reading{path: path, data: data}, err
	}
	data, _, olderErr := readFile(path + previous)
	switch missing := errors.Is(olderErr, fs.ErrNotExist); {
	case olderErr == nil:
		return reading{path + previous, data, fmt.Sprintf("%v, so its previous copy was loaded", err)}, nil
	case missing && errors.Is(err, fs.ErrNotExist):
		return reading{}, fmt.Errorf("there is no such slot in %s%s", folder, schema.Suggest(name, names))
	case missing:
		return reading{}, fmt.Errorf("%w, and there is no previous copy", err)
	}
	return reading{}, fmt.Errorf("%w; and %w", err, olderErr)
}

// write replaces a slot's file. What was there becomes the previous copy only if it is whole, so there is a good copy at every
// moment. A save for which covers is false gets a copy of its own, which no later save replaces.
func write(folder, name string, pieces [][]byte, covers func(file) bool) (warning string, err error) {
	path, _, err := locate(folder, name)
	if err != nil {
		return "", err
	}
	if err := atomicfile.MakeFolder(folder); err != nil {
		return "", err
	}
	atomicfile.Sweep(folder)
	keepAs := path + previous
	data, old, err := readFile(path)
	if lost(err) {
		keepAs = ""
		if data, old, err = readFile(path + previous); lost(err) {
			data, err = nil, nil
		}
	}
	if data == nil && err != nil {
		return "", err
	}
	if data != nil && (err != nil || !covers(old)) {
		sum := fnv.New64a()
		_, _ = sum.Write(data)
		kept := fmt.Sprintf("%s.kept-%016x", path, sum.Sum64())
		if err := writeFile(kept, "", [][]byte{data}); err != nil {
			return "", err
		}
		warning = "the slot held data that this program cannot use, so that save is kept as " + kept
	}
	return warning, writeFile(path, keepAs, pieces)
}

func writeFile(path, keepAs string, pieces [][]byte) error {
	f, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		_, _ = f.Write(piece) // The file keeps a failed write for the commit to report.
	}
	return f.CommitKeeping(keepAs)
}

// remove takes the previous copy first, so that a kill in between cannot turn the slot into an older game.
func remove(folder, name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	entries, err := entriesIn(folder)
	for _, e := range entries {
		for _, path := range []string{e.path + previous, e.path} {
			if err == nil && sameName(e.name, name) {
				if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
					err = nil
				}
			}
		}
	}
	return err
}
