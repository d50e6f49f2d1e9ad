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

// blend returns a node's own pose as a frame shows it, and whether it is on its way from another.
func (p *previous) blend(n *node, t float32) (pose Pose, moving bool) {
	pose = n.pose()
	if p == nil || !p.known || p.parent != n.parent() || p.pose == pose || !p.pose.Position.Finite() || !p.pose.Scale.Finite() {
		return pose, false
	}
	if t < 1 {
		pose.Position, pose.Scale = pose.Position.Lerp(p.pose.Position, 1-t), pose.Scale.Lerp(p.pose.Scale, 1-t)
		if pose.Rotation != p.pose.Rotation {
			pose.Rotation = p.pose.Rotation.Slerp(pose.Rotation, t)
		}
	}
	return pose, true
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

func (s *Shown) apply(pose *Pose) {
	if s.UsePosition {
		pose.Position = s.Position
	}
	if s.UseRotation {
		pose.Rotation = s.Rotation.Normalize()
	}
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
				n := nodeAt(i, c.Position, c.Rotation, c.Scale, c.Parent)
				c.Previous[i] = previous{n.pose(), n.parent(), true}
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
	pose, _ = row.Previous.blend(&n, b.frame.Blend)
	if row.Shown != nil {
		row.Shown.apply(&pose)
	}
	return pose, n.parent(), ok
}
