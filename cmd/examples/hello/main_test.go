package main

import (
	"image"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

func TestTheSquareWalksRight(t *testing.T) {
	g := rendertest.Start(t, "200x100", game{})
	archetypes.Resource[input.Live](g.World()).Press(input.KeyRight)
	if err := g.Step(10); err != nil {
		t.Fatal(err)
	}
	g.Shot().ExpectOnly(image.Rect(126, 26, 174, 74), render.RGB(255, 128, 0))
}
