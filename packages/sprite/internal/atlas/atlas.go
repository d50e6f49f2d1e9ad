// Package atlas packs rectangles into pages that grow as they fill. A rectangle never moves once it has a place.
package atlas

import "image"

// firstSide is the size of a new page.
const firstSide = 256

// An Atlas is a list of pages. The zero Atlas needs only its MaxSide.
type Atlas struct {
	// MaxSide is the size at which a page stops growing: a power of two, 256 or more.
	MaxSide int
	Pages   []Page
}

// A Page holds shelves: rows of rectangles of like height. Its sides are powers of two.
type Page struct {
	Size    image.Point
	shelves []shelf
}

type shelf struct{ y, height, used int }

// Place finds room for a rectangle that is no larger than MaxSide, at a corner whose coordinates are multiples of align,
// a power of two.
func (a *Atlas) Place(size image.Point, align int) (page int, at image.Point) {
	for page = 0; ; page++ {
		if page == len(a.Pages) {
			a.Pages = append(a.Pages, Page{Size: image.Pt(firstSide, firstSide)})
		}
		p := &a.Pages[page]
		for room := p.Size; room.X <= a.MaxSide && room.Y <= a.MaxSide; room = larger(room, size) {
			if at, ok := p.place(size, align, room); ok {
				p.Size = room
				return page, at
			}
		}
	}
}

// larger doubles a side that is too short for size, or else the shorter one.
func larger(room, size image.Point) image.Point {
	if room.X < size.X || room.Y >= size.Y && room.X <= room.Y {
		return image.Pt(2*room.X, room.Y)
	}
	return image.Pt(room.X, 2*room.Y)
}

func (p *Page) place(size image.Point, align int, room image.Point) (image.Point, bool) {
	up := func(n int) int { return (n + align - 1) &^ (align - 1) }
	var best *shelf
	for i := range p.shelves {
		s := &p.shelves[i]
		fits := up(s.y)+size.Y <= s.y+s.height && up(s.used)+size.X <= room.X
		if fits && (best == nil || s.height < best.height) {
			best = s
		}
	}
	// A much taller shelf is mostly wasted on the rectangle, so it is used only if there is no room for a new one.
	if best == nil || best.height > 2*size.Y {
		fresh := shelf{height: size.Y}
		if n := len(p.shelves) - 1; n >= 0 {
			fresh.y = up(p.shelves[n].y + p.shelves[n].height)
		}
		if fresh.y+size.Y <= room.Y && size.X <= room.X {
			p.shelves = append(p.shelves, fresh)
			best = &p.shelves[len(p.shelves)-1]
		}
	}
	if best == nil {
		return image.Point{}, false
	}
	at := image.Pt(up(best.used), up(best.y))
	best.used = at.X + size.X
	return at, true
}
