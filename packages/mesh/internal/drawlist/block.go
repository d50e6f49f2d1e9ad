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
	spheres [BlockRows]sphere
	tags    [BlockRows]tag
}

type sphere struct {
	at     [3]float32
	radius float32
}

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
	b.spheres[b.count] = sphere{[3]float32{it.Center.X, it.Center.Y, it.Center.Z}, it.Radius + float32(reach*0x1p-21)}
	b.tags[b.count] = tag{key, it.Row, it.Layer, it.Casts}
	b.count++
}

// End must follow the last Add.
func (b *Block) End() {
	whole := noExtent()
	b.layers = 0
	for first := 0; first < b.count; first += groupRows {
		spheres := b.spheres[first:min(first+groupRows, b.count)]
		e := extentOf(spheres)
		g := group{box: e.box(), smallest: e.low[3], largest: e.high[3], all: 1<<len(spheres) - 1}
		for i, t := range b.tags[first : first+len(spheres)] {
			if b.layers |= 1 << (t.layer & 31); t.casts {
				g.casters |= 1 << (i & 31)
			}
		}
		b.groups[first/groupRows] = g
		for axis := range 3 {
			whole.low[axis], whole.high[axis] = min(whole.low[axis], e.low[axis]), max(whole.high[axis], e.high[axis])
		}
	}
	b.box = whole.box()
}

// An extent bounds some spheres along each axis, and then their radii.
type extent struct{ low, high [4]float32 }

func noExtent() extent {
	const far = 2 * farthest
	return extent{[4]float32{far, far, far, far}, [4]float32{-far, -far, -far, -far}}
}

// extentOf compares integers, for which min and max are single instructions.
func extentOf(spheres []sphere) extent {
	var x0, y0, z0, r0 int32 = math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32
	var x1, y1, z1, r1 int32 = math.MinInt32, math.MinInt32, math.MinInt32, math.MinInt32
	for i := range spheres {
		s := &spheres[i]
		x, y, z, r := ordered(s.at[0]), ordered(s.at[1]), ordered(s.at[2]), ordered(s.radius)
		x0, y0, z0, r0, x1, y1, z1, r1 = min(x0, x), min(y0, y), min(z0, z), min(r0, r), max(x1, x), max(y1, y), max(z1, z), max(r1, r)
	}
	r := plain(r1)
	return extent{[4]float32{plain(x0) - r, plain(y0) - r, plain(z0) - r, plain(r0)}, [4]float32{plain(x1) + r, plain(y1) + r, plain(z1) + r, r}}
}

// ordered returns an integer that sorts as x does, and plain undoes that.
func ordered(x float32) int32 {
	n := int32(math.Float32bits(x))
	return n ^ n>>31&math.MaxInt32
}

func plain(n int32) float32 { return math.Float32frombits(uint32(n ^ n>>31&math.MaxInt32)) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func (e *extent) box() (b box) {
	for axis := range 3 {
		b.center[axis], b.half[axis] = (e.low[axis]+e.high[axis])/2, (e.high[axis]-e.low[axis])/2
	}
	return b
}

// arrange halves some items along their longest side, again and again, down to single groups.
func (b *Block) arrange(from, to int) {
	if to-from <= groupRows {
		return
	}
	e, axis := extentOf(b.spheres[from:to]), 0
	for a := range 3 {
		if e.high[a]-e.low[a] > e.high[axis]-e.low[axis] {
			axis = a
		}
	}
	middle := from + (to-from+groupRows-1)/groupRows/2*groupRows
	for low, high := from, to-1; low < high; {
		i, j, pivot := low, high, b.spheres[middle].at[axis]
		for i <= j {
			switch {
			case b.spheres[i].at[axis] < pivot:
				i++
			case b.spheres[j].at[axis] > pivot:
				j--
			default:
				b.spheres[i], b.spheres[j], b.tags[i], b.tags[j] = b.spheres[j], b.spheres[i], b.tags[j], b.tags[i]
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
	b.arrange(from, middle)
	b.arrange(middle, to)
}
