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
		Package: wick{},
		Buttons: []input.Button{
			input.KeyRight, input.KeyRight, input.KeyRight, input.KeySpace, input.KeySpace, input.KeySpace,
			input.KeyLeft, input.KeyUp, input.KeyDown, input.KeyR, input.KeyEnter, input.KeyEscape, input.MouseLeft,
		},
		Steer: func(w *archetypes.World, random *core.Rand) {
			if s := archetypes.Resource[screens](w); s.Current != Loading && random.Chance(0.7) {
				archetypes.Resource[Journey](w).Level = Level(random.IntN(int(Peaks) + 1))
				s.Go(Loading)
			}
		},
	})
}
