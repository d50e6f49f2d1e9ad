// Package mask shows an entity's descendants only where the entity itself draws.
//
// Anything in the queue can be a mask's shape, and anything can be masked: sprites, text, paths, particles, and a game's
// own items. A soft or translucent shape gives a soft mask.
package mask

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
)

// The limits of a frame. Masks past them do nothing, which is reported.
const (
	// MaxMasks is the most that are in view.
	MaxMasks = 256
	// MaxDepth is the most that are inside each other.
	MaxDepth = 16
)

// Mask clips its entity's descendants to the alpha of whatever the entity itself draws. It makes them a render.SortGroup,
// whose Z is the place of them all in the order.
//
// The descendants are drawn together onto nothing, and then over the picture. So their multiply and screen blends see
// each other, but not what is behind the mask.
type Mask struct {
	Invert bool `doc:"Shows the descendants where the entity does not draw."`
	Show   bool `doc:"Also shows what the entity draws, behind its descendants."`
}

// Package adds masks.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "mask", Needs: []core.Package{render.Package{}}}
}

// Register adds the component "mask.Mask", and its drawing.
func (Package) Register(r *core.Registrar) {
	core.Component[Mask](r, core.Doc("Shows this entity's descendants only where it draws."))
	core.Require[Mask, render.Backing](r)
	render.System(r, render.Prepare, new(painter).prepare)
}
