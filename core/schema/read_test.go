package schema_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

func parsed(t testing.TB, text string) document.Value {
	t.Helper()
	v, err := document.Parse("a.json", []byte(text))
	must(t, err)
	return v
}

func read(t testing.TB, described *schema.Type, pointer any, text string, links *schema.Links) error {
	t.Helper()
	return described.Read(reflect.ValueOf(pointer).Elem(), parsed(t, text), links)
}

var everythingSaved = strings.Replace(everything, `, "cache": 5`, "", 1)

func TestReadLeavesSharedMemoryAlone(t *testing.T) {
	shared := func() sample {
		return sample{Text: "kept", Kids: []sample{{Count: 1}}, Tags: map[string]int{"old": 1}, Next: &sample{Text: "kept too"}}
	}
	initial := shared()
	got, want := initial, shared()
	must(t, read(t, describe[sample](t), &got, everythingSaved, nil))
	must(t, assign(t, describe[sample](t), &want, everythingSaved))
	equal(t, got, want)
	equal(t, initial, shared())
}

func TestReadNamesTheLineOfTheField(t *testing.T) {
	for text, want := range map[string]string{
		"{\"kids\": [{},\n{\"on\": true,\n\"sped\": 1}]}":               `a.json:3: kids.1: unknown field "sped"; did you mean "speed"?`,
		"{\"on\": true,\n\"ON\": true}":                                 "a.json:2: on: it is given twice",
		"{\"tags\": {\"a\": 1, \"A\": 1,\n\"a\": 1}}":                   "a.json:2: tags.a: it is given twice",
		"{\"pair\": [1,\n{}]}":                                          "a.json:2: pair.1: expected a whole number, not an object",
		"{\n\"wait\": 11}":                                              "a.json:2: wait: 11 is above the maximum, 10",
		"{\n\"cache\": 1}":                                              "a.json:2: cache: this field is not kept in files",
		strings.Repeat(`{"next":`, 60) + "{}" + strings.Repeat("}", 60): "nests more than 100 deep",
	} {
		wantError(t, read(t, describe[sample](t), new(sample), text, nil), want)
	}
	err := read(t, describe[sample](t), new(sample), `{"on": 1}`, nil)
	equal(t, schema.Within("game.Sample", err).Error(), "a.json:1: game.Sample.on: expected true or false, not 1")

	speed := describe[sample](t).Field("speed")
	wantError(t, speed.Read(reflect.ValueOf(new(float32)).Elem(), parsed(t, "\n2"), nil), "a.json:2: 2 is above the maximum, 0.1")
}

type picture uint64

func (picture) AssetType() reflect.Type { return reflect.TypeFor[bool]() }

func TestReadResolvesLinks(t *testing.T) {
	type holder struct {
		Friends  []archetypes.Entity
		Pictures []picture
	}
	var set schema.Set
	serialize(t, &set, func(picture) string { return "" }, func(string) picture { return 0 })
	described, err := set.Of(reflect.TypeFor[holder]())
	must(t, err)
	errGone := errors.New("it is gone")
	links := &schema.Links{
		Entity: func(reference document.Value) (archetypes.Entity, error) {
			return archetypes.Entity(len(reference.Text())), nil
		},
		Asset: func(of reflect.Type, path string) (uint64, error) {
			if path == "gone" || of != reflect.TypeFor[bool]() {
				return 0, errGone
			}
			return uint64(len(path)), nil
		},
	}
	var got holder
	must(t, read(t, described, &got, `{"friends": ["ann", null, 70], "pictures": ["a.png", "", null]}`, links))
	equal(t, got, holder{[]archetypes.Entity{3, 0, 2}, []picture{5, 0, 0}})
	equal(t, errors.Is(read(t, described, &got, `{"pictures": ["gone"]}`, links), errGone), true)
}

func TestBoundsOfANumberThatIsWrittenAsText(t *testing.T) {
	var v struct {
		Wait time.Duration `weft:"min=0"`
	}
	var set schema.Set
	serialize(t, &set, time.Duration.String, func(text string) time.Duration {
		d, _ := time.ParseDuration(text)
		return d
	})
	described, err := set.Of(reflect.TypeOf(v))
	must(t, err)
	must(t, read(t, described, &v, `{"wait": "2s"}`, nil))
	equal(t, v.Wait, 2*time.Second)
	wantError(t, read(t, described, &v, `{"wait": "-2s"}`, nil), "wait: -2s is below the minimum, 0")
}

func TestKeys(t *testing.T) {
	values, err := schema.Keys(parsed(t, `{"$schema": "", "ROWS": 2, "$comment": ""}`), "a table", "version", "rows")
	must(t, err)
	equal(t, fmt.Sprint(values), "[nothing 2]")
	for text, want := range map[string]string{
		`[]`:                     "a.json:1: a table must be an object, not a list",
		`{"row": 1}`:             `a table has the unknown key "row"; did you mean "rows"?`,
		`{"rows": 1, "Rows": 1}`: `a table has "rows" twice`,
	} {
		_, err := schema.Keys(parsed(t, text), "a table", "version", "rows")
		wantError(t, err, want)
	}
}

// What Read takes, Assign takes too, with the same result.
func FuzzRead(f *testing.F) {
	f.Add(everythingSaved)
	f.Add(`{"small": 1e-50, "count": 32768, "next": {"next": null, "target": 4294967297}}`)
	described := describe[sample](f)
	f.Fuzz(func(t *testing.T, text string) {
		from, err := document.Parse("a.json", []byte(text))
		if err != nil {
			return
		}
		var got, want sample
		if err = described.Read(reflect.ValueOf(&got).Elem(), from, nil); err == nil {
			must(t, described.Assign(reflect.ValueOf(&want).Elem(), from.Any()))
			equal(t, write(t, described, got), write(t, described, want))
		} else if _, placed := errors.AsType[*document.Error](err); !placed {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
