package locale

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document/sheet"
	"golang.org/x/text/language"
)

func isNamed(name string, names ...string) bool { return slices.Contains(names, strings.ToLower(name)) }

func isNotes(name string) bool {
	return sheet.HoldsNotes(name) || isNamed(name, "context", "description")
}

// columnTag reads "fr" or "French (fr)".
func columnTag(name string) (language.Tag, error) {
	if _, inside, found := strings.Cut(name, "("); found {
		name = strings.TrimSuffix(inside, ")")
	}
	return parseTag(name)
}

func (t *table) readSheet(c assets.Contents) error {
	// Many a short word is some language's tag, so a row of text could pass for the header if those counted.
	s, err := sheet.Read(c.Path, c.Data, func(name string) bool { return isNamed(name, "key", "keys", "id") })
	if err != nil {
		return err
	}
	// "id" is also Indonesian.
	keys := slices.IndexFunc(s.Header, func(c sheet.Cell) bool { return isNamed(c.Text, "key", "keys") })
	if keys < 0 {
		keys = slices.IndexFunc(s.Header, func(c sheet.Cell) bool { return isNamed(c.Text, "id") })
	}
	if keys < 0 {
		return s.Errorf(s.Header[0].Line, `no column is called "key"; the header is like key,en,pt-BR`)
	}
	var wrong mistakes
	columns := t.readHeader(s, keys, &wrong)
	for _, row := range s.Rows {
		if wrong.full() {
			break
		}
		key := strings.TrimSpace(row[keys].Text)
		if key == "" {
			wrong.add(s.Errorf(row[keys].Line, "column %q: the row has no key; start it with \"# \" if it is a note", s.Header[keys].Text))
			continue
		}
		for i, w := range t.wordings {
			cell := row[columns[i]]
			if err := w.add(key, cell.Text, cell.Line); err != nil {
				wrong.add(s.Errorf(cell.Line, "column %q: %.60q: %w", s.Header[columns[i]].Text, key, err))
			}
		}
	}
	// A language that nobody has begun is not offered to players.
	t.wordings = slices.DeleteFunc(t.wordings, func(w *wording) bool { return len(w.messages) == 0 })
	return wrong.err(t.file)
}

// readHeader adds a wording for each language, and returns their columns.
func (t *table) readHeader(s *sheet.Sheet, keys int, wrong *mistakes) (columns []int) {
	for i, name := range s.Header {
		tag, err := columnTag(name.Text)
		switch {
		case i == keys || isNotes(name.Text):
		case err != nil:
			wrong.add(s.Errorf(name.Line, "column %.60q: %w; a column of notes has a name that starts with #", name.Text, err))
		case slices.ContainsFunc(t.wordings, func(w *wording) bool { return w.tag == tag }):
			wrong.add(s.Errorf(name.Line, "column %.60q: there are two columns for %s", name.Text, tag))
		case len(columns) == maxLanguages:
			wrong.add(s.Errorf(name.Line, "there are more than %d languages", maxLanguages))
			return columns
		default:
			columns, t.wordings = append(columns, i), append(t.wordings, newWording(tag))
		}
	}
	return columns
}
