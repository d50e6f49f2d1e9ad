// Package tree is a dynamic bounding-volume tree: it finds the rectangles that meet a rectangle or a ray.
// A tree is plain data, and its shape depends on nothing but the calls that were made.
package tree

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
)

// A Tree holds items, which are numbers above zero that should stay small. The zero Tree is empty.
type Tree struct {
	// nodes[0] has the root as its first child.
	nodes []node
	free  []int32
	// places holds, for each item, twice its parent plus its side.
	places []int32
	count  int32
	// edits counts the insertions since the last rebuild, and built is the cost that the tree had then.
	edits int32
	built float32
}

// A node holds its children's rectangles, so a search reads only the nodes that it enters.
type node struct {
	boxes [2]geom.Rect
	// A child is a node, or minus an item.
	children      [2]int32
	place, height int32
}

// Len returns the number of items.
func (t *Tree) Len() int { return int(t.count) }

// girth is in proportion to the chance that a search enters a rectangle.
func girth(r geom.Rect) float32 { return (r.Max.X - r.Min.X) + (r.Max.Y - r.Min.Y) }

func (n *node) box() geom.Rect { return n.boxes[0].Union(n.boxes[1]) }

func (t *Tree) heightOf(child int32) int32 {
	if child <= 0 {
		return 0
	}
	return t.nodes[child].height
}

// put makes something the child at a place.
func (t *Tree) put(place, child int32, box geom.Rect) {
	parent := &t.nodes[place>>1]
	parent.children[place&1], parent.boxes[place&1] = child, box
	if child < 0 {
		t.places[-child] = place
	} else {
		t.nodes[child].place = place
	}
}

func (t *Tree) at(place int32) (child int32, box geom.Rect) {
	parent := &t.nodes[place>>1]
	return parent.children[place&1], parent.boxes[place&1]
}

func (t *Tree) newNode() int32 {
	if last := len(t.free) - 1; last >= 0 {
		n := t.free[last]
		t.free = t.free[:last]
		return n
	}
	t.nodes = append(t.nodes, node{})
	return int32(len(t.nodes) - 1)
}

// Insert adds an item that is not there.
func (t *Tree) Insert(item int32, box geom.Rect) {
	for len(t.places) <= int(item) {
		t.places = append(t.places, 0)
	}
	if t.count, t.edits = t.count+1, t.edits+1; t.count == 1 {
		t.nodes, t.free = append(t.nodes[:0], node{}), t.free[:0]
		t.put(0, -item, box)
		return
	}
	place := t.bestPlace(box)
	sibling, siblingBox := t.at(place)
	n := t.newNode()
	t.put(place, n, siblingBox)
	t.put(2*n, sibling, siblingBox)
	t.put(2*n+1, -item, box)
	t.mend(n)
}

// bestPlace goes down the side that would grow least, for as long as that is cheaper than stopping.
func (t *Tree) bestPlace(box geom.Rect) (place int32) {
	for {
		child, around := t.at(place)
		if child < 0 {
			return place
		}
		n, stop := &t.nodes[child], girth(around.Union(box))
		var costs [2]float32
		for side := range costs {
			if costs[side] = girth(n.boxes[side].Union(box)); n.children[side] > 0 {
				costs[side] += girth(box) - girth(n.boxes[side])
			}
		}
		if min(costs[0], costs[1])+(stop-girth(around)) > stop {
			return place
		}
		if place = 2 * child; costs[1] < costs[0] || costs[1] == costs[0] && t.heightOf(n.children[1]) < t.heightOf(n.children[0]) {
			place++
		}
	}
}

// mend corrects the rectangles and heights from a node up. Where one side is much the taller, its taller child changes
// places with the other side, so that items that come in order make no long chain.
func (t *Tree) mend(at int32) {
	for ; at != 0; at = t.nodes[at].place >> 1 {
		if short, tall := t.sides(at); t.heightAt(tall) > t.heightAt(short)+2 {
			inner, _ := t.at(tall)
			_, tallest := t.sides(inner)
			lowered, loweredBox := t.at(short)
			raised, raisedBox := t.at(tallest)
			t.put(short, raised, raisedBox)
			t.put(tallest, lowered, loweredBox)
			t.measure(inner)
		}
		t.measure(at)
	}
}

func (t *Tree) heightAt(place int32) int32 { return t.heightOf(t.nodes[place>>1].children[place&1]) }

func (t *Tree) sides(n int32) (short, tall int32) {
	if t.heightAt(2*n) > t.heightAt(2*n+1) {
		return 2*n + 1, 2 * n
	}
	return 2 * n, 2*n + 1
}

// measure works a node's height and rectangle out from its children's.
func (t *Tree) measure(at int32) {
	n := &t.nodes[at]
	n.height = 1 + max(t.heightOf(n.children[0]), t.heightOf(n.children[1]))
	t.nodes[n.place>>1].boxes[n.place&1] = n.box()
}

// Remove takes out an item that is there.
func (t *Tree) Remove(item int32) {
	place := t.places[item]
	if t.count--; t.count == 0 {
		return
	}
	gone := place >> 1
	above := t.nodes[gone].place
	sibling, box := t.at(place ^ 1)
	t.put(above, sibling, box)
	t.free = append(t.free, gone)
	t.mend(above >> 1)
}

// Move gives an item another rectangle.
func (t *Tree) Move(item int32, box geom.Rect) {
	t.Remove(item)
	t.Insert(item, box)
}

// Set gives an item another rectangle, and leaves the tree wrong until [Tree.Refit]. Several goroutines can set different items.
func (t *Tree) Set(item int32, box geom.Rect) {
	place := t.places[item]
	t.nodes[place>>1].boxes[place&1] = box
}

// Refit follows calls of Set. It takes time in proportion to the whole tree, which it rebuilds if it has grown baggy.
func (t *Tree) Refit(scratch *Scratch) {
	const baggy = 1.25
	if t.count > 1 {
		var cost float32
		if t.nodes[0].boxes[0] = t.refit(t.nodes[0].children[0], &cost); cost > baggy*t.built {
			t.rebuild(scratch)
		}
	}
}

func (t *Tree) refit(at int32, cost *float32) geom.Rect {
	n := &t.nodes[at]
	if child := n.children[0]; child > 0 {
		n.boxes[0] = t.refit(child, cost)
	}
	if child := n.children[1]; child > 0 {
		n.boxes[1] = t.refit(child, cost)
	}
	box := n.box()
	*cost += girth(box)
	return box
}

// Tidy rebuilds the tree if there have been about as many insertions as it has items, or if ever larger ones have made it tall.
func (t *Tree) Tidy(scratch *Scratch) {
	if t.count > 16 && (t.edits >= t.count || t.heightAt(0) >= stackSize) {
		t.rebuild(scratch)
	}
}

// Scratch is the memory that rebuilding reuses.
type Scratch struct{ leaves []leaf }

type leaf struct {
	// centre is doubled.
	centre [2]float32
	child  int32
	box    geom.Rect
}

func (t *Tree) rebuild(s *Scratch) {
	s.leaves = t.appendLeaves(s.leaves[:0], 0)
	t.nodes, t.free, t.edits, t.built = t.nodes[:1], t.free[:0], 0, 0
	t.build(0, s.leaves, 0)
}

func (t *Tree) appendLeaves(leaves []leaf, place int32) []leaf {
	child, box := t.at(place)
	if child < 0 {
		return append(leaves, leaf{[2]float32{box.Min.X + box.Max.X, box.Min.Y + box.Max.Y}, child, box})
	}
	return t.appendLeaves(t.appendLeaves(leaves, 2*child), 2*child+1)
}

// build cuts the leaves across the middle of their longer side.
func (t *Tree) build(place int32, leaves []leaf, depth int) {
	if len(leaves) == 1 {
		t.put(place, leaves[0].child, leaves[0].box)
		return
	}
	// Spacing that doubles again and again would otherwise make a chain.
	const deepest = 48
	cut := 0
	if len(leaves) > 2 && depth < deepest {
		cut = partition(leaves)
	}
	if cut == 0 || cut == len(leaves) {
		cut = len(leaves) / 2
	}
	n := t.newNode()
	t.put(place, n, geom.Rect{})
	t.build(2*n, leaves[:cut], depth+1)
	t.build(2*n+1, leaves[cut:], depth+1)
	t.measure(n)
	t.built += girth(t.nodes[n].box())
}

func partition(leaves []leaf) (cut int) {
	left, bottom := float32(math.MaxFloat32), float32(math.MaxFloat32)
	right, top := -left, -bottom
	// A sample is enough to place the cut.
	for i, stride := 0, 1+len(leaves)/64; i < len(leaves); i += stride {
		x, y := leaves[i].centre[0], leaves[i].centre[1]
		left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
	}
	axis, middle := 0, (left+right)/2
	if top-bottom > right-left {
		axis, middle = 1, (bottom+top)/2
	}
	for end := len(leaves); ; cut++ {
		for cut < end && leaves[cut].centre[axis] < middle {
			cut++
		}
		for cut < end && leaves[end-1].centre[axis] >= middle {
			end--
		}
		if end--; cut >= end {
			return cut
		}
		leaves[cut], leaves[end] = leaves[end], leaves[cut]
	}
}
