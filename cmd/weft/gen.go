package main

import (
	"bytes"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/gen"
)

// A generation is one run of weft gen, with the flags that its subcommands share.
type generation struct {
	*tool
	// out is the file of --out, and game the Go package of --game. Either can be empty.
	out, game string
}

// subcommands lists what weft gen can write.
func (g *generation) subcommands() []*cobra.Command {
	return []*cobra.Command{
		g.projection("lua", "Write annotations for the Lua language server", (*gen.Registry).Lua),
		g.projection("ts", "Write TypeScript declarations for scripts in JavaScript", (*gen.Registry).TypeScript),
		g.projection("python", "Write a typed Python module over the shared library", (*gen.Registry).Python),
		g.projection("reference", "Write the reference, as Markdown", (*gen.Registry).Reference),
		g.graphCommand(),
	}
}

func (t *tool) genCommand() *cobra.Command {
	g := &generation{tool: t}
	c := &cobra.Command{
		Use:   "gen",
		Short: "Write annotations, bindings, the reference or Go from the registry",
		Args:  graphOrNothing,
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) == 1 {
				return g.graph(args[0], "")
			}
			var names []string
			for _, sub := range c.Commands() {
				names = append(names, sub.Name())
			}
			return usageError{fmt.Errorf("gen needs one of %v", names)}
		},
	}
	c.PersistentFlags().StringVarP(&g.out, "out", "o", "", "write it to `FILE`")
	c.PersistentFlags().StringVar(&g.game, "game", "", "use the registry of the game in the Go package `PKG`")
	c.AddCommand(g.subcommands()...)
	return c
}

func (g *generation) projection(name, short string, project func(*gen.Registry) []byte) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		var description bytes.Buffer
		if err := g.describeTo(&description); err != nil {
			return err
		}
		registry, err := gen.Read(description.Bytes())
		if err != nil {
			return err
		}
		return g.write(project(registry))
	}}
}

// describeTo writes the JSON of --describe: the game's, or else the engine's.
func (g *generation) describeTo(out io.Writer) error {
	built, err := g.buildGame(g.game)
	if err != nil {
		return err
	} else if built != nil {
		command := built.command("--describe")
		command.Stdout, command.Stderr = out, g.stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("--game: %s failed: %w", g.game, err)
		}
		return nil
	}
	app, err := g.app("--describe")
	if err != nil {
		return err
	}
	return app.Registry().Describe(out)
}

// write sends a finished result to the file of --out, atomically, or else to standard output.
func (g *generation) write(result []byte) error {
	fill := func(w io.Writer) error {
		_, err := w.Write(result)
		return err
	}
	if g.out == "" {
		return fill(g.stdout)
	}
	_, err := g.writeFile(g.out, fill)
	return err
}
