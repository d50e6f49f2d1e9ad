// Package localized shows texts in the player's language.
//
// An entity that has both a text.Text and a locale.Text shows the message, in the style of the first. The simulation
// holds only the key and the arguments, so the language changes no hash.
package localized

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
)

// Package joins the packages text and locale.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "localized", Needs: []core.Package{text.Package{}, locale.Package{}}}
}

// Register adds the system that keeps the [text.Substitutes] of such entities up to date.
func (Package) Register(r *core.Registrar) {
	t := &translator{seen: map[archetypes.Entity]uint64{}}
	r.System(phases.PreRender, t.translate)
}
