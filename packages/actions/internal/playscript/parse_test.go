package playscript

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

const sample = "# Walk.\nhold right <a> for 0.5s\nrepeat 2\n\ttype \"é\"\nend\nuntil \"the hero\" a.B.c>=-3 within 9\n"

func TestAScriptAsPeopleSaveIt(t *testing.T) {
	want := []Step{
		{Line: 2, Verb: "hold", Names: []string{"right", "<a>"}},
		{Line: 2, Verb: "wait", Count: 50},
		{Line: 2, Verb: "release", Names: []string{"right", "<a>"}},
		{Line: 3, Verb: "repeat", Count: 2, Partner: 5},
		{Line: 4, Verb: "type", Text: "é"},
		{Line: 5, Verb: "end", Partner: 3},
		{Line: 6, Verb: "until", Count: 9, Condition: Condition{"the hero", "a.B.c", ">=", "-3"}},
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{
		sample, "\ufeff" + sample, string(wide), strings.TrimSpace(sample), strings.ReplaceAll(sample, "é", "\xe9"),
		strings.ReplaceAll(sample, "\n", " \r\n"), strings.ReplaceAll(sample, "\n", "\r"), strings.ReplaceAll(sample, "t <", "t\u00a0<"),
	} {
		got, err := Parse("a.input", []byte(saved), 100)
		if difference := cmp.Diff(want, got); err != nil || difference != "" {
			t.Errorf("%q: %v\n%s", saved, err, difference)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("set a -1 .5\ntouch 1 2 3\nexpect a gone // b\ntap <<=!>\nwait until a.B != \"\\n\"")
	f.Fuzz(func(t *testing.T, text string) {
		steps, err := Parse("a.input", []byte(text), 60)
		if err != nil && !strings.HasPrefix(err.Error(), "a.input") {
			t.Errorf("no file in %q", err)
		}
		for i, s := range steps {
			if s.Count < 0 || s.Count > MaxCount || (s.Verb == "repeat" || s.Verb == "end") && steps[s.Partner].Partner != i {
				t.Errorf("step %d is %+v", i, s)
			}
		}
	})
}
