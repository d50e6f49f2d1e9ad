package gobuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Package is a part of what "go list" says of one.
type Package struct {
	ImportPath, Name, Dir     string
	Standard                  bool
	Imports, CgoFiles         []string
	EmbedPatterns, EmbedFiles []string
	Module                    *Module
	Error                     *struct{ Err string }
}

// A Module is a part of what "go list" says of one. Dir is empty if it is vendored.
type Module struct {
	Path, Version, Dir, GoMod string
	Main                      bool
	Replace                   *Module
}

// Local reports whether the module is a folder that people edit, rather than a download.
func (m *Module) Local() bool {
	return m != nil && m.Dir != "" && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

// Root returns the folder of the package's module, even if that is vendored.
func (p Package) Root() string {
	if p.Module.Dir != "" {
		return p.Module.Dir
	}
	return strings.TrimSuffix(p.Dir, filepath.FromSlash(strings.TrimPrefix(p.ImportPath, p.Module.Path)))
}

// A Program is all the packages that a main package links, with that one last.
type Program []Package

// Main returns the main package.
func (p Program) Main() Package { return p[len(p)-1] }

// Links reports whether the program has a package of the engine, such as "render/gpu".
func (p Program) Links(name string) bool {
	return slices.ContainsFunc(p, func(pkg Package) bool { return pkg.ImportPath == Engine+"/"+name })
}

// List returns the program's packages. Those that are missing or do not compile are listed too, as far as they are known.
func (g Go) List(ctx context.Context) (Program, error) {
	const fields = "ImportPath,Name,Dir,Standard,Imports,CgoFiles,EmbedPatterns,EmbedFiles,Module,Error"
	out, err := g.output(ctx, slices.Concat([]string{"list", "-e", "-deps", "-buildvcs=false", "-json=" + fields}, g.tags(), []string{"."})...)
	if err != nil {
		return nil, err
	}
	var program Program
	for in := json.NewDecoder(bytes.NewReader(out)); in.More(); {
		var p Package
		if err := in.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		program = append(program, p)
	}
	if len(program) == 0 {
		return nil, fmt.Errorf("%s has no Go package", g.Dir)
	}
	switch main := program.Main(); {
	case main.Error != nil && (main.Module == nil || main.Name != "main"):
		return nil, errors.New(main.Error.Err)
	case main.Module == nil:
		return nil, fmt.Errorf("%s is in no Go module", g.Dir)
	case main.Name != "main":
		return nil, fmt.Errorf("%s holds package %s, and a game is package main", g.Dir, main.Name)
	}
	return program, nil
}
