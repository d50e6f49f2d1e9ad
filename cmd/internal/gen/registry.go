// Package gen projects a registry, as --describe prints it, into annotations for Lua, declarations for JavaScript, a Python
// module and the reference. Names and docs come from any game, so each output quotes them in its own way.
package gen

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

// A Registry is what a game has registered, less all that is hidden.
type Registry struct {
	packages []*group
	names    names
}

// A group is one package's part of the registry.
type group struct {
	name     string
	entries  []*entry
	commands []*command
	// ident names the type of its namespace.
	ident string
}

// An entry is a component, a resource or an event.
type entry struct {
	Name, Doc, SceneKey              string
	Presentation, Hidden, Privileged bool
	Requires                         []string
	Default                          json.RawMessage
	shape

	kind string
}

// The kinds of entry.
const component, resource, event = "component", "resource", "event"

type command struct {
	Name, Doc                        string
	Deferred, Privileged, ForClients bool
	Args                             []*field
	Result                           *shape

	// args is the struct of Args, and method the name without the package's.
	args   *shape
	method string
}

type shape struct {
	Type                      schema.Kind
	Format, GoType, Recursive string
	Asset                     bool
	Values                    []string
	Length                    *int
	Elem                      *shape
	Fields                    []*field

	// named is set for a struct and an enum. A walk stops there, since shapes can form cycles.
	named *named
}

type field struct {
	Name, Doc        string
	Default          json.RawMessage
	Min, Max         *float64
	Hidden, ReadOnly bool
	shape
}

// Read takes the JSON of --describe.
func Read(description []byte) (*Registry, error) {
	var d struct {
		Version                       int
		Packages                      []struct{ Name string }
		Components, Resources, Events []*entry
		Commands                      []*command
	}
	if err := json.Unmarshal(description, &d); err != nil {
		return nil, fmt.Errorf("the registry's description is not valid: %w", err)
	} else if d.Version != 1 {
		return nil, fmt.Errorf("the registry's description has version %d, and this tool reads version 1", d.Version)
	}
	r := &Registry{names: newNames()}
	for _, p := range d.Packages {
		if !plain(p.Name) {
			return nil, fmt.Errorf("%.60q cannot be a package's name", p.Name)
		}
		r.packages = append(r.packages, &group{name: p.Name, ident: r.names.claim(p.Name + ".Commands")})
	}
	for i, list := range [][]*entry{d.Components, d.Resources, d.Events} {
		for _, e := range list {
			if e == nil || e.Hidden {
				continue
			}
			g, _, err := r.owner(e.Name)
			if err != nil {
				return nil, err
			}
			e.kind, g.entries = []string{component, resource, event}[i], append(g.entries, e)
			r.names.register(e)
		}
	}
	for _, c := range slices.DeleteFunc(d.Commands, func(c *command) bool { return c == nil }) {
		g, method, err := r.owner(c.Name)
		if err != nil {
			return nil, err
		}
		c.args, c.method, g.commands = &shape{Type: schema.Struct, Fields: c.Args}, method, append(g.commands, c)
	}
	return r, r.link()
}

func (r *Registry) owner(name string) (g *group, rest string, err error) {
	owner, rest, _ := strings.Cut(name, ".")
	i := slices.IndexFunc(r.packages, func(g *group) bool { return g.name == owner })
	if i < 0 || !plain(rest) {
		return nil, "", fmt.Errorf("%.60q is not a name in one of the packages", name)
	}
	return r.packages[i], rest, nil
}

func (r *Registry) link() error {
	var errs []error
	for _, g := range r.packages {
		for _, e := range g.entries {
			errs = append(errs, r.names.link(&e.shape, e.Name+".Value", nil))
		}
		for _, c := range g.commands {
			if errs = append(errs, r.names.link(c.args, c.Name+".Args", nil)); c.Result != nil {
				errs = append(errs, r.names.link(c.Result, c.Name+".Result", nil))
			}
		}
	}
	return errors.Join(errs...)
}

// entries returns all of one kind, with or without presentation data, which scripts cannot use.
func (r *Registry) entries(kind string, presentation bool) (list []*entry) {
	for _, g := range r.packages {
		for _, e := range g.entries {
			if e.kind == kind && (presentation || !e.Presentation) {
				list = append(list, e)
			}
		}
	}
	return list
}

// keyed returns what spawn takes under an entry's scene key.
func (e *entry) keyed() *shape {
	if e.Type == schema.Struct && len(e.Fields) == 1 {
		return &e.Fields[0].shape
	}
	return &e.shape
}

// columns returns the path of each number and boolean in a shape. A struct holds itself only through a list or a pointer, where this stops.
func (s *shape) columns(path string) (paths []string) {
	if s.Type == schema.Int || s.Type == schema.Float || s.Type == schema.Bool {
		return []string{path}
	}
	for _, f := range s.Fields {
		paths = append(paths, f.columns(strings.TrimPrefix(path+"."+f.Name, "."))...)
	}
	return paths
}

// about is a command's doc, with what a caller must know.
func (c *command) about() string {
	text := c.Doc
	if c.Deferred {
		text += " It is queued."
	}
	if c.Privileged {
		text += " A script needs a grant for it."
	}
	if c.ForClients {
		text += " A server's clients can call it."
	}
	return text
}

// about is a field's doc, with its range and default.
func (f *field) about() string {
	text := f.Doc
	if bounds := f.bounds(); bounds != "" {
		text += " Range: " + bounds + "."
	}
	if value := shownDefault(f.Default); value != "" {
		text += " Default: " + value + "."
	}
	return text
}

func (f *field) bounds() string {
	switch {
	case f.Min != nil && f.Max != nil:
		return number(*f.Min) + " to " + number(*f.Max)
	case f.Min != nil:
		return number(*f.Min) + " or more"
	case f.Max != nil:
		return number(*f.Max) + " or less"
	}
	return ""
}
