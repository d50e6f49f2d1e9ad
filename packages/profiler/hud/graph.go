package hud

import (
	"time"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/render"
)

const (
	graphTop, graphBottom = 54, 134
	barWidth              = 2
	barCount              = (right - left) / barWidth
	// budget is a frame at 60 Hz. Its line is at two thirds of the graph's height.
	budget   = time.Second / 60
	graphMax = budget * 3 / 2
)

func cpuColor() render.Color  { return render.RGB(92, 176, 214) }
func gpuColor() render.Color  { return render.RGB(236, 190, 104) }
func lateColor() render.Color { return render.RGB(238, 102, 112) }

func level(took time.Duration) float32 {
	return graphBottom - (graphBottom-graphTop)*min(float32(took)/float32(graphMax), 1)
}

// drawBars makes a mesh of the graph and the rules between the sections. It always has as many vertices, so it is changed in place.
func drawBars(m *shapes.Mesh, times []time.Duration) {
	m.Positions, m.Colors = m.Positions[:0], m.Colors[:0]
	box := func(x0, y0, x1, y1 float32, c render.Color) {
		m.Positions = append(m.Positions, geom.Vec2{X: x0, Y: -y0}, geom.Vec2{X: x1, Y: -y0}, geom.Vec2{X: x0, Y: -y1},
			geom.Vec2{X: x0, Y: -y1}, geom.Vec2{X: x1, Y: -y0}, geom.Vec2{X: x1, Y: -y1})
		m.Colors = append(m.Colors, c, c, c, c, c, c)
	}
	box(left, graphTop, right, graphBottom, render.RGB(12, 14, 20))
	times = newest(times, barCount)
	for age := range barCount {
		took, color := time.Duration(0), cpuColor()
		if age < len(times) {
			took = times[len(times)-1-age]
		}
		if took > budget {
			color = lateColor()
		}
		x := float32(right - age*barWidth)
		box(x-barWidth, level(took), x, graphBottom, color)
	}
	line := float32(int(level(budget)))
	box(left, line, right, line+1, render.RGB(96, 104, 124))
	for _, y := range [...]float32{systemsTop, passesTop, workTop} {
		box(left, y, right, y+1, render.RGB(42, 47, 61))
	}
}

// drawLine leaves out the frames that the GPU has not reported.
func drawLine(l *shapes.Line, times []time.Duration) {
	if l.Points == nil {
		l.Points = make([]geom.Vec2, 0, barCount)
	}
	l.Points, times = l.Points[:0], newest(times, barCount)
	for i, took := range times {
		if took > 0 {
			l.Points = append(l.Points, geom.Vec2{X: right - barWidth*(float32(len(times)-i)-0.5), Y: -level(took)})
		}
	}
}
