package vorbis

import (
	"cmp"
	"math"
	"slices"
)

// A floor is the outline of a channel's spectrum.
type floor interface {
	// decode fills curve, or reports false if the channel is silent in this packet.
	decode(p *packet, curve []float32) bool
}

const maxPosts = 65

// lines is floor 1, which joins posts.
type lines struct {
	partitions []*postClass
	multiplier int
	posts      []post
	// order lists the posts from left to right.
	order  []int
	levels *[256]float32
}

// A post's height is told from the line between two earlier ones.
type post struct{ x, left, right int }

type postClass struct {
	posts, bits int
	master      *codebook
	books       [8]*codebook
}

func (s *Setup) parseLines(h *header) *lines {
	f, classes, used := &lines{levels: &s.levels}, new([16]postClass), 0
	for range h.read(5) {
		class := h.read(4)
		f.partitions, used = append(f.partitions, &classes[class]), max(used, class+1)
	}
	for i := range used {
		c := &classes[i]
		if c.posts, c.bits = h.read(3)+1, h.read(2); c.bits > 0 {
			c.master = s.book(h)
		}
		for j := range 1 << c.bits {
			if book := h.index(8, len(s.books)+1); book > 0 {
				c.books[j] = &s.books[book-1]
			}
		}
	}
	f.multiplier = h.read(2) + 1
	size := h.read(4)
	f.posts, f.order = []post{{x: 0}, {x: 1 << size}}, []int{0, 1}
	for _, c := range f.partitions {
		for range c.posts {
			x := h.read(size)
			at, twice := slices.BinarySearchFunc(f.order, x, func(i, x int) int { return cmp.Compare(f.posts[i].x, x) })
			if h.require(!twice && len(f.posts) < maxPosts); h.bad {
				return f
			}
			f.posts = append(f.posts, post{x, f.order[at-1], f.order[at]})
			f.order = slices.Insert(f.order, at, len(f.posts)-1)
		}
	}
	return f
}

func (f *lines) decode(p *packet, curve []float32) bool {
	var heights [maxPosts]int
	top := [...]int{256, 128, 86, 64}[f.multiplier-1]
	if !p.flag() || !f.read(p, heights[:0], top) {
		return false
	}
	drawn := [maxPosts]bool{true, true}
	for i := 2; i < len(f.posts); i++ {
		at := f.posts[i]
		x0, x1, y0, y1 := f.posts[at.left].x, f.posts[at.right].x, heights[at.left], heights[at.right]
		if heights[i] != 0 {
			drawn[i], drawn[at.left], drawn[at.right] = true, true, true
		}
		heights[i] = min(max(unfold(heights[i], y0+(y1-y0)*(at.x-x0)/(x1-x0), top), 0), top-1)
	}
	x0, y0 := 0, min(heights[0]*f.multiplier, 255)
	for _, i := range f.order[1:] {
		if drawn[i] {
			x1, y1 := f.posts[i].x, min(heights[i]*f.multiplier, 255)
			for x := x0; x < min(x1, len(curve)); x++ {
				curve[x] = f.levels[uint8(int32(y0)+int32((y1-y0)*(x-x0))/int32(x1-x0))]
			}
			x0, y0 = x1, y1
		}
	}
	for x := x0; x < len(curve); x++ {
		curve[x] = f.levels[y0]
	}
	return true
}

// read appends to heights, which has the room.
func (f *lines) read(p *packet, heights []int, top int) bool {
	heights = append(heights, p.read(width(top-1)), p.read(width(top-1)))
	for _, c := range f.partitions {
		choices := 0
		if c.master != nil {
			choices = c.master.entry(p)
		}
		for i := range c.posts {
			height := 0
			if book := c.books[choices>>(i*c.bits)&(1<<c.bits-1)]; book != nil {
				height = book.entry(p)
			}
			heights = append(heights, height)
		}
	}
	return !p.over()
}

// unfold counts outwards from a guess, down and up in turn, and then on the side that has room left.
func unfold(n, guess, top int) int {
	switch below, above := guess, top-guess; {
	case n >= 2*min(below, above) && n > 0 && above > below:
		return n
	case n >= 2*min(below, above) && n > 0:
		return top - 1 - n
	case n%2 == 1:
		return guess - (n+1)/2
	}
	return guess + n/2
}

// poles is floor 0, a filter's line spectral pairs. Only the earliest encoders wrote it.
type poles struct {
	order, rate, bands, loudnessBits, offset int
	books                                    []*codebook
}

func (s *Setup) parsePoles(h *header) *poles {
	f := &poles{order: h.read(8), rate: h.read(16), bands: h.read(16), loudnessBits: h.read(6), offset: h.read(8)}
	h.require(f.order > 0 && f.rate > 0 && f.bands > 0 && f.loudnessBits < 32)
	for range h.read(4) + 1 {
		f.books = append(f.books, s.vectorBook(h))
	}
	return f
}

func (f *poles) decode(p *packet, curve []float32) bool {
	loudness := float64(p.read(f.loudnessBits))
	if loudness == 0 {
		return false
	}
	book := p.read(width(len(f.books)))
	if book >= len(f.books) {
		return false
	}
	var room [255]float64
	cosines, last := room[:0], float32(0)
	for len(cosines) < f.order {
		angles := f.books[book].vector(p)
		if angles == nil {
			return false
		}
		for _, angle := range angles[:min(len(angles), f.order-len(cosines))] {
			cosines = append(cosines, math.Cos(float64(angle+last)))
		}
		last += angles[len(angles)-1]
	}
	loudness /= float64(uint32(1)<<f.loudnessBits - 1)
	nyquist, before := float64(f.rate)/2, -1
	scale := float64(f.bands) / bark(nyquist)
	for i := range curve {
		band := min(f.bands-1, int(bark(nyquist*float64(i)/float64(len(curve)))*scale))
		if band == before {
			curve[i] = curve[i-1]
			continue
		}
		decibels := float64(f.offset) * (loudness/response(cosines, math.Cos(math.Pi*float64(band)/float64(f.bands))) - 1)
		curve[i], before = float32(math.Exp(decibels*math.Ln10/20)), band
	}
	return true
}

func response(cosines []float64, at float64) float64 {
	sides := [2]float64{(1 + at) / 2, (1 - at) / 2}
	if len(cosines)%2 == 1 {
		sides = [2]float64{0.25, 1 - at*at}
	}
	for i, c := range cosines {
		sides[i%2] *= 4 * (c - at) * (c - at)
	}
	return math.Sqrt(sides[0] + sides[1])
}

func bark(hertz float64) float64 {
	return 13.1*math.Atan(0.00074*hertz) + 2.24*math.Atan(1.85e-8*hertz*hertz) + 0.0001*hertz
}
