package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/packages/graph"
)

func (g *generation) graphCommand() *cobra.Command {
	var name string
	var schema bool
	c := &cobra.Command{
		Use:   "graph FILE",
		Short: "Write a behaviour graph as a Go package",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if file := strings.Join(args, ""); schema == (file == "") {
				return g.graph(file, name)
			}
			return usageError{errors.New("gen graph takes a graph's file, or else --schema")}
		},
	}
	c.Flags().StringVar(&name, "package", "", "call the Go package `NAME`, and not after the file")
	c.Flags().BoolVar(&schema, "schema", false, "write the JSON Schema of graphs instead")
	return c
}

// graphOrNothing lets weft gen take a graph's file in place of a subcommand.
func graphOrNothing(c *cobra.Command, args []string) error {
	if len(args) == 1 && strings.HasSuffix(strings.ToLower(args[0]), ".graph.json") {
		return nil
	}
	return cobra.NoArgs(c, args)
}

// graph writes a graph as Go, or with no file the schema.
func (g *generation) graph(file, name string) error {
	generate := g.engineGraph
	if g.game != "" {
		generate = g.gameGraph
	}
	result, err := generate(file, name)
	if err != nil {
		return err
	}
	return g.write(result)
}

func (g *generation) engineGraph(file, name string) ([]byte, error) {
	app, err := g.app("--describe")
	if err != nil {
		return nil, err
	} else if file == "" {
		return graph.Schema(app.Registry()), nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return graph.Generate(app.Registry(), file, text, name)
}

// gameGraph has the game do the work, since only that knows its Go types.
func (g *generation) gameGraph(file, name string) ([]byte, error) {
	built, err := g.buildGame(g.game)
	if err != nil {
		return nil, err
	}
	if help, _ := built.command("--help").CombinedOutput(); !strings.Contains(string(help), "  --graph-gen ") {
		return nil, fmt.Errorf("--game: %s must list graph.Package", g.game)
	}
	out := filepath.Join(filepath.Dir(built.binary), "graph.txt")
	request, _ := json.Marshal([]string{out, file, name}) // Strings cannot fail.
	command := built.command("--headless", "--frames", "1", "--graph-gen", string(request))
	command.Stderr = g.stderr
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("--game: %s failed: %w", g.game, err)
	}
	result, err := os.ReadFile(out)
	if err != nil || file == "" {
		return result, err
	}
	return format.Source(result)
}
