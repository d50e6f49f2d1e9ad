// Package layout places boxes by anchors, in rows and columns, and in grids.
//
// Widths are settled first, and heights follow from them, so each box is measured a bounded number of times. Every box
// remembers its measures and its size, and does nothing again until it, or something in it, is invalidated.
package layout

import "math"

// MaxLength is the longest length that a style may have.
const MaxLength = 1_000_000

const unlimited = math.MaxFloat32

// The axes.
const (
	X = iota
	Y
)

// A Length is a number of units, or if it is negative a percentage of the room. Zero is none.
type Length float32

// An Align says where something lies in the room that it has.
type Align uint8

// The alignments.
const (
	Auto Align = iota
	Start
	Center
	End
	Stretch
	Between
	Around
	Evenly
)

// A Style holds a box's wishes, with an element for each axis. Its numbers must be finite.
type Style struct {
	Size, Min, Max [2]Length
	// Margin and Padding have the start and the end of each axis.
	Margin, Padding [2][2]float32
	// Anchored takes the box out of its parent's flow, to where Anchor says.
	Anchored bool
	Anchor   [2]Align
	// Shrink is zero for a box that keeps a given size, and what its content needs; and negative for one that keeps all.
	Grow, Shrink float32
	Self         Align
	// Keeps makes Auto centre the box from top to bottom, and not stretch it.
	Keeps bool
	// Cell is counted from 1, and is zero for the next that is free.
	Cell, Span [2]int
	Hidden     bool

	// Axis is that along which the children follow each other.
	Axis           int
	Gap            float32
	Wrap           bool
	Justify, Align Align
	// Scrolls gives the children all the room that they want along an axis.
	Scrolls [2]bool
}

// Content is what a box shows besides its children.
type Content interface {
	// Widths returns the width that it would like, and the least that it can do with.
	Widths() (natural, least float32)
	Height(width float32) float32
}

// A Box is one node of a tree. After changing it, call [Box.Invalidate].
type Box struct {
	Style
	// Tracks makes it a grid, if there are columns.
	Tracks   [2][]Track
	Content  Content
	Parent   *Box
	Children []*Box

	// At is from the parent's top left corner, and Extent is the size that it was given.
	At, Extent [2]float32
	// Reach is how far its children and padding extend, for a box that scrolls.
	Reach [2]float32

	placed, hasWidths bool
	widths            measure
	// heights remembers two widths, since a parent's measuring and its placing can each ask for another.
	heights [2]heightAt
	// slot is its parent's scratch.
	slot slot
	grid *grid
}

// A measure is the length that a box would like, and the least that it can do with.
type measure struct{ natural, least float32 }

type heightAt struct {
	measure
	width float32
	valid bool
}

// Invalidate makes the box, and those around it, be measured and placed again.
func (b *Box) Invalidate() {
	for ; b != nil; b = b.Parent {
		b.placed, b.hasWidths, b.heights = false, false, [2]heightAt{}
	}
}

// Place lays a box out at its anchor in an area that starts at the origin, and returns how many boxes had their insides
// laid out. That is zero if nothing has changed.
func (b *Box) Place(width, height float32) (count int) {
	b.anchor([2]float32{}, [2]float32{width, height})
	b.arrange(&count)
	return count
}

func (b *Box) padding(axis int) float32 { return b.Padding[axis][0] + b.Padding[axis][1] }
func (b *Box) margin(axis int) float32  { return b.Margin[axis][0] + b.Margin[axis][1] }
func (b *Box) flows() bool              { return !b.Hidden && !b.Anchored }

// resolve returns a length in units, and false if there is none, or it is a part of a room that is not known.
func (b *Box) resolve(l Length, axis int, room float32) (float32, bool) {
	if l < 0 && room != unlimited {
		return max(room-b.margin(axis), 0) * float32(-l) / 100, true
	}
	return max(float32(l), 0), l > 0
}

// limits returns the least and the most that the box may be. The least wins.
func (b *Box) limits(axis int, room float32) (low, high float32) {
	low, _ = b.resolve(b.Min[axis], axis, room)
	high, limited := b.resolve(b.Max[axis], axis, room)
	if !limited {
		high = unlimited
	}
	low = max(low, b.padding(axis))
	return low, max(low, high)
}

// wish returns the box's measure along an axis, within its limits, and whether its size is given. Heights are for the
// width in its slot.
func (b *Box) wish(axis int, room float32) (m measure, given bool) {
	size, given := b.resolve(b.Size[axis], axis, room)
	switch {
	case given:
		m = measure{size, size}
	case axis == X:
		m = b.measureWidths()
	default:
		m = b.measureHeights(b.slot.size[X])
	}
	switch {
	case b.Shrink > 0 || b.Size[axis] < 0 && !given:
		m.least = 0
	case b.Shrink < 0:
		m.least = m.natural
	}
	low, high := b.limits(axis, room)
	return measure{min(max(m.natural, low), high), min(max(m.least, low), high)}, given
}

// fit returns the box's size in a space, as an alignment has it. Percentages are of the room.
func (b *Box) fit(axis int, align Align, space, room float32) float32 {
	m, given := b.wish(axis, room)
	space -= b.margin(axis)
	switch low, high := b.limits(axis, room); {
	case given && b.Shrink <= 0:
		return m.natural
	case align == Stretch && !given:
		return min(max(space, low), high)
	}
	return max(min(m.natural, space), m.least)
}

// offset returns how far into a space the box starts.
func (b *Box) offset(axis int, align Align, space float32) float32 {
	spare := space - b.margin(axis) - b.slot.size[axis]
	switch align {
	case Center:
		return b.Margin[axis][0] + spare/2
	case End:
		return b.Margin[axis][0] + spare
	}
	return b.Margin[axis][0]
}

func (b *Box) anchor(corner, room [2]float32) {
	for axis := range 2 {
		b.slot.size[axis] = b.fit(axis, b.Anchor[axis], room[axis], room[axis])
		b.At[axis] = corner[axis] + b.offset(axis, b.Anchor[axis], room[axis])
	}
}

// alignment returns the first of some alignments that applies to a box within one space, or else what Auto means.
func (b *Box) alignment(axis int, own, parents Align) Align {
	switch {
	case own >= Start && own <= Stretch:
		return own
	case parents >= Start && parents <= Stretch:
		return parents
	case axis == Y && b.Keeps:
		return Center
	}
	return Stretch
}

func (b *Box) measureWidths() measure {
	if !b.hasWidths {
		var m measure
		if len(b.Tracks[X]) > 0 {
			m = b.gridWidths()
		} else {
			m = b.flexWidths()
		}
		if b.Content != nil {
			natural, least := b.Content.Widths()
			m = measure{max(m.natural, natural), max(m.least, least)}
		}
		b.widths, b.hasWidths = b.padded(X, m), true
	}
	return b.widths
}

func (b *Box) measureHeights(width float32) measure {
	for _, h := range b.heights {
		if h.valid && h.width == width {
			return h.measure
		}
	}
	inner := [2]float32{max(width-b.padding(X), 0), unlimited}
	var m measure
	if len(b.Tracks[X]) > 0 {
		m = b.solveGrid(inner)
	} else {
		m = b.solveFlex(inner)
	}
	if b.Content != nil {
		height := b.Content.Height(inner[X])
		m = measure{max(m.natural, height), max(m.least, height)}
	}
	m = b.padded(Y, m)
	b.heights = [2]heightAt{{m, width, true}, b.heights[0]}
	return m
}

func (b *Box) padded(axis int, m measure) measure {
	if b.Scrolls[axis] {
		m.least = 0
	}
	return measure{m.natural + b.padding(axis), m.least + b.padding(axis)}
}

// arrange gives the box the size in its slot, and lays out what is in it unless nothing has changed.
func (b *Box) arrange(count *int) {
	if b.placed && b.Extent == b.slot.size {
		return
	}
	*count++
	b.Extent, b.placed = b.slot.size, true
	corner := [2]float32{b.Padding[X][0], b.Padding[Y][0]}
	inner := [2]float32{max(b.Extent[X]-b.padding(X), 0), max(b.Extent[Y]-b.padding(Y), 0)}
	if len(b.Tracks[X]) > 0 {
		b.solveGrid(inner)
	} else {
		b.solveFlex(inner)
	}
	b.Reach = b.Extent
	for _, c := range b.Children {
		switch {
		case c.Hidden:
			continue
		case c.Anchored:
			c.anchor(corner, inner)
		default:
			for axis := range 2 {
				c.At[axis] = corner[axis] + c.slot.at[axis]
				b.Reach[axis] = max(b.Reach[axis], c.At[axis]+c.slot.size[axis]+c.Margin[axis][1]+b.Padding[axis][1])
			}
		}
		c.arrange(count)
	}
}
