package audio_test

import (
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func clickAt(ticks ...uint64) func(uint64, *audio.Sounds) {
	return func(tick uint64, s *audio.Sounds) {
		if slices.Contains(ticks, tick) {
			s.Play("click")
		}
	}
}

// back runs a tick that ends in a rewind to the end of another.
func (g *rig) back(to uint64) {
	resource[rewind.Request](g).Ticks = int(resource[core.Time](g).Tick - to)
	g.step(1)
}

func TestRewind(t *testing.T) {
	for name, c := range map[string]struct {
		repeat, acts bool
		again        []uint64
		// want counts the ticks that ran, from 1. The first pass has 9, the last of which is undone at once.
		want []int
	}{
		"the same future":            {again: []uint64{3, 6, 9}, want: []int{3, 6, 16}},
		"a sound at another tick":    {again: []uint64{3, 5}, want: []int{3, 6, 12}},
		"the player causes it anew":  {acts: true, again: []uint64{3, 6}, want: []int{3, 6, 10, 13}},
		"a game that asks to repeat": {repeat: true, again: []uint64{3}, want: []int{3, 6, 10}},
	} {
		// Whichever of the two has its turn first at the end of a tick, the result is the same.
		for _, packages := range [][]core.Package{{audio.Package{Repeat: c.repeat}, rewind.Package{Ticks: 20}}, {rewind.Package{Ticks: 20}, audio.Package{Repeat: c.repeat}}} {
			g := taped(t, nil, packages...)
			g.play = clickAt(3, 6, 9)
			g.step(8)
			resource[input.Live](g).Press(input.KeyR)
			resource[input.Live](g).Release(input.KeyR)
			g.back(2)
			if g.play = clickAt(c.again...); c.acts {
				resource[input.Live](g).Press(input.KeySpace)
			}
			left, _ := g.heard(9)
			got := left.clicks()
			for i := range got {
				got[i] = got[i]/tick + 1
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s: the clicks are in the ticks %v, want %v", name, got, c.want)
			}
		}
	}
}

func TestHoldingRewindIsSilentAndTheMusicPlaysOn(t *testing.T) {
	g := taped(t, nil, rewind.Package{Ticks: 30})
	g.sounds.Music("low", 0)
	g.World().Spawn(audio.Source{Sound: audio.Named("low"), Loop: true, Pitch: 0.9})
	g.step(20)
	g.play = func(_ uint64, s *audio.Sounds) { s.Play("click") }
	resource[input.Live](g).Press(input.KeyR)
	for to := uint64(19); to > 4; to-- {
		g.back(to)
	}
	g.play = nil
	left, _ := g.heard(5)
	left[2:].wantSmooth(t)
	near(t, "the music", left.gain(300), 1, 0.002)
	near(t, "the loop", left.gain(270), 1, 0.002)
}

func TestRewindDoesNotRestartASource(t *testing.T) {
	for _, to := range []uint64{1, 10} {
		g := start(t, nil, nil, rewind.Package{Ticks: 100})
		g.step(2)
		spawn := func() { g.World().Spawn(audio.Source{Sound: audio.Named("mid"), Despawn: true}) }
		spawn()
		g.step(70)
		if g.back(to); to < 2 {
			g.step(1)
			spawn()
		}
		if g.step(5); resource[audio.Status](g).Started != 1 {
			t.Errorf("after a rewind to tick %d, the status is %+v", to, *resource[audio.Status](g))
		}
	}
}

func TestRollback(t *testing.T) {
	for name, c := range map[string]struct {
		again []uint64
		want  uint64
	}{
		"nothing changes":   {[]uint64{3, 5}, 2},
		"a sound moves":     {[]uint64{4, 5}, 2},
		"a sound is missed": {[]uint64{3, 4, 5}, 3},
		"a new tick sounds": {[]uint64{3, 5, 7}, 3},
	} {
		for _, args := range [][]string{nil, {"--audio-out", "$.out.wav"}} {
			g := start(t, nil, args)
			g.play = clickAt(3, 5)
			resource[input.Live](g).Press(input.KeySpace)
			g.step(2)
			var agreed archetypes.Snapshot
			must(0, g.World().Snapshot(&agreed))
			g.step(4)
			g.play = clickAt(c.again...)
			for range 3 {
				must(0, g.World().Restore(&agreed))
				must(0, g.Advance(5*time.Second/60+time.Millisecond))
			}
			g.step(1)
			if got := resource[audio.Status](g).Started; got != c.want || resource[core.Time](g).Tick != 8 {
				t.Errorf("%s, with %v: %d sounds were started by tick %d, want %d", name, args, got, resource[core.Time](g).Tick, c.want)
			}
		}
	}
}

type jumping struct{}

func (jumping) Info() core.Info {
	return core.Info{Name: "jumping", Needs: []core.Package{actions.Package{}}}
}

func (jumping) Register(r *core.Registrar) {
	actions.Declare(r, actions.Context{Name: "play", Actions: []actions.Action{actions.Bind("jump", input.KeySpace)}})
	r.System(phases.ScriptExec, func(in *actions.Reader, s *audio.Sounds) {
		if in.Pressed("jump") {
			s.Play("click")
		}
	})
}

func TestScriptedJumpAtTheSameTickIsHeardAgain(t *testing.T) {
	script := files{"a.input": []byte("wait 3\nhold jump for 1\nwait 5\nhold jump for 1\nwait 9\n")}
	g := start(t, script, []string{"--input", "$a.input", "--audio-out", "$.out.wav", "--data-dir", t.TempDir()}, jumping{}, rewind.Package{Ticks: 20})
	g.step(6)
	g.back(1)
	// Both jumps are in tick 4 of the game's clock.
	if left, _ := g.heard(5); !slices.Equal(left.clicks(), []int{3 * tick, 9 * tick}) {
		t.Errorf("the clicks are at %v", left.clicks())
	}
}
