package plants

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
)

// MaxChanges is the most fellings and sowings that are remembered. When there is no room, those that no longer bear on any
// living plant are forgotten.
const MaxChanges = 16384

// Changes is the simulated resource that holds what has been felled and sown. A [Garden] adds to it.
type Changes struct {
	List []life.Change `doc:"Oldest first."`
}

// Growth is the system parameter that says what grows where today, whatever is loaded or drawn.
type Growth struct {
	world   *terrain.World
	clock   *worldclock.Clock
	flora   *Flora
	changes *Changes
	kinds   []sites.Kind
	found   []life.Plant
	houses  []life.House
}

// Bind implements [archetypes.Binder].
func (g *Growth) Bind(s *archetypes.Scope) { g.bind(s, archetypes.ReadResource[Changes](s)) }

func (g *Growth) bind(s *archetypes.Scope, changes *Changes) {
	g.world, g.clock = archetypes.ReadResource[terrain.World](s), archetypes.ReadResource[worldclock.Clock](s)
	g.flora, g.changes = archetypes.ReadResource[Flora](s), changes
}

func (g *Growth) land() sites.Land {
	g.kinds = g.kinds[:0]
	for i := range min(len(g.flora.Species), sites.MaxKinds) {
		g.kinds = append(g.kinds, sites.Kind{Name: g.flora.Species[i].Name, Habit: sites.Clamped(g.flora.Species[i].Habit)})
	}
	return sites.Land{World: *g.world, Kinds: g.kinds, Changes: g.changes.List}
}

// Near returns the plants within a radius of a place, nearest first, measured on the level and up to 256 m.
// A plant's Kind is its index in the [Flora]. The slice is valid until the next call.
func (g *Growth) Near(at geom3.Point, radius float32) []life.Plant {
	g.found = g.land().Near(g.found[:0], at.X, at.Z, radius, g.clock.Days)
	slices.SortStableFunc(g.found, func(a, b life.Plant) int {
		switch a, b := apart(a.Position, at), apart(b.Position, at); {
		case a < b:
			return -1
		case a > b:
			return 1
		}
		return 0
	})
	return g.found
}

// Houses returns the houses whose middles are within a radius of a place, up to 4,096 m. The slice is valid until the next call.
func (g *Growth) Houses(at geom3.Point, radius float32) []life.House {
	if g.houses = g.houses[:0]; !(radius >= 0) {
		return g.houses
	}
	reach := float64(min(radius, 4096))
	first, last := rules.KeyAt(at.X-reach, at.Z-reach), rules.KeyAt(at.X+reach, at.Z+reach)
	for key := first; key.Z <= last.Z; key.Z++ {
		for key.X = first.X; key.X <= last.X; key.X++ {
			hamlet := sites.HamletOf(*g.world, key)
			for _, h := range hamlet.Houses() {
				if apart(h.Position, at) <= reach {
					g.houses = append(g.houses, h)
				}
			}
		}
	}
	return g.houses
}

func apart(a, b geom3.Point) float64 {
	x, z := a.X-b.X, a.Z-b.Z
	return math.Sqrt(float64(x*x) + float64(z*z))
}

// Garden is the system parameter that also fells and sows. Both act at once.
type Garden struct{ Growth }

// Bind implements [archetypes.Binder].
func (g *Garden) Bind(s *archetypes.Scope) { g.bind(s, archetypes.Resource[Changes](s)) }

// Fell takes away a plant that [Growth.Near] gave. It seeds no more, and its site lies empty until its life would have ended.
// It fails if the plant does not stand today, or there are [MaxChanges].
func (g *Garden) Fell(p life.Plant) error {
	// The caller may be looping over what Near gave, so that must stay as it is.
	var here [4]life.Plant
	if len(g.land().Near(here[:0], p.Position.X, p.Position.Z, 0.001, g.clock.Days)) == 0 {
		return fmt.Errorf("no plant stands at %g, %g", p.Position.X, p.Position.Z)
	}
	return g.change(life.Change{X: p.Position.X, Z: p.Position.Z, Day: g.clock.Days})
}

// Sow starts a plant of a species on the ground at a place, whatever the biome. It lives one life, and seeds like any other.
// It fails for an unknown species, under water, in a house, or if there are [MaxChanges].
func (g *Garden) Sow(species string, at geom3.Point) error {
	land := g.land()
	if species == "" || !slices.ContainsFunc(land.Kinds, func(k sites.Kind) bool { return k.Name == species }) {
		return g.flora.unknown(species)
	}
	if !land.Fertile(at.X, at.Z) {
		return fmt.Errorf("nothing can be sown at %g, %g: it is under water, in a house or outside the world", at.X, at.Z)
	}
	return g.change(life.Change{X: at.X, Z: at.Z, Day: g.clock.Days, Sow: species})
}

func (g *Garden) change(c life.Change) error {
	list := &g.changes.List
	if len(*list) >= MaxChanges {
		var longest float32
		for _, k := range g.kinds {
			longest = max(longest, k.Habit.Lifespan)
		}
		// A change bears on one life, and on the lives that start during it.
		*list = slices.DeleteFunc(*list, func(old life.Change) bool { return old.Day < c.Day-float64(2.5*float64(longest)) })
	}
	if len(*list) >= MaxChanges {
		return fmt.Errorf("the land already has %d fellings and sowings that bear on living plants, which is the limit", MaxChanges)
	}
	*list = append(*list, c)
	return nil
}

type (
	nearArgs struct {
		X      float64 `doc:"Where, eastwards."`
		Z      float64 `doc:"Where, southwards."`
		Radius float32 `weft:"min=0,max=256" doc:"How far to look, in metres."`
	}
	sowArgs struct {
		Species string  `doc:"Its name in the flora."`
		X       float64 `doc:"Where, eastwards."`
		Z       float64 `doc:"Where, southwards."`
	}
	sighting struct {
		Species string     `doc:"Its name in the flora."`
		Stage   life.Stage `doc:"How it is today."`
		life.Plant
	}
)

func registerCommands(r *core.Registrar) {
	r.Command("near", "Returns the plants around a place, nearest first.", func(a nearArgs, g *Growth) (seen []sighting) {
		for _, p := range g.Near(geom3.Point{X: a.X, Z: a.Z}, a.Radius) {
			seen = append(seen, sighting{g.flora.Species[p.Kind].Name, p.Stage(g.clock.Days), p})
		}
		return seen
	})
	r.Command("houses", "Returns the houses around a place.", func(a nearArgs, g *Growth) []life.House {
		return slices.Clone(g.Houses(geom3.Point{X: a.X, Z: a.Z}, a.Radius))
	})
	r.Command("fell", "Takes away the plant that is nearest to a place, if one is within the radius.", func(a nearArgs, g *Garden) error {
		if near := g.Near(geom3.Point{X: a.X, Z: a.Z}, a.Radius); len(near) > 0 {
			return g.Fell(near[0])
		}
		return nil
	})
	r.Command("sow", "Starts a plant on the ground at a place.", func(a sowArgs, g *Garden) error {
		return g.Sow(a.Species, geom3.Point{X: a.X, Z: a.Z})
	})
}
