package audio

import (
	"errors"

	"github.com/gopxl/beep/v2"
	"github.com/weft-engine/weft/core"
)

// A Device makes the mix heard. The package speaker supplies one. It is not opened by a headless run, nor with --audio-out.
type Device interface {
	// Open starts to open the device, and does not wait. The device then reads mix, which has [Rate] frames a second and
	// never ends, from one goroutine at a time.
	Open(mix beep.Streamer)
	// Playing is asked in every frame. While it is false the game's sounds pass unheard, and an error is for good.
	Playing() (bool, error)
	// Close stops the reading.
	Close()
}

// SetDevice supplies the app's device, from a package that needs this one. There can be only one.
func SetDevice(r *core.Registrar, d Device) {
	c := core.Needed[desk](r)
	if c.device != nil {
		r.Fail(errors.New("another package plays the sound already"))
	}
	c.device = d
}

// Status is the presentation resource that says what the mixer is doing.
type Status struct {
	Playing bool    `weft:"readonly" doc:"Whether the mix is going to a device or a file."`
	Problem string  `weft:"readonly" doc:"Why there is no sound, if the device has failed."`
	Sounds  int     `weft:"readonly" doc:"How many sounds are playing, heard or not."`
	Voices  int     `weft:"readonly" doc:"How many of them are being mixed."`
	Started uint64  `weft:"readonly" doc:"How many have been started in all."`
	Peak    float32 `weft:"readonly" doc:"The output's largest amplitude of late."`
}
