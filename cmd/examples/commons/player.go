package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type ownedRow struct {
	Entity   archetypes.Entity
	Walker   *Walker             `weft:"read"`
	Owner    *replication.Owner  `weft:"read"`
	Position *transform.Position `weft:"read"`
}

func own(s replication.Session, walkers *archetypes.Rows[ownedRow]) (ownedRow, bool) {
	for w := range walkers.All() {
		if w.Owner.Client == s.Self {
			return w, true
		}
	}
	return ownedRow{}, false
}

// A player turns keys, or the bot's wishes, into calls.
type player struct{ bot *bool }

func (p *player) play(
	t core.Time, in input.State, s replication.Session, walkers *archetypes.Rows[ownedRow], ripe *archetypes.Rows[berryRow],
	walk *replication.Remote[walkArgs], pick *replication.Remote[pickArgs], last *phases.Local[walkArgs],
) {
	me, ok := own(s, walkers)
	if !ok {
		return
	}
	berry, way := archetypes.Entity(0), geom.Vec2{X: radius}
	for b := range ripe.All() {
		// Each bot has a taste of its own, or all would follow one trail.
		if *p.bot && (int(b.Position.X)>>(s.Self%4))&1 == 0 {
			continue
		}
		if to := geom.Vec2(*b.Position).Sub(geom.Vec2(*me.Position)); to.LengthSquared() < way.LengthSquared() {
			berry, way = b.Entity, to
		}
	}
	heading := geom.Vec2{
		X: in.Axis(input.KeyA, input.KeyD) + in.Axis(input.KeyLeft, input.KeyRight),
		Y: in.Axis(input.KeyS, input.KeyW) + in.Axis(input.KeyDown, input.KeyUp),
	}
	picks := in.Pressed(input.KeySpace)
	if *p.bot {
		if t.Tick%6 != 0 {
			return
		} else if berry == 0 {
			way = geom.Vec2(*me.Position).Scale(-1)
		}
		heading, picks = way.Normalize(), true
	}
	if now := (walkArgs{me.Entity, fmath.Clamp(heading.X, -1, 1), fmath.Clamp(heading.Y, -1, 1)}); now != last.Value {
		walk.Call(now)
		last.Value = now
	}
	if picks && berry != 0 && way.Length() <= reach {
		pick.Call(pickArgs{me.Entity, berry})
	}
}
