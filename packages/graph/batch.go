package graph

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A batch runs an update for many entities, an instruction at a time. It gives up at anything that could fail or that it
// cannot do, and the machine then runs each entity, with the same results or with the right error.
type batch struct {
	*machine
	rows *script.Rows
	// columns holds a column for each slot that has needed one. Varies marks those that differ between entities.
	columns []column
	varies  []bool
	// spread holds, for a slot that does not, the bits of the number that fills its column.
	spread []uint64
	// variables holds the state while the batch runs. Touched lists the fields that have been loaded into it.
	variables []variable
	touched   []int
	// masks holds one for each depth of branches.
	masks []column
}

type column []float64

type variable struct {
	column
	loaded, changed bool
}

// minBatch is the fewest entities that gain from a batch.
const minBatch = 4

func newBatch(m *machine, widths map[*ir.Instr]width) *batch {
	n := len(m.program.Slots)
	b := &batch{
		machine: m, columns: make([]column, n), varies: make([]bool, n), spread: make([]uint64, n), variables: make([]variable, len(m.program.State)),
	}
	for in, w := range widths {
		if in.Out != nil {
			b.varies[in.Out.ID] = w != uniform
		}
	}
	return b
}

// UpdateAll implements [script.Batcher].
func (m *machine) UpdateAll(rows *script.Rows, delta float64) bool {
	b := m.batch
	if b == nil || rows.Len() < minBatch {
		return false
	}
	b.rows, m.left, m.slots[m.program.Delta.ID].Number = rows, m.budget, delta
	done := b.run(m.hooks[script.Update][0], nil, 0)
	for _, index := range b.touched {
		v := &b.variables[index]
		if done && v.changed {
			for row, n := range v.column {
				rows.State(row)[index].Number = n
			}
		}
		v.loaded, v.changed = false, false
	}
	b.touched = b.touched[:0]
	return done
}

func (b *batch) size(c *column) column {
	*c = slices.Grow((*c)[:0], b.rows.Len())[:b.rows.Len()]
	return *c
}

func (c column) fill(n float64) column {
	c[0] = n
	for done := 1; done < len(c); done *= 2 {
		copy(c[done:], c[:done])
	}
	return c
}

// column returns a slot's value for each row.
func (b *batch) column(s *ir.Slot) column {
	if b.varies[s.ID] {
		return b.columns[s.ID]
	}
	c, n := &b.columns[s.ID], b.slots[s.ID].Number
	if bits := math.Float64bits(n); len(*c) < b.rows.Len() || bits != b.spread[s.ID] {
		b.spread[s.ID] = bits
		b.size(c).fill(n)
	}
	return (*c)[:b.rows.Len()]
}

// run runs steps for the rows in a mask, or with none for all.
func (b *batch) run(steps []step, mask column, depth int) bool {
	for i := range steps {
		s := &steps[i]
		// Charging here keeps a batch from finishing where one entity would have run out.
		if s.Code != ir.Calc && b.world.Charge(callWork) != nil {
			return false
		}
		switch {
		case s.width == single:
			return false
		case s.width == uniform:
			if b.machine.run(steps[i:i+1]) != nil {
				return false
			}
		case !b.wide(s, mask, depth):
			return false
		}
	}
	return true
}

func (b *batch) wide(s *step, mask column, depth int) bool {
	var out column
	if s.Out != nil {
		out = b.size(&b.columns[s.Out.ID])
	}
	switch s.Code {
	case ir.Calc:
		b.calc(s, out)
	case ir.Choose:
		yes, no := b.column(s.Args[1]), b.column(s.Args[2])
		for i, chosen := range b.column(s.Args[0]) {
			if out[i] = no[i]; chosen != 0 {
				out[i] = yes[i]
			}
		}
	case ir.Load:
		if s.Variable.Property {
			return b.property(s, out)
		}
		copy(out, b.variable(s.Variable.Index).column)
	case ir.Store:
		return b.store(s, mask)
	case ir.Has:
		// The rows of a batch are of one table.
		out.fill(data.Truth(b.world.Has(b.rows.Entities()[0], s.typ)))
	case ir.Get:
		if b.world.Has(b.rows.Entities()[0], s.typ) {
			return b.rows.Read(out, s.field) == nil
		}
		out.fill(s.field.Load(s.fallback).Number)
	case ir.Set, ir.Add:
		for _, to := range s.writes {
			if b.rows.Write(to.field, b.column(to.slot), mask, s.Code == ir.Add) != nil {
				return false
			}
		}
		return b.world.Has(b.rows.Entities()[0], s.typ)
	case ir.If:
		return b.side(s, s.body, true, mask, depth) && b.side(s, s.other, false, mask, depth)
	case ir.Repeat:
		for round := 0.0; round < s.args[0].Number; round++ {
			b.left, s.index.Number = b.left-s.cost, round
			if b.left < 0 || b.world.Charge(s.cost*b.rows.Len()) != nil || !b.run(s.body, mask, depth) {
				return false
			}
		}
	}
	return true
}

// side runs one side of a branch, if any row takes it.
func (b *batch) side(s *step, steps []step, wanted bool, outer column, depth int) bool {
	if len(steps) == 0 {
		return true
	}
	if depth == len(b.masks) {
		b.masks = append(b.masks, nil)
	}
	mask, count := b.size(&b.masks[depth]), 0.0
	if copy(mask, b.column(s.Args[0])); !wanted {
		for i, n := range mask {
			mask[i] = 1 - n
		}
	}
	for i, n := range outer {
		mask[i] *= n
	}
	for _, n := range mask {
		count += n
	}
	if count == float64(len(mask)) {
		mask = nil
	}
	return count == 0 || b.run(steps, mask, depth+1)
}

func (b *batch) variable(index int) *variable {
	v := &b.variables[index]
	if !v.loaded {
		for row := range b.size(&v.column) {
			v.column[row] = b.rows.State(row)[index].Number
		}
		v.loaded, b.touched = true, append(b.touched, index)
	}
	return v
}

func (b *batch) store(s *step, mask column) bool {
	v, least, most := b.variable(s.Variable.Index), s.Variable.Min, s.Variable.Max
	v.changed = true
	for i, n := range b.column(s.Args[0]) {
		if mask != nil && mask[i] == 0 {
			continue
		}
		if v.column[i] = n; n != n || least != most && (n < least || n > most) {
			return false
		}
	}
	return true
}

func (b *batch) property(s *step, out column) bool {
	for row := range out {
		v, err := b.rows.Property(row, s.Variable.Index)
		if err == nil && s.Name != "" {
			v, err = s.part(v)
		}
		if out[row] = v.Number; err != nil {
			return false
		}
	}
	return true
}

func (b *batch) calc(s *step, out column) {
	x := b.column(s.Args[0])[:len(out)]
	y, z := x, x
	if len(s.Args) > 1 {
		y = b.column(s.Args[1])[:len(out)]
	}
	if len(s.Args) > 2 {
		z = b.column(s.Args[2])[:len(out)]
	}
	switch s.Calc.Name {
	case "add":
		for i := range out {
			out[i] = x[i] + y[i]
		}
	case "sub":
		for i := range out {
			out[i] = x[i] - y[i]
		}
	case "mul":
		for i := range out {
			out[i] = x[i] * y[i]
		}
	case "div":
		for i := range out {
			out[i] = x[i] / y[i]
		}
	default:
		for i, do := 0, s.Calc.Do; i < len(out); i++ {
			out[i] = do(x[i], y[i], z[i])
		}
	}
}
