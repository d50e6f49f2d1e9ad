package archetypes_test

import (
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/weft-engine/weft/archetypes"
)

func TestEntityString(t *testing.T) {
	w := newWorld()
	equal(t, "zero", entity(0).String(), "none")
	must(t, w.Despawn(w.Spawn()))
	equal(t, "reused", w.Spawn().String(), "0v2")
	equal(t, "presentation", w.Spawn(archetypes.Presentation{}).String(), "p0v1")
}

func TestForgedHandlesAreInvalid(t *testing.T) {
	w := newWorld()
	w.Spawn(position{})
	w.Spawn(position{}, archetypes.Presentation{})
	a := archetypes.NewAccessor[position](w)
	for _, e := range []entity{0, 1 << 31, 2 << 32, 1<<32 | 1, 1<<32 | 1<<31 | 1, 1<<32 | 1<<31 - 1, 1<<64 - 1} {
		_, ok := a.Get(e)
		equal(t, e.String()+" is found", ok || a.Has(e) || a.Alive(e), false)
		for _, err := range []error{a.Set(e, position{}), a.Add(e, position{}), a.Remove(e), w.Despawn(e)} {
			equal(t, e.String()+" is invalid", errors.Is(err, archetypes.ErrInvalidEntity), true)
		}
	}
}

func TestHundredsOfComponentTypes(t *testing.T) {
	w := archetypes.NewWorld()
	var values []any
	for n := 1; n <= 600; n++ {
		v := reflect.New(reflect.ArrayOf(n, reflect.TypeFor[byte]())).Elem()
		v.Index(n - 1).SetUint(uint64(n%255 + 1))
		values = append(values, v.Interface())
	}
	wide := w.Spawn(values...)
	for _, v := range values {
		equal(t, "the only component", w.Components(w.Spawn(v)), []any{v})
	}
	must(t, w.Remove(wide, reflect.TypeOf(values[299])))
	got := w.Components(wide)
	slices.SortFunc(got, func(a, b any) int { return reflect.TypeOf(a).Len() - reflect.TypeOf(b).Len() })
	equal(t, "components", got, slices.Delete(values, 299, 300))
	equal(t, "entities with the last type", archetypes.NewQuery[columnOf[[600]byte]](w).Count(), 2)
}

func TestVacatedRowsReleasePointers(t *testing.T) {
	type boxes = columnOf[boxed]
	type world = *archetypes.World
	for name, use := range map[string]func(*testing.T, world, boxed){
		"despawn": func(t *testing.T, w world, b boxed) { must(t, w.Despawn(w.Spawn(b))) },
		"despawn after filling a hole": func(t *testing.T, w world, b boxed) {
			first, last := w.Spawn(boxed{}), w.Spawn(b)
			must(t, errors.Join(w.Despawn(first), w.Despawn(last)))
		},
		"move, then remove": func(t *testing.T, w world, b boxed) {
			e := w.Spawn(b)
			must(t, errors.Join(w.Add(e, frozen{}), w.Remove(e, reflect.TypeFor[boxed]())))
		},
		"bulk move, then bulk despawn": func(t *testing.T, w world, b boxed) {
			w.Spawn(b)
			q := archetypes.NewQuery[boxes](w)
			must(t, errors.Join(archetypes.AddAll(q, frozen{}), archetypes.DespawnAll(q)))
		},
		"bulk remove": func(t *testing.T, w world, b boxed) {
			w.Spawn(b)
			must(t, archetypes.RemoveAll[boxed](archetypes.NewQuery[boxes](w)))
		},
		"restore": func(t *testing.T, w world, b boxed) {
			s := snapshot(t, w)
			w.Spawn(b)
			must(t, w.Restore(s))
		},
		"digest": func(t *testing.T, w world, b boxed) {
			e := w.Spawn(b)
			digest(t, w)
			must(t, w.Despawn(e))
		},
		"spawner and accessor": func(t *testing.T, w world, b boxed) {
			spawner, a := archetypes.NewSpawner[struct{ B boxed }](w), archetypes.NewAccessor[boxed](w)
			t.Cleanup(func() { runtime.KeepAlive([]any{spawner, a}) })
			e := spawner.Spawn(struct{ B boxed }{b})
			must(t, errors.Join(a.Add(e, b), w.Despawn(e)))
		},
		"commands": func(_ *testing.T, w world, b boxed) {
			s := archetypes.NewScope(w, "test", archetypes.Simulating)
			c := archetypes.NewCommands(s)
			run(s, func() {
				e := c.Spawn(b)
				archetypes.Set(c, e, b)
				c.Despawn(e)
				c.Despawn(archetypes.Spawn(c, struct{ B boxed }{b}))
			})
		},
		"events": func(_ *testing.T, w world, b boxed) {
			archetypes.NewSender[boxed](w).Send(b)
			w.Control().AgeEvents()
			w.Control().AgeEvents()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, value := archetypes.NewWorld(), new([4]int)
			pointer := weak.Make(value)
			use(t, w, boxed{value})
			runtime.GC()
			if pointer.Value() != nil {
				t.Error("the world still holds the pointer")
			}
			runtime.KeepAlive(w)
		})
	}
}

func TestMisuseOfTypesIsNamed(t *testing.T) {
	w := newWorld()
	w.Spawn(position{})
	for message, f := range map[string]func(){
		"position is given twice":     func() { w.Spawn(position{}, position{}) },
		"nil is not a component":      func() { w.Spawn(nil) },
		"Entity is not a component":   func() { w.Spawn(entity(1)) },
		"glow is presentation data":   func() { w.Spawn(glow{}) },
		"position is already in use":  func() { archetypes.Define(w, archetypes.Definition[position]{}) },
		"before the first entity":     func() { archetypes.Require[position, velocity](w) },
		"cannot require Presentation": func() { archetypes.Require[label, archetypes.Presentation](w) },
		"exactly one Entity field":    func() { archetypes.Relate[struct{ A, B entity }](w, archetypes.Weak) },
		"health is not a relation":    func() { archetypes.NewSources[health](w) },
		"bundle int is not a struct":  func() { archetypes.NewSpawner[int](w) },
		"is not a struct of components": func() {
			archetypes.Spawn(archetypes.NewCommands(w), health(1))
		},
		"health is given twice":  func() { archetypes.NewSpawner[struct{ A, B health }](w) },
		"Spawn takes components": func() { archetypes.NewCommands(w).Spawn(entity(1)) },
		"SpawnBatch of -1":       func() { spawnPositions(w, -1) },
		"a batch takes columns": func() {
			archetypes.SpawnBatch[struct{ _ archetypes.Added[health] }](w, 1)(nil)
		},
	} {
		wantPanic(t, f, message)
	}
	equal(t, "Len", w.Len(), 1)
	wantAtRest(t, w)
}

func TestPresentationIsFixedAtSpawn(t *testing.T) {
	w := newWorld()
	tag := archetypes.NewAccessor[archetypes.Presentation](w)
	wantError(t, tag.Add(w.Spawn(), archetypes.Presentation{}), "only at spawn")
	wantError(t, tag.Remove(w.Spawn(archetypes.Presentation{})), "cannot be removed")
	wantError(t, w.Add(w.Spawn(), glow{}), "glow is presentation data")
}

func TestCompanionFollowsWhatRequiresIt(t *testing.T) {
	w := newWorld()
	archetypes.Require[position, glow](w)
	e := w.Spawn(position{})
	equal(t, "companion", get[glow](t, w, e), glow{1})
	wantError(t, w.Remove(e, reflect.TypeFor[glow]()), "glow", "position requires it")
	must(t, w.Remove(e, reflect.TypeFor[position]()))
	equal(t, "components", w.Components(e), []any{})
}

func TestResources(t *testing.T) {
	w := archetypes.NewWorld()
	equal(t, "missing", archetypes.Resource[health](w), nil)
	first := archetypes.SetResource(w, health(1))
	equal(t, "one address", archetypes.SetResource(w, health(2)) == first && archetypes.ReadResource[health](w) == first, true)
	equal(t, "value", *first, 2)
}

func TestShrinkGivesMemoryBack(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	w := archetypes.NewWorld()
	kept, before := w.Spawn(health(3)), heap()
	stale := spawnPositions(w, 200_000)[0]
	must(t, archetypes.DespawnAll(archetypes.NewQuery[positions](w)))
	spike := heap() - before
	must(t, w.Shrink())
	if left := heap() - before; left > spike/20 {
		t.Errorf("%d bytes are left of a spike of %d", left, spike)
	}
	equal(t, "survivor", get[health](t, w, kept), 3)
	equal(t, "the slot is used again", w.Spawn().Index(), stale.Index())
	equal(t, "the stale handle is alive", w.Alive(stale), false)
}

func TestEverydayWorkAllocatesNothing(t *testing.T) {
	type named struct {
		Label label
		Items items
		Above parent
	}
	w := newWorld()
	root, list := w.Spawn(), []int{1}
	plain, heavy := archetypes.NewSpawner[mover](w), archetypes.NewSpawner[named](w)
	life, bags := archetypes.NewAccessor[health](w), archetypes.NewAccessor[items](w)
	q, rows := archetypes.NewQuery[movers](w), archetypes.NewRows[positionRow](w)
	children, c := archetypes.NewSources[parent](w), archetypes.NewCommands(w)
	sender, receiver := archetypes.NewSender[hit](w), archetypes.NewReceiver[hit](w)
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	wantNoAllocations(t, func() {
		e := plain.Spawn(mover{})
		check(life.Add(e, 1))
		check(life.Set(e, 2))
		check(bags.Add(e, items{list}))
		check(life.Remove(e))
		bags.Get(e)
		rows.Get(e)
		rows.Single()
		child := heavy.Spawn(named{"a", items{list}, parent{root}})
		for source := range children.Of(root) {
			c.Despawn(source)
		}
		for batch := range archetypes.SpawnBatch[movers](w, 2*chunk) {
			batch.Position[0].X = 1
		}
		for part := range q.Chunks() {
			part.Position[0].X++
		}
		for row := range rows.All() {
			row.Position.X++
		}
		archetypes.Add(c, archetypes.Spawn(c, mover{}), health(1))
		archetypes.Remove[items](c, child)
		archetypes.Send(c, hit{})
		c.Apply()
		sender.Send(hit{})
		receiver.Read()
		w.Control().AgeEvents()
		check(archetypes.AddAll(q, health(5)))
		check(archetypes.RemoveAll[health](q))
		check(archetypes.DespawnAll(q))
	})
}
