package schema_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

func TestValuesAreReadOverEachOtherAndWrittenInOrder(t *testing.T) {
	described, err := new(schema.Set).Of(reflect.TypeFor[schema.Value]())
	if err != nil {
		t.Fatal(err)
	}
	read := func(into *schema.Value, text string) error {
		parsed, err := document.Parse("a.json", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return described.Read(reflect.ValueOf(into).Elem(), parsed, nil)
	}
	first := schema.ValueOf(map[string]any{"kept": true, "gone": 1, "deep": map[string]any{"x": 1}})
	v := first
	if err := read(&v, `{"gone": null, "foe": {"$entity": 7}, "deep": {"b": [1.5, "two", null], "a": {}}}`); err != nil {
		t.Fatal(err)
	}
	var w schema.Writer
	const want = `{"deep": {"a": {}, "b": [1.5, "two", null]}, "foe": {"$entity": 7}, "kept": true}`
	if err := w.Value(described, reflect.ValueOf(v)); err != nil || string(w.Bytes) != want {
		t.Errorf("got %s and %v", w.Bytes, err)
	}
	if v.Member("foe").Entity != archetypes.Entity(7) || first.Member("gone").Number != 1 {
		t.Errorf("the value is %v, and the one that it was read over %v", v.Any(), first.Any())
	}
	var assigned schema.Value
	if err := described.Assign(reflect.ValueOf(&assigned).Elem(), v.Any()); err != nil || !cmp.Equal(assigned, v) {
		t.Errorf("got %v and %v", assigned.Any(), err)
	}

	for text, want := range map[string]string{
		"{\"a\": {\"b\": 1,\n\"b\": 2}}": "a.b: it is given twice", "[0,\n1e999]": "a.json:2: 1: 1e999 is too large", `{"$entity": "x"}`: "expected an entity",
	} {
		if err := read(new(schema.Value), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}
