package light

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/packages/sprite"
)

// A Shape is the form of an [Occluder].
type Shape uint8

const (
	// Box is Width by Height.
	Box Shape = iota
	// Circle has a Radius, and counts as 32 edges.
	Circle
	// Outline closes its Points into a polygon, which can be concave but must not cross itself.
	Outline
	// Chain runs through its Points, and has no inside.
	Chain
	// Rim is part of an outline that other occluders complete. It runs through its Points with the inside on its left.
	Rim
)

// Names returns each shape's name in files and scripts.
func (Shape) Names() []string { return []string{"box", "circle", "outline", "chain", "rim"} }

// Occluder casts shadows, and darkens ambient light near it. It follows its entity's transform, scale included.
//
// Its own inside is lit, with the shadow behind it, unless it is Dark. Occluders that share a whole side, as tiles do, act as
// one shape. A light that is inside one is shut in.
type Occluder struct {
	Shape  Shape       `doc:"Its form."`
	Width  float32     `weft:"min=0,max=10000000" doc:"Of a box, in units. Zero means 32, as for a plain sprite."`
	Height float32     `weft:"min=0,max=10000000" doc:"Of a box, in units. Zero means 32."`
	Radius float32     `weft:"min=0,max=10000000" doc:"Of a circle. Zero means 16."`
	Points []geom.Vec2 `doc:"Of an outline or a chain, in either order; or of a rim."`
	Offset geom.Vec2   `doc:"Where its middle is, from the entity's position."`
	Dark   bool        `doc:"Puts its own inside in its shadow."`
	Off    bool        `doc:"Lets all light through."`
}

const circleSides = 32

// outline returns the occluder's points, from its middle, in room if it has none of its own.
func (o *Occluder) outline(room []geom.Vec2) ([]geom.Vec2, error) {
	switch o.Shape {
	case Box:
		x, y := cmp.Or(o.Width, sprite.DefaultSize)/2, cmp.Or(o.Height, sprite.DefaultSize)/2
		room = append(room, geom.Vec2{X: -x, Y: -y}, geom.Vec2{X: x, Y: -y}, geom.Vec2{X: x, Y: y}, geom.Vec2{X: -x, Y: y})
		return room, checkBounds(bound{"width", o.Width, far}, bound{"height", o.Height, far})
	case Circle:
		sin, cos := fmath.SinCos(fmath.Tau / circleSides)
		for p := (geom.Vec2{X: cmp.Or(o.Radius, sprite.DefaultSize/2)}); len(room) < circleSides; p = p.Scale(cos).Add(p.Perp().Scale(sin)) {
			room = append(room, p)
		}
		return room, checkBounds(bound{"radius", o.Radius, far})
	case Outline, Chain, Rim:
		if least := 2 + int(bit(o.Shape == Outline)); len(o.Points) < least {
			return nil, fmt.Errorf("it has %d points, and the shape %s needs %d", len(o.Points), o.Shape.Names()[o.Shape], least)
		}
		return o.Points, nil
	}
	return nil, fmt.Errorf("there is no shape %d", o.Shape)
}

// appendEdges appends copies of an edge, which go counter-clockwise round the occluder. It adds nothing if it fails.
func (o *Occluder) appendEdges(edges []field.Edge, f frame, edge field.Edge) ([]field.Edge, error) {
	var room [circleSides]geom.Vec2
	points, err := o.outline(room[:0])
	if err != nil {
		return edges, err
	}
	start, first := len(edges), points[len(points)-1]
	if o.Shape == Chain {
		first, points, edge.Flags = points[0], points[1:], edge.Flags|field.Open|field.TwoSided
	} else if o.Dark {
		edge.Flags |= field.TwoSided
	}
	if o.Shape == Rim {
		first, points = points[0], points[1:]
	}
	if start+len(points) > MaxEdges {
		return edges, errEdges
	}
	first = f.apply(first.Add(o.Offset))
	edge.A, err = first, checkPlace(first)
	var area float32
	for _, p := range points {
		edge.B = f.apply(p.Add(o.Offset))
		if err = cmp.Or(err, checkPlace(edge.B)); err != nil {
			return edges[:start], err
		}
		if edge.B.Sub(edge.A).LengthSquared() > tiny*tiny {
			edges, area = append(edges, edge), area+edge.A.Sub(first).Cross(edge.B.Sub(first))
			edge.A = edge.B
		}
	}
	if o.Shape == Rim {
		area = f.Scale.X * f.Scale.Y
	}
	for i := start; area < 0 && i < len(edges); i++ {
		edges[i].A, edges[i].B = edges[i].B, edges[i].A
	}
	return edges, nil
}
