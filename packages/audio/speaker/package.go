// Package speaker plays the mix of package audio through the sound card.
//
// It is a package of its own because on Linux it links ALSA, which tools and servers must do without. With no sound card, or on
// Linux without cgo, the game says so once and plays on silently. Several apps in one process share the card.
package speaker

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio"
)

// Package opens the default sound card, unless the game is headless.
type Package struct {
	// Latency is about how far the mix runs ahead of what is heard, from 10 ms to a second. Less answers sooner, and crackles
	// sooner on a busy machine. Zero means 50 ms, and in a browser 120. Of several apps, the first to open the card decides.
	Latency time.Duration
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "speaker", Needs: []core.Package{audio.Package{}}}
}

// Register makes the sound card the app's [audio.Device].
func (p Package) Register(r *core.Registrar) {
	latency := cmp.Or(p.Latency, defaultLatency())
	if latency < 10*time.Millisecond || latency > time.Second {
		r.Fail(fmt.Errorf("the option Latency is %v, and must be from 10ms to 1s", latency))
	}
	audio.SetDevice(r, &device{latency: latency})
}

func defaultLatency() time.Duration {
	if runtime.GOOS == "js" {
		return 120 * time.Millisecond
	}
	return 50 * time.Millisecond
}
