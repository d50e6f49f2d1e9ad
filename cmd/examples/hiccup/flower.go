package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	seedCount   = 2600
	radius      = 300
	goldenAngle = 2.3999632
)

// center leaves room for the overlay.
var center = geom.Vec2{X: 150}

// Each palette runs from the crowded middle to the edge.
var palettes = [][3]render.Color{
	{render.RGB(255, 226, 130), render.RGB(255, 92, 108), render.RGB(88, 48, 190)},
	{render.RGB(220, 255, 210), render.RGB(30, 200, 180), render.RGB(30, 64, 190)},
	{render.RGB(255, 240, 235), render.RGB(255, 150, 50), render.RGB(170, 24, 96)},
}

// Seed is one seed of the flower.
type Seed struct {
	Distance   float32 `doc:"From the middle, from 0 to 1."`
	Angle      float32 `doc:"Around the middle, in radians."`
	Neighbours int     `doc:"How many seeds are near."`
}

type seedRow struct {
	Seed     *Seed
	Position *transform.Position
	Rotation *transform.Rotation
	Tint     *sprite.Tint
}

func plant(c *archetypes.Commands, log *diagnostics.Log) {
	c.Spawn(render.Camera{Height: 720})
	for i := range seedCount {
		seed := Seed{Distance: fmath.Pow(float32(i+1)/seedCount, 0.7), Angle: float32(i) * goldenAngle}
		side := 2.6 + 6.6*seed.Distance
		c.Spawn(seed, sprite.Sprite{Width: side, Height: side}, sprite.Tint{}, transform.Rotation{})
	}
	log.Info("planted the flower", "seeds", seedCount)
}

func sway(t core.Time, seeds *archetypes.Rows[seedRow]) {
	seconds := float32(t.Seconds())
	for s := range seeds.All() {
		angle := s.Seed.Angle + 0.15*seconds
		petal := 1 + 0.07*s.Seed.Distance*fmath.Sin(8*s.Seed.Angle+1.5*seconds)
		*s.Position = transform.Position(center.Add(geom.Vec2{X: radius * s.Seed.Distance * petal}.Rotate(angle)))
		s.Rotation.Angle = angle + fmath.Pi/4
	}
}

type placeRow struct {
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Seed]
}

// recolor is the stutter: it compares every seed with every other.
func recolor(t core.Time, seeds *archetypes.Rows[seedRow], others *archetypes.Rows[placeRow], scopes *profiler.Scopes, log *diagnostics.Log) {
	scopes.Begin("survey")
	scopes.Begin("count neighbours")
	for s := range seeds.All() {
		s.Seed.Neighbours = 0
		for other := range others.All() {
			if geom.Vec2(*s.Position).Sub(geom.Vec2(*other.Position)).LengthSquared() < 70*70 {
				s.Seed.Neighbours++
			}
		}
	}
	scopes.End()
	most := 1
	for s := range seeds.All() {
		most = max(most, s.Seed.Neighbours)
	}
	scopes.End()

	scopes.Begin("paint")
	defer scopes.End()
	number := int(t.Tick/120) % len(palettes)
	for s := range seeds.All() {
		s.Tint.Color = shade(palettes[number], float32(s.Seed.Neighbours)/float32(most))
	}
	log.Info("recolored", "palette", number, "most neighbours", most)
}

func shade(palette [3]render.Color, crowding float32) render.Color {
	if crowding > 0.45 {
		return palette[1].Lerp(palette[0], (crowding-0.45)/0.55)
	}
	return palette[2].Lerp(palette[1], fmath.Clamp((crowding-0.18)/0.27, 0, 1))
}
