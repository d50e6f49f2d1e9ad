package locale_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/locale"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

func one(tag, text string) files {
	table, _ := json.Marshal(map[string]string{"m": text, "sword": "the sword", "loop": "{a}"})
	return files{tag + ".strings.json": string(table)}
}

func TestMessages(t *testing.T) {
	const forms = "{n, plural, zero {# zero} one {# one} two {# two} few {# few} many {# many} other {# other}}"
	n := func(value int) locale.Arg { return locale.Int("n", value) }
	for _, c := range []struct {
		tag, text, want string
		args            []locale.Arg
	}{
		{"fr", "l'{ A } #1 d'{a}", "l'été #1 d'été", []locale.Arg{locale.String("a", "été")}},
		{"en", "{'{'}a{'}'}{''}", "{a}", nil},
		{"en", "<{a}>", "<{b} {{.X}} %s #>", []locale.Arg{locale.String("a", "{b} {{.X}} %s #"), locale.String("b", "no")}},
		{"en", "<{a}>", "<>", []locale.Arg{locale.String("a", "")}},
		{"en", "Take {a}", "Take the sword", []locale.Arg{locale.Key("a", "Sword")}},
		{"en", "{a}", "{a}", []locale.Arg{locale.Key("a", "loop")}},
		{"en", "{n, plural, =01 {a} one {b} other {c}}", "a", []locale.Arg{locale.Decimal("n", 1, 2)}},
		{"en", "{n, plural, =1 {a} one {b} other {c}}", "b", []locale.Arg{n(-1)}},
		{"en", "{n, plural, =0 {none} other {#}}", "none", []locale.Arg{locale.Decimal("n", -0.2, 0)}},
		{"en", "{g, select, f {{n, plural, one {her {'#'}#} other {x}}} other {y}}", "her #1", []locale.Arg{locale.String("g", "F"), n(1)}},
		{"en", "{n, plural, other {{g, select, 2 {second of #} other {y}}}}", "second of 9", []locale.Arg{locale.Int("g", 2), n(9)}},
		{"en", forms, "1.0 other", []locale.Arg{locale.Decimal("n", 1, 1)}},
		{"en", forms, "1 one", []locale.Arg{locale.Decimal("n", 0.96, 0)}},
		{"en", forms, "0.1 other", []locale.Arg{{Name: "n", Number: float64(float32(0.1))}}},
		{"en", forms, "-∞ other", []locale.Arg{{Name: "n", Number: math.Inf(-1)}}},
		{"en", forms, "NaN other", []locale.Arg{{Name: "n", Number: math.NaN()}}},
		{"en", forms, "1" + strings.Repeat(",000", 100) + " other", []locale.Arg{{Name: "n", Number: 1e300}}},
		{"fr", forms, "1,5 one", []locale.Arg{locale.Decimal("n", 1.5, 1)}},
		{"fr", forms, "1,2 many", []locale.Arg{locale.Compact("n", 1.2, 6)}},
		{"fr", forms, "1,2 other", []locale.Arg{locale.Compact("n", 1.2, 3)}},
		{"pt-BR", forms, "0 one", []locale.Arg{n(0)}},
		{"pt-PT", forms, "0 other", []locale.Arg{n(0)}},
		{"pl", forms, "22 few", []locale.Arg{n(22)}},
		{"ru", forms, "1\u00a0011 many", []locale.Arg{n(1011)}},
		{"ar", forms, "٢ two", []locale.Arg{n(2)}},
		{"lv", forms, "0,11 zero", []locale.Arg{locale.Decimal("n", 0.11, 2)}},
		{"no", forms, "2,5 other", []locale.Arg{locale.Decimal("n", 2.5, 1)}},
	} {
		_, words := start(t, one(c.tag, c.text), nil, "--language", c.tag)
		if got := words.Get("m", c.args...); got != c.want {
			t.Errorf("%s in %s with %v: got %q, want %q", c.text, c.tag, c.args, got, c.want)
		}
	}
}

func TestNumbersAreThoseOfXText(t *testing.T) {
	tags := strings.Fields("en en-IN de de-CH de-AT fr es pt-PT sv ru hi bn ar ar-MA fa he my ja en-US-u-va-posix")
	app, words := start(t, files{"n.strings.csv": "key," + strings.Join(tags, ",") + "\nn" + strings.Repeat(",{n}", len(tags))}, nil)
	random := rand.New(rand.NewPCG(3, 4))
	for _, tag := range tags {
		switchTo(t, app, tag)
		printer := message.NewPrinter(language.MustParse(tag))
		for size := 10; size < 1e13; size *= 10 {
			digits := random.IntN(3)
			value := float64(random.IntN(size)-size/2) / math.Pow10(digits)
			got, want := words.Get("n", locale.Decimal("n", value, digits)), printer.Sprint(number.Decimal(value, number.Scale(digits)))
			if got != want {
				t.Errorf("%v in %s: got %+q, want %+q", value, tag, got, want)
			}
		}
	}
}

func TestMistakesInUseAreReportedOnce(t *testing.T) {
	app, words := start(t, files{"en.strings.json": `{"menu.play": "Play",` + "\n" + `"m": "{who} {n, plural, one {x} other {#}}"}`}, nil)
	for range 3 {
		if got := words.Get("menu.paly") + "|" + words.Get("m", locale.String("n", "few")) + words.Get(""); got != "menu.paly|{who} few" {
			t.Errorf("got %q", got)
		}
		check(t, app.Step(1))
	}
	expect(t, app.Errors(), `no string table in en has the key "menu.paly"; did you mean "menu.play"?`,
		`en.strings.json:2: "m": the argument "who" was not given`, `"m": the argument "n" must be a number`)
	if !words.Has("MENU.play") || words.Has("menu") {
		t.Error("Has is wrong")
	}
}

const busy = "{who} {item} {g, select, f {a} other {b}} {n, plural, =0 {none} one {# one} few {# few} many {# many} other {#}} {d, plural, other {#}}"

func format(words *locale.Strings, b []byte, n int) []byte {
	b = words.Append(b[:0], "M", locale.String("who", "Ana"), locale.Key("item", "sword"), locale.String("g", "f"),
		locale.Int("n", n*37), locale.Decimal("d", float64(n)/8, 2))
	return words.Append(b, "Missing")
}

func TestFormattingAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	app, words := start(t, one("ru", busy), nil, "--language", "ru")
	b, n := make([]byte, 0, 200), 0
	// Every number is new in every run.
	allocations := testing.AllocsPerRun(3, func() {
		for range 1000 {
			n++
			b = append(format(words, b, n), words.Get("sword")...)
			check(t, app.Step(1))
		}
	})
	if want := "Ana the sword a 148\u00a0000 many 500,00Missingthe sword"; allocations > 0 || string(b) != want {
		t.Errorf("%v allocations, and %q", allocations, b)
	}
}

func BenchmarkAppend(b *testing.B) {
	_, words := start(b, one("ru", busy), nil, "--language", "ru")
	var line []byte
	for n := 0; b.Loop(); n++ {
		line = format(words, line, n)
	}
}

func BenchmarkLoad(b *testing.B) {
	var table strings.Builder
	table.WriteString("key,en,de\n")
	for i := range 10_000 {
		fmt.Fprintf(&table, "line.%d,Hello {who} %d,Hallo {who} %d\n", i, i, i)
	}
	for b.Loop() {
		start(b, files{"a.strings.csv": table.String()}, nil, "--language", "de")
	}
}
