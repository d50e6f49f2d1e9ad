package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sort"
	"strings"
)

// scan finds every file, leaving out those whose names, or whose folders' names, start with a dot.
func (c *catalog) scan() {
	if c.scanned {
		return
	}
	c.scanned = true
	w := walker{catalog: c, room: MaxFiles}
	for _, w.source = range c.sources {
		w.walk(".", 0, false)
	}
	for _, folder := range slices.Sorted(maps.Keys(c.unreadable)) {
		c.scanErr = errors.Join(c.scanErr, c.unreadable[folder])
	}
	if w.room < 0 {
		c.scanErr = fmt.Errorf("the asset folder has more than %d files and folders", MaxFiles)
	}
	sort.Slice(c.oddities, func(i, j int) bool { return c.oddities[i].Error() < c.oddities[j].Error() })
	slices.SortFunc(c.all, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	c.all = slices.Compact(c.all)
	for _, f := range c.all {
		// Of a file and its copy, the one that has not moved keeps the ID.
		if other := c.byID[f.ID.key()]; other == nil || f.Pinned && (!other.Pinned || f.ID == IDFor(f.Path)) {
			c.byID[f.ID.key()] = f
		}
	}
}

type walker struct {
	*catalog
	source *source
	// room counts down the files and folders.
	room int
}

// walk follows no link to a folder inside a linked one, or a few links could stand for any number of paths.
func (w *walker) walk(folder string, depth int, linked bool) {
	for name, entries := range w.list(w.source, folder) {
		for _, e := range entries {
			if w.room--; w.room < 0 {
				return
			}
			full, isLink := path.Join(folder, e.Name()), e.Type()&fs.ModeSymlink != 0
			isFolder, _ := w.source.isFolder(full, e)
			switch {
			case strings.HasPrefix(name, "."):
			case name == "" || strings.ContainsAny(name, separators) || checkPath(tidy(full)) != nil:
				w.odd("%.200q is left out, since no path can name it; rename it", full)
			case !isFolder && strings.HasSuffix(name, MetaSuffix):
			case !isFolder:
				if f := w.at(tidy(full)); f != nil {
					w.all = append(w.all, f)
				}
			case depth == maxFolderDepth:
				w.odd("%s is left out, since it is more than %d folders deep", full, maxFolderDepth)
			case !isLink || !linked && !w.leadsBack(folder, full):
				w.walk(full, depth+1, linked || isLink)
			}
		}
	}
}

func (w *walker) odd(format string, args ...any) {
	w.oddities = append(w.oddities, Warning{fmt.Errorf(format, args...)})
}

// leadsBack reports whether a link leads to one of the folders above it.
func (w *walker) leadsBack(above, link string) bool {
	target, err := fs.Stat(w.source.FS, link)
	for ; err == nil; above = path.Dir(above) {
		if info, err := fs.Stat(w.source.FS, above); err != nil || os.SameFile(info, target) {
			return true
		} else if above == "." {
			return false
		}
	}
	return true
}
