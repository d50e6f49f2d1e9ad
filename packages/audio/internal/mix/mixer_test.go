package mix

import (
	"math"
	"testing"
)

func tone(hertz float64) *Sound {
	s := &Sound{Rate: 44100, Frames: 44100, Mono: true}
	for i := range 44100 {
		s.Samples[0] = append(s.Samples[0], float32(math.Sin(2*math.Pi*hertz*float64(i)/44100)))
	}
	return s
}

// throng starts n voices, each louder than the last.
func throng(m *Mixer, n int) (voices []*Voice) {
	sound := tone(1000)
	for i := range n {
		p := Params{Gain: float32(n+i) / float32(4*n*n), Pan: float32(i%9-4) / 5, Pitch: 0.8 + 0.45*float32(i)/float32(n), Point: true}
		voices = append(voices, m.Start(sound, Loop{End: sound.Frames}, 0, p, 0))
	}
	m.Commit()
	return voices
}

func TestWithoutVectorsACrowdIsRoughAndSoundsTheSame(t *testing.T) {
	var mixers [2]*Mixer
	var voices [2][]*Voice
	for i := range mixers {
		mixers[i] = New(128, true)
		mixers[i].scalar = i == 1
		voices[i] = throng(mixers[i], crowd+1)
	}
	compare := func(wantRough int) {
		t.Helper()
		var fine, rough [2000][2]float64
		mixers[0].Stream(fine[:])
		mixers[1].Stream(rough[:])
		for i, v := range voices[1] {
			if v.rough != (i < wantRough) || voices[0][i].rough {
				t.Fatalf("voice %d is rough: %v, and with vectors: %v", i, v.rough, voices[0][i].rough)
			}
		}
		// The first frames ring differently, since the tone starts at once.
		for i := 200; i < len(fine); i++ {
			if math.Abs(fine[i][0]-rough[i][0]) > 1e-3 {
				t.Fatalf("frame %d is %v, not %v", i, rough[i], fine[i])
			}
		}
	}
	compare(crowd + 1 - foremost)
	for i, m := range mixers {
		m.Stop(voices[i][0], 0)
		m.Commit()
	}
	compare(0)
}

// BenchmarkACrowd mixes a second of 256 moving voices, so 10 ms is 1% of the duration.
func BenchmarkACrowd(b *testing.B) {
	m := New(256, true)
	voices, out := throng(m, 256), make([][2]float64, Rate/60)
	for b.Loop() {
		for tick := range 60 {
			for i, v := range voices {
				p := v.asked
				p.Pan = float32((i+tick)%9-4) / 5
				m.Set(v, p)
			}
			m.Commit()
			m.Stream(out)
		}
	}
}
