package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft-engine/weft/cmd/internal/project"
)

const untouched = "The game is compiled first, and if anything fails, no file is changed."

func (t *tool) addCommand() *cobra.Command {
	var settings []string
	c := &cobra.Command{
		Use:   "add PACKAGE...",
		Short: "Link packages into the game",
		Long: "Add packages to " + project.FileName + ", and write " + project.LinkFile + " again. A package is one of the engine's by its name,\n" +
			"an import path with an optional @version, or a folder. It has a type called Package.\n" + untouched,
		Example: "  weft add light particles\n  weft add window --set width=960 --set height=540\n" +
			"  weft add github.com/ann/fog@v1.2.0\n  weft add ./enemies ../fog",
		Args:              cobra.MinimumNArgs(1),
		SuggestFor:        []string{"install", "get"},
		ValidArgsFunction: completeUnlisted,
		RunE: func(_ *cobra.Command, args []string) error {
			options, err := readOptions(settings)
			if err == nil && len(options) > 0 && len(args) > 1 {
				err = errors.New("--set is for one package at a time")
			}
			if err != nil {
				return usageError{err}
			}
			return t.add(args, options)
		},
	}
	c.Flags().StringArrayVar(&settings, "set", nil, "set an option of the package, as `NAME=VALUE`: JSON, or else plain text")
	_ = c.RegisterFlagCompletionFunc("set", cobra.NoFileCompletions)
	return c
}

func readOptions(settings []string) (options []project.Option, err error) {
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("--set takes NAME=VALUE, and not %q", setting)
		} else if !json.Valid([]byte(value)) {
			value = project.Quoted(value)
		}
		options = append(options, project.Option{Name: name, JSON: value})
	}
	return options, nil
}

// change has edit work on a draft, and commits that.
func change(g project.Go, game *project.Project, edit func(*project.Draft) error) error {
	d, err := game.Draft(g)
	if err != nil {
		return err
	}
	defer d.Close()
	if err := edit(d); err != nil {
		return err
	}
	return d.Commit()
}

func (t *tool) add(args []string, options []project.Option) error {
	game, err := project.Open(".")
	if err != nil {
		return err
	} else if offer, ok := project.Offered(args[0]); ok && !game.Links() {
		return fmt.Errorf("this game's main is written by hand, with no list in a %s: import %q, and give %s.Package{} to core.Main",
			project.FileName, offer.Path, offer.Name)
	}
	var said strings.Builder
	err = t.withGo("compiling", func(g project.Go) error {
		return change(g, game, func(d *project.Draft) error {
			for _, arg := range args {
				before := len(d.File.Packages)
				switch name, err := d.Add(arg, options...); {
				case err != nil:
					return err
				case len(d.File.Packages) > before:
					fmt.Fprintln(&said, "added", name)
				case len(options) > 0 || strings.Contains(arg, "@"):
					fmt.Fprintln(&said, "changed", name)
				default:
					fmt.Fprintln(&said, name, "is listed already")
				}
			}
			return nil
		})
	})
	if err == nil {
		fmt.Fprint(t.stdout, &said)
	}
	return err
}

func (t *tool) removeCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "remove PACKAGE...",
		Aliases:           []string{"rm"},
		Short:             "Take packages out of the game",
		Long:              "Take packages off the list in " + project.FileName + ", and write " + project.LinkFile + " again. Their own files stay.\n" + untouched,
		Example:           "  weft remove light\n  weft remove github.com/ann/fog ./enemies",
		Args:              cobra.MinimumNArgs(1),
		SuggestFor:        []string{"delete", "uninstall"},
		ValidArgsFunction: completeListed,
		RunE:              func(_ *cobra.Command, args []string) error { return t.remove(args) },
	}
}

func (t *tool) remove(args []string) error {
	game, err := project.Open(".")
	if err != nil {
		return err
	}
	var names, linked []string
	err = t.withGo("compiling", func(g project.Go) error {
		err := change(g, game, func(d *project.Draft) error {
			for _, arg := range args {
				name, err := d.Remove(arg)
				if err != nil {
					return err
				}
				names = append(names, name)
			}
			return nil
		})
		if err == nil {
			linked, _ = game.Imports(g) // It is only for a remark.
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		switch offer, ours := project.Offered(name); {
		case slices.Contains(linked, offer.Path) || slices.Contains(linked, name):
			fmt.Fprintf(t.stdout, "removed %s, which stays linked, since other code imports it\n", name)
		case ours || name[0] == '.':
			fmt.Fprintln(t.stdout, "removed", name)
		default:
			fmt.Fprintf(t.stdout, "removed %s; `go mod tidy` drops its module from go.mod, if nothing else uses it\n", name)
		}
	}
	return nil
}

func (t *tool) linkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "link",
		Short:   "Write " + project.LinkFile + " again, after an edit to " + project.FileName,
		Long:    "Fetch what " + project.FileName + " lists, and write " + project.LinkFile + " from it. run and build do this by themselves.\n" + untouched,
		Example: "  weft link && go test ./...",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			game, err := project.Open(".")
			if err != nil {
				return err
			}
			return t.withGo("compiling", game.Link)
		},
	}
}
