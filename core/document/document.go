// Package document reads JSON as people save it, and remembers the line of every value, for errors.
//
// It takes a byte order mark, UTF-16, any line ends, comments, trailing commas, and the single backslashes of a pasted
// Windows path. A loader parses its file here, and reads Go values out of it with package schema.
package document

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
)

// A Kind is what a value is.
type Kind uint8

// The kinds. The zero [Value] is Absent.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Object
)

// A document is its values in the order of the file, each member of an object being a key and then a value.
type document struct {
	file  string
	text  string
	nodes []node
}

type node struct {
	kind Kind
	line uint32
	// A Bool, Number or String is text[from:to]. A List or Object has from items or members, and ends before node to.
	from, to uint32
}

// A Value is one value of a parsed file. It never changes, so any goroutine can use it.
type Value struct {
	doc *document
	at  uint32
}

// Kind returns what the value is.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Absent
	}
	return v.doc.nodes[v.at].kind
}

// File returns the name that the value's file was parsed under.
func (v Value) File() string {
	if v.doc == nil {
		return ""
	}
	return v.doc.file
}

// Line returns the line on which the value starts, from 1.
func (v Value) Line() int {
	if v.doc == nil {
		return 0
	}
	return int(v.doc.nodes[v.at].line)
}

// Text returns a String's text, or a Number or Bool as it is written, and otherwise nothing.
// It shares the memory of the whole file: clone what is kept for long.
func (v Value) Text() string {
	if k := v.Kind(); k < Bool || k > String {
		return ""
	}
	n := &v.doc.nodes[v.at]
	return v.doc.text[n.from:n.to]
}

// Len returns the number of a List's items or an Object's members, and otherwise zero.
func (v Value) Len() int {
	if v.Kind() < List {
		return 0
	}
	return int(v.doc.nodes[v.at].from)
}

// Size returns about how many bytes the value takes in memory, if none of its texts are shared. It looks at all that is inside.
func (v Value) Size() (bytes int64) {
	if v.doc == nil {
		return 0
	}
	const nodeBytes = 16
	for _, n := range v.doc.nodes[v.at:v.next().at] {
		if bytes += nodeBytes; n.kind > Null && n.kind < List {
			bytes += int64(n.to - n.from)
		}
	}
	return bytes
}

func (v Value) next() Value {
	if n := &v.doc.nodes[v.at]; n.kind >= List {
		return Value{v.doc, n.to}
	}
	return Value{v.doc, v.at + 1}
}

// Items yields a List's items with their positions, and nothing for another kind.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != List {
			return
		}
		for i, n, item := 0, v.Len(), (Value{v.doc, v.at + 1}); i < n && yield(i, item); i++ {
			item = item.next()
		}
	}
}

// Members yields an Object's keys and values in the order of the file, and nothing for another kind. Keys can repeat.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		for n, at := v.Len(), v.at+1; n > 0; n-- {
			key, value := &v.doc.nodes[at], Value{v.doc, at + 1}
			if !yield(v.doc.text[key.from:key.to], value) {
				return
			}
			at = value.next().at
		}
	}
}

// Member returns an Object's first member with a key, in any letter case, or else the Absent value.
func (v Value) Member(key string) Value {
	for name, value := range v.Members() {
		if strings.EqualFold(name, key) {
			return value
		}
	}
	return Value{}
}

// Any returns the value as nil, a bool, a [json.Number], a string, a []any or a map[string]any.
func (v Value) Any() any {
	switch v.Kind() {
	case Bool:
		return v.Text() == "true"
	case Number:
		return json.Number(strings.Clone(v.Text()))
	case String:
		return strings.Clone(v.Text())
	case List:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = item.Any()
		}
		return items
	case Object:
		members := make(map[string]any, v.Len())
		for key, value := range v.Members() {
			members[strings.Clone(key)] = value.Any()
		}
		return members
	}
	return nil
}

// Expect fails unless the value is of one kind. What names the value in the error.
func (v Value) Expect(kind Kind, what string) error {
	if v.Kind() == kind {
		return nil
	}
	wanted := [...]string{"absent", "null", "true or false", "a number", "text", "a list", "an object"}[kind]
	return v.Errorf("%s must be %s, not %s", what, wanted, v)
}

// String describes the value in a few words, for an error.
func (v Value) String() string {
	switch v.Kind() {
	case Bool, Number:
		return fmt.Sprintf("%.40s", v.Text())
	case String:
		return fmt.Sprintf("the text %.40q", v.Text())
	}
	return [...]string{Absent: "nothing", Null: "null", List: "a list", Object: "an object"}[v.Kind()]
}

// Errorf returns an [Error] at the value's file and line.
func (v Value) Errorf(format string, args ...any) error {
	return &Error{File: v.File(), Line: v.Line(), Err: fmt.Errorf(format, args...)}
}

// An Error is something wrong at a place in a file.
type Error struct {
	File string
	// Line and Column count from 1, and are zero where they are not known.
	Line, Column int
	Err          error
}

func (e *Error) Error() string {
	switch {
	case e.Column > 0:
		return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err)
	case e.Line > 0:
		return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.File, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
