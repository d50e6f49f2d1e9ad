package locale_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/phases"
)

var several = files{
	"en.strings.json":             `{"a": "en", "b": "en", "c": "en", "n": "{n, plural, one {# day} other {# days}}"}`,
	"pt.strings.json":             `{"a": "pt", "b": "pt", "c": ""}`,
	"pt_BR.strings.json":          `{"a": "br"}`,
	"text/x.zh-Hant.strings.json": `{"a": "hant"}`,
	"More.Strings.CSV":            "key,de,nb,zh-Hans\na,de,nb,hans\nn,{n},,\n",
}

func abc(words *locale.Strings) string {
	return fmt.Sprint(words.Language(), ": ", words.Get("a"), " ", words.Get("b"), " ", words.Get("c"), " ", words.Get("n", locale.Decimal("n", 1000.5, 1)))
}

func TestFallback(t *testing.T) {
	app, words := start(t, several, nil, "--language", "en")
	if got := fmt.Sprint(words.Languages()); got != "[de en nb pt pt-BR zh-Hans zh-Hant]" {
		t.Errorf("the languages are %s", got)
	}
	for _, c := range [][2]string{
		{"PT_br", "pt-BR: br pt en 1,000.5 days"},
		{"pt", "pt: pt pt en 1,000.5 days"},
		{"de", "de: de en en 1.000,5"},
		{"de-CH", "de: de en en 1’000.5"},
		{"zh-TW", "zh-Hant: hant en en 1,000.5 days"},
		{"no", "nb: nb en en 1,000.5 days"},
		{"zh_CN.UTF-8", "zh-Hans: hans en en 1,000.5 days"},
	} {
		before := words.Revision()
		if switchTo(t, app, c[0]); abc(words) != c[1] || words.Revision() == before {
			t.Errorf("%s: got %q, and revision %d after %d", c[0], abc(words), words.Revision(), before)
		}
	}
	before, reported := words.Revision(), len(app.Errors())
	for _, tag := range []string{"zh_CN.UTF-8", "cy", "Klingon"} {
		if switchTo(t, app, tag); words.Language() != "zh-Hans" || words.Revision() != before {
			t.Errorf("%s changed something", tag)
		}
	}
	expect(t, app.Errors()[reported:], `no string table for "cy"; the languages are: de, en, nb`, `"Klingon" is not a language tag`)
}

func TestSystemLanguage(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the platform's own setting would count")
	}
	for _, c := range [][4]string{
		{"", "", "pt_BR.UTF-8", "pt-BR"},
		{"", "de_DE@euro", "pt_BR.UTF-8", "de"},
		{"cy:de", "", "pt_BR.UTF-8", "de"},
		{"de", "C.UTF-8", "pt_BR.UTF-8", "en"},
		{"", "", "fi_FI", "en"},
	} {
		for i, name := range []string{"LANGUAGE", "LC_ALL", "LANG"} {
			t.Setenv(name, c[i])
		}
		t.Setenv("LC_MESSAGES", "")
		if _, words := start(t, several, nil); words.Language() != c[3] {
			t.Errorf("%q gives %s", c, words.Language())
		}
	}
}

func TestStartupAndTheFlag(t *testing.T) {
	saved := func(r *core.Registrar) { r.System(phases.Startup, func(s *locale.Switch) { s.To("de") }) }
	if _, words := start(t, several, saved); words.Language() != "de" {
		t.Errorf("Startup gave %s", words.Language())
	}
	if _, words := start(t, several, saved, "--language", "pt"); words.Language() != "pt" {
		t.Errorf("the flag gave %s", words.Language())
	}
	for tag, want := range map[string]string{"fi": `--language: there is no string table for "fi"; the languages are: en, ru`, "french": "is not a language tag"} {
		_, err := core.New([]string{"--assets", "testdata", "--language", tag}, locale.Package{})
		expect(t, []error{err}, want)
	}
}

func TestTheSimulationCannotReadStrings(t *testing.T) {
	for _, phase := range []phases.Phase{phases.Startup, phases.ScriptExec} {
		_, err := core.New(nil, game(func(r *core.Registrar) { r.System(phase, func(*locale.Strings) {}) }))
		expect(t, []error{err}, "only PreRender can take locale.Strings")
	}
}

type loadCount struct{ Total int }

func TestLanguageChangesNoHashAndNoRecording(t *testing.T) {
	dir := several.write(t, t.TempDir())
	play := func(to string, args ...string) (uint64, string) {
		app, err := core.New(append(args, "--assets", dir, "--frames", "5"), game(func(r *core.Registrar) {
			core.Resource(r, loadCount{})
			r.System(phases.ScriptExec, func(now core.Time, s *locale.Switch, p *assets.Progress, n *loadCount) {
				if _, _, n.Total = p.Count(); now.Tick == 5 {
					s.To(to)
				}
			})
			r.System(phases.PreRender, func(words *locale.Strings) { words.Get("a") })
		}))
		check(t, err)
		check(t, app.Run())
		hash, err := app.Hash()
		check(t, err)
		check(t, app.Close())
		return hash, locale.NewStrings(app.World()).Language()
	}
	first, second := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	recorded, _ := play("de", "--language", "en", "--record", first)
	replayed, shown := play("nb", "--language", "pt-BR", "--replay", first, "--record", second)
	a, err := os.ReadFile(first)
	check(t, err)
	b, err := os.ReadFile(second)
	check(t, err)
	if recorded != replayed || shown != "nb" || !bytes.Equal(a, b) {
		t.Errorf("hashes %x and %x, in %s; the recordings are the same: %v", recorded, replayed, shown, bytes.Equal(a, b))
	}
}

func TestSwitchAndReloadInAWindow(t *testing.T) {
	dir := several.write(t, t.TempDir())
	app, err := core.New([]string{"--assets", dir, "--watch", "--language", "en"}, locale.Package{})
	check(t, err)
	defer app.Close()
	words := locale.NewStrings(app.World())
	until := func(what string, done func() bool) {
		t.Helper()
		text, revision := words.Get("a"), words.Revision()
		for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
			check(t, app.Advance(time.Second/60))
			if got := words.Get("a"); time.Now().After(deadline) || got == "a" || got != text && words.Revision() == revision {
				t.Fatalf("%s: it shows %q, at revision %d after %d", what, got, words.Revision(), revision)
			}
		}
	}
	_, err = app.Call("locale.switch", map[string]any{"language": "pt"})
	check(t, err)
	until("switching", func() bool { return words.Get("a") == "pt" })
	files{"pt.strings.json": `{"a": "novo"}`}.write(t, dir)
	until("reloading", func() bool { return words.Get("a") == "novo" })
	files{"pt.strings.json": `{"a": "{oops"}`}.write(t, dir)
	until("breaking", func() bool { return strings.Contains(fmt.Sprint(app.Errors()), "{oops") })
	if got := words.Get("a"); got != "novo" {
		t.Errorf("a broken file gave %q", got)
	}
}

func TestTextInAScene(t *testing.T) {
	app, words := start(t, files{
		"en.strings.json": `{"found": "{who} found {n} {item}", "gem": "gems"}`,
		"a.scene.json": `{"version": 1, "entities": [{"components": {"locale.Text": {"key": "found", "args": [
			{"name": "who", "text": "Ana"}, {"name": "n", "number": 2.5, "digits": 2}, {"name": "item", "kind": "key", "text": "gem"}]}}}]}`,
	}, nil, "--scene", "a.scene.json")
	l, ok := archetypes.NewRows[shown](app.World()).Single()
	if !ok || words.Get(l.Text.Key, l.Text.Args...) != "Ana found 2.50 gems" {
		t.Errorf("got %+v", l.Text)
	}
}

func TestARestoreKeepsTheLanguage(t *testing.T) {
	app, words := start(t, several, nil, "--language", "en")
	switchTo(t, app, "de")
	var earlier archetypes.Snapshot
	check(t, app.World().Snapshot(&earlier))
	_, err := earlier.MarshalBinary()
	check(t, err)
	switchTo(t, app, "nb")
	check(t, app.World().Restore(&earlier))
	if check(t, app.Step(2)); words.Language() != "nb" {
		t.Errorf("it is now %s", words.Language())
	}
}

func TestGoroutinesShareTheFirstUse(t *testing.T) {
	_, words := start(t, files{"en.strings.json": several["en.strings.json"]}, nil)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if got := words.Get("n", locale.Int("n", 1)) + words.Get("?"); got != "1 day?" {
				t.Errorf("got %q", got)
			}
		})
	}
	all.Wait()
}
