package actions

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/actions/internal/playscript"
)

// A condition is a script's question to the world. It can read any registered field, and changes nothing.
type condition struct {
	playscript.Condition
	names  *core.Names
	owner  *core.TypeInfo
	column archetypes.Column
	// path has the index of each field, or the position in each list, on the way from the owner.
	path [][]int
	want reflect.Value
}

func newCondition(written playscript.Condition, w *archetypes.World, registry *core.Registry, names *core.Names) (*condition, error) {
	c := &condition{Condition: written, names: names}
	if c.Path == "" {
		return c, nil
	}
	parts := strings.Split(c.Path, ".")
	var err error
	if c.owner, err = registry.Type(strings.Join(parts[:min(2, len(parts))], ".")); err != nil {
		return nil, err
	}
	switch {
	case c.owner.Kind == core.ComponentType && c.Entity != "":
		c.column = archetypes.NewColumn(w, c.owner.Type.Go)
	case c.owner.Kind == core.ComponentType:
		return nil, fmt.Errorf("%s is a component, so put an entity's name before it", c.owner.Name)
	case c.owner.Kind != core.ResourceType || c.Entity != "":
		return nil, fmt.Errorf("%s is not a component of an entity, or a resource on its own", c.owner.Name)
	}
	t := c.owner.Type
	for _, name := range parts[2:] {
		if t, err = c.enter(t, name); err != nil {
			return nil, fmt.Errorf("%.100s: %w", c.Path, err)
		}
	}
	return c, c.read(t)
}

func (c *condition) enter(t *schema.Type, name string) (*schema.Type, error) {
	if position, err := strconv.ParseUint(name, 10, 31); err == nil && t.Kind == schema.List && !t.Serialized() {
		c.path = append(c.path, []int{int(position)})
		return t.Elem, nil
	}
	if field := t.Field(name); field != nil && !t.Serialized() {
		c.path = append(c.path, field.Index)
		return field.Type, nil
	}
	var known []string
	for _, field := range t.Fields {
		known = append(known, field.Name)
	}
	return nil, fmt.Errorf("unknown field %.60q%s", name, schema.Suggest(name, known))
}

// read makes the value that is wanted one of the field's type.
func (c *condition) read(t *schema.Type) error {
	c.want = reflect.New(t.Go).Elem()
	ordered := c.want.CanInt() || c.want.CanUint() || c.want.CanFloat()
	switch {
	case !ordered && t.Go.Kind() != reflect.Bool && t.Go.Kind() != reflect.String:
		return fmt.Errorf("%s is not a number, a text, a name, or true or false; name one of its fields", c.Path)
	case !ordered && c.Operator != "=" && c.Operator != "!=":
		return fmt.Errorf("%s can only be compared with = or !=", c.Path)
	case t.Asset != nil:
		return errors.New("an asset cannot be compared")
	}
	var data any = c.Value
	if number, err := strconv.ParseFloat(c.Value, 64); err == nil && (t.Kind == schema.Int || t.Kind == schema.Float) {
		data = number
	} else if truth, err := strconv.ParseBool(strings.ToLower(c.Value)); err == nil && t.Kind == schema.Bool {
		data = truth
	}
	if err := t.Assign(c.want, data); err != nil {
		return fmt.Errorf("%s: %w", c.Path, err)
	}
	return nil
}

// value returns the field, or the zero Value if it is not there now.
func (c *condition) value() reflect.Value {
	v := c.owner.Resource()
	if c.Entity != "" {
		e, _ := c.names.Find(core.Name(c.Entity))
		at := c.column.Address(e, false)
		if at == nil {
			return reflect.Value{}
		}
		v = reflect.NewAt(c.owner.Type.Go, at).Elem()
	}
	for _, index := range c.path {
		switch {
		case v.Kind() == reflect.Struct:
			v = v.FieldByIndex(index)
		case index[0] < v.Len():
			v = v.Index(index[0])
		default:
			return reflect.Value{}
		}
	}
	return v
}

func (c *condition) holds() bool {
	if c.Path == "" {
		_, exists := c.names.Find(core.Name(c.Entity))
		return exists == (c.Operator == "exists")
	}
	order := 1
	switch v := c.value(); {
	case !v.IsValid():
		return false
	case v.CanInt():
		order = cmp.Compare(v.Int(), c.want.Int())
	case v.CanUint():
		order = cmp.Compare(v.Uint(), c.want.Uint())
	case v.CanFloat():
		order = cmp.Compare(v.Float(), c.want.Float())
	case v.Equal(c.want):
		order = 0
	}
	if c.Operator == "!=" {
		return order != 0
	}
	return strings.Contains(c.Operator, "<=>"[order+1:order+2])
}

// failure says how things stand instead.
func (c *condition) failure() string {
	if c.Path == "" {
		if c.Operator == "gone" {
			return fmt.Sprintf("%q is still there", c.Entity)
		}
		return fmt.Sprintf("no entity is called %q", c.Entity)
	}
	subject, v := strings.TrimSpace(c.Entity+" "+c.Path), c.value()
	if !v.IsValid() {
		return "there is no " + subject
	}
	now := v.Interface()
	if enum, ok := now.(schema.Enumerated); ok && v.Kind() != reflect.String {
		if i := v.Convert(reflect.TypeFor[int]()).Int(); i >= 0 && int(i) < len(enum.Names()) {
			now = enum.Names()[i]
		}
	}
	return fmt.Sprintf("%s is %v, and not %s %s", subject, now, c.Operator, c.Value)
}
