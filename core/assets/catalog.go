package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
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
	maxAnswers     = 1 << 16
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
	// unreadable says why some of those could not be listed.
	unreadable map[string]error
	// answers holds the handles of some paths, as they were written.
	answers map[string]uint64
	// files is by the key of the path, and byKey by that of handles that have been given out.
	files, byKey map[uint64]*File
	// These are filled by a scan. The oddities are warnings for [Library.Check].
	all      []*File
	oddities []error
	byID     map[uint64]*File
	scanned  bool
	scanErr  error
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
	c.unreadable, c.answers = map[string]error{}, map[string]uint64{}
	c.all, c.oddities, c.byID, c.scanned, c.scanErr = nil, nil, map[uint64]*File{}, false, nil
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
	entries, err := fs.ReadDir(s.FS, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.unreadable[folder] = fmt.Errorf("the folder %q cannot be read: %w", folder, cause(err))
	}
	listing = make(map[string][]fs.DirEntry, len(entries))
	for _, e := range entries {
		if name := fold(strings.Trim(e.Name(), " ")); s.only == "" || e.Name() == s.only {
			listing[name] = append(listing[name], e)
		}
	}
	c.folders[folderKey{s, folder}] = listing
	return listing
}

// at returns the file at a tidy, checked path, or nil.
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
		name := path.Join(folder, e.Name())
		switch isFolder, err := s.isFolder(name, e); {
		case errors.Is(err, errLinkLeaves):
			whole := path.Join(name, rest)
			f = &File{Path: whole, ID: IDFor(whole), source: s, problem: &document.Error{File: name, Err: err}}
		case deeper && isFolder:
			f = c.descend(s, name, rest)
		case !deeper && !isFolder:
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

// isFolder follows a link, which could be to a pipe: listing that would wait for ever.
func (s *source) isFolder(name string, e fs.DirEntry) (bool, error) {
	if e.Type()&fs.ModeSymlink == 0 {
		return e.IsDir(), nil
	}
	info, err := fs.Stat(s.FS, name)
	return err == nil && info.IsDir(), cause(err)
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
