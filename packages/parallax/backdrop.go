package parallax

import (
	"cmp"
	_ "embed"
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed backdrop.wgsl
var backdropWGSL string

// Backdrop draws an image such as a sky or a range of hills. Its middle is at its entity's position when the camera is at
// the origin, and the entity's scale sizes it. It does not turn.
type Backdrop struct {
	Image    sprite.Image    `doc:"What to draw, with a pixel to the unit."`
	Factor   geom.Vec2       `doc:"How fast it scrolls along each axis: 1 with the world, 0 not at all."`
	Drift    geom.Vec2       `doc:"How fast it moves by itself along the axes on which it repeats, in units a second, as clouds do."`
	RepeatX  bool            `doc:"Repeats it to the left and right."`
	RepeatY  bool            `doc:"Repeats it upwards and downwards."`
	Extend   bool            `doc:"Carries its edges on for ever where it does not repeat, so that the ground below hills needs no image."`
	Z        float32         `doc:"The place in the drawing order; higher is in front."`
	Color    render.Color    `doc:"Multiplies it; the zero colour means white."`
	Filter   sprite.Filter   `doc:"How it looks when it is not drawn pixel for pixel."`
	Material render.Material `doc:"As for a sprite."`
	Hidden   bool            `doc:"Draws nothing."`
}

// An element is the Backdrop of backdrop.wgsl.
type element struct {
	factor, drifted geom.Vec2
	flags, _        uint32
}

const elementBytes = 24

type painter struct {
	frame    *render.Frame
	set      *figure.Set
	textures *sprite.Textures
	images   *sprite.Images
}

func (p *painter) prepare(f *render.Frame, of *figure.Of[Backdrop, struct{}], textures *sprite.Textures, images *sprite.Images) {
	if f.Fresh {
		*p = painter{frame: f, textures: textures, images: images}
		var err error
		if p.set, err = figure.NewSet(f, figure.Options{
			Label: "backdrops", Source: backdropWGSL, BlockBytes: elementBytes, BlockVertices: 3, Resources: p.resources,
			Bindings: []gpu.Binding{{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, {Kind: gpu.BindSampler, Stages: gpu.FragmentStage}},
		}); err != nil {
			f.Fail(err)
			return
		}
	}
	of.Update(p.set, p)
}

func (p *painter) resources(key uint64, into []gpu.Resource) []gpu.Resource {
	texture := p.textures.Of(sprite.Image(key))
	if texture == nil {
		return nil
	}
	return append(into, texture, p.frame.Sampler(gpu.SamplerOptions{WrapU: gpu.WrapRepeat, WrapV: gpu.WrapRepeat}))
}

// Build implements [figure.Builder].
func (p *painter) Build(f *figure.Figure, b *Backdrop, _ *struct{}) {
	// It is never culled, since where it is drawn depends on the view.
	const far = 1e15
	f.Z, f.Hidden, f.Material, f.Color = b.Z, b.Hidden, b.Material, cmp.Or(b.Color, render.RGB(255, 255, 255))
	f.Bounds = geom.Rect{Min: geom.Vec2{X: -far, Y: -far}, Max: geom.Vec2{X: far, Y: far}}
	e := [1]element{{factor: b.Factor}}
	for bit, set := range [...]bool{b.RepeatX, b.RepeatY, b.Extend, b.Filter == sprite.Nearest} {
		if set {
			e[0].flags |= 1 << bit
		}
	}
	if b.Drift != (geom.Vec2{}) {
		// The drift is taken within one repeat here, where the time has all its precision.
		width, height := p.images.Size(b.Image)
		size := geom.Vec2{X: float32(max(width, 1)), Y: float32(max(height, 1))}.Mul(f.Pose().Scale)
		part := func(speed, side float32) float32 {
			return float32(math.Mod(float64(speed)*p.frame.Time/float64(side), 1))
		}
		e[0].drifted = geom.Vec2{X: part(b.Drift.X, size.X), Y: part(b.Drift.Y, size.Y)}
		f.Again()
	}
	f.Add(uint64(b.Image), gpu.Bytes(e[:]))
}

// Drop implements [figure.Builder].
func (*painter) Drop(*struct{}) {}
