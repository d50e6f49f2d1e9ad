package gizmos

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
)

// A callerPen draws on the one sheet of all the commands.
type callerPen struct{ Pen }

// Bind implements [archetypes.Binder].
func (p *callerPen) Bind(s *archetypes.Scope) { p.nib = sheets.CallersNib[mark](s, "gizmos") }

type lineArgs struct {
	From geom.Vec2 `doc:"Where it starts."`
	To   geom.Vec2 `doc:"Where it ends."`
	Style
}

type capsuleArgs struct {
	lineArgs
	Radius float32 `weft:"min=0" doc:"In units."`
}

type pointArgs struct {
	At geom.Vec2 `doc:"Its middle."`
	Style
}

type circleArgs struct {
	pointArgs
	Radius float32 `weft:"min=0" doc:"In units."`
}

type boxArgs struct {
	pointArgs
	Size  geom.Vec2 `doc:"Its width and height, in units."`
	Angle float32   `doc:"Radians, counter-clockwise."`
}

type pathArgs struct {
	Points []geom.Vec2 `doc:"Its corners, in order."`
	Style
}

func registerCommands(r *core.Registrar) {
	r.Command("line", "Draws a line.", func(a lineArgs, p *callerPen) { p.Line(a.From, a.To, a.Style) })
	r.Command("arrow", "Draws a line with a head.", func(a lineArgs, p *callerPen) { p.Arrow(a.From, a.To, a.Style) })
	r.Command("point", "Draws a dot.", func(a pointArgs, p *callerPen) { p.Point(a.At, a.Style) })
	r.Command("polyline", "Draws a line through points.", func(a pathArgs, p *callerPen) { p.Polyline(a.Points, a.Style) })
	r.Command("polygon", "Draws a closed outline, which must be convex to be filled.", func(a pathArgs, p *callerPen) { p.Polygon(a.Points, a.Style) })
	r.Command("circle", "Draws a circle.", func(a circleArgs, p *callerPen) { p.Circle(a.At, a.Radius, a.Style) })
	r.Command("capsule", "Draws all that is within a radius of a line.", func(a capsuleArgs, p *callerPen) { p.Capsule(a.From, a.To, a.Radius, a.Style) })
	r.Command("box", "Draws a rectangle, which can be turned.", func(a boxArgs, p *callerPen) { p.Box(a.At, a.Size, a.Angle, a.Style) })
}
