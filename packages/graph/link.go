package graph

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A step is an instruction, tied to one world.
type step struct {
	*ir.Instr
	out, index *script.Value
	// args has at least three, the last of which may be spares.
	args          []*script.Value
	body, other   []step
	parts         []step
	typ           *script.Type
	with, without []*script.Type
	command       *script.Command
	field         *script.Field
	writes        []write
	fallback      script.Datum
	// cost is what each round of a loop takes from the budget.
	cost int
	// items is the memory of the list or table that it gives, which lasts until it runs again.
	items []script.Value
	// width says how it runs in a batch.
	width width
}

type write struct {
	field *script.Field
	from  *script.Value
	slot  *ir.Slot
}

// A linker finds what a program names in a world, within the grants of its file.
type linker struct {
	*machine
	widths map[*ir.Instr]width
	spare  script.Value
	err    error
}

func link(w *script.World, p *ir.Program, digest uint64, options *language) (script.Program, error) {
	m := &machine{world: w, program: p, budget: options.budget, slots: make([]script.Value, len(p.Slots)), manifest: script.Manifest{Digest: digest}}
	m.entityOf = w.EntityOf
	for i, s := range p.Slots {
		if m.slots[i] = s.Value; s.Kind != ir.Data {
			m.slots[i].Kind = schema.ValueKind(s.Kind)
		}
	}
	l := &linker{machine: m}
	for _, h := range p.Hooks {
		if l.widths = nil; h.Hook == script.Update && !options.oneAtATime {
			l.widths = widthsOf(p, h.Body)
			m.batch = newBatch(m, l.widths)
		}
		switch body := l.block(h.Body); h.Hook {
		case script.On:
			m.manifest.On = append(m.manifest.On, h.Event)
			m.hooks[h.Hook] = append(m.hooks[h.Hook], body)
		case script.OnAny:
			m.manifest.OnAny = append(m.manifest.OnAny, h.Event)
			m.hooks[h.Hook] = append(m.hooks[h.Hook], body)
		default:
			m.manifest.Hooks, m.hooks[h.Hook] = append(m.manifest.Hooks, h.Hook), [][]step{body}
		}
	}
	l.widths = nil
	for _, wait := range p.Waits {
		m.manifest.Steps = append(m.manifest.Steps, wait.Node)
		m.hooks[script.Step], m.came = append(m.hooks[script.Step], l.block(wait.Due)), append(m.came, l.block(wait.Came))
	}
	for _, v := range p.Properties {
		m.manifest.Properties = append(m.manifest.Properties, v.Declared)
	}
	for _, v := range p.State {
		m.manifest.State = append(m.manifest.State, v.Declared)
	}
	return m, l.err
}

func (l *linker) block(block []*ir.Instr) []step {
	steps := make([]step, len(block))
	for i, in := range block {
		steps[i] = l.step(in)
	}
	return steps
}

func (l *linker) step(in *ir.Instr) step {
	s := step{
		Instr: in, out: l.slot(in.Out), index: l.slot(in.Index), field: in.Field, width: l.widths[in],
		body: l.block(in.Body), other: l.block(in.Else), parts: l.block(in.Parts),
	}
	for _, arg := range in.Args {
		s.args = append(s.args, l.slot(arg))
	}
	for len(s.args) < 3 {
		s.args = append(s.args, &l.spare)
	}
	for _, t := range in.With {
		s.with = append(s.with, l.typ(in, t))
	}
	for _, t := range in.Without {
		s.without = append(s.without, l.typ(in, t))
	}
	var root *script.Field
	switch {
	case in.Code == ir.Repeat || in.Code == ir.Each:
		s.cost = 1
		ir.Walk(in.Body, func(in *ir.Instr) { s.cost += 1 + len(in.Args)/4 + len(in.Writes) })
	case in.Code == ir.Begin && in.Wait.Type != nil:
		l.typ(in, in.Wait.Type)
	case in.Command != nil:
		var err error
		if s.command, err = l.world.Command(in.Command.Name); l.ok(in, err) {
			root = s.command.Root
		}
	case in.Type != nil && in.Code != ir.EventField:
		if s.typ = l.typ(in, in.Type); s.typ != nil {
			root, s.fallback = s.typ.Root, script.Datum{Type: in.Type.Type, Value: reflect.ValueOf(in.Type.Default)}
		}
	}
	if root == nil {
		return s
	}
	own := func(f *script.Field) *script.Field {
		found, err := root.Find(f.Path)
		l.ok(in, err)
		return found
	}
	if in.Field != nil {
		s.field = own(in.Field)
	}
	for _, w := range in.Writes {
		s.writes = append(s.writes, write{own(w.Field), l.slot(w.From), w.From})
	}
	return s
}

func (l *linker) slot(s *ir.Slot) *script.Value {
	if s == nil {
		return nil
	}
	return &l.slots[s.ID]
}

func (l *linker) typ(in *ir.Instr, info *core.TypeInfo) *script.Type {
	t, err := l.world.Type(info.Name)
	l.ok(in, err)
	return t
}

func (l *linker) ok(in *ir.Instr, err error) bool {
	if err != nil {
		l.err = cmp.Or(l.err, l.placed(in, err))
	}
	return err == nil
}

func (m *machine) placed(in *ir.Instr, err error) error {
	return &document.Error{File: m.program.Path, Line: in.Line, Err: fmt.Errorf("node %q: %w", in.Node, err)}
}
