package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Carried makes its entity follow the pointer.
type Carried struct {
	Home geom.Vec2 `doc:"Where it goes while there is no pointer."`
}

func (p *painter) carriedLantern() {
	home := vec(262, -196)
	p.paint(0, 0, shapes.Path{Data: "M300-268V-204Q298-186 262-196", Stroke: shapes.Paint{Color: timber}, Width: 4, Cap: shapes.RoundCap, Z: p.z()})
	hand := p.spawn(home.X, home.Y, Carried{Home: home})
	p.lantern(0, 0, 8, 30, cream, 170, under(hand))
}

type carried struct {
	Carried  *Carried `weft:"read"`
	Position *transform.Position
}

func carry(t core.Time, in input.State, rows *archetypes.Rows[carried]) {
	for r := range rows.All() {
		goal := r.Carried.Home
		if in.HasPointer {
			goal = in.Pointer
		}
		*r.Position = transform.Position(geom.Vec2(*r.Position).Lerp(goal, 10*t.Delta))
	}
}
