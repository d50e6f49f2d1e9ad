package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document/sheet"
	"github.com/weft-engine/weft/core/schema"
)

// A column is a value that a sheet gives: in one cell, or in parts, under dotted names.
type column struct {
	// name is that of a field, a map's key or a list's number.
	name  string
	typ   *schema.Type
	field *schema.Field
	// cell is the place in the header, or -1 for a value that has parts.
	cell  int
	parts []*column
}

// steps returns the values that a name leads through, outermost first, or nil if it names nothing.
func steps(t *schema.Type, name string) (path []column) {
	for more := true; more && len(path) < schema.MaxDepth; t = target(path[len(path)-1].typ) {
		whole, step := name, column{typ: t.Elem, cell: -1}
		step.name, name, more = strings.Cut(name, ".")
		step.name = strings.TrimSpace(step.name)
		switch number, err := strconv.ParseUint(step.name, 10, 16); {
		case t.Kind == schema.Struct:
			if step.field = looseField(t, step.name); step.field == nil || more && !hasParts(step.field.Type) {
				// The dot can be that of "Max. HP".
				step.field, more = looseField(t, whole), false
			}
			if step.field == nil {
				return nil
			}
			step.name, step.typ = step.field.Name, step.field.Type
		case t.Kind == schema.List && err == nil:
			step.name = strconv.FormatUint(number, 10)
		case t.Kind != schema.Map || step.name == "":
			return nil
		}
		if path = append(path, step); !more {
			return path
		}
	}
	return nil
}

func hasParts(t *schema.Type) bool { return target(t).Elem != nil || target(t).Fields != nil }

// readHeader returns the row as a column, or nil if no row could be right.
func (r *reader) readHeader(s *sheet.Sheet) *column {
	root := &column{typ: r.row, cell: -1}
	for i, name := range s.Header {
		var err error
		if path := steps(r.row, name.Text); path != nil {
			err = root.add(path, i, s)
		} else if !sheet.HoldsNotes(name.Text) {
			err = fmt.Errorf("%w (the name of a column of notes starts with #)", unknownColumn(r.row, name.Text))
		}
		if err != nil {
			r.add(s.Errorf(name.Line, "column %.100q: %w", name.Text, err))
		}
	}
	whole := root.parts != nil
	for i := range r.row.Fields {
		if f := &r.row.Fields[i]; r.required[f] && root.part(f.Name) == nil && (!r.keysOnly || f == r.key) {
			r.add(s.Errorf(s.Header[0].Line, "column %q: it is required, and the header lacks it", f.Name))
			whole = false
		}
	}
	if !whole {
		return nil
	}
	return root
}

func (c *column) part(name string) *column {
	if i := slices.IndexFunc(c.parts, func(p *column) bool { return p.name == name }); i >= 0 {
		return c.parts[i]
	}
	return nil
}

func (c *column) add(path []column, cell int, s *sheet.Sheet) error {
	next := c.part(path[0].name)
	if next != nil && (next.cell >= 0 || len(path) == 1) {
		return fmt.Errorf("the column %.100q gives this value too", s.Header[next.firstCell()].Text)
	} else if next == nil {
		next = &path[0]
		if c.parts = append(c.parts, next); target(c.typ).Kind == schema.List {
			slices.SortFunc(c.parts, func(a, b *column) int { return cmp.Or(len(a.name)-len(b.name), cmp.Compare(a.name, b.name)) })
		}
	}
	if len(path) > 1 {
		return next.add(path[1:], cell, s)
	}
	next.cell = cell
	return nil
}

func (c *column) firstCell() int {
	if c.cell >= 0 {
		return c.cell
	}
	return c.parts[0].firstCell()
}

func (c *column) blank(row []sheet.Cell) bool {
	if c.cell >= 0 {
		return strings.TrimSpace(row[c.cell].Text) == ""
	}
	return !slices.ContainsFunc(c.parts, func(p *column) bool { return !p.blank(row) })
}

// place returns the line and the name of the column that a path of fields leads to in a row.
func (c *column) place(s *sheet.Sheet, row []sheet.Cell, path []string) (line int, name string) {
	var names []string
	for ; len(path) > 0 && c.cell < 0; path = path[1:] {
		next := c.part(path[0])
		if target(c.typ).Kind == schema.List {
			// A list leaves out its blank columns.
			given := slices.DeleteFunc(slices.Clone(c.parts), func(p *column) bool { return p.blank(row) })
			if i, err := strconv.Atoi(path[0]); err == nil && i < len(given) {
				next = given[i]
			}
		}
		if next == nil {
			break
		}
		c, names = next, append(names, next.name)
	}
	if c.cell >= 0 {
		names = []string{s.Header[c.cell].Text}
	}
	return row[c.firstCell()].Line, strings.Join(append(names, path...), ".")
}
