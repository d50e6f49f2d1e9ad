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
	// target is the file to be replaced, or empty if the path is written directly.
	path, target string
	file         *os.File
}

// Create starts a file. A path that is a device, a pipe or this process's own output, such as /dev/stdout, is written
// directly, and a symbolic link is followed.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.describe(err)
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

func (f *File) open() error {
	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return f.openTemporary()
	} else if err != nil {
		return err
	}
	if f.file = ownOutput(info); f.file != nil {
		return nil
	}
	// A rename would ignore the old file's permissions, so a regular one is opened too.
	if f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0); err != nil || !info.Mode().IsRegular() {
		return err
	}
	_ = f.file.Close()
	if err = f.openTemporary(); err == nil {
		_ = f.file.Chmod(info.Mode().Perm()) // Some file systems have no modes.
	}
	return err
}

// openTemporary does without os.CreateTemp, whose files ignore the umask.
func (f *File) openTemporary() (err error) {
	f.target = resolve(f.path)
	folder, _ := filepath.Split(f.target)
	f.file, err = os.OpenFile(folder+temporaryName(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return err
}

// ownOutput returns standard output or error if info describes it. When that is redirected to a file,
// replacing the file would lose whatever else is printed.
func ownOutput(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

// resolve follows symbolic links, even to a file that does not exist yet.
func resolve(path string) string {
	const maxLinks = 64
	for range maxLinks {
		to, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(to) {
			to = folder + to
		}
		path = to
	}
	return path
}

// describe names the file that was asked for, and not the temporary one.
func (f *File) describe(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Commit puts the file in place, and waits until it is on the disk. If it fails, what was at the path is untouched.
func (f *File) Commit() error { return f.CommitKeeping("") }

// CommitKeeping is [File.Commit], but first renames what was at the path to previous, unless that is empty.
// That happens only once the new file is whole. A crash between the two renames leaves the old file at previous, and none at the path.
func (f *File) CommitKeeping(previous string) error {
	err := f.Flush()
	if err == nil && f.target != "" {
		err = f.file.Sync()
	}
	if closeErr := f.close(); err == nil {
		err = closeErr
	}
	if err == nil && f.target != "" {
		err = f.replace(previous)
	}
	if err != nil {
		f.Abandon()
		return f.describe(err)
	}
	return nil
}

func (f *File) replace(previous string) error {
	if previous != "" {
		if err := os.Rename(f.target, previous); errors.Is(err, fs.ErrNotExist) {
			previous = ""
		} else if err != nil {
			return err
		}
	}
	if err := os.Rename(f.file.Name(), f.target); err != nil {
		if previous != "" {
			_ = os.Rename(previous, f.target) // Failing that, it is still at previous.
		}
		return err
	}
	folder, _ := filepath.Split(f.target)
	syncFolder(folder + ".")
	return nil
}

func (f *File) close() error {
	if f.file == os.Stdout || f.file == os.Stderr {
		return nil
	}
	return f.file.Close()
}

// Abandon throws the new contents away.
func (f *File) Abandon() {
	_ = f.close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// direct reports whether a path is written as it goes, and not replaced.
func direct(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (!info.Mode().IsRegular() && !info.IsDir() || ownOutput(info) != nil)
}

// Check reports whether the path can be written, so that a long run need not end in that failure.
func Check(path string) error {
	if direct(path) {
		return nil // Opening a pipe would be seen at its other end.
	}
	f, err := Create(path)
	if err == nil {
		f.Abandon()
	}
	return err
}

// Replaces reports whether writing to path would replace the file at other, which need not exist yet.
func Replaces(path, other string) bool {
	if other == "" || direct(path) {
		return false
	}
	if same(path, other) {
		return true
	}
	folder, name := filepath.Split(resolve(path))
	otherFolder, otherName := filepath.Split(resolve(other))
	return name == otherName && same(folder+".", otherFolder+".")
}

func same(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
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
