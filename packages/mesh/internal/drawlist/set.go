// Package drawlist turns items in space into lists of what a view and its shadow cascades can see, at a detail that suits
// each item's distance, grouped for instancing. It knows neither the entities nor the GPU.
//
// Items are kept in blocks, which are written again only when they change, and within those in groups with a box around each.
// A block that has kept still is rearranged so that its groups are compact. Most items are then taken or left with their group.
package drawlist

import "math"

const (
	// BlockRows is the most items in a block.
	BlockRows = 1024
	// Levels is the most levels of detail of a kind.
	Levels = 8

	groupRows = 32
)

// A Kind is what items must share to be drawn together.
type Kind struct {
	// errors has that of each level as a part of the radius, and then infinity.
	errors [Levels + 1]float32
	// blended has a bit for each level that must also be drawn from back to front.
	blended uint8
}

// NewKind returns a kind whose full detail fits in a radius, with the rising errors of up to 7 further levels.
// Blended has a bit for each level, from full detail on, that has something see-through.
func NewKind(radius float32, errors []float32, blended uint8) Kind {
	k := Kind{blended: blended}
	k.errors[0] = float32(math.Inf(-1))
	for i := range Levels {
		if k.errors[i+1] = float32(math.Inf(1)); i < len(errors) && radius > 0 {
			k.errors[i+1] = errors[i] / radius
		}
	}
	return k
}

// A Set holds all the items. Its zero is empty.
type Set struct {
	// Kinds must hold the kind of each item. Write again the blocks with the items of one that changes.
	Kinds  []Kind
	blocks []*Block
	free   []*Block
}

// Slots returns the number of slots that blocks have been given.
func (s *Set) Slots() int { return len(s.blocks) * BlockRows }

// NewBlock returns an empty block.
func (s *Set) NewBlock() *Block {
	if last := len(s.free) - 1; last >= 0 {
		b := s.free[last]
		s.free = s.free[:last]
		return b
	}
	s.blocks = append(s.blocks, &Block{First: uint32(s.Slots())})
	return s.blocks[len(s.blocks)-1]
}

// Free empties a block, for NewBlock to return again.
func (s *Set) Free(b *Block) { b.count, s.free = 0, append(s.free, b) }

// Count returns the number of items.
func (s *Set) Count() (n int) {
	for _, b := range s.blocks {
		n += b.count
	}
	return n
}

// Settle rearranges a few of the blocks that have kept still. Call it once a frame.
func (s *Set) Settle() {
	const stillFrames, most = 4, 2
	done := 0
	for _, b := range s.blocks {
		if b.age < stillFrames {
			b.age++
		} else if b.age == stillFrames && b.count > groupRows && done < most {
			b.arrange(0, b.count)
			b.End()
			b.age, done = b.age+1, done+1
		}
	}
}
