package js

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/js/internal/rewrite"
	"github.com/weft-engine/weft/packages/script"
)

// The limits of a script with its modules.
const (
	maxModules     = 256
	maxModuleDepth = 64
	maxTotalBytes  = 4 * script.MaxSourceBytes
)

// Source is a compiled script, with its modules. It never changes, so apps can share it.
type Source struct {
	// files starts with the script.
	files  []*file
	digest uint64
}

type file struct {
	*rewrite.File
	path string
	// modules has a position in the source's files for each of Requires.
	modules []int
}

// Compile makes a script from text, for assets.Of.Add. Errors call it name. It cannot require modules, which only a
// script that is loaded from a file can.
func Compile(name, text string) (*Source, error) {
	return link(assets.Contents{Path: name, Data: []byte(text)}, func(assets.Reference) (assets.Contents, error) {
		return assets.Contents{}, errors.New("a script that is compiled from text has no modules")
	})
}

// A linker compiles a script and the modules that it requires.
type linker struct {
	Source
	read  func(assets.Reference) (assets.Contents, error)
	texts []string
	bytes int
	// open lists the paths of the files that are being linked.
	open []string
}

func link(main assets.Contents, read func(assets.Reference) (assets.Contents, error)) (*Source, error) {
	k := &linker{read: read}
	if err := k.add(main); err != nil {
		return nil, err
	}
	return &Source{k.files, script.Digest(k.texts...)}, nil
}

func (k *linker) add(c assets.Contents) error {
	main := len(k.files) == 0
	text, err := script.Text(c.Path, c.Data)
	if !main && strings.EqualFold(path.Ext(c.Path), ".json") {
		text, err = jsonModule(c)
	}
	if err != nil {
		return err
	}
	if k.bytes += len(text); k.bytes > maxTotalBytes {
		return fmt.Errorf("%s: with this, the script and its modules have more than %d bytes", c.Path, maxTotalBytes)
	}
	f := &file{path: c.Path}
	if f.File, err = rewrite.Compile(c.Path, text, func(f *rewrite.File) bool { return main && isScript(f) }); err != nil {
		return err
	}
	k.files, k.texts, k.open = append(k.files, f), append(k.texts, text), append(k.open, c.Path)
	known := map[string]int{}
	for _, r := range f.Requires {
		if known[r.Text] == 0 {
			if known[r.Text], err = k.require(f, r); err != nil {
				return err
			}
		}
		f.modules = append(f.modules, known[r.Text])
	}
	k.open = k.open[:len(k.open)-1]
	return nil
}

func jsonModule(c assets.Contents) (string, error) {
	v, err := c.Parse()
	if err != nil {
		return "", err
	}
	return "module.exports = " + string(v.AppendJSON(nil)), nil
}

// require returns a module's position in the files.
func (k *linker) require(from *file, r rewrite.Name) (int, error) {
	name := r.Text
	if !slices.Contains([]string{".js", ".cjs", ".json"}, strings.ToLower(path.Ext(name))) {
		name += ".js"
	}
	c, err := k.read(assets.Reference{Path: name, From: from.path})
	index := slices.IndexFunc(k.files, func(f *file) bool { return f.path == c.Path })
	switch first := slices.Index(k.open, c.Path); {
	case err != nil:
	case first >= 0:
		err = fmt.Errorf("modules cannot require each other in a circle: %s → %s", strings.Join(k.open[first:], " → "), c.Path)
	case index >= 0:
		return index, nil
	case len(k.files) > maxModules || len(k.open) > maxModuleDepth:
		err = fmt.Errorf("a script can have %d modules, %d deep", maxModules, maxModuleDepth)
	default:
		index = len(k.files)
		return index, k.add(c)
	}
	return 0, fmt.Errorf("%s:%d: require(%.200s): %w", from.path, r.Line, strconv.Quote(r.Text), err)
}

// hookNames has the global for each script.Hook. No global can have the name that stands for Resume.
func hookNames() []string {
	return []string{
		script.Start: "start", script.Update: "update", script.Destroy: "destroy", script.Collide: "collide", script.Separate: "separate",
		script.On: "on", script.OnAny: "onAny", script.Step: "steps", script.Resume: "", script.Paused: "paused",
	}
}

// isScript tells a script from a module, whose own state and properties mean nothing to the engine.
func isScript(f *rewrite.File) bool {
	return !f.Exports || slices.ContainsFunc(f.Globals, func(g rewrite.Name) bool { return slices.Contains(hookNames(), g.Text) })
}

// placed is an error that starts with a path. It tells the assets so, which would otherwise add one.
type placed struct{ error }

func (p placed) Unwrap() error { return &document.Error{Err: p.error} }

func (l *language) load(loading *assets.Loading) (*Source, error) {
	source, err := link(loading.Contents, loading.Read)
	if err == nil {
		_, err = l.rehearse(source)
	}
	if err != nil {
		return nil, placed{err}
	}
	main := source.files[0]
	for _, g := range main.Globals {
		if hint := nearHook(main, g); hint != "" {
			loading.Warn(&document.Error{File: main.path, Line: g.Line, Err: fmt.Errorf("%s is never used, and is no hook%s", g.Text, hint)})
		}
	}
	return source, nil
}

// nearHook returns a suggestion for a global that looks like a hook that the script lacks.
func nearHook(f *file, g rewrite.Name) string {
	if g.Used || !isScript(f.File) || len(g.Text) < 4 {
		return ""
	}
	all := append(hookNames(), "properties", "state")
	if slices.Contains(all, g.Text) {
		return ""
	}
	missing := slices.DeleteFunc(all, func(name string) bool {
		return slices.ContainsFunc(f.Globals, func(g rewrite.Name) bool { return g.Text == name })
	})
	if hint := schema.Suggest(g.Text, missing); hint != "" {
		return hint
	}
	return schema.Suggest(strings.TrimPrefix(strings.TrimLeft(g.Text, "_"), "on"), missing)
}

// rehearse runs the top level in a machine of its own, with no world.
func (l *language) rehearse(source *Source) (*program, error) {
	m, err := newMachine(l.limits, l.world.Registry(), nil)
	if err != nil {
		return nil, err
	}
	return m.open(source, true)
}

func (l *language) inspect(_ *assets.Loading, source *Source) (any, error) {
	p, err := l.rehearse(source)
	if err != nil {
		return nil, err
	}
	var facts struct {
		Hooks      []string       `json:"hooks"`
		On         []string       `json:"on,omitempty"`
		OnAny      []string       `json:"onAny,omitempty"`
		Steps      []string       `json:"steps,omitempty"`
		Properties map[string]any `json:"properties"`
		State      map[string]any `json:"state"`
		Modules    []string       `json:"modules"`
	}
	defaults := func(list []script.Declared) map[string]any {
		table := map[string]any{}
		for _, d := range list {
			table[d.Name] = d.Default.Any()
		}
		return table
	}
	m := p.manifest
	facts.Hooks, facts.Modules = []string{}, []string{}
	facts.On, facts.OnAny, facts.Steps, facts.Properties, facts.State = m.On, m.OnAny, m.Steps, defaults(m.Properties), defaults(m.State)
	for _, h := range m.Hooks {
		facts.Hooks = append(facts.Hooks, hookNames()[h])
	}
	for _, f := range source.files[1:] {
		facts.Modules = append(facts.Modules, f.path)
	}
	return facts, nil
}
