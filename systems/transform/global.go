package transform

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
)

// Global is the system parameter that gives entities' poses in the world. It works them out when asked,
// so they are never a tick behind. Several goroutines can use one at once.
type Global struct{ nodes *archetypes.Rows[node] }

type node struct {
	Position *Position            `weft:"read,optional"`
	Rotation *Rotation            `weft:"read,optional"`
	Scale    *Scale               `weft:"read,optional"`
	Parent   *Parent              `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"optional"`
}

// NewGlobal returns a [Global] for use outside a system.
func NewGlobal(from archetypes.Source) *Global { return &Global{archetypes.NewRows[node](from)} }

// Bind implements [archetypes.Binder].
func (g *Global) Bind(s *archetypes.Scope) { *g = *NewGlobal(s) }

// Of returns an entity's pose in the world, in time proportional to its depth. It reports false if e is not alive.
func (g *Global) Of(e archetypes.Entity) (Pose, bool) {
	n, ok := g.nodes.Get(e)
	if !ok {
		return identity(), false
	}
	pose := n.pose()
	if n.Parent == nil || n.Parent.Entity == 0 {
		return pose, true
	}
	above, _ := g.Of(n.Parent.Entity)
	return above.Child(pose), true
}

func (n node) pose() Pose {
	pose := identity()
	if n.Position != nil {
		pose.Position = geom.Vec2(*n.Position)
	}
	if n.Rotation != nil {
		pose.Angle = n.Rotation.Angle
	}
	if n.Scale != nil {
		pose.Scale = geom.Vec2(*n.Scale)
	}
	return pose
}
