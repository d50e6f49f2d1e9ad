package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A Label is a line of text at its entity's position.
type Label struct {
	Align float32 `weft:"min=-1,max=1" doc:"Which part is at the position: -1 the start, 0 the middle, 1 the end."`
	Size  float32 `weft:"min=1" doc:"Units to a pixel of the font."`
}

// A Glyph is one of a pool of sprites that the labels share.
type Glyph struct{}

// A Bar is the loading bar.
type Bar struct{}

// The font has a cell for each character from the space to Z.
const cellWidth, cellHeight, maxGlyphs, barWidth = 4, 6, 128, 288

func spawnOverlay(c *archetypes.Commands) {
	for range maxGlyphs {
		c.Spawn(archetypes.Presentation{}, Glyph{}, transform.Position{}, sprite.Sprite{Hidden: true}, sprite.Tint{})
	}
	c.Spawn(archetypes.Presentation{}, Bar{}, transform.Position{X: -barWidth / 2, Y: -76}, sprite.Tint{Color: render.RGB(255, 220, 108)},
		sprite.Sprite{Height: 2, Pivot: geom.Vec2{X: -0.5}, Z: 10, Hidden: true})
}

type label struct{ Text *locale.Text }

type shownLabel struct {
	Label    *Label              `weft:"read"`
	Text     *locale.Text        `weft:"read"`
	Position *transform.Position `weft:"read"`
	Tint     *sprite.Tint        `weft:"read,optional"`
}

type glyph struct {
	Position *transform.Position
	Sprite   *sprite.Sprite
	Tint     *sprite.Tint
	_        archetypes.With[Glyph]
	_        archetypes.With[archetypes.Presentation]
}

type letter struct {
	at    transform.Position
	cell  uint16
	size  float32
	color render.Color
}

// A page is the letters of one frame.
type page struct {
	line    []byte
	letters []letter
}

func (p *page) write(words *locale.Strings, text locale.Text, l Label, at transform.Position, color render.Color) {
	p.line = words.Append(p.line[:0], text.Key, text.Args...)
	step := cellWidth * l.Size
	at.X += step/2 - step*float32(len(p.line))*(l.Align+1)/2
	for _, b := range p.line {
		if b >= 'a' && b <= 'z' {
			b -= 'a' - 'A'
		}
		if b > ' ' && b <= 'Z' {
			p.letters = append(p.letters, letter{at, uint16(b - ' '), l.Size, color})
		}
		at.X += step
	}
}

func drawLabels(words *locale.Strings, news News, labels *archetypes.Rows[shownLabel], glyphs *archetypes.Rows[glyph], local *phases.Local[page]) {
	p := &local.Value
	p.letters = p.letters[:0]
	for l := range labels.All() {
		color := render.RGB(255, 255, 255)
		if l.Tint != nil {
			color = l.Tint.Color
		}
		p.write(words, *l.Text, *l.Label, *l.Position, color)
	}
	if news.Key != "" {
		p.write(words, locale.Text{Key: news.Key}, Label{Size: 1}, transform.Position{Y: 81}, render.RGB(76, 200, 180))
	}
	font, left := sprite.ImageNamed("art/font.png"), p.letters
	for g := range glyphs.All() {
		if len(left) == 0 {
			g.Sprite.Hidden = true
			continue
		}
		l := left[0]
		left = left[1:]
		*g.Position, g.Tint.Color = l.at, l.color
		*g.Sprite = sprite.Sprite{
			Image: font, Region: sprite.Region{X: l.cell * cellWidth, Width: cellWidth, Height: cellHeight},
			Width: cellWidth * l.size, Z: 10, Filter: sprite.Nearest,
		}
	}
}

type bar struct {
	Sprite *sprite.Sprite
	_      archetypes.With[Bar]
	_      archetypes.With[archetypes.Presentation]
}

func drawBar(stack scene.State, progress *assets.Progress, bars *archetypes.Rows[bar]) {
	for b := range bars.All() {
		// Progress counts a request only from the next tick, and is still done until then.
		b.Sprite.Hidden = !stack.Busy() || progress.Done()
		b.Sprite.Width = max(barWidth*progress.Fraction(), 1)
	}
}
