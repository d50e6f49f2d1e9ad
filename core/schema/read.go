package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
)

// Links resolves the references in one file. Where a function is nil, they are read as [Type.Assign] reads them.
type Links struct {
	// Entity returns the entity that a value other than null stands for.
	Entity func(reference document.Value) (archetypes.Entity, error)
	// Asset returns the handle for a path that is not empty, to an asset of the given Go type.
	Asset func(of reflect.Type, path string) (uint64, error)
}

// Read is [Type.Assign] for a value of a file. Links can be nil. Its error is a *[document.Error], with the line of the
// field that is wrong. A field that is given twice, or is unsaved, is an error.
func (t *Type) Read(into reflect.Value, from document.Value, links *Links) error {
	if links == nil {
		links = new(Links)
	}
	if at, err := links.read(t, into, from, 0); err != nil {
		return at.Errorf("%w", err)
	}
	return nil
}

// Read is [Type.Read] for the value of one field, which must be within its bounds.
func (f *Field) Read(into reflect.Value, from document.Value, links *Links) error {
	if err := f.Type.Read(into, from, links); err != nil {
		return err
	}
	if err := f.checkRange(into); err != nil {
		return from.Errorf("%w", err)
	}
	return nil
}

// Within puts a name before the path of the field in an error of [Type.Read].
func Within(name string, err error) error {
	if placed, ok := errors.AsType[*document.Error](err); ok {
		return &document.Error{File: placed.File, Line: placed.Line, Column: placed.Column, Err: within(name, placed.Err)}
	}
	return within(name, err)
}

// read handles containers and the commonest values itself, and leaves the rest, and most errors, to assign.
func (l *Links) read(t *Type, into reflect.Value, from document.Value, depth int) (document.Value, error) {
	switch kind := from.Kind(); {
	case depth >= MaxDepth:
		return from, errTooDeep
	case t.Asset != nil && (kind == document.Null || kind == document.String && from.Text() == ""):
		into.SetZero()
	case t.Asset != nil && kind == document.String && l.Asset != nil:
		handle, err := l.Asset(t.Asset, from.Text())
		into.SetUint(handle)
		return from, err
	case t.serializer != nil:
		at := from
		err := t.throughWire(into, func(wire reflect.Value) (err error) {
			at, err = l.read(t.wire, wire, from, depth+1)
			return err
		})
		return at, err
	case t.Kind == Any:
		v, at, err := l.value(from, depth)
		setValue(into, v)
		return at, err
	case t.Kind == Float && kind == document.Number:
		f, err := strconv.ParseFloat(from.Text(), t.Go.Bits())
		if into.SetFloat(f); err != nil {
			return from, fmt.Errorf("%.40s is too large", from.Text())
		}
	case t.Kind == Int && kind == document.Number && setInteger(into, from.Text()):
	case t.Kind == Bool && kind == document.Bool:
		into.SetBool(from.Text() == "true")
	case t.Kind == String && kind == document.String:
		into.SetString(strings.Clone(from.Text()))
	case t.Kind == Enum && kind == document.String:
		return from, t.assignName(into, from.Text())
	case t.Kind == Entity && kind != document.Null && l.Entity != nil:
		e, err := l.Entity(from)
		into.SetUint(uint64(e))
		return from, err
	case t.Kind == Struct && kind == document.Object:
		return l.fields(t, into, from, depth)
	case t.Kind == Map && kind == document.Object:
		return l.entries(t, into, from, depth)
	case t.Kind == List && kind == document.List:
		return l.items(t, into, from, depth)
	case t.Kind == Optional && kind != document.Null:
		return l.read(t.Elem, t.ownTarget(into), from, depth+1)
	case kind >= document.List:
		return from, fmt.Errorf("expected %s, not %s", wanted(t.Kind), from)
	default:
		return from, t.assign(into, from.Any(), depth)
	}
	return from, nil
}

func setInteger(into reflect.Value, text string) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err == nil && into.CanInt() && !into.OverflowInt(n):
		into.SetInt(n)
	case err == nil && into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return false
	}
	return true
}

var (
	errTwice   = errors.New("it is given twice")
	errUnsaved = errors.New("this field is not kept in files")
)

func (l *Links) fields(t *Type, into reflect.Value, from document.Value, depth int) (document.Value, error) {
	var few [32]bool
	given, i := few[:], 0
	if len(t.Fields) > len(few) {
		given = make([]bool, len(t.Fields))
	}
	for name, value := range from.Members() {
		// Fields mostly come in the order of their declaration.
		if i >= len(t.Fields) || t.Fields[i].Name != name {
			if i = t.fieldIndex(name); i < 0 {
				return value, t.unknownField(name)
			}
		}
		f := &t.Fields[i]
		if given[i] {
			return value, within(f.Name, errTwice)
		} else if !f.Saved {
			return value, within(f.Name, errUnsaved)
		}
		given[i], i = true, i+1
		field := into.FieldByIndex(f.Index)
		at, err := l.read(f.Type, field, value, depth+1)
		if err == nil {
			at, err = value, f.checkRange(field)
		}
		if err != nil {
			return at, within(f.Name, err)
		}
	}
	return from, nil
}

func (l *Links) entries(t *Type, into reflect.Value, from document.Value, depth int) (document.Value, error) {
	into.Set(reflect.MakeMapWithSize(t.Go, from.Len()))
	for name, value := range from.Members() {
		key, elem := reflect.ValueOf(strings.Clone(name)).Convert(t.Go.Key()), reflect.New(t.Elem.Go).Elem()
		if into.MapIndex(key).IsValid() {
			return value, within(name, errTwice)
		}
		if at, err := l.read(t.Elem, elem, value, depth+1); err != nil {
			return at, within(name, err)
		}
		into.SetMapIndex(key, elem)
	}
	return from, nil
}

func (l *Links) items(t *Type, into reflect.Value, from document.Value, depth int) (document.Value, error) {
	if err := t.resize(into, from.Len()); err != nil {
		return from, err
	}
	for i, item := range from.Items() {
		if at, err := l.read(t.Elem, into.Index(i), item, depth+1); err != nil {
			return at, within(strconv.Itoa(i), err)
		}
	}
	return from, nil
}

// Keys returns the members of an object that has some of a fixed set of keys, in their order; the rest are Absent.
// Keys match in any letter case, and one that is unknown or repeated is an error. "$schema" and "$comment" are ignored.
func Keys(object document.Value, what string, keys ...string) ([]document.Value, error) {
	if err := object.Expect(document.Object, what); err != nil {
		return nil, err
	}
	values := make([]document.Value, len(keys))
	for name, value := range object.Members() {
		i := indexFold(keys, name)
		switch {
		case i < 0 && (name == "$schema" || name == "$comment"):
		case i < 0:
			return nil, value.Errorf("%s has the unknown key %.60q%s", what, name, Suggest(name, keys))
		case values[i].Kind() != document.Absent:
			return nil, value.Errorf("%s has %q twice", what, keys[i])
		default:
			values[i] = value
		}
	}
	return values, nil
}

func indexFold(names []string, name string) int {
	for i, known := range names {
		if strings.EqualFold(known, name) {
			return i
		}
	}
	return -1
}

// Locate follows the path of a [FieldError] as far as a value of a file has it, and returns how many steps that took.
func Locate(v document.Value, path []string) (at document.Value, steps int) {
	for _, step := range path {
		next := v.Member(step)
		for key, member := range v.Members() {
			if key == step {
				next = member
			}
		}
		for i, item := range v.Items() {
			if strconv.Itoa(i) == step {
				next = item
			}
		}
		if next.Kind() == document.Absent {
			break
		}
		v, steps = next, steps+1
	}
	return v, steps
}

// At returns one mistake as a [FieldError] for the field that some names and list positions lead to, or nil for nil.
func At(err error, path ...any) error {
	for _, step := range slices.Backward(path) {
		err = within(fmt.Sprint(step), err)
	}
	return err
}
