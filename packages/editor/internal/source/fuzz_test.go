package source_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// FuzzChanges edits whatever the editor would open, and compares the result with the same edit to the parsed value.
func FuzzChanges(f *testing.F) {
	f.Add("{\n  \"a\": {\"b\": 1 /* m */, \"c\": \"\\u0062\"}, // n\n  \"entities\": [ // o\n    {\"name\": \"x\"},\n    /* p */ {} ,\n  ],\n}")
	f.Add("\ufeff{\r\n\t\"a\": {\r\n\t},\r\n\t\"entities\": []\r\n}")
	f.Add(`{"entities": [1], "a": [{"b": "` + strings.Repeat("long ", 20) + `"}, null]}`)
	f.Fuzz(func(t *testing.T, file string) {
		decoded, err := document.Decode("file", []byte(file))
		if err != nil {
			return
		}
		if root, err := document.Parse("file", decoded); err != nil || root.Expect(document.Object, "a scene") != nil {
			return
		}
		text := string(decoded)
		check := func(edit, changed string, change func(want map[string]any)) {
			want := parsed(t, text)
			if change(want); !reflect.DeepEqual(parsed(t, changed), want) {
				t.Fatalf("%s in %q gives %q", edit, text, changed)
			}
		}
		if saved, err := document.Decode("file", source.Encode(text, []byte(file))); err != nil || string(saved) != text {
			t.Fatalf("%q is saved as %q: %v", text, saved, err)
		}
		if got := source.Split(text).Join(); got != text {
			t.Fatalf("splitting and joining %q gives %q", text, got)
		}
		check("spreading a", source.Spread(text, "a"), func(map[string]any) {})
		a, b := source.Exact("a"), source.Exact("b")
		check("setting a", source.SetFirst(text, "true", a), func(want map[string]any) { want["a"] = true })
		check("removing a", source.Remove(text, a), func(want map[string]any) { delete(want, "a") })
		check("removing a.b", source.Remove(text, a, b), func(want map[string]any) {
			object, _ := want["a"].(map[string]any)
			delete(object, "b")
		})
		check("setting a.b", source.Set(text, "true", a, b), func(want map[string]any) {
			object, ok := want["a"].(map[string]any)
			if !ok {
				object = map[string]any{}
			}
			want["a"], object["b"] = object, true
		})
		if entities, ok := parsed(t, text)["entities"].([]any); ok {
			scene := source.Split(text)
			slices.Reverse(entities)
			slices.Reverse(scene.Entries)
			scene.Insert(len(scene.Entries), 0, scene.Blank("new"))
			check("reordering", scene.Join(), func(want map[string]any) { want["entities"] = append(entities, map[string]any{"name": "new"}) })
		}
	})
}
