package audio_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio"
)

// A card is a device, in a game that is not headless.
type card struct {
	mix     beep.Streamer
	playing bool
	err     error
	closed  bool
}

func (*card) Info() core.Info { return core.Info{Name: "card", Needs: []core.Package{audio.Package{}}} }

func (c *card) Register(r *core.Registrar) {
	r.SetDriver(c)
	audio.SetDevice(r, c)
}

func (*card) Drive(func(time.Duration) bool) error { return nil }
func (c *card) Open(mix beep.Streamer)             { c.mix = mix }
func (c *card) Playing() (bool, error)             { return c.playing, c.err }
func (c *card) Close()                             { c.closed = true }

func (c *card) read(frames int) (left wave) {
	block := make([][2]float64, frames)
	n, _ := c.mix.Stream(block)
	for _, frame := range block[:n] {
		left = append(left, frame[0])
	}
	return left
}

func TestDeviceIsOpenedOnlyToBeHeard(t *testing.T) {
	for _, args := range [][]string{{"--headless"}, {"--audio-out", "$.out.wav"}} {
		c := new(card)
		if start(t, nil, args, c).step(1); c.mix != nil {
			t.Errorf("%v opens the device", args)
		}
	}
}

func TestSoundsPassUntilTheDeviceIsReadyAndAfterItFails(t *testing.T) {
	c := new(card)
	g := start(t, nil, nil, c)
	g.sounds.Play("mid")
	g.sounds.Music("low", 0)
	g.step(70)
	c.playing = true
	g.step(1)
	left := c.read(4*tick).ticks(2, 4)
	near(t, "the shot from before", left.gain(1200), 0, 0.001)
	near(t, "the music", left.gain(300), 1, 0.001)

	c.playing, c.err = false, errors.New("it is unplugged")
	g.sounds.Play("mid")
	g.step(70)
	if got := *resource[audio.Status](g); got.Playing || got.Problem != "it is unplugged" || got.Sounds != 1 {
		t.Errorf("the status is %+v", got)
	}
	g.wantProblems()
	if must(0, g.Close()); !c.closed || c.read(1) != nil {
		t.Error("the device goes on after the game")
	}
}

// This is for the race detector, and shows that a stream gets going when the mixer does not wait for it.
func TestDeviceReadsWhileTheGameRuns(t *testing.T) {
	c := &card{playing: true}
	g := start(t, files{"long.ogg": fixture("long.ogg")}, nil, c)
	var reader sync.WaitGroup
	reader.Go(func() {
		for c.read(100) != nil {
			time.Sleep(100 * time.Microsecond)
		}
	})
	g.play = func(tick uint64, s *audio.Sounds) {
		s.Music("long.ogg", 0)
		s.Start(audio.Shot{Sound: audio.Named("click"), Decibels: -40})
		resource[audio.Mix](g).Bus(audio.Game).LowPass = float32(100 + tick%50)
	}
	eventually(t, "the music", func() bool {
		g.step(1)
		return g.Ticks() > 50 && resource[audio.Status](g).Peak > 0.45
	})
	must(0, g.Close())
	reader.Wait()
}
