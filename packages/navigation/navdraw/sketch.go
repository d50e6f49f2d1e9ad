package navdraw

import (
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// mostArrows is about how many a field is drawn with, however many cells are in view.
const mostArrows = 2500

// A sketch is the parameter that holds what drawing needs.
type sketch struct {
	pen     gizmos.Pen
	blended transform.Blended
	agents  *archetypes.Rows[agentRow]
	view    *render.View
	grid    *navigation.Grid
	graph   *navigation.Graph
	fields  *navigation.Fields
	goals   []geom.Vec2
	// editing is set while paths are all that shows of where agents will go.
	editing bool
}

type agentRow struct {
	Entity archetypes.Entity
	Agent  *navigation.Agent `weft:"read"`
	Route  *navigation.Route `weft:"read"`
}

// Bind implements [archetypes.Binder].
func (s *sketch) Bind(scope *archetypes.Scope) {
	s.pen.Bind(scope)
	s.blended.Bind(scope)
	s.agents, s.view = archetypes.NewRows[agentRow](scope), archetypes.ReadResource[render.View](scope)
	s.grid, s.graph = archetypes.ReadResource[navigation.Grid](scope), archetypes.ReadResource[navigation.Graph](scope)
	s.fields = archetypes.ReadResource[navigation.Fields](scope)
}

func draw(show Settings, s *sketch) {
	if !show.On {
		return
	}
	seen := s.view.Bounds()
	if show.Grid {
		s.drawCells(seen)
	}
	if show.Field {
		s.drawField(seen)
	}
	if show.Graph {
		s.drawGraph(seen)
	}
	for a := range s.agents.All() {
		pose, _ := s.blended.Of(a.Entity)
		at, color := pose.Position, colorOf(a)
		if from := at; show.Paths {
			style := gizmos.Style{Color: faded(color, 0.35)}
			if s.editing {
				style = gizmos.Style{Color: color, Width: 2}
			}
			for _, to := range a.Route.Ahead() {
				s.line(seen, from, to, style)
				from = to
			}
		}
		radius := a.Agent.Radius
		if radius == 0 {
			radius = 8
		}
		if show.Agents && seen.Grow(geom.Vec2{X: radius, Y: radius}).Contains(at) {
			s.pen.Circle(at, radius, gizmos.Style{Color: color, Fill: faded(color, 0.4)})
			if heading := a.Route.Velocity.Normalize(); heading != (geom.Vec2{}) {
				s.pen.Line(at, at.Add(heading.Scale(radius)), gizmos.Style{})
			}
		}
	}
}

func faded(c render.Color, alpha float32) render.Color {
	c.A = alpha
	return c
}

func colorOf(a agentRow) render.Color {
	switch a.Route.Status {
	case navigation.Planning:
		return render.RGB(240, 220, 80)
	case navigation.Arrived:
		return render.RGB(100, 220, 120)
	case navigation.Stranded:
		return render.RGB(240, 70, 70)
	case navigation.Moving:
		palette := [...]render.Color{render.RGB(80, 170, 255), render.RGB(255, 150, 60), render.RGB(210, 130, 255), render.RGB(70, 220, 220)}
		key := uint64(a.Agent.Target)
		if key == 0 {
			key = uint64(math.Float32bits(a.Agent.Goal.X))<<32 | uint64(math.Float32bits(a.Agent.Goal.Y))
		}
		return palette[key*0x9e3779b97f4a7c15>>62]
	}
	return render.RGB(170, 170, 170)
}

func (s *sketch) line(seen geom.Rect, from, to geom.Vec2, style gizmos.Style) {
	if seen.Overlaps(geom.Bounds([]geom.Vec2{from, to})) {
		s.pen.Line(from, to, style)
	}
}

// cellsIn returns the range of cells that covers an area, with both ends.
func (s *sketch) cellsIn(area geom.Rect) (left, bottom, right, top int) {
	left, bottom, right, top = math.MaxInt, math.MaxInt, -1, -1
	for _, corner := range [...]geom.Vec2{area.Min, area.Max, {X: area.Min.X, Y: area.Max.Y}, {X: area.Max.X, Y: area.Min.Y}} {
		x, y := s.grid.Cell(corner)
		left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
	}
	l := s.grid.Layout()
	return max(left, 0), max(bottom, 0), min(right, l.Width-1), min(top, l.Height-1)
}

func (s *sketch) drawCells(seen geom.Rect) {
	l := s.grid.Layout()
	u, v := l.StepX.Scale(0.5), l.StepY.Scale(0.5)
	left, bottom, right, top := s.cellsIn(seen)
	for y := bottom; y <= top; y++ {
		for x := left; x <= right; x++ {
			cost, first := s.grid.Cost(x, y), s.grid.Center(x, y).Sub(u)
			for x < right && s.grid.Cost(x+1, y) == cost {
				x++
			}
			last, fill := s.grid.Center(x, y).Add(u), faded(render.RGB(200, 140, 60), min(0.05+0.02*float32(cost), 0.6))
			if cost == navigation.Blocked {
				fill = render.RGB(90, 96, 112)
			}
			if cost != 1 {
				s.pen.Polygon([]geom.Vec2{first.Sub(v), last.Sub(v), last.Add(v), first.Add(v)}, gizmos.Style{Fill: fill})
			}
		}
	}
}

func (s *sketch) drawField(seen geom.Rect) {
	if s.goals = s.fields.Goals(s.goals[:0], s.grid); len(s.goals) == 0 {
		return
	}
	left, bottom, right, top := s.cellsIn(seen)
	every := 1 + int(math.Sqrt(float64(max(right-left, 0)*max(top-bottom, 0))/mostArrows))
	length := s.grid.Layout().StepX.Length() * 0.25 * float32(every)
	for y := bottom - bottom%every; y <= top; y += every {
		for x := left - left%every; x <= right; x += every {
			at := s.grid.Center(x, y)
			if half := s.fields.Direction(s.grid, s.goals[0], at).Scale(length); half != (geom.Vec2{}) {
				s.pen.Arrow(at.Sub(half), at.Add(half), gizmos.Style{Color: faded(render.RGB(160, 190, 220), 0.15)})
			}
		}
	}
}

func (s *sketch) drawGraph(seen geom.Rect) {
	nodes, edges, walls := s.graph.Parts()
	for _, w := range walls {
		if style := (gizmos.Style{Color: render.RGB(200, 205, 220), Width: 2}); w.Radius == 0 {
			s.line(seen, w.From, w.To, style)
		} else if seen.Grow(geom.Vec2{X: w.Radius, Y: w.Radius}).Overlaps(geom.Bounds([]geom.Vec2{w.From, w.To})) {
			s.pen.Capsule(w.From, w.To, w.Radius, style)
		}
	}
	teal := render.RGB(70, 200, 180)
	for _, e := range edges {
		style := gizmos.Style{Color: faded(teal, 0.2)}
		if e.Closed {
			style.Color = render.RGB(240, 70, 70)
		}
		if from, to := nodes[e.From], nodes[e.To]; e.OneWay && seen.Contains(to) {
			s.pen.Arrow(from, to, style)
		} else {
			s.line(seen, from, to, style)
		}
	}
	for _, p := range nodes {
		if seen.Contains(p) {
			s.pen.Point(p, gizmos.Style{Color: teal, Width: 3})
		}
	}
}
