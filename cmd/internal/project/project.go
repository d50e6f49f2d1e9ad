// Package project finds a game's asset folder from the paths that people give to the tool and the player.
package project

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets/pack"
)

// These are the names that a game looks for, in any letter case, when no flag says where its assets are.
const (
	Folder = "assets"
	Pack   = "assets.pack"
)

// DefaultRoot returns the folder or the pack that a game finds when it has no --assets, or nothing.
func DefaultRoot() string {
	dirs := []string{"."}
	if program, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(program))
	}
	for _, dir := range dirs {
		for _, name := range []string{Folder, Pack} {
			if path, found := find(dir, name); found {
				return path
			}
		}
	}
	return ""
}

// FolderIn returns the folder called "assets" in dir, or where that would be.
func FolderIn(dir string) string {
	path, _ := find(dir, Folder)
	return path
}

// IsFolder reports whether a path ends in the asset folder's name.
func IsFolder(path string) bool { return strings.EqualFold(filepath.Base(path), Folder) }

// find looks in dir for Folder or Pack, as a game does.
func find(dir, name string) (path string, found bool) {
	entries, _ := os.ReadDir(filepath.Clean(dir)) // One that cannot be listed has none.
	// Backwards, since small letters sort last, and win.
	for _, e := range slices.Backward(entries) {
		if !strings.EqualFold(e.Name(), name) {
			continue
		}
		path = filepath.Join(dir, e.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() == (name == Folder) {
			return path, true
		}
	}
	return filepath.Join(dir, name), false
}

// Assets returns the folder called "assets" in a project's folder, and any other folder as it is.
// One that has scenes of its own and no go.mod is no project, but an asset folder itself.
func Assets(dir string) string {
	inner, found := find(dir, Folder)
	if !found {
		return dir
	}
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil && (IsFolder(Real(dir)) || HasScenes(dir)) {
		return dir
	}
	return inner
}

// HasScenes reports whether a folder has a scene directly inside it.
func HasScenes(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return IsScene(e.Name()) })
}

// IsScene reports whether a name is that of a scene.
func IsScene(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".scene.json") }

// Around returns the nearest folder called "assets" that dir is or lies in, as --scene finds it, or else dir and false.
func Around(dir string) (root string, found bool) {
	if absolute, err := filepath.Abs(dir); err == nil && IsFolder(absolute) {
		return dir, true
	}
	for above := Real(dir); above != filepath.Dir(above); above = filepath.Dir(above) {
		if !IsFolder(above) {
			continue
		}
		if relative, err := filepath.Rel(Real("."), above); err == nil && !filepath.IsAbs(dir) {
			return relative, true
		}
		return above, true
	}
	return dir, false
}

// Inside returns the path of a file or folder from root, with slashes, and whether it lies there. It need not exist.
func Inside(root, path string) (string, bool) {
	// A link is where it lies, unless it leads to the root itself.
	at := Real(path)
	if root = Real(root); at != root {
		absolute, _ := filepath.Abs(path)
		at = filepath.Join(Real(filepath.Dir(absolute)), filepath.Base(absolute))
	}
	relative, err := filepath.Rel(root, at)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// Real returns an absolute path, with links followed as far as it exists.
func Real(path string) string {
	path, _ = filepath.Abs(path)
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		return followed
	} else if above := filepath.Dir(path); above != path {
		return filepath.Join(Real(above), filepath.Base(path))
	}
	return path
}

// IsLitter reports whether a file of this name is one that a file manager leaves in any folder that it shows.
func IsLitter(name string) bool {
	return slices.Contains([]string{".DS_Store", "Thumbs.db", "desktop.ini"}, name)
}

// Head returns the first bytes of a regular file, and nothing for any other.
func Head(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data := make([]byte, 512)
	n, _ := io.ReadFull(file, data)
	return data[:n]
}

// IsPack reports whether a file starts as a pack does, or has the name of one: its start may be damaged.
func IsPack(name string) bool {
	start := Head(name)
	return pack.Is(start) || start != nil && strings.EqualFold(filepath.Ext(name), ".pack")
}
