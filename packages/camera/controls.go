package camera

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/systems/input"
)

// Controls is the PreRender parameter through which a camera reads the live keyboard and mouse. It does not need the input
// package, which would change the simulation.
type Controls struct{ live *input.Live }

// Bind implements [archetypes.Binder].
func (c *Controls) Bind(s *archetypes.Scope) {
	if archetypes.Resource[input.Live](s.World()) != nil {
		c.live = archetypes.ReadResource[input.Live](s)
	}
}

// State returns what the player has done since the last frame. In a game with no input, that is nothing.
func (c *Controls) State() input.State {
	if c.live == nil {
		return input.State{}
	}
	return c.live.State
}
