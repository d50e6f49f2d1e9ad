package scene

import (
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// read lays the values of one type over into, which holds its default, and brings them up to the type's version.
func (c *compiler) read(t *Type, into reflect.Value, layers []given) error {
	var value aging
	for i, g := range layers {
		version := g.scope.file.version(t.Name)
		var err error
		if i == 0 {
			value, err = t.atVersion(version, into)
		} else if version < value.version() {
			err = fmt.Errorf("this changes version %d of it, and the prefab has version %d; bring this file up to date, with its \"versions\"",
				version, value.version())
		} else if _, err = t.History.Since(version); err == nil {
			err = value.upgrade(version)
		}
		if err != nil {
			return g.value.Errorf("%s: %w", t.Name, err)
		}
		described, target := value.described(), value.value
		if c.scope = g.scope; t.Key != "" {
			described, target = keyed(described, target)
		}
		if err := described.Read(target, g.value, &c.links); err != nil {
			if t.Key != "" {
				return schema.Within(t.Key, err)
			} else if len(value.left) > 0 {
				return fmt.Errorf("%w (the file's \"versions\" makes it version %d, and the newest is %d)", schema.Within(t.Name, err), version, t.History.Version())
			}
			return schema.Within(t.Name, err)
		}
	}
	if len(layers) == 0 || len(t.History) == 0 {
		return nil
	}
	if err := value.upgrade(t.History.Version()); err != nil {
		return layers[0].value.Errorf("%s: %w", t.Name, err)
	}
	into.Set(value.value)
	return nil
}

// An aging is a value on its way to its type's present version.
type aging struct {
	of    *Type
	value reflect.Value
	left  archetypes.History
}

// atVersion returns where to read a value of some version. For the present one, that is present itself.
func (t *Type) atVersion(version int, present reflect.Value) (aging, error) {
	left, err := t.History.Since(version)
	if len(left) > 0 {
		present = left.Blank(present)
	}
	return aging{t, present, left}, err
}

func (a *aging) version() int { return a.of.History.Version() - len(a.left) }

func (a *aging) described() *schema.Type {
	if len(a.left) == 0 {
		return a.of.Schema
	}
	return a.of.Past[len(a.of.Past)-len(a.left)]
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

// keep returns a resource's value as text, which outlasts changes to its type.
func (t *Type) keep() (keptValue, error) {
	var w schema.Writer
	err := w.Value(t.Schema, t.Resource)
	return keptValue{t.Name, string(w.Bytes), t.History.Version()}, err
}

// restore undoes keep.
func (t *Type) restore(kept keptValue) error {
	from, err := document.Parse(t.Name, []byte(kept.json))
	if err != nil {
		return err
	}
	present := reflect.New(t.Schema.Go).Elem()
	present.Set(t.Default)
	value, err := t.atVersion(kept.version, present)
	if err == nil {
		err = value.described().Read(value.value, from, nil)
	}
	if err == nil {
		err = value.upgrade(t.History.Version())
	}
	if err == nil {
		t.store(ownCopy(value.value))
	}
	return err
}
