package assets

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"

	"github.com/weft-engine/weft/core/document"
)

// Meta returns the contents of the .meta file for an ID.
func Meta(id ID) []byte { return fmt.Appendf(nil, "{\"version\": 1, \"id\": %q}\n", id) }

// ReadMeta returns the ID in a .meta file. Keys that it does not know are ignored.
func ReadMeta(name string, data []byte) (ID, error) {
	root, err := document.Parse(name, data)
	if err != nil {
		return ID{}, err
	}
	if version := root.Member("version"); version.Kind() != document.Absent {
		if n, _ := strconv.ParseFloat(version.Text(), 64); n != 1 {
			return ID{}, version.Errorf("the version is %s, and this program reads version 1", version)
		}
	}
	given := root.Member("id")
	if given.Kind() != document.String {
		return ID{}, root.Errorf(`a .meta file needs an "id", which is a UUID`)
	}
	id, err := ParseID(given.Text())
	if err != nil {
		return id, given.Errorf("%w", err)
	} else if id == (ID{}) {
		return id, given.Errorf("a UUID of all zeros stands for no asset; delete the file, or give it another")
	}
	return id, nil
}

var errLinkLeaves = errors.New("the link escapes the asset folder, or is absolute; copy what it leads to")

// cause leaves out the operation and the path.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		// Package os does not export this error of a Root's.
		if err = pathErr.Err; err != nil && err.Error() == "path escapes from parent" {
			return errLinkLeaves
		}
	}
	return err
}

func readFile(files fs.FS, name string, limit int64) (data []byte, err error) {
	defer func() { err = cause(err) }()
	// Opening a pipe would wait for ever.
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	tooLarge := fmt.Errorf("it is larger than %d KiB, the limit for such a file", limit>>10)
	if limit >= 1<<20 {
		tooLarge = fmt.Errorf("it is larger than %d MiB, the limit for an asset", limit>>20)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	} else if info.Size() > limit {
		return nil, tooLarge
	}
	// A pack holds an asset to the size that it stated, and opening one would expand it only to copy it.
	if packed, ok := files.(interface {
		identifier
		fs.ReadFileFS
	}); ok {
		return packed.ReadFile(name)
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for data = make([]byte, 0, info.Size()+1); err == nil; data = slices.Grow(data, 1) {
		var n int
		n, err = file.Read(data[len(data):cap(data)])
		if data = data[:len(data)+n]; int64(len(data)) > limit {
			return nil, tooLarge
		} else if errors.Is(err, io.EOF) {
			return data, nil
		}
	}
	return nil, err
}
