package gen

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	gopher "github.com/yuin/gopher-lua"
)

func outputs(r *Registry) map[string][]byte {
	return map[string][]byte{"lua": r.Lua(), "ts": r.TypeScript(), "python": r.Python(), "reference": r.Reference()}
}

func contains(t *testing.T, text []byte, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("the output lacks %q", want)
		}
	}
}

func TestWhatEachOutputShows(t *testing.T) {
	description := sample(t)
	again := outputs(must(Read(description)))
	for name, text := range outputs(must(Read(description))) {
		if !bytes.Equal(text, again[name]) {
			t.Errorf("%s differs from run to run", name)
		}
		for word, want := range map[string]bool{"secret": false, "game.glow": name == "python" || name == "reference", "game.Score": true, "%!": false} {
			if bytes.Contains(text, []byte(word)) != want {
				t.Errorf("%s has %q: %v", name, word, !want)
			}
		}
	}
}

func TestLua(t *testing.T) {
	text := must(Read(sample(t))).Lua()
	state := gopher.NewState()
	defer state.Close()
	const check = `
		assert(escaped == nil, "a doc became code")
		assert(game["end"] and game.new and _G["while"].ping and world.ping and world.get and physics.kick and flow.waitFor and math.wrapAngle)`
	if err := state.DoString(string(text) + check); err != nil {
		t.Fatal(err)
	}
	if bad := regexp.MustCompile(`(?m)^--- +[@|].*`).Find(text); bad != nil {
		t.Errorf("a doc became an annotation: %s", bad)
	}
	declared := map[string]int{}
	for _, match := range regexp.MustCompile(`(?m)^---@(?:class|alias) (\S+)`).FindAllSubmatch(text, -1) {
		declared[string(match[1])]++
	}
	for _, name := range regexp.MustCompile(`weft\.\w+`).FindAll(text, -1) {
		if count := declared[string(name)]; count != 1 {
			t.Fatalf("%s is declared %d times", name, count)
		}
	}
	contains(t, text,
		`---@overload fun(entity: weft.Entity?, type: "transform.Position"): weft.TransformPosition`+"\n",
		`---@overload fun(type: "game.Score", fields: weft.GameScoreFields)`,
		"---@class weft.GenBranch\n---@field twigs weft.GenBranch[]\n---@field owner? weft.Entity\n",
		`---@field ["private"]? boolean`, "---@operator mul(weft.Column|number): weft.Column", "Range: 1 to 9. Default: 3.")
}

func TestReference(t *testing.T) {
	text := must(Read(sample(t))).Reference()
	anchors, columns := map[string]bool{}, 0
	for line := range strings.Lines(string(text)) {
		if heading, ok := strings.CutPrefix(strings.TrimLeft(line, "#"), " "); ok && line[0] == '#' {
			anchors[strings.TrimPrefix(link("", strings.TrimSpace(heading)), "[")] = true
		}
		cells := strings.Count(line, "|") - strings.Count(line, `\|`)
		if columns > 0 && line != "\n" && cells != columns {
			t.Errorf("a table of %d bars has the row %s", columns, line)
		}
		columns = cells
	}
	for _, target := range regexp.MustCompile(`\]\([^)]*\)`).FindAll(regexp.MustCompile("``.*``|`[^`\n]*`").ReplaceAll(text, nil), -1) {
		if !anchors[string(target)] {
			t.Errorf("%s leads nowhere", target)
		}
	}
	contains(t, text,
		"| `int` | integer, 1 to 9 | `3` | \\*/ \"\"\" escaped = 1 \\\\ |", "| `fixed` | number, read-only |", `\<b> \[a]\(b)`,
		"| `twigs` | list of [gen.Branch](#genbranch) |", "| `endless` | list of any |", "list of 4 integer", "Presentation component.",
		"`world.find(name: string): entity?`", "Scenes write it as `parent`.")
}

func TestDescriptionsThatAreRefused(t *testing.T) {
	const start = `{"version": 1, "packages": [{"name": "a"}], `
	for text, want := range map[string]string{
		"hello\n{}":      "not valid",
		`{"version": 2}`: "version 2",
		`{"version": 1, "packages": [{"name": "a b"}]}`:               "cannot be a package's name",
		start + `"commands": [{"name": "b.c"}]}`:                      `"b.c" is not a name`,
		start + `"components": [{"name": "a.List", "type": "list"}]}`: "has no elem",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"version": 1, "packages": [{"name": "a"}], "components": [{"name": "a.B", "doc": "x", "sceneKey": "b", "type": "struct", "goType": "a.B", "fields": [
		{"name": "c", "type": "list", "goType": "[]a.B", "elem": {"type": "struct", "recursive": "a.B"}}, {"name": "d", "type": "enum", "values": ["e"], "min": 1}]}],
		"commands": [{"name": "a.f", "args": [{"name": "g", "type": "entity", "default": 1}], "result": {"type": "map", "elem": {"type": "any"}}}]}`))
	f.Fuzz(func(t *testing.T, description []byte) {
		r, err := Read(description)
		if err != nil {
			return
		}
		state := gopher.NewState(gopher.Options{SkipOpenLibs: true})
		defer state.Close()
		if _, err := state.LoadString(string(outputs(r)["lua"])); err != nil {
			t.Fatal(err)
		}
	})
}
