package skeleton

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/skeleton/internal/bones"
)

// A parser is a package only so that it can have Definition described.
type parser struct{ loader }

func (*parser) Info() core.Info { return core.Info{Name: "parser", Needs: []core.Package{Package{}}} }

func (p *parser) Register(r *core.Registrar) {
	r.Describe(reflect.TypeFor[Definition](), func(t *schema.Type) { p.described = t })
}

func newParser(t testing.TB) *parser {
	p := new(parser)
	app, err := core.New(nil, p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return p
}

func (p *parser) parse(text string) (*Rig, error) {
	root, err := document.Parse("a.skeleton.json", []byte(text))
	if err != nil {
		return nil, err
	}
	return p.read(root, nil)
}

func TestMistakesHaveTheirLines(t *testing.T) {
	const head = `{"bones": [{"name": "hip"}, {"name": "leg", "parent": "hip", "length": 5}`
	mesh := func(weights string) string {
		return "], \"attachments\": [{\"vertices\": [{}, {},\n{\"weights\": " + weights + "}]}]}"
	}
	p := newParser(t)
	for rest, want := range map[string]string{
		",\n" + `{"name": "a", "parent": "b"}, {"name": "b", "parent": "a"}]}`: "cycle: a → b → a",
		",\n" + `{"name": "a", "parent": "a"}]}`:                               "cycle: a → a",
		",\n" + `{"name": "a", "parent": "hips"}]}`:                            `no bone "hips"; did you mean "hip"?`,
		",\n" + `{"name": "leg"}]}`:                                            "two bones",
		",\n" + `{"name": "a", "lengt": 1}]}`:                                  `did you mean "length"?`,
		",\n" + `{"name": "a", "x": "NaN"}]}`:                                  "not finite",
		"],\n" + `"version": 2, "new": 1}`:                                     "the version is 2",
		mesh(`{"hip": 0.5, "leg": 0.2}`):                                       "add up to 0.7",
		mesh(`{"hip": -1, "leg": 2}`):                                          "negative",
		mesh(`{"lag": 1}`):                                                     `did you mean "leg"?`,

		`], "attachments": [{"vertices": [{}, {}, {}], "triangles": [0, 1,` + "\n3]}]}":        "no vertex 3",
		`], "clips": {"a": {"bones": {` + "\n" + `"lag": {}}}}}`:                               `no bone "lag"`,
		`], "clips": {"a": {"bones": {"leg": {"angle": [{"at": 1},` + "\n" + `{"at": 0}]}}}}}`: "earlier",
		`], "clips": {"a": {"seconds": 1, "events": [` + "\n" + `{"at": 2, "name": "x"}]}}}`:   "outside",
		`], "clips": {"walk": {}}, "blends": {"b": {` + "\n" + `"wakl": 1}}}`:                  `no clip "wakl"; did you mean "walk"?`,
		`], "masks": {"m": {` + "\n" + `"leg": 2}}}`:                                           "from 0 to 1",
		`], "ik": [` + "\n" + `{"bone": "leg", "chain": 3}]}`:                                  "takes 3 bones",
		`], "ik": [` + "\n" + `{"bone": "leg", "weight": 0}]}`:                                 "never act",
		`], "ik": [` + "\n" + `{"bone": "leg", "target": "leg"}]}`:                             "moves with the chain",
		`], "jiggles": [` + "\n" + `{"bone": "hip"}]}`:                                         "needs a length",
	} {
		if _, err := p.parse(head + rest); err == nil || !strings.HasPrefix(err.Error(), "a.skeleton.json:2") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want line 2 and %q", rest, err, want)
		}
	}
}

func TestWhatAKeyLeavesOutDiffersFromZero(t *testing.T) {
	rig, err := newParser(t).parse(`{"bones": [{"name": "a"}], "clips": {"c": {"ease": "step", "bones": {"a": {
		"scale": [{"x": 0, "ease": "linear"}, {"at": 1, "x": 4}]}}}}}`)
	if err != nil {
		t.Fatal(err)
	}
	sums := make([]bones.Sum, 1)
	if rig.motions["c"].At(0).Add(sums, 0.5, 1); sums[0].Grow.X != 1 || sums[0].Grow.Y != 0 {
		t.Errorf("the scale has grown by %v, want 1 and 0", sums[0].Grow)
	}
}

func FuzzLoad(f *testing.F) {
	puppet, err := os.ReadFile("testdata/puppet.skeleton.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(puppet))
	f.Add(`{"bones":[{"name":"a","length":1},{"name":"b"}],"ik":[{"bone":"a","chain":1,"target":"b"}],"clips":{"c":{"bones":{"a":{"scale":[{}]}}}}}`)
	p := newParser(f)
	f.Fuzz(func(t *testing.T, text string) {
		rig, err := p.parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.skeleton.json") {
				t.Errorf("the error has no file: %v", err)
			}
			return
		}
		for _, m := range rig.motions {
			m.At(1).Add(make([]bones.Sum, len(rig.tree)), 0.5, 1)
		}
	})
}
