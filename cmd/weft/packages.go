package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/weft-engine/weft/cmd/internal/project"
)

// An offering is a line of weft packages.
type offering struct {
	project.Offer
	Listed bool `json:"listed"`
	Linked bool `json:"linked"`
}

func (t *tool) packagesCommand() *cobra.Command {
	var asJSON, onlyLinked bool
	c := &cobra.Command{
		Use:   "packages [WORD...]",
		Short: "List the engine's packages, and mark those that the game links",
		Long: "List the engine's packages, or those whose name or summary has all the words, with their import paths.\n" +
			"In a game, * marks what " + project.FileName + " lists, and + what is linked because other code imports it.",
		Example:           "  weft packages\n  weft packages tile map\n  weft packages --linked --json",
		SuggestFor:        []string{"list", "search"},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, words []string) error {
			list, err := t.offerings(onlyLinked)
			if err != nil {
				return err
			}
			list = slices.DeleteFunc(list, func(o offering) bool {
				text := strings.ToLower(strings.TrimPrefix(o.Path, project.EngineModule) + " " + o.Name + " " + o.Summary)
				return onlyLinked && !o.Linked || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, strings.ToLower(w)) })
			})
			if len(list) == 0 && len(words) > 0 {
				return fmt.Errorf("no package matches %q", strings.Join(words, " "))
			} else if asJSON {
				return t.printJSON(list)
			}
			t.printOfferings(list, len(words) > 0)
			return nil
		},
	}
	c.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	c.Flags().BoolVar(&onlyLinked, "linked", false, "list only what the game links")
	return c
}

func (t *tool) printJSON(value any) error {
	out := json.NewEncoder(t.stdout)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(value)
}

func (t *tool) offerings(needGame bool) (list []offering, err error) {
	var listed, imported []string
	if game, err := project.Open("."); err == nil {
		if game.Links() {
			listed = game.File.Names()
		}
		err := t.withGo("reading the game's imports", func(g project.Go) (err error) {
			imported, err = game.Imports(g)
			return err
		})
		if err != nil {
			fmt.Fprintln(t.stderr, "warning: what the game imports is not known:", err)
		}
	} else if needGame || !errors.Is(err, project.ErrNoGame) {
		return nil, err
	}
	for _, offer := range project.Catalog() {
		o := offering{Offer: offer, Listed: slices.Contains(listed, offer.Name)}
		o.Linked = o.Listed || slices.Contains(imported, offer.Path)
		list = append(list, o)
	}
	for _, name := range listed {
		if _, ours := project.Offered(name); !ours && name[0] == '.' {
			list = append(list, offering{project.Offer{Name: name, Path: name, Summary: "The game's own."}, true, true})
		} else if !ours {
			list = append(list, offering{project.Offer{Name: name, Path: name, Summary: "Not a part of the engine."}, true, true})
		}
	}
	return list, nil
}

// printOfferings folds long lines only for a terminal, so that grep finds a whole package.
func (t *tool) printOfferings(list []offering, withPaths bool) {
	const indent = 15
	width := 0
	if file, ok := t.stdout.(*os.File); ok {
		width, _, _ = term.GetSize(int(file.Fd()))
	}
	for _, o := range list {
		mark := " "
		if o.Listed {
			mark = "*"
		} else if o.Linked {
			mark = "+"
		}
		line := fmt.Sprintf("%s %-*s", mark, indent-3, o.Name)
		for word := range strings.FieldsSeq(o.Summary) {
			if width > 2*indent && len(line)+len(word) >= width {
				fmt.Fprintln(t.stdout, line)
				line = strings.Repeat(" ", indent-1)
			}
			line += " " + word
		}
		fmt.Fprintln(t.stdout, line)
		if withPaths && o.Path != o.Name {
			fmt.Fprintf(t.stdout, "%*simport %q\n", indent, "", o.Path)
		}
	}
	if slices.ContainsFunc(list, func(o offering) bool { return o.Linked }) {
		fmt.Fprintf(t.stderr, "\n* listed in %s    + linked, since the game's code or another package imports it\n", project.FileName)
	}
}
