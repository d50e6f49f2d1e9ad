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

type node struct {
	Value int8
	Next  *node
}

type tree []tree

// A counter holds a func, and is accepted only because it is Custom.
type counter struct {
	counts []byte
	notify func()
}

var errOdd = errors.New("a count is 255")

func (c *counter) CopyState(src any)           { c.counts = append(c.counts[:0], src.(*counter).counts...) }
func (c *counter) AppendState(b []byte) []byte { return append(b, c.counts...) }

func (c *counter) ReadState(b []byte) error {
	if slices.Contains(b, 255) {
		return errOdd
	}
	c.counts = append([]byte(nil), b...)
	return nil
}

// An everything has each kind that the package covers.
type everything struct {
	Flag    bool
	Small   int8
	Medium  [3]uint16
	Int     int
	Uint    uint
	Wide    int64
	Floats  [2]float32
	Complex complex128
	_       int32
	hidden  string
	Padded  [2]struct {
		A byte
		B uint32
	}
	Nil, Empty, Bytes []byte
	Marks             []struct{}
	Hollow            [][4]struct{}
	Nothing           *struct{}
	List              *node
	Tree              tree
	Lists             map[string][]int
	Grid              map[[2]int8]map[bool]*node
	Unit              map[struct{}]struct{}
	Counters          []counter
}

func sample() everything {
	v := everything{
		Flag: true, Small: -3, Medium: [3]uint16{1, 2, 65535}, Int: -1 << 30, Uint: 7, Wide: math.MinInt64,
		Floats: [2]float32{1.5, float32(math.Inf(-1))}, Complex: 1 - 2i, hidden: "héllo",
		Empty: []byte{}, Bytes: []byte{1, 2}, Marks: make([]struct{}, 3), Hollow: make([][4]struct{}, 2), Nothing: &struct{}{},
		List: &node{1, &node{Value: 2}}, Tree: tree{nil, {}, {{nil}}},
		Lists: map[string][]int{"a": {1}, "b": nil, "": {}}, Grid: map[[2]int8]map[bool]*node{{1, -1}: {true: {Value: 4}}, {}: nil},
		Unit: map[struct{}]struct{}{{}: {}}, Counters: []counter{{counts: []byte{5}}, {}},
	}
	v.Padded[1].B = 9
	return v
}

func plan[T any]() *codec.Type { return codec.For(reflect.TypeFor[T]()) }

func encode[T any](v T) ([]byte, error) {
	var e codec.Encoder
	err := plan[T]().Encode(&e, unsafe.Pointer(&v), 1)
	return e.Bytes, err
}

func decode[T any](data []byte) (v T, err error) {
	err = plan[T]().Decode(&codec.Decoder{Bytes: data}, unsafe.Pointer(&v), 1)
	return v, err
}

func clone[T any](v T) (copied T, err error) {
	err = plan[T]().Copy(unsafe.Pointer(&copied), unsafe.Pointer(&v), 1, new(codec.Arena))
	return copied, err
}

// copies returns a deep copy of v, and v after a trip through bytes.
func copies[T any](t *testing.T, v T) []T {
	t.Helper()
	copied, copyErr := clone(v)
	data, encodeErr := encode(v)
	decoded, decodeErr := decode[T](data)
	if err := errors.Join(copyErr, encodeErr, decodeErr); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	return []T{copied, decoded}
}

func TestRoundTrip(t *testing.T) {
	original := sample()
	all := copies(t, original)
	original.Bytes[0]++
	original.List.Next.Value++
	original.Lists["a"][0]++
	original.Counters[0].counts[0]++
	clear(original.Grid)
	for _, got := range all {
		if !reflect.DeepEqual(got, sample()) {
			t.Errorf("got %+v\nwant %+v", got, sample())
		}
	}
}

func TestBytesAreFixed(t *testing.T) {
	shared := &node{Value: -1}
	got, err := encode(struct {
		A    bool
		B    uint16
		C    int
		NaN  float32
		Text string
		Map  map[uint8]uint8
		P, Q *node
	}{true, 0x0102, -2, math.Float32frombits(0xffc00123), "hi", map[uint8]uint8{9: 1, 3: 2}, shared, shared})
	want := slices.Concat([]byte{1, 2, 1}, []byte{0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}, []byte{0, 0, 0xc0, 0x7f},
		[]byte{2, 'h', 'i'}, []byte{1, 2, 3, 2, 9, 1}, []byte{1, 0xff, 0}, []byte{3})
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v; want %x", got, err, want)
	}
}

func TestCyclesAndSharing(t *testing.T) {
	type graph map[int]graph
	type value struct {
		Ring, Same *node
		A, B       []int
		Graph      graph
		Tree       tree
	}
	v := value{Ring: &node{Next: &node{}}, A: []int{1}, Graph: graph{}, Tree: make(tree, 1)}
	v.Ring.Next.Next, v.Same, v.B, v.Graph[0], v.Tree[0] = v.Ring, v.Ring.Next, v.A, v.Graph, v.Tree
	for _, got := range copies(t, v) {
		got.Graph[1] = nil
		if got.Ring.Next.Next != got.Ring || got.Same != got.Ring.Next || &got.A[0] != &got.B[0] ||
			len(got.Graph[0]) != 2 || &got.Tree[0][0] != &got.Tree[0] {
			t.Error("the copy has another shape")
		}
		if got.Ring == v.Ring || &got.A[0] == &v.A[0] || len(v.Graph) != 1 {
			t.Error("the copy shares memory with the original")
		}
	}
}

func TestAppendingToACopyLeavesItsNeighbourAlone(t *testing.T) {
	original, copied := [][]int{make([]int, 1, 100), {7}}, [][]int(nil)
	var arena codec.Arena
	for range 3 {
		arena.Reset()
		if err := plan[[][]int]().Copy(unsafe.Pointer(&copied), unsafe.Pointer(&original), 1, &arena); err != nil {
			t.Fatal(err)
		}
		for range 50 {
			copied[0] = append(copied[0], 1)
		}
		if copied[1][0] != 7 {
			t.Fatal("an append wrote into the next slice")
		}
	}
}

func TestCustom(t *testing.T) {
	type embedding struct {
		counter
		Extra int
	}
	for _, got := range copies(t, embedding{counter{[]byte{1}, func() {}}, 5}) {
		if got.notify != nil || !bytes.Equal(got.counts, []byte{1}) || got.Extra != 5 {
			t.Errorf("got %+v", got)
		}
	}
	data, err := encode(counter{counts: []byte{255}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := decode[counter](data); !errors.Is(err, errOdd) || !strings.Contains(err.Error(), "codec_test.counter") {
		t.Errorf("got %v, want the type's own error and its name", err)
	}
}

func TestDepthLimit(t *testing.T) {
	var list *node
	for range codec.MaxDepth - 1 {
		list = &node{Next: list}
	}
	for _, got := range copies(t, list) {
		if !reflect.DeepEqual(got, list) {
			t.Error("the deepest list has changed")
		}
	}
	list = &node{Next: list}
	_, copyErr := clone(list)
	_, encodeErr := encode(list)
	_, decodeErr := decode[*node](bytes.Repeat([]byte{1, 0}, 1_000_000))
	for _, err := range []error{copyErr, encodeErr, decodeErr} {
		if err == nil || !strings.Contains(err.Error(), "more than 10000 deep") {
			t.Errorf("got %v, want the limit", err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, p := range map[string]*codec.Type{
		"it is a func()":                     plan[func()](),
		"field A.B is a chan int":            plan[struct{ A *struct{ B chan int } }](),
		"field list[][] is a interface {}":   plan[struct{ list [][2]any }](),
		"field P is a unsafe.Pointer":        plan[struct{ P unsafe.Pointer }](),
		"field U is a uintptr":               plan[struct{ U uintptr }](),
		"field M is a map[*int]bool":         plan[struct{ M map[*int]bool }](),
		"field M[] is a error, which cannot": plan[struct{ M map[int]error }](),
	} {
		for _, err := range []error{
			p.Err(), p.Copy(nil, nil, 1, new(codec.Arena)), p.Encode(new(codec.Encoder), nil, 1), p.Decode(new(codec.Decoder), nil, 1),
		} {
			if err == nil || !strings.Contains(err.Error(), want) || p.Plain() {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestFingerprints(t *testing.T) {
	type a []int8
	type b []string
	seen := map[uint64]int{}
	for i, p := range []*codec.Type{
		plan[int32](), plan[float32](), plan[[2]int32](), plan[[]int32](), plan[*int32](), plan[node](), plan[tree](),
		plan[map[int8]string](), plan[map[string]int8](), plan[struct {
			A a
			B b
			C a
		}](), plan[struct {
			A    a
			B, C b
		}](),
	} {
		if other, ok := seen[p.Fingerprint()]; ok {
			t.Errorf("types %d and %d have one fingerprint", other, i)
		}
		seen[p.Fingerprint()] = i
	}

	if plan[struct{ A, B int }]().Fingerprint() == plan[struct{ B, A int }]().Fingerprint() {
		t.Error("swapping two fields of one type goes unnoticed")
	}
	type tail struct {
		A uint64
		B uint32
	}
	padded, packed := plan[struct {
		tail
		C uint32
	}](), plan[struct {
		A    uint64
		B, C uint32
	}]()
	if padded.Fingerprint() != packed.Fingerprint() {
		t.Error("padding, which differs between platforms, changes the fingerprint")
	}
}

// The quick ways through many values must give the bytes of the plain way, which one value takes.
func sameOneByOne[T any](t *testing.T, fill func(i int) T) {
	t.Helper()
	var all, each codec.Encoder
	values := make([]T, 1300)
	for i := range values {
		values[i] = fill(i)
		if err := plan[T]().Encode(&each, unsafe.Pointer(&values[i]), 1); err != nil {
			t.Fatal(err)
		}
	}
	if err := plan[T]().Encode(&all, unsafe.Pointer(&values[0]), len(values)); err != nil || !bytes.Equal(all.Bytes, each.Bytes) {
		t.Errorf("a column of %T has other bytes than its values, or %v", values[0], err)
	}
	want, _ := encode(values)
	for _, again := range copies(t, values) {
		if got, _ := encode(again); !bytes.Equal(got, want) {
			t.Errorf("a column of %T has changed on its way", values[0])
		}
	}
}

func TestColumns(t *testing.T) {
	type mixed struct {
		On    bool
		Small int16
		At    [2]float32
		Count int
		Wide  float64
	}
	oddNaN := func(i int) float64 {
		if i%700 == 699 {
			return math.Float64frombits(0xfff8123400000000)
		}
		return float64(i)
	}
	sameOneByOne(t, func(i int) mixed { return mixed{i%3 == 0, int16(-i), [2]float32{1, float32(oddNaN(i))}, -i, oddNaN(i)} })
	sameOneByOne(t, oddNaN)
	sameOneByOne(t, func(i int) float32 { return float32(oddNaN(i)) })
	sameOneByOne(t, func(i int) int32 { return int32(-i) })
	sameOneByOne(t, func(i int) bool { return i%3 == 0 })
	sameOneByOne(t, func(i int) struct{ Text string } { return struct{ Text string }{strings.Repeat("é", i%200)} })
}
