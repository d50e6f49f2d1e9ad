package locale_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/locale"
)

var saved = files{
	"id.strings.json": "\ufeff// Indonesian\r\n{\"$version\": 1, \"Menu\": {\"PLAY\": \"Main; \\\"ya\\\"\\n{n}\", \"later\": null,},}",
	"a.strings.csv":   "Our text;;;\r\n;;;\r\nKey;English (en);id;Notes;fr\r\n\r\nmenu.play;Play {n};\"Main; \"\"ya\"\"\r\n{n}\";a button\r\n",
	"a.strings.tsv":   "# who\tID\tid_ID\nme\tmenu.play\t\"Main; \"\"ya\"\"\n{n}\"",
}

func TestAsPeopleSaveIt(t *testing.T) {
	for name, text := range saved {
		app, words := start(t, files{name: text}, nil, "--language", "id")
		if got := words.Get("menu.play", locale.Int("n", 1000)); got != "Main; \"ya\"\n1.000" || len(words.Languages()) > 2 {
			t.Errorf("%s: got %q, of %v", name, got, words.Languages())
		}
		check(t, app.Step(1))
		expect(t, app.Errors())
	}
}

func TestErrors(t *testing.T) {
	expect(t, checked(t, files{"en.strings.json": `{
		"a": "{name", "b": "}", "c": "{{.Name}}",
		"d": "{n, plurl, other {}}",
		"e": "{n, plural, one {x}}",
		"f": "{n, plural, oen {x} other {y}}",
		"g": "{n, plural, other {x} other {y}}",
		"h": "{n, plural, other {x}",
		"i": "{n, plural, other x}",
		"j": {"k": "x"},
		"J.K": "y",
		"l": ["x"],
		"m": "` + strings.Repeat("{a, select, other {", 100) + `"}`}),
		`en.strings.json:2: "a": "{name" does not start with an argument`, `:2: "b": a } closes nothing`, `:2: "c": "{{.Name}}" does not`,
		`:3: "d": {n, is followed by plural or select, not by "plurl"; did you mean "plural"?`,
		`:4: "e": the choice on "n" needs the form other`, `:5: "f": "oen" is not one of zero, one, two, few, many, other or =N; did you mean "one"?`,
		`:6: "g": the choice on "n" has the form "other" twice`, `:7: "h": the choice on "n" is not closed`, `:8: "i": expected a form`,
		`:10: "J.K": line 9 has this key too`, `:11: "l" must be text or a group of keys, not a list`, `:12: "m": choices nest more than 16 deep`)
	expect(t, checked(t, files{
		"a.strings.csv":     "key,English,fr,FR\na,x,{,\n,x,y,\n",
		"b.strings.csv":     "name,en\na,b\n",
		"de.strings.json":   `{"$version": 2}`,
		"menu.strings.json": `{}`,
	}),
		`a.strings.csv:1: column "English": "English" is not a language tag`, `a.strings.csv:1: column "FR": there are two columns for fr`,
		`a.strings.csv:2: column "fr": "a": "{" does not`, `a.strings.csv:3: column "key": the row has no key`,
		`b.strings.csv:1: no column is called "key"`, "de.strings.json:1: the version is 2",
		"menu.strings.json: the file's name must give its language, as menu.en.strings.json does")
}

func TestWarnings(t *testing.T) {
	expect(t, checked(t, files{
		"a.strings.csv": "key,en,de\nyes,Yes,Ja\nno,No,\n",
		"t/ui.en.strings.json": `{"play": "Play", "hi": "Hi {name}", "language.ru": "Русский", "n": "{n, plural, =1 {a} other {b}}",
			"z": "{n, plural, zero {a} one {b} other {c}}", "old": {"one": "a", "other": "b"}}`,
		"t/ui.en-GB.strings.json": `{"play": "Do play"}`,
		"t/ui.ru.strings.json": `{"paly": "x", "hi": "{nom}", "old.one": "a", "old.other": "b",
			"n": "{n, plural, one {a} many {b} other {c}}", "z": "{N, plural, one {a} many {b} other {c}}"}`,
		"t/ui.ru-BY.strings.json": `{"play": "x"}`,
	}),
		`warning: a.strings.csv: de lacks 1 of the 2 keys of en: "no"`,
		`t/ui.en.strings.json:2: "old" is read as a group of keys`,
		`t/ui.en.strings.json:2: "z": en never uses the plural form zero`,
		`t/ui.ru.strings.json:2: "n", "z": ru needs the plural form few, as for 2, 3, 4`,
		`t/ui.ru.strings.json:1: "paly" is in ru, and not in en; did you mean "play"?`,
		`t/ui.ru.strings.json:1: the arguments of "hi" are nom in ru, and name in en`,
		`t/ui.ru.strings.json: ru lacks 1 of the 7 keys of en: "play"`)
}

func TestABrokenTableFallsBack(t *testing.T) {
	app, words := start(t, files{
		"a.en.strings.json": `{"a": "first"}`, "b.en.strings.json": `{"A": "second"}`, "a.fr.strings.json": `{"a": `,
	}, nil, "--language", "fr")
	if check(t, app.Step(1)); words.Get("a") != "first" {
		t.Errorf("got %q", words.Get("a"))
	}
	expect(t, app.Errors(), "a.fr.strings.json:1:6: the file ends too soon", `b.en.strings.json:1: "A" is not used, since a.en.strings.json:1 has it too`)
}

func TestInspect(t *testing.T) {
	app, _ := start(t, files{"a.strings.csv": "key,en,de\nhi,Hi {Who},Hallo {who}\nno,No,\n"}, nil)
	examined, err := archetypes.Resource[assets.Library](app.World()).Examine("a.strings.csv")
	check(t, err)
	facts, err := examined.Inspect()
	check(t, err)
	if got, _ := json.Marshal(facts); string(got) != `{"keys":{"hi":["who"],"no":[]},"languages":{"de":1,"en":2}}` {
		t.Errorf("got %s", got)
	}
}

func FuzzTable(f *testing.F) {
	for name, text := range saved {
		f.Add([]byte(text), strings.HasSuffix(name, "json"))
	}
	f.Add([]byte(`{"menu.play": "`+busy+` {'{'}"}`), true)
	f.Fuzz(func(t *testing.T, data []byte, isJSON bool) {
		name := map[bool]string{true: "en.strings.json", false: "a.strings.csv"}[isJSON]
		app, err := core.New([]string{"--language", "en", "--watch=false"}, game(func(r *core.Registrar) {
			core.Needed[assets.Library](r).Mount(fstest.MapFS{name: {Data: data}})
		}))
		check(t, err)
		defer app.Close()
		locale.NewStrings(app.World()).Get("menu.play", locale.Int("n", len(data)), locale.Key("item", "menu.play"))
		for _, err := range archetypes.Resource[assets.Library](app.World()).Check(nil) {
			if !strings.Contains(err.Error(), name+":") || strings.Contains(err.Error(), "its loader panicked") {
				t.Fatal(err)
			}
		}
	})
}
