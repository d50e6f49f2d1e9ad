package codec

import (
	"math"
)

// A measure is what is known of the number of bytes that a layout's values are written as.
type measure struct {
	least int
	// fixed is set if that is always least.
	fixed bool
	// height is how deeply structs and arrays nest in the value, from 1. It is 0 until the layout has been weighed.
	height int
	// varying lists the fields of a struct that are not fixed, and tail counts the bytes after the last.
	varying []varyingField
	tail    int
}

type varyingField struct {
	// gap counts the bytes of the fixed fields since the last one.
	gap    int
	layout *Layout
}

// weigh fills in the measure, and reports whether the layout is within the limits.
func (l *Layout) weigh(depth int) bool {
	if l.height > 0 {
		return true
	}
	if depth > maxNesting {
		return false
	}
	m, least := measure{height: 1}, int64(1)
	switch {
	case l.form <= formFloat64:
		least, m.fixed = int64(l.form.width()), true
	case l.form == formArray:
		if !l.elem.weigh(depth + 1) {
			return false
		}
		least, m.height = int64(l.length)*int64(l.elem.least), l.elem.height+1
		m.fixed = l.elem.fixed || l.length == 0
	case l.form == formStruct:
		least = 0
		for _, f := range l.fields {
			if !f.layout.weigh(depth + 1) {
				return false
			}
			least, m.height = least+int64(f.layout.least), max(m.height, f.layout.height+1)
			if f.layout.fixed {
				m.tail += f.layout.least
			} else {
				m.varying, m.tail = append(m.varying, varyingField{m.tail, f.layout}), 0
			}
		}
		m.fixed = len(m.varying) == 0
	}
	if least > math.MaxInt32/2 || m.height > maxNesting {
		return false
	}
	m.least = int(least)
	l.measure = m
	return true
}

// MinBytes returns the fewest bytes that one value can be written as.
func (l *Layout) MinBytes() int { return l.least }

// Skip passes over n values. What they point to can still be read later, by a value that points to it too.
func (l *Layout) Skip(d *Decoder, n int) {
	d.begin()
	l.skip(d, n, 0)
}

// maxSkipDepth is above MaxDepth, since structs count here too.
const maxSkipDepth = 8 * MaxDepth

func (l *Layout) skip(d *Decoder, n, depth int) {
	switch {
	case l.least > 0 && n > len(d.Bytes)/l.least:
		d.Fail(ErrTruncated)
	case l.fixed:
		d.Take(n * l.least)
		return
	case depth > maxSkipDepth:
		d.Fail(errTooDeep)
	}
	for ; n > 0 && d.Err == nil; n-- {
		switch l.form {
		case formString:
			d.bytes(d.Count(1))
		case formCustom:
			d.state()
		case formArray:
			l.elem.skip(d, l.length, depth+1)
		case formStruct:
			for _, f := range l.varying {
				d.Take(f.gap)
				f.layout.skip(d, 1, depth+1)
			}
			d.Take(l.tail)
		default:
			l.skipReference(d, depth)
		}
	}
}

func (l *Layout) skipReference(d *Decoder, depth int) {
	number, here := d.nextReference()
	if !here || d.jumpOver(number) {
		return
	}
	n := uint64(1)
	if l.form != formPointer {
		n = d.Uint()
	}
	switch {
	case n > math.MaxInt32, l.form == formMap && l.key.least == 0 && n > 1:
		d.Fail(ErrDamaged)
	case l.form != formMap:
		l.elem.skip(d, int(n), depth+1)
	default:
		for ; n > 0 && d.Err == nil; n-- {
			l.key.skip(d, 1, depth+1)
			l.elem.skip(d, 1, depth+1)
		}
	}
	d.passed(number)
}
