package transform3d

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
)

// previous is an entity's pose before the last tick. Its zero is for one that is new or was teleported.
type previous struct {
	pose   Pose
	parent archetypes.Entity
	known  bool
}

// blend returns the parts of an entity's own pose as a frame shows them, and whether it is on its way from another.
func (p *previous) blend(
	position geom3.Point, turn geom3.Quat, scale geom3.Vec3, parent archetypes.Entity, t float32,
) (geom3.Point, geom3.Quat, geom3.Vec3, bool) {
	if p == nil || !p.known || p.parent != parent {
		return position, turn, scale, false
	}
	was := &p.pose
	turned, scaled := was.Rotation != turn, was.Scale != scale
	if !turned && !scaled && was.Position == position || !was.Position.Finite() || scaled && !was.Scale.Finite() {
		return position, turn, scale, false
	}
	if t < 1 {
		if position = position.Lerp(was.Position, 1-t); scaled {
			scale = scale.Lerp(was.Scale, 1-t)
		}
		if turned {
			turn = was.Rotation.Slerp(turn, t)
		}
	}
	return position, turn, scale, true
}

// Shown is presentation data that replaces part of an entity's own pose in what is drawn, for its children too. It is for
// what must move with every frame and not only with ticks, as mouse-look must. A simulated entity gets it through a
// component that requires it.
type Shown struct {
	Position    geom3.Point `doc:"Relative to the parent."`
	Rotation    geom3.Quat  `doc:"Relative to the parent."`
	UsePosition bool        `doc:"Whether the position is shown."`
	UseRotation bool        `doc:"Whether the rotation is shown."`
}

func (s *Shown) apply(position geom3.Point, turn geom3.Quat) (geom3.Point, geom3.Quat) {
	if s.UsePosition {
		position = s.Position
	}
	if s.UseRotation {
		turn = s.Rotation.Normalize()
	}
	return position, turn
}

type history struct {
	Previous []previous            `weft:"quiet"`
	Position []Position            `weft:"read"`
	Rotation []Rotation            `weft:"read,optional"`
	Scale    []Scale               `weft:"read,optional"`
	Parent   []transform.Parent    `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"optional"`

	Moved      archetypes.Changes[Position]
	Turned     archetypes.Changes[Rotation]
	Scaled     archetypes.Changes[Scale]
	Reparented archetypes.Changes[transform.Parent]
	// Presentation entities move in frames, not ticks, so they are never blended.
	_ archetypes.Without[archetypes.Presentation]
}

func remember(q *archetypes.Query[history]) {
	for c := range q.Chunks() {
		if c.Moved.In(0) || c.Turned.In(0) || c.Scaled.In(0) || c.Reparented.In(0) {
			for i := range c.Previous {
				to := &c.Previous[i]
				to.pose.Position, to.pose.Rotation, to.pose.Scale = partsAt(i, c.Position, c.Rotation, c.Scale)
				if to.parent, to.known = 0, true; c.Parent != nil {
					to.parent = c.Parent[i].Entity
				}
			}
		}
	}
}

// Blended is the PreRender parameter that gives entities' poses in the world as this frame shows them:
// between the last two ticks.
type Blended struct {
	nodes *archetypes.Rows[blendedNode]
	frame *core.Frame
}

type blendedNode struct {
	Position *Position            `weft:"read,optional"`
	Rotation *Rotation            `weft:"read,optional"`
	Scale    *Scale               `weft:"read,optional"`
	Parent   *transform.Parent    `weft:"read,optional"`
	Previous *previous            `weft:"read,optional"`
	Shown    *Shown               `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"optional"`
}

// Bind implements [archetypes.Binder].
func (b *Blended) Bind(s *archetypes.Scope) {
	b.nodes, b.frame = archetypes.NewRows[blendedNode](s), archetypes.ReadResource[core.Frame](s)
}

// Of is [Global.Of] for this frame.
func (b *Blended) Of(e archetypes.Entity) (Pose, bool) {
	pose, parent, ok := b.local(e)
	if parent == 0 {
		return pose, ok
	}
	placement, _ := b.Placement(e)
	return placement.pose(), true
}

// Placement is [Global.Placement] for this frame.
func (b *Blended) Placement(e archetypes.Entity) (Placement, bool) {
	pose, parent, ok := b.local(e)
	if parent == 0 {
		return pose.Placement(), ok
	}
	above, _ := b.Placement(parent)
	return above.child(pose.Placement()), true
}

func (b *Blended) local(e archetypes.Entity) (pose Pose, parent archetypes.Entity, ok bool) {
	row, ok := b.nodes.Get(e)
	n := node{Position: row.Position, Rotation: row.Rotation, Scale: row.Scale, Parent: row.Parent}
	pose = n.pose()
	pose.Position, pose.Rotation, pose.Scale, _ = row.Previous.blend(pose.Position, pose.Rotation, pose.Scale, n.parent(), b.frame.Blend)
	if row.Shown != nil {
		pose.Position, pose.Rotation = row.Shown.apply(pose.Position, pose.Rotation)
	}
	return pose, n.parent(), ok
}
