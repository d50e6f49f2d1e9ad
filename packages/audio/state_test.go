package audio_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func TestSourcesFinish(t *testing.T) {
	g := taped(t, files{"a.wav": wav(8000, sine(8000, 600, 0.1))})
	w, finished := g.World(), archetypes.NewReceiver[audio.Finished](g.World())
	stays := w.Spawn(audio.Source{Sound: audio.Named("a.wav"), Pitch: 0.5})
	goes := w.Spawn(audio.Source{Sound: audio.Named("a.wav"), Despawn: true})
	looped := w.Spawn(audio.Source{Sound: audio.Named("a.wav"), Loop: true, Pitch: 2})
	var order []archetypes.Entity
	var ticks []int
	for i := 1; i <= 20; i++ {
		if i == 14 {
			change(g, looped, func(s *audio.Source) { s.Loop = false })
		}
		g.step(1)
		for _, f := range finished.Read() {
			order, ticks = append(order, f.Entity), append(ticks, i)
		}
	}
	if !slices.Equal(order, []archetypes.Entity{goes, stays, looped}) || !slices.Equal(ticks, []int{6, 12, 15}) || w.Alive(goes) || !g.source(stays).Done {
		t.Errorf("%v finished, at the ticks %v", order, ticks)
	}
	change(g, stays, func(s *audio.Source) { s.Time = 0 })
	left, _ := g.heard(4)
	near(t, "the end of the source that despawns", left.ticks(4, 6).gain(600), 1, 0.01)
	near(t, "the silence", left.ticks(16, 20).peak(), 0, 0)
	near(t, "the source that is played again", left.ticks(20, 24).gain(300), 1, 0.01)
}

func TestSourceThatLivesBetweenTwoFramesIsHeard(t *testing.T) {
	g := start(t, nil, nil)
	g.World().Spawn(audio.Source{Sound: audio.Named("click"), Despawn: true})
	must(0, g.Advance(time.Second/15))
	g.World().Spawn(archetypes.Presentation{}, loop("low"))
	if g.step(1); resource[audio.Status](g).Started != 2 {
		t.Errorf("the status is %+v", *resource[audio.Status](g))
	}
}

const level1 = `{
	"resources": {
		"audio.Music": {"sound": "a.wav", "decibels": -6.0206},
		"audio.Mix": {"buses": [{"name": "voices", "parent": "speech", "onPause": "playsOn"}]}
	},
	"entities": [
		{"components": {"audio.Source": {"sound": "sweep.wav", "bus": "voices", "spatial": true, "range": {"far": 5000, "falloff": "linear"}}}},
		{"components": {"audio.Listener": {}}},
		{"components": {"audio.Zone": {"radius": 5, "reverb": {"wet": 0.5}}, "transform.Position": {"x": 900}}}
	]
}`

func TestScenesSavesAndDumpsKeepThePlace(t *testing.T) {
	assets := files{
		"a.wav": wav(8000, sine(8000, 300, 1)), "main.scene.json": []byte(level1),
		"sweep.wav": wav(16000, slices.Concat(sine(16000, 1200, 0.25), sine(16000, 2400, 0.25))),
	}
	data := t.TempDir()
	run := func(args ...string) *rig {
		return start(t, assets, append(args, "--audio-out", "$.out.wav", "--data-dir", data), saves.Package{})
	}
	first := run("--scene", "main.scene.json")
	first.step(16)
	must(0, saves.Save(first.World(), "one", saves.Details{}))
	var dump bytes.Buffer
	must(0, first.Dump(&dump))
	assets["dump.scene.json"] = slices.Clone(dump.Bytes())

	var ends []string
	for name, g := range map[string]*rig{"the first": first, "the loaded": run("--load", "one"), "the dumped": run("--scene", "dump.scene.json")} {
		g.step(6)
		dump.Reset()
		must(0, g.Dump(&dump))
		ends = append(ends, dump.String())
		left, _ := g.heard(0)
		left = left[len(left)-4*tick:]
		near(t, "the music of "+name, left.gain(300), 0.5, 0.002)
		near(t, "the source of "+name, left.gain(2400), 1, 0.002)
	}
	if len(slices.Compact(ends)) != 1 {
		t.Errorf("the games differ: %s", ends)
	}
}

func TestMixingChangesNoHashAndAReplaySoundsTheSame(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "a.replay")
	run := func(args ...string) (*rig, uint64) {
		g := start(t, nil, args, motion.Package{})
		g.World().Spawn(audio.Source{Sound: audio.Named("low"), Spatial: true}, motion.Velocity{X: 900})
		state := resource[input.State](g)
		g.play = func(_ uint64, s *audio.Sounds) {
			if state.Pressed(input.KeySpace) {
				s.Start(audio.Shot{Sound: s.Handle("mid"), Vary: 3})
			}
		}
		if g.step(3); len(args) == 0 {
			resource[audio.Volumes](g).Music = 0.1
			g.draw = func(s *audio.Sounds) { s.Play("click") }
		}
		if !slices.Contains(args, "--replay") {
			resource[input.Live](g).Press(input.KeySpace)
		}
		g.step(5)
		return g, must(g.Hash())
	}
	_, plain := run()
	recorded, hash := run("--audio-out", "$.out.wav", "--record", recording)
	first, _ := recorded.heard(0)
	replayed, again := run("--audio-out", "$.out.wav", "--replay", recording)
	second, _ := replayed.heard(0)
	if plain != hash || hash != again || !slices.Equal(first, second) || first.peak() < 1.5*level {
		t.Errorf("the hashes are %x, %x and %x, and the peaks %v and %v", plain, hash, again, first.peak(), second.peak())
	}
}

func TestVolumesAreKept(t *testing.T) {
	args := []string{"--data-dir", t.TempDir()}
	g := start(t, nil, args, audio.Package{KeepVolumes: true})
	before := must(g.Hash())
	if resource[audio.Volumes](g).Music = 0.25; must(g.Hash()) != before {
		t.Error("a volume is in the hash")
	}
	must(0, g.Close())
	if got := *resource[audio.Volumes](start(t, nil, args, audio.Package{KeepVolumes: true})); got.Music != 0.25 || got.Effects != 1 {
		t.Errorf("the volumes are %+v", got)
	}
}

func TestWrongBusesAreReportedAndStillHeard(t *testing.T) {
	g := taped(t, nil, audio.Package{Buses: []audio.Bus{
		{Name: "a", Parent: "b"}, {Name: "b", Parent: "a"}, {Name: "A"}, {}, {Name: "c", Parent: "efects", Duck: audio.Duck{By: "nobody"}},
	}})
	g.World().Spawn(on("b", loop("low")))
	g.World().Spawn(on("musik", loop("mid")))
	must(g.Call("audio.level", map[string]any{"bus": "speec"}))
	left, _ := g.heard(4, `"a" is under itself`, `"A" is given twice`, "has no name", `no bus "efects"; did you mean "effects"`, `"nobody"`, `"musik"`, `"speec"`)
	near(t, "the sound in a cycle", left.gain(300), 1, 0.002)
	near(t, "the sound with no bus", left.gain(1200), 1, 0.002)
}

func TestWildNumbersDoNoHarm(t *testing.T) {
	g := taped(t, files{"long.ogg": fixture("long.ogg")})
	w := g.World()
	w.Spawn(on(audio.Interface, loop("mid")))
	for _, wild := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e38, -1e38, 1e-40} {
		x := float32(wild)
		at, far := geom.Vec2{X: x, Y: x}, audio.Range{Near: x, Far: x}
		delay, reverb := audio.Delay{Wet: x, Seconds: x, Feedback: x}, audio.Reverb{Wet: x, Seconds: x, Damping: x}
		*resource[audio.Mix](g) = audio.Mix{Ceiling: x, Buses: []audio.Bus{
			{Name: audio.Game, LowPass: x, Delay: delay, Reverb: reverb, Duck: audio.Duck{By: audio.Game, Decibels: x, Attack: x, Release: x}}, {Name: audio.Speech, Decibels: x},
		}}
		*resource[audio.Music](g) = audio.Music{Sound: audio.Named("long.ogg"), Fade: x, Decibels: x, LoopStart: wild, LoopEnd: wild}
		spawned := []archetypes.Entity{
			w.Spawn(audio.Source{Sound: audio.Named("low"), Pitch: x, Pan: x, Time: wild, LoopStart: wild, Loop: true}),
			w.Spawn(audio.Source{Sound: audio.Named("long.ogg"), Pitch: x, Time: wild, Spatial: true, Range: far, Decibels: x}, transform.Position(at)),
			w.Spawn(audio.Zone{Size: at, Radius: x, Margin: x, Decibels: x, LowPass: x, Delay: delay, Reverb: reverb}),
			w.Spawn(audio.Zone{Fade: x, Decibels: x, LowPass: x, Delay: delay, Reverb: reverb}),
			w.Spawn(audio.Listener{Width: x, Turns: true}, transform.Rotation{Angle: x}),
		}
		g.sounds.Start(audio.Shot{Sound: audio.Named("click"), Pitch: x, Vary: x, Pan: x, At: at, Range: far})
		g.step(2)
		for _, e := range spawned {
			must(0, w.Despawn(e))
		}
	}
	for range 10_000 {
		g.sounds.Play("click")
	}
	*resource[audio.Mix](g), *resource[audio.Music](g) = audio.Mix{Buses: []audio.Bus{{Name: audio.MusicBus, Muted: true}, {Name: audio.Game, Muted: true}}}, audio.Music{}
	left, _ := g.heard(50)
	near(t, "the sound that had nothing wrong", left[len(left)-3*tick:].gain(1200), 1, 0.01)
}

func TestAudioOutIsWrittenWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.wav")
	for want, args := range map[string][]string{
		"cannot write":       {"--audio-out", filepath.Join(folder, "no", "a.wav")},
		"name the same file": {"--audio-out", path, "--dump", path},
	} {
		if _, err := core.New(args, audio.Package{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
	must(0, os.WriteFile(path, []byte("old"), 0o666))
	g := start(t, nil, []string{"--audio-out", path})
	g.step(2)
	g.draw = func(s *audio.Sounds) { s.Music("low", 0) }
	if err := g.Step(1); err == nil || !strings.Contains(err.Error(), "PreRender cannot change it") {
		t.Errorf("got %v", err)
	}
	if must(0, g.Close()); string(must(os.ReadFile(path))) != "old" || len(must(os.ReadDir(folder))) != 1 {
		t.Error("a game that failed has written something")
	}
}

func TestPlayedSoundsStayLoaded(t *testing.T) {
	g := start(t, files{"a.wav": wav(8000, sine(8000, 300, 0.01))}, nil)
	g.sounds.Play("a.wav")
	g.step(1)
	must(0, os.Remove(filepath.Join(g.folder, "a.wav")))
	g.step(1000)
	g.sounds.Play("a.wav")
	if g.step(1); resource[audio.Status](g).Started != 2 {
		t.Error(g.Errors())
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	for _, args := range [][]string{nil, {"--audio-out", "$.out.wav"}} {
		g := start(t, files{"a.wav": wav(44100, sine(44100, 300, 0.05)), "long.wav": wav(8000, sine(8000, 300, 11)), "long.ogg": fixture("long.ogg")}, args, motion.Package{}, audio.Package{
			Voices: 8, Buses: []audio.Bus{{Name: audio.Game, LowPass: 900, Delay: audio.Delay{Wet: 0.3}, Duck: audio.Duck{By: audio.MusicBus}}},
		})
		for range 12 {
			g.World().Spawn(audio.Source{Sound: audio.Named("a.wav"), Loop: true, Spatial: true}, motion.Velocity{X: 60})
		}
		g.World().Spawn(audio.Zone{Reverb: audio.Reverb{Wet: 0.3}})
		// It is streamed, and so fast that its decoder works in every frame.
		g.World().Spawn(audio.Source{Sound: audio.Named("long.ogg"), Loop: true, Pitch: 16, Priority: 1})
		g.play = func(_ uint64, s *audio.Sounds) {
			s.PlayAt("a.wav", geom.Vec2{X: 5})
			s.Music("long.wav", 0)
		}
		g.step(20)
		if n := testing.AllocsPerRun(3, func() { g.step(10) }); n != 0 {
			t.Errorf("with %v, ten frames allocate %v times", args, n)
		}
	}
}
