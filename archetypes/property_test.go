package archetypes_test

import (
	"errors"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft-engine/weft/archetypes"
)

// A kind is one component type of one world, with the type erased.
type kind struct {
	typ reflect.Type
	// value makes a value that shares no memory with any other.
	value                func(n int, target entity) any
	get                  func(entity) (any, bool)
	add, set             func(entity, any) error
	remove               func(entity) error
	queueAdd, queueSet   func(*archetypes.Commands, entity, any)
	queueRemove          func(*archetypes.Commands, entity)
	addAll               func(archetypes.Selection, any) error
	removeAll            func(archetypes.Selection) error
	each                 func(func(entity, any))
	chunks               archetypes.Selection
	relation, isRequired bool
}

type columnOf[T any] struct {
	Entity []entity
	Value  []T `weft:"read"`
}

func kindOf[T any](value func(n int, target entity) T) func(*archetypes.World) *kind {
	return func(w *archetypes.World) *kind {
		a, q, t := archetypes.NewAccessor[T](w), archetypes.NewQuery[columnOf[T]](w), reflect.TypeFor[T]()
		return &kind{
			typ:         t,
			value:       func(n int, target entity) any { return value(n, target) },
			get:         func(e entity) (any, bool) { return a.Get(e) },
			add:         func(e entity, v any) error { return a.Add(e, v.(T)) },
			set:         func(e entity, v any) error { return a.Set(e, v.(T)) },
			remove:      a.Remove,
			queueAdd:    func(c *archetypes.Commands, e entity, v any) { archetypes.Add(c, e, v.(T)) },
			queueSet:    func(c *archetypes.Commands, e entity, v any) { archetypes.Set(c, e, v.(T)) },
			queueRemove: archetypes.Remove[T],
			addAll:      func(s archetypes.Selection, v any) error { return archetypes.AddAll(s, v.(T)) },
			removeAll:   archetypes.RemoveAll[T],
			each: func(visit func(entity, any)) {
				for c := range q.Chunks() {
					for i, e := range c.Entity {
						visit(e, c.Value[i])
					}
				}
			},
			chunks:     q,
			relation:   t == parentType || t == aimType,
			isRequired: t == reflect.TypeFor[ammo]() || t == reflect.TypeFor[size3](),
		}
	}
}

var kinds = []func(*archetypes.World) *kind{
	kindOf(func(n int, _ entity) position { return position{float32(n), 1} }),
	kindOf(func(_ int, target entity) parent { return parent{target} }),
	kindOf(func(n int, _ entity) items { return items{[]int{n, n + 1}} }),
	kindOf(func(n int, target entity) aim { return aim{strconv.Itoa(n), target} }),
	kindOf(func(n int, _ entity) health { return health(n) }),
	kindOf(func(n int, _ entity) label { return label("label " + strconv.Itoa(n)) }),
	kindOf(func(int, entity) armed { return armed{} }),
	kindOf(func(n int, _ entity) ammo { return ammo{[]int{n}} }),
	kindOf(func(n int, _ entity) size1 { return size1(n) }),
	kindOf(func(n int, _ entity) size3 { return size3{byte(n), 7, byte(n >> 8)} }),
	kindOf(func(n int, _ entity) size12 { return size12{int32(n), 2, int32(-n)} }),
	kindOf(func(n int, _ entity) size16 { return size16{uint8(n), float64(n)} }),
	kindOf(func(n int, _ entity) size40 { return size40{uint64(n), 1, 2, 3, uint64(n)} }),
	kindOf(func(n int, _ entity) scores { return scores{map[string]int{"a": n, strconv.Itoa(n): 1}} }),
	kindOf(func(n int, _ entity) boxed { return boxed{&[4]int{n, 3: n}} }),
	kindOf(func(int, entity) frozen { return frozen{} }),
	kindOf(func(int, entity) archetypes.Disabled { return archetypes.Disabled{} }),
}

type (
	plainBundle struct {
		Small    size1
		Position position
		Health   health
		Wide     size12
		Frozen   frozen
	}
	heavyBundle struct {
		Label  label
		Items  items
		Armed  armed
		Parent parent
	}
	batchView struct {
		Entity   []entity
		Position []position
		Items    []items
		_        archetypes.With[armed]
	}
)

// A machine does the same things to a world and to a model.
type machine struct {
	world    *archetypes.World
	kinds    []*kind
	commands *archetypes.Commands
	reversed bool

	model *model
	// handles holds every handle ever seen, and so stale ones and those of abandoned futures.
	handles []entity
	// queued holds the model's side of each waiting command.
	queued            []func() error
	reported, dropped int
	serial, steps     int

	saved       archetypes.Snapshot
	savedModel  *model
	savedDigest string
}

// open moves to a new world, which meets the types in the opposite order to the last.
func (m *machine) open() {
	w := archetypes.NewWorld()
	m.world, m.commands, m.kinds = w, archetypes.NewCommands(w), make([]*kind, len(kinds))
	m.reversed, m.dropped, m.savedModel = !m.reversed, 0, nil
	for i := range kinds {
		if m.reversed {
			i = len(kinds) - 1 - i
		}
		m.kinds[i] = kinds[i](w)
	}
	archetypes.Relate[parent](w, archetypes.Owned)
	archetypes.Relate[aim](w, archetypes.Weak)
	archetypes.Define(w, archetypes.Definition[ammo]{Default: ammo{[]int{6, 6}}})
	archetypes.Define(w, archetypes.Definition[size3]{Default: size3{1, 2, 3}})
	archetypes.Require[armed, ammo](w)
	archetypes.Require[ammo, size3](w)
	if m.reversed {
		// Watched tables take other paths.
		archetypes.NewQuery[struct{ _ archetypes.Added[position] }](w)
	}
}

func (m *machine) entity(t *rapid.T) entity {
	from := m.handles
	if rapid.Bool().Draw(t, "recent") {
		from = from[max(0, len(from)-8):]
	}
	return from[len(from)-1-rapid.IntRange(0, len(from)-1).Draw(t, "entity")]
}

func (m *machine) kind(t *rapid.T) *kind {
	return m.kinds[rapid.IntRange(0, len(kinds)-1).Draw(t, "kind")]
}

// value returns equal values, one for the world and one for the model.
func (m *machine) value(t *rapid.T, k *kind) (forWorld, forModel any) {
	var target entity
	if k.relation {
		target = m.entity(t)
	}
	m.serial++
	return k.value(m.serial, target), k.value(m.serial, target)
}

func (m *machine) values(t *rapid.T) (forWorld, forModel []any) {
	for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(kinds)-1), 0, 6, rapid.ID).Draw(t, "kinds") {
		a, b := m.value(t, m.kinds[i])
		forWorld, forModel = append(forWorld, a), append(forModel, b)
	}
	if rapid.IntRange(0, 3).Draw(t, "presentation") == 3 {
		return append(forWorld, archetypes.Presentation{}), append(forModel, archetypes.Presentation{})
	}
	return forWorld, forModel
}

func (m *machine) issue(t *rapid.T, e entity) {
	if e == 0 || m.model.issued[e] {
		t.Fatalf("handle %v is not new", e)
	}
	m.model.issued[e] = true
	m.handles = append(m.handles, e)
}

func (m *machine) spawned(t *rapid.T, e entity, values ...any) {
	m.issue(t, e)
	m.reported += m.model.spawn(e, values...)
}

func (m *machine) reserved(t *rapid.T, e entity, values ...any) {
	m.issue(t, e)
	m.queued = append(m.queued, func() error {
		m.reported += m.model.spawn(e, values...)
		return nil
	})
}

func agree(t *rapid.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) && (got == nil || !errors.Is(want, errRefused)) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func (m *machine) Spawn(t *rapid.T) {
	a, b := m.values(t)
	m.spawned(t, m.world.Spawn(a...), b...)
}

func (m *machine) QueueSpawn(t *rapid.T) {
	a, b := m.values(t)
	m.reserved(t, m.commands.Spawn(a...), b...)
}

func spawnBundle[B any](t *rapid.T, m *machine, bundle func() B) {
	var values []any
	for _, field := range reflect.ValueOf(bundle()).Fields() {
		values = append(values, field.Interface())
	}
	if rapid.Bool().Draw(t, "queued") {
		m.reserved(t, archetypes.Spawn(m.commands, bundle()), values...)
	} else {
		m.spawned(t, archetypes.NewSpawner[B](m.world).Spawn(bundle()), values...)
	}
}

func (m *machine) SpawnBundles(t *rapid.T) {
	for range rapid.IntRange(1, 5).Draw(t, "count") {
		m.serial++
		n, above := m.serial, m.entity(t)
		spawnBundle(t, m, func() plainBundle {
			return plainBundle{size1(n), position{2, float32(n)}, health(n), size12{1, int32(n), 3}, frozen{}}
		})
		spawnBundle(t, m, func() heavyBundle {
			return heavyBundle{label(strconv.Itoa(n)), items{[]int{n}}, armed{}, parent{above}}
		})
	}
}

func (m *machine) SpawnBatch(t *rapid.T) {
	n := rapid.SampledFrom([]int{0, 1, 7, 30, chunk - 1, chunk + 5}).Draw(t, "count")
	if len(m.model.rows) > 2*chunk {
		n %= 100
	}
	early, seen := rapid.Bool().Draw(t, "early"), 0
	for c := range archetypes.SpawnBatch[batchView](m.world, n) {
		for i, e := range c.Entity {
			m.serial++
			c.Position[i].X, c.Items[i].List = float32(m.serial), []int{m.serial}
			m.spawned(t, e, position{X: float32(m.serial)}, items{[]int{m.serial}}, armed{})
		}
		if seen += len(c.Entity); early {
			break
		}
	}
	for e := range m.world.Entities() {
		if early && m.model.rows[e] == nil {
			m.spawned(t, e, position{}, items{}, armed{})
			seen++
		}
	}
	equal(t, "entities of the batch", seen, n)
}

func (m *machine) Despawn(t *rapid.T) {
	e := m.entity(t)
	if rapid.Bool().Draw(t, "queued") {
		m.commands.Despawn(e)
		m.queued = append(m.queued, func() error { return m.model.despawn(e) })
		return
	}
	agree(t, m.world.Despawn(e), m.model.despawn(e))
}

func (m *machine) Change(t *rapid.T) {
	for range 6 {
		e, k := m.entity(t), m.kind(t)
		a, b := m.value(t, k)
		add := func() error { return m.model.add(e, b) }
		set := func() error { return m.model.set(e, b) }
		remove := func() error { return m.model.remove(e, k.typ) }
		switch rapid.IntRange(0, 7).Draw(t, "how") {
		case 0:
			agree(t, k.add(e, a), add())
		case 1:
			agree(t, k.remove(e), remove())
		case 2:
			agree(t, k.set(e, a), set())
		case 3:
			agree(t, m.world.Add(e, a), add())
		case 4:
			agree(t, m.world.Remove(e, k.typ), remove())
		case 5:
			k.queueAdd(m.commands, e, a)
			m.queued = append(m.queued, add)
		case 6:
			k.queueSet(m.commands, e, a)
			m.queued = append(m.queued, set)
		case 7:
			k.queueRemove(m.commands, e)
			m.queued = append(m.queued, remove)
		}
	}
}

func (m *machine) Apply(*rapid.T) {
	m.commands.Apply()
	for _, command := range m.queued {
		if err := command(); errors.Is(err, archetypes.ErrInvalidEntity) || errors.Is(err, archetypes.ErrDeadTarget) {
			m.dropped++
		} else if err != nil {
			m.reported++
		}
	}
	m.queued = nil
}

func (m *machine) Bulk(t *rapid.T) {
	by, k := m.kind(t), m.kind(t)
	chosen := m.model.having(by.typ)
	switch how := rapid.IntRange(0, 4).Draw(t, "how"); {
	case how == 4:
		must(t, archetypes.DespawnAll(by.chunks))
		for _, e := range chosen {
			delete(m.model.rows, e)
		}
		m.model.cleanUp()
	case how < 2 && !k.relation:
		a, b := m.value(t, k)
		must(t, k.addAll(by.chunks, a))
		for _, e := range chosen {
			must(t, m.model.add(e, b))
		}
	case !k.isRequired:
		must(t, k.removeAll(by.chunks))
		for _, e := range chosen {
			must(t, m.model.remove(e, k.typ))
		}
	}
}

// Scribble writes through every slice, map and pointer, which shows up memory that is wrongly shared.
func (m *machine) Scribble(*rapid.T) {
	type row struct {
		Entity entity
		Items  *items  `weft:"optional"`
		Ammo   *ammo   `weft:"optional"`
		Scores *scores `weft:"optional"`
		Boxed  *boxed  `weft:"optional"`
	}
	for r := range archetypes.NewRows[row](m.world).All() {
		m.serial++
		if r.Items != nil {
			r.Items.List = append(r.Items.List[:0], m.serial, 1, 2)
			m.model.put(r.Entity, items{[]int{m.serial, 1, 2}})
		}
		if r.Ammo != nil {
			r.Ammo.Clips = append(r.Ammo.Clips[:0], m.serial)
			m.model.put(r.Entity, ammo{[]int{m.serial}})
		}
		if r.Scores != nil {
			clear(r.Scores.By)
			r.Scores.By["b"] = m.serial
			m.model.put(r.Entity, scores{map[string]int{"b": m.serial}})
		}
		if r.Boxed != nil {
			*r.Boxed.Value = [4]int{1: m.serial}
			m.model.put(r.Entity, boxed{&[4]int{1: m.serial}})
		}
	}
}

func (m *machine) Shrink(t *rapid.T) {
	must(t, m.world.Shrink())
	runtime.GC()
}

func (m *machine) Snapshot(t *rapid.T) {
	m.Apply(t)
	must(t, m.world.Snapshot(&m.saved))
	m.savedModel, m.savedDigest = newModel(), digest(t, m.world)
	m.savedModel.take(m.model, false)
}

func (m *machine) Restore(t *rapid.T) {
	if m.savedModel == nil {
		t.Skip("no snapshot")
	}
	m.Apply(t)
	must(t, m.world.Restore(&m.saved))
	m.model.take(m.savedModel, false)
	equal(t, "the digest is that of the snapshot", digest(t, m.world) == m.savedDigest, true)
}

func (m *machine) Emigrate(t *rapid.T) {
	if rapid.IntRange(0, 2).Draw(t, "stay") != 2 {
		t.Skip("moving loses the presentation entities, so it is rare")
	}
	m.Apply(t)
	m.Check(t)
	old := m.world
	m.open()
	transfer(t, old, m.world)
	sameDigest(t, "after the move", old, m.world)
	m.model.take(newModel(), true)
}

func (m *machine) Check(t *rapid.T) {
	equal(t, "Len", m.world.Len(), len(m.model.rows))
	equal(t, "reported errors", len(m.world.Control().TakeErrors()), m.reported)
	equal(t, "dropped commands", int(m.world.DroppedCommands()), m.dropped)
	m.reported = 0
	m.checkHandles(t, m.handles[max(0, len(m.handles)-12):])
	if m.steps++; m.steps%16 == 0 {
		m.checkAll(t)
	}
}

func (m *machine) checkHandles(t *rapid.T, handles []entity) {
	for _, e := range handles {
		row := m.model.rows[e]
		if m.world.Alive(e) != (row != nil) || len(m.world.Components(e)) != len(row) {
			t.Fatalf("entity %v has %v, want %v", e, m.world.Components(e), row)
		}
		if isPresentation(e) != (row[presentationType] != nil) && row != nil {
			t.Fatalf("entity %v has a handle of the wrong side", e)
		}
		for _, k := range m.kinds {
			if got, ok := k.get(e); ok != (row[k.typ] != nil) || ok && !reflect.DeepEqual(got, row[k.typ]) {
				t.Fatalf("%v of entity %v is %v, %v; want %v", k.typ, e, got, ok, row[k.typ])
			}
		}
	}
}

func (m *machine) checkAll(t *rapid.T) {
	m.checkHandles(t, m.handles)
	for _, k := range m.kinds {
		var yielded []entity
		k.each(func(e entity, value any) {
			if yielded = append(yielded, e); !reflect.DeepEqual(value, m.model.rows[e][k.typ]) {
				t.Fatalf("the column has %v for entity %v, want %v", value, e, m.model.rows[e][k.typ])
			}
		})
		slices.Sort(yielded)
		equal(t, "the entities with "+k.typ.String(), yielded, m.model.having(k.typ))
	}
	checkSources[parent](t, m)
	checkSources[aim](t, m)
}

func checkSources[T any](t *rapid.T, m *machine) {
	sources, want := archetypes.NewSources[T](m.world), m.model.sources(reflect.TypeFor[T]())
	for _, e := range m.handles {
		if got := slices.Collect(sources.Of(e)); !slices.Equal(got, want[e]) {
			t.Fatalf("the %v sources of %v are %v, want %v", reflect.TypeFor[T](), e, got, want[e])
		}
	}
}

func TestStoreAgreesWithModel(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{model: newModel(), handles: []entity{0}, reversed: rapid.Bool().Draw(t, "reversed")}
		m.open()
		t.Repeat(rapid.StateMachineActions(m))
		m.Apply(t)
		runtime.GC()
		m.checkAll(t)
	})
}
