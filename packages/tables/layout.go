package tables

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// A layout is what a table's rows must be like, whether a Go type or a columns file has said so.
type layout struct {
	row      *schema.Type
	defaults reflect.Value
	// key is nil if rows have only positions. It is also required and unique.
	key              *schema.Field
	required, unique map[*schema.Field]bool
	// links holds the types of text that name something outside the cell.
	links map[*schema.Type]link
	// presets holds the defaults that a file gave, which are checked like cells.
	presets []preset
}

func newLayout() *layout {
	return &layout{required: map[*schema.Field]bool{}, unique: map[*schema.Field]bool{}, links: map[*schema.Type]link{}}
}

func (l *layout) setKey(f *schema.Field) error {
	if l.key != nil {
		return fmt.Errorf("%s is the key already", l.key.Name)
	} else if k := f.Type.Kind; k != schema.String && k != schema.Int && k != schema.Enum || f.Type.Serialized() {
		return errors.New("a key is text, a whole number or an enum")
	}
	l.key, l.required[f], l.unique[f] = f, true, true
	return nil
}

func (l *layout) setUnique(f *schema.Field) error {
	if l.unique[f] = true; !slices.Contains([]schema.Kind{schema.String, schema.Int, schema.Float, schema.Enum}, f.Type.Kind) || !f.Type.Go.Comparable() {
		return errors.New("only a column of single values can be unique")
	}
	return nil
}

// describe makes a Go type's layout.
func (c *catalog) describe(k *rowKind, row *schema.Type, defaults reflect.Value) error {
	if row.Kind != schema.Struct || row.Serialized() {
		return errors.New("a row is a struct, with no serializer of its own")
	} else if k.files == "" {
		return errors.New("it needs the path of its file")
	}
	k.layout = newLayout()
	k.layout.row, k.layout.defaults = row, defaults
	return c.readTags(k.layout, row, map[*schema.Type]bool{})
}

func (c *catalog) readTags(l *layout, t *schema.Type, seen map[*schema.Type]bool) error {
	if t == nil || seen[t] || t.Serialized() {
		return nil
	} else if seen[t] = true; t.Kind == schema.Entity {
		return errors.New("a row cannot hold an entity; hold a prefab's handle, or a name")
	}
	if ref, is := reflect.Zero(t.Go).Interface().(reference); is && t.Go.Kind() == reflect.String {
		other, err := c.single(ref.rowType())
		if err == nil && !hasKey(other.typ) {
			err = fmt.Errorf("%s has no field with the tag `table:\"key\"`", other.typ)
		}
		l.links[t] = linkToRows(func(from *assets.Loading) (assets.Contents, *layout, error) {
			contents, err := from.Read(assets.Reference{Path: other.path, From: "."})
			return contents, other.layout, err
		})
		return err
	}
	for i := range t.Fields {
		f := &t.Fields[i]
		if err := errors.Join(l.readTag(t, f), c.readTags(l, f.Type, seen)); err != nil {
			return fmt.Errorf("field %s: %w", t.Go.FieldByIndex(f.Index).Name, err)
		}
	}
	return c.readTags(l, t.Elem, seen)
}

func tagWords(f reflect.StructField) []string {
	return strings.Fields(strings.ReplaceAll(f.Tag.Get("table"), ",", " "))
}

func hasKey(row reflect.Type) bool {
	return row.Kind() == reflect.Struct &&
		slices.ContainsFunc(reflect.VisibleFields(row), func(f reflect.StructField) bool { return slices.Contains(tagWords(f), "key") })
}

func (l *layout) readTag(of *schema.Type, f *schema.Field) (err error) {
	for _, word := range tagWords(of.Go.FieldByIndex(f.Index)) {
		switch words := []string{"key", "required", "unique"}; {
		case !slices.Contains(words, word):
			err = fmt.Errorf("unknown table tag %q%s", word, schema.Suggest(word, words))
		case word == "required":
			l.required[f] = true
		case of != l.row:
			err = fmt.Errorf("the tag %s is for a field of the row itself", word)
		case word == "key":
			err = l.setKey(f)
		default:
			err = l.setUnique(f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// squeezed returns only the letters and digits of a name, in lower case: "Max HP" and max_hp are both maxHP.
func squeezed(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func looseField(t *schema.Type, name string) *schema.Field {
	if f := t.Field(name); f != nil {
		return f
	}
	name = squeezed(name)
	if i := slices.IndexFunc(t.Fields, func(f schema.Field) bool { return name != "" && squeezed(f.Name) == name }); i >= 0 {
		return &t.Fields[i]
	}
	return nil
}

// target looks through optional types.
func target(t *schema.Type) *schema.Type {
	for hops := 0; t.Kind == schema.Optional && hops < schema.MaxDepth; hops++ {
		t = t.Elem
	}
	return t
}

// columnNames lists a struct's fields, with those of the structs in it under dotted names.
func columnNames(t *schema.Type, within ...*schema.Type) (names []string) {
	within = append(within, t)
	for _, f := range t.Fields {
		inner := target(f.Type)
		if inner.Kind != schema.Struct || slices.Contains(within, inner) {
			names = append(names, f.Name)
			continue
		}
		for _, name := range columnNames(inner, within...) {
			names = append(names, f.Name+"."+name)
		}
	}
	return names
}

// unknownColumn says what a mistaken name could have been.
func unknownColumn(row *schema.Type, name string) error {
	const shown = 12
	names := columnNames(row)
	if near := schema.Suggest(name, names); near != "" {
		return errors.New("there is no such column" + near)
	} else if len(names) > shown {
		names = append(names[:shown], "…")
	}
	return fmt.Errorf("there is no such column; they are %s", strings.Join(names, ", "))
}
