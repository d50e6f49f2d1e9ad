package markup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/text/internal/markup"
)

var cases = []struct{ source, want, problem string }{
	{"a[color=#f80]bc[/color]d", "abcd [{1 3 #ff8800}]", ""},
	{"[color=#f00]a[COLOUR = #00FF0080]b[/Colour]c", "abc [{0 1 #ff0000} {1 2 #00ff0080} {2 3 #ff0000}]", ""},
	{"[[color=#f00]a [E] [", "[color=#f00]a [E] [ []", ""},
	{"[color=#f00][/color]", " []", ""},
	{"a\n[color=red]b", "a\n[color=red]b []", `line 2 of the markup: "red" is not a colour`},
	{"a[/color]", "a[/color] []", "closes nothing"},
	{strings.Repeat("[color=#fff]", markup.MaxDepth+1), "[color=#fff] [{0 12 #ffffff}]", "nest deeper"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		plain, spans, err := markup.Parse(c.source, nil, nil)
		if got := fmt.Sprint(string(plain), " ", spans); got != c.want {
			t.Errorf("%q gives %q, want %q", c.source, got, c.want)
		}
		if (err == nil) != (c.problem == "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("%q: the error is %v, want %q", c.source, err, c.problem)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		plain, spans, _ := markup.Parse(source, nil, nil)
		end := 0
		for _, s := range spans {
			if s.Start < end || s.End <= s.Start || s.End > len(plain) {
				t.Fatalf("the spans of %q are %v", plain, spans)
			}
			end = s.End
		}
		if plain, spans, err := markup.Parse(markup.Escape(source), nil, nil); string(plain) != source || spans != nil || err != nil {
			t.Fatalf("escaped, %q gives %q, %v, %v", source, plain, spans, err)
		}
	})
}
