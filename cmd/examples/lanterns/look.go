package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// Look is an effect that is added to the usual ones.
type Look uint8

const (
	film Look = iota
	crt
	mosaic
	dream
	woodcut
	toon
)

// Names returns each look's name.
func (Look) Names() []string { return []string{"film", "crt", "mosaic", "dream", "woodcut", "toon"} }

// spawnEffects lists the effects of every view. Those of the looks start faded out, and so do not run.
func spawnEffects(c *archetypes.Commands) {
	c.Spawn(post.Effects{
		{Shafts: &post.Shafts{At: vec(moonX+38, moonY+44), Radius: 115, Threshold: 0.4, Length: 0.97, Intensity: 0.85, Color: hex(0x80a8ff)}},
		{Blur: &post.Blur{Radius: 5}, Fade: 1},
		{Bloom: &post.Bloom{Threshold: 0.9, Intensity: 0.7}},
		{ToneMap: &post.ToneMap{}},
		{Grade: &post.Grade{Contrast: 0.05, Saturation: 0.05}},
		{Custom: &post.Custom{Shader: post.ShaderNamed("woodcut.effect.wgsl")}, Fade: 1},
		{Pixelate: &post.Pixelate{}, Fade: 1},
		{Vignette: &post.Vignette{Intensity: 0.4}},
		{CRT: &post.CRT{}, Fade: 1},
		{Dither: &post.Dither{}},
	})
}

// lookOf returns the look that an effect belongs to, or film for one that always runs.
func lookOf(e *post.Effect) Look {
	switch {
	case e.CRT != nil:
		return crt
	case e.Pixelate != nil:
		return mosaic
	case e.Blur != nil:
		return dream
	case e.Custom != nil:
		return woodcut
	}
	return film
}

type effects struct{ Effects *post.Effects }

func changeLook(t core.Time, show Show, lists *archetypes.Rows[effects]) {
	for list := range lists.All() {
		for i := range *list.Effects {
			e, step := &(*list.Effects)[i], float32(4*t.Delta)
			if look := lookOf(e); look == film || look == show.Look {
				step = -step
			}
			e.Fade = fmath.Clamp(e.Fade+step, 0, 1)
		}
	}
}

type surface struct {
	_       archetypes.With[archetypes.Presentation]
	Surface *sprite.Surface
}

type paving struct {
	_      archetypes.With[archetypes.Presentation]
	_      archetypes.Without[sprite.Sprite]
	Params *render.Params
}

// stepShading is the toon look, which belongs to surfaces and not to the finished picture.
func stepShading(show Show, steps *phases.Local[uint8], surfaces *archetypes.Rows[surface], stones *archetypes.Rows[paving]) {
	want := uint8(0)
	if show.Look == toon {
		want = 3
	}
	if steps.Value == want {
		return
	}
	steps.Value = want
	for s := range surfaces.All() {
		s.Surface.Steps = want
	}
	for s := range stones.All() {
		s.Params.Set("steps", float32(want))
	}
}
