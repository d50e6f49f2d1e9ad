package graph

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A machine runs one graph, for one entity at a time.
type machine struct {
	world    *script.World
	entityOf func(float64) archetypes.Entity
	program  *ir.Program
	manifest script.Manifest
	// hooks holds, by Call.Index, the steps of each hook. Those of a Step are for when the time is up, and came has the others.
	hooks [len(hookNames)][][]step
	came  [][]step
	batch *batch

	slots        []script.Value
	budget, left int
	// calling is the line of the command that is being called.
	calling    int
	event      script.Datum
	entities   []archetypes.Entity
	components []any
	text       []byte
}

// Manifest implements [script.Program].
func (m *machine) Manifest() script.Manifest { return m.manifest }

// Run implements [script.Program].
func (m *machine) Run(call *script.Call) error {
	p := m.program
	m.slots[p.Self.ID].Entity, m.slots[p.Delta.ID].Number, m.slots[p.Other.ID].Entity = call.Entity, call.Delta, call.Other
	m.left, m.event = m.budget, call.Event
	if call.Hook == script.Step && call.Event.Type != nil {
		return m.run(m.came[call.Index])
	}
	return m.run(m.hooks[call.Hook][call.Index])
}

func (m *machine) run(steps []step) (err error) {
	for i := range steps {
		switch s := &steps[i]; s.Code {
		case ir.Calc:
			s.out.Number = s.Calc.Do(s.args[0].Number, s.args[1].Number, s.args[2].Number)
		case ir.If:
			if s.args[0].Number != 0 {
				err = m.run(s.body)
			} else {
				err = m.run(s.other)
			}
		case ir.Repeat:
			for round := 0.0; round < s.args[0].Number && err == nil; round++ {
				err = m.round(s, round)
			}
		case ir.Each:
			for list, round := s.args[0].Items, 0; round < len(list) && err == nil; round++ {
				s.give(list[round])
				err = m.round(s, float64(round))
			}
		case ir.Begin:
			err = m.begin(s)
		default:
			if err = m.do(s); err != nil {
				err = m.placed(s.Instr, err)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) round(s *step, index float64) error {
	if m.left -= s.cost; m.left < 0 {
		return m.placed(s.Instr, script.ErrBudget)
	}
	s.index.Number = index
	return m.run(s.body)
}

func (m *machine) begin(s *step) error {
	if m.world.Waiting(s.Wait.Node) {
		return nil
	}
	if err := m.world.Wait(s.Wait.Node, s.args[0].Number, s.Wait.Event, script.Value{}); err != nil {
		return m.placed(s.Instr, err)
	}
	return m.run(s.body)
}

// give sets the step's result. A slot keeps its kind, so that no entity is an entity too.
func (s *step) give(v script.Value) {
	if v.Key = ""; s.Out.Kind != ir.Data {
		v.Kind = s.out.Kind
	}
	*s.out = v
}

// do runs a step that holds no others.
func (m *machine) do(s *step) (err error) {
	w, a, b := m.world, s.args[0], s.args[1]
	switch s.Code {
	case ir.Equal:
		if err = m.weigh(*a, 0); err == nil {
			s.out.Number = data.Truth(data.Equal(*a, *b))
		}
	case ir.Choose:
		if a.Number == 0 {
			b = s.args[2]
		}
		s.give(*b)
	case ir.Convert:
		v, err := data.Convert(*a, s.out.Kind, m.entityOf)
		s.give(v)
		return err
	case ir.Member:
		s.give(a.Member(s.Name))
	case ir.MakeList, ir.MakeTable:
		s.collect()
	case ir.Length:
		s.out.Number = float64(len(a.Items))
	case ir.Item:
		s.give(data.Item(*a, b.Number))
	case ir.Append:
		s.items = append(append(s.items[:0], a.Items...), *b)
		*s.out = script.Value{Kind: schema.ListValue, Items: s.items}
		return w.Charge(valueWork * len(s.items))
	case ir.Join:
		if err = m.write(s, ""); string(m.text) != s.out.Text {
			s.out.Text = string(m.text)
		}
	case ir.Log:
		if err = m.write(s, " "); err == nil {
			w.Log(string(m.text))
		}
	case ir.Seconds:
		s.out.Number = w.Time().Seconds()
	case ir.Tick:
		s.out.Number = float64(w.Time().Tick)
	case ir.Random:
		s.out.Number = w.Random()
	case ir.Load:
		if !s.Variable.Property {
			s.give(w.State(s.Variable.Index))
			return nil
		}
		v, err := w.Property(s.Variable.Index)
		if err == nil {
			v, err = s.part(v)
		}
		s.give(v)
		return err
	case ir.Store:
		v, err := m.own(*a)
		if err != nil {
			return err
		}
		return w.SetState(s.Variable.Index, v)
	case ir.Waiting:
		s.out.Number = data.Truth(w.Waiting(s.Wait.Node))
	case ir.Cancel:
		w.Cancel(s.Wait.Node)
	default:
		return m.reach(s)
	}
	return err
}

// part returns what a step takes of a property: all of it, or one number of a vector.
func (s *step) part(v script.Value) (script.Value, error) {
	if s.Name == "" {
		return v, nil
	}
	switch part := v.Member(s.Name); part.Kind {
	case schema.NoValue:
		return s.Variable.Default.Member(s.Name), nil
	case schema.NumberValue:
		return part, nil
	}
	return v, fmt.Errorf("the property %s: %s must be a number", s.Variable.Name, s.Name)
}

func (s *step) collect() {
	s.items = s.items[:0]
	for i := range s.Args {
		if s.items = append(s.items, *s.args[i]); s.Code == ir.MakeTable {
			s.items[i].Key = s.Keys[i]
		}
	}
	if *s.out = (script.Value{Kind: schema.ListValue, Items: s.items}); s.Code == ir.MakeTable {
		s.out.Kind = schema.TableValue
	}
}

// write puts the text of a step's arguments in m.text.
func (m *machine) write(s *step, between string) error {
	m.text = m.text[:0]
	for i, arg := range s.args[:len(s.Args)] {
		if err := m.weigh(*arg, 0); err != nil {
			return err
		}
		if i > 0 {
			m.text = append(m.text, between...)
		}
		if m.text = data.AppendText(m.text, *arg); len(m.text) > script.MaxText {
			return fmt.Errorf("the text has more than %d bytes", script.MaxText)
		}
	}
	return nil
}

// valueWork is the cost of each value that is copied or looked at, as in the other languages.
const valueWork = 64

// weigh charges for all of a value, whose lists can hold one list many times over.
func (m *machine) weigh(v script.Value, depth int) error {
	if depth > schema.MaxDepth/2 {
		return fmt.Errorf("the value nests more than %d deep", schema.MaxDepth/2)
	}
	for i := range v.Items {
		if err := m.weigh(v.Items[i], depth+1); err != nil {
			return err
		}
	}
	return m.world.Charge(valueWork + len(v.Text))
}

// own returns a copy that can outlast the hook.
func (m *machine) own(v script.Value) (script.Value, error) {
	if v.Kind < schema.ListValue {
		return v, nil
	}
	if err := m.weigh(v, 0); err != nil {
		return v, err
	}
	return data.Clone(v), nil
}
