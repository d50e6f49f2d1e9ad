package actions

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/input"
)

// Bindings is the presentation setting that holds what the player has changed, and so follows the game in all else.
type Bindings struct {
	Buttons  map[string][]input.Button `doc:"All the buttons of each action that has been changed. For the second player, the key is 1:NAME."`
	DeadZone float32                   `weft:"min=0,max=0.9" doc:"How far a stick can lean and still count as upright; zero means 0.2."`
	NoRumble bool                      `doc:"Keeps every gamepad still."`
}

// Controls is the presentation resource for a screen of options. To change anything, take it as a pointer.
type Controls struct{ controls *controls }

// A Slot is one place among an action's buttons.
type Slot struct {
	Action string       `doc:"The action's name."`
	Device input.Device `doc:"The keyboard, with the mouse, or the gamepad."`
	Index  int          `weft:"min=0,max=15" doc:"Which of the action's buttons on that device, from 0."`
	Player int          `weft:"min=0,max=7" doc:"Whose; the first is 0."`
}

// Actions yields the name of each context with that of each of its actions, as they were declared.
func (c Controls) Actions() iter.Seq2[string, string] {
	return func(yield func(context, action string) bool) {
		for _, g := range c.controls.catalog.contexts {
			for _, a := range g.actions {
				if !yield(g.Name, a.name) {
					return
				}
			}
		}
	}
}

// Button returns what is in a slot, or input.NoButton. To show it, use input.Live's Label.
func (c Controls) Button(s Slot) input.Button {
	if a := c.controls.catalog.actions[s.Action]; a != nil && s.Player >= 0 && s.Player < core.MaxPlayers {
		if buttons := c.controls.buttons(a, s.Player); s.within(buttons) >= 0 {
			return buttons[s.within(buttons)]
		}
	}
	return input.NoButton
}

// Rebind puts a button of the slot's device in it, or input.NoButton to empty it. A slot past the last is the next free one.
// Any action of the same context that had the button gets the slot's old one instead, so that no two share it.
func (c Controls) Rebind(s Slot, b input.Button) error {
	a, err := c.controls.action(s)
	switch {
	case err != nil:
		return err
	case b != input.NoButton && b.Device() != s.Device:
		return fmt.Errorf("%v is not on the %s", b, s.Device.Names()[s.Device])
	}
	old := c.Button(s)
	own := slices.Clone(c.controls.buttons(a, s.Player))
	at, again := s.within(own), slices.Index(own, b)
	switch {
	case again >= 0 && at < 0:
		return nil
	case again >= 0:
		own[at], own[again] = b, old
	case at >= 0:
		own[at] = b
	case len(own) >= maxButtons:
		return fmt.Errorf("%q has %d buttons already", a.name, maxButtons)
	default:
		own = append(own, b)
	}
	c.controls.store(a, s.Player, own)
	for _, other := range c.controls.catalog.contexts[a.group].actions {
		for player := range core.MaxPlayers {
			theirs := c.controls.buttons(other, player)
			rival := player == s.Player && other != a || player != s.Player && s.Device == input.Keyboard
			if i := slices.Index(theirs, b); rival && i >= 0 {
				theirs = slices.Clone(theirs)
				theirs[i] = old
				c.controls.store(other, player, theirs)
			}
		}
	}
	return nil
}

// Reset takes every action back to the buttons that it was declared with.
func (c Controls) Reset() { c.controls.saved.Buttons = nil }

// within returns the slot's position in a list of buttons, or -1.
func (s Slot) within(buttons []input.Button) int {
	for i, b := range buttons {
		if b.Device() == s.Device {
			if s.Index--; s.Index == -1 {
				return i
			}
		}
	}
	return -1
}

func (c *controls) action(s Slot) (*action, error) {
	a := c.catalog.actions[s.Action]
	switch {
	case a == nil:
		return nil, c.catalog.noAction(s.Action)
	case s.Player < 0 || s.Player >= core.MaxPlayers || s.Index < 0 || s.Device > input.Gamepad:
		return nil, fmt.Errorf("%q has no slot %d for player %d on that device", s.Action, s.Index, s.Player)
	}
	return a, nil
}

func (c *controls) buttons(a *action, player int) []input.Button {
	if own, changed := c.saved.Buttons[a.keys[player]]; changed {
		return own[:min(len(own), maxButtons)]
	}
	return a.defaults[player]
}

func (c *controls) store(a *action, player int, buttons []input.Button) {
	buttons = slices.DeleteFunc(buttons, func(b input.Button) bool { return b == input.NoButton })
	byDevice := func(list []input.Button) []input.Button {
		return slices.SortedStableFunc(slices.Values(list), func(x, y input.Button) int { return cmp.Compare(x.Device(), y.Device()) })
	}
	if slices.Equal(byDevice(buttons), byDevice(a.defaults[player])) {
		delete(c.saved.Buttons, a.keys[player])
		return
	}
	if c.saved.Buttons == nil {
		c.saved.Buttons = map[string][]input.Button{}
	}
	c.saved.Buttons[a.keys[player]] = buttons
}
