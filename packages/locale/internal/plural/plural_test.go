package plural

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

// There is one language for each set of rules.
const languages = "ja hi hy en si ln tzm tr da is mk fil lv lag ksh he se shi ro hr fr pt pt-PT es gd sl hsb cs pl be lt ru sgs br mt ga gv kw ar cy"

// A new version of go-i18n could have a rule that tells two numbers of a class apart.
func TestClassesHideNothing(t *testing.T) {
	numbers := 2000
	if os.Getenv("WEFT_FULL") == "1" {
		numbers = 100_000
	}
	random := rand.New(rand.NewPCG(1, 2))
	digits := func(n int) []byte {
		b := make([]byte, n)
		for i := range b {
			b[i] = "00000000111223456789"[random.IntN(20)]
		}
		return b
	}
	for name := range strings.FieldsSeq(languages) {
		r := For(language.MustParse(name))
		for range numbers {
			whole, fraction := digits(1+random.IntN(9)), digits(max(0, random.IntN(12)-3))
			exponent := max(0, random.IntN(20)-11)
			text := fmt.Sprintf("%se%d", strings.TrimSuffix(fmt.Sprintf("%s.%s", whole, fraction), "."), exponent)
			if got, want := r.Select(whole, fraction, exponent), r.ask(text); got != want {
				t.Fatalf("%s in %s is %v, and its class is %v", text, name, want, got)
			}
		}
	}
}

func TestLanguagesWithoutRules(t *testing.T) {
	for _, name := range []string{"und", "tlh"} {
		if got := For(language.MustParse(name)).Select([]byte("1"), nil, 0); got != Other {
			t.Errorf("1 in %s is %v", name, got)
		}
	}
}
