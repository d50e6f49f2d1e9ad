package plants

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/internal/cottage"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// A stand is Stand in cull.wgsl.
type stand struct {
	position         geom3.Vec3
	size             float32
	born, life, gone float32
	traits           uint32
}

// A plot is one tier of one chunk: every plant that stands there at any time in a few days. The GPU shows each as it is
// on the day, so the plot lasts until a plant that it does not have sprouts.
type plot struct {
	built        bool
	day          float64 // from which its stands' days count
	since, until float64
	edition      int
	changes      uint64
	pages        []page
	feet         geom3.Box
	tally        Tally
}

// A job builds a plot.
type job struct {
	sites.Survey
	plot
	tier   life.Tier
	kinds  []sites.Kind
	stands []stand
}

// plots is the [terrain.Builder] that keeps the chunks' plants. Houses go with the trees.
type plots struct {
	slots [terrain.MaxChunks]struct {
		plots [2]plot
		job   *job
		// first is the tier to look at first. They take turns, or trees that are always stale would leave no time for shrubs.
		first life.Tier
	}
	idle []*job
	pool pool

	// The land as workers see it, whose slices are replaced and never changed. Edition counts the changes to its kinds,
	// and changes has a digest of those that bear on each chunk.
	land    sites.Land
	edition int
	changes map[rules.Key]uint64
	day     float64
	shrubs  float32
	bare    bool // whether the land has nothing on it, not even houses

	builds, rebuilds int
}

// watch notes what has changed since the last frame.
func (p *plots) watch(land sites.Land, day float64, shrubs float32) {
	if p.day, p.shrubs = 0, shrubs; day > 0 {
		p.day = min(day, rules.MaxDays)
	}
	if !slices.Equal(land.Kinds, p.land.Kinds) {
		p.land.Kinds = slices.Clone(land.Kinds)
		p.edition++
	}
	bits := math.Float64bits
	if slices.EqualFunc(land.Changes, p.land.Changes, func(a, b life.Change) bool {
		return bits(a.X) == bits(b.X) && bits(a.Z) == bits(b.Z) && bits(a.Day) == bits(b.Day) && a.Sow == b.Sow
	}) {
		return
	}
	p.land.Changes, p.changes = slices.Clone(land.Changes), map[rules.Key]uint64{}
	for _, c := range land.Changes {
		digest := (bits(c.X)*31+bits(c.Z))*31 + bits(c.Day) + 1
		for i := range len(c.Sow) {
			digest = digest*31 + uint64(c.Sow[i])
		}
		first, last := rules.KeyAt(c.X-sites.Reach, c.Z-sites.Reach), rules.KeyAt(c.X+sites.Reach, c.Z+sites.Reach)
		for key := first; key.Z <= last.Z; key.Z++ {
			for key.X = first.X; key.X <= last.X; key.X++ {
				p.changes[key] = (p.changes[key]^digest^digest>>29)*0x9e3779b97f4a7c15 + 1
			}
		}
	}
}

// Begin implements [terrain.Builder].
func (p *plots) Begin(c *terrain.Chunk) bool {
	const slack = 64 // metres, so that a camera can go to and fro
	slot, changes := &p.slots[c.Slot], p.changes[c.Key]
	for turn := range life.Shrub + 1 {
		tier := slot.first ^ turn
		now := &slot.plots[tier]
		if p.bare {
			p.clear(now)
			continue
		}
		if tier == life.Shrub && c.Distance > p.shrubs {
			if now.built && (c.Distance > p.shrubs+slack || p.shrubs < 0) {
				p.clear(now)
			}
			if !now.built {
				continue
			}
		}
		if now.built && now.edition == p.edition && now.changes == changes && p.day >= now.since && p.day < now.until {
			continue
		}
		j := p.hire()
		// A day back allows for a rewind, or for an earlier hour being set. The span differs between chunks, so that they do not all end at once.
		j.plot = plot{built: true, day: p.day, since: p.day - 1, edition: p.edition, changes: changes}
		j.tier, j.kinds, slot.job, slot.first = tier, p.land.Kinds, j, tier^1
		j.Start(sites.Land{World: c.World, Kinds: p.land.Kinds, Changes: p.land.Changes}, &c.Chunk, tier, j.since, 3+float32((c.Key.X*7+c.Key.Z*11)&15)/8)
		return true
	}
	return false
}

func (p *plots) hire() (j *job) {
	if last := len(p.idle) - 1; last >= 0 {
		j, p.idle = p.idle[last], p.idle[:last]
		return j
	}
	// With room for the densest land, it will not grow later.
	const room = 8192
	return &job{Survey: sites.Survey{Plants: make([]life.Plant, 0, room)}, stands: make([]stand, 0, room)}
}

// Step implements [terrain.Builder].
func (p *plots) Step(c *terrain.Chunk) bool {
	j, origin := p.slots[c.Slot].job, c.Key.Origin()
	if !j.Step() {
		return false
	}
	j.stands = j.stands[:0]
	if j.tier == life.Tree {
		hamlet := sites.HamletOf(c.World, c.Key)
		for _, h := range hamlet.Houses() {
			turn := uint32(int32(h.Angle*(4096/fmath.Tau))) & 4095
			j.stands = append(j.stands, stand{position: h.Position.Sub(origin), size: 1, traits: h.Seed%cottage.Styles | turn<<8 | h.Seed>>20<<20})
		}
	}
	for i := range j.Plants {
		plant := &j.Plants[i]
		j.stands = append(j.stands, stand{
			position: plant.Position.Sub(origin), size: plant.Size,
			born: float32(plant.Born - j.day), life: float32((plant.Withers - plant.Born) / sites.Withering), gone: float32(plant.Gone - j.day),
			traits: uint32(firstWild+2*plant.Kind) + plant.Seed%uint32(variants(j.kinds[plant.Kind].Habit)) | plant.Seed&^255,
		})
	}
	return true
}

// End implements [terrain.Builder].
func (p *plots) End(c *terrain.Chunk) {
	slot := &p.slots[c.Slot]
	if slot.plots[life.Tree].pages == nil {
		// Both at once, or a long flight would allocate now and then as other slots come near.
		slot.plots[life.Tree].pages, slot.plots[life.Shrub].pages = make([]page, 0, 12), make([]page, 0, 64)
	}
	j, now := slot.job, &slot.plots[slot.job.tier]
	if now.built {
		p.rebuilds++
	} else {
		p.builds++
	}
	p.clear(now)
	pages := now.pages
	*now = j.plot
	now.until, now.pages = j.Until, pages
	for stands := range slices.Chunk(j.stands, pageSize) {
		g, ok := p.pool.add(stands)
		if !ok {
			break
		}
		for _, s := range stands {
			switch {
			case s.life == 0:
				g.tally.Houses++
			case s.born > 0 || s.gone <= 0:
			case j.tier == life.Tree:
				g.tally.Trees++
			default:
				g.tally.Shrubs++
			}
		}
		if len(now.pages) == 0 {
			now.feet = g.feet
		}
		now.pages, now.feet, now.tally = append(now.pages, g), now.feet.Union(g.feet), now.tally.plus(g.tally)
	}
	p.idle, slot.job = append(p.idle, j), nil
}

// Drop implements [terrain.Builder].
func (p *plots) Drop(c *terrain.Chunk) {
	slot := &p.slots[c.Slot]
	if slot.job != nil {
		p.idle, slot.job = append(p.idle, slot.job), nil
	}
	slot.first = life.Tree
	p.clear(&slot.plots[life.Tree])
	p.clear(&slot.plots[life.Shrub])
}

func (p *plots) clear(old *plot) {
	for _, g := range old.pages {
		p.pool.free = append(p.pool.free, g.index)
	}
	*old = plot{pages: old.pages[:0]}
}

func (t Tally) plus(o Tally) Tally {
	return Tally{t.Trees + o.Trees, t.Shrubs + o.Shrubs, t.Houses + o.Houses}
}
