package transform

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// PreviousPosition is presentation data that comes with every [Position]: its value before the last tick, or NaN if the
// entity is new or was teleported. It is for renderers that blend whole columns; other code uses [Blended].
type PreviousPosition geom.Vec2

// PreviousRotation is to [Rotation] what [PreviousPosition] is to Position.
type PreviousRotation Rotation

// PreviousScale is to [Scale] what [PreviousPosition] is to Position.
type PreviousScale geom.Vec2

// previousParent tells whether the previous values are relative to the present parent.
type previousParent Parent

func nan() float32 { return float32(math.NaN()) }

// history pairs a component with its previous value, in the chunks where the two may differ.
type history[T, Previous any] struct {
	Current  []T `weft:"read"`
	Previous []Previous
	Disabled []archetypes.Disabled `weft:"optional"`
	_        archetypes.Changed[T]
	// Presentation entities move in frames, not ticks, so they are never blended.
	_ archetypes.Without[archetypes.Presentation]
}

func remember(
	positions *archetypes.Query[history[Position, PreviousPosition]],
	rotations *archetypes.Query[history[Rotation, PreviousRotation]],
	scales *archetypes.Query[history[Scale, PreviousScale]],
	parents *archetypes.Query[history[Parent, previousParent]],
) {
	rememberVectors(positions, copyVectors[Position, PreviousPosition])
	rememberVectors(scales, copyVectors[Scale, PreviousScale])
	for c := range rotations.Chunks() {
		previous := c.Previous[:len(c.Current)]
		for i, rotation := range c.Current {
			previous[i] = PreviousRotation(rotation)
		}
	}
	for c := range parents.Chunks() {
		for i, parent := range c.Current {
			c.Previous[i] = previousParent(parent)
		}
	}
}

// manyRows is where copying takes long enough to pay for waking other cores.
const manyRows = 250_000

// rememberVectors is given its body, since naming a generic function inside another would allocate.
func rememberVectors[V any](q *archetypes.Query[V], body func(V, struct{})) {
	if q.Count() >= manyRows {
		archetypes.Parallel(q, struct{}{}, body)
		return
	}
	for c := range q.Chunks() {
		body(c, struct{}{})
	}
}

func copyVectors[T, Previous geom.Vector](c history[T, Previous], _ struct{}) {
	copy(geom.Vectors(c.Previous), geom.Vectors(c.Current))
}

type pastRow struct {
	Position *PreviousPosition    `weft:"optional"`
	Rotation *PreviousRotation    `weft:"optional"`
	Scale    *PreviousScale       `weft:"optional"`
	Disabled *archetypes.Disabled `weft:"optional"`

	Presentation *archetypes.Presentation `weft:"optional"`
}

// forget stops an entity that leaves its parent from being blended out of its parent's space.
func forget(e archetypes.Entity, _ Parent, past *archetypes.Rows[pastRow], c *archetypes.Commands) {
	row, _ := past.Get(e)
	if row.Presentation != nil {
		// Only a simulated entity loses Drawn with its Parent, and one that stayed would never move again.
		archetypes.Remove[Drawn](c, e)
	}
	if row.Position != nil {
		row.Position.X = nan()
	}
	if row.Rotation != nil {
		row.Rotation.Angle = nan()
	}
	if row.Scale != nil {
		row.Scale.X = nan()
	}
}

// Blended is the PreRender parameter that gives entities' poses in the world as this frame shows them:
// between the last two ticks.
type Blended struct {
	nodes *archetypes.Rows[blendedNode]
	frame *core.Frame
}

type blendedNode struct {
	Position         *Position            `weft:"read,optional"`
	Rotation         *Rotation            `weft:"read,optional"`
	Scale            *Scale               `weft:"read,optional"`
	Parent           *Parent              `weft:"read,optional"`
	PreviousPosition *PreviousPosition    `weft:"read,optional"`
	PreviousRotation *PreviousRotation    `weft:"read,optional"`
	PreviousScale    *PreviousScale       `weft:"read,optional"`
	PreviousParent   *previousParent      `weft:"read,optional"`
	Disabled         *archetypes.Disabled `weft:"optional"`
}

// Bind implements [archetypes.Binder].
func (b *Blended) Bind(s *archetypes.Scope) {
	b.nodes, b.frame = archetypes.NewRows[blendedNode](s), archetypes.ReadResource[core.Frame](s)
}

// Of is [Global.Of] for this frame.
func (b *Blended) Of(e archetypes.Entity) (Pose, bool) {
	n, ok := b.nodes.Get(e)
	if !ok {
		return identity(), false
	}
	pose := n.pose(b.frame.Blend)
	if n.Parent == nil || n.Parent.Entity == 0 {
		return pose, true
	}
	above, _ := b.Of(n.Parent.Entity)
	return above.Child(pose), true
}

func (n *blendedNode) pose(blend float32) Pose {
	pose := node{Position: n.Position, Rotation: n.Rotation, Scale: n.Scale}.pose()
	if blend >= 1 || n.Parent != nil && n.Parent.Entity != n.PreviousParent.Entity {
		return pose
	}
	if n.Position != nil {
		pose.Position = blendVector(geom.Vec2(*n.PreviousPosition), pose.Position, blend)
	}
	if n.Rotation != nil && fmath.Finite(n.PreviousRotation.Angle) {
		pose.Angle -= float32(fmath.WrapAngle(pose.Angle-n.PreviousRotation.Angle) * (1 - blend))
	}
	if n.Scale != nil {
		pose.Scale = blendVector(geom.Vec2(*n.PreviousScale), pose.Scale, blend)
	}
	return pose
}

// blendVector gives exactly current for something that has not moved, so that it does not count as changed.
func blendVector(previous, current geom.Vec2, blend float32) geom.Vec2 {
	if !fmath.Finite(previous.X + previous.Y) {
		return current
	}
	return current.Sub(current.Sub(previous).Scale(1 - blend))
}
