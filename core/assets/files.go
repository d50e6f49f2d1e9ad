package assets

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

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
	if version := root.Member("version"); version.Kind() != document.Absent && version.Text() != "1" {
		return ID{}, version.Errorf("the version is %s, and this program reads version 1", version)
	}
	given := root.Member("id")
	if given.Kind() != document.String {
		return ID{}, root.Errorf(`a .meta file needs an "id", which is a UUID`)
	}
	id, err := ParseID(given.Text())
	if err != nil {
		return id, given.Errorf("%w", err)
	}
	return id, nil
}

func readFile(files fs.FS, name string, limit int64) (data []byte, err error) {
	defer func() {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
	}()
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
		} else if err == io.EOF {
			return data, nil
		}
	}
	return nil, err
}
