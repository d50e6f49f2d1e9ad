package transform

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
)

// Position is where an entity is. Y is up. It converts to and from [geom.Vec2].
type Position geom.Vec2

// Rotation is how an entity is turned.
type Rotation struct {
	Angle float32 `doc:"Radians, counter-clockwise."`
}

// Scale stretches an entity along its own axes. A negative factor mirrors it, and zero shrinks it to nothing.
type Scale geom.Vec2

// Parent makes an entity a child, which moves with its parent and is despawned with it. It is a relation:
// views can only read it, and archetypes.Sources of Parent lists an entity's children.
// A link that would make a cycle, or a hierarchy deeper than [archetypes.MaxDepth], is refused.
type Parent struct {
	Entity archetypes.Entity `doc:"The parent, or none."`
}

// Teleport queues a move that no frame shows on its way, unlike a write to [Position], which is blended.
func Teleport(c *archetypes.Commands, e archetypes.Entity, to Position) {
	archetypes.Add(c, e, to)
	archetypes.Set(c, e, PreviousPosition{X: nan(), Y: nan()})
	archetypes.Send(c, Teleported{e})
}

// Teleported is the presentation event that each [Teleport] sends, for what follows an entity from frame to frame, as a trail does.
type Teleported struct {
	Entity archetypes.Entity `doc:"The entity that was moved."`
}
