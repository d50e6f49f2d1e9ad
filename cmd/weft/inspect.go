package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/packages/sprite/imagefacts"
)

func (t *tool) inspectCommand() *cobra.Command {
	var root string
	c := &cobra.Command{
		Use:   "inspect FILE [ASSET]",
		Short: "Load a file as the engine does, and print what it holds as JSON",
		Long: "Load a file with the engine's own loader, and print what it found as one JSON object.\n" +
			"FILE can also be a pack, a cooked file, a .meta file, a saved game or a recording. ASSET is a path inside a pack.",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error { return t.inspect(root, args) },
	}
	defineRoot(c, &root)
	return c
}

func (t *tool) inspect(root string, args []string) (err error) {
	file := args[0]
	if root == "" {
		root = t.rootFor(file)
	}
	var found facts
	r := t.report(root)
	if len(args) == 1 {
		found, err = t.factsOf(file, r)
	} else if r.root = file; project.IsPack(file) {
		found, err = t.packedFacts(args[1], r)
	} else {
		return usageError{fmt.Errorf("inspect takes one file, or a pack and a path inside it, and %s is no pack", file)}
	}
	if r.add(err); r.errors > 0 {
		return fmt.Errorf("%s cannot be loaded", strings.Join(args, ": "))
	}
	return printFacts(t.stdout, found)
}

// rootFor returns the asset folder around a file. With none, it is the nearest folder that the file's "../" paths stay in.
func (t *tool) rootFor(file string) string {
	const mostLevels = 8
	own, found := project.Around(filepath.Dir(file))
	if found || project.IsPack(file) {
		return own
	}
	for root, level := own, 0; level <= mostLevels; root, level = filepath.Join(root, ".."), level+1 {
		_, err := t.factsOf(file, &report{out: io.Discard, root: root, seen: map[string]bool{}})
		if err == nil || !strings.Contains(err.Error(), "leads out of the asset folder") {
			return root
		}
	}
	return own
}

// factsOf describes a file on disk, whose references are looked for in the report's folder. The report gets its warnings.
func (t *tool) factsOf(file string, r *report) (facts, error) {
	if project.IsPack(file) {
		return t.packFacts(file)
	}
	if strings.HasSuffix(strings.ToLower(file), assets.MetaSuffix) {
		id, err := readMeta(file, file)
		if err != nil {
			return nil, err
		}
		return factsFrom(map[string]any{"kind": "meta", "id": id.String()})
	}
	for _, format := range ownFormats() {
		if bytes.HasPrefix(project.Head(file), []byte(format.start)) {
			return format.facts(file)
		}
	}
	data, err := readFile(file, assets.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	name, within := project.Inside(r.root, file)
	if !within {
		name = filepath.Base(file)
	}
	return t.assetFacts(name, data, r)
}

// packedFacts describes an asset of the report's pack.
func (t *tool) packedFacts(name string, r *report) (facts, error) {
	library, err := t.library(r.root)
	if err != nil {
		return nil, err
	}
	f, err := library.Find(name)
	if err != nil {
		return nil, named(r.root, err)
	}
	p, err := pack.Open(r.root)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	data, err := p.ReadFile(f.Path)
	if err != nil {
		return nil, named(f.Path, err)
	}
	return t.assetFacts(f.Path, data, r)
}

// assetFacts loads data as the asset at a path, in the report's folder or pack.
func (t *tool) assetFacts(name string, data []byte, r *report) (facts, error) {
	library, err := t.library(r.root)
	if err != nil {
		return nil, err
	}
	var header *cooked.File
	source, names := data, []string{name}
	if cooked.Is(data) {
		if header, err = cooked.Read(data); err != nil {
			return nil, named(name, err)
		}
		source, _ = header.Section(cooked.Data)
		names = append(names, path.Join(path.Dir(name), path.Base(header.Path)))
	}
	if isImage(source) {
		names = nil
	}
	guess, unparsed := guessName(name, source)
	for _, as := range append(names, guess) {
		if as == "" {
			continue
		}
		x, err := examineAs(library, name, as, data, r.verifies)
		if err != nil {
			return nil, err
		} else if x.Kind == "" {
			continue
		}
		r.add(x.Warnings...)
		found, err := x.Inspect()
		if x.Kind == imageKind {
			found, err = imagefacts.Of(data)
		} else if found == nil {
			found = map[string]any{"kind": x.Kind}
		}
		if err != nil {
			return nil, err
		} else if len(x.Needs) == 0 {
			return factsFrom(found, cookedFacts(header))
		}
		return factsFrom(map[string]any{"needs": x.Needs}, found, cookedFacts(header))
	}
	switch {
	case header != nil:
		return factsFrom(cookedFacts(header))
	case len(data) == 0:
		return nil, named(name, errors.New("the file is empty"))
	case unparsed != nil:
		return nil, unparsed
	}
	return nil, named(name, errors.New("weft has no loader for this kind of file; it reads "+readable))
}

// examineAs loads data with the loader that another name would get. Problems still give its own name.
func examineAs(library *assets.Library, name, as string, data []byte, verify bool) (*assets.Examined, error) {
	library.Mount(fstest.MapFS{as: {Data: data}})
	examine := library.Examine
	if verify {
		examine = library.Verify
	}
	x, err := examine(as)
	if as == name {
		return x, err
	} else if err != nil {
		return nil, renamed(err, as, name)
	}
	for i, warning := range x.Warnings {
		x.Warnings[i] = renamed(warning, as, name)
	}
	return x, nil
}

func renamed(problem error, from, to string) error {
	if several, ok := problem.(interface{ Unwrap() []error }); ok {
		var each []error
		for _, one := range several.Unwrap() {
			each = append(each, renamed(one, from, to))
		}
		return errors.Join(each...)
	}
	if warning, ok := errors.AsType[assets.Warning](problem); ok {
		return assets.Warning{Err: renamed(warning.Err, from, to)}
	}
	return errors.New(strings.ReplaceAll(problem.Error(), from, to))
}
