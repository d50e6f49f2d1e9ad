package actions

import (
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/input"
)

// A Context is a set of actions that are on or off together, such as those for walking or for driving.
// Where two that are on use one button, the one that was declared later gets it.
type Context struct {
	Name    string   `doc:"Its name."`
	Actions []Action `doc:"What can be done in it."`
	Axes    []Axis   `doc:"Directions that are made of its actions."`
	Off     bool     `doc:"Whether it starts off."`
	Blocks  bool     `doc:"Whether it silences every context before it, while it is on."`
}

// An Action is something that a player does with any of some buttons.
type Action struct {
	Name    string           `doc:"Letters, digits, dots, dashes and underscores. No other action or axis has it."`
	Buttons []input.Button   `doc:"Those of the keyboard and mouse are the first player's; those of a gamepad are everyone's."`
	Others  [][]input.Button `doc:"The keys of the second player, the third and so on, who share the keyboard."`
}

// Bind returns an action with some buttons.
func Bind(name string, buttons ...input.Button) Action { return Action{Name: name, Buttons: buttons} }

// An Axis is a direction that is made of two actions, or four. Those are what the player rebinds.
type Axis struct {
	Name  string `doc:"Named as an action is."`
	Left  string `doc:"The action that makes X negative."`
	Right string `doc:"The action that makes X positive."`
	Down  string `doc:"The action that makes Y negative."`
	Up    string `doc:"The action that makes Y positive."`
}

// Declare adds contexts. The package that calls it must have [Package] in its Needs. A mistake stops the game from starting.
func Declare(r *core.Registrar, contexts ...Context) {
	c := core.Needed[Controls](r).controls
	all := append(slices.Clone(c.declared), contexts...)
	catalog, err := newCatalog(all)
	if err != nil {
		r.Fail(err)
		return
	}
	c.declared, c.catalog = all, catalog
}

// Everyone stands for all the players.
const Everyone = -1

// Contexts is the resource through which tick systems turn contexts on and off, from the next tick. An action whose context
// goes off is released, and one whose context comes on while its button is held is down without being pressed.
type Contexts struct {
	Switched []Switch `doc:"The contexts that have been set."`
}

// A Switch says for whom a context has been set. For the other players it is as it was declared.
type Switch struct {
	Context string `doc:"Its name."`
	On      uint8  `doc:"A bit for each player for whom it is on, from the lowest."`
	Off     uint8  `doc:"A bit for each player for whom it is off."`
}

// Enable turns a context on for a player, or for [Everyone]. A name that is not declared is reported.
func (c *Contexts) Enable(context string, player int) {
	s := c.switchOf(context)
	s.On, s.Off = s.On|bitsOf(player), s.Off&^bitsOf(player)
}

// Disable is the opposite of [Contexts.Enable].
func (c *Contexts) Disable(context string, player int) {
	s := c.switchOf(context)
	s.On, s.Off = s.On&^bitsOf(player), s.Off|bitsOf(player)
}

func (c *Contexts) switchOf(context string) *Switch {
	i := slices.IndexFunc(c.Switched, func(s Switch) bool { return s.Context == context })
	if i < 0 {
		i, c.Switched = len(c.Switched), append(c.Switched, Switch{Context: context})
	}
	return &c.Switched[i]
}

func (c *Contexts) on(context *Context, player int) bool {
	for _, s := range c.Switched {
		if s.Context == context.Name && (s.On|s.Off)&bitsOf(player) != 0 {
			return s.On&bitsOf(player) != 0
		}
	}
	return !context.Off
}

func bitsOf(player int) uint8 {
	switch {
	case player == Everyone:
		return 0xff
	case player < 0:
		return 0
	}
	return 1 << player
}
