package main

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/transform"
)

var bark = hex(0x241a22)

// tree paints a cherry in flower. Its boughs are placed, and their twigs grow at random.
func (p *painter) tree() {
	p.wash(0, 0, "M566-262C604-236 600-170 596-90S614 60 586 150L606 200C630 150 650 110 660 60V-270Q610-276 566-262z",
		shapes.Paint{From: vec(585, 0), To: vec(640, 0), Gradient: []shapes.Stop{{Color: hex(0x1e1220)}, {At: 0.4, Color: hex(0x0c0814)}, {At: 1, Color: hex(0x06050e)}}})
	var tips []geom.Vec2
	for _, b := range []struct {
		from, bend, to geom.Vec2
		width          float32
	}{
		{vec(618, 110), vec(500, 330), vec(225, 257), 30},
		{vec(480, 250), vec(380, 340), vec(230, 325), 12},
		{vec(620, 140), vec(560, 250), vec(470, 300), 14},
		{vec(622, 70), vec(550, 210), vec(335, 190), 20},
		{vec(598, 170), vec(560, 320), vec(330, 350), 22},
		{vec(610, 150), vec(600, 260), vec(640, 370), 24},
	} {
		tips = p.bough(b.from, b.bend, b.to, b.width, 2, tips)
	}
	for _, at := range tips {
		p.spray(at, 11, 17)
	}
	// A sprig lies across the moon, and parts its light into shafts.
	p.fill(0, 0, "M230 256Q170 244 150 224T112 204Q138 212 148 226 134 228 120 238 138 230 151 229 176 250 230 260zM162 235Q156 214 160 196 159 216 165 237z", shapes.Paint{Color: bark})
	for _, at := range []geom.Vec2{{X: 114, Y: 205}, {X: 124, Y: 236}, {X: 140, Y: 216}, {X: 160, Y: 200}, {X: 158, Y: 232}} {
		p.spray(at, 3, 6)
	}
	p.paint(450, 250, particles.Emitter{Effect: particles.Named("petals"), Seed: 2, Z: p.z()})
	p.lantern(290, 266, 100, 30, amber, 170)
	p.lantern(402, 196, 34, 42, crimson, 200)
	p.lantern(508, 184, 52, 34, cream, 190)
}

// bough paints a tapering curve and its twigs, and adds the places that flower to a list.
func (p *painter) bough(from, bend, to geom.Vec2, width float32, forks int, tips []geom.Vec2) []geom.Vec2 {
	const steps = 12
	line := shapes.Line{Width: width, Widths: []float32{1, 0.5, 0.28, 0.08}, Color: bark, Join: shapes.RoundJoin, Cap: shapes.RoundCap, Z: p.z()}
	for i := range steps + 1 {
		t := float32(i) / steps
		kink := vec(p.random.Range(-1, 1), p.random.Range(-1, 1)).Scale(width / 8)
		line.Points = append(line.Points, from.Lerp(bend, t).Lerp(bend.Lerp(to, t), t).Add(kink))
	}
	p.paint(0, 0, line)
	if forks == 0 {
		return append(tips, line.Points[steps/2], to)
	}
	for i := 4; i <= steps; i += 4 - forks {
		at := line.Points[i]
		way := at.Sub(line.Points[i-2]).Normalize().Rotate(p.random.Range(-1, 0.9)).Scale(p.random.Range(18, 36) * float32(forks))
		tips = p.bough(at, at.Add(way.Rotate(0.4).Scale(0.5)), at.Add(way), 1.5+width/7, forks-1, tips)
	}
	return tips
}

func (p *painter) spray(at geom.Vec2, flowers int, spread float32) {
	for range flowers {
		place := at.Add(vec(p.random.Range(0, spread), 0).Rotate(p.random.Range(0, 2*fmath.Pi)))
		p.paint(place.X, place.Y, sprite.Sprite{Image: blossomImage, Width: p.random.Range(5, 11), Z: p.z()},
			sprite.Tint{Color: hex(0xc86890).Lerp(hex(0xffdce4), p.random.Float32())}, transform.Rotation{Angle: p.random.Range(0, 2)})
	}
}
