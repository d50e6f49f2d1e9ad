//go:build cgo && linux && !wayland && !android

package window_test

import (
	"image"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/window/windowtest"
)

func wantPoints(t *testing.T, s status, width, height int) {
	t.Helper()
	if s.Window.Width != width || s.Window.Height != height {
		t.Errorf("the window is %dx%d points, want %dx%d", s.Window.Width, s.Window.Height, width, height)
	}
}

func TestResize(t *testing.T) {
	for _, backend := range []string{"vulkan", "gl"} {
		t.Run(backend, func(t *testing.T) {
			cmd := command(t, "")
			cmd.Env = append(cmd.Env, "WEFT_BACKEND="+backend)
			g := playOn(t, newDisplay(t), "Probe", cmd)
			g.wantPicture(320, 200, 1)
			g.window.Resize(400, 260)
			wantPoints(t, g.wantPicture(400, 260, 1), 400, 260)
			g.set(`"Width": 200`)
			wantPoints(t, g.wantPicture(200, 260, 1), 200, 260)
			g.window.Close()
			g.wantCleanExit()
		})
	}
}

func TestFixedSizeBindsOnlyThePlayer(t *testing.T) {
	g := play(t, `"FixedSize": true`, "--size", "240x160")
	g.wantPicture(240, 160, 1)
	g.set(`"Width": 300`)
	g.wantPicture(300, 160, 1)
	hints := g.display.Run("xprop", "-id", g.window.ID, "WM_NORMAL_HINTS")
	if !strings.Contains(hints, "minimum size: 300 by 160") || !strings.Contains(hints, "maximum size: 300 by 160") {
		t.Errorf("the size is not fixed:\n%s", hints)
	}
}

func TestAbsurdSizesAreClamped(t *testing.T) {
	g := play(t, "")
	g.set(`"Width": -5, "Height": 9000000000`)
	wantPoints(t, g.until("the size is clamped", func(s status) bool { return s.Screen.Height == 8192 }), 1, 8192)
	g.set(`"Width": 320, "Height": 200`)
	g.until("the size is back", func(s status) bool { return s.Screen.Width == 320 && s.Screen.Height == 200 })
	g.Interrupt()
	g.wantCleanExit()
}

func TestHighDPI(t *testing.T) {
	d := newDisplay(t)
	d.SetDPI(192)
	g := playOn(t, d, "Probe", command(t, ""))
	wantPoints(t, g.wantPicture(640, 400, 2), 320, 200)
	g.window.MoveMouse(360, 140)
	g.wantPointer(20, 30)
	d.NudgeMouse(20, 40)
	g.until("motion is in points", func(s status) bool { return s.Motion == geom.Vec2{X: 10, Y: -20} })
	g.set(`"Width": 200`)
	wantPoints(t, g.wantPicture(400, 400, 2), 200, 200)
}

func TestNonsenseDPICountsAsOrdinary(t *testing.T) {
	d := newDisplay(t)
	d.SetDPI(0)
	playOn(t, d, "Probe", command(t, "")).wantPicture(320, 200, 1)
}

func TestFullscreenAndBack(t *testing.T) {
	g := play(t, "")
	placed := g.window.Bounds()
	g.display.Run("xdotool", "windowmove", g.window.ID, "100", "120")
	windowtest.Until(t, "the window moves", func() bool { return g.window.Bounds() != placed })
	before := g.window.Bounds()
	g.set(`"Fullscreen": true`)
	wantPoints(t, g.wantPicture(windowtest.ScreenWidth, windowtest.ScreenHeight, 1), 320, 200)
	g.set(`"Fullscreen": false`)
	g.wantPicture(320, 200, 1)
	windowtest.Until(t, "the window is back in its place", func() bool { return g.window.Bounds() == before })
}

func TestFlags(t *testing.T) {
	g := play(t, `"FixedSize": true`, "--fullscreen", "--vsync=false")
	if s := g.wantPicture(windowtest.ScreenWidth, windowtest.ScreenHeight, 1); s.Screen.VSync || !s.Window.Fullscreen {
		t.Errorf("the screen is %+v and the window %+v", s.Screen, s.Window)
	}
	g.set(`"Fullscreen": false`)
	g.wantPicture(320, 200, 1)
	if corner := g.window.Bounds().Min; corner == (image.Point{}) {
		t.Error("the window's title bar is off the display")
	}
}

// wantPaced compares two counts that the same clock drives, so a slow machine cannot fail it.
func (g *game) wantPaced() {
	g.t.Helper()
	from, to := g.ask(order{}), g.afterTicks(20)
	if frames, ticks := to.Frames-from.Frames, to.Ticks-from.Ticks; frames > ticks*11/10+4 {
		g.t.Errorf("%d frames in %d ticks: the loop spins", frames, ticks)
	}
}

func TestVSyncPacesADisplayThatDoesNotWait(t *testing.T) {
	play(t, "", "--size", "32x32").wantPaced()
}

func TestMinimize(t *testing.T) {
	g := play(t, `"NoVSync": true`)
	away := func(s status) bool { return s.Window.Minimized && s.Screen.Width == 0 && s.Screen.Height == 0 }
	g.window.Minimize()
	wantPoints(t, g.until("the player has minimised it", away), 320, 200)
	g.wantPaced()
	g.window.Focus()
	if g.wantPicture(320, 200, 1).Window.Minimized {
		t.Error("the restored window says that it is minimised")
	}
	g.set(`"Minimized": true`)
	g.until("the game has minimised it", away)
	g.set(`"Minimized": false`)
	g.wantPicture(320, 200, 1)
}

func TestTitle(t *testing.T) {
	g := playOn(t, newDisplay(t), "a b", command(t, `"Title": "a\u0000b"`))
	for _, c := range [][2]string{
		{"Größe 織", "Größe 織"},
		{`x\u0000<invalid>y`, "x \uFFFDy"},
		{strings.Repeat("z", 5000), strings.Repeat("z", 1024)},
	} {
		g.set(`"Title": "` + c[0] + `"`)
		windowtest.Until(t, "the title is "+c[1], func() bool { return g.window.Title() == c[1] })
	}
}

func TestIcon(t *testing.T) {
	g := play(t, "")
	shows := func(want string) func() bool {
		return func() bool {
			return strings.Contains(g.display.Run("xprop", "-id", g.window.ID, "-len", "64", "-f", "_NET_WM_ICON", "32c", " $0 $1 $2", "_NET_WM_ICON"), want)
		}
	}
	pixel := strconv.Itoa(0xffff8000)
	g.ask(order{Icon: 16})
	windowtest.Until(t, "the icon is set", shows(" 16 16 "+pixel))
	g.ask(order{Icon: 300})
	windowtest.Until(t, "the icon is shrunk", shows(" 256 256 "+pixel))
	g.ask(order{Icon: -1})
	windowtest.Until(t, "the icon is gone", func() bool { return !shows(pixel)() })
}
