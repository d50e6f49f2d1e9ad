// Package atlas packs rectangles into pages that grow as they fill, and reuses the room of those that are freed.
// A rectangle never moves while it has a place.
package atlas

import (
	"image"
	"slices"
)

const (
	// firstSide is the size of a new page.
	firstSide = 256
	// frugalSide is for [Atlas.Frugal].
	frugalSide = 1024
	// A page of more than smallArea pixels is worth emptying once it holds less than 1/sparse of the most that it has.
	smallArea, sparse = 1024 * 1024, 4
)

// An Atlas is a list of pages. The zero Atlas needs only its MaxSide.
type Atlas struct {
	// MaxSide is the size at which a page stops growing: a power of two, 256 or more.
	MaxSide int
	// Frugal is for when growing is dear. While it is set, a page stops growing at 1,024 pixels a side, and one that follows
	// a full page starts at that size. A larger rectangle still gets a page that fits it.
	Frugal bool
	Pages  []Page
}

// A Page holds shelves: rows of rectangles of like height. Its sides are powers of two, or zero while it holds nothing.
type Page struct {
	Size    image.Point
	rows    line
	shelves []shelf
	// used is the area of its rectangles, and peak the most that this has been.
	used, peak int
	retired    bool
}

type shelf struct {
	y, height int
	line
}

// Place finds room for a rectangle that is no larger than MaxSide, at a corner whose coordinates are multiples of align,
// a power of two.
func (a *Atlas) Place(size image.Point, align int) (page int, at image.Point) {
	first, most := firstSide, a.MaxSide
	if a.Frugal {
		most = min(most, frugalSide)
	}
	for page = range a.Pages {
		if p := &a.Pages[page]; p.used > 0 && !p.retired {
			if at, ok := p.placeOrGrow(size, align, most); ok {
				return page, at
			} else if a.Frugal {
				first = most
			}
		}
	}
	if page = slices.IndexFunc(a.Pages, func(p Page) bool { return p.used == 0 }); page < 0 {
		page, a.Pages = len(a.Pages), append(a.Pages, Page{})
	}
	a.Pages[page].Size = image.Pt(first, first)
	at, _ = a.Pages[page].placeOrGrow(size, align, a.MaxSide)
	return page, at
}

// Free gives back a place, and reports whether that leaves its page empty.
func (a *Atlas) Free(page int, at, size image.Point) (emptied bool) {
	p := &a.Pages[page]
	if p.used -= size.X * size.Y; p.used == 0 {
		*p = Page{}
		return true
	}
	i := slices.IndexFunc(p.shelves, func(s shelf) bool { return s.y <= at.Y && at.Y < s.y+s.height })
	s := &p.shelves[i]
	if s.give(at.X, size.X); s.end == 0 {
		p.rows.give(s.y, s.height)
		p.shelves = slices.Delete(p.shelves, i, i+1)
	}
	return false
}

// Retire returns a large page that has lost most of what it held, if there is one. That page takes no more rectangles,
// and is returned again until the rest have been freed, so placing each of them anew compacts the atlas.
func (a *Atlas) Retire() (page int, ok bool) {
	for page := range a.Pages {
		if p := &a.Pages[page]; p.Size.X*p.Size.Y > smallArea && p.used < p.peak/sparse {
			p.retired = true
			return page, true
		}
	}
	return 0, false
}

func (p *Page) placeOrGrow(size image.Point, align, maxSide int) (image.Point, bool) {
	for room := p.Size; room == p.Size || room.X <= maxSide && room.Y <= maxSide; room = larger(room, size) {
		if at, ok := p.place(size, align, room); ok {
			p.Size, p.used = room, p.used+size.X*size.Y
			p.peak = max(p.peak, p.used)
			return at, true
		}
	}
	return image.Point{}, false
}

// larger doubles a side that is too short for size, or else the shorter one.
func larger(room, size image.Point) image.Point {
	if room.X < size.X || room.Y >= size.Y && room.X <= room.Y {
		return image.Pt(2*room.X, room.Y)
	}
	return image.Pt(room.X, 2*room.Y)
}

func (p *Page) place(size image.Point, align int, room image.Point) (image.Point, bool) {
	var best *shelf
	var x int
	for i := range p.shelves {
		if s := &p.shelves[i]; roundUp(s.y, align)+size.Y <= s.y+s.height && (best == nil || s.height < best.height) {
			if from, ok := s.find(size.X, align, room.X); ok {
				best, x = s, from
			}
		}
	}
	// A much taller shelf is mostly wasted on the rectangle, so it is used only if there is no room for a new one.
	if best == nil || best.height > 2*size.Y {
		if y, ok := p.rows.find(size.Y, align, room.Y); ok && size.X <= room.X {
			p.rows.take(y, size.Y)
			p.shelves = append(p.shelves, shelf{y: y, height: size.Y})
			best, x = &p.shelves[len(p.shelves)-1], 0
		}
	}
	if best == nil {
		return image.Point{}, false
	}
	best.take(x, size.X)
	return image.Pt(x, roundUp(best.y, align)), true
}
