package main

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform3d"
)

// A Tour flies the player by itself. It keeps roughly to a course, and follows shores and valleys, so a landscape always
// gives the same path.
type Tour struct {
	On     bool    `doc:"Whether it is flying."`
	Speed  float32 `doc:"In metres a second."`
	Flown  float64 `doc:"The metres so far."`
	Course float32 `doc:"The yaw that it set out on."`
	Yaw    float32 `doc:"The one that it has now."`
	Bend   float32 `doc:"The radians that it turns left in a metre."`
	Slope  float32 `doc:"The metres that it climbs in a metre."`
}

// The tour's height above the ground clears the tallest trees.
const cruisingHeight, lowestHeight = 42, 28

func addTour(r *core.Registrar) {
	tour := core.Resource(r, Tour{}, core.Doc("The flight that --flythrough asks for."))
	speed := &number{value: 40, least: 1, most: 10_000}
	r.Flags().BoolVar(&tour.On, "flythrough", false, "skip the menus, and fly a fixed path")
	r.Flags().Var(speed, "speed", "fly that path at so many `METRES` a second")
	r.System(phases.Startup, func(t *Tour, screen *screens) {
		if t.Speed = float32(speed.value); t.On {
			screen.Current = Loading
		}
	}, phases.Named("startTour"))
	r.System(phases.Physics, flyTour, states.In(Playing), phases.If(func(t Tour) bool { return t.On }))
}

func flyTour(now core.Time, t *Tour, w terrain.World, players *archetypes.Rows[player]) {
	p, _ := players.Single()
	at := geom3.Point(*p.Position)
	if t.Flown == 0 {
		t.Course = vista(w, at)
		t.Yaw, at.Y = t.Course, float64(max(w.Height(at.X, at.Z), 0)+cruisingHeight)
	}
	// Steps of at most a metre keep the path the same at any speed, or nearly.
	way := float32(t.Speed * now.Delta)
	steps := float32(math.Ceil(float64(way)))
	for range int(steps) {
		at = t.advance(w, at, way/steps)
	}
	*p.Position = transform3d.Position(at)
	*p.Rotation = transform3d.Rotation(geom3.Euler(t.Yaw, float32(0.35*t.Slope)-0.1, float32(45*t.Bend)))
}

func (t *Tour) advance(w terrain.World, at geom3.Point, metres float32) geom3.Point {
	var lean, slope float32 = 0, -0.2
	for _, away := range [...]float32{90, 200, 380, 650} {
		lean += appeal(w, at.Add(heading(t.Yaw+0.5).Scale(away))) - appeal(w, at.Add(heading(t.Yaw-0.5).Scale(away)))
		ahead := at.Add(heading(t.Yaw).Scale(away / 2))
		slope = max(slope, (max(w.Height(ahead.X, ahead.Z), 0)+cruisingHeight-float32(at.Y))/(away/2))
	}
	bend := fmath.Clamp(float32(0.0011*lean)+float32(0.0014*fmath.WrapAngle(t.Course-t.Yaw)), -0.003, 0.003)
	t.Bend, t.Slope = fmath.Lerp(t.Bend, bend, metres/90), fmath.Lerp(t.Slope, slope, metres/45)
	t.Yaw, t.Flown = fmath.WrapAngle(t.Yaw+float32(t.Bend*metres)), t.Flown+float64(metres)
	at = at.Add(heading(t.Yaw).Add(geom3.Vec3{Y: t.Slope}).Scale(metres))
	at.Y = max(at.Y, float64(max(w.Height(at.X, at.Z), 0)+lowestHeight))
	return at
}

// appeal is highest for green land just above the water.
func appeal(w terrain.World, at geom3.Point) float32 {
	s := w.At(at.X, at.Z)
	score := -min(max(s.Height/120, -s.Height/10), 1.5)
	if s.Biome == rules.Meadow || s.Biome == rules.Forest || s.Biome == rules.Marsh {
		score += 0.3
	}
	return score
}
