package rebind

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
)

// A Button shows what is in a slot, and when it is activated, binds the next press to it.
type Button struct {
	actions.Slot
	Waiting    string `doc:"Shown while it waits. Empty is \"Press a key\", or for a gamepad \"Press a button\"."`
	WaitingKey string `doc:"A message of the string tables, shown in place of that."`
}

// A Prompt gives its label the value {button}: an action's first button on the device that the player last used.
type Prompt struct {
	Action string `doc:"The action's name."`
	Player int    `weft:"min=0,max=7" doc:"Whose; the first is 0."`
}

// value is what a label calls the button. As a value, a key such as { is never taken for markup.
const value = "button"

// unbound stands in an empty slot.
const unbound = "—"

func listen(notices *archetypes.Receiver[ui.Notice], buttons *archetypes.Reader[Button], controls *actions.Controls) {
	for _, n := range notices.Read() {
		if b, ok := buttons.Get(n.Entity); ok && n.Kind == ui.Activated {
			_ = controls.Listen(b.Slot) // check has reported a slot that there is not.
		}
	}
}

type labelled[T any] struct {
	Entity archetypes.Entity
	Widget *T        `weft:"read"`
	Label  *ui.Label `weft:"read"`
	_      archetypes.With[archetypes.Presentation]
}

func showButtons(buttons *archetypes.Rows[labelled[Button]], controls actions.Controls, live input.Live, widgets *ui.Widgets) {
	slot, listening := controls.Listening()
	for b := range buttons.All() {
		text, key := "{"+value+"}", ""
		if listening && slot == b.Widget.Slot {
			text, key = cmp.Or(b.Widget.Waiting, "Press a key"), b.Widget.WaitingKey
			if slot.Device == input.Gamepad {
				text = cmp.Or(b.Widget.Waiting, "Press a button")
			}
		}
		if b.Label.Text != text || b.Label.Key != key {
			label := widgets.Label(b.Entity)
			label.Text, label.Key = text, key
		}
		fill(widgets, b.Entity, b.Label, &live, controls.Button(b.Widget.Slot))
	}
}

func showPrompts(prompts *archetypes.Rows[labelled[Prompt]], controls actions.Controls, live input.Live, widgets *ui.Widgets) {
	for p := range prompts.All() {
		// The controls on a touchscreen are a gamepad's.
		slot := actions.Slot{Action: p.Widget.Action, Player: p.Widget.Player, Device: min(live.Player(p.Widget.Player).LastUsed, input.Gamepad)}
		b := controls.Button(slot)
		if b == input.NoButton {
			slot.Device = input.Gamepad - slot.Device
			b = controls.Button(slot)
		}
		fill(widgets, p.Entity, p.Label, &live, b)
	}
}

// fill writes only what differs, since a write lays the label out again.
func fill(widgets *ui.Widgets, e archetypes.Entity, label *ui.Label, live *input.Live, b input.Button) {
	want := ui.Arg{Name: value, Text: unbound}
	if b != input.NoButton {
		want.Text = live.Label(b)
	}
	if !slices.Contains(label.Values, want) {
		// The list can be that of the file, which other widgets share.
		widgets.Label(e).Values = append(slices.DeleteFunc(slices.Clone(label.Values), func(a ui.Arg) bool { return a.Name == value }), want)
	}
}

type fresh[T any] struct {
	Entity archetypes.Entity
	Widget *T `weft:"read"`
	_      archetypes.Changed[T]
}

// check reports a widget's mistakes once.
func check(buttons *archetypes.Rows[fresh[Button]], prompts *archetypes.Rows[fresh[Prompt]], controls actions.Controls, widgets *ui.Widgets, sink *archetypes.Errors) {
	report := func(e archetypes.Entity, action string) {
		var known []string
		for _, name := range controls.Actions() {
			known = append(known, name)
		}
		if !slices.Contains(known, action) {
			sink.Report(fmt.Errorf("there is no action %.64q%s", action, schema.Suggest(action, known)))
		} else if widgets.Label(e) == nil {
			sink.Report(errors.New("the widget for " + action + " must be in a .gui file, or be spawned with archetypes.Presentation"))
		}
	}
	for b := range buttons.All() {
		if report(b.Entity, b.Widget.Action); b.Widget.Device > input.Gamepad {
			sink.Report(fmt.Errorf("the widget for %.64s has a device with no buttons to bind; the controls on a touchscreen are a gamepad's", b.Widget.Action))
		}
	}
	for p := range prompts.All() {
		report(p.Entity, p.Widget.Action)
	}
}
