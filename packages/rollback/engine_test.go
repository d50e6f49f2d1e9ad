package rollback_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func (g *guest) keys() *input.Live { return archetypes.Resource[input.Live](g.World()) }

func with(more func(r *core.Registrar), needs ...core.Package) game {
	return game{hands: &hands{}, more: more, needs: needs}
}

func TestRollingBackPhysicsAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	atTable(t, func(t *table) {
		p := rollback.Package{Window: 8, Delay: -1}
		a, b := t.join(p, with(nil, scene.Tussle{}), 80*ms), t.join(p, with(nil, scene.Tussle{}), 80*ms)
		keys, deepest := b.keys(), 0
		tussle := func(frames int) {
			for i := range frames {
				if keys.Release(input.KeySpace); i%6 < 3 {
					keys.Press(input.KeySpace)
				}
				t.play(16 * ms)
				deepest = max(deepest, a.status.Depth)
			}
		}
		tussle(200)
		var before, after runtime.MemStats
		rollbacks := a.status.Rollbacks
		runtime.ReadMemStats(&before)
		tussle(60)
		runtime.ReadMemStats(&after)
		if n := after.Mallocs - before.Mallocs; n > 0 || deepest != 8 || a.status.Rollbacks < rollbacks+10 || a.link.Problem != "" {
			t.Errorf("%d allocations, in %d rollbacks of up to %d ticks. %s", n, a.status.Rollbacks-rollbacks, deepest, a.link.Problem)
		}
	})
}

// A guess must not repeat a press, or the other machine would show a jump in every tick until it knew better.
func TestWhatHappensOnceIsNotGuessedAgain(t *testing.T) {
	atTable(t, func(t *table) {
		type Counts struct{ Keys, Actions, Fingers, Held, Driving int }
		var most Counts
		counting := func(r *core.Registrar) {
			actions.Declare(r, actions.Context{Name: "walk", Actions: []actions.Action{{Name: "jump", Buttons: []input.Button{input.KeySpace}}}},
				actions.Context{Name: "drive", Off: true, Actions: []actions.Action{{Name: "honk", Buttons: []input.Button{input.KeyH}}}})
			core.Resource(r, Counts{})
			r.System(phases.Startup, func(c *actions.Contexts) { c.Enable("drive", 1) })
			r.System(phases.ScriptExec, func(c *Counts, keys core.Players[input.State], in *actions.Reader, fingers core.Players[touch.State]) {
				for counter, happened := range map[*int]bool{
					&c.Keys: keys[1].Pressed(input.KeySpace), &c.Actions: in.Player(1).Pressed("jump"), &c.Held: in.Player(1).Down("jump"),
					&c.Fingers: len(fingers[1].Fingers) > 0 && fingers[1].Fingers[0].Began, &c.Driving: in.Player(1).Pressed("honk"),
				} {
					if happened {
						*counter++
					}
				}
				most = Counts{max(most.Keys, c.Keys), max(most.Actions, c.Actions), max(most.Fingers, c.Fingers), c.Held, max(most.Driving, c.Driving)}
			}, phases.Named("tell"))
		}
		a := t.join(rollback.Package{}, with(counting, actions.Package{}, touch.Package{}), 60*ms, "--frames", "120")
		b := t.join(rollback.Package{}, with(counting, actions.Package{}, touch.Package{}), 60*ms, "--frames", "120")
		t.play(1500 * ms)
		b.keys().Press(input.KeySpace)
		b.keys().Press(input.KeyH)
		b.keys().Touch(1, b.keys().Pointer, b.keys().Pointer)
		if t.finish(a, b); most.Held < 30 || most != (Counts{1, 1, 1, most.Held, 1}) || a.status.Rollbacks > 3 {
			t.Errorf("%+v, with %d rollbacks", most, a.status.Rollbacks)
		}
	})
}

func TestTheInterfaceReachesOutsideOnlyAtHome(t *testing.T) {
	atTable(t, func(t *table) {
		type Score struct{ Points, By int }
		menu := func(opened *int) game {
			g := with(func(r *core.Registrar) {
				core.Resource(r, Score{})
				r.Command("score", "", func(_ struct{}, s *Score) { s.Points++ })
				r.Command("open", "", func(struct{}) { *opened++ }, core.Privileged())
				r.System(phases.Startup, func(c *archetypes.Commands) {
					in := transform.Parent{Entity: c.Spawn(ui.Node{Style: "panel", Width: 320})}
					for _, command := range []string{"game.score", "game.open", "core.quit"} {
						c.Spawn(in, ui.Button{}, ui.Label{Text: "Go"}, ui.Action{Command: command})
					}
				})
				r.System(phases.ScriptExec, func(events *archetypes.Receiver[ui.Event], s *Score) {
					for _, e := range events.Read() {
						s.By += e.Player
					}
				})
			}, ui.Package{Allow: []string{"game"}})
			g.hands.calm = 1
			return g
		}
		var atA, atB int
		a, b := t.join(rollback.Package{}, menu(&atA), 50*ms), t.join(rollback.Package{}, menu(&atB), 50*ms)
		t.play(time.Second)
		for _, key := range []input.Button{input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter} {
			b.keys().Press(key)
			b.keys().Release(key)
			t.play(400 * ms)
		}
		t.play(time.Second)
		if got := *archetypes.Resource[Score](a.World()); got != (Score{1, 3}) || atA != 0 || atB != 1 || a.gone || !b.Done() {
			t.Errorf("the score is %+v, it was opened %d and %d times, and done are %v and %v", got, atA, atB, a.gone, b.Done())
		}
	})
}

func TestParticlesAreNotDoubled(t *testing.T) {
	count := func(args ...string) int {
		m := start(t, rollback.Package{}, with(func(r *core.Registrar) {
			var puff particles.Handle
			var emitter archetypes.Entity
			r.System(phases.Startup, func(effects *particles.Effects, c *archetypes.Commands) {
				puff, _ = effects.Add("puff", particles.Effect{Rate: 60, Lifetime: particles.Range{Min: 10}, Bursts: []particles.TimedBurst{{Count: 100}}})
				emitter = c.Spawn(particles.Emitter{Effect: puff})
			})
			r.System(phases.ScriptExec, func(now core.Time, plays *archetypes.Sender[particles.Play], bursts *archetypes.Sender[particles.Burst]) {
				if now.Tick%7 == 0 {
					plays.Send(particles.Play{Effect: puff})
					bursts.Send(particles.Burst{Entity: emitter, Count: 1000})
				}
			})
		}, particles.Package{}), append(args, "--headless", "--frames", "30")...)
		must(t, m.Run())
		return archetypes.Resource[particles.Live](m.World()).Count()
	}
	if plain, shallow, deep := count(), count("--sync-test", "1"), count("--sync-test", "5"); plain < 4500 || shallow != plain || deep != plain {
		t.Errorf("there are %d particles, but %d and %d with rollbacks", plain, shallow, deep)
	}
}
