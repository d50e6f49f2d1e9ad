package text

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text/internal/markup"
	"github.com/weft-engine/weft/packages/text/internal/typeface"
	"github.com/weft-engine/weft/packages/text/internal/typeset"
)

// A recipe is all of a [Text] that bears on where its glyphs go, but for the list of fallbacks.
type recipe struct {
	text   string
	markup bool
	font   Font
	face   uint8
	style  typeset.Style
}

// A setting is a text that has been shaped, with what it was made from.
type setting struct {
	recipe   recipe
	fallback []Font
	uses     []use

	typeset.Block
	marked []markup.Span
}

// A compositor makes settings.
type compositor struct {
	chain
	setter typeset.Setter
	plain  []byte
	// shaped counts the settings that have been made.
	shaped int
}

// update shapes a text unless s already holds it, and reports whether it did. The text's numbers must be finite.
func (c *compositor) update(s *setting, t *Text) bool {
	r := recipe{t.Text, t.Markup, t.Font, t.Face, t.inEms()}
	if len(s.Lines) > 0 && r == s.recipe && slices.Equal(t.Fallback, s.fallback) && c.sameFonts(s) {
		return false
	}
	s.recipe, s.fallback, s.marked = r, append(s.fallback[:0], t.Fallback...), s.marked[:0]
	text := typeset.Cut(t.Text)
	if t.Markup {
		var err error
		if c.plain, s.marked, err = markup.Parse(text, c.plain[:0], s.marked); err != nil {
			c.errors.Report(fmt.Errorf("the text %.40q: %w", text, err))
		}
		if len(c.plain) != len(text) {
			text = string(c.plain)
		}
	}
	if len(t.Text) > MaxBytes {
		c.errors.Report(fmt.Errorf("the text %.40q is longer than %d bytes, and is cut off", text, MaxBytes))
	}
	c.begin(t)
	c.setter.Set(&s.Block, text, c.primary, &c.chain, r.style)
	if s.uses = append(s.uses[:0], c.uses...); s.Damaged != nil {
		c.errors.Report(fmt.Errorf("font %s: it is damaged, and cannot shape some text", c.name(s, s.Damaged)))
	}
	c.shaped++
	return true
}

func (c *compositor) sameFonts(s *setting) bool {
	for _, u := range s.uses {
		if now := c.look(u.font); now.value != u.value || now.loading != u.loading {
			return false
		}
	}
	return true
}

// name returns what to call one of a setting's faces in a message.
func (c *compositor) name(s *setting, face *typeface.Face) string {
	if i := slices.IndexFunc(s.uses, func(u use) bool { return u.face == face }); i >= 0 {
		return c.fonts.Path(s.uses[i].font)
	}
	return face.Font.Describe().Family
}

// loading reports whether a font that the text needs was on its way.
func (s *setting) loading() bool {
	return slices.ContainsFunc(s.uses, func(u use) bool { return u.loading })
}

// box returns the text's box around its entity.
func (s *setting) box(t *Text) geom.Rect {
	size := geom.Vec2{X: inUnits(s.Width, t.size()), Y: inUnits(s.Height, t.size())}
	if t.Wrap > 0 {
		size.X = t.Wrap
	}
	corner := geom.Vec2{X: float32(size.X * (-0.5 - t.Pivot.X)), Y: float32(size.Y * (-0.5 - t.Pivot.Y))}
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}
