package sites_test

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"testing"

	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

func woods() (sites.Land, float64, float64) {
	return sites.Land{World: rules.World{Seed: 2}, Kinds: []sites.Kind{
		{Name: "oak", Habit: life.Habit{Forest: 0.6, Meadow: 0.3, Lifespan: 40}},
		{Name: "birch", Habit: life.Habit{Forest: 0.4, Grove: 1, Lifespan: 20}},
		{Name: "fern", Habit: life.Habit{Tier: life.Shrub, Forest: 0.5, Slope: 0.2, Lifespan: 5}},
		{Name: "exotic"},
	}}, -1536, 256
}

func sorted(plants []life.Plant) []life.Plant {
	return slices.SortedFunc(slices.Values(plants), func(a, b life.Plant) int {
		return cmp.Or(cmp.Compare(a.Position.X, b.Position.X), cmp.Compare(a.Position.Z, b.Position.Z), cmp.Compare(a.Born, b.Born), cmp.Compare(a.Kind, b.Kind))
	})
}

func survey(s *sites.Survey, l sites.Land, c *rules.Chunk, tier life.Tier, from float64, days float32) []life.Plant {
	for s.Start(l, c, tier, from, days); !s.Step(); {
	}
	return s.Plants
}

func TestChunksAgreeWithQueriesInAnyOrder(t *testing.T) {
	l, x, z := woods()
	l.Changes = []life.Change{{X: x - 1, Z: z + 1, Day: 1e6, Sow: "oak"}, {X: x + 1, Z: z - 1, Day: 1e6 + 9, Sow: "fern"}}
	const day = 1e6 + 11.5
	want := sorted(l.Near(nil, x, z, 60, day))
	if len(want) < 50 {
		t.Fatalf("only %d plants", len(want))
	}
	var chunks [4]rules.Chunk
	for i := range chunks {
		l.World.Fill(&chunks[i], rules.KeyAt(x-float64(i%2), z-float64(i/2)))
	}
	var s sites.Survey
	for _, order := range [][]int{{0, 1, 2, 3}, {3, 1, 0, 2}} {
		var got []life.Plant
		for _, i := range order {
			for tier := range life.Shrub + 1 {
				for _, p := range survey(&s, l, &chunks[i], tier, day-float64(order[0]), 4) {
					if rules.KeyAt(p.Position.X, p.Position.Z) != chunks[i].Key {
						t.Fatalf("chunk %v has a plant at %v", chunks[i].Key, p.Position)
					}
					if p.Stage(day) != life.Absent && math.Hypot(p.Position.X-x, p.Position.Z-z) <= 60 {
						got = append(got, p)
					}
				}
			}
		}
		if !slices.Equal(sorted(got), want) {
			t.Errorf("in the order %v the chunks have %d plants, which are not the query's %d", order, len(got), len(want))
		}
	}
	found := make([]life.Plant, 0, 256)
	if n := testing.AllocsPerRun(2, func() { survey(&s, l, &chunks[0], life.Tree, day, 4); l.Near(found, x, z, 5, day) }); n != 0 {
		t.Errorf("a survey and a query allocate %v times", n)
	}
}

func TestASurveyLastsUntilSomethingSprouts(t *testing.T) {
	l, x, z := woods()
	l.Kinds = l.Kinds[:2]
	var c rules.Chunk
	l.World.Fill(&c, rules.KeyAt(x, z))
	var first, later sites.Survey
	survey(&first, l, &c, life.Tree, 10, 2)
	missed := func(day float64) bool {
		return slices.ContainsFunc(survey(&later, l, &c, life.Tree, day, 0), func(p life.Plant) bool { return !slices.Contains(first.Plants, p) })
	}
	if first.Until <= 12 || missed(first.Until-1e-6) || !missed(first.Until) {
		t.Errorf("the survey of days 10 to 12 says that it lasts until %v", first.Until)
	}
	if survey(&first, l, &c, life.Shrub, 10, 2); !math.IsInf(first.Until, 1) {
		t.Errorf("a tier with no kinds lasts until %v", first.Until)
	}
}

func TestPlantsKeepToTheirHabits(t *testing.T) {
	l, x, z := woods()
	var counts [4]int
	for _, p := range l.Near(nil, x, z, 120, 3) {
		counts[p.Kind]++
		s := l.World.At(p.Position.X, p.Position.Z)
		slope := math.Hypot(float64(s.Normal.X), float64(s.Normal.Z)) / float64(s.Normal.Y)
		if float64(s.Height) != p.Position.Y || s.Biome != rules.Forest && (p.Kind != 0 || s.Biome != rules.Meadow) || p.Kind == 2 && slope > 0.2001 {
			t.Fatalf("%+v stands on %+v", p, s)
		}
	}
	if min(counts[0], counts[1], counts[2]) == 0 || counts[3] != 0 {
		t.Errorf("the kinds number %v", counts)
	}
}

func TestALifeRunsItsCourse(t *testing.T) {
	l, x, z := woods()
	l.Kinds = l.Kinds[:1]
	all := l.Near(nil, x, z, 40, 100)
	p := all[slices.IndexFunc(all, func(p life.Plant) bool { return p.Parent == p.Position })]
	var stages []life.Stage
	for day := p.Born - 0.1; day < p.Gone+4; day += 0.2 {
		stage := life.Absent
		for _, here := range l.Near(nil, p.Position.X, p.Position.Z, 0, day) {
			stage = here.Stage(day)
		}
		stages = append(stages, stage)
	}
	if got, want := slices.Compact(stages), []life.Stage{life.Absent, life.Growing, life.Seeding, life.Dying, life.Absent, life.Growing}; !slices.Equal(got, want) {
		t.Errorf("the site goes through %v, not %v", got, want)
	}
	if span := p.Gone - p.Born; span < 30 || span > 50 {
		t.Errorf("a life of about 40 days takes %v", span)
	}
}

func TestSeedlingsComeFromSeedingNeighbours(t *testing.T) {
	l, x, z := woods()
	var seedlings []life.Plant
	for _, p := range l.Near(nil, x-50, z-50, 50, 500) {
		if p.Parent == p.Position {
			continue
		}
		seedlings = append(seedlings, p)
		parents := l.Near(nil, p.Parent.X, p.Parent.Z, 0, p.Born)
		if len(parents) != 1 || parents[0].Kind != p.Kind || parents[0].Stage(p.Born) != life.Seeding ||
			max(math.Abs(p.Parent.X-p.Position.X), math.Abs(p.Parent.Z-p.Position.Z)) > sites.Reach {
			t.Fatalf("%+v has the parents %+v", p, parents)
		}
	}
	if len(seedlings) < 30 {
		t.Fatalf("only %d seedlings", len(seedlings))
	}

	child := seedlings[0]
	there := func() []life.Plant { return l.Near(nil, child.Position.X, child.Position.Z, 0, child.Born) }
	for _, p := range l.Near(nil, child.Position.X, child.Position.Z, 25, child.Born-0.001) {
		l.Changes = append(l.Changes, life.Change{X: p.Position.X, Z: p.Position.Z, Day: child.Born - 0.001})
	}
	if got := there(); len(got) != 0 {
		t.Fatalf("with every neighbour felled, %+v sprouts", got)
	}
	l.Changes = append(l.Changes, life.Change{X: child.Position.X + 1, Z: child.Position.Z, Day: child.Born - 15, Sow: "oak"})
	if got := there(); len(got) != 1 || got[0].Kind != 0 || got[0].Parent.X != child.Position.X+1 {
		t.Errorf("beside a sown oak, %+v sprouts", got)
	}
}

func TestHousesStandOnLevelDryGroundWithNoPlantInside(t *testing.T) {
	l, _, _ := woods()
	l.Kinds = []sites.Kind{{Name: "tree", Habit: life.Habit{Meadow: 1, Forest: 1, Steppe: 1}}, {Name: "weed", Habit: life.Habit{Tier: life.Shrub, Meadow: 1, Forest: 1, Steppe: 1}}}
	houses := 0
	for i := range int32(144) {
		key := rules.Key{X: i%12 - 10, Z: i/12 - 4}
		h := sites.HamletOf(l.World, key)
		if n := len(h.Houses()); n == 1 || n == 2 {
			t.Errorf("a hamlet of %d", n)
		}
		for j, house := range h.Houses() {
			houses++
			at := house.Position
			for _, d := range [][2]float64{{0, 0}, {3, 3}, {-4, 2}, {1, -4}} {
				if ground := float64(l.World.Height(at.X+d[0], at.Z+d[1])); ground < 2 || ground > at.Y+0.6 || ground < at.Y-2 {
					t.Errorf("the house at %v has ground at %v", at, ground)
				}
			}
			if len(l.Near(nil, at.X, at.Z, sites.HouseRadius-0.01, float64(i))) > 0 || l.Fertile(at.X, at.Z) || rules.KeyAt(at.X, at.Z) != key {
				t.Errorf("the house at %v has a plant in it, or is outside its chunk", at)
			}
			for _, other := range h.Houses()[:j] {
				if other.Position.Sub(at).Length() < 2*sites.HouseRadius {
					t.Errorf("the houses at %v and %v touch", at, other.Position)
				}
			}
		}
	}
	if houses < 20 {
		t.Errorf("only %d houses", houses)
	}
}

func TestAbsurdValuesAreBounded(t *testing.T) {
	l, x, z := woods()
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, -1e30, 1e-30} {
		f := float32(v)
		l.Kinds = slices.Repeat([]sites.Kind{{Name: "odd", Habit: life.Habit{Tier: 9, Meadow: f, Forest: 1, Thirst: f, Slope: f, Grove: f, Lifespan: f, Youth: f}}}, 100)
		l.Changes = []life.Change{{X: v, Z: v, Day: v}, {X: x, Z: z, Day: v, Sow: "odd"}, {X: v, Z: z, Sow: "odd"}}
		for _, p := range slices.Concat(l.Near(nil, x, z, 8, v), l.Near(nil, v, v, 8, 1)) {
			if p.Kind >= sites.MaxKinds || !p.Position.Finite() || !(p.Born <= p.Mature && p.Mature <= p.Withers) {
				t.Errorf("%v gives %+v", v, p)
			}
		}
	}
}

// The digest is the same on every platform. It changes with the landscape, and with these rules.
func TestTheLandIsPinned(t *testing.T) {
	l, x, z := woods()
	digest, hamlet := fnv.New64a(), sites.HamletOf(l.World, rules.KeyAt(x+140, z+90))
	fmt.Fprint(digest, l.Near(nil, x, z, 60, 12345.678), hamlet.Houses())
	if got := digest.Sum64(); got != 0x5651912403df62 {
		t.Errorf("the digest is %#x", got)
	}
}

func BenchmarkLand(b *testing.B) {
	land := sites.Land{World: rules.World{Seed: 2}}
	for _, s := range species.Defaults() {
		land.Kinds = append(land.Kinds, sites.Kind{Name: s.Name, Habit: s.Habit})
	}
	home, chunk := land.World.Home(), new(rules.Chunk)
	land.World.Fill(chunk, rules.KeyAt(home.X, home.Z))
	b.Run("near_10m", func(b *testing.B) {
		var found []life.Plant
		for b.Loop() {
			found = land.Near(found[:0], home.X, home.Z, 10, 1e6)
		}
		b.ReportMetric(float64(len(found)), "plants")
	})
	for tier, name := range []string{"chunk_trees", "chunk_shrubs"} {
		b.Run(name, func(b *testing.B) {
			var s sites.Survey
			for b.Loop() {
				survey(&s, land, chunk, life.Tier(tier), 1e6, 3)
			}
			b.ReportMetric(float64(len(s.Plants)), "plants")
		})
	}
}
