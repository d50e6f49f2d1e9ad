package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/rerun"
)

func (t *tool) runCommand() *cobra.Command {
	var o rerun.Options
	c := &cobra.Command{
		Use:   "run [DIR] [-- GAME FLAGS]",
		Short: "Run a game, and restart it with its world whenever its code changes",
		Long: "Build the game in DIR, or around the working folder, and run it there. When its Go code changes, build it again\n" +
			"and restart it: entities, resources and the clock go on from where they were.\n" +
			"After a compile error the old game goes on running. After a crash, the next edit starts it again.",
		Example: "  weft run\n  weft run games/moths -- --size 640x360\n  weft run --fresh\n  weft run -- --headless --frames 600 --hash",
		Args: func(c *cobra.Command, args []string) error {
			if own, _ := splitAtDash(c, args); len(own) > 1 {
				return errors.New("run takes one folder; the game's flags go after --")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(c *cobra.Command, args []string) error {
			if args, o.Args = splitAtDash(c, args); !c.Flags().Changed("watch") {
				o.Watch = !hasFlag(o.Args, "frames", "replay", "benchmark", "check", "describe", "scene-schema", "schedule", "help", "h")
			}
			return t.runGame(args, o)
		},
	}
	c.Flags().BoolVar(&o.Watch, "watch", true, "rebuild on each change; off if the game's flags give the run an end, as --frames does")
	c.Flags().BoolVar(&o.Fresh, "fresh", false, "restart with a new world each time, as when working on Startup")
	c.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; the game's own flags go after --, as in: weft run -- --headless", err)
	})
	return c
}

func splitAtDash(c *cobra.Command, args []string) (own, games []string) {
	if dash := c.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// hasFlag reports whether a game's command line has any of some flags.
func hasFlag(args []string, names ...string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		return strings.HasPrefix(arg, "-") && slices.Contains(names, name)
	})
}

func (t *tool) runGame(args []string, o rerun.Options) error {
	p, err := gameIn(args)
	if err != nil {
		return err
	}
	if o.Watch && !o.Fresh && hasFlag(o.Args, "record", "replay") {
		o.Fresh = true
		fmt.Fprintln(t.stderr, "weft: each run starts fresh, since a recording must begin at Startup")
	}
	o.Dir, o.Name, o.Working = p.Dir, p.Name, t.working
	o.Stdin, o.Stdout, o.Stderr = os.Stdin, t.stdout, t.stderr
	o.Extra, o.Prepare = []string{filepath.Join(p.Dir, project.FileName)}, t.linkIfStale(p)
	err = t.untilExit(func(ctx context.Context) error { return rerun.Run(ctx, o) })
	if exit, ok := errors.AsType[*rerun.Exit](err); ok && exit.Status == 2 {
		return usageError{err}
	}
	return err
}

// gameIn returns the game in or around a command's one argument, or the working folder.
func gameIn(args []string) (*project.Project, error) {
	if len(args) == 0 {
		return project.Open(".")
	} else if args[0] == "" {
		return nil, usageError{errors.New("the path is empty")}
	}
	return project.Open(args[0])
}

// linkIfStale returns a function that brings a game's code up to date with its project file, if that has been edited by hand.
func (t *tool) linkIfStale(p *project.Project) func(context.Context, []string) error {
	return func(ctx context.Context, buildFlags []string) error {
		if p.File == nil {
			return nil
		}
		now, err := project.Open(p.Dir)
		if err != nil || !now.Stale() {
			return err
		}
		fmt.Fprintf(t.stderr, "weft: %s has changed, so %s is written again\n", project.FileName, project.LinkFile)
		return now.Link(project.Go{Context: ctx, Log: t.stderr, BuildFlags: buildFlags})
	}
}
