package solver

import "github.com/weft-engine/weft/core/geom"

// SearchKind is [State.Search] among the pieces of one kind of body.
func (s *State) SearchKind(kind Kind, box geom.Rect, visit func(ShapeID) bool) {
	s.trees[kind].Search(box, func(item int32) bool { return visit(ShapeID(item)) })
}

// Spare keeps a body from colliding with one other, or with none if that is zero, until it is called again.
// It concerns only those of their pieces that are near each other now.
func (s *State) Spare(id, spared BodyID) {
	s.eachPair(int32(id), func(pair, other int32) {
		p := &s.pairs[pair]
		if muted := other == int32(spared) && !p.sensor || s.joined(int32(id), other); muted != p.muted {
			p.muted = muted
			s.jolt(int32(id))
		}
	})
}
