package script

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// maxCells is the most numbers in all the columns of one hook, and the most that one step can queue from columns.
const maxCells = 1 << 26

var errCells = fmt.Errorf("columns and queries hold more than %d numbers: %w", maxCells, ErrBudget)

// Rows is some entities, whose numbers can be read and written a whole column at a time. It lasts as long as the hook.
type Rows struct {
	world    *World
	entities []archetypes.Entity
	epoch    uint64
	// actors is set for the rows of a [Batcher].
	actors actors
}

// A Column is a number for each of some rows. It lasts as long as the hook.
type Column struct {
	numbers []float64
	epoch   uint64
}

// String gives the number of rows, for a script's log.
func (r *Rows) String() string { return fmt.Sprintf("(%d rows)", len(r.entities)) }

// String gives the column's length, for a script's log.
func (c *Column) String() string { return fmt.Sprintf("(a column of %d)", len(c.numbers)) }

// scratch is the memory of the running hook's rows and columns.
type scratch struct {
	// epoch tells one hook's from the next's.
	epoch    uint64
	entities []archetypes.Entity
	// free is what is left of block, and cells counts the numbers that have been given out.
	block, free []float64
	cells       int
	key         []byte
}

func (s *scratch) reset() {
	const keptCells = 1 << 22
	if s.cells > len(s.block) && s.cells <= keptCells {
		s.block = make([]float64, s.cells)
	}
	s.epoch, s.entities, s.free, s.cells = s.epoch+1, s.entities[:0], s.block, 0
}

// numbers returns room for n numbers, with anything in it, until the hook ends.
func (w *World) numbers(n int) ([]float64, error) {
	s := &w.scratch
	if s.cells += n; s.cells > maxCells {
		return nil, errCells
	}
	if n > len(s.free) {
		return make([]float64, n), w.Charge(n)
	}
	numbers := s.free[:n:n]
	s.free = s.free[n:]
	return numbers, w.Charge(n)
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.entities) }

// Entities returns the rows' entities, which must not be changed.
func (r *Rows) Entities() []archetypes.Entity { return r.entities }

// State returns the fields of a row's state, for a [Batcher], which can set them if it keeps to what was declared.
func (r *Rows) State(row int) []Value { return r.actor(row).memory.State.Items }

// Property is [World.Property] for a row of a [Batcher].
func (r *Rows) Property(row, index int) (Value, error) { return r.world.property(r.actor(row), index) }

// Numeric reports whether a field can be a column: a number, or a boolean as 1 or 0.
func (f *Field) Numeric() bool { return f.scalar == schema.NumberValue || f.scalar == schema.BoolValue }

func (f *Field) checkNumeric() error {
	if !f.Numeric() {
		return f.within(errors.New("only a number or a boolean can be a column"))
	}
	return nil
}

func (r *Rows) lacking(row int, f *Field) error {
	return fmt.Errorf("%s has no %s", r.world.label(r.entities[row]), f.owner.Name)
}

// Read fills into, which has a place for each row, from a numeric field of a component. It fails if any row lacks that.
func (r *Rows) Read(into []float64, f *Field) error {
	if err := f.checkNumeric(); err != nil {
		return err
	}
	for row := 0; row < len(r.entities); {
		first, count := f.owner.column.Run(r.entities[row:], false)
		if first == nil {
			return r.lacking(row, f)
		}
		f.gather(into[row:][:count], first)
		row += count
	}
	return nil
}

// A columnWrite is the ranges of a queue's entities and numbers that one write takes.
type columnWrite struct {
	entities, numbers, count int
	add                      bool
}

// Write queues a copy of numbers, one for each row, as [World.Set] would, or with add set, as [World.Add] would.
// Unless only is nil, it leaves out the rows for which that has zero.
func (r *Rows) Write(f *Field, numbers, only []float64, add bool) error {
	if err := errors.Join(f.checkNumeric(), f.checkWritable()); err != nil {
		return err
	}
	if add && f.scalar != schema.NumberValue || f.owner.Relation != "" {
		return f.within(errors.New("it cannot be changed this way"))
	}
	q := r.world.queue
	write := columnWrite{len(q.entities), len(q.numbers), len(numbers), add}
	if only == nil {
		q.entities, q.numbers = append(q.entities, r.entities...), append(q.numbers, numbers...)
	} else {
		for row, chosen := range only {
			if chosen != 0 {
				q.entities, q.numbers = append(q.entities, r.entities[row]), append(q.numbers, numbers[row])
			}
		}
		write.count = len(q.numbers) - write.numbers
	}
	err := r.checkWrite(f, q.entities[write.entities:], q.numbers[write.numbers:], add)
	if err == nil && len(q.numbers) > maxCells {
		err = errCells
	}
	if err != nil {
		q.entities, q.numbers = q.entities[:write.entities], q.numbers[:write.numbers]
		return err
	}
	return errors.Join(q.push(op{kind: opColumn, field: f, extra: q.keep(extra{column: write})}), r.world.Charge(len(numbers)))
}

func (r *Rows) checkWrite(f *Field, entities []archetypes.Entity, numbers []float64, add bool) error {
	for row := 0; row < len(entities); {
		first, count := f.owner.column.Run(entities[row:], false)
		if first == nil {
			if err := r.world.CheckTarget(entities[row], f.owner); err != nil {
				return err
			}
		}
		row += count
	}
	check := f.checkNumber
	switch {
	case f.scalar == schema.BoolValue:
		return nil
	case f.Type.Kind == schema.Float && (add || math.IsInf(f.least, -1) && math.IsInf(f.most, 1)):
		// Most fields are like this, and any number will do for them.
		if row := firstNaN(numbers); row >= 0 {
			return f.within(fmt.Errorf("for %s: %w", r.world.label(entities[row]), errNaN))
		}
		return nil
	case add:
		check = f.checkAmount
	}
	for row, n := range numbers {
		if err := check(n); err != nil {
			return f.within(fmt.Errorf("for %s: %w", r.world.label(entities[row]), err))
		}
	}
	return nil
}

// firstNaN returns -1 if there is none. Any NaN spreads to a sum, so four numbers need only one test.
func firstNaN(numbers []float64) int {
	row := 0
	for rest := numbers; len(rest) >= 4 && !math.IsNaN((rest[0]+rest[1])+(rest[2]+rest[3])); rest = rest[4:] {
		row += 4
	}
	if found := slices.IndexFunc(numbers[row:], math.IsNaN); found >= 0 {
		return row + found
	}
	return -1
}

func (q *queue) writeColumn(f *Field, w *columnWrite) {
	entities, numbers := q.entities[w.entities:][:w.count], q.numbers[w.numbers:][:w.count]
	for row := 0; row < w.count; {
		first, count := f.owner.column.Run(entities[row:], true)
		if first != nil {
			f.scatter(first, numbers[row:][:count], w.add)
		}
		row += count
	}
}

// load is the pure Go twin of gather, for one value.
func (f *Field) load(v reflect.Value) float64 {
	switch f.Type.Kind {
	case schema.Float:
		return v.Float()
	case schema.Bool:
		return truth(v.Bool())
	}
	return integer(v)
}
