// Package dated names files by the time at which they were made, and keeps a folder to the newest of them.
//
// A file's name is a stem, such as "2026-03-14_09-26-53.589", and a suffix that starts with a dot. The time is UTC, so
// stems sort by age. Files with one stem belong together, and files with other names are left alone.
package dated

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const layout = "2006-01-02_15-04-05.000"

// Stem returns the stem of a path's last part, or "" if it has none.
func Stem(path string) string {
	name := filepath.Base(path)
	if len(name) <= len(layout) || name[len(layout)] != '.' {
		return ""
	}
	if _, err := time.Parse(layout, name[:len(layout)]); err != nil {
		return ""
	}
	return name[:len(layout)]
}

// Path makes the folder if need be, and returns a path in it, for the present time, whose stem no file has yet.
func Path(folder, suffix string) (string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	taken := stems(list(folder))
	for at := time.Now().UTC(); ; at = at.Add(time.Millisecond) {
		if stem := at.Format(layout); !slices.Contains(taken, stem) {
			return filepath.Join(folder, stem+suffix), nil
		}
	}
}

// Create makes an empty file at a [Path], open for reading and writing. Two callers never get the same file.
func Create(folder, suffix string) (file *os.File, err error) {
	const tries = 100
	for range tries {
		var path string
		if path, err = Path(folder, suffix); err != nil {
			return nil, err
		}
		if file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	return file, err
}

// Prune removes the files of the oldest stems until keep stems are left. It passes over those that have the stem of one
// of the spared paths, which a clock that was set back can make look old, and over what it cannot remove.
func Prune(folder string, keep int, spared ...string) {
	names := list(folder)
	all := stems(names)
	excess := len(all) - keep
	all = slices.DeleteFunc(all, func(stem string) bool {
		return slices.ContainsFunc(spared, func(path string) bool { return Stem(path) == stem })
	})
	old := all[:min(max(excess, 0), len(all))]
	for _, name := range names {
		if _, found := slices.BinarySearch(old, Stem(name)); found {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}

// list returns the names of the dated files, sorted.
func list(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // What cannot be listed cannot be pruned.
	for _, entry := range entries {
		if !entry.IsDir() && Stem(entry.Name()) != "" {
			names = append(names, entry.Name())
		}
	}
	return names
}

func stems(names []string) []string {
	found := make([]string, len(names))
	for i, name := range names {
		found[i] = Stem(name)
	}
	return slices.Compact(found)
}
