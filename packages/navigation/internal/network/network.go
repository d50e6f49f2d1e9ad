// Package network holds a navigation graph and the walls among its nodes. Nothing changes one once it is made.
package network

import (
	"cmp"
	"math"
	"sync"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// An Edge joins two nodes.
type Edge struct {
	From   int32   `weft:"min=0" doc:"A node, by its place in the list."`
	To     int32   `weft:"min=0" doc:"The other node."`
	Cost   float32 `weft:"min=0" doc:"What each unit of its length costs. Zero means 1."`
	OneWay bool    `doc:"Lets nothing come back along it."`
	Closed bool    `doc:"Lets nothing along it."`
}

// A Link is an edge as one of its nodes sees it.
type Link struct {
	To   int32
	Cost float32
}

// Network is a graph that is ready to search. It is made of lists, or is a [Comb].
type Network struct {
	// Sight, unless it is zero, is the radius of what can walk anywhere that the walls allow, and not only along edges.
	Sight float32
	// Cheapest is the least that a unit of length costs.
	Cheapest float32
	// Parts numbers each node's connected part, taking every edge to go both ways. A comb has none.
	Parts []int32
	// Stamp is a hash of it all.
	Stamp uint64

	nodes []geom.Vec2
	edges []Edge
	walls Walls
	first []int32
	links []Link

	cells *cells
	// flat makes a comb's lists, which only drawing and tools need.
	flat *sync.Once
}

// New keeps the slices, which must be valid.
func New(nodes []geom.Vec2, edges []Edge, walls Walls, sight float32) *Network {
	n := &Network{nodes: nodes, edges: edges, walls: walls, Sight: sight, Cheapest: 1, first: make([]int32, len(nodes)+2), Parts: make([]int32, len(nodes))}
	n.stamp(uint64(len(nodes))<<32|uint64(len(edges)), sight, 0)
	for i, p := range nodes {
		n.Parts[i] = int32(i)
		n.stamp(0, p.X, p.Y)
	}
	for _, w := range walls.List {
		n.stamp(uint64(math.Float32bits(w.Radius)), w.From.X, w.From.Y)
		n.stamp(0, w.To.X, w.To.Y)
	}
	n.eachLink(func(from int32, _ Link) { n.first[from+2]++ })
	for i := 2; i < len(n.first); i++ {
		n.first[i] += n.first[i-1]
	}
	n.links = make([]Link, n.first[len(nodes)+1])
	n.eachLink(func(from int32, l Link) {
		n.links[n.first[from+1]] = l
		n.first[from+1]++
		p, q := n.root(from), n.root(l.To)
		n.Parts[max(p, q)] = min(p, q)
		n.stamp(uint64(from)<<32|uint64(l.To), l.Cost, 0)
	})
	for i, part := range n.Parts {
		n.Parts[i] = n.Parts[part]
	}
	for _, e := range edges {
		n.Cheapest = min(n.Cheapest, cmp.Or(e.Cost, 1))
	}
	return n
}

func (n *Network) stamp(word uint64, a, b float32) {
	n.Stamp = lattice.Mix(lattice.Mix(n.Stamp^word) ^ uint64(math.Float32bits(a))<<32 ^ uint64(math.Float32bits(b)))
}

func (n *Network) eachLink(visit func(from int32, l Link)) {
	for _, e := range n.edges {
		if e.Closed {
			continue
		}
		cost := float32(cmp.Or(e.Cost, 1) * n.nodes[e.From].Sub(n.nodes[e.To]).Length())
		visit(e.From, Link{e.To, cost})
		if !e.OneWay {
			visit(e.To, Link{e.From, cost})
		}
	}
}

func (n *Network) root(i int32) int32 {
	for n.Parts[i] != i {
		n.Parts[i] = n.Parts[n.Parts[i]]
		i = n.Parts[i]
	}
	return i
}

// Lists returns the nodes, edges and walls. Those of a comb are made at the first call, and numbered otherwise than in a search.
func (n *Network) Lists() ([]geom.Vec2, []Edge, []Wall) {
	if n.cells != nil {
		n.flat.Do(func() { n.nodes, n.edges, n.walls.List = n.cells.flatten() })
	}
	return n.nodes, n.edges, n.walls.List
}

// Size returns one more than the highest node.
func (n *Network) Size() int {
	if n.cells != nil {
		return n.cells.Width * n.cells.Height
	}
	return len(n.nodes)
}

// Empty reports whether there are no cells, nodes or walls.
func (n *Network) Empty() bool {
	return n == nil || n.Size() == 0 && (n.cells != nil || len(n.walls.List) == 0)
}

// Node returns where one is.
func (n *Network) Node(node int32) geom.Vec2 {
	if c := n.cells; c != nil {
		return c.center(int(node)%c.Width, int(node)/c.Width)
	}
	return n.nodes[node]
}

// Links returns the ways out of a node. A comb puts them in the buffer.
func (n *Network) Links(buffer *[8]Link, node int32) []Link {
	c := n.cells
	if c == nil {
		return n.links[n.first[node]:n.first[node+1]]
	}
	count, from := 0, n.Node(node)
	c.eachStep(int(node)%c.Width, int(node)/c.Width, func(x, y int, rate float32) {
		buffer[count] = Link{int32(y*c.Width + x), float32(rate * c.center(x, y).Sub(from).Length())}
		count++
	})
	return buffer[:count]
}

// Holder returns the open cell of a comb that a point is in, or -1.
func (n *Network) Holder(p geom.Vec2) int32 { return n.cells.holder(p) }

// NearestCell returns the open cell of a comb that is nearest to p of those wanted, or -1, and about how many it has looked at.
func (n *Network) NearestCell(p geom.Vec2, wanted func(node int32) bool) (node int32, work int) {
	return n.cells.nearest(p, wanted)
}

// Clear reports whether a circle can go straight from a to b and touch no wall.
func (n *Network) Clear(a, b geom.Vec2, radius float32) bool {
	c, way := n.cells, Wall{a, b, radius}
	if c == nil {
		return n.walls.Clear(a, b, radius)
	}
	return c.sweep(way, func(x, y int) bool { return c.eachWall(x, y, func(w Wall) bool { return !w.Touches(&way) }) })
}

// Near visits the walls within reach of p, some more than once, with the way out of each and the distance from its surface.
func (n *Network) Near(p geom.Vec2, reach float32, visit func(out geom.Vec2, distance float32)) {
	meet := func(w Wall) bool {
		out := p.Sub(w.Closest(p))
		if length := out.Length(); length > 0 && length-w.Radius < reach {
			visit(out.Scale(1/length), length-w.Radius)
		}
		return true
	}
	if c := n.cells; c != nil {
		c.sweep(Wall{p, p, reach}, func(x, y int) bool { return c.eachWall(x, y, meet) })
		return
	}
	n.walls.sweep(&Wall{p, p, reach}, func(bucket int) bool {
		for _, i := range n.walls.buckets[bucket] {
			meet(n.walls.List[i])
		}
		return true
	})
}

// Room returns the largest radius, up to most, of a circle at p that is clear of the walls by a little.
func (n *Network) Room(p geom.Vec2, most float32) float32 {
	n.Near(p, most+most, func(_ geom.Vec2, distance float32) { most = min(most, float32(distance*0.98)) })
	return max(most, 0)
}

// Nearest returns the node of a list that is nearest to p, or -1. It looks in one part, unless that is -1; and if seen is set,
// only at nodes that no wall hides.
func (n *Network) Nearest(p geom.Vec2, part int32, seen bool) int32 {
	found, best := int32(-1), float32(math.Inf(1))
	if seen {
		// The nearest of all is nearly always in sight, which saves testing each that is the nearest so far.
		if found := n.Nearest(p, part, false); found < 0 || n.Clear(p, n.nodes[found], 0) {
			return found
		}
	}
	for i, node := range n.nodes {
		if d := node.Sub(p).LengthSquared(); d < best && (part < 0 || n.Parts[i] == part) && (!seen || n.Clear(p, node, 0)) {
			found, best = int32(i), d
		}
	}
	return found
}
