package text

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

// maxFallback is how many of a text's fallback fonts are tried.
const maxFallback = 32

// shared is what all the users of fonts have in common. It is fixed once every package has registered.
type shared struct {
	builtIn    func() *typeface.Face
	fallback   []string
	lastResort func(rune) (*Typeface, int)
}

// A use is a font that was asked for, and what it was then: nil if it had failed or was on its way.
type use struct {
	font  Font
	value *Typeface
	// loading is set if it was on its way.
	loading bool
	face    *typeface.Face
}

// A chain gives the typesetter the fonts of one text. It loads each only when a character needs it.
type chain struct {
	*shared
	fonts  *assets.Of[Typeface]
	errors *archetypes.Errors
	// wait makes it stop for a font that is on its way, and local lets it use the last resort.
	wait, local bool

	gameFonts []Font
	own       []Font
	primary   *typeface.Face
	// uses holds the fonts that the text has needed so far.
	uses []use
}

// begin starts on a text.
func (c *chain) begin(t *Text) {
	c.uses = c.uses[:0]
	c.own = append(c.own[:0], t.Fallback[:min(len(t.Fallback), maxFallback)]...)
	if c.primary = c.open(t.Font, int(t.Face)); c.primary == nil {
		c.primary = c.builtIn()
	}
}

// Face implements [typeset.Fonts].
func (c *chain) Face(index int, wanted rune) (*typeface.Face, bool) {
	if index == 0 {
		return c.primary, true
	}
	if index--; index < len(c.own) {
		return c.fallbackFace(c.own[index]), true
	}
	if index -= len(c.own); index < len(c.fallback) {
		if index == len(c.gameFonts) {
			c.gameFonts = append(c.gameFonts, c.fonts.Handle(c.fallback[index]))
		}
		return c.fallbackFace(c.gameFonts[index]), true
	}
	if index -= len(c.fallback); index == 0 {
		return c.builtIn(), true
	}
	if index == 1 && c.local && c.lastResort != nil {
		if t, face := c.lastResort(wanted); t != nil {
			found, _ := t.file.Face(face)
			return found, true
		}
	}
	return nil, false
}

func (c *chain) fallbackFace(font Font) *typeface.Face {
	if i := slices.IndexFunc(c.uses, func(u use) bool { return u.font == font }); i >= 0 {
		return c.uses[i].face
	}
	return c.open(font, 0)
}

func (c *chain) open(font Font, index int) *typeface.Face {
	if font == 0 {
		return c.builtIn()
	}
	u := c.look(font)
	if u.value != nil {
		var err error
		if u.face, err = u.value.file.Face(index); err != nil {
			c.errors.Report(fmt.Errorf("font %s: %w", c.fonts.Path(font), err))
		}
	}
	c.uses = append(c.uses, u)
	return u.face
}

// look returns what a font is now. The assets report one that fails.
func (c *chain) look(font Font) use {
	if c.wait {
		value, _ := c.fonts.Wait(font)
		return use{font: font, value: value}
	}
	value := c.fonts.Get(font)
	return use{font: font, value: value, loading: value == nil && c.fonts.Err(font) == nil}
}
