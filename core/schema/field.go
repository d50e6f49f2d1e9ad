package schema

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Field is one exported field of a struct. The fields of an embedded struct count as the outer one's.
type Field struct {
	// Name is the Go name in lowerCamelCase, unless the tag gives another.
	Name string
	Doc  string
	Type *Type
	// Index is for [reflect.Value.FieldByIndex].
	Index []int
	// Min and Max bound a number that comes from outside Go. They are infinite where the tag gives none.
	// They are in the units that files use, or in Go's if a serializer writes the number as something else.
	Min, Max float64
	// Saved is false for a field that files leave out.
	Saved bool
	// Replicated marks a field that a server sends to its clients.
	Replicated bool
	// Hidden marks a field that editors do not show, and ReadOnly one that editors and scripts cannot change.
	Hidden, ReadOnly bool
}

func (s *catalog) addFields(d *Type, t reflect.Type, path []int) error {
	for i := range t.NumField() {
		f := t.Field(i)
		index := append(slices.Clone(path), i)
		if f.Tag.Get("weft") == "-" {
			continue
		}
		if f.Anonymous && f.Type.Kind() == reflect.Struct && s.serializerOf(f.Type) == nil {
			if f.Tag.Get("weft") != "" {
				return fmt.Errorf("field %s: an embedded struct takes no weft tag but \"-\"; tag its fields, or give it a name", f.Name)
			}
			if err := s.addFields(d, f.Type, index); err != nil {
				return err
			}
			continue
		}
		if !f.IsExported() {
			continue
		}
		field, err := s.field(f, index)
		if err != nil {
			return fmt.Errorf("field %s: %w", f.Name, err)
		}
		if d.Field(field.Name) != nil {
			return fmt.Errorf("two fields are called %q", field.Name)
		}
		d.Fields = append(d.Fields, field)
	}
	return nil
}

func (s *catalog) field(f reflect.StructField, index []int) (field Field, err error) {
	field = Field{Name: lowerCamel(f.Name), Doc: f.Tag.Get("doc"), Index: index, Min: math.Inf(-1), Max: math.Inf(1), Saved: true}
	if field.Type, err = s.of(f.Type); err != nil {
		return field, err
	}
	for word := range strings.SplitSeq(f.Tag.Get("weft"), ",") {
		key, value, hasValue := strings.Cut(strings.TrimSpace(word), "=")
		switch key {
		case "":
		case "min":
			field.Min, err = field.bound(key, value)
		case "max":
			field.Max, err = field.bound(key, value)
		case "name":
			field.Name = value
		case "hidden":
			field.Hidden = true
		case "readonly":
			field.ReadOnly = true
		case "replicated":
			field.Replicated = true
		case "unsaved":
			field.Saved = false
		default:
			words := []string{"min", "max", "name", "hidden", "readonly", "replicated", "unsaved"}
			err = fmt.Errorf("unknown tag %q%s", key, Suggest(key, words))
		}
		if err != nil {
			return field, err
		}
		if wantsValue := key == "min" || key == "max" || key == "name"; wantsValue && value == "" {
			return field, fmt.Errorf("the tag %s needs a value", key)
		} else if !wantsValue && hasValue {
			return field, fmt.Errorf("the tag %q takes no value", key)
		}
	}
	if field.Min > field.Max {
		return field, fmt.Errorf("min %v is above max %v", field.Min, field.Max)
	}
	return field, nil
}

func (f *Field) bound(key, text string) (float64, error) {
	// Any package can give a serializer to a type such as time.Duration, which must not break another's bounds.
	if !f.Type.numeric() && !f.Type.optionalNumber() && (!f.Type.Serialized() || f.Type.Asset != nil || !isNumber(reflect.Zero(f.Type.Go))) {
		return 0, fmt.Errorf("%s is for numbers, and this is a %s", key, f.Type.Go)
	}
	bound, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(bound) {
		return 0, fmt.Errorf("%s=%s is not a number", key, text)
	}
	return bound, nil
}

// Field returns the field with a name, in any letter case, or nil.
func (t *Type) Field(name string) *Field {
	i := t.fieldIndex(name)
	if i < 0 {
		return nil
	}
	return &t.Fields[i]
}

func (t *Type) fieldIndex(name string) int {
	for i := range t.Fields {
		if strings.EqualFold(t.Fields[i].Name, name) {
			return i
		}
	}
	return -1
}

// lowerCamel lowers a leading capital or initialism: MaxHP gives maxHP, UVRect uvRect, YSort ySort, and IDs ids.
func lowerCamel(name string) string {
	runes := []rune(name)
	lowerAt := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	for i, r := range runes {
		plural := lowerAt(i+1) && runes[i+1] == 's' && !lowerAt(i+2)
		startsWord := i > 0 && lowerAt(i+1) && !plural
		if !unicode.IsUpper(r) || startsWord {
			break
		}
		runes[i] = unicode.ToLower(r)
	}
	return string(runes)
}
