package pack

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
)

var (
	errFolder    = errors.New("it is a folder")
	errNotFolder = errors.New("it is not a folder")
)

func (p *Pack) find(op, name string) (*node, error) {
	if n := p.tree.nodes[name]; n != nil {
		return n, nil
	} else if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// Open implements [fs.FS]. It reads, checks and expands that one asset. The file can seek.
func (p *Pack) Open(name string) (fs.File, error) {
	n, err := p.find("open", name)
	if err != nil {
		return nil, err
	} else if n.IsDir() {
		return &folder{node: n, left: n.children}, nil
	}
	data, err := p.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return &file{bytes.NewReader(data), n}, nil
}

// ReadFile implements [fs.ReadFileFS]. It is [Pack.Open] without a copy.
func (p *Pack) ReadFile(name string) ([]byte, error) {
	n, err := p.find("open", name)
	if err != nil {
		return nil, err
	} else if n.IsDir() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errFolder}
	}
	data, err := p.read(n.entry)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

// Stat implements [fs.StatFS], from the index alone.
func (p *Pack) Stat(name string) (fs.FileInfo, error) {
	n, err := p.find("stat", name)
	if err != nil {
		return nil, err
	}
	return n, nil
}

// ReadDir implements [fs.ReadDirFS], from the index alone.
func (p *Pack) ReadDir(name string) ([]fs.DirEntry, error) {
	n, err := p.find("readdir", name)
	if err != nil {
		return nil, err
	} else if !n.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: errNotFolder}
	}
	return slices.Clone(n.children), nil
}

type file struct {
	*bytes.Reader
	node *node
}

func (f *file) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *file) Close() error               { return nil }

type folder struct {
	node *node
	left []fs.DirEntry
}

func (f *folder) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *folder) Close() error               { return nil }

func (f *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.node.path, Err: errFolder}
}

func (f *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.left) == 0 {
		return nil, io.EOF
	} else if n <= 0 || n > len(f.left) {
		n = len(f.left)
	}
	listed := slices.Clone(f.left[:n])
	f.left = f.left[n:]
	return listed, nil
}
