package format

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// One object can be read for each of many that refer to it, so it must be quick to read.
const maxKeys, maxDigits = 256, 400

// A refusal is what the reader panics with at the first mistake. [Read] returns it as an error.
type refusal struct{ *document.Error }

// A value is a part of the file's JSON, with the way to it. Its methods refuse the file if it is not what they expect.
type value struct {
	json document.Value
	at   string
	// line is its own or, if it is absent, that of the object which lacks it.
	line int
}

func (v value) problem(format string, args ...any) *document.Error {
	err := fmt.Errorf(format, args...)
	if v.at != "" {
		err = fmt.Errorf("%s: %w", v.at, err)
	}
	return &document.Error{Line: v.line, Err: err}
}

func (v value) refuse(format string, args ...any) { panic(refusal{v.problem(format, args...)}) }

func (v value) given() bool { return v.json.Kind() > document.Null }

// is reports whether the value is given, and refuses one of another kind.
func (v value) is(kind document.Kind, what string) bool {
	if v.given() && v.json.Kind() != kind {
		v.refuse("it must be %s, and is %s", what, v.json)
	}
	return v.given()
}

func (v value) required() value {
	if !v.given() {
		v.refuse("it is missing")
	}
	return v
}

func (v value) child(json document.Value, at string) value {
	if json.Kind() == document.Absent {
		return value{json, at, v.line}
	}
	return value{json, at, json.Line()}
}

func (v value) get(key string) value {
	if v.is(document.Object, "an object"); v.json.Len() > maxKeys {
		v.refuse("it has %d keys, and the most is %d", v.json.Len(), maxKeys)
	}
	return v.child(v.json.Member(key), strings.TrimPrefix(v.at+"."+key, "."))
}

func (v value) extension(name string) value { return v.get("extensions").get(name) }

func (v value) items() iter.Seq2[int, value] {
	if v.is(document.List, "a list"); v.json.Len() > MaxItems {
		v.refuse("there are %d, and the most is %d", v.json.Len(), MaxItems)
	}
	return func(yield func(int, value) bool) {
		for i, item := range v.json.Items() {
			if !yield(i, v.child(item, v.at+"["+strconv.Itoa(i)+"]")) {
				return
			}
		}
	}
}

// each reads the items of a list.
func each[T any](list value, read func(value) T) (all []T) {
	for _, item := range list.items() {
		all = append(all, read(item.required()))
	}
	return all
}

func (v value) list() []value { return each(v, func(item value) value { return item }) }

func (v value) text() string {
	v.is(document.String, "text")
	return v.json.Text()
}

// name returns an object's name, cut to a length that does no harm in every message and entity that repeats it.
func (v value) name() string {
	name := v.get("name").text()
	return strings.Clone(strings.ToValidUTF8(name[:min(len(name), MaxName)], ""))
}

func (v value) flag() bool { return v.is(document.Bool, "true or false") && v.json.Text() == "true" }

func (v value) number(otherwise float64) float64 {
	if !v.is(document.Number, "a number") {
		return otherwise
	} else if len(v.json.Text()) > maxDigits {
		v.refuse("it has more than %d digits", maxDigits)
	}
	n, err := strconv.ParseFloat(v.json.Text(), 64)
	if err != nil {
		v.refuse("%.40s is too large", v.json.Text())
	}
	return n
}

func (v value) float(otherwise float32) float32 {
	n := v.number(float64(otherwise))
	if math.Abs(n) > MaxNumber {
		v.refuse("%g is beyond ±%g", n, MaxNumber)
	}
	return float32(n)
}

// floats returns a list of as many numbers as there are in its default.
func (v value) floats(otherwise ...float32) []float32 {
	if !v.is(document.List, "a list") {
		return otherwise
	} else if v.json.Len() != len(otherwise) {
		v.refuse("it has %d numbers, and needs %d", v.json.Len(), len(otherwise))
	}
	return each(v, func(n value) float32 { return n.float(0) })
}

// whole returns a whole number within bounds, or zero if there is none.
func (v value) whole(least, most int) int {
	n := v.number(0)
	if v.given() && (n != math.Trunc(n) || n < float64(least) || n > float64(most)) {
		v.refuse("it is %.40s, and must be a whole number from %d to %d", v.json.Text(), least, most)
	}
	return int(n)
}

// index returns a place in a list of some length, or -1 if there is none.
func (v value) index(list string, length int) int {
	n := v.number(-1)
	if v.given() && (n != math.Trunc(n) || n < 0 || n >= float64(length)) {
		v.refuse("there is no %s[%.40s]; there are %d", list, v.json.Text(), length)
	}
	return int(n)
}

// word returns the place of the value among the words that it can be, or zero if there is none.
func (v value) word(known ...string) int {
	i := slices.Index(known, v.text())
	if v.given() && i < 0 {
		v.refuse("it is %.40q, and must be one of %s%s", v.text(), strings.Join(known, ", "), schema.Suggest(v.text(), known))
	}
	return max(i, 0)
}

// code is word for numbers.
func (v value) code(known ...int) int {
	n := v.number(float64(known[0]))
	i := slices.IndexFunc(known, func(code int) bool { return float64(code) == n })
	if i < 0 {
		v.refuse("it is %.40s, and must be one of %v", v.json.Text(), known)
	}
	return i
}
