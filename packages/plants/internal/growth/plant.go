package growth

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

// MaxQuads is the most quads in the wood of any plant, and in its foliage.
const MaxQuads = 4096

// A Plant is the shape of one grown plant, in metres, with its foot at the origin.
type Plant struct {
	// Wood is solid, and seen from outside. Foliage is cut from the [Sheet], and seen from both sides.
	Wood, Foliage Part
	// Bounds holds every corner.
	Bounds geom3.Box
}

// A Part is quads in order of importance, so that each level of detail is the start of the list.
type Part struct {
	Quads []Quad
	// Least is how many the lowest level keeps.
	Least int
}

// At returns the quads of a level of detail, from 0 to 1.
// Sprays of leaves cover as much as before if they are enlarged about their middles as they get fewer.
func (p Part) At(detail float32) []Quad {
	return p.Quads[:p.Least+int(within(detail, 0, 1)*float32(len(p.Quads)-p.Least))]
}

// A Quad is two triangles, which are counter-clockwise as the corners 0, 1, 2 and 2, 1, 3.
type Quad struct {
	Corners [4]Corner
	Color   core.Color
	Organ   Organ
}

// An Organ is what a quad shows.
type Organ uint8

// The organs. A Spray stands alone, and a Strip is joined to its neighbours, as in a frond.
const (
	Stem Organ = iota
	Spray
	Strip
	Bloom
	Berry
)

// A Corner is a vertex.
type Corner struct {
	Position geom3.Vec3
	// Normal is, for foliage, the way in which the crown is open, more than that of the quad.
	Normal geom3.Vec3
	// UV is a place on the [Sheet]. On wood it is turns around the stem, and girths along it.
	UV geom.Vec2
	// Open is how much of the sky is seen from here, from 0 to 1.
	Open float32
}

// Face returns the way that the first triangle faces.
func (q *Quad) Face() geom3.Vec3 {
	first := q.Corners[0].Position
	return q.Corners[1].Position.Sub(first).Cross(q.Corners[2].Position.Sub(first)).Normalize()
}

// Middle returns the mean of the corners.
func (q *Quad) Middle() (sum geom3.Vec3) {
	for _, c := range q.Corners {
		sum = sum.Add(c.Position.Scale(0.25))
	}
	return sum
}
