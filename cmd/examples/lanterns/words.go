package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Title marks the words in the sky.
type Title struct{}

// Caption is a text that lists the keys, at the foot of the window.
type Caption struct {
	Shown Show `doc:"The choices that it names."`
}

// Meter is a line under the caption, whose length shows how awake the cat is.
type Meter struct{}

func (p *painter) words() {
	left := vec(-0.5, 0)
	p.paint(-592, 298, Title{}, text.Text{
		Text: "Weft", Size: 64, LetterSpacing: 3, Color: render.Color{R: 1.25, G: 1.1, B: 0.85, A: 1}, Outline: 2, OutlineColor: hex(0x0a0f38),
		Pivot: left, Material: render.Unlit, Z: p.z(),
	})
	p.paint(-589, 252, Title{}, text.Text{
		Text: "a night of [color=#ffb868]lanterns[/color] on the river", Markup: true, Size: 17, LetterSpacing: 1,
		Color: hex(0xb4c2f0), Outline: 1.5, OutlineColor: hex(0x0e1544), Pivot: left, Material: render.Unlit, Z: p.z(),
	})

	p.layer = render.Layer{Interface: true}
	caption := p.paint(0, 0, Caption{}, scaled(1), text.Text{
		Text: keys(Show{}), Markup: true, Size: 12, Color: hex(0x96a2cc), Outline: 2, OutlineColor: hex(0x060818), Pivot: left, Z: p.z(),
	})
	p.paint(0, -10, under(caption), Meter{}, scaled(1), shapes.Path{Data: "M0 0h112", Stroke: plain(0xffc078), Width: 2, Z: p.z()})
}

func keys(show Show) string {
	const gold = "[color=#f0b878]"
	return fmt.Sprintf("%[1]sMouse[/color] wakes the cat     %[1]sW[/color] %[2]s     %[1]sV[/color] %[3]s     %[1]sE[/color] %[4]s     %[1]sH[/color] hide",
		gold, nameOf(show.Weather), nameOf(show.View), nameOf(show.Look))
}

type (
	title struct {
		_    archetypes.With[archetypes.Presentation]
		_    archetypes.With[Title]
		Text *text.Text
	}
	caption struct {
		_        archetypes.With[archetypes.Presentation]
		Caption  *Caption
		Text     *text.Text
		Position *transform.Position
		Scale    *transform.Scale
	}
)

func showWords(show Show, screen render.Screen, titles *archetypes.Rows[title], captions *archetypes.Rows[caption]) {
	for t := range titles.All() {
		t.Text.Hidden = show.Bare
	}
	for c := range captions.All() {
		if c.Caption.Shown != show {
			c.Caption.Shown, c.Text.Text, c.Text.Hidden = show, keys(show), show.Bare
		}
		w, h := float32(screen.Width)/screen.Scale, float32(screen.Height)/screen.Scale
		k := min(w/width, h/height)
		*c.Position, *c.Scale = transform.Position{X: -370 * k, Y: 18*k - h/2}, scaled(k)
	}
}

type (
	meter struct {
		_     archetypes.With[archetypes.Presentation]
		_     archetypes.With[Meter]
		Scale *transform.Scale
	}
	watchedCat struct {
		Cat *Cat `weft:"read"`
	}
)

func showMeter(show Show, cats *archetypes.Rows[watchedCat], meters *archetypes.Rows[meter]) {
	for m := range meters.All() {
		m.Scale.X = 0
		if c, ok := cats.Single(); ok && !show.Bare {
			m.Scale.X = c.Cat.Awake
		}
	}
}
