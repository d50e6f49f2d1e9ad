// Package tables reads a game's data, such as its items and enemies, from CSV or JSON, and checks every cell.
//
// [Register] describes the rows with a Go struct, and a system reaches them through [Of]. With no Go type, "items.columns.json"
// describes the rows of "items.table.csv", which are read by column name from an [Untyped]. Either is an asset: it reloads
// while the game runs, and the simulation sees that only between ticks.
package tables

import (
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
)

// Package adds data tables.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "tables"} }

// Register adds the loaders "table" and "columns", and the commands that read any table.
func (Package) Register(r *core.Registrar) {
	c := core.Resource(r, catalog{library: core.Needed[assets.Library](r)},
		core.Named("Catalog"), core.Doc("The types of row that packages have registered."), core.Presentation(), core.Hidden())
	r.Describe(reflect.TypeFor[core.Color](), func(color *schema.Type) { c.color = color })
	core.Asset(r, c.untypedLoader())
	core.Asset(r, c.columnsLoader())
	r.System(phases.Startup, c.start, phases.First())
	r.BetweenTicks(c.keepLoaded)

	r.Command("count", "Returns the number of a table's rows or, given a column, of the items in a cell's list.", countCommand)
	r.Command("keys", "Returns the key of each of a table's rows, in their order.", keysCommand)
	r.Command("columns", "Returns the names of a table's columns.", columnsCommand)
	r.Command("number", "Returns the number in a cell, or 0 for an optional one that is blank.", numberCommand)
	r.Command("bool", "Returns the true or false in a cell.", boolCommand)
	r.Command("text", "Returns the text in a cell; any other value, or with no column the whole row, comes as JSON.", textCommand)
}
