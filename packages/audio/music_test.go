package audio_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/generators"
	"github.com/weft-engine/weft/packages/audio"
)

func fixture(name string) []byte { return must(os.ReadFile("internal/decode/testdata/" + name)) }

func TestCrossFadeKeepsAnEvenPower(t *testing.T) {
	g := taped(t, nil)
	g.play = func(tick uint64, s *audio.Sounds) {
		s.Music([]string{"low", "mid", ""}[min(tick/40, 2)], float32(min(tick/40, 1))/2)
	}
	left, _ := g.heard(112)
	for _, from := range []int{39, 45, 53, 61, 67} {
		angle := float64(from+1-39) / 30 * math.Pi / 2
		near(t, fmt.Sprint("the old music at ", from), left.ticks(from, from+2).gain(300), math.Cos(angle), 0.005)
		near(t, fmt.Sprint("the new music at ", from), left.ticks(from, from+2).gain(1200), math.Sin(angle), 0.005)
	}
	near(t, "the end", left.ticks(110, 112).peak(), 0, 0)
}

// The files of eleven seconds are streamed.
func TestLoopsAreExactOrMended(t *testing.T) {
	for _, c := range []struct {
		rate                int
		seconds, start, end float64
		fits                bool
	}{
		{48000, 0.1, 0, 0, true}, {44100, 0.1, 0, 0, true}, {8000, 11, 0.05, 0.15, true}, {8000, 0.2, 0.05, 0.06, true},
		{48000, 0.1008, 0, 0, false}, {44100, 1, 0.0508, 0.1525, false}, {22050, 11, 0.0508, 0.1525, false},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			g := taped(t, files{"a.wav": wav(c.rate, sine(c.rate, 300, c.seconds))})
			*resource[audio.Music](g) = audio.Music{Sound: audio.Named("a.wav"), LoopStart: c.start, LoopEnd: c.end}
			left, _ := g.heard(30)
			if c.fits {
				for i := tick; i < len(left); i++ {
					if want := level * math.Sin(2*math.Pi*300*float64(i)/audio.Rate); math.Abs(left[i]-want) > 1e-4 {
						t.Fatalf("frame %d is %v, want %v", i, left[i], want)
					}
				}
			}
			// Where the two ends slope differently there is a corner, but no step.
			for i := 1; i < len(left); i++ {
				if step := math.Abs(left[i] - left[i-1]); step > level*2*math.Pi*300/audio.Rate*1.4 {
					t.Fatalf("there is a step of %v at frame %d", step, i)
				}
			}
			near(t, "the level at the end", left.ticks(20, 30).decibels(), 20*math.Log10(level/math.Sqrt2), 2)
		})
	}
}

func TestCompressedFilesLoopWithoutAGap(t *testing.T) {
	for _, name := range []string{"stereo.mp3", "stereo.ogg", "stereo.flac"} {
		g := taped(t, files{name: fixture(name)})
		g.sounds.Music(name, 0)
		left, right := g.heard(45)
		near(t, name+" on the left", left.gain(440), 2, 0.05)
		near(t, name+" on the right", right.gain(660), 2, 0.05)
		for i := 1; i < len(left); i++ {
			if step := math.Abs(left[i] - left[i-1]); step > 0.5*2*math.Pi*440/audio.Rate*1.5 {
				t.Fatalf("%s has a step of %v at frame %d", name, step, i)
			}
		}
	}
}

func TestStreamsRepeatAndCatchUp(t *testing.T) {
	before := runtime.NumGoroutine()
	run := func() wave {
		g := taped(t, files{"long.ogg": fixture("long.ogg")})
		e := g.World().Spawn(audio.Source{Sound: audio.Named("long.ogg"), Loop: true, Time: 11.9})
		g.step(12)
		change(g, e, func(s *audio.Source) { s.Decibels = audio.Silent })
		g.step(300)
		change(g, e, func(s *audio.Source) { s.Decibels = 0 })
		left, _ := g.heard(6)
		return left
	}
	left := run()
	for _, from := range []int{2, 8, 314} {
		for i := from * tick; i < (from+3)*tick; i++ {
			if want := math.Sin(2*math.Pi*440*float64(i)/audio.Rate) / 2; math.Abs(left[i]-want) > 0.08 {
				t.Fatalf("frame %d of tick %d is %v, want %v", i%tick, i/tick, left[i], want)
			}
		}
	}
	if !slices.Equal(left, run()) {
		t.Error("two runs differ")
	}
	eventually(t, "the decoders to stop", func() bool { return runtime.NumGoroutine() <= before })
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func TestLongFilesAreNotDecodedWhole(t *testing.T) {
	file := wav(48000, make([]float32, 30*48000))
	g := taped(t, files{"a.wav": file})
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	g.sounds.Music("a.wav", 0)
	g.step(120)
	runtime.GC()
	runtime.ReadMemStats(&after)
	if grown := int64(after.HeapAlloc - before.HeapAlloc); grown > int64(len(file))*3/2 {
		t.Errorf("a file of %d bytes takes %d", len(file), grown)
	}
}

type failing struct{ beep.Streamer }

func (failing) Err() error { return errors.New("the tape is torn") }

func TestStreamersOfTheGamesOwn(t *testing.T) {
	g := taped(t, nil)
	add := func(name string, open func() beep.Streamer) audio.Handle {
		return g.sounds.Add(name, audio.FromStreamer(24000, open))
	}
	tone := func(frames int) beep.Streamer { return beep.Take(frames, must(generators.SineTone(24000, 600))) }
	g.World().Spawn(audio.Source{Sound: add("tone", func() beep.Streamer { return tone(400) }), Loop: true, Decibels: -12.041})
	for name, open := range map[string]func() beep.Streamer{
		"torn":  func() beep.Streamer { return failing{beep.Seq()} },
		"empty": func() beep.Streamer { return beep.Seq() },
		"panics": func() beep.Streamer {
			return beep.StreamerFunc(func([][2]float64) (int, bool) { panic("oops") })
		},
		"nan": func() beep.Streamer {
			return beep.StreamerFunc(func(out [][2]float64) (int, bool) {
				out[0] = [2]float64{math.NaN(), math.NaN()}
				return 1, true
			})
		},
	} {
		g.World().Spawn(audio.Source{Sound: add(name, open), Loop: true})
	}
	low := g.sounds.Get(audio.Named("low"))
	g.sounds.Start(audio.Shot{Sound: add("slowed", low.Streamer)})
	left, _ := g.heard(8, "torn: the tape is torn", "panics: its streamer panicked: oops")
	near(t, "the looped tone", left.ticks(2, 8).gain(600), 1, 0.002)
	near(t, "a sound read at half its rate", left.ticks(2, 8).gain(150), 1, 0.002)
}

func TestSoundsReloadWhileTheyPlay(t *testing.T) {
	g := start(t, files{"a.wav": wav(44100, sine(44100, 300, 1))}, []string{"--audio-out", "$.out.wav", "--watch"})
	g.World().Spawn(loop("a.wav"))
	g.step(3)
	must(0, os.WriteFile(filepath.Join(g.folder, "a.wav"), wav(22050, sine(22050, 420, 0.5)), 0o666))
	eventually(t, "the reload", func() bool {
		g.step(1)
		return g.sounds.Get(audio.Named("a.wav")).Rate() == 22050
	})
	left, _ := g.heard(6)
	near(t, "the old sound", left.ticks(0, 3).gain(300), 1, 0.002)
	near(t, "the new sound", left[len(left)-3*tick:].gain(420), 1, 0.002)
	left[tick:].wantSmooth(t)
}

func TestBadSoundsAreNamedOnce(t *testing.T) {
	ogg := fixture("stereo.ogg")
	g := taped(t, files{"empty.wav": {}, "cut.ogg": ogg[:len(ogg)-9], "text.mp3": bytes.Repeat([]byte("hello "), 99)})
	g.play = func(_ uint64, s *audio.Sounds) {
		s.Play("empty.wav")
		s.Play("missing.wav")
		s.Music("cut.ogg", 0)
	}
	e := g.World().Spawn(audio.Source{Sound: audio.Named("text.mp3"), Despawn: true})
	g.step(4)
	if got := resource[audio.Status](g).Sounds; got != 0 || g.World().Alive(e) {
		t.Errorf("%d sounds are playing, and the source's life is %v", got, g.World().Alive(e))
	}
	left, _ := g.heard(0, "empty.wav: the file is empty", "missing.wav", "cut.ogg: it is cut short", "text.mp3: it is not a WAV")
	near(t, "the peak", left.peak(), 0, 0)
}
