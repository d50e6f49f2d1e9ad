package archetypes_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

type (
	crew struct{ Members []entity }
	// rigged is a type that the codec refuses.
	rigged struct {
		crew
		ByRole map[string][1]*entity
		Shared *int `weft:"-"`
		Hook   func()
	}
)

func group(places []int, columns ...any) archetypes.Group {
	g := archetypes.Group{Entities: places}
	for _, column := range columns {
		g.Columns = append(g.Columns, reflect.ValueOf(column))
	}
	return g
}

// family has a root at place 1, whose children are at 0 and 2.
func family() *archetypes.Blueprint {
	root := archetypes.Placeholder(1)
	return archetypes.NewBlueprint([]archetypes.Group{
		group([]int{1}, []position{{X: 1}}),
		group([]int{0, 2}, []position{{X: 0}, {X: 2}}, []parent{{root}, {root}}, []frozen{{}, {}}),
	})
}

func instantiate(t *testing.T, w *archetypes.World, b *archetypes.Blueprint) (made []entity) {
	t.Helper()
	must(t, w.Instantiate(b, func(handles []entity) { made = slices.Clone(handles) }))
	return made
}

func TestBlueprintsFollowTheirListInReusedSlots(t *testing.T) {
	w, b := newWorld(), family()
	c := archetypes.NewCommands(w)
	for _, spawn := range []func() entity{
		func() entity { return instantiate(t, w, b)[0] },
		func() entity {
			defer c.Apply()
			return c.Instantiate(b)
		},
	} {
		for range 3 {
			first := spawn()
			all := slices.Collect(w.Entities())
			equal(t, "the first", first, all[0])
			for place, e := range all {
				equal(t, "the place", get[position](t, w, e).X, float32(place))
			}
			equal(t, "the children", slices.Collect(w.Owned(all[1])), []entity{all[0], all[2]})
			must(t, w.Despawn(all[1]))
			equal(t, "what is left", w.Len(), 0)
		}
	}
	equal(t, "the errors", len(w.Control().TakeErrors()), 0)
	wantAtRest(t, w)
}

func TestCopiesOfABlueprintShareNothing(t *testing.T) {
	w, self, shared := newWorld(), archetypes.Placeholder(0), new(int)
	outsider := w.Spawn()
	b := archetypes.NewBlueprint([]archetypes.Group{group([]int{0},
		[]crew{{[]entity{self, outsider, 0}}}, []rigged{{crew: crew{[]entity{self}}, ByRole: map[string][1]*entity{"cook": {&self}}, Shared: shared}})})
	for _, e := range []entity{instantiate(t, w, b)[0], instantiate(t, w, b)[0]} {
		r := get[rigged](t, w, e)
		equal(t, "the references", append(get[crew](t, w, e).Members, r.Members[0], *r.ByRole["cook"][0]), []entity{e, outsider, 0, e, e})
		equal(t, "a field that is left alone", r.Shared == shared, true)
	}
}

func TestResolve(t *testing.T) {
	members := []entity{archetypes.Placeholder(1)}
	handles := spawnPositions(newWorld(), 2)
	equal(t, "a crew", archetypes.Resolve(reflect.ValueOf(crew{members}), handles).Interface().(crew).Members, handles[1:])
	equal(t, "one with a func", archetypes.Resolve(reflect.ValueOf(rigged{crew: crew{members}}), handles).Interface().(rigged).Members, handles[1:])
	archetypes.Resolve(reflect.ValueOf(members), nil).Index(0).SetZero()
	equal(t, "the original", members, []entity{archetypes.Placeholder(1)})
}

func TestABlueprintThatCannotBeSpawnedChangesNothing(t *testing.T) {
	w := newWorld()
	c := archetypes.NewCommands(w)
	drawn := archetypes.NewBlueprint([]archetypes.Group{group([]int{0, 1}, make([]position, 2)), group([]int{2}, []glow{{}})})
	wantError(t, w.Instantiate(drawn, nil), "presentation")
	reserved := c.Instantiate(drawn)
	equal(t, "an empty one", c.Instantiate(archetypes.NewBlueprint(nil)), 0)
	c.Apply()
	wantReported(t, w, "presentation")
	wantAtRest(t, w)
	equal(t, "alive", w.Alive(reserved), false)
	for _, e := range instantiate(t, w, family()) {
		equal(t, "a slot that was given back", e.Generation(), 2)
	}

	used := family()
	for range w.Entities() {
		equal(t, "during iteration", errors.Is(w.Instantiate(used, nil), archetypes.ErrIterating), true)
	}
	must(t, newWorld().Instantiate(used, nil))
	wantError(t, w.Instantiate(used, nil), "another world")
	equal(t, "the entities", w.Len(), 3)

	wantPanic(t, func() { archetypes.NewBlueprint([]archetypes.Group{group([]int{0, 0})}) }, "twice")
	wantPanic(t, func() { archetypes.NewBlueprint([]archetypes.Group{group([]int{0}, []position{})}) }, "a value for each entity")
}

func TestObserversCanInstantiateWhatSetThemOff(t *testing.T) {
	w, b := newWorld(), family()
	s := archetypes.NewScope(w, "breed", archetypes.Simulating)
	c, parents, seen := archetypes.NewCommands(s), archetypes.NewSources[parent](s), 0
	archetypes.OnAdd(s, func(_ entity, p parent) {
		equal(t, "the linked children", len(slices.Collect(parents.Of(p.Of))), 2)
		if seen++; seen <= 3 {
			c.Instantiate(b)
		}
	})
	must(t, w.Instantiate(b, nil))
	equal(t, "the entities", w.Len(), 4*b.Len())
	wantAtRest(t, w)
}

func TestQueuedBlueprintsAllocateNothing(t *testing.T) {
	w, b := newWorld(), family()
	c, parents := archetypes.NewCommands(w), archetypes.NewReader[parent](w)
	wantNoAllocations(t, func() {
		child := c.Instantiate(b)
		c.Apply()
		root, _ := parents.Get(child)
		_ = w.Despawn(root.Of)
	})
	equal(t, "what is left", w.Len(), 0)
}
