package main

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/systems/transform"
)

const bridgeX, bridgeHalf = moonX, 230

// deck is the height of the bridge's roadway, so far from its middle.
func deck(x float32) float32 { return kerb + float32(78*ease(bridgeHalf+20, 0, fmath.Abs(x))) }

func (p *painter) bridge() {
	for _, x := range []float32{-112, -24, -10, 74} {
		p.walker(bridgeX+x, deck(x)-1)
	}
	var road []geom.Vec2
	for x := float32(-bridgeHalf); x <= bridgeHalf; x += 5 {
		road = append(road, vec(x, deck(x)))
	}
	var body, rings shapes.Builder
	body.Polygon(append([]geom.Vec2{{X: bridgeHalf, Y: waterline}, {X: -bridgeHalf, Y: waterline}}, road...)...)
	for _, arch := range [][2]float32{{-128, 34}, {0, 76}, {128, 34}} {
		x, r := arch[0], arch[1]
		body.MoveTo(x+r, waterline).Arc(x, waterline, r, 0, fmath.Pi).Close()
		rings.MoveTo(x+r+4, waterline).Arc(x, waterline, r+4, 0, fmath.Pi)
		p.spawn(bridgeX+x, waterline, light.Cone{Color: lamplight, Intensity: 4.5, Radius: float32(1.3*r) + 22, Spread: 3.4, Softness: 0.7},
			transform.Rotation{Angle: fmath.Pi / 2}, light.Static{})
	}
	p.stonework(bridgeX, 0, body.Outline(), fading(0, waterline, 0x9894a0, 0x50505e))
	p.paint(bridgeX, 0, shapes.Path{Data: rings.Outline(), Stroke: plain(0x3c3a44), Width: 9, Z: p.z()})
	p.paint(bridgeX, 0, shapes.Path{Data: rings.Outline(), Stroke: plain(0x9c969a), Width: 8, Dashes: []float32{9, 1.2}, Z: p.z()})
	p.paint(bridgeX, 0, shapes.Line{Points: road, Width: 5, Color: hex(0xa09aa0), Z: p.z()})

	lacquer := hex(0xc03c2c)
	p.paint(bridgeX, 9, shapes.Line{Points: road, Width: 1.5, Color: lacquer, Z: p.z()})
	p.paint(bridgeX, 16, shapes.Line{Points: road, Width: 2.5, Color: lacquer, Z: p.z()})
	for i := -10; i <= 10; i++ {
		x := float32(i * bridgeHalf / 10)
		p.block(bridgeX+x, deck(x)+2, 2.5, 17, lacquer)
	}
	p.lantern(bridgeX, waterline+76, 14, 20, amber, 0)
}
