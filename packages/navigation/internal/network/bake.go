package network

import (
	"fmt"

	"github.com/weft-engine/weft/core/geom"
)

// MaxCorners is the most nodes that [Around] makes, since it tries every pair.
const MaxCorners = 1 << 14

const (
	// The corners of an octagon, as cos and sin of an odd multiple of π/8.
	long, short = 0.92387953, 0.38268343
	// spare keeps rounding from making an octagon's sides touch the circle in it.
	spare = 1.03
)

// Around returns the visibility graph for a circle among walls. An octagon of nodes surrounds each end of a wall, and an
// edge joins those in sight of each other, if it is a tangent to both octagons: a shortest path uses no other.
func Around(list []Wall, radius float32) (*Network, error) {
	walls := NewWalls(list)
	var nodes, normals []geom.Vec2
	done := map[Wall]bool{}
	for _, w := range list {
		for _, end := range [2]geom.Vec2{w.From, w.To} {
			key := Wall{From: end, Radius: w.Radius}
			if done[key] {
				continue
			}
			done[key] = true
			for _, out := range [8]geom.Vec2{
				{X: long, Y: short}, {X: short, Y: long}, {X: -short, Y: long}, {X: -long, Y: short},
				{X: -long, Y: -short}, {X: -short, Y: -long}, {X: short, Y: -long}, {X: long, Y: -short},
			} {
				if p := end.Add(out.Scale((w.Radius + float32(radius*spare)) * (1 / long))); walls.Clear(p, p, radius) {
					nodes, normals = append(nodes, p), append(normals, out)
				}
			}
		}
		if len(nodes) > MaxCorners {
			return nil, fmt.Errorf("the walls need more than %d nodes around them; use a grid for so many", MaxCorners)
		}
	}
	tangent := func(along, normal geom.Vec2) bool {
		const most = (short + 0.02) * (short + 0.02)
		d := along.Dot(normal)
		return float32(d*d) <= float32(most*along.LengthSquared())
	}
	var edges []Edge
	for i, a := range nodes {
		for j, b := range nodes[:i] {
			if along := b.Sub(a); tangent(along, normals[i]) && tangent(along, normals[j]) && walls.Clear(a, b, radius) {
				edges = append(edges, Edge{From: int32(j), To: int32(i)})
			}
		}
	}
	return New(nodes, edges, walls, radius), nil
}
