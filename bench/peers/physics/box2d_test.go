package physics_test

import (
	"testing"

	"github.com/ByteArena/box2d"
	"github.com/weft-engine/weft/bench"
	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core/geom"
)

func vec(v geom.Vec2) box2d.B2Vec2 { return box2d.MakeB2Vec2(float64(v.X), float64(v.Y)) }

// A peer is a scene in ByteArena/box2d.
type peer struct {
	world  box2d.B2World
	bodies []*box2d.B2Body
}

func newPeer(solids scene.Solids) *peer {
	p := &peer{world: box2d.MakeB2World(vec(geom.Vec2{Y: scene.Gravity}))}
	p.world.SetAllowSleeping(false)
	for _, s := range solids {
		if s.Radius > 0 {
			circle := box2d.MakeB2CircleShape()
			circle.M_radius = float64(s.Radius)
			p.add(s, &circle)
		} else {
			box := box2d.MakeB2PolygonShape()
			box.SetAsBox(float64(s.Size.X)/2, float64(s.Size.Y)/2)
			p.add(s, &box)
		}
	}
	return p
}

func (p *peer) add(s scene.Solid, shape box2d.B2ShapeInterface) *box2d.B2Body {
	def, fixture := box2d.MakeB2BodyDef(), box2d.MakeB2FixtureDef()
	if def.Position, def.Angle, def.LinearVelocity = vec(s.At), float64(s.Angle), vec(s.Velocity); !s.Static {
		def.Type = box2d.B2BodyType.B2_dynamicBody
	}
	fixture.Shape, fixture.Density, fixture.Friction, fixture.Restitution = shape, 1, scene.Friction, float64(s.Bounce)
	body := p.world.CreateBody(&def)
	body.CreateFixtureFromDef(&fixture)
	p.bodies = append(p.bodies, body)
	return body
}

func (p *peer) step() { p.world.Step(1.0/60, 8, 3) }

func BenchmarkPhysics(b *testing.B) {
	b.Run("pyramid", func(b *testing.B) { compare(b, scene.Pyramid(100)) })
	b.Run("circles", func(b *testing.B) { compare(b, scene.Circles()) })
}

func compare(b *testing.B, solids scene.Solids) {
	means := bench.InTurns(b, bench.Simulated(solids, 1), func(*testing.B) func() { return newPeer(solids).step })
	b.ReportMetric(means[1]/means[0], "x-faster")
	b.ReportMetric(means[0], "weft-ms/step")
	b.ReportMetric(means[1], "bytearena-ms/step")
}
