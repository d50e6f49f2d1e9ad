package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/parallax"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// edge is how far the land goes to each side.
const edge = 1800

// helpX is the middle of the words on the ground, which no plant grows over.
const helpX = 70

// The squares of props.png.
const (
	grass = iota
	daisy
	bluebells
	toadstools
	lantern
	moth
	glow
)

func prop(square uint16, size, z float32) sprite.Sprite {
	return sprite.Sprite{Image: sprite.ImageNamed("props.png"), Region: sprite.Region{X: 144 * square, Width: 144, Height: 144}, Width: size, Z: z}
}

// ground returns the land's height.
func ground(x float32) float32 {
	return float32(26*fmath.Sin(x/170)) + float32(9*fmath.Sin(x/53)) + float32(2*fmath.Sin(x/21))
}

func spawnLand(c *archetypes.Commands, random *core.Rand, weather *cloth.Weather) {
	weather.Wind = v(-130, 10)
	spawnBackdrops(c)
	spawnGround(c)
	for x := float32(-edge); x < edge; x += random.Range(8, 34) {
		kind := [...]uint16{grass, grass, grass, grass, daisy, daisy, bluebells, toadstools}[int(random.Range(0, 7.9))]
		plant, depth := prop(kind, random.Range(26, 44), -3), float32(0)
		if random.Range(0, 1) < 0.4 && fmath.Abs(x-helpX) > 260 {
			depth = random.Range(25, 100)
			plant.Z = depth
		}
		plant.Pivot.Y = -0.45
		e := c.Spawn(plant, transform.Position{X: x, Y: ground(x) - depth})
		if kind != toadstools {
			archetypes.Add(c, e, swing("transform.Rotation.angle", -0.05, 0.2, random.Range(0.8, 1.5)))
		}
	}
	for _, x := range [...]float32{-1300, -330, 420, 1250} {
		spawnTree(c, v(x, ground(x)))
	}
	c.Spawn(core.Name("help"), transform.Position{X: helpX, Y: -52}, text.Text{
		Text: "Arrows walk  ·  Shift runs  ·  Space bows  ·  the mouse lifts the lantern", Size: 15, Color: twine, Outline: 2,
		OutlineColor: render.RGB(0x22, 0x34, 0x50), Z: 200,
	})
}

func spawnBackdrops(c *archetypes.Commands) {
	for i, b := range [...]struct {
		image            string
		y, factor, drift float32
	}{{"sky.png", 0, 0, 0}, {"clouds.png", 95, 0.05, -6}, {"mountains.png", -10, 0.1, 0}, {"hills.png", -25, 0.25, 0}, {"woods.png", -45, 0.5, 0}} {
		c.Spawn(transform.Position{Y: b.y}, parallax.Backdrop{
			Image: sprite.ImageNamed(b.image), Factor: v(b.factor, b.factor/2), Drift: v(b.drift, 0), RepeatX: true, Extend: true, Z: float32(i - 100),
		})
	}
}

func spawnGround(c *archetypes.Commands) {
	soil, turf := shapes.Mesh{Z: -2.5}, shapes.Line{Width: 8, Color: render.RGB(0x7c, 0xc4, 0x8c), Z: -2}
	top, deep := render.RGB(0x38, 0x7c, 0x74), render.RGB(0x1c, 0x28, 0x48)
	for x := float32(-edge); x <= edge; x += 6 {
		y, n := ground(x), uint32(len(soil.Positions))
		turf.Points = append(turf.Points, v(x, y-3))
		soil.Positions = append(soil.Positions, v(x, y-3), v(x, y-110), v(x, -400))
		soil.Colors = append(soil.Colors, top, deep, deep)
		if n > 0 {
			soil.Indices = append(soil.Indices, n-3, n-2, n, n, n-2, n+1, n-2, n-1, n+1, n+1, n-1, n+2)
		}
	}
	c.Spawn(soil)
	c.Spawn(turf)
}

// spawnTree adds a tree with a lantern that the fox can brush aside, and moths that fly round it.
func spawnTree(c *archetypes.Commands, foot geom.Vec2) {
	tree := c.Spawn(transform.Position(foot), sprite.Sprite{Image: sprite.ImageNamed("tree.png"), Width: 440, Pivot: v(-0.16, -0.46), Z: -10})
	rope := c.Spawn(transform.Parent{Entity: tree}, transform.Position{X: 150, Y: 234}, cloth.Rope{
		Length: 95, Segments: 10, Fabric: cloth.Fabric{Drag: 0.7}, Look: cloth.Look{Color: twine, Z: -9},
	})
	hangLantern(c, rope, 1, 0.9, -8)

	route := c.Spawn(transform.Parent{Entity: tree}, motion.Path{Closed: true, Smooth: true, Points: []geom.Vec2{
		v(60, 110), v(200, 170), v(380, 90), v(520, 190), v(430, 230), v(230, 80), v(90, 180),
	}})
	for i := range 3 {
		flier := c.Spawn(motion.Follower{Path: route, Speed: float32(60 + 9*i), Segment: 2 * i})
		c.Spawn(transform.Parent{Entity: flier}, prop(moth, 30, 5), swing("transform.Scale.y", 1, 0.35, 0.13+float32(i)/50))
		c.Spawn(transform.Parent{Entity: flier}, prop(glow, 70, 4), sprite.Tint{Color: render.RGB(190, 240, 255).WithAlpha(0.5)})
	}
}
