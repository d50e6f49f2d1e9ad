// Package atlas packs the curves of glyphs into the cells that the text shader reads.
//
// A glyph is a cell with its bounds, a cell for each of its lists, and then the curves of those lists. List 0 has every
// curve. Each of the others has those that reach into one of the equal horizontal bands of the bounds, from the bottom up,
// so that a pixel need not look at them all.
package atlas

import (
	"math"

	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

// A Cell is a vec4u of the shader, and one of:
//
//	bounds  left, bottom, width and height in ems, as the bits of floats
//	list    its first cell, counted from the glyph's; its length; the number of bands
//	curve   three points, each with x in its low half and y in its high one, in 65,535ths of the bounds
type Cell [4]uint32

const (
	// CellBytes is the size of a [Cell].
	CellBytes = 16

	steps         = math.MaxUint16
	maxBands      = 16
	curvesPerBand = 3
)

// A Key names a glyph. The zero Key is the box for a missing one.
type Key struct {
	Face *typeface.Face
	ID   uint32
}

// An Entry says where a glyph is. The zero Entry has nothing to draw.
type Entry struct {
	// At is its first cell, which is never cell 0.
	At uint32
	// The bounds are in ems.
	Left, Bottom, Right, Top float32
}

// An Atlas holds glyphs until it is cleared.
type Atlas struct {
	// Cells only grows, except at [Atlas.Clear].
	Cells []Cell
	// Full is set once a glyph has been given the box for want of room.
	Full bool

	limit   int
	entries map[Key]Entry
}

// New returns an atlas of at most limit cells, or as many as the box takes.
func New(limit int) *Atlas {
	a := &Atlas{limit: limit, entries: map[Key]Entry{}}
	a.Clear()
	return a
}

// Clear forgets every glyph but the box.
func (a *Atlas) Clear() {
	clear(a.entries)
	a.Cells, a.Full = append(a.Cells[:0], Cell{}), false
	a.entries[Key{}] = a.pack(typeface.Box())
}

// Find returns a glyph, adding it if it is new. One that is damaged, or does not fit, is the box; the error
// for a damaged one is returned the first time only.
func (a *Atlas) Find(key Key) (Entry, error) {
	entry, known := a.entries[key]
	if known {
		return entry, nil
	}
	before := len(a.Cells)
	curves, err := key.Face.Outline(key.ID)
	if err != nil {
		entry = a.entries[Key{}]
	} else if entry = a.pack(curves); entry.At != 0 && len(a.Cells) > a.limit {
		entry, a.Cells, a.Full = a.entries[Key{}], a.Cells[:before], true
	}
	a.entries[key] = entry
	return entry, err
}

func (a *Atlas) pack(curves []typeface.Curve) Entry {
	left, bottom, right, top := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, c := range curves {
		left, bottom, right, top = min(left, c[0].X), min(bottom, c[0].Y), max(right, c[0].X), max(top, c[0].Y)
	}
	width, height := right-left, top-bottom
	if !(width > 1e-6 && height > 1e-6) {
		return Entry{}
	}
	// Rounding keeps the order of coordinates, so no curve comes to turn back, and contours stay closed.
	packed := make([]Cell, len(curves))
	for i, c := range curves {
		for j, p := range c {
			packed[i][j] = uint32(math.Round((p.X-left)/width*steps)) | uint32(math.Round((p.Y-bottom)/height*steps))<<16
		}
	}
	bits := func(x float64) uint32 { return math.Float32bits(float32(x)) }
	at, bands := len(a.Cells), uint32(min(max(len(curves)/curvesPerBand, 1), maxBands))
	a.Cells = append(a.Cells, Cell{bits(left), bits(bottom), bits(width), bits(height)})
	a.Cells = append(a.Cells, make([]Cell, bands+1)...)
	for list := range bands + 1 {
		first := len(a.Cells)
		for _, c := range packed {
			low, high := min(c[0]>>16, c[2]>>16), max(c[0]>>16, c[2]>>16)
			if list == 0 || high*bands >= (list-1)*steps && low*bands <= list*steps {
				a.Cells = append(a.Cells, c)
			}
		}
		a.Cells[at+1+int(list)] = Cell{uint32(first - at), uint32(len(a.Cells) - first), bands}
	}
	return Entry{uint32(at), float32(left), float32(bottom), float32(right), float32(top)}
}
