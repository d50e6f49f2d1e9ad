package codec

import (
	"reflect"
	"unsafe"
)

// A Finder is the plan for reaching every handle inside values of one type: in fields, exported or not, and behind
// slices, pointers and the values of maps. A handle is a 64-bit integer of a type that the caller picks.
type Finder struct {
	size  uintptr
	parts []foundPart
}

// A foundPart is a handle if elem is nil, and otherwise an array, slice, pointer or map that leads to some.
type foundPart struct {
	offset uintptr
	typ    reflect.Type
	elem   *Finder
}

// FinderFor returns the plan for t, or nil if a t can hold no handle.
func FinderFor(t reflect.Type, isHandle func(reflect.Type) bool) *Finder {
	p := finderPlanner{isHandle, map[reflect.Type]*Finder{}, map[reflect.Type]bool{}, map[reflect.Type]bool{}}
	if !p.reaches(t) {
		return nil
	}
	return p.plan(t)
}

type finderPlanner struct {
	isHandle func(reflect.Type) bool
	known    map[reflect.Type]*Finder
	// leads has the types that are known to lead to a handle or not, and seen those of the present search.
	leads, seen map[reflect.Type]bool
}

func (p finderPlanner) reaches(t reflect.Type) bool {
	defer clear(p.seen)
	if p.search(t) {
		return true
	}
	// Only a search that fails as a whole has looked at all that each of its types leads to.
	for barren := range p.seen {
		p.leads[barren] = false
	}
	return false
}

func (p finderPlanner) search(t reflect.Type) bool {
	if leads, known := p.leads[t]; known || p.seen[t] {
		return leads
	}
	p.seen[t] = true
	if !p.searchParts(t) {
		return false
	}
	p.leads[t] = true
	return true
}

func (p finderPlanner) searchParts(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Uint64:
		return p.isHandle(t)
	case reflect.Array, reflect.Slice, reflect.Pointer, reflect.Map:
		return p.search(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if p.search(t.Field(i).Type) {
				return true
			}
		}
	}
	return false
}

func (p finderPlanner) plan(t reflect.Type) *Finder {
	if p.known[t] == nil {
		p.known[t] = &Finder{size: t.Size()}
		p.walk(p.known[t], t, 0)
	}
	return p.known[t]
}

func (p finderPlanner) walk(f *Finder, t reflect.Type, offset uintptr) {
	switch {
	case !p.reaches(t):
	case t.Kind() == reflect.Uint64:
		f.parts = append(f.parts, foundPart{offset: offset})
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			p.walk(f, field.Type, offset+field.Offset)
		}
	default:
		elem := p.plan(t.Elem())
		f.parts = append(f.parts, foundPart{offset, t, elem})
	}
}

// A Search visits handles, each once however many references lead to it.
type Search struct {
	// Visit is given each handle that is not zero, and returns what it is to become.
	Visit func(handle uint64) uint64

	followed map[identity]bool
	depth    int
	// changes counts the handles that were replaced, and spare holds a value to look through for each kind of map.
	changes int
	spare   map[spareKey]reflect.Value
}

// A spareKey has the depth, since a map can hold others of its own type.
type spareKey struct {
	typ   reflect.Type
	depth int
}

// Reset forgets what has been visited.
func (s *Search) Reset() { clear(s.followed) }

// In visits the handles in the n values at p. A nil finder finds none.
func (s *Search) In(f *Finder, p unsafe.Pointer, n int) {
	if f == nil || s.depth >= MaxDepth {
		return
	}
	s.depth++
	for _, part := range f.parts {
		for i := range uintptr(n) {
			at := unsafe.Add(p, i*f.size+part.offset)
			if part.elem != nil {
				s.follow(part, at)
			} else if old := *(*uint64)(at); old != 0 {
				if handle := s.Visit(old); handle != old {
					*(*uint64)(at) = handle
					s.changes++
				}
			}
		}
	}
	s.depth--
}

func (s *Search) follow(part foundPart, at unsafe.Pointer) {
	kind := part.typ.Kind()
	if kind == reflect.Array {
		s.In(part.elem, at, part.typ.Len())
		return
	}
	id := identity{*(*unsafe.Pointer)(at), 1, part.typ}
	if kind == reflect.Slice {
		id.length = (*sliceHeader)(at).len
	}
	if id.address == nil || id.length == 0 || s.followed[id] {
		return
	}
	if s.followed == nil {
		s.followed = map[identity]bool{}
	}
	if s.followed[id] = true; kind != reflect.Map {
		s.In(part.elem, id.address, id.length)
		return
	}
	m, value := valueAt(part.typ, at), s.spareFor(part.typ)
	defer value.Elem().SetZero()
	for it := m.MapRange(); it.Next(); {
		value.Elem().SetIterValue(it)
		before := s.changes
		if s.In(part.elem, value.UnsafePointer(), 1); s.changes == before {
			continue
		}
		// A key that is not equal to itself, such as NaN, would be added again.
		if key := it.Key(); key.Equal(key) { //nolint:gocritic // It is meant to be compared with itself.
			m.SetMapIndex(key, value.Elem())
		}
	}
}

func (s *Search) spareFor(mapType reflect.Type) reflect.Value {
	key := spareKey{mapType, s.depth}
	if _, made := s.spare[key]; !made {
		if s.spare == nil {
			s.spare = map[spareKey]reflect.Value{}
		}
		s.spare[key] = reflect.New(mapType.Elem())
	}
	return s.spare[key]
}
