package drawlist

import (
	"math"

	"github.com/weft-engine/weft/core/geom3"
)

// An Item is one thing to draw.
type Item struct {
	// Center is relative to the block's origin. The radius is the kind's, stretched as the item is.
	Center geom3.Vec3
	Radius float32
	Kind   uint32
	// Row says which of the block's slots it has.
	Row uint16
	// Layer is below 32.
	Layer           uint8
	Mirrored, Casts bool
}

// A Block holds the items of up to [BlockRows] slots. Different blocks can be written at once.
type Block struct {
	// First is the slot of row 0.
	First uint32

	origin geom3.Point
	count  int
	age    int
	layers uint32
	box    box
	groups [BlockRows / groupRows]group
	// What every test reads is kept apart from what only the survivors need.
	spheres [BlockRows / groupRows]spheres
	tags    [BlockRows]tag
}

// spheres holds a group's X, Y, Z and radii, each in a row.
type spheres [4][groupRows]float32

const radii = 3

type tag struct {
	key   Key
	row   uint16
	layer uint8
	casts bool
}

type box struct{ center, half [3]float32 }

type group struct {
	box
	// smallest and largest are radii.
	smallest, largest float32
	// all has a bit for each item, and casters for each that casts a shadow.
	all, casters uint32
}

// Begin empties the block. Culling is finest for items that are near the origin.
func (b *Block) Begin(origin geom3.Point) { b.origin, b.count, b.age = origin, 0, 0 }

// farthest is the largest coordinate or radius, whose square is still finite.
const farthest = 1e18

// Add adds an item, unless it is absurdly far or large, or NaN.
func (b *Block) Add(it *Item) {
	reach := abs(it.Center.X) + abs(it.Center.Y) + abs(it.Center.Z)
	if !(reach+it.Radius < farthest && it.Radius >= 0) {
		return
	}
	key := Key(it.Kind << keyBits)
	if it.Mirrored {
		key |= 1
	}
	// The margin covers the rounding of the centre, and of the planes that it is tested against.
	s, i := &b.spheres[uint(b.count)/groupRows], uint(b.count)%groupRows
	s[0][i], s[1][i], s[2][i], s[radii][i] = it.Center.X, it.Center.Y, it.Center.Z, it.Radius+float32(reach*0x1p-21)
	b.tags[b.count] = tag{key, it.Row, it.Layer, it.Casts}
	b.count++
}

// End must follow the last Add.
func (b *Block) End() {
	b.layers = 0
	for first := 0; first < b.count; first += groupRows {
		n, s := min(b.count-first, groupRows), &b.spheres[first/groupRows]
		g := group{all: 1<<n - 1}
		g.smallest, g.largest = limits(s[radii][:n])
		for axis := range 3 {
			low, high := limits(s[axis][:n])
			g.center[axis], g.half[axis] = (low+high)/2, float32((high-low)/2)+g.largest
		}
		var layers, casters uint32
		for i, tags := 0, b.tags[first:][:n]; i < len(tags); i++ {
			if layers |= 1 << (tags[i].layer & 31); tags[i].casts {
				casters |= 1 << (i & 31)
			}
		}
		b.layers, g.casters = b.layers|layers, casters
		b.groups[first/groupRows] = g
	}
	b.box = around(b.groups[:(b.count+groupRows-1)/groupRows])
}

func around(groups []group) (b box) {
	for axis := range 3 {
		var low, high float32 = 2 * farthest, -2 * farthest
		for i := range groups {
			g := &groups[i]
			low, high = min(low, g.center[axis]-g.half[axis]), max(high, g.center[axis]+g.half[axis])
		}
		b.center[axis], b.half[axis] = (low+high)/2, (high-low)/2
	}
	return b
}

// limitsPlainly returns the least and the greatest of some numbers. It compares integers, for which that takes no branch.
func limitsPlainly(numbers []float32) (least, greatest float32) {
	var low, high int32 = math.MaxInt32, math.MinInt32
	for _, x := range numbers {
		n := ordered(x)
		low, high = min(low, n), max(high, n)
	}
	return plain(low), plain(high)
}

// ordered returns an integer that sorts as x does, and plain undoes that.
func ordered(x float32) int32 {
	n := int32(math.Float32bits(x))
	return n ^ n>>31&math.MaxInt32
}

func plain(n int32) float32 { return math.Float32frombits(uint32(n ^ n>>31&math.MaxInt32)) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// number returns where an item's X, Y, Z or radius is.
func (b *Block) number(which, item int) *float32 {
	return &b.spheres[uint(item)/groupRows][which][uint(item)%groupRows]
}

// arrange halves some items, from the start of a group, along their longest side, again and again, down to single groups.
func (b *Block) arrange(from, to int) {
	if to-from <= groupRows {
		return
	}
	axis, longest := 0, float32(0)
	for a := range 3 {
		var low, high float32 = farthest, -farthest
		for first := from; first < to; first += groupRows {
			least, greatest := limits(b.spheres[first/groupRows][a][:min(to-first, groupRows)])
			low, high = min(low, least), max(high, greatest)
		}
		if high-low > longest {
			axis, longest = a, high-low
		}
	}
	middle := from + (to-from+groupRows-1)/groupRows/2*groupRows
	b.split(from, to-1, middle, axis)
	b.arrange(from, middle)
	b.arrange(middle, to)
}

// split is Hoare's selection: it leaves no item before the middle one further along an axis than any after it.
func (b *Block) split(low, high, middle, axis int) {
	for low < high {
		i, j, pivot := low, high, *b.number(axis, middle)
		for i <= j {
			switch {
			case *b.number(axis, i) < pivot:
				i++
			case *b.number(axis, j) > pivot:
				j--
			default:
				for which := range radii + 1 {
					p, q := b.number(which, i), b.number(which, j)
					*p, *q = *q, *p
				}
				b.tags[i], b.tags[j] = b.tags[j], b.tags[i]
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
}
