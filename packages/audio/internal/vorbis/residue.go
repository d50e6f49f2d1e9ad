package vorbis

// The kinds of residue differ in where a vector's values go.
const (
	strided = iota
	consecutive
	// interleaved is consecutive, over all the channels as one.
	interleaved
)

// A residue is the detail of a spectrum, in partitions, to which up to eight passes add.
type residue struct {
	kind, begin, end, size int
	classBook              *codebook
	// books has each class's book for each pass, or nil.
	books [][8]*codebook
}

func (s *Setup) parseResidue(h *header) residue {
	r := residue{kind: h.index(16, 3), begin: h.read(24), end: h.read(24), size: h.read(24) + 1}
	r.books, r.classBook = make([][8]*codebook, h.read(6)+1), s.book(h)
	var passes [64]int
	for class := range r.books {
		if passes[class] = h.read(3); h.flag() {
			passes[class] |= h.read(5) << 3
		}
	}
	for class := range r.books {
		for pass := range 8 {
			if passes[class]>>pass&1 == 1 {
				r.books[class][pass] = s.vectorBook(h)
			}
		}
	}
	return r
}

// decode adds to some vectors of one length, as far as the packet goes. Classes is room for a byte for each of their values.
func (r *residue) decode(p *packet, vectors [][]float32, classes []uint8) {
	partitions, together := (min(r.end, len(vectors[0]))-r.begin)/r.size, r.classBook.dimensions
	for pass := range 8 {
		for first := 0; first < partitions; first += together {
			last := min(first+together, partitions)
			for v := 0; pass == 0 && v < len(vectors); v++ {
				if !r.readClasses(p, classes[v*partitions:][first:last]) {
					return
				}
			}
			for at := first; at < last; at++ {
				for v, vector := range vectors {
					book := r.books[classes[v*partitions+at]][pass]
					if book != nil && !r.add(p, book, vector[r.begin+at*r.size:]) {
						return
					}
				}
			}
		}
	}
}

// readClasses takes a word's digits, from the highest. The last word can have more than are wanted.
func (r *residue) readClasses(p *packet, classes []uint8) bool {
	digits := r.classBook.entry(p)
	if digits < 0 {
		return false
	}
	for i := r.classBook.dimensions - 1; i >= 0; i-- {
		if i < len(classes) {
			classes[i] = uint8(digits % len(r.books))
		}
		digits /= len(r.books)
	}
	return true
}

// add reads the partition that out starts with.
func (r *residue) add(p *packet, book *codebook, out []float32) bool {
	end, step, stride := r.size, book.dimensions, 1
	if r.kind == strided {
		end, step, stride = r.size/book.dimensions, 1, r.size/book.dimensions
	}
	for at := 0; at < end; at += step {
		values := book.vector(p)
		if values == nil {
			return false
		}
		for i, value := range values[:min(len(values), len(out)-at)] {
			out[at+i*stride] += value
		}
	}
	return true
}
