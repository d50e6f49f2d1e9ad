package onscreen

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// The least sizes, in the interface's units.
const stickSize, buttonSize = 140, 76

// idleFade lets the game show through a control that no finger is on.
const idleFade = 0.35

type row[T any] struct {
	Entity  archetypes.Entity
	Control *T `weft:"read"`
}

// draw gives each control nodes of its own, so that it can be simulated and they presentation.
func (p *pad) draw(sticks *archetypes.Rows[row[Stick]], buttons *archetypes.Rows[row[Button]], live input.Live, widgets *ui.Widgets, commands *archetypes.Commands) {
	for s := range sticks.All() {
		p.keep(control{entity: s.Entity, right: s.Control.Right}, widgets, commands)
	}
	for b := range buttons.All() {
		button := b.Control.Button
		if button.Device() != input.Gamepad {
			button = input.GamepadSouth
		}
		p.keep(control{entity: b.Entity, button: button, text: cmp.Or(b.Control.Text, live.Label(button))}, widgets, commands)
	}
	p.controls = slices.DeleteFunc(p.controls, func(c *control) bool {
		rect, shown := widgets.Rect(c.face)
		if gone := !c.seen; gone || !shown {
			p.stale, c.radius, c.seen = p.stale || c.held, 0, false
			if gone && widgets.Node(c.face) != nil {
				commands.Despawn(c.face)
			}
			return gone
		}
		c.center, c.radius, c.seen = rect.Center(), min(rect.Size().X, rect.Size().Y)/2, false
		if node := widgets.Node(c.face); node != nil {
			if node.Fade = idleFade; c.held {
				node.Fade = 0
			}
		}
		if node := widgets.Node(c.knob); node != nil {
			node.Offset = geom.Vec2{X: c.lean.X, Y: -c.lean.Y}.Scale(travel * c.radius / widgets.Scale())
		}
		return false
	})
}

func (p *pad) keep(want control, widgets *ui.Widgets, commands *archetypes.Commands) {
	for _, c := range p.controls {
		// A restore can bring an entity back without what was below it.
		if c.entity == want.entity && c.button == want.button && c.right == want.right && c.text == want.text && widgets.Node(c.face) != nil {
			c.seen = true
			return
		}
	}
	c := new(want)
	c.seen, p.controls = true, append(p.controls, c)
	face := ui.Node{Style: "touchPad", MinWidth: stickSize, MinHeight: stickSize, Grow: 1, Fade: idleFade, PassThrough: true}
	if c.button != input.NoButton {
		face.MinWidth, face.MinHeight, face.Justify, face.Align = buttonSize, buttonSize, ui.Center, ui.Center
	}
	c.face = commands.Spawn(archetypes.Presentation{}, face, transform.Parent{Entity: c.entity})
	if inside := (transform.Parent{Entity: c.face}); c.button == input.NoButton {
		c.knob = commands.Spawn(archetypes.Presentation{}, inside, ui.Node{Style: "touchKnob", Anchor: ui.AnchorCenter, Width: ui.Percent(44), Height: ui.Percent(44)})
	} else {
		commands.Spawn(archetypes.Presentation{}, inside, ui.Node{Style: "heading"}, ui.Label{Text: c.text, NoWrap: true})
	}
}
