// Package translated shows the interface's keys in the player's language.
//
// With it, a label's Key, a text field's PlaceholderKey and an option's Key are messages of package locale, and follow a
// change of language. It is apart from package ui so that a game in one language does not link the other.
package translated

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
)

// Package joins the packages ui and locale.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "translated", Needs: []core.Package{ui.Package{}, locale.Package{}}}
}

// Register gives the interface its translator.
func (Package) Register(r *core.Registrar) {
	t := new(translator)
	ui.SetTranslator(r, t)
	r.System(phases.Startup, t.start)
}

type translator struct {
	*locale.Strings
	args []locale.Arg
}

func (t *translator) start(w *archetypes.World) { t.Strings = locale.NewStrings(w) }

// Append implements [ui.Translator].
func (t *translator) Append(b []byte, key string, args []ui.Arg) []byte {
	t.args = t.args[:0]
	for _, a := range args {
		arg := locale.Arg{Name: a.Name, Number: a.Number}
		switch a.Format {
		case "":
		case "text":
			arg = locale.String(a.Name, a.Text)
		case "key":
			arg = locale.Key(a.Name, a.Text)
		default:
			arg = locale.Decimal(a.Name, a.Number, int(a.Format[0]-'0'))
		}
		t.args = append(t.args, arg)
	}
	return t.Strings.Append(b, key, t.args...)
}
