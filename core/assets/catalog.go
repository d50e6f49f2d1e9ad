package assets

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weft-engine/weft/core/document"
)

// The limits of the files.
const (
	// MaxFileBytes is the size of the largest file that is read.
	MaxFileBytes = 512 << 20
	// MaxFiles is the most files and folders that are searched for an asset that has moved, or listed.
	MaxFiles = 500_000

	maxFolderDepth = 64
	maxMetaBytes   = 1 << 16
)

// MetaSuffix ends the name of the file that lies beside an asset and holds its UUID.
const MetaSuffix = ".meta"

// A File is an asset's file.
type File struct {
	// Path is as the file system spells it.
	Path string
	ID   ID
	// Pinned is set if the ID is stored, and so stays when the file is moved. Otherwise it is [IDFor] the path.
	Pinned bool

	source *source
	// problem is what is wrong with its .meta file, or that another file has its name in another letter case.
	problem error
	// key is zero until it is needed.
	key uint64
}

// A source is one mounted file system.
type source struct {
	fs.FS
	// dir is its folder on disk, if it is watched, and only the one file of it that counts, if not all do.
	dir, only string
}

// identifier is implemented by a file system that holds its files' IDs, as a pack does.
type identifier interface {
	Identity(name string) (id [16]byte, pinned bool)
}

// A catalog finds files. It matches names itself, against listings, so that every system treats letter case alike.
// It lists only the folders that it is asked about, until an asset turns out to be missing or moved.
type catalog struct {
	mutex sync.Mutex
	// sources are searched from the last.
	sources []*source
	// listed hears of each folder that is read.
	listed func(s *source, folder string)

	folders map[folderKey]map[string][]fs.DirEntry
	// files is by the key of the path, and byKey by that of handles that have been given out.
	files, byKey map[uint64]*File
	// all and byID are filled by a scan.
	all     []*File
	byID    map[uint64]*File
	scanned bool
	scanErr error
	// names holds the paths that were asked for, which outlast their files.
	names map[uint64]string
}

type folderKey struct {
	source *source
	path   string
}

// forget is called with the mutex held.
func (c *catalog) forget() {
	c.folders, c.files, c.byKey = map[folderKey]map[string][]fs.DirEntry{}, map[uint64]*File{}, map[uint64]*File{}
	c.all, c.byID, c.scanned, c.scanErr = nil, map[uint64]*File{}, false, nil
}

func (c *catalog) mount(s *source) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.sources = append(c.sources, s)
	c.forget()
}

// list returns a folder's entries by their folded names. One that cannot be read is empty.
func (c *catalog) list(s *source, folder string) map[string][]fs.DirEntry {
	listing, known := c.folders[folderKey{s, folder}]
	if known {
		return listing
	}
	if c.listed != nil {
		c.listed(s, folder)
	}
	entries, _ := fs.ReadDir(s.FS, folder)
	listing = make(map[string][]fs.DirEntry, len(entries))
	for _, e := range entries {
		if name := fold(e.Name()); s.only == "" || e.Name() == s.only {
			listing[name] = append(listing[name], e)
		}
	}
	c.folders[folderKey{s, folder}] = listing
	return listing
}

// at returns the file at a checked path, or nil.
func (c *catalog) at(name string) *File {
	key := keyOf(name)
	for i := len(c.sources) - 1; i >= 0 && c.files[key] == nil; i-- {
		if f := c.descend(c.sources[i], ".", name); f != nil {
			c.files[key] = f
		}
	}
	return c.files[key]
}

func (c *catalog) descend(s *source, folder, rest string) (found *File) {
	first, rest, deeper := strings.Cut(rest, "/")
	listing := c.list(s, folder)
	for _, e := range listing[fold(first)] {
		var f *File
		if name := path.Join(folder, e.Name()); deeper && (e.IsDir() || e.Type()&fs.ModeSymlink != 0) {
			f = c.descend(s, name, rest)
		} else if !deeper && !e.IsDir() {
			f = &File{Path: name, ID: IDFor(name), source: s}
			f.identify(folder, listing[fold(first)+MetaSuffix])
		}
		if found == nil {
			found = f
		} else if f != nil {
			found.problem = fmt.Errorf("%s and %s differ only in letter case, which Windows and macOS cannot tell apart; rename one", found.Path, f.Path)
		}
	}
	return found
}

func (f *File) identify(folder string, meta []fs.DirEntry) {
	if own, ok := f.source.FS.(identifier); ok {
		f.ID, f.Pinned = own.Identity(f.Path)
		return
	}
	if len(meta) == 0 {
		return
	}
	name := path.Join(folder, meta[0].Name())
	data, err := readFile(f.source.FS, name, maxMetaBytes)
	if err != nil {
		f.problem = &document.Error{File: name, Err: err}
	} else if id, err := ReadMeta(name, data); err != nil {
		f.problem = err
	} else {
		f.ID, f.Pinned = id, true
	}
}

// scan finds every file, leaving out those whose names, or whose folders' names, start with a dot.
func (c *catalog) scan() {
	if c.scanned {
		return
	}
	c.scanned = true
	room := MaxFiles
	for _, s := range c.sources {
		c.walk(s, ".", 0, &room)
	}
	if room < 0 {
		c.scanErr = fmt.Errorf("the asset folder has more than %d files and folders", MaxFiles)
	}
	slices.SortFunc(c.all, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	c.all = slices.Compact(c.all)
	for _, f := range c.all {
		// Of a file and its copy, the one that has not moved keeps the ID.
		if other := c.byID[f.ID.key()]; other == nil || f.Pinned && (!other.Pinned || f.ID == IDFor(f.Path)) {
			c.byID[f.ID.key()] = f
		}
	}
}

func (c *catalog) walk(s *source, folder string, depth int, room *int) {
	for name, entries := range c.list(s, folder) {
		for _, e := range entries {
			if *room--; *room < 0 {
				return
			}
			full, isFolder := path.Join(folder, e.Name()), e.IsDir()
			if e.Type()&fs.ModeSymlink != 0 {
				info, err := fs.Stat(s.FS, full)
				isFolder = err == nil && info.IsDir()
			}
			switch {
			case name[0] == '.' || !isFolder && strings.HasSuffix(name, MetaSuffix):
			case !isFolder:
				if f := c.at(full); f != nil {
					c.all = append(c.all, f)
				}
			case depth < maxFolderDepth && !leadsBack(s, folder, full, e):
				c.walk(s, full, depth+1, room)
			}
		}
	}
}

// leadsBack reports whether a folder is a link to one of those above it.
func leadsBack(s *source, above, folder string, e fs.DirEntry) bool {
	if e.Type()&fs.ModeSymlink == 0 {
		return false
	}
	target, err := fs.Stat(s.FS, folder)
	for ; err == nil; above = path.Dir(above) {
		if info, err := fs.Stat(s.FS, above); err != nil || os.SameFile(info, target) {
			return true
		} else if above == "." {
			return false
		}
	}
	return true
}
