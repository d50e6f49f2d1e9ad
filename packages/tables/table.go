package tables

import (
	"reflect"
	"strconv"
)

// A Table is the asset that holds the rows of one file, which must not be changed. Reading them allocates nothing.
// A reload makes a new Table, so keep a row's key from tick to tick, and not its position or a pointer to it.
type Table[T any] struct {
	Untyped
	rows []T
}

// Rows returns the rows, in the order of the file.
func (t *Table[T]) Rows() []T { return t.rows }

// Find returns the row with a key, in any letter case, or nil.
func (t *Table[T]) Find(key string) *T {
	if i, found := t.Index(key); found {
		return &t.rows[i]
	}
	return nil
}

// Get returns the row that a reference is to, or nil.
func (t *Table[T]) Get(ref Ref[T]) *T { return t.Find(string(ref)) }

// FindInt is [Table.Find] for a table whose keys are whole numbers.
func (t *Table[T]) FindInt(key int) *T {
	var room [20]byte
	if i, found := t.index[string(strconv.AppendInt(room[:0], int64(key), 10))]; found {
		return &t.rows[i]
	}
	return nil
}

// A Ref is the key of a row of type T, or empty for none. In a table's row, it is checked against the table of T, and takes
// the spelling of the key there. A component can hold one too, unchecked.
type Ref[T any] string

func (Ref[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }

type reference interface{ rowType() reflect.Type }
