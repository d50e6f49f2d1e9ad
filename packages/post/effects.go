package post

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// MaxEffects is the most effects that a view runs. The rest are left out, which is reported once.
const MaxEffects = 32

// Effects is the component that lists post effects in the order in which they run. On a camera it is for that camera's view,
// even if it is empty. On any other entity it is for every view without its own; of several, that with the lowest index wins.
//
// The list and its effects are changed in place, so give each entity its own.
// A number that is out of its range counts as the nearest that is not, and NaN as zero.
type Effects []Effect

// An Effect is one step of [Effects]. Set one of its pointers: with none it does nothing, and with several it is
// reported and left out.
type Effect struct {
	ToneMap  *ToneMap  `doc:"Fits light that is brighter than white into the picture."`
	Grade    *Grade    `doc:"Changes colours."`
	Vignette *Vignette `doc:"Darkens the corners."`
	Bloom    *Bloom    `doc:"Makes what is bright glow."`
	Blur     *Blur     `doc:"A Gaussian blur."`
	CRT      *CRT      `doc:"Imitates a picture tube."`
	Pixelate *Pixelate `doc:"Averages square blocks."`
	Shafts   *Shafts   `doc:"Draws what is bright out into rays, away from a point."`
	Dither   *Dither   `doc:"Hides the bands in smooth gradients. List it last."`
	Custom   *Custom   `doc:"Runs a .effect.wgsl file."`

	Fade float32 `weft:"min=0,max=1" doc:"From 0, the whole effect, to 1, at which it does not run."`
}

// writtenEffect lets a file's effects be checked as they are read, where an error can name the line.
type writtenEffect Effect

var errSeveral = errors.New("an effect can be of only one kind; give each its own place in the list")

func (e *Effect) kinds() (count int) {
	for _, set := range [...]bool{
		e.ToneMap != nil, e.Grade != nil, e.Vignette != nil, e.Bloom != nil, e.Blur != nil,
		e.CRT != nil, e.Pixelate != nil, e.Shafts != nil, e.Dither != nil, e.Custom != nil,
	} {
		if set {
			count++
		}
	}
	return count
}

func (e *Effect) check() error {
	if e.kinds() > 1 {
		return errSeveral
	}
	return nil
}

func (e *Effect) runs() bool { return e.kinds() == 1 && e.strength() > 0 }

func (e *Effect) strength() float32 { return 1 - setting(e.Fade, 0, 0, 1) }

// setting gives the number that a field stands for.
func setting(v, zero, least, most float32) float32 {
	if v < 0 || v > 0 {
		return min(max(v, least), most)
	}
	return zero
}

// A Curve is a way to fit any brightness between black and white.
type Curve uint8

const (
	// Neutral leaves colours up to 0.8 exactly as they are, and eases brighter ones towards white, keeping their hue.
	Neutral Curve = iota
	// ACES is a fit of the film industry's curve, with more contrast.
	ACES
	// Reinhard takes each channel c to c / (1 + c).
	Reinhard
)

// Names returns the curves' names in files.
func (Curve) Names() []string { return []string{"neutral", "aces", "reinhard"} }

// ToneMap fits light that is brighter than white into the picture. Without one, such light is clipped.
type ToneMap struct {
	Curve    Curve   `doc:"How brightness is fitted."`
	Exposure float32 `weft:"min=-16,max=16" doc:"In stops, before the curve: 1 doubles the light."`
}

// Grade changes colours, by each of its fields in turn. The zero Grade changes nothing.
type Grade struct {
	Exposure    float32      `weft:"min=-16,max=16" doc:"In stops: 1 doubles the light."`
	Temperature float32      `weft:"min=-1,max=1" doc:"From blue to orange."`
	Tint        float32      `weft:"min=-1,max=1" doc:"From green to magenta."`
	Contrast    float32      `weft:"min=-1,max=4" doc:"About middle grey. -1 leaves none."`
	Saturation  float32      `weft:"min=-1,max=4" doc:"-1 is black and white."`
	Lift        Shift        `doc:"Moves black, and leaves white."`
	Gamma       Shift        `doc:"Moves the tones between."`
	Gain        Shift        `doc:"Moves white, and leaves black."`
	LUT         sprite.Image `doc:"A table of sRGB colours: a row of N squares of N pixels. Red grows rightwards, green downwards, and blue by squares."`
}

// A Shift raises or lowers each channel.
type Shift struct {
	R float32 `weft:"min=-1,max=1" doc:"Red."`
	G float32 `weft:"min=-1,max=1" doc:"Green."`
	B float32 `weft:"min=-1,max=1" doc:"Blue."`
}

// Vignette shades the picture towards its corners, in an ellipse of the view's own shape.
type Vignette struct {
	Intensity float32    `weft:"min=0,max=1" doc:"How much of the colour the corners take; zero means 0.7."`
	Softness  float32    `weft:"min=0,max=1" doc:"The part of the way from the corners to the centre that it reaches; zero means 0.7."`
	Color     core.Color `doc:"What it shades towards, black by default. Its alpha is not used."`
}

// Bloom adds a glow around what is bright. It looks the same at any resolution.
type Bloom struct {
	Threshold float32    `weft:"min=-1,max=1000" doc:"The brightness above which light glows; zero means 0.8, and below zero all of it does."`
	Knee      float32    `weft:"min=-1,max=1" doc:"How far to each side of the threshold it eases in, as a part of it; zero means 0.5, and below zero not at all."`
	Intensity float32    `weft:"min=0,max=100" doc:"How much of that light is added; zero means 1."`
	Radius    float32    `weft:"min=0,max=1" doc:"How far the widest glow spreads, as a part of the view's height; zero means 0.1."`
	Color     core.Color `doc:"Multiplies the glow; zero means white. Its alpha is not used."`
}

// Blur is a Gaussian blur, whose cost does not grow with its radius. Fading it shrinks the radius.
type Blur struct {
	Radius float32 `weft:"min=0,max=4096" doc:"The standard deviation, in the view's pixels; zero means 4."`
}

// CRT imitates a picture tube. A number below zero turns that part off.
type CRT struct {
	Curvature float32 `weft:"min=-1,max=1" doc:"How much the glass bulges; zero means 0.08."`
	Scanlines float32 `weft:"min=-1,max=1" doc:"How deep the gaps between lines are; zero means 0.4."`
	Lines     int32   `weft:"min=0,max=4096" doc:"How many lines there are; zero means about 270, each a whole number of pixels high."`
	Mask      float32 `weft:"min=-1,max=1" doc:"How strong the red, green and blue stripes are; zero means 0.2."`
	Fringe    float32 `weft:"min=-1,max=64" doc:"The pixels by which red and blue miss green at the sides; zero means 1."`
}

// Pixelate averages square blocks, which start at the view's top left. Fading it shrinks the blocks.
type Pixelate struct {
	Size int32 `weft:"min=0,max=1024" doc:"The side of a block, in the view's pixels; zero means 8."`
}

// Shafts draws what is bright out into rays, away from a point. What is dark in front of it leaves gaps between them.
type Shafts struct {
	Entity    archetypes.Entity `doc:"What the light comes from, if it moves. While that is gone, there are no shafts."`
	At        geom.Vec2         `doc:"Where the light comes from: in the world, or from the entity."`
	Radius    float32           `weft:"min=0" doc:"Only what is within this many units of it shines; zero means everything."`
	Threshold float32           `weft:"min=-1,max=1000" doc:"The brightness above which light shines; zero means 0.5, and below zero all of it does."`
	Length    float32           `weft:"min=0,max=0.99" doc:"The part of the way to the light from which a pixel gathers; zero means 0.9."`
	Intensity float32           `weft:"min=0,max=100" doc:"How much of what it gathers is added; zero means 0.2."`
	Color     core.Color        `doc:"Multiplies the rays; zero means white. Its alpha is not used."`
}

// Dither adds a fixed pattern of noise that hides the bands in smooth gradients. It leaves black as it is.
type Dither struct {
	Amount float32 `weft:"min=0,max=255" doc:"The noise's range, in steps of an 8-bit picture; zero means 1."`
}

// Custom runs the user's own WGSL. It does nothing until that has loaded, and draws magenta if it has never compiled.
type Custom struct {
	Shader Shader `doc:"A .effect.wgsl file."`
	// Params has values for its parameters. The rest take their defaults.
	render.Params
}
