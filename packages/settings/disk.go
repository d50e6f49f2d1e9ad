package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/document"
)

const fileName, previous = "settings.json", ".previous"

// readSheet returns no data, and an empty sheet, if there is no file. If the trouble is with what the file holds,
// and not with reading it, the error is a *[document.Error].
func readSheet(path string) (s sheet, data []byte, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s, nil, nil
	case err != nil:
		return s, nil, err
	case !info.Mode().IsRegular():
		return s, nil, fmt.Errorf("%s is not a file", path)
	case info.Size() > maxBytes:
		return s, nil, &document.Error{File: path, Err: errTooLarge}
	}
	if data, err = os.ReadFile(path); err != nil {
		return s, nil, err
	}
	s, err = parseSheet(path, data)
	return s, data, err
}

func isCorrupt(err error) bool {
	_, corrupt := errors.AsType[*document.Error](err)
	return corrupt
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// asideOf returns a name for a copy of the file that no earlier one has.
func asideOf(path string) string {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.set-aside-%d.json", strings.TrimSuffix(path, ".json"), n)
		if _, err := os.Lstat(aside); err != nil {
			return aside
		}
	}
}

// previousOf returns the previous copy, or an empty sheet and no data if there is no good one.
func previousOf(path string) (sheet, []byte) {
	s, data, err := readSheet(path + previous)
	if err != nil {
		return sheet{}, nil
	}
	return s, data
}

// setAside moves a corrupt file out of the way, and puts any good contents in its place.
func setAside(path string, good []byte) (aside string, err error) {
	aside = asideOf(path)
	var f *atomicfile.File
	if good == nil {
		err = os.Rename(path, aside)
	} else if f, err = atomicfile.Create(path); err == nil {
		_, _ = f.Write(good) // The file keeps a failed write for the commit to report.
		err = f.CommitKeeping(aside)
	}
	if err != nil {
		return "", err
	}
	return aside, nil
}

// replace writes the file, and sets the old one aside if it is corrupt or has flaws. Unless it is corrupt, it also becomes the
// previous copy: by copying, so that a file that is missing can only mean that the player wants the defaults.
func replace(path string, old, data []byte, corrupt, flawed bool) (aside string, err error) {
	if err := atomicfile.MakeFolder(filepath.Dir(path)); err != nil {
		return "", err
	}
	atomicfile.Sweep(filepath.Dir(path))
	if corrupt {
		return setAside(path, data)
	}
	if flawed {
		aside = asideOf(path)
		if err := writeFile(aside, old); err != nil {
			return "", err
		}
	}
	if old != nil {
		if err := writeFile(path+previous, old); err != nil {
			return aside, err
		}
	}
	return aside, writeFile(path, data)
}
