package particles_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
)

func TestCountsFollowTheEmitter(t *testing.T) {
	s := newStage(t, nil)
	e := s.spawn(effect{Rate: 120, Lifetime: span{Min: 10}, Prewarm: 2, Bursts: []particles.TimedBurst{{Count: 1000}}}, emitter{})
	after := func(what string, ticks, want int) {
		t.Helper()
		s.step(ticks)
		equal(t, what, s.live.CountOf(e), want)
	}
	after("prewarmed", 1, 1240)
	set(s, e, func(e *emitter) { e.Rate = 0.25 })
	after("at a quarter of the rate", 20, 1250)
	pace := archetypes.Resource[core.Pace](s.world)
	pace.Paused = true
	after("paused", 20, 1250)
	pace.Paused = false
	set(s, e, func(e *emitter) { e.Off = true })
	after("off", 20, 1250)
	s.call("particles.burst", map[string]any{"entity": e, "count": 7})
	after("burst", 1, 1257)
	set(s, e, func(e *emitter) { e.Off = false })
	after("on again", 1, 2257)
	s.call("particles.restart", particles.Restart{Entity: e})
	after("restarted", 1, 3257)
	s.call("particles.restart", particles.Restart{Entity: e, Clear: true})
	after("cleared", 1, 1000)
	set(s, e, func(p *position) { p.X = float32(math.NaN()) })
	after("nowhere", 10, 1000)
	must(t, s.world.Despawn(e))
	s.step(1)
	equal(t, "despawned", s.live.Count(), 0)
	equal(t, "errors", fmt.Sprint(s.Errors()), "[]")

	s.call("particles.burst", particles.Burst{Entity: e, Count: 1})
	s.step(1)
	equal(t, "a burst of nothing is reported", strings.Contains(fmt.Sprint(s.Errors()), "has no particles.Emitter"), true)
}

func TestParticlesThatOutliveTheirEntityAndComeBackInARewind(t *testing.T) {
	s := newStage(t, nil, rewind.Package{})
	drip := effect{Rate: 60, Lifetime: span{Min: 1.49}}
	lingers, vanishes := s.spawn(drip, emitter{Linger: true}), s.spawn(drip, emitter{})
	var counts []int
	run := func(ticks int) {
		for range ticks {
			s.step(1)
			counts = append(counts, s.live.Count())
		}
	}
	run(11)
	must(t, s.world.Despawn(lingers))
	must(t, s.world.Despawn(vanishes))
	run(1)
	equal(t, "before", counts[10], 20)
	equal(t, "lingering", counts[11], 10)
	s.call("particles.play", particles.Play{Effect: s.add(drip)})
	run(200)
	equal(t, "a second's worth, and those that linger", counts[80], 70)
	equal(t, "at the end", counts[211], 0)

	clock := archetypes.Resource[core.Time](s.world)
	for clock.Tick > 5 {
		s.call("rewind.back", rewind.Request{Ticks: 3})
		s.step(1)
		equal(t, fmt.Sprint("back at ", clock.Tick), s.live.Count(), counts[clock.Tick-1])
	}
	equal(t, "the emitter that is back", s.live.CountOf(vanishes), int(clock.Tick-1))
}

func TestParticlesNeverChangeAHash(t *testing.T) {
	hash := func(p core.Package, play bool) uint64 {
		app, err := core.New(nil, p)
		must(t, err)
		defer app.Close()
		app.World().Spawn(sprite.Sprite{})
		if play {
			_, err = app.Call("particles.play", map[string]any{"effect": "explosion"})
			must(t, err)
		}
		must(t, app.Step(1))
		if play {
			equal(t, "particles", archetypes.Resource[particles.Live](app.World()).Count(), 400)
		}
		h, err := app.Hash()
		must(t, err)
		return h
	}
	equal(t, "hash", hash(particles.Package{}, true), hash(sprite.Package{}, false))
}

func TestEmittersSurviveScenesSavesAndReplays(t *testing.T) {
	dir := t.TempDir()
	scene, dump, replay := filepath.Join(dir, "a.scene.json"), filepath.Join(dir, "b.scene.json"), filepath.Join(dir, "replay")
	must(t, os.WriteFile(filepath.Join(dir, "drip.particles"), []byte(`{"rate": 60, "lifetime": 5}`), 0o600))
	must(t, os.WriteFile(scene, []byte(`{"entities": [
		{"components": {"particles.Emitter": {"effect": "rain", "backend": "gpu", "z": 3, "seed": 9, "tint": "#ff000080"}}},
		{"components": {"particles.Emitter": {"effect": "Snow", "linger": true, "ySort": true, "rate": 2}}},
		{"components": {"particles.Emitter": {"effect": "drip.particles"}}}]}`), 0o600))
	state := func(s *stage) string {
		h, err := s.Hash()
		must(t, err)
		return fmt.Sprint(h, s.live.Count(), s.Errors())
	}
	first := newStage(t, []string{"--scene", scene, "--record", replay})
	first.step(20)
	want := state(first)
	if first.live.Count() < 2000 || len(first.Errors()) > 0 {
		t.Fatalf("the scene gives %s", want)
	}
	var text bytes.Buffer
	must(t, first.Dump(&text))
	must(t, os.WriteFile(dump, text.Bytes(), 0o600))
	var snapshot archetypes.Snapshot
	must(t, first.world.Snapshot(&snapshot))
	saved, err := snapshot.MarshalBinary()
	must(t, err)
	must(t, first.Close())

	for _, flags := range [][]string{{"--scene", dump}, {"--scene", scene, "--replay", replay}} {
		again := newStage(t, flags)
		again.step(20)
		if flags[1] == dump {
			equal(t, "dumped", again.live.Count(), first.live.Count())
		} else {
			equal(t, "replayed", state(again), want)
		}
	}

	loaded := newStage(t, []string{"--scene", scene})
	fresh := loaded.live.Count()
	loaded.step(20)
	read, err := loaded.world.ReadSnapshot(saved)
	must(t, err)
	must(t, loaded.world.Restore(read))
	must(t, loaded.Advance(0))
	equal(t, "effects start afresh in a loaded game", loaded.live.Count(), fresh)
}

func TestEnormousEmittersAreCapped(t *testing.T) {
	s := newStage(t, nil)
	flood := s.spawn(effect{Rate: 1e7, Lifetime: span{Min: 120}, Prewarm: 86400}, emitter{Rate: float32(math.Inf(1))})
	none := s.spawn(effect{Rate: 60}, emitter{Rate: float32(math.NaN())})
	s.step(3)
	equal(t, "flood", s.live.CountOf(flood), particles.MaxParticles)
	equal(t, "none", s.live.CountOf(none), 0)

	must(t, s.world.Despawn(flood))
	plays, h := archetypes.NewSender[particles.Play](s.world), s.add(s.block(1))
	for range particles.MaxEmitters + 5 {
		plays.Send(particles.Play{Effect: h})
	}
	s.step(2)
	equal(t, "errors", len(s.Errors()), 1)
	equal(t, "plays", s.live.Count(), particles.MaxEmitters-2)
}
