package search

import "github.com/weft-engine/weft/packages/navigation/internal/lattice"

// A comb keeps no record of which cells are connected, since any edit could change all of that. Instead a flood spreads from the goal,
// more slowly than the search does from the start. If either runs out before they meet, there is no way, and finding that
// has taken time for the smaller side only.
type flood struct {
	// queue is empty once the two have met.
	queue []int32
	next  int
	// A cell has been flooded if its mark is this.
	marks []uint32
	mark  uint32
	start int32
	steps int
	// tries counts the goals that it has spread from.
	tries int
}

// floodEvery is how many steps of the search there are to one of the flood.
const floodEvery = 4

// mostTries bounds how often a search starts again. After that it goes on until it has seen all that it can reach.
const mostTries = 8

func (s *Search) beginComb() {
	n, f := s.net, &s.flood
	if f.mark++; len(f.marks) < n.Size() || f.mark == 0 {
		f.marks, f.mark = lattice.Zeroed(f.marks, max(n.Size(), len(f.marks))), 1
	}
	f.tries = 0
	if f.start = n.Holder(s.query.From); f.start < 0 {
		var work int
		f.start, work = n.NearestCell(s.query.From, func(int32) bool { return true })
		if s.Work += int64(work / 16); f.start < 0 {
			return
		}
	}
	if s.goal = n.Holder(s.query.To); s.goal >= 0 {
		s.setOut()
	} else {
		s.aimNearer()
	}
}

func (s *Search) setOut() {
	f := &s.flood
	f.queue, f.next, f.steps, f.marks[s.goal] = append(f.queue[:0], s.goal), 0, 0, f.mark
	if f.tries++; f.tries > mostTries {
		f.queue = f.queue[:0]
	}
	s.stage = combing
	s.forget(s.net.Size())
	s.open.reset()
	s.improves(f.start, -1, 0)
	s.open.push(f.start, 0, 0)
}

// aimNearer ends a search whose goal cannot be reached, or starts again for the nearest cell that no flood has shown to be cut off.
func (s *Search) aimNearer() {
	if s.stage = done; !s.query.Nearest {
		return
	}
	f, work := &s.flood, 0
	s.goal, work = s.net.NearestCell(s.query.To, func(node int32) bool { return f.marks[node] != f.mark })
	s.Work += int64(work / 16)
	s.Short, s.sight.best = true, -1
	s.setOut()
}

// comb is one step of A*, or of the flood.
func (s *Search) comb() {
	f := &s.flood
	if f.steps++; len(f.queue) == 0 || f.steps%(floodEvery+1) != 0 {
		s.link()
		return
	}
	s.Work++
	at := f.queue[f.next]
	if s.nodes[at].mark >= s.mark {
		f.queue = f.queue[:0]
		return
	}
	for _, l := range s.net.Links(&s.links, at) {
		if f.marks[l.To] != f.mark {
			f.marks[l.To], f.queue = f.mark, append(f.queue, l.To)
		}
	}
	if f.next++; f.next == len(f.queue) {
		s.aimNearer()
	}
}
