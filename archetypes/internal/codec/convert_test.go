package codec_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// described returns a value's layout, and then the value.
func described[T any](t testing.TB, v T) []byte {
	t.Helper()
	var e codec.Encoder
	plan[T]().Layout().Encode(&e)
	if err := plan[T]().Encode(&e, unsafe.Pointer(&v), 1); err != nil {
		t.Fatal(err)
	}
	return e.Bytes
}

func readInto[T any](data []byte, into *T) (*codec.Converter, error) {
	d := &codec.Decoder{Bytes: data}
	stored := codec.DecodeLayout(d)
	if d.Err != nil {
		return nil, d.Err
	}
	c, err := plan[T]().From(stored)
	if err != nil {
		return nil, err
	}
	if err = c.Decode(d, unsafe.Pointer(into), 1); len(d.Bytes) > 0 {
		return c, errors.New("bytes are left over")
	}
	return c, err
}

func converts[Old, New any](t *testing.T, old Old, base, want New, dropped ...string) {
	t.Helper()
	c, err := readInto(described(t, old), &base)
	if err != nil {
		t.Fatalf("%T to %T: %v", old, want, err)
	}
	if runtime.GC(); !reflect.DeepEqual(base, want) || !slices.Equal(c.Dropped, dropped) {
		t.Errorf("%+v gave %+v and dropped %q; want %+v and %q", old, base, c.Dropped, want, dropped)
	}
}

func refuses[New, Old any](t *testing.T, old Old, want string) {
	t.Helper()
	if _, err := readInto(described(t, old), new(New)); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%+v to %T: got %v, want %q", old, *new(New), err, want)
	}
}

func TestAnUnchangedTypeIsExact(t *testing.T) {
	var got everything
	if c, err := readInto(described(t, sample()), &got); err != nil || !c.Exact || !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
	type renamed struct {
		Value int8
		Link  *renamed `weft:"hidden, name=Next"`
	}
	if c, err := readInto(described(t, node{1, &node{}}), new(renamed)); err != nil || !c.Exact {
		t.Errorf("names that are not stored made a difference: %v", err)
	}
}

func TestFieldsFollowTheirNames(t *testing.T) {
	type stats struct{ Luck, Might int }
	type old struct {
		HP    int
		Gone  map[string][]*node
		Name  string
		Stats []stats
		X, x  int
	}
	type common struct{ NAME string }
	type now struct {
		x, X int
		common
		Added  float32
		Health int `weft:"name=hp"`
		Stats  []struct{ Might, Wit int }
	}
	converts(t, old{7, map[string][]*node{"a": {{Value: 1}}}, "imp", []stats{{1, 2}}, 3, 4}, now{Added: 2.5, Health: 100},
		now{4, 3, common{"imp"}, 2.5, 7, []struct{ Might, Wit int }{{2, 0}}}, "field Gone", "field Stats[].Luck")
}

func TestEverythingCanBeDroppedOrConverted(t *testing.T) {
	type both struct {
		All  everything
		Last int16
	}
	converts(t, both{sample(), 5}, struct{ Last int32 }{}, struct{ Last int32 }{5}, "field All")
	type wider struct {
		Last int64
		All  everything
	}
	converts(t, both{sample(), 5}, wider{}, wider{5, sample()})
}

func TestNumbers(t *testing.T) {
	converts(t, int8(-128), 0, int64(-128))
	converts(t, int64(-128), 0, int8(-128))
	converts(t, 255, 0, uint8(255))
	converts(t, uint64(math.MaxInt64), 0, int64(math.MaxInt64))
	converts(t, int32(-1<<24), 0, float32(-1<<24))
	converts(t, int64(math.MinInt64), 0, float64(math.MinInt64))
	converts(t, float64(math.MinInt64), 0, int64(math.MinInt64))
	converts(t, float32(3), 0, uint16(3))
	converts(t, 0.1, 0, float32(0.1))
	converts(t, math.Inf(-1), 0, float32(math.Inf(-1)))
	converts(t, complex64(1-2i), 0, complex128(1-2i))
	refuses[int8](t, 128, "128 does not fit an int8")
	refuses[int8](t, -129, "-129 does not fit")
	refuses[uint64](t, int8(-1), "-1 does not fit a uint64")
	refuses[int64](t, uint64(1<<63), "does not fit")
	refuses[float32](t, 1<<24+1, "16777217 does not fit a float32")
	refuses[float64](t, uint64(math.MaxUint64), "does not fit")
	refuses[float32](t, 1e39, "1e+39 does not fit")
	refuses[uint64](t, float64(1<<64), "does not fit")
	refuses[int](t, math.NaN(), "NaN does not fit")
	refuses[struct{ A, B int }](t, struct{ A, B float64 }{1, 1.5}, "field B: the stored value 1.5 does not fit an int64")
}

type (
	oldWeapon uint8
	newWeapon int32
)

func (oldWeapon) Names() []string  { return []string{"sword", "bow", "sling"} }
func (*newWeapon) Names() []string { return []string{"fist", "Bow", "sword"} }

func TestNamedValuesFollowTheirNames(t *testing.T) {
	converts(t, []oldWeapon{0, 1, 200}, nil, []newWeapon{2, 1, 200})
	converts(t, map[oldWeapon]int8{0: 5}, nil, map[newWeapon]int8{2: 5})
	converts(t, oldWeapon(2), 0, uint8(2))
	converts(t, 2, 0, newWeapon(2))
	refuses[struct{ Hand newWeapon }](t, struct{ Hand oldWeapon }{2}, `field Hand: the stored value "sling" is no longer one of`)
}

func TestListsAndMaps(t *testing.T) {
	converts(t, [2]int8{1, 2}, [3]int{7, 8, 9}, [3]int{1, 2, 9})
	converts(t, struct{ A [3]string }{[3]string{"a", "b", "c"}}, struct{ A [1]string }{}, struct{ A [1]string }{[1]string{"a"}}, "elements A[1:3]")
	converts(t, [2]int8{1, 2}, nil, []int{1, 2})
	converts(t, []int8{1, 2}, [3]int{7, 8, 9}, [3]int{1, 2, 9})
	converts(t, [][]int8{nil, {}}, [][]int{{1}}, [][]int{nil, {}})
	converts(t, map[int8][]float32{1: {2}}, map[int][]float64{5: nil}, map[int][]float64{1: {2}})
	converts(t, make([]struct{}, 2), nil, make([]struct{ New int }, 2))
	refuses[[1]int](t, []int{1, 2}, "2 stored elements do not fit an array of 1")
	refuses[map[struct{ A int }]int](t, map[struct{ A, B int }]int{{1, 1}: 1, {1, 2}: 2}, "keys have become one")
}

func TestWhatCannotBeConverted(t *testing.T) {
	refuses[struct{ A []struct{ B int } }](t, struct{ A []struct{ B string } }{}, "field A[].B: the stored value is a string, and this program has an int64")
	refuses[int](t, true, "is a bool")
	refuses[*int](t, 1, "has a pointer")
	refuses[counter](t, []byte{}, "has a codec.Custom")
	refuses[struct{ F func() }](t, struct{}{}, "field F is a func()")
}

type wideNode struct {
	Next  *wideNode
	Value int
}

func TestSharingSurvives(t *testing.T) {
	ring := &node{1, &node{Value: 2}}
	ring.Next.Next = ring
	list := []int8{1}
	data := described(t, struct {
		Gone, Wide, Same, Second *node
		GoneList, A, B           []int8
	}{ring, ring, ring, ring.Next, list, list, list})

	// The first holder of each is dropped, and the others now have two types between them.
	var got struct {
		Wide, Second *wideNode
		Same         *node
		A, B         []int
	}
	if _, err := readInto(data, &got); err != nil {
		t.Fatal(err)
	}
	if got.Wide.Next.Next != got.Wide || got.Second != got.Wide.Next || got.Second.Value != 2 ||
		got.Same.Next.Next != got.Same || got.Same.Next.Value != 2 || &got.A[0] != &got.B[0] || got.B[0] != 1 {
		t.Errorf("got %+v", got)
	}
}

type (
	twoWays struct {
		Left, Right *twoWays
		Value       int8
	}
	leftWay struct {
		Left  *leftWay
		Right *rightWay
		Value int
	}
	rightWay struct {
		Left  *leftWay
		Right *rightWay
		Value float32
	}
)

func TestACycleThroughTypesThatHaveComeApart(t *testing.T) {
	a, b, c := &twoWays{Value: 1}, &twoWays{Value: 2}, &twoWays{Value: 3}
	a.Left, a.Right, b.Left, b.Right, c.Left, c.Right = b, c, a, a, c, b
	var got *leftWay
	if _, err := readInto(described(t, a), &got); err != nil {
		t.Fatal(err)
	}
	if again := got.Left.Right; got.Left.Left != got || again.Value != 1 || again.Left != got.Left || again.Right != got.Right ||
		got.Right.Left.Value != 3 || got.Right.Right.Value != 2 || got.Right.Right.Right != again {
		t.Errorf("got %+v", got)
	}
}

func TestTheDeepestValueConverts(t *testing.T) {
	var list *node
	for range codec.MaxDepth - 1 {
		list = &node{Next: list}
	}
	var got *wideNode
	_, err := readInto(described(t, list), &got)
	if _, skipErr := readInto(described(t, list), new(*struct{})); err != nil || skipErr != nil {
		t.Error(err, skipErr)
	}
}

func TestDamagedLayouts(t *testing.T) {
	const int8Form, structForm, array, slice, repeat = 1, 13, 14, 15, 19
	for name, data := range map[string][]byte{
		"holds itself":     {structForm, 1, 0, repeat, 0},
		"repeats nothing":  {repeat, 0},
		"is too large":     {array, 0xff, 0xff, 0x7f, array, 0xff, 0xff, 0x7f, int8Form},
		"nests too deeply": append(bytes.Repeat([]byte{array, 1}, 200), int8Form),
		"has many parts":   append(bytes.Repeat([]byte{slice}, 1<<20), int8Form),
		"has a new form":   {20},
	} {
		if d := (&codec.Decoder{Bytes: data}); codec.DecodeLayout(d) != nil || !errors.Is(d.Err, codec.ErrDamaged) {
			t.Errorf("a layout that %s gave %v", name, d.Err)
		}
	}
}

func FuzzConvert(f *testing.F) {
	type target struct {
		everything
		Wide  *wideNode
		Same  *node
		Left  *leftWay
		Hand  map[newWeapon][]float32
		Fixed [2]string
	}
	ring, knot := &node{}, &twoWays{}
	ring.Next, knot.Left, knot.Right = ring, &twoWays{Left: knot, Right: knot}, knot
	f.Add(described(f, sample()))
	f.Add(described(f, struct {
		Gone, Wide, Same *node
		Left             *twoWays
		Hand             map[oldWeapon][2]int8
		Fixed            []string
	}{ring, ring, ring, knot, map[oldWeapon][2]int8{1: {}}, []string{"a"}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var before, after runtime.MemStats
		var v target
		runtime.ReadMemStats(&before)
		_, err := readInto(data, &v)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 64<<20+4096*uint64(len(data)) {
			t.Fatalf("%d bytes of input took %d bytes of memory", len(data), used)
		}
		if err == nil {
			copies(t, v)
		}
	})
}
