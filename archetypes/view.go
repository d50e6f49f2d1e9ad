package archetypes

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// With is a field of a view that keeps the entities that have a T, without reading it.
type With[T any] struct{}

// Without is a field of a view that keeps the entities that have no T.
type Without[T any] struct{}

// A Span is a field of a view that says where the rows in hand are.
type Span struct {
	// Table identifies the table for the life of the world. It suits the keys of caches,
	// but not simulation, since it depends on the order in which tables were first needed.
	Table int
	// Row is the first row's position in its table.
	Row int
	// Index is the number of rows that this loop has yielded before.
	Index int
}

type termKind uint8

const (
	termWith termKind = iota
	termWithout
	termChanged
	termAdded
	termRemoved
	termChanges
)

// A term is a field of a view that names a component without being its column.
type term interface {
	term() (termKind, reflect.Type)
}

func (With[T]) term() (termKind, reflect.Type)    { return termWith, reflect.TypeFor[T]() }
func (Without[T]) term() (termKind, reflect.Type) { return termWithout, reflect.TypeFor[T]() }

// fieldStyle tells a view of slices, for [Query], from a view of pointers, for [Rows].
type fieldStyle bool

const (
	columnFields fieldStyle = false
	rowFields    fieldStyle = true
)

// A view is the parsed form of a user's view struct. An offset of -1 means that there is no such field.
type view struct {
	typ                      reflect.Type
	fields                   []field
	with, without            []*component
	filters                  []filter
	trackers                 []field
	entities, span, commands int
	// extras is set when there is more to fill in than columns that every match has.
	extras bool
	// presenter is the view's scope, if that is a presenting one.
	presenter *Scope
}

type field struct {
	offset    uintptr
	marks     bool // handing the field out counts as a change
	writes    bool
	component *component
	name      string
}

// A match is a table that fits a view, with the column for each field: nil where an optional one is absent.
type match struct {
	table   *table
	columns []*column
	// bindings holds the same in the form that filling wants: the columns that are there, then those that are not.
	bindings []binding
	present  int
}

type binding struct {
	column *column
	offset uint32
	marks  bool
}

func newView(w *World, t reflect.Type, style fieldStyle) *view {
	if t.Kind() != reflect.Struct {
		misused("view %s is not a struct", t)
	}
	v := &view{typ: t, entities: -1, span: -1, commands: -1}
	for i := range t.NumField() {
		if err := v.addField(w, t.Field(i), style); err != nil {
			misused("view %s: field %s %w", t, t.Field(i).Name, err)
		}
	}
	for _, c := range v.with {
		if slices.Contains(v.without, c) {
			misused("view %s both needs and excludes %s", t, c.name)
		}
	}
	for i, f := range v.trackers {
		column := v.column(f.component)
		v.trackers[i].writes = column != nil && column.writes
	}
	v.extras = v.extras || v.entities >= 0 || v.span >= 0 || v.commands >= 0 || len(v.trackers) > 0
	return v
}

func (v *view) addField(w *World, f reflect.StructField, style fieldStyle) error {
	t := f.Type
	if t.Kind() == reflect.Struct && t.PkgPath() == entityType.PkgPath() {
		if marker, ok := reflect.Zero(t).Interface().(term); ok {
			kind, of := marker.term()
			return v.addTerm(kind, w.component(of), f, style)
		}
	}
	switch {
	case style == rowFields && t == entityType, style == columnFields && t == reflect.TypeFor[[]Entity]():
		return claimField(&v.entities, f)
	case style == columnFields && t == reflect.TypeFor[Span]():
		return claimField(&v.span, f)
	case t == reflect.TypeFor[*Commands]():
		if style == rowFields {
			return fmt.Errorf("is for the views of a Query; take *archetypes.Commands as a parameter")
		}
		return claimField(&v.commands, f)
	case style == columnFields && t.Kind() == reflect.Slice, style == rowFields && t.Kind() == reflect.Pointer:
		return v.addColumn(w.component(t.Elem()), f)
	case style == rowFields:
		return fmt.Errorf("is a %s; Rows takes pointers to components, and Query takes slices", t)
	}
	return fmt.Errorf("is a %s; Query takes slices of components, and Rows takes pointers", t)
}

func claimField(offset *int, f reflect.StructField) error {
	if *offset >= 0 {
		return fmt.Errorf("is the second %s", f.Type)
	}
	*offset = int(f.Offset)
	return nil
}

func (v *view) addTerm(kind termKind, c *component, f reflect.StructField, style fieldStyle) error {
	switch kind {
	case termWith:
		v.need(c)
	case termWithout:
		v.without = append(v.without, c)
	case termChanged, termAdded:
		v.need(c)
		v.filters = append(v.filters, filter{kind, c})
	case termRemoved:
		v.without = append(v.without, c)
		v.filters = append(v.filters, filter{kind, c})
	case termChanges:
		if style == rowFields {
			return fmt.Errorf("is for the views of a Query")
		}
		v.trackers = append(v.trackers, field{offset: f.Offset, component: c})
	}
	return nil
}

func (v *view) need(c *component) {
	if !slices.Contains(v.with, c) {
		v.with = append(v.with, c)
	}
}

func (v *view) addColumn(c *component, f reflect.StructField) error {
	if v.column(c) != nil {
		return fmt.Errorf("is the second column of %s", c.name)
	}
	column := field{offset: f.Offset, component: c, name: f.Name, writes: true, marks: true}
	optional := false
	for word := range strings.SplitSeq(f.Tag.Get("weft"), ",") {
		switch strings.TrimSpace(word) {
		case "":
		case "read":
			column.writes, column.marks = false, false
		case "quiet":
			column.marks = false
		case "optional":
			optional, v.extras = true, true
		default:
			return fmt.Errorf("has the unknown tag %q; the tags are read, optional and quiet", word)
		}
	}
	if c.size == 0 {
		column.writes, column.marks = false, false
	}
	if !optional {
		v.need(c)
	}
	v.fields = append(v.fields, column)
	return nil
}

func (v *view) column(c *component) *field {
	for i := range v.fields {
		if v.fields[i].component == c {
			return &v.fields[i]
		}
	}
	return nil
}

func (v *view) fits(t *table) bool {
	for _, c := range v.with {
		if c.in(t.id) == nil {
			return false
		}
	}
	for _, c := range v.without {
		if c.in(t.id) != nil {
			return false
		}
	}
	return true
}

func (v *view) matchFor(t *table) match {
	m := match{table: t, columns: make([]*column, len(v.fields)), bindings: make([]binding, 0, len(v.fields))}
	for i, f := range v.fields {
		m.columns[i] = f.component.in(t.id)
		if b := (binding{m.columns[i], uint32(f.offset), f.marks}); b.column == nil {
			m.bindings = append(m.bindings, b)
		} else {
			m.bindings = slices.Insert(m.bindings, m.present, b)
			m.present++
		}
	}
	return m
}

// fill points the slices of the view struct at dst to the cursor's rows.
func (v *view) fill(at *cursor, dst unsafe.Pointer) {
	m := at.match
	for _, b := range m.bindings[:m.present] {
		b.fill(dst, at.lo, at.hi-at.lo)
		if b.marks && !at.marked {
			stamp(b.column.written, at.lo, at.hi, at.now)
		}
	}
	if v.extras {
		v.fillExtras(at, dst)
	}
}

func (b binding) fill(dst unsafe.Pointer, lo, n int) {
	*(*sliceHeader)(unsafe.Add(dst, b.offset)) = sliceHeader{b.column.at(uint32(lo)), n, n}
}

// fillExtras fills in all but the columns that the table has.
func (v *view) fillExtras(at *cursor, dst unsafe.Pointer) {
	t := at.match.table
	for _, b := range at.match.bindings[at.match.present:] {
		*(*sliceHeader)(unsafe.Add(dst, b.offset)) = sliceHeader{}
	}
	if v.entities >= 0 {
		*(*[]Entity)(unsafe.Add(dst, v.entities)) = t.entities[at.lo:at.hi:at.hi]
	}
	if v.span >= 0 {
		*(*Span)(unsafe.Add(dst, v.span)) = Span{Table: int(t.id), Row: at.lo, Index: at.index}
	}
	if v.commands >= 0 {
		*(**Commands)(unsafe.Add(dst, v.commands)) = at.commands
	}
	for _, f := range v.trackers {
		state := changes{moved: t.moved[at.lo>>chunkShift:], since: at.since, now: at.now, writes: f.writes}
		if col := f.component.in(t.id); col != nil {
			state.written = col.written[at.lo>>chunkShift:]
		}
		*(*changes)(unsafe.Add(dst, f.offset)) = state
	}
}

// point sets the pointers of the row struct at dst to one row.
func (v *view) point(m *match, row uint32, now uint64, dst unsafe.Pointer) {
	for _, b := range m.bindings[m.present:] {
		*(*unsafe.Pointer)(unsafe.Add(dst, b.offset)) = nil
	}
	for _, b := range m.bindings[:m.present] {
		b.point(dst, row)
		if b.marks {
			b.column.written[row>>chunkShift] = now
		}
	}
	if v.entities >= 0 {
		*(*Entity)(unsafe.Add(dst, v.entities)) = m.table.entities[row]
	}
}

func (b binding) point(dst unsafe.Pointer, row uint32) {
	*(*unsafe.Pointer)(unsafe.Add(dst, b.offset)) = b.column.at(row)
}
