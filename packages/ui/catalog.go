package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// A catalog is the interface's way to the registry's fields and commands. Loaders use only the registry and the theme's
// type, which are fixed before anything is loaded.
type catalog struct {
	registry *core.Registry
	theme    *schema.Type
	monitor  core.Monitor

	world  *archetypes.World
	fields map[string]*field
	grants []string
}

// A field is a path, with the way to its owner's values.
type field struct {
	*path.Path
	text     string
	column   archetypes.Column
	resource unsafe.Pointer
}

// maxFields bounds the cache of paths.
const maxFields = 1 << 16

func (c *catalog) field(text string) (*field, error) {
	if f := c.fields[text]; f != nil {
		return f, nil
	}
	p, err := path.Parse(c.registry, text)
	if err != nil {
		return nil, err
	}
	f := &field{Path: p, text: text}
	if p.Owner.Kind == core.ResourceType {
		f.resource = p.Owner.Resource().Addr().UnsafePointer()
	} else {
		f.column = archetypes.NewColumn(c.world, p.Owner.Type.Go).Presented()
	}
	if len(c.fields) >= maxFields {
		clear(c.fields)
	}
	c.fields[text] = f
	return f, nil
}

// address returns where the field is just now, or nil. A resource's ignores the entity.
func (f *field) address(e archetypes.Entity, write bool) unsafe.Pointer {
	if f.resource != nil {
		return f.In(f.resource)
	}
	return f.In(f.column.Address(e, write))
}

func (c *catalog) command(name string) (*core.CommandInfo, error) {
	name = strings.TrimSpace(name)
	if i := slices.IndexFunc(c.registry.Commands, func(c *core.CommandInfo) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
		return c.registry.Commands[i], nil
	}
	_, err := c.registry.Command(name)
	return nil, path.Blame(c.registry, name, err)
}

// permit says why a simulated widget cannot use something that is privileged.
func (c *catalog) permit(name string) error {
	if owner, _, _ := strings.Cut(name, "."); !slices.Contains(c.grants, owner) {
		return fmt.Errorf("%s is privileged, and this widget is simulated; add %q to ui.Package's Allow, or use a .gui file", name, owner)
	}
	return nil
}

var errNoItem = errors.New(`a path that starts with "." or "#" is for the items of a bound list`)

// absolute returns a path in full. One in a list's item starts from that item's path.
func absolute(text, item string) (string, error) {
	text = strings.TrimSpace(text)
	switch {
	case !strings.HasPrefix(text, ".") && text != "#":
		return text, nil
	case item == "":
		return "", errNoItem
	case text == ".":
		return item, nil
	}
	return item + text, nil
}

// A need is what a binding must be able to do.
type need struct {
	kinds  path.Kind
	writes bool
}

func (n need) check(p *path.Path) error {
	switch {
	case p.Owner.Kind == core.ComponentType && p.Entity == "":
		return fmt.Errorf(`%s is a component, so put an entity's name before it, as in "hero/%[1]s"`, p.Owner.Name)
	case p.Kind&n.kinds == 0:
		return fmt.Errorf("it is %v, and this takes %v", p.Kind, n.kinds)
	case n.writes && p.ReadOnly:
		return errors.New("it is read-only, and this widget would change it")
	}
	return nil
}

// The needs of the bindings other than a widget's value.
var (
	needShown     = need{kinds: path.Scalar | path.List}
	needCondition = need{kinds: ^path.Other}
	needNumber    = need{kinds: path.Number}
	needList      = need{kinds: path.List}
	needPosition  = need{path.Int, true}
)
