package transform3d

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
)

// Position is where an entity is, in metres. Y is up. It converts to and from [geom3.Point].
type Position geom3.Point

// Rotation is how an entity is turned. It converts to and from [geom3.Quat], and its zero is no turn.
type Rotation geom3.Quat

// Scale stretches an entity along its own axes. A negative factor mirrors it, and zero shrinks it to nothing.
type Scale geom3.Vec3

// Teleport queues a move that no frame shows on its way, unlike a write to [Position], which is blended.
// It sends transform.Teleported.
func Teleport(c *archetypes.Commands, e archetypes.Entity, to Position) {
	archetypes.Add(c, e, to)
	archetypes.Set(c, e, previous{})
	archetypes.Send(c, transform.Teleported{Entity: e})
}
