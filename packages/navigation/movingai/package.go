// Package movingai reads the maps and scenarios of the Moving AI Lab's pathfinding benchmarks.
package movingai

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/navigation"
)

// Package adds the assets [Map] and [Scenarios].
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "movingai", Needs: []core.Package{navigation.Package{}}}
}

// Register adds the loaders, and the command "movingai.use".
func (Package) Register(r *core.Registrar) {
	core.Asset(r, assets.Loader[Map]{Name: "Moving AI map", Files: []string{"*.map"}, Claims: claims, Load: loadMap, Inspect: inspectMap})
	core.Asset(r, assets.Loader[Scenarios]{Name: "Moving AI scenarios", Files: []string{"*.scen"}, Load: loadScenarios, Inspect: inspectScenarios})
	r.Command("use", "Replaces the navigation grid with a map, and waits for that to load.", use)
}

type useArgs struct {
	Map assets.Handle[Map] `doc:"A .map file."`
	navigation.Layout
}

func use(args useArgs, maps *assets.Of[Map], grid *navigation.Grid) error {
	m, err := maps.Wait(args.Map)
	if err != nil {
		return err
	}
	return m.Fill(grid, args.Layout)
}
