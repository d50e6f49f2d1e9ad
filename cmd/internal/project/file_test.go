package project

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestEditsKeepTheRest(t *testing.T) {
	for before, after := range map[string]string{
		`[]`:                               `["lua"]`,
		`["js" /* ] */]`:                   `["js", "lua" /* ] */]`,
		"[\n\t\"js\", // a\n]":             "[\n\t\"js\", // a\n\t\"lua\",\n]",
		"[\r\n  \"js\" // \"x\",\r\n]":     "[\r\n  \"js\", // \"x\",\r\n  \"lua\"\r\n]",
		`[{"package": "js", "_": "]\"["}]`: `[{"package": "js", "_": "]\"["}, "lua"]`,
	} {
		wrap := func(list string) string { return "\ufeff/* \"packages\": [] */ {\"Packages\": " + list + "}" }
		added := must(must(ParseFile("f", []byte(wrap(before)))).With("packages/lua"))
		removed := must(added.Without(added.Index("lua")))
		if string(added.Bytes()) != wrap(after) || string(removed.Bytes()) != wrap(before) {
			t.Errorf("%q becomes %q, and then %q", before, added.Bytes(), removed.Bytes())
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	const title = "\"}, evil{ `*/\n// \\ żółw \u2028"
	f := must(must(ParseFile("f", []byte(`{"name": "", "title": "", "packages": ["window"]}`))).Named("a", title))
	code := must(generate(f, []declaration{{path: "a/window", name: "window"}}, []string{"window"}))
	if want := "\t\twindow2.Package{Title: " + strconv.Quote(title) + "},\n"; !strings.Contains(string(code), want) {
		t.Errorf("the code is:\n%s", code)
	}
}

func TestTheToolFindsItsEngine(t *testing.T) {
	checkout := must(filepath.Abs("../../.."))
	for _, c := range []struct {
		main  debug.Module
		place string
		want  Engine
	}{
		{debug.Module{Version: "v1.2.0", Sum: "h1:"}, checkout, Engine{Version: "v1.2.0"}},
		{debug.Module{Version: "v1.2.1-0.2026-abc+dirty"}, must(os.Getwd()), Engine{Dir: checkout}},
		{debug.Module{Version: "v0.0.0", Replace: &debug.Module{Path: checkout}}, "", Engine{Dir: checkout}},
		{debug.Module{Version: "v1.2.0"}, EngineModule, Engine{Version: "v1.2.0"}},
		{debug.Module{Version: "v1.2.0+dirty"}, EngineModule, Engine{}},
		{debug.Module{Version: "(devel)"}, EngineModule, Engine{}},
	} {
		if got, err := engineOf(c.main, c.place); got != c.want || (err != nil) != (c.want == Engine{}) {
			t.Errorf("%v gives %v, %v", c.main, got, err)
		}
	}
}

func TestOpenFindsAHandWrittenMain(t *testing.T) {
	if p := must(Open("../../examples/village/assets")); p.Name != "village" || p.Title != "Village" || p.Assets != filepath.Join(p.Dir, Folder) || p.Links() {
		t.Errorf("it finds %+v", p)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(must(os.ReadFile("../templates/empty/weft.json")))
	f.Add([]byte(`{"title": "a\b", "packages": [{"package": "lua", "options": null},],}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := ParseFile("f", data)
		if err != nil {
			return
		}
		if next, err := file.With("lua", Option{"a", "1"}); err == nil && !slices.Contains(next.Names(), "lua") {
			t.Errorf("lua is not in %s", next.Bytes())
		}
		for i := range file.Packages {
			if next, err := file.Without(i); err == nil && len(next.Packages) != len(file.Packages)-1 {
				t.Errorf("entry %d is still in %s", i, next.Bytes())
			}
		}
	})
}
