package audio

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/audio/internal/decode"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// A Sound is an asset: a WAV, Ogg Vorbis, MP3 or FLAC file, or what [FromStreamer] or [FromSamples] makes. It never changes.
// A file of up to ten seconds is decoded when it loads, and a longer one as it plays.
type Sound struct {
	sound mix.Sound
	loop  mix.Loop
}

// longestDecoded bounds, with ten seconds, a sound that is kept decoded.
const longestDecoded = 1 << 20

func load(file *assets.Loading) (*Sound, error) {
	f, err := decode.Parse(file.Data)
	if err != nil {
		return nil, err
	}
	for _, warning := range f.Warnings {
		file.Warn(warning)
	}
	if file.Probe != nil {
		if _, err := f.Facts(); err != nil {
			return nil, err
		}
	}
	s := &Sound{
		sound: mix.Sound{Rate: f.Rate, Frames: int64(f.Frames), Mono: f.Channels == 1},
		loop:  mix.Loop{Start: int64(f.LoopStart), End: int64(f.LoopEnd)},
	}
	if f.Frames > min(10*f.Rate, longestDecoded) {
		s.sound.Open = func() beep.Streamer { return f.Streamer() }
		first := f.Streamer()
		first.Stream(make([][2]float64, 1))
		return s, first.Err()
	}
	return s, s.take(f.Streamer())
}

// take decodes the whole of a sound.
func (s *Sound) take(from beep.Streamer) error {
	channels := s.sound.Samples[:]
	if s.sound.Mono {
		channels = channels[:1]
	}
	for i := range channels {
		channels[i] = make([]float32, 0, s.sound.Frames)
	}
	block := make([][2]float64, min(s.sound.Frames, 4096))
	for n, ok := from.Stream(block); ok; n, ok = from.Stream(block) {
		for i := range channels {
			for _, frame := range block[:n] {
				channels[i] = append(channels[i], mix.Tame(frame[i]))
			}
		}
	}
	return from.Err()
}

func inspect(file *assets.Loading, s *Sound) (any, error) {
	f, err := decode.Parse(file.Data)
	if err != nil {
		return nil, err
	}
	facts, err := f.Facts()
	if err == nil {
		facts["kind"], facts["streamed"] = "sound", s.sound.Open != nil
	}
	return facts, err
}

// IsSound reports whether data starts as a file that can be a [Sound] does, whatever its name.
func IsSound(data []byte) bool { return decode.Is(data) }

// FromSamples makes a sound, for [Sounds.Add], from a copy of some samples, where 1 is full scale. Right is nil for one channel.
// It panics if there are none, if the two differ in length, or if the rate is not from 1,000 to 768,000.
func FromSamples(rate int, left, right []float32) *Sound {
	if mustBeRate(rate); len(left) == 0 || right != nil && len(right) != len(left) {
		panic(fmt.Errorf("a sound needs samples, and as many on each side, but has %d and %d", len(left), len(right)))
	}
	s := &Sound{sound: mix.Sound{Rate: rate, Frames: int64(len(left)), Mono: right == nil}}
	for i, samples := range [2][]float32{left, right} {
		for _, sample := range samples {
			s.sound.Samples[i] = append(s.sound.Samples[i], mix.Tame(float64(sample)))
		}
	}
	return s
}

// FromStreamer makes a sound, for [Sounds.Add], from beep streamers of your own. Open is called once here, and then for each playing.
// The mixer calls it and reads the streamer, perhaps on a goroutine of its own, so neither may block or touch the world.
// An error or a panic there ends that playing, and is reported.
//
// A [beep.StreamSeeker] has a length, as a file does. Any other streamer always starts from its beginning, loops by being
// opened again, and never makes a [Source] Done. It panics if open gives nothing, or the rate is not from 1,000 to 768,000.
func FromStreamer(rate beep.SampleRate, open func() beep.Streamer) *Sound {
	mustBeRate(int(rate))
	s := &Sound{sound: mix.Sound{Rate: int(rate), Open: open, Live: true}}
	switch first := open().(type) {
	case nil:
		panic(errors.New("a sound needs a streamer, and open returned nil"))
	case beep.StreamSeeker:
		s.sound.Frames = int64(max(first.Len(), 0))
	}
	return s
}

func mustBeRate(rate int) {
	if rate < decode.MinRate || rate > decode.MaxRate {
		panic(fmt.Errorf("a sound's rate is %d, and must be from %d to %d", rate, decode.MinRate, decode.MaxRate))
	}
}

// Rate returns the frames in a second of the sound.
func (s *Sound) Rate() int { return s.sound.Rate }

// Seconds returns how long the sound is, or 0 for a streamer that cannot tell.
func (s *Sound) Seconds() float64 { return float64(s.sound.Frames) / float64(s.sound.Rate) }

// Streamer returns a new way to read the sound from its start, at its own rate, as for beep's effects.
func (s *Sound) Streamer() beep.Streamer {
	if s.sound.Open != nil {
		return s.sound.Open()
	}
	left, right := s.sound.Samples[0], s.sound.Samples[1]
	if right == nil {
		right = left
	}
	return beep.StreamerFunc(func(out [][2]float64) (int, bool) {
		n := min(len(out), len(left))
		for i := range n {
			out[i] = [2]float64{float64(left[i]), float64(right[i])}
		}
		left, right = left[n:], right[n:]
		return n, n > 0
	})
}

func (s *Sound) endsBy(seconds float64) bool {
	return s.sound.Frames > 0 && s.frameAt(seconds) >= s.sound.Frames
}

func (s *Sound) frameAt(seconds float64) int64 {
	if !(seconds > 0) {
		return 0
	}
	return int64(math.Round(float64(min(seconds, longestTime) * float64(s.sound.Rate))))
}

// loopAt returns the loop between two times: the file's own if both are zero, and the whole sound if they make no sense.
func (s *Sound) loopAt(start, end float64) mix.Loop {
	frames := s.sound.Frames
	if frames == 0 {
		return mix.Loop{End: mix.Endless}
	}
	loop := mix.Loop{Start: s.frameAt(start), End: s.frameAt(end)}
	if loop == (mix.Loop{}) {
		loop = s.loop
	}
	if loop.End = min(cmp.Or(loop.End, frames), frames); loop.Start >= loop.End {
		return mix.Loop{End: frames}
	}
	return loop
}
