package light

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	// far is the most units in any length, or from the origin.
	far = 1e7
	// tiny is the least that a light can be across.
	tiny = 1e-6
)

// A frame is a pose, with its sine and cosine worked out.
type frame struct {
	transform.Pose
	// right is the X axis, before scaling.
	right geom.Vec2
}

func frameOf(pose transform.Pose) frame {
	sin, cos := fmath.SinCos(pose.Angle)
	return frame{pose, geom.Vec2{X: cos, Y: sin}}
}

func (f *frame) apply(p geom.Vec2) geom.Vec2 {
	p = p.Mul(f.Scale)
	return f.Position.Add(f.right.Scale(p.X).Add(f.right.Perp().Scale(p.Y)))
}

func (f *frame) stretch() float32 { return max(fmath.Abs(f.Scale.X), fmath.Abs(f.Scale.Y)) }

// cover lays a light's cookie over a rectangle of the frame. A light that is scaled to nothing goes out.
func (f *frame) cover(l *field.Light, middle, half geom.Vec2) {
	if half = half.Mul(f.Scale); min(fmath.Abs(half.X), fmath.Abs(half.Y)) < tiny {
		l.Color = [3]float32{}
		return
	}
	l.Anchor, l.LocalX, l.LocalY = f.apply(middle), f.right.Scale(1/half.X), f.right.Perp().Scale(1/half.Y)
}

// A bound is a field, whose value must be from zero to most.
type bound struct {
	name        string
	value, most float32
}

func checkBounds(bounds ...bound) error {
	for _, b := range bounds {
		if !(b.value >= 0 && b.value <= b.most) {
			return fmt.Errorf("its %s is %v, and must be from 0 to %v", b.name, b.value, b.most)
		}
	}
	return nil
}

func checkPlace(p geom.Vec2) error {
	if !(fmath.Abs(p.X) <= far && fmath.Abs(p.Y) <= far) {
		return fmt.Errorf("it reaches (%v, %v); every point must be a number within %v units of the origin", p.X, p.Y, far)
	}
	return nil
}

func checkPose(pose transform.Pose) error {
	if !fmath.Finite(pose.Angle) || !(fmath.Abs(pose.Scale.X) <= far && fmath.Abs(pose.Scale.Y) <= far) {
		return errors.New("its rotation or scale is not a number, or is huge")
	}
	return checkPlace(pose.Position)
}

// shine starts a light with what every kind has.
func (s *survey) shine(kind field.Kind, c render.Color, intensity float32, off bool, cookie sprite.Image) (field.Light, error) {
	const most = 10000
	l := field.Light{Kind: kind}
	err := checkBounds(bound{"intensity", intensity, most}, bound{"red", c.R, most}, bound{"green", c.G, most}, bound{"blue", c.B, most}, bound{"alpha", c.A, most})
	if off || err != nil {
		return l, err
	}
	if cookie != 0 {
		var waiting bool
		if l.Cookie, waiting = s.cookie(cookie); waiting {
			return l, nil
		}
	}
	c = cmp.Or(c, render.Color{R: 1, G: 1, B: 1, A: 1})
	strength := float32(cmp.Or(intensity, 1) * c.A)
	l.Color = [3]float32{float32(c.R * strength), float32(c.G * strength), float32(c.B * strength)}
	return l, nil
}

func (s *survey) tile(l *field.Light, f frame, width float32) {
	if l.Cookie != 0 {
		c := &s.cookies[l.Cookie-1]
		across, down := c.picture.Size()
		half := float32(cmp.Or(width, float32(across)) / 2)
		f.cover(l, geom.Vec2{}, geom.Vec2{X: half, Y: float32(half*float32(down)) / float32(across)})
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func (s *survey) ambient(a *Ambient, f frame) (field.Light, error) {
	l, err := s.shine(field.Ambient, a.Color, a.Intensity, a.Off, a.Cookie)
	l.Reach, l.Size, l.Shadows = max(cmp.Or(a.OcclusionRadius, 32), tiny), a.Occlusion, bit(a.Occlusion > 0)
	s.tile(&l, f, a.CookieWidth)
	return l, cmp.Or(err, checkBounds(bound{"cookieWidth", a.CookieWidth, far}, bound{"occlusion", a.Occlusion, 1}, bound{"occlusionRadius", a.OcclusionRadius, far}))
}

func (s *survey) sun(sun *Sun, f frame) (field.Light, error) {
	l, err := s.shine(field.Sun, sun.Color, sun.Intensity, sun.Off, sun.Cookie)
	l.Toward, l.Height = f.right.Rotate(sun.Angle).Scale(-1), fmath.Tan(min(cmp.Or(sun.Elevation, fmath.Pi/4), 1.57))
	l.Reach, l.Size, l.Shadows = cmp.Or(sun.ShadowLength, 4*far), sun.Size, bit(!sun.NoShadow)
	// A shadow's end blurs twice as much as its sides do there.
	l.Feather = float32(sun.ShadowLength * min(float32(4*sun.Size), 1))
	s.tile(&l, f, sun.CookieWidth)
	if !fmath.Finite(sun.Angle) {
		err = errors.New("its angle is not a number")
	}
	return l, cmp.Or(err, checkBounds(bound{"cookieWidth", sun.CookieWidth, far}, bound{"elevation", sun.Elevation, 1.5708},
		bound{"size", sun.Size, 0.5}, bound{"shadowLength", sun.ShadowLength, far}))
}

// stand gives a lamp its place, once it has a reach.
func stand(l *field.Light, f *frame, height, size float32, noShadow bool) error {
	l.Position, l.Height = f.Position, max(cmp.Or(height, l.Reach/4), tiny)
	l.Size, l.Shadows = min(float32(size*f.stretch()), l.Reach), bit(!noShadow)
	return checkBounds(bound{"height", height, far}, bound{"size", size, far}, bound{"reach", l.Reach, 4 * far})
}

func (s *survey) point(p *Point, f frame) (field.Light, error) {
	l, err := s.shine(field.Point, p.Color, p.Intensity, p.Off, p.Cookie)
	radius := cmp.Or(p.Radius, 256)
	l.Reach, l.Falloff = float32(radius*f.stretch()), cmp.Or(p.Falloff, 4)
	f.cover(&l, geom.Vec2{}, geom.Vec2{X: radius, Y: radius})
	return l, cmp.Or(err, checkBounds(bound{"radius", p.Radius, far}, bound{"falloff", p.Falloff, 10000}), stand(&l, &f, p.Height, p.Size, p.NoShadow))
}

func (s *survey) cone(c *Cone, f frame) (field.Light, error) {
	l, err := s.point(&Point{c.Color, c.Intensity, c.Off, c.Cookie, c.Radius, c.Falloff, c.Height, c.Size, c.NoShadow}, f)
	l.Kind, l.Angle = field.Cone, float32(cmp.Or(c.Spread, fmath.Tau/6)/2)
	l.Feather = float32(l.Angle * cmp.Or(c.Softness, 0.5))
	return l, cmp.Or(err, checkBounds(bound{"spread", c.Spread, 6.2832}, bound{"softness", c.Softness, 1}))
}

func (s *survey) polygon(p *Polygon, f frame) (field.Light, error) {
	l, err := s.shine(field.Polygon, p.Color, p.Intensity, p.Off, p.Cookie)
	points := p.Points
	if len(points) == 0 {
		points = []geom.Vec2{{X: -64, Y: -64}, {X: 64, Y: -64}, {X: 64, Y: 64}, {X: -64, Y: 64}}
	} else if len(points) < 3 || len(points) > MaxCorners {
		return l, fmt.Errorf("it has %d points, and needs from 3 to %d", len(points), MaxCorners)
	}
	l.Outline = field.Span{First: uint32(len(s.Corners)), Count: uint32(len(points))}
	for _, point := range points {
		point = f.apply(point)
		if err := checkPlace(point); err != nil {
			return l, err
		}
		s.Corners, l.Reach = append(s.Corners, point), max(l.Reach, point.Sub(f.Position).Length())
	}
	l.Feather = float32(cmp.Or(p.Feather, 16) * f.stretch())
	l.Reach += l.Feather
	around := geom.Bounds(points)
	f.cover(&l, around.Center(), around.Size().Scale(0.5))
	return l, cmp.Or(err, checkBounds(bound{"feather", p.Feather, far}), stand(&l, &f, p.Height, p.Size, p.NoShadow))
}
