// Package sky lights the world by the time of day, and paints the sun, the moon, stars and clouds behind it.
//
// It keeps one presentation entity with a render3d.Sun and a render3d.Atmosphere, which follow the world's clock and the
// resource [Conditions]. It shows in the 3D views that have layer 0, and never changes a hash.
package sky

import (
	"sync"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// Package adds the sky.
type Package struct {
	// Settings is the first value of the resource.
	Settings Settings
	// Optional leaves the sky out while the [worldclock.Clock] is zero, so that a scene decides whether there is one.
	Optional bool
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "sky", Needs: []core.Package{render3d.Package{}, worldclock.Package{}}}
}

// Register adds the resources "sky.Settings" and "sky.Conditions", the PreRender system "sky.shine", and the drawing.
func (p Package) Register(r *core.Registrar) {
	core.Resource(r, p.Settings, core.Doc("How the sky and its shadows are drawn."), core.Presentation())
	core.Resource(r, Conditions{Cloud: 0.3, Wind: geom.Vec2{X: 3, Y: 1}}, core.Doc("The weather that the sky shows."), core.Presentation())
	core.Resource(r, look{optional: p.Optional, absent: p.Optional}, core.Named("Look"), core.Doc("The sky of this frame."), core.Presentation(), core.Hidden(), core.Unsaved())
	r.System(phases.PreRender, shine, phases.Last())
	b := new(backdrop)
	render.System(r, render.Prepare, b.prepare)
	render3d.Paint(r, render3d.Backdrop, b.paint)
	// A filter changes how every view is drawn, so it waits until there is a sky.
	addFilter := sync.OnceFunc(func() { render3d.Filter(r, render3d.Backdrop, b.filter) })
	render.System(r, render.Plan, func(l *look) {
		if !l.absent {
			addFilter()
		}
	})
}
