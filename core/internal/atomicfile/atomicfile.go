// Package atomicfile writes files so that a reader, or a crash, sees either the old contents or all of the new.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File collects what will replace the file at a path.
type File struct {
	*bufio.Writer
	path, target string
	file         *os.File
}

// Create starts a file. A path that is a device or a pipe, such as /dev/stdout, is written directly,
// and a symbolic link is followed.
func Create(path string) (*File, error) {
	f := &File{path: path}
	var err error
	mode := fs.FileMode(0o644)
	if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() {
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		if f.target = path; statErr == nil {
			mode = info.Mode().Perm()
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				f.target = resolved
			}
		}
		if f.file, err = os.CreateTemp(filepath.Dir(f.target), ".weft-*.tmp"); err == nil {
			_ = f.file.Chmod(mode) // Some file systems have no modes.
		}
	}
	if err != nil {
		return nil, f.describe(err)
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

// describe names the file that was asked for, and not the temporary one.
func (f *File) describe(err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Commit puts the file in place. If it fails, what was at the path is untouched.
func (f *File) Commit() error {
	err := f.Flush()
	if err == nil && f.target != "" {
		err = f.file.Sync()
	}
	if closeErr := f.file.Close(); err == nil {
		err = closeErr
	}
	if err == nil && f.target != "" {
		err = os.Rename(f.file.Name(), f.target)
	}
	if err != nil {
		f.Abandon()
		return f.describe(err)
	}
	return nil
}

// Abandon throws the new contents away.
func (f *File) Abandon() {
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// Check reports whether the path can be written, so that a long run need not end in that failure.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // Opening a pipe would be seen at its other end.
	}
	f, err := Create(path)
	if err == nil {
		f.Abandon()
	}
	return err
}

// Write replaces the file at path with what fill writes.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	if err := fill(f); err != nil {
		f.Abandon()
		return f.describe(err)
	}
	return f.Commit()
}
