package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/states"
)

// Screen is where the player is.
type Screen uint8

// The screens.
const (
	Title Screen = iota
	Playing
	Won
	Lost
)

// Names lets files write a screen by name.
func (Screen) Names() []string { return []string{"title", "playing", "won", "lost"} }

var road = []geom.Vec2{{X: -520, Y: 120}, {X: -200, Y: 120}, {X: -200, Y: -160}, {X: 120, Y: -160}, {X: 120, Y: 80}, {X: 520, Y: 80}}

func registerField(r *core.Registrar) {
	states.Register(r, Title)
	r.System(phases.Startup, layOut)
}

func layOut(c *archetypes.Commands, look *render.Settings) {
	look.Background = render.RGB(34, 58, 44)
	c.Spawn(render.Camera{Height: 540})
	c.Spawn(shapes.Line{Points: road, Width: 40, Join: shapes.RoundJoin, Color: render.RGB(128, 108, 76), Z: -1})
	c.Spawn(ui.Show("menu.gui"))
}
