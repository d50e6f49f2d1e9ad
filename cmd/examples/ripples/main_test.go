package main

import (
	"bytes"
	"image"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func TestWavesLieBetweenTheFishAndThePads(t *testing.T) {
	g := rendertest.Start(t, "320x180", ripples{})
	// Two red squares, 20 pixels wide, meet in the middle: the left one under the water, and the right one over it.
	red := render.RGB(255, 0, 0)
	g.World().Spawn(transform.Position{X: -40}, sprite.Sprite{Width: 80, Height: 80, Z: waterZ - 0.5}, sprite.Tint{Color: red})
	g.World().Spawn(transform.Position{X: 40}, sprite.Sprite{Width: 80, Height: 80, Z: waterZ + 0.5}, sprite.Tint{Color: red})
	under, over := image.Rect(140, 80, 160, 100), image.Rect(160, 80, 180, 100)
	still := red.Lerp(render.Color{R: 0.01, G: 0.16, B: 0.2, A: 1}, 0.4)
	g.Shot().Expect(under, still, 2)

	archetypes.Resource[input.Live](g.World()).Press(input.MouseLeft)
	if err := g.Step(20); err != nil {
		t.Fatal(err)
	}
	splashed := g.Shot()
	splashed.ExpectOnly(over, red)
	if _, calm, _, _ := still.SRGB(); splashed.RGBAAt(158, 90).G == calm && splashed.RGBAAt(157, 90).G == calm {
		t.Error("a click in the middle left the water still")
	}

	g.Renderer.Close()
	if !bytes.Equal(g.Shot().Pix, splashed.Pix) {
		t.Error("a new device shows other waves than the one that drew every tick")
	}
}
