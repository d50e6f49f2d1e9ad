package crowd

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
)

// A Plane allows the velocities whose dot product with its Normal, of length 1, is at least Least.
type Plane struct {
	Normal geom.Vec2
	Least  float32
}

// MaxWalls is the most walls that bear on one body.
const MaxWalls = 8

// Planes is what limits one body's velocity: first the walls, and then other bodies.
type Planes struct {
	list  [MaxWalls + neighbours]Plane
	count int
}

// Wall adds a limit that always holds. Standing still must satisfy it. Of too many, the tightest are kept.
func (p *Planes) Wall(wall Plane) {
	loosest := 0
	for i, other := range p.list[:p.count] {
		if other.Normal == wall.Normal {
			p.list[i].Least = max(other.Least, wall.Least)
			return
		} else if other.Least < p.list[loosest].Least {
			loosest = i
		}
	}
	if p.count < MaxWalls {
		p.add(wall)
	} else if wall.Least > p.list[loosest].Least {
		p.list[loosest] = wall
	}
}

func (p *Planes) add(plane Plane) {
	p.list[p.count] = plane
	p.count++
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// relaxed returns the allowed velocity that is nearest to the one wanted. If there is none, the planes all give way, by about as little as will do.
func (p *Planes) relaxed(want geom.Vec2, speed float32) geom.Vec2 {
	if v, ok := p.nearest(0, want, speed); ok {
		return v
	}
	var low, high float32
	for _, plane := range p.list[:p.count] {
		high = max(high, plane.Least)
	}
	for range 2 {
		slack := float32((low + high) / 2)
		if v, ok := p.nearest(slack, want, speed); ok {
			return v
		}
		low = slack
	}
	// With this much slack, standing still is allowed.
	v, _ := p.nearest(high, want, speed)
	return v
}

// nearest adds the planes one by one. When one refuses the best velocity so far, the new best lies on its edge.
// If none is allowed, it returns zero and false.
func (p *Planes) nearest(slack float32, v geom.Vec2, speed float32) (geom.Vec2, bool) {
	want := v
	var leasts [MaxWalls + neighbours]float32
	for i, plane := range p.list[:p.count] {
		least := plane.Least - slack
		if leasts[i] = least; v.Dot(plane.Normal) >= least {
			continue
		}
		room := float32(speed*speed) - float32(least*least)
		if room < 0 {
			return geom.Vec2{}, false
		}
		base, along := plane.Normal.Scale(least), plane.Normal.Perp()
		high := sqrt(room)
		low := -high
		for j, earlier := range p.list[:i] {
			switch rate, lack := along.Dot(earlier.Normal), leasts[j]-base.Dot(earlier.Normal); {
			case rate > 1e-5:
				low = max(low, lack/rate)
			case rate < -1e-5:
				high = min(high, lack/rate)
			case lack > float32(speed*1e-5):
				return geom.Vec2{}, false
			}
		}
		if low > high+float32(speed*1e-5) {
			return geom.Vec2{}, false
		}
		v = base.Add(along.Scale(min(max(want.Dot(along), low), high)))
	}
	return v, true
}
