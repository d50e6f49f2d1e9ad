// Package typeset turns a string into glyphs on lines: it chooses fonts, shapes, wraps, orders and aligns.
//
// All its arithmetic is on integers, so that a simulation can depend on the result.
package typeset

import (
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/segmenter"

	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

// A Length is in [Em]ths of the font's size.
type Length int64

// Em is the font's size.
const Em Length = 1 << 20

// MaxBytes is how much of a string is set.
const MaxBytes = 1 << 16

// An Align says where a line lies in its block.
type Align uint8

// The alignments. Start and End follow each paragraph's direction.
const (
	Start Align = iota
	Left
	Center
	Right
	End
)

// A Direction is that of a paragraph.
type Direction uint8

// The directions. Auto takes that of the first letter.
const (
	Auto Direction = iota
	LeftToRight
	RightToLeft
)

// Style is all but the text and the fonts.
type Style struct {
	// Wrap is the block's width, or zero for that of the widest line.
	Wrap Length
	// LineSpacing multiplies the height of lines, with [Em] for one. Zero means one.
	LineSpacing   Length
	LetterSpacing Length
	Align         Align
	Direction     Direction
}

// Fonts gives the faces to try for a character, in order, and then false. It can give nil for one to be skipped.
// It is asked no further than is needed.
type Fonts interface {
	Face(index int, wanted rune) (*typeface.Face, bool)
}

// A Glyph is placed from its block's top left corner, with y down.
type Glyph struct {
	// Face is nil, and ID zero, for the box that stands for a missing glyph.
	Face *typeface.Face
	ID   uint32
	// Offset is the first byte of the characters that it shows.
	Offset int32
	X, Y   Length
}

// A Cell is the place of one character as a reader counts them. Those of a ligature share its width equally.
type Cell struct {
	Start, End  int32
	Left, Right Length
	RightToLeft bool
}

// A Line has the bytes from Start to End, which leave out the newline.
type Line struct {
	Start, End                         int
	Left, Right, Top, Baseline, Bottom Length
	RightToLeft                        bool
	// GlyphsEnd and CellsEnd are the block's counts up to the end of this line.
	GlyphsEnd, CellsEnd int
}

// A Block is text that has been set. The glyphs and cells of each line run from left to right.
type Block struct {
	Glyphs []Glyph
	Cells  []Cell
	// Lines is never empty.
	Lines []Line
	// Width is the wrap width, if there is one.
	Width, Height Length
	// Damaged is a face that could not be shaped with, if there was one. Its characters are boxes.
	Damaged *typeface.Face
}

// A Setter sets text, and keeps its buffers. The zero Setter is ready; it is for one goroutine.
type Setter struct {
	fonts   Fonts
	style   Style
	primary *typeface.Face
	block   *Block

	// These describe one paragraph.
	runes []rune
	chars []char
	level bidi.Level
	// These describe one line.
	runs   []run
	shaped []shaped

	bidi      bidi.Paragraph
	segmenter segmenter.Segmenter
	shapers   map[*typeface.Face]*shaper
}

// Cut returns as much of a text as is set.
func Cut(text string) string {
	if len(text) <= MaxBytes {
		return text
	}
	end := MaxBytes
	for end > MaxBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// Set replaces the contents of a block. The primary face gives the least height of a line, and the width of a tab.
// A byte that is not UTF-8 is shown as U+FFFD.
func (s *Setter) Set(b *Block, text string, primary *typeface.Face, fonts Fonts, style Style) {
	*b = Block{Glyphs: b.Glyphs[:0], Cells: b.Cells[:0], Lines: b.Lines[:0]}
	s.fonts, s.style, s.primary, s.block = fonts, style, primary, b
	text = Cut(text)
	for start := 0; ; {
		length := strings.IndexFunc(text[start:], endsParagraph)
		if length < 0 {
			s.paragraph(text[start:], start)
			break
		}
		s.paragraph(text[start:start+length], start)
		start += length
		_, size := utf8.DecodeRuneInString(text[start:])
		if strings.HasPrefix(text[start:], "\r\n") {
			size = 2
		}
		start += size
	}
	s.align()
	s.fonts, s.primary, s.block = nil, nil, nil
}

// endsParagraph takes in the mandatory breaks of UAX 14 and the paragraph separators of UAX 9.
func endsParagraph(r rune) bool {
	return r >= '\n' && r <= '\r' || r >= 0x1c && r <= 0x1e || r == 0x85 || r == 0x2028 || r == 0x2029
}

func (s *Setter) align() {
	b := s.block
	if b.Width = s.style.Wrap; b.Width == 0 {
		for _, line := range b.Lines {
			b.Width = max(b.Width, line.Right)
		}
	}
	glyph, cell := 0, 0
	for i := range b.Lines {
		line := &b.Lines[i]
		switch align := s.style.Align; {
		case align == Center:
			line.Left = (b.Width - line.Right) / 2
		case align == Right, align == Start && line.RightToLeft, align == End && !line.RightToLeft:
			line.Left = b.Width - line.Right
		}
		line.Right += line.Left
		for ; glyph < line.GlyphsEnd; glyph++ {
			b.Glyphs[glyph].X += line.Left
		}
		for ; cell < line.CellsEnd; cell++ {
			b.Cells[cell].Left += line.Left
			b.Cells[cell].Right += line.Left
		}
	}
}
