package motion

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// Lifetime despawns its entity, at the end of PostPhysics in the tick that is nearest to its time.
type Lifetime struct {
	Seconds float32 `weft:"min=0" doc:"How long is left."`
}

type mortal struct {
	Entity   []archetypes.Entity
	Lifetime []Lifetime
}

func expire(t core.Time, q *archetypes.Query[mortal], commands *archetypes.Commands) {
	for c := range q.Chunks() {
		for i := range c.Lifetime {
			left := &c.Lifetime[i].Seconds
			if *left -= t.Delta; !(*left >= t.Delta/2) {
				commands.Despawn(c.Entity[i])
			}
		}
	}
}
