package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

// A Sign gives a hint while the hero is near.
type Sign struct {
	Hint string `doc:"The key of its message."`
}

// Buttons has the names of the buttons that the player has bound, for hints to mention.
type Buttons struct {
	Left, Right, Down, Jump, Rewind string `doc:"A button of that action."`
}

func addHints(r *core.Registrar) {
	core.Component[Sign](r, core.Doc("Gives a hint while the hero is near."))
	core.Resource(r, Buttons{}, core.Presentation(), core.Doc("The names of the buttons that the player has bound."))
	r.System(phases.PreRender, nameButtons)
	r.System(phases.PreRender, showHint, states.In(Playing))
}

func nameButtons(controls actions.Controls, live *input.Live, buttons *Buttons) {
	device, stick := input.Keyboard, 0
	if live.LastUsed != input.Keyboard {
		// The on-screen controls are a gamepad too, and have only the stick, which is each direction's second button.
		device, stick = input.Gamepad, 1
	}
	name := func(action string, index int) string {
		return live.Label(controls.Button(actions.Slot{Action: action, Device: device, Index: index}))
	}
	*buttons = Buttons{name("left", stick), name("right", stick), name("down", stick), name("jump", 0), name("rewind", 0)}
}

type sign struct {
	Sign     *Sign               `weft:"read"`
	Position *transform.Position `weft:"read"`
}

// A watched is the hero as PreRender sees it, which is only to read.
type watched struct {
	Hero     *Hero               `weft:"read"`
	Position *transform.Position `weft:"read"`
}

func showHint(frame core.Frame, heroes *archetypes.Rows[watched], signs *archetypes.Rows[sign], history rewind.History, widgets *ui.Widgets) {
	h, alive := heroes.Single()
	e := widgets.Find("hint")
	if !alive || e == 0 {
		return
	}
	key := ""
	for s := range signs.All() {
		if dx, dy := s.Position.X-h.Position.X, s.Position.Y-h.Position.Y; dx*dx+dy*dy < 56*56 {
			key = s.Sign.Hint
		}
	}
	if h.Hero.Mood == Out && !history.Rewinding {
		key = "signs.out"
	}
	node := widgets.Node(e)
	if node.Fade = approach(node.Fade, key == "", 6*frame.Delta); key != "" {
		widgets.Label(e).Key = key
	}
}
