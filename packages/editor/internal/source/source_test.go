package source_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

func TestChangesKeepTheLayout(t *testing.T) {
	for _, c := range []struct{ text, path, value, want string }{
		{`{"A": {"x": 1.50 /* m */, "y": 2}}`, "a y", "3", `{"A": {"x": 1.50 /* m */, "y": 3}}`},
		{`{"a": 1}`, "b c", "2", `{"a": 1, "b": {"c": 2}}`},
		{`{"a": null}`, "a c", "2", `{"a": {"c": 2}}`},
		{`{}`, "a", "1", `{"a": 1}`},
		{"{\n\t\"a\": 1 // one\n}", "b", "2", "{\n\t\"a\": 1, // one\n\t\"b\": 2\n}"},
		{"{\n  \"a\": 1,\n}", "components b x", "2", "{\n  \"a\": 1,\n  \"components\": {\n    \"b\": {\"x\": 2}\n  },\n}"},
		{"{\n  \"components\": {}\n}", "components b", "2", "{\n  \"components\": {\n    \"b\": 2\n  }\n}"},
		{`{"a": 1, "b": 2}`, "a", "", `{"b": 2}`},
		{`{"a": 1, "b": 2}`, "b", "", `{"a": 1}`},
		{"{\n  \"a\": 1, // one\n  \"b\": 2 // two\n}", "b", "", "{\n  \"a\": 1 // one\n}"},
		{"{\n  \"a\": [1, \"]\\\"\"]\n}", "a", "", "{}"},
		{`{"a": 1}`, "b c", "", `{"a": 1}`},
	} {
		got := source.Remove(c.text, strings.Fields(c.path)...)
		if c.value != "" {
			got = source.Set(c.text, c.value, strings.Fields(c.path)...)
		}
		if got != c.want {
			t.Errorf("%s to %q in\n%s\ngives\n%s\nwant\n%s", c.path, c.value, c.text, got, c.want)
		}
	}
}

// messy returns a value with every kind of space, comment and trailing comma.
func messy(r *rand.Rand, depth int) string {
	gap := func() string {
		return []string{"", "", " ", "\n  ", " // a, \"b}\n", "/* ]\n */", "\u00a0", "/*//*/"}[r.IntN(8)]
	}
	if depth == 0 {
		return []string{"1", "-2.5e3", "null", `"a\"]//"`, `"c:\dir\file"`, "[]", "{}", "[1,true]"}[r.IntN(8)]
	}
	var items []string
	for _, key := range r.Perm(3)[:r.IntN(4)] {
		items = append(items, gap()+`"`+"abc"[key:key+1]+`"`+gap()+":"+gap()+messy(r, depth-1)+gap())
	}
	if len(items) > 0 && r.IntN(3) == 0 {
		items = append(items, "")
	}
	return "{" + strings.Join(items, ",") + gap() + "}"
}

func parsed(t *testing.T, text string) map[string]any {
	t.Helper()
	v, err := document.Parse("text", []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return v.Any().(map[string]any)
}

func TestAnyChangeToAnyTextMeansWhatItSays(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 3000 {
		text := messy(r, 2)
		outer, inner, want := string("abc"[r.IntN(3)]), string("abc"[r.IntN(3)]), parsed(t, text)
		object, _ := want[outer].(map[string]any)
		changed := source.Remove(text, outer, inner)
		switch delete(object, inner); r.IntN(4) {
		case 0:
			if object == nil {
				object = map[string]any{}
			}
			changed, want[outer], object[inner] = source.Set(text, "true", outer, inner), object, true
		case 1:
			changed, want[outer] = source.SetFirst(text, "true", outer), true
		case 2:
			changed = source.Remove(text, outer)
			delete(want, outer)
		}
		if got := parsed(t, changed); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s.%s in\n%s\ngives\n%s", outer, inner, text, changed)
		}

		gaps := []string{",", ", // x\n", " /* y */ ,\n// z\n", ",\n"}
		file := "// top\n{\"entities\": [" + []string{"", " // o\n"}[r.IntN(2)] + text + gaps[r.IntN(4)] + changed + gaps[r.IntN(4)] + "{}" + gaps[r.IntN(4)][r.IntN(2):] + "]}"
		if _, err := document.Parse("file", []byte(file)); err != nil {
			continue
		}
		scene := source.Split(file)
		if got := scene.Join(); got != file {
			t.Fatalf("splitting and joining\n%s\ngives\n%s", file, got)
		}
		entities := parsed(t, file)["entities"].([]any)
		slices.Reverse(entities)
		slices.Reverse(scene.Entries)
		scene.Insert(1, 9, scene.Blank("new"))
		entities = slices.Insert(entities, 1, any(map[string]any{"name": "new"}))
		if got := parsed(t, scene.Join())["entities"]; !reflect.DeepEqual(got, entities) {
			t.Fatalf("reordering\n%s\ngives\n%s", file, scene.Join())
		}
	}
}

func TestAFileKeepsItsEncoding(t *testing.T) {
	for _, file := range []string{"{\n\"é😀\": 1}\n", "\ufeff{\r\n}\r\n", "\xff\xfe{\x00\r\x00\n\x00}\x00", "\xfe\xff\x00{\xd8\x3d\xde\x00\x00}"} {
		text, err := document.Decode("file", []byte(file))
		if got := source.Encode(string(text), []byte(file)); err != nil || string(got) != file {
			t.Errorf("%q comes back as %q, %v", file, got, err)
		}
	}
}
