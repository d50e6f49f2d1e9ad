package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/camera/fly"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/water"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A Quality trades looks for speed.
type Quality uint8

// The qualities. Low is for a GPU that is done in software, and Medium for a laptop's.
const (
	Low Quality = iota
	Medium
	High
)

// Names lets files and flags name the qualities.
func (Quality) Names() []string { return []string{"low", "medium", "high"} }

// Options is presentation, so a recording replays at any quality.
type Options struct {
	Quality Quality `doc:"How much is drawn."`
}

// A Lens is the camera through which the land is seen. It is the player's child, and presentation.
type Lens struct {
	Soft float32 `doc:"How far out of focus it is, from 0 to 1."`
}

// The land is on layer 0, and the plants of the herbarium and the editor are on one of their own.
const landLayer, studioLayer = 0, 1

// The places in the lens's list of the effects that change.
const blurEffect, bloomEffect = 0, 1

func addLens(r *core.Registrar) {
	options := core.Resource(r, Options{Quality: High}, core.Presentation(), core.Doc("The player's choices."))
	choose(r.PresentationFlags(), &options.Quality, "quality", "draw at this `QUALITY`")
	core.Component[Lens](r, core.Presentation(), core.Doc("Is the camera through which the land is seen."))
	r.System(phases.Startup, spawnPlayer)
	r.System(phases.PreRender, applyQuality)
	r.System(phases.PreRender, focus)
}

func spawnPlayer(screen screens, c *archetypes.Commands) {
	walker := fly.Default()
	walker.Off, walker.Walk, walker.Capture, walker.Speed, walker.Clearance = true, true, true, walkingSpeed, eyeHeight
	lens := Lens{}
	if screen.Current != Playing {
		lens.Soft = 1
	}
	c.Spawn(archetypes.Presentation{}, transform.Parent{Entity: c.Spawn(core.Name("player"), walker)}, lens,
		render3d.Camera{Near: 0.2}, render.Camera{Priority: 1, Layers: 1 << landLayer},
		post.Effects{
			blurEffect:  {Blur: &post.Blur{}},
			bloomEffect: {Bloom: &post.Bloom{Threshold: 1.6, Intensity: 0.25, Radius: 0.22}},
			{ToneMap: film()},
			{Grade: &post.Grade{Temperature: 0.03}},
			{Vignette: &post.Vignette{Intensity: 0.3, Softness: 0.8}},
			{Dither: &post.Dither{}},
		})
}

func film() *post.ToneMap { return &post.ToneMap{Curve: post.ACES, Exposure: 0.2} }

type lens struct {
	*Lens
	Camera  *render3d.Camera
	Effects *post.Effects
	_       archetypes.With[archetypes.Presentation]
}

// A preset is what a quality stands for. Zero is a package's default.
type preset struct {
	distance, detail float32
	plants           plants.Settings
	shadows          render3d.Shadows
}

func (q Quality) preset() preset {
	switch q {
	case Low:
		return preset{768, 48, plants.Settings{Detail: 0.3, Shrubs: 96, Grass: 14}, render3d.Shadows{Distance: 60, Size: 512, Cascades: 1}}
	case Medium:
		return preset{1280, 128, plants.Settings{Detail: 0.6, Shrubs: 400, Grass: 40}, render3d.Shadows{Distance: 100, Size: 1024, Cascades: 2}}
	}
	return preset{plants: plants.Settings{Compute: true}, shadows: render3d.Shadows{Distance: 200, Size: 1024, Cascades: 3}}
}

func applyQuality(options Options, land *terrain.Settings, growth *plants.Settings, air *sky.Settings, lakes *water.Settings,
	lenses *archetypes.Rows[lens],
) {
	p, low := options.Quality.preset(), options.Quality == Low
	land.Distance, land.Detail, *growth, air.Shadows, lakes.SkyOnly = p.distance, p.detail, p.plants, p.shadows, low
	for l := range lenses.All() {
		bloom := &(*l.Effects)[bloomEffect]
		if l.Camera.Smoothing, bloom.Fade = render3d.Temporal, 0; low {
			l.Camera.Smoothing, bloom.Fade = render3d.NoSmoothing, 1
		}
	}
}

func focus(frame core.Frame, screen screens, picture render.Screen, lenses *archetypes.Rows[lens]) {
	for l := range lenses.All() {
		if screen.Current == Playing {
			l.Soft = max(l.Soft-2*frame.Delta, 0)
		} else {
			l.Soft = min(l.Soft+4*frame.Delta, 1)
		}
		blur := &(*l.Effects)[blurEffect]
		blur.Blur.Radius, blur.Fade = float32(picture.Height)/130, 1-l.Soft*l.Soft
	}
}
