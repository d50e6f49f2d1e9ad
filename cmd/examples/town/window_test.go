package main

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestMain(m *testing.M) {
	if os.Getenv("TOWN_CHILD") != "" {
		// People would walk over the pixels.
		core.Main(town{})
		return
	}
	m.Run()
}

func surface(c color.RGBA) string {
	switch r, g, b := int(c.R), int(c.G), int(c.B); {
	case b > r+50:
		return water
	case g > r+20 && g > b+40:
		return ground
	case r > g && g > b && b > 120:
		return road
	}
	return "something else"
}

func TestARealClickBuildsWhereItWasAimed(t *testing.T) {
	gputest.Need(t)
	display, child := windowtest.Start(t), exec.Command(os.Args[0], "--size", "256x256")
	child.Env = append(os.Environ(), "TOWN_CHILD=1")
	game := display.Launch(child)
	window := display.Find(title)

	// The cell is on the green south of the square, and the camera starts 24 above the origin.
	grid := start(t, 0).grid
	middle := grid.Center(grid.Cell(geom.Vec2{X: 24, Y: -66}))
	aim := image.Pt(128+int(middle.X), 128+24-int(middle.Y))
	shows := func(want string) {
		t.Helper()
		windowtest.Until(t, want+" under the pointer, and grass in the cells beside it", func() bool {
			picture := window.Pixels()
			at := func(dx, dy int) string { return surface(picture.RGBAAt(aim.X+dx, aim.Y+dy)) }
			return at(0, 0) == want && at(-24, 12) == ground && at(24, 12) == ground
		})
	}
	shows(ground)
	window.MoveMouse(aim.X, aim.Y)
	display.Click(windowtest.Left)
	shows(road)
	display.Click(windowtest.Right)
	shows(water)
	window.Close()
	if status := game.Wait(); status != 0 || game.Stderr() != "" {
		t.Errorf("it ended with status %d, saying %q", status, game.Stderr())
	}
}
