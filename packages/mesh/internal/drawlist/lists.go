package drawlist

import (
	"slices"

	"github.com/weft-engine/weft/core/geom3"
)

// MaxCascades is the most shadow cascades of a view.
const MaxCascades = 4

// A View says what to list.
type View struct {
	Eye     geom3.Point
	Forward geom3.Vec3
	// Layers has a bit for each layer that is shown.
	Layers uint32
	// Frustum and Cascades are relative to Eye. An item that is narrower than a cascade's texel casts no shadow there.
	Frustum  geom3.Frustum
	Cascades []geom3.Frustum
	Texels   []float32
	// Focal is the pixels that a metre covers, a metre away; or at any distance, if the view is orthographic.
	Focal        float32
	Orthographic bool
	// Error is the most pixels that a level may stray by, and Smallest the fewest across an item that is listed.
	Error, Smallest float32
}

// A Key says what a batch draws.
type Key uint32

const keyBits = 4

// Kind returns the index of the kind.
func (k Key) Kind() int { return int(k >> keyBits) }

// Level returns the level of detail, where 0 is full.
func (k Key) Level() int { return int(k >> 1 & (Levels - 1)) }

// Mirrored reports whether the items are mirrored, so that their front faces are clockwise.
func (k Key) Mirrored() bool { return k&1 != 0 }

// A Batch is a run of [Lists.Slots] whose items can be drawn together.
type Batch struct {
	Key
	First, Count int
}

// Lists is what one view draws. It remembers the level of each item, so keep one for each view.
// Filling it allocates only when the set has grown, or when it needs more batches than ever before.
type Lists struct {
	// Slots holds those of all the batches.
	Slots []uint32
	// Seen has a batch for each key that the view sees, and Shadows the same for each cascade, in the order of the keys.
	Seen    []Batch
	Shadows [MaxCascades][]Batch
	// Blended has again those of Seen that are see-through, from back to front.
	Blended []Batch

	// states has for each slot its level, and the bit tiny.
	states  []uint8
	piles   [1 + MaxCascades]pile
	blended [2][]distant
}

// A pile is the items of one list, in any order.
type pile struct {
	entries []entry
	// counts is by key, and keys lists those that are not zero.
	counts []uint32
	keys   []Key
}

type entry struct {
	key  Key
	slot uint32
}

// A distant is an entry with a number that rises towards the eye.
type distant struct {
	entry
	nearness uint32
}

// Fill makes the lists.
func (l *Lists) Fill(s *Set, v *View) {
	piles, items, keys := l.piles[:1+len(v.Cascades)], s.Slots(), len(s.Kinds)<<keyBits
	l.states, l.blended[0] = grown(l.states, items), l.blended[0][:0]
	if slices.ContainsFunc(s.Kinds, func(k Kind) bool { return k.blended != 0 }) {
		l.blended[0], l.blended[1] = slices.Grow(l.blended[0], items), grown(l.blended[1], items)
	}
	for i := range piles {
		p := &piles[i]
		p.entries, p.counts, p.keys = slices.Grow(p.entries[:0], items), grown(p.counts, keys), slices.Grow(p.keys[:0], min(keys, items))
	}
	c := culler{Lists: l, kinds: s.Kinds, view: v, detail: v.Error / v.Focal, small: v.Smallest / (2 * v.Focal)}
	for _, b := range s.blocks {
		if b.count > 0 && b.layers&v.Layers != 0 {
			c.block(b)
		}
	}
	l.Slots = slices.Grow(l.Slots[:0], len(piles)*items+cap(l.blended[0]))
	l.Seen = l.deal(&piles[0], l.Seen[:0])
	for i := range l.Shadows {
		if l.Shadows[i] = l.Shadows[i][:0]; i < len(v.Cascades) {
			l.Shadows[i] = l.deal(&piles[1+i], l.Shadows[i])
		}
	}
	l.dealBlended()
}

// deal sorts a pile by counting, and leaves its counts at zero.
func (l *Lists) deal(p *pile, batches []Batch) []Batch {
	slices.Sort(p.keys)
	next, counts := len(l.Slots), p.counts
	for _, key := range p.keys {
		b := Batch{key, next, int(counts[key])}
		batches, counts[key], next = append(batches, b), uint32(next), next+b.Count
	}
	slots := l.Slots[:next]
	for _, e := range p.entries {
		slots[counts[e.key]] = e.slot
		counts[e.key]++
	}
	for _, key := range p.keys {
		counts[key] = 0
	}
	l.Slots = slots
	return batches
}

// dealBlended is a radix sort, which keeps the order of ties.
func (l *Lists) dealBlended() {
	from := l.blended[0]
	to := l.blended[1][:len(from)]
	for shift := 0; shift < 32 && len(from) > 1; shift += 8 {
		var starts [257]int
		for _, d := range from {
			starts[1+d.nearness>>shift&0xff]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, d := range from {
			start := &starts[d.nearness>>shift&0xff]
			to[*start] = d
			*start++
		}
		from, to = to, from
	}
	l.Blended = l.Blended[:0]
	for i, d := range from {
		if i == 0 || d.key != from[i-1].key {
			l.Blended = append(l.Blended, Batch{Key: d.key, First: len(l.Slots)})
		}
		l.Blended[len(l.Blended)-1].Count++
		l.Slots = append(l.Slots, d.slot)
	}
}

func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return slices.Grow(s, n-len(s))[:n]
}
