package scene_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/systems/transform"
	"pgregory.net/rapid"
)

var notes = files{"a.txt": "", "Deep/b c.txt": "", "Deep/b c.txt.meta": meta(someID)}

// randomGame returns a game with holes among its entities, and references to the living, the dead and none.
func randomGame(t *rapid.T) run {
	g := startWith(t, []string{"--watch=false"}, usual(notes.embedded())...)
	w := g.World()
	all := []entity{0}
	for range rapid.IntRange(0, 12).Draw(t, "entities") {
		all = append(all, w.Spawn())
	}
	anyone := rapid.SampledFrom(all)
	texts := rapid.OneOf(rapid.SampledFrom([]string{"", "a", "A", "1", "2", "a/b", "null", `art\tree`, "// \"\r\n\ufeff"}), rapid.String())
	floats := rapid.OneOf(rapid.Float32(), rapid.SampledFrom([]float32{float32(math.NaN()), float32(math.Inf(-1)), float32(math.Copysign(0, -1))}))
	stats := rapid.Custom(func(t *rapid.T) Stats {
		return Stats{HP: rapid.Int32Range(0, 999).Draw(t, "hp"), Speed: floats.Draw(t, "speed"), Mood: Mood(rapid.IntRange(0, 1).Draw(t, "mood"))}
	})
	makers := []func(i int) any{
		func(int) any { return core.Name(texts.Draw(t, "name")) },
		func(int) any { return archetypes.Disabled{} },
		func(int) any { return stats.Draw(t, "stats") },
		func(int) any { return Rank{rapid.IntRange(1, 5).Draw(t, "stars")} },
		func(int) any { return Follows{anyone.Draw(t, "leader")} },
		func(i int) any { return transform.Parent{Entity: rapid.SampledFrom(all[:i]).Draw(t, "parent")} },
		func(int) any {
			return Bag{
				rapid.SliceOfN(texts, 0, 3).Draw(t, "items"), rapid.MapOfN(texts, rapid.Uint8(), 0, 3).Draw(t, "slots"),
				rapid.Ptr(stats, true).Draw(t, "spare"), [2]float64{rapid.Float64().Draw(t, "pair")}, rapid.Bool().Draw(t, "open"),
			}
		},
		func(int) any {
			return Aim{At: anyone.Draw(t, "at"), All: rapid.SliceOfN(anyone, 0, 3).Draw(t, "all"), ByName: rapid.MapOfN(texts, anyone, 0, 3).Draw(t, "byName")}
		},
		func(int) any {
			path := rapid.SampledFrom([]string{"", "a.txt", "deep/B C.txt"}).Draw(t, "note")
			return Sign{assets.NewOf[Note](w).Handle(path), core.RGB(rapid.Uint8().Draw(t, "red"), 0, 255)}
		},
	}
	for i := 1; i < len(all); i++ {
		for _, maker := range makers {
			if rapid.Bool().Draw(t, "has") {
				must(t, w.Add(all[i], maker(i)))
			}
		}
	}
	*g.rules() = Rules{Gravity: 1, Boss: anyone.Draw(t, "boss"), Guards: rapid.SliceOfN(anyone, 0, 3).Draw(t, "guards")}
	for _, e := range rapid.SliceOfN(anyone, 0, 2).Draw(t, "dead") {
		if w.Despawn(e) == nil && rapid.Bool().Draw(t, "reused") {
			w.Spawn()
		}
	}
	return g
}

func TestADumpLoadsAsTheSameWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := randomGame(t)
		again := g.reload(notes, usual()...)
		equal(t, g.problems()+again.problems(), "[][]")

		before, after := slices.Collect(g.World().Entities()), slices.Collect(again.World().Entities())
		want, got := []any{*g.rules()}, []any{*again.rules()}
		for _, e := range before {
			want = append(want, saved(g, e))
		}
		for _, e := range after {
			got = append(got, saved(again, e))
		}
		samePlace := cmp.FilterPath(func(p cmp.Path) bool { return p.Last().Type() == reflect.TypeFor[entity]() }, cmp.Ignore())
		if diff := cmp.Diff(want, got, samePlace, cmpopts.EquateNaNs(), cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("(-dumped +loaded)\n%s", diff)
		}
		equal(t, again.places(after), g.places(before))
	})
}

// saved leaves out the components that transform adds for drawing.
func saved(g run, e entity) []any {
	return slices.DeleteFunc(g.World().Components(e), func(c any) bool {
		name := strings.ToLower(fmt.Sprintf("%T", c))
		return strings.HasPrefix(name, "transform.previous") || name == "transform.drawn"
	})
}

// places returns every reference in the game as a place in a list, or -1.
func (g run) places(list []entity) (places []int) {
	add := func(targets ...entity) {
		for _, e := range targets {
			places = append(places, slices.Index(list, e))
		}
	}
	add(append(g.rules().Guards, g.rules().Boss)...)
	for _, e := range list {
		follows, _ := archetypes.NewReader[Follows](g.World()).Get(e)
		aim, _ := archetypes.NewReader[Aim](g.World()).Get(e)
		add(append(aim.All, aim.At, follows.Leader, g.parent(e))...)
		for _, key := range slices.Sorted(maps.Keys(aim.ByName)) {
			add(aim.ByName[key])
		}
	}
	return places
}

func TestAReferenceSurvivesAMove(t *testing.T) {
	g := start(t, files{mainScene: plainForms, "hello.txt": "Hello", "hello.txt.meta": meta(someID)})
	contains(t, g.dump(), "\"assets\": {\n    \"hello.txt\": \""+someID+"\"\n  },")
	moved := start(t, files{mainScene: g.dump(), "hello.txt": "Another", "texts/hi.txt": "Hello", "texts/hi.txt.meta": meta(someID)})
	equal(t, assets.NewOf[Note](moved.World()).Get(get[Sign](moved, moved.one("board")).Note), &Note{"Hello"})
	equal(t, moved.dump(), strings.ReplaceAll(g.dump(), "hello.txt", "texts/hi.txt"))

	prefab := start(t, files{
		mainScene:         `{"assets": {"old.prefab.json": "` + someID + `"}, "entities": [{"prefab": "./OLD.prefab.json"}]}`,
		"new.prefab.json": entities(`{"name": "found"}`), "new.prefab.json.meta": meta(someID),
	})
	equal(t, prefab.names(), "found")
}

func TestAnEntityThatNothingRefersToChangesOnlyItsOwnLines(t *testing.T) {
	list := []string{`{"id": 40}`, `{"id": 30, "follows": 40}`, `{"follows": 30}`}
	before := start(t, files{mainScene: entities(list...)}).dump()
	after := start(t, files{mainScene: entities(slices.Insert(list, 0, `{"rank": 1}`)...)}).dump()
	equal(t, strings.Replace(after, "    {\n      \"rank\": 1,\n      \"components\": {}\n    },\n", "", 1), before)
}

type fullDisk struct{ room int }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestALargeDump(t *testing.T) {
	g := start(t, tower(4, 12, `{"components": {"game.Stats": {}}}`))
	equal(t, g.reload(nil, usual()...).World().Len(), 12*12*12)
	for _, room := range []int{0, 100_000, len(g.dump()) - 1} {
		equal(t, errors.Is(g.Dump(&fullDisk{room}), errFull), true)
	}
}
