package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/examples/village/sheet"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// reach is how far the land goes from the crossroads, in pixels of the art.
const reach = 1400

var grass = render.RGB(110, 174, 82)

// Solid is the footprint of a tree or a house.
type Solid struct {
	Area geom.Rect `doc:"In the world."`
}

// bend returns how far a road has strayed from its axis.
func bend(along float32) float32 { return 22*fmath.Sin(along/110) + 40*fmath.Sin(along/370) }

// offRoad returns about how far a point is from the nearer road.
func offRoad(p geom.Vec2) float32 { return min(fmath.Abs(p.Y-bend(p.X)), fmath.Abs(p.X+bend(p.Y))) }

func buildLand(random *core.Rand, settings *render.Settings, c *archetypes.Commands) {
	settings.Background = grass
	layRoads(random, c)
	plant(random, c, raiseHouses(random, c))
}

func layRoads(random *core.Rand, c *archetypes.Commands) {
	for along := float32(-reach); along <= reach; along += 8 {
		across := float32(int(bend(along)))
		c.Spawn(transform.Position{X: along, Y: across}, flat(sheet.Dirt.At(random.IntN(3)), -1))
		c.Spawn(transform.Position{X: -across, Y: along}, flat(sheet.Dirt.At(random.IntN(3)), -1))
	}
}

// raiseHouses lines the road that runs east with houses, and returns their plots.
func raiseHouses(random *core.Rand, c *archetypes.Commands) (plots []geom.Rect) {
	for x := float32(-550); x <= 550; x += 78 {
		for _, side := range []float32{24, -84} {
			door := geom.Vec2{X: x, Y: float32(int(bend(x) + side))}
			if fmath.Abs(x+bend(door.Y)) < 50 || random.Chance(fmath.Abs(x)/900) {
				continue
			}
			walls := geom.Rect{Min: door.Add(geom.Vec2{X: -30, Y: -2}), Max: door.Add(geom.Vec2{X: 30, Y: 30})}
			c.Spawn(transform.Position(door), standing(sheet.Houses.At(random.IntN(2))), Solid{walls})
			plots = append(plots, walls.Grow(geom.Vec2{X: 6, Y: 22}))
		}
	}
	return plots
}

// plant puts at most one thing in each square of a grid, so that none stands in another.
func plant(random *core.Rand, c *archetypes.Commands, plots []geom.Rect) {
	const square = 20
	for y := -reach; y < reach; y += square {
	squares:
		for x := -reach; x < reach; x += square {
			p := geom.Vec2{X: float32(x + random.IntN(14)), Y: float32(y + random.IntN(14))}
			for _, plot := range plots {
				if plot.Contains(p) {
					continue squares
				}
			}
			at := transform.Position(p)
			woods := 0.2 + 0.2*fmath.Sin(p.X/130)*fmath.Sin(p.Y/90)
			switch {
			case offRoad(p) < 18:
			case offRoad(p) > 40 && random.Chance(woods):
				trunk := geom.Rect{Min: p, Max: p}.Grow(geom.Vec2{X: 7, Y: 3})
				c.Spawn(at, standing(sheet.Trees.At([]int{0, 0, 0, 1, 1, 1, 2, 3}[random.IntN(8)])), Solid{trunk})
			case random.Chance(0.08):
				c.Spawn(at, standing(sheet.Bushes.At(random.IntN(3))))
			case random.Chance(0.12):
				c.Spawn(at, flat(sheet.Meadow.At(0), -2))
			default:
				c.Spawn(at, standing(sheet.Flowers.At(random.IntN(8))))
			}
		}
	}
}
