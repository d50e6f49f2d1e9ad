//go:build cgo || windows || darwin || js

package speaker

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/gopxl/beep/v2"
	"github.com/weft-engine/weft/packages/audio"
)

const frameBytes = 8

// card is the process's one connection to the sound card: oto refuses a second, and cannot close the first.
// It holds nothing of any app's.
var card struct {
	once    sync.Once
	context *oto.Context
	err     error
	// ahead is how many frames each player keeps ready.
	ahead int
}

// openCard waits until the card is ready, which in a browser is after the player's first gesture.
func openCard(latency time.Duration) {
	// A player must hold more than the card takes at once: half of its buffer, or in a browser, all of it.
	own := latency * 2 / 5
	if runtime.GOOS == "js" {
		own = latency / 3
	}
	card.ahead = int((latency - own) * audio.Rate / time.Second)
	defer hush()()
	var ready chan struct{}
	card.context, ready, card.err = oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: own,
	})
	if card.err == nil {
		<-ready
		card.err = card.context.Err()
	}
}

type device struct {
	latency time.Duration
	opened  atomic.Bool

	mutex  sync.Mutex
	player *oto.Player
	closed bool
}

func (d *device) Open(mix beep.Streamer) {
	go func() {
		defer d.opened.Store(true)
		card.once.Do(func() { openCard(d.latency) })
		d.mutex.Lock()
		defer d.mutex.Unlock()
		if card.err == nil && !d.closed {
			d.player = card.context.NewPlayer(&reader{mix: mix})
			d.player.SetBufferSize(card.ahead * frameBytes)
			d.player.Play()
		}
	}()
}

func (d *device) Playing() (bool, error) {
	if !d.opened.Load() {
		return false, nil
	}
	err := card.err
	if err == nil {
		err = card.context.Err()
	}
	return err == nil, brief(err)
}

func (d *device) Close() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.closed = true; d.player != nil {
		// Oto lets go of a player once nothing refers to it.
		d.player.Pause()
		d.player = nil
	}
}

// A reader gives oto the mix in small pieces, since it would otherwise take a whole buffer more than it needs, and double the latency.
type reader struct {
	mix    beep.Streamer
	frames [256][2]float64
}

func (r *reader) Read(p []byte) (int, error) {
	n, ok := r.mix.Stream(r.frames[:min(len(r.frames), len(p)/frameBytes)])
	if !ok {
		return 0, io.EOF
	}
	for i, frame := range r.frames[:n] {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(float32(frame[0])))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(float32(frame[1])))
	}
	return n * frameBytes, nil
}

// brief cuts oto's list of all the ALSA devices that it has tried down to the first.
func brief(err error) error {
	if err == nil {
		return nil
	}
	first, _, _ := strings.Cut(err.Error(), `, "`)
	return fmt.Errorf("the sound card cannot be used (%s)", strings.TrimPrefix(first, "oto: "))
}
