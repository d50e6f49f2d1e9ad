package pattern_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/lua/internal/pattern"
)

// Go's regular expressions prefer the same matches as a search that backtracks.
func TestAgainstRegexp(t *testing.T) {
	items := [][2]string{{"a", "a"}, {"b", "b"}, {".", "."}, {"%d", `\d`}, {"%D", `\D`}, {"[a1]", "[a1]"}, {"[^a-b]", "[^a-b]"}, {"%.", `\.`}, {"[%s.]", `[\s.]`}}
	repeats := [][2]string{{"", ""}, {"*", "*"}, {"+", "+"}, {"?", "?"}, {"-", "*?"}}
	random := core.NewRand(1)
	pick := func(n int) int { return int(random.Uint64() % uint64(n)) }
	for range 5000 {
		var own, theirs, text strings.Builder
		for range pick(5) {
			item, repeat := items[pick(len(items))], repeats[pick(len(repeats))]
			own.WriteString("(" + item[0] + repeat[0] + ")")
			theirs.WriteString("(" + item[1] + repeat[1] + ")")
		}
		for range pick(8) {
			text.WriteByte("aab1. "[pick(6)])
		}
		last := []string{"", "$"}[pick(2)]
		s := pattern.Search{Text: text.String(), Pattern: own.String() + last, Steps: 1 << 20}
		end, err := s.At(0)
		want := regexp.MustCompile("^" + theirs.String() + last).FindStringSubmatchIndex(s.Text)
		same := err == nil && (end < 0 && want == nil || want != nil && end == want[1])
		for i, c := range s.Captures {
			same = same && want[2*i+2] == c.Start && want[2*i+3] == c.Start+c.Length
		}
		if !same {
			t.Fatalf("%q in %q ends at %d with %v and %v; want %v", s.Pattern, s.Text, end, s.Captures, err, want)
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("x(a(b))y 'q'", `%f[%w]()x%b().-([^]%a-])%1$`)
	f.Fuzz(func(t *testing.T, text, wanted string) {
		s := pattern.Search{Text: text, Pattern: wanted, Steps: 10_000}
		end, _ := s.At(0)
		for _, c := range s.Captures {
			if end >= 0 && (c.Length < pattern.Position || c.Start+c.Length > end || end > len(text)) {
				t.Fatalf("it ends at %d with %v", end, s.Captures)
			}
		}
	})
}
