package search

// A heap has four children to a parent, which halves its depth and keeps them in one cache line.
// A node that gets cheaper is pushed again.
type heap []entry

type entry struct {
	total float64
	// left breaks ties in favour of what is nearer the goal, so that open ground is not searched through.
	left float32
	node int32
}

func (e *entry) before(o *entry) bool {
	return e.total < o.total || e.total == o.total && e.left < o.left
}

func (h *heap) push(e entry) {
	*h = append(*h, e)
	all := *h
	i := len(all) - 1
	for i > 0 {
		parent := (i - 1) >> 2
		if !e.before(&all[parent]) {
			break
		}
		all[i], i = all[parent], parent
	}
	all[i] = e
}

func (h *heap) pop() int32 {
	all := *h
	top, n := all[0].node, len(all)-1
	last, i := all[n], 0
	for first := 1; first < n; first = i<<2 + 1 {
		best := first
		for child := first + 1; child < min(first+4, n); child++ {
			if all[child].before(&all[best]) {
				best = child
			}
		}
		if !all[best].before(&last) {
			break
		}
		all[i], i = all[best], best
	}
	all[i], *h = last, all[:n]
	return top
}
