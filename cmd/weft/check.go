package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
)

// checkOptions are the flags that check and pack share.
type checkOptions struct {
	strict bool
	game   string
	raw    patterns
}

func (o *checkOptions) define(c *cobra.Command) {
	c.Flags().BoolVar(&o.strict, "strict", false, "fail on warnings too")
	c.Flags().StringVar(&o.game, "game", "", "check with the game in the Go package `PKG`, which knows its own components and loaders")
	c.Flags().StringArrayVar((*[]string)(&o.raw), "raw", nil, "neither load nor cook the files that match `PATTERN`, such as 'terrain/*.png'; can be repeated")
}

func (t *tool) checkCommand() *cobra.Command {
	var o checkOptions
	var fix bool
	c := &cobra.Command{
		Use:   "check [DIR|FILE|PACK]",
		Short: "Load a project's content, and list what is wrong with it",
		Long: "Load every file that has a loader, and list each problem as file:line: cause.\n" +
			"DIR is an asset folder, a folder inside one, or a project's folder with assets/ in it.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return t.check(args, o, fix) },
	}
	o.define(c)
	c.Flags().BoolVar(&fix, "fix", false, "move or remove the .meta files that are out of place, where there is no doubt")
	return c
}

func (t *tool) check(args []string, o checkOptions, fix bool) error {
	if err := o.raw.validate("--raw"); err != nil {
		return err
	}
	target, err := folderFrom(args)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return named(target, err)
	}
	root, part := target, "."
	if info.IsDir() {
		root, _ = project.Around(target)
		part, _ = project.Inside(root, target)
	} else if !project.IsPack(target) {
		root = t.rootFor(target)
		part, _ = project.Inside(root, target)
	}
	switch {
	case fix && (!info.IsDir() || part != "."):
		return usageError{errors.New("--fix takes a whole asset folder")}
	case o.game != "" && part != ".":
		return usageError{errors.New("--game checks a whole asset folder or pack")}
	case fix:
		if err := t.fixMetas(root); err != nil {
			return err
		}
	}
	g, err := t.buildGame(o.game)
	if err != nil {
		return err
	}
	r := t.report(root)
	switch {
	case part == ".":
		if err = t.checkAll(r, g, o.raw); g == nil {
			t.suggestGame(root)
		}
	case info.IsDir():
		err = t.checkPart(r, part, o.raw)
	default:
		err = t.checkFile(r, target, part)
	}
	if err = errors.Join(err, r.verdict(target, o.strict)); err == nil {
		_, err = fmt.Fprintln(t.stdout, r.summary())
	}
	return err
}

// folderFrom returns the first of a command's arguments, or the asset folder in it.
func folderFrom(args []string) (string, error) {
	if len(args) == 0 {
		return defaultFolder()
	} else if args[0] == "" {
		return "", usageError{errors.New("the path is empty")}
	}
	return project.Assets(args[0]), nil
}

// checkAll checks the report's folder or pack, with a game if there is one.
func (t *tool) checkAll(r *report, g *game, raw patterns) error {
	library, err := t.library(r.root)
	if err != nil {
		return err
	}
	missing := false
	if g != nil {
		err = g.check(r.root, r)
	} else {
		bar := t.progress("checking")
		problems := library.Check(func(_, total int) { r.files = total; bar.step(total) })
		bar.end()
		for _, problem := range problems {
			if at, placed := errors.AsType[*document.Error](problem); !placed || !raw.match(at.File) {
				r.add(problem)
				missing = missing || errors.Is(problem, fs.ErrNotExist)
			}
		}
	}
	if info, _ := os.Stat(r.root); err == nil && info != nil && info.IsDir() {
		files, _ := library.Files() // A check has reported the error.
		for _, o := range findOrphans(r.root, files) {
			r.add(o.warning())
		}
	}
	if missing {
		fmt.Fprintln(t.stderr, "If the game adds or embeds an asset that is missing here, name its Go package with --game.")
	}
	return err
}

// suggestGame says how to have a game check its own asset folder, since the tool passes over what only the game can load.
func (t *tool) suggestGame(root string) {
	if game, err := project.Open(root); err == nil && game.Assets != "" && project.Real(game.Assets) == project.Real(root) {
		fmt.Fprintf(t.stderr, "The game's own components, tables and loaders are checked only with --game %s\n", project.Shown(game.Dir))
	}
}

func (t *tool) checkPart(r *report, part string, raw patterns) error {
	library, err := t.library(r.root)
	if err != nil {
		return err
	}
	files, err := library.Files()
	var paths []string
	for _, f := range files {
		if under(f.Path, part) && !raw.match(f.Path) && !project.IsPack(filepath.Join(r.root, f.Path)) {
			paths = append(paths, f.Path)
		}
	}
	r.files = len(paths)
	for _, x := range t.examineAll(library.Verify, paths) {
		r.add(append(x.warnings, x.err)...)
	}
	return err
}

func (t *tool) checkFile(r *report, file, name string) error {
	library, err := t.plainLibrary(r.root)
	if err != nil {
		return err
	}
	// Finding it shows what is wrong with its name or its .meta file.
	_, unfound := library.Find(name)
	r.verifies = true
	_, unloaded := t.factsOf(file, r)
	r.files = 1
	r.add(unfound, unloaded)
	return nil
}

// An outcome is what is kept of an [assets.Examined], which holds the whole asset.
type outcome struct {
	needs    []string
	warnings []error
	err      error
}

func (t *tool) examineAll(examine func(string) (*assets.Examined, error), paths []string) []outcome {
	outcomes := make([]outcome, len(paths))
	t.forEach("checking", len(paths), func(i int) {
		x, err := examine(paths[i])
		if outcomes[i].err = err; err == nil {
			outcomes[i] = outcome{needs: x.Needs, warnings: x.Warnings}
		}
	})
	return outcomes
}
