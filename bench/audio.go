package bench

import (
	"math"
	"testing"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// A soundCard is a device whose reading is left to the benchmark. It is a driver too, since a headless game opens no device.
type soundCard struct{ mix beep.Streamer }

func (*soundCard) Info() core.Info {
	return core.Info{Name: "card", Needs: []core.Package{audio.Package{}}}
}

func (c *soundCard) Register(r *core.Registrar) {
	r.SetDriver(c)
	audio.SetDevice(r, c)
}

func (*soundCard) Drive(func(time.Duration) bool) error { return nil }
func (c *soundCard) Open(mix beep.Streamer)             { c.mix = mix }
func (*soundCard) Playing() (bool, error)               { return true, nil }
func (*soundCard) Close()                               {}

// mixingTicks is how many ticks one run of mixing takes.
const mixingTicks = 6

// mixing returns some ticks, and their audio, of a game in which n sources circle the listener in a reverberant room.
// Each plays one of 16 sounds of 44.1 kHz, at a pitch of its own.
func mixing(b *testing.B, n int) func() {
	card := new(soundCard)
	app, err := core.New(nil, audio.Package{Voices: n}, motion.Package{}, card)
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	w := app.World()
	var sounds [16]audio.Handle
	for i := range sounds {
		samples := make([]float32, 44100)
		for at := range samples {
			samples[at] = float32(0.1 * math.Sin(2*math.Pi*float64((200+37*i)*at)/44100))
		}
		sounds[i] = audio.NewSounds(w).Add(string(rune('a'+i)), audio.FromSamples(44100, samples, nil))
	}
	for i := range n {
		arm := w.Spawn(transform.Rotation{Angle: float32(i)}, motion.Spin{Speed: 1 + float32(i%7)/4})
		w.Spawn(transform.Parent{Entity: arm}, transform.Position{X: 150 + float32(i%50)*12}, audio.Source{
			Sound: sounds[i%len(sounds)], Loop: true, Spatial: true, Pitch: 0.8 + 0.45*float32(i)/float32(n), Time: float64(i) / float64(n),
		})
	}
	w.Spawn(audio.Listener{}, transform.Position{X: 60})
	w.Spawn(audio.Zone{LowPass: 8000, Reverb: audio.Reverb{Wet: 0.3}})
	out := make([][2]float64, audio.Rate/60)
	run := func() {
		for range mixingTicks {
			must(b, app.Step(1))
			card.mix.Stream(out)
		}
	}
	run()
	if status := archetypes.Resource[audio.Status](w); status.Voices != n || status.Peak == 0 || app.Errors() != nil {
		b.Fatalf("the status is %+v, and the problems are %v", *status, app.Errors())
	}
	return run
}

// audioMix reports the time that 256 moving voices take, the game's own ticks included, as a share of the time that they sound for.
func audioMix(b *testing.B) {
	const voices, seconds = 256, mixingTicks / 60.0
	run := mixing(b, voices)
	took := race(b, trial{run: run})[0]
	b.ReportMetric(100*took/(seconds*1e9), "%-of-duration")
	b.ReportMetric(took/(voices*seconds*audio.Rate), "ns/voice-frame")
	b.ReportMetric(testing.AllocsPerRun(3, run)/mixingTicks, "allocs/tick")
}
