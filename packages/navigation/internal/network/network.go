// Package network holds a navigation graph and the walls among its nodes. Nothing changes one once it is made.
package network

import (
	"cmp"
	"math"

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

// Network is a graph that is ready to search.
type Network struct {
	Nodes []geom.Vec2
	Edges []Edge
	Walls
	// Sight, unless it is zero, is the radius of what can walk anywhere that the walls allow, and not only along edges.
	Sight float32
	// Cheapest is the least that a unit of length costs.
	Cheapest float32
	// Parts numbers each node's connected part, taking every edge to go both ways.
	Parts []int32
	// Stamp is a hash of it all.
	Stamp uint64

	first []int32
	links []Link
}

// New keeps the slices, which must be valid.
func New(nodes []geom.Vec2, edges []Edge, walls Walls, sight float32) *Network {
	n := &Network{Nodes: nodes, Edges: edges, Walls: walls, Sight: sight, Cheapest: 1, first: make([]int32, len(nodes)+2), Parts: make([]int32, len(nodes))}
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
	for _, e := range n.Edges {
		if e.Closed {
			continue
		}
		cost := float32(cmp.Or(e.Cost, 1) * n.Nodes[e.From].Sub(n.Nodes[e.To]).Length())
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

// Links returns the ways out of a node.
func (n *Network) Links(node int32) []Link { return n.links[n.first[node]:n.first[node+1]] }

// Nearest returns the node nearest to p, or -1. It looks in one part, unless that is -1; and if seen is set, only at nodes that no wall hides.
func (n *Network) Nearest(p geom.Vec2, part int32, seen bool) int32 {
	found, best := int32(-1), float32(math.Inf(1))
	if seen {
		// The nearest of all is nearly always in sight, which saves testing each that is the nearest so far.
		if found := n.Nearest(p, part, false); found < 0 || n.Clear(p, n.Nodes[found], 0) {
			return found
		}
	}
	for i, node := range n.Nodes {
		if d := node.Sub(p).LengthSquared(); d < best && (part < 0 || n.Parts[i] == part) && (!seen || n.Clear(p, node, 0)) {
			found, best = int32(i), d
		}
	}
	return found
}
