package userwgsl_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
)

const (
	body   = "fn material(s: Surface) -> Surface { return s; }\n"
	sample = `//! blend Additive
//! unlit
//! param speed: number = 2 // turns a second
//! param way: vec3 = vec3f(1, -2, 3e1)
//! param glow: colour = #ff0000
//! param pair: vec2
//! texture ripples = "sea/wäves 2.png" repeat, data
/* //! param hidden: number /* nested */ */
` + body
)

func parse(text string) (*userwgsl.File, error) {
	return userwgsl.Parse("a.wgsl", []byte(text), "material")
}

func TestDirectives(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{sample, "\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n"), string(wide), strings.ReplaceAll(sample, " ", "\u00a0")} {
		f, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if f.Text != sample || f.Blend != "additive" || !f.Unlit || !strings.HasPrefix(f.Source("Surface"), sample) {
			t.Errorf("got %+v", f)
		}
		if diff := cmp.Diff([]userwgsl.Param{
			{Name: "speed", Type: userwgsl.Number, Default: []float32{2}},
			{Name: "way", Type: userwgsl.Vec3, Default: []float32{1, -2, 30}, Offset: 1},
			{Name: "glow", Type: userwgsl.Color, Default: []float32{1, 0, 0, 1}, Offset: 4},
			{Name: "pair", Type: userwgsl.Vec2, Default: []float32{0, 0}, Offset: 8},
		}, f.Params) + cmp.Diff([]userwgsl.Texture{{Name: "ripples", Path: "sea/wäves 2.png", Repeat: true, Data: true, Line: 7}}, f.Textures); diff != "" {
			t.Error(diff)
		}
	}
}

func numbered(count int, line func(i int) string) string {
	var b strings.Builder
	for i := range count {
		b.WriteString(line(i))
	}
	return b.String()
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"//! blend addative":                 `a.wgsl:2: the blend is alpha, additive, multiply or screen, not "addative"; did you mean "additive"?`,
		"//! parm x: number":                 `did you mean "param"?`,
		"//! param x = 1":                    "declared as in",
		"//! param x(){}fn y: number":        "is no name",
		"//! param x: vec5":                  "the types are",
		"//! param x: number = NaN":          "not a finite number",
		"//! param x: number = 1e39":         "not a finite number",
		"//! param x: number = 0,5":          "is not one number",
		"//! param x: vec2 = 1":              "a vec2 has 2 numbers, not 1",
		"//! param x: color = red":           "not a finite number",
		"//! param x: vec2\n//!param X:vec2": `a.wgsl:3: the parameter "X" is declared twice`,
		"//! texture x = a b.png":            "needs quotes",
		"//! texture x = a.png repaet":       `did you mean "repeat"?`,
		"//! texture x =":                    "names no image",
		"/* open":                            "a.wgsl:2: this comment is never closed",
		"fn f() {\n":                         "a.wgsl:2: this { is never closed",
		"fn f() { (\n}":                      "a.wgsl:3: this } does not match the ( on line 2",
		"}":                                  "closes nothing",

		"const n = 9999999; var<private> a: array<f32, n>;":                                              "at most 4096 elements",
		"var<private> a: array<array<vec2<f32>, 100>, 100>;":                                             "at most 4096 elements",
		"var<private> a: array<f32, 4000 * 4000>;":                                                       "as a whole number",
		"const a = " + strings.Repeat("(", 40):                                                           "nest more than 32",
		"const a = " + strings.Repeat("1+", 50000) + "1;":                                                "more than 256 operators",
		"const a = " + strings.Repeat("f(1, 2)*", 300) + "1;":                                            "more than 256 operators",
		"const a = " + strings.Repeat("- ", 300) + "1;":                                                  "more than 256 operators",
		"const a = b" + strings.Repeat(".xy", 300) + ";":                                                 "more than 256 operators",
		"fn f() { if a {}" + strings.Repeat("else if a {}", 99):                                          "more than 64 branches",
		strings.Repeat(" ", 300<<10):                                                                     "at most 256 KiB",
		strings.Repeat("const a = 1;", 600):                                                              "at most 512 functions",
		numbered(5, func(i int) string { return fmt.Sprintf("//! param p%d: vec3\n", i) }):               "a.wgsl:6: there is no room",
		numbered(5, func(i int) string { return fmt.Sprintf("//! texture t%d = a.png\n", i) }):           "at most 4 textures",
		numbered(40, func(i int) string { return fmt.Sprintf("fn f%d() { f%d(); f%[2]d(); }", i, i+1) }): "f0 is too large",
	} {
		if _, err := parse(body + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
	if _, err := parse(strings.Replace(body, "material", "materail", 1)); err == nil || !strings.Contains(err.Error(), `is it misspelt as "materail"?`) {
		t.Error(err)
	}
}

func TestOrdinaryCodeIsWithinTheLimits(t *testing.T) {
	for _, text := range []string{
		"const table = array<vec2<f32>, 1000>(" + strings.Repeat("vec2f(0.5, -1.5), ", 1000) + ");",
		"const n: u32 = 8u; fn f() { var a: array<array<f32, n>, 0x10,>; if 1 < 2 && 3 > 2 {} }",
		"fn f() {" + strings.Repeat("if a { b = 1 + 2; } else { b = -3; }", 500) + "}",
		"fn f() { f(); }",
	} {
		if _, err := parse(body + text); err != nil {
			t.Errorf("%.60q: %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(body + "const n = 2; struct A { b: array<f32, n> } fn f() { if a {} else if b[0].x {} }")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if _, placed := errors.AsType[*document.Error](err); err != nil && !placed {
			t.Fatalf("%v names no file", err)
		}
		if err == nil {
			added := strings.TrimPrefix(file.Source("Surface"), file.Text)
			if strings.Count(added, "{") != len(file.Params)+len(file.Textures) || strings.Contains(added, "/*") || strings.Contains(added, "//") {
				t.Fatalf("the accessors are %s", added)
			}
		}
	})
}
