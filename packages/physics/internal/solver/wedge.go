package solver

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// Dynamic bodies that were put inside each other, and did not run into each other, are wedged. In a heap of them each
// pushes the next out, and the speeds would add up to an explosion. So each of their contacts shows the solver only
// the depth that parts them at a share of the pushing speed: one over the root of the crowd, since less lets a heap jam.

// wedgedNow reports whether a new contact is deeper than its bodies' last moves account for.
func (c *collider) wedgedNow(a *activePair) bool {
	if a.fixed != 0 || c.contact.Distance > -2*c.margins.Near {
		return false
	}
	first, second := &c.motions[a.bodies[0]], &c.motions[a.bodies[1]]
	moved := convex.Length(Vec{X: second.DX - first.DX, Y: second.DY - first.DY}) +
		float32(fmath.Abs(first.Turn)*c.tracks[a.bodies[0]].reach) + float32(fmath.Abs(second.Turn)*c.tracks[a.bodies[1]].reach)
	return c.contact.Distance+moved < -2*c.margins.Near
}

// ease makes a wedged pair's contact shallower, and frees the pair once there is no need.
func (c *collider) ease(p *pair) {
	const mostCounted = 256
	crowd := 0
	for _, shape := range p.shapes {
		count := 0
		for link := c.shapes[shape].pairs; link != 0 && count < mostCounted; link = c.pairs[link>>1].next[link&1] {
			count++
		}
		crowd = max(crowd, count)
	}
	contact := &c.contact
	hidden := -contact.Distance - c.metres(pushSpeed)/float32(c.stiffness*fmath.Sqrt(float32(crowd)))
	for i := 0; i < contact.Count && hidden > 0; i++ {
		contact.OnB[i] = contact.OnB[i].Add(contact.Normal.Scale(hidden))
	}
	p.wedged = contact.Distance < -c.margins.Slop
}
