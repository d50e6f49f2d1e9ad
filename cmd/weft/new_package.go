package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/templates"
)

func (t *tool) newPackageCommand() *cobra.Command {
	var module newModule
	var noAdd bool
	c := &cobra.Command{
		Use:   "new-package DIR",
		Short: "Start a package, with a component, a system, a command and a test",
		Long: "Start a package that is named after its folder. In a game with a " + project.FileName + ", it is added to the list.\n" +
			"Outside any Go module, or with --module, it is a module of its own, for others to use.",
		Example:           "  weft new-package tides\n  weft new-package foes/bosses --no-add\n  weft new-package ../fog --module github.com/ann/fog",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeOneFolder,
		RunE:              func(_ *cobra.Command, args []string) error { return t.newPackage(args[0], module, !noAdd) },
	}
	c.Flags().BoolVar(&noAdd, "no-add", false, "leave the game's list of packages alone")
	module.flags(c)
	return c
}

func packageName(dir string) (string, error) {
	folder := filepath.Base(project.Real(dir))
	name := strings.ToLower(strings.NewReplacer("-", "", ".", "").Replace(folder))
	_, offered := project.Offered(name)
	switch {
	case !regexp.MustCompile(`^[a-z][a-z0-9_]*$`).MatchString(name):
		return "", fmt.Errorf("a package is named after its folder, in ASCII letters, digits and underscores, with a letter first; %q is not", folder)
	case token.IsKeyword(name) || slices.Contains([]string{"main", "init", "internal", "testdata", "vendor", "documentation"}, name) || strings.HasSuffix(name, "_test"):
		return "", fmt.Errorf("%q means something to Go; choose another name", name)
	case offered || name == "core" || name == project.Folder:
		return "", fmt.Errorf("the engine has a package called %s, and a game cannot have two of one name; choose another", name)
	}
	return name, nil
}

func (t *tool) newPackage(dir string, module newModule, add bool) error {
	name, err := packageName(dir)
	if err != nil {
		return usageError{err}
	}
	around := project.ModuleAround(filepath.Dir(project.Real(dir)))
	if around == "" || module.path != "" {
		module.path = cmp.Or(module.path, templates.ModulePath(name))
		engine, err := t.makeModule(dir, module, func(stage string) error { return templates.WritePackage(stage, name) })
		if err == nil {
			fmt.Fprintf(t.stdout, "Made the module %s in %s, with %s. In a game, `weft add` takes that folder.\n", module.path, dir, engine)
		}
		return err
	} else if module.engine != "" {
		return usageError{fmt.Errorf("%s lies in a module, whose go.mod chooses the engine; --engine needs --module", dir)}
	}

	game, err := project.Open(".")
	if add && err != nil && !errors.Is(err, project.ErrNoGame) {
		return err
	}
	add = add && err == nil && game.Links() && project.Real(game.Module) == around
	if add && slices.ContainsFunc(game.File.Names(), func(listed string) bool { return filepath.Base(listed) == name }) {
		return fmt.Errorf("the game has a package called %s already; choose another name", name)
	}
	err = t.withGo("compiling", func(g project.Go) error {
		undo, err := place(dir, func() error { return templates.WritePackage(dir, name) })
		if err != nil || !add {
			return err
		}
		err = change(g, game, func(d *project.Draft) error {
			_, err := d.Add(project.Real(dir))
			return err
		})
		if err != nil {
			undo()
		}
		return err
	})
	if err == nil && add {
		fmt.Fprintf(t.stdout, "Made the package %s in %s, and added it to %s.\n", name, dir, project.FileName)
	} else if err == nil {
		fmt.Fprintf(t.stdout, "Made the package %s in %s. A game uses it by listing %[1]s.Package{}.\n", name, dir)
	}
	return err
}
