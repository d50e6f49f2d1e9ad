package crowd

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

const (
	// horizon is how far ahead a body makes sure of its way, as the radii that it could walk in that time.
	horizon = 3
	// press is the part of their two radii by which a body can overlap one that must make way for it, and
	// give the part by which two at rest can overlap before they part, which lets a crowd come to a stop.
	press, give = 0.12, 0.05
	// keepRight is how sharply a body turns when another comes at it. With all turning one way, none dither, and streams form lanes.
	keepRight = 0.8
)

// Avoid returns the velocity nearest to want, and no faster than speed, that keeps a body from the others and within the walls for a tick of dt seconds.
// It also reports whether the body touches one of its party that has arrived. Several goroutines can call it at once.
//
// Reciprocal avoidance alone locks up in a doorway, and lets a dense crowd sink into itself. So it only chooses the velocity to try
// for, and bodies in contact go by rank: no body ever moves deep into another, and the lower in rank backs away.
func (x *Index) Avoid(me *Body, want geom.Vec2, speed, dt float32, planes *Planes) (velocity geom.Vec2, joined bool) {
	stride := float32(speed * dt)
	near := nearby{limit: float32(sight*me.Radius) + stride + stride}
	if !me.Fixed || !me.Resting {
		x.tiers[0].gather(me, &near)
		x.tiers[1].gather(me, &near)
	}
	// As a last resort, the foremost body of a jam squeezes through it.
	squeeze := press + max(me.Stuck-0.5, 0)
	for i, other := range near.bodies[:near.count] {
		if me.Stuck > 0.5 && near.gaps[i] < 0 && other.Party == me.Party && other.outranks(me) {
			squeeze = press
		}
	}
	var ahead Planes
	var shove geom.Vec2
	var swerve float32
	soon := 1 / max(float32(horizon*me.Radius)/speed, dt+dt)
	for i, other := range near.bodies[:near.count] {
		offset, gap, radius := other.Position.Sub(me.Position), near.gaps[i], me.Radius+other.Radius
		party, leads := other.Party == me.Party, me.outranks(other)
		joined = joined || party && other.Arrived && gap < float32(me.Radius*0.5)
		if me.Fixed && !other.Fixed {
			continue
		}
		if gap < stride+stride {
			out, room, depth := away(me, other, offset), gap, -gap
			if me.Resting && other.Resting && !other.Fixed {
				room, depth = gap+float32(radius*press), depth-float32(radius*give)
			} else if leads {
				room, depth = gap+float32(radius*squeeze), 0
			}
			planes.add(Plane{out, min(-room, 0) / (dt + dt)})
			if depth > 0 && !me.Fixed {
				shove = shove.Add(out.Scale((depth + float32(radius*0.005)) / (dt + dt)))
			}
			if !party && !leads && !other.Resting && other.Heading.Dot(out) > 0 {
				// Stepping aside lets a stranger through, where backing away would have one crowd drive another before it.
				side := other.Heading.Perp()
				if side.Dot(out) < 0 {
					side = side.Scale(-1)
				}
				shove = shove.Add(side.Scale(float32(speed * other.Heading.Dot(out))))
			}
		}
		if me.Resting && (other.Resting || party) || party && other.Arrived && !other.Fixed {
			continue
		}
		if !party && want.Dot(other.Velocity) <= 0 {
			swerve = max(swerve, threat(offset, want, radius, gap/float32(sight*me.Radius)))
		}
		if gap > float32(radius*0.05) && (!leads || !me.Impatient) {
			ahead.add(passing(me, other, offset, radius, soon, me.share(other)))
		}
	}
	if swerve > 0 {
		want = want.Sub(want.Perp().Scale(float32(swerve * keepRight))).Limit(want.Length())
	}
	want = ahead.relaxed(want, speed)
	if shove != (geom.Vec2{}) {
		out := shove.Normalize()
		want = want.Sub(out.Scale(min(want.Dot(out), 0))).Add(shove).Limit(speed)
	}
	velocity, _ = planes.nearest(0, want, speed)
	return velocity, joined
}

func (b *Body) outranks(o *Body) bool {
	switch {
	case b.Fixed != o.Fixed:
		return b.Fixed
	case b.Resting != o.Resting:
		return o.Resting
	case b.Party != o.Party:
		// By distance, all of one crowd would outrank all of another, and drive it back.
		return lattice.Mix(uint64(b.ID)) < lattice.Mix(uint64(o.ID))
	}
	return b.Left < o.Left || b.Left == o.Left && b.ID < o.ID
}

// share is how much of avoiding another falls to a body.
func (b *Body) share(o *Body) float32 {
	switch {
	case o.Fixed || o.Resting:
		return 1
	case b.Resting:
		return 0.2
	}
	return 0.5
}

// threat is from 0 to 1: how squarely and how near another body lies in the way.
func threat(offset, want geom.Vec2, radius, farness float32) float32 {
	if offset.Dot(want) <= 0 {
		return 0
	}
	// One that is well to the right is passed on its left.
	aside := want.Cross(offset) / float32(want.Length()*radius)
	if aside < -0.3 {
		return 0
	}
	return float32(max(1-max(aside, -aside), 0) * min(max(1-farness, 0), 1))
}

// away returns the direction out of another body. Two on the same spot get opposite ones from their numbers.
func away(me, other *Body, offset geom.Vec2) geom.Vec2 {
	if squared := offset.LengthSquared(); squared > 1e-20 {
		return offset.Scale(-1 / sqrt(squared))
	}
	bits := lattice.Mix(uint64(me.ID) + uint64(other.ID))
	out := geom.Vec2{X: float32(int16(bits)) + 0.5, Y: float32(int16(bits >> 16))}.Normalize()
	if me.ID < other.ID {
		return out.Scale(-1)
	}
	return out
}

// passing returns a body's share of keeping apart from another for 1/soon seconds. The relative velocities that would collide form a
// cone with a round tip, and the plane touches that where it is nearest to the present one.
func passing(me, other *Body, offset geom.Vec2, radius, soon, share float32) Plane {
	relative := me.Velocity.Sub(other.Velocity)
	fromTip := relative.Sub(offset.Scale(soon))
	var out geom.Vec2
	var depth float32
	if ahead, squared := fromTip.Dot(offset), fromTip.LengthSquared(); ahead < 0 && squared > 0 && float32(ahead*ahead) > float32(float32(radius*radius)*squared) {
		length := sqrt(squared)
		out, depth = fromTip.Scale(1/length), float32(radius*soon)-length
	} else {
		squared := offset.LengthSquared()
		leg := sqrt(max(squared-float32(radius*radius), 0))
		if offset.Cross(relative) <= 0 {
			leg = -leg
		}
		out = offset.Perp().Scale(leg).Sub(offset.Scale(radius)).Scale(1 / squared)
		depth = -relative.Dot(out)
	}
	return Plane{out, me.Velocity.Dot(out) + float32(share*depth)}
}
