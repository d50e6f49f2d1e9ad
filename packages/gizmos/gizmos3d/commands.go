package gizmos3d

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
)

// A callerPen draws on the one sheet of all the commands.
type callerPen struct{ Pen }

// Bind implements [archetypes.Binder].
func (p *callerPen) Bind(s *archetypes.Scope) { p.nib = sheets.CallersNib[mark](s, "gizmos3d") }

type lineArgs struct {
	From geom3.Point `doc:"Where it starts."`
	To   geom3.Point `doc:"Where it ends."`
	Style
}

type pathArgs struct {
	Points []geom3.Point `doc:"Its corners, in order."`
	Style
}

type pointArgs struct {
	At geom3.Point `doc:"Its middle."`
	Style
}

type sphereArgs struct {
	pointArgs
	Radius float32 `weft:"min=0" doc:"In metres."`
}

type circleArgs struct {
	sphereArgs
	Axis geom3.Vec3 `doc:"What it goes round. Zero is upwards."`
}

type turnedArgs struct {
	pointArgs
	Rotation geom3.Quat `doc:"How it is turned."`
}

type boxArgs struct {
	turnedArgs
	Size geom3.Vec3 `doc:"Its length along each of its axes, in metres."`
}

type axesArgs struct {
	turnedArgs
	Length float32 `weft:"min=0" doc:"Of each arrow, in metres."`
}

type gridArgs struct {
	turnedArgs
	Cell  float32 `weft:"min=0" doc:"The side of a cell, in metres."`
	Cells int     `weft:"min=0,max=1024" doc:"How many there are each way."`
}

func registerCommands(r *core.Registrar) {
	r.Command("line", "Draws a line in space.", func(a lineArgs, p *callerPen) { p.Line(a.From, a.To, a.Style) })
	r.Command("arrow", "Draws a line with a head.", func(a lineArgs, p *callerPen) { p.Arrow(a.From, a.To, a.Style) })
	r.Command("point", "Draws a dot.", func(a pointArgs, p *callerPen) { p.Point(a.At, a.Style) })
	r.Command("polyline", "Draws a line through points.", func(a pathArgs, p *callerPen) { p.Polyline(a.Points, a.Style) })
	r.Command("box", "Draws the edges of a box.", func(a boxArgs, p *callerPen) { p.Box(a.At, a.Size, a.Rotation, a.Style) })
	r.Command("circle", "Draws a circle about an axis.", func(a circleArgs, p *callerPen) { p.Circle(a.At, a.Axis, a.Radius, a.Style) })
	r.Command("sphere", "Draws a sphere's outline and three circles.", func(a sphereArgs, p *callerPen) { p.Sphere(a.At, a.Radius, a.Style) })
	r.Command("axes", "Draws three arrows: X red, Y green and Z blue.", func(a axesArgs, p *callerPen) { p.Axes(a.At, a.Rotation, a.Length, a.Style) })
	r.Command("grid", "Draws a square grid.", func(a gridArgs, p *callerPen) { p.Grid(a.At, a.Rotation, a.Cell, a.Cells, a.Style) })
}
