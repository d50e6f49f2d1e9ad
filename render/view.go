package render

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/gpu"
)

// A View is one look at the world. The presentation resource of this type is the main camera's. It is set at the end of
// PreRender, so earlier systems see the last frame's.
type View struct {
	Center        geom.Vec2         `weft:"readonly" doc:"The point of the world in the middle of the view."`
	Angle         float32           `weft:"readonly" doc:"The camera's rotation, in radians."`
	PixelsPerUnit float32           `weft:"readonly" doc:"How many of the view's pixels long a unit is drawn."`
	Size          geom.Vec2         `weft:"readonly" doc:"The view's size, in its own pixels."`
	Area          geom.Rect         `weft:"readonly" doc:"The part of the picture that it is stretched over, in pixels from the top left."`
	Camera        archetypes.Entity `weft:"readonly" doc:"The camera, if there is one."`
	Layers        Layers            `weft:"readonly" doc:"The layers that it shows; none means all."`
	Background    Color             `weft:"readonly" doc:"What shows where nothing is drawn."`
	Crisp         bool              `weft:"readonly" doc:"Whether it is stretched without mixing its pixels."`
	// HDR draws the view in half floats, and runs the Effects stage for it. Set it in the Plan stage.
	HDR bool `weft:"-"`
	// Painted draws the queue over what the BeforeScene stage has drawn to Frame.Target, and not over the background.
	// Set it in the Plan stage.
	Painted bool `weft:"-"`
	// Output, if there is one, takes the view in place of the picture. Set it in the Plan stage.
	Output *gpu.Texture `weft:"-"`
}

// stretch returns the view's place in the picture, and how many of its own pixels there are to one of the picture's.
func (v View) stretch() (corner, ratio geom.Vec2) {
	area := v.Area.Size()
	if area.X <= 0 || area.Y <= 0 {
		return geom.Vec2{}, geom.Vec2{X: 1, Y: 1}
	}
	return v.Area.Min, geom.Vec2{X: v.Size.X / area.X, Y: v.Size.Y / area.Y}
}

// ToWorld returns the point of the world at a place in the picture, in pixels from its top left corner.
func (v View) ToWorld(pixel geom.Vec2) geom.Vec2 {
	corner, ratio := v.stretch()
	pixel = pixel.Sub(corner).Mul(ratio)
	offset := geom.Vec2{X: pixel.X - v.Size.X/2, Y: v.Size.Y/2 - pixel.Y}
	return v.Center.Add(offset.Scale(1 / v.PixelsPerUnit).Rotate(v.Angle))
}

// ToScreen is the inverse of [View.ToWorld].
func (v View) ToScreen(point geom.Vec2) geom.Vec2 {
	corner, ratio := v.stretch()
	pixel := v.ToPixel(point)
	return corner.Add(geom.Vec2{X: pixel.X / ratio.X, Y: pixel.Y / ratio.Y})
}

// ToPixel returns where a point of the world is among the view's own pixels, from their top left corner.
func (v View) ToPixel(point geom.Vec2) geom.Vec2 {
	offset := point.Sub(v.Center).Rotate(-v.Angle).Scale(v.PixelsPerUnit)
	return geom.Vec2{X: v.Size.X/2 + offset.X, Y: v.Size.Y/2 - offset.Y}
}

// Bounds returns the smallest upright rectangle of the world that holds all that the view shows.
func (v View) Bounds() geom.Rect {
	sin, cos := fmath.SinCos(v.Angle)
	sin, cos = fmath.Abs(sin), fmath.Abs(cos)
	half := geom.Vec2{X: v.Size.X*cos + v.Size.Y*sin, Y: v.Size.X*sin + v.Size.Y*cos}.Scale(0.5 / v.PixelsPerUnit)
	return geom.Rect{Min: v.Center.Sub(half), Max: v.Center.Add(half)}
}

// Views is the presentation resource that lists what a frame draws. The system "render.aim" sets it to the one main view,
// and a later system can change that, as packages/views does.
type Views struct {
	// List is in the order of drawing. A view with an empty Area is drawn only if it is given an Output.
	List []View `weft:"-"`
	// Size is that of the whole picture, in pixels.
	Size geom.Vec2 `weft:"-"`
	// Bars shows where no view does.
	Bars Color `weft:"-"`
}

// At returns the view that is in front at a place in the picture, in pixels from its top left corner, if there is one.
func (v *Views) At(pixel geom.Vec2) (View, bool) {
	for i := len(v.List) - 1; i >= 0; i-- {
		if area := v.List[i].Area; area.Contains(pixel) && area.Min != area.Max {
			return v.List[i], true
		}
	}
	return View{}, false
}

// A lens gives shaders one view. Each needs its own, since every write lands before the frame's first pass.
type lens struct {
	buffer *gpu.Buffer
	group  *gpu.BindGroup
	// wanted is the View of view.wgsl, and sent what the buffer holds.
	wanted, sent [16]float32
}

// timeAt is where the time is among a lens's numbers.
const timeAt = 10

// look makes a view the present one. Those that shaders cannot tell apart share a lens.
func (f *Frame) look(v View) {
	picture := f.size
	sin, cos := fmath.SinCos(v.Angle)
	x, y := 2*v.PixelsPerUnit/v.Size.X, 2*v.PixelsPerUnit/v.Size.Y
	area := v.Area
	if v.Output != nil {
		area = geom.Rect{Max: picture}
	}
	wanted := [16]float32{
		x * cos, x * sin, -y * sin, y * cos, v.Center.X, v.Center.Y, v.Size.X, v.Size.Y, v.PixelsPerUnit, f.Blend, 0, 0,
		2*area.Min.X/picture.X - 1, 1 - 2*area.Min.Y/picture.Y, 2*area.Max.X/picture.X - 1, 1 - 2*area.Max.Y/picture.Y,
	}
	index := slices.IndexFunc(f.lenses[:f.lensesUsed], func(l *lens) bool { return l.wanted == wanted })
	if index < 0 {
		index = f.lensesUsed
	}
	if index == len(f.lenses) {
		l := new(lens)
		var err error
		if l.buffer, err = f.Device.NewBuffer("view", 4*len(l.sent), gpu.UniformBuffer); err == nil {
			l.group, err = f.Device.NewBindGroup(f.ViewLayout, l.buffer)
		}
		f.Fail(err)
		f.lenses = append(f.lenses, l)
	}
	f.View, f.ViewGroup, f.lenses[index].wanted, f.lensesUsed = v, f.lenses[index].group, wanted, max(f.lensesUsed, index+1)
}

func (f *Frame) uploadViews() {
	for _, l := range f.lenses[:f.lensesUsed] {
		if f.timed {
			l.wanted[timeAt] = float32(f.Time)
		}
		if l.wanted != l.sent {
			l.sent = l.wanted
			l.buffer.Write(0, gpu.Bytes(l.sent[:]))
		}
	}
}
