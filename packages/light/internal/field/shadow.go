package field

import (
	"math/bits"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// Rays is how many rays lie side by side between a point and a light. An edge stops a run of them, so all are traced at once,
// as bits; and shadows that overlap or abut neither darken twice nor leak.
const Rays = 128

// A Bundle has a bit for each ray.
type Bundle [2]uint64

// below returns the rays before the nth.
func below(n int) Bundle {
	if n < 64 {
		return Bundle{1<<n - 1, 0}
	}
	return Bundle{1<<64 - 1, 1<<(n-64) - 1}
}

// Spread returns n of the rays, spread evenly, which include those of any smaller n. An edge that only partly counts stops these.
func Spread(n int) (b Bundle) {
	for rank := range n {
		ray := bits.Reverse8(uint8(rank)) >> 1
		b[ray/64] |= 1 << (ray % 64)
	}
	return b
}

// blur returns half the width of the point that is lit.
func (s *Scene) blur() float32 { return max(s.Blur, 1e-3) }

// A beam is the rays from a point to a light. Its own axes run across it and along it.
type beam struct {
	from, toward geom.Vec2
	length, blur float32
	// Half its width at a depth is the larger of depth*spread and blur*(1 - depth*taper).
	spread, taper float32
	// Edges count for less and less over the last fade of its length.
	fade float32
}

func (b *beam) own(p geom.Vec2) geom.Vec2 {
	p = p.Sub(b.from)
	return geom.Vec2{X: p.Cross(b.toward), Y: p.Dot(b.toward)}
}

func (b *beam) width(depth float32) float32 {
	return max(float32(depth*b.spread), float32(b.blur*(1-float32(max(depth, 0)*b.taper))), 1e-6)
}

// clip slides an end of an edge along it, to within the beam's length.
func (b *beam) clip(end, other geom.Vec2) geom.Vec2 {
	if depth := fmath.Clamp(end.Y, -b.blur, b.length); depth != end.Y {
		return geom.Vec2{X: fmath.Lerp(end.X, other.X, (depth-end.Y)/(other.Y-end.Y)), Y: depth}
	}
	return end
}

func (b *beam) stopped(e *Edge) Bundle {
	start, end := b.own(e.A), b.own(e.B)
	if max(start.Y, end.Y) <= -b.blur || min(start.Y, end.Y) >= b.length {
		return Bundle{}
	}
	p, q := b.clip(start, end), b.clip(end, start)
	wp, wq := b.width(p.Y), b.width(q.Y)
	up, uq := fmath.Clamp(p.X/wp, -1, 1), fmath.Clamp(q.X/wq, -1, 1)
	if up == uq || up > uq && e.Flags&TwoSided == 0 {
		return Bundle{}
	}
	first, last := below(nearest(float32((min(up, uq)+1)/2))), below(nearest(float32((max(up, uq)+1)/2)))
	rays := Bundle{last[0] &^ first[0], last[1] &^ first[1]}

	middle := float32((up + uq) / 2)
	offP, offQ := fmath.Abs(p.X-float32(middle*wp)), fmath.Abs(q.X-float32(middle*wq))
	depth := fmath.Lerp(p.Y, q.Y, offP/max(offP+offQ, 1e-12))
	if weight := min((depth+b.blur)/(2*b.blur), (b.length-depth)/b.fade); weight < 1 {
		some := Spread(nearest(saturate(weight)))
		rays = Bundle{rays[0] & some[0], rays[1] & some[1]}
	}
	return rays
}

func nearest(part float32) int { return int(float32(part*Rays) + 0.5) }

// visibility returns the part of a sun or a lamp that a point sees.
func (w *Walls) visibility(l *Light, p geom.Vec2, blur float32, f Filter) float32 {
	b := beam{from: p, blur: blur}
	var near []uint32
	if l.Kind == Sun {
		b.toward, b.length, b.spread, b.fade = l.Toward, l.Reach, l.Size, max(l.Feather, 2*blur)
		near = w.sunward(l, p, square(blur))
	} else {
		to, size := l.Position.Sub(p), w.Fit(l, f)
		b.length = max(to.Length(), 1e-6)
		b.toward, b.spread, b.taper, b.fade = to.Scale(1/b.length), size/b.length, 1/b.length, 1e-6
		near = w.near(p, square(max(size, blur)), to)
	}
	var dark Bundle
	for _, i := range near {
		if e := &w.Edges[i]; f.Admits(e) && !l.passes(e) {
			rays := b.stopped(e)
			if dark[0], dark[1] = dark[0]|rays[0], dark[1]|rays[1]; dark[0]&dark[1] == 1<<64-1 {
				return 0
			}
		}
	}
	// A round source has more of its light in the middle.
	return ease(1 - float32(float32(bits.OnesCount64(dark[0])+bits.OnesCount64(dark[1]))/Rays))
}

// openness returns the part of an ambient light that the edges around a point leave it.
func (w *Walls) openness(l *Light, p geom.Vec2, f Filter) float32 {
	var hidden float32
	for _, i := range w.near(p, square(l.Reach), geom.Vec2{}) {
		if e := &w.Edges[i]; f.Admits(e) {
			hidden += hiddenAngle(e, p, l.Reach)
		}
	}
	// Three quarters of a turn are hidden in the very corner of a room.
	return 1 - float32(l.Size*min(hidden/(1.5*fmath.Pi), 1))
}

// hiddenAngle integrates (1 - distance²/radius²)² over the angle that an edge takes up, so that the result does not depend
// on how a wall is cut into edges.
func hiddenAngle(e *Edge, p geom.Vec2, radius float32) float32 {
	a, b := e.A.Sub(p).Scale(1/radius), e.B.Sub(p).Scale(1/radius)
	along := e.B.Sub(e.A).Normalize()
	h := along.Cross(a)
	if e.Flags&Open != 0 {
		h = fmath.Abs(h)
	}
	if h <= 0 || h >= 1 {
		return 0
	}
	hh := float32(h * h)
	chord := fmath.Sqrt(1 - hh)
	s, t := fmath.Clamp(a.Dot(along), -chord, chord), fmath.Clamp(b.Dot(along), -chord, chord)
	angle := fmath.Atan2(float32(h*(t-s)), hh+float32(s*t))
	squares := float32(s*s) + float32(s*t) + float32(t*t)
	return max(angle+float32(float32(h*(t-s))*(hh-2+squares/3)), 0)
}
