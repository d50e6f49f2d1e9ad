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
		"--screen editor --frames 5",
		"--screen playing --frames 60 --weather rain",
		"--flythrough --frames 300 --weather snow --hour 21",
	} {
		w.agree(flags + " --quality low")
	}
}
