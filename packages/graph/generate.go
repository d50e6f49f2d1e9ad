package graph

import (
	"encoding/json"
	"fmt"
	"go/format"
	"io"
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/graph/internal/compile"
	"github.com/weft-engine/weft/packages/graph/internal/gogen"
)

// Generate checks the text of a graph's file against a registry, and returns it as the one file of a Go package.
// That has a Package to list, a component Behavior, and New for its defaults. An empty name means the file's.
func Generate(registry *core.Registry, path string, text []byte, packageName string) ([]byte, error) {
	code, err := generate(registry, path, text, packageName)
	if err != nil {
		return nil, err
	}
	return format.Source(code)
}

func generate(registry *core.Registry, path string, text []byte, packageName string) ([]byte, error) {
	file, err := compile.Parse(filepath.ToSlash(path), text)
	if err != nil {
		return nil, err
	}
	program, err := compile.Compile(file, registry)
	if err != nil {
		return nil, err
	}
	return gogen.Generate(program, registry, gogen.Options{Package: packageName})
}

// answer serves --graph-gen, whose value is a JSON list of the file to write, the graph's file and the package's name.
// With no graph it writes the schema. The tool formats the Go, so that a game links no formatter.
func answer(request string, registry *core.Registry) error {
	var asked [3]string
	if err := json.Unmarshal([]byte(request), &asked); err != nil {
		return fmt.Errorf("--graph-gen is for weft gen graph: %w", err)
	}
	result := Schema(registry)
	if asked[1] != "" {
		text, err := os.ReadFile(asked[1])
		if err == nil {
			result, err = generate(registry, asked[1], text, asked[2])
		}
		if err != nil {
			return err
		}
	}
	return atomicfile.Write(asked[0], func(w io.Writer) error {
		_, err := w.Write(result)
		return err
	})
}
