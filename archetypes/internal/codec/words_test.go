package codec_test

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

type ticket uint64

type ticketed struct {
	plain  uint64
	hidden ticket
	Pair   [2]ticket
	List   []ticket
	Same   []ticket
	ByName map[ticket]struct{ Held ticket }
	Next   *ticketed
}

func isTicket(t reflect.Type) bool { return t == reflect.TypeFor[ticket]() }

func TestSearchVisitsEachHandleOnce(t *testing.T) {
	build := func(add ticket) *ticketed {
		v := &ticketed{plain: 9, hidden: 1 + add, Pair: [2]ticket{0, 2 + add}, List: []ticket{3 + add}, ByName: map[ticket]struct{ Held ticket }{8: {4 + add}}}
		v.Same, v.Next = v.List, &ticketed{hidden: 5 + add}
		v.Next.Next = v.Next
		return v
	}
	var visited []uint64
	search := codec.Search{Visit: func(handle uint64) uint64 {
		visited = append(visited, handle)
		return handle + 10
	}}
	got, finder := build(0), codec.FinderFor(reflect.TypeFor[ticketed](), isTicket)
	search.In(finder, unsafe.Pointer(got), 1)
	if slices.Sort(visited); !slices.Equal(visited, []uint64{1, 2, 3, 4, 5}) || !reflect.DeepEqual(got, build(10)) {
		t.Errorf("it visited %v, and left %+v", visited, got)
	}
	search.Reset()
	if search.In(finder, unsafe.Pointer(got), 1); !reflect.DeepEqual(got, build(20)) {
		t.Errorf("after a reset, it left %+v", got)
	}
}

func TestASearchThatChangesNothingAllocatesNothing(t *testing.T) {
	v, sum := &ticketed{ByName: map[ticket]struct{ Held ticket }{8: {4}, 9: {5}}}, uint64(0)
	finder := codec.FinderFor(reflect.TypeFor[ticketed](), isTicket)
	search := codec.Search{Visit: func(handle uint64) uint64 {
		sum += handle
		return handle
	}}
	if n := testing.AllocsPerRun(9, func() {
		search.Reset()
		search.In(finder, unsafe.Pointer(v), 1)
	}); n != 0 || sum != 90 {
		t.Errorf("it allocates %v times, and the handles add up to %d", n, sum)
	}
}

func TestATypeWithNoHandlesHasNoFinder(t *testing.T) {
	type chain struct {
		Next  *chain
		Count uint64
		Keys  map[ticket]bool
	}
	if codec.FinderFor(reflect.TypeFor[chain](), isTicket) != nil {
		t.Error("it has one")
	}
}
