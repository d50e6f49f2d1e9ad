package motion

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// Follow moves its entity towards another, once everything else has moved. With neither a lag nor a speed, it keeps up exactly.
// It stands still while the target is not alive.
type Follow struct {
	Target   archetypes.Entity `doc:"Whom to follow."`
	Offset   geom.Vec2         `doc:"The place to go to, from the target, in the world."`
	Distance float32           `weft:"min=0" doc:"How near to that is near enough."`
	Lag      float32           `weft:"min=0" doc:"The seconds in which it makes up 63% of the way."`
	MaxSpeed float32           `weft:"min=0" doc:"In units a second; zero is no limit."`
}

// LookAt turns its entity's right side towards another, or with no target, towards a point. It keeps its angle while the
// target is not alive.
type LookAt struct {
	Target   archetypes.Entity `doc:"Whom to face."`
	Point    geom.Vec2         `doc:"The point of the world to face, or with a target, the offset from that."`
	Angle    float32           `doc:"Added to the result, for art that does not point right."`
	MaxSpeed float32           `weft:"min=0" doc:"In radians a second; zero is no limit."`
}

// places turns what is wanted in the world into an entity's own values.
type places struct {
	global  transform.Global
	parents *archetypes.Reader[transform.Parent]
}

func (p *places) Bind(s *archetypes.Scope) {
	p.global.Bind(s)
	p.parents = archetypes.NewReader[transform.Parent](s)
}

func (p *places) around(e archetypes.Entity) (transform.Pose, bool) {
	if parent, _ := p.parents.Get(e); parent.Entity != 0 {
		return p.global.Of(parent.Entity)
	}
	return transform.Pose{}, false
}

func (p *places) position(e archetypes.Entity, world geom.Vec2) transform.Position {
	if around, ok := p.around(e); ok {
		if world = around.Local(world); !fmath.Finite(world.X + world.Y) {
			return transform.Position{}
		}
	}
	return transform.Position(world)
}

func (p *places) angle(e archetypes.Entity, world float32) float32 {
	around, ok := p.around(e)
	if !ok {
		return world
	}
	// Under a mirror an entity's right side points where its parent's scale takes it.
	direction := geom.Vec2{X: 1}.Rotate(world - around.Angle)
	if around.Scale.X < 0 {
		direction.X = -direction.X
	}
	if around.Scale.Y < 0 {
		direction.Y = -direction.Y
	}
	return direction.Angle()
}

type pursuer struct {
	Entity   archetypes.Entity
	Follow   *Follow `weft:"read"`
	Position *transform.Position
}

type looker struct {
	Entity   archetypes.Entity
	LookAt   *LookAt `weft:"read"`
	Rotation *transform.Rotation
}

func pursue(t core.Time, pursuers *archetypes.Rows[pursuer], lookers *archetypes.Rows[looker], places *places) {
	var lag decay
	for p := range pursuers.All() {
		target, alive := places.global.Of(p.Follow.Target)
		own, _ := places.global.Of(p.Entity)
		way := target.Position.Add(p.Follow.Offset).Sub(own.Position)
		length := way.Length() - p.Follow.Distance
		if !alive || !(length > 0) || !fmath.Finite(length) {
			continue
		}
		if p.Follow.Lag > 0 {
			length = float32(length * (1 - lag.left(1/p.Follow.Lag, t.Delta)))
		}
		if p.Follow.MaxSpeed > 0 {
			length = min(length, float32(p.Follow.MaxSpeed*t.Delta))
		}
		*p.Position = places.position(p.Entity, own.Position.Add(way.Limit(length)))
	}
	for l := range lookers.All() {
		target, alive := places.global.Of(l.LookAt.Target)
		own, _ := places.global.Of(l.Entity)
		way := target.Position.Add(l.LookAt.Point).Sub(own.Position)
		if !alive && l.LookAt.Target != 0 || way == (geom.Vec2{}) || !fmath.Finite(way.X+way.Y) {
			continue
		}
		angle := fmath.WrapAngle(places.angle(l.Entity, way.Angle()) + l.LookAt.Angle)
		if most, turn := float32(l.LookAt.MaxSpeed*t.Delta), fmath.WrapAngle(angle-l.Rotation.Angle); most > 0 && fmath.Abs(turn) > most {
			angle = fmath.WrapAngle(l.Rotation.Angle + fmath.Clamp(turn, -most, most))
		}
		l.Rotation.Angle = angle
	}
}
