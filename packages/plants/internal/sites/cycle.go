package sites

import (
	"math"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/life"
)

// fallow is how long a site lies empty between plants, as a share of a life.
const fallow = 0.04

// A rhythm is when a site's generations come.
type rhythm struct{ life, period, offset float64 }

func (s *surveyor) rhythm(t *site) (r rhythm) {
	r.life = float64(float64(s.habits[t.kind].Lifespan) * (0.75 + float64(float64(chance(t.hash, 0))/2)))
	r.period = float64(r.life * (1 + fallow))
	r.offset = float64(r.period * float64(chance(t.hash, 1)))
	return r
}

func (r rhythm) generation(day float64) int64 { return int64(math.Floor((day + r.offset) / r.period)) }

func (r rhythm) birth(generation int64) float64 {
	return float64(float64(generation)*r.period) - r.offset + float64(r.life*(fallow/2))
}

// visit appends the plants that stand on a site at some time in the days asked about.
func (s *surveyor) visit(into []life.Plant, i, j int64) []life.Plant {
	t := *s.site(i, j)
	if t.suits == 0 {
		return into
	}
	r := s.rhythm(&t)
	for g, tries := r.generation(s.from), 0; r.birth(g) < s.next; g++ {
		born := r.birth(g)
		if born > s.to {
			// A site with no neighbour never sprouts, so the search has to end somewhere.
			if tries++; tries > 3 {
				s.next = born
				break
			}
		}
		switch p, ok := s.plant(&t, r, g); {
		case ok && born > s.to:
			s.next = born
		case ok && p.Gone > s.from:
			into = append(into, p)
		}
		if s.chunk == nil && r.birth(g+1) > s.to {
			break
		}
	}
	return into
}

// plant returns a generation of a site, if it sprouts.
func (s *surveyor) plant(t *site, r rhythm, generation int64) (life.Plant, bool) {
	h, born := hash(t.hash, generation, 0), r.birth(generation)
	if t.old {
		return s.live(int(t.kind), t.position, t.position, h, born, r.life, 0), true
	}
	parent, ok := s.parent(t, born, h)
	if !ok {
		return life.Plant{}, false
	}
	return s.live(parent.Kind, t.position, parent.Position, h, born, min(r.life, float64(s.habits[parent.Kind].Lifespan)*1.25), 0), true
}

// parent picks one of the plants that are seeding around a site on a day. It asks only those that need no parent, so a
// plant's ancestry is never more than one step long.
func (s *surveyor) parent(t *site, day float64, h uint64) (life.Plant, bool) {
	if s.touched(t.i, t.j) {
		for i := range s.land.Changes {
			c := &s.land.Changes[i]
			if di, dj := s.cell(c.X)-t.i, s.cell(c.Z)-t.j; inWorld(c.X, c.Z) && max(di, -di, dj, -dj) <= 1 {
				if p, ok := s.sowing(i); ok && t.suits>>p.Kind&1 != 0 && p.Stage(day) == life.Seeding {
					return p, true
				}
			}
		}
	}
	for n := range uint64(9) {
		at := int64((n + h>>40) % 9)
		other := s.site(t.i+at%3-1, t.j+at/3-1)
		if other.suits == 0 || !other.old || t.suits>>other.kind&1 == 0 {
			continue
		}
		r := s.rhythm(other)
		g := r.generation(day)
		if p := s.live(int(other.kind), other.position, other.position, hash(other.hash, g, 0), r.birth(g), r.life, 0); p.Stage(day) == life.Seeding {
			return p, true
		}
	}
	return life.Plant{}, false
}

// live returns a life, cut short if the plant was felled by a change from the first on.
func (s *surveyor) live(kind int, at, parent geom3.Point, h uint64, born, span float64, first int) life.Plant {
	p := life.Plant{
		Kind: kind, Position: at, Parent: parent, Seed: uint32(h), Size: 0.75 + float32(0.5*chance(h, 2)),
		Born: born, Mature: born + float64(span*float64(s.habits[kind].Youth)), Withers: born + float64(span*Withering), Gone: born + span,
	}
	if len(s.land.Changes) > 0 && s.touched(s.cell(at.X), s.cell(at.Z)) {
		for _, c := range s.land.Changes[first:] {
			if c.Sow == "" && math.Abs(c.X-at.X) <= 0.01 && math.Abs(c.Z-at.Z) <= 0.01 && c.Day >= born && c.Day < p.Gone {
				p.Gone = c.Day
			}
		}
	}
	return p
}

// note marks the sites of an area that changes may bear on, so that the others need not search the list.
func (s *surveyor) note(west, north, east, south float64) {
	const margin = 2 * Reach
	for _, c := range s.land.Changes {
		if c.X > west-margin && c.X < east+margin && c.Z > north-margin && c.Z < south+margin {
			for n := range int64(9) {
				bit := hash(0, s.cell(c.X)+n%3-1, s.cell(c.Z)+n/3-1)
				s.changed[bit>>6&63] |= 1 << (bit & 63)
			}
		}
	}
}

func (s *surveyor) touched(i, j int64) bool {
	bit := hash(0, i, j)
	return s.changed[bit>>6&63]>>(bit&63)&1 != 0
}

// sowing returns the plant that a change sows in this tier, if any.
func (s *surveyor) sowing(change int) (life.Plant, bool) {
	c := &s.land.Changes[change]
	if c.Sow == "" || math.IsNaN(c.Day) || math.IsInf(c.Day, 0) {
		return life.Plant{}, false
	}
	for k := range s.kinds {
		if s.land.Kinds[k].Name == c.Sow {
			if s.habits[k].Tier != s.tier {
				break
			}
			at := geom3.Point{X: c.X, Y: float64(s.land.World.Height(c.X, c.Z)), Z: c.Z}
			return s.live(k, at, at, hash(s.seed, int64(c.X*grain), int64(c.Z*grain)), c.Day, float64(s.habits[k].Lifespan), change), true
		}
	}
	return life.Plant{}, false
}

// sown appends the sown plants of an area that stand at some time in the days asked about.
func (s *surveyor) sown(into []life.Plant, west, north, east, south float64) []life.Plant {
	for i := range s.land.Changes {
		if c := &s.land.Changes[i]; c.X >= west && c.X < east && c.Z >= north && c.Z < south {
			switch p, ok := s.sowing(i); {
			case ok && p.Born > s.to:
				s.next = min(s.next, p.Born)
			case ok && p.Gone > s.from:
				into = append(into, p)
			}
		}
	}
	return into
}
