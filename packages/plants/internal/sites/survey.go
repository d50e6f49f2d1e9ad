package sites

import (
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// MaxSpan is the most days that a [Survey] covers.
const MaxSpan = 16

// A Survey lists the plants of one tier of a chunk, a part at a time. One that is used again allocates nothing.
type Survey struct {
	// Plants are those that stand at some time in the days asked about. Neighbours in the list are near each other.
	Plants []life.Plant
	// Until is the day, after those, up to which the list stays complete. It is +Inf where nothing will ever sprout.
	Until float64

	surveyor surveyor
	block    int64
}

// Start begins a survey of some days. The chunk must be of the land's world, and neither may change until the survey is over.
func (s *Survey) Start(l Land, chunk *rules.Chunk, tier life.Tier, from float64, days float32) {
	s.surveyor.start(&l, chunk, min(tier, life.Shrub), from, from+float64(positive(days, 0, 0, MaxSpan)))
	s.Plants, s.block = s.Plants[:0], 0
}

// Step does about 0.1 ms of the work, and reports whether it is all done.
func (s *Survey) Step() (done bool) {
	const side = 16 // sites along a block
	v := &s.surveyor
	blocks, key := v.across/side, v.chunk.Key
	if s.block == 0 {
		o := key.Origin()
		v.note(o.X, o.Z, o.X+rules.ChunkSize, o.Z+rules.ChunkSize)
		s.Plants = v.sown(s.Plants, o.X, o.Z, o.X+rules.ChunkSize, o.Z+rules.ChunkSize)
	}
	if s.block < blocks*blocks {
		column, row := s.block%blocks, s.block/blocks
		if row%2 == 1 {
			column = blocks - 1 - column
		}
		for n := range int64(side * side) {
			s.Plants = v.visit(s.Plants, int64(key.X)*v.across+column*side+n%side, int64(key.Z)*v.across+row*side+n/side)
		}
		s.block++
	}
	s.Until = v.next
	return s.block == blocks*blocks
}
