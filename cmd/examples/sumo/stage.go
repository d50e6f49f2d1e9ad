package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

var belts = [seats]render.Color{render.RGB(226, 68, 62), render.RGB(62, 168, 108), render.RGB(66, 133, 235), render.RGB(240, 184, 44)}

func disc(x, y, radius float32, color render.Color, z float32) shapes.Path {
	var b shapes.Builder
	return shapes.Path{Data: b.Circle(x, y, radius).Outline(), Fill: shapes.Paint{Color: color}, Z: z}
}

func glow(radius float32, inner, outer render.Color, z float32) shapes.Path {
	p := disc(0, 0, radius, render.Color{}, z)
	p.Fill = shapes.Paint{Radial: true, Gradient: []shapes.Stop{{Color: inner}, {At: 1, Color: outer}}}
	return p
}

func build(settings *render.Settings, c *archetypes.Commands) {
	settings.Background = render.RGB(20, 17, 34)
	c.Spawn(core.Name("camera"), render.Camera{Height: 720, Zoom: 1})
	c.Spawn(ui.Show("hud.gui"))
	c.Spawn(glow(640, render.RGB(86, 48, 78), settings.Background, -9))
	clay := transform.Parent{Entity: c.Spawn(core.Name("ring"), transform.Scale{X: 1, Y: 1})}
	c.Spawn(clay, disc(0, -22, fullRing+16, render.RGB(92, 56, 44), -8))
	c.Spawn(clay, glow(fullRing+16, render.RGB(238, 204, 150), render.RGB(196, 142, 92), -7))
	straw := disc(0, 0, fullRing-4, render.Color{}, -6)
	straw.Stroke, straw.Width, straw.Cap, straw.Dashes = shapes.Paint{Color: render.RGB(250, 234, 186)}, 14, shapes.RoundCap, []float32{52.63, 17}
	c.Spawn(clay, straw)
	c.Spawn(clay, shapes.Path{Data: "M-46-38h9v76h-9zM37-38h9v76h-9z", Fill: shapes.Paint{Color: render.RGB(255, 248, 232)}, Z: -6})
}

// enter puts a player's wrestler at the edge of the ring, facing the middle.
func enter(c *archetypes.Commands, player int) archetypes.Entity {
	facing := [seats]float32{-fmath.Pi / 2, fmath.Pi / 2, 0, fmath.Pi}[player%seats]
	body := c.Spawn(Wrestler{Player: player}, transform.Position(geom.Vec2{X: -140}.Rotate(facing)),
		transform.Rotation{Angle: facing}, transform.Scale{X: 1, Y: 1}, glow(girth+16, render.Color{A: 0.9}, render.Color{}, 0))
	skin, hair := render.RGB(255, 208, 170), render.RGB(36, 28, 40)
	for z, part := range []shapes.Path{
		disc(30, 25, 10, skin, 0), disc(30, -25, 10, skin, 0), disc(0, 0, girth, belts[player%seats], 0), disc(5, 0, 29, render.RGB(240, 182, 142), 0),
		disc(15, 0, 16, skin, 0), disc(9, 0, 15, hair, 0), disc(2, 0, 6, belts[player%seats], 0),
	} {
		part.Z = float32(z + 1)
		c.Spawn(transform.Parent{Entity: body}, part)
	}
	return body
}

func frame(m Match, fingers touch.State, names *core.Names, cameras *archetypes.Rows[struct{ Camera *render.Camera }], scales *archetypes.Accessor[transform.Scale]) {
	if c, ok := cameras.Single(); ok {
		c.Camera.Zoom = fmath.Clamp(c.Camera.Zoom*fmath.Exp(fingers.Pinch), 0.6, 2)
	}
	if clay, ok := names.Find("ring"); ok {
		_ = scales.Set(clay, transform.Scale{X: m.Ring / fullRing, Y: m.Ring / fullRing})
	}
}

func synthesise(sounds *audio.Sounds, random *core.Rand) {
	const rate = 24000
	sine := func(turns float32) float32 { return fmath.Sin(2 * fmath.Pi * turns) }
	add := func(name string, seconds float32, wave func(t float32) float32) {
		samples := make([]float32, int(seconds*rate))
		for i := range samples {
			t := float32(i) / rate
			samples[i] = wave(t) * min(t*500, 1) * fmath.Exp(-6*t/seconds) / 2
		}
		sounds.Add(name, audio.FromSamples(rate, samples, nil))
	}
	add("drum", 0.4, func(t float32) float32 { return 1.8 * sine(70*t-3*fmath.Exp(-30*t)) })
	add("clap", 0.12, func(t float32) float32 { return (sine(1250*t) + sine(1930*t)) / 2 })
	add("rush", 0.4, func(t float32) float32 { return random.Range(-1, 1) * min(t*8, 0.6) })
	add("fall", 0.9, func(t float32) float32 { return sine(700*t - 300*t*t) })
	add("gong", 2.5, func(t float32) float32 { return (sine(147*t) + sine(149*t) + sine(353*t) + sine(521*t)/2) / 3 })
}
