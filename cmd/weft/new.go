package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/templates"
)

// A newModule is what new and new-package need to know to start a Go module.
type newModule struct{ path, engine string }

func (m *newModule) flags(c *cobra.Command) {
	c.Flags().StringVar(&m.path, "module", "", "the Go module's `PATH` (default example.com/ and the folder's name)")
	c.Flags().StringVar(&m.engine, "engine", "", "use the engine in the checkout `DIR`, or a version such as v1.2.0 (default: that of this tool)")
	_ = c.MarkFlagDirname("engine")
	_ = c.RegisterFlagCompletionFunc("module", cobra.NoFileCompletions)
}

func (t *tool) newCommand() *cobra.Command {
	var module newModule
	var template, name, title, listing string
	var choices []cobra.Completion
	for _, game := range templates.Games() {
		listing += fmt.Sprintf("\n  %-12s%s", game.Name, game.Summary)
		choices = append(choices, cobra.CompletionWithDesc(game.Name, game.Summary))
	}
	c := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a game in a new or empty folder",
		Long:  "Start a game in a Go module of its own, with the engine that this tool was built from.\n\nTemplates:" + listing,
		Example: "  weft new rockets\n" +
			"  weft new hop --template platformer --title \"Hop, Hop!\"\n" +
			"  weft new . --module github.com/ann/rockets --engine ../weft",
		Args:              cobra.ExactArgs(1),
		SuggestFor:        []string{"init", "create"},
		ValidArgsFunction: completeOneFolder,
		RunE: func(_ *cobra.Command, args []string) error {
			dir, folder := args[0], filepath.Base(project.Real(args[0]))
			module.path = cmp.Or(module.path, templates.ModulePath(folder))
			if name == "" {
				if name = folder; project.CheckName(name) != nil {
					name = filepath.Base(templates.ModulePath(folder))
				}
			}
			title = cmp.Or(title, titleOf(folder))
			game, err := templates.Find(template)
			if err := cmp.Or(err, project.CheckName(name), project.CheckTitle(title)); err != nil {
				return usageError{err}
			}
			engine, err := t.makeModule(dir, module, func(stage string) error { return game.Write(stage, module.path, name, title) })
			if err != nil {
				return err
			}
			fmt.Fprintf(t.stdout, "Made %s from the %s template, with %s. To play it:\n\n", dir, game.Name, engine)
			if project.Real(dir) != project.Real(".") {
				fmt.Fprintln(t.stdout, "  cd", shellWord(dir))
			}
			fmt.Fprintln(t.stdout, "  weft run")
			return nil
		},
	}
	c.Flags().StringVarP(&template, "template", "t", templates.Games()[0].Name, "start from the template `NAME`")
	c.Flags().StringVar(&name, "name", "", "the `NAME` of the program's file (default: the folder's)")
	c.Flags().StringVar(&title, "title", "", "the `TEXT` that players see (default: the folder's name, as words)")
	module.flags(c)
	_ = c.RegisterFlagCompletionFunc("template", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	_ = c.RegisterFlagCompletionFunc("name", cobra.NoFileCompletions)
	_ = c.RegisterFlagCompletionFunc("title", cobra.NoFileCompletions)
	return c
}

// titleOf makes "Space Rocks" of space-rocks.
func titleOf(folder string) string {
	words := strings.FieldsFunc(folder, func(c rune) bool { return c == '-' || c == '_' || unicode.IsSpace(c) })
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToTitle(first)) + word[size:]
	}
	return strings.Join(words, " ")
}

func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if regexp.MustCompile(`^[\pL\pN_./-]+$`).MatchString(path) {
		return path
	} else if filepath.Separator == '\\' {
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// makeModule has fill write code into a scratch folder, makes a module of that, and only then copies it to dir.
func (t *tool) makeModule(dir string, m newModule, fill func(stage string) error) (engine project.Engine, err error) {
	if err := unoccupied(dir); err != nil {
		return engine, err
	}
	if m.engine == "" {
		engine, err = project.OwnEngine()
	} else if engine, err = project.ChosenEngine(m.engine); err != nil {
		err = usageError{fmt.Errorf("--engine: %w", err)}
	}
	if err != nil {
		return engine, err
	}
	stage, err := t.scratch()
	if err == nil {
		err = fill(stage)
	}
	if err != nil {
		return engine, err
	}
	err = t.withGo("fetching modules", func(g project.Go) (err error) {
		if engine, err = g.InitModule(stage, m.path, engine); err != nil {
			return err
		} else if _, err := place(dir, func() error { return os.CopyFS(dir, os.DirFS(stage)) }); err != nil {
			return err
		}
		if workspace := g.Workspace(dir); workspace != "" {
			fmt.Fprintf(g.Log, "note: %s governs that folder, so first run: go work use %s\n", workspace, shellWord(dir))
		}
		return nil
	})
	return engine, err
}

// unnoticed reports whether a folder that holds only this still counts as empty.
func unnoticed(e fs.DirEntry) bool { return e.Name() == ".git" || project.IsLitter(e.Name()) }

func unoccupied(dir string) error {
	if dir == "" {
		return usageError{errors.New("the folder's name is empty")}
	} else if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return named(dir, err)
	} else if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is there already, and is no folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return named(dir, err)
	} else if entries = slices.DeleteFunc(entries, unnoticed); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: it has %s; name a new folder, or an empty one", dir, entries[0].Name())
	}
	return nil
}

// place has fill write into an unoccupied folder. If that fails, or the caller calls undo, all is as it was.
func place(dir string, fill func() error) (undo func(), err error) {
	if err := unoccupied(dir); err != nil {
		return nil, err
	}
	var made []string
	for above := project.Real(dir); above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(above); errors.Is(err, fs.ErrNotExist) {
			made = append(made, above)
		}
	}
	err = fill()
	written, _ := os.ReadDir(dir)
	undo = func() {
		for _, e := range slices.DeleteFunc(written, unnoticed) {
			_ = os.RemoveAll(filepath.Join(dir, e.Name()))
		}
		for _, folder := range made {
			_ = os.Remove(folder)
		}
	}
	if err != nil {
		undo()
		return nil, named("cannot write "+dir, err)
	}
	return undo, nil
}
