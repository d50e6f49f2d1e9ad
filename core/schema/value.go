package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
)

// A ValueKind says what a [Value] holds.
type ValueKind uint8

// The kinds of value.
const (
	NoValue ValueKind = iota
	BoolValue
	NumberValue
	TextValue
	EntityValue
	ListValue
	TableValue
)

// String returns the kind's name in scripts.
func (k ValueKind) String() string {
	return [...]string{"nothing", "boolean", "number", "string", "entity", "list", "table"}[min(k, TableValue)]
}

// A Value is data whose shape is known only at run time, such as a script's. It is plain data, so it can be a component's
// field. Files hold it as any JSON, with an entity as {"$entity": reference}. Where a table is read over a table, the keys
// that are left out stay, and null removes one.
//
// Values share their Items, so replace those rather than change them.
type Value struct {
	Kind ValueKind
	// Number is 1 or 0 for true or false.
	Number float64
	Entity archetypes.Entity
	Text   string
	// Items holds a list's items, or a table's in the order of their keys.
	Items []Value
	// Key is the value's own, in a table.
	Key string
}

const entityKey = "$entity"

// ValueOf converts what [Type.Assign] takes, entities, and Values. It panics on anything else.
func ValueOf(data any) Value {
	v, err := valueOf(data, 0)
	if err != nil {
		panic(fmt.Errorf("schema.ValueOf: %w", err))
	}
	return v
}

func valueOf(data any, depth int) (v Value, err error) {
	if depth >= MaxDepth {
		return v, errTooDeep
	}
	switch data := data.(type) {
	case nil:
	case Value:
		v = data
	case bool:
		if v.Kind = BoolValue; data {
			v.Number = 1
		}
	case string:
		v = Value{Kind: TextValue, Text: data}
	case json.Number:
		v.Kind = NumberValue
		v.Number, err = strconv.ParseFloat(data.String(), 64)
	case archetypes.Entity:
		v = Value{Kind: EntityValue, Entity: data}
	case []any:
		v = Value{Kind: ListValue, Items: make([]Value, len(data))}
		for i := 0; i < len(data) && err == nil; i++ {
			v.Items[i], err = valueOf(data[i], depth+1)
		}
	case map[string]any:
		if reference, ok := data[entityKey]; ok && len(data) == 1 {
			v.Kind = EntityValue
			return v, (&Type{Kind: Entity, Go: reflect.TypeOf(v.Entity)}).assign(reflect.ValueOf(&v.Entity).Elem(), reference, depth)
		}
		v.Kind = TableValue
		for _, key := range slices.Sorted(maps.Keys(data)) {
			item, err := valueOf(data[key], depth+1)
			if item.Key = key; err != nil {
				return v, within(key, err)
			}
			v.Items = append(v.Items, item)
		}
	default:
		if !isNumber(reflect.ValueOf(data)) {
			return v, fmt.Errorf("a %T cannot be a value", data)
		}
		v = Value{Kind: NumberValue, Number: asFloat(reflect.ValueOf(data))}
	}
	return v, err
}

// Any returns the value as [Type.Assign] takes it, with an archetypes.Entity for an entity.
func (v Value) Any() any {
	switch v.Kind {
	case BoolValue:
		return v.Number != 0
	case NumberValue:
		return v.Number
	case TextValue:
		return v.Text
	case EntityValue:
		return v.Entity
	case ListValue:
		list := make([]any, len(v.Items))
		for i, item := range v.Items {
			list[i] = item.Any()
		}
		return list
	case TableValue:
		table := make(map[string]any, len(v.Items))
		for _, item := range v.Items {
			table[item.Key] = item.Any()
		}
		return table
	}
	return nil
}

// Member returns a table's value for a key, which is of kind NoValue if there is none.
func (v *Value) Member(key string) Value {
	if i, found := v.search(key); found && v.Kind == TableValue {
		return v.Items[i]
	}
	return Value{}
}

func (v *Value) search(key string) (int, bool) {
	return slices.BinarySearchFunc(v.Items, key, func(item Value, key string) int { return strings.Compare(item.Key, key) })
}

// Over returns the table that v makes when it is read over another, or just v unless both are tables.
func (v Value) Over(old Value) Value {
	if v.Kind != TableValue || old.Kind != TableValue {
		return v
	}
	merged := Value{Kind: TableValue, Items: slices.Concat(v.Items, old.Items)}
	merged.Sort()
	merged.Items = slices.CompactFunc(merged.Items, func(a, b Value) bool { return a.Key == b.Key })
	merged.Items = slices.DeleteFunc(merged.Items, func(item Value) bool { return item.Kind == NoValue })
	return merged
}

// Sort puts a table's items in the order of their keys.
func (v *Value) Sort() {
	if items := v.Items; len(items) > 1 {
		sort.SliceStable(items, func(i, j int) bool { return items[i].Key < items[j].Key })
	}
}

func setValue(into reflect.Value, v Value) {
	old := into.Addr().Interface().(*Value)
	*old = v.Over(*old)
}

func (l *Links) value(from document.Value, depth int) (v Value, at document.Value, err error) {
	reference := from.Member(entityKey)
	switch kind := from.Kind(); {
	case depth >= MaxDepth:
		return v, from, errTooDeep
	case kind == document.Object && reference.Kind() != document.Absent && from.Len() == 1:
		v.Kind = EntityValue
		at, err = l.read(&Type{Kind: Entity, Go: reflect.TypeOf(v.Entity)}, reflect.ValueOf(&v.Entity).Elem(), reference, depth)
	case kind == document.Object:
		v.Kind = TableValue
		for key, member := range from.Members() {
			item, at, err := l.value(member, depth+1)
			if item.Key = strings.Clone(key); err != nil {
				return v, at, within(key, err)
			}
			v.Items = append(v.Items, item)
		}
		v.Sort()
		for i := 1; i < len(v.Items); i++ {
			if key := v.Items[i].Key; key == v.Items[i-1].Key {
				return v, from.Member(key), within(key, errTwice)
			}
		}
	case kind == document.List:
		v = Value{Kind: ListValue, Items: make([]Value, from.Len())}
		for i, item := range from.Items() {
			if v.Items[i], at, err = l.value(item, depth+1); err != nil {
				return v, at, within(strconv.Itoa(i), err)
			}
		}
	default:
		if v, err = valueOf(from.Any(), depth); err != nil {
			return v, from, fmt.Errorf("%.40s is too large", from.Text())
		}
		v.Text = strings.Clone(v.Text)
	}
	return v, at, err
}

func (w *Writer) dynamic(v Value, depth int) error {
	switch v.Kind {
	case BoolValue:
		w.Bytes = strconv.AppendBool(w.Bytes, v.Number != 0)
	case NumberValue:
		w.float(v.Number, 64)
	case TextValue:
		w.Text(v.Text)
	case EntityValue:
		w.Raw(`{"` + entityKey + `": `)
		w.entity(v.Entity)
		w.Raw("}")
	case ListValue, TableValue:
		if depth >= MaxDepth {
			return errTooDeep
		}
		brackets := "[]"
		if v.Kind == TableValue {
			brackets = "{}"
		}
		w.Raw(brackets[:1])
		for i, item := range v.Items {
			if i > 0 {
				w.Raw(", ")
			}
			if v.Kind == TableValue {
				w.Text(item.Key)
				w.Raw(": ")
			}
			if err := w.dynamic(item, depth+1); err != nil {
				return err
			}
		}
		w.Raw(brackets[1:])
	default:
		w.Raw("null")
	}
	return nil
}
