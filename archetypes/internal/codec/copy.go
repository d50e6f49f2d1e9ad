package codec

import (
	"reflect"
	"unsafe"
)

// An Arena supplies the memory of deep copies, and supplies it again after [Arena.Reset].
// The zero Arena is ready to use.
type Arena struct {
	blocks map[reflect.Type]*block
	maps   map[reflect.Type]*mapPool
	copies map[identity]unsafe.Pointer
	depth  int
}

type block struct {
	base       unsafe.Pointer
	used, size int
	// asked is how many values have been taken since the last reset, from this block and those before it.
	asked int
}

type mapPool struct {
	maps []*pooledMap
	used int
}

// A pooledMap carries its own scratch values, so that copying maps of maps allocates nothing.
type pooledMap struct {
	value             reflect.Value
	key, source, copy reflect.Value
}

// Reset frees every copy made so far for reuse: nothing may read them afterwards.
func (a *Arena) Reset() {
	for t, b := range a.blocks {
		if b.asked > b.size {
			b.allocate(t, b.asked+b.asked/4)
		}
		b.used, b.asked = 0, 0
	}
	for _, pool := range a.maps {
		pool.used = 0
	}
	clear(a.copies)
	a.depth = 0
}

func (b *block) allocate(t reflect.Type, n int) {
	b.base, b.used, b.size = reflect.MakeSlice(reflect.SliceOf(t), n, n).UnsafePointer(), 0, n
}

func (a *Arena) take(t *Type, n int) unsafe.Pointer {
	b := a.blocks[t.typ]
	if b == nil {
		if a.blocks == nil {
			a.blocks = map[reflect.Type]*block{}
		}
		b = &block{}
		a.blocks[t.typ] = b
	}
	b.asked += n
	if b.used+n > b.size {
		b.allocate(t.typ, max(n, 2*b.size))
	}
	b.used += n
	return unsafe.Add(b.base, uintptr(b.used-n)*t.size)
}

func (a *Arena) takeMap(t reflect.Type) *pooledMap {
	pool := a.maps[t]
	if pool == nil {
		if a.maps == nil {
			a.maps = map[reflect.Type]*mapPool{}
		}
		pool = &mapPool{}
		a.maps[t] = pool
	}
	if pool.used == len(pool.maps) {
		pool.maps = append(pool.maps, &pooledMap{
			reflect.MakeMap(t), reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem(), reflect.New(t.Elem()).Elem(),
		})
	}
	m := pool.maps[pool.used]
	pool.used++
	m.value.Clear()
	return m
}

func (a *Arena) remember(id identity, copied unsafe.Pointer) {
	if a.copies == nil {
		a.copies = map[identity]unsafe.Pointer{}
	}
	a.copies[id] = copied
}

// Copy makes the n values at dst deep copies of the n values at src, with memory from a.
// Strings are shared, since they cannot change. A slice keeps some of its spare capacity, but not what was in it.
func (t *Type) Copy(dst, src unsafe.Pointer, n int, a *Arena) error {
	if t.err != nil {
		return t.err
	}
	return t.copy(dst, src, n, a)
}

func (t *Type) copy(dst, src unsafe.Pointer, n int, a *Arena) error {
	if t.plain && !t.custom {
		copyBytes(dst, src, uintptr(n)*t.size)
		return nil
	}
	if a.depth >= MaxDepth {
		return errTooDeep
	}
	if t.onlyString() {
		copy(unsafe.Slice((*string)(dst), n), unsafe.Slice((*string)(src), n))
		return nil
	}
	a.depth++
	defer func() { a.depth-- }()
	for i := range uintptr(n) {
		for j := range t.steps {
			s := &t.steps[j]
			if err := s.copy(unsafe.Add(dst, i*t.size+s.offset), unsafe.Add(src, i*t.size+s.offset), a); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyBytes(dst, src unsafe.Pointer, n uintptr) {
	copy(unsafe.Slice((*byte)(dst), n), unsafe.Slice((*byte)(src), n))
}

func (s *step) copy(dst, src unsafe.Pointer, a *Arena) error {
	switch s.kind {
	case kindString:
		*(*string)(dst) = *(*string)(src)
	case kindArray:
		return s.elem.copy(dst, src, int(s.count), a)
	case kindCustom:
		customAt(s.typ, dst).CopyState(customAt(s.typ, src))
	case kindPointer:
		return s.copyRun((*unsafe.Pointer)(dst), *(*unsafe.Pointer)(src), 1, 1, a)
	case kindSlice:
		from, to := (*sliceHeader)(src), (*sliceHeader)(dst)
		to.len, to.cap = from.len, min(from.cap, 2*from.len+spareElements)
		return s.copyRun(&to.data, from.data, to.len, to.cap, a)
	case kindMap:
		return s.copyMap(dst, src, a)
	default:
		copyBytes(dst, src, s.count*s.size)
	}
	return nil
}

// spareElements lets a short slice grow a little after a restore without allocating.
const spareElements = 8

// nothing is what a copied reference to no memory points at, so that it stays distinct from nil.
var nothing struct{}

// copyRun copies the n values at src into new memory with room for capacity, and stores its address in dst.
func (s *step) copyRun(dst *unsafe.Pointer, src unsafe.Pointer, n, capacity int, a *Arena) error {
	if src == nil {
		*dst = nil
		return nil
	}
	if capacity == 0 || s.elem.size == 0 {
		*dst = unsafe.Pointer(&nothing)
		return nil
	}
	if n == 0 {
		*dst = a.take(s.elem, capacity)
		return nil
	}
	id := identity{src, n, s.typ}
	if copied, ok := a.copies[id]; ok {
		*dst = copied
		if s.kind == kindSlice {
			// The first copy may have less room than this slice had.
			(*sliceHeader)(unsafe.Pointer(dst)).cap = n
		}
		return nil
	}
	*dst = a.take(s.elem, capacity)
	a.remember(id, *dst)
	return s.elem.copy(*dst, src, n, a)
}

func (s *step) copyMap(dst, src unsafe.Pointer, a *Arena) error {
	id := identity{address: *(*unsafe.Pointer)(src), typ: s.typ}
	if copied, ok := a.copies[id]; ok || id.address == nil {
		*(*unsafe.Pointer)(dst) = copied
		return nil
	}
	m := a.takeMap(s.typ)
	valueAt(s.typ, dst).Set(m.value)
	a.remember(id, m.value.UnsafePointer())
	var entries reflect.MapIter
	for entries.Reset(valueAt(s.typ, src)); entries.Next(); {
		m.key.SetIterKey(&entries)
		m.source.SetIterValue(&entries)
		m.copy.SetZero()
		if err := s.elem.copy(m.copy.Addr().UnsafePointer(), m.source.Addr().UnsafePointer(), 1, a); err != nil {
			return err
		}
		m.value.SetMapIndex(m.key, m.copy)
	}
	m.source.SetZero()
	return nil
}
