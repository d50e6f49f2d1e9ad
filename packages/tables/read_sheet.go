package tables

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/document/sheet"
	"github.com/weft-engine/weft/core/schema"
)

// A sheetReader writes each row as JSON, so that both formats are checked by the same code.
type sheetReader struct {
	*reader
	sheet *sheet.Sheet
	cells []sheet.Cell
	json  []byte
}

func (r *reader) readSheet() error {
	s, err := sheet.Read(r.contents.Path, r.contents.Data, func(name string) bool { return steps(r.row, name) != nil })
	if err != nil {
		return err
	}
	root := r.readHeader(s)
	if root == nil && r.keysOnly {
		return s.Errorf(s.Header[0].Line, "the header lacks the key, %q", r.key.Name)
	} else if root == nil {
		return nil
	} else if err := r.allocate(len(s.Rows)); err != nil {
		return err
	}
	sr := sheetReader{reader: r, sheet: s}
	sr.observe(root)
	r.place = func(path []string) (int, string) { return root.place(s, sr.cells, path) }
	for i := 0; i < len(s.Rows) && !r.full(); i++ {
		sr.cells, r.line = s.Rows[i], s.Rows[i][0].Line
		sr.writeRow(root)
		object, err := document.Parse(s.File, sr.json)
		if err != nil {
			return s.Errorf(r.line, "the row nests too deeply")
		}
		r.readRow(i, object)
	}
	if !r.keysOnly {
		sr.noticeTotals()
	}
	return nil
}

func (r *sheetReader) observe(c *column) {
	for _, part := range c.parts {
		r.observe(part)
	}
	t := target(c.typ)
	isList := t.Kind == schema.List
	if isList {
		t = target(t.Elem)
	}
	if c.cell < 0 || !isNumeric(t) {
		return
	}
	for _, row := range r.sheet.Rows {
		if text := row[c.cell].Text; !isList {
			r.sheet.Observe(text)
		} else if items, _ := splitList(text, true); !strings.HasPrefix(text, "[") {
			for _, item := range items {
				r.sheet.Observe(item)
			}
		}
	}
}

func (r *sheetReader) writeRow(root *column) {
	r.json = append(r.json[:0], '{')
	for _, c := range root.parts {
		if before := len(r.json); (!r.keysOnly || c.field == r.key) && !r.writePart(root, c) {
			r.json, r.given[c.field] = r.json[:before], true
		}
	}
	r.json = append(r.json, '}')
}

// writePart adds a value to the list or object that is open, unless it is blank. It reports whether all its cells were good.
func (r *sheetReader) writePart(of, c *column) (ok bool) {
	if c.blank(r.cells) {
		return true
	}
	if last := r.json[len(r.json)-1]; last != '{' && last != '[' {
		r.json = append(r.json, ',')
	}
	if target(of.typ).Kind != schema.List {
		r.json = append(document.AppendString(r.json, c.name), ':')
	}
	if c.cell >= 0 {
		cell := r.cells[c.cell]
		written, err := appendCell(r.json, r.sheet, c.typ, cell.Text)
		if err != nil {
			r.add(r.sheet.Errorf(cell.Line, "column %.100q: %w", r.sheet.Header[c.cell].Text, err))
			return false
		}
		r.json = written
		return true
	}
	brackets := "{}"
	if target(c.typ).Kind == schema.List {
		brackets = "[]"
	}
	r.json, ok = append(r.json, brackets[0]), true
	for _, part := range c.parts {
		ok = r.writePart(c, part) && ok
	}
	r.json = append(r.json, brackets[1])
	return ok
}

// noticeTotals only warns, since a game could have an item called "total".
func (r *sheetReader) noticeTotals() {
	if len(r.cells) > 0 && slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, squeezed(r.cells[0].Text)) {
		r.loading.Warn(r.sheet.Errorf(r.line, `the last row, %q, is read as data; start it with "# " if it holds totals`, r.cells[0].Text))
	}
}
