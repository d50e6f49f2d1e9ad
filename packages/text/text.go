package text

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text/internal/markup"
	"github.com/weft-engine/weft/packages/text/internal/typeset"
	"github.com/weft-engine/weft/render"
)

const (
	// DefaultSize is the size of a text that has none.
	DefaultSize = 24
	// MaxBytes is how much of a string is shown or measured. The rest is cut off, which is reported.
	MaxBytes = typeset.MaxBytes
)

// Text draws a string at its entity's transform, in the same order as sprites.
//
// It is shaped again only when the string, the fonts or what places its letters has changed. A byte that is not UTF-8 is
// shown as U+FFFD, and a character that no font has as a box. A text with a number that is not finite is not drawn.
type Text struct {
	Text string `doc:"What to show. A newline starts a paragraph."`

	Font          Font      `doc:"None is the built-in font."`
	Face          uint8     `doc:"Which font of a collection, counted from zero."`
	Fallback      []Font    `doc:"Fonts for the characters that this one lacks, tried in order and before the game's."`
	Size          float32   `weft:"min=0" doc:"The font's em, in units. Zero is 24."`
	Wrap          float32   `weft:"min=0" doc:"The width of the box, at which lines are broken, in units. Zero is that of the widest line."`
	Align         Align     `doc:"Where each line lies in the box."`
	Direction     Direction `doc:"Which way paragraphs run."`
	LineSpacing   float32   `weft:"min=0,max=100" doc:"Multiplies the height of lines. Zero is 1."`
	LetterSpacing float32   `doc:"Room added for each letter, in units. It turns optional ligatures off, and leaves joined scripts alone."`
	Markup        bool      `doc:"Reads [color=#f80] and [/color] as tags, and [[ as a bracket."`

	Color        render.Color    `doc:"The colour of the letters. All zero is white, so use fade to make black text vanish."`
	Spans        []Span          `doc:"Parts in other colours. Later ones win, and win over markup."`
	Outline      float32         `weft:"min=0" doc:"How far the outline reaches beyond the letters, in units; at most the size."`
	OutlineColor render.Color    `doc:"All zero is black."`
	Fade         float32         `weft:"min=0,max=1" doc:"How far letters and outline are faded out: 1 is invisible."`
	Pivot        geom.Vec2       `doc:"The point that lies at the entity's position, from the centre, in parts of the box: (-0.5, 0.5) is the top left."`
	Z            float32         `doc:"The place in the drawing order; higher is in front."`
	YSort        bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden       bool            `doc:"Draws nothing."`
	Material     render.Material `doc:"How it is blended, lit and shaded; none is as for a sprite."`
}

// A Span colours the characters that start within a range of bytes, which is counted after markup has been taken out.
// It has no bearing on shaping: a ligature or a syllable takes the colour of its first character.
type Span struct {
	Start int          `weft:"min=0" doc:"The first byte."`
	End   int          `weft:"min=0" doc:"The byte after the last."`
	Color render.Color `doc:"Taken as written. Its alpha also fades the outline."`
}

// An Align says where a line lies in its box.
type Align uint8

// The alignments. Start is Left for a paragraph that runs left to right, and Right for the others; End is the reverse.
const (
	Start  = Align(typeset.Start)
	Left   = Align(typeset.Left)
	Center = Align(typeset.Center)
	Right  = Align(typeset.Right)
	End    = Align(typeset.End)
)

// Names returns each alignment's name in files and scripts.
func (Align) Names() []string { return []string{"start", "left", "center", "right", "end"} }

// A Direction is the way that a paragraph runs. Words of the other direction within it are still read rightly.
type Direction uint8

// The directions. Auto takes that of each paragraph's first letter.
const (
	Auto        = Direction(typeset.Auto)
	LeftToRight = Direction(typeset.LeftToRight)
	RightToLeft = Direction(typeset.RightToLeft)
)

// Names returns each direction's name in files and scripts.
func (Direction) Names() []string { return []string{"auto", "ltr", "rtl"} }

// Escape returns the markup that shows a string as it is, such as a player's name.
func Escape(s string) string { return markup.Escape(s) }

func finite(numbers ...float32) bool {
	for _, x := range numbers {
		if x-x != 0 {
			return false
		}
	}
	return true
}

func (t *Text) finite() bool {
	return finite(t.Size, t.Wrap, t.LineSpacing, t.LetterSpacing, t.Outline, t.Fade, t.Pivot.X, t.Pivot.Y)
}

func (t *Text) size() float32 {
	if t.Size > 0 {
		return t.Size
	}
	return DefaultSize
}

// inEms returns the style of the typesetter, for which only proportions matter. The numbers must be finite.
func (t *Text) inEms() typeset.Style {
	length := func(ems, limit float64) typeset.Length {
		return typeset.Length(min(max(ems, -limit), limit) * float64(typeset.Em))
	}
	size := float64(t.size())
	style := typeset.Style{
		LetterSpacing: length(float64(t.LetterSpacing)/size, 100), Align: typeset.Align(t.Align), Direction: typeset.Direction(t.Direction),
	}
	if t.LineSpacing > 0 {
		style.LineSpacing = max(length(float64(t.LineSpacing), 100), 1)
	}
	if t.Wrap > 0 {
		// The slack lets a text fit the width that it was measured at, which has been rounded.
		style.Wrap = length(float64(t.Wrap)/size, 1<<24)
		style.Wrap += 1 + style.Wrap>>22
	}
	return style
}

// inUnits undoes [Text.inEms] for one length.
func inUnits(length typeset.Length, size float32) float32 {
	return float32(float64(length) / float64(typeset.Em) * float64(size))
}
