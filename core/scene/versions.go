package scene

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// read lays the values of one type over into, which holds its default, and brings them up to the type's version.
func (c *compiler) read(t *Type, into reflect.Value, layers []given) error {
	value := aging{of: t, value: into}
	for i, g := range layers {
		if err := value.reach(g.scope.file.version(t.Name), i == 0); err != nil {
			return g.value.Errorf("%s: %w", t.Name, err)
		}
		c.scope = g.scope
		if err := value.read(g.value, &c.links); err != nil {
			return err
		}
	}
	if len(t.History) == 0 || len(layers) == 0 {
		return nil
	}
	if err := value.upgrade(t.History.Version()); err != nil {
		return layers[0].value.Errorf("%s: %w", t.Name, err)
	}
	into.Set(value.value)
	return nil
}

// An aging is a value on its way to its type's present version. It starts as the present default.
type aging struct {
	of    *Type
	value reflect.Value
	left  archetypes.History
}

func (a *aging) version() int { return a.of.History.Version() - len(a.left) }

// reach makes the value ready for a layer of some version.
func (a *aging) reach(version int, first bool) error {
	left, err := a.of.History.Since(version)
	switch {
	case err != nil && version == 1:
		return fmt.Errorf(`%w (a type that "versions" leaves out has version 1)`, err)
	case err != nil:
		return err
	case !first && version < a.version():
		return fmt.Errorf(`this changes version %d of it, and the prefab has version %d; bring this file up to date, with its "versions"`,
			version, a.version())
	case !first:
		return a.upgrade(version)
	case len(left) > 0:
		if !a.of.codec.Plain() {
			// A migration can change what it is given, which must not be the default's own memory.
			a.value = archetypes.Resolve(a.value, nil)
		}
		a.value, a.left = left.Blank(a.value), left
	}
	return nil
}

func (a *aging) read(from document.Value, links *schema.Links) (err error) {
	t, described := a.of, a.of.Schema
	if len(a.left) > 0 {
		described = t.past[len(t.past)-len(a.left)]
	}
	if t.facts.Key != "" && keyField(described) != nil {
		f := keyField(described)
		err = f.Read(a.value.FieldByIndex(f.Index), from, links)
	} else {
		err = described.Read(a.value, from, links)
	}
	if err == nil {
		return nil
	}
	if err = schema.Within(cmp.Or(t.facts.Key, t.Name), err); len(a.left) == 0 {
		return err
	}
	version := a.version()
	return reword(err, func(cause error) error {
		return fmt.Errorf(`%w (the file's "versions" makes it version %d, and the newest is %d)`, cause, version, t.History.Version())
	})
}

func (a *aging) upgrade(to int) error {
	steps := to - a.version()
	if steps == 0 {
		return nil
	}
	next, err := a.left[:steps].Apply(a.value)
	if err == nil {
		a.value, a.left = reflect.New(next.Type()).Elem(), a.left[steps:]
		a.value.Set(next)
	}
	return err
}
