package actions

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/systems/input"
)

// The limits of a game's controls.
const (
	// maxActions is the most contexts, actions and axes together.
	maxActions = 1024
	// maxButtons is the most buttons for one player's action.
	maxButtons = 16
	maxName    = 64
)

// A catalog is all that has been declared, checked and indexed.
type catalog struct {
	contexts []group
	actions  map[string]*action
	axes     map[string]*composite
}

type group struct {
	Context
	actions []*action
	axes    []*composite
}

type action struct {
	name  string
	group int
	// defaults has each player's buttons, and keys their key in [Bindings].
	defaults [core.MaxPlayers][]input.Button
	keys     [core.MaxPlayers]string
	players  [core.MaxPlayers]progress
}

type composite struct {
	name string
	// parts holds left, right, down and up, any of which can be nil.
	parts [4]*action
}

// newCatalog's errors lead to the place in the list of contexts.
func newCatalog(contexts []Context) (*catalog, error) {
	c := &catalog{actions: map[string]*action{}, axes: map[string]*composite{}}
	for i, context := range contexts {
		if len(c.contexts)+len(c.actions)+len(c.axes)+len(context.Actions)+len(context.Axes) >= maxActions {
			return nil, schema.At(fmt.Errorf("there are more than %d contexts, actions and axes", maxActions), "contexts", i)
		}
		if err := c.add(context); err != nil {
			return nil, schema.At(err, "contexts", i)
		}
	}
	return c, nil
}

func (c *catalog) add(context Context) error {
	if err := checkName(context.Name, c.context(context.Name) != nil); err != nil {
		return err
	}
	g := group{Context: context}
	for i, declared := range context.Actions {
		a, err := newAction(declared, len(c.contexts))
		if err = errors.Join(checkName(declared.Name, c.has(declared.Name)), err); err != nil {
			return schema.At(err, "actions", i)
		}
		c.actions[a.name], g.actions = a, append(g.actions, a)
	}
	for i, declared := range context.Axes {
		if err := checkName(declared.Name, c.has(declared.Name)); err != nil {
			return schema.At(err, "axes", i)
		}
		if declared == (Axis{Name: declared.Name}) {
			return schema.At(fmt.Errorf("the axis %q has no action for left, right, down or up", declared.Name), "axes", i)
		}
		x := &composite{name: declared.Name}
		for side, name := range []string{declared.Left, declared.Right, declared.Down, declared.Up} {
			if x.parts[side] = c.actions[name]; name != "" && !slices.Contains(g.actions, x.parts[side]) {
				return schema.At(fmt.Errorf("the context %q has no action %.64q%s", context.Name, name, c.suggest(name)), "axes", i)
			}
		}
		c.axes[x.name], g.axes = x, append(g.axes, x)
	}
	c.contexts = append(c.contexts, g)
	return nil
}

func newAction(declared Action, group int) (*action, error) {
	if len(declared.Others) >= core.MaxPlayers {
		return nil, fmt.Errorf("%q has keys for more than %d players", declared.Name, core.MaxPlayers)
	}
	a := &action{name: declared.Name, group: group}
	a.defaults[0], a.keys[0] = slices.Clone(declared.Buttons), declared.Name
	for p := 1; p < core.MaxPlayers; p++ {
		if p <= len(declared.Others) {
			a.defaults[p] = slices.Clone(declared.Others[p-1])
		}
		for _, b := range declared.Buttons {
			if b.Device() == input.Gamepad {
				a.defaults[p] = append(a.defaults[p], b)
			}
		}
		a.keys[p] = strconv.Itoa(p) + ":" + declared.Name
	}
	if slices.ContainsFunc(a.defaults[:], func(list []input.Button) bool { return len(list) > maxButtons }) {
		return nil, fmt.Errorf("%q has more than %d buttons", declared.Name, maxButtons)
	}
	return a, nil
}

func checkName(name string, taken bool) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	switch {
	case name == "" || len(name) > maxName || strings.Trim(name, allowed) != "":
		return fmt.Errorf("the name %.64q is not from 1 to %d ASCII letters, digits, dots, dashes and underscores", name, maxName)
	case taken:
		return fmt.Errorf("the name %q is declared twice", name)
	}
	return nil
}

func (c *catalog) has(name string) bool { return c.actions[name] != nil || c.axes[name] != nil }

func (c *catalog) context(name string) *group {
	if i := slices.IndexFunc(c.contexts, func(g group) bool { return g.Name == name }); i >= 0 {
		return &c.contexts[i]
	}
	return nil
}

func (c *catalog) suggest(name string) string {
	return schema.Suggest(name, slices.Concat(slices.Sorted(maps.Keys(c.actions)), slices.Sorted(maps.Keys(c.axes))))
}

func (c *catalog) noAction(name string) error {
	if c.axes[name] != nil {
		return fmt.Errorf("%q is an axis; name one of its actions", name)
	}
	return fmt.Errorf("there is no action %.64q%s", name, c.suggest(name))
}

func (c *catalog) noContext(name string) error {
	var names []string
	for _, g := range c.contexts {
		names = append(names, g.Name)
	}
	return fmt.Errorf("there is no context %.64q%s", name, schema.Suggest(name, names))
}
