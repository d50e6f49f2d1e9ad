package archetypes

import (
	"iter"
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// Entities yields every living entity in index order, the simulated ones first; a tick system gets only those.
// Structure cannot change during the loop.
func (w *World) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w.locks++
		defer func() { w.locks-- }()
		for i := range w.realms {
			if i == presented && w.simulating() {
				return
			}
			r := &w.realms[i]
			for slot, rec := range r.records {
				if rec.table != 0 && !yield(r.handle(uint32(slot))) {
					return
				}
			}
		}
	}
}

// Components returns copies of an entity's components, ordered by name, or nil if it is not alive.
// It is for tools that know no types at compile time; games use an [Accessor] or [Rows].
func (w *World) Components(e Entity) []any {
	rec := w.locate(e)
	if rec == nil {
		return nil
	}
	values := []any{}
	for _, c := range w.tables[rec.table].columns {
		if !c.component.presentation || !w.simulating() {
			values = append(values, c.component.valueAt(c.at(rec.row)).Interface())
		}
	}
	return values
}

// A Table describes the entities that have one set of components.
type Table struct {
	Components []reflect.Type
	// Rows counts the entities, and Capacity those that it has room for, at RowBytes each, less what their values point to.
	Rows, Capacity, RowBytes int
	Presentation             bool
}

// Tables describes the tables that hold entities, for tools.
func (w *World) Tables() (tables []Table) {
	for _, t := range w.tables {
		if len(t.entities) == 0 {
			continue
		}
		described := Table{Rows: len(t.entities), Capacity: cap(t.entities), RowBytes: int(unsafe.Sizeof(Entity(0))), Presentation: t.presentation}
		for _, c := range t.columns {
			described.Components, described.RowBytes = append(described.Components, c.component.typ), described.RowBytes+int(c.component.size)
		}
		tables = append(tables, described)
	}
	return tables
}

// Add is [Accessor.Add] for a component whose type is known only at run time.
func (w *World) Add(e Entity, component any) error {
	c := w.component(reflect.TypeOf(component))
	value := reflect.New(c.typ)
	value.Elem().Set(reflect.ValueOf(component))
	return w.add(e, c, value.UnsafePointer())
}

// Remove is [Accessor.Remove] for a component whose type is known only at run time.
func (w *World) Remove(e Entity, component reflect.Type) error {
	return w.remove(e, w.component(component))
}

func (w *World) add(e Entity, c *component, value unsafe.Pointer) error {
	rec := w.locate(e)
	if rec == nil {
		return ErrInvalidEntity
	}
	if c.in(rec.table) != nil {
		return w.overwrite(e, c, value)
	}
	if w.locks != 0 {
		return ErrIterating
	}
	g, err := w.edgeAdding(w.tables[rec.table], c)
	if err != nil {
		return err
	}
	if c.relation != nil {
		if err := c.relation.check(e, c.relation.target(value)); err != nil {
			return err
		}
	}
	row := g.cross(e, rec, w.root.now)
	c.assign(g.subject.at(row), value)
	if g.to.watched {
		w.gained(e, g.gained)
		w.settle()
	}
	return nil
}

func (w *World) overwrite(e Entity, c *component, value unsafe.Pointer) error {
	rec := w.locate(e)
	if rec == nil {
		return ErrInvalidEntity
	}
	col := c.in(rec.table)
	if col == nil {
		return ErrNoComponent
	}
	if r := c.relation; r != nil {
		if err := r.retarget(e, r.target(value)); err != nil {
			return err
		}
	}
	c.assign(col.at(rec.row), value)
	col.written[rec.row>>chunkShift] = w.root.now
	return nil
}

func (w *World) remove(e Entity, c *component) error {
	rec := w.locate(e)
	if rec == nil {
		return ErrInvalidEntity
	}
	if w.locks != 0 {
		return ErrIterating
	}
	if c.in(rec.table) == nil {
		return nil
	}
	g, err := w.edgeRemoving(w.tables[rec.table], c)
	if err != nil {
		return err
	}
	for _, lost := range g.lost {
		w.losing(e, lost)
	}
	g.cross(e, rec, w.root.now)
	w.settle()
	return nil
}

// Owned yields the entities that would be despawned with e directly, by any [Owned] relation. Structure cannot change
// during the loop.
func (w *World) Owned(e Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		more := true
		for i := 0; more && i < len(w.relations); i++ {
			if r := w.relations[i]; r.kind == Owned {
				r.sources(&w.root, e, func(source Entity) bool {
					more = yield(source)
					return more
				})
			}
		}
	}
}

// Label returns an entity's value of the component that [Definition.Label] marks, or nothing.
func (w *World) Label(e Entity) string {
	if rec := w.locate(e); rec != nil && w.label != nil && w.label.in(rec.table) != nil {
		return *(*string)(w.valueOf(e, w.label))
	}
	return ""
}

// Resolve returns an addressable copy of a value, made as a [Blueprint] copies its own: it shares no memory with the value,
// and each [Placeholder] in it has become the handle at that place. With no handles, it only copies.
func Resolve(value reflect.Value, handles []Entity) reflect.Value {
	t := value.Type()
	shallow, own := reflect.New(t), reflect.New(t)
	shallow.Elem().Set(value)
	if codec.For(t).Copy(own.UnsafePointer(), shallow.UnsafePointer(), 1, new(codec.Arena)) != nil {
		own = shallow
		detach(own.Elem(), 0)
	}
	if len(handles) > 0 {
		search := codec.Search{Visit: resolver(handles)}
		search.In(entityFinder(t), own.UnsafePointer(), 1)
	}
	return own.Elem()
}

// detach is the deep copy, in place, of a value that the codec refuses, such as one with a func in it. It leaves alone
// the fields that no file can set, which may point at things that must not be copied.
func detach(v reflect.Value, depth int) {
	const deepest = 200
	switch kind := v.Kind(); {
	case depth == deepest || v.IsZero():
	case kind == reflect.Struct:
		for f, field := range v.Fields() {
			if (f.IsExported() || f.Anonymous && f.Type.Kind() == reflect.Struct) && f.Tag.Get("weft") != "-" {
				detach(field, depth+1)
			}
		}
	case kind == reflect.Pointer:
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		detach(own.Elem(), depth+1)
		v.Set(own)
	case kind == reflect.Map:
		own, elem := reflect.MakeMapWithSize(v.Type(), v.Len()), reflect.New(v.Type().Elem()).Elem()
		for key, value := range v.Seq2() {
			elem.Set(value)
			detach(elem, depth+1)
			own.SetMapIndex(key, elem)
		}
		v.Set(own)
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			detach(v.Index(i), depth+1)
		}
	}
}
