//go:build cgo && linux && !wayland && !android

package profiler_test

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestF9InARealWindow(t *testing.T) {
	gputest.Need(t)
	display, folder := windowtest.Start(t), t.TempDir()
	game := display.Launch(child("plain", "--data-dir", folder))
	window := display.Find("Profiled")
	display.Tap("F9")
	windowtest.Until(t, "the capture is written", func() bool { return strings.Contains(game.Stderr(), "the capture is in") })
	window.Close()
	paths := captures(t, folder)
	if status := game.Wait(); status != 0 || len(paths) != 1 || !strings.Contains(game.Stderr(), paths[0]) {
		t.Fatalf("the status is %d, and the captures are %q", status, paths)
	}
	tr := load(t, paths[0])
	tr.want(t, 20, "game/frame", "game/frame/draw/present", "GPU/scene")
	tr.want(t, len(tr.at("game/frame/tick")), inScript+"game.think/plan")
}
