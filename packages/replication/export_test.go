package replication

import "github.com/weft-engine/weft/archetypes"

// Plug gives a game another line than its link's.
func Plug(w *archetypes.World, l line) { archetypes.Resource[Traffic](w).hub.(*hub).standIn = l }

// Hello returns the game's first message.
func Hello(w *archetypes.World) []byte { return archetypes.Resource[Traffic](w).hub.(*hub).hello }

// Copies returns a client's copy of each of the server's entities.
func Copies(w *archetypes.World) map[archetypes.Entity]archetypes.Entity {
	return archetypes.Resource[Traffic](w).hub.(*hub).client.replicas.locals
}
