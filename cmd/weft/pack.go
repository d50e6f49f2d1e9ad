package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/core/atomicfile"
)

func (t *tool) packCommand() *cobra.Command {
	var o checkOptions
	var out string
	c := &cobra.Command{
		Use:   "pack [DIR [FILE]]",
		Short: "Cook an asset folder into one pack",
		Long: "Check an asset folder, or the assets/ in a project's folder, and cook it into a pack for --assets.\n" +
			"Files with no loader are packed as they are. If there are errors, nothing is written.",
		Args: cobra.MaximumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 2 && out != "" {
				return usageError{errors.New("the pack is named twice: by --out, and after the folder")}
			} else if len(args) == 2 {
				out = args[1]
			}
			return t.pack(args, out, o)
		},
	}
	o.define(c)
	c.Flags().StringVarP(&out, "out", "o", "", "write the pack to `FILE` (default "+project.Pack+", beside assets/ or else here)")
	return c
}

func (t *tool) pack(args []string, out string, o checkOptions) error {
	if err := o.raw.validate("--raw"); err != nil {
		return err
	}
	root, err := folderFrom(args)
	if err != nil {
		return err
	}
	if out == "" {
		out = project.Pack
		if absolute, _ := filepath.Abs(root); project.IsFolder(absolute) {
			out = filepath.Join(root, "..", out)
		}
	}
	if info, err := os.Stat(root); err != nil {
		return named(root, err)
	} else if !info.IsDir() {
		return fmt.Errorf("%s is not a folder", root)
	}
	c, err := t.newCook(root, out, o)
	if err != nil {
		return err
	}
	g, err := t.buildGame(o.game)
	if err != nil {
		return err
	}
	r := t.report(root)
	if err := errors.Join(t.checkAll(r, g, o.raw), r.verdict(root, o.strict)); err != nil {
		return fmt.Errorf("%w; no pack was written", err)
	}
	size, err := t.writeFile(out, func(w io.Writer) error {
		if g != nil {
			return t.writeTried(w, c, g)
		}
		return t.writePack(w, c)
	})
	if err != nil {
		return errors.New(r.placed(err.Error()))
	}
	// Where the pack itself goes to standard output, nothing else can.
	summary := t.stdout
	if own, err := os.Stdout.Stat(); err == nil {
		if info, err := os.Stat(out); err == nil && os.SameFile(own, info) {
			summary = t.stderr
		}
	}
	_, err = fmt.Fprintf(summary, "%s: files: %d, bytes: %d, warnings: %d\n", out, c.count.Load(), size, r.warnings)
	return err
}

// A cook picks the files of a pack, and says how each is to be cooked.
type cook struct {
	engine, plain *assets.Library
	files         []assets.File
	options       checkOptions
	count         atomic.Int64
}

func (t *tool) newCook(root, out string, o checkOptions) (c *cook, err error) {
	c = &cook{options: o}
	if c.engine, err = t.library(root); err != nil {
		return nil, err
	}
	if c.plain, err = t.plainLibrary(root); err != nil {
		return nil, err
	}
	if c.files, err = c.plain.Files(); err != nil {
		return nil, named(root, err)
	}
	if _, among := project.Inside(root, project.Real(out)); among && len(project.Head(out)) > 0 && !project.IsPack(out) {
		return nil, fmt.Errorf("the pack would replace %s, which is in the asset folder and is no pack", out)
	}
	c.files = slices.DeleteFunc(c.files, func(f assets.File) bool {
		name := filepath.Join(root, f.Path)
		return pack.Is(project.Head(name)) || strings.EqualFold(filepath.Base(name), filepath.Base(project.Real(out))) && atomicfile.Replaces(out, name)
	})
	if len(c.files) == 0 {
		return nil, fmt.Errorf("%s has no files to pack", root)
	}
	return c, atomicfile.Check(out)
}

func (c *cook) examine(path string) (*assets.Examined, error) {
	if c.options.raw.match(path) {
		return c.plain.Examine(path)
	}
	x, err := c.engine.Examine(path)
	if err != nil && c.options.game != "" {
		// The game has loaded it, so it uses something that only the game knows.
		return c.plain.Examine(path)
	}
	return x, err
}

func (t *tool) writePack(out io.Writer, c *cook) error {
	bar := t.progress("packing")
	defer bar.end()
	return pack.Write(out, c.files, func(path string) (*assets.Examined, error) {
		x, err := c.examine(path)
		if bar.step(len(c.files)); err == nil {
			c.count.Add(1)
		}
		return x, err
	})
}

// writeTried has the game try the pack first, since its own loaders may not read what the engine's have cooked.
func (t *tool) writeTried(out io.Writer, c *cook, g *game) error {
	dir, err := t.scratch()
	if err != nil {
		return err
	}
	trial, err := os.Create(filepath.Join(dir, project.Pack))
	if err != nil {
		return err
	}
	defer trial.Close()
	if err := t.writePack(trial, c); err != nil {
		return err
	}
	var said strings.Builder
	r := &report{out: &said, root: trial.Name()}
	if err := g.check(r.root, r); err != nil || r.errors > 0 {
		fmt.Fprint(t.stderr, said.String())
		return errors.Join(err, errors.New("the game loads these files, but not once they are cooked; keep them as they are with --raw PATTERN"))
	}
	if _, err := trial.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err = io.Copy(out, trial)
	return err
}
