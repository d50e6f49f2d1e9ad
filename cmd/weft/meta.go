package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
)

// An orphan is a .meta file whose asset is not beside it.
type orphan struct {
	// path is the asset's.
	path string
	// movedTo is the asset's new path if that is beyond doubt, and useless is set if no file could want its ID.
	movedTo string
	useless bool
}

func (o orphan) warning() error {
	advice := "if that was renamed, rename this with it, and otherwise delete this"
	if o.movedTo != "" {
		advice = "weft check --fix moves this beside " + o.movedTo
	} else if o.useless {
		advice = "weft check --fix removes this"
	}
	return assets.Warning{Err: &document.Error{File: o.path + assets.MetaSuffix, Err: fmt.Errorf("there is no %s; %s", path.Base(o.path), advice)}}
}

// readMeta returns the ID in a .meta file on disk, and gives errors a name for it.
func readMeta(file, name string) (assets.ID, error) {
	data, err := readFile(file, 1<<20)
	if err != nil {
		return assets.ID{}, err
	}
	return assets.ReadMeta(name, data)
}

func findOrphans(root string, files []assets.File) (orphans []orphan) {
	present, metas := map[string]bool{}, []string(nil)
	// The check reports whatever cannot be read.
	_ = fs.WalkDir(os.DirFS(project.Real(root)), ".", func(name string, e fs.DirEntry, err error) error {
		folded := strings.ToLower(name)
		switch {
		case err != nil || name == ".":
		case e.IsDir() && e.Name()[0] == '.':
			return fs.SkipDir
		case !e.IsDir() && e.Name()[0] != '.' && strings.HasSuffix(folded, assets.MetaSuffix):
			metas = append(metas, name)
		}
		present[folded] = true
		return nil
	})
	base := func(name string) string { return strings.ToLower(path.Base(name)) }
	held, unpinned, extensions := map[assets.ID]bool{}, map[string][]string{}, map[string]bool{}
	for _, f := range files {
		if f.Pinned {
			held[f.ID] = true
		} else if !present[strings.ToLower(f.Path)+assets.MetaSuffix] {
			unpinned[base(f.Path)], extensions[path.Ext(base(f.Path))] = append(unpinned[base(f.Path)], f.Path), true
		}
	}
	lost, ids := map[string]int{}, map[string]assets.ID{}
	for _, name := range metas {
		if asset := name[:len(name)-len(assets.MetaSuffix)]; !present[strings.ToLower(asset)] {
			orphans = append(orphans, orphan{path: asset})
			lost[base(asset)]++
			// One that is spelt otherwise, or cannot be read, may not be ours, and is left alone.
			if id, err := readMeta(filepath.Join(root, name), name); err == nil && name == asset+assets.MetaSuffix {
				ids[asset] = id
			}
		}
	}
	for i := range orphans {
		o := &orphans[i]
		switch id, ours := ids[o.path]; {
		case !ours:
		case held[id] || !extensions[path.Ext(base(o.path))]:
			o.useless = true
		case len(unpinned[base(o.path)]) == 1 && lost[base(o.path)] == 1:
			o.movedTo, held[id] = unpinned[base(o.path)][0], true
		}
	}
	return orphans
}

// fixMetas mends what is beyond doubt, and leaves the rest for the check to report.
func (t *tool) fixMetas(root string) error {
	library, err := t.plainLibrary(root)
	if err != nil {
		return err
	}
	files, err := library.Files()
	if err != nil {
		return err
	}
	meta := func(asset string) string { return filepath.Join(root, asset+assets.MetaSuffix) }
	remove := func(asset, why string) error {
		if err := os.Remove(meta(asset)); err != nil {
			return named(meta(asset), err)
		}
		fmt.Fprintf(t.stdout, "removed %s: %s\n", meta(asset), why)
		return nil
	}
	for _, o := range findOrphans(root, files) {
		if o.useless {
			err = remove(o.path, "its asset is gone")
		} else if o.movedTo != "" {
			if err = rename(meta(o.path), meta(o.movedTo)); err == nil {
				fmt.Fprintf(t.stdout, "moved %s to %s\n", meta(o.path), meta(o.movedTo))
			}
		}
		if err != nil {
			return err
		}
	}
	// Of files with one ID, the original is known only if the ID was made from its path.
	originals := map[assets.ID]string{}
	for _, f := range files {
		if f.Pinned && f.ID == assets.IDFor(f.Path) {
			originals[f.ID] = f.Path
		}
	}
	for _, f := range files {
		if original := originals[f.ID]; f.Pinned && original != "" && original != f.Path {
			if err := remove(f.Path, "it was a copy of "+meta(original)); err != nil {
				return err
			}
		}
	}
	return nil
}
