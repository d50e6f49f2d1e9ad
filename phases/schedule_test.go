package phases_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

func TestBadSystemsAreNamed(t *testing.T) {
	type query = archetypes.Query[positions]
	for _, c := range []struct {
		phase phases.Phase
		fn    any
		want  string
	}{
		{phases.Physics, nil, "<nil> is not a function"},
		{phases.Physics, 7, "int is not a function"},
		{phases.Physics, (func())(nil), "is not a function"},
		{phases.Physics, func(...score) {}, "cannot be variadic"},
		{phases.Physics, func() int { return 0 }, "returns a int"},
		{phases.Physics, func() (int, error) { return 0, nil }, "can return only an error"},
		{phases.Physics, func() (int, int) { return 0, 0 }, "at most a value and an error"},
		{phases.Physics, func(int) {}, "int is not a resource"},
		{phases.Physics, func(entity) {}, "archetypes.Entity is not a resource"},
		{phases.Physics, func(**query) {}, "is not a resource"},
		{phases.Physics, func(journal) {}, "no resource phases_test.journal; add phases_test.Package to Needs"},
		{phases.Physics, func(*query, *position) {}, "if it is a component, take it through a Query"},
		{phases.Physics, func(query) {}, "must be a pointer"},
		{phases.Physics, func(commands) {}, "Commands must be a pointer"},
		{phases.Physics, func(phases.Local[int]) {}, "Local[int] must be a pointer"},
		{phases.Physics, func(*archetypes.Query[position]) {}, "field X is a float32"},
		{phases.Physics, func(*archetypes.Spawner[int]) {}, "bundle int"},
		{phases.Physics, func(*archetypes.Sources[position]) {}, "not a relation"},
		{phases.Physics, func(*archetypes.Reader[glow]) {}, "simulation cannot use phases_test.glow"},
		{phases.PreRender, func(*query) {}, "presentation cannot write phases_test.position"},
		{phases.PreRender, func(*score) {}, "take it by value"},
		{phases.PreRender, func(*archetypes.World) {}, "cannot take the whole world"},
		{phases.Phase(9), func() {}, "there is no Phase(9)"},
	} {
		_, s := newSchedule(t, phases.Serial)
		s.Add(c.phase, "game", c.fn, phases.Named("bad"))
		s.Add(phases.Startup, "game", func() {}, phases.Named("worse"), phases.If(func(string) bool { return true }))
		wantError(t, s.Build(), "system game.bad: ", c.want, "system game.worse: its condition: string is not a resource")
	}
}

func (j *journal) method() { j.Text = "" }

func TestNames(t *testing.T) {
	for want, fn := range map[string]any{"first": first, "method": new(journal).method, "generic": generic[hit], "func": writer("")} {
		equal(t, "FuncName", phases.FuncName(fn), want)
	}
	_, s := newSchedule(t, phases.Serial)
	equal(t, "claims", []string{s.Claim("a#2"), s.Claim("a"), s.Claim("a"), s.Claim("a")}, []string{"a#2", "a", "a#2#2", "a#3"})
}

func TestConditions(t *testing.T) {
	inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
		asked, ran := 0, 0
		s.Add(phases.Physics, "game", func(s *score) { s.Points++ })
		s.Add(phases.Physics, "game", func() { ran++ },
			phases.If(func(s score) bool { return s.Points%2 == 0 }),
			phases.If(func(q *archetypes.Query[seenPositions]) bool { asked++; return q.Count() > 0 }))
		s.Add(phases.Physics, "game", func() {})
		must(t, s.Build())
		for tick := range 8 {
			if tick == 4 {
				w.Spawn(position{})
			}
			must(t, s.Run(phases.Physics))
		}
		equal(t, "times asked and run", []int{asked, ran}, []int{4, 2})
	})
}

func TestPause(t *testing.T) {
	w, s := newSchedule(t, phases.Parallel)
	log := archetypes.SetResource(w, journal{})
	drawn := ""
	for phase := phases.PreUpdate; phase <= phases.Animation; phase++ {
		s.Add(phase, "game", writer(phase.String()+" "))
	}
	s.Add(phases.Physics, "game", writer("menu "), phases.WhilePaused())
	s.Add(phases.PreRender, "game", func(j journal) { drawn = j.Text })
	must(t, s.Build())
	for _, want := range []string{"PreUpdate menu ", "PreUpdate ScriptExec Physics menu PostPhysics Animation "} {
		s.Paused, log.Text = !s.Paused, ""
		for phase := phases.PreUpdate; phase <= phases.PreRender; phase++ {
			must(t, s.Run(phase))
		}
		equal(t, "systems that ran", drawn, want)
	}
}

func TestSkippedSystemMissesNoChange(t *testing.T) {
	inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
		var seen []int
		open := true
		s.Add(phases.Physics, "game", func(c *commands) { c.Spawn(position{}) }, phases.WhilePaused())
		s.Add(phases.Physics, "game", func(q *archetypes.Query[struct{ _ archetypes.Added[position] }]) {
			seen = append(seen, q.Count())
		}, phases.If(func(score) bool { return open }))
		must(t, s.Build())
		for tick := range 6 {
			open, s.Paused = tick != 2, tick == 3
			must(t, s.Run(phases.Physics))
		}
		equal(t, "new entities in each run", seen, []int{0, 1, 3, 1})
		equal(t, "Len", w.Len(), 6)
	})
}

func TestLocalRewindsOnlyInTickPhases(t *testing.T) {
	w, s := newSchedule(t, phases.Serial)
	var seen [3]int
	for i, phase := range []phases.Phase{phases.Physics, phases.Physics, phases.PreRender} {
		s.Add(phase, "game", func(l *phases.Local[int]) { l.Value += i + 1; seen[i] = l.Value })
	}
	must(t, s.Build())
	frame := func() { must(t, errors.Join(s.Run(phases.Physics), s.Run(phases.PreRender))) }
	var saved archetypes.Snapshot
	frame()
	must(t, w.Snapshot(&saved))
	frame()
	must(t, w.Restore(&saved))
	frame()
	equal(t, "values", seen, [3]int{2, 4, 9})
}

func TestCommandsWaitForTheEndOfThePhase(t *testing.T) {
	inEachMode(t, func(t *testing.T, w *archetypes.World, s *phases.Schedule) {
		var e entity
		alive := true
		s.Add(phases.Physics, "game", func(c *commands) { e = c.Spawn(position{X: 1}) })
		s.Add(phases.Physics, "game", func(w *archetypes.World) { alive = w.Alive(e); w.Spawn(velocity{}) })
		s.Add(phases.Physics, "game", func(c *commands) { archetypes.Set(c, e, position{X: 2}) })
		s.Add(phases.Physics, "game", func(c *commands) { archetypes.Set(c, e, position{X: 3}) })
		must(t, s.Build())
		must(t, s.Run(phases.Physics))
		equal(t, "alive in the phase", alive, false)
		equal(t, "components", w.Components(e), []any{position{X: 3}})
		equal(t, "Len", w.Len(), 2)
	})
}

func TestRoutine(t *testing.T) {
	w, _ := newSchedule(t, phases.Serial)
	observer := archetypes.NewScope(w, "observer", archetypes.Simulating)
	c := archetypes.NewCommands(observer)
	archetypes.OnAdd(observer, func(entity, velocity) { c.Spawn(); panic("observed") })

	var r phases.Routine
	scope, how := archetypes.NewScope(w, "command", archetypes.Simulating), ""
	argument := reflect.ValueOf(&how).Elem()
	wantError(t, r.Bind(scope, func(int) {}, argument), "parameter 1 must be a string")
	must(t, r.Bind(scope, func(how string, c *commands) (int, error) {
		if how == "observe" {
			c.Spawn(velocity{})
		}
		switch c.Spawn(position{}); how {
		case "panic":
			panic("called")
		case "fail":
			return 0, errBroken
		}
		return 7, nil
	}, argument))
	equal(t, "Result", r.Result(), reflect.TypeFor[int]())

	for _, c := range []struct {
		how, err string
		entities int
	}{{"panic", "panic: called", 0}, {"fail", "broken", 1}, {"observe", "panic: observed", 2}} {
		how = c.how
		_, err := r.Run()
		wantError(t, err, c.err)
		equal(t, "Len after "+how, w.Len(), c.entities)
		must(t, w.Snapshot(new(archetypes.Snapshot)))
	}
	how = ""
	result, err := r.Run()
	must(t, err)
	equal(t, "result and Len", []any{result, w.Len()}, []any{7, 3})
}
