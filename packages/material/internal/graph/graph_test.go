package graph_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/material/internal/graph"
)

func compile(text string) (*graph.Material, error) {
	file, err := document.Parse("a.material", []byte(text))
	if err != nil {
		return nil, err
	}
	return graph.Compile(file)
}

func TestCodeIsReadable(t *testing.T) {
	m, err := compile(`{"params": {"amount": 0.5, "glow": "#f00"}, "nodes": {
		"unused": {"type": "noise"},
		"cut": {"type": "step", "edge": "amount", "x": "uv.Y", "editor": {"x": 3}},
		"both": {"type": "Multiply", "a": "glow", "b": "CUT"}},
		"output": {"emission": "both", "alpha": "cut", "color": -2}}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = `fn material(s: Surface) -> Surface {
    var out = s;
    let n1: f32 = step(s.params[0].x, s.uv.y); // step, line 3
    let n2: vec4f = s.params[1].xyzw * vec4f(n1); // multiply, line 4
    out.color = vec4f(vec3f((-2.0)), s.color.a);
    out.color.a = n1;
    out.emission = n2.xyz;
    return out;
}
`
	if m.WGSL != want {
		t.Errorf("got\n%s", m.WGSL)
	}
}

const named = `{"params": {"P": 1}, "textures": {"T": "P.png"}, "nodes": {
	"A": {"type": "texture", "texture": "T"}, "B": {"type": "ramp", "x": "P", "stops": [[0, "A.rgb"], [1, "#fff"]]}}, "output": {"color": "B"}}`

func TestNamesNeverReachTheShader(t *testing.T) {
	plain, err := compile(named)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{`x; } fn evil() { //`, `*/\n@vertex`, `$1`, `$T`, `graph_noise(`, `\u0000`, `loop`} {
		m, err := compile(strings.NewReplacer(`"P`, `"p`+name, `"T`, `"t`+name, `"A`, `"a`+name, `"B`, `"`+name).Replace(named))
		if err != nil || m.WGSL != plain.WGSL {
			t.Errorf("%s: got %v, %+v", name, err, m)
		}
	}
}

func TestMistakes(t *testing.T) {
	nodes := func(text string) string {
		return "{\"params\": {\"amount\": 1}, \"output\": {}, \"nodes\": {\n" + text + "}}"
	}
	var many strings.Builder
	for i := range 600 {
		fmt.Fprintf(&many, `"n%d": {"type": "abs", "x": "n%d"},`, i, i+1)
	}
	for text, want := range map[string]string{
		nodes(`"a": {"type": "abs", "x": "b"},` + "\n" + `"b": {"type": "abs", "x": "a.x"}`): `a.material:2: node "a": it is in a cycle: a needs b needs a`,
		nodes(`"a": {"type": "add", "a": "uv",` + "\n" + `"b": "color"}`):                    `a.material:3: node "a": input b: it is a vec4, which does not go with the vec2 before it`,

		nodes(`"a": {"type": "multiplu"}`):                          `a.material:2: node "a": there is no type "multiplu"; did you mean "multiply"?`,
		nodes(`"a": {"type": "noise", "scael": 2}`):                 `node "a": noise takes at, scale, not "scael"; did you mean "scale"?`,
		nodes(`"a": {"type": "abs", "x": "amont"}`):                 `node "a": input x: there is no node or parameter "amont"; did you mean "amount"?`,
		nodes(`"a": {"type": "noise", "at": "color"}`):              `node "a": input at: expected a vec2, not a vec4; pick parts with .xy`,
		nodes(`"a": {"type": "abs", "x": "uv.z"}`):                  `a vec2 has no part z`,
		nodes(`"a": {"type": "abs", "x": "uv.x;"}`):                 `after the dot come`,
		nodes(`"a": {"type": "abs", "x": "0.5"}`):                   `without quotes`,
		nodes(`"a": {"type": "abs", "x": 1e99}`):                    `too large`,
		nodes(`"a": {"type": "abs", "x": [1, "time"]}`):             `a list holds only numbers`,
		nodes(`"a": {"type": "abs", "x": null}`):                    `expected a number`,
		nodes(`"a": {"type": "abs", "x": 1, "X": 2}`):               `given twice`,
		nodes(`"a": {"type": "abs"}`):                               `abs needs the input "x"`,
		nodes(`"a": 3`):                                             `a node is an object`,
		nodes(`"a.b": {"type": "uv"}`):                              `cannot be a name`,
		nodes(`"amount": {"type": "uv"}`):                           `a parameter has the same name`,
		nodes(`"a": {"type": "uv"}, "A": {"type": "uv"}`):           `one of that name on line 2`,
		nodes(`"a": {"type": "texture", "texture": "none"}`):        `is not a name among`,
		nodes(`"a":{"type":"ramp","x":0,"stops":[[1, 0], [0, 1]]}`): `rising order`,
		nodes(many.String()):                                        `at most 512 nodes`,

		`{"output": {"alpha": "color"}}`:        `a.material:1: output alpha: expected a number, not a vec4`,
		`{"output": {"colr": 1}}`:               `did you mean "color"?`,
		`{"nodes": {"a": {"type": "uv"}}}`:      `no "output"`,
		`{"version": 2}`:                        `reads version 1`,
		`{"blend": "add"}`:                      `the blend is alpha`,
		`{"unlit": 1}`:                          `unlit`,
		`{"params": {"a": "red"}}`:              `parameter "a": expected a number`,
		`{"textures": {"a": {"repeat": true}}}`: `names no image`,
		`[]`:                                    `a material`,
	} {
		if _, err := compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.150s:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestTheManualListsTheCatalogue(t *testing.T) {
	sizes := map[int]string{graph.Any: "any", graph.TextureName: "name", graph.Stops: "list", 1: "number", 2: "vec2", 3: "vec3", 4: "vec4"}
	table := "| Type | Inputs | Gives | |\n|---|---|---|---|\n"
	for _, k := range graph.Catalogue() {
		var inputs []string
		for _, in := range k.Inputs {
			text := "`" + in.Name + "`"
			if in.Size != graph.Any {
				text += " " + sizes[in.Size]
			}
			if in.Default != "" {
				text += " = " + in.Default
			}
			inputs = append(inputs, text)
		}
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", k.Name, strings.Join(inputs, ", "), sizes[k.Size], k.Doc)
	}
	page, err := os.ReadFile("../../../../docs/materials.md")
	if !strings.Contains(strings.ReplaceAll(string(page), "\r", "")+"\n", "\n\n"+table+"\n") {
		t.Errorf("docs/materials.md (%v) should have this table:\n%s", err, table)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(named)
	f.Add(`{"blend": "screen", "nodes": {"a": {"type": "mix", "a": [1, 2], "b": "uv.yx", "t": "b"}, "b": {"type": "fractal"}}, "output": {"color": "a.xxy"}}`)
	foreign := regexp.MustCompile(`[^ -~\n]|["#$\\]`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := compile(text)
		if _, placed := errors.AsType[*document.Error](err); err != nil && !placed {
			t.Fatalf("%v names no file", err)
		}
		if err == nil && foreign.MatchString(m.WGSL) {
			t.Fatal(m.WGSL)
		}
	})
}
