package typeface

import (
	"encoding/binary"
	"errors"
	"fmt"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// The limits of a CFF font, in operators. Subroutines that call each other can stand for billions, and the parser
// would run them all.
const (
	maxGlyphOperators = 1 << 14
	maxFontOperators  = 1 << 26
)

// The keys of a CFF dictionary. Those of two bytes are counted from 256.
const (
	keyCharStrings = 17
	keyPrivate     = 18
	keySubrs       = 19
	keyFDArray     = 256 + 36
	keyFDSelect    = 256 + 37
)

var errTooLong = errors.New("too many operators")

// checkCharstrings runs every glyph of a CFF table without drawing it. It panics if an offset leads out of the table.
func checkCharstrings(table []byte) error {
	_, rest := readIndex(table[table[2]:])
	tops, rest := readIndex(rest)
	_, rest = readIndex(rest)
	global, _ := readIndex(rest)
	top := readDictionary(tops[0])
	glyphs, _ := readIndex(table[top[keyCharStrings][0]:])
	locals, owners := [][][]byte{localSubroutines(table, top)}, make([]byte, len(glyphs))
	if top[keyFDArray] != nil && top[keyFDSelect] != nil {
		fonts, _ := readIndex(table[top[keyFDArray][0]:])
		locals = locals[:0]
		for _, font := range fonts[:min(len(fonts), 256)] {
			locals = append(locals, localSubroutines(table, readDictionary(font)))
		}
		readOwners(table[top[keyFDSelect][0]:], owners)
	}
	var machine ps.Machine
	var counter operatorCounter
	total := 0
	for i, glyph := range glyphs {
		counter = operatorCounter{}
		// Any other error costs only that glyph, when it is drawn.
		err := machine.Run(glyph, locals[owners[i]], global, &counter)
		if total += counter.operators; errors.Is(err, errTooLong) || total > maxFontOperators {
			return fmt.Errorf("it is damaged: glyph %d takes too many steps to draw", i)
		}
	}
	return nil
}

func readIndex(data []byte) (items [][]byte, rest []byte) {
	count := int(binary.BigEndian.Uint16(data))
	if count == 0 {
		return nil, data[2:]
	}
	size := int(data[2])
	// Offsets count from the byte before the items.
	body := data[2+(count+1)*size:]
	offset := func(i int) (at int) {
		for _, b := range data[3+i*size:][:size] {
			at = at<<8 | int(b)
		}
		return at
	}
	for i := range count {
		items = append(items, body[offset(i):offset(i+1)])
	}
	return items, body[offset(count):]
}

type dictionary map[int][]int

func readDictionary(data []byte) dictionary {
	d := dictionary{}
	if err := new(ps.Machine).Run(data, nil, nil, d); err != nil {
		panic(err)
	}
	return d
}

func (dictionary) Context() ps.Context { return ps.TopDict }

func (d dictionary) Apply(m *ps.Machine, op ps.Operator) error {
	key := int(op.Operator)
	if op.IsEscaped {
		key += 256
	}
	d[key] = nil
	for _, value := range m.ArgStack.Vals[:m.ArgStack.Top] {
		d[key] = append(d[key], int(value))
	}
	m.ArgStack.Clear()
	return nil
}

func localSubroutines(table []byte, font dictionary) (subroutines [][]byte) {
	if place := font[keyPrivate]; len(place) == 2 {
		private := table[place[1]:]
		if at := readDictionary(private[:place[0]])[keySubrs]; at != nil && at[0] != 0 {
			subroutines, _ = readIndex(table[place[1]+at[0]:])
		}
	}
	return subroutines
}

// readOwners notes which font dictionary each glyph belongs to. It is a plain list, or else ranges.
func readOwners(data, owners []byte) {
	if data[0] == 0 {
		copy(owners, data[1:])
		return
	}
	glyph := 0
	for i := range int(binary.BigEndian.Uint16(data[1:])) {
		record := data[3+3*i:]
		for ; glyph < min(int(binary.BigEndian.Uint16(record[3:])), len(owners)); glyph++ {
			owners[glyph] = record[2]
		}
	}
}

// An operatorCounter follows only calls, and the hints, whose number says how long a mask is.
type operatorCounter struct {
	hints     ps.CharstringReader
	operators int
}

func (*operatorCounter) Context() ps.Context { return ps.Type2Charstring }

func (c *operatorCounter) Apply(m *ps.Machine, op ps.Operator) error {
	const hstem, vstem, callsubr, ret, endchar, hstemhm, hintmask, cntrmask, vstemhm, callgsubr = 1, 3, 10, 11, 14, 18, 19, 20, 23, 29
	if c.operators++; c.operators > maxGlyphOperators {
		return errTooLong
	}
	if !op.IsEscaped {
		switch op.Operator {
		case callsubr:
			return ps.LocalSubr(m)
		case callgsubr:
			return ps.GlobalSubr(m)
		case ret:
			return m.Return()
		case endchar:
			return ps.ErrInterrupt
		case hstem, hstemhm:
			c.hints.Hstem(m)
		case vstem, vstemhm:
			c.hints.Vstem(m)
		case hintmask, cntrmask:
			c.hints.Hintmask(m)
			return nil
		}
	}
	m.ArgStack.Clear()
	return nil
}
