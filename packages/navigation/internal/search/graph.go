package search

import (
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/network"
)

// sightWork is what a test against a graph's walls counts as.
const sightWork = 4

// BeginGraph starts a search for the cheapest path on a graph.
func (s *Search) BeginGraph(n *network.Network, q Query) {
	s.begin(q)
	s.cells, s.net, s.rate = nil, n, float64(n.Cheapest)
	s.forget(n.Size())
	s.sight = sight{best: -1}
	if n.Comb().Width > 0 {
		s.beginComb()
		return
	}
	s.Work += int64(n.Size() / 16)
	if n.Sight > 0 {
		s.beginSight()
		return
	}
	start := n.Nearest(q.From, -1, true)
	if start < 0 {
		// It is in a wall, or shut in.
		start = n.Nearest(q.From, -1, false)
	}
	if start < 0 {
		return
	}
	if s.goal = n.Nearest(q.To, -1, true); s.goal < 0 || n.Parts[s.goal] != n.Parts[start] {
		if !q.Nearest {
			return
		}
		s.goal = n.Nearest(q.To, n.Parts[start], false)
		s.query.To, s.Short = n.Node(s.goal), true
	}
	s.stage = linking
	s.improves(start, -1, 0)
	s.open.push(start, 0, 0)
}

func length(a, b geom.Vec2) float64 { return float64(a.Sub(b).Length()) }

// link is one step of A* between nodes.
func (s *Search) link() {
	switch at := s.take(); {
	case s.stage == done:
		s.settle()
	case at < 0:
	case at == s.goal:
		if s.Short {
			s.query.To = s.net.Node(at)
		}
		s.trace(at)
	default:
		s.spread(at, s.net.Node(s.goal))
	}
}

func (s *Search) spread(at int32, goal geom.Vec2) {
	if left := length(s.net.Node(at), s.query.To); s.sight.best < 0 || left < s.sight.left {
		s.sight.best, s.sight.left = at, left
	}
	links := s.net.Links(&s.links, at)
	s.Work += int64(len(links) / 8)
	for _, l := range links {
		if cost := s.nodes[at].cost + float64(l.Cost); s.improves(l.To, at, cost) {
			s.open.push(l.To, cost, float64(length(s.net.Node(l.To), goal)*s.rate))
		}
	}
}

// settle ends a search that has run out of nodes.
func (s *Search) settle() {
	if s.stage = done; !s.query.Nearest {
		return
	}
	s.Short = true
	if at := s.sight.best; at >= 0 && (s.net.Sight == 0 || s.sight.left < length(s.query.From, s.query.To)) {
		s.query.To = s.net.Node(at)
		s.trace(at)
	} else {
		s.add(s.query.From)
	}
}

func (s *Search) trace(at int32) {
	s.stage, s.Cost = done, s.nodes[at].cost
	s.add(s.query.To)
	for ; at >= 0; at = s.nodes[at].parent {
		s.add(s.net.Node(at))
	}
	s.add(s.query.From)
	slices.Reverse(s.Path)
}

// sight is the state of a search whose ends join every node that they can see.
type sight struct {
	// The radii at the two ends are less than the graph's if those are close to a wall.
	fromRadius, toRadius float32
	// best is the closed node nearest the goal, and left how far that is.
	best int32
	left float64
}

func (s *Search) beginSight() {
	n, q := s.net, &s.query
	s.sight.fromRadius, s.sight.toRadius = n.Room(q.From, n.Sight), n.Room(q.To, n.Sight)
	if s.Work += sightWork; n.Clear(q.From, q.To, min(s.sight.fromRadius, s.sight.toRadius)) {
		s.add(q.From)
		s.add(q.To)
		s.Cost = length(q.From, q.To)
		return
	}
	// Whether the start sees a node is tested only when that way comes to the top of the heap. Until then its number is inverted.
	nodes, _, _ := n.Lists()
	for i, p := range nodes {
		s.open.push(^int32(i), length(q.From, p), float64(length(p, q.To)*s.rate))
	}
	s.Work += int64(n.Size() / 8)
	s.stage = sighting
}

func (s *Search) look() {
	n, q := s.net, &s.query
	if s.open.count == 0 {
		s.settle()
		return
	}
	s.Work += sightWork
	if s.open.sorted[0].node < 0 {
		at := ^s.open.pop()
		if p := n.Node(at); s.nodes[at].mark <= s.mark && n.Clear(q.From, p, s.sight.fromRadius) && s.improves(at, -1, length(q.From, p)) {
			s.open.push(at, s.nodes[at].cost, float64(length(p, q.To)*s.rate))
		}
	} else if at := s.take(); at >= 0 && n.Clear(n.Node(at), q.To, s.sight.toRadius) {
		s.trace(at)
		s.Cost += length(n.Node(at), q.To)
	} else if at >= 0 {
		s.spread(at, q.To)
	}
}
