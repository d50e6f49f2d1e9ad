package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/outline"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// A Shape is the form of a [Collider].
type Shape uint8

const (
	// Box is Width by Height, with its corners rounded by Radius.
	Box Shape = iota
	// Circle has a Radius.
	Circle
	// Capsule is Width by Height, with its shorter sides round. With no Width, it stands upright and has a Radius.
	Capsule
	// Segment is a level line, Width long.
	Segment
	// Polygon fills an [Outline], which can be concave but must not cross itself. Radius pads it.
	Polygon
	// Chain follows an [Outline]. It is solid from both sides, and bodies slide over its joins without a bump.
	Chain
	// Loop is a chain that closes.
	Loop
	// Link is part of a longer chain. Its first and last points only say how other colliders go on from its ends, so bodies
	// slide from one to the next without a bump.
	Link
)

// Names returns each shape's name in files and scripts.
func (Shape) Names() []string {
	return []string{"box", "circle", "capsule", "segment", "polygon", "chain", "loop", "link"}
}

// Collider is a solid shape, or a sensor, at its entity's transform, scale included. It is part of its entity's [Body], or else of
// the nearest above it, so a body has as many as it has children. With no body it is static. A size of zero is 0.32 metres,
// which is the 32 units of a plain sprite.
type Collider struct {
	Shape    Shape     `doc:"Its form."`
	Width    float32   `weft:"min=0" doc:"Of a box, capsule or segment, in units."`
	Height   float32   `weft:"min=0" doc:"Of a box or capsule, in units."`
	Radius   float32   `weft:"min=0" doc:"Of a circle, of a capsule with no width, or of the corners of a box or polygon."`
	Offset   geom.Vec2 `doc:"Where its middle is, from the entity's position."`
	Angle    float32   `doc:"How it is turned about that, in radians."`
	Density  float32   `weft:"min=0" doc:"Kilograms in a square metre. Zero means 1."`
	Friction float32   `weft:"min=0" doc:"0 is ice, and about 1 rubber. Two colliders rub with the square root of the product of theirs."`
	Bounce   float32   `weft:"min=0,max=1" doc:"The part of its speed that a body leaves with. The higher of two counts."`
	Belt     float32   `doc:"How fast its surface runs, clockwise, like a conveyor's."`
	Layers   uint32    `doc:"A bit for each layer that it is on. Zero means 1."`
	Mask     uint32    `doc:"A bit for each layer that it meets. Zero means all. Two colliders meet only if each has the other in its mask."`
	Sensor   bool      `doc:"Reports what overlaps it, and stops nothing."`
	OneWay   bool      `doc:"Holds only what comes from above, as the collider is turned."`
}

// Outline holds the points of a [Collider] that is a [Polygon], a [Chain], a [Loop] or a [Link].
type Outline struct {
	Points []geom.Vec2 `doc:"From the collider's middle, in either order."`
}

// These are in metres.
const (
	defaultSize  = 0.32
	smallestSize = 0.001
	largestSize  = 1e5
)

func (c *Collider) check(metre float32) error {
	far := float32(largestSize * metre)
	return checkBounds(
		bounded{"shape", float32(c.Shape), 0, float32(Link)}, bounded{"width", c.Width, 0, far}, bounded{"height", c.Height, 0, far},
		bounded{"radius", c.Radius, 0, far}, bounded{"offset.x", c.Offset.X, -far, far}, bounded{"offset.y", c.Offset.Y, -far, far},
		bounded{"angle", c.Angle, -largest, largest}, bounded{"density", cmp.Or(c.Density, 1), 1e-6, 1e6},
		bounded{"friction", c.Friction, 0, 1e6}, bounded{"bounce", c.Bounce, 0, 1}, bounded{"belt", c.Belt, -far, far},
	)
}

// A mould turns a collider into pieces in its body's frame.
type mould struct {
	*Collider
	// pose is that of the collider's entity.
	pose  transform.Pose
	metre float32
}

func (m *mould) surface(tag uint64) solver.Surface {
	s := solver.Surface{
		Tag: tag, Layers: cmp.Or(m.Layers, 1), Mask: cmp.Or(m.Mask, math.MaxUint32), Sensor: m.Sensor,
		Density: cmp.Or(m.Density, 1), Friction: m.Friction, Bounce: m.Bounce, Belt: m.Belt,
	}
	if m.OneWay {
		s.Up = geom.Vec2{Y: 1}.Rotate(m.Angle).Mul(geom.Vec2{X: 1 / m.pose.Scale.X, Y: 1 / m.pose.Scale.Y}).Rotate(m.pose.Angle).Normalize()
	}
	return s
}

func (m *mould) place(p geom.Vec2) geom.Vec2 {
	if m.Angle != 0 {
		p = p.Rotate(m.Angle)
	}
	return m.pose.Apply(p.Add(m.Offset))
}

// round scales a radius. Nothing can be an ellipse, so it takes the smaller of the two scales.
func (m *mould) round(radius float32) float32 {
	return float32(radius * min(fmath.Abs(m.pose.Scale.X), fmath.Abs(m.pose.Scale.Y)))
}

// hull returns a shape that needs no outline.
func (m *mould) hull() (convex.Hull, error) {
	size, radius := float32(defaultSize*m.metre), m.Radius
	width, height := cmp.Or(m.Width, size), cmp.Or(m.Height, size)
	switch m.Shape {
	case Circle:
		width = cmp.Or(2*radius, m.Width, m.Height, size)
		height, radius = width, width/2
	case Capsule:
		if m.Width == 0 {
			width = cmp.Or(2*radius, height/2)
		}
		radius = min(width, height) / 2
	case Segment:
		height = 2 * radius
		width += height
	}
	radius = min(radius, width/2, height/2)
	x, y := float32(width/2)-radius, float32(height/2)-radius
	var room [4]geom.Vec2
	corners, least := room[:0], float32(smallestSize*m.metre)
	for _, corner := range [...]geom.Vec2{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}} {
		corners = append(corners, m.place(corner))
	}
	// A core with no width or no height is a segment, and with neither a point.
	flat, narrow := corners[3].Sub(corners[0]).Length() < least/2, corners[1].Sub(corners[0]).Length() < least/2
	if flat && narrow {
		corners = append(corners[:0], m.place(geom.Vec2{}))
	} else if flat || narrow {
		corners[1], corners = corners[2], corners[:2]
	}
	if radius = m.round(radius); radius < least/2 && (len(corners) == 1 || len(corners) == 2 && m.Shape != Segment) {
		return convex.Hull{}, fmt.Errorf("with its scale, it is under %v units across, which is too small", least)
	}
	return convex.New(radius, corners...), m.checkReach(corners, radius)
}

func (m *mould) checkReach(points []geom.Vec2, radius float32) error {
	for _, p := range points {
		if far := float32(largestSize * m.metre); !(max(fmath.Abs(p.X), fmath.Abs(p.Y), radius) <= far) {
			return fmt.Errorf("with its scale, it reaches (%v, %v); every point must be a number within %v units of its body", p.X, p.Y, far)
		}
	}
	return nil
}

// appendPieces adds nothing if it fails.
func (m *mould) appendPieces(pieces []solver.Piece, points []geom.Vec2) ([]solver.Piece, error) {
	if err := m.check(m.metre); err != nil {
		return pieces, err
	}
	if m.Shape < Polygon {
		hull, err := m.hull()
		if err != nil {
			return pieces, err
		}
		return append(pieces, solver.Piece{Hull: hull}), nil
	}
	if len(points) == 0 {
		return pieces, errors.New("a " + m.Shape.Names()[m.Shape] + " needs a physics.Outline with its points")
	} else if len(points) > outline.MaxChain {
		return pieces, fmt.Errorf("its outline has %d points, and can have at most %d", len(points), outline.MaxChain)
	}
	placed := make([]geom.Vec2, len(points))
	for i, p := range points {
		placed[i] = m.place(p)
	}
	if err := m.checkReach(placed, m.round(m.Radius)); err != nil {
		return pieces, err
	}
	if m.Shape == Link {
		return m.appendLink(pieces, placed)
	} else if m.Shape != Polygon {
		return m.appendChain(pieces, placed)
	}
	parts, err := outline.Convex(placed, convex.MaxPoints, float32(smallestSize*m.metre))
	for _, part := range parts {
		pieces = append(pieces, solver.Piece{Hull: convex.New(m.round(m.Radius), part...)})
	}
	return pieces, err
}

func (m *mould) appendLink(pieces []solver.Piece, points []geom.Vec2) ([]solver.Piece, error) {
	start, last := len(pieces), len(points)-1
	if last < 3 {
		return pieces, errors.New("its outline has too few points: a link needs four")
	}
	// A link that is too short to hold anything is no mistake: its neighbours meet.
	if pieces, _ = m.appendChain(pieces, points[1:last]); len(pieces) > start {
		pieces[start].Neighbours[0] = points[0].Sub(points[1]).Normalize()
		pieces[len(pieces)-1].Neighbours[1] = points[last].Sub(points[last-1]).Normalize()
	}
	return pieces, nil
}

func (m *mould) appendChain(pieces []solver.Piece, points []geom.Vec2) ([]solver.Piece, error) {
	loop, tolerance := m.Shape == Loop, float32(solver.Slop*m.metre)
	// A chain that ends where it began is a loop too.
	loop = loop || len(points) > 3 && points[0].Sub(points[len(points)-1]).Length() <= tolerance
	points = outline.Distinct(points, loop, tolerance)
	count := len(points)
	if count < 2 || loop && count < 3 {
		return pieces, errors.New("its outline has too few points that differ: a chain needs two, and a loop three")
	}
	at := func(i int) geom.Vec2 { return points[(i+count)%count] }
	for i := 0; i < count-1 || loop && i < count; i++ {
		piece := solver.Piece{Hull: convex.New(m.round(m.Radius), at(i), at(i+1))}
		if loop || i > 0 {
			piece.Neighbours[0] = at(i - 1).Sub(at(i)).Normalize()
		}
		if loop || i+2 < count {
			piece.Neighbours[1] = at(i + 2).Sub(at(i + 1)).Normalize()
		}
		pieces = append(pieces, piece)
	}
	return pieces, nil
}
