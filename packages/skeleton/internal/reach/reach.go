// Package reach turns the joints of a chain so that its tip comes to a target.
package reach

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// MaxLinks is the most in a chain.
const MaxLinks = 64

// A Link leads from one joint to the next, or to the tip.
type Link struct {
	Span geom.Vec2
	// Turn is the result: how far to turn this link, with all after it. It is from Min to Max, if the link is Limited.
	Turn, Min, Max float32
	Limited        bool
}

// Between returns the angle from one vector to another.
func Between(from, to geom.Vec2) float32 { return fmath.Atan2(from.Cross(to), from.Dot(to)) }

// allow returns the allowed turn that is nearest to one, round the circle.
func (l *Link) allow(turn float32) float32 {
	if !l.Limited {
		return fmath.WrapAngle(turn)
	}
	middle := float32((l.Min + l.Max) / 2)
	return fmath.Clamp(middle+fmath.WrapAngle(turn-middle), l.Min, l.Max)
}

// Solve sets the links' turns, for a target that is measured from the first joint. Bend is 1 or -1: the way that joints
// fold, counter-clockwise or not. Over the last soft part of its full length, the chain falls behind the target more and
// more, and so never snaps straight.
func Solve(links []Link, target geom.Vec2, bend, soft float32) {
	var full float32
	for i := range links {
		full += links[i].Span.Length()
		links[i].Turn = links[i].allow(0)
	}
	far := target.Length()
	if !(full > 0 && fmath.Finite(float32(full*full)+float32(far*far))) {
		return
	}
	wanted := min(far, full)
	if zone := float32(soft * full); zone > 0 && far > full-zone {
		wanted = full - float32(zone*fmath.Exp((full-zone-far)/zone))
	}
	switch len(links) {
	case 1:
		links[0].Turn = links[0].allow(Between(links[0].Span, target))
	case 2:
		pair(&links[0], &links[1], target, wanted, bend)
	default:
		chain(links, target.Limit(wanted), full, bend)
	}
}

// pair is the law of cosines.
func pair(upper, lower *Link, target geom.Vec2, far, bend float32) {
	a, b := upper.Span.Length(), lower.Span.Length()
	if twice := float32(2 * a * b); twice > 0 {
		cos := fmath.Clamp((float32(far*far)-float32(a*a)-float32(b*b))/twice, -1, 1)
		lower.Turn = lower.allow(float32(bend*fmath.Acos(cos)) - Between(upper.Span, lower.Span))
	}
	aim := Between(upper.Span.Add(lower.Span.Rotate(lower.Turn)), target)
	if upper.Turn = upper.allow(aim); upper.Limited && fmath.Abs(fmath.WrapAngle(upper.Turn-aim)) > 1e-5 {
		lower.Turn = lower.allow(Between(lower.Span, target.Rotate(-upper.Turn).Sub(upper.Span)))
	}
}

// A posture is a chain's turns, and where they put its joints and its tip.
type posture struct {
	turns  [MaxLinks]float32
	joints [MaxLinks]geom.Vec2
	tip    geom.Vec2
}

func (p *posture) place(links []Link) {
	var angle float32
	p.tip = geom.Vec2{}
	for i := range links {
		if l := &links[i]; l.Limited {
			p.turns[i] = fmath.Clamp(p.turns[i], l.Min, l.Max)
		}
		angle += p.turns[i]
		p.joints[i], p.tip = p.tip, p.tip.Add(links[i].Span.Rotate(angle))
	}
}

// chain is damped least squares, which shares the bend among the joints where coordinate descent curls the last ones.
func chain(links []Link, target geom.Vec2, full, bend float32) {
	var store [2]posture
	now, next := &store[0], &store[1]
	for i := range links {
		now.turns[i] = links[i].Turn
	}
	now.place(links)
	near, caution, nudged := float32(full*2e-4), float32(1), false
	least := target.Sub(now.tip).LengthSquared()
	for range 64 {
		miss := target.Sub(now.tip)
		if miss.Length() <= near {
			break
		}
		most := step(links, now, next, miss, float32(caution*miss.LengthSquared())+float32(near*near))
		// A straight chain that points along the miss has no slope to follow.
		nudge := most < 1e-4
		if nudge && nudged {
			break
		} else if nudge {
			caution = 1
		}
		for i := 1; nudge && i < len(links); i++ {
			next.turns[i] += float32(bend*0.5) / float32(len(links))
		}
		if next.place(links); nudge || target.Sub(next.tip).LengthSquared() < miss.LengthSquared() {
			now, next, caution, nudged = next, now, max(float32(caution*0.7), 0.5), nudged || nudge
		} else {
			caution = float32(caution * 4)
		}
		if left := target.Sub(now.tip).LengthSquared(); left < least {
			least = left
			for i := range links {
				links[i].Turn = now.turns[i]
			}
		}
	}
}

// step gives next its turns, and returns the greatest change. A joint that is being pushed against its limit sits out.
func step(links []Link, now, next *posture, miss geom.Vec2, damping float32) (most float32) {
	var pulls [MaxLinks]geom.Vec2
	xx, xy, yy := float64(damping), 0.0, float64(damping)
	for i := range links {
		pull := now.tip.Sub(now.joints[i]).Perp()
		if l, way := &links[i], pull.Dot(miss); l.Limited && (way > 0 && now.turns[i] >= l.Max || way < 0 && now.turns[i] <= l.Min) {
			continue
		}
		x, y := float64(pull.X), float64(pull.Y)
		pulls[i], xx, xy, yy = pull, xx+float64(x*x), xy+float64(x*y), yy+float64(y*y)
	}
	x, y, area := float64(miss.X), float64(miss.Y), float64(xx*yy)-float64(xy*xy)
	var force geom.Vec2
	if area > 0 {
		force = geom.Vec2{X: float32((float64(yy*x) - float64(xy*y)) / area), Y: float32((float64(xx*y) - float64(xy*x)) / area)}
	}
	for i := range links {
		turn := pulls[i].Dot(force)
		next.turns[i], most = now.turns[i]+turn, max(most, fmath.Abs(turn))
	}
	return most
}
