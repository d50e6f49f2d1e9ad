// Package text draws and measures text in any script, sharp at any zoom.
//
// Give an entity a [Text], and it is drawn at its transform, in the built-in font unless it names another. Glyphs are
// drawn from their curves, which share an atlas, so texts take one draw call between them whatever their fonts and sizes.
// A text that has not changed costs nothing. Any system can take a [Measurer].
package text

import (
	"slices"
	"sync"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/text/internal/typeface"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds text and its fonts.
type Package struct {
	// Fallback holds the paths of fonts for the characters that a text's own fonts lack. They are tried in order, and
	// before the built-in one. Each is loaded when a character first needs it.
	Fallback []string
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "text", Needs: []core.Package{render.Package{}}}
}

type state struct {
	shared  *shared
	painter *painter
}

// Register adds the component "text.Text", the loader "font", the command "text.measure", the resource [Substitutes],
// and the drawing.
func (p Package) Register(r *core.Registrar) {
	fonts := &shared{builtIn: sync.OnceValue(builtIn), fallback: slices.Clone(p.Fallback)}
	painter := &painter{compositor: compositor{chain: chain{shared: fonts, local: true}}, limit: atlasCells}
	core.Resource(r, state{fonts, painter}, core.Named("State"), core.Doc("The fonts that all texts share."), core.Presentation(), core.Hidden())
	core.Resource(r, Substitutes{}, core.Doc("Strings that are shown in place of texts' own."), core.Presentation(), core.Hidden())
	core.Asset(r, assets.Loader[Typeface]{Name: "font", Files: []string{"*.ttf", "*.otf", "*.ttc", "*.otc"}, Load: load, Inspect: inspect})
	core.Component[Text](r, core.Doc("Draws a string."), core.Default(Text{Color: white, OutlineColor: black}))
	core.Require[Text, transform.Position](r)
	r.Command("measure", "Returns the size of a text, and where its lines and characters lie around its entity.", measure)
	render.System(r, render.Prepare, painter.prepare)
	render.Measure(r, func(s *render.Survey) { painter.set.Measure(s) })
}

// LastResort sets the function that is asked for a character that no other font has, by a package that needs this one.
// It returns a font and the index of one of its faces, or nil. Only presentation uses it, from any goroutine,
// so its answers can differ between machines.
func LastResort(r *core.Registrar, find func(rune) (*Typeface, int)) {
	core.Needed[state](r).shared.lastResort = find
}

func builtIn() *typeface.Face {
	file, err := typeface.Parse(goregular.TTF)
	if err != nil {
		panic(err)
	}
	face, _ := file.Face(0)
	return face
}
