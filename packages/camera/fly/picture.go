package fly

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// eased holds the part of the last tick's turn that came from keys, sticks and fingers. The picture blends that part alone.
type eased struct {
	From geom3.Quat `doc:"The rotation after the mouse's part."`
	To   geom3.Quat `doc:"The rotation after all of it."`
}

type seen struct {
	Entity   archetypes.Entity
	Camera   *Camera               `weft:"read"`
	Rotation *transform3d.Rotation `weft:"read"`
	Eased    *eased                `weft:"read"`
	Parent   *transform.Parent     `weft:"read,optional"`
}

// A swivel turns where entities are drawn.
type swivel struct {
	poses    transform3d.Blended
	drawn    *archetypes.Accessor[transform3d.Drawn]
	children *archetypes.Sources[transform.Parent]
}

func (s *swivel) Bind(scope *archetypes.Scope) {
	s.poses.Bind(scope)
	s.drawn, s.children = archetypes.NewAccessor[transform3d.Drawn](scope), archetypes.NewSources[transform.Parent](scope)
}

// turnPicture draws each camera as the next tick will have turned it, if the mouse moves no further.
func turnPicture(m mouse, frame core.Frame, pace core.Pace, cameras *archetypes.Rows[seen], s *swivel) {
	for c := range cameras.All() {
		blended, _ := s.poses.Of(c.Entity)
		var by geom3.Quat
		// A turn that the game made is blended as any other.
		if !c.Camera.Off && !pace.Paused && c.Eased.To == geom3.Quat(*c.Rotation) {
			facing := turned(c.Eased.From.Slerp(c.Eased.To, frame.Blend), c.Camera.byMouse(look{m.pending}))
			if c.Parent != nil {
				above, _ := s.poses.Of(c.Parent.Entity)
				facing = above.Rotation.Mul(facing)
			}
			by = facing.Mul(blended.Rotation.Inverse())
		}
		s.turn(c.Entity, blended.Position, by)
	}
}

// turn takes descendants along, so that what the player holds does not swim.
func (s *swivel) turn(e archetypes.Entity, about geom3.Point, by geom3.Quat) {
	if before, ok := s.drawn.Get(e); ok {
		p, _ := s.poses.Placement(e)
		p.Position = about.Add(by.Rotate(p.Position.Sub(about)))
		for i, axis := range p.Basis {
			p.Basis[i] = by.Rotate(axis)
		}
		if p != before.Placement {
			_ = s.drawn.Set(e, transform3d.Drawn{Placement: p}) // It has just been read.
		}
	}
	for child := range s.children.Of(e) {
		s.turn(child, about, by)
	}
}
