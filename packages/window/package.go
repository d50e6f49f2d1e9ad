// Package window shows a game in a desktop window or a web page, and feeds it the keyboard, the mouse and gamepads.
//
// [Package] says how the window opens; Startup and PreRender systems change it through the resource [Window].
// The package adds nothing to the simulation, so a game hashes the same with it and without it.
//
// A window needs cgo, on Linux, Windows or macOS, or else js/wasm and the page that "weft build" writes. Anywhere else the game still builds, and runs with --headless.
package window

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// Package opens a window when the game runs, unless it is given --headless. A process can have one open at a time.
type Package struct {
	// Title is the program's name if it is empty.
	Title string
	// Width and Height are in points, and are also the size of a headless picture. Zero means 1280 and 720, and --size
	// overrides them. A side that is negative or above 16384 stops the game from starting.
	Width, Height int
	// Fullscreen is the default of --fullscreen.
	Fullscreen bool
	// FixedSize stops the player from resizing the window. The game still can.
	FixedSize bool
	// NoVSync draws as fast as it can. It is the opposite of the default of --vsync.
	NoVSync bool
	// Icon is given to [Window.SetIcon].
	Icon image.Image
	// Gamepads has layouts of gamepads beyond those that are built in, as the lines of SDL's gamecontrollerdb.txt.
	Gamepads string
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "window", Needs: []core.Package{render.Package{}, input.Package{}}}
}

// Register adds the resource "window.Window", the flags --fullscreen, --vsync and --touch, and the driver of the frame loop.
func (p Package) Register(r *core.Registrar) {
	if min(p.Width, p.Height) < 0 || max(p.Width, p.Height) > maxPoints {
		r.Fail(fmt.Errorf("the options Width and Height are %d and %d, and must each be from 0 to %d", p.Width, p.Height, maxPoints))
	}
	window := core.Resource(r, Window{
		Title: cmp.Or(p.Title, programName()), Width: cmp.Or(p.Width, 1280), Height: cmp.Or(p.Height, 720),
	}, core.Doc("The game's window. Changes show before the next frame."), core.Presentation())
	window.SetIcon(p.Icon)
	screen := core.Needed[render.Screen](r)
	screen.Width, screen.Height = window.Width, window.Height

	r.PresentationFlags().BoolVar(&window.Fullscreen, "fullscreen", p.Fullscreen, "fill the display")
	r.PresentationFlags().BoolVar(&screen.VSync, "vsync", !p.NoVSync, "keep pace with the display; --vsync=false draws as fast as possible")
	touch := r.PresentationFlags().Bool("touch", false, "make the mouse a finger, to try the controls for a touchscreen")
	r.System(phases.Startup, takeSize, phases.First())
	r.System(phases.PreRender, resizeHeadless)
	r.System(phases.PreRender, shareCapture, phases.First())
	r.System(phases.PreRender, shareCapture, phases.Last())
	// Nothing else runs beside a command, and the simulation learns nothing from this one.
	r.Command("change", "Changes the window. What is left out stays as it is.", window.change)
	if server {
		return
	}
	r.SetDriver(driver{
		window: window, screen: screen, fixedSize: p.FixedSize,
		renderer: core.Needed[render.Renderer](r), view: core.Needed[render.View](r), views: core.Needed[render.Views](r),
		live: core.Needed[input.Live](r), launch: core.Needed[core.Launch](r), touch: touch, mappings: p.Gamepads,
	})
}

// driver holds the resources that a window works on. Its Drive method depends on the build.
type driver struct {
	window    *Window
	screen    *render.Screen
	renderer  *render.Renderer
	view      *render.View
	views     *render.Views
	live      *input.Live
	launch    *core.Launch
	touch     *bool
	mappings  string
	fixedSize bool
}

// toWorld returns what the last frame showed at a pixel.
func (d driver) toWorld(pixel geom.Vec2) geom.Vec2 {
	if under, ok := d.views.At(pixel); ok {
		return under.ToWorld(pixel)
	}
	return d.view.ToWorld(pixel)
}

// orHeadless ends each message that says why there is no window.
const orHeadless = "run with --headless"

func programName() string {
	if len(os.Args) == 0 {
		return "Weft"
	}
	return filepath.Base(os.Args[0])
}
