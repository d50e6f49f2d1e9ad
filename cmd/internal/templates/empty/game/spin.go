package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

// Spin is a component. Scenes know it as "game.Spin".
type Spin struct {
	Speed float32 `doc:"In radians a second, counter-clockwise."`
}

// spinner is a view: the components that an entity must have for a system to see it.
type spinner struct {
	Spin     *Spin `weft:"read"`
	Rotation *transform.Rotation
}

// spin is a system. It runs 60 times a second, and its parameters say what it touches.
func spin(t core.Time, spinners *archetypes.Rows[spinner]) {
	for s := range spinners.All() {
		s.Rotation.Angle += float32(s.Spin.Speed * t.Delta)
	}
}
