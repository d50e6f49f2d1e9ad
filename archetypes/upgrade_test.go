package archetypes_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func define[T any](w *archetypes.World, name string, fallback T, history ...archetypes.Migration) {
	archetypes.Define(w, archetypes.Definition[T]{Name: name, Default: fallback, History: history})
}

func migration[Old, New any](from int, upgrade func(Old) New) archetypes.Migration {
	return archetypes.Migration{
		From: from, Old: reflect.TypeFor[Old](), New: reflect.TypeFor[New](), Apply: func(old any) any { return upgrade(old.(Old)) },
	}
}

// upgrade gives one world the simulation of an earlier program's, and checks that there is a warning for each of some texts.
func upgrade(t *testing.T, from, to *archetypes.World, warned ...string) {
	t.Helper()
	s, warnings, err := archetypes.NewUpgrader(to).Read(marshal(t, from))
	must(t, err)
	must(t, to.Restore(s))
	if !slices.EqualFunc(warnings, warned, strings.Contains) {
		t.Fatalf("the warnings are %q, want %q", warnings, warned)
	}
	// What was upgraded is a sound world, which the strict reader accepts.
	before := digest(t, to)
	transfer(t, to, to)
	equal(t, "the digest after a strict trip", digest(t, to) == before, true)
}

func wantRefused(t *testing.T, from, to *archetypes.World, parts ...string) {
	t.Helper()
	before := digest(t, to)
	_, _, err := archetypes.NewUpgrader(to).Read(marshal(t, from))
	wantError(t, err, parts...)
	equal(t, "the world is as it was", digest(t, to) == before, true)
}

func TestAnUpgradeOfTheSameProgramStaysInStep(t *testing.T) {
	for seed := range uint64(scaled(4)) {
		saved, loaded := newGame(seed%2 == 0), newGame(false)
		for tick := range uint64(12) {
			saved.tick(seed + tick)
		}
		upgrade(t, saved.world, loaded.world)
		inStep(t, saved, loaded, seed, 10)
	}
}

func TestAddedFieldsTakeTheDefault(t *testing.T) {
	type before struct{ HP, Luck int16 }
	type after struct {
		Bag []string
		HP  float32
	}
	old, now := newWorld(), newWorld()
	define(old, "game.Stats", before{})
	define(now, "game.Stats", after{[]string{"rope"}, 100})
	a, b := old.Spawn(before{5, 1}), old.Spawn(before{6, 1})
	upgrade(t, old, now, "game.Stats has no field Luck in this program")
	get[after](t, now, a).Bag[0] = "used"
	equal(t, "the second", get[after](t, now, b), after{[]string{"rope"}, 6})
	_, err := now.ReadSnapshot(marshal(t, old))
	wantError(t, err, "game.Stats has other fields")
}

func TestMigrations(t *testing.T) {
	type first struct{ HP string }
	type firstLater struct {
		HP  string
		Bag []int
	}
	type second struct {
		HP  int
		Bag []int
	}
	type third struct {
		Hearts int
		Bag    []int
	}
	one := migration(1, func(v firstLater) second { return second{len(v.HP), v.Bag} })
	two := migration(2, func(v second) third { return third{10 / v.HP, v.Bag} })
	worlds := []*archetypes.World{newWorld(), newWorld(), newWorld()}
	define(worlds[0], "game.Life", first{})
	define(worlds[1], "game.Life", second{}, one)
	define(worlds[2], "game.Life", third{Bag: []int{9}}, one, two)
	e := worlds[0].Spawn(first{"**"})
	other := worlds[0].Spawn(first{"*"})
	worlds[1].Spawn(second{HP: 5})
	archetypes.SetResource(worlds[0], first{"*****"})

	now := worlds[2]
	upgrade(t, worlds[1], now)
	equal(t, "from version 2", get[third](t, now, e), third{Hearts: 2})
	upgrade(t, worlds[0], now)
	get[third](t, now, other).Bag[0]++
	equal(t, "from version 1", get[third](t, now, e), third{5, []int{9}})
	equal(t, "the resource", *archetypes.Resource[third](now), third{2, []int{9}})

	wantRefused(t, now, worlds[1], "game.Life", "version 3", "a newer program")
	worlds[1].Spawn(second{})
	wantRefused(t, worlds[1], now, "game.Life", "the migration from version 2 panicked")
	unmigrated := newWorld()
	define(unmigrated, "game.Life", second{})
	wantRefused(t, worlds[0], unmigrated, "game.Life: field HP", "a string", "core.Migrate")
	wrong := newWorld()
	define(wrong, "game.Life", third{}, migration(1, func(second) third { return third{} }))
	wantRefused(t, worlds[0], wrong, "game.Life: field HP", "must describe version 1")
}

func TestAValueThatDoesNotFitIsRefused(t *testing.T) {
	old, now := newWorld(), newWorld()
	define(old, "game.Gold", struct{ Coins int }{})
	define(now, "game.Gold", struct{ Coins uint8 }{})
	old.Spawn(struct{ Coins int }{300})
	wantRefused(t, old, now, "game.Gold: field Coins: the stored value 300 does not fit a uint8", "core.Migrate")
}

func TestTablesMerge(t *testing.T) {
	old, now := newWorld(), newWorld()
	var scopes []*archetypes.Scope
	var added []*archetypes.Query[struct {
		Entity []entity
		_      archetypes.Added[velocity]
	}]
	define(now, "", velocity{7, 7})
	archetypes.Require[position, velocity](now)
	archetypes.NewReader[boxed](now)
	for _, w := range []*archetypes.World{old, now} {
		s := archetypes.NewScope(w, "watch", archetypes.Simulating)
		scopes, added = append(scopes, s), append(added, archetypes.NewQuery[struct {
			Entity []entity
			_      archetypes.Added[velocity]
		}](s))
	}
	type gone struct{ Value *[4]int }
	shared := &[4]int{4}
	bare := spawnPositions(old, chunk+5)
	moving, lost := old.Spawn(position{1, 1}, velocity{2, 2}), old.Spawn(position{3, 3}, velocity{4, 4}, gone{shared})
	empty := old.Spawn(gone{shared})
	archetypes.SetResource(old, boxed{shared})
	run(scopes[0], func() {})

	upgrade(t, old, now, `no simulated type "archetypes_test.gone"`)
	equal(t, "entities", now.Len(), old.Len())
	equal(t, "the last without one", now.Components(bare[chunk+4]), []any{position{X: chunk + 4}, velocity{7, 7}})
	equal(t, "one that had it", now.Components(moving), []any{position{1, 1}, velocity{2, 2}})
	equal(t, "one that lost a component", now.Components(lost), []any{position{3, 3}, velocity{4, 4}})
	equal(t, "one that lost all", now.Alive(empty) && len(now.Components(empty)) == 0, true)
	equal(t, "what only the lost component held first", *archetypes.Resource[boxed](now).Value, *shared)
	run(scopes[1], func() { equal(t, "those that gained it", selected(added[1]), bare) })
}

func TestResourcesKeepTheValueTheyHad(t *testing.T) {
	old, now := newWorld(), newWorld()
	define(old, "", health(5))
	archetypes.SetResource(old, health(5))
	archetypes.SetResource(old, label("gone"))
	archetypes.SetResource(old, frozen{})
	define(now, "", health(9))
	define(now, "", position{1, 2})
	changed, added := archetypes.SetResource(now, health(9)), archetypes.SetResource(now, position{8, 8})
	upgrade(t, old, now, `no simulated type "archetypes_test.label", so that resource is left out`)
	equal(t, "one whose default has changed", *changed, 5)
	equal(t, "a new one", *added, position{1, 2})

	u := archetypes.NewUpgrader(now)
	archetypes.SetResource(now, velocity{1, 1})
	s, _, err := u.Read(marshal(t, old))
	must(t, err)
	must(t, now.Restore(s))
	equal(t, "one that the abandoned game made", archetypes.Resource[velocity](now), nil)
}

func TestSystemsComeAndGo(t *testing.T) {
	type stream struct{ state uint64 }
	keep := func(w *archetypes.World, name string) *archetypes.Scope {
		return archetypes.NewScope(w, name, archetypes.Simulating)
	}
	old, now := newWorld(), newWorld()
	s := keep(old, "swapped")
	archetypes.Keep(s, &stream{1})
	archetypes.Keep(s, new(2))
	archetypes.Keep(keep(old, "widened"), new(int8(3)))
	archetypes.Keep(keep(old, "retyped"), new("text"))
	archetypes.Keep(keep(old, "narrowed"), new(1000))
	archetypes.Keep(keep(old, "removed"), new(4))
	archetypes.Keep(keep(old, "idle"), new(0))

	count, random, wide, retyped, narrow, fresh := new(0), &stream{90}, new(0.0), new(91), new(int8(92)), &stream{93}
	s = keep(now, "swapped")
	archetypes.Keep(s, count)
	archetypes.Keep(s, random)
	archetypes.Keep(keep(now, "widened"), wide)
	archetypes.Keep(keep(now, "retyped"), retyped)
	archetypes.Keep(keep(now, "narrowed"), narrow)
	archetypes.Keep(keep(now, "added"), fresh)

	u := archetypes.NewUpgrader(now)
	*retyped, *narrow, fresh.state = 0, 0, 0
	read, warnings, err := u.Read(marshal(t, old))
	must(t, err)
	must(t, now.Restore(read))
	equal(t, "states", []any{*count, *random, *wide, *retyped, *narrow, *fresh}, []any{2, stream{1}, 3.0, 91, int8(92), stream{93}})
	if want := []string{"retyped state 1", "1000 does not fit", "no removed state 1"}; !slices.EqualFunc(warnings, want, strings.Contains) {
		t.Errorf("the warnings are %q", warnings)
	}
	_, err = now.ReadSnapshot(marshal(t, newWorld()))
	wantError(t, err, "lacks swapped state 1")
}

func TestPendingEventsFollowTheirReceivers(t *testing.T) {
	type wideHit struct{ Damage, Element float32 }
	scope := func(w *archetypes.World, name string) *archetypes.Scope {
		return archetypes.NewScope(w, name, archetypes.Simulating)
	}
	old, now := newWorld(), newWorld()
	define(old, "game.Hit", hit{})
	define(now, "game.Hit", wideHit{})
	early, renamed := archetypes.NewReceiver[hit](scope(old, "early")), archetypes.NewReceiver[hit](scope(old, "before"))
	archetypes.NewReceiver[hit](scope(old, "late"))
	archetypes.NewReceiver[label](scope(old, "early"))
	send := archetypes.NewSender[hit](old)
	send.Send(hit{1})
	renamed.Read()
	send.Send(hit{2})
	early.Read()
	archetypes.NewSender[label](old).Send("gone")

	var receivers []*archetypes.Receiver[wideHit]
	for _, name := range []string{"late", "after", "early", "new"} {
		receivers = append(receivers, archetypes.NewReceiver[wideHit](scope(now, name)))
	}
	upgrade(t, old, now, `receives the event "archetypes_test.label"`)
	for i, want := range [][]wideHit{{{1, 0}, {2, 0}}, {{2, 0}}, {}, {}} {
		equal(t, "unread", receivers[i].Read(), want)
	}
}

func TestRelationsComeAndGo(t *testing.T) {
	old, now := archetypes.NewWorld(), archetypes.NewWorld()
	archetypes.Relate[aim](old, archetypes.Weak)
	archetypes.NewReader[aim](now)
	archetypes.Relate[parent](now, archetypes.Owned)
	root, dead := old.Spawn(), old.Spawn()
	child, orphan, aimer := old.Spawn(parent{root}), old.Spawn(parent{dead}), old.Spawn(aim{At: root})
	loop := old.Spawn()
	must(t, old.Add(loop, parent{old.Spawn(parent{loop})}))
	chain := []entity{old.Spawn()}
	for i := range archetypes.MaxDepth + 2 {
		chain = append(chain, old.Spawn(parent{chain[i]}))
	}
	must(t, old.Despawn(dead))

	upgrade(t, old, now, "is not alive", "makes a cycle", "too deep")
	equal(t, "children", slices.Collect(archetypes.NewSources[parent](now).Of(root)), []entity{child})
	equal(t, "the orphan's parent", get[parent](t, now, orphan), parent{})
	must(t, now.Despawn(root))
	must(t, now.Despawn(chain[0]))
	equal(t, "alive", []bool{now.Alive(child), now.Alive(chain[archetypes.MaxDepth]), now.Alive(chain[archetypes.MaxDepth+2])}, []bool{false, false, true})
	equal(t, "what is no longer a relation", get[aim](t, now, aimer).At, root)
}

func TestCovers(t *testing.T) {
	now := newWorld()
	archetypes.NewReader[position](now)
	u := archetypes.NewUpgrader(now)
	for name, c := range map[string]struct {
		build   func(w *archetypes.World)
		covered bool
	}{
		"known":              {func(w *archetypes.World) { w.Spawn(position{}) }, true},
		"an unused resource": {func(w *archetypes.World) { archetypes.SetResource(w, health(0)) }, true},
		"a used resource":    {func(w *archetypes.World) { archetypes.SetResource(w, health(1)) }, false},
		"a component":        {func(w *archetypes.World) { w.Spawn(position{}, velocity{}) }, false},
		"another layout": {func(w *archetypes.World) {
			define(w, "archetypes_test.position", label(""))
			w.Spawn(label(""))
		}, false},
	} {
		w := newWorld()
		c.build(w)
		equal(t, name, u.Covers(marshal(t, w)), c.covered)
	}
	equal(t, "damaged data", u.Covers([]byte("WEFTSNAP")), false)
}

func TestSummarize(t *testing.T) {
	w := newWorld()
	spawnPositions(w, 3)
	w.Spawn(position{}, frozen{})
	archetypes.SetResource(w, health(1))
	s := archetypes.NewScope(w, "test", archetypes.Simulating)
	archetypes.Keep(s, new(1))
	archetypes.NewReceiver[hit](s)
	archetypes.NewSender[hit](w).Send(hit{})
	got, err := archetypes.Summarize(marshal(t, w))
	must(t, err)
	type types = map[string]archetypes.TypeSummary
	equal(t, "the summary", got, archetypes.Summary{
		Entities: 4, Tables: 2, States: 1,
		Components: types{"archetypes_test.position": {1, []string{"X", "Y"}, 4}, "archetypes_test.frozen": {1, nil, 1}},
		Resources:  types{"archetypes_test.health": {1, nil, 1}},
		Events:     types{"archetypes_test.hit": {1, []string{"Damage"}, 1}},
	})
}

func TestOutside(t *testing.T) {
	w := newWorld()
	archetypes.Outside[health](w)
	volume, remembered := archetypes.SetResource(w, health(1)), new(health(1))
	archetypes.Keep(archetypes.NewScope(w, "test", archetypes.Simulating), remembered)
	s := snapshot(t, w)
	*volume, *remembered = 2, 2
	must(t, w.Restore(s))
	equal(t, "after a restore", []any{*volume, *remembered, w.Loads()}, []any{health(2), health(1), uint64(0)})
	before := digest(t, w)
	*volume = 3
	transfer(t, w, w)
	equal(t, "after a load", []any{*volume, w.Loads(), digest(t, w) == before}, []any{health(3), uint64(1), true})
}

// laterGame is a program in which most of what smallSnapshot holds has changed.
func laterGame() *archetypes.World {
	type wide struct{ Y, X, Z float64 }
	type list struct{ List [3]int16 }
	type follows struct{ At entity }
	w := archetypes.NewWorld()
	define(w, "archetypes_test.position", wide{Z: 1})
	define(w, "archetypes_test.items", list{})
	define(w, "archetypes_test.aim", follows{})
	define(w, "archetypes_test.health", scores{}, migration(1, func(n int64) scores { return scores{map[string]int{"": int(n)}} }))
	archetypes.Relate[follows](w, archetypes.Owned)
	archetypes.Relate[parent](w, archetypes.Weak)
	archetypes.Require[wide, velocity](w)
	s := archetypes.NewScope(w, "churn", archetypes.Simulating)
	archetypes.Keep(s, new([]uint64))
	archetypes.NewReceiver[hit](s)
	return w
}

func upgradeAndUse(t *testing.T, body []byte) (accepted bool) {
	w, data := laterGame(), withChecksum(body)
	u := archetypes.NewUpgrader(w)
	_, summaryErr := archetypes.Summarize(data)
	u.Covers(data)
	s, _, err := u.Read(data)
	if err != nil {
		return false
	}
	must(t, summaryErr)
	must(t, w.Restore(s))
	twin := laterGame()
	transfer(t, w, twin)
	sameDigest(t, "after a second trip", w, twin)
	for _, e := range slices.Collect(w.Entities()) {
		_ = w.Despawn(e) // Its owner may have taken it already.
	}
	equal(t, "entities left", w.Len(), 0)
	return true
}

func FuzzUpgrade(f *testing.F) {
	f.Add(smallSnapshot(f))
	f.Fuzz(func(t *testing.T, body []byte) { upgradeAndUse(t, body) })
}
