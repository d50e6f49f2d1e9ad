package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// A generation is one run of weft gen, with the flags that its subcommands share.
type generation struct {
	*tool
	// out is the file of --out, and game the Go package of --game. Either can be empty.
	out, game string
}

// subcommands lists what weft gen can write.
func (g *generation) subcommands() []*cobra.Command {
	return []*cobra.Command{}
}

func (t *tool) genCommand() *cobra.Command {
	g := &generation{tool: t}
	c := &cobra.Command{
		Use:   "gen",
		Short: "Write annotations, bindings, the reference or Go from the registry",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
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
