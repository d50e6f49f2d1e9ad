package machine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/schema"
)

// A Graph is what a [Machine] is made from, in Go or in a file.
type Graph struct {
	Parameters  map[string]float32 `doc:"The names that conditions test, with their first values. True is 1."`
	Triggers    []string           `doc:"Parameters that are pulled, and spring back."`
	States      []State            `doc:"The first is where the machine starts."`
	Transitions []Transition       `doc:"Of those that could be taken, the first is."`
}

// A State plays one clip.
type State struct {
	Name  string  `doc:"For transitions and events."`
	Clip  string  `doc:"What it plays; none is the state's name."`
	Speed float32 `weft:"min=-1000,max=1000" doc:"Multiplies the player's speed; zero means 1."`
	Loop  Loop    `doc:"Whether the clip loops; auto leaves that to the player."`
}

// A Loop says whether a clip starts again at its end.
type Loop uint8

// The choices. Auto leaves it to the clip.
const (
	Auto Loop = iota
	Forever
	Once
)

// Names returns each choice's name in files and scripts.
func (Loop) Names() []string { return []string{"auto", "forever", "once"} }

// A Transition is taken when all that it asks for holds.
type Transition struct {
	From  string  `doc:"States, with commas between; * or none is any state."`
	To    string  `doc:"The state to enter."`
	When  string  `doc:"Conditions, with and between: jump, not grounded, speed > 0.1."`
	AtEnd bool    `doc:"Waits for the clip to finish, or to come round."`
	After float32 `weft:"min=0" doc:"Waits until the state has lasted so many seconds."`
}

// maxItems is the most states, transitions, parameters and triggers, each.
const maxItems = 1024

// A Machine is a checked [Graph]: the asset behind a [Runner].
type Machine struct {
	states []State
	// exits holds the transitions that leave each state, in order.
	exits       [][]*exit
	byName      map[string]int
	parameters  map[string]parameter
	transitions int
	// lines has where the file gives each state's clip.
	file  string
	lines []int
}

type parameter struct {
	first   float32
	trigger bool
}

type exit struct {
	to    int
	when  []condition
	atEnd bool
	after float32
}

type condition struct {
	parameter
	name, operator string
	value          float32
}

// A mistake lies in one item of one of a graph's lists.
type mistake struct {
	list  string
	index int
	err   error
}

func (m *mistake) Error() string { return fmt.Sprintf("%s.%d: %v", m.list, m.index, m.err) }

// New checks a graph, and keeps nothing of it. Give the result a name with [assets.Of.Add].
func New(g Graph) (*Machine, error) {
	if len(g.States) == 0 {
		return nil, errors.New("a machine needs a state")
	} else if max(len(g.States), len(g.Transitions), len(g.Parameters), len(g.Triggers)) > maxItems {
		return nil, fmt.Errorf("a machine has at most %d each of states, transitions, parameters and triggers", maxItems)
	}
	m := &Machine{
		exits: make([][]*exit, len(g.States)), byName: map[string]int{}, parameters: map[string]parameter{}, transitions: len(g.Transitions),
	}
	for name, first := range g.Parameters {
		m.parameters[name] = parameter{first: first}
	}
	for i, name := range g.Triggers {
		if _, taken := m.parameters[name]; taken {
			return nil, &mistake{"triggers", i, fmt.Errorf("the name %.60q is taken", name)}
		}
		m.parameters[name] = parameter{trigger: true}
	}
	for i, s := range g.States {
		if _, taken := m.byName[s.Name]; taken || s.Name == "" {
			return nil, &mistake{"states", i, fmt.Errorf("a state needs a name of its own, not %.60q", s.Name)}
		}
		s.Clip, s.Speed = cmp.Or(s.Clip, s.Name), cmp.Or(s.Speed, 1)
		m.byName[s.Name], m.states = i, append(m.states, s)
	}
	for i, t := range g.Transitions {
		if err := m.connect(t); err != nil {
			return nil, &mistake{"transitions", i, err}
		}
	}
	return m, nil
}

func (m *Machine) state(name string) (int, error) {
	if i, ok := m.byName[name]; ok {
		return i, nil
	}
	return 0, fmt.Errorf("no state %.60q%s", name, schema.Suggest(name, slices.Sorted(maps.Keys(m.byName))))
}

func (m *Machine) parameter(name string) (parameter, error) {
	if p, ok := m.parameters[name]; ok {
		return p, nil
	}
	return parameter{}, fmt.Errorf("no parameter or trigger %.60q%s", name, schema.Suggest(name, slices.Sorted(maps.Keys(m.parameters))))
}

func (m *Machine) connect(t Transition) (err error) {
	x := &exit{atEnd: t.AtEnd, after: t.After}
	if x.to, err = m.state(t.To); err != nil {
		return err
	}
	if x.when, err = m.conditions(t.When); err != nil {
		return err
	}
	if from := strings.TrimSpace(t.From); from == "" || from == "*" {
		// A condition that stays true would restart the clip in every tick, which a trigger cannot.
		again := slices.ContainsFunc(x.when, condition.pulled)
		for i := range m.exits {
			if i != x.to || again {
				m.exits[i] = append(m.exits[i], x)
			}
		}
		return nil
	}
	for name := range strings.SplitSeq(t.From, ",") {
		i, err := m.state(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		if n := len(m.exits[i]); n == 0 || m.exits[i][n-1] != x {
			m.exits[i] = append(m.exits[i], x)
		}
	}
	return nil
}

func (m *Machine) conditions(text string) (all []condition, err error) {
	if len(text) > 4096 {
		return nil, errors.New("its conditions are longer than 4,096 bytes")
	}
	words := strings.Fields(strings.NewReplacer(
		"&&", " and ", "<=", " <= ", ">=", " >= ", "==", " == ", "!=", " != ", "~=", " != ", "=", " == ", "<", " < ", ">", " > ", "!", " not ",
	).Replace(text))
	for more := len(words) > 0; more; {
		w := words
		if i := slices.Index(words, "and"); i >= 0 {
			w, words = words[:i], words[i+1:]
		} else {
			more = false
		}
		var c condition
		switch {
		case len(w) == 1:
			c.name, c.operator = w[0], "!="
		case len(w) == 2 && w[0] == "not":
			c.name, c.operator = w[1], "=="
		case len(w) == 3 && slices.Contains([]string{"<", "<=", ">", ">=", "==", "!="}, w[1]):
			n, err := strconv.ParseFloat(strings.NewReplacer("true", "1", "false", "0").Replace(w[2]), 32)
			if c.name, c.operator, c.value = w[0], w[1], float32(n); err != nil || !fmath.Finite(c.value) {
				return nil, fmt.Errorf("%.60q is not a number", w[2])
			}
		default:
			return nil, fmt.Errorf(`%.60q is not a condition; write "a", "not a" or "a > 1", with "and" between; for "or", add a transition`, strings.Join(w, " "))
		}
		if c.parameter, err = m.parameter(c.name); err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

// pulled reports whether the condition needs a trigger to have been pulled.
func (c condition) pulled() bool { return c.trigger && !c.holds(0) }

func (c condition) holds(n float32) bool {
	switch c.operator {
	case "<":
		return n < c.value
	case "<=":
		return n <= c.value
	case ">":
		return n > c.value
	case ">=":
		return n >= c.value
	case "==":
		return n == c.value
	}
	return n != c.value
}
