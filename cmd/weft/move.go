package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/assets"
)

func (t *tool) moveCommand() *cobra.Command {
	var root string
	c := &cobra.Command{
		Use:   "mv FROM TO",
		Short: "Move or rename an asset or a folder, keeping references to it",
		Long: "Pin a file or all in a folder, then move it with its .meta files. Nothing is overwritten.\n" +
			"If TO is a folder, or ends in a slash, FROM goes into it.",
		Args:       cobra.ExactArgs(2),
		SuggestFor: []string{"move", "rename"},
		RunE:       func(_ *cobra.Command, args []string) error { return t.move(root, args[0], args[1]) },
	}
	defineRoot(c, &root)
	return c
}

func (t *tool) move(root, from, to string) error {
	source, err := os.Lstat(from)
	if err != nil {
		return named(from, err)
	}
	if root == "" {
		if root, err = rootFor(from); err != nil {
			return err
		}
	}
	if info, err := os.Stat(to); err == nil && info.IsDir() && !os.SameFile(info, source) || to != "" && os.IsPathSeparator(to[len(to)-1]) {
		to = filepath.Join(to, source.Name())
	}
	old, err := inside(root, from)
	if err != nil {
		return err
	}
	fresh, err := inside(root, to)
	if err != nil {
		return err
	}
	library, err := t.library(root)
	if err != nil {
		return err
	}
	files, err := library.Files()
	if err != nil {
		return err
	}
	from, to = filepath.Join(root, old), filepath.Join(root, fresh)
	if err := checkMove(files, old, fresh); err != nil {
		return fmt.Errorf("cannot move %s to %s: %w", from, to, err)
	}
	if err := errors.Join(vacant(from, to), vacant(from+assets.MetaSuffix, to+assets.MetaSuffix)); err != nil {
		return err
	}
	users := t.usersOf(library, root, files, old)
	if _, _, err := t.pinUnder(library, root, old); err != nil {
		return err
	}
	if err := moveWithMeta(from, to); err != nil {
		return err
	}
	fmt.Fprintf(t.stdout, "moved %s to %s\n", from, to)
	return t.recheck(root, users, old, fresh)
}

// checkMove takes paths from the asset folder.
func checkMove(files []assets.File, old, fresh string) error {
	isMeta := func(name string) bool { return strings.HasSuffix(strings.ToLower(name), assets.MetaSuffix) }
	switch {
	case under(fresh, old):
		return errors.New("nothing can move to or into itself")
	case isMeta(old) || isMeta(fresh):
		return errors.New("a .meta file moves only with its asset")
	case strings.Contains("/"+old, "/.") || strings.Contains("/"+fresh, "/."):
		return errors.New("names that start with a dot are not searched for assets that have moved")
	}
	for _, f := range files {
		if !under(f.Path, old) && under(strings.ToLower(f.Path), strings.ToLower(fresh)) {
			return fmt.Errorf("there is %s already", f.Path)
		}
	}
	return nil
}

// vacant fails if something is at a path, unless that is another spelling of what is to move there.
func vacant(from, to string) error {
	there, err := os.Lstat(to)
	if err != nil {
		return nil
	}
	if source, err := os.Lstat(from); err == nil && os.SameFile(source, there) && strings.EqualFold(from, to) {
		return nil
	}
	return fmt.Errorf("%s exists already", to)
}

// rename never overwrites.
func rename(from, to string) error {
	if err := vacant(from, to); err != nil {
		return err
	} else if err := os.Rename(from, to); err != nil {
		return named("cannot move "+from+" to "+to, err)
	}
	return nil
}

func moveWithMeta(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return named(filepath.Dir(to), err)
	}
	meta := ""
	entries, _ := os.ReadDir(filepath.Dir(from))
	for _, e := range entries {
		if strings.EqualFold(e.Name(), filepath.Base(from)+assets.MetaSuffix) {
			meta = filepath.Join(filepath.Dir(from), e.Name())
		}
	}
	if err := rename(from, to); err != nil || meta == "" {
		return err
	}
	if err := rename(meta, to+assets.MetaSuffix); err != nil {
		return errors.Join(err, rename(to, from))
	}
	return nil
}

// usersOf returns the text files whose references a move could break.
func (t *tool) usersOf(library *assets.Library, root string, files []assets.File, old string) (users []string) {
	var texts []string
	for _, f := range files {
		start := project.Head(filepath.Join(root, f.Path))
		if !bytes.Contains(start, []byte{0}) || bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")) {
			texts = append(texts, f.Path)
		}
	}
	for i, x := range t.examineAll(library.Examine, texts) {
		if slices.ContainsFunc(x.needs, func(needed string) bool { return under(needed, old) || under(texts[i], old) }) {
			users = append(users, texts[i])
		}
	}
	return users
}

// recheck warns of references that no UUID can keep: a path from a file that has moved, or one that an asset had between two moves.
func (t *tool) recheck(root string, users []string, old, fresh string) error {
	library, err := t.library(root)
	if err != nil {
		return err
	}
	for i, name := range users {
		if under(name, old) {
			users[i] = path.Join(fresh, name[len(old):])
		}
	}
	r := t.report(root)
	for _, x := range t.examineAll(library.Examine, users) {
		r.add(x.err)
	}
	if r.errors > 0 {
		return errors.New("the move is done, but the references above could not follow it; edit them")
	}
	return nil
}
