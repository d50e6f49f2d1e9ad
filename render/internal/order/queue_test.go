package order_test

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/weft-engine/weft/render/internal/order"
)

// An entry is the model's idea of one shown slot: the places from the outermost group down to its own.
type entry struct {
	list, index, state int
	group              int
	place              order.Place
}

type model struct {
	queue   order.Queue
	lists   []*order.List
	groups  []order.Group
	entries map[[2]int]entry
	// uploaded follows Indices through the ranges that Update reports, as a GPU buffer would.
	uploaded []uint32
}

func (m *model) path(e entry) []order.Place {
	path := []order.Place{e.place}
	for g := e.group; g != order.NoGroup; g = m.groups[g].Parent {
		path = append(path, m.groups[g].Place)
	}
	slices.Reverse(path)
	return path
}

func (m *model) show(e entry) {
	m.entries[[2]int{e.list, e.index}] = e
	if e.group == order.NoGroup {
		m.lists[e.list].Show(e.index, e.place, uint32(e.state))
	} else {
		m.lists[e.list].ShowIn(e.index, e.group, e.place, uint32(e.state))
	}
}

func (m *model) check(t *testing.T) {
	t.Helper()
	from, to := m.queue.Update()
	m.uploaded = append(m.uploaded, make([]uint32, len(m.queue.Indices))...)[:len(m.queue.Indices)]
	copy(m.uploaded[from:to], m.queue.Indices[from:to])

	type sortable struct {
		entry
		path []order.Place
	}
	var want []sortable
	for _, e := range m.entries {
		want = append(want, sortable{e, m.path(e)})
	}
	slices.SortFunc(want, func(a, b sortable) int {
		return cmp.Or(slices.CompareFunc(a.path, b.path, func(p, q order.Place) int {
			return cmp.Or(cmp.Compare(p.Key, q.Key), cmp.Compare(p.Tie, q.Tie))
		}), cmp.Compare(a.list, b.list), cmp.Compare(a.index, b.index))
	})
	var indices []uint32
	var runs []order.Run
	for i, e := range want {
		indices = append(indices, uint32(e.index))
		if n := len(runs) - 1; n >= 0 && runs[n].List == e.list && runs[n].State == e.state {
			runs[n].Count++
		} else {
			runs = append(runs, order.Run{List: e.list, State: e.state, First: i, Count: 1})
		}
	}
	if !slices.Equal(m.uploaded, indices) {
		t.Fatalf("the uploaded order of %d items is not the model's", len(indices))
	}
	if !slices.Equal(m.queue.Runs, runs) {
		t.Fatalf("there are %d runs, and the model has %d", len(m.queue.Runs), len(runs))
	}
}

func TestQueueFollowsASortedModel(t *testing.T) {
	seeds := 40
	if os.Getenv("WEFT_FULL") != "" {
		seeds *= 20
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		pick := func(choices ...int) int { return choices[r.IntN(len(choices))] }
		slots, states, keys, ties := pick(5, 300, 1500), pick(1, 3), pick(1, 4, 1<<20, 1<<62), pick(3, 1<<30)
		key := func() uint64 { return uint64(r.IntN(keys)) * 3 }
		m := &model{entries: map[[2]int]entry{}}
		for range pick(1, 3) {
			m.lists = append(m.lists, m.queue.NewList())
			m.lists[len(m.lists)-1].Grow(slots)
		}
		for g := range pick(0, 0, 6) {
			m.groups = append(m.groups, order.Group{Place: order.Place{Key: key(), Tie: uint32(g)}, Parent: r.IntN(g+1) - 1})
		}
		m.queue.SetGroups(m.groups)
		for range 12 {
			if len(m.groups) > 0 && r.IntN(2) == 0 {
				g := r.IntN(len(m.groups))
				m.groups[g].Place.Key, m.groups[g].Parent = key(), r.IntN(g+1)-1
			}
			if m.queue.SetGroups(m.groups) {
				for _, e := range m.entries {
					m.show(e)
				}
			}
			for range pick(0, 1, 3, 70, 4*slots) {
				list, index := r.IntN(len(m.lists)), r.IntN(slots)
				if r.IntN(5) == 0 {
					delete(m.entries, [2]int{list, index})
					m.lists[list].Hide(index)
					continue
				}
				m.show(entry{list, index, r.IntN(states), r.IntN(len(m.groups)+1) - 1, order.Place{Key: key(), Tie: uint32(r.IntN(ties))}})
			}
			m.check(t)
		}
	}
}

func TestOneChangeSortsOneItemAndTouchesOnlyItsNeighbours(t *testing.T) {
	var q order.Queue
	list := q.NewList()
	list.Grow(10_000)
	for i := range 10_000 {
		list.Show(i, order.Place{Key: uint64(10 * i)}, 0)
	}
	q.Update()

	list.Show(7, order.Place{Key: 70}, 0)
	if from, to := q.Update(); from != to || q.Sorted != 10_000 {
		t.Errorf("showing an item where it is changed %d to %d, and sorted %d", from, to, q.Sorted)
	}
	list.Show(500, order.Place{Key: 5025}, 0)
	from, to := q.Update()
	if !slices.Equal(q.Indices[from:to], []uint32{501, 502, 500}) || q.Sorted != 10_001 {
		t.Errorf("passing two neighbours changed %v, and sorted %d", q.Indices[from:to], q.Sorted)
	}
}

func TestNoMixOfChangesAllocatesOnceEveryItemHasBeenShown(t *testing.T) {
	const n = 5000
	var q order.Queue
	list := q.NewList()
	list.Grow(n)
	moved := 0
	move := func(count int) {
		for i := range count {
			moved++
			list.Show(i, order.Place{Key: uint64(moved*7919%n)<<20 | uint64(moved)}, 0)
		}
		q.Update()
	}
	counts := []int{n, n, 1, 60, 70, n / 2, n - 1}
	move(n)
	// The first run is not counted, and the mean is rounded down, so each count gets a call of its own.
	for i := 1; i < len(counts); i++ {
		pair := counts[i-1:]
		if allocations := testing.AllocsPerRun(1, func() { move(pair[0]); pair = pair[1:] }); allocations != 0 {
			t.Errorf("moving %d items allocated %v times", counts[i], allocations)
		}
	}
}

func TestListsRunOut(t *testing.T) {
	var q order.Queue
	for range order.MaxLists {
		if q.NewList() == nil {
			t.Fatal("a list within the limit was refused")
		}
	}
	if q.NewList() != nil {
		t.Error("a list past the limit was given")
	}
}
