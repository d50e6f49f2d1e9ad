package geometry

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom3"
)

// Simplify returns a geometry with about ratio times as many triangles, or more if it can go no further without folding a
// face over, and how far that strays from g. The distance is measured, from each vertex of g to the new surface and from the
// middle of each new triangle to the old one; lost colours, skin weights and morphs count too, by their size.
// Borders and the seams of textures are the last to change. Lines and points, and any geometry for a ratio of 1, come back as they are.
func (g *Geometry) Simplify(ratio float32) (simpler *Geometry, stray float32) {
	if g.Triangles() == 0 || !(ratio < 1) {
		return g, 0
	}
	s := newSimplifier(g)
	original := s.faces.clone()
	for goal := max(int(float32(g.Triangles())*max(ratio, 0)), 1); len(s.faces.list) > goal && s.pass(goal); {
	}
	if len(s.faces.list) == 0 || len(s.faces.list) == g.Triangles() {
		return g, 0
	}
	return s.result(), max(s.measure(original), s.drift)
}

// A simplifier collapses edges, the cheapest first, by the quadric error of Garland and Heckbert. It works on places: all
// the vertices at one position, named by the first of them.
type simplifier struct {
	g     *Geometry
	faces faces
	// place is where each vertex is now. That of a place which has gone leads to the one that it went to.
	place    []uint32
	quadrics []quadric
	// drift is the most that a collapse has changed anything other than the shape.
	drift float32
}

func newSimplifier(g *Geometry) *simplifier {
	s := &simplifier{g: g, place: make([]uint32, len(g.Positions)), quadrics: make([]quadric, len(g.Positions))}
	// The copies of a vertex are made one. Those at one place form a chain, of which only the start is searched.
	const mostSearched = 16
	same, next, places := make([]uint32, len(g.Positions)), make([]uint32, len(g.Positions)), make(map[geom3.Vec3]uint32, len(g.Positions))
	for i, p := range g.Positions {
		v := uint32(i)
		at, known := places[p]
		if !known {
			places[p], at = v, v
		}
		s.place[v], same[v] = at, v
		for tries := 0; known && tries < mostSearched; at, tries = next[at], tries+1 {
			if g.painted(at, v) && agree(g.Normals, at, v) && agree(g.Tangents, at, v) {
				same[v] = at
				break
			} else if next[at] == 0 {
				next[at] = v
				break
			}
		}
	}
	for t := range g.Triangles() {
		var f face
		for i := range 3 {
			f.vertices[i] = same[g.Vertex(3*t+i)]
			f.places[i] = s.place[f.vertices[i]]
		}
		s.faces.list = append(s.faces.list, f)
	}
	s.faces.index(len(g.Positions))
	for t := range s.faces.list {
		s.weigh(t)
	}
	return s
}

func agree[T comparable](list []T, a, b uint32) bool { return len(list) == 0 || list[a] == list[b] }

// painted reports whether two vertices have no seam of texture or colour between them.
func (g *Geometry) painted(a, b uint32) bool {
	return agree(g.UVs, a, b) && agree(g.SecondUVs, a, b) && agree(g.Colors, a, b)
}

// weigh gives a face's plane to its corners, and to the ends of each border or seam a plane that stands on that edge.
func (s *simplifier) weigh(t int) {
	const borderWeight = 4
	f, at := &s.faces.list[t], s.g.Positions
	area := f.area(at)
	normal := area.Normalize()
	for i, a := range f.places {
		s.quadrics[a].add(normal, at[a], area.Length())
		b, joined := f.places[(i+1)%3], false
		for _, other := range s.faces.aroundBoth(a, b) {
			o := &s.faces.list[other]
			if ia, ib := o.corner(a), o.corner(b); int(other) != t && ia >= 0 && ib >= 0 {
				joined = joined || s.g.painted(o.vertices[ia], f.vertices[i]) && s.g.painted(o.vertices[ib], f.vertices[(i+1)%3])
			}
		}
		if edge := at[b].Sub(at[a]); !joined {
			s.quadrics[a].add(edge.Cross(normal).Normalize(), at[a], borderWeight*edge.Dot(edge))
			s.quadrics[b].add(edge.Cross(normal).Normalize(), at[a], borderWeight*edge.Dot(edge))
		}
	}
}

type collapse struct {
	from, to uint32
	cost     float32
}

// pass makes the cheapest collapses that share no place, and reports whether there were any.
func (s *simplifier) pass(goal int) bool {
	options := make([]collapse, 0, 3*len(s.faces.list))
	for _, f := range s.faces.list {
		for i, from := range f.places {
			to := f.places[(i+1)%3]
			drift := s.driftOf(from, to)
			options = append(options, collapse{from, to, s.quadrics[from].at(s.g.Positions[to]) + float32(drift*drift)})
		}
	}
	slices.SortFunc(options, func(a, b collapse) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	touched, before := make([]bool, len(s.place)), len(s.faces.list)
	// A cheap collapse that must wait for the next pass uses up a turn, so that no dear one is made in its place.
	left, turns := before, max(min(2*(before-goal), len(options)/5), 1)
	for _, c := range options {
		if left <= goal || turns <= 0 {
			break
		} else if touched[c.from] || touched[c.to] {
			turns--
		} else if gone := s.try(c, left); gone > 0 {
			touched[c.from], touched[c.to], left, turns = true, true, left-gone, turns-1
		}
	}
	s.faces.index(len(s.place))
	// The second test stops a fan of a million faces from taking as many passes.
	return left < before && (left <= goal || before-left > min(before, 4*(before-goal))/1000)
}

// driftOf returns the size of what is lost, other than shape, when one place goes to another.
func (s *simplifier) driftOf(a, b uint32) float32 {
	g, contrast, morph := s.g, float32(0), float32(0)
	for i := 0; len(g.Colors) > 0 && i < 4; i++ {
		contrast = max(contrast, g.Colors[a][i]-g.Colors[b][i], g.Colors[b][i]-g.Colors[a][i])
	}
	for i := 0; len(g.Joints) > 0 && i < 4; i++ {
		lost := g.Weights[a][i]
		for j, joint := range g.Joints[b] {
			if joint == g.Joints[a][i] {
				lost -= g.Weights[b][j]
			}
		}
		contrast = max(contrast, lost)
	}
	for _, t := range g.Targets {
		if len(t.Positions) > 0 {
			morph = max(morph, t.Positions[a].Sub(t.Positions[b]).Length())
		}
	}
	if contrast == 0 {
		return morph
	}
	return max(morph, min(contrast, 1)/2*g.Positions[a].Sub(g.Positions[b]).Length())
}

// try makes a collapse unless it folds a face over or leaves none, and returns how many faces have gone.
func (s *simplifier) try(c collapse, left int) (gone int) {
	const mostFaces = 64
	around := s.faces.around(c.from)
	if len(around) > mostFaces {
		return 0
	}
	for _, t := range around {
		f := s.faces.list[t]
		if f.gone() {
			continue
		} else if f.corner(c.to) >= 0 {
			gone++
			continue
		}
		before := f.area(s.g.Positions).Normalize()
		f.places[f.corner(c.from)] = c.to
		if before != (geom3.Vec3{}) && !(f.area(s.g.Positions).Normalize().Dot(before) > 0.25) {
			return 0
		}
	}
	if gone == 0 || gone >= left {
		return 0
	}
	// A vertex becomes its neighbour along the edge. One on the far side of a seam has none, and keeps its looks.
	for _, t := range around {
		edge := s.faces.list[t]
		if edge.gone() || edge.corner(c.to) < 0 {
			continue
		}
		for _, other := range around {
			f := &s.faces.list[other]
			if i := slices.Index(f.vertices[:], edge.vertices[edge.corner(c.from)]); i >= 0 {
				f.vertices[i] = edge.vertices[edge.corner(c.to)]
			}
		}
	}
	for _, t := range around {
		if f := &s.faces.list[t]; !f.gone() {
			f.places[f.corner(c.from)] = c.to
		}
	}
	s.place[c.from], s.drift = c.to, max(s.drift, s.driftOf(c.from, c.to))
	s.quadrics[c.to].merge(&s.quadrics[c.from])
	return gone
}

func (s *simplifier) placeOf(v uint32) uint32 {
	for s.place[v] != v {
		v = s.place[v]
	}
	return v
}

// result gives each vertex all that shapes its place, so that no seam opens when it is skinned or morphed.
func (s *simplifier) result() *Geometry {
	out, kept := &Geometry{}, []uint32(nil)
	numbers := make([]uint32, len(s.place))
	for _, f := range s.faces.list {
		for _, v := range f.vertices {
			if numbers[v] == 0 {
				kept = append(kept, v)
				numbers[v] = uint32(len(kept))
			}
			out.Indices = append(out.Indices, numbers[v]-1)
		}
	}
	g, places := s.g, slices.Clone(kept)
	for i, v := range kept {
		if place := s.placeOf(v); g.Positions[place] != g.Positions[v] {
			places[i] = place
		}
	}
	out.Normals, out.Tangents, out.Colors = pick(g.Normals, kept), pick(g.Tangents, kept), pick(g.Colors, kept)
	out.UVs, out.SecondUVs = pick(g.UVs, kept), pick(g.SecondUVs, kept)
	out.Positions, out.Joints, out.Weights = pick(g.Positions, places), pick(g.Joints, places), pick(g.Weights, places)
	for _, t := range g.Targets {
		out.Targets = append(out.Targets, Target{pick(t.Positions, places), pick(t.Normals, kept)})
	}
	return out
}

func pick[T any](list []T, kept []uint32) []T {
	if len(list) == 0 {
		return nil
	}
	out := make([]T, len(kept))
	for i, v := range kept {
		out[i] = list[v]
	}
	return out
}

// measure returns the greatest distance between the faces and the original ones.
func (s *simplifier) measure(original *faces) (most float32) {
	at := s.g.Positions
	for v, p := range at {
		if len(original.around(uint32(v))) > 0 {
			most = max(most, s.faces.distance(at, p, s.placeOf(uint32(v)), most))
		}
	}
	for _, f := range s.faces.list {
		middle, least := at[f.places[0]].Add(at[f.places[1]]).Add(at[f.places[2]]).Scale(1.0/3), float32(math.MaxFloat32)
		for _, from := range f.places {
			if least > most {
				least = min(least, original.distance(at, middle, from, most))
			}
		}
		most = max(most, least)
	}
	return most
}
