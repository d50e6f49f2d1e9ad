package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft-engine/weft/cmd/internal/project"
)

func completeOneFolder(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// listedHere is empty outside a game, and in one whose project file is broken.
func listedHere() []string {
	if game, err := project.Open("."); err == nil && game.Links() {
		return game.File.Names()
	}
	return nil
}

func completeUnlisted(_ *cobra.Command, args []string, start string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if strings.HasPrefix(start, ".") || strings.HasPrefix(start, "/") {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	taken := append(listedHere(), args...)
	for _, offer := range project.Catalog() {
		if strings.HasPrefix(offer.Name, start) && !slices.Contains(taken, offer.Name) {
			names = append(names, cobra.CompletionWithDesc(offer.Name, offer.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func completeListed(_ *cobra.Command, args []string, start string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(listedHere(), func(name string) bool {
		return !strings.HasPrefix(name, start) || slices.Contains(args, name)
	}), cobra.ShellCompDirectiveNoFileComp
}
