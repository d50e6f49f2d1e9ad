package tables

import (
	"errors"
	"fmt"
	"math"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/document/sheet"
	"github.com/weft-engine/weft/core/schema"
)

// The limits of one table.
const (
	// maxRows is the most rows.
	maxRows = 1 << 20
	// maxErrors is the most errors that are reported at once.
	maxErrors = 20

	maxRowsBytes = 1 << 30
)

// A reader makes a table of one file.
type reader struct {
	*layout
	loading  *assets.Loading
	contents assets.Contents
	handles  *schema.Links
	// keysOnly is set for a table that another refers to. What is wrong with its rows is said when it is loaded itself.
	keysOnly bool

	table     Untyped
	errors    []error
	resolvers map[*schema.Type]resolver
	// taken holds the line of each value in a unique column.
	taken map[cellValue]int

	// value is the row being read, which starts at line. Given holds the fields that it gives, rightly or not.
	value reflect.Value
	line  int
	given map[*schema.Field]bool
	// place returns the line and the column's name for a path of fields in it, if they are not those of the value.
	place func(path []string) (int, string)
}

type cellValue struct {
	field *schema.Field
	value any
}

func newReader(l *assets.Loading, c assets.Contents, layout *layout) *reader {
	return &reader{
		layout: layout, loading: l, contents: c, handles: l.Links(),
		table:     Untyped{file: c.Path, row: layout.row, keyColumn: layout.key, index: map[string]int{}},
		resolvers: map[*schema.Type]resolver{}, taken: map[cellValue]int{}, given: map[*schema.Field]bool{},
	}
}

func readTable(l *assets.Loading, layout *layout) (*Untyped, error) {
	r := newReader(l, l.Contents, layout)
	for _, p := range layout.presets {
		r.check(p.typ, layout.defaults.FieldByIndex(p.index), p.value, p.path)
	}
	if err := r.read(); err != nil {
		return nil, err
	} else if r.full() {
		r.errors = append(r.errors, r.errorf(0, "reading stopped after %d errors", maxErrors))
	}
	return &r.table, errors.Join(r.errors...)
}

// read returns what keeps the whole file from being read.
func (r *reader) read() error {
	if strings.EqualFold(path.Ext(r.contents.Path), ".json") {
		return r.readJSON()
	}
	return r.readSheet()
}

func (r *reader) errorf(line int, format string, args ...any) error {
	return &document.Error{File: r.contents.Path, Line: line, Err: fmt.Errorf(format, args...)}
}

func (r *reader) full() bool { return len(r.errors) == maxErrors }

func (r *reader) add(err error) {
	if !r.full() && !r.keysOnly {
		r.errors = append(r.errors, err)
	}
}

// fail notes an error in the column that a path leads to, at a value that can be absent.
func (r *reader) fail(at document.Value, path []string, err error) {
	placed := &document.Error{File: at.File(), Line: at.Line()}
	if at.Kind() == document.Absent {
		placed.File, placed.Line = r.contents.Path, r.line
	}
	if inner, ok := err.(*document.Error); ok && inner.File == at.File() { //nolint:errorlint // Only the outermost is replaced.
		placed.Line, err = inner.Line, inner.Err
	}
	if inner, ok := errors.AsType[*schema.FieldError](err); ok && inner.Error() == err.Error() {
		path, err = append(path, inner.Path...), inner.Err
	}
	column := strings.Join(path, ".")
	if r.place != nil {
		placed.Line, column = r.place(path)
	}
	placed.Err = fmt.Errorf("column %.100q: %w", column, err)
	r.add(placed)
}

func (r *reader) allocate(rows int) error {
	if rows > maxRows {
		return r.errorf(0, "there are more than %d rows", maxRows)
	} else if uint64(rows)*uint64(r.row.Go.Size()) > maxRowsBytes {
		return r.errorf(0, "its rows would take more than %d MiB", maxRowsBytes>>20)
	}
	r.table.values = reflect.MakeSlice(reflect.SliceOf(r.row.Go), rows, rows)
	if r.key != nil {
		r.table.keys = make([]string, rows)
	}
	return nil
}

// readRow fills in a row from an object. The caller has put in given the fields that it could not make values of.
func (r *reader) readRow(i int, object document.Value) {
	r.value = r.table.values.Index(i)
	r.value.Set(r.defaults)
	for name, value := range object.Members() {
		switch f := looseField(r.row, name); {
		case strings.HasPrefix(name, "#") || strings.HasPrefix(name, "$") || r.keysOnly && f != r.key:
		case f == nil && sheet.HoldsNotes(name):
		case f == nil:
			r.fail(value, []string{name}, unknownColumn(r.row, name))
		case r.given[f]:
			r.fail(value, []string{f.Name}, errors.New("it is given twice"))
		case isBlank(value) && r.required[f] || value.Kind() == document.Null && f.Type.Kind != schema.Optional:
		default:
			if r.given[f] = true; r.set(f, value) && f == r.key {
				key := Cell{f.Type, r.value.FieldByIndex(f.Index)}.Text()
				r.table.keys[i], r.table.index[strings.ToLower(key)] = key, i
			}
		}
	}
	for i := range r.row.Fields {
		if f := &r.row.Fields[i]; !r.given[f] && !r.keysOnly {
			r.checkField(f, r.value, document.Value{}, nil)
		}
	}
	clear(r.given)
}

func isBlank(v document.Value) bool {
	return v.Kind() <= document.Null || v.Kind() == document.String && v.Text() == ""
}

// set reports whether the value was read.
func (r *reader) set(f *schema.Field, value document.Value) bool {
	field, path := r.value.FieldByIndex(f.Index), []string{f.Name}
	if err := f.Type.Read(field, value, r.handles); err != nil {
		r.fail(value, path, err)
		return false
	} else if r.keysOnly {
		return true
	}
	if !math.IsInf(f.Min, -1) || !math.IsInf(f.Max, 1) {
		// Only a struct knows the bounds of its fields.
		if err := r.row.Assign(r.value, map[string]any{f.Name: field.Interface()}); err != nil {
			r.fail(value, nil, err)
		}
	}
	if r.check(f.Type, field, value, path); r.unique[f] && !isBlank(value) {
		cell := cellValue{f, field.Interface()}
		if field.Kind() == reflect.String {
			cell.value = strings.ToLower(field.String())
		}
		if line, taken := r.taken[cell]; taken {
			r.fail(value, path, fmt.Errorf("the row at line %d has %s too", line, value))
		} else {
			r.taken[cell] = r.line
		}
	}
	return true
}

// check looks for blanks and bad links in a value that has been read. It changes only what the file gave, since the rest is
// shared with the defaults.
func (r *reader) check(t *schema.Type, v reflect.Value, from document.Value, path []string) {
	switch {
	case t.Serialized() || r.full():
	case t.Kind == schema.Struct:
		for i := range t.Fields {
			r.checkField(&t.Fields[i], v, from.Member(t.Fields[i].Name), path)
		}
	case isBlank(from):
	case t.Kind == schema.Optional:
		r.check(t.Elem, v.Elem(), from, path)
	case t.Kind == schema.List:
		for i, item := range from.Items() {
			r.check(t.Elem, v.Index(i), item, append(path, strconv.Itoa(i)))
		}
	case t.Kind == schema.Map:
		for name, member := range from.Members() {
			key, own := reflect.ValueOf(strings.Clone(name)).Convert(t.Go.Key()), reflect.New(t.Elem.Go).Elem()
			own.Set(v.MapIndex(key))
			r.check(t.Elem, own, member, append(path, name))
			v.SetMapIndex(key, own)
		}
	case r.links[t] != nil:
		if text, err := r.resolve(t, v.String()); err != nil {
			r.fail(from, path, err)
		} else {
			v.SetString(text)
		}
	}
}

func (r *reader) checkField(f *schema.Field, of reflect.Value, from document.Value, path []string) {
	if r.required[f] && isBlank(from) {
		r.fail(from, append(path, f.Name), errors.New("it is required, and is blank"))
	} else if from.Kind() != document.Absent || f.Type.Kind == schema.Struct {
		r.check(f.Type, of.FieldByIndex(f.Index), from, append(path, f.Name))
	}
}

func (r *reader) resolve(t *schema.Type, text string) (string, error) {
	if r.resolvers[t] == nil {
		resolve, err := r.links[t](r.loading)
		if err != nil {
			// Once is enough.
			r.resolvers[t] = func(text string) (string, error) { return text, nil }
			return "", fmt.Errorf("the table that it refers to cannot be read: %w", err)
		}
		r.resolvers[t] = resolve
	}
	return r.resolvers[t](text)
}
