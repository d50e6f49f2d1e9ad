// Package codec does the work of the public package of that name, and adds what only the store needs: layouts that are
// stored beside values, the conversion of values whose type has changed, and the search for handles.
package codec

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"
)

// MaxDepth is how deeply pointers, slices and maps can nest.
const MaxDepth = 10_000

var errTooDeep = fmt.Errorf("pointers, slices and maps nest more than %d deep", MaxDepth)

// Custom is the public package's interface of that name, which has the contract.
type Custom interface {
	CopyState(src any)
	AppendState(b []byte) []byte
	ReadState(b []byte) error
}

type kind uint8

const (
	kindBool kind = iota
	kindByte
	kindUint16
	kindUint32
	kindUint64
	kindInt
	kindUint
	kindFloat32
	kindFloat64
	// The kinds from here on hold pointers, or may.
	kindString
	kindSlice
	kindPointer
	kindMap
	kindCustom
	kindArray
)

// A step handles count neighbouring values of one kind, at an offset in the type.
type step struct {
	kind      kind
	offset    uintptr
	count     uintptr
	size      uintptr
	typ       reflect.Type
	key, elem *Type
}

// A Type is the plan for one Go type. Several goroutines can use it at once.
type Type struct {
	typ   reflect.Type
	size  uintptr
	steps []step
	plain bool
	// custom is set when a part of the value itself, not one that it points to, is Custom.
	custom bool
	// spans is nil unless the type is a struct of numbers.
	spans *spanPlan
	err   error
}

// For returns the plan for t. If t is refused, the plan's methods say why.
func For(t reflect.Type) *Type {
	p := planner{known: map[reflect.Type]*Type{}}
	planned := p.plan(t, "")
	planned.err = p.err
	return planned
}

// Plain reports whether the type is free of pointers, so that its bytes can be moved as they are.
func (t *Type) Plain() bool { return t.plain }

// Err says why the type is refused, or is nil.
func (t *Type) Err() error { return t.err }

type planner struct {
	known map[reflect.Type]*Type
	err   error
}

func (p *planner) plan(typ reflect.Type, path string) *Type {
	if t := p.known[typ]; t != nil {
		return t
	}
	t := &Type{typ: typ, size: typ.Size(), plain: pointerFree(typ)}
	p.known[typ] = t
	p.walk(t, typ, 0, path)
	t.spans = planSpans(t)
	return t
}

// pointerFree goes by a list of the kinds that are known to be safe, so that a new kind is never moved as bytes.
func pointerFree(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() == 0 || pointerFree(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !pointerFree(t.Field(i).Type) {
				return false
			}
		}
		return true
	}
	_, scalar := scalarKind(t.Kind())
	return scalar
}

func scalarKind(k reflect.Kind) (kind, bool) {
	switch k {
	case reflect.Bool:
		return kindBool, true
	case reflect.Int8, reflect.Uint8:
		return kindByte, true
	case reflect.Int16, reflect.Uint16:
		return kindUint16, true
	case reflect.Int32, reflect.Uint32:
		return kindUint32, true
	case reflect.Int64, reflect.Uint64:
		return kindUint64, true
	case reflect.Int:
		return kindInt, true
	case reflect.Uint:
		return kindUint, true
	case reflect.Float32, reflect.Complex64:
		return kindFloat32, true
	case reflect.Float64, reflect.Complex128:
		return kindFloat64, true
	}
	return 0, false
}

// isCustom is false for a struct that embeds a Custom type, since promoted methods know nothing of its other fields.
func isCustom(t reflect.Type) bool {
	custom := reflect.TypeFor[Custom]()
	if t.Kind() == reflect.Struct {
		for i := range t.NumField() {
			if f := t.Field(i); f.Anonymous && (f.Type.Implements(custom) || reflect.PointerTo(f.Type).Implements(custom)) {
				return false
			}
		}
	}
	return reflect.PointerTo(t).Implements(custom)
}

func (p *planner) walk(t *Type, typ reflect.Type, offset uintptr, path string) {
	s := step{offset: offset, count: 1, size: typ.Size(), typ: typ}
	if isCustom(typ) {
		s.kind, t.custom = kindCustom, true
		t.add(s)
		return
	}
	if k, ok := scalarKind(typ.Kind()); ok {
		if s.kind = k; typ.Kind() == reflect.Complex64 || typ.Kind() == reflect.Complex128 {
			s.count, s.size = 2, s.size/2
		}
		t.add(s)
		return
	}
	switch typ.Kind() {
	case reflect.Struct:
		for i := range typ.NumField() {
			if f := typ.Field(i); f.Name != "_" {
				p.walk(t, f.Type, offset+f.Offset, path+"."+f.Name)
			}
		}
		return
	case reflect.Array:
		if typ.Len() == 0 {
			return
		}
		// A fresh plan, since the shared one may still be under construction further up.
		elem := &Type{typ: typ.Elem(), size: typ.Elem().Size(), plain: pointerFree(typ.Elem())}
		p.walk(elem, typ.Elem(), 0, path+"[]")
		if len(elem.steps) == 0 {
			return
		}
		t.custom = t.custom || elem.custom
		if run, ok := elem.run(); ok {
			s.kind, s.size, s.count = run.kind, run.size, run.count*uintptr(typ.Len())
		} else {
			s.kind, s.elem, s.count = kindArray, elem, uintptr(typ.Len())
		}
	case reflect.String:
		s.kind = kindString
	case reflect.Slice:
		s.kind, s.elem = kindSlice, p.plan(typ.Elem(), path+"[]")
	case reflect.Pointer:
		s.kind, s.elem = kindPointer, p.plan(typ.Elem(), path)
	case reflect.Map:
		if !comparesByValue(typ.Key()) {
			p.refuse(path, typ)
		}
		s.kind, s.key, s.elem = kindMap, p.plan(typ.Key(), path+"[key]"), p.plan(typ.Elem(), path+"[]")
	default:
		p.refuse(path, typ)
		return
	}
	t.add(s)
}

func comparesByValue(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return comparesByValue(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !comparesByValue(t.Field(i).Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() == reflect.String || pointerFree(t)
}

func (p *planner) refuse(path string, typ reflect.Type) {
	if p.err != nil {
		return
	}
	what := "it"
	if path != "" {
		what = "field " + strings.TrimPrefix(path, ".")
	}
	p.err = fmt.Errorf("%s is a %s, which cannot be copied or hashed; "+
		"use plain data, make the type presentation data, or implement codec.Custom", what, typ)
}

// add appends a step, joining it to the one before if they make one run of numbers.
func (t *Type) add(s step) {
	if n := len(t.steps) - 1; n >= 0 && s.kind < kindString {
		if last := &t.steps[n]; last.kind == s.kind && last.offset+last.count*last.size == s.offset {
			last.count += s.count
			return
		}
	}
	t.steps = append(t.steps, s)
}

// run returns the type's only step, if that is a run of numbers that fills it, so that many values make one run.
func (t *Type) run() (step, bool) {
	if len(t.steps) == 1 {
		s := t.steps[0]
		return s, s.kind < kindString && s.count*s.size == t.size
	}
	return step{}, false
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// An identity tells whether two references are the same one.
type identity struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

func valueAt(t reflect.Type, p unsafe.Pointer) reflect.Value {
	return reflect.NewAt(t, p).Elem()
}

func customAt(t reflect.Type, p unsafe.Pointer) Custom {
	return reflect.NewAt(t, p).Interface().(Custom)
}
