package script

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

var errExpired = errors.New("it is from an earlier hook; rows and columns last only as long as their own")

func (l *Library[V]) addRows() {
	add := func(name, params, result, doc string, call func(*arguments[V], *Rows) V) {
		l.add(Signature{"Rows", name, params, result, doc}, func(a *arguments[V]) (result V) {
			is := a.peek()
			rows, ok := is.Native.(*Rows)
			if !ok {
				a.wrong("rows", is)
			} else if a.next++; rows.epoch != l.world.scratch.epoch {
				a.ok(errExpired)
			} else {
				result = call(a, rows)
			}
			return result
		})
	}
	add("count", "", "number", "Returns the number of rows.", func(_ *arguments[V], r *Rows) V { return l.out.number(float64(r.Len())) })
	add("entities", "", "entity[]", "Returns the rows' entities.", func(_ *arguments[V], r *Rows) V { return l.out.entities(r.entities) })
	add("get", "type: component, field: string", "Column", "Returns a number or a boolean of every row. A field inside another is written a.b.",
		func(a *arguments[V], r *Rows) V {
			f, numbers := a.field(), a.numbers(r.Len())
			if a.err == nil {
				a.about(f.owner, r.Read(numbers, f))
			}
			return a.column(numbers)
		})
	write := func(add bool) func(*arguments[V], *Rows) V {
		return func(a *arguments[V], r *Rows) V {
			f, numbers := a.field(), a.spread(r.Len())
			var only []float64
			if a.given() {
				only = a.spread(r.Len())
			}
			if a.err == nil {
				a.about(f.owner, r.Write(f, numbers, only, add))
			}
			return l.out.nothing()
		}
	}
	const params = "type: component, field: string, values: Column|number, only?: Column"
	add("set", params, "", "Sets a field of every row, or of those for which only is not zero.", write(false))
	add("add", params, "", "Adds to a field of every row, or of those for which only is not zero.", write(true))
	add("random", "", "Column", "Returns a seeded random number from 0 up to 1 for each row.", func(a *arguments[V], r *Rows) V {
		numbers, stream := a.numbers(r.Len()), core.NewRand(math.Float64bits(l.world.Random()))
		for i := range numbers {
			numbers[i] = float64(stream.Uint64()>>11) / (1 << 53)
		}
		return a.column(numbers)
	})
	add("where", "only: Column", "Rows", "Returns the rows for which a column is not zero.", func(a *arguments[V], r *Rows) V {
		s := &l.world.scratch
		from := len(s.entities)
		for row, chosen := range a.spread(r.Len()) {
			if chosen != 0 {
				s.entities = append(s.entities, r.entities[row])
			}
		}
		if a.ok(l.world.Charge(r.Len())) && len(s.entities) > maxCells {
			a.ok(errCells)
		}
		return l.in.dialect.Object(&Rows{world: l.world, entities: slices.Clip(s.entities[from:]), epoch: s.epoch})
	})
	add("despawn", "", "", "Despawns every row.", func(a *arguments[V], r *Rows) V {
		for i := 0; i < r.Len() && a.ok(l.world.Despawn(r.entities[i])); i++ {
			// The condition does the work.
		}
		return l.out.nothing()
	})
}

// field reads a component's name and a path in it.
func (a *arguments[V]) field() *Field {
	t, path := a.typed(core.ComponentType), a.text()
	if a.err != nil {
		return nil
	}
	f, err := t.Root.Find(path)
	a.about(t, err)
	return f
}

// numbers returns room for a column, or nil after an error.
func (a *arguments[V]) numbers(n int) []float64 {
	if numbers, err := a.world.numbers(n); a.ok(err) {
		return numbers
	}
	return nil
}

func (a *arguments[V]) column(numbers []float64) V {
	return a.in.dialect.Object(&Column{numbers, a.world.scratch.epoch})
}

// An operand is a column, or one number for every row.
type operand struct {
	numbers  []float64
	number   float64
	isColumn bool
}

func (o *operand) at(row int) float64 {
	if o.isColumn {
		return o.numbers[row]
	}
	return o.number
}

// operand reads a column, a number or a boolean. A column must have as many rows as *rows, unless that is negative, and then sets it.
func (a *arguments[V]) operand(rows *int) operand {
	is := a.peek()
	c, isColumn := is.Native.(*Column)
	switch {
	case !isColumn && is.Kind != schema.NumberValue && is.Kind != schema.BoolValue:
		a.wrong("a column or a number", is)
	case !isColumn:
	case c.epoch != a.world.scratch.epoch:
		a.ok(fmt.Errorf("%s: %w", a.name(), errExpired))
	case *rows >= 0 && len(c.numbers) != *rows:
		a.ok(fmt.Errorf("%s: it has %d rows, not %d", a.name(), len(c.numbers), *rows))
	default:
		a.next, *rows = a.next+1, len(c.numbers)
		return operand{numbers: c.numbers, isColumn: true}
	}
	a.next++
	return operand{number: is.Number}
}

// spread reads an operand as a column. It is nil after an error.
func (a *arguments[V]) spread(rows int) []float64 {
	o := a.operand(&rows)
	if o.isColumn || a.err != nil {
		return o.numbers
	}
	numbers := a.numbers(rows)
	for i := range numbers {
		numbers[i] = o.number
	}
	return numbers
}
