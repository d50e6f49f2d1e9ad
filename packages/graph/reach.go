package graph

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// callWork is the cost of asking anything of the engine, as in the other languages.
const callWork = 100

// reach runs a step that reads or changes the game.
func (m *machine) reach(s *step) (err error) {
	w, e := m.world, s.args[0].Entity
	if err := w.Charge(callWork); err != nil {
		return err
	}
	switch s.Code {
	case ir.EventField:
		if s.field == nil {
			s.give(data.Of(m.event.Type, m.event.Value))
		} else {
			s.give(data.Read(s.field, m.event))
		}
	case ir.Get:
		whole, ok := w.Get(e, s.typ)
		if !ok {
			whole = s.fallback
		}
		s.give(data.Read(s.field, whole))
	case ir.Has:
		s.out.Number = data.Truth(w.Has(e, s.typ))
	case ir.Alive:
		s.out.Number = data.Truth(w.Alive(e))
	case ir.Find:
		s.out.Entity = w.Find(s.args[0].Text)
	case ir.Query:
		m.entities, err = w.Query(m.entities[:0], s.with, s.without)
		s.list(m.entities)
	case ir.Children:
		m.entities = w.Children(m.entities[:0], e)
		s.list(m.entities)
		return w.Charge(len(m.entities))
	case ir.Set, ir.Add:
		if err = w.CheckTarget(e, s.typ); err == nil {
			err = m.change(s, e)
		}
	case ir.Insert, ir.Emit:
		return m.compose(s, e)
	case ir.Remove:
		return w.Remove(e, s.typ)
	case ir.Despawn:
		return w.Despawn(e)
	case ir.Spawn:
		return m.spawn(s)
	case ir.Instantiate:
		s.out.Entity, err = w.Instantiate(s.args[0].Text)
	case ir.Send:
		v, err := m.own(*s.args[1])
		if err != nil {
			return err
		}
		return w.Send(e, s.Name, v)
	case ir.Call:
		return m.call(s)
	}
	return err
}

func (s *step) list(entities []archetypes.Entity) {
	s.items = s.items[:0]
	for _, e := range entities {
		s.items = append(s.items, script.Value{Kind: schema.EntityValue, Entity: e})
	}
	s.out.Items = s.items
}

func (m *machine) change(s *step, e archetypes.Entity) (err error) {
	for _, to := range s.writes {
		if s.Code == ir.Add {
			err = m.world.Add(e, to.field, to.from.Number)
		} else {
			err = m.world.Set(e, to.field, *to.from)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.typ.Name, err)
		}
	}
	return nil
}

func (m *machine) compose(s *step, e archetypes.Entity) (err error) {
	var draft script.Draft
	if s.Code == ir.Emit {
		draft, err = m.world.Emit(s.typ)
	} else {
		draft, err = m.world.Insert(e, s.typ)
	}
	if err == nil {
		err = m.change(s, e)
		m.world.Finish(draft)
	}
	return err
}

// fill stores a step's writes in a Go value.
func (m *machine) fill(s *step, whole script.Datum) error {
	for _, to := range s.writes {
		if err := m.weigh(*to.from, 0); err != nil {
			return err
		}
		if err := to.field.Store(whole, *to.from); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) spawn(s *step) (err error) {
	m.components = m.components[:0]
	for i := range s.parts {
		part := &s.parts[i]
		whole := script.Datum{Type: part.fallback.Type, Value: archetypes.Resolve(part.fallback.Value, nil)}
		if err := m.fill(part, whole); err != nil {
			return fmt.Errorf("%s: %w", part.typ.Name, err)
		}
		m.components = append(m.components, whole.Value.Interface())
	}
	s.out.Entity, err = m.world.Spawn(m.components...)
	return err
}

// Place implements script.Placer.
func (m *machine) Place() (file string, line int) { return m.program.Path, m.calling }

func (m *machine) call(s *step) error {
	args := s.command.Arguments()
	if err := m.fill(s, args); err != nil {
		return fmt.Errorf("%s: %w", s.command.Name, err)
	}
	m.calling = s.Line
	result, err := m.world.Call(s.command, args)
	if m.calling = 0; err != nil || s.out == nil {
		return err
	}
	s.give(data.Of(result.Type, result.Value))
	return m.weigh(*s.out, 0)
}
