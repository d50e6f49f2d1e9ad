package growth

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

// A shoot is a stem, a branch or a twig: a parabola with a wave on it.
type shoot struct {
	from, bend, tip geom3.Vec3
	waves           [2]geom3.Vec3
	out             geom3.Vec3
	length, radius  float32
}

func (g *grower) curve(from, bend, tip geom3.Vec3, wander float32) shoot {
	length := (bend.Sub(from).Length() + tip.Sub(bend).Length() + tip.Sub(from).Length()) / 2
	wander *= g.Crook * length
	return shoot{from: from, bend: bend, tip: tip, length: length, waves: [2]geom3.Vec3{g.anyWay().Scale(wander), g.anyWay().Scale(wander * 0.6)}}
}

func (s *shoot) at(t float32) geom3.Vec3 {
	return s.from.Lerp(s.bend, t).Lerp(s.bend.Lerp(s.tip, t), t).
		Add(s.waves[0].Scale(fmath.Sin(t * fmath.Tau))).Add(s.waves[1].Scale(fmath.Sin(t * fmath.Pi * 3)))
}

func (s *shoot) heading(t float32) geom3.Vec3 { return unit(s.at(t + 0.03).Sub(s.at(t - 0.03))) }

// unit is Normalize, with an answer for a vector of no length.
func unit(v geom3.Vec3) geom3.Vec3 {
	if v.Dot(v) < 1e-14 {
		return up(1)
	}
	return v.Normalize()
}

// across returns a unit vector at right angles to the unit vector way, as near to hint as can be.
func across(way, hint geom3.Vec3) geom3.Vec3 {
	side := hint.Sub(way.Scale(hint.Dot(way)))
	if side.Dot(side) < 1e-6 {
		side = way.Cross(geom3.Vec3{X: 0.48, Y: 0.6, Z: 0.64})
	}
	return unit(side)
}

func (g *grower) radius(s *shoot, t float32) float32 { return s.radius * (1 - 0.93*g.Taper*t) }

// clothe turns the shoots into tubes, thickest first.
func (g *grower) clothe() {
	blunt := g.Taper < 0.3 && g.Girth > 0.03
	for i := range g.stems {
		switch s := &g.stems[i]; {
		case s.length < 0.05:
		case blunt:
			g.tube(s, 8, 7, true, true)
		case len(g.stems) <= 3 && g.Height > 3:
			g.tube(s, 6, 5+int(g.Splay*2), true, false)
		default:
			g.tube(s, 3, 3, false, false)
		}
	}
	g.Wood.Least = len(g.Wood.Quads)
	thickest := slices.SortedStableFunc(slices.Values(g.branches), func(a, b shoot) int { return cmp.Compare(b.radius, a.radius) })
	for i := range thickest {
		switch s := &thickest[i]; {
		case blunt && i < 12:
			g.tube(s, 8, 7, false, true)
		case s.radius*g.Height > 0.07 && i < 16:
			g.tube(s, 4, 3, false, false)
		default:
			g.tube(s, 3, 2, false, false)
		}
		if i < 1 && g.Height > 3 || blunt && i < 12 {
			g.Wood.Least = len(g.Wood.Quads)
		}
	}
	for i := range g.twigs {
		// Leaves hide the twigs, so a leafy plant has only some.
		if i%(1+g.Leaves/150) == 0 {
			g.tube(&g.twigs[i], 3, 1+int(g.Hang*2), false, false)
		}
	}
}

// tube adds a shoot's bark. A rooted one flares and goes on below the ground, and a blunt one ends in a dome.
func (g *grower) tube(s *shoot, sides, rings int, rooted, blunt bool) {
	if len(g.Wood.Quads)+sides*rings > MaxQuads {
		return
	}
	var last, ring [9]Corner
	side := geom3.Vec3{X: 1}
	for r := range rings + 1 {
		t, width, dome := float32(r)/float32(rings), float32(1), float32(0)
		switch {
		case blunt && r >= rings-2:
			dome = float32(r-rings+2) / 2
			t, width = 1-min(s.radius/max(s.length, 1e-4), 0.15)*(1-dome)*(1-dome)*1.2, fmath.Sqrt(1-dome*dome)
		case blunt:
			t = float32(r) / float32(rings-2) * 0.85
		case rooted && r == 0:
			width = 1.9
		case rooted:
			t = 0.04 + 0.96*fmath.Pow(float32(r-1)/float32(rings-1), 1.2)
		}
		centre, way := s.at(t), s.heading(t)
		if rooted && r == 0 {
			centre, way = centre.Add(up(-0.03)), up(1)
		}
		side = across(way, side)
		for i := range sides + 1 {
			turn := float32(i) / float32(sides)
			sin, cos := fmath.SinCos(turn * fmath.Tau)
			out := side.Scale(cos).Add(way.Cross(side).Scale(sin))
			ring[i] = Corner{
				Position: centre.Add(out.Scale(g.radius(s, t) * width)), Normal: unit(out.Lerp(way, dome)),
				UV: geom.Vec2{X: turn, Y: min(t*s.length/max(s.radius*fmath.Tau, 1e-4), 60)},
			}
			if r > 0 && i > 0 {
				g.Wood.Quads = append(g.Wood.Quads, Quad{Corners: [4]Corner{last[i-1], last[i], ring[i-1], ring[i]}, Color: g.BarkColor})
			}
		}
		last = ring
	}
}
