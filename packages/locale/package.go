// Package locale shows a game's text in its player's language.
//
// String tables are assets: "fr.strings.json" holds one language, and "menu.strings.csv" has a column for each. The simulation
// holds only keys and arguments, in a [Text], and asks for another language through [Switch]. Presentation turns them into
// words with [Strings]. So the language is the player's own: it changes no hash, and any replay plays in any language.
package locale

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/phases"
)

// Package adds string tables.
type Package struct {
	// Default is the language that the game is written in, which stands in for whatever another lacks. Empty means "en".
	Default string
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "locale"} }

// Register adds the component [Text], the loader "strings", the command "locale.switch" and the flag --language.
func (p Package) Register(r *core.Registrar) {
	fallback, err := parseTag(cmp.Or(p.Default, "en"))
	if err != nil {
		r.Fail(fmt.Errorf("the option Default is %.60q, and must be a language's tag: %w", p.Default, err))
	}
	c := &catalog{fallback: fallback, library: core.Needed[assets.Library](r), revision: 1}
	core.Resource(r, state{c}, core.Named("State"), core.Doc("The language, and its strings."), core.Presentation(), core.Hidden())
	core.Component[Text](r, core.Doc("Text that is shown in the player's language."))
	core.Asset(r, loader(fallback))
	r.PresentationFlags().Func("language", "show text in the language `TAG`, such as pt-BR, and not in the system's", func(name string) error {
		_, err := parseTag(name)
		c.flag = name
		return err
	})
	r.Command("switch", "Shows text in another language, from the next frame in which its strings are loaded.", switchLanguage)
	r.System(phases.Startup, c.obeyFlag, phases.Last())
	r.System(phases.PreRender, refresh, phases.First())
	r.System(phases.PreRender, report, phases.Last())
}
