// Package crowd chooses velocities with which circles pass each other, by optimal reciprocal collision avoidance
// (van den Berg, Guy, Lin and Manocha, 2011).
package crowd

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// A Body is an agent as the others see it.
type Body struct {
	Position, Velocity geom.Vec2
	// Heading is the direction that it would like to go in.
	Heading geom.Vec2
	Radius  float32
	// ID is unique. Those with one Party have the same goal.
	ID, Party uint32
	// Resting is set if it has nowhere to go, and Arrived if that is because it is there. One that is Fixed gives way to nobody.
	Resting, Arrived, Fixed bool
	// Impatient is set once it has been held up: it no longer steers around those that it outranks.
	Impatient bool
	// Stuck is for about how many seconds it has not moved at all, for all its trying.
	Stuck float32
	// Left is how far it has to go. Of one party, the one with less has the right of way.
	Left float32
}

const (
	// neighbours is the most bodies that one avoids, and sight the widest gap to them, in its own radii.
	neighbours, sight = 8, 4
	// crammed is the most bodies to look at in a row of buckets, so that a heap of them on one spot does not take quadratic time.
	crammed = 96
)

// Index finds the bodies near one. The few that are far larger than the rest are kept apart, or all would need buckets of their size.
type Index struct {
	// Bodies is filled by the caller before Build.
	Bodies []Body
	tiers  [2]tier
}

// A tier sorts bodies into a square of buckets that repeats over the plane.
type tier struct {
	bodies         []Body
	first          []int32
	shift          int
	scale, largest float32
}

// Build sorts the bodies.
func (x *Index) Build() {
	sum := 0.0
	for i := range x.Bodies {
		sum += float64(x.Bodies[i].Radius)
	}
	split := float32(2 * sum / float64(max(len(x.Bodies), 1)))
	x.tiers[0].build(x.Bodies, split, false)
	x.tiers[1].build(x.Bodies, split, true)
}

func (t *tier) build(all []Body, split float32, large bool) {
	count := 0
	t.largest = 0
	for i := range all {
		if r := all[i].Radius; r > split == large {
			count, t.largest = count+1, max(t.largest, r)
		}
	}
	if t.bodies = t.bodies[:0]; count == 0 {
		return
	}
	for t.shift = 2; 1<<(2*t.shift) < count; {
		t.shift++
	}
	t.scale = 1 / float32(4*t.largest)
	t.first = append(t.first[:0], make([]int32, 1<<(2*t.shift)+2)...)
	t.bodies = append(t.bodies, all[:count]...)
	for i := range all {
		if all[i].Radius > split == large {
			t.first[t.bucket(all[i].Position)+2]++
		}
	}
	for i := 2; i < len(t.first); i++ {
		t.first[i] += t.first[i-1]
	}
	for i := range all {
		if all[i].Radius > split == large {
			next := &t.first[t.bucket(all[i].Position)+1]
			t.bodies[*next] = all[i]
			*next++
		}
	}
}

func (t *tier) cell(v float32) int { return lattice.Floor(float32(v * t.scale)) }

func (t *tier) bucket(p geom.Vec2) int {
	mask := 1<<t.shift - 1
	return t.cell(p.Y)&mask<<t.shift | t.cell(p.X)&mask
}

// nearby holds the nearest bodies found so far, nearest first.
type nearby struct {
	count  int
	gaps   [neighbours]float32
	bodies [neighbours]*Body
	// limit is the gap that another must be under.
	limit float32
}

func (t *tier) gather(me *Body, n *nearby) {
	if len(t.bodies) == 0 {
		return
	}
	reach, side := n.limit+me.Radius+t.largest, 1<<t.shift
	left, bottom := t.cell(me.Position.X-reach), t.cell(me.Position.Y-reach)
	width, height := min(t.cell(me.Position.X+reach)-left+1, side), min(t.cell(me.Position.Y+reach)-bottom+1, side)
	left &= side - 1
	for i := range height {
		// The middle rows come first, which brings the limit down soonest.
		row := (bottom + (i+(height-1)/2)%height) & (side - 1) << t.shift
		n.consider(me, t.bodies[t.first[row+left]:t.first[row+min(left+width, side)]], width)
		if over := left + width - side; over > 0 {
			n.consider(me, t.bodies[t.first[row]:t.first[row+over]], width)
		}
	}
}

func (n *nearby) consider(me *Body, bodies []Body, buckets int) {
	if most := crammed * max(buckets/3, 1); len(bodies) > most {
		start := int(me.ID) % (len(bodies) - most)
		bodies = bodies[start : start+most]
	}
	for i := range bodies {
		b := &bodies[i]
		squared, reach := b.Position.Sub(me.Position).LengthSquared(), n.limit+me.Radius+b.Radius
		if squared >= float32(reach*reach) || b.ID == me.ID {
			continue
		}
		gap := sqrt(squared) - me.Radius - b.Radius
		if gap >= n.limit {
			continue
		}
		at := min(n.count, neighbours-1)
		for ; at > 0 && n.gaps[at-1] > gap; at-- {
			n.gaps[at], n.bodies[at] = n.gaps[at-1], n.bodies[at-1]
		}
		n.gaps[at], n.bodies[at] = gap, b
		if n.count = min(n.count+1, neighbours); n.count == neighbours {
			n.limit = n.gaps[neighbours-1]
		}
	}
}
