// Package outline checks the outlines that people draw, and cuts concave ones into convex pieces.
package outline

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom"
)

// The most points of a polygon, and of a chain.
const (
	MaxPolygon = 2048
	MaxChain   = 1 << 20
)

// turn is twice the area of a triangle: positive if it runs counter-clockwise.
func turn(a, b, c geom.Vec2) float64 {
	x, y := float64(a.X), float64(a.Y)
	return float64((float64(b.X)-x)*(float64(c.Y)-y)) - float64((float64(b.Y)-y)*(float64(c.X)-x))
}

// Distinct returns points without those that are within the tolerance of the one before: for a loop, at its end too.
func Distinct(points []geom.Vec2, loop bool, tolerance float32) []geom.Vec2 {
	var kept []geom.Vec2
	for _, p := range points {
		if len(kept) == 0 || p.Sub(kept[len(kept)-1]).Length() > tolerance {
			kept = append(kept, p)
		}
	}
	for loop && len(kept) > 1 && kept[0].Sub(kept[len(kept)-1]).Length() <= tolerance {
		kept = kept[:len(kept)-1]
	}
	return kept
}

// straighten drops the corners that lie on a line with their neighbours, to within the tolerance. Those that have gone
// must lie on each new edge too, or a fine curve would be cut away a little at a time.
func straighten(points []geom.Vec2, tolerance float32) []geom.Vec2 {
	left := numbers(len(points))
	straight := func(from, to int) bool {
		a, c := points[from], points[to]
		for i := (from + 1) % len(points); i != to; i = (i + 1) % len(points) {
			b := points[i]
			if math.Abs(turn(a, b, c)) > float64(tolerance*max(c.Sub(a).Length(), b.Sub(a).Length(), c.Sub(b).Length())) {
				return false
			}
		}
		return true
	}
	for i, since := 0, 0; since < len(left) && len(left) >= 3; since++ {
		if straight(left[(i+len(left)-1)%len(left)], left[(i+1)%len(left)]) {
			left, since = slices.Delete(left, i, i+1), -1
		} else {
			i++
		}
		i %= len(left)
	}
	for i, at := range left {
		points[i] = points[at]
	}
	return points[:len(left)]
}

func numbers(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

func cross(a, b, c, d geom.Vec2) bool {
	first, second := geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b}), geom.Rect{Min: c, Max: c}.Union(geom.Rect{Min: d, Max: d})
	return first.Overlaps(second) && turn(a, b, c)*turn(a, b, d) <= 0 && turn(c, d, a)*turn(c, d, b) <= 0
}

// Convex cuts a polygon, given in either order, into convex ones of at most some corners, which run counter-clockwise.
// Details smaller than the tolerance are lost. It fails on one that has no area, or that crosses or touches itself.
func Convex(points []geom.Vec2, corners int, tolerance float32) ([][]geom.Vec2, error) {
	if len(points) > MaxPolygon {
		return nil, fmt.Errorf("the polygon has %d points, and can have at most %d; a loop can have more", len(points), MaxPolygon)
	}
	if points = straighten(Distinct(points, true, tolerance), tolerance); len(points) < 3 {
		return nil, errors.New("the polygon has no area: it needs three points that are not on one line")
	}
	var area float64
	for i, a := range points {
		b := points[(i+1)%len(points)]
		area += turn(points[0], a, b)
		for j := i + 2; j < len(points) && (j+1)%len(points) != i; j++ {
			if c, d := points[j], points[(j+1)%len(points)]; cross(a, b, c, d) {
				return nil, fmt.Errorf("the polygon crosses itself: the edge from (%v, %v) to (%v, %v) meets that from (%v, %v) to (%v, %v)",
					a.X, a.Y, b.X, b.Y, c.X, c.Y, d.X, d.Y)
			}
		}
	}
	if area < 0 {
		slices.Reverse(points)
	}
	var pieces [][]geom.Vec2
	for _, indices := range merge(points, triangles(points), corners) {
		piece := make([]geom.Vec2, len(indices))
		for i, at := range indices {
			piece[i] = points[at]
		}
		if piece = straighten(piece, tolerance/8); len(piece) >= 3 {
			pieces = append(pieces, piece)
		}
	}
	if len(pieces) == 0 {
		return nil, errors.New("the polygon is too thin")
	}
	return pieces, nil
}

// triangles clips ears, always the one with the shortest cut, which makes few slivers.
func triangles(points []geom.Vec2) (all [][]int) {
	left := numbers(len(points))
	around := func(i int) []int { return []int{left[(i+len(left)-1)%len(left)], left[i], left[(i+1)%len(left)]} }
	never := math.Inf(1)
	cut := func(i int) float64 {
		ear := around(i)
		a, b, c := points[ear[0]], points[ear[1]], points[ear[2]]
		inside := func(at int) bool {
			p := points[at]
			return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !slices.Contains(ear, at)
		}
		if turn(a, b, c) <= 0 || slices.ContainsFunc(left, inside) {
			return never
		}
		return float64(c.Sub(a).Length())
	}
	cuts := make([]float64, len(left))
	for i := range cuts {
		cuts[i] = cut(i)
	}
	// Only what has no area is left without an ear.
	for len(left) >= 3 && slices.Min(cuts) < never {
		i := slices.Index(cuts, slices.Min(cuts))
		all = append(all, around(i))
		left, cuts = slices.Delete(left, i, i+1), slices.Delete(cuts, i, i+1)
		for _, neighbour := range []int{i + len(left) - 1, i} {
			cuts[neighbour%len(left)] = cut(neighbour % len(left))
		}
	}
	return all
}

// merge joins pieces across each cut that leaves them convex, as Hertel and Mehlhorn do.
func merge(points []geom.Vec2, pieces [][]int, corners int) [][]int {
	// owners gives the piece that has an edge.
	owners := map[[2]int]int{}
	own := func(at int) {
		for i, from := range pieces[at] {
			owners[[2]int{from, pieces[at][(i+1)%len(pieces[at])]}] = at
		}
	}
	var cuts [][2]int
	for at, triangle := range pieces {
		own(at)
		cuts = append(cuts, [2]int{triangle[2], triangle[0]})
	}
	// The longest cuts go first, since they make the thinnest pieces.
	for _, edge := range slices.Backward(cuts) {
		first := owners[edge]
		second, inner := owners[[2]int{edge[1], edge[0]}]
		if !inner || len(pieces[first])+len(pieces[second])-2 > corners {
			continue
		}
		a, b := startingAt(pieces[first], edge[1]), startingAt(pieces[second], edge[0])
		if turn(points[a[len(a)-2]], points[b[0]], points[b[1]]) >= 0 && turn(points[b[len(b)-2]], points[a[0]], points[a[1]]) >= 0 {
			pieces[first], pieces[second] = slices.Concat(a[:len(a)-1], b[:len(b)-1]), nil
			own(first)
			// The last triangle's edge may be this cut again.
			delete(owners, edge)
			delete(owners, [2]int{edge[1], edge[0]})
		}
	}
	return slices.DeleteFunc(pieces, func(piece []int) bool { return piece == nil })
}

func startingAt(piece []int, corner int) []int {
	i := slices.Index(piece, corner)
	return slices.Concat(piece[i:], piece[:i])
}
