package sites

import (
	"math"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// grain is how many places a site can have in a metre. They are exact in a float32, so a chunk and the world agree on the ground there.
const grain = 64

// A site is a place where plants of one tier follow each other.
type site struct {
	i, j     int64
	known    bool
	old      bool  // whether it seeds itself
	kind     uint8 // what grows there by itself, whose lifespan sets the site's pace
	suits    uint64
	hash     uint64
	position geom3.Point
}

// A surveyor works out the sites of one tier, and remembers the last few.
type surveyor struct {
	land     Land
	chunk    *rules.Chunk // if not nil, a quicker way to the ground inside it
	tier     life.Tier
	across   int64 // sites along a chunk
	seed     uint64
	from, to float64 // the days asked about
	next     float64 // no plant that was left out sprouts before this

	kinds     int
	habits    [MaxKinds]life.Habit
	groves    [MaxKinds]uint64
	changed   [64]uint64 // a bit, shared with others, for each site that a change may bear on
	hamlet    Hamlet
	hamletKey rules.Key
	hasHamlet bool
	sites     [4][32]site
}

func (s *surveyor) start(l *Land, chunk *rules.Chunk, tier life.Tier, from, to float64) {
	day := func(d float64) float64 {
		if math.IsNaN(d) {
			return 0
		}
		return min(max(d, -2*rules.MaxDays), 2*rules.MaxDays)
	}
	*s = surveyor{
		land: *l, chunk: chunk, tier: tier, across: 32 + 48*int64(tier), seed: stir(stir(l.World.Seed) + uint64(tier) + 1),
		from: day(from), to: day(to), next: math.Inf(1), kinds: min(len(l.Kinds), MaxKinds),
	}
	for k := range s.kinds {
		s.habits[k], s.groves[k] = Clamped(l.Kinds[k].Habit), s.seed
		for i := range len(l.Kinds[k].Name) {
			s.groves[k] = stir(s.groves[k] + uint64(l.Kinds[k].Name[i]))
		}
	}
}

func (s *surveyor) cell(x float64) int64 {
	return int64(math.Floor(x * float64(s.across) / rules.ChunkSize))
}

func (s *surveyor) ground(x, z float64) rules.Sample {
	if s.chunk != nil && rules.KeyAt(x, z) == s.chunk.Key {
		origin := s.chunk.Key.Origin()
		return s.chunk.At(float32(x-origin.X), float32(z-origin.Z))
	}
	return s.land.World.At(x, z)
}

// site returns the site in a column and a row, which suits nothing if it is barren. It is valid until the next call.
func (s *surveyor) site(i, j int64) *site {
	t := &s.sites[j&3][i&31]
	if t.known && t.i == i && t.j == j {
		return t
	}
	h := hash(s.seed, i, j)
	place := func(cell int64, n int) float64 {
		return float64(math.Floor((float64(cell)+0.12+float64(0.76*float64(chance(h, n))))*(rules.ChunkSize*grain)/float64(s.across)) / grain)
	}
	x, z := place(i, 0), place(j, 1)
	ground := s.ground(x, z)
	*t = site{i: i, j: j, known: true, old: chance(h, 2) < 0.55, hash: stir(h), position: geom3.Point{X: x, Y: float64(ground.Height), Z: z}}

	var shares [MaxKinds]float32
	var total float32
	var suits uint64
	for k := range s.kinds {
		if habit := &s.habits[k]; habit.Tier == s.tier {
			if share := shareOf(habit, &ground); share > 0 {
				grove := patches(s.groves[k], x, z, 90-float64(62*float64(s.tier)))
				grove = float32(min(max(grove-0.5, 0)*5, 1) * 3.4)
				total += float32(share * (1 + float32(habit.Grove*(grove-1))))
				suits |= 1 << k
			}
		}
		shares[k] = total
	}
	if total == 0 {
		return t
	}
	pick := float32(chance(h, 3)*max(total, 1)) / s.room(x, z)
	for k := range s.kinds {
		if pick < shares[k] {
			t.kind, t.suits = uint8(k), suits
			break
		}
	}
	return t
}

// room returns the share of the sites around a place that clearings and hamlets leave.
func (s *surveyor) room(x, z float64) float32 {
	room := float32(1)
	if s.tier == life.Tree {
		room = min(max(patches(s.seed+1, x, z, 70)-0.14, 0)*9, 1)
	}
	key := rules.KeyAt(x, z)
	origin := key.Origin()
	if max(math.Abs(x-origin.X-rules.ChunkSize/2), math.Abs(z-origin.Z-rules.ChunkSize/2)) > rules.ChunkSize/2-hamletMargin+hamletRadius {
		return room
	}
	if !s.hasHamlet || s.hamletKey != key {
		s.hamlet, s.hamletKey, s.hasHamlet = HamletOf(s.land.World, key), key, true
	}
	switch {
	case s.hamlet.within(x, z, HouseRadius+4-float64(4*float64(s.tier))):
		return 0
	case s.hamlet.within(x, z, yardRadius):
		return float32(room * (0.12 + float32(0.4*float32(s.tier))))
	}
	return room
}
