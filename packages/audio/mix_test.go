package audio_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func TestShotsStartWithTheirTick(t *testing.T) {
	g := taped(t, nil)
	g.play = func(tick uint64, s *audio.Sounds) {
		if tick == 3 {
			s.Play("click")
		}
	}
	g.step(4)
	must(g.Call("audio.play", map[string]any{"sound": "click", "decibels": -6.0206}))
	g.step(1)
	g.draw = func(s *audio.Sounds) { s.PlayOn(audio.Interface, "click"); g.draw = nil }
	left, right := g.heard(3)
	if want := []int{2 * tick, 4 * tick, 6 * tick}; !slices.Equal(left.clicks(), want) || !slices.Equal(left, right) {
		t.Fatalf("the clicks are at %v, want %v", left.clicks(), want)
	}
	near(t, "a click", left[2*tick], level, 0)
	near(t, "a quieter click", left[4*tick], level/2, 1e-4)
}

func TestPitchAndRate(t *testing.T) {
	for _, c := range []struct {
		rate  int
		pitch float32
	}{{44100, 0}, {8000, 1}, {96000, 1}, {22050, 1.5}, {48000, 0.5}, {44100, 4}} {
		g := taped(t, files{"a.wav": wav(c.rate, sine(c.rate, 1000, 0.2))})
		g.sounds.Start(audio.Shot{Sound: audio.Named("a.wav"), Pitch: c.pitch})
		left, _ := g.heard(26)
		pitch := float64(max(c.pitch, 0))
		if pitch == 0 {
			pitch = 1
		}
		near(t, fmt.Sprint("the tone at ", c), left.ticks(0, 3).gain(1000*pitch), 1, 0.002)
		near(t, fmt.Sprint("the length at ", c), float64(slices.Max(left.clicks())), 0.2*audio.Rate/pitch, 8)
	}
}

func TestPitchDoesNotAlias(t *testing.T) {
	g := taped(t, nil)
	g.sounds.Start(audio.Shot{Sound: audio.Named("high"), Pitch: 7})
	left, _ := g.heard(4)
	near(t, "a tone that is raised past 24 kHz", left.ticks(1, 4).peak(), 0, 1.0/32768)
}

func TestVaryIsWithinItsRangeAndRepeats(t *testing.T) {
	lengths := func() (frames []int) {
		g := taped(t, files{"a.wav": wav(audio.Rate, slices.Repeat([]float32{level}, 400))})
		g.play = func(_ uint64, s *audio.Sounds) { s.Start(audio.Shot{Sound: s.Handle("a.wav"), Vary: 6}) }
		left, _ := g.heard(20)
		for i := range 20 {
			frames = append(frames, len(left.ticks(i, i+1).clicks()))
		}
		return frames
	}
	got := lengths()
	if least, most := slices.Min(got), slices.Max(got); least < 280 || most > 575 || most-least < 150 || !slices.Equal(got, lengths()) {
		t.Errorf("the lengths are %v", got)
	}
}

func TestPanAndFalloff(t *testing.T) {
	sides := func(gain, pan float64) [2]float64 {
		return [2]float64{gain * math.Sqrt(1-pan), gain * math.Sqrt(1+pan)}
	}
	within := func(f audio.Falloff) audio.Range { return audio.Range{Near: 100, Far: 500, Falloff: f} }
	cases := []struct {
		shot audio.Shot
		want [2]float64
	}{
		{audio.Shot{Pan: -1}, sides(1, -1)},
		{audio.Shot{Pan: 0.5}, sides(1, 0.5)},
		{audio.Shot{Spatial: true}, sides(1, 0)},
		{audio.Shot{At: geom.Vec2{Y: 550}}, sides(0.25, 0)},
		{audio.Shot{At: geom.Vec2{X: 300}, Range: within(audio.Smooth)}, sides(0.25, 0.6)},
		{audio.Shot{At: geom.Vec2{X: -300}, Range: within(audio.Linear)}, sides(0.5, -0.6)},
		{audio.Shot{At: geom.Vec2{Y: -400}, Range: within(audio.Inverse)}, sides(0.25, 0)},
		{audio.Shot{At: geom.Vec2{Y: 500}, Range: within(audio.Inverse)}, sides(0, 0)},
	}
	g := taped(t, files{"a.wav": wav(audio.Rate, sine(audio.Rate, 1200, 1.0/60))})
	for _, c := range cases {
		c.shot.Sound = audio.Named("a.wav")
		g.sounds.Start(c.shot)
		g.step(1)
	}
	left, right := g.heard(0)
	for i, c := range cases {
		near(t, fmt.Sprintf("the left of %+v", c.shot), left.ticks(i, i+1).gain(1200), c.want[0], 0.002)
		near(t, fmt.Sprintf("the right of %+v", c.shot), right.ticks(i, i+1).gain(1200), c.want[1], 0.002)
	}
}

func TestSoundsFollowEntitiesAndTheListener(t *testing.T) {
	g := taped(t, nil)
	w, wide := g.World(), audio.Range{Near: 5000, Far: 6000}
	car := w.Spawn(transform.Position{X: 300})
	w.Spawn(transform.Parent{Entity: car}, audio.Source{Sound: audio.Named("low"), Loop: true, Spatial: true, Range: wide})
	g.sounds.Start(audio.Shot{Sound: audio.Named("mid"), Follow: car, Range: wide})
	g.step(4)
	change(g, car, func(p *transform.Position) { p.X = -300 })
	g.step(4)
	w.Spawn(render.Camera{}, transform.Position{X: -300})
	g.step(4)
	w.Spawn(audio.Listener{Width: 300, Turns: true}, transform.Position{X: -300, Y: -400}, transform.Rotation{Angle: math.Pi / 2})
	left, right := g.heard(4)
	for i, pan := range []float64{0.6, -0.6, 0, 0.8} {
		for _, hertz := range []float64{300, 1200} {
			near(t, fmt.Sprint("the left at ", i, hertz), left.ticks(4*i+1, 4*i+4).gain(hertz), math.Sqrt(1-pan), 0.002)
			near(t, fmt.Sprint("the right at ", i, hertz), right.ticks(4*i+1, 4*i+4).gain(hertz), math.Sqrt(1+pan), 0.002)
		}
	}
}

func TestBusesMultiplyAndMute(t *testing.T) {
	g := taped(t, nil, audio.Package{Buses: []audio.Bus{{Name: "Guns", Parent: audio.Effects, Decibels: -6.0206}}})
	g.World().Spawn(on("guns", loop("low")))
	g.World().Spawn(on(audio.MusicBus, loop("mid")))
	steps := []struct {
		do          func()
		guns, music float64
	}{
		{func() {}, 0.5, 1},
		{func() { must(g.Call("audio.level", map[string]any{"bus": "game", "decibels": -6.0206})) }, 0.25, 1},
		{func() { resource[audio.Volumes](g).Master = 0.5 }, 0.0625, 0.25},
		{func() { resource[audio.Volumes](g).Others = map[string]float32{"guns": 0.5} }, 0.0156, 0.25},
		{func() { must(g.Call("audio.mute", map[string]any{"bus": "effects", "muted": true})) }, 0, 0.25},
		{func() { resource[audio.Volumes](g).Muted = true }, 0, 0},
	}
	for _, step := range steps {
		step.do()
		g.step(4)
	}
	left, _ := g.heard(0)
	for i, step := range steps {
		near(t, fmt.Sprint("the guns at ", i), left.ticks(4*i+1, 4*i+4).gain(300), step.guns, 0.001)
		near(t, fmt.Sprint("the music at ", i), left.ticks(4*i+1, 4*i+4).gain(1200), step.music, 0.001)
	}
}

func TestLowPassIsButterworth(t *testing.T) {
	g := taped(t, nil, audio.Package{Buses: []audio.Bus{{Name: audio.Effects, LowPass: 1200}}})
	for _, name := range []string{"low", "mid", "high"} {
		g.World().Spawn(loop(name))
	}
	left, _ := g.heard(4)
	for _, hertz := range []float64{300, 1200, 4800} {
		ratio := math.Tan(math.Pi*hertz/audio.Rate) / math.Tan(math.Pi*1200/audio.Rate)
		near(t, fmt.Sprint("the gain at ", hertz), left.ticks(1, 4).gain(hertz), 1/math.Sqrt(1+math.Pow(ratio, 4)), 0.001)
	}
}

func TestDelayEchoesOnTime(t *testing.T) {
	g := taped(t, nil, audio.Package{Buses: []audio.Bus{{Name: audio.Game, Delay: audio.Delay{Wet: 0.5, Seconds: 0.03, Feedback: 0.4}}}})
	g.sounds.Play("click")
	left, _ := g.heard(10)
	if want := []int{0, 1440, 2880, 4320}; !slices.Equal(left.clicks(), want) {
		t.Fatalf("the clicks are at %v, want %v", left.clicks(), want)
	}
	for i, want := range []float64{1, 0.5, 0.2, 0.08} {
		near(t, fmt.Sprint("echo ", i), left[1440*i]/level, want, 0.001)
	}
}

func TestReverbDecaysInItsTime(t *testing.T) {
	tail := func(r audio.Reverb, sound string) (left, right wave) {
		g := taped(t, files{
			"burst.wav": wav(audio.Rate, []float32{0.8, 0.8, 0.8, 0.8}),
			"thud.wav":  wav(audio.Rate, sine(audio.Rate, 300, 0.05)), "ping.wav": wav(audio.Rate, sine(audio.Rate, 4800, 0.05)),
		}, audio.Package{Buses: []audio.Bus{{Name: audio.Game, Reverb: r}}})
		g.sounds.Play(sound)
		return g.heard(36)
	}
	for _, seconds := range []float32{1, 3} {
		left, right := tail(audio.Reverb{Wet: 1, Seconds: seconds}, "burst.wav")
		near(t, "the time to fall by 60 dB", 60*0.3/(left.ticks(9, 18).decibels()-left.ticks(27, 36).decibels()), float64(seconds), 0.1*float64(seconds))
		near(t, "the energy that is added, in dB", left[4:].decibels()-left.decibels(), -3, 2)
		var together, alone float64
		for i := 4; i < len(left); i++ {
			together, alone = together+left[i]*right[i], alone+left[i]*left[i]
		}
		near(t, "the likeness of the two sides", together/alone, 0, 0.25)
	}
	for sound, want := range map[string][2]float64{"thud.wav": {-1, 2}, "ping.wav": {10, 60}} {
		bright, _ := tail(audio.Reverb{Wet: 1}, sound)
		dull, _ := tail(audio.Reverb{Wet: 1, Damping: 1}, sound)
		if less := bright.ticks(18, 24).decibels() - dull.ticks(18, 24).decibels(); less < want[0] || less > want[1] {
			t.Errorf("damping takes %.1f dB from %s", less, sound)
		}
	}
}

func TestLimiterHoldsItsCeiling(t *testing.T) {
	for ceiling, want := range map[float32]float64{0: 0.8913, -12: 0.2512} {
		g := taped(t, nil)
		resource[audio.Mix](g).Ceiling = ceiling
		e := g.World().Spawn(audio.Source{Sound: audio.Named("mid"), Loop: true, Decibels: 24})
		g.step(6)
		change(g, e, func(s *audio.Source) { s.Decibels = -6.0206 })
		left, _ := g.heard(40)
		near(t, "the peak", left.peak(), want, 1e-4)
		near(t, "the distortion", left.ticks(2, 6).gain(3600), 0, 0.002)
		near(t, "the gain afterwards", left.ticks(43, 46).gain(1200), 0.5, 0.002)
	}
}

func TestDucking(t *testing.T) {
	duck := audio.Duck{By: audio.Speech, Decibels: -20, Attack: 0.1, Release: 0.2}
	g := taped(t, files{"line.wav": wav(audio.Rate, sine(audio.Rate, 4800, 0.2))}, audio.Package{Buses: []audio.Bus{{Name: audio.MusicBus, Duck: duck}}})
	g.sounds.Music("mid", 0)
	g.step(2)
	g.sounds.PlayOn(audio.Speech, "line.wav")
	left, _ := g.heard(34)
	// The line lasts 12 ticks, and the music is held down for 6 more.
	for from, want := range map[int]float64{0: 0, 4: -10, 10: -20, 17: -20, 25: -10, 33: 0} {
		near(t, fmt.Sprint("the music at tick ", from), 20*math.Log10(left.ticks(from, from+2).gain(1200)), want, 1.2)
	}
	near(t, "the line", left.ticks(8, 12).gain(4800), 1, 0.002)
}

func TestZones(t *testing.T) {
	g := taped(t, nil)
	w := g.World()
	w.Spawn(loop("mid"))
	w.Spawn(on(audio.MusicBus, loop("high")))
	listener := w.Spawn(audio.Listener{})
	w.Spawn(audio.Zone{Size: geom.Vec2{X: 200, Y: 20}, Margin: 100, Decibels: -20, Fade: 0.01}, transform.Position{X: 1000}, transform.Rotation{Angle: math.Pi / 2})
	w.Spawn(audio.Zone{Radius: 50, LowPass: 1200, Fade: 0.01}, transform.Position{X: 2000})
	places := []struct {
		at   transform.Position
		want float64
	}{
		{transform.Position{}, 1}, {transform.Position{X: 1000, Y: 90}, 0.1}, {transform.Position{X: 1060}, 0.3162},
		{transform.Position{X: 2030, Y: 30}, 0.7071}, {transform.Position{X: 2040, Y: 40}, 1},
	}
	for _, place := range places {
		change(g, listener, func(p *transform.Position) { *p = place.at })
		g.step(4)
	}
	everywhere := w.Spawn(audio.Zone{Bus: audio.MusicBus, Decibels: -40, Fade: 0.2})
	g.step(16)
	must(0, w.Despawn(everywhere))
	left, _ := g.heard(16)
	for i, place := range places {
		near(t, fmt.Sprint("the effects at ", place.at), left.ticks(4*i+2, 4*i+4).gain(1200), place.want, 0.002)
		near(t, fmt.Sprint("the music at ", place.at), left.ticks(4*i+2, 4*i+4).gain(4800), 1, 0.002)
	}
	for from, want := range map[int]float64{25: -20, 34: -40, 41: -20, 50: 0} {
		near(t, fmt.Sprint("the music at tick ", from), 20*math.Log10(left.ticks(from, from+2).gain(4800)), want, 1)
	}
}

func TestHigherZoneGivesTheDelay(t *testing.T) {
	g := taped(t, nil)
	g.World().Spawn(audio.Zone{Priority: 1, Delay: audio.Delay{Wet: 0.5, Seconds: 0.01}})
	g.World().Spawn(audio.Zone{Delay: audio.Delay{Wet: 1, Seconds: 0.02}})
	g.sounds.Play("click")
	if left, _ := g.heard(3); !slices.Equal(left.clicks(), []int{0, 480}) || left[480] != level/2 {
		t.Errorf("the clicks are at %v", left.clicks())
	}
}

func TestVoiceLimit(t *testing.T) {
	g := taped(t, nil, audio.Package{Voices: 2})
	source := func(name string, decibels float32, priority int32) audio.Source {
		return audio.Source{Sound: audio.Named(name), Loop: true, Decibels: decibels, Priority: priority}
	}
	g.World().Spawn(source("low", -6.0206, 0))
	g.World().Spawn(source("mid", 0, 0))
	g.step(4)
	alarm := g.World().Spawn(source("high", -20, 1))
	g.step(5)
	if got := *resource[audio.Status](g); got.Sounds != 3 || got.Voices != 2 || got.Started != 3 || !got.Playing || got.Peak < level {
		t.Errorf("the status is %+v", got)
	}
	must(0, g.World().Despawn(alarm))
	left, _ := g.heard(5)
	for from, want := range map[int][3]float64{2: {0.5, 1, 0}, 6: {0, 1, 0.1}, 12: {0.5, 1, 0}} {
		for i, hertz := range []float64{300, 1200, 4800} {
			near(t, fmt.Sprint(hertz, " Hz at tick ", from), left.ticks(from, from+2).gain(hertz), want[i], 0.002)
		}
	}
	for i := 12 * tick; i < len(left); i++ {
		phase := 2 * math.Pi * float64(i) / audio.Rate
		if math.Abs(left[i]-level*(math.Sin(300*phase)/2+math.Sin(1200*phase))) > 1e-3 {
			t.Fatal("the voice that was left out has not kept time")
		}
	}
}

func TestNoChangeClicks(t *testing.T) {
	g := taped(t, nil, audio.Package{Voices: 2})
	w := g.World()
	// At 290 Hz, no two ticks start at the same place in the wave.
	e := w.Spawn(audio.Source{Sound: audio.Named("low"), Loop: true, Pitch: 290.0 / 300, Fade: 0.01}, transform.Position{})
	edit := func(f func(*audio.Source)) func() { return func() { change(g, e, f) } }
	bus := func(b audio.Bus) func() {
		return func() { b.Name = audio.Game; *resource[audio.Mix](g).Bus(audio.Game) = b }
	}
	for _, step := range []func(){
		edit(func(s *audio.Source) { s.Decibels = audio.Silent }), edit(func(s *audio.Source) { s.Decibels = 0 }),
		edit(func(s *audio.Source) { s.Pan = 1 }), edit(func(s *audio.Source) { s.Spatial = true }),
		func() { change(g, e, func(p *transform.Position) { p.X = 5000 }) }, func() { change(g, e, func(p *transform.Position) { p.X = 0 }) },
		edit(func(s *audio.Source) { s.Paused = true }), edit(func(s *audio.Source) { s.Paused = false }),
		edit(func(s *audio.Source) { s.Time = 0.3337 }), edit(func(s *audio.Source) { s.Bus = audio.Speech }),
		edit(func(s *audio.Source) { s.Pitch = 1.3 }), edit(func(s *audio.Source) { s.LoopEnd = 0.1234 }),
		bus(audio.Bus{Muted: true}), bus(audio.Bus{LowPass: 100}), bus(audio.Bus{}),
		bus(audio.Bus{Delay: audio.Delay{Wet: 0.7, Seconds: 0.011}}), bus(audio.Bus{Delay: audio.Delay{Wet: 0.7, Seconds: 0.02, Feedback: 0.3}}),
		bus(audio.Bus{Reverb: audio.Reverb{Wet: 0.5, Seconds: 0.2}}), bus(audio.Bus{}),
		func() { resource[core.Pace](g).Paused = true }, func() { resource[core.Pace](g).Paused = false },
		func() { resource[audio.Volumes](g).Effects, resource[audio.Volumes](g).Master = 0, 0.3 },
		func() { resource[audio.Volumes](g).Master = 1 }, func() { must(0, w.Despawn(e)) },
	} {
		g.step(3)
		step()
	}
	left, _ := g.heard(30)
	left.wantSmooth(t)
	near(t, "the peak at the end", left[len(left)-tick:].peak(), 0, 0)
}

func TestPauseHoldsOnlyGameplay(t *testing.T) {
	g := taped(t, nil, audio.Package{Buses: []audio.Bus{{Name: "radio", Parent: audio.Effects, OnPause: audio.PlaysOn}}})
	g.sounds.Music("low", 0)
	held, radio := g.World().Spawn(audio.Source{Sound: audio.Named("mid")}), g.World().Spawn(on("radio", loop("high")))
	g.step(50)
	resource[core.Pace](g).Paused = true
	g.step(20)
	near(t, "the time of the held source", g.source(held).Time, 50.0/60, 1e-9)
	near(t, "the time of the radio", g.source(radio).Time, 70.0/60, 1e-9)
	resource[core.Pace](g).Paused = false
	left, _ := g.heard(14)
	for from, want := range map[int]float64{47: 1, 52: 0, 67: 0, 76: 1, 81: 0} {
		near(t, fmt.Sprint("the effect at tick ", from), left.ticks(from, from+2).gain(1200), want, 0.002)
		near(t, fmt.Sprint("the music at tick ", from), left.ticks(from, from+2).gain(300), 1, 0.002)
		near(t, fmt.Sprint("the radio at tick ", from), left.ticks(from, from+2).gain(4800), 1, 0.002)
	}
}

func TestStop(t *testing.T) {
	g := taped(t, nil)
	g.sounds.Play("low")
	g.sounds.Play("mid")
	g.sounds.PlayOn(audio.Interface, "high")
	g.step(1)
	must(g.Call("audio.stop", map[string]any{"sound": "mid"}))
	g.step(3)
	g.sounds.Stop(0, audio.Game, 0)
	left, _ := g.heard(3)
	for hertz, want := range map[float64][2]float64{300: {1, 0}, 1200: {0, 0}, 4800: {1, 1}} {
		near(t, fmt.Sprint(hertz, " Hz at first"), left.ticks(2, 4).gain(hertz), want[0], 0.002)
		near(t, fmt.Sprint(hertz, " Hz at last"), left.ticks(5, 7).gain(hertz), want[1], 0.002)
	}
}
