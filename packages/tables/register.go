package tables

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// Register makes [Table] of T an asset. T is a struct with the fields and tags of a component, apart from entities. The tag
// `table:"key"` marks the field by which rows are found; `table:"required"` one that cannot be blank; and `table:"unique"` one
// in which no two rows agree. A cell that is blank takes its value from defaults.
//
// Files is the path of the type's one table, where ".*" at the end stands for .csv, .tsv or .json. That is loaded in Startup,
// which fails if there is no such file, and systems reach it through [Of]. With other wildcards, as in "waves/*.csv", it is a
// pattern for --check, and the game loads each table by its handle.
func Register[T any](r *core.Registrar, files string, defaults T) {
	c, t := core.Needed[catalog](r), reflect.TypeFor[T]()
	k := newRowKind(t, files)
	k.bind = func(s *archetypes.Scope) opener {
		return bindOpener(s, func(t *Table[T]) *Untyped { return &t.Untyped })
	}
	k.hold = func(w *archetypes.World) func() {
		tables := assets.NewOf[Table[T]](w)
		handle := tables.Handle(k.path)
		k.handle = uint64(handle)
		return func() { tables.Get(handle) }
	}
	c.kinds = append(c.kinds, k)
	r.Describe(t, func(row *schema.Type) {
		if err := c.describe(k, row, reflect.ValueOf(defaults)); err != nil {
			panic(fmt.Errorf("the table of %s: %w", t, err))
		}
	})
	core.Asset(r, assets.Loader[Table[T]]{
		Name:  t.String() + " table",
		Files: k.patterns,
		Load: func(l *assets.Loading) (*Table[T], error) {
			rows, err := readTable(l, k.layout)
			if err != nil {
				return nil, err
			}
			return &Table[T]{*rows, rows.values.Interface().([]T)}, nil
		},
		Inspect: func(_ *assets.Loading, t *Table[T]) (any, error) { return t.inspect() },
	})
}

// Of is the system parameter that reaches the one table of T. The bodies of a parallel loop can share one.
type Of[T any] struct {
	tables assets.Of[Table[T]]
	kind   *rowKind
	empty  Table[T]
}

// NewOf returns the way to the table of T from outside a system. It panics if T has no table, or has several.
func NewOf[T any](w *archetypes.World) *Of[T] {
	k, err := catalogIn(w).single(reflect.TypeFor[T]())
	if err != nil {
		panic(err)
	}
	return &Of[T]{tables: *assets.NewOf[Table[T]](w), kind: k}
}

func catalogIn(w *archetypes.World) *catalog {
	c := archetypes.Resource[catalog](w)
	if c == nil {
		panic(errors.New("there are no tables; add tables.Package to Needs"))
	}
	return c
}

// Bind implements [archetypes.Binder].
func (o *Of[T]) Bind(s *archetypes.Scope) {
	*o = *NewOf[T](s.World())
	o.tables.Bind(s)
}

// Table returns the table. If its file has had errors since the start, which are reported, it has no rows.
func (o *Of[T]) Table() *Table[T] {
	if t, _ := o.tables.Wait(assets.Handle[Table[T]](o.kind.handle)); t != nil {
		return t
	}
	return &o.empty
}

// Reloaded reports, in a tick, whether the table was replaced just before it.
func (o *Of[T]) Reloaded() bool { return o.tables.Reloaded(assets.Handle[Table[T]](o.kind.handle)) }
