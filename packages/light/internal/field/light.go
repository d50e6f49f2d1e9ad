package field

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A Kind is a sort of light. Those from Point on are lamps: they have a place, and bounds.
type Kind uint32

// The kinds.
const (
	Ambient Kind = iota
	Sun
	Point
	Cone
	Polygon
)

// A Light is a source in the world. It is the Light of scene.wgsl.
type Light struct {
	Color [3]float32
	Kind  Kind

	Position geom.Vec2
	// Toward is the direction to a sun.
	Toward geom.Vec2

	// A point's offset from Anchor, dotted with LocalX and LocalY, runs from -1 to 1 across the cookie, and across a point or a cone.
	LocalX, LocalY, Anchor geom.Vec2
	// Reach is how far a lamp shines, how long a sun's shadows are, or how far edges hide an ambient light.
	Reach float32
	// Height is a lamp's; for a sun it is the rise over a run of one.
	Height float32

	// Size is a lamp's radius, the slope of a sun's penumbra, or the strength of ambient occlusion.
	Size    float32
	Falloff float32
	// Angle is half of a cone's.
	Angle float32
	// Feather is the width of the fade: at a cone's side, outside a polygon, or at the end of a sun's shadow.
	Feather float32

	// Outline is a polygon's part of [Scene.Corners]. Casters is for the GPU.
	Outline, Casters Span

	// Cookie is a place in [Scene.Cookies], from 1, or zero. Shadows is 1 or 0.
	Cookie, Shadows uint32
	// Layer has one bit set. Baked is Static or zero.
	Layer uint32
	Baked Flags
}

// A Span is a part of a list.
type Span struct{ First, Count uint32 }

// Bounds returns a rectangle outside which a lamp gives no light.
func (l *Light) Bounds() geom.Rect {
	return geom.Rect{Min: l.Position, Max: l.Position}.Grow(square(l.Reach))
}

// A Cookie is an image that multiplies a light.
type Cookie interface {
	// Size is in texels.
	Size() (width, height int)
	// At returns a texel, from the top left, as linear light.
	At(x, y int) [3]float32
}

// A Scene is all that decides how lit a point is.
type Scene struct {
	Lights  []Light
	Corners []geom.Vec2
	Cookies []Cookie
	Walls   Walls
	// Blur is half the width of what a point stands for. Most of a texel smooths hard outlines.
	Blur float32
}

// A Sample is the light at a point.
type Sample struct {
	Color [3]float32
	// Directions holds, for each channel, the sum of the unit vectors to the lights, each times its share of that channel.
	Directions [3][3]float32
}

// At returns the light at a point from the lights and edges on some layers, and whether there is any light on them.
func (s *Scene) At(p geom.Vec2, layers uint32) (sum Sample, lit bool) {
	for i := range s.Lights {
		l := &s.Lights[i]
		if l.Layer&layers == 0 {
			continue
		}
		lit = true
		if l.Color == [3]float32{} || l.Kind >= Point && !(p.Sub(l.Position).LengthSquared() < float32(l.Reach*l.Reach)) {
			continue
		}
		offset := p.Sub(l.Anchor)
		local := geom.Vec2{X: offset.Dot(l.LocalX), Y: offset.Dot(l.LocalY)}
		amount := s.glow(l, p, local)
		switch filter := (Filter{layers, l.Baked}); {
		case amount == 0:
			continue
		case l.Shadows == 0:
		case l.Kind == Ambient:
			amount = float32(amount * s.Walls.openness(l, p, filter))
		default:
			amount = float32(amount * s.Walls.visibility(l, p, s.blur(), filter))
		}
		tint := [3]float32{1, 1, 1}
		if l.Cookie != 0 && amount > 0 {
			tint = sample(s.Cookies[l.Cookie-1], local, l.Kind < Point)
		}
		direction := l.direction(p)
		for c := range sum.Color {
			share := float32(float32(amount*l.Color[c]) * tint[c])
			sum.Color[c] += share
			for axis, along := range direction {
				sum.Directions[c][axis] += float32(share * along)
			}
		}
	}
	return sum, lit
}

func (l *Light) direction(p geom.Vec2) [3]float32 {
	to := l.Position.Sub(p)
	switch l.Kind {
	case Ambient:
		return [3]float32{}
	case Sun:
		to = l.Toward
	}
	length := fmath.Sqrt(to.LengthSquared() + float32(l.Height*l.Height))
	return [3]float32{to.X / length, to.Y / length, l.Height / length}
}

// glow returns the part of a light that would reach a point with nothing in the way.
func (s *Scene) glow(l *Light, p, local geom.Vec2) float32 {
	switch l.Kind {
	case Ambient, Sun:
		return 1
	case Polygon:
		outside := signedDistance(p, s.Corners[l.Outline.First:][:l.Outline.Count])
		return ease(0.5 - (outside-float32(l.Feather/2))/max(l.Feather, 2*s.blur()))
	}
	dd := local.LengthSquared()
	rim := max(1-dd, 0)
	amount := float32(rim*rim) / (1 + float32(l.Falloff*dd))
	if l.Kind == Cone && dd > 0 {
		feather := max(l.Feather, 2*s.blur()/max(p.Sub(l.Position).Length(), s.blur()))
		amount = float32(amount * ease(0.5+(l.Angle-float32(l.Feather/2)-fmath.Abs(local.Angle()))/feather))
	}
	return amount
}

// signedDistance is negative inside an outline, by the even-odd rule.
func signedDistance(p geom.Vec2, outline []geom.Vec2) float32 {
	least, side, a := float32(1e30), float32(1), outline[len(outline)-1]
	for _, b := range outline {
		least = min(least, gapSquared(p, a, b))
		if (a.Y > p.Y) != (b.Y > p.Y) && (b.Sub(a).Cross(p.Sub(a)) > 0) == (b.Y > a.Y) {
			side = -side
		}
		a = b
	}
	return float32(side * fmath.Sqrt(least))
}

func sample(c Cookie, local geom.Vec2, tiled bool) (tint [3]float32) {
	width, height := c.Size()
	left, right, across := neighbours(0.5+float32(local.X/2), width, tiled)
	top, bottom, down := neighbours(0.5-float32(local.Y/2), height, tiled)
	a, b, d, e := c.At(left, top), c.At(right, top), c.At(left, bottom), c.At(right, bottom)
	for i := range tint {
		tint[i] = fmath.Lerp(fmath.Lerp(a[i], b[i], across), fmath.Lerp(d[i], e[i], across), down)
	}
	return tint
}

// neighbours returns the texels on each side of a place from 0 to 1, and how far it lies between them.
func neighbours(at float32, size int, tiled bool) (before, after int, part float32) {
	if tiled {
		at -= fmath.Floor(at)
	}
	at = float32(saturate(at)*float32(size)) - 0.5
	whole := fmath.Floor(at)
	before, after = int(whole), int(whole)+1
	if tiled {
		return (before + size) % size, after % size, at - whole
	}
	return max(before, 0), min(after, size-1), at - whole
}

// saturate takes NaN to zero.
func saturate(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

func ease(x float32) float32 {
	x = saturate(x)
	return float32(float32(x*x) * (3 - float32(2*x)))
}
