package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

func (t *tool) schemaCommand() *cobra.Command {
	var out, pkg string
	c := &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenes and prefabs, for an editor",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if out == "" {
				return t.schema(t.stdout, pkg)
			}
			_, err := t.writeFile(out, func(w io.Writer) error { return t.schema(w, pkg) })
			return err
		},
	}
	c.Flags().StringVarP(&out, "out", "o", "", "write it to `FILE`")
	c.Flags().StringVar(&pkg, "game", "", "describe the components of the game in the Go package `PKG`")
	return c
}

func (t *tool) schema(out io.Writer, pkg string) error {
	g, err := t.buildGame(pkg)
	if err != nil {
		return err
	} else if g != nil {
		command := g.command("--scene-schema")
		command.Stdout, command.Stderr = out, t.stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("--game: %s failed: %w", pkg, err)
		}
		return nil
	}
	app, err := t.app("--scene-schema")
	if err != nil {
		return err
	}
	return app.SceneSchema(out)
}
