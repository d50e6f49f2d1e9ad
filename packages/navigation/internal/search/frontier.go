package search

import "math/bits"

const buckets = 1024

// A frontier holds the open nodes. On a grid, no total is more than a step's cost above the lowest, so they wait unsorted in a ring of buckets,
// and only the lowest bucket is in the heap. The order is as exact as with a heap of them all.
type frontier struct {
	sorted heap
	count  int
	// scale is the buckets to a unit of cost. At zero, all is in the heap.
	scale   float64
	current int64
	// A bucket is a list through waiting, as is free. Links are one more than a place there.
	heads    [buckets]int32
	occupied [buckets / 64]uint64
	waiting  []waiter
	free     int32
}

type waiter struct {
	entry
	next int32
}

func (f *frontier) reset() {
	if f.count > len(f.sorted) {
		f.heads, f.occupied = [buckets]int32{}, [buckets / 64]uint64{}
	}
	f.sorted, f.waiting, f.count, f.scale, f.current, f.free = f.sorted[:0], f.waiting[:0], 0, 0, 0, 0
}

// ring says what the first total will be, and how far above the one last taken any other can be.
func (f *frontier) ring(first, rise float64) {
	f.scale = (buckets - 4) / rise
	f.current = int64(first * f.scale)
}

func (f *frontier) push(node int32, cost, left float64) {
	e := entry{cost + left, float32(left), node}
	f.count++
	bucket := int64(e.total * f.scale)
	if bucket <= f.current {
		f.sorted.push(e)
		return
	}
	bucket = min(bucket, f.current+buckets-1) & (buckets - 1)
	link := f.free
	if link == 0 {
		f.waiting = append(f.waiting, waiter{})
		link = int32(len(f.waiting))
	}
	w := &f.waiting[link-1]
	f.free, *w, f.heads[bucket] = w.next, waiter{e, f.heads[bucket]}, link
	f.occupied[bucket>>6] |= 1 << (bucket & 63)
}

// turn moves the next bucket that holds anything into the heap, less the nodes that have been closed since they were put there.
func (s *Search) turn() {
	f := &s.open
	for f.current++; ; f.current = (f.current | 63) + 1 {
		if rest := f.occupied[f.current>>6&(buckets/64-1)] >> (f.current & 63); rest != 0 {
			f.current += int64(bits.TrailingZeros64(rest))
			break
		}
	}
	bucket := f.current & (buckets - 1)
	for link := f.heads[bucket]; link != 0; {
		w := &f.waiting[link-1]
		if s.nodes[w.node].mark == s.mark {
			f.sorted.push(w.entry)
		} else {
			f.count--
		}
		link, w.next, f.free = w.next, f.free, link
	}
	f.heads[bucket] = 0
	f.occupied[bucket>>6] &^= 1 << (bucket & 63)
}

// pop takes the first of the heap, which must not be empty.
func (f *frontier) pop() int32 {
	f.count--
	return f.sorted.pop()
}
