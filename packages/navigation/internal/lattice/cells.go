// Package lattice holds a grid of costs, and answers what can be told from it without a search.
//
// Places are in cell space, where cell (x, y) covers x to x+1 and y to y+1.
package lattice

import "math/bits"

// Cells is a grid of costs, in which 0 is a wall. A border of walls surrounds it, so that no search checks bounds.
type Cells struct {
	Width, Height int
	FourWay       bool
	// Costs has Stride entries for each row, border included.
	Costs  []uint8
	Stride int
	// Rows and Columns have a bit for each open cell.
	Rows, Columns Lines
	// Stamp is a hash of the size and the costs, and WallStamp one of the size and the walls. Being made of
	// the contents alone, they tell a cache the truth after a restore too.
	Stamp, WallStamp uint64

	counts [256]int32
	// present has a bit for each cost that some open cell has.
	present [4]uint64
}

// Lines is a table of bits, border included.
type Lines struct {
	Bits  []uint64
	Words int
}

// Line returns the words of one line.
func (l *Lines) Line(i int) []uint64 { return l.Bits[i*l.Words : (i+1)*l.Words] }

func (l *Lines) flip(line, at int) { l.Bits[line*l.Words+at>>6] ^= 1 << (at & 63) }

func (l *Lines) reset(lines, length int) {
	l.Words = (length + 63) / 64
	l.Bits = Zeroed(l.Bits, lines*l.Words)
}

// Zeroed returns n zeros, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// Mix scrambles a number, for stamps.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Reset makes every cell of a new size a wall.
func (c *Cells) Reset(width, height int, fourWay bool) {
	c.Width, c.Height, c.FourWay, c.Stride = width, height, fourWay, width+2
	c.Costs = Zeroed(c.Costs, c.Stride*(height+2))
	c.Rows.reset(height+2, width+2)
	c.Columns.reset(width+2, height+2)
	c.counts, c.present = [256]int32{}, [4]uint64{}
	c.WallStamp = Mix(1<<63 | uint64(width)<<24 | uint64(height))
	if c.Stamp = c.WallStamp; fourWay {
		c.Stamp = Mix(c.Stamp)
	}
}

// Copy makes c the same as from, at no cost if it already is.
func (c *Cells) Copy(from *Cells) {
	if c.Stamp == from.Stamp {
		return
	}
	costs, rows, columns := c.Costs, c.Rows.Bits, c.Columns.Bits
	costs, rows, columns = append(costs[:0], from.Costs...), append(rows[:0], from.Rows.Bits...), append(columns[:0], from.Columns.Bits...)
	*c = *from
	c.Costs, c.Rows.Bits, c.Columns.Bits = costs, rows, columns
}

// Inside reports whether there is such a cell.
func (c *Cells) Inside(x, y int) bool { return uint(x) < uint(c.Width) && uint(y) < uint(c.Height) }

// Index returns a cell's place in Costs.
func (c *Cells) Index(x, y int) int { return (y+1)*c.Stride + x + 1 }

// XY is the inverse of Index.
func (c *Cells) XY(i int) (x, y int) {
	row := int(uint32(i) / uint32(c.Stride))
	return i - row*c.Stride - 1, row - 1
}

// At returns a cell's cost, which is 0 outside.
func (c *Cells) At(x, y int) uint8 {
	if !c.Inside(x, y) {
		return 0
	}
	return c.Costs[c.Index(x, y)]
}

// Set changes a cell's cost, and does nothing outside.
func (c *Cells) Set(x, y int, cost uint8) {
	if !c.Inside(x, y) {
		return
	}
	i := c.Index(x, y)
	old := c.Costs[i]
	if old == cost {
		return
	}
	c.Costs[i] = cost
	c.count(i, old, -1)
	c.count(i, cost, 1)
	if old == 0 || cost == 0 {
		c.WallStamp ^= Mix(uint64(i))
		c.Rows.flip(y+1, x+1)
		c.Columns.flip(x+1, y+1)
	}
}

func (c *Cells) count(i int, cost uint8, by int32) {
	if cost == 0 {
		return
	}
	c.Stamp ^= Mix(uint64(i)<<8 | uint64(cost))
	c.present[cost>>6] |= 1 << (cost & 63)
	if c.counts[cost] += by; c.counts[cost] == 0 {
		c.present[cost>>6] &^= 1 << (cost & 63)
	}
}

// Cheapest returns the lowest cost of an open cell, and whether all of them have it.
func (c *Cells) Cheapest() (cost uint8, uniform bool) {
	kinds := 0
	for i := len(c.present) - 1; i >= 0; i-- {
		if word := c.present[i]; word != 0 {
			cost = uint8(i*64 + bits.TrailingZeros64(word))
			kinds += bits.OnesCount64(word)
		}
	}
	return cost, kinds <= 1
}

// Dearest returns the highest cost of any cell.
func (c *Cells) Dearest() (cost uint8) {
	for i, word := range c.present {
		if word != 0 {
			cost = uint8(i*64 + bits.Len64(word) - 1)
		}
	}
	return cost
}
