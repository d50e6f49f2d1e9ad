package tables

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// The limits of a columns file.
const (
	maxColumns     = 2000
	maxColumnDepth = 16
)

// A preset is a default that a columns file gives.
type preset struct {
	typ   *schema.Type
	value document.Value
	path  []string
	index []int
}

// A columnsReader makes a Go type of a columns file, so that its rows are read as a registered type's are.
type columnsReader struct {
	*layout
	catalog *catalog
	errors  []error
	count   int
}

// A spec is the keys of one column.
type spec struct {
	typ, doc, values, table, columns, min, max, preset document.Value
	list, optional, required, unique                   bool
}

func (c *catalog) readColumns(contents assets.Contents) (*layout, error) {
	root, err := contents.Parse()
	if err != nil {
		return nil, err
	} else if err := checkVersion(root); err != nil {
		return nil, err
	}
	members, err := schema.Keys(root, "a columns file", "columns", "key", "version")
	if err != nil {
		return nil, err
	} else if members[0].Kind() == document.Absent {
		return nil, root.Errorf(`a columns file needs "columns"`)
	}
	r := columnsReader{layout: newLayout(), catalog: c}
	if r.row = r.group(members[0], preset{}, true); r.errors != nil {
		return nil, errors.Join(r.errors...)
	}
	if key := members[1]; key.Kind() != document.Absent {
		if f := looseField(r.row, key.Text()); f == nil {
			r.fail(key, []string{key.Text()}, unknownColumn(r.row, key.Text()))
		} else if err := r.setKey(f); err != nil {
			r.fail(key, []string{f.Name}, err)
		}
	}
	r.defaults = reflect.New(r.row.Go).Elem()
	for _, p := range r.presets {
		if err := p.typ.Read(r.defaults.FieldByIndex(p.index), p.value, nil); err != nil {
			r.fail(p.value, p.path, fmt.Errorf("its default: %w", errors.Unwrap(err)))
		}
	}
	return r.layout, errors.Join(r.errors...)
}

func (r *columnsReader) fail(at document.Value, path []string, err error) {
	if placed, ok := errors.AsType[*document.Error](err); ok {
		err = &document.Error{File: placed.File, Line: placed.Line, Err: fmt.Errorf("column %.100q: %w", strings.Join(path, "."), placed.Err)}
	} else {
		err = at.Errorf("column %.100q: %w", strings.Join(path, "."), err)
	}
	if len(r.errors) < maxErrors {
		r.errors = append(r.errors, err)
	}
}

// group makes a struct of some columns. It is direct unless it is inside a list or an optional value.
func (r *columnsReader) group(columns document.Value, outer preset, direct bool) *schema.Type {
	t := &schema.Type{Kind: schema.Struct, Go: reflect.TypeFor[struct{}]()}
	switch r.count += columns.Len(); {
	case columns.Kind() != document.Object || columns.Len() == 0:
		r.errors = append(r.errors, columns.Errorf(`"columns" must be an object with a member for each column, such as "name": "text"`))
		return t
	case r.count > maxColumns || len(outer.path) > maxColumnDepth:
		r.errors = append(r.errors, columns.Errorf("there are more than %d columns, or they nest more than %d deep", maxColumns, maxColumnDepth))
		return t
	}
	// The layout points at the fields, so they must not move.
	t.Fields = make([]schema.Field, 0, columns.Len())
	var fields []reflect.StructField
	for name, value := range columns.Members() {
		i := len(t.Fields)
		here := preset{path: append(slices.Clone(outer.path), name), index: append(slices.Clone(outer.index), i)}
		switch {
		case name == "$comment":
			continue
		case squeezed(name) == "" || strings.Contains(name, ".") || name[0] == '#' || name[0] == '$':
			r.fail(value, here.path, errors.New(`a name has letters or digits, no dot, and no # or $ at its start; "columns" gives a column parts`))
		case looseField(t, name) != nil:
			r.fail(value, here.path, fmt.Errorf("its name is too like %q", looseField(t, name).Name))
		}
		t.Fields = append(t.Fields, schema.Field{Name: strings.Clone(name), Index: []int{i}, Min: math.Inf(-1), Max: math.Inf(1), Saved: true})
		if err := r.column(&t.Fields[i], value, here, direct); err != nil {
			r.fail(value, here.path, err)
			continue
		}
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: t.Fields[i].Type.Go})
	}
	t.Go = reflect.StructOf(fields)
	return t
}

func readSpec(value document.Value) (s spec, err error) {
	if value.Kind() == document.String {
		return spec{typ: value}, nil
	}
	names := []string{"type", "doc", "values", "table", "columns", "min", "max", "default", "list", "optional", "required", "unique"}
	m, err := schema.Keys(value, "it", names...)
	if err != nil {
		return s, err
	}
	s = spec{typ: m[0], doc: m[1], values: m[2], table: m[3], columns: m[4], min: m[5], max: m[6], preset: m[7]}
	for i, flag := range []*bool{&s.list, &s.optional, &s.required, &s.unique} {
		if given := m[8+i]; given.Kind() != document.Absent && given.Kind() != document.Bool {
			return s, given.Expect(document.Bool, strconv.Quote(names[8+i]))
		}
		*flag = m[8+i].Text() == "true"
	}
	return s, nil
}

func (r *columnsReader) column(f *schema.Field, value document.Value, here preset, direct bool) error {
	s, err := readSpec(value)
	if err != nil {
		return err
	} else if f.Type, err = r.valueType(s, here, direct && !s.list && !s.optional); err != nil {
		return err
	}
	if f.Doc = strings.Clone(s.doc.Text()); s.list {
		f.Type = &schema.Type{Kind: schema.List, Go: reflect.SliceOf(f.Type.Go), Elem: f.Type}
	}
	if s.optional {
		f.Type = &schema.Type{Kind: schema.Optional, Go: reflect.PointerTo(f.Type.Go), Elem: f.Type}
	}
	if err := readBounds(f, s); err != nil {
		return err
	}
	if here.typ, here.value = f.Type, s.preset; s.preset.Kind() != document.Absent {
		if !direct || s.required {
			return s.preset.Errorf("a column that is required, or is part of a list or of an optional value, has no default")
		}
		r.presets = append(r.presets, here)
	}
	if r.required[f] = s.required; s.unique && len(here.path) > 1 {
		return errors.New("a part of another column cannot be unique")
	} else if s.unique {
		return r.setUnique(f)
	}
	return nil
}

func readBounds(f *schema.Field, s spec) error {
	for i, bound := range []*float64{&f.Min, &f.Max} {
		if given := [...]document.Value{s.min, s.max}[i]; given.Kind() != document.Absent {
			if given.Kind() != document.Number || !isNumeric(f.Type) {
				return given.Errorf("min and max are numbers, for a column of single numbers that is not optional")
			}
			*bound, _ = strconv.ParseFloat(given.Text(), 64) // One that is too large is infinite, which is no bound.
		}
	}
	if f.Min > f.Max {
		return s.min.Errorf("min %v is above max %v", f.Min, f.Max)
	}
	if n, err := strconv.ParseFloat(s.preset.Text(), 64); err == nil && (n < f.Min || n > f.Max) {
		return s.preset.Errorf("its default, %v, is not from min to max", n)
	}
	return nil
}

func (r *columnsReader) valueType(s spec, here preset, direct bool) (*schema.Type, error) {
	given := slices.DeleteFunc([]document.Value{s.typ, s.values, s.table, s.columns}, func(v document.Value) bool { return v.Kind() == document.Absent })
	if len(given) != 1 {
		return nil, errors.New(`it needs just one of "type", "values", "table" and "columns"`)
	}
	text := &schema.Type{Kind: schema.String, Go: reflect.TypeFor[string]()}
	switch given[0] {
	case s.columns:
		return r.group(s.columns, here, direct), nil
	case s.values:
		return enumType(s.values)
	case s.table:
		r.links[text] = r.catalog.linkToTable(assets.Reference{Path: s.table.Text(), From: s.table.File()})
		return text, s.table.Expect(document.String, `"table"`)
	}
	switch name := strings.ToLower(strings.TrimSpace(s.typ.Text())); name {
	case "text", "string":
		return text, nil
	case "int", "integer":
		return &schema.Type{Kind: schema.Int, Go: reflect.TypeFor[int64]()}, nil
	case "float", "number":
		return &schema.Type{Kind: schema.Float, Go: reflect.TypeFor[float64]()}, nil
	case "bool", "boolean":
		return &schema.Type{Kind: schema.Bool, Go: reflect.TypeFor[bool]()}, nil
	case "color", "colour":
		return r.catalog.color, nil
	case "asset":
		r.links[text] = r.catalog.linkToFiles
		return text, nil
	default:
		names := []string{"text", "int", "float", "bool", "color", "asset"}
		return nil, s.typ.Errorf("its type is %s, and not one of %s%s", s.typ, strings.Join(names, ", "), schema.Suggest(name, names))
	}
}

func enumType(values document.Value) (*schema.Type, error) {
	t := &schema.Type{Kind: schema.Enum, Go: reflect.TypeFor[int]()}
	if values.Kind() != document.List || values.Len() == 0 || values.Len() > maxColumns {
		return nil, values.Errorf(`"values" must be a list of from 1 to %d names`, maxColumns)
	}
	for _, name := range values.Items() {
		if name.Kind() != document.String || name.Text() == "" || slices.Contains(t.Values, name.Text()) {
			return nil, name.Errorf("each of the values is a name of its own, and %s is not", name)
		}
		t.Values = append(t.Values, strings.Clone(name.Text()))
	}
	return t, nil
}
