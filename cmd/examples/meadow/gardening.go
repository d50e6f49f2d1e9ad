package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
)

// A Pouch has the seeds that the player sows.
type Pouch struct {
	Kind    int    `weft:"min=0" doc:"The place of their species in the flora."`
	Species string `doc:"Its name."`
	News    string `doc:"What came of the last sowing or felling."`
	Ticks   int    `doc:"How much longer that is shown."`
}

// reach is how far away the player can sow and fell, in metres.
const reach = 120

func addGardening(r *core.Registrar) {
	pouch, flora := core.Resource(r, Pouch{}, core.Doc("The seeds that the player sows.")), core.Needed[plants.Flora](r)
	// A scene can set either, and every screen needs a species to show.
	r.BetweenTicks(func(*archetypes.World) error {
		if len(flora.Species) == 0 {
			flora.Species = species.Defaults()
		}
		pouch.Kind %= len(flora.Species)
		return nil
	})
	r.System(phases.PreUpdate, fillPouch)
	r.System(phases.ScriptExec, garden, states.In(Playing))
}

func fillPouch(in *actions.Reader, screen screens, flora plants.Flora, pouch *Pouch) {
	if screen.Current == Playing && in.Pressed("species") {
		pouch.Kind++
	}
	pouch.Kind %= len(flora.Species)
	pouch.Species, pouch.Ticks = flora.Species[pouch.Kind].Name, max(pouch.Ticks-1, 0)
}

func garden(t core.Time, in *actions.Reader, pouch *Pouch, w terrain.World, flora plants.Flora, g *plants.Garden,
	players *archetypes.Rows[player], pen *gizmos3d.Pen,
) {
	sowing := in.Pressed("sow")
	if !sowing && !in.Pressed("fell") {
		return
	}
	p, _ := players.Single()
	sight := geom3.Ray{Origin: geom3.Point(*p.Position), Direction: geom3.Quat(*p.Rotation).Rotate(geom3.Vec3{Z: -1})}
	hit, onGround := w.Cast(sight, reach)
	if !onGround {
		hit.Distance = reach
	}
	var err error
	pouch.News, pouch.Ticks = "Look at the ground to sow, or at a plant to fell it", 3*t.Rate
	if sowing && onGround {
		pouch.News, err = "Sown: "+pouch.Species+". Hold 2 to watch it grow", g.Sow(pouch.Species, hit.Point)
	} else if plant, ok := inSight(sight, hit.Distance, flora, g); !sowing && ok {
		pouch.News, hit.Point, err = "Felled: "+flora.Species[plant.Kind].Name, plant.Position, g.Fell(plant)
	} else {
		return
	}
	if err != nil {
		pouch.News = err.Error()
		return
	}
	pen.Circle(hit.Point.Add(geom3.Vec3{Y: 0.2}), hit.Ground.Normal, 0.7, gizmos3d.Style{Color: core.RGB(255, 226, 150), Width: 3, OnTop: true, Seconds: 1.5})
}

// inSight returns the first plant whose stem or crown a ray passes through.
func inSight(sight geom3.Ray, distance float32, flora plants.Flora, g *plants.Garden) (life.Plant, bool) {
	for _, plant := range g.Near(sight.Origin, distance+2) {
		s := &flora.Species[plant.Kind]
		height := float32(s.Height * plant.Size)
		half := max(float32(height*s.Spread)/5, 0.5)
		bounds := geom3.Box{Min: geom3.Vec3{X: -half, Z: -half}, Max: geom3.Vec3{X: half, Y: height, Z: half}}
		if _, _, ok := bounds.Crossing(sight.Origin.Sub(plant.Position), sight.Direction); ok {
			return plant, true
		}
	}
	return life.Plant{}, false
}
