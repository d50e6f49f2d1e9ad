package views

import (
	"cmp"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Letterbox makes its camera show the same part of the world in a window of any shape, with bars on the sides that are
// left over. It is drawn at the window's own resolution. The camera's Height, if it has one, counts in place of this one's.
type Letterbox struct {
	Width  float32      `weft:"min=0" doc:"The units across, before zoom; zero means 1,280."`
	Height float32      `weft:"min=0" doc:"The units from top to bottom, before zoom; zero means 720."`
	Bars   render.Color `doc:"The colour of the bars."`
}

// PixelPerfect draws its camera at a fixed resolution, with a pixel to the unit unless the camera says otherwise, and
// enlarges that by the largest whole number that fits. The camera moves by whole pixels. It wins over a [Letterbox].
type PixelPerfect struct {
	Width  int          `weft:"min=0,max=8192" doc:"In pixels; zero means 320."`
	Height int          `weft:"min=0,max=8192" doc:"In pixels; zero means 180."`
	Fill   bool         `doc:"Enlarges as far as fits, even by a fraction; only the edges of pixels are then soft."`
	Bars   render.Color `doc:"The colour of what is left over."`
}

func (l *Letterbox) view(camera render.Camera, pose transform.Pose, room geom.Rect) render.View {
	shape := geom.Vec2{X: cmp.Or(l.Width, 1280), Y: cmp.Or(l.Height, 720)}
	if !(shape.X > 0 && shape.Y > 0 && fmath.Finite(shape.X+shape.Y)) {
		shape = geom.Vec2{X: 1280, Y: 720}
	}
	area := centered(shape.Scale(fitting(shape, room)), room)
	camera.Height = cmp.Or(camera.Height, shape.Y)
	v := camera.View(pose, area.Size(), 1)
	v.Area = area
	return v
}

func (p *PixelPerfect) view(camera render.Camera, pose transform.Pose, room geom.Rect) render.View {
	size := geom.Vec2{X: float32(side(p.Width, 320)), Y: float32(side(p.Height, 180))}
	scale := fitting(size, room)
	if !p.Fill && scale >= 1 {
		scale = fmath.Floor(scale)
	}
	v := camera.View(pose, size, 1)
	v.Area, v.Crisp = centered(size.Scale(scale), room), true
	v.Center = Snapped(v)
	return v
}

// Snapped returns the nearest centre for a view at which its pixels lie on the world's grid.
func Snapped(v render.View) geom.Vec2 {
	// It is the view's corner that must lie there, and with an odd side that is half a pixel from where the centre does.
	half := v.Size.Scale(0.5)
	corner := v.Center.Scale(v.PixelsPerUnit).Sub(half)
	return geom.Vec2{X: round(corner.X), Y: round(corner.Y)}.Add(half).Scale(1 / v.PixelsPerUnit)
}

func side(given, otherwise int) int {
	if given <= 0 {
		return otherwise
	}
	return min(given, MaxSide)
}

func fitting(shape geom.Vec2, room geom.Rect) float32 {
	return min(room.Size().X/shape.X, room.Size().Y/shape.Y)
}

// centered returns whole pixels of a size in the middle of a room.
func centered(size geom.Vec2, room geom.Rect) geom.Rect {
	size = geom.Vec2{X: round(size.X), Y: round(size.Y)}
	spare := room.Size().Sub(size)
	corner := room.Min.Add(geom.Vec2{X: fmath.Floor(spare.X / 2), Y: fmath.Floor(spare.Y / 2)})
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}
