package overlay

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A tracer is the parameter that holds what drawing needs, and its lists from frame to frame.
type tracer struct {
	pen     gizmos.Pen
	space   physics.Space
	now     transform.Global
	blended transform.Blended
	joints  *archetypes.Rows[jointRow]
	frame   *core.Frame
	view    *render.View

	// bodies lists those in view that can move, in the order of their handles.
	bodies   []archetypes.Entity
	contacts []physics.Contact
	outline  []geom.Vec2
}

type jointRow struct {
	Entity archetypes.Entity
	Joint  *physics.Joint `weft:"read"`
}

// Bind implements [archetypes.Binder].
func (t *tracer) Bind(s *archetypes.Scope) {
	t.pen.Bind(s)
	t.space.Bind(s)
	t.now.Bind(s)
	t.blended.Bind(s)
	t.joints = archetypes.NewRows[jointRow](s)
	t.frame, t.view = archetypes.ReadResource[core.Frame](s), archetypes.ReadResource[render.View](s)
}

func draw(s Settings, t *tracer) {
	if !s.On {
		return
	}
	// A body that has just left the view is still shown on its way out.
	bounds := t.view.Bounds()
	bounds = bounds.Grow(bounds.Size().Scale(1.0 / 16))

	t.bodies = t.bodies[:0]
	t.space.Pieces(bounds, physics.Filter{Sensors: true}, func(p physics.Piece) bool {
		if p.Kind != physics.Static {
			t.bodies = append(t.bodies, p.Body)
		}
		if s.Colliders {
			t.drawPiece(&p)
		}
		return true
	})
	slices.Sort(t.bodies)
	t.bodies = slices.Compact(t.bodies)
	if s.Joints {
		t.drawJoints(bounds)
	}
	if s.Centers {
		t.drawCenters()
	}
	if s.Contacts {
		t.drawContacts()
	}
}

// A lag takes a point of a body from where the last step left it to where this frame shows it.
type lag struct{ from, to, turn geom.Vec2 }

func (t *tracer) lagOf(body archetypes.Entity) lag {
	l := lag{turn: geom.Vec2{X: 1}}
	if t.frame.Blend < 1 {
		now, _ := t.now.Of(body)
		shown, _ := t.blended.Of(body)
		l = lag{now.Position, shown.Position, l.turn.Rotate(shown.Angle - now.Angle)}
	}
	return l
}

func (l lag) rotate(v geom.Vec2) geom.Vec2 { return l.turn.Scale(v.X).Add(l.turn.Perp().Scale(v.Y)) }

func (l lag) apply(point geom.Vec2) geom.Vec2 { return l.to.Add(l.rotate(point.Sub(l.from))) }

func colorOf(p *physics.Piece) render.Color {
	switch {
	case p.Sensor:
		return render.RGB(255, 220, 60)
	case p.Kind == physics.Static:
		return render.RGB(90, 230, 120)
	case p.Kind == physics.Kinematic:
		return render.RGB(90, 160, 255)
	case p.Asleep:
		return render.RGB(160, 165, 180)
	default:
		return render.RGB(255, 130, 200)
	}
}

func (t *tracer) drawPiece(p *physics.Piece) {
	l, points, color := t.lagOf(p.Body), p.Points[:p.Count], colorOf(p)
	for i := range points {
		points[i] = l.apply(points[i])
	}
	style := gizmos.Style{Color: color, Fill: color.WithAlpha(0.2), Width: 2}
	switch {
	case p.Count == 1:
		t.pen.Circle(points[0], p.Radius, style)
		// The spoke shows it turning.
		t.pen.Line(points[0], points[0].Add(l.turn.Rotate(p.Angle).Scale(p.Radius)), style)
	case p.Count == 2:
		t.pen.Capsule(points[0], points[1], p.Radius, style)
	case p.Radius > 0:
		t.pen.Polygon(t.rounded(points, p.Radius), style)
	case isRectangle(points):
		// As a box it is one shape, and as a polygon eight.
		along := points[1].Sub(points[0])
		t.pen.Box(points[0].Lerp(points[2], 0.5), geom.Vec2{X: along.Length(), Y: points[2].Sub(points[1]).Length()}, along.Angle(), style)
	default:
		t.pen.Polygon(points, style)
	}
}

// isRectangle reports whether there are four corners, whose diagonals are as long as each other and share their middle.
func isRectangle(p []geom.Vec2) bool {
	if len(p) != 4 {
		return false
	}
	first, second := p[2].Sub(p[0]).Length(), p[3].Sub(p[1]).Length()
	return fmath.Abs(first-second)+p[0].Sub(p[1]).Add(p[2].Sub(p[3])).Length() < first/1000
}

// rounded returns the outline of a polygon that is padded by a radius.
func (t *tracer) rounded(points []geom.Vec2, radius float32) []geom.Vec2 {
	const steps = 4
	t.outline = t.outline[:0]
	for i, corner := range points {
		in, out := corner.Sub(points[(i+len(points)-1)%len(points)]), points[(i+1)%len(points)].Sub(corner)
		outwards, turn := in.Normalize().Perp().Scale(-radius), fmath.Atan2(in.Cross(out), in.Dot(out))
		for step := range steps + 1 {
			t.outline = append(t.outline, corner.Add(outwards.Rotate(turn*float32(step)/steps)))
		}
	}
	return t.outline
}

func (t *tracer) drawJoints(bounds geom.Rect) {
	color := render.RGB(60, 230, 240)
	for row := range t.joints.All() {
		info, ok := t.space.Joint(row.Entity)
		if !ok {
			continue
		}
		var path [4]geom.Vec2
		path[0], path[1] = t.arm(row.Joint.A, info.PointA)
		path[3], path[2] = t.arm(cmp.Or(row.Joint.B, row.Entity), info.PointB)
		if geom.Bounds(path[:]).Overlaps(bounds) {
			t.pen.Polyline(path[:], gizmos.Style{Color: color})
			t.pen.Point(path[1], gizmos.Style{Color: color, Width: 6})
			t.pen.Point(path[2], gizmos.Style{Color: color, Width: 6})
		}
	}
}

// arm returns a body's centre and its anchor, as they are shown. One that nothing moves has only the anchor.
func (t *tracer) arm(body archetypes.Entity, anchor geom.Vec2) (from, to geom.Vec2) {
	info, _ := t.space.Body(body)
	l := t.lagOf(info.Body)
	if info.Mass == 0 {
		info.Center = anchor
	}
	return l.apply(info.Center), l.apply(anchor)
}

func (t *tracer) drawCenters() {
	for _, body := range t.bodies {
		if info, _ := t.space.Body(body); info.Mass > 0 {
			t.pen.Point(t.lagOf(body).apply(info.Center), gizmos.Style{Width: 4})
		}
	}
}

func (t *tracer) drawContacts() {
	const normalPixels = 10
	color := render.RGB(255, 70, 50)
	for _, body := range t.bodies {
		l := t.lagOf(body)
		t.contacts = t.space.Touching(t.contacts[:0], body)
		for _, c := range t.contacts {
			// Of two bodies in view, the first draws their contact.
			if _, listed := slices.BinarySearch(t.bodies, c.BodyB); c.Sensor || listed && c.BodyB < body {
				continue
			}
			at := l.apply(c.Point)
			t.pen.Line(at, at.Sub(c.Normal.Scale(normalPixels/t.view.PixelsPerUnit)), gizmos.Style{Color: color})
			t.pen.Point(at, gizmos.Style{Color: color})
		}
	}
}
