package transform3d

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
)

// Global is the system parameter that gives entities' poses in the world. It works them out when asked,
// so they are never a tick behind. Several goroutines can use one at once.
type Global struct{ nodes *archetypes.Rows[node] }

type node struct {
	Position *Position            `weft:"read,optional"`
	Rotation *Rotation            `weft:"read,optional"`
	Scale    *Scale               `weft:"read,optional"`
	Parent   *transform.Parent    `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"optional"`
}

// NewGlobal returns a [Global] for use outside a system.
func NewGlobal(from archetypes.Source) *Global { return &Global{archetypes.NewRows[node](from)} }

// Bind implements [archetypes.Binder].
func (g *Global) Bind(s *archetypes.Scope) { *g = *NewGlobal(s) }

// Of returns an entity's pose in the world, in time proportional to its depth. It reports false if e is not alive.
// A child's pose loses any shear, and has any mirror in its scale along X.
func (g *Global) Of(e archetypes.Entity) (Pose, bool) {
	n, ok := g.nodes.Get(e)
	if n.parent() == 0 {
		return n.pose(), ok
	}
	placement, _ := g.Placement(e)
	return placement.pose(), true
}

// Placement is [Global.Of] as a matrix, which loses nothing.
func (g *Global) Placement(e archetypes.Entity) (Placement, bool) {
	n, ok := g.nodes.Get(e)
	if n.parent() == 0 {
		return n.pose().Placement(), ok
	}
	above, _ := g.Placement(n.parent())
	return above.child(n.pose().Placement()), true
}

func (n *node) parent() archetypes.Entity {
	if n.Parent == nil {
		return 0
	}
	return n.Parent.Entity
}

func (n *node) pose() Pose {
	pose := identity()
	if n.Position != nil {
		pose.Position = geom3.Point(*n.Position)
	}
	if n.Rotation != nil {
		pose.Rotation = geom3.Quat(*n.Rotation).Normalize()
	}
	if n.Scale != nil {
		pose.Scale = geom3.Vec3(*n.Scale)
	}
	return pose
}

// partsAt returns the pose in one row of columns, of which all but the first can be nil. The parts are kept apart, since the
// compiler copies a whole Pose through memory, which takes longer than all the sums that place it.
func partsAt(i int, positions []Position, rotations []Rotation, scales []Scale) (geom3.Point, geom3.Quat, geom3.Vec3) {
	turn, scale := geom3.Quat{W: 1}, geom3.Vec3{X: 1, Y: 1, Z: 1}
	if rotations != nil {
		turn = geom3.Quat(rotations[i]).Normalize()
	}
	if scales != nil {
		scale = geom3.Vec3(scales[i])
	}
	return geom3.Point(positions[i]), turn, scale
}
