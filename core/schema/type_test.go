package schema_test

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

type shape int8

func (shape) Names() []string { return []string{"box", "circle"} }

type side uint8

func (*side) Names() []string { return []string{"x", "X"} }

type base struct{ Level uint8 }

type stamped struct {
	time.Time
	Note string
}

type sample struct {
	base
	On     bool
	Count  int16
	Big    uint64
	Speed  float32 `weft:"min=0, max=0.1"`
	Small  float32
	Wide   float64
	Text   string
	Shape  shape
	Side   side
	Target archetypes.Entity
	Pair   [2]int
	Kids   []sample
	Tags   map[string]int
	Next   *sample
	Wait   time.Duration `weft:"max=10"`
	Cache  int           `weft:"unsaved"`
	Hook   func()        `weft:"-"`
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(sample{})); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q", err, want)
	}
}

func serialize[T, W any](t testing.TB, set *schema.Set, encode func(T) W, decode func(W) T) {
	t.Helper()
	must(t, set.Serialize(reflect.TypeFor[T](), schema.Serializer{
		Wire: reflect.TypeFor[W](),
		Encode: func(v any) (any, error) {
			typed, _ := v.(T)
			return encode(typed), nil
		},
		Decode: func(w any) (any, error) { return decode(w.(W)), nil },
	}))
}

// describe writes durations as seconds.
func describe[T any](t testing.TB) *schema.Type {
	t.Helper()
	var set schema.Set
	serialize(t, &set, func(d time.Duration) int32 { return int32(d / time.Second) }, func(s int32) time.Duration { return time.Duration(s) * time.Second })
	described, err := set.Of(reflect.TypeFor[T]())
	must(t, err)
	return described
}

func outline(t *schema.Type) string {
	var fields []string
	for _, f := range t.Fields {
		fields = append(fields, fmt.Sprintf("%s:%s", f.Name, f.Type.Kind))
	}
	return strings.Join(fields, " ")
}

func TestKinds(t *testing.T) {
	described := describe[sample](t)
	equal(t, outline(described), "level:int on:bool count:int big:int speed:float small:float wide:float text:string shape:enum "+
		"side:enum target:entity pair:list kids:list tags:map next:optional wait:int cache:int")
	equal(t, described.Field("NEXT").Type.Elem == described && described.Field("hook") == nil, true)
}

func TestFieldNames(t *testing.T) {
	var names []string
	for _, f := range describe[struct {
		X, MaxHP, UVRect, YSort, ID, IDs, URLsSeen, HP2, UserID, XAxis, Élan int
		Old                                                                  int `weft:"name=New"`
		_, private                                                           int
	}](t).Fields {
		names = append(names, f.Name)
	}
	equal(t, strings.Join(names, " "), "x maxHP uvRect ySort id ids urlsSeen hp2 userID xAxis élan New")
}

func TestWrongTypes(t *testing.T) {
	tagged := func(value any, tag string) reflect.Type {
		return reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeOf(value), Tag: reflect.StructTag(`weft:"` + tag + `"`)}})
	}
	for want, typ := range map[string]reflect.Type{
		`field F: unknown tag "hiden"; did you mean "hidden"?`: tagged(0, "hiden"),
		"min=low is not a number":                              tagged(0, "min=low"),
		"max=NaN is not a number":                              tagged(0, "max=NaN"),
		"min 2 is above max 1":                                 tagged(0, "min=2,max=1"),
		"min is for numbers":                                   tagged("", "min=2"),
		"the tag name needs a value":                           tagged(0, "name="),
		`the tag "hidden" takes no value`:                      tagged(0, "hidden=false"),
		"field F: a func() cannot be written":                  tagged(func() {}, ""),
		"a chan int cannot be written":                         tagged([]chan int{}, ""),
		"a map[int]int cannot be written":                      tagged(map[int]int{}, ""),
		"a interface {} cannot be written":                     tagged([]any{}, ""),
		`two fields are called "level"`: reflect.TypeFor[struct {
			base
			LEVEL int
		}](),
		"an embedded struct takes no weft tag": reflect.TypeFor[struct {
			base `weft:"unsaved"`
		}](),
	} {
		_, err := new(schema.Set).Of(typ)
		wantError(t, err, want)
	}
}

func TestAFailureLeavesNoHalfType(t *testing.T) {
	type broken struct {
		Next *broken
		Hook func()
	}
	var set schema.Set
	for _, typ := range []reflect.Type{reflect.TypeFor[broken](), reflect.TypeFor[*broken]()} {
		_, err := set.Of(typ)
		wantError(t, err, "field Hook")
	}
}

func TestTextForms(t *testing.T) {
	type forms struct {
		Sum  big.Int
		When stamped
	}
	var v forms
	const text = `{"sum": "123456789012345678901234567890", "when": {"time": "2001-02-03T04:05:06Z", "note": "kept"}}`
	must(t, assign(t, describe[forms](t), &v, text))
	equal(t, write(t, describe[forms](t), v), text)
}

func TestSerializersThatMeetThemselves(t *testing.T) {
	type node struct{ n int }
	type wire struct {
		Next *node
		N    int
	}
	var set schema.Set
	serialize(t, &set, func(n node) wire { return wire{N: n.n} }, func(w wire) node { return node{w.N} })
	described, err := set.Of(reflect.TypeFor[wire]())
	must(t, err)
	equal(t, outline(described.Field("next").Type.Elem), "next:optional n:int")

	serialize(t, &set, func(v int8) int16 { return int16(v) }, func(v int16) int8 { return int8(v) })
	serialize(t, &set, func(v int16) int8 { return int8(v) }, func(v int8) int16 { return int16(v) })
	_, err = set.Of(reflect.TypeFor[int8]())
	wantError(t, err, "leads back to itself")
	wantError(t, set.Serialize(reflect.TypeFor[bool](), schema.Serializer{Wire: reflect.TypeFor[bool]()}), "as another type")
}

func TestASerializerOfAnInterface(t *testing.T) {
	var set schema.Set
	serialize(t, &set, func(v fmt.Stringer) bool { return v != nil }, func(bool) fmt.Stringer { return nil })
	v := struct{ Label fmt.Stringer }{time.May}
	described, err := set.Of(reflect.TypeOf(v))
	must(t, err)
	must(t, assign(t, described, &v, `{"label": false}`))
	equal(t, write(t, described, v), `{"label": false}`)
}

func TestSuggest(t *testing.T) {
	known := []string{"position", "rotation", "max", "maxHP"}
	for mistaken, want := range map[string]string{
		"posixion": "position", "ROTATOIN": "rotation", "mxa": "max", "maxhp": "maxHP", "velocity": "", "": "", strings.Repeat("x", 1<<20): "",
	} {
		if want != "" {
			want = `; did you mean "` + want + `"?`
		}
		equal(t, schema.Suggest(mistaken, known), want)
	}
}
