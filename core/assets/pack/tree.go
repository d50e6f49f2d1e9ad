package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/weft-engine/weft/core/assets"
)

// A tree holds the files and folders that a pack's paths make.
type tree struct {
	nodes map[string]*node
	// folded has the first node of each path in lower case, until the tree is finished.
	folded map[string]*node
}

// A node is a file, or a folder if it has no entry. It is its own [fs.FileInfo] and [fs.DirEntry].
type node struct {
	path     string
	entry    *Entry
	children []fs.DirEntry
}

func newTree(files int) tree {
	t := tree{make(map[string]*node, files+1), make(map[string]*node, files)}
	t.nodes["."] = &node{path: "."}
	return t
}

func checkPath(name string) error {
	switch {
	case len(name) > maxPathBytes:
		return fmt.Errorf("a path has at most %d bytes", maxPathBytes)
	case strings.ContainsFunc(name, func(c rune) bool { return c < ' ' || c == '\\' }):
		return errors.New("a path cannot hold a backslash or a control character")
	case !fs.ValidPath(name) || name == "." || len(name) > 1 && name[1] == ':':
		return errors.New("a path must be UTF-8, and lead straight to a file inside the pack")
	case strings.Count(name, "/") > maxDepth:
		return fmt.Errorf("folders nest at most %d deep", maxDepth)
	}
	return nil
}

func (t *tree) add(e *Entry) error {
	if err := checkPath(e.Path); err != nil {
		return fmt.Errorf("%.100q: %w", e.Path, err)
	}
	return t.insert(&node{path: e.Path, entry: e})
}

// insert lets two folders differ only in letter case, as an asset folder does.
func (t *tree) insert(n *node) error {
	folded := strings.ToLower(n.path)
	switch other := t.folded[folded]; {
	case other == nil:
		t.folded[folded] = n
	case other.IsDir() != n.IsDir():
		return fmt.Errorf("%q is both a file and a folder", n.path)
	case other.path == n.path:
		return fmt.Errorf("%q is there twice", n.path)
	case !n.IsDir():
		return fmt.Errorf("%q and %q differ only in letter case", other.path, n.path)
	}
	if t.nodes[n.path] = n; len(t.nodes)-1 > assets.MaxFiles {
		return errTooMany()
	}
	above := "."
	if slash := strings.LastIndexByte(n.path, '/'); slash >= 0 {
		above = n.path[:slash]
	}
	if folder := t.nodes[above]; folder == nil || !folder.IsDir() {
		if err := t.insert(&node{path: above}); err != nil {
			return err
		}
	}
	t.nodes[above].children = append(t.nodes[above].children, n)
	return nil
}

func (t *tree) finish() {
	t.folded = nil
	for _, n := range t.nodes {
		slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.(*node).path, b.(*node).path) })
	}
}

func (n *node) Name() string               { return n.path[strings.LastIndexByte(n.path, '/')+1:] }
func (n *node) IsDir() bool                { return n.entry == nil }
func (n *node) Type() fs.FileMode          { return n.Mode().Type() }
func (n *node) Info() (fs.FileInfo, error) { return n, nil }
func (n *node) ModTime() time.Time         { return time.Time{} }
func (n *node) Sys() any                   { return nil }

func (n *node) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return n.entry.Size
}

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}
