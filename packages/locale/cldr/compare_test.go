package cldr_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/locale/cldr"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCorpus(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	app, err := core.New([]string{"--assets", filepath.Join(corpus, "cldr"), "--frames", "0"}, cldr.Package{})
	check(t, err)
	defer app.Close()
	examined, err := archetypes.Resource[assets.Library](app.World()).Examine("plurals.xml")
	check(t, err)
	facts, err := examined.Inspect()
	check(t, err)
	for _, difference := range examined.Warnings {
		t.Error(difference)
	}

	var expected map[string]json.RawMessage
	var want cldr.Report
	data, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	check(t, err)
	check(t, json.Unmarshal(data, &expected))
	check(t, json.Unmarshal(expected["cldr/plurals.xml"], &want))
	got := *facts.(*cldr.Report)
	t.Logf("%d samples", got.Samples)
	for name := range got.Categories {
		if want.Categories[name] == nil {
			delete(got.Categories, name)
		}
	}
	if want.Samples = got.Samples; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// One sample of French is wrong.
const ours = `<?xml version="1.0" encoding="UTF-16"?>
<supplementalData><plurals type="cardinal">
<pluralRules locales="ko root"><pluralRule count="other"> @integer 0~2, …</pluralRule></pluralRules>
<pluralRules locales="fr">
	<pluralRule count="one">i = 0,1 @integer 1 @decimal 0.98~1.01</pluralRule>
	<pluralRule count="other">@integer 7c3 @decimal 2.5c6</pluralRule>
</pluralRules></plurals></supplementalData>`

func TestCountsWhatDiffers(t *testing.T) {
	var differences []error
	report, err := cldr.Compare("p.xml", []byte(ours), func(err error) { differences = append(differences, err) })
	check(t, err)
	data, err := json.Marshal(report)
	check(t, err)
	const want = `{"type":"cardinal","rule_sets":2,"rules":3,"locales":3,` +
		`"categories":{"fr":["one","many","other"],"ko":["other"],"root":["other"]},"samples":13,"samples_differing":1}`
	if string(data) != want || fmt.Sprint(differences) != "[p.xml:4: 2.5c6 in fr is other here, and many in the engine]" {
		t.Errorf("got %s and %v", data, differences)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"cardinal", "ordinal", "p.xml:2: these rules are of type"},
		{"0~2", "2~0", `p.xml:3: "2~0" is neither`},
		{"0~2", "0~99999999999", "p.xml:3: these rules have more than"},
		{`"one"`, `"once"`, `p.xml:4: "once" is not a plural category`},
		{`"fr"`, `"french"`, `p.xml:4: "french" is not a locale`},
		{"</supplementalData>", "", "p.xml:7: unexpected EOF"},
		{ours, "<a/>", "p.xml: it has no <pluralRules>"},
	} {
		_, err := cldr.Compare("p.xml", []byte(strings.Replace(ours, c.from, c.to, 1)), func(error) {})
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %s", c.to, err, c.want)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add([]byte(ours))
	f.Fuzz(func(t *testing.T, data []byte) {
		differing := 0
		report, err := cldr.Compare("p.xml", data, func(error) { differing++ })
		if err != nil && !strings.HasPrefix(err.Error(), "p.xml:") || err == nil && report.SamplesDiffering != differing {
			t.Fatalf("got %+v, %v after %d differences", report, err, differing)
		}
	})
}
