package growth

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/species"
)

// fewestSprays is how many the lowest level of detail keeps of a plant that has them.
const fewestSprays = 28

func (g *grower) growFoliage() {
	if g.ribbons() {
		for i := range g.Branches {
			g.ribbon(i)
		}
	}
	tips := g.Twigs == 0 || g.Branches == 0 || g.ribbons()
	if tips {
		g.growFlowers(true)
	}
	fixed := len(g.Foliage.Quads)
	if !g.ribbons() {
		for i := range g.Leaves {
			g.stream(3, i)
			g.spray(i, g.LeafSize, leafTile(g.Leaf), g.leafColor(), Spray)
		}
	}
	if !tips {
		g.growFlowers(false)
	}
	for i := range g.Fruit {
		g.stream(5, i)
		s, _ := g.bearer(i * 7)
		at := s.at(g.between(0.85, 1)).Add(s.out.Add(g.anyWay()).Scale(g.FruitSize * 0.5))
		if !g.ribbons() {
			at = at.Add(s.out.Scale(g.LeafSize * 0.45))
		}
		g.crossed(at.Add(up(-g.FruitSize)), up(g.FruitSize), g.FruitSize, berryTile, g.FruitColor, Berry)
	}
	loose := g.Foliage.Quads[fixed:]
	g.stream(6, 0)
	g.random.Shuffle(len(loose), func(i, j int) { loose[i], loose[j] = loose[j], loose[i] })
	g.Foliage.Least = fixed + min(len(loose), max(fewestSprays, len(loose)/6))
}

func (g *grower) leafColor() core.Color {
	c, tone := g.LeafColor, g.between(0.8, 1.2)
	return core.Color{R: min(c.R*tone*g.between(0.9, 1.1), 1), G: min(c.G*tone, 1), B: min(c.B*tone, 1), A: 1}
}

// bearer returns the shoot that carries the ith of something, and where along it they start.
func (g *grower) bearer(i int) (s *shoot, from float32) {
	switch {
	case len(g.branches) == 0:
		return &g.stems[i%len(g.stems)], g.Bare
	case i%29 == 28:
		return &g.stems[i%len(g.stems)], 0.88
	case len(g.twigs) > 0 && (i%7 > 0 || g.Hang < 0.5):
		return &g.twigs[i%len(g.twigs)], 0.25 * (1 - g.Hang)
	}
	// Long branches carry more.
	a, b := &g.branches[i%len(g.branches)], &g.branches[g.random.IntN(len(g.branches))]
	if b.length*g.between(0, 0.8) > a.length {
		a = b
	}
	return a, 0.15 + 0.4*g.Hang
}

// spray adds a card that grows out of a shoot.
func (g *grower) spray(i int, size float32, t tile, color core.Color, organ Organ) {
	s, from := g.bearer(i)
	along := g.between(from, 1)
	size *= g.between(0.8, 1.2)
	way := unit(s.heading(along).Scale(0.5).Add(g.anyWay()).Add(s.out.Scale(0.35)))
	facing := s.out.Scale(0.7).Add(up(0.45)).Add(g.anyWay())
	switch {
	case len(g.branches) == 0:
		along = fmath.Lerp(from, 0.75, g.between(0, 1)*g.between(0.3, 1))
	case g.Leaf == species.Bough && organ == Spray:
		way = unit(s.heading(along).Add(g.anyWay().Scale(0.4)))
		size *= fmath.Clamp(0.5+s.length/g.Spread*1.4, 0.6, 1.1)
		if s.tip.Y-s.from.Y > 0.6 {
			size *= 0.45
		} else {
			way = unit(way.Add(up(-0.2)))
		}
	}
	way = unit(way.Lerp(up(-1), g.Hang*0.85))
	root := s.at(along).Sub(way.Scale(size * 0.15))
	if organ == Bloom {
		root = root.Add(unit(s.out.Add(up(0.6))).Scale(g.LeafSize * 0.3))
	}
	width := size * (1 - 0.4*g.Hang*g.Hang)
	g.card(root, way.Scale(size), across(way, way.Cross(facing)).Scale(width/2), t, color, organ)
}

func (g *grower) card(root, length, half geom3.Vec3, t tile, color core.Color, organ Organ) {
	if len(g.Foliage.Quads) == MaxQuads {
		return
	}
	q := Quad{Color: color, Organ: organ}
	for i := range q.Corners {
		u, v := float32(i&1), float32(i>>1)
		q.Corners[i] = Corner{Position: root.Add(half.Scale(2*u - 1)).Add(length.Scale(v)), UV: t.at(u, v)}
	}
	g.Foliage.Quads = append(g.Foliage.Quads, q)
}

// crossed adds two cards at right angles, for what looks alike from all sides.
func (g *grower) crossed(root, length geom3.Vec3, width float32, t tile, color core.Color, organ Organ) {
	way := unit(length)
	side := across(way, g.anyWay())
	g.card(root, length, side.Scale(width/2), t, color, organ)
	g.card(root, length, way.Cross(side).Scale(width/2), t, color, organ)
}

func (g *grower) growFlowers(atTips bool) {
	t := flowerTile(g.Flower)
	for i := range g.Flowers {
		g.stream(4, i)
		if !atTips {
			g.spray(i*5+i/7, g.FlowerSize, t, g.FlowerColor, Bloom)
			continue
		}
		tips := len(g.stems) + len(g.branches)
		s := &g.stems[i%tips%len(g.stems)]
		if i%tips >= len(g.stems) {
			s = &g.branches[i%tips-len(g.stems)]
		}
		at, size := s.at(1), g.FlowerSize*g.between(0.8, 1.15)
		if i >= tips {
			at = s.at(g.between(0.6, 0.95)).Add(g.anyWay().Scale(size * 0.6))
		}
		switch g.Flower {
		case species.Spike, species.Cattail:
			way := unit(s.heading(1).Add(up(1)))
			g.crossed(at.Sub(way.Scale(size*0.2)), way.Scale(size), size*0.4, t, g.FlowerColor, Bloom)
		case species.Cup:
			g.crossed(at.Add(up(-size*0.15)), unit(up(2).Add(g.anyWay())).Scale(size), size, t, g.FlowerColor, Bloom)
		default:
			facing := unit(up(1).Add(s.out.Scale(0.6)).Add(g.anyWay().Scale(0.6)))
			way := across(facing, g.anyWay())
			g.card(at.Sub(way.Scale(size/2)), way.Scale(size), way.Cross(facing).Scale(size/2), t, g.FlowerColor, Bloom)
		}
	}
}

// ribbon adds a frond, which is folded along its rib, or a blade, which is flat.
func (g *grower) ribbon(i int) {
	g.stream(2, i)
	stem := &g.stems[i%len(g.stems)]
	age := (float32(i) + 0.5) / float32(g.Branches)
	out := level(float32(i)*goldenAngle + g.between(-0.3, 0.3))
	at, length := stem.at(1), max(g.Spread*0.62, (1-g.Bare)*0.9)*g.between(0.8, 1.1)
	pitch := fmath.Lerp(1.4, fmath.Atan(g.Rise), fmath.Sqrt(age))
	steps, halves := 4, 2
	if g.Leaf == species.Blade {
		at, length, halves = stem.at(g.between(0, g.Bare)), g.between(0.55, 0.95)*(1-g.Bare/2), 1
	} else if g.Height > 3 {
		steps = 6
	}
	side, color, t := out.Cross(up(1)), g.leafColor(), leafTile(g.Leaf)
	if g.Leaf == species.Blade {
		side = unit(side.Add(out.Scale(g.between(-1, 1))))
	}
	var last, row [3]Corner
	for step := range steps + 1 {
		v := float32(step) / float32(steps)
		sin, cos := fmath.SinCos(max(pitch-g.Droop*2.2*v*fmath.Sqrt(v), -1.5))
		way := out.Scale(cos).Add(up(sin))
		for j := range halves + 1 {
			u := float32(j) / float32(halves)
			edge := side.Scale(2*u - 1).Add(side.Cross(way).Scale(-fmath.Abs(2*u-1) * g.Hang))
			row[j] = Corner{Position: at.Add(edge.Scale(g.LeafSize / 2)), UV: t.at(u, v)}
			if step > 0 && j > 0 {
				g.Foliage.Quads = append(g.Foliage.Quads, Quad{Corners: [4]Corner{last[j-1], last[j], row[j-1], row[j]}, Color: color, Organ: Strip})
			}
		}
		last, at = row, at.Add(way.Scale(length/float32(steps)))
	}
}
