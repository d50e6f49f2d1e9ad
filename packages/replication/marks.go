package replication

import (
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
)

// Replicated makes a server send an entity to its clients: its transform, its name, its [Owner], whether it is disabled,
// and its flagged fields. A client's copy gets this component last, so an observer of it sees the whole entity.
//
// A child goes to the clients that have its parent, which must be replicated too.
type Replicated struct {
	To Audience `doc:"Which clients get the entity. Its owner always does."`
}

// An Audience says which clients get an entity.
type Audience uint8

const (
	// Everyone is every client.
	Everyone Audience = iota
	// Near is the clients with a [Viewer] in range. For a child, or an entity with no position, it is the same as Everyone.
	Near
	// OwnerOnly is the client that the entity's own [Owner] names.
	OwnerOnly
)

// Names returns each audience's name in files and scripts.
func (Audience) Names() []string { return []string{"everyone", "near", "ownerOnly"} }

// Owner gives an entity to a client. The entity is despawned in the tick after that client has [Left],
// or after it is given to one that has left already.
type Owner struct {
	Client network.Member `doc:"The client, as it knows itself from its session."`
	Stays  bool           `doc:"When the client leaves, the entity loses this component and lives on."`
}

// A Viewer on a server's entity that has an [Owner] shows that client the entities that are [Near]. One comes by the time
// that it is within the radius, and goes by the time that it is a quarter further away. A client can have several viewers.
// One that is the child of a Near entity sees that entity from any distance.
type Viewer struct {
	Radius float32 `weft:"min=0" doc:"How far it sees; zero means 1,000."`
}

// Flag marks fields of T as the tag `weft:"replicated"` does, by their names in files. With no names it marks all of T.
// It is for a tag, a type that is no struct, and a type of another package. T is a registered component, resource or event.
func Flag[T any](r *core.Registrar, fields ...string) {
	h := core.Needed[Traffic](r).hub.(*hub)
	h.flagged = append(h.flagged, flagged{reflect.TypeFor[T](), fields})
}

type flagged struct {
	typ    reflect.Type
	fields []string
}
