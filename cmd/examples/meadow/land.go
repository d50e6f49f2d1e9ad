package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/camera/fly"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Land is the player's choice of landscape, to which the menu is bound.
type Land struct {
	Seed    int  `weft:"min=1,max=999999" doc:"Picks the landscape."`
	Entered int  `doc:"The seed of the one that the player stands in."`
	Loaded  bool `doc:"Whether that has been through the loading screen."`
}

const (
	lastSeed = 999_999
	// In metres, and metres a second.
	eyeHeight, walkingSpeed, flyingSpeed = 1.7, 4, 30
)

type player struct {
	Entity   archetypes.Entity
	Camera   *fly.Camera
	Position *transform3d.Position
	Rotation *transform3d.Rotation
}

// A watched is the player as PreRender sees it, which is only to read.
type watched struct {
	Entity   archetypes.Entity
	Camera   *fly.Camera           `weft:"read"`
	Position *transform3d.Position `weft:"read"`
}

func addLand(r *core.Registrar) {
	core.Resource(r, Land{}, core.Doc("The player's choice of landscape."))
	seed, hour := &number{value: 1, least: 1, most: lastSeed, whole: true}, &number{value: 8, most: 24}
	r.Flags().Var(seed, "land", "start in the landscape with this `SEED`")
	r.Flags().Var(hour, "hour", "start at this `HOUR` of the day")
	var kind weather.Kind
	choose(r.Flags(), &kind, "weather", "start with this `KIND` of weather")
	r.System(phases.Startup, func(land *Land, clock *worldclock.Clock, w *weather.Weather) {
		land.Seed, clock.Clock, w.Forced, w.Sudden = int(seed.value), clock.At(float32(hour.value)), kind, true
	}, phases.Named("takeFlags"))
	r.System(phases.PreUpdate, enterLand)
	r.System(phases.ScriptExec, gaze, states.In(Menu))
	r.Command("wander", "Picks another landscape.", func(_ struct{}, land *Land, random *core.Rand) { land.Seed = 1 + random.IntN(lastSeed) })
	// A walker wades, and then swims.
	fly.KeepAbove(r, func(w terrain.World, x, z float64) float64 { return float64(max(w.Height(x, z), 0.5-eyeHeight)) })
}

func enterLand(land *Land, w *terrain.World, changes *plants.Changes, players *archetypes.Rows[player], c *archetypes.Commands) {
	p, ok := players.Single()
	if !ok || land.Seed == land.Entered {
		return
	}
	land.Entered, land.Loaded, w.Seed, changes.List = land.Seed, false, uint64(land.Seed), nil
	eye := w.Home().Add(geom3.Vec3{Y: eyeHeight})
	*p.Rotation = transform3d.Rotation(geom3.Euler(vista(*w, eye), 0.03, 0))
	transform3d.Teleport(c, p.Entity, transform3d.Position(eye))
}

// vista returns the yaw at which the most water and the highest hills are to be seen.
func vista(w terrain.World, eye geom3.Point) (yaw float32) {
	const ways = 24
	var scores [ways]float32
	for i := range scores {
		way, horizon := heading(2*fmath.Pi*float32(i)/ways), float32(-1)
		for away := float32(12); away < 1500; away *= 1.12 {
			at := eye.Add(way.Scale(away))
			height := w.Height(at.X, at.Z)
			if rise := (max(height, 0) - float32(eye.Y)) / away; rise > horizon {
				if horizon = rise; height < 0 {
					scores[i]++
				} else if away > 400 {
					scores[i] += float32(5 * max(rise, 0))
				}
			}
		}
	}
	best := float32(-1)
	for i := range scores {
		if score := scores[(i+ways-1)%ways] + scores[i] + scores[(i+1)%ways]; score > best {
			best, yaw = score, 2*fmath.Pi*float32(i)/ways
		}
	}
	return yaw
}

// heading returns the level direction of a yaw.
func heading(yaw float32) geom3.Vec3 {
	sin, cos := fmath.SinCos(yaw)
	return geom3.Vec3{X: -sin, Z: -cos}
}

// gaze lets the view behind the menu drift to and fro.
func gaze(t core.Time, players *archetypes.Rows[player]) {
	drift := float32(0.012*t.Delta) * fmath.Cos(float32(t.Tick%3600)*(2*fmath.Pi/3600))
	for p := range players.All() {
		*p.Rotation = transform3d.Rotation(geom3.AxisAngle(geom3.Vec3{Y: 1}, drift).Mul(geom3.Quat(*p.Rotation)))
	}
}
