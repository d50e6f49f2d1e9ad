package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"

	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

// tabSpaces is the distance between tab stops, in spaces.
const tabSpaces = 4

// hangs reports whether a rune takes no room at the end of a wrapped line.
func hangs(r rune) bool { return unicode.IsSpace(r) && r != 0xa0 && r != 0x2007 && r != 0x202f }

// plainAdvance returns the width of a character that is not shaped, or half an em if the face lacks it.
func plainAdvance(face *typeface.Face, r rune) (advance Length) {
	advance = Em / 2
	defer func() { _ = recover() }()
	if id := nominal(face, r); id != 0 {
		advance = scale(face, int((&font.Face{Font: face.Font}).HorizontalAdvance(font.GID(id))))
	}
	return advance
}

// advance returns the width of a rune that is x from the start of its line.
func (s *Setter) advance(at int, x Length) Length {
	if s.runes[at] != '\t' {
		return s.chars[at].advance
	}
	stop := tabSpaces * max(plainAdvance(s.primary, ' ')+s.style.LetterSpacing, Em/16)
	return stop - max(x, 0)%stop
}

func (s *Setter) width(start, end int) (x Length) {
	for at := start; at < end; at++ {
		x += s.advance(at, x)
	}
	return x
}

// lineEnd returns the last place to break at which the line fits. A word that is too long is broken between graphemes.
func (s *Setter) lineEnd(start int) int {
	var x Length
	word, grapheme := start, start
	for at := start; at < len(s.runes); at++ {
		if c := &s.chars[at]; c.first && at > start {
			grapheme = at
			if c.breaks && (s.runes[at-1] != softHyphen || x+s.hyphenWidth(at-1) <= s.style.Wrap) {
				word = at
			}
		}
		if x += s.advance(at, x); x <= s.style.Wrap || hangs(s.runes[at]) {
			continue
		}
		if word > start {
			return word
		}
		if grapheme > start {
			return grapheme
		}
	}
	return len(s.runes)
}

func (s *Setter) hyphenWidth(at int) Length {
	face := s.faceFor([]rune{'-'})
	if face == nil {
		return Em
	}
	return plainAdvance(face, '-') + s.spacing(max(at-1, 0))
}

// wrappedLine shapes a line by itself, since ligatures and joins do not reach across a break.
func (s *Setter) wrappedLine(start, end int) {
	if last := end - 1; s.runes[last] == softHyphen && end < len(s.runes) && s.width(start, end)+s.hyphenWidth(last) <= s.style.Wrap {
		s.runes[last] = '-'
		s.chars[last].face = s.faceFor(s.runes[last:end])
	}
	// To the shaper, a space that hangs is a control character: unseen, and of no width.
	for at := end - 1; at >= start && hangs(s.runes[at]); at-- {
		s.runes[at], s.chars[at].level = 0, s.level
	}
	s.shape(start, end)
	s.place(start, end)
}

// place adds the line that has just been shaped to the block.
func (s *Setter) place(start, end int) {
	var x Length
	ascent, descent, gap := extents(s.primary)
	for _, r := range s.runs {
		if s.runes[r.start] == '\t' {
			s.chars[r.start].advance = s.advance(r.start, x)
			s.shaped[r.firstGlyph].advance = s.chars[r.start].advance
		}
		for _, c := range s.chars[r.start:r.end] {
			x += c.advance
		}
		if face := s.chars[r.start].face; face != nil {
			a, d, _ := extents(face)
			ascent, descent = max(ascent, a), max(descent, d)
		}
	}
	b, height := s.block, ascent+descent+gap
	if s.style.LineSpacing != 0 {
		height = height * s.style.LineSpacing / Em
	}
	line := Line{
		Start: int(s.chars[start].offset), End: int(s.chars[end].offset), RightToLeft: s.level%2 == 1,
		Top: b.Height, Baseline: b.Height + (height+ascent-descent)/2, Bottom: b.Height + height,
	}
	reorder(s.runs)
	for _, r := range s.runs {
		s.placeCells(r, line.Right)
		for _, g := range s.shaped[r.firstGlyph:r.glyphsEnd] {
			if c := &s.chars[g.cluster]; g.id != blank {
				glyph := Glyph{Face: c.face, ID: g.id, Offset: c.offset, X: line.Right + g.x, Y: line.Baseline - g.y}
				if g.id == 0 {
					glyph.Face = nil
				}
				b.Glyphs = append(b.Glyphs, glyph)
			}
			line.Right += g.advance
		}
	}
	line.GlyphsEnd, line.CellsEnd = len(b.Glyphs), len(b.Cells)
	b.Lines, b.Height = append(b.Lines, line), line.Bottom
}

func extents(face *typeface.Face) (ascent, descent, gap Length) {
	return scale(face, face.Ascent), scale(face, face.Descent), scale(face, face.Gap)
}

func (s *Setter) placeCells(r run, x Length) {
	backwards := r.level%2 == 1
	for i := range r.end - r.start {
		at := r.start + i
		if backwards {
			at = r.end - 1 - i
		}
		if !s.chars[at].first {
			continue
		}
		end := s.graphemeEnd(at)
		cell := Cell{Start: s.chars[at].offset, End: s.chars[end].offset, Left: x, RightToLeft: backwards}
		for _, c := range s.chars[at:min(end, r.end)] {
			x += c.advance
		}
		cell.Right = x
		s.block.Cells = append(s.block.Cells, cell)
	}
}

// reorder is rule L2 of UAX 9: from the highest level down, it reverses each stretch of runs at that level or above.
func reorder(runs []run) {
	var highest bidi.Level
	for _, r := range runs {
		highest = max(highest, r.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
