// Package report writes the JSON that every game can be asked for, such as its registry. It stands in for encoding/json's
// encoder, which would be a fortieth of a small game's download, and knows only what those reports use.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// Write writes a value with two spaces for each level. A struct's fields need json tags, which can have omitempty,
// unless they are embedded. A json.RawMessage stays on one line.
func Write(out io.Writer, value any) error {
	var w writer
	w.value(reflect.ValueOf(value), "\n")
	_, err := out.Write(append(w.text, '\n'))
	return err
}

type writer struct{ text []byte }

type member struct {
	key   string
	value reflect.Value
}

func (w *writer) value(v reflect.Value, line string) {
	switch kind := v.Kind(); {
	case !v.IsValid() || (kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		w.text = append(w.text, "null"...)
	case kind == reflect.Pointer || kind == reflect.Interface:
		w.value(v.Elem(), line)
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		w.text = append(w.text, v.Bytes()...)
	case kind == reflect.String:
		w.text = document.AppendString(w.text, v.String())
	case v.CanFloat():
		w.text = strconv.AppendFloat(w.text, v.Float(), 'f', -1, v.Type().Bits())
	case kind == reflect.Slice:
		items := make([]member, v.Len())
		for i := range items {
			items[i].value = v.Index(i)
		}
		w.members("[]", items, line)
	case kind == reflect.Map:
		w.members("{}", entries(v), line)
	case kind == reflect.Struct:
		w.members("{}", fields(nil, v), line)
	default:
		w.text = fmt.Append(w.text, v)
	}
}

func (w *writer) members(brackets string, members []member, line string) {
	w.text = append(w.text, brackets[0])
	for i, m := range members {
		if w.text = append(w.text, line+"  "...); brackets == "{}" {
			w.text = append(document.AppendString(w.text, m.key), ": "...)
		}
		if w.value(m.value, line+"  "); i < len(members)-1 {
			w.text = append(w.text, ',')
		} else {
			w.text = append(w.text, line...)
		}
	}
	w.text = append(w.text, brackets[1])
}

func entries(v reflect.Value) (members []member) {
	var keys []string
	for _, key := range v.MapKeys() {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	for _, key := range keys {
		members = append(members, member{key, v.MapIndex(reflect.ValueOf(key))})
	}
	return members
}

func fields(members []member, v reflect.Value) []member {
	for i := range v.NumField() {
		f, value := v.Type().Field(i), v.Field(i)
		key, sparse := strings.CutSuffix(f.Tag.Get("json"), ",omitempty")
		if f.Anonymous {
			members = fields(members, value)
		} else if !sparse || !value.IsZero() && (value.Kind() != reflect.Slice || value.Len() > 0) {
			members = append(members, member{key, value})
		}
	}
	return members
}
