package tables

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-engine/weft/core/schema"
)

// Untyped is a table whose cells are read by column name. It is the asset of a file such as "items.table.csv", which
// "items.columns.json" describes, and it is part of every [Table].
type Untyped struct {
	file      string
	row       *schema.Type
	keyColumn *schema.Field
	// values is a slice of rows.
	values reflect.Value
	keys   []string
	// index is by the key in lower case.
	index map[string]int
}

// Len returns the number of rows.
func (u *Untyped) Len() int {
	if !u.values.IsValid() {
		return 0
	}
	return u.values.Len()
}

// Keys returns each row's key, or nil if the table has no key column. The slice must not be changed.
func (u *Untyped) Keys() []string { return u.keys }

// Index returns the position of the row with a key, in any letter case, and whether there is one.
func (u *Untyped) Index(key string) (row int, found bool) {
	var room [128]byte
	folded := room[:0]
	for _, r := range key {
		folded = utf8.AppendRune(folded, unicode.ToLower(r))
	}
	row, found = u.index[string(folded)]
	return row, found
}

// Columns returns the columns' names, with dotted ones for the fields of structs.
func (u *Untyped) Columns() []string {
	if u.row == nil {
		return nil
	}
	return columnNames(u.row)
}

// Cell returns a value of the row at a position, from 0. The column's name is in any letter case, and dots lead into structs,
// maps and lists, as in "drops.0.chance"; the empty name gives the whole row. It fails if there is no such row or column,
// and otherwise allocates only inside a map.
func (u *Untyped) Cell(row int, column string) (Cell, error) {
	if row < 0 || row >= u.Len() {
		return Cell{}, fmt.Errorf("%s has %d rows, so none is at %d", u.file, u.Len(), row)
	}
	c := Cell{u.row, u.values.Index(row)}
	for rest := column; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, ".")
		if c = c.part(name); c.typ == nil {
			return Cell{}, fmt.Errorf("%s: column %.100q: %w", u.file, column, unknownColumn(u.row, column))
		}
	}
	return c, nil
}

type facts struct {
	Rows    int      `json:"rows"`
	Columns []string `json:"columns"`
	Key     string   `json:"key,omitempty"`
	// First holds the first rows.
	First []json.RawMessage `json:"first_rows,omitempty"`
}

func (u *Untyped) inspect() (any, error) {
	const shown = 100
	f := facts{Rows: u.Len(), Columns: u.Columns()}
	if u.keyColumn != nil {
		f.Key = u.keyColumn.Name
	}
	for i := range min(u.Len(), shown) {
		var w schema.Writer
		if err := w.Value(u.row, u.values.Index(i)); err != nil {
			return nil, err
		}
		f.First = append(f.First, w.Bytes)
	}
	return f, nil
}
