package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/ship"
)

func (t *tool) buildCommand() *cobra.Command {
	var o ship.Options
	var raw patterns
	arches := []string{"amd64", "arm64"}
	c := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Make a folder that runs a game on another machine",
		Long: "Build the game in DIR, or around the working folder, into a folder that holds all that it needs:\n" +
			"the program, its packed assets, the GPU library and the licence notices.\n" +
			"That folder must be new, empty or an earlier build. If anything fails, it stays as it was.",
		Example: "  weft build\n  weft build --target windows --out dist/windows\n" +
			"  weft build --target web --out site && weft serve site\n  weft build --target server --arch arm64",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(c *cobra.Command, args []string) error {
			switch {
			case !slices.Contains(ship.Targets(), o.Target):
				return usageError{fmt.Errorf("--target: there is no target %q%s", o.Target, project.Hint(o.Target, ship.Targets()))}
			case o.Arch != "" && (o.Target == ship.Web || !slices.Contains(arches, o.Arch)):
				return usageError{errors.New("--arch is amd64 or arm64, and is not for the web")}
			case o.Out == "" && c.Flags().Changed("out"):
				return usageError{errors.New("--out: the path is empty")}
			case o.WGPU != "" && (o.Target == ship.Web || o.Target == ship.Server):
				return usageError{fmt.Errorf("--wgpu: the %s target has no native library", o.Target)}
			}
			return t.build(args, o, raw)
		},
	}
	c.Flags().StringVarP(&o.Target, "target", "t", ship.HostTarget(), "build for `"+strings.Join(ship.Targets(), "|")+"`")
	c.Flags().StringVarP(&o.Out, "out", "o", "", "make the folder `DIR` (default build/TARGET, in the game's folder)")
	c.Flags().StringVar(&o.Arch, "arch", "", "build for `amd64|arm64` (default this machine's, or the usual one of another system)")
	c.Flags().StringVar(&o.WGPU, "wgpu", "", "take wgpu-native from `SOURCE`: the library, its release's archive, or a URL of that")
	c.Flags().StringArrayVar((*[]string)(&raw), "raw", nil, "pack the files that match `PATTERN` without cooking them; can be repeated")
	// These fail only for a flag that does not exist.
	_ = c.RegisterFlagCompletionFunc("target", cobra.FixedCompletions(ship.Targets(), cobra.ShellCompDirectiveNoFileComp))
	_ = c.RegisterFlagCompletionFunc("arch", cobra.FixedCompletions(arches, cobra.ShellCompDirectiveNoFileComp))
	_ = c.MarkFlagDirname("out")
	return c
}

func (t *tool) build(args []string, o ship.Options, raw patterns) (err error) {
	if err := raw.validate("--raw"); err != nil {
		return err
	}
	if o.Project, err = gameIn(args); err != nil {
		return err
	}
	if o.Out == "" {
		o.Out = project.Shown(filepath.Join(o.Project.Dir, "build", o.Target))
	}
	result, err := t.ship(o, raw)
	if err == nil {
		_, err = fmt.Fprintf(t.stdout, "%s: files: %d, bytes: %d, start: %s\n", o.Out, result.Files, result.Bytes, result.Program)
	}
	return err
}

func (t *tool) ship(o ship.Options, raw patterns) (result ship.Result, err error) {
	o.Raw, o.Log, o.Working, o.Prepare = raw.match, t.stderr, t.working, t.linkIfStale(o.Project)
	err = t.untilExit(func(ctx context.Context) (err error) {
		result, err = ship.Build(ctx, o)
		return err
	})
	return result, err
}
