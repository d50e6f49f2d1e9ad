package particles

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

// A look is the ParticleLook of draw.wgsl.
type look struct {
	params               [16]float32
	tint                 [4]float32
	origin, axisX, axisY geom.Vec2
	size, angle, spin    sim.Span
	curves               [4]uint32

	grid, frames   uint32
	frameRate      float32
	flags          uint32
	cell           geom.Vec2
	scale, stretch float32
	back, tick     float32
	table, mask    uint32
}

// These match the constants of draw.wgsl.
const (
	flagDot = 1 << iota
	flagAligned
	flagRandomFrame
	flagWeather
	flagInterface
	flagNearest
)

func flagIf(set bool, flag uint32) uint32 {
	if set {
		return flag
	}
	return 0
}

func (s *stream) look(pose transform.Pose, image *gpu.Texture) look {
	r := s.recipe
	columns, rows := max(r.Sheet.Columns, 1), max(r.Sheet.Rows, 1)
	width, height := image.Size()
	l := look{
		tint: brightened(s.emitter.Tint, r.Intensity), axisX: geom.Vec2{X: 1}, axisY: geom.Vec2{Y: 1},
		size: r.size, angle: r.Angle.span(), spin: r.Spin.span(), curves: r.curves,
		grid: uint32(columns | rows<<16), frames: uint32(columns * rows), frameRate: r.Sheet.Rate,
		flags: flagIf(r.Align || r.Stretch > 0, flagAligned) | flagIf(r.Sheet.Random, flagRandomFrame) |
			flagIf(r.Shape == View, flagWeather) | flagIf(r.Filter == sprite.Nearest, flagNearest),
		cell:  geom.Vec2{X: float32(width) / float32(columns), Y: float32(height) / float32(rows)},
		scale: fmath.Sqrt(fmath.Abs(pose.Scale.X * pose.Scale.Y)), stretch: r.Stretch, tick: r.motion.Tick, mask: math.MaxUint32,
	}
	if r.Sheet.Frames > 0 {
		l.frames = uint32(r.Sheet.Frames)
	}
	if r.Image == 0 {
		l.flags, l.cell = l.flags|flagDot, geom.Vec2{X: 1, Y: 1}
	}
	if r.Space == Local {
		axis := l.axisX.Rotate(pose.Angle)
		l.origin, l.axisX, l.axisY = pose.Position, axis.Scale(pose.Scale.X), axis.Perp().Scale(pose.Scale.Y)
	}
	return l
}

// cover returns a rectangle of the world that holds particles whose positions are within bounds, and which went
// no further than moved in the last tick.
func (l *look) cover(bounds geom.Rect, moved, swell float32) geom.Rect {
	center, half := bounds.Center(), bounds.Size().Scale(0.5)
	longest := max(l.axisX.Length(), l.axisY.Length())
	reach := l.size.Max*swell*l.scale*max(1, l.cell.Y/l.cell.X) + moved*longest*(1+l.stretch/l.tick)
	center = l.origin.Add(l.axisX.Scale(center.X)).Add(l.axisY.Scale(center.Y))
	return geom.Rect{Min: center, Max: center}.Grow(geom.Vec2{
		X: fmath.Abs(l.axisX.X)*half.X + fmath.Abs(l.axisY.X)*half.Y + reach,
		Y: fmath.Abs(l.axisX.Y)*half.X + fmath.Abs(l.axisY.Y)*half.Y + reach,
	})
}
