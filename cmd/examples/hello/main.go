// Hello is the smallest game: a square that the arrow keys move.
package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func main() { core.Main(window.Package{Title: "Hello"}, game{}) }

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "hello", Needs: []core.Package{sprite.Package{}, input.Package{}}}
}

func (game) Register(r *core.Registrar) {
	r.System(phases.Startup, func(c *archetypes.Commands) {
		c.Spawn(sprite.Sprite{Width: 48, Height: 48}, sprite.Tint{Color: render.RGB(255, 128, 0)})
	})
	r.System(phases.ScriptExec, walk)
}

type player struct{ Position *transform.Position }

func walk(t core.Time, in input.State, players *archetypes.Rows[player]) {
	if p, ok := players.Single(); ok {
		p.Position.X += 300 * t.Delta * in.Axis(input.KeyLeft, input.KeyRight)
		p.Position.Y += 300 * t.Delta * in.Axis(input.KeyDown, input.KeyUp)
	}
}
