package schema_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/schema"
)

func parse(text string) (data any, err error) {
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	err = d.Decode(&data)
	return data, err
}

func assign(t testing.TB, described *schema.Type, pointer any, text string) error {
	t.Helper()
	data, err := parse(text)
	must(t, err)
	return described.Assign(reflect.ValueOf(pointer).Elem(), data)
}

const everything = `{"LEVEL": 3, "on": true, "count": -4.0, "big": 18446744073709551615, "speed": 0.1, "wide": "-Infinity",
	"shape": "Circle", "side": "X", "target": null, "pair": [1, 2], "kids": [{"shape": 1}], "tags": {"a": 1},
	"next": {"count": 1e2}, "wait": 10, "cache": 5}`

func TestAssign(t *testing.T) {
	shared := sample{Text: "kept too"}
	got := sample{Text: "kept", Target: 7, Tags: map[string]int{"old": 1}, Next: &shared}
	must(t, assign(t, describe[sample](t), &got, everything))
	equal(t, got, sample{
		base: base{3}, On: true, Count: -4, Big: math.MaxUint64, Speed: 0.1, Wide: math.Inf(-1), Text: "kept", Shape: 1, Side: 1,
		Pair: [2]int{1, 2}, Kids: []sample{{Shape: 1}}, Tags: map[string]int{"a": 1},
		Next: &sample{Text: "kept too", Count: 100}, Wait: 10 * time.Second, Cache: 5,
	})
	equal(t, shared.Count, 0)
}

func TestAssignGoValues(t *testing.T) {
	var got sample
	must(t, describe[sample](t).Assign(reflect.ValueOf(&got).Elem(), map[string]any{
		"level": math.Copysign(0, -1), "count": uint8(7), "small": 3.4028235e38, "wide": int64(2), "pair": [2]int{3, 4}, "next": sample{On: true},
	}))
	equal(t, got, sample{Count: 7, Small: math.MaxFloat32, Wide: 2, Pair: [2]int{3, 4}, Next: &sample{On: true}})
}

func TestWrongData(t *testing.T) {
	described := describe[sample](t)
	for text, want := range map[string]string{
		`null`:                            "expected an object, not null",
		`{"sped": 1}`:                     `unknown field "sped"; did you mean "speed"?`,
		`{"hook": 1}`:                     `unknown field "hook"`,
		`{"on": 1}`:                       "on: expected true or false, not 1",
		`{"text": 1}`:                     "text: expected text, not 1",
		`{"count": 1.5}`:                  "count: expected a whole number, not 1.5",
		`{"count": 32768}`:                "count: 32768 does not fit in int16",
		`{"big": -1}`:                     "big: -1 does not fit in uint64",
		`{"big": 18446744073709551616}`:   "does not fit in uint64",
		`{"small": 1e39}`:                 "small: 1e39 is too large",
		`{"small": "1"}`:                  `small: expected a number, not the text "1"`,
		`{"speed": -1}`:                   "speed: -1 is below the minimum, 0",
		`{"speed": "Infinity"}`:           "is above the maximum, 0.1",
		`{"speed": "NaN"}`:                "speed: NaN is out of range",
		`{"wait": 11}`:                    "wait: 11 is above the maximum, 10",
		`{"shape": "circel"}`:             `shape: "circel" is not one of box, circle; did you mean "circle"?`,
		`{"shape": 2}`:                    "shape: 2 is not one of box, circle",
		`{"shape": -1}`:                   "shape: -1 is not one of",
		`{"target": true}`:                "target: expected an entity, not true",
		`{"pair": [1]}`:                   "pair: expected a list of 2, not of 1",
		`{"kids": [{}, {"tags": []}]}`:    "kids.1.tags: expected an object, not a list",
		`{"next": {"tags": {"a": null}}}`: "next.tags.a: expected a whole number, not null",
	} {
		wantError(t, assign(t, described, new(sample), text), want)
	}

	endless, foreign := map[string]any{}, map[any]any{}
	endless["next"], foreign[0] = endless, foreign
	for want, data := range map[string]any{
		"points back at itself":        endless,
		"expected an object, not a ma": foreign,
		"not NaN":                      map[string]any{"count": math.NaN()},
		"+Inf does not fit":            map[string]any{"count": math.Inf(1)},
		"1e+39 is too large":           map[string]any{"small": 1e39},
		`"x" is not a number`:          map[string]any{"small": json.Number("x")},
	} {
		wantError(t, described.Assign(reflect.ValueOf(new(sample)).Elem(), data), want)
	}
}

// Whatever is accepted must be written in a form that is accepted, and that means the same.
func FuzzAssign(f *testing.F) {
	f.Add(everything)
	f.Add(`{"text": "\ud800", "small": "NaN", "next": {"next": null, "target": 4294967297}}`)
	described := describe[sample](f)
	f.Fuzz(func(t *testing.T, text string) {
		var first, second sample
		var w schema.Writer
		data, err := parse(text)
		if err != nil || described.Assign(reflect.ValueOf(&first).Elem(), data) != nil || w.Value(described, reflect.ValueOf(first)) != nil {
			return
		}
		must(t, assign(t, described, &second, string(w.Bytes)))
		equal(t, write(t, described, second), string(w.Bytes))
	})
}
