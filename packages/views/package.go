// Package views shows the world through several cameras at once, and fits a camera's picture to the window.
//
// Each of its components goes on an entity with a render.Camera: [Viewport] for split screens and minimaps, [Texture] to
// draw into an image, and [Letterbox] or [PixelPerfect] to keep a shape or a resolution.
package views

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// MaxViews is the most cameras with a [Viewport] or a [Texture] in a frame. The rest are left out, which is reported.
const MaxViews = 64

// MaxSide is the most pixels along a side of a [Texture] or a [PixelPerfect]. More is cut to this.
const MaxSide = 8192

// Package adds views.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "views", Needs: []core.Package{sprite.Package{}}}
}

// Register adds the components, and the system "views.arrange".
func (Package) Register(r *core.Registrar) {
	core.Component[Viewport](r, core.Doc("Shows this camera in a part of the picture."))
	core.Component[Texture](r, core.Doc("Draws this camera into an image."))
	core.Component[Letterbox](r, core.Doc("Shows the same part of the world in a window of any shape."))
	core.Component[PixelPerfect](r, core.Doc("Draws this camera at a fixed resolution, and enlarges its pixels."))
	core.Require[Viewport, render.Camera](r)
	core.Require[Texture, render.Camera](r)
	core.Require[Letterbox, render.Camera](r)
	core.Require[PixelPerfect, render.Camera](r)
	r.System(phases.PreRender, new(arranger).arrange, phases.Named("arrange"), phases.Last(), phases.After("render.aim"))
	render.System(r, render.Plan, new(outputs).attach)
}
