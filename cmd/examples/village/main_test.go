package main

import (
	"image"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/examples/village/sheet"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func TestTheHeroTurnsAndGoesBehindATree(t *testing.T) {
	g := rendertest.Start(t, "96x96", village{})
	// The staff's gem is 3 pixels of art each way, from 5 to the right of the feet and 17 above them. The camera looks
	// 12 above the feet, and magnifies by 3.
	gem := render.RGB(0x8f, 0xf0, 0xff)
	expectGem := func(want image.Rectangle) {
		t.Helper()
		if got, _ := g.Shot().Find(gem); got != want {
			t.Errorf("the gem is at %v, want %v", got, want)
		}
	}
	expectGem(image.Rect(63, 33, 72, 42))

	live := archetypes.Resource[input.Live](g.World())
	live.Press(input.KeyLeft)
	if err := g.Step(8); err != nil {
		t.Fatal(err)
	}
	live.Release(input.KeyLeft)
	if err := g.Step(1); err != nil {
		t.Fatal(err)
	}
	expectGem(image.Rect(24, 33, 33, 42))

	// The staff has a higher Z than the tree, but its group stands further back.
	g.World().Spawn(transform.Position{X: -14, Y: -4}, standing(sheet.Trees.At(0)))
	expectGem(image.Rectangle{})
}
