package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/soak"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/input"
)

func TestSoak(t *testing.T) {
	soak.Run(t, soak.Game{
		Package: meadow{},
		Buttons: []input.Button{
			input.KeyW, input.KeyW, input.KeyW, input.KeyW, input.KeyA, input.KeyD, input.KeySpace, input.KeyF, input.Key2, input.Key3,
			input.KeyQ, input.KeyE, input.KeyX, input.KeyH, input.KeyTab, input.KeyDown, input.KeyEnter, input.KeyEscape, input.MouseLeft,
		},
		Steer: func(w *archetypes.World, _ *core.Rand) {
			if s := archetypes.Resource[screens](w); s.Current != Loading {
				s.Go(Playing)
			}
		},
	})
}
