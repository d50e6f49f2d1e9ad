package gizmos

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// A form says what a mark's three vectors are. The shader has the same numbers.
type form uint32

const (
	capsule form = iota // its two ends
	arrow               // its tail and its tip
	box                 // its centre, its X axis and half its size
	wedge               // the ends of a polygon's side, and the polygon's middle
)

// A mark is one shape. In its entry, it is one instance of the draw.
type mark struct {
	a, b, c       geom.Vec2
	radius, width float32
	color, fill   core.Color
	form          form
}

const entryBytes = 80
