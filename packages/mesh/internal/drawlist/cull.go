package drawlist

import (
	"math"
	"math/bits"

	"github.com/weft-engine/weft/core/geom3"
)

const (
	// slack is how much further than it need be an item goes before it loses detail, and how much larger than the smallest
	// it grows before it is listed again. So one that hovers at a limit does not flicker.
	slack = 1.25
	// tiny is set in the state of an item that was too small.
	tiny = Levels
)

// A culler fills the piles for one view. Sets of a group's items are bits.
type culler struct {
	*Lists
	kinds []Kind
	view  *View
	// Times a distance, detail is the error that is allowed there, and small the least radius.
	detail, small float32
	// eye is relative to the block in hand.
	eye [3]float32
}

// A sieve is a frustum that a block reaches into, with only the planes that cut the block.
type sieve struct {
	planes [6]plane
	count  int
	pile   int
	// least is the smallest radius that passes.
	least float32
}

func dot(a, b *[3]float32) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// fit reports false if the box is outside the frustum.
func (s *sieve) fit(f *geom3.Frustum, origin geom3.Vec3, b *box) bool {
	s.count = 0
	for i := range f {
		n := f[i].Normal
		p := plane{[3]float32{n.X, n.Y, n.Z}, f[i].Offset + n.Dot(origin), [3]float32{abs(n.X), abs(n.Y), abs(n.Z)}}
		middle, reach := dot(&p.normal, &b.center)+p.offset, dot(&p.size, &b.half)
		if !(middle >= -reach) {
			return false
		} else if middle < reach {
			s.planes[s.count] = p
			s.count++
		}
	}
	return true
}

// sift returns those of some items that pass.
func (s *sieve) sift(g *group, of *spheres, items uint32) uint32 {
	var cutting uint
	for i := range s.planes[:s.count] {
		p := &s.planes[i]
		middle, reach := dot(&p.normal, &g.center)+p.offset, dot(&p.size, &g.half)
		if middle < -reach {
			return 0
		} else if middle < reach {
			cutting |= 1 << (i & 7)
		}
	}
	for ; cutting != 0 && items != 0; cutting &= cutting - 1 {
		items = s.planes[bits.TrailingZeros(cutting)].keep(of, items)
	}
	if g.smallest < s.least && items != 0 {
		items = (&plane{offset: -s.least}).keep(of, items)
	}
	return items
}

func (c *culler) block(b *Block) {
	v, origin := c.view, b.origin.Sub(c.view.Eye)
	var all [1 + MaxCascades]sieve
	sieves := all[:0]
	for pile := range 1 + len(v.Cascades) {
		s, frustum := &all[len(sieves)], &v.Frustum
		if s.pile = pile; pile > 0 {
			frustum, s.least = &v.Cascades[pile-1], v.Texels[pile-1]/2
		}
		if s.fit(frustum, origin, &b.box) {
			sieves = sieves[:len(sieves)+1]
		}
	}
	c.eye = [3]float32{-origin.X, -origin.Y, -origin.Z}
	for first := 0; first < b.count && len(sieves) > 0; first += groupRows {
		g, spheres, tags := &b.groups[first/groupRows], &b.spheres[first/groupRows], (*[groupRows]tag)(b.tags[first:])
		items := g.all
		if b.layers&^v.Layers != 0 {
			for i := range tags {
				items &^= (^v.Layers >> (tags[i].layer & 31) & 1) << i
			}
		}
		var passed [1 + MaxCascades]uint32
		var wanted uint32
		for i := range sieves {
			if sieves[i].pile > 0 {
				items &= g.casters
			}
			passed[i] = sieves[i].sift(g, spheres, items)
			wanted |= passed[i]
		}
		if wanted == 0 || !v.Orthographic && c.allTiny(g) {
			continue
		}
		var entries [groupRows]entry
		wanted, blended := c.choose(b.First, spheres, tags, wanted, &entries)
		for i := range sieves {
			if passed[i]&wanted != 0 {
				c.piles[sieves[i].pile].add(&entries, passed[i]&wanted)
			}
		}
		if blended &= passed[0]; blended != 0 && sieves[0].pile == 0 {
			c.addBlended(spheres, &entries, blended)
		}
	}
}

func (c *culler) allTiny(g *group) bool {
	var gap [3]float32
	for axis := range gap {
		beyond := abs(c.eye[axis]-g.center[axis]) - g.half[axis]
		gap[axis] = (beyond + abs(beyond)) / 2
	}
	return float32(math.Sqrt(float64(dot(&gap, &gap))))*c.small > g.largest*slack
}

// choose gives some items their levels and entries. It returns those that are large enough, and those of them that are blended.
func (c *culler) choose(first uint32, s *spheres, tags *[groupRows]tag, items uint32, entries *[groupRows]entry) (kept, blended uint32) {
	states, kinds, orthographic := (*[BlockRows]uint8)(c.states[first:]), c.kinds, c.view.Orthographic
	for rest := items; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest) & (groupRows - 1)
		radius, t, gap := s[radii][i], &tags[i], float32(1)
		if !orthographic {
			x, y, z := s[0][i]-c.eye[0], s[1][i]-c.eye[1], s[2][i]-c.eye[2]
			gap = float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z)))) - radius
		}
		state, least := &states[t.row%BlockRows], gap*c.small
		if least > radius || *state&tiny != 0 && least*slack > radius {
			*state |= tiny
			continue
		}
		k, level, allowed := &kinds[t.key>>keyBits], *state%Levels, gap*c.detail
		for level > 0 && !(k.errors[level]*radius < allowed) {
			level--
		}
		for k.errors[level+1]*radius*slack < allowed {
			level++
		}
		*state, entries[i] = level, entry{t.key | Key(level)<<1, first + uint32(t.row)}
		kept, blended = kept|1<<i, blended|uint32(k.blended>>(level%Levels)&1)<<i
	}
	return kept, blended
}

func (p *pile) add(entries *[groupRows]entry, items uint32) {
	n, counts := len(p.entries), p.counts
	p.entries = p.entries[:n+bits.OnesCount32(items)]
	for i, to := 0, p.entries[n:]; i < len(to); i, items = i+1, items&(items-1) {
		e := entries[bits.TrailingZeros32(items)&(groupRows-1)]
		if to[i] = e; counts[e.key] == 0 {
			p.keys = append(p.keys, e.key)
		}
		counts[e.key]++
	}
}

func (c *culler) addBlended(s *spheres, entries *[groupRows]entry, items uint32) {
	for ; items != 0; items &= items - 1 {
		i := bits.TrailingZeros32(items)
		offset := geom3.Vec3{X: s[0][i] - c.eye[0], Y: s[1][i] - c.eye[1], Z: s[2][i] - c.eye[2]}
		// Unlike depth, distance keeps its order as the view turns.
		depth := offset.Dot(offset)
		if c.view.Orthographic {
			depth = offset.Dot(c.view.Forward)
		}
		c.blended[0] = append(c.blended[0], distant{entries[i], uint32(ordered(-depth)) ^ 1<<31})
	}
}
