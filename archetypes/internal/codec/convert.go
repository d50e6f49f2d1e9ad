package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// A Converter reads values that were written with one layout into a type that may have another.
type Converter struct {
	// Exact is set if the layouts are the same, so that reading is as quick as [Type.Decode] and sets every field.
	Exact bool
	// Dropped names the stored parts that the type has no place for, as in "field Stats.Luck".
	Dropped []string

	root reader
}

// From returns the way to read values with a stored layout into the type.
//
// Fields are matched by name, in any letter case. One that the stored layout lacks is left as it is.
// Numbers change their width and kind, and named values follow their names. Pointers and maps convert what they hold,
// and so do slices and arrays, which can become each other. Any other difference is an error that names the field.
func (t *Type) From(stored *Layout) (*Converter, error) {
	if t.err != nil {
		return nil, t.err
	}
	own := t.Layout()
	if stored.equal(own, map[[2]*Layout]bool{}) {
		return &Converter{Exact: true, root: t}, nil
	}
	m := matcher{known: map[[2]*Layout]*conversion{}}
	root := m.match(stored, own, "")
	if m.err != nil {
		return nil, m.err
	}
	return &Converter{Dropped: m.dropped, root: root}, nil
}

// Decode reads n values into p. If the data is damaged, it returns d.Err. If a value does not fit its new type,
// it returns an error that names the field, and the decoder can go on from the end of the n values.
func (c *Converter) Decode(d *Decoder, p unsafe.Pointer, n int) error {
	d.begin()
	if c.root.decode(d, p, n); d.Err != nil {
		return d.Err
	}
	return d.misfit
}

// A conversion reads one stored layout into one Go type.
type conversion struct {
	stored, own *Layout
	// path is where the two first met.
	path string
	// Either same reads the values as they are, or one converts a single value.
	same *Type
	one  func(d *Decoder, p unsafe.Pointer)
}

func (c *conversion) decode(d *Decoder, p unsafe.Pointer, n int) {
	if c.same != nil {
		c.same.decode(d, p, n)
		return
	}
	// Values of no bytes have nothing to give.
	for i := uintptr(0); i < uintptr(n) && c.stored.least > 0 && d.Err == nil; i++ {
		c.one(d, unsafe.Add(p, i*c.own.typ.Size()))
	}
}

func (c *conversion) explain(format string, args ...any) error {
	if c.path == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("field %s: %w", strings.TrimPrefix(c.path, "."), fmt.Errorf(format, args...))
}

func (c *conversion) misfit(d *Decoder, format string, args ...any) {
	if d.misfit == nil {
		d.misfit = c.explain(format, args...)
	}
}

type matcher struct {
	// known leaves out numbers, so that each has its own path.
	known   map[[2]*Layout]*conversion
	dropped []string
	err     error
}

const (
	// maxPath and maxDropped bound what damaged data can put in messages.
	maxPath    = 200
	maxDropped = 100
)

func (m *matcher) drop(what, path string) {
	if len(m.dropped) < maxDropped {
		m.dropped = append(m.dropped, fmt.Sprintf("%s %.*s", what, maxPath, strings.TrimPrefix(path, ".")))
	}
}

func (m *matcher) match(stored, own *Layout, path string) *conversion {
	if c := m.known[[2]*Layout{stored, own}]; c != nil {
		return c
	}
	c := &conversion{stored: stored, own: own, path: path[:min(len(path), maxPath)]}
	if stored.form >= formStruct {
		m.known[[2]*Layout{stored, own}] = c
	}
	list := func(l *Layout) bool { return l.form == formArray || l.form == formSlice }
	switch alike := stored.form == own.form; {
	case m.err != nil:
	case alike && own.form == formCustom:
		plan := For(own.typ)
		c.one = func(d *Decoder, p unsafe.Pointer) {
			valueAt(own.typ, p).SetZero()
			plan.decode(d, p, 1)
		}
	case alike && own.form < formStruct && !renumbered(stored.names, own.names):
		c.same = For(own.typ)
	case stored.form.number() && own.form.number():
		c.one = c.numbers()
	case alike && own.form == formStruct:
		c.one = m.fields(c)
	case list(stored) && own.form == formArray, stored.form == formArray && list(own):
		c.one = m.array(c)
	case alike:
		c.one = m.reference(c, own.typ)
	default:
		m.err = c.explain("the stored value is %v, and this program has %v", stored.form, own.form)
	}
	return c
}

// paired returns, for each stored name, the place of its partner among own, or -1.
// Exact matches come first, since a struct can have two fields that differ only in case.
func paired(stored, own []string) []int {
	partners, taken := slices.Repeat([]int{-1}, len(stored)), make([]bool, len(own))
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for i, name := range stored {
			for j := 0; j < len(own) && partners[i] < 0; j++ {
				if !taken[j] && same(name, own[j]) {
					partners[i], taken[j] = j, true
				}
			}
		}
	}
	return partners
}

func (m *matcher) fields(c *conversion) func(*Decoder, unsafe.Pointer) {
	type move struct {
		stored *Layout
		// into is nil for a field that is dropped.
		into   *conversion
		offset uintptr
	}
	var moves []move
	for i, partner := range paired(c.stored.Fields(), c.own.Fields()) {
		f := c.stored.fields[i]
		next := move{stored: f.layout}
		if partner >= 0 {
			own := c.own.fields[partner]
			next.into, next.offset = m.match(f.layout, own.layout, c.path+"."+own.name), own.offset
		} else if f.layout.least > 0 {
			m.drop("field", c.path+"."+f.name)
		}
		if f.layout.least > 0 {
			moves = append(moves, next)
		}
	}
	return func(d *Decoder, p unsafe.Pointer) {
		for _, f := range moves {
			if f.into == nil {
				f.stored.skip(d, 1, 0)
			} else {
				f.into.decode(d, unsafe.Add(p, f.offset), 1)
			}
		}
	}
}

func (m *matcher) reference(c *conversion, typ reflect.Type) func(*Decoder, unsafe.Pointer) {
	h, path := &holder{typ: typ, elemBytes: c.stored.elem.least}, c.path
	if c.stored.form == formMap {
		h.key, h.keyBytes = m.match(c.stored.key, c.own.key, path+"[key]"), c.stored.key.least
	}
	if c.stored.form != formPointer {
		path += "[]"
	}
	h.elem = m.match(c.stored.elem, c.own.elem, path)
	return deeper(h.read)
}

func deeper(read func(*Decoder, unsafe.Pointer)) func(*Decoder, unsafe.Pointer) {
	return func(d *Decoder, p unsafe.Pointer) {
		if d.depth++; d.depth > MaxDepth {
			d.Fail(errTooDeep)
		} else {
			read(d, p)
		}
		d.depth--
	}
}

// array converts lists of which at least one is an array.
func (m *matcher) array(c *conversion) func(*Decoder, unsafe.Pointer) {
	stored, own := c.stored, c.own
	if stored.form == formSlice {
		typ := reflect.SliceOf(own.elem.typ)
		read := m.reference(c, typ)
		return func(d *Decoder, p unsafe.Pointer) {
			slice := reflect.New(typ)
			if read(d, slice.UnsafePointer()); slice.Elem().Len() > own.length {
				c.misfit(d, "%d stored elements do not fit an array of %d", slice.Elem().Len(), own.length)
			}
			reflect.Copy(reflect.SliceAt(own.elem.typ, p, own.length), slice.Elem())
		}
	}
	elem := m.match(stored.elem, own.elem, c.path+"[]")
	if own.form == formSlice {
		return deeper(func(d *Decoder, p unsafe.Pointer) {
			if stored.least > len(d.Bytes) {
				d.Fail(ErrTruncated)
				return
			}
			slice := reflect.MakeSlice(own.typ, stored.length, stored.length)
			elem.decode(d, slice.UnsafePointer(), stored.length)
			valueAt(own.typ, p).Set(slice)
		})
	}
	kept := min(stored.length, own.length)
	if kept < stored.length {
		m.drop("elements", fmt.Sprintf("%s[%d:%d]", c.path, kept, stored.length))
	}
	return func(d *Decoder, p unsafe.Pointer) {
		elem.decode(d, p, kept)
		stored.elem.skip(d, stored.length-kept, 0)
	}
}
