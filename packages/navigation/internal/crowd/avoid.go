package crowd

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

const (
	// horizon is how far ahead a body makes sure of its way, as the radii that it could walk in that time.
	horizon = 3
	// give is the part of their radii to which two bodies can press together before they push apart. It lets a crowd come to rest.
	give = 0.94
	// keepRight is how sharply a body turns when another comes at it. With all turning one way, none dither, and streams form lanes.
	keepRight = 0.5
)

// Avoid returns the velocity nearest to want, and no faster than speed, that keeps a body from the others and within the walls for a tick of dt seconds.
// It also reports whether the body touches one of its party that has arrived. Several goroutines can call it at once.
func (x *Index) Avoid(me *Body, want geom.Vec2, speed, dt float32, planes *Planes) (velocity geom.Vec2, joined bool) {
	near := nearby{limit: float32(sight*me.Radius) + float32(2*float32(speed*dt))}
	if !me.Fixed {
		x.tiers[0].gather(me, &near)
		x.tiers[1].gather(me, &near)
	}
	walls, soon := planes.count, 1/max(float32(horizon*me.Radius)/speed, dt+dt)
	var swerve float32
	for i, other := range near.bodies[:near.count] {
		offset, gap, radius := other.Position.Sub(me.Position), near.gaps[i], me.Radius+other.Radius
		party := other.Party == me.Party
		joined = joined || party && other.Arrived && gap < float32(me.Radius*0.3)
		share := float32(0.5)
		switch {
		case other.Fixed || party && other.Arrived && !me.Resting:
			share = 1
		case me.Arrived && party && !other.Resting:
			// Or latecomers would stir the crowd for ever.
			continue
		case me.Resting && !other.Resting:
			share = 0.8
		case other.Resting && !me.Resting:
			share = 0.2
		}
		if !party && want.Dot(other.Velocity) <= 0 {
			swerve = max(swerve, threat(offset, want, radius, gap/float32(sight*me.Radius)))
		}
		if gap > 0 {
			planes.add(passing(me, other, offset, radius, soon, share))
			continue
		}
		out := away(me, other, offset)
		// Touching, it may close only as fast as the other draws off. Overlapping, the two part over a few ticks.
		depth := max(-gap-float32(radius*(1-give)), 0)
		if depth > 0 {
			depth += float32(radius * 0.01)
		}
		closing := me.Velocity.Sub(other.Velocity).Dot(out)
		planes.add(Plane{out, me.Velocity.Dot(out) + float32(share*(min(depth/float32(4*dt), speed)-closing))})
	}
	if swerve > 0 {
		want = want.Sub(want.Perp().Scale(float32(swerve * keepRight))).Limit(want.Length())
	}
	return planes.solve(walls, want, speed), joined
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
