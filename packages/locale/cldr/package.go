// Package cldr lets tools compare the engine's plural selection with a plurals.xml of Unicode's CLDR. Games have no need of it.
package cldr

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

// Package adds the loader of files called plurals.xml.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "cldr"} }

// Register adds the loader "plurals", which warns of samples on which the engine disagrees.
func (Package) Register(r *core.Registrar) {
	core.Asset(r, assets.Loader[comparison]{
		Name:  "plurals",
		Files: []string{"plurals.xml"},
		Load: func(l *assets.Loading) (*comparison, error) {
			return compare(l.Path, l.Data, l.Warn)
		},
		Inspect: func(_ *assets.Loading, report *comparison) (any, error) { return report, nil },
	})
}
