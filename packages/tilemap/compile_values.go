package tilemap

import (
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

// component returns the component that a name such as "physics.Body.kind" starts with, if any, and the path that follows.
func (c *compiler) component(name string, at Place) (*scene.Type, []string, error) {
	parts := strings.Split(name, ".")
	if len(parts) < 2 || parts[0] == "" || parts[1] == "" {
		return nil, nil, nil
	}
	full := parts[0] + "." + parts[1]
	t, err := c.scenes.Component(full)
	switch capital := parts[1][0] >= 'A' && parts[1][0] <= 'Z'; {
	case t != nil:
		c.versions[t.Name] = t.History.Version()
		return t, parts[2:], nil
	case !capital:
	case err != nil:
		return nil, nil, at.Errorf("%w", err)
	default:
		c.warn(full, at.Errorf("%.100s is of a package that is not linked, so it gives no component", full))
	}
	return nil, nil, nil
}

// inside returns the type of a member, or nil if it is not known. The scene's compiler says what is wrong then.
func inside(t *schema.Type, key string) *schema.Type {
	for t != nil && t.Kind == schema.Optional {
		t = t.Elem
	}
	switch {
	case t == nil:
		return nil
	case t.Kind == schema.Any:
		return t
	case t.Kind == schema.Struct && t.Field(key) != nil:
		return t.Field(key).Type
	}
	return t.Elem
}

// assign puts a value at a path of fields.
func (c *compiler) assign(n *node, t *schema.Type, path []string, v schema.Value, at Place) {
	for _, key := range path[:min(len(path), schema.MaxDepth)] {
		n, t = n.member(key, at), inside(t, key)
	}
	structured := t != nil && t.Kind == schema.Struct
	switch {
	case structured && v.Kind == schema.TableValue:
		for _, item := range v.Items {
			c.assign(n, t, strings.Split(item.Key, "."), item, at)
		}
	case structured && (v.Kind == schema.BoolValue && v.Number != 0 || v.Kind == schema.TextValue && v.Text == ""):
		// The property only asks for the component.
		n.json = ""
	case structured && v.Kind == schema.BoolValue && len(path) == 0:
		n.json = "null"
	default:
		n.json = c.json(v, t, at)
	}
}

// json writes a value for a field of a type, or with none for a [schema.Value].
func (c *compiler) json(v schema.Value, t *schema.Type, at Place) string {
	for t != nil && t.Kind == schema.Optional {
		t = t.Elem
	}
	kind := schema.Any
	if t != nil {
		kind = t.Kind
	}
	switch v.Kind {
	case schema.BoolValue:
		return strconv.FormatBool(v.Number != 0)
	case schema.NumberValue:
		if kind == schema.Enum && v.Number >= 0 && v.Number < float64(len(t.Values)) && v.Number == float64(int(v.Number)) {
			return quote(t.Values[int(v.Number)])
		}
		return strconv.FormatFloat(v.Number, 'f', -1, 64)
	case schema.TextValue:
		// Editors have no way to write a list of points, say, but as text.
		if kind != schema.Any && kind != schema.String && kind != schema.Enum && kind != schema.Entity {
			if parsed, err := document.Parse(at.File, []byte(v.Text)); err == nil {
				return string(parsed.AppendJSON(nil))
			}
		}
		return quote(v.Text)
	case schema.EntityValue:
		return c.reference(int(v.Entity), kind, at)
	case schema.ListValue, schema.TableValue:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			if items[i] = c.json(item, inside(t, item.Key), at); v.Kind == schema.TableValue {
				items[i] = quote(item.Key) + ":" + items[i]
			}
		}
		if v.Kind == schema.TableValue {
			return "{" + strings.Join(items, ",") + "}"
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	return "null"
}

func (c *compiler) reference(id int, kind schema.Kind, at Place) string {
	switch {
	case id == 0:
		return "null"
	case !c.ids[id]:
		c.loading.Warn(at.Errorf("a property refers to object %d, which the level does not have", id))
		return "null"
	case kind == schema.Any:
		return `{"$entity":` + strconv.Itoa(id) + "}"
	}
	return strconv.Itoa(id)
}
