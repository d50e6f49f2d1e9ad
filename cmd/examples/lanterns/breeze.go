package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/systems/transform"
)

// Sway swings its entity.
type Sway struct {
	Reach float32 `weft:"min=0,max=3" doc:"The widest angle, in radians."`
	Phase float32 `doc:"How far it is behind the others, in radians."`
}

type swaying struct {
	Sway     *Sway `weft:"read"`
	Rotation *transform.Rotation
}

func sway(t core.Time, rows *archetypes.Rows[swaying]) {
	now := float32(t.Seconds())
	for r := range rows.All() {
		gust := fmath.Noise2(1, now/3, r.Sway.Phase/4)
		r.Rotation.Angle = r.Sway.Reach * (fmath.Sin(float32(1.7*now)-r.Sway.Phase) + gust) / 2
	}
}

// Flicker makes its entity's point light waver.
type Flicker struct {
	Intensity float32 `weft:"min=0" doc:"The light's mean intensity."`
}

type flickering struct {
	Flicker *Flicker `weft:"read"`
	Light   *light.Point
}

func flicker(t core.Time, rows *archetypes.Rows[flickering]) {
	for r := range rows.All() {
		r.Light.Intensity = r.Flicker.Intensity * (1 + float32(0.25*fmath.Fractal2(2, 5*float32(t.Seconds()), 0.5, 2)))
	}
}

// Wander moves its entity in loops about a place.
type Wander struct {
	Home  geom.Vec2 `doc:"The middle of its range."`
	Range geom.Vec2 `doc:"How far it goes each way."`
	Pace  float32   `weft:"min=0" doc:"Radians of its loop in a second."`
	Phase float32   `doc:"Where in its loop it starts, in radians."`
}

func (w Wander) at(seconds float32) geom.Vec2 {
	a := float32(w.Pace*seconds) + w.Phase
	loop := vec(fmath.Sin(a)+float32(0.3*fmath.Sin(2.7*a)), fmath.Cos(1.3*a)+float32(0.4*fmath.Sin(3.1*a)))
	return w.Home.Add(loop.Mul(w.Range))
}

type wandering struct {
	Wander   *Wander `weft:"read"`
	Position *transform.Position
}

func wander(t core.Time, rows *archetypes.Rows[wandering]) {
	for r := range rows.All() {
		*r.Position = transform.Position(r.Wander.at(float32(t.Seconds())))
	}
}

// roam spawns something that wanders.
func (p *painter) roam(w Wander, components ...any) archetypes.Entity {
	start := w.at(0)
	return p.spawn(start.X, start.Y, append(components, w)...)
}
