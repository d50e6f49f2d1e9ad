package main

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// The drawing order. Only the water is not a sprite.
const (
	bedZ = iota
	fishZ
	waterZ
	padZ
	flowerZ
	bankZ
)

// goldenAngle spreads things evenly around a circle, with no two in a row side by side.
const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)

// radii are those of the pond, an ellipse.
var radii = geom.Vec2{X: columns * cellSize / 2, Y: rows * cellSize / 2}

// inPond returns the point in a direction from the middle, part of the way to the bank.
func inPond(angle, part float32) geom.Vec2 { return geom.Vec2{X: part}.Rotate(angle).Mul(radii) }

func buildPond(random *core.Rand, settings *render.Settings, c *archetypes.Commands) {
	settings.Background = render.RGB(30, 54, 36)
	c.Spawn(render.Camera{Height: 720})
	c.Spawn(sprite.Sprite{Image: sprite.ImageNamed("bed"), Width: 2 * radii.X, Height: 2 * radii.Y, Z: bedZ})

	anyAngle := func() float32 { return random.Range(-math.Pi, math.Pi) }
	place := func(image string, at geom.Vec2, width, z, angle float32, tint render.Color) archetypes.Entity {
		return c.Spawn(transform.Position(at), transform.Rotation{Angle: angle}, sprite.Tint{Color: tint},
			sprite.Sprite{Image: sprite.ImageNamed(image), Width: width, Z: z})
	}
	white := render.RGB(255, 255, 255)
	for range 500 {
		tint := render.RGB(20, 50, 56).Lerp(render.RGB(80, 104, 92), random.Float32())
		place("stone", inPond(anyAngle(), 1-0.3*random.Float32()*random.Float32()), random.Range(10, 30), bedZ, 0, tint)
	}
	for i := range 14 {
		fish := place([]string{"koi", "goldfish"}[i%2], inPond(anyAngle(), random.Range(0.1, 0.7)), random.Range(80, 130), fishZ, anyAngle(), white)
		archetypes.Add(c, fish, Fish{Speed: random.Range(30, 60), Phase: anyAngle()})
	}
	for _, clump := range []geom.Vec2{inPond(0.6, 0.68), inPond(3.6, 0.66), inPond(2.3, 0.7)} {
		for i := range 7 {
			at := clump.Add(geom.Vec2{X: 42 * fmath.Sqrt(float32(i))}.Rotate(goldenAngle * float32(i)))
			place("pad", at, random.Range(56, 84), padZ, anyAngle(), white.Lerp(render.RGB(160, 200, 180), random.Float32()))
			if i%5 == 0 {
				place("lily", at, random.Range(42, 54), flowerZ, anyAngle(), white)
			}
		}
	}
	for range 260 {
		tint := render.RGB(60, 110, 70).Lerp(render.RGB(150, 190, 130), random.Float32())
		place("fern", inPond(anyAngle(), random.Range(1.12, 1.5)), random.Range(80, 150), bankZ, anyAngle(), tint)
	}
	for i := range 130 {
		tint := render.RGB(104, 112, 116).Lerp(render.RGB(184, 178, 164), random.Float32())
		place("stone", inPond(goldenAngle*float32(i), random.Range(1, 1.04)), random.Range(44, 74), bankZ, random.Range(-0.6, 0.6), tint)
	}
}

// Fish weaves along, and turns back from the bank.
type Fish struct {
	Speed float32 `weft:"min=0" doc:"In units a second."`
	Phase float32 `doc:"Where it is in its stroke, in radians."`
}

type swimmer struct {
	Fish     *Fish
	Position *transform.Position
	Rotation *transform.Rotation
}

func swim(t core.Time, school *archetypes.Rows[swimmer]) {
	for s := range school.All() {
		at, heading := geom.Vec2(*s.Position), geom.Vec2{X: 1}.Rotate(s.Rotation.Angle)
		s.Fish.Phase += s.Fish.Speed / 12 * t.Delta
		turn := 0.6*fmath.Sin(s.Fish.Phase) + 0.3*fmath.Sin(s.Fish.Phase/9)
		if outwards := (geom.Vec2{X: at.X / radii.X, Y: at.Y / radii.Y}); outwards.Length() > 0.65 && heading.Dot(at) > 0 {
			turn += float32(math.Copysign(1.2, float64(at.Cross(heading))))
		}
		s.Rotation.Angle += turn * t.Delta
		*s.Position = transform.Position(at.Add(heading.Scale(s.Fish.Speed * t.Delta)))
	}
}
