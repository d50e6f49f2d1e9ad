package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/atomicfile"
)

func defineRoot(c *cobra.Command, root *string) {
	c.Flags().StringVar(root, "assets", "", "take `DIR` as the asset folder, in place of the nearest one called assets")
}

func (t *tool) pinCommand() *cobra.Command {
	var root string
	c := &cobra.Command{
		Use:   "pin [PATH...]",
		Short: "Store assets' UUIDs in .meta files, so that they can be moved",
		Long: "Write a .meta file beside each asset that has none: for some files or folders, or else for all.\n" +
			"References to an asset's present path then find it wherever it is moved with that file.",
		RunE: func(_ *cobra.Command, args []string) error { return t.pin(root, args) },
	}
	defineRoot(c, &root)
	return c
}

// rootFor returns the asset folder that a path lies in. It does not guess: an ID made from the wrong path would keep no reference.
func rootFor(path string) (string, error) {
	dir := filepath.Dir(path)
	if info, err := os.Stat(path); err != nil {
		return "", named(path, err)
	} else if info.IsDir() {
		dir = project.Assets(path)
	}
	if root, found := project.Around(dir); found {
		return root, nil
	}
	return "", fmt.Errorf("%s is in no folder called assets; name the asset folder with --assets", path)
}

func inside(root, path string) (string, error) {
	name, ok := project.Inside(root, path)
	if !ok {
		return "", fmt.Errorf("%s is outside the asset folder, %s", path, root)
	}
	return name, nil
}

func (t *tool) pin(root string, paths []string) (err error) {
	if root == "" && len(paths) == 0 {
		root, err = defaultFolder()
	} else if root == "" {
		root, err = rootFor(paths[0])
	}
	if err != nil {
		return err
	}
	library, err := t.plainLibrary(root)
	if err != nil {
		return err
	}
	files, err := library.Files()
	if err != nil {
		return err
	}
	var places []string
	for _, path := range paths {
		if project.Real(project.Assets(path)) == project.Real(root) {
			path = root
		}
		place, err := inside(root, path)
		if err != nil {
			return err
		} else if info, err := os.Stat(path); err != nil {
			return named(path, err)
		} else if !info.IsDir() && !slices.ContainsFunc(files, func(f assets.File) bool { return f.Path == place }) {
			return fmt.Errorf("%s is no asset: .meta files and names that start with a dot are not pinned", path)
		}
		places = append(places, place)
	}
	if len(paths) == 0 {
		places = []string{"."}
	}
	pinned, already, err := t.pinUnder(library, root, places...)
	if err == nil {
		_, err = fmt.Fprintf(t.stdout, "pinned: %d, already pinned: %d\n", pinned, already)
	}
	return err
}

// pinUnder writes nothing if any of the files has a problem, such as a .meta file that cannot be read.
func (t *tool) pinUnder(library *assets.Library, root string, places ...string) (pinned, already int, err error) {
	files, err := library.Files()
	if err != nil {
		return 0, 0, err
	}
	held, r := map[assets.ID]bool{}, t.report(root)
	var bare []assets.File
	for _, f := range files {
		if f.Pinned {
			held[f.ID] = true
		}
		if !slices.ContainsFunc(places, func(place string) bool { return under(f.Path, place) }) {
			continue
		}
		if _, problem := library.Find(f.Path); problem != nil {
			r.add(problem)
		} else if f.Pinned {
			already++
		} else {
			bare = append(bare, f)
		}
	}
	if r.errors > 0 {
		return 0, 0, errors.New("nothing was changed")
	}
	failures := make([]error, len(bare))
	t.forEach("pinning", len(bare), func(i int) {
		// A file that was moved from this path has its ID. Counting, unlike chance, gives two people the same new one.
		f := bare[i]
		for n := 2; held[f.ID]; n++ {
			f.ID = assets.IDFor(fmt.Sprintf("%s\x00%d", f.Path, n))
		}
		failures[i] = atomicfile.Write(filepath.Join(root, f.Path+assets.MetaSuffix), func(out io.Writer) error {
			_, err := out.Write(assets.Meta(f.ID))
			return err
		})
	})
	return len(bare), already, errors.Join(failures...)
}
