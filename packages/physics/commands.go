package physics

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

type entityArgs struct {
	Entity archetypes.Entity `doc:"The entity."`
}

type pushArgs struct {
	Entity archetypes.Entity `doc:"A body, or one of its colliders."`
	X      float32           `doc:"To the right."`
	Y      float32           `doc:"Upwards."`
	Turn   float32           `doc:"Counter-clockwise."`
	At     *geom.Vec2        `doc:"The point of the world that it acts at. None is the centre of mass."`
}

func (a pushArgs) apply(f *Forces, impulse bool) {
	n := nudge{entity: a.Entity, linear: geom.Vec2{X: a.X, Y: a.Y}, impulse: impulse, placed: a.At != nil}
	if n.placed {
		n.point = *a.At
	}
	f.add(n)
	f.add(nudge{entity: a.Entity, angular: a.Turn, impulse: impulse})
}

type rayArgs struct {
	From geom.Vec2 `doc:"Where it starts."`
	To   geom.Vec2 `doc:"Where it ends."`
	Filter
}

type probeArgs struct {
	Shape  Collider    `doc:"The shape, of which only the form counts."`
	Points []geom.Vec2 `doc:"Its outline, if it needs one."`
}

type castArgs struct {
	probeArgs
	rayArgs
}

type pointArgs struct {
	At geom.Vec2 `doc:"A point of the world."`
	Filter
}

type overlapArgs struct {
	probeArgs
	pointArgs
}

func orNil(hit Hit, ok bool) *Hit {
	if !ok {
		return nil
	}
	return &hit
}

// check says why a shape would find nothing, which a script could not otherwise tell.
func (a probeArgs) check(s *Space) error {
	if s.Counts().Bodies == 0 {
		return nil
	}
	m := s.mould(&a.Shape)
	if _, err := m.appendPieces(nil, a.Points); err != nil {
		return fmt.Errorf("shape: %w", err)
	}
	return nil
}

func registerCommands(r *core.Registrar) {
	r.Command("push", "Applies a force and a torque to a body for one step.", func(a pushArgs, f *Forces) { a.apply(f, false) })
	r.Command("kick", "Applies an impulse and an angular impulse to a body.", func(a pushArgs, f *Forces) { a.apply(f, true) })
	r.Command("wake", "Wakes a body.", func(a entityArgs, f *Forces) { f.Wake(a.Entity) })

	r.Command("ray", "Returns the first collider on a line, or nothing.", func(a rayArgs, s *Space) *Hit { return orNil(s.Ray(a.From, a.To, a.Filter)) })
	r.Command("rayAll", "Returns every collider on a line, the nearest first.", func(a rayArgs, s *Space) []Hit {
		return s.RayAll([]Hit{}, a.From, a.To, a.Filter)
	})
	r.Command("cast", "Returns the first collider that a shape would meet on its way, or nothing.", func(a castArgs, s *Space) (*Hit, error) {
		return orNil(s.Cast(a.Shape, a.From, a.To, a.Filter, a.Points...)), a.check(s)
	})
	r.Command("at", "Returns the colliders that hold a point.", func(a pointArgs, s *Space) []archetypes.Entity {
		return s.At([]archetypes.Entity{}, a.At, a.Filter)
	})
	r.Command("overlapping", "Returns the colliders that a shape overlaps.", func(a overlapArgs, s *Space) ([]archetypes.Entity, error) {
		return s.Overlapping([]archetypes.Entity{}, a.Shape, a.At, a.Filter, a.Points...), a.check(s)
	})
	r.Command("touching", "Returns the contacts of a body or a collider.", func(a entityArgs, s *Space) []Contact {
		return s.Touching([]Contact{}, a.Entity)
	})
	r.Command("bodyInfo", "Returns a body's mass and centre, and whether it is asleep.", func(a entityArgs, s *Space) (BodyInfo, error) {
		info, ok := s.Body(a.Entity)
		return info, lacks(ok, a.Entity, "body")
	})
	r.Command("jointInfo", "Returns how a joint stands, and what it bears.", func(a entityArgs, s *Space) (JointInfo, error) {
		info, ok := s.Joint(a.Entity)
		return info, lacks(ok, a.Entity, "joint")
	})
	r.Command("counts", "Returns the size of the physical world.", func(_ struct{}, s *Space) Counts { return s.Counts() })
}

func lacks(ok bool, e archetypes.Entity, what string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("entity %v has no %s in the physical world", e, what)
}
