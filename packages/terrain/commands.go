package terrain

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

type (
	placeArgs struct {
		X float64 `doc:"Eastwards, in metres."`
		Z float64 `doc:"Southwards, in metres."`
	}
	castArgs struct {
		geom3.Ray
		Reach float32 `weft:"min=0,max=20000" doc:"How far it goes, in metres. Zero means 20,000."`
	}
	castResult struct {
		Found bool `doc:"Whether it met the ground."`
		rules.Hit
	}
)

func registerCommands(r *core.Registrar) {
	r.Command("height", "Returns the height of the ground at a place.", func(a placeArgs, w World) float32 { return w.Height(a.X, a.Z) })
	r.Command("at", "Returns the height, the normal, the climate and the biome at a place.", func(a placeArgs, w World) rules.Sample {
		return w.At(a.X, a.Z)
	})
	r.Command("cast", "Returns where a ray first meets the ground.", func(a castArgs, w World) (result castResult) {
		if a.Reach == 0 {
			a.Reach = rules.MaxReach
		}
		result.Hit, result.Found = w.Cast(a.Ray, a.Reach)
		return result
	})
	r.Command("home", "Returns a dry, level place near the origin.", func(_ struct{}, w World) geom3.Point { return w.Home() })
}
