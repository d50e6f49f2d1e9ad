package graph

import (
	"fmt"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/graph/internal/compile"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A Source is a graph's asset.
type Source struct {
	file *compile.File
	// program is nil for one that was made in Go.
	program *ir.Program
}

// Named returns the handle of the graph at a path, or of one that was added under a name.
func Named(path string) assets.Handle[Source] { return assets.Named[Source](path) }

// Compile reads a graph's text, for assets.Of.Add. Its nodes are checked when an entity first runs it, since that takes a registry.
func Compile(name, text string) (*Source, error) {
	file, err := compile.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	return &Source{file: file}, nil
}

func (l *language) loader(library *assets.Library) assets.Loader[Source] {
	load := func(from *assets.Loading) (*Source, error) {
		file, err := compile.Parse(from.Path, from.Data)
		if err != nil {
			return nil, err
		}
		program, err := compile.Compile(file, l.registry)
		if err != nil {
			return nil, err
		}
		for _, warning := range program.Warnings {
			from.Warn(warning)
		}
		warned := map[ir.Asset]bool{}
		for _, a := range program.Assets {
			// It is no error, since a game can add an asset of that name.
			if _, err := library.Find(a.Path); err != nil && !warned[a] {
				warned[a] = true
				from.Warn(&document.Error{File: from.Path, Line: a.Line, Err: err})
			}
		}
		return &Source{file, program}, nil
	}
	return assets.Loader[Source]{Name: "graph", Files: []string{"*.graph.json"}, Load: load, Inspect: inspect}
}

var hookNames = [...]string{
	script.Start: "start", script.Update: "update", script.Destroy: "destroy", script.Collide: "collide", script.Separate: "separate",
	script.Paused: "paused", script.On: "on ", script.OnAny: "on any ", script.Step: "",
}

func inspect(_ *assets.Loading, s *Source) (any, error) {
	facts := struct {
		Nodes      int      `json:"nodes"`
		Hooks      []string `json:"hooks"`
		Properties []string `json:"properties"`
		State      []string `json:"state"`
		Waits      []string `json:"waits"`
		// Single lists the nodes of the update that cannot run over whole columns.
		Single []string `json:"oneAtATime"`
	}{Nodes: s.file.Nodes}
	for _, h := range s.program.Hooks {
		if facts.Hooks = append(facts.Hooks, hookNames[h.Hook]+h.Event); h.Hook == script.Update {
			facts.Single = singleNodes(s.program, h.Body)
		}
	}
	for _, v := range s.program.Properties {
		facts.Properties = append(facts.Properties, v.Name)
	}
	for _, v := range s.program.State {
		facts.State = append(facts.State, v.Name)
	}
	for _, w := range s.program.Waits {
		facts.Waits = append(facts.Waits, w.Node)
	}
	return facts, nil
}

// Open implements [script.Language].
func (l *language) Open(w *script.World, s *Source) (_ script.Program, err error) {
	if s.file == nil {
		return nil, fmt.Errorf("%s is empty; graph.Compile makes a Source", w.Path())
	}
	program := s.program
	if program == nil {
		if program, err = compile.Compile(s.file, w.Registry()); err != nil {
			return nil, err
		}
	}
	return link(w, program, s.file.Digest, l)
}
