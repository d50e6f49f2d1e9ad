package core_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

type fillArgs struct {
	Jars int `weft:"min=1,max=9"`
}

func pantry(r *registrar) {
	core.Resource(r, Honey{})
	r.Command("fill", "Adds jars.", func(args fillArgs, honey *Honey) { honey.Jars = honey.Jars*10 + args.Jars })
	r.Command("count", "Counts jars.", func(_ struct{}, honey Honey) int { return honey.Jars })
	r.Command("spill", "", func(struct{}, *Honey) error { return errors.New("sticky") })
	r.Command("burn", "", func(struct{}, *Honey) { panic("fire") })
	r.Command("peek", "", func(struct{}) { panic("dark") })
}

func call(t *testing.T, app *core.App, name string, args any) any {
	t.Helper()
	result, err := app.Call(name, args)
	must(t, err)
	return result
}

func TestReadsAreAtOnceAndWritesDeferred(t *testing.T) {
	app := start(t, "", game(pantry))
	call(t, app, "game.fill", fillArgs{1})
	call(t, app, "game.fill", map[string]any{"JARS": 2.0})
	call(t, app, "game.fill", nil)
	equal(t, call(t, app, "game.count", nil), 0)
	must(t, app.Step(2))
	equal(t, call(t, app, "game.count", map[string]any{}), 120)
}

func TestWrongCalls(t *testing.T) {
	app := start(t, "", game(pantry))
	for _, c := range []struct {
		name string
		args any
		want string
	}{
		{"game.fil", nil, `no command "game.fil"; did you mean "game.fill"?`},
		{"fill", nil, `no command "fill"; did you mean "game.fill"?`},
		{"", nil, `no command ""`},
		{"game.fill", map[string]any{"jar": 1}, `command game.fill: unknown field "jar"; did you mean "jars"?`},
		{"game.fill", map[string]any{"jars": 0}, "jars: 0 is below the minimum, 1"},
		{"game.fill", map[string]any{"jars": 10}, "jars: 10 is above the maximum, 9"},
		{"game.fill", map[string]any{"jars": "2"}, `jars: expected a whole number, not the text "2"`},
		{"game.fill", Honey{}, "expected an object, not a core_test.Honey"},
		{"game.peek", nil, "command game.peek: panic: dark"},
	} {
		_, err := app.Call(c.name, c.args)
		wantError(t, err, c.want)
	}
	must(t, app.Step(1))
	equal(t, resource[Honey](app).Jars, 0)
}

func TestDeferredFailures(t *testing.T) {
	app := start(t, "", game(pantry))
	call(t, app, "game.spill", nil)
	call(t, app, "game.fill", fillArgs{4})
	must(t, app.Step(1))
	equal(t, fmt.Sprint(app.Errors(), *resource[Honey](app)), "[command game.spill: sticky] {4}")
	call(t, app, "game.burn", nil)
	wantError(t, app.Step(1), "command game.burn: panic: fire")
}

func TestCallerDefersToTheEndOfThePhase(t *testing.T) {
	var seen []any
	look := func(c *core.Caller) error {
		jars, err := c.Call("game.count", nil)
		seen = append(seen, jars)
		return err
	}
	fill := func(c *core.Caller, name string) error {
		_, err := c.Call(name, fillArgs{7})
		return err
	}
	app := start(t, "", game(func(r *registrar) {
		pantry(r)
		r.Command("relay", "", func(_ fillArgs, c *core.Caller) error { return fill(c, "game.fill") })
		r.System(phases.ScriptExec, func(c *core.Caller) error { return errors.Join(fill(c, "game.fill"), fill(c, "game.relay")) })
		r.System(phases.ScriptExec, look)
		r.System(phases.Physics, look)
	}))
	must(t, app.Step(1))
	equal(t, seen, []any{0, 77})
}

func TestObservers(t *testing.T) {
	var log []string
	app := start(t, "", game(func(r *registrar) {
		core.Resource(r, Honey{})
		core.OnAdd[Life](r, func(e entity, life Life, honey *Honey, c *commands) {
			honey.Jars += int(life.Ticks)
			archetypes.Add(c, e, core.Name("born"))
		})
		core.OnAdd[Life](r, func(e entity, _ Life) { log = append(log, fmt.Sprint("saw ", e)) }, core.Presentation())
		core.OnRemove[Life](r, func(_ entity, life Life) error { return fmt.Errorf("%d left", life.Ticks) })
		r.System(phases.ScriptExec, func(c *commands, names *core.Names) {
			if e, ok := names.Find("born"); ok {
				c.Despawn(e)
			}
		})
	}))
	born, spark := app.World().Spawn(Life{3}), app.World().Spawn(Life{4}, archetypes.Presentation{})
	must(t, app.Step(1))
	equal(t, resource[Honey](app).Jars, 3)
	equal(t, log, []string{"saw " + born.String(), "saw " + spark.String()})
	equal(t, fmt.Sprint(app.Errors()), "[game.func#3: 3 left]")
}

func TestAPanicInAnObserverNamesItAndTheSystem(t *testing.T) {
	app := start(t, "", hive{more: func(r *registrar) { core.OnRemove[Life](r, func(entity, Life) { panic("grief") }) }})
	wantError(t, app.Step(30), "system hive.age", "observer hive.func", "grief")
}
