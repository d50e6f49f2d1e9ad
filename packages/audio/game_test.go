package audio_test

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/phases"
)

// tick is the frames in one.
const tick = audio.Rate / 60

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sine(rate int, hertz, seconds float64) []float32 {
	samples := make([]float32, int(seconds*float64(rate)))
	for i := range samples {
		samples[i] = float32(level * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

// level is the amplitude of every test's sounds.
const level = 0.25

func wav(rate int, samples []float32) []byte {
	var data []byte
	for _, field := range []any{
		[]byte("RIFF"), uint32(36 + 4*len(samples)), []byte("WAVEfmt "), []uint32{16, 1<<16 | 3, uint32(rate), uint32(4 * rate), 32<<16 | 4},
		[]byte("data"), uint32(4 * len(samples)), samples,
	} {
		data = must(binary.Append(data, binary.LittleEndian, field))
	}
	return data
}

// A rig is a game with the sounds "low" (300 Hz), "mid" (1200 Hz) and "high" (4800 Hz), each a second long, and "click".
type rig struct {
	*core.App
	t      *testing.T
	folder string
	sounds *audio.Sounds
	// play runs in each tick, and draw in each frame.
	play func(tick uint64, s *audio.Sounds)
	draw func(s *audio.Sounds)
}

func (*rig) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{audio.Package{}}} }

func (g *rig) Register(r *core.Registrar) {
	r.System(phases.Startup, func(s *audio.Sounds) {
		for name, hertz := range map[string]float64{"low": 300, "mid": 1200, "high": 4800} {
			s.Add(name, audio.FromSamples(audio.Rate, sine(audio.Rate, hertz, 1), nil))
		}
		s.Add("click", audio.FromSamples(audio.Rate, []float32{level}, nil))
	})
	r.System(phases.PreUpdate, func(t core.Time, s *audio.Sounds) {
		if g.play != nil {
			g.play(t.Tick, s)
		}
	})
	r.System(phases.PreRender, func(s *audio.Sounds) {
		if g.draw != nil {
			g.draw(s)
		}
	})
}

type files map[string][]byte

func start(t *testing.T, assets files, args []string, packages ...core.Package) *rig {
	t.Helper()
	g := &rig{t: t, folder: t.TempDir()}
	for name, data := range assets {
		must(0, os.WriteFile(filepath.Join(g.folder, name), data, 0o666))
	}
	args = append([]string{"--assets", g.folder}, args...)
	for i := range args {
		args[i] = strings.Replace(args[i], "$", g.folder+"/", 1)
	}
	g.App = must(core.New(args, append(packages, g)...))
	g.sounds = audio.NewSounds(g.World())
	t.Cleanup(func() { must(0, g.Close()) })
	return g
}

// taped starts a game whose mix is returned by heard.
func taped(t *testing.T, assets files, packages ...core.Package) *rig {
	t.Helper()
	return start(t, assets, []string{"--audio-out", "$.out.wav"}, packages...)
}

func (g *rig) step(n int) { must(0, g.Step(n)) }

func resource[T any](g *rig) *T { return archetypes.Resource[T](g.World()) }

func change[T any](g *rig, e archetypes.Entity, edit func(*T)) {
	a := archetypes.NewAccessor[T](g.World())
	value, _ := a.Get(e)
	edit(&value)
	must(0, a.Set(e, value))
}

func (g *rig) source(e archetypes.Entity) audio.Source {
	s, _ := archetypes.NewReader[audio.Source](g.World()).Get(e)
	return s
}

// wantProblems wants exactly one reported problem for each text.
func (g *rig) wantProblems(texts ...string) {
	g.t.Helper()
	problems := g.Errors()
	for _, text := range texts {
		found := false
		for _, problem := range problems {
			found = found || strings.Contains(problem.Error(), text)
		}
		if !found {
			g.t.Errorf("no problem has %q: %v", text, problems)
		}
	}
	if len(problems) != len(texts) {
		g.t.Errorf("got the problems %v, want %q", problems, texts)
	}
}

// heard runs some more ticks, ends the game, and returns all that it mixed.
func (g *rig) heard(ticks int, problems ...string) (left, right wave) {
	g.t.Helper()
	g.step(ticks)
	g.wantProblems(problems...)
	must(0, g.Close())
	data := must(os.ReadFile(filepath.Join(g.folder, ".out.wav")))
	if size := int(binary.LittleEndian.Uint32(data[40:])); size != len(data)-44 || size != 4*tick*g.Ticks() {
		g.t.Fatalf("%d ticks made %d bytes, said to be %d", g.Ticks(), len(data)-44, size)
	}
	for data = data[44:]; len(data) > 0; data = data[4:] {
		left = append(left, float64(int16(binary.LittleEndian.Uint16(data)))/32768)
		right = append(right, float64(int16(binary.LittleEndian.Uint16(data[2:])))/32768)
	}
	return left, right
}

type wave []float64

func (w wave) ticks(from, to int) wave { return w[from*tick : to*tick] }

// gain returns the amplitude at a frequency, against that of the tests' sounds.
func (w wave) gain(hertz float64) float64 {
	var sum complex128
	for i, x := range w {
		sum += cmplx.Rect(x*(1-math.Cos(2*math.Pi*float64(i)/float64(len(w)))), 2*math.Pi*hertz*float64(i)/audio.Rate)
	}
	return 2 * cmplx.Abs(sum) / float64(len(w)) / level
}

func (w wave) peak() (peak float64) {
	for _, x := range w {
		peak = max(peak, math.Abs(x))
	}
	return peak
}

func (w wave) decibels() float64 {
	var sum float64
	for _, x := range w {
		sum += x * x
	}
	return 10 * math.Log10(sum/float64(len(w)))
}

// clicks returns the frames that are far from silent.
func (w wave) clicks() (at []int) {
	for i, x := range w {
		if math.Abs(x) > level/20 {
			at = append(at, i)
		}
	}
	return at
}

// wantSmooth fails at a click: a sharper bend than a step of a sixtieth of the level makes. The sound "low" bends ten times less.
func (w wave) wantSmooth(t *testing.T) {
	t.Helper()
	for i := 2; i < len(w); i++ {
		if bend := math.Abs(w[i] - 2*w[i-1] + w[i-2]); bend > level/60 {
			t.Fatalf("there is a click of %.4f at frame %d of tick %d", bend, i%tick, i/tick)
		}
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

func loop(name string) audio.Source { return audio.Source{Sound: audio.Named(name), Loop: true} }

func on(bus string, s audio.Source) audio.Source {
	s.Bus = bus
	return s
}
