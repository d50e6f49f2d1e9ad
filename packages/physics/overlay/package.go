// Package overlay draws what physics sees over the picture: colliders, joints, contacts and centres of mass.
//
// It is off until F3 is pressed, --physics-overlay is given or [Settings] says so. A game hashes the same without it.
package overlay

import (
	"cmp"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// Package adds the overlay.
type Package struct {
	// Key switches the overlay on and off. None means F3.
	Key input.Button
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "overlay", Needs: []core.Package{physics.Package{}, gizmos.Package{}, input.Package{}}}
}

// Settings is the presentation resource that says what the overlay shows. At first it is off, with every part chosen.
type Settings struct {
	On        bool         `doc:"Whether anything is shown."`
	Colliders bool         `doc:"Shows each convex piece, coloured by what moves it."`
	Joints    bool         `doc:"Shows anchors, and lines to their bodies."`
	Contacts  bool         `doc:"Shows where bodies touch, and in which direction."`
	Centers   bool         `doc:"Shows the centres of mass of dynamic bodies."`
	Key       input.Button `doc:"What switches it on and off, if anything."`
}

// Register adds the resource "overlay.Settings", the flag --physics-overlay, the key and the drawing.
func (p Package) Register(r *core.Registrar) {
	settings := core.Resource(r, Settings{Colliders: true, Joints: true, Contacts: true, Centers: true, Key: cmp.Or(p.Key, input.KeyF3)},
		core.Doc("What the physics overlay shows."), core.Presentation())
	r.PresentationFlags().BoolVar(&settings.On, "physics-overlay", false, "draw colliders, joints and contacts over the picture")
	r.System(phases.PreRender, toggle)
	// By then the view is this frame's.
	r.BeforeDraw(draw)
}

func toggle(in input.Live, s *Settings) {
	if in.Pressed(s.Key) {
		s.On = !s.On
	}
}
