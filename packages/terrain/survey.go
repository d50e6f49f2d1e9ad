package terrain

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

const (
	// stride is how far a camera moves before the chunks are chosen again.
	stride = 4
	// lead is how far beyond sight chunks are loaded, so that they are there in time.
	lead = 48
	// slack is how much further still they are kept, so that a camera can go to and fro without loading.
	slack = 96
)

// A place is a chunk, and how far it is from the nearest camera.
type place struct {
	key      rules.Key
	distance float32
}

func nearer(a, b place) int {
	if a.distance != b.distance {
		return cmp.Compare(a.distance, b.distance)
	}
	return cmp.Or(cmp.Compare(a.key.Z, b.key.Z), cmp.Compare(a.key.X, b.key.X))
}

// A survey chooses the chunks that the cameras call for.
type survey struct {
	eyes   []geom3.Point
	reach  float32
	wanted []place // nearest first
}

// update chooses again if the cameras have moved or see further, and reports whether it did.
func (s *survey) update(eyes []geom3.Point, distance float32) bool {
	still := func(a, b geom3.Point) bool { return math.Abs(a.X-b.X)+math.Abs(a.Z-b.Z) < stride }
	if distance+lead == s.reach && slices.EqualFunc(eyes, s.eyes, still) {
		return false
	}
	s.eyes, s.reach, s.wanted = append(s.eyes[:0], eyes...), distance+lead, s.wanted[:0]
	for _, eye := range eyes {
		first, last := rules.KeyAt(eye.X-float64(s.reach), eye.Z-float64(s.reach)), rules.KeyAt(eye.X+float64(s.reach), eye.Z+float64(s.reach))
		for key := first; key.Z <= last.Z; key.Z++ {
			for key.X = first.X; key.X <= last.X; key.X++ {
				if d := s.distance(key); d <= s.reach {
					s.wanted = append(s.wanted, place{key, d})
				}
			}
		}
	}
	slices.SortFunc(s.wanted, nearer)
	s.wanted = slices.Compact(s.wanted)
	s.wanted = s.wanted[:min(len(s.wanted), MaxChunks)]
	return true
}

func (s *survey) distance(key rules.Key) float32 {
	least := float32(math.MaxFloat32)
	for _, eye := range s.eyes {
		least = min(least, key.Distance(eye.X, eye.Z))
	}
	return least
}
