package phases_test

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

type journal struct{ Text string }

func TestOrder(t *testing.T) {
	type options = map[string][]phases.Option
	before := func(name string) phases.Option { return phases.Before("game." + name) }
	after := func(name string) phases.Option { return phases.After("game." + name) }
	for _, c := range []struct {
		name, want string
		options    options
	}{
		{"registration", "abcd", nil},
		{"Before moves the one that asks", "adbc", options{"d": {before("b")}}},
		{"After moves the one that asks", "bcad", options{"a": {after("c")}}},
		{"what already holds moves nothing", "abcd", options{"a": {before("d")}, "c": {after("a")}}},
		{"a chain of Before", "dcab", options{"d": {before("c")}, "c": {before("a")}}},
		{"a chain of After", "cdba", options{"a": {after("b")}, "b": {after("d")}}},
		{"both ends ask", "bacd", options{"a": {after("b")}, "b": {before("a")}}},
		{"First and Last", "cdba", options{"a": {phases.Last()}, "c": {phases.First()}, "d": {phases.First()}}},
		{"After beats First", "abdc", options{"d": {phases.First(), after("b")}}},
		{"Before beats Last", "bacd", options{"a": {phases.Last(), before("c")}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
				log := archetypes.SetResource(w, journal{})
				for name := range strings.SplitSeq("abcd", "") {
					s.Add(phases.Physics, "game", func(j *journal) { j.Text += name }, append(c.options[name], phases.Named(name))...)
				}
				must(t, s.Build())
				must(t, s.Run(phases.Physics))
				equal(t, "order", log.Text, c.want)
			})
		})
	}
}

func first(j *journal)  { j.Text += "1" }
func second(j *journal) { j.Text += "2" }

func writer(text string) func(*journal) { return func(j *journal) { j.Text += text } }

func generic[T any](j *journal, _ *archetypes.Reader[T]) { j.Text += "g" }

func TestOrderByFunction(t *testing.T) {
	w, s := newSchedule(t, phases.Serial)
	log := archetypes.SetResource(w, journal{})
	s.Add(phases.PreUpdate, "game", second, phases.After(first))
	s.Add(phases.PreUpdate, "game", first)

	s.Add(phases.ScriptExec, "game", generic[position])
	s.Add(phases.ScriptExec, "game", writer("x"), phases.Before(generic[velocity]), phases.After(first))
	s.Add(phases.ScriptExec, "game", generic[velocity])

	var closures []func(*journal)
	for _, text := range []string{"a", "b"} {
		closures = append(closures, func(j *journal) { j.Text += text })
	}
	s.Add(phases.Physics, "game", closures[1], phases.After(closures[0]))
	s.Add(phases.Physics, "game", closures[0])
	must(t, s.Build())
	for _, phase := range []phases.Phase{phases.PreUpdate, phases.ScriptExec, phases.Physics} {
		must(t, s.Run(phase))
	}
	equal(t, "order", log.Text, "12gxgab")
}

func TestAskedOrderHoldsWithoutConflict(t *testing.T) {
	_, s := newSchedule(t, phases.Parallel)
	count := 0
	s.Add(phases.Physics, "game", func() { count *= 2 }, phases.After("game.add"))
	s.Add(phases.Physics, "game", func() { count++ }, phases.Named("add"))
	s.Add(phases.Physics, "game", func() {})
	must(t, s.Build())
	for range 10 {
		must(t, s.Run(phases.Physics))
	}
	equal(t, "count", count, 2046)
}

func TestBadOrderIsNamed(t *testing.T) {
	for want, option := range map[string]phases.Option{
		"cycle: game.a runs after game.c runs after game.b runs after game.a":                        phases.After("game.c"),
		"cycle: game.a runs after game.a":                                                            phases.Before("game.a"),
		"game.a: After: no system game.zz is registered; the others in Physics are [game.b, game.c]": phases.After("game.zz"),
		"phases_test.second is registered":                                                           phases.Before(second),
		"game.a: Before: int is neither":                                                             phases.Before(7),
		"game.a: After: <nil> is neither":                                                            phases.After(nil),
		"game.a: Before: game.early runs in PreUpdate, and this system in Physics":                   phases.Before("game.early"),
	} {
		_, s := newSchedule(t, phases.Serial)
		s.Add(phases.PreUpdate, "game", func() {}, phases.Named("early"))
		s.Add(phases.Physics, "game", func() {}, phases.Named("a"), option)
		s.Add(phases.Physics, "game", func() {}, phases.Named("b"), phases.After("game.a"))
		s.Add(phases.Physics, "game", func() {}, phases.Named("c"), phases.After("game.b"))
		wantError(t, s.Build(), want)
	}
}
