// Package growth grows plants from a species. It is plain Go over plain data, and knows neither the ECS nor the GPU.
//
// [Grow] makes a [Plant], and [Sheet] is the picture that its leaves are cut from.
package growth

import (
	"math/rand/v2"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/species"
)

// goldenAngle turns each of a series as far as can be from all those before it.
const goldenAngle = 2.3999632

// A grower makes a plant that is about one unit tall. Each organ has a random stream of its own, so that changing the
// number of one leaves the others where they were.
type grower struct {
	species.Species
	seed                   uint64
	random                 *rand.Rand
	source                 rand.PCG
	stems, branches, twigs []shoot
	Plant
}

// Grow returns the plant that a seed gives. It takes a few milliseconds at most, whatever the species holds.
// A shape is only there to be seen, and its last bits can differ between platforms.
func Grow(s species.Species, seed uint64) Plant {
	g := &grower{Species: Clamped(s), seed: seed}
	g.random = rand.New(&g.source)
	g.growStems()
	if !g.ribbons() {
		g.growBranches()
	}
	g.clothe()
	g.growFoliage()
	g.fit()
	g.light()
	return g.Plant
}

func (g *grower) ribbons() bool { return g.Leaf >= species.Frond }

func (g *grower) stream(organ, index int) {
	g.source.Seed(g.seed*0x9e3779b97f4a7c15+1, uint64(organ<<20|index)*0xbf58476d1ce4e5b9)
}

func (g *grower) between(least, most float32) float32 { return least + (most-least)*g.random.Float32() }

func (g *grower) anyWay() geom3.Vec3 {
	y := g.between(-1, 1)
	return level(g.between(0, fmath.Tau)).Scale(fmath.Sqrt(1 - y*y)).Add(up(y))
}

func up(y float32) geom3.Vec3 { return geom3.Vec3{Y: y} }

func level(angle float32) geom3.Vec3 {
	sin, cos := fmath.SinCos(angle)
	return geom3.Vec3{X: cos, Z: sin}
}

func (g *grower) growStems() {
	length := float32(1)
	switch {
	case g.Leaf == species.Frond || g.Leaf == species.Fern:
		length = max(g.Bare, 0.02)
	case g.Branches > 0 && g.Leaves > 0 && !g.ribbons():
		length = 0.97 - 0.15*g.Round
	}
	for i := range g.Stems {
		g.stream(0, i)
		out := level(float32(i)*goldenAngle + g.between(0, 1) + float32(g.seed%7))
		far := fmath.Sqrt((float32(i) + 0.5) / float32(g.Stems))
		tall := length * (1 - 0.3*far*min(float32(i), 1)*g.between(0.4, 1.3))
		reach := out.Scale(g.Splay * far * g.Spread / 2)
		foot := reach.Scale(0.3 * min(float32(g.Stems-1), 4) / 4)
		s := g.curve(foot, reach.Scale(0.85).Add(up(tall*0.45)), reach.Add(up(tall)), 0.05)
		s.radius, s.out = g.Girth/2*tall/length, out
		g.stems = append(g.stems, s)
	}
}

// outline returns the crown's width at a height in it, both from 0 to 1.
func (g *grower) outline(height float32) float32 {
	if height < g.Belly {
		below := 1 - height/g.Belly
		return fmath.Sqrt(1 - 0.7*below*below)
	}
	above := (height - g.Belly) / max(1-g.Belly, 0.01)
	return fmath.Lerp(1.04-above, fmath.Sqrt(max(1-above*above, 0)), g.Round)
}

// growBranches aims each branch at a point on the crown's outline, from as low on its stem as Rise asks.
func (g *grower) growBranches() {
	for i := range g.Branches {
		g.stream(1, i)
		share := (float32(i) + g.between(0.2, 0.8)) / float32(g.Branches)
		out := level(float32(i)*goldenAngle + g.between(-0.4, 0.4) + float32(g.seed%5))
		stem := &g.stems[0]
		for j := range g.stems {
			if g.stems[j].out.Dot(out) > stem.out.Dot(out) {
				stem = &g.stems[j]
			}
		}
		top := stem.at(1).Y
		reach := g.Spread / 2 * g.outline(share) * g.between(0.68, 1.05)
		if g.Twigs > 0 {
			reach *= 0.85
		}
		lift := min(max(g.Rise, 0)*g.Spread*0.25, (1-g.Bare)*0.4)
		height := fmath.Lerp(g.Bare+lift, 0.95, share)
		if g.Leaves == 0 {
			height *= 0.88
		}
		along := min(max((height-reach*g.Rise)/top, fmath.Lerp(g.Bare, 1, share*(0.2+0.35*g.Taper)+g.between(0, 0.06))), 0.97)
		from := stem.at(along)
		tip := stem.at(min(height/top, 1)).Scale(1 / float32(len(g.stems))).Add(out.Scale(reach))
		tip.Y = height
		bend := from.Lerp(tip, 0.5)
		if g.Droop > 0 {
			bend.Y += g.Droop * reach * 0.8
		} else {
			bend = bend.Lerp(geom3.Vec3{X: tip.X, Y: min(from.Y, tip.Y) + g.Droop*reach*0.2*(1-max(min(g.Rise, 1), 0)), Z: tip.Z}.Add(out.Scale(reach*0.1)), -g.Droop)
		}
		b := g.curve(from, bend, tip, 0.07)
		b.radius = g.radius(stem, along) * fmath.Lerp(0.8, min(0.25+1.2*b.length, 0.65), min(g.Taper*2, 1))
		b.out = out
		g.branches = append(g.branches, b)
		g.growTwigs(&b)
	}
}

func (g *grower) growTwigs(b *shoot) {
	for i := range g.Twigs {
		along := fmath.Lerp(0.4, 0.97, (float32(i)+g.between(0.3, 1))/float32(g.Twigs))
		from := b.at(along)
		length := min(g.Spread*0.17, b.length*0.6) * g.between(0.7, 1.2)
		way := b.heading(along).Scale(0.6).Add(g.anyWay()).Add(up(0.2)).Normalize()
		fall := min(g.Hang*g.Hang*g.between(0.3, 0.65), max(from.Y-0.06-g.LeafSize, 0))
		t := g.curve(from, from.Add(way.Scale(length*(0.5+0.5*g.Hang))), from.Add(way.Scale(length)).Add(up(-fall)), 0.05)
		t.radius, t.out = g.radius(b, along)*0.55*(1-0.6*g.Hang), b.out
		g.twigs = append(g.twigs, t)
	}
}

// fit scales the plant to its height.
func (g *grower) fit() {
	top := float32(0.01)
	g.corners(func(_ *Quad, c *Corner) { top = max(top, c.Position.Y) })
	g.corners(func(_ *Quad, c *Corner) {
		c.Position = c.Position.Scale(g.Height / top)
		g.Bounds = g.Bounds.Union(geom3.Box{Min: c.Position, Max: c.Position})
	})
}

func (g *grower) corners(visit func(*Quad, *Corner)) {
	for _, quads := range [][]Quad{g.Wood.Quads, g.Foliage.Quads} {
		for i := range quads {
			for j := range quads[i].Corners {
				visit(&quads[i], &quads[i].Corners[j])
			}
		}
	}
}
