package pattern_test

import (
	"fmt"
	"testing"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/packages/js/internal/pattern"
)

func TestMatchesAreTheInterpretersOwn(t *testing.T) {
	vm := goja.New()
	oracle, err := vm.RunString(`const made = {}; (source, flags, text, from) => {
		const re = made[flags + "/" + source] ??= new RegExp(source, flags + "g")
		re.lastIndex = from
		const m = re.exec(text)
		return m ? [m.index, re.lastIndex] : []
	}`)
	if err != nil {
		t.Fatal(err)
	}
	find, _ := goja.AssertFunction(oracle)
	text := vm.ToValue("Ab c\n1-2\u00a0é😀[x]\b{").(goja.String)
	for _, source := range []string{
		`^.`, `.$`, `\b\w+\b`, `\Bb`, `\s\S`, `[\s-]+`, `[^\S\n]`, `[\w-]{2,}?`, `c.1`, `[^]\d`, `[]|a`, `[[\]]`, `\[x\]`, `[\b]`, `\cJ`,
		`\x41|\u00e9`, `\ud83d\ude00`, `😀`, `é.`, `(?<n>\d)-(?:\d)`, `x*`, `\D\W`,
	} {
		for _, flags := range []string{"", "i", "m", "s", "u", "y"} {
			p, err := pattern.Compile(source, flags)
			if err != nil {
				t.Fatal(err)
			}
			for _, from := range []int{0, 1, 2, 5, 9, 12, text.Length()} {
				want, err := find(nil, vm.ToValue(source), vm.ToValue(flags), text, vm.ToValue(from))
				got := p.Find(text, from, func(int) {})
				if err != nil || fmt.Sprint(got[:min(2, len(got))]) != fmt.Sprint(want.Export()) {
					t.Errorf("/%s/%s from %d: got %v, want %v (%v)", source, flags, from, got, want, err)
				}
			}
		}
	}
}

func TestAPatternCannotJoinItsBrackets(t *testing.T) {
	for _, source := range []string{"?", "?:a", "?i", "?<n>a", "a)(b", "a)|(b"} {
		if _, err := pattern.Compile(source, ""); err == nil {
			t.Errorf("/%s/ is accepted", source)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`(a|[^\s\]])+\u{1F600}\p{L}\x4`, "u", "a😀é")
	vm := goja.New()
	f.Fuzz(func(t *testing.T, source, flags, text string) {
		if p, err := pattern.Compile(source, flags); err == nil {
			s := vm.ToValue(text).(goja.String)
			if found := p.Find(s, 0, func(int) {}); found != nil && (len(found) != 2*len(p.Names) || found[1] > s.Length()) {
				t.Errorf("found %v", found)
			}
		}
	})
}
