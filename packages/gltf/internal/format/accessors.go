package format

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// A component is the type of an accessor's numbers.
type component int

const (
	int8s component = iota
	uint8s
	int16s
	uint16s
	uint32s
	float32s
)

func componentOf(v value) component {
	return component(v.get("componentType").required().code(5120, 5121, 5122, 5123, 5125, 5126))
}

func (c component) size() int { return [...]int{1, 1, 2, 2, 4, 4}[c] }

func (c component) unsigned() bool { return c == uint8s || c == uint16s || c == uint32s }

func (c component) read(data []byte) float64 {
	switch c {
	case int8s:
		return float64(int8(data[0]))
	case uint8s:
		return float64(data[0])
	case int16s:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case uint16s:
		return float64(binary.LittleEndian.Uint16(data))
	case uint32s:
		return float64(binary.LittleEndian.Uint32(data))
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
}

// An accessor is a list of elements, which is read only where it is used.
type accessor struct {
	value
	kind       string
	component  component
	normalized bool
	count      int
	// An element is some columns of some rows. Each column of a matrix starts on a multiple of four bytes.
	rows, columns, columnSize int
	// data is nil for elements that are all zero.
	data   []byte
	stride int
	// replaced lists, in order, the elements whose values are among the replacements.
	replaced     []uint32
	replacements []byte
	// times holds the elements once they have been checked as those of an animation.
	times []float32
}

func (a *accessor) width() int { return a.rows * a.columns }

func (a *accessor) size() int { return a.columnSize * a.columns }

func (r *reader) accessor(v value) *accessor {
	kinds := []string{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"}
	kind := v.get("type").required().word(kinds...)
	a := &accessor{
		value: v, kind: kinds[kind], component: componentOf(v), normalized: v.get("normalized").flag(),
		count: v.get("count").required().whole(1, MaxCount), rows: kind + 1, columns: 1,
	}
	if a.columnSize = a.rows * a.component.size(); kind >= 4 {
		a.rows, a.columns = kind-2, kind-2
		a.columnSize = (a.rows*a.component.size() + 3) &^ 3
	}
	if a.normalized && a.component >= uint32s {
		v.get("normalized").refuse("only numbers of 8 or 16 bits can be normalised")
	}
	if index := v.get("bufferView"); index.given() {
		from := r.viewAt(index)
		if a.stride = from.stride; a.stride == 0 {
			a.stride = a.size()
		} else if a.stride < a.size() {
			index.refuse("its byteStride is %d, and each element has %d bytes", a.stride, a.size())
		}
		a.data = span(from.data, v, v.get("count"), a.count, a.stride, a.size())
	}
	if sparse := v.get("sparse"); sparse.given() {
		r.replace(a, sparse)
	}
	return a
}

// span returns a view's bytes from an object's offset on, which must hold some elements.
func span(data []byte, of, counted value, count, stride, size int) []byte {
	offset := of.get("byteOffset")
	start := offset.whole(0, MaxBytes)
	if need := int64(count-1)*int64(stride) + int64(size); need > int64(len(data)-start) {
		if need <= int64(len(data)) {
			counted = offset
		}
		counted.refuse("%d elements from byte %d end at %d, but bufferViews[%s] has only %d bytes",
			count, start, int64(start)+need, of.get("bufferView").json.Text(), len(data))
	}
	return data[start:]
}

func (r *reader) replace(a *accessor, sparse value) {
	counted, indices, values := sparse.get("count").required(), sparse.get("indices").required(), sparse.get("values").required()
	count, c := counted.whole(1, a.count), componentOf(indices)
	if !c.unsigned() {
		indices.get("componentType").refuse("indices must be unsigned whole numbers")
	}
	data := span(r.viewAt(indices.get("bufferView")).data, indices, counted, count, c.size(), c.size())
	a.replacements = span(r.viewAt(values.get("bufferView")).data, values, counted, count, a.size(), a.size())
	r.spend(sparse, count, 4)
	a.replaced = make([]uint32, count)
	for i := range a.replaced {
		a.replaced[i] = uint32(c.read(data[i*c.size():]))
		if n := a.replaced[i]; n >= uint32(a.count) {
			indices.refuse("index %d is %d, but the accessor has only %d elements", i, n, a.count)
		} else if i > 0 && n <= a.replaced[i-1] {
			indices.refuse("index %d is %d, and must be above the one before it, %d", i, n, a.replaced[i-1])
		}
	}
}

// use returns the accessor that an index refers to, which must be of one of some types.
func (r *reader) use(v value, kinds ...string) *accessor {
	a := r.accessors[v.required().index("accessors", len(r.accessors))]
	if !slices.Contains(kinds, a.kind) {
		v.refuse("%s is %s, and must be %s", a.at, a.kind, strings.Join(kinds, " or "))
	}
	return a
}

func (a *accessor) mustBeWhole(v value) {
	if !a.component.unsigned() || a.normalized {
		v.refuse("%s must hold unsigned whole numbers", a.at)
	}
}

// bytes returns those of an element, or nil if it is zero.
func (a *accessor) bytes(i int) []byte {
	if at, found := slices.BinarySearch(a.replaced, uint32(i)); found {
		return a.replacements[at*a.size():]
	} else if a.data == nil {
		return nil
	}
	return a.data[i*a.stride:]
}

// element reads an element's numbers, a matrix's by columns.
func (a *accessor) element(i int, out []float32) {
	data := a.bytes(i)
	if data == nil {
		clear(out[:a.width()])
		return
	}
	for column := range a.columns {
		for row := range a.rows {
			n := a.component.read(data[column*a.columnSize+row*a.component.size():])
			if a.normalized {
				n = max(n/[...]float64{127, 255, 32767, 65535}[a.component], -1)
			} else if !(math.Abs(n) <= MaxNumber) {
				a.refuse("element %d holds %g, and numbers must be finite and within ±%g", i, n, MaxNumber)
			}
			out[column*a.rows+row] = float32(n)
		}
	}
}

// numbers returns those of all the elements.
func (r *reader) numbers(a *accessor) []float32 {
	r.spend(a.value, a.count, 4*a.width())
	all := make([]float32, a.count*a.width())
	for i := range a.count {
		a.element(i, all[i*a.width():])
	}
	return all
}

// gather returns some elements, each made into a T.
func gather[T any](r *reader, a *accessor, which []uint32, convert func([]float32) T) []T {
	r.spend(a.value, len(which), 4*a.width())
	all, numbers := make([]T, len(which)), make([]float32, a.width())
	for i, element := range which {
		a.element(int(element), numbers)
		all[i] = convert(numbers)
	}
	return all
}
