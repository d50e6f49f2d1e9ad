package web_test

import (
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

// Between them, the screens and the kinds of weather use the shaders of the land, the sky, plants, meshes and 3D lines.
func TestTheMeadowLooksTheSameInABrowser(t *testing.T) {
	if !full() {
		t.Skip("WEFT_FULL is not set")
	}
	w := newTwins(t, webtest.Start(t), "meadow")
	for _, flags := range []string{
		"--screen editor --frames 5 --quality low",
		"--screen playing --frames 60 --weather rain --quality low",
		"--flythrough --frames 300 --weather snow --hour 21 --quality medium",
	} {
		w.agree(flags)
	}
}

// This draws frame after frame, so it also has the temporal smoothing, and streaming with no workers.
func TestTheMeadowIsPlayedInABrowser(t *testing.T) {
	if !full() {
		t.Skip("WEFT_FULL is not set")
	}
	w := newTwins(t, webtest.Start(t), "meadow")
	// The script presses nothing, and only ends the game.
	w.write("watch.input", []byte("until meadow.ScreenMachine.current = menu within 60s\nwait 10\nquit"))
	w.Open(w.With("--screen playing --size 96x54 --input watch.input --record keys.replay --hash"))
	w.AwaitPicture()
	w.Tap("KeyF", "Escape")
	hash := w.AwaitEnd()
	equal(t, w.Text("weft.output[1]"), "")
	w.write("keys.replay", w.File("keys.replay"))
	equal(t, w.natively("--replay keys.replay --hash"), hash)
}
